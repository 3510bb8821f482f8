#include "host/files/map_file.h"
#include "host/files/route_file.h"
#include "host/os/cli.h"
#include "host/os/path.h"
#include "sim/desktop/window.h"
#include "sim/sim.h"

static const char HELP[] =
    "Runs the bike computer's own application in a window, and rides a route on it.\n"
    "\n"
    "Usage: obc-sim MAP [ROUTE] [options]\n"
    "\n"
    "ROUTE is a GPX, a FIT or another route. The rider goes wherever the device leads.\n"
    "\n"
    "      --speed KMH   of the ride, from 0 to 1000 (default 20)\n"
    "      --scale N     the panel's pixels, from 1 to 8 times as large (default 2)\n"
    "  -q, --quiet       print only warnings and errors\n"
    "  -h, --help        print this\n"
    "  -V, --version     print the version\n"
    "\n"
    "In the window:\n"
    "  0 to 3, or left, right, up, down   the four buttons, pressed or held\n"
    "  drag, wheel   move, zoom           + and -, Space   faster, slower, stop\n"
    "  click   plan a ride there          O   send the rider off the route\n"
    "  W   write the recorded ride to a FIT file here, and print its name\n"
    "  T   tint the rows that each present sends\n"
    "  S   save the panel as obc-sim-001.png, and so on, and print the name\n"
    "  R   restart                        Q, Escape   quit\n"
    "\n"
    "Examples:\n"
    "  obc-sim region.obcm\n"
    "  obc-sim region.obcm ride.gpx --speed 30 --scale 3\n"
    "\n"
    "Exit status: 0 on success, 1 on failure, 2 on bad usage.\n";

enum { SPEED = OBC_FIRST_LONG_OPTION, SCALE, MAX_SCALE = 8 };
enum { MAP_ID = 1, ROUTE_ID };

typedef struct {
    int64_t km_h;
    int64_t scale;
} settings;

static bool take_option(void *context, int code, const char *value, GError **error)
{
    settings *chosen = context;
    return code == SPEED
               ? obc_cli_integer("--speed", value, 0, SIM_MAX_SPEED_KM_H, &chosen->km_h, error)
               : obc_cli_integer("--scale", value, 1, MAX_SCALE, &chosen->scale, error);
}

static bool ride(const char *map_path, const char *route_path, settings chosen, GError **error)
{
    if (obc_is_course_name(map_path) || obc_is_route_file(map_path))
        return obc_misuse(error, "%s is a route; name the map first", map_path);
    g_autoptr(obc_map_file) map = obc_map_file_open(map_path, error);
    g_autoptr(obc_route_file) route =
        map && route_path ? obc_route_file_open(route_path, error) : NULL;
    if (!map || *error || !obc_map_file_is_ours(map, "our firmware", error))
        return false;

    g_autofree char *map_name = obc_path_stem(map_path);
    g_autofree char *route_name = route ? obc_path_stem(route_path) : NULL;
    obc_status status = sim_insert(MAP_ID, CARD_SLOT_MAP, map->cache->storage, map_name);
    if (route && status == OBC_OK)
        status =
            sim_insert(ROUTE_ID, CARD_SLOT_ROUTE, route->reader.file.cache.storage, route_name);
    if (status != OBC_OK)
        return obc_fail(error, "%s: the device cannot open it: %s", map_path,
                        obc_status_text(status));
    if (!sim_go_to(route ? ROUTE_ID : MAP_ID))
        obc_warn("%s lies outside %s", route_path, map_path);

    g_autofree char *title = g_filename_display_basename(map_path);
    if (!window_run(title, (int32_t)chosen.scale, (uint32_t)chosen.km_h, error))
        return false;
    const char *damaged = sim_damage(CARD_SLOT_MAP) != OBC_OK     ? map_path
                          : sim_damage(CARD_SLOT_ROUTE) != OBC_OK ? route_path
                                                                  : NULL;
    return !damaged || obc_fail(error, "%s is damaged; copy or build it again", damaged);
}

int main(int argc, char **argv)
{
    static const struct option table[] = {{"speed", required_argument, NULL, SPEED},
                                          {"scale", required_argument, NULL, SCALE},
                                          OBC_COMMON_OPTIONS};
    static const obc_program program = {"obc-sim", HELP, "", table, take_option};
    GError *error = NULL;
    settings chosen = {.km_h = 20, .scale = 2};
    obc_arguments arguments;
    if (!obc_cli_parse(&program, argc, argv, &chosen, &arguments, &error))
        return obc_cli_finish(error);
    if (arguments.operand_count == 1 || arguments.operand_count == 2)
        ride(arguments.operands[0], arguments.operand_count == 2 ? arguments.operands[1] : NULL,
             chosen, &error);
    else
        obc_misuse(&error, "name one map, and then at most one route");
    return obc_cli_finish(error);
}
