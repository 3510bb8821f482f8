/* The labels of a search: a hash table from a key to a cost and a parent, and for each end of
 * the route a queue of them by cost. They take their memory from the sector cache as they need it.
 */
#ifndef OBC_PLAN_NODE_LABELS_H
#define OBC_PLAN_NODE_LABELS_H

#include "plan/sectors.h"

/* Labels are numbered from 1. */
#define OBC_NO_LABEL 0

/* A key is a node's id with any of these. */
#define OBC_KEY_BACKWARD (1U << 31)
#define OBC_KEY_CORE (1U << 30)
#define OBC_KEY_BLOCKED (1U << 29) /* the rest of the key is the hash of an edge instead */
#define OBC_KEY_NODE (OBC_KEY_BLOCKED - 1)

typedef struct {
    obc_sectors *sectors;
    uint8_t *buckets;
    uint8_t *rows;
    uint32_t bucket_bits;
    uint32_t link_bytes; /* 2 on a device, and 4 where the memory holds more labels */
    uint32_t row_bytes;
    uint32_t count;
    uint32_t row_count; /* the queues may need a few more rows than the labels */
    uint32_t queued_counts[OBC_END_COUNT];
    bool has_overflowed;
} obc_node_labels;

/* The memory must be aligned to 4 bytes, and end at the top of the sector cache. */
void obc_node_labels_init(obc_node_labels *labels, obc_sectors *sectors, uint8_t *memory);

/* Empties the queues, and forgets all but the first labels. */
void obc_node_labels_keep(obc_node_labels *labels, uint32_t count);

uint32_t obc_node_labels_find(const obc_node_labels *labels, uint32_t key);

/* A new label has OBC_NO_COST. If the memory is full, this notes that and returns OBC_NO_LABEL. */
uint32_t obc_node_labels_find_or_add(obc_node_labels *labels, uint32_t key);

uint32_t obc_node_label_key(const obc_node_labels *labels, uint32_t label);
uint32_t obc_node_label_cost(const obc_node_labels *labels, uint32_t label);
uint32_t obc_node_label_parent(const obc_node_labels *labels, uint32_t label);
bool obc_node_label_is_queued(const obc_node_labels *labels, uint32_t label);

/* The cost must be lower than the label's old one, and the queue always the same. */
void obc_node_label_lower(obc_node_labels *labels, uint32_t label, uint32_t cost, uint32_t parent,
                          obc_route_end queue);

/* Returns OBC_NO_COST for an empty queue. */
uint32_t obc_node_labels_least_cost(const obc_node_labels *labels, obc_route_end queue);

/* Takes the cheapest label from a queue, or returns OBC_NO_LABEL. */
uint32_t obc_node_labels_pop(obc_node_labels *labels, obc_route_end queue);

/* Turns round the chain of parents from `last`, whose own parent becomes `onward`. Returns the
 * label that the chain now starts with. */
uint32_t obc_node_labels_reverse(obc_node_labels *labels, uint32_t last, uint32_t onward);

#endif
