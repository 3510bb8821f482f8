#include "report.h"

#include "spots.h"

/* Beyond this many frames a browser would struggle, so the rest are listed without pictures. */
enum { MAX_ILLUSTRATED = 200, CHANGED_COLOR = 0xFF0000 };

/* Each spot gets a box, and the largest few a close-up with this much of their surroundings. */
enum { MAX_BOXES = 200, MAX_CLOSE_UPS = 4, SURROUNDINGS_PX = 16, SIDE_COUNT = 3 };

static const char PAGE_START[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width\">\n<title>obc-diff</title>\n<style>\n"
    ":root { color-scheme: light dark; font-family: system-ui, sans-serif }\n"
    "body { max-width: 96rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }\n"
    "section { border-top: 1px solid #8886; margin-top: 1.5rem }\n"
    "h2 { margin-bottom: 0 }\n"
    "h3 { margin-bottom: 0; font-size: 1rem }\n"
    ".row { display: grid; grid-template-columns: repeat(3, minmax(0, 1fr)); gap: 1rem }\n"
    ".close img { max-height: 24rem; object-fit: contain }\n"
    "figure { margin: 0 }\n"
    ".view { overflow: auto; max-height: 85vh; outline: 1px solid #8886 }\n"
    ".frame { position: relative; overflow: hidden; width: var(--zoomed, 100%) }\n"
    ".frame i { position: absolute; outline: 2px solid #06f; outline-offset: 5px }\n"
    "#x1:checked ~ section .whole .frame { --zoomed: var(--width) }\n"
    "#x4:checked ~ section .whole .frame { --zoomed: calc(4 * var(--width)) }\n"
    "#x12:checked ~ section .whole .frame { --zoomed: calc(12 * var(--width)) }\n"
    "figcaption { color: #888 }\n"
    "img { display: block; width: 100%; image-rendering: pixelated }\n"
    "</style>\n";

static const char ZOOM_CHOICES[] =
    "Zoom: <input type=\"radio\" name=\"zoom\" id=\"fit\" checked><label for=\"fit\">fit</label>\n"
    "<input type=\"radio\" name=\"zoom\" id=\"x1\"><label for=\"x1\">1&times;</label>\n"
    "<input type=\"radio\" name=\"zoom\" id=\"x4\"><label for=\"x4\">4&times;</label>\n"
    "<input type=\"radio\" name=\"zoom\" id=\"x12\"><label for=\"x12\">12&times;</label>\n";

static const char *const SIDES[SIDE_COUNT] = {"expected", "actual", "changed pixels"};

static void print_text(FILE *page, const char *tag, const char *text)
{
    g_autofree char *printable = obc_printable(text);
    g_autofree char *escaped = g_markup_escape_text(printable, -1);
    fprintf(page, "<%s>%s</%s>\n", tag, escaped, tag);
}

/* A box is placed in shares of the picture, and its line keeps its width at any zoom. */
static void print_box(FILE *page, obc_box box_px, const obc_image *image)
{
    const double across = 100.0 / image->width_px;
    const double down = 100.0 / image->height_px;
    fprintf(page, "<i style=\"left: %.4f%%; top: %.4f%%; width: %.4f%%; height: %.4f%%\"></i>",
            box_px.min.x * across, box_px.min.y * down, (box_px.max.x - box_px.min.x + 1) * across,
            (box_px.max.y - box_px.min.y + 1) * down);
}

static void print_row(FILE *page, const char *kind, const obc_image sides[SIDE_COUNT],
                      const spot_list *spots)
{
    fprintf(page, "<div class=\"row %s\">\n", kind);
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        const obc_image *image = &sides[side];
        fprintf(page, "<figure><figcaption>%s</figcaption>", SIDES[side]);
        g_autoptr(GBytes) png = image->rgb ? obc_png_encode(image) : NULL;
        g_autofree char *base64 =
            png ? g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png)) : NULL;
        if (png)
            fprintf(page,
                    "<div class=\"view\"><div class=\"frame\" style=\"--width: %upx\">"
                    "<img alt=\"%s\" src=\"data:image/png;base64,%s\">",
                    image->width_px, SIDES[side], base64);
        for (size_t i = 0; i < MIN(spots->count, MAX_BOXES); i++)
            print_box(page, spots->items[i].box_px, image);
        fputs(png ? "</div></div></figure>\n" : "no picture</figure>\n", page);
    }
    fputs("</div>\n", page);
}

/* A spot that takes up much of the frame needs none. */
static void print_close_up(FILE *page, const obc_image sides[SIDE_COUNT], spot change)
{
    const obc_point size_px = {(int32_t)sides[0].width_px, (int32_t)sides[0].height_px};
    const obc_box part = obc_box_intersection(obc_box_grow(change.box_px, SURROUNDINGS_PX),
                                              (obc_box){{0, 0}, {size_px.x - 1, size_px.y - 1}});
    const obc_point part_px = {part.max.x - part.min.x + 1, part.max.y - part.min.y + 1};
    if (2 * part_px.x > size_px.x && 2 * part_px.y > size_px.y)
        return;
    obc_image parts[SIDE_COUNT] = {{0}};
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        obc_image_resize(&parts[side], (uint32_t)part_px.x, (uint32_t)part_px.y);
        for (size_t y = 0; y < parts[side].height_px; y++)
            memcpy(parts[side].rgb + 3 * y * parts[side].width_px,
                   sides[side].rgb +
                       3 * ((y + (size_t)part.min.y) * sides[side].width_px + (size_t)part.min.x),
                   3 * (size_t)parts[side].width_px);
    }
    g_autofree char *pixels = obc_count_text(change.changed_pixels, "pixel");
    fprintf(page, "<h3>%s from %d, %d to %d, %d</h3>\n", pixels, change.box_px.min.x,
            change.box_px.min.y, change.box_px.max.x, change.box_px.max.y);
    print_row(page, "close", parts, &(spot_list){0});
    for (size_t side = 0; side < SIDE_COUNT; side++)
        obc_image_clear(&parts[side]);
}

