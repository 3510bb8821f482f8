#include "gpu/sprites.h"

#include <math.h>

#include "base/ground.h"
#include "gpu/distance_field.h"
#include "render/label_layout.h"
#include "scene/wrap.h"

/* The halo is widened, because a round one of one pixel looks thinner than the device's square
 * one. */
#define HALO_PX (1.4F * OBC_HALO_PX)

typedef struct {
    obc_gl_pipeline pipeline;
    uint32_t page;
    obc_gl_sprite_vertex corners[4];
} sprite;

typedef struct {
    obc_gl_cell cell;
    int32_t advance;
} known_glyph;

typedef struct {
    obc_gl_mesh *mesh;
    obc_gl_atlas *atlas;
    double margin_udeg;
    float ratio;
    GHashTable *glyphs; /* by symbol */
    VEC(sprite) sprites;
    uint32_t last_page;
    /* These describe the label that is being set. */
    const obc_style *style;
    obc_gl_sprite_vertex pattern;
    const known_glyph *text[OBC_MAX_LABEL_GLYPHS];
} setter;

static bool load_symbol(const setter *work, uint32_t id, obc_symbol_kind kind, obc_symbol *symbol)
{
    const obc_scene *scene = work->mesh->layout.styles;
    obc_status status = scene->symbol(scene->source, id, symbol);
    if (status == OBC_OK && symbol->kind != kind)
        status = OBC_ERR_MALFORMED;
    obc_faults_count(&work->mesh->layout.stats.faults, status);
    return status == OBC_OK;
}

static bool load_text(setter *work, const obc_label *label)
{
    for (uint32_t i = 0; i < label->glyph_count; i++) {
        const uint32_t id = label->glyphs[i].symbol;
        known_glyph *glyph = g_hash_table_lookup(work->glyphs, GUINT_TO_POINTER(id));
        obc_symbol symbol;
        if (!glyph && !load_symbol(work, id, OBC_SYMBOL_GLYPH, &symbol))
            return false;
        if (!glyph) {
            glyph = g_new0(known_glyph, 1);
            glyph->advance = symbol.glyph.advance;
            if (symbol.glyph.point_count > 0)
                glyph->cell = obc_gl_atlas_glyph(work->atlas, &symbol.glyph);
            g_hash_table_insert(work->glyphs, GUINT_TO_POINTER(id), glyph);
        }
        work->text[i] = glyph;
    }
    return true;
}

/* `origin` is in pixels from the anchor, and `unit` is the step in pixels for one texel to the
 * right. */
static void add_quad(setter *work, obc_gl_pipeline pipeline, obc_gl_cell cell, const float *origin,
                     const float *unit)
{
    if (cell.box.min.x == cell.box.max.x)
        return;
    vec_reserve(&work->sprites, 1);
    sprite *quad = &work->sprites.items[work->sprites.count++];
    quad->pipeline = pipeline;
    quad->page = cell.page;
    work->last_page = MAX(work->last_page, cell.page);
    for (size_t i = 0; i < 4; i++) {
        const int32_t x = i == 1 || i == 2 ? cell.box.max.x : cell.box.min.x;
        const int32_t y = i >= 2 ? cell.box.max.y : cell.box.min.y;
        obc_gl_sprite_vertex *vertex = &quad->corners[i];
        *vertex = work->pattern;
        vertex->offset_px[0] = origin[0] + (float)x * unit[0] - (float)y * unit[1];
        vertex->offset_px[1] = origin[1] + (float)x * unit[1] + (float)y * unit[0];
        vertex->texel[0] = (float)(cell.corner.x + x - cell.box.min.x);
        vertex->texel[1] = (float)(cell.corner.y + y - cell.box.min.y);
    }
}

static void add_upright_quad(setter *work, obc_gl_pipeline pipeline, obc_gl_cell cell)
{
    add_quad(work, pipeline, cell, (const float[]){0, 0}, (const float[]){1, 0});
}

