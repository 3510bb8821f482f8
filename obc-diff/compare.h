/* Pairs the frames of two sets by name, and finds what changed. */
#ifndef OBC_DIFF_COMPARE_H
#define OBC_DIFF_COMPARE_H

#include "base/geometry.h"
#include "frame_set.h"

typedef enum {
    VERDICT_SAME,
    VERDICT_TOLERATED,
    VERDICT_CHANGED,
    VERDICT_RESIZED,
    VERDICT_MISSING, /* only the expected side has it */
    VERDICT_EXTRA,   /* only the actual side has it */
} verdict;

typedef struct {
    const char *name;
    obc_frame_record *expected; /* each is NULL if that side lacks the frame */
    obc_frame_record *actual;
    verdict verdict;
    uint64_t changed_pixels; /* 0 if only hashes could be compared */
    obc_box changed_box_px;
    bool is_kept; /* by --accept, though it is missing from the actual frames */
} frame_pair;

typedef struct {
    frame_set expected;
    frame_set actual;
    uint64_t tolerance_px;
    const char *only; /* a glob for the names to look at, or NULL */
    /* If this is set, an expected picture that cannot be read counts as changed and not as an
     * error, so that --accept can replace it. */
    bool forgives_expected;
    VEC(frame_pair) pairs; /* sorted by name */
} comparison;

bool comparison_run(comparison *work, uint32_t jobs, GError **error);
void comparison_clear(comparison *work);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(comparison, comparison_clear)

size_t comparison_failures(const comparison *work);
char *comparison_summary(const comparison *work);

static inline bool frame_pair_fails(const frame_pair *pair)
{
    return pair->verdict > VERDICT_TOLERATED;
}

const char *verdict_name(verdict kind);
char *frame_pair_describe(const frame_pair *pair);

#endif
