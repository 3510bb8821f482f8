/* Union-find over the numbers from 0. Each set is led by its smallest member. */
#ifndef OBCM_BUILD_GEOMETRY_DISJOINT_SETS_H
#define OBCM_BUILD_GEOMETRY_DISJOINT_SETS_H

#include <glib.h>
#include <stdint.h>

/* Puts each number in a set of its own. The caller frees the array. */
static inline uint32_t *sets_new(size_t count)
{
    uint32_t *leaders = g_new0(uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        leaders[i] = i;
    return leaders;
}

static inline uint32_t sets_leader(uint32_t *leaders, uint32_t member)
{
    while (leaders[member] != member)
        member = leaders[member] = leaders[leaders[member]];
    return member;
}

static inline void sets_unite(uint32_t *leaders, uint32_t a, uint32_t b)
{
    a = sets_leader(leaders, a);
    b = sets_leader(leaders, b);
    leaders[MAX(a, b)] = MIN(a, b);
}

#endif
