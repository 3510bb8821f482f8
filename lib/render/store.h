/* The frame's features, from their selection until they are painted.
 *
 * One array holds a slot for each feature, and at its other end their points. A slot starts as a
 * stub, which has only what selection needs, and becomes a record when its points are stored. */
#ifndef OBC_RENDER_STORE_H
#define OBC_RENDER_STORE_H

#include "base/capacity.h"
#include "render/viewport.h"
#include "scene/scene.h"

#define OBC_NO_SLOT UINT16_MAX

/* A point is near if it is within so many pixels of the frame's centre. It then fits one word. */
#define OBC_NEAR_PX 1023

typedef struct {
    union {
        obc_token token; /* of a stub */
        struct {
            int32_t top_px, bottom_px;
        } rows; /* of a record, if the store has them */
    };
    union {
        uint32_t rank; /* of a stub; the lower is kept */
        struct {
            uint16_t first_word;
            uint16_t next; /* in the same layer */
        } link;            /* of a record */
    };
    uint32_t point_count : 12;
    uint32_t layer : 9;
    uint32_t bridge_index : 4; /* the bridge level, counted from the lowest */
    uint32_t on_ground : 1;    /* points are kept as microdegrees, in two words */
    uint32_t turn_index : 3;   /* which copy of the scene it is in, counted from the west */
} obc_slot;

_Static_assert(sizeof(obc_slot) == OBC_SLOT_WORDS * sizeof(uint32_t), "a slot has no padding");
_Static_assert(OBC_MAX_FEATURE_POINTS < 1 << 12 && OBC_MAX_LAYERS <= 1 << 9, "slot fields fit");
_Static_assert(OBC_FRAME_WORDS < OBC_NO_SLOT, "word and slot numbers fit 16 bits");

typedef struct {
    uint16_t first;          /* slot, or OBC_NO_SLOT */
    uint16_t bridge_indexes; /* a bit for each that occurs */
} obc_layer_list;

typedef struct {
    uint64_t offset;
    int32_t per_lon;
    int32_t per_lat;
} obc_near_axis;

/* The viewport's projection, rearranged for near points so that the result lies in the high word of
 * a sum. That spares the device a 64-bit shift. A position is first made relative to the frame's
 * middle and enlarged. */
typedef struct {
    obc_point origin_subpx; /* from which near points are counted */
    obc_point middle_udeg;
    uint32_t scale_bits;
    uint32_t shift; /* of the high word */
    obc_near_axis x;
    obc_near_axis y;
} obc_near_projection;

typedef struct {
    union {
        /* The spare slot holds a newcomer while selection decides who leaves. */
        obc_slot slots[OBC_FRAME_WORDS / OBC_SLOT_WORDS + 1];
        uint32_t words[OBC_FRAME_WORDS];
    };
    obc_layer_list layers[OBC_MAX_LAYERS];
    uint32_t slot_count;
    uint32_t used_words; /* what the slots and their points need */
    uint32_t points_start;
    bool has_rows;
    obc_near_projection near;
} obc_store;

static inline uint32_t obc_slot_cost_words(const obc_slot *slot)
{
    const uint32_t points = slot->point_count;
    return OBC_SLOT_WORDS + (slot->on_ground ? 2 * points + 1 : points);
}

/* Prepares for records. Any stubs stay, and no layer has a record yet. */
void obc_store_open(obc_store *store, uint32_t layer_count, const obc_viewport *viewport);

/* Turns a stub into a record. The geometry must have as many points as the stub says. */
void obc_store_put(obc_store *store, uint32_t index, const obc_geometry *geometry,
                   const obc_viewport *viewport);

/* Projects near points in place, without storing them. The view must not be in Mercator. */
void obc_store_project(const obc_store *store, const obc_geometry *geometry);

/* Gives each record its rows, by which a band can pass over it. */
void obc_store_find_rows(obc_store *store, uint32_t layer_count);

/* Gives a record's points back: in microdegrees if it is `on_ground`, else in subpixels. */
void obc_store_get(const obc_store *store, const obc_slot *record, obc_geometry *geometry);

#endif
