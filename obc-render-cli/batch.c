#include "batch.h"

#include <stdatomic.h>

#include "host/parallel.h"
#include "studio.h"

enum { MAX_NAMED_MISSES = 5 };

typedef struct {
    studio *studio;
    obc_faults faults;
    GError *error;
} worker_state;

typedef struct {
    const batch *work;
    png_sink sink;
    worker_state *workers;
    obc_frame_record *frames;
    bool *saw_the_map;
    atomic_bool has_failed;
} batch_state;

static void add_faults(obc_faults *total, const obc_faults *more)
{
    total->capacity_drops += more->capacity_drops;
    total->malformed_features += more->malformed_features;
    total->structural_failures += more->structural_failures;
    total->read_failures += more->read_failures;
}

static bool draw_shot(batch_state *state, size_t index, worker_state *worker)
{
    const batch *work = state->work;
    if (!worker->studio)
        worker->studio = studio_new(work->map, &worker->error);
    if (!worker->studio)
        return false;

    obc_frame_record *frame = &state->frames[index];
    *frame = studio_draw(worker->studio, &work->shots[index], work->options->is_cold);
    state->saw_the_map[index] = studio_saw_the_map(worker->studio);
    add_faults(&worker->faults, &worker->studio->renderer.stats.faults);
    if (work->stats_file)
        studio_print_stats(worker->studio, frame, work->stats_file);
    if (!work->options->writes_png)
        return true;
    g_autoptr(GBytes) png = obc_png_encode(&worker->studio->image);
    return state->sink.store(state->sink.context, frame->name, png, &worker->error);
}

static void run_task(void *context, size_t index, uint32_t worker)
{
    batch_state *state = context;
    if (!state->has_failed && !draw_shot(state, index, &state->workers[worker]))
        state->has_failed = true;
}

static void warn_of_misses(const batch *work, const bool *saw_the_map)
{
    const obc_box bounds = work->map->map.scene.bounds;
    g_autofree char *extent = obc_bounds_text(bounds);
    size_t misses = 0;
    for (size_t i = 0; i < work->shot_count; i++) {
        const obc_shot *shot = &work->shots[i];
        if (saw_the_map[i] || ++misses > MAX_NAMED_MISSES)
            continue;
        const obc_point swapped = {(int32_t)(shot->lat_deg * 1e6), (int32_t)(shot->lon_deg * 1e6)};
        obc_warn("camera \"%s\" at %.5f, %.5f sees none of %s, whose bounds are %s%s", shot->name,
                 shot->lat_deg, shot->lon_deg, work->map->path, extent,
                 obc_box_holds(bounds, swapped) ? "; are latitude and longitude swapped?" : "");
    }
    if (misses > MAX_NAMED_MISSES)
        obc_warn("in all, %zu cameras see none of the map", misses);
}

bool batch_draw(const batch *work, png_sink sink, obc_manifest *frames, obc_faults *faults,
                GError **error)
{
    const uint32_t jobs = work->options->jobs;
    g_autofree worker_state *workers = g_new0(worker_state, jobs);
    g_autofree bool *saw_the_map = g_new0(bool, work->shot_count);
    *frames = (obc_manifest){g_new0(obc_frame_record, work->shot_count), work->shot_count,
                             work->shot_count};
    batch_state state = {work, sink, workers, frames->items, saw_the_map, false};
    obc_parallel_for(jobs, work->shot_count, run_task, &state);

    for (uint32_t i = 0; i < jobs; i++) {
        add_faults(faults, &workers[i].faults);
        if (workers[i].error)
            obc_fail(error, "%s", workers[i].error->message);
        g_clear_error(&workers[i].error);
        g_clear_pointer(&workers[i].studio, studio_free);
    }
    if (!*error)
        warn_of_misses(work, saw_the_map);
    return !*error;
}
