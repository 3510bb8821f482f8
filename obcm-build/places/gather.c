#include "places/gather.h"

#include "base/ground.h"
#include "find/format.h"
#include "geometry/disjoint_sets.h"
#include "geometry/geos.h"

/* Sites with one name and kind are one place if they are this close, or joined by others that are.
 * A street's name is often missing from a bridge or a roundabout. */
enum {
    SETTLEMENT_REACH_UDEG = 9000,
    LINE_REACH_UDEG = SITE_SPACING_UDEG + 1700,
    STOP_REACH_UDEG = 2700, /* a stop or a station has a node for each platform */
    NAMED_REACH_UDEG = 450,
    UNNAMED_REACH_UDEG = 90,
};

enum { STREET_PIECE_UDEG = 22500 };

static void keep_on_map(map_input *input)
{
    site_list *sites = &input->sites;
    const obc_box bounds = input->bounds_udeg;
    g_autoptr(GEOSGeometry) corridor =
        input->corridor.ends.count > 0 ? geos_from_area(path_list_view(&input->corridor)) : NULL;
    g_autoptr(geos_index) index = corridor ? GEOSPrepare_r(geos(), corridor) : NULL;
    size_t kept = 0;
    for (size_t i = 0; i < sites->count; i++) {
        site item = sites->items[i];
        item.at.x = obc_longitude_near(item.at.x, obc_box_centre(bounds).x);
        if (!obc_box_holds(bounds, item.at))
            continue;
        g_autoptr(GEOSGeometry) point = index ? geos_from_point(item.at) : NULL;
        if (!index || GEOSPreparedIntersects_r(geos(), index, point) != 0)
            sites->items[kept++] = item;
    }
    sites->count = kept;
}

/* A town's node and its outline may disagree on whether it is a town or a village. */
static uint32_t family_of(const place_note *note)
{
    return place_is_settlement((obc_find_kind)note->kind) ? OBC_FIND_CITY : note->kind;
}

static int compare_identities(const place_note *a, const place_note *b)
{
    return a->identity != b->identity ? COMPARE(a->identity, b->identity)
                                      : COMPARE(family_of(a), family_of(b));
}

static int compare_sites(const void *first, const void *second)
{
    const site *a = first;
    const site *b = second;
    const int order = compare_identities(a->note, b->note);
    if (order != 0 || a->at.y != b->at.y)
        return order != 0 ? order : COMPARE(a->at.y, b->at.y);
    if (a->at.x != b->at.x || a->radius_udeg != b->radius_udeg)
        return a->at.x != b->at.x ? COMPARE(a->at.x, b->at.x)
                                  : COMPARE(a->radius_udeg, b->radius_udeg);
    const int notes = memcmp(a->note, b->note, offsetof(place_note, names));
    return notes != 0 ? notes : strcmp(a->note->names, b->note->names);
}

static int64_t reach_of(const site *item)
{
    const obc_find_kind kind = (obc_find_kind)item->note->kind;
    int64_t reach = item->note->names[0] ? NAMED_REACH_UDEG : UNNAMED_REACH_UDEG;
    if (place_is_settlement(kind))
        reach = SETTLEMENT_REACH_UDEG;
    else if (kind == OBC_FIND_STREET || (item->is_on_line && item->note->names[0]))
        reach = LINE_REACH_UDEG;
    else if (kind == OBC_FIND_STOP || kind == OBC_FIND_STATION)
        reach = STOP_REACH_UDEG;
    return reach + item->radius_udeg;
}

/* The sites are sorted from south to north. */
static void join_neighbours(const site *sites, uint32_t count, uint32_t *sets)
{
    for (uint32_t i = 0; i < count; i++) {
        const int64_t reach = reach_of(&sites[i]);
        const obc_point at = sites[i].at;
        uint32_t j = i;
        while (j > 0 && at.y - sites[j - 1].at.y <= reach)
            j--;
        const int64_t reach_east = (reach << 30) / obc_ground_aspect_q30(at.y);
        for (; j < count && sites[j].at.y - at.y <= reach; j++) {
            if (obc_separation(at.x, sites[j].at.x) <= reach_east &&
                sets_leader(sets, i) != sets_leader(sets, j) &&
                obc_ground_distance_udeg(at, sites[j].at) <= reach)
                sets_unite(sets, i, j);
        }
    }
}

typedef struct {
    int64_t sum_x;
    int64_t sum_y;
    int64_t count;
    uint64_t least_cost;
    gathered_place place;
} cluster;

/* A place is shown at the site nearest to its middle, but a node that was set by hand is better
 * than any. Its note is the one that says most. */
static void add_to_cluster(cluster *group, const site *item)
{
    const obc_point middle = {(int32_t)(group->sum_x / group->count),
                              (int32_t)(group->sum_y / group->count)};
    const bool is_node = !item->is_on_line && item->radius_udeg == 0;
    const uint64_t cost = (uint64_t)!is_node << 32 | obc_ground_distance_udeg(item->at, middle);
    gathered_place *place = &group->place;
    if (!place->note || cost < group->least_cost) {
        group->least_cost = cost;
        place->at = item->at;
    }
    if (!place->note || item->note->rank > place->note->rank ||
        (item->note->rank == place->note->rank &&
         strlen(item->note->names) > strlen(place->note->names)))
        place->note = item->note;
    place->also_kinds |= item->note->also_kinds;
}

