#include "camera_options.h"

#include <math.h>

#include "host/os/path.h"

static bool parse_position(obc_frame_spec *spec, const char *text, GError **error)
{
    double degrees[2];
    if (!obc_parse_numbers(text, degrees, 2))
        return obc_misuse(error, "--at takes LAT,LON, such as 50.775,6.085, not \"%s\"", text);
    if (fabs(degrees[0]) > 90 || fabs(degrees[1]) > 180)
        return obc_misuse(error,
                          "--at %s is out of range: the latitude comes first, from -90 to 90, then "
                          "the longitude, from -180 to 180",
                          text);
    spec->aim = OBC_AIM_POSITION;
    spec->lat_deg = degrees[0];
    spec->lon_deg = degrees[1];
    return true;
}

static bool parse_size(obc_frame_spec *spec, const char *text, GError **error)
{
    g_auto(GStrv) sides = g_regex_split_simple("\\s*(?:x|X|×)\\s*", text, 0, 0);
    gint64 width = 0;
    gint64 height = 0;
    if (!sides || g_strv_length(sides) != 2 ||
        !g_ascii_string_to_signed(sides[0], 10, 1, OBC_MAX_FRAME_SIDE_PX, &width, NULL) ||
        !g_ascii_string_to_signed(sides[1], 10, 1, OBC_MAX_FRAME_SIDE_PX, &height, NULL))
        return obc_misuse(error, "--size takes WxH, such as 240x320, up to %d a side, not \"%s\"",
                          OBC_MAX_FRAME_SIDE_PX, text);
    spec->width_px = (int32_t)width;
    spec->height_px = (int32_t)height;
    return true;
}

/* After a failure, the first. */
static uint32_t parse_word(const char *option, const char *text, const char *const *words,
                           GError **error)
{
    for (uint32_t i = 0; words[i]; i++) {
        if (g_str_equal(text, words[i]))
            return i;
    }
    g_autofree char *advice = obc_suggest(text, words);
    obc_misuse(error, "unknown %s \"%s\"; %s", option, text, advice);
    return 0;
}

void camera_options_init(camera_options *options)
{
    *options = (camera_options){0};
    obc_frame_spec_init(&options->spec);
    options->spec.aim = OBC_AIM_MAP;
}

bool camera_options_take(camera_options *options, int code, const char *value, GError **error)
{
    static const struct option names[] = {CAMERA_OPTIONS};
    obc_frame_spec *spec = &options->spec;
    options->given = names[code - CAMERA_AT].name;
    switch (code) {
    case CAMERA_AT:
        return parse_position(spec, value, error);
    case CAMERA_MPP:
        return obc_cli_number("--mpp", value, OBC_SPEC_MIN_MPP, OBC_SPEC_MAX_MPP, &spec->mpp,
                              error);
    case CAMERA_HEADING:
        return obc_cli_number("--heading", value, -OBC_SPEC_MAX_HEADING_DEG,
                              OBC_SPEC_MAX_HEADING_DEG, &spec->heading_deg, error);
    case CAMERA_SIZE:
        return parse_size(spec, value, error);
    case CAMERA_COLOR:
        spec->color = (obc_color_depth)parse_word("--color", value, OBC_COLOR_DEPTH_NAMES, error);
        return !*error;
    case CAMERA_SHAPE:
        spec->shape = (obc_shape)parse_word("--shape", value, OBC_SHAPE_NAMES, error);
        return !*error;
    case CAMERA_SCALE:
        return obc_cli_number("--scale", value, 1, OBC_MAX_PIXEL_RATIO, &spec->scale, error);
    case CAMERA_THEME:
        spec->theme_name = value;
        return true;
    default:
        return obc_cli_one_file("--route", value, &options->route_path, error);
    }
}

bool camera_options_script(const camera_options *options, const char *map_path,
                           obc_camera_script *script, GError **error)
{
    g_autofree char *name = obc_path_stem(map_path);
    obc_frame_spec spec = options->spec;
    obc_camera_script_init(script, NULL);
    spec.name = g_string_chunk_insert(script->names, name);
    if (options->route_path)
        spec.ride.route = obc_route_set_open(script->routes, options->route_path, error);
    if (options->route_path && spec.aim == OBC_AIM_MAP)
        spec.aim = OBC_AIM_ROUTE;
    vec_push(&script->specs, spec);
    return !*error;
}
