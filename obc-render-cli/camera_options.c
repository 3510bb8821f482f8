#include "camera_options.h"

#include <math.h>

#include "host/codec/bounds.h"
#include "host/frames/chart_keys.h"
#include "host/os/path.h"

bool camera_parse_position(const char *option, const char *text, obc_frame_spec *spec,
                           GError **error)
{
    double degrees[2];
    if (!obc_parse_numbers(text, degrees, 2))
        return obc_misuse(error, "%s takes LAT,LON, such as 50.775,6.085, not \"%s\"", option,
                          text);
    if (fabs(degrees[0]) > 90 || fabs(degrees[1]) > 180)
        return obc_misuse(error,
                          "%s %s is out of range: the latitude comes first, from -90 to 90, then "
                          "the longitude, from -180 to 180",
                          option, text);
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
    spec->has_size = true;
    return true;
}

static bool parse_chart(obc_frame_spec *spec, const char *text, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(cJSON) json = obc_json_parse("--chart", text, strlen(text), &cause);
    if (json)
        obc_chart_keys_read((obc_json_object){json, "--chart", &cause}, spec);
    return !cause || obc_misuse(error, "%s; it takes JSON, such as '{\"safety_contour_m\": 3}'",
                                cause->message);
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
    int64_t factor = 1;
    options->given = code == CAMERA_SYMBOLS ? options->given : names[code - CAMERA_AT].name;
    switch (code) {
    case CAMERA_SYMBOLS:
        options->symbols_folder = value;
        return true;
    case CAMERA_CHART:
        return parse_chart(spec, value, error);
    case CAMERA_AT:
        options->has_position = true;
        return camera_parse_position("--at", value, spec, error);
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
    case CAMERA_ZOOM:
        spec->zoom_kind = g_str_equal(value, "fit") ? OBC_ZOOM_FITTED : OBC_ZOOM_GIVEN;
        return spec->zoom_kind == OBC_ZOOM_FITTED ||
               obc_cli_number("--zoom", value, 0, OBC_SPEC_MAX_ZOOM, &spec->zoom, error);
    case CAMERA_BBOX:
        options->has_box = true;
        spec->aim = OBC_AIM_BOX;
        return obc_cli_bbox(value, &spec->box_udeg, error);
    case CAMERA_CREDIT:
        spec->shows_credit = true;
        return true;
    case CAMERA_SCALE_BAR:
        spec->ride.overlay.shows_hud = true;
        return true;
    case CAMERA_SUPERSAMPLE:
        obc_cli_integer("--supersample", value, 1, OBC_MAX_PIXEL_RATIO, &factor, error);
        spec->supersample = (int32_t)factor;
        return !*error;
    case CAMERA_THEME:
        spec->theme_name = value;
        return true;
    default:
        return obc_cli_one_file("--route", value, &options->route_path, error);
    }
}

static bool settle(const camera_options *options, obc_frame_spec *spec, GError **error)
{
    if (options->has_position && options->has_box)
        return obc_misuse(error, "give only one of --at and --bbox");
    if (spec->mpp > 0 && spec->zoom_kind != OBC_ZOOM_NONE)
        return obc_misuse(error, "give only one of --mpp and --zoom");
    if (options->has_position && spec->zoom_kind == OBC_ZOOM_FITTED)
        return obc_misuse(error, "with --at, --zoom takes a number");
    if (!obc_frame_spec_size_to_box(spec))
        return obc_misuse(
            error,
            "at this scale, a side of the --bbox has over %d pixels; zoom out, or use --tiles",
            OBC_MAX_FRAME_SIDE_PX);
    return spec->supersample == 1 ||
           (spec->color == OBC_COLOR_TRUE &&
            spec->scale * spec->supersample <= OBC_MAX_PIXEL_RATIO &&
            MAX(spec->width_px, spec->height_px) * spec->supersample <= OBC_MAX_FRAME_SIDE_PX) ||
           obc_misuse(error,
                      "--supersample %d needs true colour, a --scale of at most %.3g, and at most "
                      "%d pixels a side",
                      spec->supersample, (double)OBC_MAX_PIXEL_RATIO / spec->supersample,
                      OBC_MAX_FRAME_SIDE_PX / spec->supersample);
}

bool camera_options_script(const camera_options *options, const char *map_path,
                           obc_camera_script *script, GError **error)
{
    g_autofree char *name = obc_path_stem(map_path);
    obc_frame_spec spec = options->spec;
    obc_camera_script_init(script, NULL);
    if (!settle(options, &spec, error))
        return false;
    spec.name = g_string_chunk_insert(script->names, name);
    if (options->route_path)
        spec.ride.route = obc_route_set_open(script->routes, options->route_path, error);
    if (options->route_path && spec.aim == OBC_AIM_MAP)
        spec.aim = OBC_AIM_ROUTE;
    vec_push(&script->specs, spec);
    return !*error;
}
