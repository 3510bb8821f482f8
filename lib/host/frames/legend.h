/* Draws a map's legend. Each sample is a tiny scene with the map's own styles and symbols, which
 * goes through the renderer, so it looks exactly as it does on the map. */
#ifndef OBC_HOST_FRAMES_LEGEND_H
#define OBC_HOST_FRAMES_LEGEND_H

#include "host/codec/image.h"
#include "host/files/map_file.h"
#include "host/frames/frame_spec.h"

typedef struct obc_legend obc_legend;

/* Reads `mpp`, `scale` and `color` from the frame. With an `mpp` of 0 the legend lists the layers
 * of every scale. The file must outlive the legend, which takes its colours from the file's current
 * theme. */
obc_legend *obc_legend_new(obc_map_file *file, const obc_frame_spec *spec, GError **error);
void obc_legend_free(obc_legend *legend);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(obc_legend, obc_legend_free)

obc_point obc_legend_size_px(const obc_legend *legend);

/* Covers a box of that size with its top left corner here. What lies outside the image is left out,
 * so the image may be one band of a larger picture. */
bool obc_legend_draw(const obc_legend *legend, obc_image *image, obc_point corner_px,
                     GError **error);

#endif
