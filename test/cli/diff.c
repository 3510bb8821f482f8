#include "host/codec/image.h"
#include "support/sketch.h"

/* 20 by 20, in more colours than a palette holds, with a black box of this size at 3, 5. */
static void write_picture(const char *name, uint32_t box_width, uint32_t box_height)
{
    g_auto(obc_image) image = {0};
    obc_image_resize(&image, 20, 20);
    for (uint32_t i = 0; i < 400; i++)
        obc_rgb_store(image.rgb + (size_t)3 * i,
                      i % 20 - 3 < box_width && i / 20 - 5 < box_height ? 0 : i + 1);
    g_autoptr(GBytes) png = obc_png_encode(&image);
    write_bytes(name, g_bytes_get_data(png, NULL), g_bytes_get_size(png));
}

static void write_two_sets(void)
{
    run("mkdir old new");
    write_picture("old/same.png", 0, 0);
    run("cp old/same.png new && cp old/same.png old/a-little.png && cp old/same.png "
        "'old/<b>much.png'");
    write_picture("new/a-little.png", 1, 2);
    write_picture("new/<b>much.png", 4, 3);
}

TEST(each_difference_is_named_with_its_count_and_box)
{
    write_two_sets();
    const result ran = shell("obc-diff old new");
    ck_assert_int_eq(ran.status, 1);
    ck_assert_str_eq(
        ran.out,
        "<b>much: 12 pixels changed, in 4x3 at 3,5\na-little: 2 pixels changed, in 1x2 at 3,5\n");
    ck_assert_int_eq(shell("obc-diff old new --tolerance 11").status, 1);
    run("obc-diff old new --tolerance 12 && obc-diff old old && obc-diff old/a-little.png "
        "new/same.png && obc-diff old new/same.png");

    const cJSON *json = parse_json(shell("obc-diff old new --json").out);
    const cJSON *first = member(json, "frames")->child;
    ck_assert(cJSON_IsFalse(member(json, "same")) && number(json, "different") == 2 &&
              number(first, "changed_pixels") == 12);
    ck_assert_str_eq(keep(cJSON_PrintUnformatted(member(first, "box")), g_free), "[3,5,4,3]");
}

TEST(missing_extra_empty_and_unreadable_all_fail)
{
    write_two_sets();
    run("mkdir empty one; cp old/same.png one");
    assert_has(shell("obc-diff old one --tolerance 400; echo $?").out,
               "a-little: missing from the actual frames\n1\n");
    assert_has(shell("obc-diff one old; echo $?").out,
               "a-little: extra: not among the expected frames\n1\n");
    refuse(2, "has any frames", "obc-diff empty empty");
    refuse(2, "--accept would create it", "obc-diff absent old");
    refuse(2, "cannot open", "obc-diff old absent");
    refuse(2, "nothing to accept", "obc-diff old empty --accept");
    refuse(2, "one/same.png: not a usable PNG",
           "head -c 60 old/same.png >one/same.png; obc-diff one/same.png new");
}

TEST(the_report_has_the_worst_first_and_names_as_text)
{
    write_two_sets();
    run("mv 'new/<b>much.png' 'new/z<b>.png'; mv 'old/<b>much.png' 'old/z<b>.png'");
    ck_assert_int_eq(shell("obc-diff old new --report out").status, 1);
    ck_assert_str_eq(run("grep '<h2>' out/index.html; grep -c '<img' out/index.html"),
                     "<h2>z&lt;b&gt;</h2>\n<h2>a-little</h2>\n6\n");
    run("grep -m1 -o 'actual\" src=[^>]*' out/index.html | cut -d, -f2 | tr -d '\"' | base64 -d "
        ">shown.png; obc-diff shown.png 'new/z<b>.png'");
}

TEST(two_small_changes_far_apart_each_get_a_box_and_a_close_up)
{
    run("ppmmake white 300 300 >white.ppm && ppmmake black 2 1 >dot.ppm && pnmtopng white.ppm "
        ">old.png && "
        "pnmpaste dot.ppm 20 30 white.ppm | pnmpaste dot.ppm 23 31 | pnmpaste dot.ppm 250 280 | "
        "pnmtopng >new.png");
    ck_assert_int_eq(shell("obc-diff old.png new.png --report out").status, 1);
    ck_assert_str_eq(
        run("grep '<h3>' out/index.html"),
        "<h3>4 pixels from 20, 30 to 24, 31</h3>\n<h3>2 pixels from 250, 280 to 251, 280</h3>\n");
}

TEST(accepting_takes_the_change_and_keeps_the_manifest_true)
{
    sketch_begin("-2 -2 2 2");
    sketch_box("natural=water", 0, 0, 1, 1);
    sketch_build(PLAIN_STYLE);
    write_text(
        "1.json",
        "[{'name': 'a', 'fit': 'map'}, {'name': 'b', 'fit': 'map'}, {'name': 'c', 'fit': 'map'}]");
    write_text("2.json", "[{'name': 'a', 'fit': 'map', 'mpp': 3}, {'name': 'b', 'fit': 'map', "
                         "'size': [9, 9]}, {'name': 'd', 'fit': 'map'}]");
    run("obc-render --cam 1.json && obc-diff expected frames --accept && diff -r expected frames");
    run("touch expected/notes.txt; obc-render --cam 2.json && obc-diff expected frames --accept "
        "--only '[ad]'");
    ck_assert_str_eq(
        shell("obc-diff expected frames").out,
        "b: the size changed from 240x320 to 9x9\nc: missing from the actual frames\n");
    run("obc-diff expected/manifest.json expected");
    run("obc-diff expected frames --accept && diff -r -x notes.txt expected frames && [ -e "
        "expected/notes.txt ]");

    /* The manifests still agree, but the pictures are the truth. */
    ck_assert_int_eq(shell("cp frames/d.png frames/a.png; obc-diff expected frames").status, 1);
    run("obc-diff expected/manifest.json frames/manifest.json");
}