/* Cuts each long street into equal pieces, so that a search finds it near wherever the rider is. */
static void divide_streets(const site *sites, uint32_t count, uint32_t *sets)
{
    g_autofree uint32_t *streets = g_new(uint32_t, count);
    g_autofree obc_box *boxes = g_new(obc_box, count);
    for (uint32_t i = 0; i < count; i++) {
        streets[i] = sets_leader(sets, i);
        boxes[i] = (obc_box){sites[i].at, sites[i].at};
    }
    for (uint32_t i = 0; i < count; i++)
        boxes[streets[i]] = obc_box_union(boxes[streets[i]], boxes[i]);
    g_autoptr(GHashTable) leaders = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < count; i++) {
        const obc_box box = boxes[streets[i]];
        const uint64_t width = obc_ground_distance_udeg(box.min, (obc_point){box.max.x, box.min.y});
        const uint64_t height = obc_separation(box.min.y, box.max.y);
        const uint64_t pieces = MAX(width, height) / STREET_PIECE_UDEG + 1;
        const uint64_t piece =
            width > height ? pieces * obc_separation(box.min.x, sites[i].at.x) /
                                 (obc_separation(box.min.x, box.max.x) + 1U)
                           : pieces * obc_separation(box.min.y, sites[i].at.y) / (height + 1);
        void *key = GSIZE_TO_POINTER(piece * count + streets[i]);
        if (!g_hash_table_contains(leaders, key))
            g_hash_table_insert(leaders, key, GUINT_TO_POINTER(i));
        sets[i] = GPOINTER_TO_UINT(g_hash_table_lookup(leaders, key));
    }
}

static void gather_namesakes(const site *sites, uint32_t count, place_list *places)
{
    g_autofree uint32_t *sets = sets_new(count);
    g_autofree cluster *groups = g_new0(cluster, count);
    join_neighbours(sites, count, sets);
    if (sites->note->kind == OBC_FIND_STREET)
        divide_streets(sites, count, sets);
    for (uint32_t i = 0; i < count; i++) {
        cluster *group = &groups[sets_leader(sets, i)];
        group->sum_x += sites[i].at.x;
        group->sum_y += sites[i].at.y;
        group->count++;
    }
    for (uint32_t i = 0; i < count; i++)
        add_to_cluster(&groups[sets_leader(sets, i)], &sites[i]);
    for (uint32_t i = 0; i < count; i++) {
        if (groups[i].count > 0)
            vec_push(places, groups[i].place);
    }
}

static int compare_latitudes(const void *first, const void *second)
{
    return COMPARE(((const gathered_place *)first)->at.y, ((const gathered_place *)second)->at.y);
}

static bool is_by_landmark(const place_list *landmarks, obc_point at)
{
    size_t first = 0;
    for (size_t count = landmarks->count; count > 1; count -= count / 2)
        first +=
            landmarks->items[first + count / 2].at.y < at.y - SETTLEMENT_REACH_UDEG ? count / 2 : 0;
    for (size_t i = first; i < landmarks->count; i++) {
        const gathered_place *landmark = &landmarks->items[i];
        if (landmark->at.y > at.y + SETTLEMENT_REACH_UDEG)
            break;
        if (obc_ground_distance_udeg(at, landmark->at) <=
            (family_of(landmark->note) == OBC_FIND_CITY ? SETTLEMENT_REACH_UDEG : STOP_REACH_UDEG))
            return true;
    }
    return false;
}

/* A station's building and a pass's viewpoint would only repeat it. The places from `first` on have
 * one name. */
static void drop_echoes(place_list *places, size_t first)
{
    place_list landmarks = {0};
    for (size_t i = first; i < places->count; i++) {
        if (place_is_landmark((obc_find_kind)places->items[i].note->kind))
            vec_push(&landmarks, places->items[i]);
    }
    vec_sort(&landmarks, compare_latitudes);
    size_t kept = first;
    for (size_t i = first; i < places->count; i++) {
        const gathered_place place = places->items[i];
        if (place.note->kind != OBC_FIND_PLACE || place.note->rank > 1 || place.note->is_linear ||
            !is_by_landmark(&landmarks, place.at))
            places->items[kept++] = place;
    }
    places->count = kept;
    vec_free(&landmarks);
}

void places_gather(map_input *input, place_list *places)
{
    keep_on_map(input);
    site_list *sites = &input->sites;
    vec_sort(sites, compare_sites);
    size_t first_of_name = 0;
    for (size_t first = 0, end = 0; first < sites->count; first = end) {
        while (end < sites->count &&
               compare_identities(sites->items[first].note, sites->items[end].note) == 0)
            end++;
        gather_namesakes(sites->items + first, (uint32_t)(end - first), places);
        if (end == sites->count ||
            sites->items[end].note->identity != sites->items[first].note->identity) {
            drop_echoes(places, first_of_name);
            first_of_name = places->count;
        }
    }
    vec_free(sites);
}
