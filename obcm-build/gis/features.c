#include "gis/features.h"

#include "base/ground.h"
#include "geometry/middle.h"
#include "host/codec/position.h"

/* A file's world does not wrap round, so only a step of nearly 360 degrees is taken to cross the
 * 180th meridian. */
enum { MERIDIAN_JUMP_UDEG = 350000000, AT_MERIDIAN_UDEG = OBC_HALF_TURN_UDEG - 1000 };

enum { COLOR_COUNT = 10 };

/* OpenStreetMap's water polygons and Natural Earth's ocean have no column that says what they are.
 */
static bool is_named_as_sea(const char *layer_name)
{
    return g_regex_match_simple("water[-_ ]polygons|(^|[-_ ])(oceans?|sea)$", layer_name,
                                G_REGEX_CASELESS, 0);
}

static const char *find_name_key(const GPtrArray *keys)
{
    static const char *const patterns[] = {
        "^name$", "^(title|label|objnam|nom|nome|nombre|naam|navn|namn|nazwa|nimi|bezeichnung)$",
        "^name[^a-z]|[^a-z]name$", "name"};
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        for (guint j = 0; j < keys->len; j++) {
            if (g_regex_match_simple(patterns[i], keys->pdata[j], G_REGEX_CASELESS | G_REGEX_RAW,
                                     0))
                return keys->pdata[j];
        }
    }
    return NULL;
}

static bool is_read_by_style(const feature_settings *settings, const char *key)
{
    return tag_keys_find(&classifier_style(settings->classifier)->keys, key) >= 0;
}

void feature_layer_open(feature_layer *layer, const char *file_name, const char *name,
                        const GPtrArray *keys, const feature_settings *settings)
{
    *layer = (feature_layer){.file_name = file_name,
                             .name = name,
                             .settings = settings,
                             .is_sea = is_named_as_sea(name)};
    if (is_read_by_style(settings, "@name") &&
        !g_ptr_array_find_with_equal_func((GPtrArray *)keys, "name", g_str_equal, NULL))
        layer->name_key = find_name_key(keys);
    layer->tells_shape = is_read_by_style(settings, "@shape");
    if (is_read_by_style(settings, "@color"))
        g_snprintf(layer->color, sizeof layer->color, "%zu",
                   settings->totals->layer_count % COLOR_COUNT + 1);
}

void feature_layer_close(feature_layer *layer)
{
    feature_totals *totals = layer->settings->totals;
    totals->layer_count += !layer_set_is_empty(&layer->used);
    for (size_t i = 0; layer_set_next(&layer->used, &i); i++) {
        g_autofree char *before = totals->layer_names[i];
        totals->layer_names[i] =
            g_strconcat(before ? before : "", before ? ", " : "", layer->name, NULL);
    }
    projection_clear(&layer->system);
    vec_free(&layer->tags);
    area_parts_clear(&layer->parts);
}

bool feature_layer_wants(const feature_layer *layer, const char *key)
{
    return classifier_wants_key(layer->settings->classifier, key) || key == layer->name_key;
}

/* A step of over 180 degrees is a crossing too, if it was short before it was reprojected. */
static bool crosses_meridian(int32_t from_udeg, int32_t to_udeg, bool was_short)
{
    const bool runs_along_edge =
        MIN(obc_magnitude(from_udeg), obc_magnitude(to_udeg)) > AT_MERIDIAN_UDEG;
    const uint32_t step_udeg = obc_separation(from_udeg, to_udeg);
    return was_short ? step_udeg > OBC_HALF_TURN_UDEG
                     : step_udeg > MERIDIAN_JUMP_UDEG && !runs_along_edge;
}

static void add_part(path_list *out, feature_geometry geometry, const double *given_x, double width,
                     size_t part)
{
    const size_t start = (size_t)geometry.part_starts[part];
    const size_t end =
        part + 1 < geometry.part_count ? (size_t)geometry.part_starts[part + 1] : geometry.count;
    const bool is_ring = geometry.kind == SOURCE_AREA;
    if (start >= end)
        return;
    const size_t count = end - start + is_ring;
    g_autofree obc_point *points = g_new0(obc_point, count);
    g_autofree int32_t *turns = g_new0(int32_t, count);
    for (size_t i = 0, before = 0; i < count; i++) {
        const size_t at = start + i % (end - start);
        points[i] = obc_position_from_degrees(geometry.x[at], geometry.y[at]);
        const bool was_short = 2 * fabs(given_x[at] - given_x[before]) < width;
        if (i > 0 && crosses_meridian(points[i - 1].x, points[i].x, was_short))
            turns[i] = obc_clamp(turns[i - 1] + (points[i].x < points[i - 1].x ? 1 : -1), -1, 1);
        else if (i > 0)
            turns[i] = turns[i - 1];
        before = at;
    }
    /* A ring round a pole crosses the meridian only once. It is left as it is, since unwrapped it
     * would not close. */
    const int32_t turn_udeg = is_ring && turns[count - 1] != 0 ? 0 : OBC_TURN_UDEG;
    for (size_t i = 0; i < count; i++)
        path_list_add_point(out, (obc_point){points[i].x + turns[i] * turn_udeg, points[i].y});
    path_list_end_line(out);
}

