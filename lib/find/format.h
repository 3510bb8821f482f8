/* The bytes of the section FIND, which docs/format.md describes, and how each part is decoded. */
#ifndef OBC_FIND_FORMAT_H
#define OBC_FIND_FORMAT_H

#include "base/bytes.h"
#include "find/fold.h"
#include "obc/find.h"
#include "obcm/map.h"

enum {
    FIND_VERSION = 1,
    FIND_KIND_COUNT = OBC_FIND_STOP + 1,
    FIND_MAX_RANK = 15,
    FIND_STEP_UDEG = 10,  /* of a record's position */
    FIND_CELL_SHIFT = 10, /* a posting's position is a cell of 2^10 microdegrees */
    FIND_MAX_KEY_BYTES = 24,
    FIND_KIND_KEY = 1,     /* the first byte of a key that lists a kind */
    FIND_MAX_LETTERS = 31, /* a longer word or name is stored as this long */
    FIND_MAX_DEPTH = 8,
    FIND_COMMON_BYTES = 64,
    FIND_MAX_SCAN_SECTORS =
        64, /* the keys with one prefix take no more, unless it has a shortcut */
    FIND_NAME_SEPARATOR = '\n', /* between a place's names, of which the first is shown */
    FIND_MAX_NAMES_BYTES = 2 * OBC_FOUND_NAME_BYTES + 1,
};

#define FIND_NAMED_ONLY_KINDS (OBC_FIND_BIT(OBC_FIND_PLACE) | OBC_FIND_BIT(OBC_FIND_STREET))

/* A sector has a checksum, its type and the number of its items. A stream of bits follows. */
enum { FIND_TYPE_AT = 4, FIND_COUNT_AT, FIND_BODY_AT, FIND_MAX_ITEMS = 255 };
enum { FIND_SECTOR_BITS = 8 * OBCM_SECTOR_BYTES };

typedef enum {
    FIND_HEADER = 1,
    FIND_DIRECTORY,
    FIND_KEYS,
    FIND_BRANCHES,
    FIND_POSTINGS,
    FIND_RECORDS,
} find_sector_type;

/* The widths of fields, in bits. */
enum {
    FIND_LINK_BITS = 24,
    FIND_KIND_BITS = 5,
    FIND_RANK_BITS = 4,
    FIND_LETTERS_BITS = 5,
    FIND_WIDTH_BITS = 5,
    FIND_MAX_FIELD_BITS = 24,
};

typedef struct {
    obc_point origin_udeg; /* south-west of every place */
    uint32_t settlement_count;
    uint32_t street_count;
    uint32_t place_count; /* of all kinds */
    uint32_t keys_end;    /* the sector after the last one of keys */
    uint8_t x_bits;       /* of a cell */
    uint8_t y_bits;
    uint8_t record_bits; /* of the number of a sector of records */
    uint8_t signature_bits;
    uint8_t depth; /* how many levels of the directory lie below the header's own */
    uint8_t common_bytes[FIND_COMMON_BYTES]; /* of the names, the commonest first */
} find_header;

typedef struct {
    uint8_t bytes[FIND_MAX_KEY_BYTES];
    uint32_t size;
} find_key;

/* A posting says enough of one word of one place to bound the place's score without reading its
 * record. A branch says the same of all the postings under it. */
typedef struct {
    obc_box cells;
    uint32_t rank;         /* the highest */
    uint32_t word_lengths; /* a bit for each number of letters that occurs */
    uint32_t name_lengths;
    uint32_t signature; /* of the name's other words */
    uint32_t sector;
} find_link;

typedef struct {
    obc_point steps; /* from the origin */
    obc_find_kind kind;
    uint32_t kinds; /* all that it serves as */
    uint32_t rank;
    uint32_t names_bytes;
    char names[FIND_MAX_NAMES_BYTES];
} find_record;

/* Reads past the end give 0 and set `is_damaged`, so one check can follow many reads. */
typedef struct {
    const uint8_t *sector;
    uint32_t at_bit;
    uint32_t items_left;
    bool is_damaged;
} find_cursor;

static inline uint32_t find_length_bit(uint32_t letters)
{
    return 1U << (letters < FIND_MAX_LETTERS ? letters : FIND_MAX_LETTERS);
}

/* A byte of a name starts with up to four 1s, which choose one of these groups of the common bytes,
 * and a 0 if there are fewer. Its place in the group follows, or after four 1s the byte itself. */
static const struct {
    uint8_t first;
    uint8_t bits;
} FIND_BYTE_GROUPS[] = {{0, 3}, {8, 3}, {16, 4}, {32, 5}};
#define FIND_BYTE_GROUP_COUNT 4

/* Returns the key for as many of these letters as fit. */
find_key find_key_of(const uint16_t *letters, uint32_t count);

/* Returns the bits that a word which starts with these letters sets in a signature. */
uint32_t find_signature_of(const uint16_t *letters, uint32_t count);

/* The cursor is good until the map is read again. */
obc_status find_open_sector(obcm_map *map, uint32_t number, find_sector_type *type,
                            find_cursor *cursor);

/* Leaves the cursor at the top level of the directory. Returns OBC_ERR_VERSION if the map has no
 * index that this release can read. */
obc_status find_open_header(obcm_map *map, find_header *header, find_cursor *cursor);

/* Counts off an item, or returns false after the last one or after damage. */
bool find_next_item(find_cursor *cursor);

uint32_t find_take_bits(find_cursor *cursor, uint32_t count);
uint32_t find_take_number(find_cursor *cursor);

/* A key and a record are stored as changes to the one before, so these update what they are given.
 * A sector starts from all zero. */
void find_take_key(find_cursor *cursor, find_key *key);
void find_take_record(find_cursor *cursor, const find_header *header, find_record *record);

find_link find_take_posting(find_cursor *cursor, const find_header *header);
find_link find_take_branch(find_cursor *cursor, const find_header *header);

#endif
