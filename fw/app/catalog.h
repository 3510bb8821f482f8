/* The maps and routes on the card, and those of them that are open.
 *
 * No list of files is kept, so there is no limit on their number: the card is listed again
 * whenever one is needed. */
#ifndef FW_APP_CATALOG_H
#define FW_APP_CATALOG_H

#include "drivers/card.h"
#include "obcm/map.h"
#include "obcm/route.h"

typedef enum {
    CATALOG_UNREAD,
    CATALOG_NO_CARD,
    CATALOG_UNKNOWN_FORMAT,
    CATALOG_DAMAGED_CARD,
    CATALOG_NO_MAP,
    CATALOG_DAMAGED_MAP,
    CATALOG_NEWER_MAP,
    CATALOG_READY, /* the only state in which `map` may be used */
} catalog_state;

typedef struct {
    bool is_open;
    card_entry entry;
    obcr_file file;
    uint8_t cache[OBCR_MIN_CACHE_BYTES];
} catalog_route;

typedef struct {
    card_reader card;
    catalog_state state;
    uint32_t map_count;
    uint32_t route_count;
    uint32_t gpx_count;   /* these need compiling, which the rider is told */
    card_entry map_entry; /* of the open map, or of one that would not open */
    obcm_map map;
    catalog_route route;
    catalog_route detour;
    uint8_t map_cache[OBCM_CACHE_BYTES];
} catalog;

void catalog_init(catalog *files, card_reader card);

/* Notices a card that has come or gone, and says whether one has. A new card has a map chosen, as
 * below, and no route open. */
bool catalog_check_card(catalog *files, const obc_point *rider_udeg);

/* Opens the smallest map that covers the rider, who may be NULL; failing that the one that was
 * open, or the largest. */
void catalog_choose_map(catalog *files, const obc_point *rider_udeg);

/* CARD_SLOT_COUNT for any other file. Detours count as routes. */
card_slot catalog_slot_for(const card_entry *entry);

/* Gives the first or the next map or route; false at the end. */
bool catalog_next(catalog *files, bool from_start, card_entry *entry);
bool catalog_find_route(catalog *files, uint32_t index, card_entry *entry);

/* Closes what the slot had, even if it fails. */
bool catalog_open(catalog *files, card_slot slot, const card_entry *entry);

/* A file's id is its header's checksum, which tells it from any other. Zero if nothing is open. */
uint32_t catalog_id(const catalog *files, card_slot slot);
bool catalog_open_id(catalog *files, card_slot slot, uint32_t id);

/* Reads an entry's id, at the price of closing the detour. False if the file is damaged. */
bool catalog_read_id(catalog *files, const card_entry *entry, uint32_t *id);

static inline const obc_route *catalog_route_of(const catalog_route *slot)
{
    return slot->is_open ? &slot->file.route : NULL;
}

#endif
