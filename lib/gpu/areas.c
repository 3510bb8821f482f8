/* GLU can triangulate any rings. But most areas are one plain ring, and for those ear clipping is
 * many times faster. */
#include "gpu/areas.h"

#include <GL/glu.h>

enum { MOST_EAR_POINTS = 256 };

struct obc_gl_tessellator {
    GLUtesselator *glu;
    obc_gl_mesh *mesh;
    obc_gl_paint paint;
    bool has_failed;
};

static void take_vertex(void *index, void *context)
{
    const obc_gl_tessellator *tool = context;
    vec_push(&tool->mesh->indices, GPOINTER_TO_UINT(index) - 1);
}

/* The indices that GLU is given count from 1, since it takes a NULL pointer for a refusal. */
static void *add_vertex(const obc_gl_tessellator *tool, double x, double y)
{
    vec_push(&tool->mesh->fills, (obc_gl_fill_vertex){{(float)x, (float)y}, tool->paint});
    return GSIZE_TO_POINTER(tool->mesh->fills.count);
}

static void take_crossing(const GLdouble at[3], void *ends[4], const GLfloat weights[4],
                          void **index, void *context)
{
    (void)ends;
    (void)weights;
    *index = add_vertex(context, at[0], at[1]);
}

/* This callback does nothing, but its presence makes GLU give triangles rather than fans and
 * strips. */
static void take_edge_flag(GLboolean is_boundary)
{
    (void)is_boundary;
}

static void take_error(GLenum code, void *context)
{
    (void)code;
    ((obc_gl_tessellator *)context)->has_failed = true;
}

obc_gl_tessellator *obc_gl_tessellator_new(void)
{
    obc_gl_tessellator *tool = g_new0(obc_gl_tessellator, 1);
    tool->glu = gluNewTess();
    if (!tool->glu)
        g_error("there is no memory for a tessellator");
    gluTessCallback(tool->glu, GLU_TESS_VERTEX_DATA, (_GLUfuncptr)take_vertex);
    gluTessCallback(tool->glu, GLU_TESS_COMBINE_DATA, (_GLUfuncptr)take_crossing);
    gluTessCallback(tool->glu, GLU_TESS_EDGE_FLAG, (_GLUfuncptr)take_edge_flag);
    gluTessCallback(tool->glu, GLU_TESS_ERROR_DATA, (_GLUfuncptr)take_error);
    gluTessNormal(tool->glu, 0, 0, 1);
    return tool;
}

void obc_gl_tessellator_free(obc_gl_tessellator *tool)
{
    gluDeleteTess(tool->glu);
    g_free(tool);
}

static bool add_by_glu(obc_gl_tessellator *tool, obc_path rings, size_t first_vertex)
{
    tool->has_failed = false;
    gluTessBeginPolygon(tool->glu, tool);
    for (uint32_t i = 0; i < rings.count; i++) {
        if (i == 0 || rings.marks[i - 1] & OBC_MARK_RING_END)
            gluTessBeginContour(tool->glu);
        gluTessVertex(tool->glu, (GLdouble[]){rings.points[i].x, rings.points[i].y, 0},
                      GSIZE_TO_POINTER(first_vertex + i + 1));
        if (i + 1 == rings.count || rings.marks[i] & OBC_MARK_RING_END)
            gluTessEndContour(tool->glu);
    }
    gluTessEndPolygon(tool->glu);
    return !tool->has_failed;
}

static inline int64_t turn_of(obc_point a, obc_point b, obc_point c)
{
    return ((int64_t)b.x - a.x) * ((int64_t)c.y - a.y) -
           ((int64_t)b.y - a.y) * ((int64_t)c.x - a.x);
}

/* This holds the corners of a ring that are not clipped yet, linked anticlockwise. The dents are
 * those of them that do not turn left. */
typedef struct {
    const obc_point *points;
    uint8_t before[MOST_EAR_POINTS];
    uint8_t after[MOST_EAR_POINTS];
    uint8_t dents[MOST_EAR_POINTS];
    uint32_t dent_count;
} outline;

static inline int64_t turn_at(const outline *ring, uint32_t corner)
{
    return turn_of(ring->points[ring->before[corner]], ring->points[corner],
                   ring->points[ring->after[corner]]);
}

static bool points_up(obc_point from, obc_point to)
{
    return to.y > from.y || (to.y == from.y && to.x > from.x);
}

/* Links the corners. Returns false unless the area is one ring whose direction goes round exactly
 * once. */
