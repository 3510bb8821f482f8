#include "render/labels.h"

#include "base/bytes.h"
#include "base/ground.h"
#include "scene/wrap.h"

_Static_assert(OBC_HALO_PX *OBC_MAX_PIXEL_RATIO <= OBC_MAX_HALO_PX, "any halo can be drawn");

static bool load_symbol(const obc_label_painter *work, uint32_t id, obc_symbol_kind kind,
                        obc_symbol *symbol)
{
    const obc_scene *scene = work->renderer->scene;
    obc_status status = scene->symbol(scene->source, id, symbol);
    if (status == OBC_OK && symbol->kind != kind)
        status = OBC_ERR_MALFORMED;
    obc_faults_count(&work->renderer->stats.faults, status);
    return status == OBC_OK;
}

/* This also proves that every glyph can be read, before any is drawn. */
static bool place_glyphs(const obc_label_painter *work, const obc_label *label)
{
    obc_label_scratch *scratch = &work->renderer->labels;
    obc_point pen = {-label->half_width, -OBC_BASELINE_DROP};
    for (uint32_t i = 0; i < label->glyph_count; i++) {
        obc_symbol symbol;
        if (!load_symbol(work, label->glyphs[i].symbol, OBC_SYMBOL_GLYPH, &symbol))
            return false;
        pen = (obc_point){pen.x + label->glyphs[i].shift_x, pen.y + label->glyphs[i].shift_y};
        if ((obc_magnitude(pen.x) | obc_magnitude(pen.y)) >= OBC_MAX_LABEL_EMS * OBC_EM) {
            work->renderer->stats.faults.malformed_features++;
            return false;
        }
        scratch->places[i] = obc_label_place_glyph(&work->layout, pen, symbol.glyph.advance);
        scratch->boxes_px[i] = obc_glyph_box_px(&symbol.glyph, scratch->places[i]);
        pen.x += symbol.glyph.advance;
    }
    return true;
}

static void fill_box(obc_canvas *canvas, obc_box box_px, obc_rgb565 color)
{
    obc_canvas_set_color(canvas, color);
    obc_canvas_rectangle(canvas, box_px.min.x, box_px.min.y, box_px.max.x - box_px.min.x,
                         box_px.max.y - box_px.min.y);
}

static void draw_shield(const obc_label_painter *work)
{
    obc_canvas *canvas = &work->renderer->brush.canvas;
    const obc_box box = work->layout.text_box_px;
    fill_box(canvas, box, work->style->label_color);
    fill_box(canvas, obc_box_grow(box, -obc_scale_px(work->renderer->scale, 1)),
             work->style->halo_color);
}

static bool draw_icon(const obc_label_painter *work)
{
    obc_symbol symbol;
    if (!load_symbol(work, work->style->icon, OBC_SYMBOL_ICON, &symbol))
        return false;
    const obc_scale scale = work->renderer->scale;
    const obc_point anchor = work->layout.anchor_px;
    const obc_point half = {symbol.icon.width_px / 2, symbol.icon.height_px / 2};
    const uint8_t *const end = symbol.icon.runs + symbol.icon.run_bytes;
    obc_point at = {0, 0};
    for (const uint8_t *run = symbol.icon.runs; run < end && at.y < symbol.icon.height_px;) {
        const obc_icon_paint paint = (obc_icon_paint)(*run >> 6);
        const int32_t to_x = obc_min(at.x + (*run++ & 0x3F) + 1, symbol.icon.width_px);
        obc_rgb565 color = paint == OBC_PAINT_COLOR ? work->style->color : work->style->halo_color;
        if (paint == OBC_PAINT_OWN && end - run >= 2) {
            color = obc_load_u16(run);
            run += 2;
        }
        if (paint != OBC_PAINT_NOTHING)
            fill_box(&work->renderer->brush.canvas,
                     (obc_box){{anchor.x + obc_scale_px(scale, at.x - half.x),
                                anchor.y + obc_scale_px(scale, at.y - half.y)},
                               {anchor.x + obc_scale_px(scale, to_x - half.x),
                                anchor.y + obc_scale_px(scale, at.y + 1 - half.y)}},
                     color);
        at = to_x < symbol.icon.width_px ? (obc_point){to_x, at.y} : (obc_point){0, at.y + 1};
    }
    return true;
}

static bool add_glyphs(const obc_label_painter *work, const obc_label *label, obc_lettering *sheet)
{
    obc_label_scratch *scratch = &work->renderer->labels;
    const obc_box reach = obc_box_grow(sheet->window_px, sheet->halo_px);
    for (uint32_t i = 0; i < label->glyph_count; i++) {
        obc_symbol symbol;
        if (!obc_box_touches(scratch->boxes_px[i], reach))
            continue;
        if (!load_symbol(work, label->glyphs[i].symbol, OBC_SYMBOL_GLYPH, &symbol))
            return false;
        obc_lettering_add(sheet, &symbol.glyph, scratch->places[i]);
    }
    return true;
}

static bool draw_backing(const obc_label_painter *work, const obc_label *label)
{
    if (label->point_count > 1)
        return true;
    if (work->style->icon_px > 0 && !draw_icon(work))
        return false;
    if (work->style->has_shield && label->glyph_count > 0)
        draw_shield(work);
    return true;
}

/* On the device's panel a label fits one window of lettering, so a failed read never leaves half a
 * label. */