/* Draws the changed pixels in red, over a pale copy of the frame that shows where they are. */
static void highlight_changes(obc_image *highlighted, const obc_image *expected,
                              const obc_image *actual)
{
    obc_image_resize(highlighted, actual->width_px, actual->height_px);
    for (size_t at = 0; at < (size_t)actual->width_px * actual->height_px * 3; at += 3) {
        const uint8_t *pixel = actual->rgb + at;
        const uint32_t pale = 192U + (pixel[0] + 2U * pixel[1] + pixel[2]) / 16;
        const bool has_changed = memcmp(pixel, expected->rgb + at, 3) != 0;
        obc_rgb_store(highlighted->rgb + at, has_changed ? CHANGED_COLOR : pale * 0x010101U);
    }
}

static void print_pictures(FILE *page, const comparison *work, const frame_pair *pair)
{
    g_auto(obc_image) expected = {0};
    g_auto(obc_image) actual = {0};
    g_auto(obc_image) highlighted = {0};
    if (pair->expected && !frame_set_load(&work->expected, pair->expected, &expected, NULL))
        obc_image_clear(&expected);
    if (pair->actual && !frame_set_load(&work->actual, pair->actual, &actual, NULL))
        obc_image_clear(&actual);
    spot_list spots = {0};
    if (expected.rgb && actual.rgb && expected.width_px == actual.width_px &&
        expected.height_px == actual.height_px) {
        highlight_changes(&highlighted, &expected, &actual);
        spots = spots_find(&expected, &actual);
    }
    const obc_image sides[SIDE_COUNT] = {expected, actual, highlighted};
    print_row(page, "whole", sides, &spots);
    for (size_t i = 0; i < MIN(spots.count, MAX_CLOSE_UPS); i++)
        print_close_up(page, sides, spots.items[i]);
    vec_free(&spots);
}

static void print_contents(FILE *page, const frame_pair *pairs, size_t count)
{
    fputs("<ol>\n", page);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *description = frame_pair_describe(&pairs[i]);
        fprintf(page, "<li><a href=\"#frame-%zu\">", i + 1);
        print_text(page, "b", pairs[i].name);
        fputs("</a>", page);
        print_text(page, "span", description);
        fputs("</li>\n", page);
    }
    fputs("</ol>\n", page);
    fputs(ZOOM_CHOICES, page);
}

static int compare_worst_first(const void *first, const void *second)
{
    const frame_pair *a = first;
    const frame_pair *b = second;
    if (a->verdict != b->verdict)
        return COMPARE(b->verdict, a->verdict);
    if (a->changed_pixels != b->changed_pixels)
        return COMPARE(b->changed_pixels, a->changed_pixels);
    return strcmp(a->name, b->name);
}

char *report_path(const char *folder)
{
    return g_build_filename(folder, "index.html", NULL);
}

void report_trouble(const char *folder, const GError *trouble)
{
    g_autofree char *path = report_path(folder);
    g_autoptr(obc_outputs) outputs = obc_outputs_new();
    g_autoptr(GError) error = NULL;
    FILE *page = g_file_test(path, G_FILE_TEST_IS_REGULAR)
                     ? obc_outputs_open(outputs, path, OBC_FILE_DIFF_REPORT, &error)
                     : NULL;
    if (!page)
        return;
    fputs(PAGE_START, page);
    print_text(page, "h1", "The comparison failed");
    print_text(page, "p", trouble->message);
    fputs("</html>\n", page);
    /* On a full disk, no report is better than a wrong one. */
    if (!obc_outputs_commit(outputs, &error))
        remove(path);
}

bool report_write(const comparison *work, const char *folder, obc_outputs *outputs, GError **error)
{
    g_autofree char *path = report_path(folder);
    FILE *page = obc_outputs_make_folder(outputs, folder, error)
                     ? obc_outputs_open(outputs, path, OBC_FILE_DIFF_REPORT, error)
                     : NULL;
    if (!page)
        return false;

    g_autofree char *summary = comparison_summary(work);
    g_autofree char *sides =
        g_strdup_printf("Expected: %s. Actual: %s.", work->expected.path, work->actual.path);
    fputs(PAGE_START, page);
    print_text(page, "h1", summary);
    print_text(page, "p", sides);

    const size_t count = work->pairs.count;
    g_autofree frame_pair *pairs = g_memdup2(work->pairs.items, count * sizeof *pairs);
    qsort(pairs, count, sizeof *pairs, compare_worst_first);
    size_t changed_count = 0;
    while (changed_count < count && pairs[changed_count].verdict != VERDICT_SAME)
        changed_count++;
    if (changed_count > 0)
        print_contents(page, pairs, changed_count);
    for (size_t i = 0; i < changed_count; i++) {
        g_autofree char *description = frame_pair_describe(&pairs[i]);
        fprintf(page, "<section id=\"frame-%zu\">\n", i + 1);
        print_text(page, "h2", pairs[i].name);
        print_text(page, "p", description);
        if (i < MAX_ILLUSTRATED)
            print_pictures(page, work, &pairs[i]);
        fputs("</section>\n", page);
    }
    fputs("</html>\n", page);
    return true;
}
