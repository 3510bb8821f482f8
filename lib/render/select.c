/* While everything fits, stubs are just appended. After the first overflow they form a heap with
 * the worst on top. */
#include "render/select.h"

typedef enum { BY_RANK, BY_TOKEN } heap_order;

static inline bool is_above(const obc_slot *a, const obc_slot *b, heap_order order)
{
    return order == BY_RANK ? a->rank > b->rank : a->token > b->token;
}

static inline void sift_down(obc_slot *heap, uint32_t count, uint32_t at, heap_order order)
{
    const obc_slot sinking = heap[at];
    for (uint32_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        if (child + 1 < count && is_above(&heap[child + 1], &heap[child], order))
            child++;
        if (!is_above(&heap[child], &sinking, order))
            break;
        heap[at] = heap[child];
    }
    heap[at] = sinking;
}

static void make_heap(obc_slot *slots, uint32_t count, heap_order order)
{
    for (uint32_t i = count / 2; i-- > 0;)
        sift_down(slots, count, i, order);
}

/* Takes the top off the heap, and leaves it just behind the heap's new end. */
static void pop(obc_slot *heap, uint32_t count, heap_order order)
{
    const obc_slot top = heap[0];
    heap[0] = heap[count - 1];
    sift_down(heap, count - 1, 0, order);
    heap[count - 1] = top;
}

void obc_select_begin(obc_selector *selector, obc_store *store)
{
    *selector = (obc_selector){store, OBC_NO_CUTOFF};
    store->slot_count = 0;
    store->used_words = 0;
}

void obc_select_offer(obc_selector *selector, const obc_slot *stub)
{
    if (stub->rank >= selector->cutoff)
        return;
    obc_store *store = selector->store;
    obc_slot *slots = store->slots;
    const bool is_heap = selector->cutoff != OBC_NO_CUTOFF;

    uint32_t at = store->slot_count++;
    for (; is_heap && at > 0 && stub->rank > slots[(at - 1) / 2].rank; at = (at - 1) / 2)
        slots[at] = slots[(at - 1) / 2];
    slots[at] = *stub;
    store->used_words += obc_slot_cost_words(stub);
    if (store->used_words <= OBC_FRAME_WORDS)
        return;

    if (!is_heap)
        make_heap(slots, store->slot_count, BY_RANK);
    while (store->slot_count > 0 &&
           (store->used_words > OBC_FRAME_WORDS || slots[0].rank == selector->cutoff)) {
        selector->cutoff = slots[0].rank;
        store->used_words -= obc_slot_cost_words(&slots[0]);
        pop(slots, store->slot_count--, BY_RANK);
    }
}

void obc_select_end(const obc_selector *selector)
{
    if (selector->cutoff == OBC_NO_CUTOFF)
        return;
    obc_store *store = selector->store;
    make_heap(store->slots, store->slot_count, BY_TOKEN);
    for (uint32_t count = store->slot_count; count > 1; count--)
        pop(store->slots, count, BY_TOKEN);
}
