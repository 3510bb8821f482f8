#include "input/shapefile.h"

#include "base/ground.h"
#include "geometry/assemble.h"
#include "geometry/middle.h"
#include "host/codec/position.h"
#include "host/os/path.h"
#include "host/os/progress.h"
#include "input/columns.h"
#include "input/crs.h"

/* A shapefile's world does not wrap round, so only a step of nearly 360 degrees is taken to cross
 * the 180th meridian. */
enum { MERIDIAN_JUMP_UDEG = 350000000, AT_MERIDIAN_UDEG = OBC_HALF_TURN_UDEG - 1000 };

typedef struct {
    const shapefile_source *source;
    const shapefile_settings *settings;
    const char *layer_name;
    bool is_sea;
    projection system;
    columns table;
    tag_list tags;
    const caption *captions;
    area_parts parts;
    shape_list *shapes;
    shapefile_totals *totals;
} shapefile_reader;

/* OpenStreetMap's water polygons and Natural Earth's ocean have no column that says what they are.
 */
static bool is_named_as_sea(const char *layer_name)
{
    return g_regex_match_simple("water[-_ ]polygons|(^|[-_ ])(oceans?|sea)$", layer_name,
                                G_REGEX_CASELESS, 0);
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

static void add_part(path_list *out, const SHPObject *object, const double *given_x, int start,
                     int end, bool is_ring)
{
    const size_t count = (size_t)(end - start) + is_ring;
    g_autofree obc_point *points = g_new0(obc_point, count);
    g_autofree int32_t *turns = g_new0(int32_t, count);
    for (size_t i = 0, before = 0; i < count; i++) {
        const size_t at = (size_t)start + i % (size_t)(end - start);
        points[i] = obc_position_from_degrees(object->padfX[at], object->padfY[at]);
        const bool was_short =
            2 * fabs(given_x[at] - given_x[before]) < object->dfXMax - object->dfXMin;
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

static bool read_parts(shapefile_reader *reader, SHPObject *object, bool is_area, GError **error)
{
    const size_t count = (size_t)object->nVertices;
    g_autofree double *given_x = g_memdup2(object->padfX, count * sizeof *given_x);
    const size_t bad = projection_apply(&reader->system, object->padfX, object->padfY, count);
    if (bad < count)
        return obc_fail(error, "%s: shape %d, at %.10g, %.10g, %s; " CRS_ADVICE,
                        reader->source->name, object->nShapeId, object->padfX[bad],
                        object->padfY[bad],
                        reader->system.to_degrees ? "is off the Earth in this coordinate system"
                                                  : "is not in degrees, and there is no .prj file");

    path_list_reset(&reader->parts.outer);
    /* Points have no parts. */
    for (size_t i = 0; object->nParts == 0 && i < count; i++)
        path_list_add(&reader->parts.outer, (path){(const obc_point[]){obc_position_from_degrees(
                                                       object->padfX[i], object->padfY[i])},
                                                   1});
    for (int part = 0; part < object->nParts; part++) {
        const int start = object->panPartStart[part];
        const int end =
            part + 1 < object->nParts ? object->panPartStart[part + 1] : object->nVertices;
        if (start < end)
            add_part(&reader->parts.outer, object, given_x, start, end, is_area);
    }
    return true;
}

static void add_shapes(shapefile_reader *reader, const object_class *class_of, int32_t record,
                       bool is_area)
{
    const shapefile_settings *settings = reader->settings;
    const paths lines = path_list_view(&reader->parts.outer);
    const layer_choice *sea = &classify_sea(settings->classifier)->areas;
    const bool is_sea = is_area && sea->is_anywhere && layer_choices_agree(&class_of->areas, sea);
    const obc_box keep = is_sea ? settings->keep_sea_udeg : settings->keep_udeg;
    const obc_box box = path_box(paths_points(lines));
    if (lines.count == 0)
        return;
    if (!obc_box_is_empty(keep) && !obc_box_touches(obc_box_near(box, keep), keep)) {
        extent_add_box(&reader->totals->outside, box);
        return;
    }

    extent_add_box(is_sea ? &reader->totals->sea : &reader->totals->land, box);
    if (!is_area) {
        shape_list_add_named(reader->shapes,
                             class_of->traits.form == FORM_LINE ? &class_of->lines
                                                                : &class_of->points,
                             reader->captions, lines);
        return;
    }
    g_auto(path_list) rings = {0};
    repair_log_add(settings->repairs, reader->layer_name, record,
                   assemble_area(&reader->parts, &rings));
    shape_list_add_named(reader->shapes, &class_of->areas, reader->captions,
                         path_list_view(&rings));
    shape_list_add_outlines(reader->shapes, &class_of->outlines, reader->captions,
                            path_list_view(&rings));
    obc_point middle;
    if (class_of->points.is_anywhere && rings.ends.count > 0 &&
        area_middle(path_list_view(&rings), obc_box_is_empty(keep) ? box : keep, &middle,
                    &(double){0}))
        shape_list_add_point(reader->shapes, &class_of->points, reader->captions, middle, 0);
}

/* Of lines and areas only the streets and the places of a kind are listed, since a layer of
 * borders or coasts repeats a name for each of many parts. */
static void add_sites(shapefile_reader *reader, source_geometry geometry)
{
    const shapefile_settings *settings = reader->settings;
    const place_note *note = place_note_take(classifier_notebook(settings->classifier),
                                             reader->tags.items, reader->tags.count);
    const paths parts = path_list_view(&reader->parts.outer);
    if (!note || (geometry != SOURCE_POINT && note->kind == OBC_FIND_PLACE))
        return;
    if (geometry == SOURCE_AREA)
        sites_add_area(settings->sites, note, parts, settings->keep_udeg);
    else
        sites_add_lines(settings->sites, note, parts);
}

static bool read_record(shapefile_reader *reader, SHPHandle file, int32_t record, GError **error)
{
    g_autoptr(SHPObject) object = SHPReadObject(file, record);
    if (!object)
        return obc_fail(error, "%s: shape %d is damaged or truncated; copy the file again",
                        reader->source->name, record);
    /* The Z and M types are the plain ones plus 10 and 20. */
    const bool is_area = object->nSHPType % 10 == SHPT_POLYGON;
    const bool is_line = object->nSHPType % 10 == SHPT_ARC;
    const bool is_point =
        object->nSHPType != SHPT_MULTIPATCH &&
        (object->nSHPType % 10 == SHPT_POINT || object->nSHPType % 10 == SHPT_MULTIPOINT);
    if ((!is_area && !is_line && !is_point) || (object->nParts == 0) != is_point ||
        object->nVertices == 0 || columns_is_deleted(&reader->table, record))
        return true;

    reader->tags.count = 0;
    vec_push(&reader->tags, (tag){"@layer", reader->layer_name});
    if (is_area && reader->is_sea)
        vec_push(&reader->tags, (tag){"natural", "sea"});
    if (!columns_read(&reader->table, record, reader->settings->classifier, &reader->tags, error) ||
        !read_parts(reader, object, is_area, error))
        return false;
    const source_geometry geometry = is_area ? SOURCE_AREA : (is_line ? SOURCE_LINE : SOURCE_POINT);
    add_sites(reader, geometry);
    const object_class *class_of = classify(reader->settings->classifier, reader->tags.items,
                                            reader->tags.count, geometry, &reader->captions);
    if (class_of && (is_line ? class_of->lines.is_anywhere
                             : class_of->points.is_anywhere || class_of->areas.is_anywhere ||
                                   class_of->outlines.is_anywhere))
        add_shapes(reader, class_of, record, is_area);
    return true;
}

bool shapefile_read(const shapefile_source *source, const shapefile_settings *settings,
                    shape_list *shapes, shapefile_totals *totals, GError **error)
{
    g_autofree char *index_path = shapefile_sibling(source->path, ".shx");
    if (!obc_path_has_ending(source->path, ".shp"))
        return obc_fail(error, "%s: a shapefile's name must end in .shp", source->name);
    if (!index_path)
        return obc_fail(error, "%s: no .shx file is beside it; copy all the shapefile's parts",
                        source->name);
    SAHooks hooks = shapelib_hooks();
    g_autoptr(SHPInfo) file = SHPOpenLL(source->path, "rb", &hooks);
    if (!file)
        return obc_fail(error, "%s: it or its .shx file is damaged or truncated; copy them again",
                        source->name);

    int count = 0;
    int type = SHPT_NULL;
    SHPGetInfo(file, &count, &type, NULL, NULL);
    if (type == SHPT_MULTIPATCH)
        obc_warn("%s: its shapes are 3D surfaces, which cannot be drawn; convert them with "
                 "ogr2ogr -nlt MULTIPOLYGON",
                 source->name);
    g_autofree char *layer_name = g_path_get_basename(source->path);
    layer_name[strlen(layer_name) - strlen(".shp")] = '\0';
    shapefile_reader reader = {.source = source,
                               .settings = settings,
                               .layer_name = layer_name,
                               .is_sea = is_named_as_sea(layer_name),
                               .shapes = shapes,
                               .totals = totals};
    if (projection_open(&reader.system, source, settings->crs, error))
        columns_open(&reader.table, source, settings->encoding, count, error);
    for (int32_t record = 0; record < count && !*error; record++) {
        read_record(&reader, file, record, error);
        obc_progress_set((double)record / count);
    }
    totals->record_count += (size_t)count;
    projection_clear(&reader.system);
    columns_clear(&reader.table);
    vec_free(&reader.tags);
    area_parts_clear(&reader.parts);
    return !*error;
}
