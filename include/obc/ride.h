/* Routes, following them, and all that is drawn over the map and moves with the rider. */
#ifndef OBC_RIDE_H
#define OBC_RIDE_H

#include "obc/map.h"
#include "obc/render.h"
#include "obc/text.h"
#include "obc/units.h"

OBC_BEGIN_C

#define OBCR_FILE_BYTES (OBC_BY_PROFILE(4, 2) << 10)
#define OBCR_MIN_CACHE_BYTES 4096
#define OBC_TRAIL_BYTES (12 << 10)

typedef struct obcr_file obcr_file; /* as obcm-build and the planner write it */
typedef struct obc_route obc_route;

/* Needs OBCR_FILE_BYTES. */
obcr_file *obcr_file_in(void *memory, size_t size_bytes);

/* As obcm_open, with a cache of at least OBCR_MIN_CACHE_BYTES. */
obc_status obcr_open(obcr_file *file, obc_storage storage, void *cache_memory,
                     uint32_t cache_bytes);

/* These three are as for a map. */
uint32_t obcr_id(const obcr_file *file);
obcm_counters obcr_take_counters(obcr_file *file);
void obcr_clear_cache(obcr_file *file);

/* This is what an overlay draws and a follower follows. */
const obc_route *obcr_route(const obcr_file *file);

/* Makes the route run from its end to its start, or the right way again. A reversed route has no
 * cues, since the turns are others; the planner can find them. The route is read to find its new
 * ascent, which is all that a failure affects. */
obc_status obcr_set_reversed(obcr_file *file, bool is_reversed);

/* The name that the route's source gave it, in UTF-8. It may be empty, and lasts as long as the
 * route. */
const char *obc_route_name(const obc_route *route);

/* The box round the route's line. Its longitudes may run on past 180 degrees. */
obc_box obc_route_bounds(const obc_route *route);

/* This is 0 for a file of waypoints alone. */
uint32_t obc_route_length_cm(const obc_route *route);

/* Finds the position that is this far along the route, with a longitude within +-180 degrees.
 * Beyond the route's end it gives OBC_ERR_ARGUMENT. */
obc_status obc_route_locate(const obc_route *route, uint32_t along_cm, obc_point *position_udeg);

/* The sum of the route's climbs, or 0 if it has no heights. Dips of under 4 m count as noise. */
uint32_t obc_route_ascent_m(const obc_route *route);

/* Finds the height that is this far along the route. It is OBCM_NO_HEIGHT where the route has none,
 * which is no error, and after a fault. Beyond the route's end it gives OBC_ERR_ARGUMENT. */
obc_status obc_route_height_at(const obc_route *route, uint32_t along_cm, int32_t *height_cm);

/* Routes store these numbers, so a new turn goes at the end. */
typedef enum {
    OBC_TURN_STRAIGHT,
    OBC_TURN_SLIGHT_LEFT,
    OBC_TURN_LEFT,
    OBC_TURN_SHARP_LEFT,
    OBC_TURN_SLIGHT_RIGHT,
    OBC_TURN_RIGHT,
    OBC_TURN_SHARP_RIGHT,
    OBC_TURN_U_TURN,
    OBC_TURN_ROUNDABOUT,
    OBC_TURN_ARRIVE,
} obc_turn;

typedef enum { OBC_TRAVEL_RIDDEN, OBC_TRAVEL_PUSHED, OBC_TRAVEL_FERRY } obc_travel;

/* What the rider must do at one place on a route. */
typedef struct {
    uint32_t along_cm;
    obc_turn turn;
    uint8_t exit;      /* of a roundabout, counted from 1; otherwise 0 */
    char name[64];     /* of the way to take, in UTF-8; it is terminated, and may be empty */
    obc_travel travel; /* on that way */
} obc_cue;

#define OBC_NO_CUE UINT32_MAX

/* Finds the first cue at or after this distance. Its `along_cm` is OBC_NO_CUE if none is left,
 * which is no error, and after a fault. */
obc_status obc_route_next_cue(const obc_route *route, uint32_t from_cm, obc_cue *cue);

/* Tells whether a route has too few cues to be ridden by. The planner can then add them. */
bool obc_route_needs_cues(const obc_route *route);

/* The way's name or, if it has none, a few English words such as "Turn left". It lasts as long as
 * the cue. */
const char *obc_cue_title(const obc_cue *cue);

/* Draws the cue's turn as the HUD does, in a square as high as text of this style. It is as
 * obc_text_draw in all else. */
obc_status obc_turn_draw(const obc_surface *surface, const obc_text_style *style,
                         const obc_cue *cue, obc_point corner_px);

/* What a waypoint is for. Routes store these numbers, so a new kind goes at the end. */
typedef enum {
    OBC_WAYPOINT_PLAIN,
    OBC_WAYPOINT_TURN,
    OBC_WAYPOINT_WATER,
    OBC_WAYPOINT_FOOD,
    OBC_WAYPOINT_SHOP,
    OBC_WAYPOINT_LODGING,
    OBC_WAYPOINT_CAMP,
    OBC_WAYPOINT_SUMMIT,
    OBC_WAYPOINT_DANGER,
    OBC_WAYPOINT_REPAIR,
    OBC_WAYPOINT_AID,
    OBC_WAYPOINT_SIGHT,
    OBC_WAYPOINT_TOILET,
    OBC_WAYPOINT_TRANSPORT,
} obc_waypoint_kind;

