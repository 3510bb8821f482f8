/* The maps and routes on the card, and those of them that are open.
 *
 * No list of files is kept, so there is no limit on their number: the card is listed again
 * whenever one is needed. */
#ifndef FW_APP_SHELF_H
#define FW_APP_SHELF_H

#include "drivers/card.h"
#include "obcm/map.h"
#include "obcm/route.h"

typedef enum {
    SHELF_UNREAD,
    SHELF_NO_CARD,
    SHELF_UNKNOWN_FORMAT,
    SHELF_DAMAGED_CARD,
    SHELF_NO_MAP,
    SHELF_DAMAGED_MAP,
    SHELF_NEWER_MAP,
    SHELF_READY, /* the only state in which `map` may be used */
} shelf_state;

typedef struct {
    bool is_open;
    card_entry entry;
    obcr_file file;
    uint8_t cache[OBCR_MIN_CACHE_BYTES];
} shelf_route;

typedef struct {
    card_reader card;
    shelf_state state;
    uint32_t map_count;
    uint32_t route_count;
    uint32_t gpx_count;   /* these need compiling, which the rider is told */
    card_entry map_entry; /* of the open map, or of one that would not open */
    obcm_map map;
    shelf_route route;
    shelf_route detour;
    uint8_t map_cache[OBCM_CACHE_BYTES];
} shelf;

void shelf_init(shelf *files, card_reader card);

/* Notices a card that has come or gone, and says whether one has. A new card has a map chosen, as
 * below, and no route open. */
bool shelf_check_card(shelf *files, const obc_point *rider_udeg);

/* Opens the smallest map that covers the rider, who may be NULL; failing that the one that was
 * open, or the largest. */
void shelf_choose_map(shelf *files, const obc_point *rider_udeg);

/* CARD_SLOT_COUNT for any other file. Detours count as routes. */
card_slot shelf_slot_for(const card_entry *entry);

/* Gives the first or the next map or route; false at the end. */
bool shelf_next(shelf *files, bool from_start, card_entry *entry);
bool shelf_find_route(shelf *files, uint32_t index, card_entry *entry);

/* Closes what the slot had, even if it fails. */
bool shelf_open(shelf *files, card_slot slot, const card_entry *entry);

/* A file's id is its header's checksum, which tells it from any other. Zero if nothing is open. */
uint32_t shelf_id(const shelf *files, card_slot slot);
bool shelf_open_id(shelf *files, card_slot slot, uint32_t id);

/* Reads an entry's id, at the price of closing the detour. False if the file is damaged. */
bool shelf_read_id(shelf *files, const card_entry *entry, uint32_t *id);

static inline const obc_route *shelf_route_of(const shelf_route *slot)
{
    return slot->is_open ? &slot->file.route : NULL;
}

#endif
