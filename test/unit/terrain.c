/* Heights, contours and shading, against the made-up ground that they come from. */
#include "base/checksum.h"
#include "base/ground.h"
#include "geometry/paths.h"
#include "scene/contours.h"
#include "scene/spline.h"
#include "support/drawing.h"
#include "support/hills.h"
#include "support/sketch.h"

#define CONTOURS(keys)                                                                             \
    "{'name': 'index', 'geometry': 'line', 'color': '#F00', 'label': 'ele', 'z': 1, " keys         \
    "'match': {'ele': {'multiple_of': 100}}},"                                                     \
    "{'name': 'contour', 'geometry': 'line', 'color': '#00F', 'z': 1, 'width_px': 1, 'match': "    \
    "{'ele': {'multiple_of': 50}}}"
#define TOWNS "{'name': 'town', 'geometry': 'point', 'label': 'name', 'match': {'place': '*'}}"
#define PLAIN "{'layers': [" CONTOURS("'width_px': 1, ") "," TOWNS "]}"
#define SHADED(keys)                                                                               \
    "{'background': '#AFA', 'relief': {'shadow': '#AAA', 'light': '#FFF'}, 'layers': [" CONTOURS(  \
        keys) "]}"

enum { RED = 0xF800, BLUE = 0x001F };

/* The map lies around 0.5 degrees south and east. */
static test_map *build_hills(ground_function ground, const char *style, const char *more)
{
    write_tile("S01E000.hgt", 0, -1, 1201, ground);
    write_text("style.json", style);
    run(format(
        "obcm-build -q S01E000.hgt %s --style style.json --bbox 0.4,-0.6,0.6,-0.4 -o hills.obcm",
        more));
    return map_load("hills.obcm");
}

static obc_camera random_camera(const frame *target, int32_t least_octave, int32_t most_octave)
{
    return camera_at(-0.5 + random_in(-9999, 9999) / 3e5, 0.5 + random_in(-9999, 9999) / 3e5,
                     exp2f((float)random_in(100 * least_octave, 100 * most_octave) / 100),
                     random_in(0, 3599) / 10.0, target);
}

/* Each sample differs from its neighbours by up to the whole range, and one in fifty is a void. */
static double jagged_m(double x, double y)
{
    const uint32_t hash = obc_scramble((uint32_t)lrint(x * 1.2) * 7919U + (uint32_t)lrint(y * 1.2));
    return hash % 50 == 0 ? (double)NAN : (double)(hash / 50 % (y < -500 ? 9500 : 30)) - 500;
}

TEST(a_height_is_that_between_the_four_samples_around_it)
{
    test_map *loaded = build_hills(jagged_m, PLAIN, "");
    int32_t height_cm = 0;
    for (int i = 0; i < 20000; i++) {
        /* A quarter of the positions are samples, which must come back exactly. */
        const int32_t grain = i % 4 ? 1 : 2500;
        const obc_point at = {random_in(400000, 600000) / grain * grain,
                              random_in(-600000, -400000) / grain * grain};
        const double column = at.x * 1.2e-3 + 1e-9;
        const double row = at.y * 1.2e-3 + 1e-9;
        double sum_m = 0;
        double known = 0;
        for (int j = 0; j < 4; j++) {
            const int east = j % 2;
            const int north = j / 2;
            const double weight =
                fabs(1 - east - (column - floor(column))) * fabs(1 - north - (row - floor(row)));
            const double sample_m =
                jagged_m((floor(column) + east) / 1.2, (floor(row) + north) / 1.2);
            sum_m += isnan(sample_m) ? 0 : sample_m * weight;
            known += isnan(sample_m) ? 0 : weight;
        }
        ck_assert(obcm_height_at(&loaded->map, at, &height_cm) == OBC_OK);
        if (known < 0.49)
            require(height_cm == OBCM_NO_HEIGHT, "a height in a void at %d, %d", at.x, at.y);
        else if (known > 0.51)
            assert_near(height_cm / 100.0, sum_m / known,
                        grain > 1        ? 0.001
                        : at.y < -499000 ? 90
                                         : 0.4);
    }
    ck_assert(obcm_height_at(&loaded->map, (obc_point){700000, -500000}, &height_cm) == OBC_OK &&
              height_cm == OBCM_NO_HEIGHT);
    ck_assert_int_eq(obcm_height_at(NULL, (obc_point){0, 0}, &height_cm), OBC_ERR_ARGUMENT);
}

