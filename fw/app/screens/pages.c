#include "app/screens/pages.h"

enum { ICON_PX = 28, FIGURE_RIGHT_PX = 108 };

void page_draw_row(const view *state, painter *page, uint32_t ahead_cm, const char *name)
{
    obc_text_style style = paint_style(page, TEXT_PX);
    const obc_point at_px = {ICON_PX + 2 * MARGIN_PX - 2, page->top_px + 8};
    const int32_t width_px =
        paint_measure(page, obc_distance_measure(ahead_cm, 10, state->bike->chosen.units), LARGE_PX,
                      at_px, ALIGN_LEFT);
    const int32_t left_px = at_px.x + width_px > FIGURE_RIGHT_PX - MARGIN_PX
                                ? at_px.x + width_px + MARGIN_PX
                                : FIGURE_RIGHT_PX;
    style.max_width_px = APP_WIDTH_PX - 2 - left_px;
    /* A long name is of more use whole than large. */
    if (obc_text_width_px(&(obc_text_style){.size_px = TEXT_PX}, name) > style.max_width_px)
        style.size_px = SMALL_PX;
    paint_text(page, style, name,
               (obc_point){left_px, page->top_px + 25 - (3 * style.size_px + 2) / 4}, ALIGN_LEFT);
    page->top_px += PAGE_ROW_PX;
    paint_rule(page);
}

void page_draw_cue(const view *state, painter *page, const obc_cue *cue)
{
    const obc_text_style icon = paint_style(page, ICON_PX);
    obc_turn_draw(page->frame, &icon, cue,
                  (obc_point){MARGIN_PX - 2, page->top_px + (PAGE_ROW_PX - ICON_PX) / 2});
    page_draw_row(state, page, cue->along_cm, obc_cue_title(cue));
}

void page_begin(const view *state, painter *page)
{
    const obc_guidance guidance = guide_guidance(&state->bike->lead);
    paint_clear(page);
    if (guidance.state == OBC_GUIDE_TO_CUE) {
        page_draw_cue(state, page, &guidance.cue);
        return;
    }
    obc_text_style style = paint_style(page, LARGE_PX);
    style.color = guidance.state == OBC_GUIDE_OFF_ROUTE ? page->warning
                  : guidance.state == OBC_GUIDE_ARRIVED ? page->ink
                                                        : page->faint;
    paint_text(page, style,
               guidance.state == OBC_GUIDE_OFF_ROUTE ? "Off the route"
               : guidance.state == OBC_GUIDE_ARRIVED ? "Arrived"
                                                     : "No guidance",
               (obc_point){APP_WIDTH_PX / 2, 8}, ALIGN_CENTRE);
    page->top_px = PAGE_ROW_PX;
    paint_rule(page);
}

void page_draw_figure(const painter *page, const char *label, obc_measure measure, obc_point at_px,
                      int32_t size_px)
{
    paint_text(page, (obc_text_style){SMALL_PX, page->faint, page->paper, 0}, label, at_px,
               ALIGN_CENTRE);
    paint_measure(page, measure, size_px, (obc_point){at_px.x, at_px.y + SMALL_PX + 4},
                  ALIGN_CENTRE);
}
