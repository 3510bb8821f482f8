#include "obc/text.h"

#include "raster/font.h"

enum {
    FURTHEST_PX = 1 << 20, /* text that starts further out cannot reach a frame */
    /* The sheet is small enough for the stack. A line takes several windows of it. */
    SHEET_ROWS = 26,
    SHEET_CELLS = 624,
};

static bool is_valid(const obc_text_style *style, const char *text)
{
    return style && text && style->size_px >= OBC_MIN_TEXT_PX && style->size_px <= OBC_MAX_TEXT_PX;
}

static obc_text_line line_of(const obc_text_style *style, const char *text)
{
    return (obc_text_line){text, style->size_px * 256, style->max_width_px};
}

int32_t obc_text_width_px(const obc_text_style *style, const char *text)
{
    return is_valid(style, text) ? obc_font_width_px(line_of(style, text)) : 0;
}

obc_status obc_text_draw(const obc_surface *surface, const obc_text_style *style, const char *text,
                         obc_point corner_px)
{
    if (!is_valid(style, text) || !obc_surface_is_valid(surface))
        return OBC_ERR_ARGUMENT;
    if ((obc_magnitude(corner_px.x) | obc_magnitude(corner_px.y)) >= FURTHEST_PX)
        return OBC_OK;
    obc_canvas canvas;
    obc_canvas_init(&canvas, surface, OBC_MAX_FRAME_SIDE_PX, OBC_MAX_FRAME_SIDE_PX);
    canvas.ground = style->background;
    obc_lettering_row rows[SHEET_ROWS];
    int16_t cells[SHEET_CELLS];
    obc_lettering sheet = {.rows = rows,
                           .cells = cells,
                           .most_rows = SHEET_ROWS,
                           .most_cells = SHEET_CELLS,
                           .most_columns = SHEET_CELLS / SHEET_ROWS - 2};
    const obc_text_line line = line_of(style, text);
    obc_font_draw(&sheet, &canvas, line,
                  (obc_point){corner_px.x, corner_px.y + obc_font_px(line, OBC_FONT_ASCENT)},
                  (obc_lettering_colors){style->color, style->background, 0});
    return OBC_OK;
}
