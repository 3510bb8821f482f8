#include "host/routes/words.h"

#include <stdint.h>
#include <string.h>

static bool is_upper(char letter)
{
    return letter >= 'A' && letter <= 'Z';
}

static bool is_lower(char letter)
{
    return letter >= 'a' && letter <= 'z';
}

obc_words obc_words_of(const char *text)
{
    obc_words split = {" "};
    char *words = split.text;
    size_t size = 1;
    for (const char *at = text; *at && size + 4 < sizeof split.text; at++) {
        const bool is_letter = is_upper(*at) || is_lower(*at) || (uint8_t)*at >= 0x80;
        if (words[size - 1] != ' ' && (!is_letter || (is_upper(*at) && is_lower(at[-1]))))
            words[size++] = ' ';
        if (is_letter)
            words[size++] = (char)(is_upper(*at) ? *at - 'A' + 'a' : *at);
    }
    if (words[size - 1] != ' ')
        words[size] = ' ';
    return split;
}

/* Tells whether a phrase follows this space, and if `is_last` also ends the text. */
static bool has_phrase_at(const char *space, const char *phrases, bool is_last)
{
    for (const char *phrase = phrases + 1; *phrase; phrase = strchr(phrase, '|') + 1) {
        const size_t size = strcspn(phrase, "|");
        if (strncmp(space + 1, phrase, size) == 0 && space[size + 1] == ' ' &&
            (!is_last || space[size + 2] == '\0'))
            return true;
    }
    return false;
}

bool obc_words_have(const obc_words *words, const char *phrases)
{
    const char *space = words->text;
    while (space[1] != '\0' && !has_phrase_at(space, phrases, false))
        space = strchr(space + 1, ' ');
    return space[1] != '\0';
}

bool obc_words_are(const obc_words *words, const char *phrases)
{
    return has_phrase_at(words->text, phrases, true);
}

bool obc_words_are_among(const obc_words *words, const char *phrases)
{
    const char *space = words->text;
    while (space[1] != '\0' && has_phrase_at(space, phrases, false))
        space = strchr(space + 1, ' ');
    return space > words->text && space[1] == '\0';
}