static obc_label_layout start_layout(const setter *work)
{
    return (obc_label_layout){
        .unit_q16 = (int32_t)((float)work->style->label_px_q4 * work->ratio * (4096.0F / OBC_EM))};
}

static void add_text(setter *work, const obc_label *label, const obc_label_layout *layout)
{
    const float per_q16 = OBC_GL_FIELD_UNITS / 65536.0F;
    work->pattern.px_per_texel = (float)layout->unit_q16 * per_q16;
    obc_point pen = {-label->half_width, -OBC_BASELINE_DROP};
    for (uint32_t i = 0; i < label->glyph_count; i++) {
        const int32_t most = OBC_MAX_LABEL_EMS * OBC_EM;
        pen = (obc_point){obc_clamp(pen.x + label->glyphs[i].shift_x, -most, most),
                          obc_clamp(pen.y + label->glyphs[i].shift_y, -most, most)};
        const obc_glyph_place place = obc_label_place_glyph(layout, pen, work->text[i]->advance);
        add_quad(
            work, OBC_GL_GLYPHS, work->text[i]->cell,
            (const float[]){(float)place.pen_q8.x / 256, (float)place.pen_q8.y / 256},
            (const float[]){(float)place.unit_q16.x * per_q16, (float)place.unit_q16.y * per_q16});
        pen.x += work->text[i]->advance;
    }
}

static int32_t enlarged(const setter *work, int32_t style_px)
{
    return (int32_t)lroundf((float)style_px * work->ratio);
}

static bool add_upright(setter *work, const obc_label *label)
{
    const obc_style *style = work->style;
    obc_symbol icon;
    if (style->icon_px > 0 && !load_symbol(work, style->icon, OBC_SYMBOL_ICON, &icon))
        return false;
    if (style->icon_px > 0)
        add_upright_quad(work, OBC_GL_ICONS,
                         obc_gl_atlas_icon(work->atlas, &icon, style, work->ratio));

    const obc_box own = obc_label_text_box_px(style, label->half_width, label->half_height);
    const obc_point shift = label->setting ? label->setting->shift_px : (obc_point){0, 0};
    const obc_box box = {
        {enlarged(work, own.min.x + shift.x), enlarged(work, own.min.y + shift.y)},
        {enlarged(work, own.max.x + shift.x), enlarged(work, own.max.y + shift.y)}};
    if (style->has_shield && label->glyph_count > 0) {
        const obc_gl_paint ink = work->pattern.paint;
        add_upright_quad(work, OBC_GL_SHIELDS, (obc_gl_cell){.box = box});
        memcpy(work->pattern.paint.rgb, work->pattern.halo_rgb, sizeof ink.rgb);
        add_upright_quad(work, OBC_GL_SHIELDS,
                         (obc_gl_cell){.box = obc_box_grow(box, -MAX(enlarged(work, 1), 1))});
        work->pattern.paint = ink;
    }
    obc_label_layout layout = start_layout(work);
    layout.point_count = 1;
    layout.path_q8[0] = (obc_point){enlarged(work, shift.x) * 256, (box.min.y + box.max.y) * 128};
    add_text(work, label, &layout);
    return true;
}

/* Projects the label's path at the plan's zoom, with north up, in the given direction and relative
 * to its first point. */
static bool trace(const setter *work, const obc_label *label, bool is_reversed, double q8_per_udeg,
                  obc_label_layout *layout)
{
    const obc_gl_plan *plan = &work->mesh->layout.plan;
    const obc_point first = obc_gl_plan_place(plan, label->points[0]);
    for (uint32_t i = 0; i < label->point_count; i++) {
        const obc_point place =
            obc_gl_plan_place(plan, label->points[is_reversed ? label->point_count - 1 - i : i]);
        const double x = ((double)place.x - first.x) * plan->aspect * q8_per_udeg;
        const double y = ((double)first.y - place.y) * q8_per_udeg;
        if (fabs(x) + fabs(y) > 1 << 26)
            return false;
        const uint32_t count = layout->point_count;
        const obc_point at = layout->path_q8[count] = (obc_point){(int32_t)x, (int32_t)y};
        const obc_point before = layout->path_q8[count - (count > 0)];
        const int32_t step_q8 =
            (int32_t)obc_hypot(obc_separation(at.x, before.x), obc_separation(at.y, before.y));
        layout->along_q8[count] = count > 0 ? layout->along_q8[count - 1] + step_q8 : 0;
        layout->point_count += count == 0 || step_q8 > 0;
    }
    return layout->point_count > 1;
}

