/* Checks an S-57 cell and its updates before GDAL reads them, since GDAL passes over a missing
 * update, or the missing end of a file, without a word. */
#ifndef OBCM_BUILD_GIS_CELL_FILES_H
#define OBCM_BUILD_GIS_CELL_FILES_H

#include "gis/gis_list.h"

typedef struct {
    char name[16];
    char issue_date[9]; /* YYYYMMDD */
    uint32_t edition;   /* 0 if the cell has been cancelled */
    uint32_t update;
} cell_issue;

/* Returns the bytes of the base and then of each update that applies, in order. */
GPtrArray *cell_files_load(const gis_list *list, const gis_source *base, cell_issue *issue,
                           GError **error);

#endif
