#include "options.h"

static const char HELP[] =
    "Draws frames of an OBCM map, with the pixels that the device would draw.\n"
    "\n"
    "Usage: obc-render --cam SCRIPT [MAP] [-o DIR]\n"
    "       obc-render MAP [camera options] [-o FILE.png]\n"
    "       obc-render MAP --tiles Z0-Z1 [-o DIR | -o FILE.mbtiles]\n"
    "       obc-render MAP --legend [-o FILE.png]\n"
    "       obc-render CHART --pick LAT,LON [--mpp M]\n"
    "\n"
    "      --cam SCRIPT    draw each camera of a JSON script, as DIR/NAME.png; - is stdin\n"
    "      --tiles Z0-Z1   draw web tiles, as DIR/Z/X/Y.png (default tiles), or resume them;\n"
    "                      takes --bbox, --scale, --theme, --chart and --style\n"
    "      --part K/N      draw only the Kth of N shares of a script or of the tiles\n"
    "      --legend        draw the map's legend, as MAP-legend.png; takes --theme, --color,\n"
    "                      --scale and --style, and with --mpp lists only what shows there\n"
    "      --pick LAT,LON  list a chart's objects within 10 pixels of a place, as JSON\n"
    "      --symbols DIR   the folder of S-52's chartsymbols.xml (default: opencpn-data's)\n"
    "  -o, --output PATH   the folder (default frames), or the picture (default MAP's name);\n"
    "                      - streams the PNGs to stdout\n"
    "      --world-file    put a world file beside each picture, for a GIS\n"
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
    "      --zoom Z|fit    instead of --mpp: Web Mercator, at this zoom of 256 px tiles\n"
    "      --bbox W,S,E,N  instead of --at: frame this box, in degrees\n"
    "      --heading DEG   the compass direction that points up\n"
    "      --size WxH      in pixels (default 240x320)\n"
    "      --color C       true (the default); or, with a device's drops, device or mono\n"
    "      --shape S       rectangle (the default), or round\n"
    "      --scale N       for a dense screen: lines and text 1 to 4 times as large\n"
    "      --route FILE    draw a route, such as a GPX, and without --at frame it\n"
    "      --theme NAME    one of the map's palettes, such as night\n"
    "      --chart JSON    the mariner's settings, such as '{\"safety_contour_m\": 3}'\n"
    "      --supersample N smooth the edges, by drawing 2 to 4 times as large\n"
    "      --credit        add the data's credit\n"
    "      --scale-bar     add a scale bar and a north arrow\n"
    "      --legend        add the legend, if --size, --at or --bbox asks for a frame\n"
    "\n"
    "Examples:\n"
    "  obc-render region.obcm --size 1200x1600\n"
    "  obc-render region.obcm --at 50.775,6.085 --mpp 1 --heading 35 --color device\n"
    "  obc-render region.obcm --tiles 10-16 -o region.mbtiles\n"
    "  obc-render --cam ride.json -o - | ffmpeg -f image2pipe -i - ride.mp4\n"
    "  obc-render --cam cams.json && obc-diff expected frames\n"
    "\n"
    "Exit status: 0 on success, 1 on failure, 2 on bad usage.\n";

enum {
    STYLE = CAMERA_OPTIONS_END,
    ENGINE,
    LEGEND,
    TILES,
    PART,
    WORLD_FILE,
    PICK,
    MOST_PARTS = 1000000
};

static const struct option OPTIONS[] = {
    {"style", required_argument, NULL, STYLE},
    {"engine", required_argument, NULL, ENGINE},
    {"legend", no_argument, NULL, LEGEND},
    {"tiles", required_argument, NULL, TILES},
    {"part", required_argument, NULL, PART},
    {"pick", required_argument, NULL, PICK},
    {"world-file", no_argument, NULL, WORLD_FILE},
    CAMERA_OPTIONS,
    OBC_SCRIPT_OPTIONS,
    OBC_COMMON_OPTIONS,
};

/* Each list of codes ends with 0. */
static const int FOR_LEGENDS[] = {LEGEND,       STYLE,        CAMERA_MPP, CAMERA_THEME,
                                  CAMERA_COLOR, CAMERA_SCALE, 'o',        0};
static const int FOR_TILES[] = {
    TILES,        STYLE,          ENGINE, PART, CAMERA_BBOX, CAMERA_THEME, CAMERA_SCALE,
    CAMERA_CHART, CAMERA_SYMBOLS, 'o',    0};
static const int FOR_PICKS[] = {PICK, CAMERA_MPP, CAMERA_SYMBOLS, 0};
static const int FOR_POSTERS[] = {CAMERA_BBOX,   CAMERA_ZOOM,      CAMERA_SIZE, CAMERA_AT,
                                  CAMERA_CREDIT, CAMERA_SCALE_BAR, WORLD_FILE,  0};

typedef struct {
    render_options *options;
    bool is_given[G_N_ELEMENTS(OPTIONS)];
} parser;

/* Returns the name of an option that was given, and is in the list or not. */
static const char *given(const parser *state, const int *codes, bool is_listed)
{
    for (size_t i = 0; i < G_N_ELEMENTS(OPTIONS); i++) {
        const int *code = codes;
        while (*code != 0 && *code != OPTIONS[i].val)
            code++;
        if (state->is_given[i] && (*code != 0) == is_listed)
            return OPTIONS[i].name;
    }
    return NULL;
}

