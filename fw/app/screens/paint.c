#include "app/screens/paint.h"

#include "app/base/words.h"

enum { BLACK = 0, DARK_GREY = 0x52AA, LIGHT_GREY = 0xAD55, WHITE = 0xFFFF };
enum { BLUE = 0x0015, NIGHT_BLUE = 0x02B5, RED = 0xF800, NIGHT_RED = 0xFAAA };
enum { LINE_BYTES = 160 };

painter paint_begin(const obc_surface *frame, const obc_inks *inks)
{
    const bool is_night = inks && (inks->colors[OBC_INK_HUD_BACKGROUND] >> 5 & 63) < 32;
    if (is_night)
        return (painter){frame, WHITE, BLACK, LIGHT_GREY, DARK_GREY, NIGHT_BLUE, NIGHT_RED, 0};
    return (painter){frame, BLACK, WHITE, DARK_GREY, LIGHT_GREY, BLUE, RED, 0};
}

void paint_fill(const painter *page, obc_point corner_px, obc_point size_px, obc_rgb565 color)
{
    const obc_surface *frame = page->frame;
    const int pixel = (color >> 14) << 4 | (color >> 9 & 3) << 2 | (color >> 3 & 3);
    for (int32_t y = corner_px.y; y < corner_px.y + size_px.y; y++)
        __builtin_memset(frame->pixels + (size_t)y * frame->stride_bytes + corner_px.x, pixel,
                         (size_t)size_px.x);
}

void paint_clear(const painter *page)
{
    paint_fill(page, (obc_point){0, 0}, (obc_point){APP_WIDTH_PX, APP_HEIGHT_PX}, page->paper);
}

int32_t paint_text(const painter *page, obc_text_style style, const char *text, obc_point at_px,
                   alignment side)
{
    const int32_t width_px = obc_text_width_px(&style, text);
    at_px.x -= width_px * (int32_t)side / 2;
    obc_text_draw(page->frame, &style, text, at_px);
    return width_px;
}

int32_t paint_measure(const painter *page, obc_measure measure, int32_t size_px, obc_point at_px,
                      alignment side)
{
    const obc_text_style number = paint_style(page, size_px);
    const obc_text_style unit = paint_style(page, size_px > 3 * TEXT_PX ? TEXT_PX : SMALL_PX);
    const int32_t unit_left_px =
        obc_text_width_px(&number, measure.number) + (measure.unit[0] ? 3 : 0);
    const int32_t width_px = unit_left_px + obc_text_width_px(&unit, measure.unit);
    at_px.x -= width_px * (int32_t)side / 2;
    obc_text_draw(page->frame, &number, measure.number, at_px);
    obc_text_draw(page->frame, &unit, measure.unit,
                  (obc_point){at_px.x + unit_left_px,
                              at_px.y + (3 * size_px + 2) / 4 - (3 * unit.size_px + 2) / 4});
    return width_px;
}

void paint_bar(painter *page, const char *title)
{
    paint_fill(page, (obc_point){0, 0}, (obc_point){APP_WIDTH_PX, TITLE_PX}, page->accent);
    paint_text(page, (obc_text_style){TEXT_PX, WHITE, page->accent, APP_WIDTH_PX - 2 * MARGIN_PX},
               title, (obc_point){MARGIN_PX, (TITLE_PX - TEXT_PX) / 2 + 1}, ALIGN_LEFT);
    page->top_px = TITLE_PX + 2;
}

void paint_title(painter *page, const char *title)
{
    paint_clear(page);
    paint_bar(page, title);
}

void paint_rule(painter *page)
{
    paint_fill(page, (obc_point){0, page->top_px++}, (obc_point){APP_WIDTH_PX, 1}, page->rule);
}

/* Copies as many whole words as fit into `line`, or as many characters of a word that is too long.
 * Returns how many bytes that is. */
