#include "gis/csv.h"

#include <math.h>

#include "host/os/cli.h"

#define SEPARATORS ",;\t"

/* Passes over Excel's "sep=;", and over rows of at most one field, such as a title. */
static size_t header_start(const char *text, size_t size)
{
    g_autoptr(GRegex) preamble = g_regex_new(
        "(\xEF\xBB\xBF)?((\"?sep=.\"?|(?!\"?(wkt|geom|the_geom))(\"[^\"]*\"|[^\r\n" SEPARATORS
        "]*)[ " SEPARATORS "]*)[\r\n])*+",
        G_REGEX_RAW | G_REGEX_ANCHORED | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    if (g_regex_match_full(preamble, text, (gssize)MIN(size, 4096), 0, 0, &match, NULL))
        g_match_info_fetch_pos(match, 0, NULL, &end);
    return (size_t)end;
}

GBytes *csv_prepare(const char *name, GBytes *text, GError **error)
{
    const char *bytes = g_bytes_get_data(text, NULL);
    const size_t size = g_bytes_get_size(text);
    const size_t start = header_start(bytes, size);
    size_t header_end = size;
    char separator = '\0';
    bool is_quoted = false;
    for (size_t i = start; i < size; i++) {
        is_quoted ^= bytes[i] == '"';
        if (is_quoted || i > header_end)
            continue;
        if (bytes[i] == '\n' || bytes[i] == '\r')
            header_end = i;
        else if (!separator && strchr(SEPARATORS, bytes[i]))
            separator = bytes[i];
    }
    if (is_quoted || start == size) {
        obc_fail(error, "%s: %s", name,
                 is_quoted ? "a quote is never closed, so the file is cut short or has a stray \""
                           : "has no row of several fields, such as lat and lon");
        return NULL;
    }
    GString *prepared = g_string_new_len(bytes + start, (gssize)(header_end - start));
    g_string_append_printf(prepared, "%c@surplus", separator ? separator : ',');
    g_string_append_len(prepared, bytes + header_end, (gssize)(size - header_end));
    return g_string_free_to_bytes(g_string_append_c(prepared, '\n'));
}

/* Returns how many columns match, and gives the first two. */
static guint find_matches(const GPtrArray *keys, const char *pattern, int found[2])
{
    guint count = 0;
    for (guint i = 0; i < keys->len; i++) {
        if (g_regex_match_simple(pattern, keys->pdata[i], G_REGEX_CASELESS, 0) && count++ < 2)
            found[count - 1] = (int)i;
    }
    return count;
}

#define EAST "(lon|lng|long|longitude|longitud|longitudine|länge|längengrad)"
#define NORTH "(lat|latitude|latitud|latitudine|breite|breitengrad)"
#define AS_WORD(pattern) "(^|[^\\pL]|decimal|(?-i)(?<=\\p{Ll})(?=\\p{Lu}))" pattern "([^\\pL]|$)"

bool csv_find_columns(csv_columns *table, bool has_wkt, GError **error)
{
    static const char *const patterns[][2] = {
        {"^" EAST "$", "^" NORTH "$"},
        {AS_WORD(EAST), AS_WORD(NORTH)},
        {"^(point_)?(x|easting|xcoord|x_coord)$", "^(point_)?(y|northing|ycoord|y_coord)$"}};
    table->axes[0] = table->axes[1] = -1;
    for (size_t i = 0; i < G_N_ELEMENTS(patterns) && !has_wkt; i++) {
        int east[2];
        int north[2];
        const guint east_count = find_matches(table->keys, patterns[i][0], east);
        const guint north_count = find_matches(table->keys, patterns[i][1], north);
        if (east_count == 0 || north_count == 0)
            continue;
        const int *twice = north_count > 1 ? north : east;
        if (east_count + north_count > 2)
            return obc_fail(error,
                            "%s: both \"%s\" and \"%s\" could hold the position; name the right "
                            "columns lat and lon",
                            table->name, (char *)table->keys->pdata[twice[0]],
                            (char *)table->keys->pdata[twice[1]]);
        table->axes[0] = east[0];
        table->axes[1] = north[0];
        table->says_degrees = i + 1 < G_N_ELEMENTS(patterns);
        return true;
    }
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i + 1 < table->keys->len; i++)
        g_string_append_printf(names, "%s\"%s\"", i > 0 ? ", " : "", (char *)table->keys->pdata[i]);
    return has_wkt || obc_fail(error,
                               "%s: no columns hold a position; the first row must name lat and "
                               "lon, x and y, or WKT, and it has %.200s",
                               table->name, names->str);
}

/* A spreadsheet writes numbers as its country does, and a person may add a degree sign. */
static bool parse_coordinate(const char *text, double *number)
{
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, ",", ".", 0);
    g_string_replace(plain, "−", "-", 0);
    g_string_replace(plain, "\u00A0", "", 0);
    if (g_str_has_suffix(plain->str, "°"))
        g_string_truncate(plain, plain->len - strlen("°"));
    return obc_parse_numbers(plain->str, number, 1);
}

csv_row csv_read_position(const csv_columns *table, gdal_feature *row, int64_t number,
                          double position[2], GError **error)
{
    bool is_blank = true;
    uint32_t found = 0;
    for (int field = 0; field < (int)table->keys->len && !*error; field++) {
        const bool is_axis = field == table->axes[0] || field == table->axes[1];
        const bool is_surplus = field + 1 == (int)table->keys->len;
        g_autofree char *text =
            is_blank || is_axis || is_surplus ? gdal_field_text(row, field) : NULL;
        is_blank &= !text;
        /* R and pandas write these for a missing number. */
        if (text && is_axis &&
            g_strv_contains(
                (const char *[]){"NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "-", NULL},
                text))
            continue;
        if (text && is_surplus)
            obc_fail(error,
                     "%s: row %" G_GINT64_FORMAT
                     " has more fields than the first; put quotes round any that has a comma, such "
                     "as a decimal comma",
                     table->name, number);
        else if (text && is_axis && !parse_coordinate(text, &position[field == table->axes[1]]))
            obc_fail(error,
                     "%s: row %" G_GINT64_FORMAT ": \"%s\" must be a decimal number, not \"%.40s\"",
                     table->name, number, (char *)table->keys->pdata[field], text);
        found += text && is_axis;
    }
    return is_blank || *error ? CSV_BLANK : (found == 2 ? CSV_POSITION : CSV_WITHOUT_POSITION);
}
