/* The Cairo peer. Draws what driver/drawing.py describes, saves the picture, and prints its best
 * time in microseconds. */
#include <cairo.h>
#include <math.h>

#include "clock.h"
#include "host/codec/json.h"
#include "host/os/cli.h"
#include "host/os/vec.h"

typedef struct {
    double x_px;
    double y_px;
    bool starts_path;
    bool ends_feature;
} vertex;

typedef struct {
    uint32_t rgb;
    int width_px; /* 0 fills */
    VEC(vertex) vertices;
} paint_step;

typedef struct {
    int width_px;
    int height_px;
    uint32_t background_rgb;
    VEC(paint_step) steps;
} drawing;

/* Neither is always the faster, so Cairo is timed with both. */
typedef enum { PATH_PER_FEATURE, PATH_PER_STEP } grouping;

static int integer_at(const cJSON *object, const char *key)
{
    return (int)cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

static void read_feature(paint_step *step, const cJSON *feature)
{
    const cJSON *path = NULL;
    const cJSON *point = NULL;
    cJSON_ArrayForEach (path, feature) {
        cJSON_ArrayForEach (point, path) {
            vec_push(&step->vertices, (vertex){
                                          .x_px = cJSON_GetArrayItem(point, 0)->valuedouble,
                                          .y_px = cJSON_GetArrayItem(point, 1)->valuedouble,
                                          .starts_path = point == path->child,
                                          .ends_feature = !point->next && !path->next,
                                      });
        }
    }
}

static drawing read_drawing(const cJSON *json)
{
    drawing picture = {.width_px = integer_at(json, "width_px"),
                       .height_px = integer_at(json, "height_px"),
                       .background_rgb = (uint32_t)integer_at(json, "background_rgb")};
    const cJSON *entry = NULL;
    const cJSON *feature = NULL;
    cJSON_ArrayForEach (entry, cJSON_GetObjectItem(json, "steps")) {
        paint_step step = {.rgb = (uint32_t)integer_at(entry, "rgb"),
                           .width_px = integer_at(entry, "width_px")};
        cJSON_ArrayForEach (feature, cJSON_GetObjectItem(entry, "features"))
            read_feature(&step, feature);
        vec_push(&picture.steps, step);
    }
    return picture;
}

static void drawing_clear(drawing *picture)
{
    for (size_t i = 0; i < picture->steps.count; i++)
        vec_free(&picture->steps.items[i].vertices);
    vec_free(&picture->steps);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(drawing, drawing_clear)

static void set_color(cairo_t *cairo, uint32_t rgb)
{
    cairo_set_source_rgb(cairo, (rgb >> 16) / 255.0, (rgb >> 8 & 0xFF) / 255.0,
                         (rgb & 0xFF) / 255.0);
}

/* Holes wind against their shells, so areas that overlap may share a path. */
static void draw_step(cairo_t *cairo, const paint_step *step, grouping paths)
{
    void (*const paint)(cairo_t *) = step->width_px > 0 ? cairo_stroke : cairo_fill;
    set_color(cairo, step->rgb);
    cairo_set_line_width(cairo, step->width_px);
    for (size_t i = 0; i < step->vertices.count; i++) {
        const vertex *at = &step->vertices.items[i];
        if (at->starts_path)
            cairo_move_to(cairo, at->x_px, at->y_px);
        else
            cairo_line_to(cairo, at->x_px, at->y_px);
        if (paths == PATH_PER_FEATURE ? at->ends_feature : i + 1 == step->vertices.count)
            paint(cairo);
    }
}

static void draw(cairo_t *cairo, const drawing *picture, grouping paths)
{
    set_color(cairo, picture->background_rgb);
    cairo_paint(cairo);
    for (size_t i = 0; i < picture->steps.count; i++)
        draw_step(cairo, &picture->steps.items[i], paths);
    cairo_surface_flush(cairo_get_target(cairo));
}

static double best_time_us(cairo_t *cairo, const drawing *picture, grouping paths, int64_t runs)
{
    double best_us = G_MAXDOUBLE;
    for (int64_t run = 0; run < runs; run++) {
        const double start_us = now_us();
        draw(cairo, picture, paths);
        best_us = fmin(best_us, now_us() - start_us);
    }
    return best_us;
}

static bool measure(const char *json_path, int64_t runs, const char *png_path, GError **error)
{
    g_autoptr(cJSON) json = obc_json_load(json_path, error);
    if (!json)
        return false;
    g_auto(drawing) picture = read_drawing(json);
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, picture.width_px, picture.height_px);
    cairo_t *cairo = cairo_create(surface);
    cairo_set_antialias(cairo, CAIRO_ANTIALIAS_NONE);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);

    const double per_feature_us = best_time_us(cairo, &picture, PATH_PER_FEATURE, runs);
    const double per_step_us = best_time_us(cairo, &picture, PATH_PER_STEP, runs);
    printf("%.1f\n", fmin(per_feature_us, per_step_us));
    draw(cairo, &picture, per_feature_us < per_step_us ? PATH_PER_FEATURE : PATH_PER_STEP);

    cairo_status_t status = cairo_status(cairo);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_write_to_png(surface, png_path);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    return status == CAIRO_STATUS_SUCCESS ||
           obc_fail(error, "%s: %s", png_path, cairo_status_to_string(status));
}

int main(int argc, char **argv)
{
    g_set_prgname("bench-cairo");
    GError *error = NULL;
    int64_t runs = 0;
    if (argc != 4)
        obc_set_error(&error, OBC_MISUSED, "expected DRAWING.json RUNS OUTPUT.png");
    else if (obc_cli_integer("RUNS", argv[2], 1, 1000, &runs, &error))
        measure(argv[1], runs, argv[3], &error);
    return obc_cli_finish(error);
}
