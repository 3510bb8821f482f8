#include "gis/cell.h"

#include "chart/procedures.h"
#include "gis/gis_file.h"
#include "host/codec/position.h"
#include "host/os/progress.h"

typedef struct {
    chart_cell cell;
    feature_layer layer;
    GPtrArray *keys;
    geometry_parts parts;
} cell_reader;

/* GDAL lists these fields of a feature's record along with its attributes. */
static bool is_attribute(const char *key)
{
    return strlen(key) != 4;
}

static void keep_geometry(cell_object *object, feature_geometry geometry, const double *depths_m)
{
    for (size_t i = 0, part = 1; i < geometry.count; i++) {
        const obc_point at = obc_position_from_degrees(geometry.x[i], geometry.y[i]);
        if (object->kind == OBC_POINT) {
            vec_push(&object->geometry.points, at);
            vec_push(&object->depths_cm, obc_depth_cm(depths_m[i]));
            continue;
        }
        path_list_add_point(&object->geometry, at);
        if (i + 1 ==
            (part < geometry.part_count ? (size_t)geometry.part_starts[part] : geometry.count)) {
            (object->kind == OBC_AREA ? path_list_end_ring : path_list_end_line)(&object->geometry);
            part++;
        }
    }
    if (object->kind == OBC_POINT)
        vec_push(&object->geometry.ends, (uint32_t)geometry.count);
}

/* A style sees each sounding as a point of its own, with a DEPTH. */
static void add_shapes(cell_reader *reader, const cell_object *object, feature_geometry geometry,
                       GError **error)
{
    const bool has_depths = g_str_equal(object->class_name, "SOUNDG") && object->kind == OBC_POINT;
    for (size_t i = 0; i < (has_depths ? geometry.count : 1) && !*error; i++) {
        char depth[G_ASCII_DTOSTR_BUF_SIZE];
        for (size_t j = 0; j < object->attributes.count; j++)
            vec_push(&reader->layer.tags,
                     (tag){object->attributes.items[j].key, object->attributes.items[j].value});
        vec_push(&reader->layer.tags,
                 (tag){"PRIM",
                       object->kind == OBC_POINT ? "1" : (object->kind == OBC_LINE ? "2" : "3")});
        if (has_depths)
            vec_push(&reader->layer.tags,
                     (tag){"DEPTH", g_ascii_formatd(depth, sizeof depth, "%g",
                                                    object->depths_cm.items[i] / 100.0)});
        feature_layer_add(&reader->layer,
                          has_depths ? (feature_geometry){SOURCE_POINT, geometry.x + i,
                                                          geometry.y + i, 1, NULL, 0}
                                     : geometry,
                          (int64_t)reader->cell.objects.count, error);
    }
}

static void read_feature(cell_reader *reader, gdal_feature *feature, GError **error)
{
    static const source_geometry sources[] = {SOURCE_POINT, SOURCE_LINE, SOURCE_AREA};
    static const obc_kind kinds[] = {OBC_POINT, OBC_LINE, OBC_AREA};
    GStringChunk *texts = reader->cell.texts;
    gdal_geometry *whole = gdal.OGR_F_GetGeometryRef(feature);
    const int dimension = whole ? gdal.OGR_G_GetDimension(whole) : 0;
    const bool is_identity = g_str_equal(reader->layer.name, "DSID");
    cell_object object = {g_string_chunk_insert_const(texts, reader->layer.name),
                          .kind = kinds[dimension]};
    for (guint i = 0; i < reader->keys->len; i++) {
        const char *key = reader->keys->pdata[i];
        g_autofree char *value = gdal_field_text(feature, (int)i);
        if (value && is_identity && g_str_equal(key, "DSPM_CSCL"))
            reader->cell.scale = (uint32_t)g_ascii_strtoull(value, NULL, 10);
        /* GDAL has this layer for the classes that it does not know. */
        else if (value && g_str_equal(reader->layer.name, "Generic") && g_str_equal(key, "OBJL"))
            object.class_name = g_string_chunk_insert_const(texts, value);
        else if (value && whole && is_attribute(key))
            vec_push(&object.attributes, (obc_attribute){g_string_chunk_insert_const(texts, key),
                                                         g_string_chunk_insert_const(texts, value),
                                                         gdal_field_is_number(feature, (int)i)});
    }
    const feature_geometry geometry =
        whole ? geometry_parts_take(&reader->parts, whole, sources[dimension])
              : (feature_geometry){0};
    if (geometry.count == 0) {
        vec_free(&object.attributes);
        return;
    }
    keep_geometry(&object, geometry, reader->parts.z.items);
    vec_push(&reader->cell.objects, object);
    add_shapes(reader, &object, geometry, error);
    reader->layer.settings->totals->record_count++;
}

