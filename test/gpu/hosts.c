/* obc-render --engine gl and obc-view, as people run them. */
#include "gpu/fixture.h"
#include "support/sketch.h"

#define GL_FRAME "obc-render -q --engine gl sample.obcm --at 60.17,24.944 --size 400x300 "

/* These two speak to Mesa. */
TEST(a_driver_that_cannot_do_it_is_named)
{
    map_of_sample();
    refuse(1, "there is no usable OpenGL",
           "__EGL_VENDOR_LIBRARY_FILENAMES=absent.json " GL_FRAME "-o a.png");
    if (strstr(run(GL_FRAME "--no-png --stats -"), "llvmpipe"))
        refuse(1, "cannot compile the shader fill.vert",
               "MESA_SHADER_CACHE_DISABLE=true MESA_GLSL_VERSION_OVERRIDE=110 "
               "MESA_GL_VERSION_OVERRIDE=2.1 " GL_FRAME "-o a.png");
    refuse(1, "OBC_GL_SS must be a number from 1 to 4, not \"two\"",
           "OBC_GL_SS=two " GL_FRAME "-o a.png");
    refuse(2, "--engine is cpu or gl", "obc-render --engine vulkan sample.obcm");
    ck_assert(!exists("a.png"));
}

TEST(the_environment_tunes_the_engine)
{
    map_of_sample();
    const char *plain = run("OBC_GL_NOSS=1 " GL_FRAME "--no-png");
    ck_assert_str_eq(run("OBC_GL_SS=1 " GL_FRAME "--no-png"), plain);
    ck_assert_str_eq(run("OBC_GL_SS=3 OBC_GL_NOSS=1 " GL_FRAME "--no-png"), plain);
    static const char *const changes[] = {"OBC_GL_SS=2", "OBC_GL_NOSS=1 OBC_GL_SIZE=1.5",
                                          "OBC_GL_NOSS=1 OBC_GL_CALIB=7",
                                          "OBC_GL_NOSS=1 OBC_GL_DECLUTTER=1"};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++)
        require(!g_str_equal(run(format("%s " GL_FRAME "--no-png", changes[i])), plain),
                "%s does nothing", changes[i]);
    const char *log = run("OBC_GL_DEBUG=1 " GL_FRAME "--no-png 2>&1");
    assert_has(log, "building for 2 m/px: there is no scene");
    assert_has(log, "viewport 0,0 400x300");
    ck_assert(!strstr(log, "llvmpipe") || strstr(log, plain));
}

TEST(a_damaged_chunk_is_named_and_the_rest_is_drawn)
{
    test_map *sample = map_of_sample();
    const obcm_tree *tree = sample->map.levels[sample->map.scene.lod_count - 1].trees;
    sample->storage.bytes[tree->offset + tree->size / 2] ^= 1;
    write_bytes("sample.obcm", sample->storage.bytes, sample->storage.size);
    refuse(1, "the file is damaged (1 bad block)",
           "obc-render -q --engine gl sample.obcm --mpp 1.2 --size 900x1500 --stats stats.json");
    ck_assert(exists("sample.png"));
    ck_assert_double_gt(number(parse_json(run("cat stats.json")), "features_drawn"), 1000);
}

TEST(rides_and_frames_of_several_tiles_agree_with_the_devices)
{
    map_of_sample();
    run("cp \"$ROOT\"/examples/ride.gpx .");
    write_text("cams.json",
               "{'defaults': {'labels': false, 'route': 'ride.gpx', 'hud': true}, 'cameras': ["
               "{'name': '0', 'lat': 60.172, 'lon': 24.944, 'mpp': 0.3, 'heading': 90, 'size': "
               "[4500, 400]},"
               "{'name': '1', 'lat': 60.172, 'lon': 24.944, 'mpp': 3, 'rider': true, 'theme': "
               "'night', 'trail': 'ride.gpx'},"
               "{'name': '2', 'fit': 'route', 'color': 'device', 'complete': true, 'hold': 1, "
               "'detour': {'skip_m': [400, 900]}},"
               "{'name': '3', 'fit': 'route', 'supersample': 2, 'anchor': [0.2, 0.7]}]}");
    run("obc-render -q --cam cams.json -o cpu && OBC_GL_NOSS=1 obc-render -q --cam cams.json "
        "--engine gl -o gl && "
        "OBC_GL_SS=3 obc-render -q --cam cams.json --engine gl -o smooth");
    for (int i = 0; i < 8; i++) {
        const obc_image cpu = load_png(format("cpu/%d.png", i / 2));
        const obc_image gl = load_png(format("%s/%d.png", i % 2 ? "smooth" : "gl", i / 2));
        require(share_alike_off_edges(&cpu, &gl) > (i % 2 ? 0.99 : 0.998), "picture %d: %f", i,
                share_alike_off_edges(&cpu, &gl));
    }
}

