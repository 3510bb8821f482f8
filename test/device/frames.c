/* Prints the hashes and counters of a sweep of cameras, searches and plans. The same source runs on
 * this machine and, under QEMU, on a Cortex-M33, and the two outputs must be equal. */
#include <stdio.h>

#include "base/checksum.h"
#include "obc/find.h"
#include "obcm/map.h"
#include "obcm/route.h"
#include "plans.h"
#include "render/overlay.h"
#include "scene/route.h"

enum { WIDTH_PX = 240, HEIGHT_PX = 320, FRAMES = 60 };

static bool read_file(void *file, uint64_t offset, void *buffer, uint32_t size)
{
    return fseek(file, (long)offset, SEEK_SET) == 0 && fread(buffer, 1, size, file) == size;
}

static obc_storage storage_of(const char *name)
{
    FILE *file = fopen(name, "rb");
    if (!file || fseek(file, 0, SEEK_END) != 0)
        return (obc_storage){0};
    return (obc_storage){read_file, file, (uint64_t)ftell(file)};
}

static obc_status draw_ride(obc_renderer *renderer, const obc_route *route, int32_t frame,
                            const obc_surface *surface)
{
    static obc_trail trail;
    static obc_follower follower;
    const obc_camera *camera = &renderer->viewport.camera;
    const obc_point at = {(int32_t)(camera->lon_ndeg / 1000), (int32_t)(camera->lat_ndeg / 1000)};
    if (frame == 0)
        obc_trail_init(&trail);
    obc_trail_add(&trail, at);
    obc_follower_update(&follower, route, at);
    const obc_overlay overlay = {
        .route = route,
        .skip_to_cm = frame % 3 == 0 ? follower.progress_cm : 0,
        .trail = &trail,
        .rider = {OBC_RIDER_MOVING, at, frame * 11000},
        .shows_labels = true,
        .shows_hud = true,
        .off_route_cm = follower.off_route_cm,
    };
    return obc_overlay_draw(renderer, &overlay, surface);
}

/* Fails if many give no route, since little would then be compared. */
static bool print_plans(obcm_map *map, const obc_route *ride)
{
    uint32_t routes = 0;
    for (uint32_t i = 0; i < SWEPT_PLANS; i++) {
        const uint32_t checksum = swept_plan(i, map, ride);
        printf("plan %lu\n", (unsigned long)checksum);
        routes += checksum != 0;
    }
    return routes >= SWEPT_PLANS * 3 / 4;
}

/* Returns a hash of what a search finds: by name, by kind, or ahead along the route. */
static uint32_t search(obcm_map *map, const obc_route *route, const obc_camera *camera,
                       int32_t frame)
{
    static const char *const texts[] = {"k", "Töölö", "mannerheim 12", "cafe e", NULL};
    static uint8_t memory[OBC_FINDER_BYTES];
    static obc_found found[8];
    const obc_find_request request = {
        .text = texts[frame % 5],
        .kinds = texts[frame % 5] ? 0 : OBC_FIND_BIT(OBC_FIND_WATER + frame % 4),
        .has_position = true,
        .position_udeg = {(int32_t)(camera->lon_ndeg / 1000), (int32_t)(camera->lat_ndeg / 1000)},
        .route = frame % 3 == 0 ? route : NULL,
        .from_cm = (uint32_t)frame * 1000,
        .corridor_m = 200,
        .results = found,
        .capacity = sizeof found / sizeof *found};
    obc_finder *finder = obc_finder_in(memory, sizeof memory);
    obc_find_start(finder, map, &request);
    uint32_t hash = 0;
    while (obc_find_step(finder) == OBC_FIND_WORKING)
        hash++;
    for (const obc_found *place = found; place < found + obc_find_count(finder); place++) {
        const uint32_t numbers[] = {place->kind, (uint32_t)place->at_udeg.x,
                                    (uint32_t)place->at_udeg.y, place->distance_cm,
                                    place->along_cm};
        hash = obc_checksum((const uint8_t *)numbers, sizeof numbers, hash);
        hash = obc_checksum((const uint8_t *)place->name, sizeof place->name, hash);
    }
    return hash;
}

int main(void)
{
    static obcm_map map;
    static obc_renderer renderer;
    static uint8_t cache[OBCM_CACHE_BYTES];
    static uint8_t pixels[WIDTH_PX * HEIGHT_PX];
    static obcr_file ride;
    static uint8_t route_cache[OBCM_MIN_CACHE_BYTES];
    if (obcm_open(&map, storage_of("sample.obcm"), cache, sizeof cache) != OBC_OK ||
        obcr_open(&ride, storage_of("ride.obcr"), route_cache, sizeof route_cache) != OBC_OK)
        return 1;

    obc_surface surface;
    obc_surface_init(&surface, OBC_PIXELS_RGB222, pixels, WIDTH_PX, HEIGHT_PX);
    obc_camera camera;
    obc_camera_init(&camera, WIDTH_PX, HEIGHT_PX);
    camera.mpp = 0.15F;
    for (int32_t i = 0; i < FRAMES; i++) {
        camera.lat_ndeg = obc_box_centre(map.scene.bounds).y * INT64_C(1000) + i * INT64_C(50021);
        camera.lon_ndeg = obc_box_centre(map.scene.bounds).x * INT64_C(1000) - i * INT64_C(70001);
        camera.mpp *= 1.1F;
        camera.heading_mdeg = i * 37013;
        /* Every fifth is the corner of a frame large enough to overflow the buffers. */
        camera.width_px = camera.height_px = i % 5 == 0 ? 1000 : HEIGHT_PX;
        if (obc_render_begin(&renderer, &map.scene, &camera,
                             i % 2 ? OBC_MODE_COMPLETE : OBC_MODE_BUDGET) != OBC_OK ||
            obc_render_draw(&renderer, &surface) != OBC_OK ||
            draw_ride(&renderer, &ride.route, i, &surface) != OBC_OK)
            return 1;
        const uint32_t places = search(&map, &ride.route, &camera, i);
        printf("%08lx drawn %lu dropped %lu found %08lx read %lu\n",
               (unsigned long)obc_checksum(pixels, sizeof pixels, 0),
               (unsigned long)renderer.stats.features_drawn,
               (unsigned long)renderer.stats.features_dropped, (unsigned long)places,
               (unsigned long)map.cache.counters.bytes_read);
    }
    return print_plans(&map, &ride.route) ? 0 : 1;
}
