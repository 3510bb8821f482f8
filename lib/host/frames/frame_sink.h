/* Where a run's pictures go: into a folder with a manifest, or one after another into a file or a
 * pipe. */
#ifndef OBC_HOST_FRAMES_FRAME_SINK_H
#define OBC_HOST_FRAMES_FRAME_SINK_H

#include "host/frames/camera_script.h"
#include "host/frames/manifest.h"
#include "host/frames/script_options.h"

typedef struct {
    const obc_script_options *options;
    obc_outputs *outputs;
    FILE *stats_file;    /* NULL without --stats */
    FILE *manifest_file; /* NULL unless the frames go into a folder */
    obc_manifest previous;
    obc_output **pictures; /* in a folder, one for each frame */
    obc_output *stream;    /* otherwise, one for them all */
    GMutex lock;
    GCond turn_has_changed;
    size_t turn; /* the frame that the stream takes next */
} obc_frame_sink;

/* Claims every file that the script will write, so that a refusal comes before any drawing. The
 * options must have an output path. */
bool obc_frame_sink_open(obc_frame_sink *sink, const obc_script_options *options,
                         const obc_camera_script *script, GError **error);

/* Adds the next bytes of a frame's PNG. Several threads may each work on a frame, if the frames are
 * started in order. */
bool obc_frame_sink_add(obc_frame_sink *sink, size_t index, GBytes *png, GError **error);

/* Every frame must be ended, even one that failed, since a later one may be waiting for it. */
void obc_frame_sink_end(obc_frame_sink *sink, size_t index);

/* Puts everything in place, and says so. */
bool obc_frame_sink_commit(obc_frame_sink *sink, const obc_manifest *frames, GError **error);

void obc_frame_sink_clear(obc_frame_sink *sink);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(obc_frame_sink, obc_frame_sink_clear)

#endif
