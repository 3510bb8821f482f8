/* The files on a card, as the application sees them. */
#ifndef FW_DRIVERS_CARD_H
#define FW_DRIVERS_CARD_H

#include "obc/base.h"

typedef enum {
    CARD_OK,
    CARD_END, /* of the listing, or of a file that is to be changed */
    CARD_ABSENT,
    CARD_UNKNOWN_FORMAT,
    CARD_DAMAGED,
    CARD_FULL,
    CARD_PROTECTED,
    CARD_NAME_TAKEN,
} card_status;

typedef struct {
    char stem[64];    /* UTF-8, cut short on a character boundary */
    char ending[8];   /* in lower case, without its dot; empty if it is longer */
    uint64_t path_id; /* a hash of the whole name and of the folders above it; never 0 */
    uint64_t place;   /* where the file is, in a form that only the driver understands */
    uint64_t size_bytes;
    bool is_in_folder;
} card_entry;

/* One file can be open for reading in each slot. */
typedef enum {
    CARD_SLOT_MAP,
    CARD_SLOT_ROUTE,
    CARD_SLOT_SPARE, /* for a second route */
    CARD_SLOT_PROBE, /* for a short look into a file, while the others stay open */
    CARD_SLOT_COUNT,
} card_slot;

#define CARD_NAME_BYTES 25
#define CARD_MOST_ADDED_BYTES 512

typedef struct {
    uint32_t offset; /* at most the file's size, with the pieces before this one */
    const uint8_t *bytes;
    uint32_t size;
} card_piece;

/* A change may add CARD_MOST_ADDED_BYTES to a file, and alter about a quarter as many of those
 * that were there. Names have lower-case letters, digits and hyphens, and a file's has one dot. */
typedef struct {
    const char *folder; /* in the card's top folder, or "" for that; it is made if need be */
    char name[CARD_NAME_BYTES];
    bool is_new;           /* the file must not be there yet; otherwise it must */
    uint32_t local_time_s; /* since 1970, for the file's date */
    card_piece pieces[2];
} card_change;

typedef struct {
    void *context;
    /* Forgets any earlier card, with its entries and open files. */
    card_status (*mount)(void *context);
    /* Returns false once the mounted card has been out, even if it is back. */
    bool (*is_still_in)(void *context);
    /* Gives the first file, or the one after the last. After an error the listing goes on with
     * what it can still reach, and it always ends. Files may be read in between. */
    card_status (*list)(void *context, bool from_start, card_entry *entry);
    obc_storage (*open)(void *context, card_slot slot, const card_entry *entry);
    /* Makes all of a change or none, even if the power fails. After CARD_ABSENT or CARD_DAMAGED it
     * is not known which, and the same change may be made again. */
    card_status (*write)(void *context, const card_change *change);
} card_driver;

#endif
