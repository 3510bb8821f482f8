#include "options.h"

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
    "  obc-board --cam cams.json region.obcm -o board --stats -\n"
    "  obc-board --cam cams.json region.obcm --port /dev/ttyACM1\n"
    "\n"
    "Exit status: 0 on success, 1 on failure, 2 on bad usage.\n";

enum { FIRMWARE = OBC_FIRST_LONG_OPTION, CARD, PORT };

static const struct option OPTIONS[] = {
    {"firmware", required_argument, NULL, FIRMWARE},
    {"card", required_argument, NULL, CARD},
    {"port", required_argument, NULL, PORT},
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
    else
        return obc_script_options_take(&options->frames, code, value, error);
    return true;
}

bool board_options_parse(board_options *options, int argc, char **argv, GError **error)
{
    static const obc_program program = {"obc-board", HELP, "o:", OPTIONS, take_option};
    *options = (board_options){.frames = {.output_path = "frames", .writes_png = true}};
    obc_arguments arguments;
    if (!obc_cli_parse(&program, argc, argv, options, &arguments, error) ||
        !obc_script_options_take_map(&options->frames, &arguments, error))
        return false;
    if (!options->frames.script_path)
        return obc_misuse(error, "name a camera script with --cam");
    if (options->port && (options->firmware_path || options->card_path))
        return obc_misuse(error, "--firmware and --card are for the model, and not for --port");
    if (g_str_equal(options->frames.output_path, "-"))
        return obc_misuse(error, "-o takes a folder");
    return true;
}
