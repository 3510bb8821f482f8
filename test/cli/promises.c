/* What test/promise/README.md promises. */
#include "support/pictures.h"

/* `parts` are the folders of `lib` that a release told its users to compile. */
static const struct {
    const char *name;
    const char *parts;
} RELEASES[] = {{"0.1.0", "base,raster,scene,obcm,render,display"},
                {"0.2.0", "base,raster,scene,obcm,render,display,plan,find"}};

/* The folder "next" may still change, so it has no sums. */
static void copy_release(const char *release)
{
    run(format("cp $ROOT/test/promise/%s/* .", release));
    if (!g_str_equal(release, "next"))
        run("sha256sum --quiet -c SHA256SUMS && ls | grep -vx SHA256SUMS | sort | "
            "cmp - <(cut -c67- SHA256SUMS | sort)");
}

TEST(every_folder_of_promises_is_tried)
{
    const char *names = "";
    for (size_t i = 0; i < G_N_ELEMENTS(RELEASES); i++)
        names = format("%s%s/\n", names, RELEASES[i].name);
    ck_assert_str_eq(run("cd $ROOT/test/promise && ls -dv */"), names);
}

/* Later releases may add keys, but every old one keeps its value. */
static void assert_holds(const cJSON *now, const cJSON *old)
{
    if (!cJSON_IsObject(old) && !cJSON_IsArray(old))
        require(cJSON_Compare(now, old, true), "%s has changed",
                old->string ? old->string : "a value");
    require(!cJSON_IsArray(old) || cJSON_GetArraySize(now) == cJSON_GetArraySize(old),
            "an array has changed");
    const cJSON *item = now->child;
    for (const cJSON *part = old->child; part; part = part->next) {
        assert_holds(cJSON_IsArray(old) ? item : member(now, part->string), part);
        item = cJSON_IsArray(old) ? item->next : item;
    }
}

static const struct {
    const char *release;
    const char *options;
    const char *found;
} CONTENTS[] = {
    {"0.1.0", "--dump village.obcm --lod 0", "village-0.geojson"},
    {"0.1.0", "--dump village.obcm --lod 1", "village-1.geojson"},
    {"0.1.0", "--info village.obcm --json", "village-info.json"},
    {"0.1.0", "--dump ride.obcr", "ride-dump.geojson"},
    {"0.1.0", "--info ride.obcr --json", "ride-info.json"},
    {"0.2.0", "--dump lanes.obcm --lod 0", "lanes-0.geojson"},
    {"0.2.0", "--dump lanes.obcm --lod 1", "lanes-1.geojson"},
    {"0.2.0", "--info lanes.obcm --json", "lanes-info.json"},
    {"0.2.0", "--info slope.obcm --json", "slope-info.json"},
    {"0.2.0", "--dump bay.obcm", "bay-dump.geojson"},
    {"0.2.0", "--info bay.obcm --json", "bay-info.json"},
    {"0.2.0", "--dump tour.obcr", "tour-dump.geojson"},
    {"0.2.0", "--info tour.obcr --json", "tour-info.json"},
    {"0.2.0", "-q recorded.fit && obcm-build --dump recorded.obcr", "recorded-dump.geojson"},
};

TEST_EACH(a_released_file_still_holds_what_it_did, CONTENTS)
{
    copy_release(CONTENTS[_i].release);
    assert_holds(parse_json(run(format("obcm-build %s", CONTENTS[_i].options))),
                 parse_json(read_bytes(CONTENTS[_i].found, NULL)));
}

TEST_EACH(released_maps_and_routes_are_still_sound, RELEASES)
{
    copy_release(RELEASES[_i].name);
    run("ls *.obc[mr] | xargs -n1 obcm-build --check");
}

/* A pixel is ten microdegrees, from 0, 0.004. */
TEST(the_first_releases_script_still_draws_its_map_and_route)
{
    copy_release("0.1.0");
    const cJSON *stats = parse_json(run("obc-render -q --cam cameras.json --stats - | sed -n 1p"));
    const obc_image day = load_png("frames/day.png");
    const obc_image night = load_png("frames/night.png");
    ck_assert(color_at(day, 60, 150) == 0x55AAFF && color_at(day, 110, 115) == 0xFFFFAA &&
              color_at(day, 360, 40) == 0);
    ck_assert(color_at(day, 45, 213) == 0xFF00FF && color_at(day, 325, 210) == 0xFFFFAA &&
              color_at(day, 395, 247) == 0xFFFFFF);
    ck_assert(color_at(night, 60, 150) == 0x0000AA && color_at(night, 110, 115) == 0);
    obc_box box;
    /* The dot at the route's start has the same green, and 80 pixels. */
    ck_assert(find_color(day, 0x00AA00, &box) == 3000 + 80 &&
              find_color(night, 0x00AA00, &box) == 0);
    ck_assert(find_color(day, 0xAA0000, &box) > 500 && find_color(day, 0x0055FF, &box) > 50);
    assert_has(label_texts((photo){day, stats}), "Åby;");
    ck_assert_str_eq(run("ls frames | xargs"),
                     "day.png detour.png manifest.json night.png ride-000000.png ride-000001.png "
                     "watch.png whole.png\n");
}

