#include "input/sources.h"

#include <errno.h>
#include <unistd.h>

#include "formats/sniff.h"
#include "gis/gis_file.h"
#include "host/os/output.h"
#include "host/os/path.h"
#include "host/os/progress.h"
#include "input/bounds.h"
#include "input/credit.h"
#include "osm/osm_read.h"

static bool read_osm(map_input *input, obc_stream *stream, input_format format, size_t number,
                     GError **error)
{
    const input_settings *settings = &input->settings;
    obc_progress_stage("reading", READING_SHARE / (double)settings->path_count);
    osm_sink sink = osm_sink_new(&input->osm, settings->classifier, (uint16_t)number);
    sink.roads.languages = settings->road_languages;
    if (format == FORMAT_OSM_PBF)
        osm_read_pbf(stream, &sink, settings->jobs, error);
    else
        osm_read_xml(stream, &sink, error);
    bounds_add_osm_file(input, &sink);
    osm_sink_clear(&sink);
    input->has_openstreetmap = true;
    return !*error;
}

static bool refuse_course(const char *name, GError **error)
{
    return obc_misuse(error,
                      "%s is a route, not map data; to build the map along it, use --around %s",
                      name, name);
}

/* A shell pattern such as roads.* also names the parts that are read along with the .shp, or the
 * updates of a cell. */
static bool is_companion(const input_settings *settings, const char *name)
{
    static const char *const endings[] = {".shx", ".dbf", ".prj", ".cpg", ".qix", ".sbn", ".sbx"};
    g_autofree char *main_part = gis_is_cell_file(name) && !g_str_has_suffix(name, ".000")
                                     ? shapefile_sibling(name, ".000")
                                     : NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(endings) && !main_part; i++)
        main_part = obc_path_has_ending(name, endings[i]) ? shapefile_sibling(name, ".shp") : NULL;
    for (size_t i = 0; main_part && i < settings->path_count; i++) {
        if (obc_is_same_file(main_part, settings->paths[i]))
            return true;
    }
    return false;
}

static bool open_input(map_input *input, size_t number, GError **error)
{
    const char *name = input->settings.paths[number];
    if (is_companion(&input->settings, name))
        return true;
    if (elevation_is_input(name))
        return elevation_list(&input->tiles, name, input->settings.crs, error);
    if (g_file_test(name, G_FILE_TEST_IS_DIR))
        return gis_list_add_folder(&input->gis_files, name, error);
    if (g_str_has_suffix(name, ".000"))
        return gis_list_add_cell(&input->gis_files, name, error);
    g_autoptr(obc_stream) stream = obc_stream_open(name, error);
    input_format format = FORMAT_OSM_XML;
    if (!stream || !sniff_format(stream, &format, error))
        return false;
    if (format == FORMAT_COURSE)
        return refuse_course(name, error);
    if (format >= FORMAT_GEOJSON) {
        gis_list_add(&input->gis_files, obc_stream_path(stream), format,
                     sniff_content(stream, error));
        return !*error;
    }
    if (format >= FORMAT_SHAPEFILE && !g_file_test(name, G_FILE_TEST_IS_REGULAR))
        return obc_fail(error, "%s: a shapefile or a zip cannot be read from a pipe; name the file",
                        name);
    if (format == FORMAT_ZIP)
        return gis_list_add_zip(&input->gis_files, name, error);
    if (format != FORMAT_SHAPEFILE)
        return read_osm(input, stream, format, number, error);
    gis_list_add(&input->gis_files, name, format, NULL);
    return true;
}

bool sources_check_paths(char *const *names, size_t count, GError **error)
{
    for (size_t i = 0; i < count; i++) {
        if (g_regex_match_simple("\\.(gpx|fit|tcx)(\\.gz)?$", names[i],
                                 G_REGEX_CASELESS | G_REGEX_RAW, 0))
            return refuse_course(names[i], error);
        if (!g_str_equal(names[i], "-") && access(names[i], R_OK) != 0)
            return obc_fail_errno(error, names[i], "open");
        obc_input_protect(names[i]);
    }
    return true;
}

bool sources_open(map_input *input, GError **error)
{
    for (size_t i = 0; i < input->settings.path_count && !*error; i++)
        open_input(input, i, error);
    return !*error;
}

bool sources_read_gis_files(map_input *input, GError **error)
{
    const input_settings *settings = &input->settings;
    const feature_settings reading = {settings->crs,
                                      settings->encoding,
                                      settings->classifier,
                                      settings->repairs,
                                      input->are_bounds_final ? input->bounds_udeg
                                                              : obc_box_empty(),
                                      input->bounds_udeg,
                                      &input->sites,
                                      &input->shapes,
                                      &input->feature_totals};
    const size_t count = input->gis_files.files.count;
    for (size_t i = 0; i < count; i++) {
        const gis_source *source = &input->gis_files.files.items[i];
        obc_progress_stage("reading", READING_SHARE / (double)MAX(settings->path_count, count));
        const size_t record_count = input->feature_totals.record_count;
        if (source->format == FORMAT_CELL)
            cell_read(&input->gis_files, source, &reading, &input->cells, error);
        else
            (source->format == FORMAT_SHAPEFILE ? shapefile_read : gis_file_read)(source, &reading,
                                                                                  error);
        if (*error)
            return false;
        if (input->shapes.count > input->feature_shape_count)
            credit_gis_file(input, source->path);
        else if (settings->path_count > 1 && (source->format == FORMAT_SHAPEFILE ||
                                              input->feature_totals.record_count > record_count))
            obc_warn("%s: nothing in it both matches a layer and lies within the bounds",
                     source->name);
        input->feature_shape_count = input->shapes.count;
    }
    return true;
}
