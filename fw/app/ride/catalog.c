#include "app/ride/catalog.h"

#include "app/base/words.h"
#include "app/ride/settings.h"

enum { MOST_RETRY_CHECKS = 32 };

/* FIT is left out, as the recorded rides have that ending. */
static const char *const SOURCE_ENDINGS[] = {"gpx", "tcx", "kml", "kmz", "geojson"};

_Static_assert(OBCR_FILE_BYTES <= OBCM_MAP_BYTES && OBCR_MIN_CACHE_BYTES <= OBCM_MIN_CACHE_BYTES,
               "a route fits the scratch too");

void catalog_init(catalog *files, card_driver card, void *scratch)
{
    files->card = card;
    files->scratch = scratch;
    files->map = obcm_map_in(files->map_memory, OBCM_MAP_BYTES);
}

bool route_slot_open(route_slot *slot, obc_storage storage)
{
    slot->file = obcr_file_in(slot->memory, sizeof slot->memory);
    slot->is_open = obcr_open(slot->file, storage, slot->cache, sizeof slot->cache) == OBC_OK;
    return slot->is_open;
}

card_slot catalog_slot_for(const card_entry *entry)
{
    if (words_equal(entry->ending, "obcm"))
        return CARD_SLOT_MAP;
    return words_equal(entry->ending, "obcr") ? CARD_SLOT_ROUTE : CARD_SLOT_COUNT;
}

static bool next_file(catalog *files, bool from_start, card_entry *entry)
{
    for (;; from_start = false) {
        const card_status status = files->card.list(files->card.context, from_start, entry);
        if (status == CARD_OK || status == CARD_END)
            return status == CARD_OK;
        files->has_failed_read = true;
    }
}

bool catalog_next(catalog *files, bool from_start, card_entry *entry)
{
    for (; files->map_count + files->route_count > 0 && next_file(files, from_start, entry);
         from_start = false) {
        if (catalog_slot_for(entry) != CARD_SLOT_COUNT)
            return true;
    }
    return false;
}

bool catalog_find_route(catalog *files, uint32_t index, card_entry *entry)
{
    uint32_t count = 0;
    card_entry listed;
    for (bool more = catalog_next(files, true, &listed); more;
         more = catalog_next(files, false, &listed)) {
        if (catalog_slot_for(&listed) == CARD_SLOT_ROUTE && count++ == index)
            *entry = listed;
    }
    return index < count && count == files->route_count;
}

static bool read_watched(void *context, uint64_t offset, void *buffer, uint32_t size)
{
    const watched_file *file = context;
    const bool is_read = file->storage.read(file->storage.context, offset, buffer, size);
    *file->has_failed |= !is_read;
    return is_read;
}

static obc_storage open_file(catalog *files, card_slot slot, const card_entry *entry)
{
    watched_file *file = &files->watched[slot];
    file->storage = files->card.open(files->card.context, slot, entry);
    file->has_failed = &files->has_failed_read;
    return (obc_storage){read_watched, file, file->storage.size_bytes};
}

static void note_map(catalog *files, const card_entry *entry, obc_status status)
{
    files->map_entry = *entry;
    if (status == OBC_OK)
        files->state = CATALOG_READY;
    else if (status == OBC_ERR_READ)
        files->state = CATALOG_DAMAGED_CARD;
    else
        files->state = status == OBC_ERR_VERSION ? CATALOG_NEWER_MAP : CATALOG_DAMAGED_MAP;
}

bool catalog_open(catalog *files, card_slot slot, const card_entry *entry)
{
    const obc_storage storage = open_file(files, slot, entry);
    if (slot == CARD_SLOT_MAP) {
        files->theme = 0;
        note_map(files, entry, obcm_open(files->map, storage, files->map_cache, OBCM_CACHE_BYTES));
        return files->state == CATALOG_READY;
    }
    return route_slot_open(slot == CARD_SLOT_ROUTE ? &files->route : &files->spare, storage);
}

obc_storage catalog_peek(catalog *files, const card_entry *entry)
{
    return open_file(files, CARD_SLOT_PROBE, entry);
}

static obcr_file *probe_route(catalog *files, obc_storage storage)
{
    obcr_file *file = obcr_file_in(files->scratch, OBCR_FILE_BYTES);
    return obcr_open(file, storage, files->scratch + OBCR_FILE_BYTES, OBCR_MIN_CACHE_BYTES) ==
                   OBC_OK
               ? file
               : NULL;
}

const obc_route *catalog_probe_route(catalog *files, obc_storage storage)
{
    return obcr_route(probe_route(files, storage));
}

obc_status catalog_use_theme(catalog *files, uint32_t theme)
{
    const obc_status status = theme == files->theme ? OBC_OK : obcm_use_theme(files->map, theme);
    if (status == OBC_OK)
        files->theme = theme;
    return status;
}

/* Opens a map in the scratch, where it lasts until the next is probed. */
static obc_status probe_map(catalog *files, const card_entry *entry, obcm_map **map)
{
    *map = obcm_map_in(files->scratch, OBCM_MAP_BYTES);
    return obcm_open(*map, open_file(files, CARD_SLOT_PROBE, entry),
                     files->scratch + OBCM_MAP_BYTES, OBCM_MIN_CACHE_BYTES);
}

/* The highest score wins. A map that covers the rider beats the map that was in use, which beats
 * any other. The score is 0 if a read fails. */
static uint64_t score(obcm_map *map, const obc_point *rider_udeg, bool was_in_use)
{
    const obc_box bounds = obcm_scene(map)->bounds;
    const uint64_t area =
        (uint64_t)(bounds.max.x - bounds.min.x) * (uint64_t)(bounds.max.y - bounds.min.y);
    bool is_covered = false;
    if (rider_udeg && obcm_covers(map, *rider_udeg, &is_covered) == OBC_ERR_READ)
        return 0;
    if (is_covered)
        return UINT64_MAX - area;
    return was_in_use ? UINT64_MAX / 2 : area + 2;
}

