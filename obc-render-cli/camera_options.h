/* The options that describe one camera, for obc-render and obc-view. */
#ifndef OBC_RENDER_CLI_CAMERA_OPTIONS_H
#define OBC_RENDER_CLI_CAMERA_OPTIONS_H

#include "host/frames/camera_script.h"
#include "host/os/cli.h"

enum {
    CAMERA_AT = OBC_FIRST_LONG_OPTION,
    CAMERA_MPP,
    CAMERA_HEADING,
    CAMERA_SIZE,
    CAMERA_ROUTE,
    CAMERA_THEME,
    CAMERA_CHART,
    CAMERA_SYMBOLS,
    CAMERA_COLOR,
    CAMERA_SHAPE,
    CAMERA_SCALE,
    CAMERA_ZOOM,
    CAMERA_BBOX,
    CAMERA_CREDIT,
    CAMERA_SCALE_BAR,
    CAMERA_SUPERSAMPLE,
    CAMERA_OPTIONS_END
};

/* For a table of options. */
/* clang-format off */
#define VIEW_OPTIONS \
    {"at", required_argument, NULL, CAMERA_AT}, {"mpp", required_argument, NULL, CAMERA_MPP}, \
    {"heading", required_argument, NULL, CAMERA_HEADING}, \
    {"size", required_argument, NULL, CAMERA_SIZE}, \
    {"route", required_argument, NULL, CAMERA_ROUTE}, \
    {"theme", required_argument, NULL, CAMERA_THEME}, \
    {"chart", required_argument, NULL, CAMERA_CHART}, \
    {"symbols", required_argument, NULL, CAMERA_SYMBOLS}
#define CAMERA_OPTIONS VIEW_OPTIONS, {"color", required_argument, NULL, CAMERA_COLOR}, \
    {"shape", required_argument, NULL, CAMERA_SHAPE}, \
    {"scale", required_argument, NULL, CAMERA_SCALE}, \
    {"zoom", required_argument, NULL, CAMERA_ZOOM}, \
    {"bbox", required_argument, NULL, CAMERA_BBOX}, \
    {"credit", no_argument, NULL, CAMERA_CREDIT}, \
    {"scale-bar", no_argument, NULL, CAMERA_SCALE_BAR}, \
    {"supersample", required_argument, NULL, CAMERA_SUPERSAMPLE}
/* clang-format on */

typedef struct {
    obc_frame_spec spec;
    const char *route_path;
    const char *symbols_folder; /* this one also goes with a script */
    bool has_position;
    bool has_box;
    const char *given; /* the name of one of them; NULL if there was none */
} camera_options;

bool camera_parse_position(const char *option, const char *text, obc_frame_spec *spec,
                           GError **error);

/* The whole map. */
void camera_options_init(camera_options *options);

bool camera_options_take(camera_options *options, int code, const char *value, GError **error);

/* Makes a script of that one frame, named after the map. */
bool camera_options_script(const camera_options *options, const char *map_path,
                           obc_camera_script *script, GError **error);

#endif
