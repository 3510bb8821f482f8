/* Other people's panels, and what the public headers offer those who port to them. */
#include "obc.h"
#include "support/drawing.h"
#include "support/pictures.h"

enum { WIDTH = 203, HEIGHT = 150, ROW_BYTES = (WIDTH + 7) / 8 };

static obc_renderer renderer;

static bool is_white(const obc_surface *surface, int32_t x, int32_t y)
{
    const uint8_t byte = surface->pixels[(size_t)y * surface->stride_bytes + (size_t)x / 8];
    return byte >> (surface->format == OBC_PIXELS_MONO_LSB_FIRST ? x % 8 : 7 - x % 8) & 1;
}

static obc_camera in_helsinki(void)
{
    return camera_at(60.1725, 24.9455, 1.1F, 20, &(frame){.width = WIDTH, .height = HEIGHT});
}

TEST(mono_tiles_of_either_bit_order_equal_the_whole_and_spare_what_is_round_them)
{
    const obc_scene *scene = &map_of_sample()->map.scene;
    const obc_camera camera = in_helsinki();
    uint8_t pixels[HEIGHT * ROW_BYTES];
    obc_surface whole;
    obc_surface_init(&whole, OBC_PIXELS_MONO_MSB_FIRST, pixels, WIDTH, HEIGHT);
    ck_assert_int_eq(obc_render(&renderer, scene, &camera, OBC_MODE_COMPLETE, &whole), OBC_OK);

    for (int32_t trial = 0; trial < 60; trial++) {
        uint8_t bytes[HEIGHT * ROW_BYTES];
        const bool was_white = trial % 3 == 0;
        memset(bytes, was_white ? 0xFF : 0, sizeof bytes);
        obc_surface tile = {trial % 2 ? OBC_PIXELS_MONO_MSB_FIRST : OBC_PIXELS_MONO_LSB_FIRST,
                            bytes,
                            ROW_BYTES,
                            .left_px = random_in(0, 100),
                            .top_px = random_in(0, 70),
                            .width_px = random_in(1, 100),
                            .height_px = random_in(1, 70)};
        obc_render(&renderer, scene, &camera, OBC_MODE_COMPLETE, &tile);
        for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
            const obc_point at = {i % WIDTH, i / WIDTH};
            const bool is_inside = at.x < tile.width_px && at.y < tile.height_px;
            require(is_white(&tile, at.x, at.y) ==
                        (is_inside ? is_white(&whole, at.x + tile.left_px, at.y + tile.top_px)
                                   : was_white),
                    "tile %d differs at %d, %d", trial, at.x, at.y);
        }
    }
}

static int32_t black_pixels(const test_scene *made)
{
    uint8_t pixels[32 * 4];
    obc_surface surface;
    obc_surface_init(&surface, OBC_PIXELS_MONO_LSB_FIRST, pixels, 32, 32);
    const obc_camera camera = camera_at(0, 0, TEN_UDEG_MPP, 0, &(frame){.width = 32, .height = 32});
    obc_render(&renderer, &made->scene, &camera, OBC_MODE_COMPLETE, &surface);
    int32_t count = 0;
    for (int32_t i = 0; i < 32 * 32; i++)
        count += !is_white(&surface, i % 32, i / 32);
    return count;
}

TEST(in_mono_an_area_is_as_dark_as_its_grey_and_a_thin_line_is_solid)
{
    test_scene *areas = scene_new();
    obc_style *fill = scene_add_layer(areas, OBC_AREA, 0, 0);
    scene_add_box(areas, 0, (obc_box){{-900, -900}, {900, 900}});
    for (uint32_t grey = 0; grey <= 255; grey += 17) {
        fill->color = obc_rgb565_from_888(grey * 0x010101);
        assert_near(black_pixels(areas) / 1024.0, 1 - grey / 255.0, grey % 255 ? 0.05 : 0);
    }
    test_scene *lines = scene_new();
    lines->scene.background = 0xFFFF;
    scene_add_layer(lines, OBC_LINE, obc_rgb565_from_888(0xAAAAAA), 0)->weight_q8 = 1;
    scene_add(lines, 0, (obc_point[]){{-900, 5}, {900, 5}}, 2);
    ck_assert_int_eq(black_pixels(lines), 32);
    lines->scene.background = 0;
    ck_assert_int_eq(black_pixels(lines), 1024 - 32);
}

#define HUD_KEYS                                                                                   \
    "'lat': 60.1725, 'lon': 24.9455, 'route': '%s/examples/ride.gpx', 'detour': {'skip_m': [700, " \
    "1200]}, 'rider': true, 'pan': true, 'labels': false, 'size': [%d, %d], 'scale': %g, "         \
    "'shape': '%s'"

static const struct {
    int32_t side_px;
    double scale;
    double ink_px;
} WATCHES[] = {{240, 1, 1700}, {360, 1.5, 3800}, {480, 2, 6800}, {240, 1.5, 2600}, {176, 1, 1000}};

