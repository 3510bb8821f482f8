/* One side of a comparison. */
#ifndef OBC_DIFF_FRAME_SET_H
#define OBC_DIFF_FRAME_SET_H

#include "host/codec/image.h"
#include "host/frames/manifest.h"

typedef enum {
    SET_PICTURE,
    SET_FOLDER,   /* its pictures are the truth, whatever a manifest beside them says */
    SET_MANIFEST, /* its hashes are the truth; pictures beside it only add detail */
} set_kind;

typedef struct {
    set_kind kind;
    const char *path;
    char *folder; /* where the pictures are */
    /* These are sorted by name. Of a picture, only the name is known until it is loaded. */
    obc_manifest frames;
    GHashTable *files; /* from a frame's name to the path of its picture */
} frame_set;

bool frame_set_open(frame_set *set, const char *path, GError **error);

/* Starts a set that does not exist yet, for --accept to create. The path's ending tells its
 * kind. */
void frame_set_init_absent(frame_set *set, const char *path);

void frame_set_clear(frame_set *set);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(frame_set, frame_set_clear)

/* Returns the path of the frame's picture, or NULL if it has none. */
const char *frame_set_file(const frame_set *set, const char *name);

/* Reads the frame's picture and completes its record. The image stays empty for a manifest's frame
 * whose picture is absent or out of date. */
bool frame_set_load(const frame_set *set, obc_frame_record *frame, obc_image *image,
                    GError **error);

#endif
