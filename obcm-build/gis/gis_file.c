#include "gis/gis_file.h"

#include "gis/csv.h"
#include "host/os/path.h"
#include "host/os/progress.h"

enum { NO_GEOMETRY = 100 }; /* GDAL's type of a layer that is only a table */

static const struct {
    const char *noun;
    const char *ending;
    bool is_text;
    const char *drivers[3];
    const char *options[4];
} FORMATS[] = {
    [FORMAT_GEOJSON] =
        {"GeoJSON", ".geojson", true, {"GeoJSON", "GeoJSONSeq"}, {"DATE_AS_STRING=YES"}},
    [FORMAT_KML] = {"KML", ".kml", false, {"LIBKML", "KML"}, {NULL}},
    [FORMAT_GEOPACKAGE] = {"GeoPackage", ".gpkg", false, {"GPKG"}, {"IMMUTABLE=YES"}},
    [FORMAT_FLATGEOBUF] = {"FlatGeobuf", ".fgb", false, {"FlatGeobuf"}, {NULL}},
    [FORMAT_CSV] = {"CSV",
                    ".csv",
                    true,
                    {"CSV"},
                    {"HEADERS=YES", "GEOM_POSSIBLE_NAMES=geometry,geom,the_geom,wkt"}},
};

static bool is_polygon(gdal_geometry *geometry)
{
    const char *type = gdal.OGR_G_GetGeometryName(geometry);
    return g_str_equal(type, "POLYGON") || g_str_equal(type, "TRIANGLE");
}

static void add_parts(geometry_parts *parts, gdal_geometry *geometry, int dimension, bool is_ring)
{
    const int own_dimension = is_ring ? 2 : gdal.OGR_G_GetDimension(geometry);
    const int member_count = own_dimension < dimension ? 0 : gdal.OGR_G_GetGeometryCount(geometry);
    for (int i = 0; i < member_count; i++)
        add_parts(parts, gdal.OGR_G_GetGeometryRef(geometry, i), dimension, is_polygon(geometry));
    if (member_count > 0 || own_dimension != dimension || gdal.OGR_G_IsEmpty(geometry))
        return;
    const size_t start = parts->x.count;
    const size_t end = start + (size_t)gdal.OGR_G_GetPointCount(geometry);
    vec_resize(&parts->x, end);
    vec_resize(&parts->y, end);
    vec_resize(&parts->z, end);
    gdal.OGR_G_GetPoints(geometry, parts->x.items + start, sizeof(double), parts->y.items + start,
                         sizeof(double), parts->z.items + start, sizeof(double));
    if (dimension > 0)
        vec_push(&parts->starts, (int)start);
}

feature_geometry geometry_parts_take(geometry_parts *parts, gdal_geometry *geometry,
                                     source_geometry kind)
{
    parts->x.count = parts->y.count = parts->z.count = parts->starts.count = 0;
    gdal_geometry *linear = gdal.OGR_G_HasCurveGeometry(geometry, false)
                                ? gdal.OGR_G_GetLinearGeometry(geometry, 0, NULL)
                                : NULL;
    add_parts(parts, linear ? linear : geometry, kind == SOURCE_AREA ? 2 : kind == SOURCE_LINE,
              false);
    if (linear)
        gdal.OGR_G_DestroyGeometry(linear);
    return (feature_geometry){kind,           parts->x.items,      parts->y.items,
                              parts->x.count, parts->starts.items, parts->starts.count};
}

void geometry_parts_clear(geometry_parts *parts)
{
    vec_free(&parts->x);
    vec_free(&parts->y);
    vec_free(&parts->z);
    vec_free(&parts->starts);
}

typedef struct {
    const gis_source *source;
    gdal_file file;
    feature_layer layer;
    GPtrArray *keys;
    GPtrArray *values;
    csv_columns table;
    geometry_parts parts;
    size_t placed_count; /* of the layer's features */
    size_t unplaced_count;
    int64_t first_unplaced;
} gis_reader;

static bool add_geometry(gis_reader *reader, gdal_feature *feature, feature_geometry geometry,
                         int64_t number, GError **error)
{
    g_ptr_array_set_size(reader->values, 0);
    for (guint i = 0; i < reader->keys->len; i++) {
        const char *key = reader->keys->pdata[i];
        char *value =
            feature_layer_wants(&reader->layer, key) ? gdal_field_text(feature, (int)i) : NULL;
        g_ptr_array_add(reader->values, value);
        if (value)
            vec_push(&reader->layer.tags, (tag){key, value});
    }
    return feature_layer_add(&reader->layer, geometry, number, error);
}

