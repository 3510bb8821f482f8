/* Writes upstream's places. The format has a fixed list of their kinds. */
#ifndef OBCM_BUILD_EXPORT_PLACES_H
#define OBCM_BUILD_EXPORT_PLACES_H

#include "pack/content.h"

/* Adds a layer to the style for each kind of place. */
bool upstream_add_place_layers(map_style *style, GError **error);

typedef struct {
    size_t written;
    size_t nameless; /* settlements and peaks with no name in the format's letters */
    size_t crowded;
    size_t category_count;
} place_tally;

/* Appends the directory, the trees and an empty pool of opening hours. */
place_tally upstream_put_places(const map_content *content, byte_list *file);

#endif
