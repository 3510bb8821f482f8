#include "gis/shapefile.h"

#include "gis/columns.h"
#include "host/os/path.h"
#include "host/os/progress.h"

static bool read_record(feature_layer *layer, SHPHandle file, columns *table, int32_t record,
                        GError **error)
{
    g_autoptr(SHPObject) object = SHPReadObject(file, record);
    if (!object)
        return obc_fail(error, "%s: shape %d is damaged or truncated; copy the file again",
                        layer->file_name, record);
    /* The Z and M types are the plain ones plus 10 and 20. */
    const bool is_area = object->nSHPType % 10 == SHPT_POLYGON;
    const bool is_line = object->nSHPType % 10 == SHPT_ARC;
    const bool is_point =
        object->nSHPType != SHPT_MULTIPATCH &&
        (object->nSHPType % 10 == SHPT_POINT || object->nSHPType % 10 == SHPT_MULTIPOINT);
    if ((!is_area && !is_line && !is_point) || (object->nParts == 0) != is_point ||
        object->nVertices == 0 || columns_is_deleted(table, record))
        return true;

    const feature_geometry geometry = {is_area ? SOURCE_AREA
                                               : (is_line ? SOURCE_LINE : SOURCE_POINT),
                                       object->padfX,
                                       object->padfY,
                                       (size_t)object->nVertices,
                                       object->panPartStart,
                                       (size_t)object->nParts};
    return columns_read(table, record, layer, error) &&
           feature_layer_add(layer, geometry, record, error);
}

bool shapefile_read(const gis_source *source, const feature_settings *settings, GError **error)
{
    g_autofree char *index_path = shapefile_sibling(source->path, ".shx");
    if (!obc_path_has_ending(source->path, ".shp"))
        return obc_fail(error, "%s: a shapefile's name must end in .shp", source->name);
    if (!index_path)
        return obc_fail(error, "%s: no .shx file is beside it; copy all the shapefile's parts",
                        source->name);
    SAHooks hooks = shapelib_hooks();
    g_autoptr(SHPInfo) file = SHPOpenLL(source->path, "rb", &hooks);
    if (!file)
        return obc_fail(error, "%s: it or its .shx file is damaged or truncated; copy them again",
                        source->name);

    int count = 0;
    int type = SHPT_NULL;
    SHPGetInfo(file, &count, &type, NULL, NULL);
    if (type == SHPT_MULTIPATCH)
        obc_warn("%s: its shapes are 3D surfaces, which cannot be drawn; convert them with "
                 "ogr2ogr -nlt MULTIPOLYGON",
                 source->name);
    g_autofree char *layer_name = g_path_get_basename(source->path);
    layer_name[strlen(layer_name) - strlen(".shp")] = '\0';
    g_auto(columns) table = {0};
    if (!columns_open(&table, source, settings->encoding, count, error))
        return false;
    feature_layer layer;
    feature_layer_open(&layer, source->name, layer_name, table.keys, settings);
    projection_open_beside(&layer.system, source, settings->crs, error);
    for (int32_t record = 0; record < count && !*error; record++) {
        read_record(&layer, file, &table, record, error);
        obc_progress_set((double)record / count);
    }
    settings->totals->record_count += (size_t)count;
    feature_layer_close(&layer);
    return !*error;
}