static double ramp_m(double x, double y)
{
    return 10 * (remainder(x - 180000, 360000) + y - 75500) + 1000;
}

TEST(a_refined_patch_has_the_heights_of_its_single_corners_among_voids)
{
    test_map *loaded = build_hills(jagged_m, PLAIN, "");
    const obc_scene *scene = &loaded->map.scene;
    obc_faults faults = {0};
    obc_terrain_layer layer;
    ck_assert(obc_terrain_next_layer(scene, scene->lod_count - 1, &(uint32_t){0}, &layer, &faults));
    uint32_t voids = 0;
    for (uint32_t refinement = 1; refinement <= 5; refinement++) {
        const obc_height_grid grid = {0, refinement, scene->terrain->step_arcsec, 0};
        const obc_point at = {random_in(450000, 550000), random_in(-550000, -500000)};
        const obc_region region =
            obc_region_from_box(obc_box_grow((obc_box){at, at}, 60000 >> refinement));
        obc_patch_walk walk;
        obc_patch_walk_start(&walk, scene, grid, &layer, &region);
        for (obc_patch patch; obc_patch_walk_next(&walk, &patch, &faults);) {
            const obc_box cells = obc_box_grow(patch.cells, 1);
            for (int32_t y = cells.min.y; y <= cells.max.y; y++) {
                for (int32_t x = cells.min.x; x <= cells.max.x; x++) {
                    const int32_t height_q16 = patch.heights_q16[y + 1][x + 1];
                    require(height_q16 == obc_patch_height_q16(&loaded->map.heights.block, &grid,
                                                               patch.index, (obc_point){x, y}) &&
                                (height_q16 != OBC_VOID_Q16 || patch.void_rows >> (y + 1) & 1U),
                            "corner %d, %d at refinement %u", x, y, refinement);
                    voids += height_q16 == OBC_VOID_Q16;
                }
            }
        }
    }
    ck_assert_uint_gt(voids, 100);
}

TEST(heights_cross_the_180th_meridian_far_in_the_north)
{
    write_tile("N75E179.hgt", 179, 75, 1201, ramp_m);
    write_tile("N75W180.hgt", -180, 75, 1201, ramp_m);
    run("obcm-build -q *.hgt --bbox 179.95,75.48,-179.95,75.52 -o north.obcm");
    test_map *loaded = map_load("north.obcm");
    for (int32_t east = -40000; east <= 40000; east += 1237) {
        int32_t height_cm = 0;
        obcm_height_at(&loaded->map, (obc_point){obc_longitude_near(180000000 + east, 0), 75500000},
                       &height_cm);
        assert_near(height_cm / 100.0, 1000 + east / 100.0, 1);
    }
    ck_assert_int_eq(loaded->map.scene.terrain->step_arcsec.x, 6);
}

TEST(contours_lie_at_their_heights_at_any_heading_and_scale)
{
    const obc_scene *scene = &build_hills(rolling_hills_m, PLAIN, "")->map.scene;
    obc_renderer *renderer = keep(g_new(obc_renderer, 1), g_free);
    frame seen = frame_new(240, 320);
    size_t count = 0;
    for (int round = 0; round < 60; round++) {
        const obc_camera camera = random_camera(&seen, -2, 4);
        obc_render_begin(renderer, scene, &camera, OBC_MODE_BUDGET);
        obc_render_draw(renderer, &seen.surface);
        for (int32_t i = 0; i < 240 * 320; i++) {
            if (seen.pixels[i] != RED && seen.pixels[i] != BLUE)
                continue;
            const obc_point at = obc_frame_position_at(renderer, (obc_point){i % 240, i / 240});
            const double above_m =
                rolling_hills_m(at.x / 1e3, at.y / 1e3) + (seen.pixels[i] == BLUE ? 50 : 0);
            assert_near(remainder(above_m, 100), 0, 7 + 0.6 * (double)camera.mpp);
            count++;
        }
    }
    ck_assert_uint_gt(count, 20000);
}

/* This measures how far each vertex stands out from the line between its neighbours. On a gentle
 * slope, heights in whole metres give the contour real bends, where a few stand out by a pixel. The
 * drawn line then misses the curve by a quarter of that. */