/* Each step ends with C, and the next waits for the camera that it prints. */
static const char VIEWER_SCRIPT[] =
    "set -e; obc-view sample.obcm --at 60.17,24.944 --mpp 2 --size 500x400 >cameras & viewer=$!\n"
    "id=$(xdotool search --sync --onlyvisible --name sample.obcm); lines=0\n"
    "copy() { xdotool key c; lines=$((lines + 1)); until [ $(wc -l <cameras) -ge $lines ]; do "
    "sleep 0.05; done; }\n"
    "drag() { xdotool mousemove --window $id 250 200 sleep 0.2 mousedown $1 sleep 0.2 mousemove "
    "--window $id $2 $3 sleep 0.2 mouseup $1; }\n"
    "xdotool mousemove --window $id 250 200 windowfocus --sync $id sleep 1; copy\n"
    "drag 1 250 300; copy\n"
    "xdotool mousemove --window $id 250 0 sleep 0.2 click --repeat 4 4; copy\n"
    "drag 3 150 200; copy\n"
    "xdotool key t 3 windowmove $id 0 0 windowsize --sync $id 420 310 sleep 0.5; copy\n"
    "echo \"[$(tail -1 cameras)]\" >cams.json; obc-render -q --engine gl --cam cams.json "
    "sample.obcm -o - >expected.png\n"
    "tries=0\n"
    "until xwd -root | xwdtopnm -quiet | pamcut 0 0 420 310 | pnmdepth 255 | pnmtopng >seen.png "
    "&&\n"
    "    obc-diff -q --tolerance 500 expected.png seen.png; do\n"
    "    [ $((tries += 1)) -lt 40 ]; sleep 0.25\n"
    "done\n"
    "xdotool key q; wait $viewer\n";

TEST(the_viewer_follows_the_mouse_and_shows_the_camera_that_it_copies)
{
    map_of_sample();
    write_bytes("drive.sh", VIEWER_SCRIPT, strlen(VIEWER_SCRIPT));
    run("env -u WAYLAND_DISPLAY xvfb-run -a -s '-screen 0 800x600x24' timeout 50 sh drive.sh");
    const cJSON *start = parse_json(run("paste -sd, cameras | sed 's/.*/[&]/'"))->child;
    const cJSON *dragged = start->next;
    const cJSON *zoomed = dragged->next;
    const cJSON *turned = zoomed->next;
    assert_near(number(start, "lat"), 60.17, 1e-8);
    assert_near((number(dragged, "lat") - 60.17) * 111320, 200, 0.1);
    assert_near(number(zoomed, "mpp"), 1, 1e-6);
    assert_near((number(zoomed, "lat") - 60.17) * 111320, 400, 0.1);
    assert_near(number(turned, "heading"), 30, 1e-3);
    assert_has(run("tail -1 cameras"), "\"size\":[420,310],\"theme\":\"night\",\"categories\":["
                                       "\"standard\",\"base\",\"soundings\"]");
    refuse(1, "there is no display",
           "env -u DISPLAY -u WAYLAND_DISPLAY SDL_VIDEODRIVER=dummy obc-view sample.obcm");
}

static const char *const ENGINES[] = {"cpu", "gl"};

static double ink_of(const char *engine, const char *keys, obc_rgb888 color)
{
    write_text("cams.json", format("[{'name': 'a', 'lat': 0, 'lon': 0, %s}]", keys));
    run(format("OBC_GL_NOSS=1 obc-render -q --engine %s --cam cams.json", engine));
    const obc_image image = load_png("frames/a.png");
    double count = 0;
    for (size_t i = 0; i < (size_t)image.width_px * image.height_px; i++)
        count += obc_rgb_load(image.rgb + 3 * i) == color;
    return count;
}

