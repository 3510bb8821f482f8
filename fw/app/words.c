#include "app/words.h"

enum { FIRST_LATIN = 0xC0, FIRST_ACCENT = 0x300, ACCENT_COUNT = 0x70, COPYRIGHT = 0xA9 };

/* From U+00C0 to U+017F. */
static const char PLAIN_LETTERS[] =
    "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYTsaaaaaaaceeeeiiiidnooooo/ouuuuyty"
    "AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHhHhIiIiIiIiIiJjJjKkkLlLlLlL"
    "lLlNnNnNnnNnOoOoOoOoRrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs";

bool words_equal(const char *a, const char *b)
{
    for (; *a && *a == *b; a++)
        b++;
    return *a == *b;
}

/* Only characters of one or two bytes come out right, which are all that can be shown. */
static uint32_t take_character(const char **text)
{
    const uint8_t *at = (const uint8_t *)*text;
    uint32_t character = *at++;
    if (character >= 0xC0) {
        character &= 0x3FU;
        for (; (*at & 0xC0U) == 0x80; at++)
            character = character << 6 | (*at & 0x3FU);
    }
    *text = (const char *)at;
    return character;
}

void words_add_as_ascii(obc_phrase *phrase, const char *text)
{
    while (*text) {
        const uint32_t character = take_character(&text);
        if (character < 0x80)
            obc_phrase_add_char(phrase, (char)character);
        else if (character == COPYRIGHT)
            obc_phrase_add(phrase, "(c)");
        else if (character - FIRST_LATIN < sizeof PLAIN_LETTERS - 1)
            obc_phrase_add_char(phrase, PLAIN_LETTERS[character - FIRST_LATIN]);
        else if (character - FIRST_ACCENT >= ACCENT_COUNT)
            obc_phrase_add_char(phrase, '?');
    }
}
