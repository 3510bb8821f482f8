/* Some desktop processors have AVX-512. The hottest loops have a second version for it, which gives
 * the same result and is chosen at run time. Define OBC_NO_AVX512 to leave those versions out. */
#ifndef OBC_BASE_PROCESSOR_H
#define OBC_BASE_PROCESSOR_H

#include <stdbool.h>

#if defined __x86_64__ && defined __SSE2__ && defined __linux__ && !defined OBC_NO_AVX512
#define OBC_AVX512                                                                                 \
    __attribute__((target("avx512bw,avx512dq,avx512vl,avx512vbmi,avx512vbmi2,bmi,bmi2,popcnt")))

/* Every processor that has VBMI2 has the rest too, and does not slow its clock much for them. */
static inline bool obc_has_avx512(void)
{
    return __builtin_cpu_supports("avx512vbmi2");
}
#endif

#endif
