#include "options.h"

#include <math.h>
#include <string.h>

#include "host/cli.h"
#include "host/path.h"

static const char HELP[] =
    "Draws frames of an OBCM map, with the pixels that the device would draw.\n"
    "\n"
    "Usage: obc-render --cam SCRIPT [MAP] [-o DIR]\n"
    "       obc-render MAP [camera options] [-o FILE.png]\n"
    "\n"
    "      --cam SCRIPT    draw each camera of a JSON script, as DIR/NAME.png\n"
    "  -o, --output PATH   the folder (default frames), or the picture (default MAP's name);\n"
    "                      - streams the PNGs to stdout\n"
    "      --no-png        print and record hashes only\n"
    "      --stats FILE    a JSON line of counters per frame; uses one thread; - is stdout\n"
    "      --cold          empty the cache before each frame\n"
    "      --style FILE    try a style's colours, widths and z without building again\n"
    "  -j, --jobs N        threads (default: all cores)\n"
    "  -q, --quiet         print only warnings and errors\n"
    "  -h, --help          print this\n"
    "  -V, --version       print the version\n"
    "\n"
    "Camera options, for a single frame:\n"
    "      --at LAT,LON    the centre (default: the whole map)\n"
    "      --mpp M         metres per pixel (default 2 with --at)\n"
    "      --heading DEG   the compass direction that points up\n"
    "      --size WxH      in pixels (default 240x320)\n"
    "      --color C       true (the default), or device: 64 colours and the device's drops\n"
    "      --route FILE    draw a GPX or a route file, and without --at frame it\n"
    "      --theme NAME    one of the map's palettes, such as night\n"
    "\n"
    "Examples:\n"
    "  obc-render region.obcm --size 1200x1600\n"
    "  obc-render region.obcm --at 50.775,6.085 --mpp 1 --heading 35 --color device\n"
    "  obc-render --cam ride.json -o - | ffmpeg -f image2pipe -i - ride.mp4\n"
    "  obc-render --cam cams.json && obc-diff expected frames\n"
    "\n"
    "Exit status: 0 on success, 1 on failure, 2 on bad usage.\n";

enum {
    CAM = OBC_FIRST_LONG_OPTION,
    NO_PNG,
    STATS,
    COLD,
    STYLE,
    AT,
    MPP,
    HEADING,
    SIZE,
    COLOR,
    ROUTE,
    THEME
};

static const struct option OPTIONS[] = {
    {"cam", required_argument, NULL, CAM},     {"no-png", no_argument, NULL, NO_PNG},
    {"stats", required_argument, NULL, STATS}, {"cold", no_argument, NULL, COLD},
    {"style", required_argument, NULL, STYLE}, {"at", required_argument, NULL, AT},
    {"mpp", required_argument, NULL, MPP},     {"heading", required_argument, NULL, HEADING},
    {"size", required_argument, NULL, SIZE},   {"color", required_argument, NULL, COLOR},
    {"route", required_argument, NULL, ROUTE}, {"theme", required_argument, NULL, THEME},
    {"output", required_argument, NULL, 'o'},  OBC_COMMON_OPTIONS,
};

static bool parse_position(obc_shot *shot, const char *text, GError **error)
{
    double degrees[2];
    if (!obc_parse_numbers(text, degrees, 2))
        return obc_misuse(error, "--at takes LAT,LON, such as 50.775,6.085, not \"%s\"", text);
    if (fabs(degrees[0]) > 90 || fabs(degrees[1]) > 180)
        return obc_misuse(error,
                          "--at %s is out of range: the latitude comes first, from -90 to 90, then "
                          "the longitude, from -180 to 180",
                          text);
    shot->aim = OBC_AIM_POSITION;
    shot->lat_deg = degrees[0];
    shot->lon_deg = degrees[1];
    return true;
}

static bool parse_size(obc_shot *shot, const char *text, GError **error)
{
    g_auto(GStrv) sides = g_regex_split_simple("\\s*(?:x|X|×)\\s*", text, 0, 0);
    gint64 width = 0;
    gint64 height = 0;
    if (!sides || g_strv_length(sides) != 2 ||
        !g_ascii_string_to_signed(sides[0], 10, 1, OBC_MAX_FRAME_SIDE_PX, &width, NULL) ||
        !g_ascii_string_to_signed(sides[1], 10, 1, OBC_MAX_FRAME_SIDE_PX, &height, NULL))
        return obc_misuse(error, "--size takes WxH, such as 240x320, up to %d a side, not \"%s\"",
                          OBC_MAX_FRAME_SIDE_PX, text);
    shot->width_px = (int32_t)width;
    shot->height_px = (int32_t)height;
    return true;
}

static bool parse_color(obc_shot *shot, const char *text, GError **error)
{
    for (size_t i = 0; OBC_COLOR_DEPTH_NAMES[i]; i++) {
        if (g_str_equal(text, OBC_COLOR_DEPTH_NAMES[i])) {
            shot->color = (obc_color_depth)i;
            return true;
        }
    }
    g_autofree char *advice = obc_suggest(text, OBC_COLOR_DEPTH_NAMES);
    return obc_misuse(error, "unknown --color \"%s\"; %s", text, advice);
}

static bool take_option(void *context, int code, const char *value, GError **error)
{
    render_options *options = context;
    obc_shot *shot = &options->shot;
    if (code >= AT)
        options->shot_option = OPTIONS[code - CAM].name;
    switch (code) {
    case AT:
        return parse_position(shot, value, error);
    case MPP:
        return obc_cli_number("--mpp", value, OBC_SHOT_MIN_MPP, OBC_SHOT_MAX_MPP, &shot->mpp,
                              error);
    case HEADING:
        return obc_cli_number("--heading", value, -OBC_SHOT_MAX_HEADING_DEG,
                              OBC_SHOT_MAX_HEADING_DEG, &shot->heading_deg, error);
    case SIZE:
        return parse_size(shot, value, error);
    case COLOR:
        return parse_color(shot, value, error);
    case CAM:
        options->script_path = value;
        break;
    case STYLE:
        options->style = value;
        break;
    case THEME:
        shot->theme_name = value;
        break;
    case ROUTE:
        options->route_path = value;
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
    default:
        options->output_path = value;
    }
    return true;
}

bool render_options_parse(render_options *options, int argc, char **argv, GError **error)
{
    static const obc_program program = {"obc-render", HELP, "o:", OPTIONS, take_option};
    *options = (render_options){.writes_png = true};
    obc_shot_init(&options->shot);
    options->shot.aim = OBC_AIM_MAP;

    obc_arguments arguments;
    if (!obc_cli_parse(&program, argc, argv, options, &arguments, error))
        return false;
    options->jobs = options->stats_path ? 1 : arguments.jobs;
    options->map_path = arguments.operand_count > 0 ? arguments.operands[0] : NULL;

    for (size_t i = 0; i < arguments.operand_count; i++) {
        if (obc_path_has_ending(arguments.operands[i], ".json"))
            return obc_misuse(error, "to draw a camera script, use --cam %s",
                              arguments.operands[i]);
    }
    if (arguments.operand_count > 1)
        return obc_misuse(error, "one map at a time, not also %s", arguments.operands[1]);
    if (!options->script_path && !options->map_path)
        return obc_misuse(error, "name a map, or a camera script with --cam");
    if (options->script_path && options->shot_option)
        return obc_misuse(error, "--%s is for a single frame; with --cam, set it in the script",
                          options->shot_option);
    if (!options->writes_png && g_strcmp0(options->output_path, "-") == 0)
        return obc_misuse(error, "-o - streams pictures, and --no-png makes none");
    return true;
}
