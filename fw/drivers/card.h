/* The files on a card, as the application sees them. Nothing here can write. */
#ifndef FW_DRIVERS_CARD_H
#define FW_DRIVERS_CARD_H

#include "obc/base.h"

typedef enum {
    CARD_OK,
    CARD_END, /* of the listing */
    CARD_ABSENT,
    CARD_UNKNOWN_FORMAT,
    CARD_DAMAGED,
} card_status;

typedef struct {
    char stem[64];    /* UTF-8, cut short on a character boundary */
    char ending[8];   /* in lower case, without its dot; empty if it is longer */
    uint64_t path_id; /* a hash of the whole name and of the folders above it; never 0 */
    uint64_t place;   /* where the file is, in a form that only the reader understands */
    uint64_t size_bytes;
} card_entry;

/* One file can be open in each slot. */
typedef enum {
    CARD_SLOT_MAP,
    CARD_SLOT_ROUTE,
    CARD_SLOT_DETOUR,
    CARD_SLOT_PROBE, /* for a short look into a file, while the others stay open */
    CARD_SLOT_COUNT,
} card_slot;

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
} card_reader;

#endif
