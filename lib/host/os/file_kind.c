#include "host/os/file_kind.h"

#include <stdio.h>

#include "host/os/path.h"

enum { HEAD_BYTES = 2048 };

/* A manifest may have been formatted anew, cut short or left with a merge conflict. Other programs
 * have manifests with "frames" too, but those do not list names with hashes. */
#define MANIFEST_START                                                                             \
    "\\{\n  \"version\": \"[^\"]*\",\n  \"frames\": \\[(\n    \\{\"name\":\"|\\s*$)|"              \
    "(\xEF\xBB\xBF)?\\s*\\{\\s*(\"version\":[^,]*,\\s*)?\"frames\":\\s*\\[[^{}\\]]*\\{"            \
    "(?=[^}]*\"name\":)(?=[^}]*\"hash\":\\s*\"[0-9a-f]{1,16}\")|"                                  \
    ".*\"file\":\"[^\"]*\\.png\",\"width\":\\d+,\"height\":\\d+,\"hash\":\"[0-9a-f]{16}\""

#define DESCRIPTION_START                                                                          \
    "Format  +\\S|\\{\"format(\":\"[^\"]*\",\"format)?_version\":|[^\n]*: OK, \\d|"                \
    "not covered: km |all [0-9.]+ km of the route|"                                                \
    "\\{\"type\":\"FeatureCollection\",\"features\":\\[\\s*"                                       \
    "(\\],\"labels\"|\\{\"type\":\"Feature\",\"properties\":\\{\"layer\":)"

#define ROUTE_FEATURE_START                                                                        \
    "\\{\"type\":\"FeatureCollection\",\"features\":\\["                                           \
    "\\{\"type\":\"Feature\",\"properties\":\\{\"layer\":\"route\""

static const struct {
    const char *noun;
    const char *ending; /* the well-known ending that suits it, or "" */
    const char *start;  /* a regular expression that its first bytes match */
} KINDS[] = {
    [OBC_FILE_MAP] = {"a map", ".obcm", "OBCM"},
    [OBC_FILE_ROUTE] = {"a route", ".obcr", "OBCR"},
    [OBC_FILE_GPX] = {"a GPX that obc-route wrote", ".gpx",
                      "<\\?xml[^>]*>\\s*<gpx [^>]*creator=\"obc-route\""},
    [OBC_FILE_FIT] = {"a FIT course that obc-route wrote", ".fit", ".{8}\\.FIT.{0,64}obc-route"},
    /* The first message says that it is an activity, from a maker without a number of its own. */
    [OBC_FILE_RECORDING] = {"a ride that obc recorded", ".fit", ".{8}\\.FIT.{21}\\x04\\xFF\\x00"},
    [OBC_FILE_GEOJSON] = {"a GeoJSON route that obc wrote", "", ROUTE_FEATURE_START},
    [OBC_FILE_PICTURE] = {"a PNG picture", ".png", "\x89PNG"},
    [OBC_FILE_FRAME] = {"a frame that obc drew", ".png", "\x89PNG.*tEXtSoftware\\x00obc"},
    [OBC_FILE_WORLD] = {"a world file", "", "([-+.0-9eE ]+\\R){5}[-+.0-9eE]+\\s*$"},
    [OBC_FILE_GIS_NOTES] = {"a file of GDAL's notes", "", "<PAMDataset>"},
    [OBC_FILE_TILEJSON] = {"a TileJSON that obc wrote", "",
                           "\\{\\s*\"tilejson\":[^,]*,\\s*\"generator\":\\s*\"obc\""},
    /* SQLite's header has the format's id, and before that a number that the writer may choose. */
    [OBC_FILE_MBTILES] = {"an MBTiles file that obc wrote", ".mbtiles",
                          "SQLite format 3.{45}obc1.{4}MPBX"},
    [OBC_FILE_MANIFEST] = {"a manifest of frames", "", MANIFEST_START},
    [OBC_FILE_STATS] = {"a list of statistics", "", "\\{\"name\":\"[^\n]*\"hash\":\""},
    [OBC_FILE_REPAIRS] = {"a list of repairs", "", "action\ttype\tid\t"},
    [OBC_FILE_DESCRIPTION] = {"a description of a map or route", "", DESCRIPTION_START},
    [OBC_FILE_DIFF_REPORT] = {"a report of obc-diff", "", "<!DOCTYPE html>.*<title>obc-diff<"},
    [OBC_FILE_PLAN] = {"a plan of a build", "", "\\{\\s*\"obcm_plan\":"},
    [OBC_FILE_PART] = {"a part of a build", "", OBC_PART_MAGIC},
};

const char *obc_file_kind_noun(obc_file_kind kind)
{
    return KINDS[kind].noun;
}

bool obc_file_is_of_kind(const char *path, obc_file_kind kind)
{
    char head[HEAD_BYTES];
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    const size_t size = fread(head, 1, sizeof head, file);
    const bool is_read = !ferror(file);
    fclose(file);
    g_autoptr(GRegex) start =
        g_regex_new(KINDS[kind].start, G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_ANCHORED, 0, NULL);
    return is_read &&
           (size == 0 || g_regex_match_full(start, head, (gssize)size, 0, 0, NULL, NULL));
}

bool obc_name_suits_kind(const char *path, obc_file_kind kind)
{
    static const char *const endings[] = {
        ".obcm", ".obcr", ".png", ".svg", ".pdf", ".jpg", ".jpeg", ".gif", ".webp", ".bmp",
        ".tif",  ".tiff", ".ppm", ".osm", ".pbf", ".shp", ".gpx",  ".kml", ".fit",  ".mbtiles"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        if (obc_path_has_ending(path, endings[i]))
            return g_str_equal(endings[i], KINDS[kind].ending);
    }
    return true;
}
