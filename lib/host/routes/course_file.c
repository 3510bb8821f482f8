#include "host/routes/course_file.h"

#include <math.h>
#include <zip.h>

#include "host/codec/json.h"
#include "host/codec/xml.h"
#include "host/os/cli.h"
#include "host/os/path.h"
#include "host/routes/fit_read.h"
#include "host/routes/markup.h"

/* FIT, JSON and zip files are read whole. */
#define MOST_BYTES OBC_MAX_JSON_BYTES

bool obc_is_course_name(const char *path)
{
    static const char *const endings[] = {".gpx", ".fit", ".tcx", ".kml", ".kmz", ".geojson"};
    g_autofree char *inner =
        g_strndup(path, strlen(path) - (obc_path_has_ending(path, ".gz") ? strlen(".gz") : 0));
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        if (obc_path_has_ending(inner, endings[i]))
            return true;
    }
    return false;
}

static double number_in(const char *text)
{
    double number = 0;
    return obc_parse_numbers(text, &number, 1) ? number : NAN;
}

static void tell_leaf(obc_markup *reader, const char *name, const char *text)
{
    obc_markup_open(reader, name);
    obc_markup_text(reader, text, strlen(text));
    obc_markup_close(reader);
}

static void check_reader(obc_xml *xml)
{
    const obc_markup *reader = xml->context;
    if (reader->problem[0] != '\0')
        obc_xml_fail(xml, "%s", reader->problem);
}

static void on_start(obc_xml *xml, const char *name, const char **attributes)
{
    obc_markup_open(xml->context, name);
    for (; *attributes; attributes += 2) {
        char key[sizeof *((obc_markup *)xml->context)->path] = "@";
        g_strlcat(key, attributes[0], sizeof key);
        tell_leaf(xml->context, key, attributes[1]);
    }
    check_reader(xml);
}

static void on_end(obc_xml *xml, const char *name)
{
    (void)name;
    obc_markup_close(xml->context);
    check_reader(xml);
}

static void on_text(obc_xml *xml, const char *text, size_t size)
{
    obc_markup_text(xml->context, text, size);
}

/* A comment within an element's text must not break that text. */
static void on_comment(obc_xml *xml, const char *text)
{
    if (xml->depth <= 1)
        tell_leaf(xml->context, "#", text);
}

static void tell_json(obc_markup *reader, const cJSON *value)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    const char *text = cJSON_IsNumber(value)
                           ? g_ascii_dtostr(number, sizeof number, value->valuedouble)
                       : cJSON_IsString(value) ? value->valuestring
                                               : "";
    obc_markup_open(reader, value->string ? value->string : "");
    obc_markup_text(reader, text, strlen(text));
    for (const cJSON *part = value->child; part; part = part->next)
        tell_json(reader, part);
    obc_markup_close(reader);
}

static void read_markup(obc_course *course, obc_stream *stream, bool is_json, GError **error)
{
    static const obc_xml_handlers handlers = {
        .start = on_start, .end = on_end, .text = on_text, .comment = on_comment};
    const char *path = obc_stream_path(stream);
    g_autofree obc_markup *reader = g_new(obc_markup, 1);
    obc_markup_start(reader, course, number_in);
    g_autoptr(GBytes) text = is_json ? obc_stream_read_all(stream, MOST_BYTES, error) : NULL;
    g_autoptr(cJSON) json =
        text ? obc_json_parse(path, g_bytes_get_data(text, NULL), g_bytes_get_size(text), error)
             : NULL;
    if (json)
        tell_json(reader, json);
    else if (!is_json)
        obc_xml_parse(stream, &handlers, reader, error);
    obc_markup_end(reader);
    if (reader->problem[0] != '\0')
        obc_fail(error, "%s: %s", path, reader->problem);
}

static void read_fit(obc_course *course, obc_stream *stream, GError **error)
{
    g_autoptr(GBytes) bytes = obc_stream_read_all(stream, MOST_BYTES, error);
    if (!bytes)
        return;
    const obc_fit_state state =
        obc_fit_read(course, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    if (state == OBC_FIT_DAMAGED)
        obc_fail(error, "%s: the FIT file is damaged or truncated; copy or export it again",
                 obc_stream_path(stream));
    else if (state == OBC_FIT_CUT_SHORT && course->points.count > 0)
        obc_warn("%s: the recording is cut short, so the route ends where it does",
                 obc_stream_path(stream));
}

static void read_unpacked(obc_course *course, obc_stream *stream, GError **error)
{
    size_t size = 0;
    const char *head = obc_stream_head(stream, &size);
    /* This passes over a byte order mark, and the zeros of UTF-16. */
    size_t start = 0;
    while (start < size && !g_ascii_isgraph(head[start]))
        start++;
    if (obc_is_fit(head, size))
        read_fit(course, stream, error);
    else if (start == size || strchr("<{[", head[start]))
        read_markup(course, stream, head[start] == '{' || head[start] == '[', error);
    else
        obc_fail(error, "%s: this is not a route in " OBC_COURSE_FORMATS, obc_stream_path(stream));
}

typedef struct {
    size_t course_count;
    zip_int64_t first_course;
    bool has_shapefile;
} zip_survey;

/* A Mac adds hidden files. */
static zip_survey survey(zip_t *zip)
{
    zip_survey found = {.first_course = -1};
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip, 0); i++) {
        const char *path = zip_get_name(zip, (zip_uint64_t)i, 0);
        g_autofree char *name = g_path_get_basename(path ? path : "");
        found.has_shapefile |= obc_path_has_ending(name, ".shp");
        if (name[0] != '.' && obc_is_course_name(name) && found.course_count++ == 0)
            found.first_course = i;
    }
    return found;
}

