#include "gpu/culling.h"

#include <math.h>

/* A batch is this many indices or vertices in a row, which is whole triangles and whole quads. */
enum { BATCH = 48 };

static void add_place(obc_gl_batch_list *batches, size_t index, float x, float y, float reach_px)
{
    if (index / BATCH == batches->count)
        vec_push(batches, (obc_gl_batch){{x, y}, {x, y}, 0});
    obc_gl_batch *own = &vec_last(batches);
    *own = (obc_gl_batch){{MIN(own->min[0], x), MIN(own->min[1], y)},
                          {MAX(own->max[0], x), MAX(own->max[1], y)},
                          MAX(own->reach_px, reach_px)};
}

void obc_gl_measure_batches(obc_gl_mesh *mesh)
{
    obc_gl_layout *layout = &mesh->layout;
    for (size_t i = 0; i < mesh->indices.count; i++) {
        const float *at = mesh->fills.items[mesh->indices.items[i]].at;
        add_place(&layout->area_batches, i, at[0], at[1], 0);
    }
    for (size_t i = 0; i < mesh->strokes.count; i += 4) {
        const obc_gl_stroke_vertex *own = &mesh->strokes.items[i];
        add_place(&layout->stroke_batches, i, own->start[0], own->start[1], 0);
        add_place(&layout->stroke_batches, i, own->start[0] + own->step[0],
                  own->start[1] + own->step[1], 0);
    }
    for (size_t i = 0; i < mesh->sprites.count; i++) {
        const obc_gl_sprite_vertex *own = &mesh->sprites.items[i];
        add_place(&layout->sprite_batches, i, own->anchor[0], own->anchor[1],
                  fabsf(own->offset_px[0]) + fabsf(own->offset_px[1]));
    }
}

static bool shows(const obc_gl_batch *batch, const obc_gl_projection *to_px, obc_box part_px)
{
    const float middle[] = {(batch->min[0] + batch->max[0]) / 2,
                            (batch->min[1] + batch->max[1]) / 2};
    const float half[] = {(batch->max[0] - batch->min[0]) / 2, (batch->max[1] - batch->min[1]) / 2};
    const int32_t sides[][2] = {{part_px.min.x, part_px.max.x}, {part_px.min.y, part_px.max.y}};
    for (size_t axis = 0; axis < 2; axis++) {
        const float *per = to_px->ground + axis;
        const float at_px = to_px->origin_px[axis] + per[0] * middle[0] + per[2] * middle[1];
        /* The factor allows for the rounding of very large positions. */
        const float reach_px =
            1.001F * (fabsf(per[0]) * half[0] + fabsf(per[2]) * half[1]) + batch->reach_px + 2;
        if (at_px + reach_px < (float)sides[axis][0] || at_px - reach_px > (float)sides[axis][1])
            return false;
    }
    return true;
}

void obc_gl_cull(const obc_gl_layout *layout, obc_gl_range range, const obc_gl_projection *to_px,
                 obc_box part_px, obc_gl_runs *runs)
{
    const obc_gl_batch_list *batches =
        range.pipeline < OBC_GL_STROKES
            ? &layout->area_batches
            : (range.pipeline == OBC_GL_STROKES ? &layout->stroke_batches
                                                : &layout->sprite_batches);
    runs->firsts.count = runs->offsets.count = runs->counts.count = runs->total = 0;
    for (uint32_t first = range.first, end = 0, last_end = UINT32_MAX;
         first < range.first + range.count; first = end) {
        end = MIN((first / BATCH + 1) * BATCH, range.first + range.count);
        if (!shows(&batches->items[first / BATCH], to_px, part_px))
            continue;
        if (first != last_end) {
            vec_push(&runs->firsts, (GLint)first);
            vec_push(&runs->offsets, GSIZE_TO_POINTER(first * sizeof(uint32_t)));
            vec_push(&runs->counts, 0);
        }
        vec_last(&runs->counts) += (GLsizei)(end - first);
        runs->total += end - first;
        last_end = end;
    }
}

void obc_gl_runs_clear(obc_gl_runs *runs)
{
    vec_free(&runs->firsts);
    vec_free(&runs->offsets);
    vec_free(&runs->counts);
}
