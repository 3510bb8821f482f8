#include "host/frames/legend.h"

#include <math.h>

#include "base/ground.h"
#include "host/frames/legend_entries.h"
#include "obc/text.h"
#include "render/renderer.h"

/* These are in the style's pixels, of which a dense screen has several to each. */
enum { MARGIN_PX = 8, GAP_PX = 8, CAPTION_PX = 13, AREA_HEIGHT_PX = 16, LEAST_ROW_PX = 22 };
enum { MOST_CAPTION_PX = 400 };

/* Beyond these scales a sample's corners would be rounded to microdegrees, or leave the Earth. */
#define FINEST_SAMPLE_MPP 0.1F
#define COARSEST_SAMPLE_MPP 50000.0F

/* The sample of hill shading has heights one arc second apart, which at this scale is 4 pixels. */
#define HILLS_MPP (OBC_METRES_PER_ARCSEC / HILLS_CELL_PX)
enum { HILLS_CELL_PX = 4, HILLS_HEIGHT_M = 100 };

struct obc_legend {
    obc_map_file *file;
    obc_pixel_format format;
    double scale;
    obc_legend_entries entries;
    VEC(obc_box) cells_px; /* for each entry; the maximum is just outside */
    int32_t sample_px;     /* the width of every sample, in the style's pixels */
    obc_point size_px;
};

static int32_t scaled(const obc_legend *legend, int32_t style_px)
{
    return (int32_t)lround(style_px * legend->scale);
}

static obc_text_style caption_style(const obc_legend *legend)
{
    const obc_rgb565 background = legend->file->scene->background;
    const obc_rgb888 rgb = obc_rgb888_from_565(background);
    const bool is_dark = 3 * (rgb >> 16) + 6 * (rgb >> 8 & 0xFF) + (rgb & 0xFF) < 10 * 128;
    return (obc_text_style){.size_px = scaled(legend, CAPTION_PX),
                            .color = is_dark ? 0xFFFF : 0,
                            .background = background,
                            .max_width_px = scaled(legend, MOST_CAPTION_PX)};
}

/* Layout. */

/* Returns how far an entry's sample reaches from its middle, in the style's pixels. */
static obc_point reach_of(const obc_legend_entry *entry, const obc_style *styles)
{
    obc_point reach = {0, 0};
    if (entry->has_label) {
        const obc_label *label = &entry->label;
        reach = obc_label_box_px(&styles[label->layer], label->half_width, label->half_height).max;
    }
    for (size_t i = 0; i < entry->shapes.count; i++) {
        const obc_style *style = &styles[entry->shapes.items[i]];
        if (style->kind == OBC_LINE)
            reach.y = obc_max(reach.y, obc_style_reach_px(style, obc_scale_at(entry->mpp)));
    }
    return reach;
}

/* Fills columns of equal width from the top, as many as make the legend about square. */
static void lay_out(obc_legend *legend)
{
    const obc_text_style text = caption_style(legend);
    int32_t caption_px = 0;
    int32_t total_px = 0;
    legend->sample_px = OBC_LEGEND_SAMPLE_PX;
    for (size_t i = 0; i < legend->entries.count; i++) {
        const obc_legend_entry *entry = &legend->entries.items[i];
        const obc_point reach = reach_of(entry, legend->file->scene->styles);
        const int32_t height_px = scaled(legend, obc_max(2 * reach.y + 4, LEAST_ROW_PX));
        legend->sample_px = obc_max(legend->sample_px, 2 * reach.x);
        caption_px = obc_max(caption_px, obc_text_width_px(&text, entry->caption));
        vec_push(&legend->cells_px, (obc_box){{0, 0}, {0, height_px}});
        total_px += height_px;
    }
    const int32_t width_px = scaled(legend, legend->sample_px + 3 * GAP_PX) + caption_px;
    const double column_px = total_px / fmax(1, round(sqrt((double)total_px / width_px)));
    const int32_t margin_px = scaled(legend, MARGIN_PX);
    obc_point at = {margin_px, margin_px};
    for (size_t i = 0; i < legend->cells_px.count; i++) {
        obc_box *cell = &legend->cells_px.items[i];
        if (at.y - margin_px >= column_px)
            at = (obc_point){at.x + width_px, margin_px};
        *cell = (obc_box){at, {at.x + width_px, at.y + cell->max.y}};
        at.y = cell->max.y;
        legend->size_px =
            (obc_point){cell->max.x + margin_px, obc_max(legend->size_px.y, at.y + margin_px)};
    }
}

