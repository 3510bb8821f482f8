/* Where the pictures go: into a folder with a manifest, or one after another into a file or pipe.
 */
#ifndef OBC_HOST_FRAMES_FRAME_SINK_H
#define OBC_HOST_FRAMES_FRAME_SINK_H

#include "host/frames/manifest.h"
#include "host/os/output.h"
#include "host/os/staging.h"

typedef enum { OBC_DELIVER_NOTHING, OBC_DELIVER_FOLDER, OBC_DELIVER_STREAM } obc_delivery_kind;

typedef struct {
    obc_delivery_kind kind;
    obc_staging folder;
    obc_manifest previous;
    obc_output stream;
    GMutex lock;
    GCond turn_has_changed;
    size_t turn; /* the frame that the stream takes next */
} obc_delivery;

bool obc_delivery_open(obc_delivery *out, obc_delivery_kind kind, const char *path, GError **error);

/* Opens the file for --stats, unless the frames go there. */
bool obc_delivery_open_stats(const obc_delivery *out, obc_output *stats, const char *path,
                             GError **error);

/* Any thread may call this, once for each index. With no `png`, the frame just gives up its turn.
 */
bool obc_delivery_add(obc_delivery *out, size_t index, const char *name, GBytes *png,
                      GError **error);

/* Puts everything in place, and says so. */
bool obc_delivery_commit(obc_delivery *out, const obc_manifest *frames, bool has_pictures,
                         GError **error);

void obc_delivery_clear(obc_delivery *out);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(obc_delivery, obc_delivery_clear)

#endif
