#include "drivers/fat_name.h"

#include "base/bytes.h"

enum { REPLACEMENT = 0xFFFD, HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATES = 0x400 };

void fat_name_put(fat_name *name, uint32_t position, const uint8_t *bytes, uint32_t count)
{
    for (; count > 0 && position < FAT_NAME_UNITS; count--, bytes += 2)
        name->units[position++] = obc_load_u16(bytes);
}

static uint16_t to_lower(uint16_t unit)
{
    return unit >= 'A' && unit <= 'Z' ? unit | 0x20U : unit;
}

/* Beyond ASCII the bytes are in a code page that the volume does not name. */
static void add_short_part(fat_name *name, const uint8_t *part, uint32_t size, bool is_lower)
{
    while (size > 0 && part[size - 1] == ' ')
        size--;
    for (uint32_t i = 0; i < size; i++) {
        const uint16_t unit = part[i] < 0x80 ? part[i] : REPLACEMENT;
        name->units[name->length++] = is_lower ? to_lower(unit) : unit;
    }
}

void fat_name_from_short(fat_name *name, const uint8_t *record)
{
    name->length = 0;
    add_short_part(name, record, 8, record[12] & 0x08U);
    if (record[8] != ' ')
        name->units[name->length++] = '.';
    add_short_part(name, record + 8, 3, true);
}

static uint32_t take_character(const uint16_t *units, uint32_t *at, uint32_t end)
{
    const uint32_t unit = units[(*at)++];
    if (unit - HIGH_SURROGATE < SURROGATES && *at < end &&
        units[*at] - (uint32_t)LOW_SURROGATE < SURROGATES)
        return 0x10000 + (unit - HIGH_SURROGATE) * SURROGATES + units[(*at)++] - LOW_SURROGATE;
    /* A control character could end a line on the console. */
    return unit - HIGH_SURROGATE < 2 * SURROGATES || unit < ' ' ? REPLACEMENT : unit;
}

static void encode_stem(const uint16_t *units, uint32_t end, char *stem, uint32_t capacity)
{
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    uint32_t size = 0;
    for (uint32_t at = 0; at < end;) {
        const uint32_t character = take_character(units, &at, end);
        uint32_t more =
            (uint32_t)(character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
        if (size + more + 1 >= capacity)
            break;
        stem[size++] = (char)(leads[more] | character >> 6 * more);
        while (more-- > 0)
            stem[size++] = (char)(0x80U | (character >> 6 * more & 0x3FU));
    }
    stem[size] = '\0';
}

void fat_name_split(const fat_name *name, card_entry *entry)
{
    uint32_t after_dot = name->length;
    while (after_dot > 0 && name->units[after_dot - 1] != '.')
        after_dot--;
    const bool has_ending = after_dot > 0 && name->length - after_dot < sizeof entry->ending;
    encode_stem(name->units, has_ending ? after_dot - 1 : name->length, entry->stem,
                sizeof entry->stem);
    __builtin_memset(entry->ending, 0, sizeof entry->ending);
    for (uint32_t i = after_dot; has_ending && i < name->length; i++)
        entry->ending[i - after_dot] =
            (char)(name->units[i] < 0x80 ? to_lower(name->units[i]) : '?');
}
