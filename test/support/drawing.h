/* Scenes made in memory, maps read from memory, and frames to draw them into. */
#ifndef TEST_DRAWING_H
#define TEST_DRAWING_H

#include "host/routes/course_file.h"
#include "obcm/map.h"
#include "obcm/route.h"
#include "render/renderer.h"
#include "support/harness.h"

/* At this scale and latitude 0, a pixel is 10 microdegrees. */
#define TEN_UDEG_MPP 1.1132F

typedef struct {
    obc_candidate candidate;
    obc_point *points;
    uint8_t *marks;
    uint32_t along_udeg;
    obc_status decode_status;
} test_feature;

/* This is a scene that shares no code with the OBCM reader, so the renderer can be tested without a
 * map. */
typedef struct {
    obc_scene scene;
    obc_style styles[16];
    VEC(test_feature) features;
    bool visits_backwards;
    uint32_t decode_count;
    bool *was_decoded; /* by token, if the test provides it */
} test_scene;

test_scene *scene_new(void);
obc_style *scene_add_layer(test_scene *made, obc_kind kind, obc_rgb565 color, int16_t z);
test_feature *scene_add(test_scene *made, uint16_t layer, const obc_point *points, uint32_t count);
test_feature *scene_add_box(test_scene *made, uint16_t layer, obc_box box);

typedef struct {
    uint8_t *bytes;
    size_t size;
    uint32_t reads;
    uint32_t fail_from; /* the reads with these numbers fail */
    uint32_t fail_to;
} test_storage;

typedef struct {
    obcm_map map;
    test_storage storage;
} test_map;

test_map *map_load(const char *name);
obc_status map_reopen(test_map *loaded, uint32_t cache_bytes);

/* Builds the Helsinki sample in the default style as sample.obcm, and opens it. */
test_map *map_of_sample(void);

typedef struct {
    obcr_file file;
    test_storage storage;
    uint8_t cache[OBCM_MIN_CACHE_BYTES];
} test_route;

/* Opens a route's bytes, and takes them over. */
test_route *route_in(byte_list file);

/* Compiles a GPX's points, and frees them. */
test_route *route_of(obc_course *course);

/* Returns a route of one segment through these corners, with a point every `step_udeg` between
 * them. */
test_route *route_through(const obc_point *corners, size_t count, int32_t step_udeg);

typedef struct {
    int32_t width;
    int32_t height;
    obc_rgb565 *pixels;
    obc_surface surface;
    obc_render_stats stats;
    obc_status status;
} frame;

frame frame_new(int32_t width, int32_t height);
obc_camera camera_at(double lat, double lon, float mpp, double heading_deg, const frame *target);
void draw(frame *target, const obc_scene *scene, obc_camera camera, obc_render_mode mode);

static inline obc_rgb565 pixel(const frame *target, int32_t x, int32_t y)
{
    return target->pixels[y * target->width + x];
}

size_t count_color(const frame *target, obc_rgb565 color);
size_t count_differences(const frame *a, const frame *b);

#endif
