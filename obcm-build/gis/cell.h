/* Reads S-57 cells, through GDAL. */
#ifndef OBCM_BUILD_GIS_CELL_H
#define OBCM_BUILD_GIS_CELL_H

#include "chart/cells.h"
#include "gis/cell_files.h"
#include "gis/features.h"

typedef struct {
    const char *class_name;
    obc_kind kind;
    VEC(obc_attribute) attributes;
    path_list geometry;     /* rings, lines, or one path of all its points */
    VEC(int32_t) depths_cm; /* of soundings */
} cell_object;

typedef struct {
    cell_issue issue;
    uint32_t scale; /* its denominator */
    GStringChunk *texts;
    VEC(cell_object) objects;
} chart_cell;

typedef VEC(chart_cell) cell_list;

/* The objects also become shapes, as those of any GIS file do. */
bool cell_read(const gis_list *files, const gis_source *source, const feature_settings *settings,
               cell_list *cells, GError **error);
void cell_list_clear(cell_list *cells);

/* Gives the object in the form that obc_attribute_text and the like take. */
static inline obc_chart_object cell_object_view(const cell_object *object)
{
    return (obc_chart_object){object->class_name, object->kind, object->attributes.items,
                              .attribute_count = (uint32_t)object->attributes.count};
}

#endif
