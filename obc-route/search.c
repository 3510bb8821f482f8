#include "search.h"

#include <math.h>

#include "base/ground.h"
#include "cue_sheet.h"
#include "host/codec/json.h"
#include "host/files/container.h"
#include "host/files/route_file.h"
#include "obc/find.h"

enum {
    USUAL_COUNT = 10,
    USUAL_CORRIDOR_M = 300,
    /* More than the device has, which changes the answer only where the device would give up. */
    FINDER_BYTES = 16 * OBC_FINDER_BYTES,
    LOCALITY_REACH_CM = 1000000,
    MOST_TOWN_WORDS = 4,
};

#define TOWNS (OBC_FIND_BIT(OBC_FIND_CITY) | OBC_FIND_BIT(OBC_FIND_TOWN))
#define SETTLEMENTS (OBC_FIND_BIT(OBC_FIND_DISTRICT + 1) - OBC_FIND_BIT(OBC_FIND_CITY))

typedef struct {
    obc_found items[OBC_MAX_FOUND];
    uint32_t count;
    bool is_partial;
} found_list;

static bool explain(obc_find_state state, const obc_map_file *map, GError **error)
{
    switch (state) {
    case OBC_FIND_DONE:
    case OBC_FIND_PARTIAL:
        return true;
    case OBC_FIND_NO_INDEX:
        return obc_fail(error,
                        "%s: has no index of places; build it again with this release, without "
                        "--no-routing",
                        map->path);
    case OBC_FIND_DAMAGED:
        return obc_fail(error,
                        "%s: a block that the search needs is damaged; " OBC_REMEDY_FOR_DAMAGE,
                        map->path);
    case OBC_FIND_READ_FAILED:
        return obc_fail(error, "%s: a read failed; check its disk or card, and try again",
                        map->path);
    default:
        return obc_fail(error, "the search was refused; check its position and distances");
    }
}

static bool find(obc_map_file *map, obc_find_request request, found_list *found, GError **error)
{
    g_autofree void *memory = g_malloc(FINDER_BYTES);
    obc_finder *finder = obc_finder_in(memory, FINDER_BYTES);
    request.results = found->items;
    obc_find_start(finder, &map->map, &request);
    obc_find_state state = OBC_FIND_WORKING;
    while (state == OBC_FIND_WORKING)
        state = obc_find_step(finder);
    found->count = obc_find_count(finder);
    found->is_partial = state == OBC_FIND_PARTIAL;
    return explain(state, map, error);
}

/* Takes what follows `split` for a town, and finds the places nearest to it with the rest. */
static bool find_by_town(obc_map_file *map, const obc_find_request *request, const char *split,
                         found_list *found, GError **error)
{
    obc_find_request town = *request;
    town.text = split;
    town.kinds = SETTLEMENTS;
    town.capacity = 1;
    if (!find(map, town, found, error) || found->count == 0)
        return !*error;
    g_autofree char *name = g_strndup(request->text, (size_t)(split - request->text));
    obc_find_request place = *request;
    place.text = name;
    place.has_position = true;
    place.position_udeg = found->items[0].at_udeg;
    if (!find(map, place, found, error))
        return false;
    for (obc_found *item = found->items; item < found->items + found->count; item++)
        item->distance_cm =
            request->has_position ? obc_distance_cm(request->position_udeg, item->at_udeg) : 0;
    return true;
}

/* If no place has all the words of "Markt, Aachen", its last ones may name a town. */
static bool find_address(obc_map_file *map, const obc_find_request *request, found_list *found,
                         GError **error)
{
    const char *text = request->text;
    uint32_t tries = 0;
    for (size_t i = strlen(text); i > 1 && found->count == 0 && tries < MOST_TOWN_WORDS; i--) {
        if (!strchr(", ", text[i - 2]) || strchr(", ", text[i - 1]))
            continue;
        tries++;
        if (!find_by_town(map, request, text + i - 1, found, error))
            return false;
    }
    return true;
}

/* Names a settlement near each place, by which a rider can tell namesakes apart. */
static bool find_localities(obc_map_file *map, const found_list *found, GPtrArray *names,
                            GError **error)
{
    for (const obc_found *place = found->items; place < found->items + found->count; place++) {
        const uint32_t kind = OBC_FIND_BIT(place->kind);
        const obc_find_request request = {
            .kinds = kind & SETTLEMENTS ? TOWNS : SETTLEMENTS & ~OBC_FIND_BIT(OBC_FIND_HAMLET),
            .has_position = true,
            .position_udeg = place->at_udeg,
            .capacity = 1};
        found_list near = {.count = 0};
        if (!(kind & TOWNS) && !find(map, request, &near, error))
            return false;
        const bool is_near = near.count > 0 && near.items[0].distance_cm < LOCALITY_REACH_CM;
        g_ptr_array_add(names, is_near ? g_strdup(near.items[0].name) : NULL);
    }
    return true;
}