static void read_layers(cell_reader *reader, const gdal_file *file,
                        const feature_settings *settings, GError **error)
{
    const int count = gdal.GDALDatasetGetLayerCount(file->dataset);
    for (int i = 0; i < count && !*error; i++) {
        gdal_layer *layer = gdal.GDALDatasetGetLayer(file->dataset, i);
        g_autoptr(GPtrArray) keys = reader->keys = gdal_field_names(layer);
        feature_layer_open(&reader->layer, file->name, gdal.OGR_L_GetName(layer), keys, settings);
        reader->layer.system.lack = "is off the Earth";
        for (gdal_feature *feature = NULL; !*error && (feature = gdal_next_feature(layer));) {
            read_feature(reader, feature, error);
            gdal.OGR_F_Destroy(feature);
        }
        feature_layer_close(&reader->layer);
        obc_progress_set((double)i / count);
    }
    if (gdal_file_check(file, error) && reader->cell.scale == 0)
        obc_fail(error, "%s: this cell states no scale; is it an update with the wrong name?",
                 file->name);
}

static void cell_clear(chart_cell *cell)
{
    for (size_t i = 0; i < cell->objects.count; i++) {
        vec_free(&cell->objects.items[i].attributes);
        vec_free(&cell->objects.items[i].depths_cm);
        path_list_clear(&cell->objects.items[i].geometry);
    }
    vec_free(&cell->objects);
    g_string_chunk_free(cell->texts);
}

bool cell_read(const gis_list *files, const gis_source *source, const feature_settings *settings,
               cell_list *cells, GError **error)
{
    cell_reader reader = {0};
    g_autoptr(GPtrArray) parts = cell_files_load(files, source, &reader.cell.issue, error);
    const cell_issue *issue = &reader.cell.issue;
    if (!parts)
        return false;
    if (issue->edition == 0) {
        obc_warn("%s: this cell was cancelled by update %u, and is left out", source->name,
                 issue->update);
        return true;
    }
    for (size_t i = 0; i < cells->count; i++) {
        const cell_issue *other = &cells->items[i].issue;
        if (g_str_equal(other->name, issue->name))
            return (other->edition == issue->edition && other->update == issue->update) ||
                   obc_fail(error, "%s: is edition %u, but edition %u is given too; keep the later",
                            source->name, issue->edition, other->edition);
    }
    /* GDAL looks for updates from number 1, whichever one the base has reached. */
    g_auto(gdal_file) file = {.name = source->name, .needs_catalogues = true};
    for (guint i = 0; i < parts->len && !*error; i++) {
        g_autofree char *name = g_strdup_printf("cell.%03u", i);
        gdal_file_add(&file, name, parts->pdata[i], error);
    }
    if (*error || !gdal_file_open(&file, "cell", (const char *[]){"S57", NULL},
                                  (const char *[]){"LIST_AS_STRING=YES", "LNAM_REFS=OFF",
                                                   "RECODE_BY_DSSI=YES", NULL},
                                  error))
        return false;
    reader.cell.texts = g_string_chunk_new(4096);
    read_layers(&reader, &file, settings, error);
    geometry_parts_clear(&reader.parts);
    vec_push(cells, reader.cell);
    return !*error;
}

void cell_list_clear(cell_list *cells)
{
    for (size_t i = 0; i < cells->count; i++)
        cell_clear(&cells->items[i]);
    vec_free(cells);
}
