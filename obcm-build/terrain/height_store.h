/* The heights of a build, in all their levels. They wait in a nameless file, so the memory that a
 * build needs does not depend on how many tiles it has. */
#ifndef OBCM_BUILD_TERRAIN_HEIGHT_STORE_H
#define OBCM_BUILD_TERRAIN_HEIGHT_STORE_H

#include "geometry/paths.h"
#include "host/os/message.h"
#include "scene/terrain.h"

/* The samples that belong to one block alone, with rows from south to north. */
typedef struct {
    int16_t heights_m[OBC_PATCH_CELLS][OBC_PATCH_CELLS];
} height_square;

typedef struct {
    obc_point step_arcsec; /* of level 0 */
    uint32_t level_count;  /* 0 if there are no heights */
    int32_t lowest_m;
    int32_t highest_m;
    GHashTable *places[OBC_MAX_HEIGHT_LEVELS]; /* from a square's index to its place in the file */
    int file;
    size_t square_count;
    int error_number; /* of the first read or write that failed */
} height_store;

height_store height_store_new(obc_point step_arcsec);
void height_store_clear(height_store *store);

/* Gives a square of `side` samples, starting at any sample of a level. Absent ones are void. */
void height_store_read(height_store *store, uint32_t level, obc_point first, int32_t side,
                       int16_t *heights_m);

/* A square that is all void is left out. */
void height_store_write(height_store *store, uint32_t level, obc_point index,
                        const height_square *square);

/* Returns the sorted indexes of a level's squares. */
point_list height_store_list(const height_store *store, uint32_t level);

void height_store_block(height_store *store, uint32_t level, obc_point index,
                        obc_height_block *block);

/* Adds the coarser levels, once level 0 is complete. */
void height_store_add_levels(height_store *store);

bool height_store_check(const height_store *store, GError **error);

#endif
