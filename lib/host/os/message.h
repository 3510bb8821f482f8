/* Errors, warnings and notes for the person at the terminal. */
#ifndef OBC_HOST_OS_MESSAGE_H
#define OBC_HOST_OS_MESSAGE_H

#include <glib.h>
#include <stdbool.h>

typedef enum { OBC_FAILED, OBC_MISUSED } obc_error_code;

/* Sets the error unless an earlier one is there, so the first cause is the one reported. */
void obc_set_error(GError **error, obc_error_code code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

static inline bool obc_false(void)
{
    return false;
}

/* These set the error and give false, so that a function can `return obc_fail(...)`. A misuse is a
 * mistake on the command line, and has its own exit status. */
#define obc_fail(error, ...) (obc_set_error(error, OBC_FAILED, __VA_ARGS__), obc_false())
#define obc_misuse(error, ...) (obc_set_error(error, OBC_MISUSED, __VA_ARGS__), obc_false())

/* Fails with a message of the form "PATH: cannot ACTION: what errno says". */
#define obc_fail_errno(error, path, action)                                                        \
    obc_fail(error, "%s: cannot %s: %s", path, action, g_strerror(errno))

/* Silences notes, but never a warning. */
void obc_set_quiet(bool quiet);
bool obc_is_quiet(void);

/* Each of these prints one line on stderr. */
void obc_note(const char *format, ...) G_GNUC_PRINTF(1, 2);
void obc_warn(const char *format, ...) G_GNUC_PRINTF(1, 2);
void obc_print_error(const GError *error);

/* Fails if anything written to stdout was lost. */
bool obc_flush_stdout(GError **error);

/* Replaces the line of status at the bottom of a terminal; "" removes it. */
void obc_show_status(const char *text);

/* Returns a copy that is safe to print, with control characters and invalid UTF-8 spelled out. */
char *obc_printable(const char *text);

/* Counts the letters that must be added, removed, changed or swapped to turn one word into the
 * other. Case is ignored. */
size_t obc_edit_distance(const char *a, const char *b);

/* Returns the entry of a NULL-terminated list that `word` is probably a misspelling of, or NULL. */
const char *obc_nearest_word(const char *word, const char *const *known);

/* Returns "did you mean ...?" if a known word is near, and otherwise lists all the known words. */
char *obc_suggest(const char *word, const char *const *known);

/* Returns a count with its noun, such as "12,345 things" or "1 thing". */
char *obc_count_text(size_t count, const char *noun);

#endif
