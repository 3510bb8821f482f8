/* A plan fixes all that the steps of a sharded build must agree on. docs/continents.md explains the
 * steps. */
#ifndef OBCM_BUILD_SHARDS_PLAN_H
#define OBCM_BUILD_SHARDS_PLAN_H

#include "host/codec/json.h"
#include "host/os/vec.h"
#include "host/style/style.h"

typedef enum {
    STEP_NODES, /* these three read a slice of the OSM file */
    STEP_RELATIONS,
    STEP_WAYS,
    STEP_AREAS, /* one for each slice of relations */
    STEP_SHARD,
    STEP_SEA,
    STEP_ROADS,
    STEP_MERGE,
    STEP_KIND_COUNT
} step_kind;

enum { SLICE_KIND_COUNT = STEP_WAYS + 1 };

typedef struct {
    step_kind kind;
    uint32_t number;
} step_id;

/* A run of a PBF file's blocks, or a whole file if it has no size. */
typedef struct {
    uint64_t offset;
    uint64_t size;
    int64_t first_id;     /* of its own kind */
    uint64_t other_count; /* the blocks at its ends also have this many objects of other kinds */
} file_slice;

/* The shards of one range of levels cover the plane. A box's north and east belong to the next. */
typedef struct {
    obc_box box_udeg;
    uint32_t first_lod;
    uint32_t end_lod;
} plan_shard;

#define PLAN_PLANE ((obc_box){{-(1 << 30), -(1 << 29)}, {1 << 30, 1 << 29}})

static inline obc_box plan_shard_ground(const plan_shard *shard)
{
    return (obc_box){shard->box_udeg.min, {shard->box_udeg.max.x - 1, shard->box_udeg.max.y - 1}};
}

/* These are obcm-build's options, with absolute paths. Any may be NULL. */
typedef enum {
    PLAN_STYLE,
    PLAN_LANGUAGE,
    PLAN_PROFILES,
    PLAN_ATTRIBUTION,
    PLAN_CRS,
    PLAN_ENCODING,
    PLAN_TEXT_COUNT
} plan_text;

typedef struct {
    char *folder; /* where the plan and its parts lie */
    uint8_t id[16];
    char *texts[PLAN_TEXT_COUNT];
    GStrv inputs; /* the OSM file comes first */
    GStrv fonts;
    char *input_mark; /* these two tell whether the file and the style have changed */
    char *style_mark;
    bool has_routing;
    uint64_t shard_nodes;
    uint64_t node_count;   /* an estimate */
    obc_box bbox_udeg;     /* these two may be empty */
    obc_box declared_udeg; /* by the file */
    obc_point
        centre_udeg; /* each shape is taken at the turn of the Earth that is nearest to this */
    VEC(file_slice) slices[SLICE_KIND_COUNT];
    VEC(plan_shard) shards;
} build_plan;

bool plan_read(build_plan *plan, const char *path, GError **error);
cJSON *plan_json(const build_plan *plan);
void plan_clear(build_plan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(build_plan, plan_clear)

char *plan_mark_input(const char *path, GError **error);
char *plan_mark_style(const char *name, GError **error);

uint32_t plan_step_count(const build_plan *plan, step_kind kind);
char *plan_step_name(step_id step);
bool plan_find_step(const build_plan *plan, const char *name, step_id *step, GError **error);

#endif
