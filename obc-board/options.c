#include "options.h"

#include "host/cli.h"
#include "host/message.h"

static const char HELP[] =
    "Has the firmware draw a camera script, on a model of the board or on a real one.\n"
    "\n"
    "Usage: obc-board --cam SCRIPT [MAP] [-o DIR]\n"
    "\n"
    "      --cam SCRIPT     as for obc-render; every frame is 240x320, in the device's colours\n"
    "  -o, --output DIR     for the pictures and the manifest (default frames)\n"
    "      --no-png         record hashes only\n"
    "      --stats FILE     a JSON line of counters per frame; - is stdout\n"
    "      --cold           empty the cache before each frame\n"
    "      --firmware ELF   (default: obc-fw.elf beside this program)\n"
    "      --card IMAGE     a card's contents, with the map and routes (default: made anew)\n"
    "      --port DEVICE    use a real board, whose card has the map and routes, and compare\n"
    "                       each hash with this computer's\n"
    "  -q, --quiet          print only warnings and errors\n"
    "  -h, --help           print this\n"
    "  -V, --version        print the version\n"
    "\n"
    "Examples:\n"
    "  obc-board --cam cams.json region.obcm -o glass --stats -\n"
    "  obc-board --cam cams.json region.obcm --port /dev/ttyACM1\n"
    "\n"
    "Exit status: 0 on success, 1 on failure, 2 on bad usage.\n";

enum { CAM = OBC_FIRST_LONG_OPTION, NO_PNG, STATS, COLD, FIRMWARE, CARD, PORT };

static const struct option OPTIONS[] = {
    {"cam", required_argument, NULL, CAM},
    {"no-png", no_argument, NULL, NO_PNG},
    {"stats", required_argument, NULL, STATS},
    {"cold", no_argument, NULL, COLD},
    {"firmware", required_argument, NULL, FIRMWARE},
    {"card", required_argument, NULL, CARD},
    {"port", required_argument, NULL, PORT},
    {"output", required_argument, NULL, 'o'},
    OBC_COMMON_OPTIONS,
};

static bool take_option(void *context, int code, const char *value, GError **error)
{
    (void)error;
    board_options *options = context;
    switch (code) {
    case CAM:
        options->script_path = value;
        break;
    case NO_PNG:
        options->writes_png = false;
        break;
    case STATS:
        options->stats_path = value;
        break;
    case COLD:
        options->is_cold = true;
        break;
    case FIRMWARE:
        options->firmware_path = value;
        break;
    case CARD:
        options->card_path = value;
        break;
    case PORT:
        options->port = value;
        break;
    default:
        options->output_path = value;
    }
    return true;
}

bool board_options_parse(board_options *options, int argc, char **argv, GError **error)
{
    static const obc_program program = {"obc-board", HELP, "o:", OPTIONS, take_option};
    *options = (board_options){.output_path = "frames", .writes_png = true};
    obc_arguments arguments;
    if (!obc_cli_parse(&program, argc, argv, options, &arguments, error))
        return false;
    options->map_path = arguments.operand_count > 0 ? arguments.operands[0] : NULL;
    if (!options->script_path)
        return obc_misuse(error, "name a camera script with --cam");
    if (arguments.operand_count > 1)
        return obc_misuse(error, "one map at a time, not also %s", arguments.operands[1]);
    if (options->port && (options->firmware_path || options->card_path))
        return obc_misuse(error, "--firmware and --card are for the model, and not for --port");
    if (g_str_equal(options->output_path, "-"))
        return obc_misuse(error, "-o takes a folder");
    return true;
}
