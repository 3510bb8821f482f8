/* Makes a name fit to be set. */
#ifndef OBCM_BUILD_STYLE_TEXT_H
#define OBCM_BUILD_STYLE_TEXT_H

#include <glib.h>

/* Valid, composed UTF-8 of a bounded length, with single spaces for control characters, and without
 * heaps of combining marks. It may be empty. */
char *text_tidy(const char *raw);

/* Returns the text less its last character, and then an ellipsis; NULL if nothing would be left. */
char *text_shorten(const char *text);

/* The text's lines, each broken at spaces and hyphens so that it has about `columns` narrow
 * letters. Each becomes at most `most_lines`. */
GStrv text_wrap(const char *text, size_t columns, size_t most_lines);

#endif
