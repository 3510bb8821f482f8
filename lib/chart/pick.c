#include "chart/pick.h"

#include <math.h>

#include "base/ground.h"
#include "chart/library.h"
#include "scene/label.h"

/* The catalogues. Each table leads from a key to one field of a CSV file's row. */

typedef struct {
    GHashTable *classes;
    GHashTable *attributes;
    GHashTable *codes;    /* of the attributes */
    GHashTable *meanings; /* by an attribute's code, a comma and a value */
} catalogue;

static GHashTable *read_table(const char *folder, const char *name, const char *row_pattern)
{
    GHashTable *table = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *path = folder ? g_build_filename(folder, name, NULL) : NULL;
    g_autofree char *text = NULL;
    if (!path || !g_file_get_contents(path, &text, NULL, NULL))
        return table;
    g_autoptr(GRegex) row = g_regex_new(row_pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(row, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_hash_table_insert(table, g_match_info_fetch_named(match, "key"),
                            g_match_info_fetch_named(match, "value"));
    return table;
}

#define FIELD "(?|\"(?<value>[^\"]*)\"|(?<value>[^,\r\n]*))"

static catalogue read_catalogue(const char *given)
{
    g_autofree char *folder = obc_library_find(given);
    return (catalogue){read_table(folder, "s57objectclasses.csv", "^\\d+," FIELD ",(?<key>[^,]+)"),
                       read_table(folder, "s57attributes.csv", "^\\d+," FIELD ",(?<key>[^,]+)"),
                       read_table(folder, "s57attributes.csv",
                                  "^(?<value>\\d+),(?:\"[^\"]*\"|[^,]*),(?<key>[^,]+)"),
                       read_table(folder, "s57expectedinput.csv", "^(?<key>\\d+,\\d+)," FIELD)};
}

static const char *word_for(GHashTable *table, const char *key, const char *fallback)
{
    const char *word = g_hash_table_lookup(table, key);
    return word ? word : fallback;
}

static char *in_words(const catalogue *words, const obc_attribute *attribute)
{
    static const char *const units[][2] = {{"DRVAL1 DRVAL2 VALSOU VALDCO HEIGHT ELEVAT VERCLR "
                                            "VERCCL VERCOP VERCSA HORCLR HORLEN HORWID VERLEN",
                                            " m"},
                                           {"ORIENT SECTR1 SECTR2 VALMAG", "°"},
                                           {"SIGPER", " s"},
                                           {"VALNMR", " NM"},
                                           {"CURVEL", " kn"}};
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (strlen(attribute->key) == 6 && strstr(units[i][0], attribute->key))
            return g_strconcat(attribute->value, units[i][1], NULL);
    }
    g_auto(GStrv) values = g_strsplit(attribute->value, ",", -1);
    bool is_coded = false;
    for (char **value = values; *value; value++) {
        g_autofree char *key =
            g_strconcat(word_for(words->codes, attribute->key, ""), ",", *value, NULL);
        g_autofree char *code = *value;
        is_coded |= g_hash_table_contains(words->meanings, key);
        *value = g_strdup(word_for(words->meanings, key, code));
    }
    return is_coded ? g_strjoinv(", ", values) : g_strdup(attribute->value);
}

/* The search. */

typedef struct {
    const obc_cell *cell;
    const obc_chart_object *object;
    const obc_anchor *anchor; /* of a point */
    double order;
} hit;

typedef struct {
    obc_point at_udeg;
    double aspect;
    double radius_udeg;
    int32_t scale_code;
    VEC(hit) hits;
} search;

static double distance_udeg(const search *work, obc_point a, obc_point b)
{
    const double x = ((double)a.x - work->at_udeg.x) * work->aspect;
    const double y = (double)a.y - work->at_udeg.y;
    const double step_x = ((double)b.x - a.x) * work->aspect;
    const double step_y = (double)b.y - a.y;
    const double share =
        CLAMP(-(x * step_x + y * step_y) / fmax(step_x * step_x + step_y * step_y, 1e-9), 0, 1);
    return hypot(x + share * step_x, y + share * step_y);
}

static void note(search *work, hit found)
{
    for (size_t i = 0; i < work->hits.count; i++) {
        hit *earlier = &work->hits.items[i];
        if (earlier->object == found.object) {
            *earlier = found.order < earlier->order ? found : *earlier;
            return;
        }
    }
    if (!g_str_equal(found.object->class_name, OBC_DEPTH_EDGE_CLASS))
        vec_push(&work->hits, found);
}

static void search_cell(search *work, const obc_cell *cell, const obc_chart_level *level)
{
    for (size_t i = 0; i < cell->anchors.count; i++) {
        const obc_anchor *anchor = &cell->anchors.items[i];
        const obc_chart_object *object = &cell->objects.items[anchor->object];
        const double away_udeg = distance_udeg(work, anchor->at_udeg, anchor->at_udeg);
        if (object->kind == OBC_POINT && away_udeg <= work->radius_udeg &&
            obc_zone_shows(anchor->zone, work->scale_code))
            note(work, (hit){cell, object, anchor, away_udeg});
    }
    for (size_t i = 0; i < level->pieces.count; i++) {
        const obc_chart_piece *piece = &level->pieces.items[i];
        const obc_chart_object *object = &cell->objects.items[piece->object];
        const obc_point *points = level->points.items + piece->first_point;
        const obc_box box = object->box_udeg;
        if (!obc_zone_shows(piece->zone, work->scale_code))
            continue;
        if (obc_piece_holds(level, piece, work->at_udeg))
            note(work, (hit){cell, object, NULL,
                             ((double)box.max.x - box.min.x) * ((double)box.max.y - box.min.y)});
        for (uint32_t j = 1; object->kind == OBC_LINE && j < piece->point_count; j++) {
            if (distance_udeg(work, points[j - 1], points[j]) <= work->radius_udeg)
                note(work,
                     (hit){cell, object, NULL, distance_udeg(work, points[j - 1], points[j])});
        }
    }
}

static int compare_hits(const void *first, const void *second)
{
    const hit *a = first;
    const hit *b = second;
    if (a->object->kind != b->object->kind)
        return COMPARE(b->object->kind, a->object->kind);
    return a->order != b->order ? COMPARE(a->order, b->order)
                                : strcmp(a->object->class_name, b->object->class_name);
}

static cJSON *describe(const hit *found, const catalogue *words)
{
    static const char *const kinds[] = {
        [OBC_AREA] = "area", [OBC_LINE] = "line", [OBC_POINT] = "point"};
    const obc_chart_object *object = found->object;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "class", object->class_name);
    cJSON_AddItemToObject(
        json, "title",
        obc_json_text(word_for(words->classes, object->class_name, object->class_name)));
    cJSON_AddStringToObject(json, "geometry", kinds[object->kind]);
    cJSON_AddStringToObject(json, "cell", found->cell->name);
    if (found->anchor) {
        cJSON_AddNumberToObject(json, "lat", found->anchor->at_udeg.y / 1e6);
        cJSON_AddNumberToObject(json, "lon", obc_longitude_degrees(found->anchor->at_udeg.x));
    }
    cJSON *attributes = cJSON_AddObjectToObject(json, "attributes");
    cJSON *spelled = cJSON_AddObjectToObject(json, "words");
    if (found->anchor && g_str_equal(object->class_name, "SOUNDG")) {
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        g_autofree char *depth = g_strconcat(
            g_ascii_formatd(number, sizeof number, "%g", found->anchor->depth_cm / 100.0), " m",
            NULL);
        cJSON_AddNumberToObject(attributes, "DEPTH", found->anchor->depth_cm / 100.0);
        cJSON_AddStringToObject(spelled, "Depth", depth);
    }
    for (uint32_t i = 0; i < object->attribute_count; i++) {
        const obc_attribute *attribute = &object->attributes[i];
        g_autofree char *meaning = in_words(words, attribute);
        g_autofree char *title =
            g_utf8_make_valid(word_for(words->attributes, attribute->key, attribute->key), -1);
        cJSON_AddItemToObject(attributes, attribute->key,
                              attribute->is_number
                                  ? cJSON_CreateNumber(g_ascii_strtod(attribute->value, NULL))
                                  : cJSON_CreateString(attribute->value));
        cJSON_AddItemToObject(spelled, title, obc_json_text(meaning));
    }
    return json;
}

