/* Portrays a map's cells as S-52 says, one view at a time. */
#ifndef OBC_CHART_CHART_H
#define OBC_CHART_CHART_H

#include "chart/cells.h"
#include "chart/library.h"
#include "scene/portrayal.h"

typedef struct obc_chart obc_chart;

/* The map and the library must outlive it. Only one thread at a time may use it, or the map. */
obc_chart *obc_chart_open(obc_map_file *map, obc_library *library, GError **error);
void obc_chart_close(obc_chart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(obc_chart, obc_chart_close)

/* This scene has nothing to draw but a portrayer. */
const obc_scene *obc_chart_scene(const obc_chart *chart);

/* Returns the scene for exactly one frame. It lasts until the next portrayal. */
const obc_scene *obc_chart_portray_frame(obc_chart *chart, const obc_camera *camera,
                                         const obc_chart_settings *settings, obc_faults *faults);

/* These speak of a label in the last scene. */
char *obc_chart_label_words(const obc_chart *chart, uint32_t text_id);
const char *obc_chart_label_class(const obc_chart *chart, uint32_t text_id);

#endif
