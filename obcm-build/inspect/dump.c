/* Writes GeoJSON while the map is read, since a level can hold millions of features. */
#include <math.h>

#include "base/ground.h"
#include "geometry/overlay.h"
#include "host/codec/json.h"
#include "inspect/inspect.h"
#include "scene/contours.h"

typedef struct {
    const obc_map_file *file;
    GStrv quoted_names;
    const char *texts;
    bool wants_places; /* rather than the labels of lines and areas */
    FILE *out;
    size_t feature_count;
    double west_udeg; /* how far the current feature is moved */
} dumper;

static void print_position(const dumper *work, size_t index, obc_point at)
{
    fprintf(work->out, "%s[%.13g,%.12g]", index > 0 ? "," : "", (at.x - work->west_udeg) / 1e6,
            CLAMP(at.y / 1e6, -90, 90));
}

/* A ring that needed no repair starts at the same point as it does in the map. */
static void print_ring(const dumper *work, path ring, paths stored)
{
    size_t start = 0;
    for (size_t i = 0; i < ring.count; i++) {
        for (size_t j = 0; j < stored.count; j++)
            start = obc_point_equal(ring.points[i], paths_at(stored, j).points[0]) ? i : start;
    }
    fputc('[', work->out);
    for (size_t i = 0; i <= ring.count; i++)
        print_position(work, i, ring.points[start + i - (start + i < ring.count ? 0 : ring.count)]);
    fputc(']', work->out);
}

/* Starts a feature, and leaves its properties open. A negative scale code is left out. */
static void begin_properties(dumper *work, const char *layer, const char *text, int32_t coarsest)
{
    fprintf(work->out, "%s\n{\"type\":\"Feature\",\"properties\":{\"layer\":%s",
            work->feature_count++ > 0 ? "," : "", layer);
    g_autoptr(cJSON) json = text ? obc_json_text(text) : NULL;
    g_autofree char *quoted = cJSON_PrintUnformatted(json);
    if (quoted)
        fprintf(work->out, ",\"text\":%s", quoted);
    if (coarsest >= 0)
        fprintf(work->out, ",\"max_mpp\":%.4g",
                exp2((double)(coarsest - OBC_SCALE_CODE_OF_1_MPP) / OBC_SCALE_CODES_PER_OCTAVE));
}

static void begin_geometry(const dumper *work, const char *type)
{
    fprintf(work->out, "},\"geometry\":{\"type\":\"%s\",\"coordinates\":", type);
}

static void begin_feature(dumper *work, const obc_stored_feature *feature, const char *type)
{
    begin_properties(work, work->quoted_names[feature->layer], NULL,
                     feature->coarsest != 0 ? feature->coarsest : -1);
    if (feature->bridge_level != 0)
        fprintf(work->out, ",\"bridge_level\":%d", feature->bridge_level);
    begin_geometry(work, type);
}

static void print_area(dumper *work, const obc_stored_feature *feature)
{
    const obc_geometry *geometry = feature->geometry;
    uint32_t ends[OBC_SCAN_MAX_POINTS];
    paths rings = {geometry->points, ends, 0};
    for (uint32_t i = 0; i < geometry->count; i++) {
        if (geometry->marks[i] & OBC_MARK_RING_END)
            ends[rings.count++] = i + 1;
    }
    g_auto(polygon_list) area = polygons_from_rings(rings);
    if (area.ends.count == 0)
        return;
    const bool is_multiple = area.ends.count > 1;
    begin_feature(work, feature, is_multiple ? "MultiPolygon" : "Polygon");
    fputs(is_multiple ? "[[" : "[", work->out);
    for (size_t i = 0; i < area.ends.count; i++) {
        fputs(i > 0 ? "],[" : "", work->out);
        for (size_t j = polygons_first_ring(&area, i); j < area.ends.items[i]; j++) {
            print_ring(work, polygons_ring(&area, j), rings);
            fputs(j + 1 < area.ends.items[i] ? "," : "", work->out);
        }
    }
    fputs(is_multiple ? "]]}}" : "]}}", work->out);
}

static void print_feature(void *context, const obc_stored_feature *feature)
{
    dumper *work = context;
    const path all = {feature->geometry->points, feature->geometry->count};
    work->west_udeg = path_box(all).min.x >= OBC_HALF_TURN_UDEG ? OBC_TURN_UDEG : 0;
    if (work->file->scene->styles[feature->layer].kind == OBC_AREA) {
        print_area(work, feature);
        return;
    }
    begin_feature(work, feature, all.count > 1 ? "LineString" : "MultiPoint");
    fputc('[', work->out);
    for (size_t i = 0; i < all.count; i++)
        print_position(work, i, all.points[i]);
    fputs("]}}", work->out);
}

