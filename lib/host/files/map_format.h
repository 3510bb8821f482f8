/* An open map file, and the functions in which its two formats differ. */
#ifndef OBC_HOST_FILES_MAP_FORMAT_H
#define OBC_HOST_FILES_MAP_FORMAT_H

#include "host/os/message.h"
#include "obcm/map.h"

enum { OBC_SCAN_MAX_POINTS = 2048, OBC_SCAN_MAX_LAYERS = 512 };

#define OBC_EVERYWHERE ((obc_region){.box = {{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}}})

typedef struct {
    uint16_t layer;
    int8_t bridge_level;
    uint8_t coarsest;
    uint32_t stored_bytes;
    const obc_geometry *geometry;
} obc_stored_feature;

/* Places are visited only if `place` is set. What a function is given lasts only for the call. */
typedef struct {
    void (*feature)(void *context, const obc_stored_feature *feature);
    void (*place)(void *context, const obc_place *place);
    void *context;
    obc_faults faults;
} obc_map_scan;

typedef struct obc_map_file obc_map_file;

typedef struct {
    const char *name;
    bool is_ours;
    /* Returns OBC_ERR_VERSION if the file is in another format. */
    obc_status (*open)(obc_map_file *file, obc_storage storage);
    obc_status (*use_theme)(obc_map_file *file, uint32_t index);
    /* Visits a level's features, and returns its size in bytes with its labels and index. */
    uint64_t (*scan_level)(obc_map_file *file, uint32_t lod, obc_map_scan *scan);
    /* Checks the parts of the file that no scan reads. */
    bool (*check)(obc_map_file *file, GError **error);
} obc_map_format;

extern const obc_map_format OBC_OWN_FORMAT, OBC_UPSTREAM_FORMAT;
#define OBC_UPSTREAM_VERSIONS "upstream's 10 to 20"

struct obc_map_file {
    const obc_map_format *format;
    obc_scene *scene;
    obcm_cache *cache;
    obcm_map map;      /* in another format, it has only the version, and its sections are empty */
    void *reader;      /* another format's state, which is freed with the file */
    GStrv layer_names; /* these two are made up for a format that stores none, or else NULL */
    GStrv theme_names;
    bool is_cut_short;
    char *path;
    int descriptor;
    uint64_t size_bytes;
    uint8_t memory[OBCM_CACHE_BYTES];
    uint8_t *large_memory; /* takes its place, unless it is NULL */
};

#endif
