/* The little that the application does with text. It has no C library to do it. */
#ifndef FW_APP_WORDS_H
#define FW_APP_WORDS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char text[11];
} numeral;

bool words_equal(const char *a, const char *b);
uint32_t words_size(const char *text);

/* Cuts the next word off `*text` and returns it. At the end of the text it is empty. */
char *words_take(char **text);

/* Ends a word like "lat=50.7" after its key, and returns its value, which may be empty. */
const char *words_split_value(char *word);

/* Writes a number in base 10 or 16, with leading zeros up to `width`, which is at most 10. */
numeral words_numeral(uint32_t number, uint32_t base, uint32_t width);

#endif
