/* Looks a prefix up among the index's sorted keys. */
#ifndef OBC_FIND_KEYS_H
#define OBC_FIND_KEYS_H

#include "find/format.h"

/* A scan goes through the keys that start with a prefix, a sector at a time. */
typedef struct {
    find_key prefix;
    uint32_t sector;
    uint32_t sectors_left;  /* 0 once it is over */
    uint32_t posting_count; /* so far, with those under its branches */
} find_scan;

/* `is_branch` is false if the link leads straight to records. This must not read the map. */
typedef void (*find_visitor)(void *context, const find_link *link, bool is_branch);

obc_status find_scan_start(obcm_map *map, find_key prefix, find_scan *scan);

/* The visitor may be NULL, and the postings are then only counted. */
obc_status find_scan_step(obcm_map *map, const find_header *header, find_scan *scan,
                          find_visitor visit, void *context);

#endif
