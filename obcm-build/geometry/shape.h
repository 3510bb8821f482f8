/* A shape is an object's geometry together with the layers that it goes into. Reading the input
 * produces shapes, and the rest of the build works on them. */
#ifndef OBCM_BUILD_SHAPE_H
#define OBCM_BUILD_SHAPE_H

#include "geometry/paths.h"
#include "memory/spill.h"
#include "style/classify.h"

/* Packs an OSM object's kind and id into one number. It is 0 for an object that an editor has just
 * made, since that has no lasting id. */
enum { SHAPE_OF_NODE = 1, SHAPE_OF_WAY, SHAPE_OF_RELATION };
#define SHAPE_SOURCE(kind, id)                                                                     \
    ((id) <= 0 || (id) >> 61 ? 0 : (uint64_t)(kind) << 62 | (uint64_t)(id))

/* A shape is a single allocation. A line or a point has one path, and an area has one for each
 * ring. */
typedef struct {
    const layer_choice *choice;
    const caption *captions;
    uint64_t source; /* of a point; 0 if it is not known */
    obc_box box;
    uint32_t path_count : 31;
    uint32_t is_spilled : 1;
    uint32_t ends[]; /* followed by the points */
} shape;

void shape_free(shape *item);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(shape, shape_free)

/* A list that spills also puts its shapes in the pool, if only fine levels need them. */
typedef VEC(shape *) shape_list;

static inline paths shape_paths(const shape *item)
{
    return (paths){(const obc_point *)(item->ends + item->path_count), item->ends,
                   item->path_count};
}

enum { SHAPE_LOOKAHEAD = 8 };

/* A loop over scattered shapes spends most of its time waiting for memory, unless it asks for each
 * of them SHAPE_LOOKAHEAD turns early. */
static inline void shape_prefetch(const shape *item)
{
    __builtin_prefetch(item);
    __builtin_prefetch(item->ends + 2);
}

static inline void shapes_prefetch(shape *const *shapes, size_t count, size_t index)
{
    shape_prefetch(shapes[MIN(index + SHAPE_LOOKAHEAD, count - 1)]);
}

/* Adds one area, or a shape for each line. Adds nothing that no layer takes. */
void shape_list_add(shape_list *list, const layer_choice *choice, paths geometry);

void shape_list_add_named(shape_list *list, const layer_choice *choice, const caption *captions,
                          paths geometry);

void shape_list_add_point(shape_list *list, const layer_choice *choice, const caption *captions,
                          obc_point at, uint64_t source);

/* Adds each ring as a closed line. */
void shape_list_add_outlines(shape_list *list, const layer_choice *choice, const caption *captions,
                             paths rings);

/* Moves all the shapes of `from` to the end of the list. */
void shape_list_take(shape_list *list, shape_list *from);

/* Drops the shapes that lie outside the bounds. A shape is first moved by 360 degrees if that
 * brings it inside, and on a map of the world it may be needed in two places. */
void shape_list_place(shape_list *list, obc_box bounds_udeg);

void shape_list_clear(shape_list *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(shape_list, shape_list_clear)

#endif
