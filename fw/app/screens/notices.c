#include "app/screens/notices.h"

#include "app/base/words.h"

enum { CREDIT_BYTES = 400, LONGEST_LARGE_CREDIT_BYTES = 80 };
enum { BLACK = 0, RED = 0xF800, WHITE = 0xFFFF };

void notice_draw_trouble(painter *page, const catalog *files)
{
    static const struct {
        const char *title;
        const char *advice;
    } texts[] = {
        [CATALOG_UNREAD] = {"Starting", "Reading the card."},
        [CATALOG_NO_CARD] = {"No card", "Put in an SD card with a map. If one is in, it does not "
                                        "answer."},
        [CATALOG_UNKNOWN_FORMAT] = {"Unknown card", "Format it as FAT32 or exFAT, and copy a map "
                                                    "to it."},
        [CATALOG_DAMAGED_CARD] = {"Damaged card", "Its files cannot be read. Check it in a "
                                                  "computer."},
        [CATALOG_NO_MAP] = {"No map", "Make one with obcm-build, and copy the .obcm file to the "
                                      "card."},
        [CATALOG_DAMAGED_MAP] = {"Damaged map", "Copy it to the card again."},
        [CATALOG_NEWER_MAP] = {"Unknown map", "It is in a format that this firmware cannot read."},
    };
    paint_title(page, texts[files->state].title);
    if (files->state >= CATALOG_DAMAGED_MAP)
        paint_paragraph(page, files->map_entry.stem, TEXT_PX);
    paint_paragraph(page, texts[files->state].advice, TEXT_PX);
}

void notice_draw_welcome(painter *page, catalog *files)
{
    char credit[CREDIT_BYTES];
    obcm_credit(files->map, credit, sizeof credit);
    paint_title(page, "obc");
    paint_paragraph(page, files->map_entry.stem, TEXT_PX);
    paint_paragraph(page, credit,
                    words_size(credit) <= LONGEST_LARGE_CREDIT_BYTES ? TEXT_PX : TINY_PX);
    if (page->top_px > APP_PAGE_PX - 2 * TEXT_PX)
        return;
    page->top_px = APP_PAGE_PX - 2 * TEXT_PX + 4;
    paint_paragraph(page, "On the map, hold a button for:", SMALL_PX);
    paint_captions(page, &(captions){.press = {"Colours", "Turning", "Detour", "Routes"}});
}

/* A stair of eight steps leads in from each edge, a pixel at a time. If the picture is shifted,
 * the number of steps that are missing says by how much. */
static void draw_stairs(const painter *page)
{
    enum { STEPS = 8, STEP_PX = 14 };
    const obc_point last = {APP_WIDTH_PX - 1, APP_HEIGHT_PX - 1};
    for (int32_t step = 0; step < STEPS; step++) {
        const int32_t along_px = (step - STEPS / 2) * STEP_PX;
        const obc_point start = {last.x / 2 + along_px, last.y / 2 + along_px};
        const obc_point flat = {STEP_PX - 4, 1};
        const obc_point upright = {1, STEP_PX - 4};
        paint_fill(page, (obc_point){start.x, step}, flat, BLACK);
        paint_fill(page, (obc_point){start.x, last.y - step}, flat, BLACK);
        paint_fill(page, (obc_point){step, start.y}, upright, BLACK);
        paint_fill(page, (obc_point){last.x - step, start.y}, upright, BLACK);
    }
}

void notice_draw_test_picture(const obc_surface *frame)
{
    static const char *const names[] = {"red", "green", "blue"};
    const painter plain = paint_begin(frame, NULL);
    const painter *page = &plain;
    const obc_point size_px = {frame->width_px, frame->height_px};
    paint_fill(page, (obc_point){0, 0}, size_px, RED);
    paint_fill(page, (obc_point){1, 1}, (obc_point){size_px.x - 2, size_px.y - 2}, WHITE);
    draw_stairs(page);
    /* The bars show a swapped wire, and the stripes show columns that are doubled. */
    for (int32_t bar = 0; bar < 3; bar++) {
        const int32_t top_px = 70 + 40 * bar;
        obc_text_draw(frame, &(obc_text_style){TEXT_PX, BLACK, WHITE, 0}, names[bar],
                      (obc_point){24, top_px + 8});
        for (int32_t level = 0; level < 4; level++)
            paint_fill(page, (obc_point){96 + 30 * level, top_px}, (obc_point){30, 30},
                       (obc_rgb565)(level << (14 - 5 * bar - bar / 2)));
    }
    for (int32_t x = 24; x < 216; x += 2)
        paint_fill(page, (obc_point){x, 210}, (obc_point){1, 40}, BLACK);
}