cJSON *obc_chart_pick(obc_map_file *map, const char *library_folder, obc_point at_udeg, float mpp,
                      double radius_m, GError **error)
{
    g_auto(obc_cell_set) set = {0};
    if (!obc_cells_open(&set, map, error))
        return NULL;
    at_udeg.x = obc_longitude_near(at_udeg.x, obc_box_centre(map->scene->bounds).x);
    search work = {at_udeg,
                   (double)obc_ground_aspect_q30(at_udeg.y) / OBC_ONE_Q30,
                   radius_m / (double)OBC_METRES_PER_UDEG,
                   obc_scale_code(obc_scale_at(mpp)),
                   {0}};
    const obc_box near = obc_ground_box_grow((obc_box){at_udeg, at_udeg}, (float)radius_m);
    obc_faults faults = {0};
    for (size_t i = 0; i < set.cells.count; i++) {
        obc_cell *cell = &set.cells.items[i];
        const obc_chart_level *level =
            obc_box_touches(cell->box_udeg, near) ? obc_cell_load(&set, cell, 0, &faults) : NULL;
        if (level)
            search_cell(&work, cell, level);
    }
    vec_sort(&work.hits, compare_hits);
    const catalogue words = read_catalogue(library_folder);
    g_autoptr(cJSON) list = cJSON_CreateArray();
    for (size_t i = 0; i < work.hits.count; i++)
        cJSON_AddItemToArray(list, describe(&work.hits.items[i], &words));
    GHashTable *const tables[] = {words.classes, words.attributes, words.codes, words.meanings};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    vec_free(&work.hits);
    return obc_blame_damage(map->path, &faults, error) ? g_steal_pointer(&list) : NULL;
}
