#include "find/keys.h"

/* Compares as many bytes as both keys have. */
static int32_t compare_starts(const find_key *a, const find_key *b)
{
    for (uint32_t i = 0; i < a->size && i < b->size; i++) {
        if (a->bytes[i] != b->bytes[i])
            return a->bytes[i] - b->bytes[i];
    }
    return 0;
}

/* A directory has the first key of each of its children but the first. Returns the last child that
 * does not start after the prefix. */
static uint32_t choose_child(find_cursor *cursor, const find_key *prefix)
{
    uint32_t child = find_take_bits(cursor, FIND_LINK_BITS);
    for (find_key key = {.size = 0}; find_next_item(cursor); child++) {
        find_take_key(cursor, &key);
        const int32_t order = compare_starts(&key, prefix);
        if (order > 0 || (order == 0 && key.size > prefix->size))
            break;
    }
    return child;
}

obc_status find_scan_start(obcm_map *map, find_key prefix, find_scan *scan)
{
    find_header header;
    find_cursor cursor;
    find_sector_type type = FIND_DIRECTORY;
    *scan = (find_scan){.prefix = prefix, .sectors_left = FIND_MAX_SCAN_SECTORS};
    obc_status status = find_open_header(map, &header, &cursor);
    for (uint32_t level = 0; status == OBC_OK; level++) {
        scan->sector = choose_child(&cursor, &prefix);
        if (cursor.is_damaged || type != FIND_DIRECTORY)
            return OBC_ERR_STRUCTURE;
        if (level == header.depth)
            break;
        status = find_open_sector(map, scan->sector, &type, &cursor);
    }
    return status;
}

/* Reads what follows a key, and returns whether the scan goes on. A key is cut off where few places
 * share it, so it can match a prefix that is longer than itself. A shortcut, however, stands for
 * all the keys after it that start as it does, and serves only its very own prefix. */
static bool scan_item(find_cursor *cursor, const find_header *header, const find_key *key,
                      find_scan *scan, find_visitor visit, void *context)
{
    const int32_t order = compare_starts(key, &scan->prefix);
    if (order > 0)
        return false;
    if (find_take_bits(cursor, 1) == 0) {
        for (uint32_t left = find_take_number(cursor) + 1; left > 0 && !cursor->is_damaged;
             left--) {
            const find_link posting = find_take_posting(cursor, header);
            scan->posting_count += order == 0;
            if (order == 0 && visit && !cursor->is_damaged)
                visit(context, &posting, false);
        }
        return true;
    }
    const bool is_shortcut = find_take_bits(cursor, 1);
    const uint32_t count = find_take_number(cursor);
    const find_link branch = find_take_branch(cursor, header);
    if (order != 0 || cursor->is_damaged || (is_shortcut && key->size != scan->prefix.size))
        return true;
    scan->posting_count += count;
    if (visit)
        visit(context, &branch, true);
    return !is_shortcut;
}

obc_status find_scan_step(obcm_map *map, const find_header *header, find_scan *scan,
                          find_visitor visit, void *context)
{
    find_cursor cursor;
    find_sector_type type = FIND_KEYS;
    const obc_status status = find_open_sector(map, scan->sector++, &type, &cursor);
    if (status != OBC_OK || type != FIND_KEYS)
        return status != OBC_OK ? status : OBC_ERR_STRUCTURE;
    bool goes_on = true;
    for (find_key key = {.size = 0}; goes_on && find_next_item(&cursor);) {
        find_take_key(&cursor, &key);
        goes_on = scan_item(&cursor, header, &key, scan, visit, context);
    }
    goes_on &= scan->sector < header->keys_end;
    scan->sectors_left = goes_on ? scan->sectors_left - 1 : 0;
    return cursor.is_damaged || (goes_on && scan->sectors_left == 0) ? OBC_ERR_STRUCTURE : OBC_OK;
}
