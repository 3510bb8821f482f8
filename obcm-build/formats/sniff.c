#include "formats/sniff.h"

#include <string.h>

#include "host/os/path.h"
#include "host/routes/course_file.h"
#include "host/routes/fit_read.h"
#include "osm/osm_read.h"

#define MOST_UNPACKED_BYTES ((size_t)2 << 30)

typedef struct {
    const char *magic;
    const char *advice;
} stranger;

static const stranger STRANGERS[] = {
    {"OBCR", "this is a route already; draw it with obc-render --route, or give it with --around"},
    {"OBCM", "this is a map already; draw it with obc-render, or look into it with --info"},
    {"\xFF\xE0\x04o5", "this is an o5m file; convert it to PBF with osmium cat"},
    {"\xFD"
     "7zXZ",
     "this is compressed with xz; unpack it first"},
    {"\x28\xB5\x2F\xFD", "this is compressed with zstd; unpack it first"},
    {"7z\xBC\xAF", "this is a 7-Zip archive; unpack it first"},
};

/* Returns the name of the first element without its prefix, or NULL if the text is not XML. */
static char *root_element(const char *head, size_t size)
{
    /* Dropping NULs and similar bytes also makes ASCII text in UTF-16 readable. */
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < size; i++) {
        if (g_ascii_isprint(head[i]) || g_ascii_isspace(head[i]))
            g_string_append_c(text, g_ascii_tolower(head[i]));
    }
    if (g_strchug(text->str)[0] != '<')
        return NULL;
    g_autoptr(GRegex) element = g_regex_new(
        "<!--.*?(?:-->|$)(*SKIP)(*FAIL)|<(?:!doctype\\s+|\\w+:)?(\\w+)", G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(element, text->str, 0, &match) ? g_match_info_fetch(match, 1)
                                                        : g_strdup("");
}

static bool is_named(const char *path, const char *endings)
{
    g_autofree char *pattern = g_strdup_printf("\\.(%s)(\\.gz|\\.bz2)?$", endings);
    return g_regex_match_simple(pattern, path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static bool find_gis_format(const char *path, const char *head, size_t size, const char *root,
                            input_format *format)
{
    const char *text = head + strspn(head, "\xEF\xBB\xBF\x1E \t\r\n");
    const bool may_be_text = !root && !g_str_has_prefix(head, "PK\3\4");
    if (g_str_has_prefix(head, "SQLite format"))
        *format = FORMAT_GEOPACKAGE;
    else if (size >= 8 && memcmp(head, "fgb", 3) == 0 && memcmp(head + 4, "fgb", 3) == 0)
        *format = FORMAT_FLATGEOBUF;
    else if (g_strcmp0(root, "kml") == 0 || (g_str_has_prefix(head, "PK") && is_named(path, "kmz")))
        *format = FORMAT_KML;
    else if (may_be_text &&
             (is_named(path, "geojson[ls]?") ||
              (text[0] == '{' &&
               g_regex_match_simple("\"(Feature(Collection)?|features|coordinates)\"", text,
                                    G_REGEX_RAW, 0))))
        *format = FORMAT_GEOJSON;
    else if (may_be_text && is_named(path, "csv|tsv"))
        *format = FORMAT_CSV;
    else
        return false;
    return true;
}

bool sniff_format(const obc_stream *stream, input_format *format, GError **error)
{
    const char *path = obc_stream_path(stream);
    size_t size = 0;
    const char *head = obc_stream_head(stream, &size);
    g_autofree char *root = root_element(head, size);
    g_autofree char *lower = g_ascii_strdown(path, -1);
    if (g_str_has_suffix(lower, ".osh") || g_str_has_suffix(lower, ".osh.gz") ||
        g_str_has_suffix(lower, ".osh.bz2"))
        return obc_fail(error, "%s: " OSM_HISTORY_ADVICE, path);
    for (size_t i = 0; i < G_N_ELEMENTS(STRANGERS); i++) {
        if (g_str_has_prefix(head, STRANGERS[i].magic))
            return obc_fail(error, "%s: %s", path, STRANGERS[i].advice);
    }

    if (find_gis_format(path, head, size, root, format))
        return *format != FORMAT_GEOPACKAGE || (size >= 72 && memcmp(head + 68, "GP", 2) == 0) ||
               is_named(path, "gpkg") ||
               obc_fail(error, "%s: this is MBTiles or another database, and not a GeoPackage",
                        path);
    if (head[0] == '{')
        return obc_fail(error,
                        "%s: this is JSON, but not GeoJSON; ask Overpass for [out:xml], or give a "
                        "style with --style",
                        path);
    if (size >= 15 && memcmp(head + 6, "OSMHeader", 9) == 0)
        *format = FORMAT_OSM_PBF;
    else if (size >= 4 && memcmp(head, "\x00\x00\x27\x0A", 4) == 0)
        *format = FORMAT_SHAPEFILE;
    else if (g_str_has_prefix(head, "PK"))
        *format = FORMAT_ZIP;
    else if (g_strcmp0(root, "html") == 0)
        return obc_fail(error,
                        "%s: this is an HTML page, not map data; the download probably failed, so "
                        "open it in a browser to see why, and fetch the data again",
                        path);
    else if (obc_is_fit(head, size) ||
             (root &&
              g_strv_contains((const char *[]){"gpx", "trainingcenterdatabase", NULL}, root)))
        *format = FORMAT_COURSE;
    else if (root)
        *format = FORMAT_OSM_XML;
    else if (size > 24 && g_str_has_prefix(head + 5, "3LE1"))
        return obc_fail(
            error,
            "%s: this is part of a set of charts; name its folder, or a cell that ends in .000",
            path);
    else if (obc_path_has_ending(path, ".dbf") || obc_path_has_ending(path, ".prj"))
        return obc_fail(error, "%s: this is part of a shapefile; name the .shp beside it", path);
    else
        return obc_fail(error,
                        "%s: not OSM XML, OSM PBF or a shapefile, nor another format that --help "
                        "lists, or cut short; it starts \"%.40s\"",
                        path, head);
    return true;
}

GBytes *sniff_content(obc_stream *stream, GError **error)
{
    const char *path = obc_stream_path(stream);
    size_t size = 0;
    const char *head = obc_stream_head(stream, &size);
    if (g_str_has_prefix(head, "PK\3\4"))
        return obc_course_unzip(stream, error);
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, false, NULL) : NULL;
    if (file && size > 0 && g_mapped_file_get_length(file) >= size &&
        memcmp(g_mapped_file_get_contents(file), head, size) == 0)
        return g_mapped_file_get_bytes(file);
    return obc_stream_read_all(stream, MOST_UNPACKED_BYTES, error);
}
