#include <math.h>

#include "chart/cells.h"
#include "find/format.h"
#include "host/codec/json.h"
#include "inspect/inspect.h"

typedef struct {
    size_t features;
    size_t points;
    size_t labels;
    size_t bytes;
} tally;

typedef struct {
    const obc_map_file *file;
    GStrv names;
    GStrv themes;
    char *attribution;
    uint32_t lod; /* the one being counted */
    tally levels[OBCM_MAX_LODS];
    tally layers[OBC_SCAN_MAX_LAYERS];
    tally total;
    uint64_t index_bytes; /* 0 if the map has no index of places */
    find_header index;
    obc_cell_set chart;
} map_counts;

static const char *const KIND_NAMES[] = {"area", "line", "point"};

static void count_feature(void *context, const obc_stored_feature *feature)
{
    map_counts *counts = context;
    tally *const tallies[] = {&counts->levels[counts->lod], &counts->layers[feature->layer],
                              &counts->total};
    for (size_t i = 0; i < G_N_ELEMENTS(tallies); i++) {
        tallies[i]->features++;
        tallies[i]->points += feature->geometry->count;
        tallies[i]->bytes += feature->stored_bytes;
    }
}

static void count_label(void *context, const obc_label *label)
{
    map_counts *counts = context;
    counts->levels[counts->lod].labels++;
    counts->layers[label->layer].labels++;
    counts->total.labels++;
}

static void count_place(void *context, G_GNUC_UNUSED const obc_place *place)
{
    ((map_counts *)context)->total.labels++;
}

/* Another format's layers are made up when it is opened, and many of them are unused. */
static bool is_listed(const map_counts *counts, uint32_t layer)
{
    return counts->file->format->is_ours || counts->layers[layer].features > 0;
}

/* Returns the number as the style gave it, such as 1.2, and not the float that is nearest to it. */
static double max_mpp_of(const obc_scene *scene, uint32_t lod)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_ascii_strtod(
        g_ascii_formatd(text, sizeof text, "%.7g", (double)scene->lod_max_mpp[lod]), NULL);
}

static uint64_t height_bytes(const obcm_map *map)
{
    uint64_t bytes = 0;
    for (uint32_t level = 0; level < map->heights.terrain.level_count; level++)
        bytes += map->heights.trees[level].size;
    return bytes;
}

static void add_heights(cJSON *json, const obc_map_file *file)
{
    const obc_terrain *terrain = file->scene->terrain;
    cJSON *heights = terrain ? cJSON_AddObjectToObject(json, "heights") : NULL;
    if (!heights)
        return;
    cJSON_AddItemToObject(
        heights, "step_arcsec",
        cJSON_CreateIntArray((const int[]){terrain->step_arcsec.x, terrain->step_arcsec.y}, 2));
    cJSON_AddNumberToObject(heights, "levels", terrain->level_count);
    cJSON_AddNumberToObject(heights, "bytes", (double)height_bytes(&file->map));
}

static uint64_t road_bytes(const obc_map_file *file)
{
    return file->map.sections[OBCM_SECTION_ROADS].size;
}

static void add_index(cJSON *json, const map_counts *counts)
{
    cJSON *index = counts->index_bytes > 0 ? cJSON_AddObjectToObject(json, "search") : NULL;
    if (!index)
        return;
    cJSON_AddNumberToObject(index, "places", counts->index.place_count);
    cJSON_AddNumberToObject(index, "settlements", counts->index.settlement_count);
    cJSON_AddNumberToObject(index, "streets", counts->index.street_count);
    cJSON_AddNumberToObject(index, "bytes", (double)counts->index_bytes);
}

static void print_index(const map_counts *counts, FILE *out)
{
    g_autofree char *size = g_format_size(counts->index_bytes);
    g_autofree char *places = obc_count_text(counts->index.place_count, "place");
    g_autofree char *settlements = obc_count_text(counts->index.settlement_count, "settlement");
    g_autofree char *streets = obc_count_text(counts->index.street_count, "street");
    if (counts->index_bytes > 0)
        fprintf(out, "Search       %s for %s, with %s and %s\n", size, places, settlements,
                streets);
}

