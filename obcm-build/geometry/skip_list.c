#include "geometry/skip_list.h"

#include "base/checksum.h"

enum { SPARSENESS = 8 };

skip_list skip_list_new(size_t last_item)
{
    skip_list list = {0};
    vec_reserve(&list.links, last_item + last_item / 4 + SPARSENESS);
    vec_resize(&list.links, last_item + 1);
    list.links.items[0] = (skip_link){0};
    return list;
}

void skip_list_clear(skip_list *list)
{
    vec_free(&list->links);
}

/* The new link is a ring of its own. */
static uint32_t add_above(skip_list *list, uint32_t below)
{
    const uint32_t added = (uint32_t)list->links.count;
    const uint32_t item = list->links.items[below].item;
    vec_push(&list->links, (skip_link){item, added, added, 0, below});
    return list->links.items[below].above = added;
}

static void splice(skip_link *links, uint32_t previous, uint32_t link)
{
    links[link].previous = previous;
    links[link].next = links[previous].next;
    links[links[previous].next].previous = link;
    links[previous].next = link;
}

void skip_list_insert(skip_list *list, uint32_t previous, uint32_t item)
{
    list->links.items[item] = (skip_link){.item = item};
    splice(list->links.items, previous, item);
    /* Only 0 scrambles to 0, so the loop ends. */
    for (uint32_t link = item, dice = obc_scramble(item); dice % SPARSENESS == 0;
         dice /= SPARSENESS) {
        while (list->links.items[previous].above == 0 && previous != list->top)
            previous = list->links.items[previous].previous;
        if (previous == list->top)
            list->top = add_above(list, previous);
        previous = list->links.items[previous].above;
        link = add_above(list, link);
        splice(list->links.items, previous, link);
    }
}

uint32_t skip_list_remove(skip_list *list, uint32_t item)
{
    skip_link *links = list->links.items;
    for (uint32_t link = item; link != 0; link = links[link].above) {
        links[links[link].previous].next = links[link].next;
        links[links[link].next].previous = links[link].previous;
    }
    return links[item].previous;
}

uint32_t skip_list_search(const skip_list *list, bool (*holds)(const void *context, uint32_t item),
                          const void *context)
{
    const skip_link *links = list->links.items;
    for (uint32_t link = list->top;; link = links[link].below) {
        while (links[links[link].next].item != 0 && holds(context, links[links[link].next].item))
            link = links[link].next;
        if (link == links[link].item)
            return link;
    }
}
