#include "app/screens/preview.h"

#include "app/base/clamp.h"

enum { HEADING_PX = TITLE_PX + 30, SCALE_BAR_PX = 18 };

words_line preview_figures(const view *state, const obc_route *route)
{
    const obc_units units = state->bike->chosen.units;
    const obc_measure length = obc_distance_measure(obc_route_length_cm(route), 10, units);
    const obc_measure ascent = obc_height_measure(
        (int32_t)clamp(obc_route_ascent_m(route) * INT64_C(100), 0, INT32_MAX), units);
    if (obc_route_length_cm(route) == 0)
        return words_join((const char *[]){route ? "No line" : "Damaged", NULL});
    return words_join((const char *[]){length.number, " ", length.unit,
                                       obc_route_ascent_m(route) > 0 ? ", " : NULL, ascent.number,
                                       " ", ascent.unit, " up", NULL});
}

void preview_aim(const view *state, map_picture *picture, const obc_route *route)
{
    map_begin_picture(state, picture, HEADING_PX, APP_PAGE_PX);
    picture->overlay.route = route;
    map_fit(picture, obc_route_bounds(route), SCALE_BAR_PX);
}

void preview_draw_heading(const view *state, painter *page, const char *title,
                          const obc_route *route)
{
    paint_bar(page, title);
    paint_fill(page, (obc_point){0, TITLE_PX}, (obc_point){APP_WIDTH_PX, HEADING_PX - TITLE_PX},
               page->paper);
    paint_fill(page, (obc_point){0, HEADING_PX - 1}, (obc_point){APP_WIDTH_PX, 1}, page->ink);
    paint_text(page, paint_style(page, LARGE_PX), preview_figures(state, route).text,
               (obc_point){APP_WIDTH_PX / 2, TITLE_PX + 4}, ALIGN_CENTRE);
}