static uint32_t take_line(const char *text, const obc_text_style *style, int32_t room_px,
                          char line[LINE_BYTES])
{
    uint32_t fitting = 0;
    uint32_t whole_words = 0;
    while (text[fitting] != '\0' && text[fitting] != '\n') {
        whole_words = text[fitting] == ' ' ? fitting : whole_words;
        uint32_t end = fitting + 1;
        while (end < fitting + 4 && ((uint8_t)text[end] & 0xC0U) == 0x80)
            end++;
        if (end < LINE_BYTES) {
            __builtin_memcpy(line, text, end);
            line[end] = '\0';
        }
        if (end >= LINE_BYTES || (fitting > 0 && obc_text_width_px(style, line) > room_px)) {
            fitting = whole_words > 0 ? whole_words : fitting;
            break;
        }
        fitting = end;
    }
    line[fitting] = '\0';
    return fitting;
}

void paint_paragraph(painter *page, const char *text, int32_t size_px)
{
    const obc_text_style style = paint_style(page, size_px);
    for (page->top_px += 2 * MARGIN_PX; *text; page->top_px += 14 * size_px / TINY_PX) {
        char line[LINE_BYTES];
        text += take_line(text, &style, APP_WIDTH_PX - 2 * MARGIN_PX, line);
        text += *text == ' ' || *text == '\n';
        obc_text_draw(page->frame, &style, line, (obc_point){MARGIN_PX, page->top_px});
    }
}

void paint_row(painter *page, list_row row)
{
    const int32_t height_px = row.detail ? TALL_ROW_PX : ROW_PX;
    const obc_rgb565 ink = row.is_idle ? page->rule : row.is_selected ? page->paper : page->ink;
    obc_text_style title = {TEXT_PX, ink, row.is_selected ? page->ink : page->paper,
                            APP_WIDTH_PX - 2 * MARGIN_PX};
    obc_text_style second = title;
    second.size_px = row.detail ? SMALL_PX : TEXT_PX;
    const int32_t title_top_px = page->top_px + (row.detail ? 5 : 8);
    const int32_t second_top_px = row.detail ? page->top_px + 27 : title_top_px;
    paint_fill(page, (obc_point){0, page->top_px}, (obc_point){APP_WIDTH_PX, height_px},
               title.background);
    if (row.value) {
        second.max_width_px = APP_WIDTH_PX / 2 + 2 * MARGIN_PX;
        const int32_t width_px =
            paint_text(page, second, row.value,
                       (obc_point){APP_WIDTH_PX - MARGIN_PX, second_top_px}, ALIGN_RIGHT);
        second.max_width_px = title.max_width_px - width_px - MARGIN_PX;
    }
    paint_text(page, row.detail ? title : second, row.title, (obc_point){MARGIN_PX, title_top_px},
               ALIGN_LEFT);
    if (row.detail)
        paint_text(page, second, row.detail, (obc_point){MARGIN_PX, second_top_px}, ALIGN_LEFT);
    page->top_px += height_px;
}

void paint_captions(const painter *page, const captions *words)
{
    enum { CELL_PX = APP_WIDTH_PX / APP_BUTTON_COUNT };
    const int32_t top_px = captions_top_px(words);
    paint_fill(page, (obc_point){0, top_px}, (obc_point){APP_WIDTH_PX, APP_HEIGHT_PX - top_px},
               page->accent);
    for (int32_t button = 0; button < APP_BUTTON_COUNT; button++) {
        const int32_t middle_px = button * CELL_PX + CELL_PX / 2;
        const char *press = words->press[button] ? words->press[button] : "";
        if (button > 0)
            paint_fill(page, (obc_point){button * CELL_PX, top_px},
                       (obc_point){1, APP_HEIGHT_PX - top_px}, page->paper);
        paint_text(page, (obc_text_style){SMALL_PX, WHITE, page->accent, CELL_PX - 2}, press,
                   (obc_point){middle_px, top_px + 4}, ALIGN_CENTRE);
        if (words->hold[0] && words->hold[button])
            paint_text(page, (obc_text_style){TINY_PX, WHITE, page->accent, CELL_PX - 1},
                       WORDS("hold ", words->hold[button]),
                       (obc_point){middle_px, APP_HEIGHT_PX - HOLDS_PX + 1}, ALIGN_CENTRE);
    }
}
