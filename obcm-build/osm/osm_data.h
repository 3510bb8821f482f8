/* Holds OSM objects, whose tags have already been reduced to classes. */
#ifndef OBCM_BUILD_OSM_DATA_H
#define OBCM_BUILD_OSM_DATA_H

#include "geometry/extent.h"
#include "memory/spill.h"
#include "osm/node_store.h"
#include "osm/osm_roads.h"
#include "style/classify.h"

/* A way, a relation, or a node that a layer takes or that riders must mind. */
typedef struct {
    int64_t id;
    const object_class *class_of; /* NULL if it is deleted, or a relation of no interest */
    const caption *captions;
    const place_note *note;
    size_t first_ref;
    uint32_t ref_count;
    uint32_t inner_count; /* a relation's last refs are its inner ways */
    uint32_t version;
    uint32_t tag_hash; /* of the tags that describe it; 0 if it has none */
    uint32_t road;     /* its number, from 1, in the list of its kind in osm_roads; or 0 */
    uint16_t input;
    bool is_area_relation : 1;
    bool has_positions : 1;
    bool is_inline : 1;      /* a member's geometry, written inside its relation */
    bool is_only_member : 1; /* another step of a sharded build makes its shapes */
} osm_object;

typedef VEC(osm_object) osm_object_list;

typedef struct {
    VEC(osm_node) nodes;
    VEC(uint32_t) node_versions;
    osm_object_list places;
    osm_object_list ways;
    osm_object_list relations;
    VEC(osm_ref) refs;
    osm_roads roads;
    /* After osm_data_sort, these replace the nodes and index the ways. */
    node_store positions;
    VEC(int64_t) way_index;
} osm_data;

/* Lets the data spill to the disk as it grows. It must still be empty. */
void osm_data_spill(osm_data *data, spill_pool *pool);

/* A reader adds objects through a sink, which stands for one file or one block of it. */
typedef struct {
    osm_data *data;
    tag_classifier *classifier;
    class_memo *memo; /* not owned; may be NULL */
    uint16_t input;
    obc_box declared_udeg; /* empty if the file declares no bounds */
    extent positions;
    road_reader roads;

    /* These belong to the object that is being read. */
    tag_list tags;
    VEC(osm_ref) refs;
    VEC(osm_ref) inner_refs;
} osm_sink;

osm_sink osm_sink_new(osm_data *data, tag_classifier *classifier, uint16_t input);
void osm_sink_clear(osm_sink *sink);

/* Editors number new objects from -1 in every file, so each input gets its own range of those. */
int64_t osm_unique_id(const osm_sink *sink, int64_t id);
int64_t osm_given_id(const osm_object *object);

void osm_declare_bounds(osm_sink *sink, obc_point south_west, obc_point north_east);
/* Takes the sink's tags, and empties them. */
void osm_add_node(osm_sink *sink, int64_t id, uint32_t version, obc_point at);
void osm_add_member(osm_sink *sink, int64_t way_id, const char *role);
void osm_add_node_member(osm_sink *sink, int64_t node_id, const char *role);

typedef enum { OSM_PRESENT, OSM_DELETED } osm_state;

/* These take the sink's tags and refs, and empty them. */
void osm_add_way(osm_sink *sink, int64_t id, uint32_t version, osm_state state, bool has_positions);
void osm_add_relation(osm_sink *sink, int64_t id, uint32_t version, osm_state state);

void osm_add_inline_way(osm_sink *sink, int64_t id, const osm_ref *positions, size_t count);

/* Moves the objects of `more` to the end of the data. `more` keeps its memory for reuse. */
void osm_data_take(osm_data *data, osm_data *more);

/* Sorts the objects by id, and keeps one of each. The highest version wins, and then the latest
 * input. */
void osm_data_sort(osm_data *data);

/* The data must have been sorted. */
const osm_object *osm_find_way(const osm_data *data, int64_t id);

void osm_data_clear(osm_data *data);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(osm_data, osm_data_clear)

#endif
