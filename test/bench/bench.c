/* Build time, map size and time per frame. docs/performance.md gives the method. */
#include <math.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "host/camera_script.h"
#include "host/cli.h"
#include "host/map_file.h"
#include "host/route_writer.h"

enum { BUILD_RUNS = 5, FRAME_RUNS = 50 };

typedef VEC(double) samples;

typedef struct {
    const char *programs;
    const char *folder;
    samples bench_us;
    samples default_us;
    samples cold_kb;
} benchmark;

static uint8_t pixels[OBC_PANEL_WIDTH_PX * OBC_PANEL_HEIGHT_PX];

static int compare_samples(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

static double median(samples *all)
{
    vec_sort(all, compare_samples);
    return all->count > 0 ? all->items[all->count / 2] : 0;
}

static double now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static obc_map_file *time_build(const benchmark *bench, const char *input, const char *style,
                                GError **error)
{
    g_autofree char *program = g_build_filename(bench->programs, "obcm-build", NULL);
    g_autofree char *map = g_build_filename(bench->folder, "map.obcm", NULL);
    const char *arguments[] = {program, "-q", input, "--style", style, "-o", map, NULL};
    samples seconds = {0};
    struct rusage usage = {0};
    for (size_t i = 0; i < BUILD_RUNS && !*error; i++) {
        const double start_us = now_us();
        GPid child = 0;
        int status = 0;
        if (g_spawn_async(NULL, (char **)arguments, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                          &child, error) &&
            (wait4(child, &status, 0, &usage) < 0 || status != 0))
            obc_fail(error, "%s: the build failed", input);
        vec_push(&seconds, (now_us() - start_us) / 1e6);
    }
    obc_map_file *file = *error ? NULL : obc_map_file_open(map, error);
    if (file)
        printf("  %-22s build %5.2f s, %4ld MB of memory, map %5.2f MB\n", style, median(&seconds),
               usage.ru_maxrss * 1024 / 1000000, (double)file->map.header.file_bytes / 1e6);
    vec_free(&seconds);
    return file;
}

static double best_frame_us(obcm_map *map, const obc_camera *camera, obc_render_mode mode)
{
    static obc_renderer renderer;

    obc_surface surface;
    obc_surface_init(&surface, OBC_PIXELS_RGB222, pixels, OBC_PANEL_WIDTH_PX, OBC_PANEL_HEIGHT_PX);
    obcm_cache_clear(&map->cache);
    map->cache.counters = (obcm_counters){0};
    obc_render(&renderer, &map->scene, camera, mode, &surface);
    const obcm_counters cold = map->cache.counters;

    double best_us = G_MAXDOUBLE;
    for (size_t i = 0; i < FRAME_RUNS; i++) {
        const double start_us = now_us();
        obc_render(&renderer, &map->scene, camera, mode, &surface);
        const double took_us = now_us() - start_us;
        best_us = MIN(best_us, took_us);
    }
    map->cache.counters = cold;
    return best_us;
}

static bool measure(benchmark *bench, const char *input, const char *cameras, GError **error)
{
    printf("%s\n", input);
    g_auto(obc_camera_script) script = {0};
    g_autoptr(obc_map_file) flat = time_build(bench, input, "test/bench/style.json", error);
    g_autoptr(obc_map_file) full = time_build(bench, input, "default", error);
    if (*error || !obc_camera_script_read(&script, cameras, error))
        return false;

    printf("  %-8s %12s %14s %11s\n", "view", "bench style", "default style", "cold read");
    for (size_t i = 0; i < script.shots.count; i++) {
        obc_camera camera = obc_shot_camera(&script.shots.items[i], flat->map.scene.bounds);
        vec_push(&bench->bench_us, best_frame_us(&flat->map, &camera, OBC_MODE_COMPLETE));
        for (camera.heading_mdeg = 35000; camera.heading_mdeg >= 0; camera.heading_mdeg -= 35000) {
            vec_push(&bench->default_us, best_frame_us(&full->map, &camera, OBC_MODE_BUDGET));
            vec_push(&bench->cold_kb, (double)full->map.cache.counters.bytes_read / 1000);
        }
        printf("  %-8s %9.0f us %11.0f us %8.1f kB\n", script.shots.items[i].name,
               vec_last(&bench->bench_us), vec_last(&bench->default_us), vec_last(&bench->cold_kb));
    }
    return true;
}

/* A winding road eastwards, with a point every 15 m. */
static GBytes *winding_route(size_t point_count)
{
    g_auto(obc_gpx) gpx = {0};
    double x = 0;
    double y = 0;
    for (size_t i = 0; i < point_count; i++) {
        const double turn =
            0.6 * sin((double)i / 9) + 0.5 * sin((double)i / 310) + 0.6 * sin((double)i / 9000);
        vec_push(&gpx.points, (obc_gpx_point){{(int32_t)x, (int32_t)y}, i == 0});
        x += 134.75 * cos(turn);
        y += 134.75 * sin(turn);
    }
    return obc_route_compile(&gpx, "route", NULL);
}

static void visit_nothing(void *source, const obc_query *query, obc_faults *faults)
{
    (void)source;
    (void)query;
    (void)faults;
}

/* The overlay alone, over an empty map: the mean of the best times along the route. */
static double route_frame_us(obc_route_file *route, const obc_scene *blank, obc_aim aim)
{
    enum { PLACES = 20 };
    static obc_renderer renderer;
    obc_shot shot;
    obc_shot_init(&shot);
    shot.aim = aim;
    shot.ride.route = route;
    shot.mpp = aim == OBC_AIM_ROUTE ? 0 : 1;
    const obc_overlay overlay = {.route = obc_route_of(route)};
    obc_surface surface;
    obc_surface_init(&surface, OBC_PIXELS_RGB222, pixels, OBC_PANEL_WIDTH_PX, OBC_PANEL_HEIGHT_PX);
    double total_us = 0;
    for (uint32_t place = 0; place < PLACES; place++) {
        const obc_pose pose =
            obc_track_pose(&route->track, overlay.route->length_cm / (PLACES + 4) * (place + 2));
        shot.lat_deg = pose.at.y / 1e6;
        shot.lon_deg = pose.at.x / 1e6;
        const obc_camera camera = obc_shot_camera(&shot, blank->bounds);
        obc_render_begin(&renderer, blank, &camera, OBC_MODE_BUDGET);
        double best_us = G_MAXDOUBLE;
        for (size_t i = 0; i < FRAME_RUNS; i++) {
            const double start_us = now_us();
            obc_overlay_draw(&renderer, &overlay, &surface);
            best_us = fmin(best_us, now_us() - start_us);
        }
        total_us += best_us;
    }
    return total_us / PLACES;
}

static bool measure_routes(const benchmark *bench, GError **error)
{
    static const size_t point_counts[] = {200, 200000};
    g_autofree char *path = g_build_filename(bench->folder, "route.obcr", NULL);
    g_autofree char *map_path = g_build_filename(bench->folder, "map.obcm", NULL);
    g_autoptr(obc_map_file) map = obc_map_file_open(map_path, error);
    double short_us = 0;
    for (size_t i = 0; map && i < G_N_ELEMENTS(point_counts); i++) {
        g_autoptr(GBytes) bytes = winding_route(point_counts[i]);
        if (!g_file_set_contents(path, g_bytes_get_data(bytes, NULL),
                                 (gssize)g_bytes_get_size(bytes), error))
            return false;
        g_autoptr(obc_route_file) route = obc_route_file_open(path, error);
        if (!route || !obc_route_file_load_track(route, error))
            return false;
        obc_scene blank = map->map.scene;
        blank.visit = visit_nothing;
        const double riding_us = route_frame_us(route, &blank, OBC_AIM_POSITION);
        short_us = i == 0 ? riding_us : short_us;
        printf("Route of %4.0f km, %6zu points: %5.1f us at 1 m/px (%.2f times), %4.0f us whole, "
               "%zu bytes\n",
               obc_route_of(route)->length_cm / 1e5, point_counts[i], riding_us,
               riding_us / short_us, route_frame_us(route, &blank, OBC_AIM_ROUTE),
               g_bytes_get_size(bytes));
    }
    return !*error;
}

static void summarise(const char *label, samples *all, const char *unit)
{
    const double middle = median(all);
    if (all->count > 0)
        printf("%-26s median %4.0f %s, worst %4.0f %s, of %zu views\n", label, middle, unit,
               vec_last(all), unit, all->count);
    vec_free(all);
}

int main(int argc, char **argv)
{
    static const char *const regions[] = {"aachen", "liechtenstein", "san-francisco-downtown"};
    g_set_prgname("obc-bench");
    if (argc != 3) {
        fputs("Usage: obc-bench PROGRAMS FOLDER\n", stderr);
        return 2;
    }
    GError *error = NULL;
    benchmark bench = {.programs = argv[1], .folder = argv[2]};
    for (size_t i = 0; i < G_N_ELEMENTS(regions) && g_getenv("OBC_DATA") && !error; i++) {
        g_autofree char *input =
            g_strdup_printf("%s/osm/%s.osm.pbf", g_getenv("OBC_DATA"), regions[i]);
        g_autofree char *cameras = g_strdup_printf("test/bench/%s.json", regions[i]);
        if (g_file_test(input, G_FILE_TEST_EXISTS))
            measure(&bench, input, cameras, &error);
    }
    if (bench.bench_us.count == 0 && !error)
        measure(&bench, "examples/helsinki.osm.pbf", "test/bench/helsinki.json", &error);
    summarise("Frame, bench style:", &bench.bench_us, "us");
    summarise("Frame, default style:", &bench.default_us, "us");
    summarise("Cold read, default style:", &bench.cold_kb, "kB");
    if (!error)
        measure_routes(&bench, &error);
    return obc_cli_finish(error);
}
