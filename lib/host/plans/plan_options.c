#include "host/plans/plan_options.h"

#include "host/codec/position.h"

static const char *const PROFILES[] = {
    [OBC_PROFILE_TOURING] = "touring",   [OBC_PROFILE_ROAD] = "road",
    [OBC_PROFILE_GRAVEL] = "gravel",     [OBC_PROFILE_MOUNTAIN] = "mountain",
    [OBC_PROFILE_SHORTEST] = "shortest", NULL,
};

const char *obc_profile_name(obc_profile profile)
{
    return PROFILES[profile];
}

/* Its groups are the minus sign, the number, and the letter of a hemisphere. */
#define ANGLE(letters)                                                                             \
    "(?:\\+|(-|−))?([0-9]+\\.?[0-9]*(?:e-?[0-9]+)?|\\.[0-9]+)\\s*°?\\s*([" letters "]?)"

static double degrees_in(const GMatchInfo *match, int first_group)
{
    g_autofree char *minus = g_match_info_fetch(match, first_group);
    g_autofree char *number = g_match_info_fetch(match, first_group + 1);
    g_autofree char *letter = g_match_info_fetch(match, first_group + 2);
    const bool is_negative = minus[0] || (letter[0] && strchr("SsWw", letter[0]));
    return g_ascii_strtod(number, NULL) * (is_negative ? -1 : 1);
}

bool obc_cli_position(const char *option, const char *text, char **argv, obc_point *position_udeg,
                      GError **error)
{
    const char *next = g_str_has_suffix(text, ",") ? argv[optind] : NULL;
    const bool goes_on = next && !g_str_has_prefix(next, "--");
    optind += goes_on;
    g_autofree char *joined = g_strconcat(text, goes_on ? next : "", NULL);
    g_autofree char *whole = g_utf8_make_valid(joined, -1);
    g_autoptr(GRegex) pattern =
        g_regex_new("^\\s*\\(?" ANGLE("NS") "(?:\\s*,\\s*|\\s+)" ANGLE("EW") "\\)?\\s*$",
                    G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, whole, 0, &match))
        return obc_misuse(error,
                          "%s takes LAT,LON in degrees with decimal points, such as 50.775,6.085, "
                          "not \"%s\"",
                          option, whole);
    const double lat = degrees_in(match, 1);
    const double lon = degrees_in(match, 4);
    if (fabs(lat) > 90 || fabs(lon) > 180)
        return obc_misuse(error,
                          "%s %s is out of range: the latitude comes first, from -90 to 90, then "
                          "the longitude, from -180 to 180",
                          option, whole);
    *position_udeg = obc_position_from_degrees(lon, lat);
    return true;
}

static bool take_profile(obc_plan_options *options, const char *text, GError **error)
{
    options->has_profile = true;
    for (obc_profile profile = 0; PROFILES[profile]; profile++) {
        options->profile = profile;
        if (g_ascii_strcasecmp(text, PROFILES[profile]) == 0)
            return true;
    }
    g_autofree char *advice = obc_suggest(text, PROFILES);
    return obc_misuse(error, "unknown --profile \"%s\"; %s", text, advice);
}

/* The end always follows the places on the way, whatever the order of the options. */
static bool take_via(obc_plan_options *options, const char *text, GError **error)
{
    if (options->via_count + 2 == OBC_MAX_PLAN_STOPS)
        return obc_misuse(error, "--via may come at most %d times; plan the ride in parts",
                          OBC_MAX_PLAN_STOPS - 2);
    obc_point *stop = &options->stops_udeg[++options->via_count];
    stop[1] = stop[0];
    return obc_cli_position("--via", text, options->argv, stop, error);
}

bool obc_plan_options_take(obc_plan_options *options, int code, const char *value, GError **error)
{
    if (code == OBC_OPTION_PROFILE)
        return take_profile(options, value, error);
    if (code == OBC_OPTION_VIA)
        return take_via(options, value, error);
    const bool is_start = code == OBC_OPTION_FROM;
    const char *option = is_start ? "--from" : "--to";
    bool *is_given = is_start ? &options->has_from : &options->has_to;
    if (*is_given)
        return obc_misuse(error, "%s may come only once; a place on the way is a --via", option);
    *is_given = true;
    return obc_cli_position(option, value, options->argv,
                            &options->stops_udeg[is_start ? 0 : options->via_count + 1], error);
}

obc_plan_request obc_plan_options_request(const obc_plan_options *options)
{
    return (obc_plan_request){
        .task = OBC_PLAN_ROUTE,
        .profile = options->profile,
        .stops_udeg = options->stops_udeg,
        .stop_count = options->has_from + options->via_count + options->has_to,
    };
}
