#include "tiles.h"

#include <math.h>
#include <sys/stat.h>

#include "base/ground.h"
#include "host/frames/chart_keys.h"
#include "host/os/parallel.h"
#include "host/os/path.h"
#include "host/os/progress.h"
#include "host/style/source.h"
#include "tiles/store.h"

#define MOST_TILES UINT64_C(1000000000)
enum { HUGE_JOB_TILES = 1000000, STAMP_DIGITS = 16, MOST_MARGIN_PX = 128 };

typedef struct {
    painter drawing;
    GByteArray *png;
} tile_worker;

typedef struct {
    paint_source source;
    obc_frame_spec spec;
    bool skips_blank_tiles;
    const char *stamp;
    const tile_store *kind;
    void *store;
    tile_worker *workers;

    GMutex lock; /* for all below */
    pyramid tiles;
    uint64_t count;
    uint64_t taken;
    uint64_t written;
    uint64_t found;
    bool has_failed;
} tile_job;

/* A style that marks the ground without data thereby says that all other ground has some. */
static bool marks_no_data(const obc_scene *scene)
{
    bool marks = false;
    for (uint32_t i = 0; i < scene->layer_count; i++)
        marks |= obc_style_marks_no_data(&scene->styles[i]);
    return marks;
}

static obc_frame_spec spec_of(const tile_job *job, tile_id tile)
{
    obc_frame_spec spec = job->spec;
    spec.zoom = tile.zoom + log2(spec.scale);
    spec.lon_deg = ldexp(tile.x + 0.5, -(int)tile.zoom) * 360 - 180;
    spec.lat_deg = atan(sinh(G_PI * (1 - ldexp(2 * tile.y + 1, -(int)tile.zoom)))) * 180 / G_PI;
    return spec;
}

static bool is_blank(const obc_frame_context *context)
{
    const obc_image *image = &context->picture.image;
    return obc_rgb_load(image->rgb) == obc_rgb888_from_565(context->file->scene->background) &&
           memcmp(image->rgb, image->rgb + 3,
                  3 * ((size_t)image->width_px * image->height_px - 1)) == 0;
}

static void append_png(void *worker, GBytes *bytes)
{
    g_byte_array_append(((tile_worker *)worker)->png, g_bytes_get_data(bytes, NULL),
                        (guint)g_bytes_get_size(bytes));
}

/* Returns whether it wrote one. */
static bool draw_tile(tile_job *job, tile_worker *worker, tile_id tile)
{
    painter *drawing = &worker->drawing;
    const obc_frame_spec spec = spec_of(job, tile);
    obc_frame_record frame = {0};
    worker->png = g_byte_array_new();
    painter_draw(drawing, &job->source, &spec, (obc_png_target){append_png, worker, job->stamp},
                 &frame);
    g_autoptr(GBytes) png = g_byte_array_free_to_bytes(worker->png);
    g_free(frame.name);
    if (drawing->error || !obc_frame_blame_damage(drawing->context, &spec, &drawing->error))
        return false;
    const bool is_kept = !job->skips_blank_tiles || !is_blank(drawing->context);
    return job->kind->put(job->store, tile, is_kept ? png : NULL, frame.hash, &drawing->error) &&
           is_kept;
}

static void run_worker(void *data, size_t index, uint32_t thread)
{
    (void)thread;
    tile_job *job = data;
    tile_worker *worker = &job->workers[index];
    GError **error = &worker->drawing.error;
    tile_id tile;
    g_mutex_lock(&job->lock);
    while (!job->has_failed && pyramid_next(&job->tiles, &tile)) {
        obc_progress_set((double)job->taken++ / (double)job->count);
        g_mutex_unlock(&job->lock);
        const bool is_found = job->kind->has(job->store, tile, error);
        const bool is_written = !is_found && !*error && draw_tile(job, worker, tile);
        g_mutex_lock(&job->lock);
        job->found += is_found;
        job->written += is_written;
        job->has_failed |= *error != NULL;
    }
    g_mutex_unlock(&job->lock);
}

/* Only our own format has a checksum of the whole map, so another map is known by its date. */
static char *make_stamp(const tile_job *job)
{
    const render_options *options = job->source.options;
    const obc_map_file *map = job->source.map;
    struct stat file = {0};
    if (!map->format->is_ours)
        fstat(map->descriptor, &file);
    g_autoptr(GError) ignored = NULL;
    g_autoptr(cJSON) style =
        options->style ? style_source_load(options->style, &ignored)
                       : (job->source.library ? obc_chart_keys_json(&job->spec.chart) : NULL);
    g_autofree char *style_text = style ? cJSON_PrintUnformatted(style) : g_strdup("");
    g_autofree char *facts = g_strdup_printf(
        "%s %u %ju %jd %g %u %d %s", OBC_VERSION, obcm_id(&map->map), (uintmax_t)map->size_bytes,
        (intmax_t)file.st_mtime, job->spec.scale, job->spec.theme, options->engine, style_text);
    char *stamp = g_compute_checksum_for_string(G_CHECKSUM_SHA256, facts, -1);
    stamp[STAMP_DIGITS] = '\0';
    return stamp;
}

