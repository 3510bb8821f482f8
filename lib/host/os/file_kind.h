/* The kinds of file that the programs write, and how to tell an older one by its first bytes. */
#ifndef OBC_HOST_OS_FILE_KIND_H
#define OBC_HOST_OS_FILE_KIND_H

#include "host/os/message.h"

typedef enum {
    OBC_FILE_MAP,
    OBC_FILE_ROUTE,
    OBC_FILE_GPX, /* these three are routes that obc-route wrote, and not someone's recordings */
    OBC_FILE_FIT,
    OBC_FILE_RECORDING,
    OBC_FILE_GEOJSON,
    OBC_FILE_PICTURE,
    OBC_FILE_FRAME, /* a picture that one of our programs encoded */
    OBC_FILE_WORLD,
    OBC_FILE_GIS_NOTES, /* what GDAL keeps beside a picture */
    OBC_FILE_TILEJSON,
    OBC_FILE_MBTILES,
    OBC_FILE_MANIFEST,
    OBC_FILE_STATS,
    OBC_FILE_REPAIRS,
    OBC_FILE_DESCRIPTION, /* what --info, --check or --dump prints */
    OBC_FILE_DIFF_REPORT,
    OBC_FILE_PLAN, /* these two are of a sharded build */
    OBC_FILE_PART,
} obc_file_kind;

#define OBC_PART_MAGIC "OBCPART"

/* Returns a name for the kind that suits a message, such as "a map". */
const char *obc_file_kind_noun(obc_file_kind kind);

/* An empty file is of every kind, and an unreadable one is of none. */
bool obc_file_is_of_kind(const char *path, obc_file_kind kind);

/* Returns false if the name has the ending of another well-known format, such as x.svg for a
 * PNG. */
bool obc_name_suits_kind(const char *path, obc_file_kind kind);

#endif
