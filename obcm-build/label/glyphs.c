#include "label/glyphs.h"

#include <math.h>

#include "base/outline.h"

typedef struct {
    double x;
    double y;
    bool is_control;
    bool ends_contour;
} outline_point;

typedef struct {
    VEC(outline_point) points;
    size_t contour_start;
} tracing;

static void add_point(tracing *shape, double x, double y, bool is_control)
{
    const outline_point point = {x / FONT_PARTS, y / FONT_PARTS, is_control, false};
    /* A point midway between two control points goes without saying. */
    if (is_control && shape->points.count >= shape->contour_start + 3) {
        const outline_point *last = &vec_last(&shape->points);
        if (last[-1].is_control &&
            hypot((last[-1].x + point.x) / 2 - last->x, (last[-1].y + point.y) / 2 - last->y) < 0.3)
            shape->points.count--;
    }
    vec_push(&shape->points, point);
}

static void on_point(hb_draw_funcs_t *funcs, void *shape, hb_draw_state_t *state, float x, float y,
                     void *unused)
{
    (void)funcs, (void)state, (void)unused;
    add_point(shape, x, y, false);
}

static void on_quadratic(hb_draw_funcs_t *funcs, void *shape, hb_draw_state_t *state,
                         float control_x, float control_y, float x, float y, void *unused)
{
    add_point(shape, control_x, control_y, true);
    on_point(funcs, shape, state, x, y, unused);
}

/* One quadratic curve does for most; otherwise two that keep the cubic's tangents. */
static void on_cubic(hb_draw_funcs_t *funcs, void *shape, hb_draw_state_t *state, float x1,
                     float y1, float x2, float y2, float x, float y, void *unused)
{
    const double x0 = state->current_x;
    const double y0 = state->current_y;
    const double error = hypot(x - 3.0 * x2 + 3.0 * x1 - x0, y - 3.0 * y2 + 3.0 * y1 - y0) / 20;
    if (error < FONT_PARTS / 2.0) {
        add_point(shape, (3.0 * x1 + 3.0 * x2 - x0 - x) / 4, (3.0 * y1 + 3.0 * y2 - y0 - y) / 4,
                  true);
    } else {
        add_point(shape, (x0 + 3.0 * x1) / 4, (y0 + 3.0 * y1) / 4, true);
        add_point(shape, (x + 3.0 * x2) / 4, (y + 3.0 * y2) / 4, true);
    }
    on_point(funcs, shape, state, x, y, unused);
}

/* HarfBuzz has led the contour back to its start. */
static void on_close(hb_draw_funcs_t *funcs, void *context, hb_draw_state_t *state, void *unused)
{
    (void)funcs, (void)state, (void)unused;
    tracing *shape = context;
    if (shape->points.count < shape->contour_start + 3) {
        shape->points.count = shape->contour_start;
        return;
    }
    shape->contour_start = --shape->points.count;
    vec_last(&shape->points).ends_contour = true;
}

static obc_point in_steps(outline_point point, uint32_t shift)
{
    return (obc_point){(int32_t)lround(ldexp(point.x, -(int)shift)),
                       (int32_t)lround(ldexp(point.y, -(int)shift))};
}

/* False if it does not fit in steps of this size. */
static bool encode(glyph *made, const tracing *shape, uint32_t shift)
{
    obc_box box = shape->points.count > 0 ? obc_box_empty() : (obc_box){{0, 0}, {0, 0}};
    for (size_t i = 0; i < shape->points.count; i++)
        box = obc_box_add(box, in_steps(shape->points.items[i], shift));
    const int32_t advance = (int32_t)lround(ldexp(
        (double)hb_font_get_glyph_h_advance(made->font, made->index) / FONT_PARTS, -(int)shift));
    const uint32_t width = obc_separation(box.min.x, box.max.x);
    const uint32_t height = obc_separation(box.min.y, box.max.y);
    if ((width | height | obc_magnitude(box.min.x) | obc_magnitude(box.min.y)) >
            OBC_OUTLINE_POSITION ||
        (uint32_t)advance > UINT8_MAX)
        return false;

    const uint32_t header[OBCM_GLYPH_HEADER_BYTES] = {
        shift, (uint32_t)advance, (uint32_t)box.min.x, (uint32_t)box.min.y, width, height};
    for (size_t i = 0; i < G_N_ELEMENTS(header); i++)
        put_uint(&made->bytes, header[i], 1);
    for (size_t i = 0; i < shape->points.count; i++) {
        const outline_point point = shape->points.items[i];
        const obc_point at = in_steps(point, shift);
        put_uint(&made->bytes,
                 (uint32_t)(at.x - box.min.x) | (point.is_control ? OBC_OUTLINE_IS_CONTROL : 0U),
                 1);
        put_uint(
            &made->bytes,
            (uint32_t)(at.y - box.min.y) | (point.ends_contour ? OBC_OUTLINE_ENDS_CONTOUR : 0U), 1);
    }
    const int32_t step = 1 << shift;
    made->advance = advance * step;
    made->box = shape->points.count > 0 ? (obc_box){{box.min.x * step, box.min.y * step},
                                                    {box.max.x * step, box.max.y * step}}
                                        : obc_box_empty();
    return true;
}

static guint hash_glyph(const void *key)
{
    return ((const glyph *)key)->index;
}

static gboolean is_same_glyph(const void *first, const void *second)
{
    const glyph *a = first;
    const glyph *b = second;
    return a->font == b->font && a->index == b->index;
}

void glyph_store_init(glyph_store *store)
{
    *store = (glyph_store){.index = g_hash_table_new(hash_glyph, is_same_glyph),
                           .tracer = hb_draw_funcs_create()};
    hb_draw_funcs_set_move_to_func(store->tracer, on_point, NULL, NULL);
    hb_draw_funcs_set_line_to_func(store->tracer, on_point, NULL, NULL);
    hb_draw_funcs_set_quadratic_to_func(store->tracer, on_quadratic, NULL, NULL);
    hb_draw_funcs_set_cubic_to_func(store->tracer, on_cubic, NULL, NULL);
    hb_draw_funcs_set_close_path_func(store->tracer, on_close, NULL, NULL);
}

void glyph_store_clear(glyph_store *store)
{
    for (size_t i = 0; i < store->all.count; i++) {
        vec_free(&store->all.items[i]->bytes);
        g_free(store->all.items[i]);
    }
    vec_free(&store->all);
    g_hash_table_unref(store->index);
    hb_draw_funcs_destroy(store->tracer);
}

glyph *glyph_store_get(glyph_store *store, hb_font_t *font, uint32_t index, font_style style)
{
    const glyph wanted = {
        .font = font, .index = index, .number = (uint32_t)store->all.count, .style = style};
    glyph *found = g_hash_table_lookup(store->index, &wanted);
    if (!found) {
        found = g_memdup2(&wanted, sizeof wanted);
        tracing shape = {0};
        hb_font_get_glyph_shape(font, index, store->tracer, &shape);
        for (uint32_t shift = 0; shift <= OBC_MAX_OUTLINE_SHIFT && !encode(found, &shape, shift);)
            shift++;
        vec_free(&shape.points);
        vec_push(&store->all, found);
        g_hash_table_add(store->index, found);
    }
    return found->bytes.count > 0 &&
                   found->bytes.count <= OBCM_MAX_BLOCK_BYTES - OBCM_SYMBOLS_HEADER_BYTES
               ? found
               : NULL;
}
