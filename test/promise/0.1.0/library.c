/* Every public function, as a user of this release would call it. It runs in this folder. */
#include <obc.h>
#include <obc/st7789.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(fact)                                                                               \
    ((fact) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #fact), exit(1)))

enum { SIDE_PX = 200, LAKE = 0x1B, PAPER = 0x3E, MAGENTA = 0x33 };

static uint8_t map_memory[OBCM_MAP_BYTES], map_cache[OBCM_CACHE_BYTES],
    route_memory[OBCR_FILE_BYTES], route_cache[OBCR_MIN_CACHE_BYTES], trail_memory[OBC_TRAIL_BYTES],
    renderer_memory[OBC_RENDERER_BYTES];
static uint8_t pixels[SIDE_PX][SIDE_PX];
static obc_surface frame;
static obc_camera camera;
static obc_renderer *renderer;

static bool read_file(void *file, uint64_t offset, void *buffer, uint32_t size)
{
    return fseek(file, (long)offset, SEEK_SET) == 0 && fread(buffer, 1, size, file) == size;
}

static obc_storage storage_of(const char *name)
{
    FILE *file = fopen(name, "rb");
    EXPECT(file && fseek(file, 0, SEEK_END) == 0);
    return (obc_storage){.read = read_file, .context = file, .size_bytes = (uint64_t)ftell(file)};
}

static uint8_t pixel_at(int32_t lon_udeg, int32_t lat_udeg)
{
    const obc_point at = obc_frame_pixel_at(renderer, (obc_point){.x = lon_udeg, .y = lat_udeg});
    return pixels[at.y][at.x];
}

static const obc_scene *use_map(void)
{
    obcm_map *map = obcm_map_in(map_memory, sizeof map_memory);
    EXPECT(obcm_open(map, storage_of("ride.obcr"), map_cache, OBCM_MIN_CACHE_BYTES) ==
           OBC_ERR_NOT_A_MAP);
    EXPECT(obcm_open(map, storage_of("village.obcm"), map_cache, sizeof map_cache) == OBC_OK);
    char text[OBCM_THEME_NAME_BYTES + 1];
    bool is_covered = false;
    EXPECT(obcm_credit(map, text, sizeof text) == OBC_OK && strcmp(text, "Made up") == 0);
    EXPECT(obcm_theme_count(map) == 2 && obcm_theme_name(map, 1, text) == OBC_OK &&
           strcmp(text, "night") == 0);
    EXPECT(obcm_use_theme(map, 1) == OBC_OK && obcm_scene(map)->background == 0);
    EXPECT(obcm_use_theme(map, 2) == OBC_ERR_ARGUMENT && obcm_use_theme(map, 0) == OBC_OK);
    EXPECT(obcm_covers(map, (obc_point){2000, 2000}, &is_covered) == OBC_OK && is_covered);

    const obc_scene *scene = obcm_scene(map);
    EXPECT(scene->bounds.min.x == 0 && scene->bounds.max.y == 4000 &&
           scene->inks.colors[OBC_INK_ROUTE] == 0xF81F);
    EXPECT(obc_render(renderer, scene, &camera, OBC_MODE_BUDGET, &frame) == OBC_OK);
    EXPECT(pixel_at(600, 2500) == LAKE && pixel_at(1100, 2850) == PAPER);
    const obc_render_stats *stats = obc_frame_stats(renderer);
    EXPECT(stats->lod == 1 && stats->features_drawn >= 5 && stats->points_drawn > 0 &&
           stats->labels_drawn > 0 && stats->walks > 0);
    EXPECT(stats->features_dropped + stats->faults.capacity_drops +
               stats->faults.malformed_features + stats->faults.structural_failures +
               stats->route_faults.read_failures ==
           0);
    EXPECT(abs(obc_frame_position_at(renderer, (obc_point){0, 0}).y - 3990) < 5);
    return scene;
}

static void use_ride(const obc_scene *scene)
{
    obcr_file *file = obcr_file_in(route_memory, sizeof route_memory);
    EXPECT(obcr_open(file, storage_of("ride.obcr"), route_cache, sizeof route_cache) == OBC_OK);
    const obc_route *route = obcr_route(file);
    EXPECT(obc_route_length_cm(route) / 100 == 389);

    obc_follower follower;
    obc_follower_init(&follower, 0);
    EXPECT(obc_follower_update(&follower, route, (obc_point){1200, 1800}) == OBC_OK);
    EXPECT(follower.progress_cm / 100 == 111 && follower.off_route_cm / 100 == 11 &&
           follower.off_route_cm < OBC_OFF_ROUTE_CM);

    obc_trail *trail = obc_trail_in(trail_memory, sizeof trail_memory);
    obc_trail_add(trail, (obc_point){200, 1200});
    obc_trail_break(trail);
    obc_trail_add(trail, (obc_point){1200, 1800});

    obc_overlay overlay;
    obc_overlay_init(&overlay);
    overlay.route = route;
    overlay.detour = NULL;
    overlay.trail = trail;
    overlay.skip_from_cm = 100;
    overlay.skip_to_cm = 5000;
    overlay.rider =
        (obc_rider){.state = OBC_RIDER_MOVING, .position_udeg = {1200, 1800}, .course_mdeg = 90000};
    overlay.shows_labels = overlay.is_panning = false;
    overlay.shows_hud = true;
    overlay.off_route_cm = follower.off_route_cm;
    overlay.notice = "Hello";
    EXPECT(obc_render_begin(renderer, scene, &camera, OBC_MODE_COMPLETE) == OBC_OK);
    EXPECT(obc_render_draw(renderer, &frame) == OBC_OK &&
           obc_overlay_draw(renderer, &overlay, &frame) == OBC_OK);
    EXPECT(pixel_at(2300, 1900) == MAGENTA && pixel_at(3250, 1900) == PAPER);
}

static bool count_rows(void *count, const obc_push *push)
{
    uint8_t buffer[SIDE_PX];
    for (obc_row_span span = {0, 0}; obc_push_next_span(push, &span);
         *(int32_t *)count += span.row_count)
        EXPECT(obc_push_row(push, span.first_row, buffer)[0] ==
               push->frame->pixels[(size_t)span.first_row * SIDE_PX]);
    return true;
}

static bool count_bytes(void *count, uint8_t command, const uint8_t *data, uint32_t size)
{
    *(uint32_t *)count += command == 0x2C && data ? size : 0;
    return true;
}

static void use_display(void)
{
    obc_row_state rows[SIDE_PX];
    obc_display display;
    int32_t row_count = 0;
    EXPECT(obc_display_init(&display, &frame, rows,
                            (obc_presenter){.push = count_rows, .context = &row_count},
                            0) == OBC_OK);
    EXPECT(obc_display_present(&display, 0) && row_count == SIDE_PX);
    EXPECT(obc_display_present(&display, 0) && display.rows_sent == 0);
    EXPECT(obc_display_hold(&display, OBC_HOLD_MS) && display.rows_sent > 0);
    obc_display_invalidate(&display);
    EXPECT(obc_display_hold(&display, 0) && display.rows_sent == SIDE_PX);

    uint8_t band[OBC_ST7789_BAND_BYTES(SIDE_PX, 8)];
    uint32_t byte_count = 0;
    obc_st7789 panel;
    obc_st7789_init(&panel, count_bytes, &byte_count, band, sizeof band);
    panel.first_column = panel.first_row = 20;
    EXPECT(obc_st7789_start(&panel) &&
           obc_display_init(&display, &frame, rows, obc_st7789_presenter(&panel), 0) == OBC_OK);
    EXPECT(obc_display_present(&display, 0) && byte_count == SIDE_PX * SIDE_PX * 3 / 2);
}

static void visit(void *source, const obc_query *query, obc_faults *faults)
{
    EXPECT(source && faults && query->lod == 0 && query->region.box.min.x <= 0);
    query->found(query->context, &(obc_candidate){.token = 7,
                                                  .box = {{0, 2000}, {4000, 2000}},
                                                  .point_count = 2,
                                                  .layer = 0,
                                                  .bridge_level = OBC_MAX_BRIDGE_LEVEL,
                                                  .coarsest = 0});
}

static obc_status decode(void *source, uint32_t lod, obc_token token, obc_geometry *geometry)
{
    EXPECT(source && lod == 0 && token == 7 && geometry->capacity >= 2);
    geometry->points[0] = (obc_point){0, 2000};
    geometry->points[1] = (obc_point){4000, 2000};
    geometry->marks[0] = geometry->marks[1] = OBC_MARK_CUT;
    geometry->count = 2;
    geometry->along_udeg = 0;
    return OBC_OK;
}

static void count_red(void *count, int32_t x_px, int32_t y_px, int32_t length_px, obc_rgb565 color)
{
    EXPECT(x_px >= 0 && y_px >= 0);
    *(int32_t *)count += color == 0xF800 ? length_px : 0;
}

static void use_own_scene(void)
{
    static const obc_width_stop stop = {.mpp = 1, .px_q8 = 4 * 256};
    obc_style style;
    obc_style_init(&style, OBC_LINE, 0xF800);
    style.stops = &stop;
    style.stop_count = 1;
    style.priority = OBC_LOWEST_PRIORITY;
    style.category = OBC_CATEGORY_OTHER;
    style.pattern = OBC_PATTERN_NONE;
    style.is_dashed = style.has_color2 = style.has_arrows = false;

    obc_scene scene;
    obc_scene_init(&scene);
    scene.source = &scene;
    scene.visit = visit;
    scene.decode = decode;
    scene.styles = &style;
    scene.layer_count = 1;

    int32_t red = 0;
    obc_surface spans;
    obc_surface_init_spans(&spans, count_red, &red, SIDE_PX, SIDE_PX / 2);
    spans.left_px = 0;
    spans.top_px = SIDE_PX / 4;
    EXPECT(obc_render(renderer, &scene, &camera, OBC_MODE_BUDGET, &spans) == OBC_OK &&
           red == 4 * SIDE_PX);
    camera.hidden_categories = 1U << OBC_CATEGORY_OTHER;
    EXPECT(obc_render(renderer, &scene, &camera, OBC_MODE_BUDGET, &spans) == OBC_OK &&
           red == 4 * SIDE_PX);
    camera.mpp = OBC_MAX_MPP * 2;
    EXPECT(obc_render(renderer, &scene, &camera, OBC_MODE_BUDGET, &spans) == OBC_ERR_ARGUMENT);
}

int main(void)
{
    EXPECT(OBC_VERSION[0] && obc_status_text(OBC_ERR_READ)[0]);
    EXPECT(obc_row_bytes(OBC_PIXELS_MONO_MSB_FIRST, 9) == 2 &&
           obc_row_bytes(OBC_PIXELS_MONO_LSB_FIRST, 8) == 1 &&
           obc_row_bytes(OBC_PIXELS_RGB565_BE, 3) + obc_row_bytes(OBC_PIXELS_RGB565_LE, 3) == 12);
    renderer = obc_renderer_in(renderer_memory, sizeof renderer_memory);
    obc_surface_init(&frame, OBC_PIXELS_RGB222, pixels, SIDE_PX, SIDE_PX);
    obc_camera_init(&camera, SIDE_PX, SIDE_PX);
    camera.lat_ndeg = camera.lon_ndeg = OBC_NDEG_PER_DEGREE / 500;
    camera.mpp = 2.2264F;
    camera.heading_mdeg = 0;
    camera.anchor_x = camera.anchor_y = 0.5F;
    camera.pixel_ratio = 1;
    camera.shape = OBC_SHAPE_RECTANGLE;

    use_ride(use_map());
    use_display();
    use_own_scene();
    return 0;
}
