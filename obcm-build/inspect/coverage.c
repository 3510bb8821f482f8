#include "base/ground.h"
#include "host/files/route_file.h"
#include "inspect/inspect.h"

enum { SAMPLE_UDEG = 450 }; /* 50 m */

typedef struct {
    obc_map_file *file;
    FILE *out;
    obc_faults faults;
    double along_km;
    double missing_km;
    size_t gap_count;
    bool is_in_gap;
    double gap_start_km;
    obc_point gap_start;
} coverage_walk;

static void end_gap(coverage_walk *state)
{
    if (!state->is_in_gap)
        return;
    fprintf(state->out, "not covered: km %.1f to %.1f, from %.5f, %.5f\n", state->gap_start_km,
            state->along_km, state->gap_start.y / 1e6, obc_longitude_degrees(state->gap_start.x));
    state->missing_km += state->along_km - state->gap_start_km;
    state->gap_count++;
    state->is_in_gap = false;
}

static void sample(coverage_walk *state, obc_point point)
{
    bool is_covered = false;
    point.x = obc_longitude_near(point.x, 0);
    obc_faults_count(&state->faults, obcm_covers(&state->file->map, point, &is_covered));
    if (is_covered) {
        end_gap(state);
    } else if (!state->is_in_gap) {
        state->is_in_gap = true;
        state->gap_start_km = state->along_km;
        state->gap_start = point;
    }
}

static void sample_segment(coverage_walk *state, obc_point a, obc_point b)
{
    const uint32_t length_udeg = obc_ground_distance_udeg(a, b);
    const int64_t steps = length_udeg / SAMPLE_UDEG + 1;
    for (int64_t i = 1; i <= steps; i++) {
        state->along_km += length_udeg * (double)OBC_METRES_PER_UDEG / 1000 / (double)steps;
        sample(state, obc_point_between(a, b, i, steps));
    }
}

bool inspect_route(obc_map_file *file, const char *route_path, FILE *out, GError **error)
{
    g_autoptr(obc_route_file) route = obc_route_file_open(route_path, error);
    if (!route || !obc_map_file_is_ours(file, "--route", error) ||
        !obc_route_file_load_track(route, error))
        return false;
    coverage_walk state = {.file = file, .out = out};
    for (size_t i = 0; i < route->track.count; i++) {
        const obc_track_point *point = &route->track.items[i];
        if (point->starts_segment)
            sample(&state, point->point.at);
        else
            sample_segment(&state, point[-1].point.at, point->point.at);
    }
    end_gap(&state);
    if (!obc_blame_damage(file->path, &state.faults, error))
        return false;
    if (state.gap_count > 0)
        return obc_fail(error,
                        "%s: lacks %.1f of the %.1f km of %s; build it again with data for them",
                        file->path, state.missing_km, state.along_km, route_path);
    if (!obc_is_quiet())
        fprintf(out, "all %.1f km of the route are covered\n", state.along_km);
    return true;
}
