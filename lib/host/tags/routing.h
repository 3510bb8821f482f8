/* What tags mean to someone who plans a ride: where a bicycle may be ridden or pushed, what stands
 * in its way, and which turns are forbidden. Any thread may call these, and none allocates. */
#ifndef OBC_HOST_TAGS_ROUTING_H
#define OBC_HOST_TAGS_ROUTING_H

#include <stdint.h>

#include "host/tags/tag.h"
#include "plan/way.h"

/* These run from the most open to the least. */
typedef enum { LIMIT_NONE, LIMIT_DESTINATION, LIMIT_PRIVATE } road_limit;

typedef struct {
    obc_way way;
    uint8_t limits[OBC_DIRECTION_COUNT]; /* road_limit */
    bool is_off_ground;                  /* a bridge or a tunnel */
    bool is_ford;
    uint16_t ferry_minutes; /* 0 if no tag tells */
} road_meaning;

/* Returns whether a bicycle can be taken along the way in either direction. */
bool tags_road(const tag *tags, size_t count, road_meaning *road);

typedef enum {
    BARRIER_NONE,
    BARRIER_SLOWS,
    BARRIER_DISMOUNT,
    BARRIER_CLOSED,
} barrier_effect;

typedef struct {
    uint8_t barrier; /* barrier_effect */
    uint8_t limit;   /* road_limit */
    bool has_signals[OBC_DIRECTION_COUNT];
} obstacle_meaning;

/* Returns whether the node matters to a rider who passes it. */
bool tags_obstacle(const tag *tags, size_t count, obstacle_meaning *obstacle);

typedef enum { RULE_CYCLE_ROUTE, RULE_NO_TURN, RULE_ONLY_TURN } rule_kind;
typedef enum { TURN_ANY, TURN_LEFT, TURN_RIGHT, TURN_STRAIGHT, TURN_BACK } turn_side;

typedef struct {
    uint8_t kind; /* rule_kind */
    uint8_t side; /* turn_side */
} rule_meaning;

/* Returns whether the relation is a cycle route, or a turn restriction that holds for bicycles. */
bool tags_rule(const tag *tags, size_t count, rule_meaning *rule);

#endif
