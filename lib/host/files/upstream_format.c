#include "host/files/container.h"
#include "host/files/map_format.h"
#include "upstream/adapter.h"

_Static_assert((int)UPSTREAM_MAX_POINTS <= (int)OBC_SCAN_MAX_POINTS &&
                   2 * UPSTREAM_MAX_STYLES <= OBC_SCAN_MAX_LAYERS,
               "a scan takes any of upstream's maps");

static obc_status open_theirs(obc_map_file *file, obc_storage storage)
{
    upstream_map *map = file->reader = g_new(upstream_map, 1);
    const obc_status status = upstream_open(map, storage);
    file->scene = &map->scene;
    file->cache = &map->cache;
    file->theme_names = g_strsplit(map->theme_count > 1 ? "day night" : "day", " ", -1);
    file->layer_names = g_new0(char *, map->scene.layer_count + 1);
    for (uint32_t i = 0; i < map->scene.layer_count; i++)
        file->layer_names[i] = g_strdup_printf("style-%u", map->style_ids[i / 2]);
    file->is_cut_short = map->is_cut_short;
    return status;
}

static obc_status use_theme(obc_map_file *file, uint32_t index)
{
    upstream_map *map = file->reader;
    return index == map->theme ? OBC_OK : upstream_use_theme(map, index);
}

typedef struct {
    upstream_map *map;
    obc_map_scan *scan;
} scanner;

static void scan_feature(void *context, const obc_candidate *candidate)
{
    const scanner *work = context;
    obc_point points[UPSTREAM_MAX_POINTS];
    uint8_t marks[UPSTREAM_MAX_POINTS];
    obc_geometry geometry = {points, marks, UPSTREAM_MAX_POINTS, 0, 0};
    upstream_feature stored;
    upstream_feature_read(work->map, &stored, &geometry);
    geometry.count = stored.point_count;
    if (stored.ring_count > UPSTREAM_MAX_RINGS || stored.point_count > UPSTREAM_MAX_POINTS)
        work->scan->faults.capacity_drops++;
    else
        work->scan->feature(
            work->scan->context,
            &(obc_stored_feature){candidate->layer, 0, 0, stored.stored_bytes, &geometry});
}

static uint64_t scan_level(obc_map_file *file, uint32_t lod, obc_map_scan *scan)
{
    scanner work = {file->reader, scan};
    file->scene->visit(work.map, &(obc_query){lod, OBC_EVERYWHERE, scan_feature, &work},
                       &scan->faults);
    if (scan->place)
        upstream_visit_places(work.map, scan->place, scan->context, &scan->faults);
    return work.map->level_bytes[lod];
}

static bool check(obc_map_file *file, GError **error)
{
    const char *part = upstream_find_fault(file->reader);
    return !part || obc_fail(error, "%s: its %s are damaged or truncated; " OBC_REMEDY_FOR_DAMAGE,
                             file->path, part);
}

const obc_map_format OBC_UPSTREAM_FORMAT = {"upstream", false,      open_theirs,
                                            use_theme,  scan_level, check};
