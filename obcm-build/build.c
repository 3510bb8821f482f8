#include "build.h"

#include "base/ground.h"
#include "chart/section.h"
#include "export/upstream.h"
#include "graph/section.h"
#include "host/os/output.h"
#include "host/os/path.h"
#include "host/os/progress.h"
#include "host/style/load.h"
#include "input/assembly.h"
#include "input/bounds.h"
#include "input/coverage.h"
#include "input/credit.h"
#include "input/sources.h"
#include "input/tour.h"
#include "network/finish.h"
#include "network/gather.h"
#include "network/profiles.h"
#include "places/index.h"
#include "shards/advice.h"
#include "style/language.h"
#include "summary.h"
#include "terrain/terrain.h"

build build_new(const build_options *options)
{
    return (build){.options = options, .spill = spill_pool_new(), .outputs = obc_outputs_new()};
}

void build_clear(build *work)
{
    obc_outputs_free(work->outputs);
    height_store_clear(&work->terrain.heights);
    g_strfreev(work->road_languages);
    road_draft_clear(&work->draft);
    road_network_clear(&work->network);
    vec_free(&work->roads);
    vec_free(&work->places);
    map_input_clear(&work->input);
    spill_pool_free(work->spill);
    repair_log_clear(&work->repairs);
    g_clear_pointer(&work->tour, obc_route_file_close);
    g_clear_pointer(&work->fonts, fonts_free);
    g_clear_pointer(&work->classifier, classifier_free);
    style_clear(&work->style);
    g_free(work->output_path);
}

/* Without -o the map is named after its one input. Height tiles are not counted as inputs here,
 * unless there are no others. */
static bool name_output(build *work, GError **error)
{
    const build_options *options = work->options;
    if (!sources_check_paths(options->inputs, options->input_count, error))
        return false;
    const char *input = options->inputs[0];
    size_t count = 0;
    for (size_t i = 0; !options->output_path && i < options->input_count; i++) {
        if (!elevation_is_input(options->inputs[i]) && count++ == 0)
            input = options->inputs[i];
    }
    count = count > 0 ? count : options->input_count;
    if (!options->output_path && (count > 1 || g_str_equal(input, "-")))
        return obc_misuse(error, "%s, name the map with -o",
                          count > 1 ? "with several inputs" : "when reading stdin");
    g_autofree char *stem = obc_path_stem(input);
    work->output_path =
        options->output_path ? g_strdup(options->output_path) : g_strconcat(stem, ".obcm", NULL);
    return true;
}

bool build_load_style(build *work, GError **error)
{
    const build_options *options = work->options;
    for (size_t i = 0; i < options->input_count && !options->style; i++)
        work->is_chart |= gis_path_has_cells(options->inputs[i]);
    const char *usual = work->is_chart ? "chart" : "default";
    if (!style_load(&work->style, options->style ? options->style : usual, error) ||
        (options->upstream_version && !upstream_prepare_style(&work->style, error)))
        return false;
    work->classifier = classifier_new(&work->style, options->language);
    if (options->has_routing)
        classifier_keep_notebook(work->classifier, options->language);
    work->fonts = options->upstream_version ? NULL : fonts_open(options->fonts, error);
    return !*error;
}

bool build_load_profiles(build *work, GError **error)
{
    const build_options *options = work->options;
    if (!options->has_routing)
        return true;
    work->road_languages = language_fallbacks(options->language);
    return profiles_load(work->weights, options->profiles_path, error);
}

static bool warn_of_size(build *work, G_GNUC_UNUSED GError **error)
{
    for (size_t i = 0; i < work->options->input_count; i++)
        steps_advise(work->options->inputs[i], work->output_path);
    return true;
}

static bool load_tour(build *work, GError **error)
{
    const char *tour_path = work->options->tour_path;
    work->tour = tour_path ? obc_route_file_open(tour_path, error) : NULL;
    return !*error && (!work->tour || obc_route_file_load_track(work->tour, error));
}

