/* What test/promise/README.md promises. */
#include "support/pictures.h"

static const char *const RELEASES[] = {"0.1.0"};

static void copy_release(const char *release)
{
    run(format("cp $ROOT/test/promise/%s/* . && sha256sum --quiet -c SHA256SUMS", release));
}

static void copy_next(void)
{
    copy_release("0.1.0");
    run("cp $ROOT/test/promise/next/* .");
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

TEST_EACH(a_released_map_and_route_still_hold_what_they_did, RELEASES)
{
    static const char *const commands[][2] = {{"--dump village.obcm --lod 0", "village-0.geojson"},
                                              {"--dump village.obcm --lod 1", "village-1.geojson"},
                                              {"--info village.obcm --json", "village-info.json"},
                                              {"--dump ride.obcr", "ride-dump.geojson"},
                                              {"--info ride.obcr --json", "ride-info.json"}};
    copy_release(RELEASES[_i]);
    run("obcm-build --check village.obcm && obcm-build --check ride.obcr");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        assert_holds(parse_json(run(format("obcm-build %s", commands[i][0]))),
                     parse_json(read_bytes(commands[i][1], NULL)));
}

/* A pixel is ten microdegrees, from 0, 0.004. */
TEST_EACH(a_released_script_still_draws_them, RELEASES)
{
    copy_release(RELEASES[_i]);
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
    copy_release(RELEASES[_i]);
    run("bash flags.sh");
}

/* From the sources, as a firmware's build would take them. */
static void build_and_run_program(const char *more_parts)
{
    run(format(
        "cc -std=c11 -Wall -Wextra -Werror -I$ROOT/include -c library.c && cc -I$ROOT/include "
        "-I$ROOT/lib -ffp-contract=off library.o "
        "$ROOT/lib/{base,raster,scene,obcm,render,display%s}/*.c && ./a.out",
        more_parts));
}

TEST_EACH(a_released_program_still_builds_and_runs, RELEASES)
{
    copy_release(RELEASES[_i]);
    build_and_run_program("");
}

TEST(the_program_for_the_next_release_builds_and_runs)
{
    copy_next();
    build_and_run_program(",plan");
}

TEST(the_script_for_the_next_release_runs)
{
    copy_next();
    run("bash flags.sh");
}

/* A pixel is 100 microdegrees, from -0.005, 0.025. The contour of 200 m crosses the middle row at
 * 0.0133 degrees east. */
TEST(the_map_with_heights_for_the_next_release_still_draws)
{
    copy_next();
    run("obcm-build --check slope.obcm && obc-render -q --cam slope-cameras.json");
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
TEST(the_styles_for_the_next_release_still_mean_the_same)
{
    copy_next();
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

TEST(every_public_function_and_flag_is_among_the_promises)
{
    ck_assert_str_eq(run("cd $ROOT; for name in $(grep -rhoE '\\bobc[mr]?_\\w+\\(' include | sort "
                         "-u); do grep -qF $name test/promise/*/*.c || echo $name; done"),
                     "");
    ck_assert_str_eq(
        run("for flag in $(for program in obcm-build obc-render obc-route obc-diff; do $program "
            "--help; done | grep -oE -e '--[a-z-]+' | sort -u); do "
            "grep -qw -e $flag $ROOT/test/promise/*/flags.sh || echo $flag; done"),
        "");
}
