#include "raster/text.h"

#include "raster/font.h"

enum { FURTHEST_PX = 1 << 20 }; /* text that starts further out cannot reach a frame */

static bool is_valid(const obc_text_style *style)
{
    return style && style->size_px >= OBC_MIN_TEXT_PX && style->size_px <= OBC_MAX_TEXT_PX;
}

static obc_text_line line_of(const obc_text_style *style, const char *text)
{
    return (obc_text_line){text, style->size_px * 256, style->max_width_px};
}

int32_t obc_text_width_px(const obc_text_style *style, const char *text)
{
    return is_valid(style) && text ? obc_font_width_px(line_of(style, text)) : 0;
}

obc_status obc_text_begin(obc_text_sheet *text, const obc_surface *surface,
                          const obc_text_style *style, obc_point corner_px)
{
    enum {
        ROWS = sizeof text->rows / sizeof *text->rows,
        CELLS = sizeof text->cells / sizeof *text->cells
    };
    if (!is_valid(style) || !obc_surface_is_valid(surface))
        return OBC_ERR_ARGUMENT;
    text->is_in_reach = (obc_magnitude(corner_px.x) | obc_magnitude(corner_px.y)) < FURTHEST_PX;
    obc_canvas_init(&text->canvas, surface, OBC_MAX_FRAME_SIDE_PX, OBC_MAX_FRAME_SIDE_PX);
    text->canvas.ground = style->background;
    text->colors = (obc_lettering_colors){style->color, style->background, 0};
    text->sheet = (obc_lettering){.rows = text->rows,
                                  .cells = text->cells,
                                  .most_rows = ROWS,
                                  .most_cells = CELLS,
                                  .most_columns = CELLS / ROWS - 2};
    return OBC_OK;
}

obc_status obc_text_draw(const obc_surface *surface, const obc_text_style *style, const char *text,
                         obc_point corner_px)
{
    obc_text_sheet work;
    const obc_status status =
        text ? obc_text_begin(&work, surface, style, corner_px) : OBC_ERR_ARGUMENT;
    if (status != OBC_OK || !work.is_in_reach)
        return status;
    const obc_text_line line = line_of(style, text);
    obc_font_draw(&work.sheet, &work.canvas, line,
                  (obc_point){corner_px.x, corner_px.y + obc_font_px(line, OBC_FONT_ASCENT)},
                  work.colors);
    return OBC_OK;
}
