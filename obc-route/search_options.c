#include "search_options.h"

#include "find/format.h"
#include "obcm/route_writer.h"

static bool take_kind(search_options *options, const char *word, GError **error)
{
    const char *known[FIND_KIND_COUNT + 1] = {NULL};
    for (obc_find_kind kind = 0; obc_find_kind_name(kind); kind++) {
        known[kind] = obc_find_kind_name(kind);
        if (g_ascii_strcasecmp(word, obc_find_kind_name(kind)) == 0) {
            options->kinds |= OBC_FIND_BIT(kind);
            return true;
        }
    }
    g_autofree char *advice = obc_suggest(word, known);
    return obc_misuse(error, "--nearest knows no kind \"%s\"; %s", word, advice);
}

static bool take_kinds(search_options *options, const char *list, GError **error)
{
    g_auto(GStrv) words = g_strsplit(list, ",", 0);
    if (!words[0])
        return take_kind(options, list, error);
    for (GStrv word = words; *word; word++) {
        if (!take_kind(options, g_strstrip(*word), error))
            return false;
    }
    return true;
}

static bool take_text(search_options *options, const char *text, GError **error)
{
    if (options->text)
        return obc_misuse(error, "--find may come only once; put several words in quotes");
    /* Bytes of another encoding would part the words, and find something else in silence. */
    if (!g_utf8_validate(text, -1, NULL))
        return obc_misuse(error,
                          "--find takes UTF-8; set your terminal to it, or omit the accents");
    options->text = text;
    return true;
}

bool search_options_take(search_options *options, int code, const char *value, char **argv,
                         GError **error)
{
    options->is_wanted = true;
    switch (code) {
    case SEARCH_FIND:
        return take_text(options, value, error);
    case SEARCH_NEAREST:
        return take_kinds(options, value, error);
    case SEARCH_NEAR:
        if (options->has_position)
            return obc_misuse(error, "--near may come only once");
        options->has_position = true;
        return obc_cli_position("--near", value, argv, &options->position_udeg, error);
    case SEARCH_AFTER:
        options->has_start = true;
        return obc_cli_number("--after-m", value, 0, OBC_MAX_ROUTE_KM * 1e3, &options->after_m,
                              error);
    case SEARCH_WITHIN:
        return obc_cli_number("--within-m", value, 1, OBC_MAX_CORRIDOR_M, &options->within_m,
                              error);
    default:
        return obc_cli_integer("--count", value, 1, OBC_MAX_FOUND, &options->count, error);
    }
}

bool search_options_check(const search_options *options, bool has_ride, GError **error)
{
    if (!options->text && !options->kinds)
        return obc_misuse(error, "say what to search for, with --find or --nearest");
    if (!options->text && options->kinds & FIND_NAMED_ONLY_KINDS)
        return obc_misuse(error, "the kinds street and place are found only by name; add --find");
    if (!options->text && !options->has_position && !has_ride)
        return obc_misuse(error, "--nearest needs a position with --near, or a ride with --along");
    if (!has_ride && (options->has_start || options->within_m > 0))
        return obc_misuse(error, "--after-m and --within-m need the ride, given with --along");
    if (options->has_start && options->has_position)
        return obc_misuse(error, "say where you are on the ride with either --after-m or --near");
    return true;
}
