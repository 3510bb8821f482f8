/* Builds short texts in the caller's memory, without stdio. What does not fit is left off. */
#ifndef OBC_BASE_PHRASE_H
#define OBC_BASE_PHRASE_H

#include <stdint.h>

typedef struct {
    char *text; /* always terminated */
    uint32_t capacity;
    uint32_t length;
} obc_phrase;

/* `capacity` counts the terminator, and is at least 1. */
obc_phrase obc_phrase_in(char *buffer, uint32_t capacity);

/* The text is UTF-8, and is cut only between two characters. */
void obc_phrase_add(obc_phrase *phrase, const char *text);
void obc_phrase_add_char(obc_phrase *phrase, char character);
void obc_phrase_add_number(obc_phrase *phrase, uint32_t number);

#endif
