#include "gpu/strokes.h"

#include <math.h>

#include "base/ground.h"

/* Narrows the interval [from, to] to the values of t for which start + t * step is within `reach`
 * of 0. */
static void narrow(double start, double step, double reach, double *from, double *to)
{
    if (step != 0) {
        *from = fmax(*from, (-copysign(reach, step) - start) / step);
        *to = fmin(*to, (copysign(reach, step) - start) / step);
    }
}

/* Cuts a segment that runs far beyond the scene, because floats would be too coarse for the part of
 * it that shows. */
static bool shorten(obc_gl_stroke_vertex *quad, obc_point a, obc_point b, double reach_x,
                    double reach_y)
{
    const double step[] = {(double)b.x - a.x, (double)b.y - a.y};
    double from = 0;
    double to = 1;
    narrow(a.x, step[0], reach_x, &from, &to);
    narrow(a.y, step[1], reach_y, &from, &to);
    for (size_t i = 0; i < 2; i++) {
        quad->start[i] = (float)((i == 0 ? a.x : a.y) + step[i] * from);
        quad->step[i] = (float)(step[i] * (to - from));
    }
    quad->along_udeg += (float)((double)quad->length_udeg * from);
    quad->length_udeg *= (float)(to - from);
    return from < to;
}

OBC_INLINE void add_segment(obc_gl_mesh *mesh, const obc_gl_pen *pen, obc_point a, obc_point b,
                            obc_gl_stroke_vertex quad)
{
    const double aspect = mesh->layout.plan.aspect;
    const double reach = pen->reach_udeg;
    const double east = aspect * obc_clamp(0, obc_min(a.x, b.x), obc_max(a.x, b.x));
    const double north = obc_clamp(0, obc_min(a.y, b.y), obc_max(a.y, b.y));
    if (east * east + north * north > reach * reach || obc_point_equal(a, b))
        return;
    quad.start[0] = (float)a.x;
    quad.start[1] = (float)a.y;
    quad.step[0] = (float)((int64_t)b.x - a.x);
    quad.step[1] = (float)((int64_t)b.y - a.y);
    if ((double)(fabsf(quad.step[0]) + fabsf(quad.step[1])) > 8 * reach &&
        !shorten(&quad, a, b, reach / aspect, reach))
        return;

    static const uint8_t corners[] = {0, OBC_GL_AT_END, OBC_GL_AT_END | OBC_GL_ON_RIGHT,
                                      OBC_GL_ON_RIGHT};
    obc_gl_stroke_vertex *out = mesh->strokes.items + mesh->strokes.count;
    for (size_t i = 0; i < 4; i++) {
        out[i] = quad;
        out[i].paint.flags = quad.paint.flags | corners[i];
    }
    mesh->strokes.count += 4;
}

static void right_of(obc_point a, obc_point b, double aspect, double *normal)
{
    const double east = ((double)b.x - a.x) * aspect;
    const double north = (double)b.y - a.y;
    const double length = fmax(sqrt(east * east + north * north), 1e-9);
    normal[0] = north / length;
    normal[1] = -east / length;
}

/* As on the device, a sharp corner of an offset line moves by at most twice the offset. */
static void find_mitre(obc_path line, uint32_t vertex, double aspect, int8_t *mitre)
{
    const obc_point *in_start = line.points + (vertex > 0 ? vertex - 1 : 0);
    const obc_point *out_start = line.points + MIN(vertex, line.count - 2);
    double in[2];
    double out[2];
    right_of(in_start[0], in_start[1], aspect, in);
    right_of(out_start[0], out_start[1], aspect, out);
    const double divisor = fmax(1 + in[0] * out[0] + in[1] * out[1], 0.5);
    for (size_t i = 0; i < 2; i++)
        mitre[i] = (int8_t)lround((in[i] + out[i]) / divisor * OBC_GL_MITRE_UNIT);
}

void obc_gl_add_line(obc_gl_mesh *mesh, const obc_gl_pen *pen, obc_path line, uint32_t along_udeg)
{
    const obc_gl_plan *plan = &mesh->layout.plan;
    double along = along_udeg;
    vec_reserve(&mesh->strokes, (size_t)4 * line.count);
    for (uint32_t i = 0; i + 1 < line.count; i++) {
        const obc_point a = line.points[i];
        const obc_point b = line.points[i + 1];
        obc_gl_stroke_vertex quad = {.paint = pen->paint};
        if (pen->is_dashed) {
            const uint32_t length =
                obc_ground_distance_udeg(obc_gl_plan_ground(plan, a), obc_gl_plan_ground(plan, b));
            quad.along_udeg = (float)along;
            quad.length_udeg = (float)length;
            along += length;
        }
        if (pen->is_offset) {
            find_mitre(line, i, plan->aspect, quad.mitres);
            find_mitre(line, i + 1, plan->aspect, quad.mitres + 2);
        }
        if (pen->has_butt_ends && i == 0 && !(line.marks[i] & OBC_MARK_CUT))
            quad.paint.flags |= OBC_GL_BUTT_START;
        if (pen->has_butt_ends && i + 2 == line.count && !(line.marks[i + 1] & OBC_MARK_CUT))
            quad.paint.flags |= OBC_GL_BUTT_END;
        add_segment(mesh, pen, a, b, quad);
    }
}

void obc_gl_add_outline(obc_gl_mesh *mesh, const obc_gl_pen *pen, obc_path rings)
{
    vec_reserve(&mesh->strokes, (size_t)4 * rings.count);
    for (uint32_t i = 0, ring_start = 0; i < rings.count; i++) {
        const bool ends_ring = i + 1 == rings.count || rings.marks[i] & OBC_MARK_RING_END;
        if (!(rings.marks[i] & OBC_MARK_CUT))
            add_segment(mesh, pen, rings.points[i], rings.points[ends_ring ? ring_start : i + 1],
                        (obc_gl_stroke_vertex){.paint = pen->paint});
        ring_start = ends_ring ? i + 1 : ring_start;
    }
}
