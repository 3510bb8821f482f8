/* Where tiles go: a folder or an MBTiles file. Unlike other outputs, these are written as the job
 * goes on, so that it can be resumed. Each tile is stored whole or not at all, with a stamp that
 * stands for all that decides its pixels. */
#ifndef OBC_RENDER_CLI_TILES_STORE_H
#define OBC_RENDER_CLI_TILES_STORE_H

#include "tiles/pyramid.h"

typedef struct {
    const char *name;
    const char *attribution; /* in HTML, as both formats have it */
    const char *stamp;
    obc_box bounds_udeg;
    uint32_t first_zoom;
    uint32_t last_zoom;
    uint32_t tile_px;
    obc_rgb888 background;
} tile_set;

/* Several threads may use a store at once. */
typedef struct {
    /* The set must outlive the store. */
    void *(*open)(const char *path, const tile_set *set, GError **error);
    /* Tells whether an earlier run has stored the tile with the same stamp. */
    bool (*has)(void *store, tile_id tile, GError **error);
    /* Without a picture, this removes any older tile. Equal pictures have equal hashes. */
    bool (*put)(void *store, tile_id tile, GBytes *png, uint64_t hash, GError **error);
    void (*close)(void *store, GError **error);
} tile_store;

extern const tile_store TILE_FOLDER, TILE_DATABASE;

/* Returns the set as TileJSON. If `earlier` has the same stamp, its zooms and bounds are included.
 * It may be NULL. */
cJSON *tile_set_json(const tile_set *set, const cJSON *earlier);

#endif