static void read_feature(gis_reader *reader, gdal_feature *feature, int64_t number, GError **error)
{
    static const source_geometry kinds[] = {SOURCE_AREA, SOURCE_LINE, SOURCE_POINT};
    double at[2];
    const csv_row row = reader->source->format == FORMAT_CSV
                            ? csv_read_position(&reader->table, feature, number + 1, at, error)
                            : CSV_WITHOUT_POSITION;
    if (row == CSV_BLANK)
        return;
    bool is_placed =
        row == CSV_POSITION &&
        add_geometry(reader, feature, (feature_geometry){SOURCE_POINT, &at[0], &at[1], 1, NULL, 0},
                     number, error);
    gdal_geometry *whole = gdal.OGR_F_GetGeometryRef(feature);
    for (size_t i = 0; whole && i < G_N_ELEMENTS(kinds) && !*error; i++) {
        const feature_geometry geometry = geometry_parts_take(&reader->parts, whole, kinds[i]);
        is_placed |= geometry.count > 0 && add_geometry(reader, feature, geometry, number, error);
    }
    reader->placed_count += is_placed;
    if (!is_placed && reader->unplaced_count++ == 0)
        reader->first_unplaced = number;
}

static bool open_system(gis_reader *reader, gdal_layer *layer, GError **error)
{
    const char *name = reader->layer.file_name;
    const char *crs = reader->layer.settings->crs;
    projection *system = &reader->layer.system;
    g_autofree char *declared = gdal_system_text(&reader->file, layer);
    reader->table = (csv_columns){.name = name, .keys = reader->keys};
    if (reader->source->format != FORMAT_CSV)
        return projection_open(system, name, declared, crs, error);
    return csv_find_columns(&reader->table, gdal.OGR_L_GetGeomType(layer) != NO_GEOMETRY, error) &&
           projection_open_beside(system, reader->source, crs, error);
}

static void warn_of_doubts(const gis_reader *reader)
{
    const char *name = reader->layer.file_name;
    const bool is_table = reader->source->format == FORMAT_CSV;
    g_autofree char *count = obc_count_text(reader->unplaced_count, is_table ? "row" : "feature");
    if (reader->placed_count > 0 && !reader->layer.system.to_degrees && !reader->table.says_degrees)
        obc_warn("%s: names no coordinate system, and is taken to be in degrees; if it is "
                 "not, " CRS_ADVICE,
                 name);
    if (reader->unplaced_count > 0)
        obc_warn("%s: left out %s without a position, starting with number %" G_GINT64_FORMAT, name,
                 count, reader->first_unplaced + is_table);
}

/* Returns how many of its features have a position. */
static size_t read_layer(gis_reader *reader, gdal_layer *layer, const char *name,
                         const feature_settings *settings, GError **error)
{
    const GPtrArray *keys = reader->keys;
    /* GDAL calls a placemark's name "Name". */
    if (reader->source->format == FORMAT_KML && keys->len > 0)
        *(char *)keys->pdata[0] = g_ascii_tolower(*(char *)keys->pdata[0]);
    g_autofree char *layer_name = g_utf8_make_valid(gdal.OGR_L_GetName(layer), -1);
    feature_layer_open(&reader->layer, name, layer_name, keys, settings);
    reader->placed_count = reader->unplaced_count = 0;
    open_system(reader, layer, error);
    const int64_t expected = gdal.OGR_L_GetFeatureCount(layer, false);
    int64_t count = 0;
    for (gdal_feature *feature = NULL; !*error && (feature = gdal_next_feature(layer));) {
        read_feature(reader, feature, ++count, error);
        gdal.OGR_F_Destroy(feature);
        obc_progress_set(expected > 0 ? (double)count / (double)expected : 0);
    }
    if (gdal_file_check(&reader->file, error) && reader->source->format == FORMAT_FLATGEOBUF &&
        count < expected)
        obc_fail(error,
                 "%s: is truncated; it ends after %" G_GINT64_FORMAT " of its %" G_GINT64_FORMAT
                 " features",
                 name, count, expected);
    if (!*error)
        warn_of_doubts(reader);
    settings->totals->record_count += reader->placed_count;
    feature_layer_close(&reader->layer);
    return reader->placed_count;
}

