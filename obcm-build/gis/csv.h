/* What a table from a spreadsheet needs before and after GDAL has split it into fields. */
#ifndef OBCM_BUILD_GIS_CSV_H
#define OBCM_BUILD_GIS_CSV_H

#include "gis/gdal.h"

/* Returns the text from its header on, with one more column, which catches a row that has too many
 * fields. GDAL would drop those in silence. */
GBytes *csv_prepare(const char *name, GBytes *text, GError **error);

typedef struct {
    const char *name; /* of the file */
    const GPtrArray *keys;
    int axes[2]; /* the columns of east and north; negative if a column has WKT instead */
    bool says_degrees;
} csv_columns;

bool csv_find_columns(csv_columns *table, bool has_wkt, GError **error);

typedef enum { CSV_BLANK, CSV_WITHOUT_POSITION, CSV_POSITION } csv_row;

/* `number` is for messages. */
csv_row csv_read_position(const csv_columns *table, gdal_feature *row, int64_t number,
                          double position[2], GError **error);

#endif