static bool follow_ride(obc_find_request *request, const search_options *options,
                        const obc_route_file *ride, GError **error)
{
    /* Reading it all first means that any damage the search finds is the map's. */
    g_auto(obc_route_content) content = {0};
    if (!obc_route_file_read(ride, 0, &content, error))
        return false;
    if (options->after_m * 100 > content.length_cm)
        return obc_fail(error, "--after-m %.0f is past the end of %s at %.0f m", options->after_m,
                        ride->path, content.length_cm / 100.0);
    request->route = obc_route_of(ride);
    request->from_cm = options->has_position
                           ? obc_route_content_nearest_cm(&content, options->position_udeg)
                           : (uint32_t)(options->after_m * 100);
    request->corridor_m = options->within_m > 0 ? (uint32_t)options->within_m : USUAL_CORRIDOR_M;
    return true;
}

/* A search from elsewhere is fine, but one from the mirrored position is surely a slip. */
static void warn_of_misplacement(const obc_find_request *request, const obc_map_file *map)
{
    const obc_box bounds = map->scene->bounds;
    const obc_point at = request->position_udeg;
    const obc_box mirrored = {{at.y, at.x}, {at.y, at.x}};
    if (request->route && !obc_box_touches(bounds, obc_box_near(request->route->bounds, bounds)))
        obc_warn("the ride lies outside %s", map->path);
    if (request->has_position &&
        !obc_box_touches(bounds, obc_box_near((obc_box){at, at}, bounds)) &&
        obc_box_touches(bounds, obc_box_near(mirrored, bounds)))
        obc_warn("--near lies outside %s; the latitude comes first, so try %.9g,%.9g", map->path,
                 at.x / 1e6, at.y / 1e6);
}

static void print_json(const obc_find_request *request, const found_list *found,
                       const GPtrArray *localities)
{
    cJSON *json = cJSON_CreateArray();
    for (uint32_t i = 0; i < found->count; i++) {
        const obc_found *place = &found->items[i];
        cJSON *item = cJSON_CreateObject();
        cJSON_AddItemToObject(item, "name", obc_json_text(place->name));
        cJSON_AddStringToObject(item, "kind", obc_find_kind_name(place->kind));
        cJSON_AddNumberToObject(item, "lat", place->at_udeg.y / 1e6);
        cJSON_AddNumberToObject(item, "lon", place->at_udeg.x / 1e6);
        if (localities->pdata[i])
            cJSON_AddItemToObject(item, "near", obc_json_text(localities->pdata[i]));
        if (request->route || request->has_position)
            cJSON_AddNumberToObject(item, "distance_m", round(place->distance_cm / 100.0));
        if (request->route)
            cJSON_AddNumberToObject(item, "at_m", round(place->along_cm / 100.0));
        cJSON_AddItemToArray(json, item);
    }
    obc_json_print_line(json, stdout);
}

static void print_table(const obc_find_request *request, const found_list *found,
                        const GPtrArray *localities)
{
    for (uint32_t i = 0; i < found->count; i++) {
        const obc_found *place = &found->items[i];
        if (request->route)
            printf("km %-7.2f", place->along_cm / 1e5);
        if (request->route || request->has_position)
            printf("%8s %s ", distance_text(place->distance_cm / 100.0).text,
                   request->route ? "off " : "");
        const char *locality = localities->pdata[i];
        g_autofree char *words = g_strconcat(place->name[0] ? place->name : "(no name)",
                                             locality ? ", near " : NULL, locality, NULL);
        g_autofree char *printable = obc_printable(words);
        printf("%.5f,%.5f  %-8s  %s\n", place->at_udeg.y / 1e6, place->at_udeg.x / 1e6,
               obc_find_kind_name(place->kind), printable);
    }
}

static void note_shortfall(const obc_find_request *request, const found_list *found,
                           const obc_map_file *map)
{
    if (found->is_partial)
        obc_warn("the search reached its limit, so there may be better matches; type more");
    else if (found->count == 0 && request->route)
        obc_note("nothing found within %u m of the ride ahead; --within-m looks further",
                 request->corridor_m);
    else if (found->count == 0)
        obc_note("nothing found in %s%s", map->path,
                 request->text ? "; try fewer words, or only the start of one" : "");
}

bool search_run(const route_options *options, obc_map_file *map, GError **error)
{
    const search_options *search = &options->search;
    obc_find_request request = {.text = search->text,
                                .kinds = search->kinds,
                                .has_position = search->has_position,
                                .position_udeg = search->position_udeg,
                                .capacity = search->count ? (uint32_t)search->count : USUAL_COUNT};
    g_autoptr(obc_route_file) ride =
        options->ride_path ? obc_route_file_open(options->ride_path, error) : NULL;
    found_list found;
    if (*error || (ride && !follow_ride(&request, search, ride, error)) ||
        !find(map, request, &found, error))
        return false;
    warn_of_misplacement(&request, map);
    g_autoptr(GPtrArray) localities = g_ptr_array_new_with_free_func(g_free);
    if ((request.text && !ride && !find_address(map, &request, &found, error)) ||
        !find_localities(map, &found, localities, error))
        return false;
    (options->prints_json ? print_json : print_table)(&request, &found, localities);
    note_shortfall(&request, &found, map);
    return true;
}
