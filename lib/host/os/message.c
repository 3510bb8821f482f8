#include "host/os/message.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static bool is_quiet;
static bool is_status_shown;
static GMutex terminal_lock;

void obc_set_error(GError **error, obc_error_code code, const char *format, ...)
{
    if (!error || *error)
        return;
    va_list arguments;
    va_start(arguments, format);
    *error = g_error_new_valist(g_quark_from_static_string("obc"), (int)code, format, arguments);
    va_end(arguments);
}

void obc_set_quiet(bool quiet)
{
    is_quiet = quiet;
}

bool obc_is_quiet(void)
{
    return is_quiet;
}

char *obc_printable(const char *text)
{
    GString *safe = g_string_new(NULL);
    while (*text) {
        const gunichar letter = g_utf8_get_char_validated(text, -1);
        if (g_unichar_validate(letter) && !g_unichar_iscntrl(letter)) {
            g_string_append_unichar(safe, letter);
            text = g_utf8_next_char(text);
        } else {
            g_string_append_printf(safe, "\\x%02x", (unsigned char)*text++);
        }
    }
    return g_string_free(safe, false);
}

static void print_line(const char *kind, const char *text)
{
    g_autofree char *safe = obc_printable(text);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&terminal_lock);
    if (is_status_shown)
        fputs("\r\033[K", stderr);
    is_status_shown = false;
    if (kind)
        fprintf(stderr, "%s: %s: %s\n", g_get_prgname(), kind, safe);
    else
        fprintf(stderr, "%s\n", safe);
}

void obc_show_status(const char *text)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&terminal_lock);
    if (is_status_shown || *text)
        fprintf(stderr, "\r%s\033[K", text);
    is_status_shown = *text != '\0';
}

void obc_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!is_quiet)
        print_line(NULL, text);
}

void obc_warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    print_line("warning", text);
}

void obc_print_error(const GError *error)
{
    g_autofree char *text =
        error->code == OBC_MISUSED
            ? g_strdup_printf("%s (see %s --help)", error->message, g_get_prgname())
            : g_strdup(error->message);
    print_line("error", text);
}

/* Counts the fewest edits that turn one word into the other, ignoring case. An edit adds, drops or
 * changes a letter, or swaps it with the next. */
size_t obc_edit_distance(const char *a, const char *b)
{
    const size_t columns = strlen(b) + 1;
    g_autofree size_t *rows = g_new0(size_t, 3 * columns);
    for (size_t i = 0;; i++) {
        size_t *row = rows + i % 3 * columns;
        const size_t *above = rows + (i + 2) % 3 * columns;
        for (size_t j = 0; j < columns; j++) {
            row[j] = i + j;
            if (i > 0 && j > 0)
                row[j] =
                    MIN(above[j - 1] + (g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1])),
                        MIN(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = MIN(row[j], rows[(i + 1) % 3 * columns + j - 2] + 1);
        }
        if (a[i] == '\0')
            return row[columns - 1];
    }
}

const char *obc_nearest_word(const char *word, const char *const *known)
{
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    for (; *known; known++) {
        const size_t distance = obc_edit_distance(word, *known);
        const size_t shorter = MIN(strlen(word), strlen(*known));
        /* "latitude" for "lat" is a likely slip, though it takes five edits. */
        const bool is_abbreviation =
            shorter >= 3 && g_ascii_strncasecmp(word, *known, shorter) == 0;
        if (distance < least && (is_abbreviation || (distance <= 2 && distance < shorter))) {
            nearest = *known;
            least = distance;
        }
    }
    return nearest;
}

char *obc_suggest(const char *word, const char *const *known)
{
    const char *nearest = obc_nearest_word(word, known);
    if (nearest)
        return g_strdup_printf("did you mean \"%s\"?", nearest);
    g_autofree char *list = g_strjoinv(", ", (char **)known);
    return g_strconcat("use one of ", list, NULL);
}

char *obc_count_text(size_t count, const char *noun)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%zu", count);
    for (gssize at = (gssize)text->len - 3; at > 0; at -= 3)
        g_string_insert_c(text, at, ',');
    g_string_append_printf(text, " %s%s", noun, count == 1 ? "" : "s");
    return g_string_free(text, false);
}

bool obc_flush_stdout(GError **error)
{
    return (fflush(stdout) == 0 && !ferror(stdout)) || obc_fail_errno(error, "stdout", "write");
}