/* This comes before the long work, so that a wrong path is reported at once. */
bool build_open_outputs(build *work, GError **error)
{
    const char *report_path = work->options->report_path;
    work->map_file = obc_outputs_open(work->outputs, work->output_path, OBC_FILE_MAP, error);
    if (work->map_file && report_path)
        work->report_file = obc_outputs_open(work->outputs, report_path, OBC_FILE_REPAIRS, error);
    return !*error;
}

void build_init_input(build *work)
{
    const build_options *options = work->options;
    map_input_init(&work->input,
                   (input_settings){options->inputs, options->input_count, options->bbox_udeg,
                                    options->crs, options->encoding, work->classifier,
                                    &work->repairs, options->jobs, work->road_languages},
                   work->spill);
}

/* The steps of a sharded build do not all read the GIS files, so those cannot widen its bounds. */
bool build_settle_bounds(build *work, GError **error)
{
    map_input *input = &work->input;
    bounds_estimate(input);
    input->are_bounds_final |= work->is_step;
    if (!sources_read_gis_files(input, error))
        return false;
    bounds_settle(input);
    return true;
}

bool build_read_inputs(build *work, GError **error)
{
    map_input *input = &work->input;
    build_init_input(work);
    if (!sources_open(input, error))
        return false;
    bool is_mixed = input->has_openstreetmap || input->tiles.count > 0;
    for (size_t i = 0; i < input->gis_files.files.count; i++)
        is_mixed |= input->gis_files.files.items[i].format != FORMAT_CELL;
    if (work->is_chart && is_mixed)
        return obc_misuse(
            error, "chart cells and other data make one map only with a --style that draws both");
    if (!build_settle_bounds(work, error))
        return false;
    for (size_t i = 0; i < work->style.layers.count; i++) {
        char **legend = &work->style.layers.items[i].legend;
        if (g_strcmp0(*legend, "@layer") == 0) {
            g_free(*legend);
            *legend = g_steal_pointer(&input->feature_totals.layer_names[i]);
        }
    }
    return true;
}

static bool make_shapes(build *work, G_GNUC_UNUSED GError **error)
{
    assemble_sites(&work->input);
    assemble_objects(&work->input);
    if (work->options->has_routing)
        network_gather(&work->draft, &work->input);
    osm_data_clear(&work->input.osm);
    assemble_sea(&work->input);
    shore_evidence_clear(&work->input.shore);
    return true;
}

static void warn_of_unmatched_layers(const build *work)
{
    const shape_list *shapes = &work->input.shapes;
    if (layer_set_is_empty(&work->style.expected))
        return;
    layer_set filled =
        work->input.tiles.count > 0 ? terrain_layers(work->classifier) : (layer_set){0};
    for (size_t i = 0; i < shapes->count; i++) {
        for (size_t level = 0; level < work->style.levels.count; level++)
            layer_set_unite(&filled, &shapes->items[i]->choice->by_level[level]);
    }
    /* A map without heights has no contours, which is no mistake. */
    const bool lacks_heights = work->input.tiles.count == 0 && !layer_set_is_empty(&filled);
    for (size_t i = 0; lacks_heights && i < work->style.layers.count; i++) {
        if (tag_match_reads(&work->style.layers.items[i].match, "contour"))
            layer_set_add(&filled, i);
    }
    classifier_warn_of_unmatched(work->classifier, &filled);
}

void build_turn_to_bounds(build *work)
{
    map_input *input = &work->input;
    /* Readers expect the west side to lie between 180 degrees west and east. */
    obc_box *bounds = &input->bounds_udeg;
    const int32_t east = obc_longitude_near(bounds->min.x, 0) - bounds->min.x;
    if (east != 0) {
        *bounds =
            (obc_box){{bounds->min.x + east, bounds->min.y}, {bounds->max.x + east, bounds->max.y}};
        shape_list_place(&input->shapes, *bounds);
        for (size_t i = 0; i < input->corridor.points.count; i++)
            input->corridor.points.items[i].x += east;
    }
    terrain_place_tiles(input);
}

