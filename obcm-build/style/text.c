#include "style/text.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define ELLIPSIS "…"

enum { MOST_BYTES = 1024, MOST_CHARACTERS = 80, MOST_MARKS = 4, JOINER = 0x200D };

static bool continues_character(gunichar before, gunichar character)
{
    enum { VIRAMA_CLASS = 9 };
    return g_unichar_ismark(character) || character == JOINER || before == JOINER ||
           g_unichar_combining_class(before) == VIRAMA_CLASS;
}

char *text_shorten(const char *text)
{
    const char *end =
        text + strlen(text) - (g_str_has_suffix(text, ELLIPSIS) ? strlen(ELLIPSIS) : 0);
    if (end > text)
        end = g_utf8_prev_char(end);
    while (end > text &&
           (g_ascii_isspace(end[-1]) ||
            continues_character(g_utf8_get_char(g_utf8_prev_char(end)), g_utf8_get_char(end))))
        end = g_utf8_prev_char(end);
    return end > text ? g_strdup_printf("%.*s" ELLIPSIS, (int)(end - text), text) : NULL;
}

/* Invisible characters go, but for those that say how letters join. */
static bool is_kept(gunichar character)
{
    return g_unichar_type(character) != G_UNICODE_FORMAT || character == JOINER ||
           character == JOINER - 1;
}

/* Most names are short, with single spaces between letters that have only one form in Unicode. */
static bool is_plainly_tidy(const char *text)
{
    enum { LATIN_1_LETTERS = 0xC3 };
    const uint8_t *at = (const uint8_t *)text;
    for (uint8_t before = ' '; *at; before = *at++) {
        if (*at == LATIN_1_LETTERS && at[1] >> 6 == 2)
            at++;
        else if (!g_ascii_isgraph(*at) && (*at != ' ' || before == ' ' || !at[1]))
            return false;
    }
    return at - (const uint8_t *)text <= MOST_CHARACTERS;
}

char *text_tidy(const char *raw)
{
    if (is_plainly_tidy(raw))
        return g_strdup(raw);
    g_autofree char *valid = g_utf8_make_valid(raw, (gssize)strnlen(raw, MOST_BYTES));
    g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
    g_autoptr(GString) tidy = g_string_new(NULL);
    size_t marks = 0;
    size_t count = 0;
    for (const char *at = composed; *at && count <= MOST_CHARACTERS; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (g_unichar_iscntrl(character) || g_unichar_isspace(character))
            character = ' ';
        if (!is_kept(character) ||
            (character == ' ' && (tidy->len == 0 || tidy->str[tidy->len - 1] == ' ')))
            continue;
        marks = g_unichar_ismark(character) ? marks + 1 : 0;
        if (marks <= MOST_MARKS) {
            g_string_append_unichar(tidy, character);
            count++;
        }
    }
    char *shorter = count > MOST_CHARACTERS ? text_shorten(tidy->str) : NULL;
    return shorter ? shorter : g_strchomp(g_strdup(tidy->str));
}

static size_t columns_between(const char *from, const char *to)
{
    size_t columns = 0;
    for (; from < to; from = g_utf8_next_char(from)) {
        const gunichar character = g_utf8_get_char(from);
        columns += g_unichar_iszerowidth(character) ? 0 : 1 + (size_t)g_unichar_iswide(character);
    }
    return columns;
}

/* The break that leaves the first line nearest to `wanted`; the end if there is none. */
static const char *best_break(const char *text, size_t wanted)
{
    const char *end = text + strlen(text);
    const char *best = end;
    size_t least_error = SIZE_MAX;
    for (const char *at = g_utf8_next_char(text); at < end; at = g_utf8_next_char(at)) {
        const size_t columns = columns_between(text, at);
        const size_t error = MAX(columns, wanted) - MIN(columns, wanted);
        const bool is_between_ideographs = g_unichar_iswide(g_utf8_get_char(at)) &&
                                           g_unichar_isalpha(g_utf8_get_char(at)) &&
                                           g_unichar_iswide(g_utf8_get_char(g_utf8_prev_char(at)));
        if ((*at == ' ' || at[-1] == '-' || is_between_ideographs) && columns > 2 &&
            columns_between(at, end) > 3 && error < least_error) {
            best = at;
            least_error = error;
        }
    }
    return best;
}

GStrv text_wrap(const char *text, size_t columns, size_t most_lines)
{
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    g_auto(GStrv) paragraphs = g_strsplit(text, "\n", 0);
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        const char *rest = *paragraph;
        size_t line_count =
            MIN((columns_between(rest, rest + strlen(rest)) + columns - 1) / columns, most_lines);
        for (; *rest; line_count--) {
            const char *end = rest + strlen(rest);
            if (line_count > 1)
                end = best_break(rest, columns_between(rest, end) / line_count);
            g_autofree char *line = g_strndup(rest, (size_t)(end - rest));
            g_strv_builder_add(lines, line);
            rest = end + (*end == ' ');
        }
    }
    return g_strv_builder_end(lines);
}