/* A name along a line is set in both directions, and the shader shows the one that reads from the
 * left. Turning a single copy upside down instead would bend it away from a curved street. */
static bool add_along(setter *work, const obc_label *label)
{
    const obc_gl_plan *plan = &work->mesh->layout.plan;
    const double q8_per_udeg = 256 * (double)OBC_METRES_PER_UDEG * exp2(plan->state.zoom);
    const obc_gl_sprite_vertex at_start = work->pattern;
    for (int32_t is_reversed = 0; is_reversed < 2; is_reversed++) {
        obc_label_layout layout = start_layout(work);
        if (!trace(work, label, is_reversed, q8_per_udeg, &layout))
            return false;
        const obc_point middle = obc_label_place_glyph(&layout, (obc_point){0, 0}, 0).pen_q8;
        for (uint32_t i = 0; i < layout.point_count; i++)
            layout.path_q8[i] =
                (obc_point){layout.path_q8[i].x - middle.x, layout.path_q8[i].y - middle.y};
        work->pattern.anchor[0] =
            at_start.anchor[0] + (float)(middle.x / q8_per_udeg / plan->aspect);
        work->pattern.anchor[1] = at_start.anchor[1] - (float)(middle.y / q8_per_udeg);
        /* The ends of a closed path give no direction, so it gets an arbitrary one. */
        const obc_point chord = {layout.path_q8[layout.point_count - 1].x - layout.path_q8[0].x,
                                 layout.path_q8[layout.point_count - 1].y - layout.path_q8[0].y};
        work->pattern.tangent[0] =
            (float)((chord.x | chord.y) != 0 ? chord.x : 1 - 2 * is_reversed);
        work->pattern.tangent[1] = (float)chord.y;
        add_text(work, label, &layout);
    }
    return true;
}

static void add_label(void *context, const obc_label *label)
{
    setter *work = context;
    obc_gl_layout *layout = &work->mesh->layout;
    const obc_gl_plan *plan = &layout->plan;
    if (!obc_label_is_well_formed(label, layout->styles->layer_count)) {
        layout->stats.faults.malformed_features++;
        return;
    }
    obc_box box = obc_box_empty();
    for (uint32_t i = 0; i < label->point_count; i++)
        box = obc_box_add(box, label->points[i]);
    if (!obc_gl_plan_reaches(plan, box, work->margin_udeg) || !load_text(work, label))
        return;

    work->style = &layout->styles->styles[label->layer];
    const obc_point anchor = obc_gl_plan_place(plan, label->points[0]);
    work->pattern = (obc_gl_sprite_vertex){
        .anchor = {(float)anchor.x, (float)anchor.y},
        .halo_px = HALO_PX * work->ratio,
        .least_aspect =
            (float)obc_label_least_aspect_q30(label->points[0].y, plan->state.label_mpp) /
            OBC_ONE_Q30,
        .paint = obc_gl_paint_of(work->style->label_color, work->style->category),
    };
    work->pattern.paint.coarsest = label->coarsest;
    work->pattern.least_aspect = label->setting ? 0 : work->pattern.least_aspect;
    memcpy(work->pattern.halo_rgb,
           obc_gl_paint_of(label->setting ? label->setting->halo_color : work->style->halo_color, 0)
               .rgb,
           3);
    layout->stats.labels +=
        label->point_count == 1 ? add_upright(work, label) : add_along(work, label);
}

/* Labels do not overlap, so their quads can be grouped in any order, as long as every halo comes
 * before any glyph. */