static void print_contour(dumper *work, uint32_t layer, int32_t height_m, const obc_geometry *line)
{
    const obc_box box = path_box((path){line->points, line->count});
    if (obc_point_equal(box.min, box.max))
        return;
    work->west_udeg = box.min.x >= OBC_HALF_TURN_UDEG ? OBC_TURN_UDEG : 0;
    begin_properties(work, work->quoted_names[layer], NULL, -1);
    fprintf(work->out, ",\"ele\":%d", height_m);
    begin_geometry(work, "LineString");
    fputc('[', work->out);
    for (size_t i = 0; i < line->count; i++)
        print_position(work, i, line->points[i]);
    fputs("]}}", work->out);
}

/* These are the contours that the level's finest scale shows. The further smoothing of a close view
 * would only make the file larger. */
static void print_contours(dumper *work, uint32_t lod, obc_faults *faults)
{
    const obc_scene *scene = work->file->scene;
    const float finest_mpp = lod + 1 < scene->lod_count ? scene->lod_max_mpp[lod + 1] : OBC_MIN_MPP;
    obc_height_grid grid;
    obc_terrain_layer layer;
    if (!obc_height_grid_for(scene, obc_scale_code(obc_scale_at(finest_mpp)), &grid))
        return;
    grid.refinement = MIN(grid.refinement, 1);
    for (uint32_t i = 0; obc_terrain_next_layer(scene, lod, &i, &layer, faults);) {
        obc_patch_walk walk;
        obc_contour_tracer tracer;
        obc_patch_walk_start(&walk, scene, grid, &layer, &OBC_EVERYWHERE);
        for (obc_patch patch; scene->styles[layer.layer].kind == OBC_LINE &&
                              obc_patch_walk_next(&walk, &patch, faults);) {
            obc_contours_start(&tracer, &walk, &patch);
            for (obc_geometry line; obc_contours_next(&tracer, &line);)
                print_contour(work, layer.layer, obc_contour_height_m(&tracer), &line);
        }
    }
}

static void print_label(void *context, const obc_label *label)
{
    dumper *work = context;
    if ((work->file->scene->styles[label->layer].kind == OBC_POINT) != work->wants_places)
        return;
    const bool is_point = label->point_count == 1;
    work->west_udeg = label->points[0].x >= OBC_HALF_TURN_UDEG ? OBC_TURN_UDEG : 0;
    begin_properties(work, work->quoted_names[label->layer],
                     obc_label_text(&work->file->map, work->texts, label->text_id),
                     label->coarsest);
    begin_geometry(work, is_point ? "Point" : "LineString");
    fputs(is_point ? "" : "[", work->out);
    for (size_t i = 0; i < label->point_count; i++)
        print_position(work, i, label->points[i]);
    fputs(is_point ? "}}" : "]}}", work->out);
}

static void print_place(void *context, const obc_place *place)
{
    dumper *work = context;
    g_autofree char *layer = g_strdup_printf("\"%s\"", place->kind);
    begin_properties(work, layer, place->name, -1);
    if (place->number_key)
        fprintf(work->out, ",\"%s\":%d", place->number_key, place->number);
    begin_geometry(work, "Point");
    work->west_udeg = 0;
    print_position(work, 0, place->at_udeg);
    fputs("}}", work->out);
}

static bool print_level(dumper *work, obc_map_file *file, uint32_t lod, GError **error)
{
    fputs("{\"type\":\"FeatureCollection\",\"features\":[", work->out);
    work->wants_places = true;
    obc_map_scan scan = {print_feature, print_place, work, {0}};
    file->format->scan_level(file, lod, &scan);
    print_contours(work, lod, &scan.faults);
    if (!obc_blame_damage(file->path, &scan.faults, error) ||
        !scan_labels(file, lod, print_label, work, error))
        return false;
    fputs("\n],\"labels\":[", work->out);
    work->wants_places = false;
    work->feature_count = 0;
    return scan_labels(file, lod, print_label, work, error);
}

bool inspect_dump(obc_map_file *file, int64_t lod, FILE *out, GError **error)
{
    const uint32_t finest = file->scene->lod_count - 1;
    if (lod > finest)
        return obc_misuse(error, "%s has levels 0 to %u, and no --lod %jd", file->path, finest,
                          (intmax_t)lod);
    g_auto(GStrv) names = obc_map_file_layer_names(file, error);
    g_autofree char *texts = obc_map_file_section(file, OBCM_SECTION_TEXTS, error);
    if (!names || !texts)
        return false;
    for (char **name = names; *name; name++) {
        g_autoptr(cJSON) text = cJSON_CreateString(*name);
        g_free(*name);
        *name = cJSON_PrintUnformatted(text);
    }

    dumper work = {.file = file, .quoted_names = names, .texts = texts, .out = out};
    const bool is_sound = print_level(&work, file, lod < 0 ? finest : (uint32_t)lod, error);
    /* After damage the JSON is left unclosed, so that no reader takes it for the whole level. */
    fputs(is_sound ? "\n]}\n" : "\n", out);
    return is_sound;
}
