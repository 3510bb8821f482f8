/* Lists the tiles that a map has data for. It works a row at a time, so neither counting nor
 * listing them takes more memory as their number grows. */
#ifndef OBC_RENDER_CLI_TILES_PYRAMID_H
#define OBC_RENDER_CLI_TILES_PYRAMID_H

#include "host/files/map_file.h"
#include "host/frames/script_options.h"
#include "host/os/vec.h"

/* `y` counts from the north. */
typedef struct {
    uint32_t zoom;
    uint32_t x;
    uint32_t y;
} tile_id;

typedef struct {
    uint32_t first;
    uint32_t last;
} tile_span;

typedef VEC(tile_span) tile_spans;

typedef struct {
    uint32_t first_zoom;
    uint32_t last_zoom;
    obc_box limit_udeg; /* only tiles that overlap it are listed */
    int32_t margin_px;  /* tiles this near to the data are listed too */
    obc_part part;
} pyramid_plan;

typedef struct {
    pyramid_plan plan;
    obc_box bounds_udeg;
    VEC(obc_box) ground_udeg; /* boxes of equal height, from south to north */

    tile_id row;
    uint32_t last_y;
    tile_spans spans; /* what is left of the row */
    size_t span;
    uint32_t to_pass; /* tiles of other parts, before the next of ours */
} pyramid;

bool pyramid_open(pyramid *tiles, obc_map_file *map, pyramid_plan plan, GError **error);
void pyramid_clear(pyramid *tiles);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pyramid, pyramid_clear)

/* Counts those of the whole job and of its part, and goes back to the first. */
uint64_t pyramid_count(pyramid *tiles, uint64_t *in_part);

/* Returns false after the last. */
bool pyramid_next(pyramid *tiles, tile_id *tile);

#endif