obc_legend *obc_legend_new(obc_map_file *file, const obc_frame_spec *spec, GError **error)
{
    g_autoptr(obc_legend) legend = g_new0(obc_legend, 1);
    *legend =
        (obc_legend){.file = file, .format = obc_frame_spec_format(spec), .scale = spec->scale};
    const float mpp = fminf((float)(spec->mpp * spec->scale), OBC_MAX_MPP);
    if (!obc_legend_entries_find(&legend->entries, file, mpp, error))
        return NULL;
    if (legend->entries.count == 0) {
        obc_fail(error, "%s: has nothing to list in a legend%s", file->path,
                 mpp > 0 ? " at this scale; try a smaller --mpp" : "");
        return NULL;
    }
    lay_out(legend);
    return g_steal_pointer(&legend);
}

void obc_legend_free(obc_legend *legend)
{
    obc_legend_entries_clear(&legend->entries);
    vec_free(&legend->cells_px);
    g_free(legend);
}

obc_point obc_legend_size_px(const obc_legend *legend)
{
    return legend->size_px;
}

/* The scene of one sample, which lies round latitude and longitude 0. */

typedef struct {
    const obc_scene *map;
    const obc_legend_entry *entry;
    double udeg_per_px;
    int32_t width_px;
    obc_height_block heights;
} sample;

/* A line stops short by its round ends, so that it is as long as an area is wide. */
static obc_box box_of(const sample *work, uint16_t layer)
{
    const obc_style *style = &work->map->styles[layer];
    const bool is_line = style->kind == OBC_LINE;
    const int32_t ends_px = is_line ? obc_style_width_px(style, obc_scale_at(work->entry->mpp)) : 0;
    const int32_t length_px = obc_max(work->width_px - ends_px, 2);
    const obc_point half = {(int32_t)lround(length_px * work->udeg_per_px / 2),
                            is_line ? 0 : (int32_t)lround(AREA_HEIGHT_PX * work->udeg_per_px / 2)};
    return (obc_box){{-half.x, -half.y}, half};
}

static uint32_t point_count_of(const sample *work, uint16_t layer)
{
    return work->map->styles[layer].kind == OBC_LINE ? 2 : 4;
}

static void visit(void *source, const obc_query *query, obc_faults *faults)
{
    (void)faults;
    const sample *work = source;
    for (size_t i = work->entry->is_relief; i < work->entry->shapes.count; i++) {
        const uint16_t layer = work->entry->shapes.items[i];
        query->found(query->context, &(obc_candidate){.token = layer,
                                                      .box = box_of(work, layer),
                                                      .point_count = point_count_of(work, layer),
                                                      .layer = layer});
    }
}

static obc_status decode(void *source, uint32_t lod, obc_token token, obc_geometry *geometry)
{
    (void)lod;
    const obc_box box = box_of(source, (uint16_t)token);
    const obc_point corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    geometry->count = point_count_of(source, (uint16_t)token);
    geometry->along_udeg = 0;
    for (uint32_t i = 0; i < geometry->count; i++) {
        geometry->points[i] = corners[i];
        geometry->marks[i] = i + 1 == geometry->count ? OBC_MARK_RING_END : 0;
    }
    return OBC_OK;
}

static void visit_labels(void *source, const obc_label_query *query, obc_faults *faults)
{
    (void)faults;
    const sample *work = source;
    if (work->entry->has_label)
        query->found(query->context, &work->entry->label);
}

static obc_status load_symbol(void *source, uint32_t id, obc_symbol *symbol)
{
    const sample *work = source;
    return work->map->symbol(work->map->source, id, symbol);
}

/* Gives a row of three round hills on a plain. */
static const obc_height_block *hills_block(void *source, uint32_t level, obc_point index,
                                           obc_faults *faults)
{
    (void)level, (void)faults;
    sample *work = source;
    for (int32_t row = 0; row < OBC_PATCH_SIDE; row++) {
        for (int32_t column = 0; column < OBC_PATCH_SIDE; column++) {
            const double x_px = (index.x * OBC_PATCH_CELLS + column - 1) * HILLS_CELL_PX;
            const double y_px = (index.y * OBC_PATCH_CELLS + row - 1) * HILLS_CELL_PX;
            const double from_top_px = hypot(fmin(fabs(x_px), fabs(fabs(x_px) - 20)), y_px);
            work->heights.heights_m[row][column] =
                (int16_t)(HILLS_HEIGHT_M * fmax(1 - from_top_px / 9, 0));
        }
    }
    obc_height_block_measure(&work->heights);
    return &work->heights;
}

