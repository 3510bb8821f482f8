#include "host/frames/script_options.h"

#include "host/os/path.h"

bool obc_script_options_take(obc_script_options *options, int code, const char *value,
                             GError **error)
{
    switch (code) {
    case OBC_OPTION_CAM:
        return obc_cli_one_file("--cam", value, &options->script_path, error);
    case OBC_OPTION_NO_PNG:
        options->writes_png = false;
        break;
    case OBC_OPTION_STATS:
        options->stats_path = value;
        break;
    case OBC_OPTION_COLD:
        options->is_cold = true;
        break;
    default:
        options->output_path = value;
    }
    return true;
}

bool obc_script_options_take_map(obc_script_options *options, const obc_arguments *arguments,
                                 GError **error)
{
    for (size_t i = 0; i < arguments->operand_count; i++) {
        if (obc_path_has_ending(arguments->operands[i], ".json"))
            return obc_misuse(error, "to draw a camera script, use --cam %s",
                              arguments->operands[i]);
    }
    if (arguments->operand_count > 1)
        return obc_misuse(error, "one map at a time, not also %s", arguments->operands[1]);
    options->map_path = arguments->operand_count > 0 ? arguments->operands[0] : NULL;
    return true;
}
