/* The maps and routes on the card, and those of them that are open.
 *
 * No list of files is kept, so there is no limit on their number: the card is listed again
 * whenever a file is wanted.
 *
 * A card can fail for a moment and then work again, as when a bump shakes its contacts. So no
 * failed read is taken as final. Each one is noted, and catalog_check_card then reads the card
 * again until all goes well. */
#ifndef FW_APP_RIDE_CATALOG_H
#define FW_APP_RIDE_CATALOG_H

#include "drivers/card.h"
#include "obc/ride.h"

/* What the catalog needs in order to look into a map that is not the open one. */
#define CATALOG_SCRATCH_BYTES (OBCM_MAP_BYTES + OBCM_MIN_CACHE_BYTES)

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

typedef enum {
    CATALOG_UNCHANGED,
    CATALOG_READ_AGAIN, /* what was open still is, and more may now be found */
    CATALOG_MOUNTED,    /* a card has come or gone, and no route is open */
} catalog_change;

/* The library reads a file through this, so that the catalog learns of every failure. */
typedef struct {
    obc_storage storage;
    bool *has_failed;
} watched_file;

/* A route and the memory that reading it needs. All zero is a closed one. */
typedef struct {
    bool is_open;
    obcr_file *file;
    uint8_t memory[OBCR_FILE_BYTES];
    uint8_t cache[OBCR_MIN_CACHE_BYTES];
} route_slot;

bool route_slot_open(route_slot *slot, obc_storage storage);

static inline const obc_route *route_slot_route(const route_slot *slot)
{
    return slot->is_open ? obcr_route(slot->file) : NULL;
}

/* It holds pointers into itself, and so cannot be moved. */
typedef struct {
    card_driver card;
    uint8_t *scratch;
    catalog_state state;
    bool is_mounted;
    card_entry settings_entry; /* its `path_id` is 0 if the card has none */
    uint32_t map_count;
    uint32_t route_count;
    uint32_t source_count; /* the rider is told that GPX and the like need compiling */
    bool is_count_whole;   /* all of the listing could be read when the files were counted */
    bool has_failed_read;  /* since the files were counted */
    uint32_t retry_checks; /* how many checks the last retry had to wait for */
    uint32_t waited_checks;
    watched_file watched[CARD_SLOT_COUNT];

    card_entry map_entry; /* of the open map, or of one that would not open */
    obcm_map *map;
    uint32_t theme; /* the one that the map is using */
    route_slot route;
    route_slot spare; /* for a preview, or for the console */
    uint8_t map_memory[OBCM_MAP_BYTES];
    uint8_t map_cache[OBCM_CACHE_BYTES];
} catalog;

/* `files` must be all zero. `scratch` has CATALOG_SCRATCH_BYTES. They are used only during a call,
 * so they can be memory that has another job between calls. */
void catalog_init(catalog *files, card_driver card, void *scratch);

/* Call it about once a second. It notices a card that has come or gone, and reads the card again
 * after a failure. In both cases it chooses a map, as below. */
catalog_change catalog_check_card(catalog *files, const obc_point *rider_udeg);

/* Opens the smallest map that covers the rider, who may be NULL. If none does, it keeps the map
 * that it had, or else opens the largest. The open map is not closed unless another replaces it. */
void catalog_choose_map(catalog *files, const obc_point *rider_udeg);

/* Gives CARD_SLOT_MAP, CARD_SLOT_ROUTE, or CARD_SLOT_COUNT for any other kind of file. */
card_slot catalog_slot_for(const card_entry *entry);

/* Gives the first or the next map or route, and returns false at the end. */
bool catalog_next(catalog *files, bool from_start, card_entry *entry);

/* Finds a route by its number in the list, from 0. It fails if the card now lists more or fewer
 * routes than were counted, since the number could then mean another route. */
bool catalog_find_route(catalog *files, uint32_t index, card_entry *entry);

/* Closes the file that the slot had, even if the new one fails to open. */
bool catalog_open(catalog *files, card_slot slot, const card_entry *entry);

/* Gives a file for a short look, which lasts until the catalog is next used. */
obc_storage catalog_peek(catalog *files, const card_entry *entry);

/* Opens a route in the scratch, for as long as that has no other use. Gives NULL if it is damaged.
 */
const obc_route *catalog_probe_route(catalog *files, obc_storage storage);

obc_status catalog_use_theme(catalog *files, uint32_t theme);

/* The id of the file in a slot, as obcm_id and obcr_id give it, or 0 if none is open. */
uint32_t catalog_id(const catalog *files, card_slot slot);
bool catalog_open_id(catalog *files, card_slot slot, uint32_t id);

/* Reads a file's id without closing any other. Returns false if the file is damaged. */
bool catalog_read_id(catalog *files, const card_entry *entry, uint32_t *id);

static inline obc_box catalog_map_bounds(const catalog *files)
{
    return obcm_scene(files->map)->bounds;
}

#endif
