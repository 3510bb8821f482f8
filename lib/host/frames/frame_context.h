/* Everything one thread needs to turn frames into pictures. */
#ifndef OBC_HOST_FRAMES_FRAME_CONTEXT_H
#define OBC_HOST_FRAMES_FRAME_CONTEXT_H

#include "chart/chart.h"
#include "host/files/map_file.h"
#include "host/frames/manifest.h"
#include "host/frames/picture.h"
#include "host/style/restyle.h"
#include "render/renderer.h"

typedef struct {
    const obc_route_file *source; /* NULL until it is first used */
    obc_route_reader reader;
} obc_route_slot;

typedef struct {
    uint32_t text_id;
    uint16_t layer;
    bool is_upright;
    obc_box box_px;
} obc_shown_label;

typedef struct {
    obc_map_file *file;
    const obc_restyle *restyle; /* NULL, unless the owner sets one */
    obc_library *library;       /* these two are NULL unless the map is drawn as a chart */
    obc_chart *chart;

    char *texts; /* these two once stats have needed them */
    GStrv layer_names;
    obc_label_listener label_listener;
    VEC(obc_shown_label) labels;
    obc_route_slot route;
    obc_route_slot detour;
    obc_trail_replay trail;
    obc_status theme_status;
    obc_renderer renderer;
    obc_camera previous_camera;
    obc_picture picture;
    double render_us;
} obc_frame_context;

obc_frame_context *obc_frame_context_new(const obc_map_file *map, bool counts_rows, GError **error);
void obc_frame_context_free(obc_frame_context *context);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(obc_frame_context, obc_frame_context_free)

/* From now on the map's cells are drawn with this library, which may be NULL, and must last. */
bool obc_frame_context_use_library(obc_frame_context *context, obc_library *library,
                                   GError **error);

/* Faults are in the renderer's stats. The record's name is a copy. */
obc_frame_record obc_frame_draw(obc_frame_context *context, const obc_frame_spec *spec,
                                bool is_cold);

/* Another engine calls these two instead. Between them it fills each band of `picture`, and leaves
 * its counts in the renderer's stats. */
obc_overlay obc_frame_begin(obc_frame_context *context, const obc_frame_spec *spec, bool is_cold);
obc_frame_record obc_frame_end(obc_frame_context *context, const obc_frame_spec *spec);

/* These speak of the last frame. */
bool obc_frame_saw_the_map(const obc_frame_context *context);
bool obc_frame_blame_damage(const obc_frame_context *context, const obc_frame_spec *spec,
                            GError **error);
cJSON *obc_frame_stats_json(obc_frame_context *context, const obc_frame_spec *spec,
                            const obc_frame_record *frame);

#endif
