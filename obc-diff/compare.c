#include "compare.h"

#include <fnmatch.h>

#include "host/os/parallel.h"

static bool is_wanted(const comparison *work, const char *name)
{
    g_autofree char *file = g_strconcat(name, ".png", NULL);
    return !work->only || fnmatch(work->only, name, 0) == 0 || fnmatch(work->only, file, 0) == 0;
}

static void pair_frames(comparison *work)
{
    const obc_manifest *expected = &work->expected.frames;
    const obc_manifest *actual = &work->actual.frames;
    /* Two single pictures are compared whatever their names are. A single picture against a set is
     * compared with the frame of the same name. */
    const bool is_expected_single = work->expected.kind == SET_PICTURE;
    const bool is_actual_single = work->actual.kind == SET_PICTURE;
    for (size_t e = 0, a = 0; e < expected->count || a < actual->count;) {
        int order = e < expected->count ? -1 : 1;
        if (e < expected->count && a < actual->count)
            order = is_expected_single && is_actual_single
                        ? 0
                        : strcmp(expected->items[e].name, actual->items[a].name);
        frame_pair pair = {.changed_box_px = obc_box_empty()};
        if (order <= 0)
            pair.name = (pair.expected = &expected->items[e++])->name;
        if (order >= 0)
            pair.name = (pair.actual = &actual->items[a++])->name;

        const bool is_passed_over = (!pair.actual && is_actual_single) ||
                                    (!pair.expected && is_expected_single && expected->count > 0);
        if (!is_passed_over && is_wanted(work, pair.name))
            vec_push(&work->pairs, pair);
    }
}

static void count_changes(frame_pair *pair, const obc_image *expected, const obc_image *actual)
{
    for (uint32_t y = 0; y < expected->height_px; y++) {
        const uint8_t *a = obc_image_row(expected, y);
        const uint8_t *b = obc_image_row(actual, y);
        if (memcmp(a, b, (size_t)expected->width_px * 3) == 0)
            continue;
        for (uint32_t x = 0; x < expected->width_px; x++, a += 3, b += 3) {
            if (memcmp(a, b, 3) != 0) {
                pair->changed_pixels++;
                pair->changed_box_px =
                    obc_box_add(pair->changed_box_px, (obc_point){(int32_t)x, (int32_t)y});
            }
        }
    }
}

static verdict judge(const comparison *work, frame_pair *pair, GError **error)
{
    g_auto(obc_image) expected = {0};
    g_auto(obc_image) actual = {0};
    if (!pair->actual)
        return VERDICT_MISSING;
    frame_set_load(&work->actual, pair->actual, &actual, error);
    if (!pair->expected)
        return VERDICT_EXTRA;
    if (!frame_set_load(&work->expected, pair->expected, &expected,
                        work->forgives_expected ? NULL : error) ||
        *error)
        return VERDICT_CHANGED;

    const bool has_pictures = expected.rgb && actual.rgb;
    if (!has_pictures && pair->expected->hash == pair->actual->hash)
        return VERDICT_SAME;
    if (pair->expected->width_px != pair->actual->width_px ||
        pair->expected->height_px != pair->actual->height_px)
        return VERDICT_RESIZED;
    if (!has_pictures || expected.width_px != actual.width_px ||
        expected.height_px != actual.height_px)
        return VERDICT_CHANGED;

    count_changes(pair, &expected, &actual);
    if (pair->changed_pixels == 0)
        return VERDICT_SAME;
    return pair->changed_pixels <= work->tolerance_px ? VERDICT_TOLERATED : VERDICT_CHANGED;
}

typedef struct {
    const comparison *work;
    GError **errors;
} judging;

static void judge_task(void *context, size_t index, uint32_t worker)
{
    (void)worker;
    const judging *state = context;
    frame_pair *pair = &state->work->pairs.items[index];
    pair->verdict = judge(state->work, pair, &state->errors[index]);
}

bool comparison_run(comparison *work, uint32_t jobs, GError **error)
{
    pair_frames(work);
    if (work->pairs.count == 0 && work->only)
        return obc_fail(error, "no frame's name matches --only %s", work->only);
    if (work->pairs.count == 0)
        return obc_fail(error, "neither %s nor %s has any frames", work->expected.path,
                        work->actual.path);

    g_autofree GError **errors = g_new0(GError *, work->pairs.count);
    obc_parallel_for(jobs, work->pairs.count, judge_task, &(judging){work, errors});
    for (size_t i = 0; i < work->pairs.count; i++) {
        if (errors[i])
            obc_fail(error, "%s", errors[i]->message);
        g_clear_error(&errors[i]);
    }
    return !*error;
}

void comparison_clear(comparison *work)
{
    frame_set_clear(&work->expected);
    frame_set_clear(&work->actual);
    vec_free(&work->pairs);
}

size_t comparison_failures(const comparison *work)
{
    size_t failures = 0;
    for (size_t i = 0; i < work->pairs.count; i++)
        failures += frame_pair_fails(&work->pairs.items[i]);
    return failures;
}

char *comparison_summary(const comparison *work)
{
    g_autofree char *total = obc_count_text(work->pairs.count, "frame");
    const size_t failures = comparison_failures(work);
    if (failures > 0)
        return g_strdup_printf("%zu of %s differ%s", failures, total, failures == 1 ? "s" : "");
    return g_strdup_printf("%s match%s", total, work->pairs.count == 1 ? "es" : "");
}

const char *verdict_name(verdict kind)
{
    static const char *const names[] = {"same",    "tolerated", "changed",
                                        "resized", "missing",   "extra"};
    return names[kind];
}

char *frame_pair_describe(const frame_pair *pair)
{
    if (pair->verdict == VERDICT_MISSING)
        return g_strdup("missing from the actual frames");
    if (pair->verdict == VERDICT_EXTRA)
        return g_strdup("extra: not among the expected frames");
    if (pair->verdict == VERDICT_RESIZED)
        return g_strdup_printf("the size changed from %ux%u to %ux%u", pair->expected->width_px,
                               pair->expected->height_px, pair->actual->width_px,
                               pair->actual->height_px);
    if (pair->changed_pixels == 0)
        return g_strdup("the hash changed; there are no pictures to compare");

    const obc_box box = pair->changed_box_px;
    return g_strdup_printf("%ju pixel%s changed, in %dx%d at %d,%d%s",
                           (uintmax_t)pair->changed_pixels, pair->changed_pixels == 1 ? "" : "s",
                           box.max.x - box.min.x + 1, box.max.y - box.min.y + 1, box.min.x,
                           box.min.y, pair->verdict == VERDICT_TOLERATED ? " (tolerated)" : "");
}
