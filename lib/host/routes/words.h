/* Compares a text with lists of phrases, whatever its case and punctuation. In a list, each phrase
 * is in lower case and stands between bars, as in "|bike shop|repair|". */
#ifndef OBC_HOST_ROUTES_WORDS_H
#define OBC_HOST_ROUTES_WORDS_H

#include <stdbool.h>

typedef struct {
    char text[96]; /* with one space before and after each word */
} obc_words;

/* "Drinking Water", "drinking_water" and "DrinkingWater" come out the same. */
obc_words obc_words_of(const char *text);

/* Tells whether a phrase is somewhere in the text. */
bool obc_words_have(const obc_words *words, const char *phrases);

/* Tells whether a phrase is all of the text. */
bool obc_words_are(const obc_words *words, const char *phrases);

/* Tells whether the text has words, and each of them is a phrase. */
bool obc_words_are_among(const obc_words *words, const char *phrases);

#endif
