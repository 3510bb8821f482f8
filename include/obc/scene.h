/* The contract between a source of map features and a renderer.
 *
 * A renderer first visits the candidates in view, which costs the source no decoding, and then asks
 * for the geometry of those it wants. It learns nothing of files, trees or chunks. Coordinates are
 * microdegrees; longitudes run from -180 to 540 degrees, so that no map has a seam at 180. */
#ifndef OBC_SCENE_H
#define OBC_SCENE_H

#include "obc/style.h"

OBC_BEGIN_C

#define OBC_MIN_BRIDGE_LEVEL (-8) /* below 0 are tunnels */
#define OBC_MAX_BRIDGE_LEVEL 7

/* A strip of ground between two parallel lines: min <= per_lon * x + per_lat * y <= max. Neither
 * factor exceeds 2^30. */
typedef struct {
    int32_t per_lon;
    int32_t per_lat;
    int64_t min;
    int64_t max;
} obc_slab;

/* A region is the ground in view: what lies in the box and, if the view is turned, in both slabs
 * too. A source may go by the box alone. */
typedef struct {
    obc_box box;
    bool is_turned;
    obc_slab slabs[2];
} obc_region;

/* Names one feature within a level. Only the source knows how, but a feature has the same token in
 * every view, and decoding is cheapest in the order of the visit or in rising order. */
typedef uint64_t obc_token;

typedef struct {
    obc_token token;
    obc_box box; /* holds every vertex */
    uint32_t point_count;
    uint16_t layer; /* an index into the scene's styles */
    int8_t bridge_level;
    uint8_t coarsest; /* it shows up to 2^(coarsest / 8 - 8) m/px; 0 for no limit */
} obc_candidate;

/* The renderer provides the arrays and the capacity, and `decode` fills in the rest. An area is any
 * number of rings, filled by the even-odd rule, that do not repeat their first vertex. */
typedef struct {
    obc_point *points;
    uint8_t *marks; /* obc_mark bits */
    uint32_t capacity;
    uint32_t count;
    uint32_t along_udeg; /* for a line that was cut, the distance from its true start */
} obc_geometry;

/* Everything that was lost for a reason other than the frame's budget. */
typedef struct {
    uint32_t capacity_drops; /* features with more points than the scratch holds */
    uint32_t malformed_features;
    uint32_t structural_failures; /* damaged blocks, each with all that is in or under it */
    uint32_t read_failures;
} obc_faults;

typedef struct {
    uint32_t lod;
    obc_region region;
    /* Call this for each candidate. The renderer may decode that one, and no other, before it
     * returns. */
    void (*found)(void *context, const obc_candidate *candidate);
    void *context;
} obc_query;

#define OBC_MAX_TEXT_LABELS 256 /* that one frame shows */

/* A label in a scene of your own. It is upright, centred on its position, and in the font of
 * obc/text.h. Its layer gives its colour, its halo's colour, its size and its category. */
typedef struct {
    const char *text;
    obc_point position_udeg;
    uint16_t layer;
} obc_text_label;

struct obc_renderer;
struct obc_label_options;

/* Only obc_scene_set_text_labels fills this in. So a program that never calls it links no font. */
typedef struct {
    const obc_text_label *items;
    uint32_t count;
    void (*draw)(struct obc_renderer *renderer, const struct obc_label_options *options);
} obc_text_labels;

/* These types are the library's own, for a map's labels and heights and for charts. */
struct obc_label_query;
struct obc_symbol;
struct obc_terrain;
struct obc_portrayer;
struct obc_sprites;

typedef struct {
    void *source;
    /* Reports each feature whose box touches the region, once. Adds what it cannot read to
     * `faults`, and goes on with the rest. */
    void (*visit)(void *source, const obc_query *query, obc_faults *faults);
    /* Gives a feature's points, which must be as many as its candidate said. A feature may have
     * 2,048, or 1,296 with OBC_SMALL. After a failure the geometry is ignored. */
    obc_status (*decode)(void *source, uint32_t lod, obc_token token, obc_geometry *geometry);

    /* Only a map has these two. Leave them NULL, and see obc_scene_set_text_labels. */
    void (*visit_labels)(void *source, const struct obc_label_query *query, obc_faults *faults);
    /* What a symbol points to lasts until the source is next used. */
    obc_status (*symbol)(void *source, uint32_t id, struct obc_symbol *symbol);

    const obc_style *styles;
    uint32_t layer_count;     /* up to 512, or 256 with OBC_SMALL */
    const float *lod_max_mpp; /* each level's coarsest scale, falling; the first is ignored */
    uint32_t lod_count;
    obc_box bounds;
    obc_rgb565 background;
    obc_inks inks;

    obc_text_labels text_labels;
    const struct obc_terrain *terrain;     /* NULL, unless this is a map with heights */
    const struct obc_portrayer *portrayer; /* these two are NULL, unless this is a chart */
    const struct obc_sprites *sprites;
} obc_scene;

/* The scene starts with one level that covers the Earth, a white background and the usual inks. It
 * has no layers and no callbacks. */
void obc_scene_init(obc_scene *scene);

/* Gives a scene labels, which must last as long as it does. Put the most important first: a label
 * is hidden if it touches an earlier one that is shown, a waypoint, the rider, the HUD or the
 * frame's edge. A frame looks at every one, so a source with many thousands should list only those
 * near the camera. The GPU engine does not draw them. */
void obc_scene_set_text_labels(obc_scene *scene, const obc_text_label *labels, uint32_t count);

OBC_END_C

#endif
