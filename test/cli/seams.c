#include "support/drawing.h"
#include "support/sketch.h"

enum { FILL = 0x07E0 };

static const char *const OUTLINES[] = {"", ", 'color2': '#FF0000', 'color2_max_mpp': 100"};

/* One ragged shore and one smooth one make pieces of very different sizes, which meet in
 * T-junctions. */
static void sketch_lake(void)
{
    GString *ring = g_string_new(NULL);
    for (int32_t i = 0; i < 9000; i++) {
        const double angle = i * 2 * G_PI / 9000;
        const double radius = 10 + (i % 3000 < 1500 ? random_in(0, 200) / 1e3 : 0);
        g_string_append_printf(ring, "%f %f,", radius * cos(angle), radius * sin(angle));
    }
    sketch_begin("-12 -12 12 12");
    sketch_way("natural=water",
               format("%s%.*s", ring->str, (int)strcspn(ring->str, ","), ring->str));
    g_string_free(ring, true);
}

TEST_EACH(a_lake_of_many_chunks_has_no_seam_at_any_heading, OUTLINES)
{
    sketch_lake();
    write_text(
        "style.json",
        format("{'background': '#000', 'lods': [{'max_mpp': null}], 'layers': [{'name': 'lake', "
               "'match': {}, 'geometry': 'area', 'color': '#00FF00'%s}]}",
               OUTLINES[_i]));
    sketch_build("--style style.json");
    test_map *lake = map_load("sketch.obcm");
    frame seen = frame_new(480, 480);
    for (int32_t heading = 0; heading < 360; heading++) {
        const float mpp = 4.7F + (float)heading / 1000;
        lake->map.cache.counters.chunks_visited = 0;
        draw(&seen, &lake->map.scene, camera_at(0, 0, mpp, heading, &seen), OBC_MODE_COMPLETE);
        require(lake->map.cache.counters.chunks_visited >= 8 && seen.stats.features_drawn > 40,
                "too few pieces");
        const double inside_px = 10 * 111.32 / mpp - 1.5;
        for (int32_t y = 0; y < 480; y++) {
            for (int32_t x = 0; x < 480; x++) {
                const bool is_inside =
                    (x - 239.5) * (x - 239.5) + (y - 239.5) * (y - 239.5) < inside_px * inside_px;
                require(!is_inside || pixel(&seen, x, y) == FILL, "a seam at %d, %d, heading %d", x,
                        y, heading);
            }
        }
        require((count_color(&seen, 0xF800) > 1000) == (_i == 1), "the outline");
    }
}

DATA_TEST(liechtensteins_forests_have_no_seam_at_any_heading)
{
    write_text("style.json",
               "{'background': '#000', 'layers': [{'name': 'wood', 'match': {'landuse': 'forest'}, "
               "'geometry': 'area', 'color': '#00FF00', 'color2': '#FF0000'}]}");
    run("obcm-build \"$OBC_DATA\"/osm/liechtenstein.osm.pbf --style style.json -o wood.obcm");
    const test_map *wood = map_load("wood.obcm");
    frame seen = frame_new(240, 320);
    for (int32_t heading = 0; heading < 360; heading++) {
        draw(&seen, &wood->map.scene, camera_at(47.14, 9.54, 0.4F, heading, &seen),
             OBC_MODE_BUDGET);
        require(count_color(&seen, FILL) == (size_t)240 * 320, "a seam at heading %d", heading);
        require(seen.stats.features_drawn > 1, "no cut in view at heading %d", heading);
    }
}

TEST(neighbours_in_two_layers_leave_no_sliver_at_any_level)
{
    GString *edge = g_string_new("0 -10");
    for (int32_t i = 1; i < 4000; i++)
        g_string_append_printf(edge, ",%f %f", sin(i / 90.0) + random_in(0, 40) / 1e3,
                               i / 200.0 - 10);
    sketch_begin("-10 -10 10 10");
    sketch_way("landuse=forest", format("%s,0 10,-10 10,-10 -10,0 -10", edge->str));
    sketch_way("", format("%s,0 10", edge->str));
    sketch_way("", "0 -10,10 -10,10 10,0 10");
    sketch_multipolygon("natural=water", "outer=3 outer=2");
    g_string_free(edge, true);
    sketch_build(PLAIN_STYLE);

    const test_map *land = map_load("sketch.obcm");
    frame seen = frame_new(40, 40);
    for (int32_t round = 0; round < 3000; round++) {
        const float mpp = (float[]){0.3F, 2, 5.1F, 12, 31}[round % 5];
        const double north = random_in(-1500, 1500) / 1e3;
        draw(&seen, &land->map.scene,
             camera_at(north / 1e3, sin((north + 10) * 200 / 90) / 1e3, mpp, round, &seen),
             OBC_MODE_BUDGET);
        require(count_color(&seen, 0) == 0, "a sliver at %g m/px, round %d", (double)mpp, round);
    }
}
