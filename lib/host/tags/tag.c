#include "host/tags/tag.h"

#include <glib.h>
#include <string.h>

bool tag_next_item(const char **rest, tag_item *item)
{
    if (!*rest)
        return false;
    const char *start = *rest;
    while (*start == ';' || *start == ' ')
        start++;
    size_t length = (size_t)(strchrnul(start, ';') - start);
    *rest = start + length;
    while (length > 0 && start[length - 1] == ' ')
        length--;
    *item = (tag_item){start, length};
    return length > 0;
}

bool tag_item_is(tag_item item, const char *word)
{
    return strncmp(word, item.text, item.length) == 0 && word[item.length] == '\0';
}

bool tag_list_has(const char *list, const char *word)
{
    for (tag_item item; tag_next_item(&list, &item);) {
        if (tag_item_is(item, word))
            return true;
    }
    return false;
}

bool tag_key_is_text(const char *key)
{
    /* A shapefile's columns may be in capitals, and `@layer` is a file's name. */
    return g_regex_match_simple(
        "(^|[:_])(name|description|note|inscription)|^(OBJNAM|@layer|@name)$", key,
        G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool tag_leading_number(const char *text, double *number)
{
    text += strspn(text, " ");
    const char *digits = text + (*text == '-' || *text == '+');
    if (!g_ascii_isdigit(digits[*digits == '.']))
        return false;
    /* "0x5" is a size, not hexadecimal. */
    *number = g_ascii_strncasecmp(digits, "0x", 2) == 0 ? 0 : g_ascii_strtod(text, NULL);
    return true;
}
