/* The list of frames that obc-render leaves beside them. */
#ifndef OBC_HOST_FRAMES_MANIFEST_H
#define OBC_HOST_FRAMES_MANIFEST_H

#include "host/codec/json.h"
#include "host/os/output.h"
#include "host/os/vec.h"

#define OBC_MANIFEST_FILE "manifest.json"

typedef struct {
    char *name; /* the picture is NAME.png */
    uint32_t width_px;
    uint32_t height_px;
    uint64_t hash;
    /* This is negative for a picture that no manifest lists, and the counts then mean nothing. */
    int32_t lod;
    uint32_t features_drawn;
    uint32_t features_dropped;
} obc_frame_record;

typedef VEC(obc_frame_record) obc_manifest;

void obc_manifest_clear(obc_manifest *manifest);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(obc_manifest, obc_manifest_clear)

/* Unknown keys are ignored, so that newer manifests can be read. */
bool obc_manifest_read(obc_manifest *manifest, const char *path, GError **error);

/* Reads a manifest that is about to be replaced. An absent or damaged one counts as empty, but
 * another program's file of that name is an error. */
bool obc_manifest_read_previous(obc_manifest *manifest, const char *path, GError **error);

void obc_manifest_print(const obc_manifest *manifest, FILE *file);

/* Returns a table from each name to its record, which is valid until the manifest changes. */
GHashTable *obc_manifest_index(const obc_manifest *manifest);

cJSON *obc_frame_record_json(const obc_frame_record *frame);

/* Returns the reason why this cannot name a file in the output folder, or NULL if it can. */
const char *obc_frame_name_fault(const char *name);

char *obc_frame_path(const char *folder, const char *name);

#endif
