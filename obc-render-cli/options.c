#include "options.h"

static const char HELP[] =
    "Draws frames of an OBCM map, with the pixels that the device would draw.\n"
    "\n"
    "Usage: obc-render --cam SCRIPT [MAP] [-o DIR]\n"
    "       obc-render MAP [camera options] [-o FILE.png]\n"
    "       obc-render MAP --legend [-o FILE.png]\n"
    "\n"
    "      --cam SCRIPT    draw each camera of a JSON script, as DIR/NAME.png\n"
    "      --legend        draw the map's legend, as MAP-legend.png; takes --theme, --color,\n"
    "                      --scale and --style, and with --mpp lists only what shows there\n"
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
    "      --route FILE    draw a route, such as a GPX, and without --at frame it\n"
    "      --theme NAME    one of the map's palettes, such as night\n"
    "\n"
    "Examples:\n"
    "  obc-render region.obcm --size 1200x1600\n"
    "  obc-render region.obcm --at 50.775,6.085 --mpp 1 --heading 35 --color device\n"
    "  obc-render --cam ride.json -o - | ffmpeg -f image2pipe -i - ride.mp4\n"
    "  obc-render --cam cams.json && obc-diff expected frames\n"
    "\n"
    "Exit status: 0 on success, 1 on failure, 2 on bad usage.\n";

enum { STYLE = CAMERA_OPTIONS_END, ENGINE, LEGEND };

static const struct option OPTIONS[] = {
    {"style", required_argument, NULL, STYLE},
    {"engine", required_argument, NULL, ENGINE},
    {"legend", no_argument, NULL, LEGEND},
    CAMERA_OPTIONS,
    OBC_SCRIPT_OPTIONS,
    OBC_COMMON_OPTIONS,
};

static void note_frame_option(render_options *options, int code)
{
    static const int for_legends[] = {LEGEND,       STYLE,        CAMERA_MPP, CAMERA_THEME,
                                      CAMERA_COLOR, CAMERA_SCALE, 'o'};
    for (size_t i = 0; i < G_N_ELEMENTS(for_legends); i++) {
        if (for_legends[i] == code)
            return;
    }
    for (const struct option *option = OPTIONS; option->name; option++) {
        if (option->val == code)
            options->frame_option = option->name;
    }
}

static bool take_option(void *context, int code, const char *value, GError **error)
{
    render_options *options = context;
    note_frame_option(options, code);
    if (code >= CAMERA_AT && code < CAMERA_OPTIONS_END)
        return camera_options_take(&options->camera, code, value, error);
    switch (code) {
    case ENGINE:
        options->engine = g_str_equal(value, "gl") ? ENGINE_GL : ENGINE_CPU;
        return options->engine == ENGINE_GL || g_str_equal(value, "cpu") ||
               obc_misuse(error, "--engine is cpu or gl, not \"%s\"", value);
    case LEGEND:
        options->draws_legend = true;
        break;
    case STYLE:
        options->style = value;
        break;
    default:
        return obc_script_options_take(&options->frames, code, value, error);
    }
    return true;
}

bool render_options_parse(render_options *options, int argc, char **argv, GError **error)
{
    static const obc_program program = {"obc-render", HELP, "o:", OPTIONS, take_option};
    *options = (render_options){.frames.writes_png = true};
    camera_options_init(&options->camera);

    obc_arguments arguments;
    if (!obc_cli_parse(&program, argc, argv, options, &arguments, error) ||
        !obc_script_options_take_map(&options->frames, &arguments, error))
        return false;
    options->jobs = options->frames.stats_path || options->engine == ENGINE_GL ? 1 : arguments.jobs;
    if (options->draws_legend && options->frame_option)
        return obc_misuse(error, "--%s is for frames, and does not go with --legend",
                          options->frame_option);
    if (!options->frames.script_path && !options->frames.map_path)
        return obc_misuse(error, "name a map, or a camera script with --cam");
    if (options->frames.script_path && options->camera.given)
        return obc_misuse(error, "--%s is for a single frame; with --cam, set it in the script",
                          options->camera.given);
    if (!options->frames.writes_png && g_strcmp0(options->frames.output_path, "-") == 0)
        return obc_misuse(error, "-o - streams pictures, and --no-png makes none");
    return true;
}
