/* The labels of a scene that is not a map. Nobody has placed them beforehand, so each frame settles
 * their collisions, in the order of the scene's list. */
#include "base/ground.h"
#include "obc/text.h"
#include "raster/font.h"
#include "render/labels.h"

static int32_t size_q8(const obc_style *style, obc_scale scale)
{
    return obc_clamp(style->label_px_q4, OBC_MIN_TEXT_PX * 16, OBC_MAX_LABEL_PX * 16) *
           scale.ratio_q8 / 16;
}

/* The box has room for any accent but not for the halo. Its right and bottom lie just outside. */
static obc_box text_box_px(const obc_renderer *renderer, obc_point position_udeg,
                           obc_text_line line)
{
    const obc_point at = obc_viewport_to_screen_near(&renderer->viewport, position_udeg);
    const obc_point size = {obc_font_width_px(line),
                            obc_font_px(line, OBC_FONT_HIGHEST + OBC_FONT_LOWEST)};
    const obc_point corner = {(at.x >> OBC_SUBPX_BITS) - size.x / 2,
                              (at.y >> OBC_SUBPX_BITS) - size.y / 2};
    return (obc_box){corner, {corner.x + size.x, corner.y + size.y}};
}

static bool is_clear_of_waypoints(const obc_renderer *renderer, const obc_label_options *options,
                                  obc_point position_udeg, obc_box box_px)
{
    if (!options->routes)
        return true;
    const uint32_t across_px = obc_hypot(obc_separation(box_px.min.x, box_px.max.x),
                                         obc_separation(box_px.min.y, box_px.max.y));
    obc_label_room room;
    obc_label_room_init_disc(&room, position_udeg,
                             (int32_t)across_px * 128 / renderer->scale.ratio_q8, renderer->scale);
    obc_label_room_avoid(&room, options->routes);
    return room.shift_count > 0;
}

static void draw_text_labels(obc_renderer *renderer, const obc_label_options *options)
{
    const obc_scene *scene = renderer->scene;
    const obc_camera *camera = &renderer->viewport.camera;
    const int32_t halo_px = obc_scale_px(renderer->scale, OBC_HALO_PX);
    obc_canvas *canvas = &renderer->brush.canvas;
    const obc_box band = {{canvas->left_px, canvas->top_px},
                          {canvas->right_px - 1, canvas->bottom_px - 1}};
    obc_box *shown = renderer->text_label_boxes_px;
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->text_labels.count && count < OBC_MAX_TEXT_LABELS; i++) {
        const obc_text_label *label = &scene->text_labels.items[i];
        if (!label->text || label->layer >= scene->layer_count ||
            !obc_is_on_earth((obc_box){label->position_udeg, label->position_udeg})) {
            renderer->stats.faults.malformed_features++;
            continue;
        }
        const obc_style *style = &scene->styles[label->layer];
        const obc_text_line line = {label->text, size_q8(style, renderer->scale), 0};
        const obc_box text = text_box_px(renderer, label->position_udeg, line);
        const obc_box box = obc_box_grow(text, halo_px);
        if (text.min.x == text.max.x || obc_style_is_hidden(style, camera->hidden_categories) ||
            !obc_camera_shows_label(camera, box) ||
            obc_box_touches_any(box, options->obstacles_px, options->obstacle_count) ||
            obc_box_touches_any(box, shown, count) ||
            !is_clear_of_waypoints(renderer, options, label->position_udeg, box))
            continue;
        shown[count++] = box;
        if (!obc_box_touches(box, band))
            continue;
        obc_lettering sheet = obc_lettering_in(&renderer->lettering);
        obc_font_draw(&sheet, canvas, line,
                      (obc_point){text.min.x, text.min.y + obc_font_px(line, OBC_FONT_HIGHEST)},
                      (obc_lettering_colors){style->label_color, style->halo_color, halo_px});
        /* A label that lies in several bands is counted in the one that has its corner. */
        renderer->stats.labels_drawn += obc_box_holds(band, box.min);
    }
}

void obc_scene_set_text_labels(obc_scene *scene, const obc_text_label *labels, uint32_t count)
{
    if (scene)
        scene->text_labels = (obc_text_labels){labels, labels ? count : 0, draw_text_labels};
}
