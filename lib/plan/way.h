/* What the road graph knows of a way, and what each profile charges for it. The builder and the
 * planner share this, so that they agree on every cost. Maps store the numbers of these enums. */
#ifndef OBC_PLAN_WAY_H
#define OBC_PLAN_WAY_H

#include <stdbool.h>
#include <stdint.h>

#include "obc/plan.h"

enum {
    OBC_PROFILE_COUNT = OBC_PROFILE_SHORTEST + 1,
    OBC_MAX_WAY_NAME_BYTES = 63,
};

typedef enum { OBC_FORWARD, OBC_BACKWARD, OBC_DIRECTION_COUNT } obc_direction;

typedef enum { OBC_PASSAGE_CLOSED, OBC_PASSAGE_PUSHED, OBC_PASSAGE_RIDDEN } obc_passage;

/* The roads come first, from the largest to the smallest. */
typedef enum {
    OBC_WAY_TRUNK,
    OBC_WAY_PRIMARY,
    OBC_WAY_SECONDARY,
    OBC_WAY_TERTIARY,
    OBC_WAY_UNCLASSIFIED,
    OBC_WAY_RESIDENTIAL,
    OBC_WAY_LIVING_STREET,
    OBC_WAY_CYCLEWAY,
    OBC_WAY_TRACK,
    OBC_WAY_SERVICE,
    OBC_WAY_PATH,
    OBC_WAY_PEDESTRIAN,
    OBC_WAY_DRIVEWAY, /* also an aisle of a car park */
    OBC_WAY_FOOTWAY,
    OBC_WAY_STEPS,
    OBC_WAY_FERRY,
    OBC_WAY_CLASS_COUNT,
} obc_way_class;

typedef enum {
    OBC_GOING_PAVED,
    OBC_GOING_COBBLES,
    OBC_GOING_COMPACTED,
    OBC_GOING_GRAVEL,
    OBC_GOING_GROUND,
    OBC_GOING_MTB_TRAIL,
    OBC_GOING_DOWNHILL,
    OBC_GOING_HIKING_TRAIL,
    OBC_GOING_COUNT,
} obc_going;

/* How much motor traffic a rider meets, given the road's class, speed limit and cycle lanes. */
typedef enum {
    OBC_TRAFFIC_NONE,
    OBC_TRAFFIC_LIGHT,
    OBC_TRAFFIC_BUSY,
    OBC_TRAFFIC_HEAVY,
    OBC_TRAFFIC_COUNT,
} obc_traffic;

/* What a rider meets at one place, and pays for once. */
typedef enum {
    OBC_EVENT_SIGNALS,
    OBC_EVENT_MAIN_ROAD,   /* the way comes to a busy road, and must give way to it */
    OBC_EVENT_BARRIER,     /* a gate, a cycle barrier or a ford slows the rider */
    OBC_EVENT_DISMOUNT,    /* a way for pushing starts from one for riding */
    OBC_EVENT_U_TURN,      /* it gets round a turn restriction */
    OBC_EVENT_DESTINATION, /* the way enters an area that is closed to through traffic */
    OBC_EVENT_PRIVATE,     /* the way enters private land */
    OBC_EVENT_FERRY,       /* the rider boards */
    OBC_EVENT_COUNT,
} obc_event;

typedef struct {
    uint8_t passage[OBC_DIRECTION_COUNT]; /* obc_passage */
    uint8_t way_class;                    /* obc_way_class */
    uint8_t going;                        /* obc_going */
    uint8_t traffic;                      /* obc_traffic */
    bool is_cycle_route;
    bool is_roundabout;
} obc_way;

/* An edge is the part of a way between two nodes of the graph. */
typedef struct {
    obc_way way;
    uint8_t events[OBC_DIRECTION_COUNT]; /* a bit for each obc_event */
    uint16_t ascent_m[OBC_DIRECTION_COUNT];
    uint16_t ferry_minutes;
    uint16_t length_dm;
} obc_edge_traits;

/* A weight of this closes whatever it is for. */
#define OBC_CLOSED UINT16_MAX
#define OBC_NO_COST UINT32_MAX

/* No route costs this much, so any two costs can be added. */
#define OBC_MAX_COST (UINT32_C(1) << 29)

/* A cost is in metres of a way that has a weight of 100 %. A ridden metre weighs the product of its
 * class, going, traffic and cycle route. A pushed one weighs that of its class, going and pushing,
 * and a ferry's only that of its class. */
typedef struct {
    uint16_t class_pct[OBC_WAY_CLASS_COUNT];
    uint16_t going_pct[OBC_GOING_COUNT];
    uint16_t traffic_pct[OBC_TRAFFIC_COUNT];
    uint16_t cycle_route_pct;
    uint16_t pushing_pct;
    uint16_t event_m[OBC_EVENT_COUNT];
    uint16_t climb_m;        /* for each metre of ascent */
    uint16_t steep_m;        /* for each metre up or down beyond 10 %, times the weight */
    uint16_t ferry_minute_m; /* for each minute on board */
} obc_weights;

/* Returns the weight of a metre, or OBC_NO_COST. */
uint32_t obc_way_weight_pct(const obc_weights *weights, const obc_way *way,
                            obc_direction direction);

/* Returns at least 1, or OBC_NO_COST. */
uint32_t obc_edge_cost(const obc_weights *weights, const obc_edge_traits *edge,
                       obc_direction direction);

/* The same for a part of an edge, where a route starts or ends. The events count as lying where the
 * edge is entered, so only a part that starts there pays for them. */
uint32_t obc_part_cost(const obc_weights *weights, const obc_edge_traits *edge,
                       obc_direction direction, uint32_t from_dm, uint32_t to_dm);

#endif