bool obc_is_course_zip(const char *path)
{
    zip_t *zip = zip_open(path, ZIP_RDONLY, NULL);
    if (!zip)
        return false;
    const zip_survey found = survey(zip);
    zip_discard(zip);
    return found.course_count > 0 && !found.has_shapefile;
}

static GBytes *unpack_course(zip_t *zip, const char *path, GError **error)
{
    /* A KMZ's main file is its first, and Google Earth calls it doc.kml. */
    const zip_survey found = survey(zip);
    const zip_int64_t main_index = zip_name_locate(zip, "doc.kml", ZIP_FL_NOCASE);
    const zip_int64_t index = main_index >= 0 ? main_index : found.first_course;
    if (found.course_count > 1 && main_index < 0 && !obc_path_has_ending(path, ".kmz")) {
        obc_fail(error, "%s: this zip holds %zu routes; unpack it first", path, found.course_count);
        return NULL;
    }
    zip_stat_t entry;
    if (index < 0 || zip_stat_index(zip, (zip_uint64_t)index, 0, &entry) != 0 ||
        entry.size > MOST_BYTES) {
        obc_fail(error, "%s: this zip holds no route of up to %d MiB", path, MOST_BYTES >> 20);
        return NULL;
    }
    g_autofree char *bytes = g_malloc(entry.size + 1);
    zip_file_t *file = zip_fopen_index(zip, entry.index, 0);
    /* libzip reports a bad checksum only on the read after the last. */
    const bool is_whole = file && zip_fread(file, bytes, entry.size) == (zip_int64_t)entry.size &&
                          zip_fread(file, bytes + entry.size, 1) == 0;
    if (file)
        zip_fclose(file);
    if (is_whole)
        return g_bytes_new_take(g_steal_pointer(&bytes), entry.size);
    obc_fail(error, "%s: the zip is damaged or locked; download it again", path);
    return NULL;
}

GBytes *obc_course_unzip(obc_stream *stream, GError **error)
{
    const char *path = obc_stream_path(stream);
    g_autoptr(GBytes) packed = obc_stream_read_all(stream, MOST_BYTES, error);
    if (!packed)
        return NULL;
    zip_source_t *source =
        zip_source_buffer_create(g_bytes_get_data(packed, NULL), g_bytes_get_size(packed), 0, NULL);
    zip_t *zip = zip_open_from_source(source, ZIP_RDONLY, NULL);
    if (!zip) {
        zip_source_free(source);
        obc_fail(error, "%s: the zip is damaged or truncated; download it again", path);
        return NULL;
    }
    GBytes *bytes = unpack_course(zip, path, error);
    zip_discard(zip);
    return bytes;
}

static void read_zip(obc_course *course, obc_stream *stream, GError **error)
{
    const char *path = obc_stream_path(stream);
    g_autoptr(GBytes) bytes = obc_course_unzip(stream, error);
    g_autoptr(obc_stream) inner = bytes ? obc_stream_open_bytes(path, bytes, error) : NULL;
    if (inner)
        read_unpacked(course, inner, error);
}

bool obc_course_read(obc_course *course, obc_stream *stream, GError **error)
{
    const char *path = obc_stream_path(stream);
    *course = (obc_course){0};
    const bool is_zip = g_str_has_prefix(obc_stream_head(stream, &(size_t){0}), "PK");
    (is_zip ? read_zip : read_unpacked)(course, stream, error);
    if (*error)
        return false;
    const size_t dropped = obc_course_finish(course);
    g_autofree char *points = obc_count_text(dropped, "point");
    if (dropped > 0)
        obc_warn("%s: left out %s at 0, 0 or far from the rest, where the receiver had no fix",
                 path, points);
    return course->points.count > 0 ||
           obc_fail(error, "%s: has no track or route points, and no waypoints", path);
}

GBytes *obc_route_compile(const obc_course *course, const char *name, GError **error)
{
    const byte_list file = obc_route_write(course);
    if (file.count > 0)
        return g_bytes_new_take(file.items, file.count);
    obc_fail(error, "%s: longer than %d km, or more than once round the Earth; split it", name,
             OBC_MAX_ROUTE_KM);
    return NULL;
}
