#include "batch.h"

#include <stdatomic.h>

#include "base/ground.h"
#include "host/os/parallel.h"

enum { MAX_NAMED_MISSES = 5 };

typedef struct {
    painter drawing;
    GError *damage; /* of this thread's first damaged frame */
    size_t damaged_index;
    obc_frame_sink *sink;
    size_t index; /* of the frame that it is drawing */
} worker_state;

typedef struct {
    const batch *work;
    worker_state *workers;
    obc_frame_record *frames;
    bool *saw_the_map;
    atomic_bool has_failed;
} batch_state;

static void write_png(void *data, GBytes *bytes)
{
    worker_state *worker = data;
    obc_frame_sink_add(worker->sink, worker->index, bytes, &worker->drawing.error);
}

static void draw_spec(batch_state *state, size_t index, worker_state *worker)
{
    const batch *work = state->work;
    const obc_frame_spec *spec = &work->specs[index];
    painter *drawing = &worker->drawing;
    obc_frame_record *frame = &state->frames[index];
    worker->sink = work->sink;
    worker->index = index;
    if (!painter_draw(drawing, &work->source, spec, (obc_png_target){write_png, worker, NULL},
                      frame))
        return;
    state->saw_the_map[index] = obc_frame_saw_the_map(drawing->context);
    if (!worker->damage && !obc_frame_blame_damage(drawing->context, spec, &worker->damage))
        worker->damaged_index = index;
    if (work->sink->stats_file) {
        cJSON *stats = obc_frame_stats_json(drawing->context, spec, frame);
        if (drawing->gl)
            offscreen_add_stats(drawing->gl, stats);
        obc_json_print_line(stats, work->sink->stats_file);
    }
}

static void run_task(void *data, size_t index, uint32_t worker_number)
{
    batch_state *state = data;
    worker_state *worker = &state->workers[worker_number];
    if (!state->has_failed)
        draw_spec(state, index, worker);
    obc_frame_sink_end(state->work->sink, index);
    if (worker->drawing.error)
        state->has_failed = true;
}

static void warn_of_stray_routes(const batch *work)
{
    const obc_box bounds = work->source.map->scene->bounds;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < work->spec_count; i++) {
        const obc_ride *ride = &work->specs[i].ride;
        obc_route_file *const files[] = {ride->route, ride->detour, ride->trail};
        for (size_t j = 0; j < G_N_ELEMENTS(files); j++) {
            if (!files[j] || !g_hash_table_add(seen, files[j]))
                continue;
            const obc_box box = obc_route_of(files[j])->bounds;
            g_autofree char *there = obc_bounds_text(box);
            g_autofree char *here = obc_bounds_text(bounds);
            if (!obc_box_touches(obc_box_near(box, bounds), bounds))
                obc_warn("%s, at %s, lies outside %s, whose bounds are %s", files[j]->path, there,
                         work->source.map->path, here);
        }
    }
}

static void warn_of_misses(const batch *work, const bool *saw_the_map)
{
    const obc_box bounds = work->source.map->scene->bounds;
    g_autofree char *extent = obc_bounds_text(bounds);
    size_t misses = 0;
    for (size_t i = 0; i < work->spec_count; i++) {
        const obc_frame_spec *spec = &work->specs[i];
        if (saw_the_map[i] || spec->aim == OBC_AIM_ROUTE || ++misses > MAX_NAMED_MISSES)
            continue;
        const obc_point middle = obc_box_centre(spec->box_udeg);
        const double lat_deg = spec->aim == OBC_AIM_BOX ? middle.y / 1e6 : spec->lat_deg;
        const double lon_deg = spec->aim == OBC_AIM_BOX ? middle.x / 1e6 : spec->lon_deg;
        const obc_point swapped = {(int32_t)(lat_deg * 1e6), (int32_t)(lon_deg * 1e6)};
        obc_warn("camera \"%s\" at %.5f, %.5f sees none of %s, whose bounds are %s%s", spec->name,
                 lat_deg, lon_deg, work->source.map->path, extent,
                 obc_box_holds(bounds, swapped) ? "; are latitude and longitude swapped?" : "");
    }
    if (misses > MAX_NAMED_MISSES)
        obc_warn("in all, %zu cameras see none of the map", misses);
}

bool batch_draw(const batch *work, obc_manifest *frames, GError **damage, GError **error)
{
    const uint32_t jobs = work->source.options->jobs;
    g_autofree worker_state *workers = g_new0(worker_state, jobs);
    g_autofree bool *saw_the_map = g_new0(bool, work->spec_count);
    *frames = (obc_manifest){g_new0(obc_frame_record, work->spec_count), work->spec_count,
                             work->spec_count, NULL};
    batch_state state = {work, workers, frames->items, saw_the_map, false};
    obc_parallel_for(jobs, work->spec_count, run_task, &state);

    size_t first_damaged = SIZE_MAX;
    for (uint32_t i = 0; i < jobs; i++) {
        if (workers[i].damage && workers[i].damaged_index < first_damaged) {
            first_damaged = workers[i].damaged_index;
            g_clear_error(damage);
            *damage = g_steal_pointer(&workers[i].damage);
        }
        g_clear_error(&workers[i].damage);
        painter_close(&workers[i].drawing, error);
    }
    if (*error)
        return false;
    warn_of_stray_routes(work);
    warn_of_misses(work, saw_the_map);
    return true;
}
