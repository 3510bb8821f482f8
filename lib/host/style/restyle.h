/* Tries a style on a map that was built with another. */
#ifndef OBC_HOST_STYLE_RESTYLE_H
#define OBC_HOST_STYLE_RESTYLE_H

#include "host/files/map_file.h"
#include "host/style/load.h"

typedef struct {
    map_style style;
    int32_t sources[OBCM_MAX_LAYERS]; /* for each of the map's layers, the style's; or -1 */
} obc_restyle;

/* Warns of each change that only a new build can show. */
bool obc_restyle_open(obc_restyle *trial, const char *style_name, obc_map_file *file,
                      GError **error);

/* `theme` is one of the style's. The trial must outlive the map's use. */
void obc_restyle_apply(const obc_restyle *trial, uint32_t theme, obcm_map *map);

#endif
