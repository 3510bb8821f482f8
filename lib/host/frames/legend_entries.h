/* Decides what a map's legend lists: the layers that have something in them, gathered under their
 * captions, each with a scale to draw its sample at. */
#ifndef OBC_HOST_FRAMES_LEGEND_ENTRIES_H
#define OBC_HOST_FRAMES_LEGEND_ENTRIES_H

#include "host/files/map_file.h"
#include "host/os/vec.h"

/* A label up to this wide makes a good sample. */
enum { OBC_LEGEND_SAMPLE_PX = 64 };

typedef struct {
    char *caption;
    float mpp;
    VEC(uint16_t) shapes; /* the layers that draw a line or an area at that scale */
    bool is_relief;       /* its first shape is then the layer of hill shading */
    bool has_label;
    obc_label label; /* an icon, or one of the map's own names or shields */
} obc_legend_entry;

typedef VEC(obc_legend_entry) obc_legend_entries;

/* Lists what shows at one scale, or at any if `mpp` is 0. Lines come first, then areas, icons and
 * names. The list needs clearing even after a failure. */
bool obc_legend_entries_find(obc_legend_entries *entries, obc_map_file *file, float mpp,
                             GError **error);
void obc_legend_entries_clear(obc_legend_entries *entries);

#endif
