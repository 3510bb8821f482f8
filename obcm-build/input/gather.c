#include "input/gather.h"

#include <errno.h>
#include <unistd.h>

#include "base/ground.h"
#include "feedback/progress.h"
#include "host/files/map_file.h"
#include "host/os/path.h"
#include "input/elevation.h"
#include "input/osm_read.h"
#include "input/osm_routes.h"
#include "input/osm_shapes.h"
#include "input/shapefile.h"
#include "input/sniff.h"

#define READING_SHARE (GATHER_SHARE * 0.6)

enum { ROUNDING_UDEG = 10, EDGE_UDEG = 100 };

typedef struct {
    const input_settings *settings;
    gathered_input *input;
    osm_data osm;
    shapefile_list shapefiles;
    tile_list tiles;
    region_list regions; /* one for each OSM file, at first */
    bool has_undeclared_bounds;
    size_t shapefile_shapes; /* they come first */

} gatherer;

static uint32_t sides_reached(obc_box box, obc_box data)
{
    const obc_box inner = obc_box_grow(box, -EDGE_UDEG);
    return (uint32_t)(data.min.x < inner.min.x) + (data.min.y < inner.min.y) +
           (data.max.x > inner.max.x) + (data.max.y > inner.max.y);
}

static void add_region(gatherer *work, const osm_sink *file)
{
    const obc_box data = extent_box(&file->positions);
    obc_box box = file->declared_udeg;
    const bool is_declared = !obc_box_is_empty(box) && obc_separation(box.min.x, box.max.x) <
                                                           OBC_TURN_UDEG - OBC_UDEG_PER_DEGREE;
    work->input->data_udeg = obc_box_union(work->input->data_udeg, data);
    if (obc_box_is_empty(data) && obc_box_is_empty(box))
        return;
    /* An extract across the 180th meridian, or one cut from the planet, may declare every
     * longitude. */
    if (!is_declared && !obc_box_is_empty(box) && !obc_box_is_empty(data))
        box = (obc_box){{data.min.x, MAX(box.min.y, data.min.y)},
                        {data.max.x, MIN(box.max.y, data.max.y)}};
    if (obc_box_is_empty(box)) {
        box = data;
        work->has_undeclared_bounds = true;
    }
    const bool lacks_outside_nodes =
        !obc_box_is_empty(data) &&
        obc_box_covers(obc_box_grow(box, ROUNDING_UDEG), obc_box_near(data, box));
    const bool fills_box =
        lacks_outside_nodes && is_declared && sides_reached(box, obc_box_near(data, box)) >= 2;
    vec_push(&work->regions, (extract_region){box, lacks_outside_nodes, fills_box});
}

static bool read_osm(gatherer *work, obc_stream *stream, input_format format, size_t number,
                     GError **error)
{
    const input_settings *settings = work->settings;
    progress_stage("reading", READING_SHARE / (double)settings->path_count);
    osm_sink sink = osm_sink_new(&work->osm, settings->classifier, (uint16_t)number);
    if (format == FORMAT_OSM_PBF)
        osm_read_pbf(stream, &sink, settings->jobs, error);
    else
        osm_read_xml(stream, &sink, error);
    add_region(work, &sink);
    osm_sink_clear(&sink);
    work->input->has_openstreetmap = true;
    return !*error;
}

static bool refuse_gpx(const char *name, GError **error)
{
    return obc_misuse(error,
                      "%s is a GPX file, not map data; to build the map along it, use --around %s",
                      name, name);
}

/* A shell pattern names a shapefile's other parts too. */
static bool is_companion(const input_settings *settings, const char *name)
{
    static const char *const endings[] = {".shx", ".dbf", ".prj", ".cpg", ".qix", ".sbn", ".sbx"};
    g_autofree char *main_part = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(endings) && !main_part; i++)
        main_part = obc_path_has_ending(name, endings[i]) ? shapefile_sibling(name, ".shp") : NULL;
    for (size_t i = 0; main_part && i < settings->path_count; i++) {
        if (obc_is_same_file(main_part, settings->paths[i]))
            return true;
    }
    return false;
}

/* OSM files are read at once. Shapefiles wait until the bounds are known. */
static bool open_input(gatherer *work, size_t number, GError **error)
{
    const char *name = work->settings->paths[number];
    if (is_companion(work->settings, name))
        return true;
    if (elevation_is_input(name))
        return elevation_list(&work->tiles, name, error);
    if (g_file_test(name, G_FILE_TEST_IS_DIR))
        return shapefile_list_add_folder(&work->shapefiles, name, error);
    g_autoptr(obc_stream) stream = obc_stream_open(name, error);
    input_format format = FORMAT_OSM_XML;
    if (!stream || !sniff_format(stream, &format, error))
        return false;
    if (format == FORMAT_GPX)
        return refuse_gpx(name, error);
    if (format >= FORMAT_SHAPEFILE && !g_file_test(name, G_FILE_TEST_IS_REGULAR))
        return obc_fail(error, "%s: a shapefile or a zip cannot be read from a pipe; name the file",
                        name);
    if (format == FORMAT_ZIP)
        return shapefile_list_add_zip(&work->shapefiles, name, error);
    if (format != FORMAT_SHAPEFILE)
        return read_osm(work, stream, format, number, error);
    shapefile_list_add(&work->shapefiles, name);
    return true;
}

