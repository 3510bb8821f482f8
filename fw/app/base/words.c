#include "app/base/words.h"

bool words_equal(const char *a, const char *b)
{
    for (; *a && *a == *b; a++)
        b++;
    return *a == *b;
}

uint32_t words_size(const char *text)
{
    uint32_t size = 0;
    while (text[size])
        size++;
    return size;
}

static bool is_blank(char character)
{
    return character == ' ' || character == '\t';
}

char *words_take(char **text)
{
    char *word = *text;
    while (is_blank(*word))
        word++;
    char *end = word;
    while (*end && !is_blank(*end))
        end++;
    *text = *end ? end + 1 : end;
    *end = '\0';
    return word;
}

const char *words_split_value(char *word)
{
    while (*word && *word != '=')
        word++;
    if (*word)
        *word++ = '\0';
    return word;
}

numeral words_numeral(uint32_t number, uint32_t base, uint32_t width)
{
    uint32_t count = 1;
    for (uint32_t rest = number / base; rest > 0 || count < width; rest /= base)
        count++;
    numeral digits = {""};
    for (; count-- > 0; number /= base)
        digits.text[count] = "0123456789abcdef"[number % base];
    return digits;
}

void words_copy(char *to, uint32_t capacity, const char *text)
{
    uint32_t size = words_size(text) < capacity ? words_size(text) : capacity - 1;
    while (size > 0 && ((uint8_t)text[size] & 0xC0U) == 0x80)
        size--;
    __builtin_memcpy(to, text, size);
    to[size] = '\0';
}

words_line words_join(const char *const *parts)
{
    words_line line = {""};
    for (; *parts; parts++) {
        const uint32_t size = words_size(line.text);
        words_copy(line.text + size, sizeof line.text - size, *parts);
    }
    return line;
}
