#include "support/sketch.h"

#include "inspect/inspect.h"

static GString *nodes;
static GString *others;
static GHashTable *node_ids;
static int last_id;

static void free_text(void *text)
{
    g_string_free(text, true);
}

void sketch_begin(const char *bounds)
{
    nodes = keep(g_string_new("<?xml version='1.0' encoding='UTF-8'?>\n<osm version='0.6'>\n"),
                 free_text);
    others = keep(g_string_new(NULL), free_text);
    node_ids = keep(g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                    (GDestroyNotify)g_hash_table_unref);
    last_id = 0;
    if (!bounds)
        return;
    static const char *const names[] = {"minlon", "minlat", "maxlon", "maxlat"};
    char *at = (char *)bounds;
    g_string_append(nodes, "<bounds");
    for (size_t i = 0; i < 4; i++)
        g_string_append_printf(nodes, " %s='%.7f'", names[i], g_ascii_strtod(at, &at) / 1000);
    g_string_append(nodes, "/>\n");
}

static void add_pairs(const char *pairs, const char *before, const char *between)
{
    g_auto(GStrv) list = g_strsplit(pairs, " ", 0);
    for (char **pair = list; *pair; pair++) {
        const char *equals = strchr(*pair, '=');
        g_string_append_printf(others, " <%s='%.*s' %s='%s'/>\n", before, (int)(equals - *pair),
                               *pair, between, equals + 1);
    }
}

static guint node_at(char *text)
{
    if (strchr(text, '?'))
        return (guint)random_in(900000000, 999999999);
    const double x = g_ascii_strtod(text, &text);
    g_autofree char *position =
        g_strdup_printf("lat='%.7f' lon='%.7f'", g_ascii_strtod(text, NULL) / 1000, x / 1000);
    guint id = GPOINTER_TO_UINT(g_hash_table_lookup(node_ids, position));
    if (id == 0) {
        id = g_hash_table_size(node_ids) + 1;
        g_string_append_printf(nodes, "<node id='%u' version='1' %s/>\n", id, position);
        g_hash_table_insert(node_ids, g_steal_pointer(&position), GUINT_TO_POINTER(id));
    }
    return id;
}

int sketch_way(const char *tags, const char *points)
{
    g_auto(GStrv) list = g_strsplit_set(points, ",", 0);
    g_string_append_printf(others, "<way id='%d' version='1'>\n", ++last_id);
    for (char **point = list; *point; point++)
        g_string_append_printf(others, " <nd ref='%u'/>\n", node_at(*point));
    add_pairs(tags, "tag k", "v");
    g_string_append(others, "</way>\n");
    return last_id;
}

int sketch_box(const char *tags, double west, double south, double east, double north)
{
    return sketch_way(tags, format("%f %f, %f %f, %f %f, %f %f, %f %f", west, south, east, south,
                                   east, north, west, north, west, south));
}

void sketch_node(const char *tags, double x, double y)
{
    g_string_append_printf(others, "<node id='%u' version='1' lat='%.7f' lon='%.7f'>\n",
                           g_hash_table_size(node_ids) + 1, y / 1000, x / 1000);
    g_hash_table_add(node_ids, g_strdup_printf("node %u", g_hash_table_size(node_ids)));
    add_pairs(tags, "tag k", "v");
    g_string_append(others, "</node>\n");
}

void sketch_multipolygon(const char *tags, const char *members)
{
    sketch_relation(format("type=multipolygon%s%s", tags[0] ? " " : "", tags), members);
}

void sketch_relation(const char *tags, const char *members)
{
    g_string_append_printf(others, "<relation id='%d' version='1'>\n", ++last_id);
    add_pairs(members, "member type='way' role", "ref");

    add_pairs(tags, "tag k", "v");
    g_string_append(others, "</relation>\n");
}

void sketch_write(const char *name)
{
    write_text(name, format("%s%s</osm>\n", nodes->str, others->str));
}

const char *sketch_build(const char *options)
{
    sketch_write("sketch.osm");
    return run(format(
        "obcm-build -q sketch.osm --report report.tsv %s 2>&1 && obcm-build -q --check sketch.obcm",
        options));
}

GEOSContextHandle_t test_geos(void)
{
    static GEOSContextHandle_t context;
    if (!context)
        context = GEOS_init_r();
    return context;
}

static void free_geometry(void *geometry)
{
    GEOSGeom_destroy_r(test_geos(), geometry);
}

GEOSGeometry *keep_geometry(GEOSGeometry *geometry)
{
    require(geometry, "GEOS failed");
    return keep(geometry, free_geometry);
}

double area_of(const GEOSGeometry *geometry)
{
    double area = 0;
    GEOSArea_r(test_geos(), geometry, &area);
    return area * 1e6;
}

layer_dump dump_layer(const char *arguments, const char *layer)
{
    GEOSContextHandle_t context = test_geos();
    GEOSGeoJSONReader *reader = GEOSGeoJSONReader_create_r(context);
    VEC(GEOSGeometry *) parts = {0};
    layer_dump found = {0};
    const cJSON *feature = NULL;
    const cJSON *features =
        member(parse_json(run(format("obcm-build --dump %s", arguments))), "features");
    cJSON_ArrayForEach (feature, features) {
        if (!g_str_equal(member(member(feature, "properties"), "layer")->valuestring, layer))
            continue;
        g_autofree char *text = cJSON_PrintUnformatted(member(feature, "geometry"));
        GEOSGeometry *part = GEOSGeoJSONReader_readGeometry_r(context, reader, text);
        require(part && GEOSisValid_r(context, part) == 1, "invalid: %.900s", text);
        double length = 0;
        GEOSLength_r(context, part, &length);
        found.length += length * 1000;
        found.area += area_of(part);
        found.points += (size_t)GEOSGetNumCoordinates_r(context, part);
        vec_push(&parts, part);
    }
    found.count = parts.count;
    const GEOSGeometry *all = keep_geometry(GEOSGeom_createCollection_r(
        context, GEOS_GEOMETRYCOLLECTION, parts.items, (unsigned)parts.count));
    found.all = keep_geometry(GEOSUnaryUnion_r(context, all));
    vec_free(&parts);
    GEOSGeoJSONReader_destroy_r(context, reader);
    return found;
}

bool covers(layer_dump layer, double x, double y)
{
    return GEOSIntersects_r(
               test_geos(), layer.all,
               keep_geometry(GEOSGeom_createPointFromXY_r(test_geos(), x / 1000, y / 1000))) == 1;
}

bool passes_check(const void *bytes, size_t size)
{
    g_autoptr(GError) error = NULL;
    write_bytes("a.obcm", bytes, size);
    g_autoptr(obc_map_file) file = obc_map_file_open("a.obcm", &error);
    obc_set_quiet(true);
    return file && inspect_check(file, stdout, &error);
}
