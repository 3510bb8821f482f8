/* A row has a key, a cost and four links. Each queue is a binary heap that lies across the rows:
 * the odd rows also hold the items of one, and the even rows those of the other. */
#include "plan/node_labels.h"

#define GOLDEN_RATIO_32 0x9E3779B9U

enum { KEY_AT = 0, COST_AT = 4, LINKS_AT = 8, MOST_BUCKET_BITS = 18 };
typedef enum { PARENT, NEXT_IN_BUCKET, HEAP_PLACE, HEAP_ITEM, LINK_COUNT } link_name;

OBC_INLINE uint32_t load(const uint8_t *at, uint32_t bytes)
{
    uint16_t narrow = 0;
    uint32_t wide = 0;
    if (bytes == sizeof narrow)
        __builtin_memcpy(&narrow, __builtin_assume_aligned(at, 2), sizeof narrow);
    else
        __builtin_memcpy(&wide, __builtin_assume_aligned(at, 4), sizeof wide);
    return narrow | wide;
}

OBC_INLINE void store(uint8_t *at, uint32_t bytes, uint32_t value)
{
    const uint16_t narrow = (uint16_t)value;
    if (bytes == sizeof narrow)
        __builtin_memcpy(__builtin_assume_aligned(at, 2), &narrow, sizeof narrow);
    else
        __builtin_memcpy(__builtin_assume_aligned(at, 4), &value, sizeof value);
}

OBC_INLINE uint8_t *row_of(const obc_node_labels *labels, uint32_t label)
{
    return labels->rows + (size_t)(label - 1) * labels->row_bytes;
}

OBC_INLINE uint32_t link_of(const obc_node_labels *labels, uint32_t label, link_name name)
{
    return load(row_of(labels, label) + LINKS_AT + (size_t)name * labels->link_bytes,
                labels->link_bytes);
}

OBC_INLINE void set_link(obc_node_labels *labels, uint32_t label, link_name name, uint32_t value)
{
    store(row_of(labels, label) + LINKS_AT + (size_t)name * labels->link_bytes, labels->link_bytes,
          value);
}

uint32_t obc_node_label_key(const obc_node_labels *labels, uint32_t label)
{
    return load(row_of(labels, label) + KEY_AT, 4);
}

uint32_t obc_node_label_cost(const obc_node_labels *labels, uint32_t label)
{
    return load(row_of(labels, label) + COST_AT, 4);
}

uint32_t obc_node_label_parent(const obc_node_labels *labels, uint32_t label)
{
    return link_of(labels, label, PARENT);
}

bool obc_node_label_is_queued(const obc_node_labels *labels, uint32_t label)
{
    return link_of(labels, label, HEAP_PLACE) != 0;
}

void obc_node_labels_init(obc_node_labels *labels, obc_sectors *sectors, uint8_t *memory)
{
    const size_t rows = (size_t)(sectors->top - memory) / (LINKS_AT + 2 * LINK_COUNT);
    labels->sectors = sectors;
    labels->link_bytes = rows <= UINT16_MAX ? 2 : 4;
    labels->row_bytes = LINKS_AT + LINK_COUNT * labels->link_bytes;
    labels->bucket_bits = 1;
    while (labels->bucket_bits < MOST_BUCKET_BITS && (size_t)8 << labels->bucket_bits < rows)
        labels->bucket_bits++;
    labels->buckets = memory;
    labels->rows = memory + ((size_t)labels->link_bytes << labels->bucket_bits);
    obc_node_labels_keep(labels, 0);
}

static uint8_t *bucket_of(const obc_node_labels *labels, uint32_t key)
{
    return labels->buckets +
           (size_t)(key * GOLDEN_RATIO_32 >> (32 - labels->bucket_bits)) * labels->link_bytes;
}

static void enter(obc_node_labels *labels, uint32_t label)
{
    uint8_t *bucket = bucket_of(labels, obc_node_label_key(labels, label));
    set_link(labels, label, NEXT_IN_BUCKET, load(bucket, labels->link_bytes));
    set_link(labels, label, HEAP_PLACE, 0);
    store(bucket, labels->link_bytes, label);
}

void obc_node_labels_keep(obc_node_labels *labels, uint32_t count)
{
    __builtin_memset(labels->buckets, 0, (size_t)(labels->rows - labels->buckets));
    labels->count = labels->row_count = count;
    labels->queued_counts[OBC_START] = labels->queued_counts[OBC_GOAL] = 0;
    labels->has_overflowed = false;
    for (uint32_t label = 1; label <= count; label++)
        enter(labels, label);
    obc_sectors_fit(labels->sectors, row_of(labels, count + 1));
}