TEST_EACH(a_released_script_of_flags_still_runs, RELEASES)
{
    copy_release(RELEASES[_i].name);
    run("bash flags.sh");
}

/* From the sources, as a firmware's build would take them. */
TEST_EACH(a_released_program_still_builds_and_runs, RELEASES)
{
    copy_release(RELEASES[_i].name);
    run(format("cc -std=c11 -Wall -Wextra -Werror -I$ROOT/include -c $(ls *.c | grep -vx gl.c) && "
               "cc -I$ROOT/include -I$ROOT/lib -ffp-contract=off *.o $ROOT/lib/{%s}/*.c && ./a.out",
               RELEASES[_i].parts));
}

/* A pixel is 100 microdegrees, from -0.005, 0.025. The contour of 200 m crosses the middle row at
 * 0.0133 degrees east. */
TEST(a_released_map_with_heights_still_draws)
{
    copy_release("0.2.0");
    run("obc-render -q --cam slope-cameras.json");
    const obc_image bare = load_png("frames/bare.png");
    const obc_image night = load_png("frames/night.png");
    ck_assert(color_at(bare, 183, 150) == 0xFF0000 && color_at(bare, 150, 150) == 0xFFFFFF &&
              color_at(bare, 20, 150) == 0x0000FF);
    ck_assert(color_at(load_png("frames/shaded.png"), 150, 150) != 0xFFFFFF);
    ck_assert(color_at(night, 20, 150) == 0x00FF00);
    assert_has(run("obcm-build --dump slope.obcm"), "\"ele\":200");
    run("obc-render -q --cam slope-cameras.json --style slope-style.json -o restyled && "
        "obc-diff frames restyled");
}

/* The orchard is 100 by 60 pixels. */
TEST(released_styles_still_mean_the_same)
{
    copy_release("0.2.0");
    ck_assert_str_eq(run("obcm-build village.osm --style village-style.json -o new.obcm 2>&1 | "
                         "grep warning || :"),
                     "");
    const photo taken =
        shoot("new.obcm",
              "'lat': 0.002, 'lon': 0.002, 'mpp': 1.1132, 'size': [400, 400], 'color': 'device'");
    assert_has(label_texts(taken), "Åby (300);");
    assert_has(label_texts(taken), "Long St;");
    ck_assert_uint_gt(find_color(taken.image, 0x55FF55, NULL), 5900);
    ck_assert_uint_gt(find_color(taken.image, 0xAA0000, NULL), 500);
    ck_assert_uint_eq(find_color(taken.image, 0x55AAFF, NULL), 0);
}

static void assert_keys_are_used(const cJSON *schema, const char *files)
{
    const cJSON *keys = cJSON_GetObjectItem(schema, "properties");
    for (const cJSON *key = keys ? keys->child : NULL; key; key = key->next)
        require(strstr(files, format("\"%s\":", key->string)), "no promise uses %s", key->string);
    for (const cJSON *part = schema->child; part; part = part->next)
        assert_keys_are_used(part, files);
}

static const char *const SCHEMAS[] = {"style", "cameras", "profiles"};

TEST_EACH(every_key_of_a_schema_is_among_the_promises, SCHEMAS)
{
    assert_keys_are_used(parse_json(run(format("cat $ROOT/schemas/%s.schema.json", SCHEMAS[_i]))),
                         run(format("cat $ROOT/test/promise/*/*%s.json", SCHEMAS[_i])));
}

static const char *const RESULT_SCHEMAS[] = {"route", "places"};

TEST_EACH(every_key_of_a_result_is_among_the_promises, RESULT_SCHEMAS)
{
    assert_keys_are_used(
        parse_json(run(format("cat $ROOT/schemas/%s.schema.json", RESULT_SCHEMAS[_i]))),
        run("cat $ROOT/test/promise/*/flags.sh | grep -oE '\\w+' | sed 's/.*/\"&\":/'"));
}

TEST(every_public_function_and_flag_is_among_the_promises)
{
    ck_assert_str_eq(run("cd $ROOT; for name in $(grep -rhoE '\\bobc[mr]?_\\w+\\(' include | sort "
                         "-u); do grep -qF $name test/promise/*/*.c || echo $name; done"),
                     "");
    ck_assert_str_eq(run("for flag in $(for program in obcm-build obc-render obc-route obc-diff "
                         "$(command -v obc-sim obc-view obc-board); do $program "
                         "--help; done | grep -oE -e '--[a-z-]+' | sort -u); do "
                         "grep -qw -e $flag $ROOT/test/promise/*/flags.sh || echo $flag; done"),
                     "");
}