static void count_index(obc_map_file *file, map_counts *counts, GError **error)
{
    find_cursor cursor;
    const obc_status status = find_open_header(&file->map, &counts->index, &cursor);
    if (status == OBC_OK)
        counts->index_bytes = file->map.sections[OBCM_SECTION_PLACES].size;
    const obc_faults faults = {.structural_failures = status == OBC_ERR_STRUCTURE,
                               .read_failures = status == OBC_ERR_READ};
    obc_blame_damage(file->path, &faults, error);
}

#define CHART_NOTICE "not type-approved, and not for navigation"

static void add_chart(cJSON *json, const obc_cell_set *set)
{
    if (set->cells.count == 0)
        return;
    cJSON *chart = cJSON_AddObjectToObject(json, "chart");
    cJSON_AddStringToObject(chart, "notice", CHART_NOTICE);
    cJSON *list = cJSON_AddArrayToObject(chart, "cells");
    for (const obc_cell *cell = set->cells.items; cell <= &vec_last(&set->cells); cell++) {
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "name", cell->name);
        cJSON_AddNumberToObject(entry, "edition", cell->edition);
        cJSON_AddNumberToObject(entry, "update", cell->update);
        cJSON_AddStringToObject(entry, "issued", cell->issue_date);
        cJSON_AddNumberToObject(entry, "scale", cell->scale);
        cJSON_AddItemToObject(entry, "bounds", obc_bounds_json(cell->box_udeg));
        cJSON_AddNumberToObject(entry, "bytes", (double)cell->block.size);
        cJSON_AddItemToArray(list, entry);
    }
}

static void print_chart(const obc_cell_set *set, FILE *out)
{
    if (set->cells.count > 0)
        fputs("Chart        " CHART_NOTICE "\n", out);
    for (size_t i = 0; i < set->cells.count; i++) {
        const obc_cell *cell = &set->cells.items[i];
        g_autofree char *line =
            g_strdup_printf("%s, 1:%u, edition %u, update %u, issued %s", cell->name, cell->scale,
                            cell->edition, cell->update, cell->issue_date);
        g_autofree char *safe = obc_printable(line);
        fprintf(out, "Cell         %s\n", safe);
    }
}

static void add_tally(cJSON *object, tally counts)
{
    cJSON_AddNumberToObject(object, "features", (double)counts.features);
    cJSON_AddNumberToObject(object, "points", (double)counts.points);
    cJSON_AddNumberToObject(object, "labels", (double)counts.labels);
    cJSON_AddNumberToObject(object, "bytes", (double)counts.bytes);
}

static void print_json(const map_counts *counts, FILE *out)
{
    const obc_scene *scene = counts->file->scene;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "format", counts->file->format->name);
    cJSON_AddNumberToObject(json, "format_version", counts->file->map.header.version);
    cJSON_AddItemToObject(json, "bounds", obc_bounds_json(scene->bounds));
    cJSON_AddItemToObject(json, "attribution", obc_json_text(counts->attribution));
    cJSON_AddItemToObject(json, "themes",
                          cJSON_CreateStringArray((const char *const *)counts->themes,
                                                  (int)g_strv_length(counts->themes)));
    add_tally(json, counts->total);
    add_heights(json, counts->file);
    if (road_bytes(counts->file) > 0)
        cJSON_AddNumberToObject(cJSON_AddObjectToObject(json, "roads"), "bytes",
                                (double)road_bytes(counts->file));
    add_index(json, counts);
    add_chart(json, &counts->chart);

    cJSON *levels = cJSON_AddArrayToObject(json, "lods");
    for (uint32_t lod = 0; lod < scene->lod_count; lod++) {
        cJSON *level = cJSON_CreateObject();
        const double max_mpp = max_mpp_of(scene, lod);
        cJSON_AddItemToObject(level, "max_mpp",
                              isfinite(max_mpp) ? cJSON_CreateNumber(max_mpp) : cJSON_CreateNull());
        add_tally(level, counts->levels[lod]);
        cJSON_AddItemToArray(levels, level);
    }
    cJSON *layers = cJSON_AddArrayToObject(json, "layers");
    for (uint32_t i = 0; i < scene->layer_count; i++) {
        if (!is_listed(counts, i))
            continue;
        cJSON *layer = cJSON_CreateObject();
        cJSON_AddStringToObject(layer, "name", counts->names[i]);
        cJSON_AddStringToObject(layer, "geometry", KIND_NAMES[scene->styles[i].kind]);
        add_tally(layer, counts->layers[i]);
        cJSON_AddItemToArray(layers, layer);
    }
    obc_json_print_line(json, out);
}

