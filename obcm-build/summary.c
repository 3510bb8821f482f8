#include "summary.h"

#include "host/codec/bounds.h"
#include "host/os/path.h"

bool summary_explain_empty(const map_input *input, GError **error)
{
    const char *name = input->settings.path_count == 1 ? input->settings.paths[0] : "the inputs";
    g_autofree char *tags = classifier_commonest_tags(input->settings.classifier);
    if (!tags)
        return obc_fail(
            error, "%s: holds no tagged points, lines or polygons, so there is nothing to draw",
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
        "%s: nothing whole within the bounds matches a layer of the style \"%s\", so there is "
        "nothing to draw; the commonest tags are %s; %s",
        name, classifier_style(input->settings.classifier)->name, tags,
        strstr(tags, "@layer=ne_") ? "for Natural Earth, use --style world"
                                   : "see them all with --style plain, or write a style for them, "
                                     "and give it with --style");
}

static void add_count(GString *line, size_t count, const char *noun)
{
    g_autofree char *text = obc_count_text(count, noun);
    if (count > 0)
        g_string_append_printf(line, "%s%s", line->len > 0 ? ", " : "", text);
}

void summary_print(const build_options *options, const map_input *input, const char *map_path,
                   map_totals totals)
{
    g_autoptr(GString) line = g_string_new(NULL);
    add_count(line, input->node_count, "node");
    add_count(line, input->way_count, "way");
    add_count(line, input->relation_count, "relation");
    add_count(line, input->cells.count, "chart cell");
    add_count(line, input->feature_totals.record_count, "shape");
    add_count(line, input->tile_count, "elevation tile");
    obc_note("Read %s", line->str);

    size_t kinds[OBC_POINT + 1] = {0};
    for (size_t i = 0; i < input->shapes.count; i++)
        kinds[input->shapes.items[i]->choice->kind] +=
            input->shapes.items[i]->choice != &input->no_data;
    const size_t repaired = repair_log_count(input->settings.repairs, OUTCOME_REPAIRED);
    const size_t omitted = repair_log_count(input->settings.repairs, OUTCOME_OMITTED);
    g_string_truncate(line, 0);
    add_count(line, kinds[OBC_AREA], "area");
    add_count(line, kinds[OBC_LINE], "line");
    add_count(line, kinds[OBC_POINT], "place");
    obc_note("Kept   %s; repaired %zu, left out %zu%s", line->len > 0 ? line->str : "only heights",
             repaired, omitted,
             repaired + omitted > 0 && !options->report_path ? " (--report FILE lists them)" : "");

    summary_print_map(options, input, map_path, totals);
}

void summary_print_map(const build_options *options, const map_input *input, const char *map_path,
                       map_totals totals)
{
    g_autofree char *size = g_format_size(totals.file_bytes);
    g_autoptr(GString) line = g_string_new(NULL);
    add_count(line, totals.feature_count, "feature");
    add_count(line, totals.label_count, options->upstream_version ? "place" : "label");
    g_autofree char *levels =
        obc_count_text(classifier_style(input->settings.classifier)->levels.count, "level");
    g_autofree char *word = obc_shell_word(map_path);
    obc_note("Wrote  %s: %s, %s in %s", map_path, size, line->len > 0 ? line->str : "no features",
             levels);
    if (totals.file_bytes > UINT32_MAX)
        obc_note("FAT32 cannot hold a file above 4 GiB, so the card must be formatted as exFAT.");
    obc_note("Draw it with: obc-render %s%s", map_path[0] == '-' ? "./" : "", word);
}
