#include "options.h"

#include <math.h>

#include "obcm/route_writer.h"

static const char HELP[] =
    "Plans a bicycle route on a map, as the bike computer does, or finds places there.\n"
    "\n"
    "Usage: obc-route MAP --from LAT,LON --to LAT,LON [--via LAT,LON]... [-o FILE]\n"
    "       obc-route MAP --along RIDE [--skip-m FROM,TO | --from LAT,LON] [-o FILE]\n"
    "       obc-route MAP --find TEXT [--near LAT,LON]\n"
    "       obc-route MAP --nearest KIND (--near LAT,LON | --along RIDE [--after-m M])\n"
    "\n"
    "      --from LAT,LON     the start; with --along, where to find the way back from\n"
    "      --to LAT,LON       the end\n"
    "      --via LAT,LON      a place on the way; give several in the order of the ride\n"
    "      --profile NAME     touring (default), road, gravel or mountain; or shortest, for\n"
    "                         the fewest metres that may be ridden\n"
    "      --along RIDE       add cues and heights to this GPX or other route\n"
    "      --skip-m FROM,TO   go round this stretch of the ride, in metres from its start\n"
    "      --find TEXT        list the places with words that start like these, best first\n"
    "      --nearest KINDS    list the nearest water, toilet, food, shop, shelter, bike,\n"
    "                         lodging, camp, fuel, station, stop, medical, pass, summit,\n"
    "                         city, town, village, hamlet or district; commas join several\n"
    "      --near LAT,LON     search from here; with --along, ahead of here on the ride\n"
    "      --after-m M        with --along, search from this many metres into the ride\n"
    "      --within-m M       with --along, search this far to each side (default 300)\n"
    "      --count N          list up to this many places (default 10, at most 50)\n"
    "  -o, --output FILE      write the route as .obcr, .gpx, .fit or .geojson\n"
    "      --json             print the result as JSON\n"
    "  -q, --quiet            print only JSON, warnings and errors\n"
    "  -h, --help             print this\n"
    "  -V, --version          print the version\n"
    "\n"
    "Examples:\n"
    "  obc-route region.obcm --from 60.168,24.941 --to 60.176,24.951 -o planned.gpx\n"
    "  obc-route region.obcm --along ride.gpx --skip-m 400,900 -o detour.fit\n"
    "  obc-route region.obcm --find \"main st\" --near 60.168,24.941\n"
    "  obc-route region.obcm --nearest water --along ride.gpx --after-m 500\n"
    "\n"
    "Exit status: 0 on success, 1 if there is no route or on failure, 2 on bad usage.\n";

enum { ALONG = OBC_FIRST_LONG_OPTION, SKIP, JSON };

static const struct option OPTIONS[] = {
    {"via", required_argument, NULL, OBC_OPTION_VIA},
    {"along", required_argument, NULL, ALONG},
    {"skip-m", required_argument, NULL, SKIP},
    {"output", required_argument, NULL, 'o'},
    {"json", no_argument, NULL, JSON},
    SEARCH_OPTIONS,
    OBC_PLAN_OPTIONS,
    OBC_COMMON_OPTIONS,
};

static bool take_skip(route_options *options, const char *text, GError **error)
{
    double ends_m[2];
    if (options->skips)
        return obc_misuse(error,
                          "--skip-m may come only once; skip the next stretch of the result");
    if (!obc_parse_numbers(text, ends_m, 2) || ends_m[0] < 0 || ends_m[0] + 0.01 > ends_m[1] ||
        ends_m[1] > OBC_MAX_ROUTE_KM * 1e3)
        return obc_misuse(error,
                          "--skip-m takes two distances in metres, the smaller first, such as "
                          "400,900, not \"%s\"",
                          text);
    options->skips = true;
    options->skip_from_cm = (uint32_t)llround(ends_m[0] * 100);
    options->skip_to_cm = (uint32_t)llround(ends_m[1] * 100);
    return true;
}

static bool take_option(void *context, int code, const char *value, GError **error)
{
    route_options *options = context;
    if (is_search_option(code))
        return search_options_take(&options->search, code, value, options->plan.argv, error);
    switch (code) {
    case ALONG:
        return obc_cli_one_file("--along", value, &options->ride_path, error);
    case SKIP:
        return take_skip(options, value, error);
    case 'o':
        return obc_cli_one_file("-o", value, &options->output_path, error);
    case JSON:
        options->prints_json = true;
        return true;
    default:
        return obc_plan_options_take(&options->plan, code, value, error);
    }
}

static bool check_plan(const route_options *options, GError **error)
{
    const obc_plan_options *plan = &options->plan;
    if (options->prints_json && g_strcmp0(options->output_path, "-") == 0)
        return obc_misuse(error, "--json and -o - would both write to stdout");
    if (options->ride_path && (plan->has_to || plan->via_count > 0))
        return obc_misuse(error, "--to and --via are for a new route, and not for --along");
    if (options->ride_path && plan->has_from && options->skips)
        return obc_misuse(error, "with --along, give either --skip-m or --from");
    if (options->ride_path)
        return true;
    if (options->skips)
        return obc_misuse(error, "--skip-m needs the ride, given with --along");
    return (plan->has_from && plan->has_to) ||
           obc_misuse(error, "give both --from and --to, or a ride with --along");
}

static bool check_search(const route_options *options, GError **error)
{
    const obc_plan_options *plan = &options->plan;
    if (plan->has_from || plan->has_to || plan->via_count > 0 || plan->has_profile ||
        options->skips || options->output_path)
        return obc_misuse(error, "a search plans no route, so it takes no --from, --to, --via, "
                                 "--profile, --skip-m or -o; it starts from --near");
    return search_options_check(&options->search, options->ride_path != NULL, error);
}

bool route_options_parse(route_options *options, int argc, char **argv, GError **error)
{
    static const obc_program program = {"obc-route", HELP, "o:", OPTIONS, take_option};
    *options = (route_options){.plan.argv = argv};
    obc_arguments arguments;
    if (!obc_cli_parse(&program, argc, argv, options, &arguments, error))
        return false;
    if (arguments.operand_count == 0)
        return obc_misuse(error, "name a map");
    if (arguments.operand_count > 1 && options->search.text)
        return obc_misuse(error, "name one map; to find several words, put them in quotes");
    if (arguments.operand_count > 1)
        return obc_misuse(error, "name one map, not both %s and %s; a ride goes after --along",
                          arguments.operands[0], arguments.operands[1]);
    options->map_path = arguments.operands[0];
    return options->search.is_wanted ? check_search(options, error) : check_plan(options, error);
}
