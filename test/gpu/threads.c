/* Hurries two maps' workers over one atlas, and closes them in the middle of a build. It is run
 * under ThreadSanitizer and AddressSanitizer. */
#include "gpu/worker.h"
#include "host/files/map_file.h"
#include "host/os/cli.h"

enum { ROUNDS = 12, REQUESTS = 8 };

static void count_redraw(void *count)
{
    ++*(atomic_uint *)count;
}

static void read_cell(void *sum, obc_gl_cell cell, const uint8_t *texels,
                      obc_gl_texel_size texel_size)
{
    *(size_t *)sum += 1 + cell.page + texels[texel_size - 1];
}

static obc_gl_plan plan_at(const obc_scene *scene, uint32_t number)
{
    obc_camera camera;
    obc_camera_init(&camera, 500, 400);
    camera.lat_ndeg = INT64_C(60170000000) + number * INT64_C(300000);
    camera.lon_ndeg = INT64_C(24944000000);
    camera.mpp = 0.5F + (float)(number % 5);
    obc_gl_view_state state;
    const obc_status status =
        obc_gl_view_state_init(&state, &camera, scene, &(obc_gl_settings){.symbol_size = 1});
    g_assert(status == OBC_OK);
    return obc_gl_plan_for(&state, NULL);
}

static void run_round(obc_map_file *const *files, uint32_t round, atomic_uint *redraws,
                      size_t *cells)
{
    obc_gl_atlas *atlas = obc_gl_atlas_new();
    obc_gl_worker *workers[2];
    for (size_t i = 0; i < 2; i++)
        workers[i] = obc_gl_worker_new(atlas, count_redraw, redraws);
    for (uint32_t i = 0; i < 2 * REQUESTS; i++) {
        const obc_scene *scene = &files[i % 2]->map.scene;
        const obc_gl_plan plan = plan_at(scene, round + i);
        obc_gl_worker_request(workers[i % 2], &plan, scene);
        g_usleep((gulong)round * 700);
        obc_gl_worker_recycle(workers[i % 2], i % 3 ? obc_gl_worker_take(workers[i % 2]) : NULL);
        obc_gl_atlas_drain(atlas, read_cell, cells);
    }
    if (round % 2)
        obc_gl_worker_wait(workers[0]);
    obc_gl_worker_free(workers[1]);
    obc_gl_worker_free(workers[0]);
    obc_gl_atlas_free(atlas);
}

int main(int argc, char **argv)
{
    g_set_prgname("obc-test-threads");
    GError *error = NULL;
    g_autoptr(obc_map_file) first = obc_map_file_open(argv[argc - 1], &error);
    g_autoptr(obc_map_file) second = first ? obc_map_file_reopen(first, &error) : NULL;
    atomic_uint redraws = 0;
    size_t cells = 0;
    for (uint32_t round = 0; second && round < ROUNDS; round++)
        run_round((obc_map_file *[]){first, second}, round, &redraws, &cells);
    if (redraws == 0 || cells == 0)
        obc_fail(&error, "no worker built anything");
    else
        printf("the workers finished %u scenes\n", (unsigned)redraws);
    return obc_cli_finish(error);
}
