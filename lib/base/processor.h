/* Most x86 processors since 2013 have AVX2. The hottest loops have a second version for it, which
 * gives the same result and is chosen at run time. Define OBC_NO_AVX2 to leave those out. */
#ifndef OBC_BASE_PROCESSOR_H
#define OBC_BASE_PROCESSOR_H

#include <stdbool.h>

#if defined __x86_64__ && defined __SSE2__ && defined __linux__ && !defined OBC_NO_AVX2
#define OBC_AVX2 __attribute__((target("avx2,bmi,bmi2,lzcnt")))

/* Whatever has these three has LZCNT too, which not every compiler can ask about. */
static inline bool obc_has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2");
}
#endif

#endif