static void credit_shapefile(gathered_input *input, const char *name)
{
    g_autofree char *base_name = g_path_get_basename(name);
    input->has_natural_earth |= g_regex_match_simple("^ne_\\d+m_", base_name, G_REGEX_CASELESS, 0);
    input->has_openstreetmap |=
        g_regex_match_simple("osm_|(water|land)_polygons", base_name, G_REGEX_CASELESS, 0);
}

/* The bounds are the user's, else those that the files declare, else the data's. A file of sea
 * covers the world, so it counts only where there is nothing else. */
static bool read_shapefiles_and_bounds(gatherer *work, GError **error)
{
    const input_settings *settings = work->settings;
    extent all = extent_empty();
    for (size_t i = 0; i < work->regions.count; i++)
        extent_add_box(&all, work->regions.items[i].box_udeg);
    obc_box known = work->regions.count == 1 ? work->regions.items[0].box_udeg : extent_box(&all);
    if (!obc_box_is_empty(settings->bbox_udeg))
        known = settings->bbox_udeg;
    const bool is_final = !obc_box_is_empty(settings->bbox_udeg) ||
                          (work->regions.count > 0 && !work->has_undeclared_bounds);

    const shapefile_settings reading = {settings->crs,
                                        settings->encoding,
                                        settings->classifier,
                                        settings->repairs,
                                        is_final ? known : obc_box_empty(),
                                        known};
    shapefile_totals totals = {0, extent_empty(), extent_empty()};
    for (size_t i = 0; i < work->shapefiles.files.count; i++) {
        const shapefile_source *source = &work->shapefiles.files.items[i];
        const size_t before = work->input->shapes.count;
        progress_stage("reading", READING_SHARE / (double)MAX(settings->path_count,
                                                              work->shapefiles.files.count));
        if (!shapefile_read(source, &reading, &work->input->shapes, &totals, error))
            return false;
        if (work->input->shapes.count > before)
            credit_shapefile(work->input, source->path);
        else if (settings->path_count > 1)
            obc_warn("%s: nothing in it both matches a layer and lies within the bounds",
                     source->name);
    }
    work->shapefile_shapes = work->input->shapes.count;
    work->input->record_count = totals.record_count;

    extent_add(&all, &totals.land);
    if (obc_box_is_empty(all.plain))
        all = totals.sea;
    const bool has_only_heights = obc_box_is_empty(all.plain);
    for (size_t i = 0; has_only_heights && i < work->tiles.count; i++)
        extent_add_box(&all, work->tiles.items[i].box_udeg);
    work->input->bounds_udeg = is_final ? known : extent_box(&all);
    return true;
}

/* Brings the regions to the bounds' turn of the Earth, and makes one of any that touch. */
static void join_regions(region_list *regions, obc_box bounds_udeg)
{
    for (size_t i = 0; i < regions->count; i++) {
        extract_region *region = &regions->items[i];
        region->box_udeg = obc_box_near(region->box_udeg, bounds_udeg);
    }
    for (size_t i = 0; i < regions->count; i++) {
        extract_region *region = &regions->items[i];
        for (size_t j = i + 1; j < regions->count; j++) {
            const extract_region other = regions->items[j];
            if (!obc_box_touches(obc_box_grow(region->box_udeg, ROUNDING_UDEG), other.box_udeg))
                continue;
            region->box_udeg = obc_box_union(region->box_udeg, other.box_udeg);
            region->lacks_outside_nodes |= other.lacks_outside_nodes;
            region->fills_box |= other.fills_box;
            regions->items[j] = regions->items[--regions->count];
            j = i;
        }
    }
}

static bool has_given_sea(const gatherer *work, obc_box box)
{
    const layer_choice *sea = &classify_sea(work->settings->classifier)->areas;
    for (size_t i = 0; i < work->shapefile_shapes; i++) {
        const shape *item = work->input->shapes.items[i];
        if (layer_choices_agree(item->choice, sea) &&
            obc_box_touches(obc_box_near(item->box, box), box))
            return true;
    }
    return false;
}

/* A region may be larger than the bounds, and its coast then still says where the sea is. Beyond
 * the bounds that a file declares, nothing is known. */
