/* Where the pictures go: into a folder with a manifest, or one after another into a file or pipe.
 */
#ifndef OBC_HOST_FRAMES_FRAME_SINK_H
#define OBC_HOST_FRAMES_FRAME_SINK_H

#include "host/frames/manifest.h"
#include "host/os/output.h"
#include "host/os/staging.h"

typedef enum { OBC_SINK_NOTHING, OBC_SINK_FOLDER, OBC_SINK_STREAM } obc_frame_sink_kind;

typedef struct {
    obc_frame_sink_kind kind;
    obc_staging folder;
    obc_manifest previous;
    obc_output stream;
    GMutex lock;
    GCond turn_has_changed;
    size_t turn; /* the frame that the stream takes next */
} obc_frame_sink;

bool obc_frame_sink_open(obc_frame_sink *out, obc_frame_sink_kind kind, const char *path,
                         GError **error);

/* Opens the file for --stats, unless the frames go there. */
bool obc_frame_sink_open_stats(const obc_frame_sink *out, obc_output *stats, const char *path,
                               GError **error);

/* Any thread may call this, once for each index. With no `png`, the frame just gives up its turn.
 */
bool obc_frame_sink_add(obc_frame_sink *out, size_t index, const char *name, GBytes *png,
                        GError **error);

/* Puts everything in place, and says so. */
bool obc_frame_sink_commit(obc_frame_sink *out, const obc_manifest *frames, bool has_pictures,
                           GError **error);

void obc_frame_sink_clear(obc_frame_sink *out);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(obc_frame_sink, obc_frame_sink_clear)

#endif