/* 1:14,285 is 4 m/px. The two lines share a node, and must not be joined. */
TEST_EACH(categories_and_an_objects_own_scale_hide_it, ENGINES)
{
    sketch_begin("-9 -9 9 9");
    sketch_box("kind=zone", -9, -9, 9, 9);
    sketch_way("kind=line SCAMIN=14285", "-1 0, 0 0");
    sketch_way("kind=line", "0 0, 1 0");
    sketch_node("kind=mark SCAMIN=14285", 0, 1);
    write_text("style.json", "{'scale_by': 'SCAMIN', 'lods': [{'max_mpp': null}], 'layers': ["
                             "{'name': 'zone', 'match': {'kind': 'zone'}, 'geometry': 'area', "
                             "'color': '#00F', 'pattern': 'hatch', 'category': 'other'},"
                             "{'name': 'line', 'match': {'kind': 'line'}, 'geometry': 'line', "
                             "'color': '#F00', 'width_px': 2, 'z': 1, 'category': 'base'},"
                             "{'name': 'mark', 'match': {'kind': 'mark'}, 'geometry': 'point', "
                             "'color': '#0F0', 'category': 'soundings'}]}");
    sketch_build("--style style.json");
    const char *engine = ENGINES[_i];
    assert_near(ink_of(engine, "'mpp': 3.9, 'categories': ['other']", 0x0000FF), 240 * 320 / 8.0,
                0);
    assert_near(ink_of(engine, "'mpp': 3.9, 'categories': ['base', 'soundings']", 0x0000FF), 0, 0);
    assert_near(ink_of(engine, "'mpp': 3.9", 0xFF0000), 2 * 222.6 / 3.9, 6);
    assert_near(ink_of(engine, "'mpp': 4.1", 0xFF0000), 2 * 111.3 / 4.1, 6);
    assert_near(ink_of(engine, "'mpp': 3.9", 0x00FF00), 21, 0);
    assert_near(ink_of(engine, "'mpp': 4.1", 0x00FF00), 0, 0);
    assert_near(ink_of(engine, "'mpp': 3.9, 'categories': ['base', 'standard', 'other']", 0x00FF00),
                0, 0);
    assert_has(run("obcm-build --dump sketch.obcm"), "\"layer\":\"line\",\"max_mpp\":4");
    write_text("cams.json", "[{'fit': 'map', 'categories': ['all']}]");
    refuse(1, "\"categories\" must be some of", "obc-render --cam cams.json");
}

DATA_TEST(the_documented_command_makes_a_chart_of_a_real_cell)
{
    run("cp \"$OBC_DATA\"/enc/US4MD81M/US4MD81M.0* . && sed -n '/^    for kind/,/^    "
        "obcm-build/p' "
        "\"$ROOT\"/docs/charts.md >steps.sh && sh -e steps.sh");
    const cJSON *layers = member(parse_json(run("obcm-build --info chart.obcm --json")), "layers");
    const char *present = "";
    for (const cJSON *layer = layers->child; layer; layer = layer->next)
        present = number(layer, "features") + number(layer, "labels") > 0
                      ? format("%s %s ", present, member(layer, "name")->valuestring)
                      : present;
    static const char *const wanted[] = {
        "drying",       "to-2-m",  "to-5-m", "to-10-m",     "deep",       "land",
        "restricted",   "contour", "coast",  "red-buoy",    "green-buoy", "red-beacon",
        "green-beacon", "wreck",   "islet",  "bridge-deck", "sounding"};
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++)
        assert_has(present, format(" %s ", wanted[i]));
    ck_assert_str_eq(run("obcm-build --dump chart.obcm | grep '\"layer\":\"sounding\"' | grep -cvE "
                         "'\"text\":\"-?[0-9]+(\\.[0-9])?\"' || true"),
                     "0\n");
    ck_assert_str_eq(
        run("for theme in day dusk night; do obc-render -q --engine gl chart.obcm --at "
            "38.97,-76.45 --mpp 10 --theme $theme --no-png; done | sort -u | wc -l"),
        "3\n");
}

TEST(with_a_route_the_labels_are_the_devices_own)
{
    map_of_sample();
    run("cp \"$ROOT\"/examples/ride.gpx .");
    write_text("cams.json",
               "{'defaults': {'fit': 'route', 'size': [900, 1200], 'route': 'ride.gpx'},"
               "'cameras': [{'name': 'named'}, {'name': 'bare', 'labels': false}]}");
    run("obc-render -q --cam cams.json -o cpu && "
        "OBC_GL_NOSS=1 obc-render -q --cam cams.json --engine gl -o gl");
    const obc_image named = load_png("cpu/named.png");
    const obc_image bare = load_png("cpu/bare.png");
    const obc_image gl = load_png("gl/named.png");
    size_t lettered = 0;
    for (int32_t i = 0; i < 900 * 1200; i++) {
        const obc_point at = {i % 900, i / 900};
        if (color_at(named, at.x, at.y) == color_at(bare, at.x, at.y))
            continue;
        require(color_at(gl, at.x, at.y) == color_at(named, at.x, at.y), "%d, %d", at.x, at.y);
        lettered++;
    }
    ck_assert_uint_gt(lettered, 5000);
}