TEST(a_close_contour_has_no_corners)
{
    const obc_scene *scene = &build_hills(rolling_hills_m, PLAIN, "")->map.scene;
    const obc_region region = obc_region_from_box((obc_box){{490000, -510000}, {510000, -490000}});
    obc_height_grid grid;
    obc_terrain_layer layer;
    obc_patch_walk walk;
    obc_contour_tracer tracer;
    obc_faults faults = {0};
    ck_assert(obc_height_grid_for(scene, obc_scale_code(obc_scale_at(0.5F)), &grid) &&
              obc_terrain_next_layer(scene, scene->lod_count - 1, &(uint32_t){0}, &layer, &faults));
    obc_patch_walk_start(&walk, scene, grid, &layer, &region);
    size_t count = 0;
    size_t bent = 0;
    for (obc_patch patch; obc_patch_walk_next(&walk, &patch, &faults);) {
        obc_contours_start(&tracer, &walk, &patch);
        for (obc_geometry line; obc_contours_next(&tracer, &line);) {
            for (const obc_point *at = line.points + 1; at + 1 < line.points + line.count;
                 at++, count++) {
                const double span_udeg = hypot(at[1].x - at[-1].x, at[1].y - at[-1].y);
                const double bulge_px =
                    fabs((double)turn_of(at[-1], at[1], at[0])) / fmax(span_udeg, 1) / 4.5;
                ck_assert_double_lt(bulge_px, 1.5);
                bent += bulge_px > 0.5;
            }
        }
    }
    ck_assert_uint_lt(bent, count / 100);
    ck_assert_uint_gt(count, 1000);
}

static const struct {
    const char *style;
    obc_pixel_format format;
} SURFACES[] = {{SHADED("'width_px': 3, "), OBC_PIXELS_RGB222},
                {SHADED("'dash': [5, 3], "), OBC_PIXELS_RGB565_BE},
                {SHADED("'width_px': 2, 'color2': '#000', "), OBC_PIXELS_MONO_MSB_FIRST}};

static double holed_hills_m(double x, double y)
{
    return sin(x) * sin(y * 0.7) > 0.9 ? (double)NAN : rolling_hills_m(x, y);
}

TEST_EACH(bands_and_tiles_of_hills_equal_the_whole, SURFACES)
{
    const obc_scene *scene = &build_hills(holed_hills_m, SURFACES[_i].style, "")->map.scene;
    const obc_pixel_format format = SURFACES[_i].format;
    obc_renderer *renderer = keep(g_new(obc_renderer, 1), g_free);
    frame whole = frame_new(200, 150);
    frame parts = frame_new(200, 150);
    obc_surface_init(&whole.surface, format, whole.pixels, 200, 150);
    for (int round = 0; round < 40; round++) {
        const obc_camera camera = random_camera(&whole, -5, 8);
        const obc_point size = {format == OBC_PIXELS_MONO_MSB_FIRST ? 8 * random_in(2, 25)
                                                                    : random_in(17, 200),
                                random_in(5, 70)};
        ck_assert_int_eq(obc_render(renderer, scene, &camera, OBC_MODE_BUDGET, &whole.surface),
                         OBC_OK);
        for (int32_t top = 0; top < 150; top += size.y) {
            for (int32_t left = 0; left < 200; left += size.x) {
                obc_surface part = whole.surface;
                part.pixels = (uint8_t *)parts.pixels + (size_t)top * part.stride_bytes +
                              obc_row_bytes(format, left);
                part.left_px = left;
                part.top_px = top;
                part.width_px = MIN(size.x, 200 - left);
                part.height_px = MIN(size.y, 150 - top);
                obc_render(renderer, scene, &camera, OBC_MODE_BUDGET, &part);
            }
        }
        require(memcmp(whole.pixels, parts.pixels, (size_t)150 * whole.surface.stride_bytes) == 0,
                "round %d at %g m/px", round, (double)camera.mpp);
    }
}

static double pyramid_m(double x, double y)
{
    return fmax(2000 - 40 * (fabs(x - 500) + fabs(y + 500)), 0);
}

