#include "steps.h"

#include "base/ground.h"
#include "build.h"
#include "formats/sniff.h"
#include "input/assembly.h"
#include "input/credit.h"
#include "input/sources.h"
#include "network/gather.h"
#include "shards/layout.h"
#include "shards/merge.h"
#include "shards/slices.h"
#include "shards/split.h"
#include "summary.h"

enum { ROADS_GRAPH, ROADS_PLACES };

/* Planning. */

static char *absolute_path(const char *name)
{
    return name ? g_canonicalize_filename(name, NULL) : NULL;
}

static bool is_osm_file(const char *name, GError **error)
{
    g_autoptr(obc_stream) stream =
        g_file_test(name, G_FILE_TEST_IS_REGULAR) && !elevation_is_input(name)
            ? obc_stream_open(name, error)
            : NULL;
    input_format format = FORMAT_OSM_XML;
    return stream && sniff_format(stream, &format, error) &&
           (format == FORMAT_OSM_XML || format == FORMAT_OSM_PBF);
}

static bool take_inputs(build_plan *plan, const build_options *options, GError **error)
{
    plan->inputs = g_new0(char *, options->input_count + 2);
    plan->inputs[0] = g_strdup("");
    for (size_t i = 0, other_count = 0; i < options->input_count && !*error; i++) {
        const bool is_osm = is_osm_file(options->inputs[i], error);
        if (g_str_equal(options->inputs[i], "-"))
            return obc_misuse(error, "the steps read their inputs again, so those cannot be stdin");
        if (is_osm && plan->inputs[0][0] != 0)
            return obc_misuse(error,
                              "a sharded build takes one OSM file; join them with osmium merge");
        char **place = &plan->inputs[is_osm ? 0 : ++other_count];
        g_free(*place);
        *place = absolute_path(options->inputs[i]);
    }
    return !*error && (plan->inputs[0][0] != 0 ||
                       obc_misuse(error, "a sharded build needs an OSM file among its inputs"));
}

static bool take_options(build_plan *plan, const build_options *options, GError **error)
{
    if (!take_inputs(plan, options, error))
        return false;
    plan->fonts = g_new0(char *, OPTIONS_MAX_FONTS + 1);
    for (size_t i = 0; options->fonts[i]; i++)
        plan->fonts[i] = absolute_path(options->fonts[i]);
    const bool has_style_file =
        options->style && g_file_test(options->style, G_FILE_TEST_IS_REGULAR);
    plan->texts[PLAN_STYLE] =
        has_style_file ? absolute_path(options->style) : g_strdup(options->style);
    plan->texts[PLAN_LANGUAGE] = g_strdup(options->language);
    plan->texts[PLAN_PROFILES] = absolute_path(options->profiles_path);
    plan->texts[PLAN_ATTRIBUTION] = g_strdup(options->attribution);
    plan->texts[PLAN_CRS] = g_strdup(options->crs);
    plan->texts[PLAN_ENCODING] = g_strdup(options->encoding);
    plan->has_routing = options->has_routing;
    plan->shard_nodes = (uint64_t)options->shard_nodes;
    plan->bbox_udeg = options->bbox_udeg;
    plan->input_mark = plan_mark_input(plan->inputs[0], error);
    plan->style_mark = *error ? NULL : plan_mark_style(plan->texts[PLAN_STYLE], error);
    return !*error;
}

bool steps_plan(const build_options *options, GError **error)
{
    if (!options->output_path)
        return obc_misuse(error, "name the plan with -o; its steps write their parts beside it");
    g_auto(build) work = build_new(options);
    g_auto(build_plan) plan = {0};
    if (!sources_check_paths(options->inputs, options->input_count, error) ||
        !build_load_style(&work, error) || !build_load_profiles(&work, error) ||
        !take_options(&plan, options, error))
        return false;
    FILE *file = obc_outputs_open(work.outputs, options->output_path, OBC_FILE_PLAN, error);
    point_list sample = {0};
    if (file && slices_plan(&plan, work.classifier, &sample, error))
        layout_shards(&plan, &work.style, &sample);
    vec_free(&sample);
    if (*error)
        return false;
    g_autoptr(cJSON) json = plan_json(&plan);
    g_autofree char *text = cJSON_PrintUnformatted(json);
    fprintf(file, "%s\n", text);
    if (!obc_outputs_commit(work.outputs, error))
        return false;
    g_autofree char *nodes = obc_count_text(plan.node_count, "node");
    g_autofree char *shards = obc_count_text(plan.shards.count, "shard");
    obc_note("Wrote %s: about %s in %s", options->output_path, nodes, shards);
    return true;
}

/* The steps. */

static build_options options_of(const build_plan *plan, step_id step, const build_options *given)
{
    /* The other steps get what they need of the OSM file from its slices. */
    const size_t skipped = step.kind == STEP_ROADS ? 0 : 1;
    build_options options = *given;
    options.inputs = plan->inputs + skipped;
    options.input_count = g_strv_length(plan->inputs) - skipped;
    options.style = plan->texts[PLAN_STYLE] ? plan->texts[PLAN_STYLE] : "default";
    options.language = plan->texts[PLAN_LANGUAGE];
    options.profiles_path = plan->texts[PLAN_PROFILES];
    options.attribution = plan->texts[PLAN_ATTRIBUTION];
    options.crs = plan->texts[PLAN_CRS];
    options.encoding = plan->texts[PLAN_ENCODING];
    options.has_routing = step.kind == STEP_ROADS;
    options.bbox_udeg = plan->bbox_udeg;
    for (size_t i = 0; i < OPTIONS_MAX_FONTS && plan->fonts[i]; i++)
        options.fonts[i] = plan->fonts[i];
    return options;
}

