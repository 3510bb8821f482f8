#include "support/drawing.h"

#include "base/ground.h"
#include "host/routes/course.h"

static void visit(void *source, const obc_query *query, obc_faults *faults)
{
    (void)faults;
    const test_scene *made = source;
    for (size_t i = 0; i < made->features.count; i++) {
        const test_feature *feature =
            &made->features.items[made->visits_backwards ? made->features.count - 1 - i : i];
        if (obc_region_touches(&query->region, feature->candidate.box))
            query->found(query->context, &feature->candidate);
    }
}

static obc_status decode(void *source, uint32_t lod, obc_token token, obc_geometry *geometry)
{
    (void)lod;
    test_scene *made = source;
    const test_feature *feature = &made->features.items[token];
    made->decode_count++;
    if (made->was_decoded)
        made->was_decoded[token] = true;
    /* The geometry is filled in even on failure, so that a test can show that the renderer does not
     * use it then. */
    geometry->count = feature->candidate.point_count;
    geometry->along_udeg = feature->along_udeg;
    memcpy(geometry->points, feature->points, geometry->count * sizeof(obc_point));
    memcpy(geometry->marks, feature->marks, geometry->count);
    return feature->decode_status;
}

static void scene_free(void *memory)
{
    test_scene *made = memory;
    vec_free(&made->features);
    g_free(made);
}

test_scene *scene_new(void)
{
    test_scene *made = keep(g_new0(test_scene, 1), scene_free);
    obc_scene_init(&made->scene);
    made->scene.source = made;
    made->scene.visit = visit;
    made->scene.decode = decode;
    made->scene.styles = made->styles;
    made->scene.background = 0;
    return made;
}

obc_style *scene_add_layer(test_scene *made, obc_kind kind, obc_rgb565 color, int16_t z)
{
    obc_style *style = &made->styles[made->scene.layer_count++];
    obc_style_init(style, kind, color);
    style->z = z;
    return style;
}

test_feature *scene_add(test_scene *made, uint16_t layer, const obc_point *points, uint32_t count)
{
    obc_box box = obc_box_empty();
    for (uint32_t i = 0; i < count; i++)
        box = obc_box_add(box, points[i]);
    vec_push(&made->features, (test_feature){
                                  .candidate = {made->features.count, box, count, layer, 0, 0},
                                  .points = keep(g_memdup2(points, count * sizeof *points), g_free),
                                  .marks = keep(g_malloc0(count), g_free),
                              });
    return &vec_last(&made->features);
}

test_feature *scene_add_box(test_scene *made, uint16_t layer, obc_box box)
{
    return scene_add(
        made, layer,
        (obc_point[]){box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}, 4);
}

static bool read_memory(void *context, uint64_t offset, void *buffer, uint32_t size)
{
    test_storage *card = context;
    const uint32_t read = card->reads++;
    require(offset + size <= card->size, "a read past the end");
    const bool fails = read >= card->fail_from && read < card->fail_to;
    memcpy(buffer, card->bytes + offset, fails ? size / 2 : size);
    return !fails;
}

obc_status map_reopen(test_map *loaded, uint32_t cache_bytes)
{
    void *cache = loaded->map.cache.memory;
    if (cache_bytes != loaded->map.cache.memory_bytes)
        cache = keep(g_malloc(cache_bytes), g_free);
    return obcm_open(&loaded->map,
                     (obc_storage){read_memory, &loaded->storage, loaded->storage.size}, cache,
                     cache_bytes);
}

test_map *map_load(const char *name)
{
    test_map *loaded = keep(g_new0(test_map, 1), g_free);
    loaded->storage.bytes = (uint8_t *)read_bytes(name, &loaded->storage.size);
    ck_assert_int_eq(map_reopen(loaded, OBCM_CACHE_BYTES), OBC_OK);
    return loaded;
}

test_map *map_of_sample(void)
{
    run("obcm-build \"$ROOT\"/examples/helsinki.osm.pbf -o sample.obcm");
    return map_load("sample.obcm");
}

test_route *route_in(byte_list file)
{
    test_route *made = keep(g_new0(test_route, 1), g_free);
    made->storage = (test_storage){.bytes = keep(file.items, free), .size = file.count};
    ck_assert_int_eq(obcr_open(&made->file,
                               (obc_storage){read_memory, &made->storage, made->storage.size},
                               made->cache, sizeof made->cache),
                     OBC_OK);
    return made;
}

test_route *route_of(obc_course *course)
{
    const byte_list file = obc_route_write(course);
    obc_course_clear(course);
    return route_in(file);
}

test_route *route_through(const obc_point *corners, size_t count, int32_t step_udeg)
{
    obc_course course = {0};
    vec_push(&course.points, (obc_trackpoint){corners[0], OBCM_NO_HEIGHT, true});
    for (size_t i = 1; i < count; i++) {
        const int64_t steps =
            MAX(obc_ground_distance_udeg(corners[i - 1], corners[i]) / (uint32_t)step_udeg, 1);
        for (int64_t j = 1; j <= steps; j++)
            vec_push(&course.points,
                     (obc_trackpoint){obc_point_between(corners[i - 1], corners[i], j, steps),
                                      OBCM_NO_HEIGHT, false});
    }
    return route_of(&course);
}

frame frame_new(int32_t width, int32_t height)
{
    frame made = {.width = width, .height = height};
    made.pixels = keep(g_new0(obc_rgb565, (size_t)width * (size_t)height), g_free);
    obc_surface_init(&made.surface,
                     G_BYTE_ORDER == G_LITTLE_ENDIAN ? OBC_PIXELS_RGB565_LE : OBC_PIXELS_RGB565_BE,
                     made.pixels, width, height);
    return made;
}

obc_camera camera_at(double lat, double lon, float mpp, double heading_deg, const frame *target)
{
    obc_camera camera;
    obc_camera_init(&camera, target->width, target->height);
    camera.lat_ndeg = llround(lat * 1e9);
    camera.lon_ndeg = llround(lon * 1e9);
    camera.mpp = mpp;
    camera.heading_mdeg = (int32_t)lround(heading_deg * 1000);
    return camera;
}

void draw(frame *target, const obc_scene *scene, obc_camera camera, obc_render_mode mode)
{
    static obc_renderer renderer;
    memset(&renderer, 0xA5, sizeof renderer);
    target->status = obc_render(&renderer, scene, &camera, mode, &target->surface);
    target->stats = renderer.stats;
}

size_t count_color(const frame *target, obc_rgb565 color)
{
    size_t count = 0;
    for (int32_t i = 0; i < target->width * target->height; i++)
        count += target->pixels[i] == color;
    return count;
}

size_t count_differences(const frame *a, const frame *b)
{
    size_t count = 0;
    for (int32_t i = 0; i < a->width * a->height; i++)
        count += a->pixels[i] != b->pixels[i];
    return count;
}
