#include "report.h"

/* Beyond this many frames a browser would struggle, so the rest are listed without pictures. */
enum { MAX_ILLUSTRATED = 200, CHANGED_COLOR = 0xFF0000 };

static const char PAGE_START[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width\">\n<title>obc-diff</title>\n<style>\n"
    ":root { color-scheme: light dark; font-family: system-ui, sans-serif }\n"
    "body { max-width: 96rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }\n"
    "section { border-top: 1px solid #8886; margin-top: 1.5rem }\n"
    "h2 { margin-bottom: 0 }\n"
    "section div { display: grid; grid-template-columns: repeat(3, 1fr); gap: 1rem }\n"
    "figure { margin: 0 }\n"
    "figcaption { color: #888 }\n"
    "img { width: 100%; image-rendering: pixelated; outline: 1px solid #8886 }\n"
    "</style>\n";

static void print_text(FILE *page, const char *tag, const char *text)
{
    g_autofree char *printable = obc_printable(text);
    g_autofree char *escaped = g_markup_escape_text(printable, -1);
    fprintf(page, "<%s>%s</%s>\n", tag, escaped, tag);
}

static void print_figure(FILE *page, const char *caption, const obc_image *image)
{
    fprintf(page, "<figure><figcaption>%s</figcaption>", caption);
    if (image->rgb) {
        g_autoptr(GBytes) png = obc_png_encode(image);
        g_autofree char *base64 =
            g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
        fprintf(page, "<img alt=\"%s\" src=\"data:image/png;base64,%s\">", caption, base64);
    } else {
        fputs("no picture", page);
    }
    fputs("</figure>\n", page);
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
    if (expected.rgb && actual.rgb && expected.width_px == actual.width_px &&
        expected.height_px == actual.height_px)
        highlight_changes(&highlighted, &expected, &actual);

    fputs("<div>\n", page);
    print_figure(page, "expected", &expected);
    print_figure(page, "actual", &actual);
    print_figure(page, "changed pixels", &highlighted);
    fputs("</div>\n", page);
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
    for (size_t i = 0; i < count && pairs[i].verdict != VERDICT_SAME; i++) {
        g_autofree char *description = frame_pair_describe(&pairs[i]);
        fputs("<section>\n", page);
        print_text(page, "h2", pairs[i].name);
        print_text(page, "p", description);
        if (i < MAX_ILLUSTRATED)
            print_pictures(page, work, &pairs[i]);
        fputs("</section>\n", page);
    }
    fputs("</html>\n", page);
    return true;
}