static void derive_sea(const gatherer *work, const shore_evidence *shore)
{
    const input_settings *settings = work->settings;
    const layer_choice *choice = &classify_sea(settings->classifier)->areas;
    if (!choice->is_anywhere || shore->coastlines.ends.count == 0)
        return;
    for (size_t i = 0; i < work->regions.count; i++) {
        extract_region region = work->regions.items[i];
        if (!obc_box_touches(region.box_udeg, work->input->bounds_udeg) ||
            has_given_sea(work, region.box_udeg))
            continue;
        if (work->regions.count == 1 && work->has_undeclared_bounds)
            region.box_udeg = obc_box_union(region.box_udeg, settings->bbox_udeg);
        g_auto(path_list) rings = {0};
        sea_derive(shore, region, settings->repairs, &rings);
        shape_list_add(&work->input->shapes, choice, path_list_view(&rings));
    }
}

static void convert_osm(gatherer *work)
{
    gathered_input *input = work->input;
    progress_stage("assembling", GATHER_SHARE - READING_SHARE);
    osm_data_settle(&work->osm);
    osm_apply_routes(&work->osm, work->settings->classifier);
    input->node_count = work->osm.positions.count;
    input->way_count = work->osm.ways.count;
    input->relation_count = work->osm.relations.count;
    if (obc_box_is_empty(input->bounds_udeg))
        return;

    /* An area counts as cut outside if it is outside either the extract or the map. */
    join_regions(&work->regions, input->bounds_udeg);
    region_list visible = {0};
    for (size_t i = 0; i < work->regions.count; i++) {
        extract_region region = work->regions.items[i];
        region.box_udeg = obc_box_intersection(region.box_udeg, input->bounds_udeg);
        if (!obc_box_is_empty(region.box_udeg))
            vec_push(&visible, region);
    }
    const osm_conversion source = {&work->osm, input->bounds_udeg, &visible, work->settings->jobs,
                                   work->settings->repairs};
    shore_evidence shore = {0};
    osm_make_shapes(&source, &input->shapes, &shore);
    osm_data_clear(&work->osm);
    derive_sea(work, &shore);
    shore_evidence_clear(&shore);
    vec_free(&visible);
}

static bool is_repeated(const tile_list *tiles, size_t index)
{
    for (size_t later = index + 1; later < tiles->count; later++) {
        if (obc_point_equal(tiles->items[later].box_udeg.min, tiles->items[index].box_udeg.min))
            return true;
    }
    return false;
}

static void add_contours(gatherer *work, GError **error)
{
    gathered_input *input = work->input;
    const size_t before = input->shapes.count;
    for (size_t i = 0; i < work->tiles.count; i++) {
        elevation_tile *tile = &work->tiles.items[i];
        tile->box_udeg = obc_box_near(tile->box_udeg, input->bounds_udeg);
    }
    for (size_t i = 0; i < work->tiles.count && !*error; i++) {
        const elevation_tile *tile = &work->tiles.items[i];
        g_autofree char *bounds = obc_bounds_text(input->bounds_udeg);
        height_grid grid;
        if (!obc_box_touches(obc_box_grow(tile->box_udeg, -1), input->bounds_udeg)) {
            obc_warn("%s: this elevation tile lies outside the map, which is at %s", tile->name,
                     bounds);
        } else if (!is_repeated(&work->tiles, i) && elevation_read(tile, &grid, error)) {
            contours_trace(&grid, input->bounds_udeg, work->settings->classifier,
                           work->settings->jobs, &input->shapes);
            g_free(grid.heights_m);
            input->tile_count++;
        }
    }
    if (input->tile_count > 0 && input->shapes.count == before)
        obc_warn("the heights give no contours: the land is flat, or no layer matches "
                 "contour=elevation");
}

bool gather_check_paths(char *const *names, size_t count, GError **error)
{
    for (size_t i = 0; i < count; i++) {
        if (obc_path_has_ending(names[i], ".gpx"))
            return refuse_gpx(names[i], error);
    }
    for (size_t i = 0; i < count; i++) {
        if (!g_str_equal(names[i], "-") && access(names[i], R_OK) != 0)
            return obc_fail_errno(error, names[i], "open");
    }
    return true;
}

bool gather_inputs(const input_settings *settings, gathered_input *input, GError **error)
{
    *input = (gathered_input){.bounds_udeg = obc_box_empty(), .data_udeg = obc_box_empty()};
    gatherer work = {.settings = settings, .input = input};
    osm_data_spill(&work.osm, settings->spill);
    vec_spill(&input->shapes, settings->spill);
    for (size_t i = 0; i < settings->path_count && !*error; i++)
        open_input(&work, i, error);
    if (!*error && read_shapefiles_and_bounds(&work, error))
        convert_osm(&work);
    if (!*error && !obc_box_is_empty(input->bounds_udeg))
        add_contours(&work, error);
    elevation_list_clear(&work.tiles);
    osm_data_clear(&work.osm);
    shapefile_list_clear(&work.shapefiles);
    vec_free(&work.regions);
    return !*error;
}
