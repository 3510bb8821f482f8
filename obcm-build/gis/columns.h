/* Reads the table in a shapefile's .dbf as tags. */
#ifndef OBCM_BUILD_COLUMNS_H
#define OBCM_BUILD_COLUMNS_H

#include "gis/features.h"
#include "gis/shapelib.h"

typedef struct {
    const char *name;
    DBFHandle table; /* NULL if the shapefile has none */
    GIConv to_utf8;
    GPtrArray *keys;
    GPtrArray *values; /* of the last record */
    bool has_warned;
} columns;

/* `encoding` overrides the one that the file declares, and may be NULL. */
bool columns_open(columns *table, const gis_source *source, const char *encoding,
                  int32_t record_count, GError **error);

bool columns_is_deleted(const columns *table, int32_t record);

/* Gives the layer the record's tags, which last until the next call. An empty field is an absent
 * tag. */
bool columns_read(columns *table, int32_t record, feature_layer *layer, GError **error);

void columns_clear(columns *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(columns, columns_clear)

#endif