void catalog_choose_map(catalog *files, const obc_point *rider_udeg)
{
    const bool has_map = files->state == CATALOG_READY;
    const uint64_t path_in_use = files->map_entry.path_id;
    card_entry best = files->map_entry;
    uint64_t best_score = has_map ? score(files->map, rider_udeg, true) : 0;
    /* While it is not known whether the open map covers the rider, no other should replace it. */
    if (has_map && best_score == 0)
        return;

    card_entry entry;
    for (bool more = catalog_next(files, true, &entry); more;
         more = catalog_next(files, false, &entry)) {
        const bool was_in_use = entry.path_id == path_in_use;
        if (catalog_slot_for(&entry) != CARD_SLOT_MAP || (has_map && was_in_use))
            continue;
        obcm_map *map = NULL;
        const obc_status status = probe_map(files, &entry, &map);
        if (status != OBC_OK) {
            if (!has_map)
                note_map(files, &entry, status);
            continue;
        }
        /* Even a map whose coverage cannot be read is better than none. */
        const uint64_t its_score = score(map, rider_udeg, was_in_use);
        if (its_score > best_score || best_score == 0) {
            best = entry;
            best_score = its_score > 0 ? its_score : 1;
        }
    }
    if (best_score > 0 && (!has_map || best.path_id != path_in_use))
        catalog_open(files, CARD_SLOT_MAP, &best);
}

static void count_files(catalog *files)
{
    files->map_count = files->route_count = files->source_count = 0;
    files->has_failed_read = false;
    card_entry entry;
    for (bool more = next_file(files, true, &entry); more; more = next_file(files, false, &entry)) {
        files->map_count += catalog_slot_for(&entry) == CARD_SLOT_MAP;
        files->route_count += catalog_slot_for(&entry) == CARD_SLOT_ROUTE;
        for (size_t i = 0; i < sizeof SOURCE_ENDINGS / sizeof *SOURCE_ENDINGS; i++)
            files->source_count += words_equal(entry.ending, SOURCE_ENDINGS[i]);
        if (!entry.is_in_folder && words_equal(entry.stem, SETTINGS_STEM) &&
            words_equal(entry.ending, SETTINGS_ENDING))
            files->settings_entry = entry;
    }
    files->is_count_whole = !files->has_failed_read;
}

static void mount(catalog *files, const obc_point *rider_udeg)
{
    files->map_count = files->route_count = files->source_count = 0;
    files->route.is_open = files->spare.is_open = false;
    const card_status status = files->card.mount(files->card.context);
    files->has_failed_read = status == CARD_DAMAGED;
    files->is_mounted = status == CARD_OK;
    files->settings_entry.path_id = 0;
    if (status == CARD_OK) {
        count_files(files);
        files->state = CATALOG_NO_MAP;
        catalog_choose_map(files, rider_udeg);
    } else {
        files->state = CATALOG_UNKNOWN_FORMAT;
    }
    if (files->state != CATALOG_READY && files->has_failed_read)
        files->state = CATALOG_DAMAGED_CARD;
    if (status == CARD_ABSENT || !files->card.is_still_in(files->card.context))
        files->state = CATALOG_NO_CARD;
    files->is_mounted &= files->state != CATALOG_NO_CARD;
}

/* The damage may be for good, and listing a damaged card can take seconds. So while there is a map
 * to ride with, each retry that fails doubles the wait for the next. */
static bool is_retry_due(catalog *files)
{
    if (!files->has_failed_read) {
        files->retry_checks = files->waited_checks = 0;
        return false;
    }
    if (files->state == CATALOG_READY && ++files->waited_checks < 2 * files->retry_checks &&
        files->waited_checks < MOST_RETRY_CHECKS)
        return false;
    files->retry_checks = files->waited_checks;
    files->waited_checks = 0;
    return true;
}

catalog_change catalog_check_card(catalog *files, const obc_point *rider_udeg)
{
    const catalog_state before = files->state;
    const bool is_still_in =
        before > CATALOG_NO_CARD && files->card.is_still_in(files->card.context);
    if (is_still_in && !is_retry_due(files))
        return CATALOG_UNCHANGED;
    if (is_still_in && before == CATALOG_READY) {
        count_files(files);
        catalog_choose_map(files, rider_udeg);
        return CATALOG_READ_AGAIN;
    }
    files->retry_checks = files->waited_checks = 0;
    mount(files, rider_udeg);
    const bool is_as_before = files->state == before && (is_still_in || before == CATALOG_NO_CARD);
    return is_as_before ? CATALOG_UNCHANGED : CATALOG_MOUNTED;
}

uint32_t catalog_id(const catalog *files, card_slot slot)
{
    if (slot == CARD_SLOT_MAP)
        return files->state == CATALOG_READY ? obcm_id(files->map) : 0;
    const route_slot *route = slot == CARD_SLOT_ROUTE ? &files->route : &files->spare;
    return route->is_open ? obcr_id(route->file) : 0;
}

bool catalog_read_id(catalog *files, const card_entry *entry, uint32_t *id)
{
    if (catalog_slot_for(entry) == CARD_SLOT_MAP) {
        obcm_map *map = NULL;
        const obc_status status = probe_map(files, entry, &map);
        *id = obcm_id(map);
        return status == OBC_OK;
    }
    const obcr_file *route = probe_route(files, catalog_peek(files, entry));
    *id = obcr_id(route);
    return route != NULL;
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
