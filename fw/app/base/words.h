/* The little that the application does with text. It has no C library to do it. */
#ifndef FW_APP_BASE_WORDS_H
#define FW_APP_BASE_WORDS_H

#include <stdbool.h>
#include <stdint.h>

/* A line for the screen. What does not fit is left off. */
typedef struct {
    char text[80];
} words_line;

typedef struct {
    char text[11];
} numeral;

bool words_equal(const char *a, const char *b);
uint32_t words_size(const char *text);

/* Copies as much as fits. `capacity` counts the terminator. */
void words_copy(char *to, uint32_t capacity, const char *text);

/* Cuts the next word off `*text` and returns it. At the end of the text it is empty. */
char *words_take(char **text);

/* Ends a word like "lat=50.7" after its key, and returns its value, which may be empty. */
const char *words_split_value(char *word);

/* Writes a number in base 10 or 16, with leading zeros up to `width`, which is at most 10. */
numeral words_numeral(uint32_t number, uint32_t base, uint32_t width);

/* Joins its arguments, which are strings. */
#define WORDS(...) words_join((const char *const[]){__VA_ARGS__, 0}).text
words_line words_join(const char *const *parts);

#endif
