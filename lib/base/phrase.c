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
    for (; *text; text++)
        obc_phrase_add_char(phrase, *text);
}

void obc_phrase_add_number(obc_phrase *phrase, uint32_t number)
{
    uint32_t place = 1;
    while (number / place >= 10)
        place *= 10;
    for (; place > 0; place /= 10)
        obc_phrase_add_char(phrase, (char)('0' + number / place % 10));
}

void obc_phrase_add_distance(obc_phrase *phrase, uint32_t metres)
{
    const uint32_t tenths_km = (metres + 50) / 100;
    if (metres < 1000) {
        obc_phrase_add_number(phrase, metres);
    } else if (tenths_km < 100 && tenths_km % 10 != 0) {
        obc_phrase_add_number(phrase, tenths_km / 10);
        obc_phrase_add_char(phrase, '.');
        obc_phrase_add_number(phrase, tenths_km % 10);
    } else {
        obc_phrase_add_number(phrase, (metres + 500) / 1000);
    }
    obc_phrase_add(phrase, metres < 1000 ? " m" : " km");
}