static void print_row(FILE *out, tally counts, const char *label)
{
    g_autofree char *safe = obc_printable(label);
    fprintf(out, "%10zu %11zu %9zu %11zu  %s\n", counts.features, counts.points, counts.labels,
            counts.bytes, safe);
}

static void print_table(const map_counts *counts, FILE *out)
{
    const obc_scene *scene = counts->file->scene;
    g_autofree char *bounds = obc_bounds_text(scene->bounds);
    g_autofree char *attribution = obc_printable(counts->attribution);
    g_autofree char *size = g_format_size_full(counts->total.bytes, G_FORMAT_SIZE_LONG_FORMAT);
    fprintf(out,
            counts->file->format->is_ours ? "Format       OBCM 0x%02X\n"
                                          : "Format       upstream's OBCM %u\n",
            counts->file->map.header.version);
    fprintf(out, "Size         %s\nBounds       %s\nAttribution  %s\n", size, bounds,
            attribution[0] ? attribution : "none");
    g_autofree char *listed = g_strjoinv(", ", counts->themes);
    g_autofree char *themes = obc_printable(listed);
    fprintf(out, "Themes       %s\n", themes);
    g_autofree char *heights = g_format_size(height_bytes(&counts->file->map));
    if (scene->terrain)
        fprintf(out, "Heights      %s, every %d by %d arc seconds\n", heights,
                scene->terrain->step_arcsec.x, scene->terrain->step_arcsec.y);
    g_autofree char *roads = g_format_size(road_bytes(counts->file));
    if (road_bytes(counts->file) > 0)
        fprintf(out, "Road graph   %s\n", roads);
    print_index(counts, out);
    print_chart(&counts->chart, out);

    fprintf(out, "\n%10s %11s %9s %11s  level\n", "features", "points", "labels", "bytes");
    for (uint32_t lod = 0; lod < scene->lod_count; lod++) {
        g_autofree char *label =
            lod == 0 ? g_strdup("0, at any scale")
                     : g_strdup_printf("%u, to %g m/px", lod, max_mpp_of(scene, lod));
        print_row(out, counts->levels[lod], label);
    }
    fprintf(out, "\n%10s %11s %9s %11s  layer\n", "features", "points", "labels", "bytes");
    for (uint32_t i = 0; i < scene->layer_count; i++) {
        if (is_listed(counts, i))
            print_row(out, counts->layers[i], counts->names[i]);
    }
}

bool inspect_info(obc_map_file *file, bool as_json, FILE *out, GError **error)
{
    g_auto(GStrv) names = obc_map_file_layer_names(file, error);
    g_autofree char *attribution = obc_map_file_section(file, OBCM_SECTION_CREDIT, error);
    g_auto(GStrv) themes = obc_map_file_theme_names(file, error);
    map_counts counts = {
        .file = file, .names = names, .themes = themes, .attribution = attribution};
    /* Unlike a layer's bytes, a level's and the file's include labels, indexes and headers. */
    for (; counts.lod < file->scene->lod_count && !*error; counts.lod++) {
        obc_map_scan scan = {count_feature, counts.lod ? NULL : count_place, &counts, {0}};
        const uint64_t bytes = file->format->scan_level(file, counts.lod, &scan);
        counts.levels[counts.lod].bytes = bytes;
        obc_blame_damage(file->path, &scan.faults, error);
        scan_labels(file, counts.lod, count_label, &counts, error);
    }
    count_index(file, &counts, error);
    counts.total.bytes = file->format->is_ours ? file->map.header.file_bytes : file->size_bytes;
    if (!*error && obc_cells_open(&counts.chart, file, error))
        (as_json ? print_json : print_table)(&counts, out);
    obc_cells_clear(&counts.chart);
    return !*error;
}