TEST(the_sun_stands_in_the_north_west_at_any_heading)
{
    const obc_scene *scene = &build_hills(pyramid_m,
                                          "{'background': '#888', 'relief': {'shadow': '#888', "
                                          "'light': '#FFF'}, 'layers': [" TOWNS "]}",
                                          "")
                                  ->map.scene;
    frame seen = frame_new(20, 20);
    for (int round = 0; round < 20; round++) {
        /* These are the faces to the north-west, the north-east and the south-east, and the plain.
         */
        static const double places[][2] = {
            {-0.49, 0.49}, {-0.49, 0.51}, {-0.51, 0.51}, {-0.58, 0.58}};
        int green[4];
        obc_camera camera = random_camera(&seen, -1, 5);
        for (size_t i = 0; i < 4; i++) {
            camera =
                camera_at(places[i][0], places[i][1], camera.mpp, camera.heading_mdeg / 1e3, &seen);
            draw(&seen, scene, camera, OBC_MODE_BUDGET);
            green[i] = pixel(&seen, 10, 10) >> 5 & 63;
        }
        ck_assert(green[0] > green[3] && green[3] >= green[1] && green[1] > green[2] + 4);
        ck_assert_uint_eq(count_color(&seen, scene->background), 400);
        camera = camera_at(-0.51, 0.51, camera.mpp, 0, &seen);
        camera.hides_relief = true;
        draw(&seen, scene, camera, OBC_MODE_BUDGET);
        ck_assert_uint_eq(count_color(&seen, scene->background), 400);
    }
}

TEST(the_panels_shading_does_not_shimmer_as_the_map_moves_and_turns)
{
    const obc_scene *scene =
        &build_hills(rolling_hills_m, "{'relief': {'shadow': '#AAA'}, 'layers': [" TOWNS "]}", "")
             ->map.scene;
    obc_renderer *renderer = keep(g_new(obc_renderer, 1), g_free);
    static uint8_t pixels[2][240 * 320];
    frame size = frame_new(240, 320);
    size_t dots = 0;
    size_t changed = 0;
    for (int round = 0; round < 30; round++) {
        obc_camera camera = random_camera(&size, 0, 3);
        for (size_t i = 0; i < 2;
             i++, camera.heading_mdeg += 300, obc_camera_pan(&camera, (obc_point){0, -1})) {
            obc_surface surface;
            obc_surface_init(&surface, OBC_PIXELS_RGB222, pixels[i], 240, 320);
            obc_render(renderer, scene, &camera, OBC_MODE_BUDGET, &surface);
        }
        for (size_t i = 0; i < sizeof *pixels; i++) {
            dots += pixels[0][i] != 0x3F;
            changed += pixels[0][i] != pixels[1][i];
        }
    }
    /* A pattern that moved with the ground would change about twice as many pixels as it has dots.
     */
    ck_assert_uint_gt(dots, 100000);
    ck_assert_uint_lt(changed, dots / 20);
}

typedef struct {
    VEC(obc_label_layout) layouts;
    GString *contours; /* the places of those labels that lie near the middle */
    const obc_renderer *renderer;
    obc_box middle_udeg;
} label_list;

static void note_label(void *context, const obc_label *label)
{
    label_list *list = context;
    const obc_renderer *renderer = list->renderer;
    obc_label_layout layout;
    if (label->point_count > 1 && obc_box_holds(list->middle_udeg, label->points[0]))
        g_string_append_printf(list->contours, "%d,%d ", label->points[0].x, label->points[0].y);
    if (obc_label_lay_out(&layout, label, &renderer->scene->styles[label->layer],
                          &renderer->viewport, renderer->scale))
        vec_push(&list->layouts, layout);
}

static bool overlap(const obc_label_layout *a, const obc_label_layout *b)
{
    for (int32_t y = a->box_px.min.y; y <= a->box_px.max.y && obc_box_touches(a->box_px, b->box_px);
         y++) {
        for (int32_t x = a->box_px.min.x; x <= a->box_px.max.x; x++) {
            const obc_box near = {{x + 2, y + 2}, {x - 2, y - 2}};
            if (obc_label_touches(a, near) && obc_label_touches(b, near))
                return true;
        }
    }
    return false;
}

