/* Routes, following them, and all that is drawn over the map and moves with the rider. */
#ifndef OBC_RIDE_H
#define OBC_RIDE_H

#include "obc/map.h"
#include "obc/render.h"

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

typedef enum { OBC_RIDER_HIDDEN, OBC_RIDER_STATIONARY, OBC_RIDER_MOVING } obc_rider_state;

typedef struct {
    obc_rider_state state;
    obc_point position_udeg;
    int32_t course_mdeg; /* clockwise from north */
} obc_rider;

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
} obc_overlay;

/* The overlay starts with the labels and nothing else. */
void obc_overlay_init(obc_overlay *overlay);

/* Call it after each obc_render_draw, with the same surface. A stretch of a route that cannot be
 * read is left out and counted in the renderer's stats; the result is as for obc_render_draw. */
obc_status obc_overlay_draw(obc_renderer *renderer, const obc_overlay *overlay,
                            const obc_surface *surface);

OBC_END_C

#endif
