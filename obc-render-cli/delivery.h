/* Where the pictures go: into a folder with a manifest, or one after another into a file or pipe.
 */
#ifndef OBC_RENDER_CLI_DELIVERY_H
#define OBC_RENDER_CLI_DELIVERY_H

#include "host/manifest.h"
#include "host/output.h"
#include "host/staging.h"

typedef enum { DELIVER_NOTHING, DELIVER_FOLDER, DELIVER_STREAM } delivery_kind;

typedef struct {
    delivery_kind kind;
    obc_staging folder;
    obc_manifest previous;
    obc_output stream;
    GMutex lock;
    GCond turn_has_changed;
    size_t turn; /* the frame that the stream takes next */
} delivery;

bool delivery_open(delivery *out, delivery_kind kind, const char *path, GError **error);

/* Any thread may call this, once for each index. With no `png`, the frame just gives up its turn.
 */
bool delivery_add(delivery *out, size_t index, const char *name, GBytes *png, GError **error);

/* Puts everything in place, and says so. */
bool delivery_commit(delivery *out, const obc_manifest *frames, bool has_pictures, GError **error);

void delivery_clear(delivery *out);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(delivery, delivery_clear)

#endif