static bool read_parts(feature_layer *layer, feature_geometry geometry, int64_t number,
                       GError **error)
{
    g_autofree double *given_x = g_memdup2(geometry.x, geometry.count * sizeof *given_x);
    const size_t bad = projection_apply(&layer->system, geometry.x, geometry.y, geometry.count);
    if (bad < geometry.count)
        return obc_fail(error, "%s: shape %" G_GINT64_FORMAT ", at %.10g, %.10g, %s; " CRS_ADVICE,
                        layer->file_name, number, geometry.x[bad], geometry.y[bad],
                        layer->system.to_degrees ? "is off the Earth in this coordinate system"
                                                 : layer->system.lack);
    double least_x = INFINITY;
    double most_x = -INFINITY;
    path_list_reset(&layer->parts.outer);
    for (size_t i = 0; i < geometry.count; i++) {
        least_x = MIN(least_x, given_x[i]);
        most_x = MAX(most_x, given_x[i]);
        if (geometry.kind == SOURCE_POINT)
            path_list_add(
                &layer->parts.outer,
                (path){(const obc_point[]){obc_position_from_degrees(geometry.x[i], geometry.y[i])},
                       1});
    }
    for (size_t part = 0; part < geometry.part_count; part++)
        add_part(&layer->parts.outer, geometry, given_x, most_x - least_x, part);
    return true;
}

static void add_shapes(feature_layer *layer, const object_class *class_of, int64_t record,
                       bool is_area)
{
    const feature_settings *settings = layer->settings;
    const paths lines = path_list_view(&layer->parts.outer);
    const layer_choice *sea = &classify_sea(settings->classifier)->areas;
    const bool is_sea = is_area && sea->is_anywhere && layer_choices_agree(&class_of->areas, sea);
    const obc_box keep = is_sea ? settings->keep_sea_udeg : settings->keep_udeg;
    const obc_box box = path_box(paths_points(lines));
    if (lines.count == 0)
        return;
    if (!obc_box_is_empty(keep) && !obc_box_touches(obc_box_near(box, keep), keep)) {
        extent_add_box(&settings->totals->outside, box);
        return;
    }

    const layer_choice *const choices[] = {is_area ? &class_of->areas : &class_of->lines,
                                           &class_of->outlines, &class_of->points};
    for (size_t i = 0; class_of != layer->last_class && i < G_N_ELEMENTS(choices) * OBCM_MAX_LODS;
         i++)
        layer_set_unite(&layer->used, &choices[i / OBCM_MAX_LODS]->by_level[i % OBCM_MAX_LODS]);
    layer->last_class = class_of;
    extent_add_box(is_sea ? &settings->totals->sea : &settings->totals->land, box);
    if (!is_area) {
        shape_list_add_named(settings->shapes,
                             class_of->traits.form == FORM_LINE ? &class_of->lines
                                                                : &class_of->points,
                             layer->captions, lines);
        return;
    }
    g_auto(path_list) rings = {0};
    repair_log_add(settings->repairs, layer->name, record, assemble_area(&layer->parts, &rings));
    shape_list_add_named(settings->shapes, &class_of->areas, layer->captions,
                         path_list_view(&rings));
    shape_list_add_outlines(settings->shapes, &class_of->outlines, layer->captions,
                            path_list_view(&rings));
    obc_point middle;
    if (class_of->points.is_anywhere && rings.ends.count > 0 &&
        area_middle(path_list_view(&rings), obc_box_is_empty(keep) ? box : keep, &middle,
                    &(double){0}))
        shape_list_add_point(settings->shapes, &class_of->points, layer->captions, middle, 0);
}

/* Of lines and areas only the streets and the places of a kind are listed, since a layer of
 * borders or coasts repeats a name for each of many parts. */
static void add_sites(feature_layer *layer, source_geometry geometry)
{
    const feature_settings *settings = layer->settings;
    const place_note *note = place_note_take(classifier_notebook(settings->classifier),
                                             layer->tags.items, layer->tags.count);
    const paths parts = path_list_view(&layer->parts.outer);
    if (!note || (geometry != SOURCE_POINT && note->kind == OBC_FIND_PLACE))
        return;
    if (geometry == SOURCE_AREA)
        sites_add_area(settings->sites, note, parts, settings->keep_udeg);
    else
        sites_add_lines(settings->sites, note, parts);
}

static void add_own_tags(feature_layer *layer, source_geometry kind)
{
    const size_t count = layer->tags.count;
    const tag first[] = {{"@layer", layer->name}, {"natural", "sea"}};
    const size_t first_count = kind == SOURCE_AREA && layer->is_sea ? 2 : 1;
    vec_resize(&layer->tags, count + first_count);
    memmove(layer->tags.items + first_count, layer->tags.items, count * sizeof(tag));
    memcpy(layer->tags.items, first, first_count * sizeof(tag));
    for (size_t i = first_count; layer->name_key && i < first_count + count; i++) {
        const tag column = layer->tags.items[i];
        if (column.key == layer->name_key)
            vec_push(&layer->tags, (tag){"@name", column.value});
    }
    if (layer->color[0])
        vec_push(&layer->tags, (tag){"@color", layer->color});
    if (layer->tells_shape)
        vec_push(&layer->tags,
                 (tag){"@shape",
                       kind == SOURCE_AREA ? "area" : (kind == SOURCE_LINE ? "line" : "point")});
}

bool feature_layer_add(feature_layer *layer, feature_geometry geometry, int64_t number,
                       GError **error)
{
    if (!read_parts(layer, geometry, number, error))
        return false;
    add_own_tags(layer, geometry.kind);
    add_sites(layer, geometry.kind);
    const object_class *class_of = classify(layer->settings->classifier, layer->tags.items,
                                            layer->tags.count, geometry.kind, &layer->captions);
    if (class_of && (geometry.kind == SOURCE_LINE
                         ? class_of->lines.is_anywhere
                         : class_of->points.is_anywhere || class_of->areas.is_anywhere ||
                               class_of->outlines.is_anywhere))
        add_shapes(layer, class_of, number, geometry.kind == SOURCE_AREA);
    layer->tags.count = 0;
    return true;
}