static bool link_ring(outline *ring, obc_path rings)
{
    const obc_point *points = rings.points;
    int32_t half_turns = 0;
    for (uint32_t i = 0, last = rings.count - 1; i < rings.count; last = i++) {
        const uint32_t next = i + 1 < rings.count ? i + 1 : 0;
        if (next > 0 && rings.marks[i] & OBC_MARK_RING_END)
            return false;
        if (points_up(points[last], points[i]) != points_up(points[i], points[next]))
            half_turns += COMPARE(turn_of(points[last], points[i], points[next]), 0);
        ring->before[i] = (uint8_t)last;
        ring->after[i] = (uint8_t)next;
    }
    for (uint32_t i = 0; half_turns < 0 && i < rings.count; i++) {
        const uint8_t next = ring->after[i];
        ring->after[i] = ring->before[i];
        ring->before[i] = next;
    }
    ring->points = points;
    ring->dent_count = 0;
    for (uint32_t i = 0; i < rings.count; i++) {
        ring->dents[ring->dent_count] = (uint8_t)i;
        ring->dent_count += turn_at(ring, i) <= 0;
    }
    return half_turns == 2 || half_turns == -2;
}

static bool holds_no_dent(const outline *ring, uint32_t corner)
{
    const obc_point a = ring->points[ring->before[corner]];
    const obc_point b = ring->points[corner];
    const obc_point c = ring->points[ring->after[corner]];
    const obc_box box = obc_box_add(obc_box_add((obc_box){a, a}, b), c);
    for (uint32_t i = 0; i < ring->dent_count; i++) {
        const obc_point dent = ring->points[ring->dents[i]];
        if (obc_box_holds(box, dent) && turn_of(c, a, dent) >= 0 && turn_of(a, b, dent) >= 0 &&
            turn_of(b, c, dent) >= 0 && !obc_point_equal(dent, a) && !obc_point_equal(dent, b) &&
            !obc_point_equal(dent, c))
            return false;
    }
    return true;
}

static void forget_dent(outline *ring, uint32_t corner)
{
    const uint8_t *found =
        ring->dent_count > 0 ? memchr(ring->dents, (int)corner, ring->dent_count) : NULL;
    if (found)
        ring->dents[found - ring->dents] = ring->dents[--ring->dent_count];
}

/* Only triangles that turn left are clipped, and together they cover each point as often as the
 * ring winds round it. So a ring that crosses itself and turns inside out makes this return false,
 * rather than being filled wrongly. */
static bool add_by_ears(obc_gl_mesh *mesh, obc_path rings, uint32_t first_vertex)
{
    outline ring;
    if (rings.count > MOST_EAR_POINTS || !link_ring(&ring, rings))
        return false;
    vec_reserve(&mesh->indices, (size_t)3 * rings.count);
    uint32_t *index = mesh->indices.items + mesh->indices.count;
    uint32_t corner = 0;
    for (uint32_t left = rings.count, tries = 0; left >= 3; tries++) {
        const uint8_t before = ring.before[corner];
        const uint8_t after = ring.after[corner];
        const int64_t turn = turn_at(&ring, corner);
        if (tries > left)
            return false;
        if (turn == 0 || (turn > 0 && holds_no_dent(&ring, corner))) {
            index[0] = first_vertex + before;
            index[1] = first_vertex + corner;
            index[2] = first_vertex + after;
            /* A triangle with no area is kept too, since without it there could be a crack between
             * this area and its neighbour. */
            index += 3;
            ring.after[before] = after;
            ring.before[after] = before;
            forget_dent(&ring, corner);
            if (ring.dent_count > 0 && turn_at(&ring, before) > 0)
                forget_dent(&ring, before);
            if (ring.dent_count > 0 && turn_at(&ring, after) > 0)
                forget_dent(&ring, after);
            left--;
            tries = 0;
            corner = ring.after[after];
        } else {
            corner = after;
        }
    }
    mesh->indices.count = (size_t)(index - mesh->indices.items);
    return true;
}

bool obc_gl_add_area(obc_gl_tessellator *tool, obc_gl_mesh *mesh, obc_path rings,
                     obc_gl_paint paint)
{
    if (rings.count < 3)
        return true;
    const size_t first_vertex = mesh->fills.count;
    const size_t first_index = mesh->indices.count;
    tool->mesh = mesh;
    tool->paint = paint;
    vec_reserve(&mesh->fills, rings.count);
    for (uint32_t i = 0; i < rings.count; i++)
        mesh->fills.items[first_vertex + i] =
            (obc_gl_fill_vertex){{(float)rings.points[i].x, (float)rings.points[i].y}, paint};
    mesh->fills.count += rings.count;
    if (add_by_ears(mesh, rings, (uint32_t)first_vertex) || add_by_glu(tool, rings, first_vertex))
        return true;
    mesh->fills.count = first_vertex;
    mesh->indices.count = first_index;
    return false;
}
