#include "input/sniff.h"

#include <string.h>

#include "host/os/path.h"
#include "host/routes/fit_read.h"
#include "input/osm_read.h"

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
    {"SQLite format",
     "this is a GeoPackage or MBTiles file; convert it to shapefiles with ogr2ogr"},
    {"{", "this is JSON; ask Overpass for [out:xml], end a route's name in .geojson, convert other "
          "GeoJSON to a shapefile with ogr2ogr, or give a style with --style"},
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
             (root && g_strv_contains(
                          (const char *[]){"gpx", "kml", "trainingcenterdatabase", NULL}, root)))
        *format = FORMAT_COURSE;
    else if (root)
        *format = FORMAT_OSM_XML;
    else if (obc_path_has_ending(path, ".dbf") || obc_path_has_ending(path, ".prj"))
        return obc_fail(error, "%s: this is part of a shapefile; name the .shp beside it", path);
    else
        return obc_fail(
            error, "%s: not OSM XML, OSM PBF or a shapefile, or cut short; it starts \"%.40s\"",
            path, head);
    return true;
}
