#include "gpu/distance_field.h"

#include <glib.h>
#include <math.h>

#include "host/os/vec.h"

enum { CURVE_PIECES = 4 };

typedef struct {
    float x;
    float y;
} spot;

typedef struct {
    spot from;
    spot to;
} edge;

typedef VEC(edge) edge_list;

obc_box obc_gl_field_box(const obc_outline *glyph)
{
    const obc_box box = glyph->box;
    const int32_t unit = OBC_GL_FIELD_UNITS;
    return obc_box_grow(
        (obc_box){{box.min.x / unit, box.min.y / unit}, {box.max.x / unit, box.max.y / unit}},
        OBC_GL_FIELD_SPREAD + 1);
}

static spot between(spot a, spot b, float share)
{
    return (spot){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

static spot spot_of(const obc_outline *glyph, const uint8_t *point)
{
    return (spot){(float)(glyph->box.min.x + ((point[0] & OBC_OUTLINE_POSITION) << glyph->shift)) /
                      OBC_GL_FIELD_UNITS,
                  (float)(glyph->box.min.y + ((point[1] & OBC_OUTLINE_POSITION) << glyph->shift)) /
                      OBC_GL_FIELD_UNITS};
}

static void add_contour(const obc_outline *glyph, const uint8_t *points, size_t count,
                        edge_list *edges)
{
    spot pen = spot_of(glyph, points);
    for (size_t i = 1; i <= count; i++) {
        const uint8_t *here = points + 2 * (i % count);
        const uint8_t *next = points + 2 * ((i + 1) % count);
        const spot at = spot_of(glyph, here);
        const bool is_curve = i < count && here[0] & OBC_OUTLINE_IS_CONTROL;
        const spot start = pen;
        const spot end =
            between(at, spot_of(glyph, next), next[0] & OBC_OUTLINE_IS_CONTROL ? 0.5F : 1);
        for (uint32_t piece = is_curve ? 1 : CURVE_PIECES; piece <= CURVE_PIECES; piece++) {
            const float share = (float)piece / CURVE_PIECES;
            const spot to =
                is_curve ? between(between(start, at, share), between(at, end, share), share) : at;
            if (fabsf(to.x - pen.x) + fabsf(to.y - pen.y) > 1e-3F)
                vec_push(edges, (edge){pen, to});
            pen = to;
        }
    }
}

static bool is_inked(const edge_list *edges, spot at)
{
    int32_t winding = 0;
    for (size_t i = 0; i < edges->count; i++) {
        const edge line = edges->items[i];
        if ((line.from.y > at.y) != (line.to.y > at.y) &&
            between(line.from, line.to, (at.y - line.from.y) / (line.to.y - line.from.y)).x < at.x)
            winding += line.to.y > at.y ? 1 : -1;
    }
    return winding != 0;
}

/* Tells whether an edge has ink on both sides, as happens where a glyph's contours overlap. Such an
 * edge would show as a seam. */
static bool is_buried(const edge_list *edges, edge line)
{
    const spot middle = between(line.from, line.to, 0.5F);
    const float scale = 0.1F / hypotf(line.to.x - line.from.x, line.to.y - line.from.y);
    const spot side = {(line.to.y - line.from.y) * scale, (line.from.x - line.to.x) * scale};
    return is_inked(edges, (spot){middle.x + side.x, middle.y + side.y}) &&
           is_inked(edges, (spot){middle.x - side.x, middle.y - side.y});
}

static float nearest_squared(const edge_list *edges, spot at)
{
    float least = OBC_GL_FIELD_SPREAD * OBC_GL_FIELD_SPREAD;
    for (size_t i = 0; i < edges->count; i++) {
        const edge line = edges->items[i];
        const spot step = {line.to.x - line.from.x, line.to.y - line.from.y};
        const float share = ((at.x - line.from.x) * step.x + (at.y - line.from.y) * step.y) /
                            (step.x * step.x + step.y * step.y);
        const spot foot = between(line.from, line.to, CLAMP(share, 0, 1));
        least = MIN(least, (at.x - foot.x) * (at.x - foot.x) + (at.y - foot.y) * (at.y - foot.y));
    }
    return least;
}

void obc_gl_field_draw(const obc_outline *glyph, uint8_t *values, uint32_t step_bytes)
{
    edge_list all = {0};
    edge_list exposed = {0};
    for (size_t i = 0, start = 0; i < glyph->point_count; i++) {
        if (glyph->points[2 * i + 1] & OBC_OUTLINE_ENDS_CONTOUR || i + 1 == glyph->point_count) {
            add_contour(glyph, glyph->points + 2 * start, i + 1 - start, &all);
            start = i + 1;
        }
    }
    for (size_t i = 0; i < all.count; i++) {
        if (!is_buried(&all, all.items[i]))
            vec_push(&exposed, all.items[i]);
    }
    const obc_box box = obc_gl_field_box(glyph);
    for (int32_t y = box.max.y - 1; y >= box.min.y; y--) {
        for (int32_t x = box.min.x; x < box.max.x; x++, values += step_bytes) {
            const spot at = {(float)x + 0.5F, (float)y + 0.5F};
            const float distance =
                sqrtf(nearest_squared(&exposed, at)) * (is_inked(&all, at) ? 1.0F : -1.0F);
            *values = (uint8_t)lroundf(127.5F + 127.5F * distance / OBC_GL_FIELD_SPREAD);
        }
    }
    vec_free(&all);
    vec_free(&exposed);
}