/* Reads "A-B" or the like. A single number stands for both. */
static bool parse_pair(const char *text, const char *between, guint64 most, uint32_t pair[2])
{
    g_auto(GStrv) parts = g_strsplit(text, between, 2);
    guint64 number = 0;
    for (size_t i = 0; i < 2; i++) {
        if (!parts[0] || (parts[i] && !g_ascii_string_to_unsigned(g_strstrip(parts[i]), 10, 0, most,
                                                                  &number, NULL)))
            return false;
        pair[i] = (uint32_t)number;
    }
    return pair[0] <= pair[1];
}

static bool take_option(void *context, int code, const char *value, GError **error)
{
    parser *state = context;
    render_options *options = state->options;
    uint32_t pair[2] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(OPTIONS); i++)
        state->is_given[i] |= OPTIONS[i].val == code;
    if (code >= CAMERA_AT && code < CAMERA_OPTIONS_END)
        return camera_options_take(&options->camera, code, value, error);
    switch (code) {
    case ENGINE:
        options->engine = g_str_equal(value, "gl") ? ENGINE_GL : ENGINE_CPU;
        return options->engine == ENGINE_GL || g_str_equal(value, "cpu") ||
               obc_misuse(error, "--engine is cpu or gl, not \"%s\"", value);
    case LEGEND:
        options->camera.spec.shows_legend = true;
        break;
    case TILES:
        if (!parse_pair(value, "-", OBC_SPEC_MAX_ZOOM - 2, pair))
            return obc_misuse(
                error,
                "--tiles takes the first and the last zoom, such as 10-16, up to %d, not \"%s\"",
                OBC_SPEC_MAX_ZOOM - 2, value);
        options->task = TASK_TILES;
        options->first_zoom = pair[0];
        options->last_zoom = pair[1];
        break;
    case PART:
        if (!strchr(value, '/') || !parse_pair(value, "/", MOST_PARTS, pair) || pair[0] == 0)
            return obc_misuse(error, "--part takes K/N, from 1/N to N/N, not \"%s\"", value);
        options->frames.part = (obc_part){pair[0] - 1, pair[1]};
        break;
    case PICK:
        options->task = TASK_PICK;
        return camera_parse_position("--pick", value, &options->camera.spec, error);
    case WORLD_FILE:
        options->writes_world_file = true;
        break;
    case STYLE:
        options->style = value;
        break;
    default:
        return obc_script_options_take(&options->frames, code, value, error);
    }
    return true;
}

static bool choose_task(const parser *state, GError **error)
{
    render_options *options = state->options;
    const double scale = options->camera.spec.scale;
    if (options->task == TASK_PICK)
        return !given(state, FOR_PICKS, false) ||
               obc_misuse(error, "--%s does not go with --pick", given(state, FOR_PICKS, false));
    if (options->task == TASK_TILES) {
        if (given(state, FOR_TILES, false))
            return obc_misuse(error, "--%s is for frames, and does not go with --tiles",
                              given(state, FOR_TILES, false));
        return scale == 1.5 || scale == (int32_t)scale ||
               obc_misuse(error, "with --tiles, --scale is 1, 1.5, 2, 3 or 4");
    }
    options->task = options->frames.script_path ? TASK_SCRIPT : TASK_FRAME;
    if (options->camera.spec.shows_legend &&
        (options->task == TASK_SCRIPT || !given(state, FOR_POSTERS, true))) {
        options->task = TASK_LEGEND;
        if (given(state, FOR_LEGENDS, false))
            return obc_misuse(error,
                              "--%s is for frames, and does not go with --legend alone; for a "
                              "poster, give --size too",
                              given(state, FOR_LEGENDS, false));
    }
    return options->task == TASK_SCRIPT || options->frames.part.count == 0 ||
           obc_misuse(error, "--part goes with --cam or --tiles");
}

bool render_options_parse(render_options *options, int argc, char **argv, GError **error)
{
    static const obc_program program = {"obc-render", HELP, "o:", OPTIONS, take_option};
    *options = (render_options){.frames.writes_png = true};
    camera_options_init(&options->camera);

    parser state = {.options = options};
    obc_arguments arguments;
    if (!obc_cli_parse(&program, argc, argv, &state, &arguments, error) ||
        !obc_script_options_take_map(&options->frames, &arguments, error) ||
        !choose_task(&state, error))
        return false;
    options->jobs = options->frames.stats_path || options->engine == ENGINE_GL ? 1 : arguments.jobs;
    const bool is_stdout = g_strcmp0(options->frames.output_path, "-") == 0;
    if (!options->frames.script_path && !options->frames.map_path)
        return obc_misuse(error, "name a map, or a camera script with --cam");
    if (options->frames.script_path && options->camera.given)
        return obc_misuse(error, "--%s is for a single frame; with --cam, set it in the script",
                          options->camera.given);
    if (!options->frames.writes_png && is_stdout)
        return obc_misuse(error, "-o - streams pictures, and --no-png makes none");
    if (is_stdout && (options->writes_world_file || options->task == TASK_TILES))
        return obc_misuse(error, "--%s writes files, and so does not go with -o -",
                          options->writes_world_file ? "world-file" : "tiles");
    return true;
}
