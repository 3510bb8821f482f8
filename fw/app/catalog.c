#include "app/catalog.h"

#include "app/words.h"

void catalog_init(catalog *files, card_reader card)
{
    files->card = card;
    files->state = CATALOG_UNREAD;
    files->map_count = files->route_count = files->gpx_count = 0;
    files->map_entry = (card_entry){0};
    files->route.is_open = files->detour.is_open = false;
}

card_slot catalog_slot_for(const card_entry *entry)
{
    if (words_equal(entry->ending, "obcm"))
        return CARD_SLOT_MAP;
    return words_equal(entry->ending, "obcr") ? CARD_SLOT_ROUTE : CARD_SLOT_COUNT;
}

bool catalog_next(catalog *files, bool from_start, card_entry *entry)
{
    for (; files->map_count + files->route_count > 0; from_start = false) {
        const card_status status = files->card.list(files->card.context, from_start, entry);
        if (status == CARD_END)
            break;
        if (status == CARD_OK && catalog_slot_for(entry) != CARD_SLOT_COUNT)
            return true;
    }
    return false;
}

bool catalog_find_route(catalog *files, uint32_t index, card_entry *entry)
{
    for (bool more = catalog_next(files, true, entry); more;
         more = catalog_next(files, false, entry)) {
        if (catalog_slot_for(entry) == CARD_SLOT_ROUTE && index-- == 0)
            return true;
    }
    return false;
}

static catalog_state state_after_opening(obc_status status)
{
    if (status == OBC_OK)
        return CATALOG_READY;
    if (status == OBC_ERR_READ)
        return CATALOG_DAMAGED_CARD;
    return status == OBC_ERR_VERSION ? CATALOG_NEWER_MAP : CATALOG_DAMAGED_MAP;
}

bool catalog_open(catalog *files, card_slot slot, const card_entry *entry)
{
    const obc_storage storage = files->card.open(files->card.context, slot, entry);
    if (slot == CARD_SLOT_MAP) {
        files->map_entry = *entry;
        files->state = state_after_opening(
            obcm_open(&files->map, storage, files->map_cache, sizeof files->map_cache));
        return files->state == CATALOG_READY;
    }
    catalog_route *route = slot == CARD_SLOT_ROUTE ? &files->route : &files->detour;
    route->entry = *entry;
    route->is_open = obcr_open(&route->file, storage, route->cache, sizeof route->cache) == OBC_OK;
    return route->is_open;
}

/* Of the map that was just opened; the higher the better. */
static uint64_t merit(catalog *files, const obc_point *rider_udeg, bool was_open)
{
    const obc_box bounds = files->map.scene.bounds;
    const uint64_t area = (uint64_t)obc_separation(bounds.min.x, bounds.max.x) *
                          obc_separation(bounds.min.y, bounds.max.y);
    bool is_covered = false;
    if (rider_udeg && obcm_covers(&files->map, *rider_udeg, &is_covered) == OBC_OK && is_covered)
        return UINT64_MAX - area;
    return was_open ? UINT64_MAX / 2 : area + 1;
}

void catalog_choose_map(catalog *files, const obc_point *rider_udeg)
{
    const card_entry before = files->map_entry;
    card_entry best = {0};
    uint64_t best_merit = 0;
    card_entry entry;
    for (bool more = catalog_next(files, true, &entry); more;
         more = catalog_next(files, false, &entry)) {
        if (catalog_slot_for(&entry) != CARD_SLOT_MAP ||
            !catalog_open(files, CARD_SLOT_MAP, &entry))
            continue;
        const uint64_t its_merit = merit(files, rider_udeg, words_equal(entry.stem, before.stem));
        if (its_merit > best_merit) {
            best = entry;
            best_merit = its_merit;
        }
    }
    if (best_merit > 0 && best.place != files->map_entry.place)
        catalog_open(files, CARD_SLOT_MAP, &best);
}

/* Returns whether all of the listing could be read. */
static bool count_files(catalog *files)
{
    bool is_whole = true;
    card_entry entry;
    for (bool from_start = true;; from_start = false) {
        const card_status status = files->card.list(files->card.context, from_start, &entry);
        if (status == CARD_END)
            return is_whole;
        is_whole &= status == CARD_OK;
        if (status == CARD_OK) {
            files->map_count += catalog_slot_for(&entry) == CARD_SLOT_MAP;
            files->route_count += catalog_slot_for(&entry) == CARD_SLOT_ROUTE;
            files->gpx_count += words_equal(entry.ending, "gpx");
        }
    }
}

static void mount(catalog *files, const obc_point *rider_udeg)
{
    files->map_count = files->route_count = files->gpx_count = 0;
    files->route.is_open = files->detour.is_open = false;
    const card_status status = files->card.mount(files->card.context);
    if (status == CARD_OK) {
        files->state = count_files(files) ? CATALOG_NO_MAP : CATALOG_DAMAGED_CARD;
        catalog_choose_map(files, rider_udeg);
    } else {
        files->state = status == CARD_DAMAGED ? CATALOG_DAMAGED_CARD : CATALOG_UNKNOWN_FORMAT;
    }
    if (status == CARD_ABSENT || !files->card.is_still_in(files->card.context))
        files->state = CATALOG_NO_CARD;
}

bool catalog_check_card(catalog *files, const obc_point *rider_udeg)
{
    const catalog_state before = files->state;
    if (before > CATALOG_NO_CARD && files->card.is_still_in(files->card.context))
        return false;
    mount(files, rider_udeg);
    return before != CATALOG_NO_CARD || files->state != CATALOG_NO_CARD;
}

uint32_t catalog_id(const catalog *files, card_slot slot)
{
    if (slot == CARD_SLOT_MAP)
        return files->state == CATALOG_READY ? files->map.header.checksum : 0;
    const catalog_route *route = slot == CARD_SLOT_ROUTE ? &files->route : &files->detour;
    return route->is_open ? route->file.header.checksum : 0;
}

bool catalog_read_id(catalog *files, const card_entry *entry, uint32_t *id)
{
    catalog_route *spare = &files->detour;
    const uint32_t magic = catalog_slot_for(entry) == CARD_SLOT_MAP ? OBCM_MAGIC : OBCR_MAGIC;
    spare->is_open = false;
    const obc_storage storage = files->card.open(files->card.context, CARD_SLOT_DETOUR, entry);
    obcm_cache_init(&spare->file.cache, storage, spare->cache, sizeof spare->cache);
    obcm_header header;
    const obc_status status = obcm_header_read(&spare->file.cache, magic, spare->cache, &header);
    *id = header.checksum;
    return status == OBC_OK;
}

bool catalog_open_id(catalog *files, card_slot slot, uint32_t id)
{
    if (id != 0 && catalog_id(files, slot) == id)
        return true;
    card_entry entry;
    for (bool more = catalog_next(files, true, &entry); more;
         more = catalog_next(files, false, &entry)) {
        uint32_t its_id = 0;
        if ((catalog_slot_for(&entry) == CARD_SLOT_MAP) == (slot == CARD_SLOT_MAP) &&
            catalog_read_id(files, &entry, &its_id) && its_id == id)
            return catalog_open(files, slot, &entry);
    }
    return false;
}