static bool hills_layer(void *source, uint32_t lod, uint32_t number, obc_terrain_layer *layer,
                        obc_faults *faults)
{
    (void)lod, (void)faults;
    const sample *work = source;
    *layer = (obc_terrain_layer){.layer = work->entry->shapes.items[0]};
    return number == 0;
}

/* Drawing. */

/* A white pier shows on the map because of the water round it. Here it needs an outline. */
static obc_style *visible_styles(const obc_scene *map, obc_rgb565 text_color)
{
    obc_style *styles = g_memdup2(map->styles, map->layer_count * sizeof *styles);
    for (size_t i = 0; i < map->layer_count; i++) {
        if (styles[i].color != map->background || styles[i].has_color2)
            continue;
        styles[i].has_color2 = true;
        styles[i].color2 = obc_rgb565_mix(map->background, text_color, 11);
        styles[i].color2_max_mpp = OBC_MAX_MPP;
    }
    return styles;
}

static obc_status draw_cell(const obc_legend *legend, const obc_legend_entry *entry,
                            const obc_style *styles, obc_renderer *renderer,
                            const obc_surface *surface)
{
    const obc_scene *map = legend->file->scene;
    const float mpp =
        entry->is_relief ? HILLS_MPP : CLAMP(entry->mpp, FINEST_SAMPLE_MPP, COARSEST_SAMPLE_MPP);
    sample work = {.map = map,
                   .entry = entry,
                   .udeg_per_px = (double)(mpp / OBC_METRES_PER_UDEG),
                   .width_px = legend->sample_px};
    const obc_terrain hills = {&work, {1, 1}, 1, hills_block, hills_layer};
    obc_scene scene;
    obc_scene_init(&scene);
    scene.source = &work;
    scene.visit = visit;
    scene.decode = decode;
    scene.visit_labels = visit_labels;
    scene.symbol = load_symbol;
    scene.styles = styles;
    scene.layer_count = map->layer_count;
    scene.lod_max_mpp = map->lod_max_mpp;
    scene.lod_count = map->lod_count;
    scene.background = map->background;
    scene.terrain = entry->is_relief ? &hills : NULL;

    obc_camera camera;
    obc_camera_init(&camera, surface->width_px, surface->height_px);
    const int32_t middle_px = scaled(legend, GAP_PX + legend->sample_px / 2);
    camera.anchor_x = (float)middle_px / (float)surface->width_px;
    camera.pixel_ratio = (float)legend->scale;
    camera.mpp = mpp / camera.pixel_ratio;
    const obc_status status = obc_render(renderer, &scene, &camera, OBC_MODE_COMPLETE, surface);
    const obc_text_style text = caption_style(legend);
    obc_text_draw(surface, &text, entry->caption,
                  (obc_point){scaled(legend, legend->sample_px + 2 * GAP_PX),
                              (surface->height_px - text.size_px * 7 / 8) / 2});
    return status;
}

bool obc_legend_draw(const obc_legend *legend, obc_image *image, obc_point corner_px,
                     GError **error)
{
    static const obc_legend_entry blank = {.caption = "", .mpp = 1};
    g_autofree obc_renderer *renderer = g_new0(obc_renderer, 1);
    g_autofree obc_style *styles = visible_styles(legend->file->scene, caption_style(legend).color);
    g_auto(obc_image) part = {0};
    obc_faults faults = {0};
    /* The first cell is a blank one as large as the legend, for the ground between the others. */
    for (size_t i = 0; i <= legend->entries.count; i++) {
        const obc_box cell =
            i > 0 ? legend->cells_px.items[i - 1] : (obc_box){{0, 0}, legend->size_px};
        obc_surface surface;
        obc_surface_init(&surface, legend->format, NULL, cell.max.x - cell.min.x,
                         cell.max.y - cell.min.y);
        g_autofree uint8_t *pixels = g_malloc0_n((size_t)surface.height_px, surface.stride_bytes);
        surface.pixels = pixels;
        const obc_legend_entry *entry = i > 0 ? &legend->entries.items[i - 1] : &blank;
        obc_faults_count(&faults, draw_cell(legend, entry, styles, renderer, &surface));
        obc_image_from_surface(&part, &surface);
        obc_image_paste(image, &part,
                        (obc_point){corner_px.x + cell.min.x, corner_px.y + cell.min.y});
    }
    return obc_blame_damage(legend->file->path, &faults, error);
}