/* On a blank map, whatever the rim cut off the HUD would be missing from the count. */
TEST_EACH(a_round_screen_shows_all_of_the_hud, WATCHES)
{
    write_text("blank.json", "{'layers': [{'name': 'a', 'match': {'railway': 'tram'}, 'geometry': "
                             "'line', 'color': '#FFF'}], 'overlays': {'hud': '#0F0', 'rider': "
                             "'#F00', 'route': '#FFF', 'skipped': '#FFF', 'waypoint': '#FFF'}}");
    run("obcm-build -q $ROOT/examples/helsinki.osm.pbf --style blank.json -o blank.obcm");
    const int32_t side = WATCHES[_i].side_px;
    const photo square = shoot("blank.obcm", format(HUD_KEYS, g_getenv("ROOT"), side, side,
                                                    WATCHES[_i].scale, "rectangle"));
    const photo round = shoot(
        "blank.obcm", format(HUD_KEYS, g_getenv("ROOT"), side, side, WATCHES[_i].scale, "round"));
    obc_box box;
    const double ink = (double)find_color(square.image, 0x00FF00, &box);
    assert_near(ink / WATCHES[_i].ink_px, 1, 0.3);
    assert_near(find_color(round.image, 0x00FF00, &box), ink, ink / 50);
    const double border = (double)find_color(square.image, 0xFF0000, &box);
    assert_near(find_color(round.image, 0xFF0000, &box), border, border / 100);
    assert_near((double)find_color(round.image, 0, &box) / side / side, 1 - G_PI / 4, 0.005);
}

static double box_side(const cJSON *label, int index)
{
    return cJSON_GetArrayItem(member(label, "box"), index)->valuedouble;
}

/* Rounding decides whether a label that touches the frame's edge is shown. */
static void assert_has_inner_labels(photo taken, photo other, double side_px)
{
    for (const cJSON *label = member(other.stats, "labels")->child; label; label = label->next) {
        if (fmin(box_side(label, 0), box_side(label, 1)) > 2 &&
            fmax(box_side(label, 0) + box_side(label, 2), box_side(label, 1) + box_side(label, 3)) <
                side_px - 2)
            assert_has(label_texts(taken), format("%s;", member(label, "text")->valuestring));
    }
}

TEST(labels_keep_inside_a_round_screen_and_grow_with_a_dense_one)
{
    map_of_sample();
    const char *place = "'lat': 60.169, 'lon': 24.944";
    const photo square = shoot("sample.obcm", format("%s, 'mpp': 2, 'size': [400, 400]", place));
    const photo round =
        shoot("sample.obcm", format("%s, 'mpp': 2, 'size': [400, 400], 'shape': 'round'", place));
    const photo dense =
        shoot("sample.obcm", format("%s, 'mpp': 1, 'size': [800, 800], 'scale': 2", place));
    ck_assert_double_lt(number(round.stats, "labels_drawn"), number(square.stats, "labels_drawn"));
    ck_assert_int_ge(cJSON_GetArraySize(member(round.stats, "labels")), 3);
    for (const cJSON *label = member(round.stats, "labels")->child; label; label = label->next) {
        for (int corner = 0; corner < 4; corner++)
            ck_assert_double_le(
                hypot(box_side(label, 0) + (corner & 1) * box_side(label, 2) - 200,
                      box_side(label, 1) + (corner >> 1) * box_side(label, 3) - 200),
                200);
    }
    assert_has_inner_labels(dense, square, 400);
    assert_has_inner_labels(square, dense, 800);
    assert_near(box_side(member(dense.stats, "labels")->child, 2),
                2 * box_side(member(square.stats, "labels")->child, 2), 4);
}

TEST(objects_take_any_buffer_that_is_large_enough)
{
    test_map *loaded = map_of_sample();
    uint8_t *memory = keep(g_malloc(OBC_RENDERER_BYTES + 1), g_free);
    ck_assert(!obc_renderer_in(memory, OBC_RENDERER_BYTES - 1) &&
              !obcm_map_in(memory, OBCM_MAP_BYTES - 1) && !obcr_file_in(NULL, OBCR_FILE_BYTES) &&
              !obc_trail_in(memory, OBC_TRAIL_BYTES - 1));
    const obc_camera camera = in_helsinki();
    ck_assert_int_eq(obcm_open(NULL, loaded->map.cache.storage, memory, OBCM_CACHE_BYTES),
                     OBC_ERR_ARGUMENT);
    ck_assert_int_eq(obc_render_begin(NULL, &loaded->map.scene, &camera, OBC_MODE_BUDGET),
                     OBC_ERR_ARGUMENT);

    obc_renderer *placed = obc_renderer_in(memory + 1, OBC_RENDERER_BYTES);
    ck_assert_uint_eq((uintptr_t)placed % _Alignof(obc_renderer), 0);
    ck_assert_int_eq(obc_render_begin(placed, obcm_scene(&loaded->map), &camera, OBC_MODE_BUDGET),
                     OBC_OK);
    const obc_point corner = obc_frame_position_at(placed, (obc_point){7, 9});
    ck_assert(obc_point_equal(obc_frame_pixel_at(placed, corner), (obc_point){7, 9}));
    ck_assert_int_eq(obc_frame_pixel_at(placed, (obc_point){24945500, 60172500}).x, WIDTH / 2);

    char credit[64];
    obcm_credit(&loaded->map, credit, sizeof credit);
    ck_assert(g_str_has_prefix(credit, "© OpenStreetMap"));
    obcm_credit(&loaded->map, credit, 2);
    ck_assert_str_eq(credit, "");
    obcm_credit(&loaded->map, credit, 3);
    ck_assert_str_eq(credit, "©");
}