static void add_ranges(const setter *work, obc_gl_pipeline pipeline)
{
    obc_gl_mesh *mesh = work->mesh;
    const size_t first_range = mesh->layout.ranges.count;
    for (uint32_t page = 0; page <= work->last_page; page++) {
        const size_t first = mesh->sprites.count;
        for (size_t i = 0; i < work->sprites.count; i++) {
            const sprite *quad = &work->sprites.items[i];
            if (quad->pipeline == pipeline && quad->page == page)
                vec_append(&mesh->sprites, quad->corners, 4);
        }
        obc_gl_add_range(&mesh->layout,
                         (obc_gl_range){pipeline == OBC_GL_GLYPHS ? OBC_GL_HALOS : pipeline, page,
                                        (uint32_t)first, (uint32_t)(mesh->sprites.count - first)});
    }
    for (size_t i = first_range, end = mesh->layout.ranges.count;
         pipeline == OBC_GL_GLYPHS && i < end; i++) {
        obc_gl_range range = mesh->layout.ranges.items[i];
        range.pipeline = OBC_GL_GLYPHS;
        obc_gl_add_range(&mesh->layout, range);
    }
}

/* Each rank has its own ranges, so that a later page cannot cover a more important symbol. */
static void add_symbols(setter *work, const obc_sprites *symbols)
{
    g_autoptr(GHashTable) cells = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (uint32_t i = 0; i < symbols->count; i++) {
        const obc_sprite *own = &symbols->items[i];
        obc_gl_cell *cell = g_hash_table_lookup(cells, own->picture);
        if (!cell) {
            cell = g_new(obc_gl_cell, 1);
            *cell = obc_gl_atlas_picture(work->atlas, own->picture);
            g_hash_table_insert(cells, (void *)own->picture, cell);
        }
        const obc_point anchor = obc_gl_plan_place(&work->mesh->layout.plan, own->at_udeg);
        const float angle = (float)own->angle_mdeg * ((float)G_PI / 180000);
        work->pattern = (obc_gl_sprite_vertex){.anchor = {(float)anchor.x, (float)anchor.y},
                                               .turns_with_map = own->turns_with_map,
                                               .paint = obc_gl_paint_of(0, own->category)};
        work->pattern.paint.coarsest = own->coarsest != 0 ? own->coarsest : UINT8_MAX;
        add_quad(work, OBC_GL_SYMBOLS, *cell, (const float[]){0, 0},
                 (const float[]){cosf(angle), sinf(angle)});
        if (i + 1 == symbols->count || own[1].rank != own->rank) {
            add_ranges(work, OBC_GL_SYMBOLS);
            work->sprites.count = 0;
        }
    }
}

void obc_gl_add_labels(obc_gl_mesh *mesh, obc_gl_atlas *atlas, const obc_region *region,
                       double margin_udeg)
{
    const obc_scene *scene = mesh->layout.styles;
    const obc_gl_view_state *state = &mesh->layout.plan.state;
    if (!scene->visit_labels || !scene->symbol)
        return;
    g_autoptr(GHashTable) glyphs = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    setter work = {.mesh = mesh,
                   .atlas = atlas,
                   .margin_udeg = margin_udeg,
                   .ratio = state->detail.symbol_ratio,
                   .glyphs = glyphs};
    if (scene->sprites)
        add_symbols(&work, scene->sprites);
    /* The view may zoom in a little without a new scene, so the labels that would appear then are
     * included. */
    const int32_t finest_scale_code = obc_scale_code(obc_scale_at(state->label_mpp)) -
                                      (int32_t)ceil(OBC_GL_ZOOM_BAND * OBC_SCALE_CODES_PER_OCTAVE);
    obc_label scratch;
    obc_scene_visit_labels(scene,
                           &(obc_label_query){state->detail.label_lod, *region, finest_scale_code,
                                              &scratch, add_label, &work,
                                              obc_scale_code(state->scale)},
                           &mesh->layout.stats.faults);
    add_ranges(&work, OBC_GL_ICONS);
    add_ranges(&work, OBC_GL_SHIELDS);
    add_ranges(&work, OBC_GL_GLYPHS);
    vec_free(&work.sprites);
}