static bool find_bounds(build *work, step_work *step, GError **error)
{
    return split_take_region(step, error) && build_settle_bounds(work, error);
}

static void build_levels(build *work, step_work *step, plan_shard shard, shape_list *copies)
{
    map_input *input = &work->input;
    build_turn_to_bounds(work);
    shape_list_place(&input->shapes, input->bounds_udeg);
    shape_list_place(copies, input->bounds_udeg);
    const int32_t planned = step->plan->centre_udeg.x;
    const int32_t east =
        obc_longitude_near(planned, obc_box_centre(input->bounds_udeg).x) - planned;
    shard.box_udeg.min.x += east;
    shard.box_udeg.max.x += east;
    map_content content = build_content(work);
    content.setter = typesetter_new(g_steal_pointer(&work->fonts), work->options->language,
                                    obc_box_centre(content.bounds_udeg));
    shard_build(&step->part, &content, &shard, copies);
    typesetter_warn(content.setter);
    typesetter_free(content.setter);
}

static bool run_shard(build *work, step_work *step, GError **error)
{
    shape_list copies = {0};
    vec_spill(&copies, work->spill);
    if (find_bounds(work, step, error) && split_take_shapes(step, &copies, error))
        build_levels(work, step, step->plan->shards.items[step->step.number], &copies);
    shape_list_clear(&copies);
    return !*error;
}

/* Only the whole coast tells land from sea. This step also takes the GIS files. */
static bool run_sea(build *work, step_work *step, GError **error)
{
    if (!sources_open(&work->input, error) || !find_bounds(work, step, error) ||
        !split_take_shore(step, error))
        return false;
    assemble_sea(&work->input);
    shore_evidence_clear(&work->input.shore);
    build_levels(work, step, (plan_shard){PLAN_PLANE, 0, (uint32_t)work->style.levels.count},
                 &(shape_list){0});
    return true;
}

static bool run_roads(build *work, step_work *step, GError **error)
{
    if (!build_load_profiles(work, error) || !build_read_inputs(work, error))
        return false;
    assemble_sites(&work->input);
    network_gather(&work->draft, &work->input);
    osm_data_clear(&work->input.osm);
    build_turn_to_bounds(work);
    if (!build_index_places(work, error) || !build_add_ground(work, error) ||
        !build_make_graph(work, error))
        return false;
    *part_section(&step->part, ROADS_GRAPH) = work->roads;
    *part_section(&step->part, ROADS_PLACES) = work->places;
    work->roads = work->places = (byte_list){0};
    return true;
}

static byte_list take_roads_section(step_work *step, size_t section, GError **error)
{
    if (!step->plan->has_routing)
        return (byte_list){0};
    part_reader in = part_open(step->store, (step_id){STEP_ROADS, 0}, section, error);
    vec_free(&in.shared);
    return in.bytes;
}

static bool run_merge(build *work, step_work *step, GError **error)
{
    map_input *input = &work->input;
    if (!work->options->output_path)
        return obc_misuse(error, "name the map with -o");
    work->output_path = g_strdup(work->options->output_path);
    if (!build_open_outputs(work, error) || !find_bounds(work, step, error) ||
        !sources_open(input, error))
        return false;
    for (size_t i = 0; i < input->gis_files.files.count; i++)
        credit_gis_file(input, input->gis_files.files.items[i].path);
    build_turn_to_bounds(work);
    g_autoptr(shard_merger) merger = merger_new(step->plan, step->store, input, error);
    work->shards = merger_shards(merger);
    work->roads = take_roads_section(step, ROADS_GRAPH, error);
    work->places = take_roads_section(step, ROADS_PLACES, error);
    if (!*error && input->shard_shape_count == 0)
        return obc_fail(error,
                        "%s: nothing within the bounds matches a layer of the style, so there is "
                        "nothing to draw",
                        step->plan->inputs[0]);
    if (*error || !build_add_ground(work, error) || !build_write_map(work, error) || *error ||
        !build_commit_outputs(work, error))
        return false;
    summary_print_map(work->options, input, work->output_path, work->totals);
    return true;
}

static bool run_step(build *work, step_work *step, GError **error)
{
    if (step->step.kind != STEP_ROADS)
        build_init_input(work);
    switch (step->step.kind) {
    case STEP_NODES:
        return split_nodes(step, error);
    case STEP_RELATIONS:
        return split_relations(step, error);
    case STEP_WAYS:
        return find_bounds(work, step, error) && split_ways(step, error);
    case STEP_AREAS:
        return find_bounds(work, step, error) && split_areas(step, error);
    case STEP_SHARD:
        return run_shard(work, step, error);
    case STEP_SEA:
        return run_sea(work, step, error);
    case STEP_ROADS:
        return run_roads(work, step, error);
    default:
        return run_merge(work, step, error);
    }
}

bool steps_run(const build_options *given, GError **error)
{
    g_auto(build_plan) plan = {0};
    step_id id;
    if (!plan_read(&plan, given->inputs[0], error) ||
        !plan_find_step(&plan, given->step, &id, error))
        return false;
    if (given->output_path && id.kind != STEP_MERGE)
        return obc_misuse(error, "only the merge takes -o; the other steps write beside the plan");
    const build_options options = options_of(&plan, id, given);
    g_auto(build) work = build_new(&options);
    work.is_step = true;
    step_work step = {&plan, id, &work.input, .store = part_store_new(&plan, work.spill)};
    if (sources_check_paths(plan.inputs, g_strv_length(plan.inputs), error) &&
        build_load_style(&work, error) && run_step(&work, &step, error) && id.kind != STEP_MERGE)
        part_save(&step.part, &plan, id, error);
    part_writer_clear(&step.part);
    part_store_free(step.store);
    return !*error;
}