TEST(contour_labels_never_overlap_a_label_or_depend_on_the_view)
{
    sketch_begin("400 -600 600 -400");
    for (int i = 0; i < 300; i++)
        sketch_node(format("place=village name=Village%d", i), random_in(45000, 55000) / 100.0,
                    random_in(-55000, -45000) / 100.0);
    sketch_write("towns.osm");
    const obc_scene *scene = &build_hills(rolling_hills_m, PLAIN, "towns.osm")->map.scene;
    obc_renderer *renderer = keep(g_new(obc_renderer, 1), g_free);
    frame size = frame_new(900, 900);
    size_t labelled = 0;
    for (int round = 0; round < 40; round++) {
        obc_camera camera = random_camera(&size, -1, 4);
        const obc_point at = {(int32_t)(camera.lon_ndeg / 1000), (int32_t)(camera.lat_ndeg / 1000)};
        const char *first = NULL;
        for (int view = 0; view < 3; view++, camera.heading_mdeg += random_in(0, 360000),
                 obc_camera_pan(&camera, (obc_point){17, 29})) {
            obc_render_begin(renderer, scene, &camera, OBC_MODE_BUDGET);
            label_list list = {{0},
                               g_string_new(NULL),
                               renderer,
                               obc_box_grow((obc_box){at, at}, (int32_t)(camera.mpp * 2000))};
            const int32_t code = obc_scale_code(renderer->scale);
            const obc_region region = obc_viewport_region(
                &renderer->viewport, (obc_box){{0, 0}, {900 * OBC_SUBPX, 900 * OBC_SUBPX}});
            scene->visit_labels(scene->source,
                                &(obc_label_query){renderer->stats.lod, region, code,
                                                   &renderer->labels.label, note_label, &list,
                                                   code},
                                &renderer->stats.faults);
            for (size_t i = 0; i < list.layouts.count * list.layouts.count; i++)
                require(i / list.layouts.count >= i % list.layouts.count ||
                            !overlap(&list.layouts.items[i / list.layouts.count],
                                     &list.layouts.items[i % list.layouts.count]),
                        "round %d", round);
            vec_free(&list.layouts);
            const char *places = keep(g_string_free(list.contours, false), g_free);
            first = first ? first : places;
            ck_assert_str_eq(places, first);
        }
        labelled += *first != '\0';
    }
    ck_assert_uint_ge(labelled, 25);
}

/* These scales use a refined grid, the stored one and a coarser one. */
static const float SWEEP_MPP[] = {3, 12, 60};

TEST_EACH(a_failed_read_of_heights_is_counted_and_leaves_no_trace, SWEEP_MPP)
{
    test_map *loaded = build_hills(rolling_hills_m, SHADED("'width_px': 2, "), "");
    map_reopen(loaded, OBCM_MIN_CACHE_BYTES);
    frame good = frame_new(240, 320);
    frame hurt = frame_new(240, 320);
    const obc_camera camera = camera_at(-0.5, 0.5, SWEEP_MPP[_i], 30, &good);
    obcm_clear_cache(&loaded->map);
    loaded->storage.reads = 0;
    draw(&good, &loaded->map.scene, camera, OBC_MODE_BUDGET);
    const uint32_t reads = loaded->storage.reads;
    ck_assert_uint_gt(reads, 2);
    for (uint32_t round = 0; round < 2 * reads; round++) {
        obcm_clear_cache(&loaded->map);
        loaded->storage.reads = 0;
        loaded->storage.fail_from = round / 2;
        loaded->storage.fail_to = round % 2 ? UINT32_MAX : round / 2 + 1;
        draw(&hurt, &loaded->map.scene, camera, OBC_MODE_BUDGET);
        ck_assert(hurt.status == OBC_ERR_READ && hurt.stats.faults.structural_failures == 0);
        loaded->storage.fail_to = 0;
        draw(&hurt, &loaded->map.scene, camera, OBC_MODE_BUDGET);
        ck_assert(hurt.status == OBC_OK && count_differences(&good, &hurt) == 0);
    }
}

TEST(a_failed_read_of_a_height_is_reported_and_tried_again)
{
    test_map *loaded = build_hills(rolling_hills_m, PLAIN, "");
    const obc_point at = {500000, -500000};
    int32_t height_cm = 0;
    obcm_clear_cache(&loaded->map);
    loaded->storage.reads = 0;
    obcm_height_at(&loaded->map, at, &height_cm);
    const uint32_t reads = loaded->storage.reads;
    ck_assert_uint_gt(reads, 1);
    for (uint32_t read = 0; read < reads; read++) {
        obcm_clear_cache(&loaded->map);
        loaded->storage =
            (test_storage){loaded->storage.bytes, loaded->storage.size, 0, read, read + 1};
        ck_assert_int_eq(obcm_height_at(&loaded->map, at, &height_cm), OBC_ERR_READ);
        ck_assert_int_eq(obcm_height_at(&loaded->map, at, &height_cm), OBC_OK);
        assert_near(height_cm / 100.0, rolling_hills_m(500, -500), 0.5);
    }
}
