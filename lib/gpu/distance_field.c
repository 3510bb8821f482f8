#include "gpu/distance_field.h"

#include <glib.h>
#include <math.h>

#include "host/os/vec.h"

enum { CURVE_PIECES = 4, LANES = 4 };

typedef float floats __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t masks __attribute__((vector_size(LANES * sizeof(float))));

typedef struct {
    float x;
    float y;
} spot;

typedef struct {
    spot from;
    spot to;
} edge;

typedef VEC(edge) edge_list;

/* A glyph can have hundreds of edges, so each edge visits only the texels that it can affect. Rows
 * and columns count from the box's lower left corner. */
typedef struct {
    obc_box box;
    obc_point size;
    int32_t stride;    /* leaves room for a vector after the last column */
    float *squares;    /* of each texel's distance from the nearest edge so far */
    int32_t *windings; /* by how much each texel's winding number exceeds that of its left one */
    edge_list *rows;   /* the edges that reach into each row */
} field;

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

/* A damaged glyph's points may lie outside its box, so these two clamp. */
static int32_t row_at(const field *work, float y)
{
    return obc_clamp((int32_t)(y - (float)work->box.min.y), 0, work->size.y - 1);
}

static int32_t column_at(const field *work, float x)
{
    return obc_clamp((int32_t)(x - (float)work->box.min.x), 0, work->size.x);
}

/* Returns 1 if the edge crosses this height upwards, -1 if downwards, and otherwise 0. */
static int32_t crossing(edge line, float y)
{
    return (line.to.y > y) - (line.from.y > y);
}

static void add_to_rows(field *work, edge line)
{
    const int32_t last_row = row_at(work, MAX(line.from.y, line.to.y));
    for (int32_t row = row_at(work, MIN(line.from.y, line.to.y)); row <= last_row; row++) {
        const float y = (float)(work->box.min.y + row) + 0.5F;
        vec_push(&work->rows[row], line);
        if (crossing(line, y) == 0)
            continue;
        const spot at = between(line.from, line.to, (y - line.from.y) / (line.to.y - line.from.y));
        work->windings[row * work->stride + column_at(work, at.x + 0.5F)] += crossing(line, y);
    }
}

static bool is_inked(const field *work, spot at)
{
    const edge_list *edges = &work->rows[row_at(work, at.y)];
    int32_t winding = 0;
    for (size_t i = 0; i < edges->count; i++) {
        const edge line = edges->items[i];
        const int32_t turn = crossing(line, at.y);
        const float rightwards = (at.x - line.from.x) * (line.to.y - line.from.y) -
                                 (at.y - line.from.y) * (line.to.x - line.from.x);
        winding += turn * (rightwards * (float)turn > 0);
    }
    return winding != 0;
}

/* Tells whether an edge has ink on both sides, as happens where a glyph's contours overlap. Such an
 * edge would show as a seam. */
static bool is_buried(const field *work, edge line)
{
    const spot middle = between(line.from, line.to, 0.5F);
    const float scale = 0.1F / hypotf(line.to.x - line.from.x, line.to.y - line.from.y);
    const spot side = {(line.to.y - line.from.y) * scale, (line.from.x - line.to.x) * scale};
    return is_inked(work, (spot){middle.x + side.x, middle.y + side.y}) &&
           is_inked(work, (spot){middle.x - side.x, middle.y - side.y});
}

static floats lesser(floats a, floats b)
{
    const masks is_less = a < b;
    return (floats)(((masks)a & is_less) | ((masks)b & ~is_less));
}

static void add_distances(field *work, edge line)
{
    const float reach = OBC_GL_FIELD_SPREAD - 0.5F; /* a texel is measured at its middle */
    const int32_t first_column = column_at(work, MIN(line.from.x, line.to.x) - reach);
    const int32_t last_column = column_at(work, MAX(line.from.x, line.to.x) + reach);
    const int32_t first_row = row_at(work, MIN(line.from.y, line.to.y) - reach);
    const int32_t last_row = row_at(work, MAX(line.from.y, line.to.y) + reach);
    const spot step = {line.to.x - line.from.x, line.to.y - line.from.y};
    const float per_square = 1 / (step.x * step.x + step.y * step.y);
    for (int32_t column = first_column; column <= last_column; column += LANES) {
        const floats x =
            (floats){0.5F, 1.5F, 2.5F, 3.5F} + (float)(work->box.min.x + column) - line.from.x;
        for (int32_t row = first_row; row <= last_row; row++) {
            const float y = (float)(work->box.min.y + row) + 0.5F - line.from.y;
            const floats along = (x * step.x + y * step.y) * per_square;
            const floats share = lesser((floats)((masks)along & (along > 0)), (floats){1, 1, 1, 1});
            const floats off_x = x - share * step.x;
            const floats off_y = y - share * step.y;
            float *squares = &work->squares[row * work->stride + column];
            floats least;
            memcpy(&least, squares, sizeof least);
            least = lesser(least, off_x * off_x + off_y * off_y);
            memcpy(squares, &least, sizeof least);
        }
    }
}

static field field_new(obc_box box)
{
    const obc_point size = {box.max.x - box.min.x, box.max.y - box.min.y};
    const size_t count = (size_t)(size.x + LANES) * (size_t)size.y;
    const field work = {.box = box,
                        .size = size,
                        .stride = size.x + LANES,
                        .squares = g_new(float, count),
                        .windings = g_new0(int32_t, count),
                        .rows = g_new0(edge_list, (size_t)size.y)};
    for (size_t i = 0; i < count; i++)
        work.squares[i] = OBC_GL_FIELD_SPREAD * OBC_GL_FIELD_SPREAD;
    return work;
}

static void field_clear(field *work)
{
    for (int32_t row = 0; row < work->size.y; row++)
        vec_free(&work->rows[row]);
    g_free(work->rows);
    g_free(work->windings);
    g_free(work->squares);
}

static void write_values(const field *work, uint8_t *values)
{
    for (int32_t row = work->size.y - 1; row >= 0; row--) {
        int32_t winding = 0;
        for (int32_t column = 0; column < work->size.x; column++) {
            const int32_t at = row * work->stride + column;
            const float levels = sqrtf(work->squares[at]) * (127.5F / OBC_GL_FIELD_SPREAD);
            winding += work->windings[at];
            *values++ = (uint8_t)(128 + (winding != 0 ? levels : -levels));
        }
    }
}

void obc_gl_field_draw(const obc_outline *glyph, uint8_t *values)
{
    edge_list edges = {0};
    for (size_t i = 0, start = 0; i < glyph->point_count; i++) {
        if (glyph->points[2 * i + 1] & OBC_OUTLINE_ENDS_CONTOUR || i + 1 == glyph->point_count) {
            add_contour(glyph, glyph->points + 2 * start, i + 1 - start, &edges);
            start = i + 1;
        }
    }
    field work = field_new(obc_gl_field_box(glyph));
    for (size_t i = 0; i < edges.count; i++)
        add_to_rows(&work, edges.items[i]);
    for (size_t i = 0; i < edges.count; i++) {
        if (!is_buried(&work, edges.items[i]))
            add_distances(&work, edges.items[i]);
    }
    write_values(&work, values);
    field_clear(&work);
    vec_free(&edges);
}
