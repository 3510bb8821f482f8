#include "base/phrase.h"

obc_phrase obc_phrase_in(char *buffer, uint32_t capacity)
{
    buffer[0] = '\0';
    return (obc_phrase){buffer, capacity, 0};
}

void obc_phrase_add_char(obc_phrase *phrase, char character)
{
    if (phrase->length + 1 < phrase->capacity) {
        phrase->text[phrase->length++] = character;
        phrase->text[phrase->length] = '\0';
    }
}

void obc_phrase_add(obc_phrase *phrase, const char *text)
{
    while (*text) {
        uint32_t size = 1;
        while (size < 4 && ((uint8_t)text[size] & 0xC0U) == 0x80)
            size++;
        if (phrase->length + size >= phrase->capacity)
            return;
        for (; size > 0; size--)
            obc_phrase_add_char(phrase, *text++);
    }
}

void obc_phrase_add_number(obc_phrase *phrase, uint32_t number)
{
    uint32_t place = 1;
    while (number / place >= 10)
        place *= 10;
    for (; place > 0; place /= 10)
        obc_phrase_add_char(phrase, (char)('0' + number / place % 10));
}
