/* A nautical chart cannot be drawn as it is stored, because its look depends on the mariner's
 * settings, and its patterns and text on the scale. So it has a portrayer, which makes a scene for
 * one view. Such a scene also has sprites: pictures that keep their size and are never hidden. */
#ifndef OBC_SCENE_PORTRAYAL_H
#define OBC_SCENE_PORTRAYAL_H

#include "obc/chart.h"
#include "scene/scene.h"

#define OBC_MAX_SPRITE_PX 1000

typedef struct {
    const uint8_t *rgba; /* premultiplied, with rows from the top, and with a clear rim */
    obc_box box_px;      /* from the anchor, in the frame's pixels; the maximum is just outside */
} obc_sprite_picture;

typedef struct {
    const obc_sprite_picture *picture;
    obc_point at_udeg;
    int32_t angle_mdeg; /* clockwise */
    bool turns_with_map;
    uint8_t rank; /* rises through the list; within one, the order hardly matters */
    uint8_t category;
    uint8_t coarsest; /* as a candidate's */
    const char *name; /* these two are for statistics */
    const char *owner;
} obc_sprite;

/* They lie over all areas and lines, and under the labels. */
typedef struct obc_sprites {
    const obc_sprite *items;
    uint32_t count;
} obc_sprites;

typedef struct {
    obc_camera camera;
    obc_box box_udeg;   /* the ground that is wanted */
    float symbol_ratio; /* the frame's pixels for each of the style's, in sprites and labels */
    bool is_kept;       /* it will be drawn at nearby scales and headings too */
    obc_chart_settings settings;
} obc_portrayal_view;

/* Labels that are kept stay clear of each other this far from the view. */
#define OBC_KEPT_ZOOM_LEVELS 0.3
#define OBC_KEPT_TURN_MDEG 5000

typedef struct obc_portrayer {
    void *source;
    /* The scene lasts until the next call. */
    const obc_scene *(*portray)(void *source, const obc_portrayal_view *view, obc_faults *faults);
} obc_portrayer;

static inline bool obc_chart_settings_agree(const obc_chart_settings *a,
                                            const obc_chart_settings *b)
{
    return a->shallow_m == b->shallow_m && a->safety_contour_m == b->safety_contour_m &&
           a->deep_m == b->deep_m && a->safety_depth_m == b->safety_depth_m &&
           a->units == b->units && a->palette == b->palette &&
           a->has_two_shades == b->has_two_shades &&
           a->has_simplified_points == b->has_simplified_points &&
           a->has_plain_boundaries == b->has_plain_boundaries &&
           a->shows_meta_objects == b->shows_meta_objects && a->hides_text == b->hides_text;
}

#endif
