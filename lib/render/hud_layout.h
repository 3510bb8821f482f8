/* What the HUD's parts draw with. They are laid out in the style's pixels, and scaled by the pixel
 * ratio as they are drawn. */
#ifndef OBC_RENDER_HUD_LAYOUT_H
#define OBC_RENDER_HUD_LAYOUT_H

#include "obc/ride.h"
#include "render/renderer.h"

#define OBC_HUD_PADDING_PX 4

typedef struct {
    obc_renderer *renderer;
    obc_point size_px;
    bool is_roomy;  /* there is space for text that is read while riding */
    int32_t top_px; /* these two bound the rows that are still free */
    int32_t bottom_px;
    int32_t text_room_px; /* wider text is cut */
    obc_box *boxes_px;    /* if this is set, the parts are only measured */
    uint32_t box_count;
} obc_hud;

static inline obc_box obc_hud_box(int32_t left_px, int32_t top_px, int32_t width_px,
                                  int32_t height_px)
{
    return (obc_box){{left_px, top_px}, {left_px + width_px, top_px + height_px}};
}

static inline bool obc_hud_is_round(const obc_hud *work)
{
    return work->renderer->viewport.camera.shape == OBC_SHAPE_ROUND;
}

obc_point obc_hud_to_frame(const obc_hud *work, obc_point point_px);

/* On a round screen, moves a box by steps until the rim no longer cuts it, or else to the middle.
 */
obc_box obc_hud_slide_inside(const obc_hud *work, obc_box box_px, obc_point step_px);

/* Panels keep to the left or, on a round screen, to the middle. */
obc_box obc_hud_place_panel(const obc_hud *work, obc_box box_px);

/* Each part of the HUD calls this first, to note its box. Returns whether it is to be drawn. */
bool obc_hud_claim(obc_hud *work, obc_box box_px);

void obc_hud_fill(const obc_hud *work, obc_ink ink, obc_box box_px);

int32_t obc_hud_capital_px(int32_t size_px);
int32_t obc_hud_text_width_px(const obc_hud *work, const char *text, int32_t size_px);

/* `corner_px` is the top left corner of a capital. */
void obc_hud_write(const obc_hud *work, const char *text, obc_point corner_px, int32_t size_px);

#endif
