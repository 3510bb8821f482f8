/* A hop is an edge, or a part of one, as a route travels it. */
#ifndef OBC_PLAN_HOP_H
#define OBC_PLAN_HOP_H

#include "plan/graph.h"
#include "plan/plane.h"

/* Work that is done in steps answers each with one of these. */
typedef enum { OBC_STEP_AGAIN, OBC_STEP_FOUND, OBC_STEP_ENDED } obc_step;

/* A place on an edge's line. */
typedef struct {
    uint16_t segment;
    uint16_t share_q15;
} obc_spot;

typedef struct {
    obc_edge_id id;
    obc_edge edge;
    obc_direction direction;
    uint32_t from_node; /* OBC_NO_NODE if it starts within the edge */
    obc_edge_line line;
    uint32_t from_cm; /* along the route */
    uint32_t to_cm;
} obc_hop;

/* Reads a whole edge. The hop's distances are left as they are. */
void obc_hop_read(obc_graph *graph, obc_edge_id id, obc_direction direction, obc_hop *hop);

/* Finds the spot that is nearest to the plane's centre, and returns its distance. */
uint32_t obc_line_nearest(const obc_edge_line *line, const obc_plane *plane, obc_spot *spot);

/* Returns the spot that is this far from the line's start, or else its end. */
obc_spot obc_line_spot_at(const obc_edge_line *line, uint32_t from_start_cm);

uint32_t obc_line_offset_cm(const obc_edge_line *line, obc_spot spot);
obc_point obc_line_position(const obc_edge_line *line, obc_spot spot);
int32_t obc_line_height_cm(const obc_edge_line *line, obc_spot spot);

static inline obc_spot obc_line_end(const obc_edge_line *line)
{
    return (obc_spot){(uint16_t)(line->count - 2), OBC_WHOLE_Q15};
}

/* Returns the same place on the line that runs the other way. */
obc_spot obc_spot_reversed(const obc_edge_line *line, obc_spot spot);

/* Keeps the part between two spots. */
void obc_line_trim(obc_edge_line *line, obc_spot from, obc_spot to);

#endif