static bool count_tiles(tile_job *job, obc_box limit_udeg, GError **error)
{
    const render_options *options = job->source.options;
    obc_map_file *map = job->source.map;
    /* Where the map just ends, a name at its edge reaches into the next tile. */
    const pyramid_plan plan = {options->first_zoom, options->last_zoom, limit_udeg,
                               job->skips_blank_tiles ? MOST_MARGIN_PX : 0, options->frames.part};
    if (!obc_map_file_is_whole(map, error) || !pyramid_open(&job->tiles, map, plan, error))
        return false;
    g_autofree char *bounds = obc_bounds_text(map->scene->bounds);
    if (pyramid_count(&job->tiles, &job->count) == 0)
        return obc_fail(error, "%s has no data within the --bbox; its bounds are %s", map->path,
                        bounds);
    g_autofree char *count = obc_count_text(job->count, "tile");
    if (job->count > MOST_TILES)
        return obc_misuse(error,
                          "this would be %s, and a run writes at most a billion; use a lower zoom, "
                          "--bbox or --part",
                          count);
    (job->count >= HUGE_JOB_TILES ? obc_warn : obc_note)("Drawing %s%s, at zoom %u to %u",
                                                         job->skips_blank_tiles ? "up to " : "",
                                                         count, plan.first_zoom, plan.last_zoom);
    return true;
}

static obc_rgb888 background_of(const tile_job *job)
{
    obc_map_file *map = job->source.map;
    if (job->source.restyle)
        obc_restyle_apply(job->source.restyle, job->spec.theme, &map->map);
    else
        map->format->use_theme(map, job->spec.theme);
    const obc_library *library = job->source.library;
    return library ? obc_library_rgb(library, obc_frame_spec_chart(&job->spec).palette,
                                     obc_library_color(library, "NODTA"))
                   : obc_rgb888_from_565(map->scene->background);
}

static bool draw_all(tile_job *job, const char *path, obc_box limit_udeg, GError **error)
{
    const render_options *options = job->source.options;
    obc_map_file *map = job->source.map;
    g_autofree char *credit = obc_map_file_section(map, OBCM_SECTION_CREDIT, error);
    if (!credit)
        return false;
    g_autofree char *valid_credit = g_utf8_make_valid(credit, -1);
    g_autofree char *attribution = g_markup_escape_text(valid_credit, -1);
    const obc_box shown =
        obc_box_intersection(map->scene->bounds, obc_box_near(limit_udeg, map->scene->bounds));
    const tile_set set = {job->spec.name,
                          attribution,
                          job->stamp,
                          obc_box_is_empty(shown) || !options->camera.has_box ? map->scene->bounds
                                                                              : shown,
                          options->first_zoom,
                          options->last_zoom,
                          (uint32_t)job->spec.width_px,
                          background_of(job)};
    job->store = job->kind->open(path, &set, error);
    if (!job->store)
        return false;

    g_autofree tile_worker *workers = job->workers = g_new0(tile_worker, options->jobs);
    obc_progress_stage("tiles", 1);
    obc_parallel_for(options->jobs, options->jobs, run_worker, job);
    obc_progress_finish();
    for (uint32_t i = 0; i < options->jobs; i++)
        painter_close(&workers[i].drawing, error);
    job->kind->close(job->store, error);
    return !*error;
}

bool tiles_draw(paint_source source, const obc_frame_spec *look, GError **error)
{
    const char *given = source.options->frames.output_path;
    const char *path = given ? given : "tiles";
    const obc_box world = {{-OBC_HALF_TURN_UDEG, -OBC_POLE_UDEG},
                           {OBC_HALF_TURN_UDEG, OBC_POLE_UDEG}};
    const obc_box limit_udeg = look->aim == OBC_AIM_BOX ? look->box_udeg : world;
    tile_job job = {.source = source,
                    .spec = *look,
                    .skips_blank_tiles = !marks_no_data(source.map->scene),
                    .kind = obc_path_has_ending(path, ".mbtiles") ? &TILE_DATABASE : &TILE_FOLDER};
    job.spec.aim = OBC_AIM_POSITION;
    job.spec.zoom_kind = OBC_ZOOM_GIVEN;
    job.spec.width_px = job.spec.height_px = (int32_t)(OBC_TILE_PX * look->scale);
    job.spec.supersample = 2 * look->scale <= OBC_MAX_PIXEL_RATIO ? 2 : 1;
    job.spec.cuts_labels = true;
    g_autofree char *stamp = make_stamp(&job);
    job.stamp = stamp;
    if (count_tiles(&job, limit_udeg, error) && draw_all(&job, path, limit_udeg, error)) {
        g_autofree char *written = obc_count_text(job.written, "tile");
        g_autofree char *found = obc_count_text(job.found, "tile");
        obc_note("Wrote %s to %s%s%s%s", written, path, job.found > 0 ? ", and kept " : "",
                 job.found > 0 ? found : "", job.found > 0 ? " from before" : "");
    }
    pyramid_clear(&job.tiles);
    return !*error;
}
