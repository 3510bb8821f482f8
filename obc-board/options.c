#include "options.h"

#include "host/os/path.h"

static const char HELP[] =
    "Has the firmware draw, plan or record a ride, on a model of the board or on a real one.\n"
    "\n"
    "Usage: obc-board --cam SCRIPT [MAP] [-o DIR]\n"
    "       obc-board --plan MAP --from LAT,LON --to LAT,LON [--profile NAME] [-o FILE]\n"
    "       obc-board --card IMAGE [--replay RIDE] [--cut-at-write N]\n"
    "\n"
    "      --cam SCRIPT     as for obc-render; every frame is 240x320, in the device's colours\n"
    "  -o, --output DIR     for the pictures and the manifest (default frames)\n"
    "      --no-png         record hashes only\n"
    "      --stats FILE     a JSON line of counters per frame; - is stdout\n"
    "      --cold           empty the cache before each frame\n"
    "      --plan MAP       plan a route, and print obc-route's JSON with the instructions that\n"
    "                       it took; -o then names an .obcr file for the route\n"
    "      --from LAT,LON   the route's start\n"
    "      --to LAT,LON     its end\n"
    "      --profile NAME   as for obc-route\n"
    "      --json           changes nothing, since a plan is always printed as JSON\n"
    "      --firmware ELF   (default: obc-fw.elf beside this program)\n"
    "      --card IMAGE     a card's contents, with the map and routes (default: made anew);\n"
    "                       without --cam or --plan, boot on it and leave the firmware's writes\n"
    "      --replay RIDE    feed the firmware this GPX or other ride, as a fix each second\n"
    "      --cut-at-write N cut the power in place of the Nth write of a sector\n"
    "      --port DEVICE    use a real board, whose card has the map and routes, and compare\n"
    "                       each hash with this computer's\n"
    "  -q, --quiet          print only warnings and errors\n"
    "  -h, --help           print this\n"
    "  -V, --version        print the version\n"
    "\n"
    "Examples:\n"
    "  obc-board --cam cams.json region.obcm -o board --stats -\n"
    "  obc-board --cam cams.json region.obcm --port /dev/ttyACM1\n"
    "  obc-board --plan region.obcm --from 60.168,24.941 --to 60.176,24.951\n"
    "  obc-board --card card.img --replay ride.gpx\n"
    "\n"
    "Exit status: 0 on success, 1 on failure, 2 on bad usage.\n";

enum { FIRMWARE = OBC_FIRST_LONG_OPTION, CARD, PORT, PLAN, JSON, REPLAY, CUT_AT_WRITE };

static const struct option OPTIONS[] = {
    {"firmware", required_argument, NULL, FIRMWARE},
    {"card", required_argument, NULL, CARD},
    {"port", required_argument, NULL, PORT},
    {"plan", required_argument, NULL, PLAN},
    {"json", no_argument, NULL, JSON},
    {"replay", required_argument, NULL, REPLAY},
    {"cut-at-write", required_argument, NULL, CUT_AT_WRITE},
    OBC_PLAN_OPTIONS,
    OBC_SCRIPT_OPTIONS,
    OBC_COMMON_OPTIONS,
};

static bool take_option(void *context, int code, const char *value, GError **error)
{
    board_options *options = context;
    if (code == FIRMWARE)
        options->firmware_path = value;
    else if (code == CARD)
        options->card_path = value;
    else if (code == PORT)
        options->port = value;
    else if (code == PLAN)
        return obc_cli_one_file("--plan", value, &options->plan_map_path, error);
    else if (code == REPLAY)
        return obc_cli_one_file("--replay", value, &options->replay_path, error);
    else if (code == CUT_AT_WRITE)
        return obc_cli_integer("--cut-at-write", value, 1, UINT32_MAX, &options->cut_at_write,
                               error);
    else if (code >= OBC_OPTION_FROM)
        return obc_plan_options_take(&options->plan, code, value, error);
    else if (code != JSON)
        return obc_script_options_take(&options->frames, code, value, error);
    return true;
}

static bool check_plan(const board_options *options, GError **error)
{
    const obc_script_options *frames = &options->frames;
    if (frames->script_path || frames->stats_path || !frames->writes_png)
        return obc_misuse(error, "--cam, --stats and --no-png are for frames, and not for --plan");
    if (frames->map_path)
        return obc_misuse(error, "one map at a time, not also %s", frames->map_path);
    if (frames->output_path && !obc_path_has_ending(frames->output_path, ".obcr"))
        return obc_misuse(error, "with --plan, -o takes a name that ends in .obcr");
    return (options->plan.has_from && options->plan.has_to) ||
           obc_misuse(error, "--plan needs both --from and --to");
}

static bool check_frames(board_options *options, GError **error)
{
    obc_script_options *frames = &options->frames;
    if (options->plan.has_from || options->plan.has_to || options->plan.has_profile)
        return obc_misuse(error, "--from, --to and --profile need the map, given with --plan");
    if (board_options_ride(options))
        return (!frames->map_path && !frames->output_path && !frames->stats_path) ||
               obc_misuse(error, "a map, -o and --stats go with --cam; a ride uses only the card");
    if (!frames->script_path)
        return obc_misuse(
            error, "name a camera script with --cam, a map with --plan, or a card with --card");
    if (!frames->output_path)
        frames->output_path = "frames";
    return !g_str_equal(frames->output_path, "-") || obc_misuse(error, "-o takes a folder");
}

bool board_options_parse(board_options *options, int argc, char **argv, GError **error)
{
    static const obc_program program = {"obc-board", HELP, "o:", OPTIONS, take_option};
    *options = (board_options){.frames.writes_png = true, .plan.argv = argv};
    obc_arguments arguments;
    if (!obc_cli_parse(&program, argc, argv, options, &arguments, error) ||
        !obc_script_options_take_map(&options->frames, &arguments, error))
        return false;
    if (options->port && (options->firmware_path || options->card_path))
        return obc_misuse(error, "--firmware and --card are for the model, and not for --port");
    if ((options->replay_path || options->cut_at_write > 0) && !board_options_ride(options))
        return obc_misuse(
            error, "--replay and --cut-at-write go with --card, and not with --cam or --plan");
    return options->plan_map_path ? check_plan(options, error) : check_frames(options, error);
}
