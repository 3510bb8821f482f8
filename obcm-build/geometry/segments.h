/* Holds geometry as an unordered list of segments, and traces rings from it. The result does not
 * depend on the segments' order or direction, or on how they were divided into ways. */
#ifndef OBCM_BUILD_SEGMENTS_H
#define OBCM_BUILD_SEGMENTS_H

#include "geometry/paths.h"

typedef struct {
    obc_point a;
    obc_point b;
} segment;

typedef VEC(segment) segment_list;

/* A segment of no length is not added. */
void segments_add(segment_list *list, obc_point a, obc_point b);
void segments_add_line(segment_list *list, path line);
void segments_add_lines(segment_list *list, paths lines);
void segments_add_rings(segment_list *list, paths rings);

void segments_clear(segment_list *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(segment_list, segments_clear)

static inline segment segment_undirected(obc_point a, obc_point b)
{
    return point_order(a, b) < 0 ? (segment){a, b} : (segment){b, a};
}

static inline obc_box segment_box(segment line)
{
    return obc_box_add((obc_box){line.a, line.a}, line.b);
}

static inline int segment_compare(const void *first, const void *second)
{
    const segment *p = first;
    const segment *q = second;
    const int order = point_order(p->a, q->a);
    return order != 0 ? order : point_order(p->b, q->b);
}

static inline bool segments_are_equal(segment p, segment q)
{
    return memcmp(&p, &q, sizeof p) == 0;
}

/* Says whether each segment passes from one side of the other to the other side. */
bool segments_cross(segment p, segment q);

/* Says whether two undirected segments cross, or one ends in the middle of the other. */
bool segments_meet_inside(segment p, segment q);

typedef enum {
    DUPLICATES_CANCEL, /* two rings that share an edge become one */
    DUPLICATES_MERGE,  /* a segment given twice counts once */
} duplicate_rule;

/* Appends the rings, none of which passes through a point twice, and appends what is left over as
 * open chains. This sorts the list. `chains` may be NULL if the segments are known to close. */
void segments_trace(segment_list *list, duplicate_rule rule, path_list *rings, path_list *chains);

#endif