typedef struct {
    obc_point at_udeg;
    obc_waypoint_kind kind;
    char name[64]; /* UTF-8; it is terminated, and may be empty */
} obc_route_waypoint;

/* Copies waypoints into a list, starting with number `first`, counted from 0. They are in no useful
 * order. `count` is below the capacity once the last is reached, and is 0 after a fault. */
obc_status obc_route_waypoints(const obc_route *route, uint32_t first, obc_route_waypoint *list,
                               uint32_t capacity, uint32_t *count);

/* Draws the icon of a kind, as obc_turn_draw draws a turn. */
obc_status obc_waypoint_draw(const obc_surface *surface, const obc_text_style *style,
                             obc_waypoint_kind kind, obc_point corner_px);

/* Follows a rider along a route, from positions that may be tens of metres out. */
typedef struct {
    uint32_t progress_cm;
    uint32_t off_route_cm; /* to the nearest part of the route, whichever leg that is */
    uint32_t mark_cm;      /* how far the rider had recently come */
} obc_follower;

/* The rider is expected near `progress_cm`, which for a new ride is 0. */
void obc_follower_init(obc_follower *follower, uint32_t progress_cm);

/* OBC_ERR_ARGUMENT for a position that is not on the Earth. After a fault the follower is as it
 * was, since the right leg may be what could not be read. */
obc_status obc_follower_update(obc_follower *follower, const obc_route *route,
                               obc_point position_udeg);

/* Where the rider has been, for a ride of any length. */
typedef struct obc_trail obc_trail;

/* Makes an empty trail. Needs OBC_TRAIL_BYTES. */
obc_trail *obc_trail_in(void *memory, size_t size_bytes);

/* A position that is not on the Earth is ignored. */
void obc_trail_add(obc_trail *trail, obc_point position_udeg);

/* The next position is not joined to the last, as after a lost fix. */
void obc_trail_break(obc_trail *trail);

/* Replaces the trail with that of a rider who has come this far along a route. What cannot be read
 * is left out. */
obc_status obc_trail_retrace(obc_trail *trail, const obc_route *route, uint32_t until_cm);

/* Nearer than this, a rider counts as on the route. */
#define OBC_OFF_ROUTE_CM 3000

/* With no more than this to go, a rider has arrived. */
#define OBC_ARRIVED_CM 2000

typedef enum { OBC_RIDER_HIDDEN, OBC_RIDER_STATIONARY, OBC_RIDER_MOVING } obc_rider_state;

typedef struct {
    obc_rider_state state;
    obc_point position_udeg;
    int32_t course_mdeg; /* clockwise from north */
} obc_rider;

typedef enum {
    OBC_GUIDE_NO_ROUTE, /* only the speed is shown */
    OBC_GUIDE_TO_CUE,
    OBC_GUIDE_OFF_ROUTE, /* by the overlay's `off_route_cm` */
    OBC_GUIDE_ARRIVED,
} obc_guide_state;

/* The next turn, which is drawn at the top of the frame, and the strip of figures at its bottom.
 * Start from all zero. */
typedef struct {
    obc_guide_state state;
    obc_cue cue; /* its `along_cm` counts from the rider */
    uint32_t to_go_cm;
    bool has_speed;
    uint32_t speed_mm_s;
} obc_guidance;

/* What is drawn over the map. Any pointer may be NULL. */
typedef struct {
    const obc_route *route;
    /* If the second is the greater, the rider means to leave out this part of the route. It gets
     * another colour, the route loses its chevrons, and a ring shows where to rejoin it. */
    uint32_t skip_from_cm;
    uint32_t skip_to_cm;
    const obc_route *detour;
    const obc_trail *trail;
    bool shows_labels; /* the scene's; they keep clear of the rider and the HUD */
    obc_rider rider;

    bool shows_hud; /* the scale bar and north arrow, the detour's panel, and the three below */
    bool is_panning;
    uint32_t off_route_cm;
    const char *notice; /* a warning, as for obc/text.h; it is cut to fit, and at 63 bytes */
    const struct obc_label_listener *label_listener; /* the library's own */

    const obc_route *way_back; /* it is drawn as the detour is */
    /* This is drawn even without the HUD. It takes the place of the detour's panel and of the
     * distance to the route. */
    const obc_guidance *guidance;
    obc_units units;
} obc_overlay;

/* The overlay starts with the labels and nothing else. */
void obc_overlay_init(obc_overlay *overlay);

/* Call it after each obc_render_draw, with the same surface. A stretch of a route that cannot be
 * read is left out and counted in the renderer's stats; the result is as for obc_render_draw. */
obc_status obc_overlay_draw(obc_renderer *renderer, const obc_overlay *overlay,
                            const obc_surface *surface);

OBC_END_C

#endif
