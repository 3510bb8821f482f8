/* The little that the application does with text. */
#ifndef FW_APP_WORDS_H
#define FW_APP_WORDS_H

#include <stdbool.h>

#include "base/phrase.h"

bool words_equal(const char *a, const char *b);

/* Adds UTF-8 as the screen's font can show it: without accents, and with a question mark for
 * each letter of another script. */
void words_add_as_ascii(obc_phrase *phrase, const char *text);

#endif
