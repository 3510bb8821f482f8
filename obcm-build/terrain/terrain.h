/* Gathers the heights of a map from its tiles, and finds what the style draws from them. */
#ifndef OBCM_BUILD_TERRAIN_TERRAIN_H
#define OBCM_BUILD_TERRAIN_TERRAIN_H

#include "input/map_input.h"
#include "terrain/height_store.h"

/* What the style does with the contour of one height. */
typedef struct {
    const layer_choice *choice; /* NULL if the map has no such height, or no layer takes it */
    const caption *captions;
} contour_class;

typedef struct {
    height_store heights;
    contour_class contours[OBC_CONTOUR_COUNT];
} map_terrain;

/* Returns the layers that would draw something from heights of any range. */
layer_set terrain_layers(tag_classifier *classifier);

/* Moves the tiles to the bounds' turn of the Earth. Returns whether any lies within the bounds, and
 * the style would draw something from it. */
bool terrain_place_tiles(map_input *input);

/* Reads the tiles one at a time, and keeps what lies in the input's coverage. It names the tiles
 * that were not given, though others were and the map has land there. */
bool terrain_load(map_terrain *terrain, map_input *input, GError **error);

/* Adds the contours as lines, for a format that cannot hold heights. */
void terrain_add_contours(map_terrain *terrain, map_input *input);

#endif