uint32_t obc_node_labels_find(const obc_node_labels *labels, uint32_t key)
{
    uint32_t label = load(bucket_of(labels, key), labels->link_bytes);
    while (label != OBC_NO_LABEL && obc_node_label_key(labels, label) != key)
        label = link_of(labels, label, NEXT_IN_BUCKET);
    return label;
}

static bool reserve_rows(obc_node_labels *labels, uint32_t count)
{
    if (count > labels->row_count && obc_sectors_fit(labels->sectors, row_of(labels, count + 1)))
        labels->row_count = count;
    labels->has_overflowed |= count > labels->row_count;
    return count <= labels->row_count;
}

uint32_t obc_node_labels_find_or_add(obc_node_labels *labels, uint32_t key)
{
    const uint32_t found = obc_node_labels_find(labels, key);
    if (found != OBC_NO_LABEL)
        return found;
    if (!reserve_rows(labels, labels->count + 1))
        return OBC_NO_LABEL;
    const uint32_t label = ++labels->count;
    store(row_of(labels, label) + KEY_AT, 4, key);
    store(row_of(labels, label) + COST_AT, 4, OBC_NO_COST);
    enter(labels, label);
    return label;
}

OBC_INLINE uint32_t heap_row(obc_route_end queue, uint32_t place)
{
    return 2 * place - 1 + queue;
}

OBC_INLINE uint32_t heap_item(const obc_node_labels *labels, obc_route_end queue, uint32_t place)
{
    return link_of(labels, heap_row(queue, place), HEAP_ITEM);
}

static void put_in_heap(obc_node_labels *labels, obc_route_end queue, uint32_t place,
                        uint32_t label)
{
    set_link(labels, heap_row(queue, place), HEAP_ITEM, label);
    set_link(labels, label, HEAP_PLACE, place);
}

static uint32_t cost_at(const obc_node_labels *labels, obc_route_end queue, uint32_t place)
{
    return obc_node_label_cost(labels, heap_item(labels, queue, place));
}

void obc_node_label_lower(obc_node_labels *labels, uint32_t label, uint32_t cost, uint32_t parent,
                          obc_route_end queue)
{
    store(row_of(labels, label) + COST_AT, 4, cost);
    set_link(labels, label, PARENT, parent);
    uint32_t place = link_of(labels, label, HEAP_PLACE);
    if (place == 0 && !reserve_rows(labels, heap_row(queue, labels->queued_counts[queue] + 1)))
        return;
    if (place == 0)
        place = ++labels->queued_counts[queue];
    for (; place > 1 && cost_at(labels, queue, place / 2) > cost; place /= 2)
        put_in_heap(labels, queue, place, heap_item(labels, queue, place / 2));
    put_in_heap(labels, queue, place, label);
}

uint32_t obc_node_labels_least_cost(const obc_node_labels *labels, obc_route_end queue)
{
    return labels->queued_counts[queue] > 0 ? cost_at(labels, queue, 1) : OBC_NO_COST;
}

uint32_t obc_node_labels_pop(obc_node_labels *labels, obc_route_end queue)
{
    if (labels->queued_counts[queue] == 0)
        return OBC_NO_LABEL;
    const uint32_t count = --labels->queued_counts[queue];
    const uint32_t cheapest = heap_item(labels, queue, 1);
    const uint32_t moved = heap_item(labels, queue, count + 1);
    const uint32_t cost = obc_node_label_cost(labels, moved);
    uint32_t place = 1;
    for (uint32_t child = 2; child <= count; child = 2 * place) {
        child += child < count && cost_at(labels, queue, child + 1) < cost_at(labels, queue, child);
        if (cost_at(labels, queue, child) >= cost)
            break;
        put_in_heap(labels, queue, place, heap_item(labels, queue, child));
        place = child;
    }
    put_in_heap(labels, queue, place, moved);
    set_link(labels, cheapest, HEAP_PLACE, 0);
    return cheapest;
}

uint32_t obc_node_labels_reverse(obc_node_labels *labels, uint32_t last, uint32_t onward)
{
    while (last != OBC_NO_LABEL) {
        const uint32_t parent = obc_node_label_parent(labels, last);
        set_link(labels, last, PARENT, onward);
        onward = last;
        last = parent;
    }
    return onward;
}
