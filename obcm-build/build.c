#include "build.h"

#include "base/ground.h"
#include "export/upstream.h"
#include "feedback/progress.h"
#include "geometry/corridor.h"
#include "geometry/extent.h"
#include "host/files/map_file.h"
#include "host/os/output.h"
#include "host/os/path.h"
#include "input/elevation.h"
#include "input/gather.h"
#include "pack/writer.h"

typedef struct {
    const build_options *options;
    char *output_path;
    map_style style;
    tag_classifier *classifier;
    font_library *fonts; /* until the typesetter takes them */
    obc_route_file *tour;
    repair_log repairs;
    spill_pool *spill;
    gathered_input input;
    obc_output map;
    obc_output report;
} build;

static void build_clear(build *work)
{
    obc_output_clear(&work->map);
    obc_output_clear(&work->report);
    shape_list_clear(&work->input.shapes);
    spill_pool_free(work->spill);
    repair_log_clear(&work->repairs);
    g_clear_pointer(&work->tour, obc_route_file_close);
    g_clear_pointer(&work->fonts, fonts_free);
    g_clear_pointer(&work->classifier, classifier_free);
    style_clear(&work->style);
    g_free(work->output_path);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(build, build_clear)

static bool is_safe_output(const build_options *options, const char *file, GError **error)
{
    bool is_input = (options->style && obc_is_same_file(file, options->style)) ||
                    (options->tour_path && obc_is_same_file(file, options->tour_path));
    for (size_t i = 0; i < options->input_count; i++)
        is_input |= obc_is_same_file(file, options->inputs[i]);
    for (char *const *font = options->fonts; *font; font++)
        is_input |= obc_is_same_file(file, *font);
    return !is_input || g_str_equal(file, "-") ||
           obc_misuse(error, "%s is an input, and would be overwritten", file);
}

/* Heights do not count, beside anything else. */
static bool name_output(build *work, GError **error)
{
    const build_options *options = work->options;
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

/* Outputs are opened before the long work, so that a wrong path is found at once. */
static bool prepare(build *work, GError **error)
{
    const build_options *options = work->options;
    if (!gather_check_paths(options->inputs, options->input_count, error) ||
        !name_output(work, error))
        return false;
    if (options->report_path && obc_is_same_file(options->report_path, work->output_path))
        return obc_misuse(error, "the map and the report need different names");

    work->tour = options->tour_path ? obc_route_file_open(options->tour_path, error) : NULL;
    if (*error || (work->tour && !obc_route_file_load_track(work->tour, error)) ||
        !style_load(&work->style, options->style ? options->style : "default", error) ||
        (options->is_for_upstream && !upstream_prepare_style(&work->style, error)))
        return false;
    work->classifier = classifier_new(&work->style, options->language);
    work->fonts = options->is_for_upstream ? NULL : fonts_open(options->fonts, error);
    return !*error && is_safe_output(options, work->output_path, error) &&
           obc_output_open(&work->map, work->output_path, error) &&
           (!options->report_path || (is_safe_output(options, options->report_path, error) &&
                                      obc_output_open(&work->report, options->report_path, error)));
}

static bool explain_no_match(const build *work, GError **error)
{
    const gathered_input *input = &work->input;
    const char *name = work->options->input_count == 1 ? work->options->inputs[0] : "the inputs";
    g_autofree char *tags = classifier_commonest_tags(work->classifier);
    if (!tags)
        return obc_fail(error,
                        "%s: holds no tagged ways, lines or polygons, so there is nothing to draw",
                        name);
    if (input->way_count > 0 && input->node_count == 0 && obc_box_is_empty(input->data_udeg))
        return obc_fail(error, "%s: its ways have no nodes; in Overpass, ask for \"out geom\"",
                        name);
    if (!obc_box_is_empty(input->bounds_udeg)) {
        g_autofree char *bounds = obc_bounds_text(input->bounds_udeg);
        g_autofree char *data = obc_bounds_text(input->data_udeg);
        if (!obc_box_is_empty(input->data_udeg) &&
            !obc_box_touches(input->bounds_udeg, input->data_udeg))
            return obc_fail(
                error,
                "%s: nothing lies within the bounds, %s; the data is at %s; --bbox takes W,S,E,N",
                name, bounds, data);
    }
    return obc_fail(
        error,
        "%s: nothing whole within the bounds matches a layer of the style \"%s\"; the commonest "
        "tags are %s; %s",
        name, work->style.name, tags,
        strstr(tags, "@layer=ne_") ? "for Natural Earth, use --style world"
                                   : "write a style for them, and give it with --style");
}

static bool keep_corridor(build *work, GError **error)
{
    gathered_input *input = &work->input;
    g_auto(path_list) corridor = {0};
    corridor_make(&work->tour->track, work->options->radius_km * 1000,
                  obc_box_centre(input->bounds_udeg).x, &corridor);
    g_autofree char *bounds = obc_bounds_text(input->bounds_udeg);
    const obc_box reach = path_box(paths_points(path_list_view(&corridor)));
    /* Data that goes all round the Earth has no western or eastern edge. */
    if (obc_separation(input->bounds_udeg.min.x, input->bounds_udeg.max.x) >
        OBC_TURN_UDEG - OBC_UDEG_PER_DEGREE) {
        input->bounds_udeg.min.x = reach.min.x;
        input->bounds_udeg.max.x = reach.max.x;
    }
    input->bounds_udeg = obc_box_intersection(input->bounds_udeg, reach);
    if (!obc_box_is_empty(input->bounds_udeg)) {
        shape_list_place(&input->shapes, input->bounds_udeg);
        corridor_keep(path_list_view(&corridor), &input->shapes);
    }
    if (obc_box_is_empty(input->bounds_udeg) || input->shapes.count == 0)
        return obc_fail(error,
                        "%s: the tour does not come within %g km of the data, which is at %s",
                        work->options->tour_path, work->options->radius_km, bounds);
    return true;
}

static bool read_inputs(build *work, GError **error)
{
    const build_options *options = work->options;
    gathered_input *input = &work->input;
    const input_settings settings = {options->inputs, options->input_count, options->bbox_udeg,
                                     options->crs,    options->encoding,    work->classifier,
                                     &work->repairs,  options->jobs,        work->spill};
    if (!gather_inputs(&settings, input, error))
        return false;
    if (input->shapes.count > 0)
        shape_list_place(&input->shapes, input->bounds_udeg);
    if (input->shapes.count == 0)
        return explain_no_match(work, error);
    if (input->has_natural_earth && input->way_count == 0 && !options->style)
        obc_warn("the default style draws little of Natural Earth; use --style world");
    return !options->tour_path || keep_corridor(work, error);
}

static char *attribution_of(const build *work)
{
    if (work->options->attribution)
        return g_utf8_make_valid(work->options->attribution, -1);
    const gathered_input *input = &work->input;
    const char *credits[4] = {NULL};
    size_t count = 0;
    if (input->has_openstreetmap)
        credits[count++] = "© OpenStreetMap contributors, ODbL";
    if (input->has_natural_earth)
        credits[count++] = "Made with Natural Earth";
    if (input->tile_count > 0)
        credits[count] = "Heights from SRTM";
    return g_strjoinv("; ", (char **)credits);
}

static void add_count(GString *line, size_t count, const char *noun)
{
    g_autofree char *text = obc_count_text(count, noun);
    if (count > 0)
        g_string_append_printf(line, "%s%s", line->len > 0 ? ", " : "", text);
}

static void print_summary(const build *work, map_totals totals)
{
    const gathered_input *input = &work->input;
    g_autoptr(GString) line = g_string_new(NULL);
    add_count(line, input->node_count, "node");
    add_count(line, input->way_count, "way");
    add_count(line, input->relation_count, "relation");
    add_count(line, input->record_count, "shape");
    add_count(line, input->tile_count, "elevation tile");
    obc_note("Read %s", line->str);

    size_t kinds[OBC_POINT + 1] = {0};
    for (size_t i = 0; i < input->shapes.count; i++)
        kinds[input->shapes.items[i]->choice->kind]++;
    const size_t repaired = repair_log_count(&work->repairs, OUTCOME_REPAIRED);
    const size_t omitted = repair_log_count(&work->repairs, OUTCOME_OMITTED);
    g_string_truncate(line, 0);
    add_count(line, kinds[OBC_AREA], "area");
    add_count(line, kinds[OBC_LINE], "line");
    add_count(line, kinds[OBC_POINT], "place");
    obc_note("Kept   %s; repaired %zu, left out %zu%s", line->str, repaired, omitted,
             repaired + omitted > 0 && !work->options->report_path ? " (--report FILE lists them)"
                                                                   : "");

    g_autofree char *size = g_format_size(totals.file_bytes);
    g_string_truncate(line, 0);
    add_count(line, totals.feature_count, "feature");
    add_count(line, totals.label_count, work->options->is_for_upstream ? "place" : "label");
    g_autofree char *levels = obc_count_text(work->style.levels.count, "level");
    g_autofree char *word = obc_shell_word(work->output_path);
    obc_note("Wrote  %s: %s, %s in %s", work->output_path, size,
             line->len > 0 ? line->str : "nothing", levels);
    obc_note("Draw it with: obc-render %s%s", work->output_path[0] == '-' ? "./" : "", word);
}

static bool write_map(build *work, map_totals *totals, GError **error)
{
    const build_options *options = work->options;
    g_autofree char *attribution = attribution_of(work);
    map_content content = {
        &work->style,  &work->input.shapes, work->input.bounds_udeg, attribution, NULL,
        options->jobs, work->spill};
    if (options->is_for_upstream)
        return upstream_write(&content, work->map.file, totals, error);

    content.setter = typesetter_new(g_steal_pointer(&work->fonts), options->language,
                                    obc_box_centre(content.bounds_udeg));
    *totals = map_write(&content, work->map.file);
    progress_finish();
    typesetter_warn(content.setter);
    typesetter_free(content.setter);
    return true;
}

bool build_map(const build_options *options, GError **error)
{
    g_auto(build) work = {.options = options, .spill = spill_pool_new()};
    if (!prepare(&work, error) || !read_inputs(&work, error))
        return false;

    /* Readers expect the west side to be a plain longitude. */
    obc_box *bounds = &work.input.bounds_udeg;
    const int32_t east = obc_longitude_near(bounds->min.x, 0) - bounds->min.x;
    if (east != 0) {
        *bounds =
            (obc_box){{bounds->min.x + east, bounds->min.y}, {bounds->max.x + east, bounds->max.y}};
        shape_list_place(&work.input.shapes, *bounds);
    }
    map_totals totals;
    if (!write_map(&work, &totals, error))
        return false;
    if (work.report.file) {
        repair_log_print(&work.repairs, work.report.file);
        if (!obc_output_commit(&work.report, error))
            return false;
    }
    if (!obc_output_commit(&work.map, error))
        return false;
    print_summary(&work, totals);
    return true;
}
