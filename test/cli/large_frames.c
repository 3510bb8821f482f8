/* Frames that obc-render draws in bands, and how it fits a map into a frame. */
#include <sys/resource.h>

#include "display/memory_panel.h"
#include "host/files/map_file.h"
#include "host/frames/camera_script.h"
#include "support/pictures.h"
#include "support/sketch.h"

static const char *const LARGE[] = {
    "'size': [4100, 4090], 'color': 'device', 'hold': 1",
    "'size': [1001, 1003], 'supersample': 3, 'shape': 'round'",
};

/* The reference is drawn on one surface, and presented by the device's own display code. */
TEST_EACH(a_frame_in_bands_equals_the_whole, LARGE)
{
    run("obcm-build -q $ROOT/examples/helsinki.osm.pbf -o m.obcm");
    write_text("cams.json", format("[{'name': 'a', 'fit': 'map', %s}]", LARGE[_i]));
    run("obc-render -q --cam cams.json && obc-diff frames/manifest.json frames && "
        "obc-render -q --cam cams.json -o - | cmp - frames/a.png");

    GError *error = NULL;
    g_auto(obc_camera_script) script = {0};
    g_autoptr(obc_map_file) map = obc_map_file_open("m.obcm", &error);
    ck_assert(obc_camera_script_read(&script, "cams.json", &error));
    const obc_frame_spec *spec = script.specs.items;
    const obc_camera camera = obc_frame_spec_camera(spec, map->scene);
    obc_surface frames[2];
    for (size_t i = 0; i < 2; i++)
        obc_surface_init(
            &frames[i], spec->color == OBC_COLOR_TRUE ? OBC_PIXELS_RGB565_LE : OBC_PIXELS_RGB222,
            keep(g_malloc_n((size_t)camera.width_px * 2, (size_t)camera.height_px), g_free),
            camera.width_px, camera.height_px);
    obc_renderer *renderer =
        obc_renderer_in(keep(g_malloc(OBC_RENDERER_BYTES), g_free), OBC_RENDERER_BYTES);
    obc_render(renderer, map->scene, &camera, obc_frame_spec_mode(spec), &frames[0]);
    obc_display display;
    obc_display_init(
        &display, &frames[0], keep(g_new(obc_row_state, (size_t)camera.height_px), g_free),
        obc_memory_panel_presenter(&frames[1]), map->scene->inks.colors[OBC_INK_BULGE]);
    obc_display_present(&display, spec->ride.held_ms);

    g_auto(obc_image) whole = {0};
    obc_image_from_surface(&whole, &frames[1]);
    if (spec->supersample > 1)
        obc_image_shrink(&whole, (uint32_t)spec->supersample);
    if (spec->shape == OBC_SHAPE_ROUND)
        obc_image_make_round(&whole, 0, whole.height_px);
    const obc_image banded = load_png("frames/a.png");
    ck_assert_uint_eq(obc_image_hash(&banded), obc_image_hash(&whole));
}

#ifndef IS_SANITIZED
TEST(the_largest_frame_takes_under_200_mb)
{
    run("obcm-build -q $ROOT/examples/helsinki.osm.pbf -o m.obcm; obc-render -q m.obcm --size "
        "16384x16384");
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    ck_assert_int_lt(used.ru_maxrss, 200000);
}
#endif

TEST(a_fitted_map_of_places_shows_the_outermost)
{
    sketch_begin(NULL);
    sketch_node("place=town name=Westerham", 0, 0);
    sketch_node("place=town name=Eastbourne", 30, 20);
    sketch_build("");
    ck_assert_str_eq(label_texts(shoot("sketch.obcm", "'fit': 'map'")), "Eastbourne;Westerham;");
}