static void read_layers(gis_reader *reader, const feature_settings *settings, GError **error)
{
    const gis_source *source = reader->source;
    const int count = gdal.GDALDatasetGetLayerCount(reader->file.dataset);
    size_t total = 0;
    for (int i = 0; i < count && !*error; i++) {
        gdal_layer *layer = gdal.GDALDatasetGetLayer(reader->file.dataset, i);
        g_autoptr(GPtrArray) keys = gdal_field_names(layer);
        reader->keys = keys;
        /* A GeoPackage also has plain tables, such as QGIS's styles. */
        if (source->format == FORMAT_GEOPACKAGE && gdal.OGR_L_GetGeomType(layer) == NO_GEOMETRY)
            continue;
        g_autofree char *name = count > 1 ? g_strdup_printf("%s: layer \"%.60s\"", source->name,
                                                            gdal.OGR_L_GetName(layer))
                                          : g_strdup(source->name);
        const size_t placed_count = read_layer(reader, layer, name, settings, error);
        total += placed_count;
        /* In KML each folder is a layer, and many hold only other folders. */
        if (placed_count == 0 && count > 1 && source->format != FORMAT_KML && !*error)
            obc_warn("%s is empty", name);
    }
    if (total > 0 || *error)
        return;
    g_autofree char *why =
        count == 1
            ? g_strdup_printf("its layer \"%.60s\" is empty",
                              gdal.OGR_L_GetName(gdal.GDALDatasetGetLayer(reader->file.dataset, 0)))
            : g_strdup("it is empty, with no layer of points, lines or polygons");
    obc_warn("%s: %s", source->name, why);
}

static GBytes *as_utf8(const gis_source *source, const char *encoding, GError **error)
{
    gsize size = 0;
    const char *bytes = g_bytes_get_data(source->bytes, &size);
    g_autoptr(GError) cause = NULL;
    gsize good_bytes = 0;
    char *text = g_convert(bytes, (gssize)size, "UTF-8", encoding ? encoding : "UTF-8", &good_bytes,
                           &size, &cause);
    if (text && good_bytes == g_bytes_get_size(source->bytes) && strlen(text) == size)
        return g_bytes_new_take(text, size);
    g_free(text);
    if (g_error_matches(cause, G_CONVERT_ERROR, G_CONVERT_ERROR_NO_CONVERSION))
        obc_misuse(error,
                   "unknown encoding \"%.40s\"; name one that iconv -l lists with --encoding",
                   encoding);
    else
        obc_fail(error,
                 "%s: is not %s text; save it as UTF-8, or name its encoding with --encoding, such "
                 "as CP1252 or UTF-16",
                 source->name, encoding ? encoding : "UTF-8");
    return NULL;
}

/* Returns the file as GDAL should see it. */
static GBytes *prepare(const gis_source *source, const char *encoding, GError **error)
{
    g_autofree char *log = g_strconcat(source->path, "-wal", NULL);
    if (source->format == FORMAT_GEOPACKAGE && g_file_test(log, G_FILE_TEST_IS_REGULAR))
        obc_warn(
            "%s is open in another program, and its latest changes may be missing; close it there",
            source->name);
    if (!FORMATS[source->format].is_text)
        return g_bytes_ref(source->bytes);
    g_autoptr(GBytes) text = as_utf8(source, encoding, error);
    return text && source->format == FORMAT_CSV ? csv_prepare(source->name, text, error)
                                                : g_steal_pointer(&text);
}

bool gis_file_read(const gis_source *source, const feature_settings *settings, GError **error)
{
    g_autoptr(GBytes) bytes = prepare(source, settings->encoding, error);
    g_autofree char *stem = obc_path_stem(source->path);
    g_autofree char *base_name = g_strconcat(stem, FORMATS[source->format].ending, NULL);
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    gis_reader reader = {.source = source, .file.name = source->name, .values = values};
    if (bytes && gdal_file_add(&reader.file, base_name, bytes, error) &&
        gdal_file_open(&reader.file, FORMATS[source->format].noun, FORMATS[source->format].drivers,
                       FORMATS[source->format].options, error))
        read_layers(&reader, settings, error);
    gdal_file_close(&reader.file);
    geometry_parts_clear(&reader.parts);
    return !*error;
}
