/* What the road network needs of OSM's objects, noted as they are read. Each osm_object has the
 * number of its note, so only the note of the version that wins is ever used. */
#ifndef OBCM_BUILD_OSM_OSM_ROADS_H
#define OBCM_BUILD_OSM_OSM_ROADS_H

#include "host/tags/routing.h"
#include "memory/spill.h"
#include "style/classify.h"

/* The id of a node that a way gives only by its position. */
#define OSM_NO_ID INT64_MIN

typedef struct {
    road_meaning meaning;
    uint32_t node_id_count; /* 0 unless the way carries its own positions */
    size_t first_node_id;
    size_t name; /* an offset into the text */
} osm_road;

typedef enum { MEMBER_IS_NODE, MEMBER_IS_WAY } member_type;
typedef enum { ROLE_OTHER, ROLE_FROM, ROLE_VIA_NODE, ROLE_VIA_WAY, ROLE_TO } member_role;

typedef struct {
    int64_t id;
    member_role role; /* only ROLE_VIA_NODE is no way */
} rule_member;

typedef struct {
    rule_meaning meaning;
    size_t first_member;
    size_t member_count;
} osm_rule;

typedef struct {
    VEC(obstacle_meaning) nodes;
    VEC(osm_road) ways;
    VEC(osm_rule) relations;
    VEC(int64_t) node_ids;
    VEC(rule_member) members;
    VEC(char) text;
} osm_roads;

typedef struct {
    /* The languages to prefer for names, best first. If this is NULL, nothing is noted at all. */
    char *const *languages;

    /* These belong to the object that is being read. */
    VEC(int64_t) node_ids; /* of a way that carries its own positions */
    VEC(rule_member) members;
} road_reader;

void road_reader_add_member(road_reader *reader, int64_t id, const char *role, member_type type);
void road_reader_clear(road_reader *reader);

/* Each returns the number of the new note, counted from 1, or 0 if the object needs none. */
uint32_t osm_roads_add_node(osm_roads *roads, const road_reader *reader, const tag_list *tags);
uint32_t osm_roads_add_way(osm_roads *roads, const road_reader *reader, const tag_list *tags);
uint32_t osm_roads_add_relation(osm_roads *roads, const road_reader *reader, const tag_list *tags);

/* Moves the notes of `more` to the end. `more` keeps its memory for reuse. */
void osm_roads_take(osm_roads *roads, osm_roads *more);

void osm_roads_spill(osm_roads *roads, spill_pool *pool);
void osm_roads_clear(osm_roads *roads);

#endif
