#include "render/sprites.h"

typedef struct {
    obc_point anchor_px;
    int32_t cos_q16;
    int32_t sin_q16;
} placement;

static placement place(const obc_renderer *renderer, const obc_sprite *sprite)
{
    const obc_point at = obc_viewport_to_screen(&renderer->viewport, sprite->at_udeg);
    const obc_angle angle =
        obc_angle_from_mdeg(sprite->angle_mdeg) -
        (sprite->turns_with_map ? obc_angle_from_mdeg(renderer->viewport.camera.heading_mdeg) : 0);
    return (placement){
        {(at.x + OBC_SUBPX / 2) >> OBC_SUBPX_BITS, (at.y + OBC_SUBPX / 2) >> OBC_SUBPX_BITS},
        (obc_cos_q30(angle) + (1 << 13)) >> 14,
        (obc_sin_q30(angle) + (1 << 13)) >> 14};
}

bool obc_sprite_box_px(const obc_renderer *renderer, const obc_sprite *sprite, obc_box *box_px)
{
    const placement where = place(renderer, sprite);
    const obc_box own = sprite->picture->box_px;
    *box_px = obc_box_empty();
    for (uint32_t corner = 0; corner < 4; corner++) {
        const int32_t x = corner & 1U ? own.max.x : own.min.x;
        const int32_t y = corner & 2U ? own.max.y : own.min.y;
        *box_px = obc_box_add(
            *box_px,
            (obc_point){where.anchor_px.x + ((x * where.cos_q16 - y * where.sin_q16 + 32768) >> 16),
                        where.anchor_px.y +
                            ((x * where.sin_q16 + y * where.cos_q16 + 32768) >> 16)});
    }
    const obc_camera *camera = &renderer->viewport.camera;
    return !(camera->hidden_categories >> sprite->category & 1U) &&
           (sprite->coarsest == 0 || sprite->coarsest >= obc_scale_code(renderer->scale)) &&
           obc_box_touches(*box_px,
                           (obc_box){{1, 1}, {camera->width_px - 1, camera->height_px - 1}});
}

/* `at_q8` counts from the centre of the picture's first pixel. Returns false outside it. */
static bool sample(const obc_sprite_picture *picture, obc_point at_q8, uint32_t rgba[4])
{
    const int32_t width = picture->box_px.max.x - picture->box_px.min.x;
    const obc_point cell = {at_q8.x >> 8, at_q8.y >> 8};
    if (cell.x < 0 || cell.y < 0 || cell.x + 1 >= width ||
        cell.y + 1 >= picture->box_px.max.y - picture->box_px.min.y)
        return false;
    const uint8_t *top = picture->rgba + 4 * ((size_t)cell.y * (size_t)width + (size_t)cell.x);
    const uint8_t *bottom = top + 4 * (size_t)width;
    if ((top[3] | top[7] | bottom[3] | bottom[7]) == 0)
        return false;
    const uint32_t right = (uint32_t)at_q8.x & 0xFFU;
    const uint32_t down = (uint32_t)at_q8.y & 0xFFU;
    for (size_t i = 0; i < 4; i++)
        rgba[i] = ((top[i] * (256 - right) + top[i + 4] * right) * (256 - down) +
                   (bottom[i] * (256 - right) + bottom[i + 4] * right) * down + 32768) >>
                  16;
    return rgba[3] > 0;
}

/* Only true colour is blended. Elsewhere a pixel is drawn if the picture mostly covers it. */
static void blend(obc_canvas *canvas, obc_point at_px, const uint32_t rgba[4])
{
    const bool blends = canvas->pixel_bytes == 2;
    if (!blends && rgba[3] < 96)
        return;
    const obc_rgb888 ground = blends
                                  ? obc_pixel_color(canvas->surface->format,
                                                    obc_canvas_address(canvas, at_px.x, at_px.y), 0)
                                  : 0;
    obc_rgb888 mixed = 0;
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t value =
            blends ? rgba[i] + ((ground >> (16 - 8 * i) & 0xFFU) * (255 - rgba[3]) + 127) / 255
                   : rgba[i] * 255 / rgba[3];
        mixed = mixed << 8 | (value < 255 ? value : 255);
    }
    obc_canvas_set_color(canvas, obc_rgb565_from_888(mixed));
    obc_canvas_pixel(canvas, at_px.x, at_px.y);
}

static void draw_sprite(obc_renderer *renderer, const obc_sprite *sprite)
{
    obc_canvas *canvas = &renderer->brush.canvas;
    obc_box box;
    if (!obc_sprite_box_px(renderer, sprite, &box))
        return;
    box = obc_box_intersection(
        box, (obc_box){{canvas->left_px, canvas->top_px}, {canvas->right_px, canvas->bottom_px}});
    const placement where = place(renderer, sprite);
    const obc_point corner = sprite->picture->box_px.min;
    for (obc_point at = box.min; at.y < box.max.y; at.y++) {
        for (at.x = box.min.x; at.x < box.max.x; at.x++) {
            /* These are in halves of a pixel, to reach its centre. */
            const int32_t x = 2 * (at.x - where.anchor_px.x) + 1;
            const int32_t y = 2 * (at.y - where.anchor_px.y) + 1;
            uint32_t rgba[4];
            if (sample(sprite->picture,
                       (obc_point){
                           ((x * where.cos_q16 + y * where.sin_q16) >> 9) - corner.x * 256 - 128,
                           ((y * where.cos_q16 - x * where.sin_q16) >> 9) - corner.y * 256 - 128},
                       rgba))
                blend(canvas, at, rgba);
        }
    }
}

void obc_sprites_draw(obc_renderer *renderer)
{
    const obc_sprites *sprites = renderer->scene->sprites;
    for (uint32_t i = 0; sprites && i < sprites->count; i++)
        draw_sprite(renderer, &sprites->items[i]);
}
