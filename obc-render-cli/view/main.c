#include "camera_options.h"
#include "view/window.h"

enum { WIDTH_PT = 1100, HEIGHT_PT = 750 };

static const char HELP[] =
    "Shows an OBCM map in a window, drawn by the GPU engine.\n"
    "\n"
    "Usage: obc-view MAP [options]\n"
    "\n"
    "      --at LAT,LON    the centre (default: the whole map)\n"
    "      --mpp M         metres per pixel (default 2 with --at)\n"
    "      --heading DEG   the compass direction that points up\n"
    "      --size WxH      of the window (default 1100x750)\n"
    "      --route FILE    draw a route, such as a GPX, and without --at frame it\n"
    "      --theme NAME    one of the map's palettes, such as night\n"
    "      --chart JSON    the mariner's settings, such as '{\"safety_contour_m\": 3}'\n"
    "      --symbols DIR   the folder of S-52's chartsymbols.xml (default: opencpn-data's)\n"
    "  -q, --quiet         print only warnings and errors\n"
    "  -h, --help          print this\n"
    "  -V, --version       print the version\n"
    "\n"
    "In the window:\n"
    "  drag, arrows        move             right drag, comma, full stop   turn\n"
    "  wheel, + and -      zoom             N  north up      F  the whole map\n"
    "  T  the next theme   L  labels        H  the scale bar and north arrow\n"
    "  1 to 4              the base, standard and other categories, and soundings\n"
    "  C                   copy the view as a camera for a script, and print it\n"
    "  Q, Escape           quit\n"
    "On a chart:\n"
    "  click               print the objects there\n"
    "  S, D                the safety contour and depth, a metre shallower or deeper\n"
    "  U  the next unit    W  two or four shades of water     X  text\n"
    "  P  paper or simplified symbols       B  plain or symbolized boundaries\n"
    "\n"
    "Examples:\n"
    "  obc-view region.obcm\n"
    "  obc-view region.obcm --route ride.gpx --theme night\n"
    "\n"
    "Exit status: 0 on success, 1 on failure, 2 on bad usage.\n";

static bool take_option(void *options, int code, const char *value, GError **error)
{
    return camera_options_take(options, code, value, error);
}

static bool show(const camera_options *options, const char *path, GError **error)
{
    g_autoptr(obc_map_file) map = obc_map_file_open(path, error);
    g_auto(GStrv) themes = map ? obc_map_file_theme_names(map, error) : NULL;
    g_autoptr(obc_library) library =
        themes && obc_map_is_chart(map) ? obc_library_open(options->symbols_folder, error) : NULL;
    g_autoptr(obc_frame_context) context = *error ? NULL : obc_frame_context_new(map, false, error);
    if (!context || !obc_frame_context_use_library(context, library, error))
        return false;
    obc_camera_script script;
    if (camera_options_script(options, path, &script, error) &&
        obc_camera_script_find_themes(&script, (const char *const *)themes, path, error))
        window_run(context, script.specs.items[0], themes, options->symbols_folder, error);
    obc_camera_script_clear(&script);
    return !*error;
}

int main(int argc, char **argv)
{
    static const struct option table[] = {VIEW_OPTIONS, OBC_COMMON_OPTIONS};
    static const obc_program program = {"obc-view", HELP, "", table, take_option};
    GError *error = NULL;
    camera_options options;
    camera_options_init(&options);
    options.spec.width_px = WIDTH_PT;
    options.spec.height_px = HEIGHT_PT;
    obc_arguments arguments;
    if (!obc_cli_parse(&program, argc, argv, &options, &arguments, &error))
        return obc_cli_finish(error);
    if (arguments.operand_count == 1)
        show(&options, arguments.operands[0], &error);
    else
        obc_misuse(&error, "name one map");
    return obc_cli_finish(error);
}