static bool paint(const obc_label_painter *work, const obc_label *label)
{
    if (label->glyph_count == 0)
        return draw_backing(work, label);
    obc_renderer *renderer = work->renderer;
    const obc_lettering_colors colors = {work->style->label_color,
                                         label->setting ? label->setting->halo_color
                                                        : work->style->halo_color,
                                         obc_scale_px(renderer->scale, OBC_HALO_PX)};
    obc_lettering sheet = obc_lettering_in(&renderer->lettering);
    obc_lettering_start(&sheet, &renderer->brush.canvas,
                        obc_box_grow(work->layout.box_px, -colors.halo_px), colors);
    for (bool is_first = true;
         obc_lettering_next(&sheet, renderer->labels.boxes_px, label->glyph_count);
         is_first = false) {
        if (!add_glyphs(work, label, &sheet) || (is_first && !draw_backing(work, label)))
            return false;
        obc_lettering_paint(&sheet, &renderer->brush.canvas);
    }
    return true;
}

const obc_style *obc_label_style(const obc_renderer *renderer, const obc_label *label)
{
    if (!obc_label_is_well_formed(label, renderer->scene->layer_count))
        return NULL;
    const obc_style *style = &renderer->scene->styles[label->layer];
    return obc_style_is_hidden(style, renderer->viewport.camera.hidden_categories) ? NULL : style;
}

bool obc_label_prepare(obc_label_painter *painter, const obc_label *label)
{
    obc_renderer *renderer = painter->renderer;
    renderer->stats.faults.malformed_features +=
        !obc_label_is_well_formed(label, renderer->scene->layer_count);
    painter->layout.box_px = obc_box_empty();
    painter->style = obc_label_style(renderer, label);
    if (!painter->style ||
        !obc_label_lay_out(&painter->layout, label, painter->style, &renderer->viewport,
                           renderer->scale) ||
        !obc_box_touches(painter->layout.box_px, painter->mask_px) ||
        painter->aspect_q30 < obc_label_least_aspect_q30(label->points[0].y, renderer->scale.mpp))
        return false;
    for (uint32_t i = 0; i < painter->options->obstacle_count; i++) {
        if (obc_label_touches(&painter->layout, painter->options->obstacles_px[i]))
            return false;
    }
    return true;
}

void obc_label_paint(obc_label_painter *painter, const obc_label *label)
{
    if (!place_glyphs(painter, label) || !paint(painter, label))
        return;

    /* A label that lies in several bands is counted in the one that has its corner. */
    const obc_point corner = {obc_max(painter->layout.box_px.min.x, 0),
                              obc_max(painter->layout.box_px.min.y, 0)};
    const obc_label_listener *listener = painter->options->listener;
    if (obc_box_holds(painter->mask_px, corner) &&
        obc_box_holds(painter->mask_px, (obc_point){corner.x + 1, corner.y + 1})) {
        painter->renderer->stats.labels_drawn++;
        if (listener)
            listener->drawn(listener->context, label, painter->layout.box_px);
    }
}

void obc_label_painter_init(obc_label_painter *painter, obc_renderer *renderer,
                            const obc_label_options *options)
{
    const obc_canvas *canvas = &renderer->brush.canvas;
    *painter = (obc_label_painter){
        .renderer = renderer,
        .options = options,
        .aspect_q30 =
            renderer->viewport.is_mercator
                ? OBC_ONE_Q30
                : obc_ground_aspect_q30((int32_t)(renderer->viewport.camera.lat_ndeg / 1000)),
        .mask_px = {{canvas->left_px, canvas->top_px}, {canvas->right_px, canvas->bottom_px}},
    };
}

/* Returns how far any label can reach from its points, in the style's pixels. */
static int32_t longest_reach_px(const obc_scene *scene)
{
    int32_t reach_px = 0;
    for (const obc_style *style = scene->styles; style < scene->styles + scene->layer_count;
         style++)
        reach_px = obc_max(reach_px, style->label_px_q4 * OBC_MAX_LABEL_EMS / 32 + style->icon_px +
                                         OBC_SHIELD_PX);
    return reach_px;
}

obc_region obc_labels_region(const obc_renderer *renderer, int32_t margin_px)
{
    const obc_camera *camera = &renderer->viewport.camera;
    if (camera->cuts_labels)
        margin_px += longest_reach_px(renderer->scene);
    const obc_box frame = {{0, 0}, {camera->width_px * OBC_SUBPX, camera->height_px * OBC_SUBPX}};
    return obc_viewport_region(
        &renderer->viewport,
        obc_box_grow(frame, obc_scale_px(renderer->scale, margin_px) * OBC_SUBPX));
}

void obc_labels_visit(obc_renderer *renderer, const obc_region *region,
                      void (*found)(void *context, const obc_label *label), void *context)
{
    const obc_scene *scene = renderer->scene;
    const obc_label_query query = {renderer->stats.lod,
                                   *region,
                                   obc_scale_code(renderer->scale),
                                   &renderer->labels.label,
                                   found,
                                   context,
                                   obc_scale_code(renderer->scale)};
    obc_scene_visit_labels(scene, &query, &renderer->stats.faults);
}

static void draw_label(void *painter, const obc_label *label)
{
    if (obc_label_prepare(painter, label))
        obc_label_paint(painter, label);
}

void obc_labels_draw(obc_renderer *renderer, const obc_label_options *options)
{
    obc_label_painter painter;
    obc_label_painter_init(&painter, renderer, options);
    const obc_region region = obc_labels_region(renderer, 0);
    obc_labels_visit(renderer, &region, draw_label, &painter);
    if (renderer->scene->text_labels.draw)
        renderer->scene->text_labels.draw(renderer, options);
}
