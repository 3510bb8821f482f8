/* An object's geometry together with the layers that it goes into: what input hands to the rest of
 * the build. */
#ifndef OBCM_BUILD_SHAPE_H
#define OBCM_BUILD_SHAPE_H

#include "geometry/paths.h"
#include "memory/spill.h"
#include "style/classify.h"

/* An OSM object's kind and id in one number; 0 for one that an editor has just made. */
enum { SHAPE_OF_NODE = 1, SHAPE_OF_WAY, SHAPE_OF_RELATION };
#define SHAPE_SOURCE(kind, id)                                                                     \
    ((id) <= 0 || (id) >> 61 ? 0 : (uint64_t)(kind) << 62 | (uint64_t)(id))

/* One allocation. A line or a point has one path; an area has its rings. */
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

/* A list that spills also puts its shapes in the pool, if only the finest level needs them. */
typedef VEC(shape *) shape_list;

static inline paths shape_paths(const shape *item)
{
    return (paths){(const obc_point *)(item->ends + item->path_count), item->ends,
                   item->path_count};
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

/* Leaves `from` empty. */
void shape_list_take(shape_list *list, shape_list *from);

/* Moves each shape by whole turns of the Earth to where it touches the bounds, which may be twice,
 * and drops the rest. */
void shape_list_place(shape_list *list, obc_box bounds_udeg);

void shape_list_clear(shape_list *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(shape_list, shape_list_clear)

#endif
