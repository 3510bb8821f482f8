/* Where a label can go when a route is drawn: in its own place, or else a little to one side.
 *
 * Everything here is measured on the ground, from the label, the routes and the scale alone. So the
 * answer is the same at every heading, in every band, and wherever the frame's edge is. */
#ifndef OBC_RENDER_LABEL_ROOM_H
#define OBC_RENDER_LABEL_ROOM_H

#include "scene/label.h"
#include "scene/route.h"

#define OBC_MOST_LABEL_SHIFT_PX 48
#define OBC_LABEL_CHOICES 3 /* one on each side, and the label's own place */

typedef struct {
    int16_t x; /* east and north, in sixteenths of the style's pixels */
    int16_t y;
} obc_offset;

/* The ground that a label covers at any heading: all that is within a radius of its spine. */
typedef struct {
    obc_point origin_udeg;
    float subpx_per_lon;
    float subpx_per_lat;
    obc_offset spine[OBC_MAX_LABEL_POINTS]; /* at least two points, which may be the same */
    obc_offset shifts[OBC_LABEL_CHOICES];   /* where it may go, best first */
    int16_t radius_subpx;
    int16_t slide_subpx;    /* how far it can go along its line and still lie mostly on it */
    uint8_t half_height_px; /* of an upright label */
    uint8_t point_count;
    uint8_t shift_count;
    bool is_upright : 1;
    bool avoids_line : 1; /* every label avoids the marks */
    bool can_move : 1;
    bool has_moved : 1;
} obc_label_room;

typedef struct {
    const obc_route *routes[2]; /* the route and its detour; either may be NULL */
    obc_scale scale;
    float frame_mpp; /* it chooses the routes' level of detail */
    obc_faults *faults;
    obc_stretch_scratch *scratch;
} obc_label_hindrance;

/* The room starts with the label's own place as its one choice. */
void obc_label_room_init(obc_label_room *room, const obc_label *label, const obc_style *style,
                         obc_scale scale);

/* The same for an upright label that never moves. */
void obc_label_room_init_disc(obc_label_room *room, obc_point centre_udeg, int32_t radius_px,
                              obc_scale scale);

/* Leaves the choices that are clear of the routes, which may be none. */
void obc_label_room_avoid(obc_label_room *room, const obc_label_hindrance *hindrance);

/* Returns whether any choice of `room` could be in the way of `other`, wherever that may move. */
bool obc_label_room_is_near(const obc_label_room *room, const obc_label_room *other);

/* Removes the choices of `room` that meet any choice of `other`. */
void obc_label_room_yield(obc_label_room *room, const obc_label_room *other);

/* Returns the ground within a margin, in the style's pixels, of all the room's choices. */
obc_box obc_label_room_box(const obc_label_room *room, int32_t margin_px);

obc_point obc_label_room_shift_udeg(const obc_label_room *room, uint32_t choice);

#endif