static bool keep_shapes_in_bounds(build *work, GError **error)
{
    map_input *input = &work->input;
    if (input->shapes.count > 0)
        shape_list_place(&input->shapes, input->bounds_udeg);
    warn_of_unmatched_layers(work);
    if (!terrain_place_tiles(input) && input->shapes.count == 0)
        return summary_explain_empty(input, error);
    if (input->has_natural_earth && input->way_count == 0 && !work->options->style)
        obc_warn("the default style draws little of Natural Earth; use --style world");
    if (work->tour && !tour_keep_corridor(input, work->tour, work->options->radius_km, error))
        return false;
    caption_maker_warn(classifier_captions(work->classifier));
    build_turn_to_bounds(work);
    return true;
}

bool build_index_places(build *work, G_GNUC_UNUSED GError **error)
{
    if (work->options->has_routing)
        place_index_make(&work->input, &work->places);
    return true;
}

bool build_add_ground(build *work, GError **error)
{
    coverage_find(&work->input);
    if (!terrain_load(&work->terrain, &work->input, error))
        return false;
    if (work->options->upstream_version)
        terrain_add_contours(&work->terrain, &work->input);
    else
        coverage_add_gaps(&work->input);
    return true;
}

bool build_make_graph(build *work, GError **error)
{
    network_finish(&work->draft, &work->input, &work->terrain.heights, &work->network);
    return graph_section_make(&work->network, work->weights, work->options->jobs, &work->roads,
                              error);
}

map_content build_content(build *work)
{
    return (map_content){.style = &work->style,
                         .shapes = &work->input.shapes,
                         .shards = work->shards,
                         .bounds_udeg = work->input.bounds_udeg,
                         .jobs = work->options->jobs,
                         .spill = work->spill,
                         .mask = &work->input.mask,
                         .terrain = &work->terrain,
                         .roads = work->roads,
                         .places = work->places};
}

bool build_write_map(build *work, GError **error)
{
    const build_options *options = work->options;
    g_autofree char *attribution = options->attribution
                                       ? g_utf8_make_valid(options->attribution, -1)
                                       : credit_text(&work->input);
    map_content content = build_content(work);
    content.attribution = attribution;
    work->roads = work->places = (byte_list){0};
    if (options->upstream_version)
        return upstream_write(&content, options->upstream_version, work->map_file, &work->totals,
                              error);

    if (work->is_chart)
        content.chart =
            chart_section_make(&work->input.cells, content.bounds_udeg, work->fonts, options->jobs);
    content.setter = typesetter_new(g_steal_pointer(&work->fonts), options->language,
                                    obc_box_centre(content.bounds_udeg));
    work->totals = map_write(&content, work->map_file);
    obc_progress_finish();
    typesetter_warn(content.setter);
    typesetter_free(content.setter);
    return height_store_check(&work->terrain.heights, error);
}

bool build_commit_outputs(build *work, GError **error)
{
    if (work->report_file)
        repair_log_print(&work->repairs, work->report_file);
    return obc_outputs_commit(work->outputs, error);
}

bool build_map(const build_options *options, GError **error)
{
    static bool (*const stages[])(build *, GError **) = {
        name_output,           warn_of_size,         load_tour,         build_load_style,
        build_load_profiles,   build_open_outputs,   build_read_inputs, make_shapes,
        keep_shapes_in_bounds, build_index_places,   build_add_ground,  build_make_graph,
        build_write_map,       build_commit_outputs,
    };
    g_auto(build) work = build_new(options);
    for (size_t i = 0; i < G_N_ELEMENTS(stages); i++) {
        if (!stages[i](&work, error))
            return false;
    }
    summary_print(options, &work.input, work.output_path, work.totals);
    return true;
}
