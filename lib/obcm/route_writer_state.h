/* The route writer's memory, which its parts share. */
#ifndef OBCM_ROUTE_WRITER_STATE_H
#define OBCM_ROUTE_WRITER_STATE_H

#include "base/checksum.h"
#include "obc/plan.h"
#include "obcm/route_draft.h"
#include "scene/ascent.h"

#define OBC_MAX_ROUTE_KM 40000

/* A route is too long if it exceeds OBC_MAX_ROUTE_KM, or goes more than once round the Earth. */
typedef enum { OBCR_WRITING, OBCR_WRITTEN, OBCR_WRITE_FAILED, OBCR_TOO_LONG } obcr_writer_state;

enum { OBCR_WRITTEN_LODS = 10 };

/* The trees in the order in which they are finished. The levels are the last, finest first. */
typedef enum {
    OBCR_TREE_WAYPOINTS,
    OBCR_TREE_HEIGHTS,
    OBCR_TREE_CUES,
    OBCR_TREE_FINEST,
    OBCR_TREE_COUNT = OBCR_TREE_FINEST + OBCR_WRITTEN_LODS,
} obcr_tree_id;

typedef enum {
    OBCR_PASS_COLLECT,  /* the caller still adds to the route */
    OBCR_PASS_LEAVES,   /* lists a tree's leaves in index blocks */
    OBCR_PASS_INDEXES,  /* lists those in fewer, until one is left */
    OBCR_PASS_SIMPLIFY, /* makes a level's leaves from those of the level before */
    OBCR_PASS_CHECKSUM,
} obcr_pass;

/* A part of the file, from its first byte to the one after its last. */
typedef struct {
    uint32_t from;
    uint32_t to;
} obcr_range;

/* Each pass reads a part of the file back, and appends what it makes of it. */
typedef struct {
    obcr_pass pass;
    uint32_t tree;
    obcr_range unread;
    obcr_range leaves;  /* where the tree's own lie, among other blocks */
    uint32_t made_from; /* the file's size when the pass began */
    uint32_t entry_count;
    obcr_link roots[OBCR_TREE_COUNT];
    uint32_t checksum;
    obc_stretch_scratch scratch;
} obcr_finisher;

typedef struct {
    obc_route_output output;
    const char *name;
    obcr_writer_state state;
    uint32_t file_bytes;

    obc_box bounds; /* longitudes run on from the first point's, until the end moves them */
    uint64_t length_udeg_q16;
    obc_route_point last_point;
    obc_route_height last_height;
    uint32_t last_cue_cm;
    obc_ascent ascent;

    /* These are the blocks that are being filled. */
    obcr_draft stretch;
    obc_route_point stretch_end;
    uint32_t stretch_points;
    union {
        struct {
            obcr_draft heights;
            obcr_draft cues;
            obcr_draft waypoints;
        };
        struct {
            obcr_draft index;
            obcr_draft read_back;
        };
    };
    obcr_finisher finisher;
} obcr_writer;

_Static_assert(sizeof(obcr_writer) <= 4096, "the route writer outgrew its share of the planner");

#endif
