/* One thread's means of drawing frames, with either engine. */
#ifndef OBC_RENDER_CLI_PAINTER_H
#define OBC_RENDER_CLI_PAINTER_H

#include "gl/offscreen.h"
#include "options.h"

/* What all threads draw from. */
typedef struct {
    const render_options *options;
    obc_map_file *map;
    const obc_restyle *restyle; /* these two may be NULL */
    obc_library *library;
} paint_source;

/* It starts as all zero. */
typedef struct {
    obc_frame_context *context; /* from the first frame on */
    offscreen *gl;              /* with that engine, for which there is only one thread */
    GError *error;
} painter;

/* The caller frees the record's name. */
bool painter_draw(painter *worker, const paint_source *source, const obc_frame_spec *spec,
                  obc_png_target png, obc_frame_record *frame);

/* Passes on its error, if it has one. */
void painter_close(painter *worker, GError **error);

#endif
