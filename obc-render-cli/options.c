#include "options.h"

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
    "      --engine E      cpu (the default), or gl: the GPU engine, without a display\n"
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
    "      --color C       true (the default); or, with a device's drops, device or mono\n"
    "      --shape S       rectangle (the default), or round\n"
    "      --scale N       for a dense screen: lines and text 1 to 4 times as large\n"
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

enum { CAM = CAMERA_OPTIONS_END, NO_PNG, STATS, COLD, STYLE, ENGINE };

static const struct option OPTIONS[] = {
    {"cam", required_argument, NULL, CAM},
    {"no-png", no_argument, NULL, NO_PNG},
    {"stats", required_argument, NULL, STATS},
    {"cold", no_argument, NULL, COLD},
    {"style", required_argument, NULL, STYLE},
    {"engine", required_argument, NULL, ENGINE},
    CAMERA_OPTIONS,
    {"output", required_argument, NULL, 'o'},
    OBC_COMMON_OPTIONS,
};

static bool take_option(void *context, int code, const char *value, GError **error)
{
    render_options *options = context;
    if (code >= CAMERA_AT && code < CAMERA_OPTIONS_END)
        return camera_options_take(&options->camera, code, value, error);
    switch (code) {
    case ENGINE:
        options->engine = g_str_equal(value, "gl") ? ENGINE_GL : ENGINE_CPU;
        return options->engine == ENGINE_GL || g_str_equal(value, "cpu") ||
               obc_misuse(error, "--engine is cpu or gl, not \"%s\"", value);
    case CAM:
        options->script_path = value;
        break;
    case STYLE:
        options->style = value;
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
    camera_options_init(&options->camera);

    obc_arguments arguments;
    if (!obc_cli_parse(&program, argc, argv, options, &arguments, error))
        return false;
    options->jobs = options->stats_path || options->engine == ENGINE_GL ? 1 : arguments.jobs;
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
    if (options->script_path && options->camera.given)
        return obc_misuse(error, "--%s is for a single frame; with --cam, set it in the script",
                          options->camera.given);
    if (!options->writes_png && g_strcmp0(options->output_path, "-") == 0)
        return obc_misuse(error, "-o - streams pictures, and --no-png makes none");
    return true;
}
