/* Past a limit comes a quick refusal, and below it the work grows with the input. The caps are on
 * processor time, and far above what is needed, so a busy machine does not trip them. */
#include "support/pictures.h"
#include "support/sketch.h"

/* AddressSanitizer reserves terabytes, and is several times slower. */
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define CAPPED(seconds, mib) "ulimit -t 80; "
#endif
#endif
#ifndef CAPPED
#define CAPPED(seconds, mib) "ulimit -t " #seconds " -d $((" #mib " << 10)); "
#endif

#define PYTHON(code)                                                                               \
    "python3 -c 'import struct, sys, zlib; put = sys.stdout.buffer.write; " code "' >in"
#define PNG_OF_SIDE(side)                                                                          \
    PYTHON("part = lambda body: struct.pack(\">I\", len(body) - 4) + body + struct.pack(\">I\", "  \
           "zlib.crc32(body)); "                                                                   \
           "put(b\"\\x89PNG\\r\\n\\x1a\\n\" + part(struct.pack(\">4sIIBB3x\", b\"IHDR\", " side    \
           ", " side ", 8, 2)) + part(b\"IDAT\"))")                                                \
    " && mv in in.png"
#define PBF_HEAD "put(b\"\\0\\0\\0\\x10\\x0a\\x09OSMHeader\\x18\" + "

static void build_lake(void)
{
    sketch_begin(NULL);
    sketch_box("natural=water", 0, 0, 1, 1);
    sketch_build(PLAIN_STYLE);
}

static const struct {
    const char *setup;
    const char *command;
    int status;
    const char *message;
} EXCESSES[] = {
    {"true", "obc-render sketch.obcm --size 16385x1", 2, "up to 16384"},
    {"echo '[{\"fit\": \"map\", \"size\": [9000, 9000], \"supersample\": 2}]' >in",
     "obc-render --cam in", 1, "at most 8192 pixels"},
    {PYTHON("put(b\"[\" + b\"{},\" * 1000000 + b\"{}]\")"), "obc-render --cam in", 1,
     "1000001 cameras; a script needs 1 to 1000000"},
    {"echo '<gpx><rte><rtept lat=\"0\" lon=\"0\"/><rtept lat=\"9\" lon=\"0\"/></rte></gpx>' "
     ">a.gpx; echo '[{\"follow\": \"a.gpx\", \"every_m\": 0.01}]' >in",
     "obc-render --cam in", 1, "raise \"every_m\""},
    {PYTHON("put(b\"[\" * 9999999)"), "obc-render --cam in", 1,
     "column 1001: brackets are nested more than 1000 deep"},
    {"truncate -s 257M in", "obcm-build sketch.osm --style in", 1, "larger than 256 MiB"},
    {PYTHON(PBF_HEAD "b\"\\x81\\x80\\x80\\x10\")"), "obcm-build in", 1, "limit of 32 MiB"},
    {PYTHON(PBF_HEAD "b\"\\x88\\x80\\x80\\0\" + b\"\\x10\\xff\\xff\\xff\\xff\\x07\\x1a\\0\")"),
     "obcm-build in", 1, "limit of 32 MiB"},
    {"head -c 9M /dev/zero | tr '\\0' ' ' | gzip >part; { echo '<osm>' | gzip; for i in $(seq "
     "999); do echo part; done | xargs cat; } >in",
     "obcm-build in", 1, "expands more than 250 times"},
    {PYTHON("put(b\"<!DOCTYPE osm [\" + b\"\".join(b\"<!ENTITY e%d \\\"%s\\\">\" % (i, b\"&e%d;\" "
            "% (i + 1) * 9) for i in range(30)) + b\"]><osm>&e0;</osm>\")"),
     "obcm-build in", 1, "entity declarations"},
    {PYTHON("put(b\"<gpx>\" + b\"<a>\" * 999999)"), "obc-render sketch.obcm --route in", 1,
     "more than 64 deep"},
    {PNG_OF_SIDE("16385"), "obc-diff in.png in.png", 2, "longer than 16384 pixels"},
#ifndef IS_SANITIZED
    {PNG_OF_SIDE("16384"), "obc-diff in.png in.png", 2, "out of memory"},
#endif
    {PNG_OF_SIDE("33") "; echo '{\"layers\": [{\"name\": \"a\", \"match\": {}, \"geometry\": "
                       "\"point\", \"icon\": \"in.png\"}]}' >style.json",
     "obcm-build sketch.osm --style style.json", 1, "longer than 32 pixels"},
};

TEST_EACH(an_excess_is_refused_in_little_time_and_memory, EXCESSES)
{
    build_lake();
    run(EXCESSES[_i].setup);
    refuse(EXCESSES[_i].status, EXCESSES[_i].message,
           format(CAPPED(10, 256) "%s -j1", EXCESSES[_i].command));
}

TEST(json_from_a_pipe_that_never_ends_is_refused)
{
    refuse(1, "larger than 256 MiB", CAPPED(10, 1024) "yes 2>&- | obc-render --cam /dev/stdin");
}

static void put_ring(FILE *file, int count, double x, double y, double radius)
{
    for (int i = 0; i <= count; i++) {
        const double angle = 2 * G_PI * (i % count) / count;
        const double reach = radius + (count > 4 ? 2e-5 * (i % count % 3) : 0);
        fprintf(file, "<nd lon=\"%.7f\" lat=\"%.7f\"/>", x + reach * cos(angle),
                y + reach * sin(angle));
    }
}

static const struct {
    int points;
    int holes;
} LAKES[] = {{1000000, 0}, {4000, 50000}};

/* Time that grew with the square would be a matter of hours. */
TEST_EACH(a_huge_lake_is_built_and_keeps_its_area, LAKES)
{
    FILE *file = fopen("in.osm", "w");
    fputs("<osm><relation id='1'><member type='way' ref='1' role='outer'>", file);
    put_ring(file, LAKES[_i].points, 0, 0, 0.3);
    for (int i = 0; i < LAKES[_i].holes; i++) {
        const int row = i / 250;
        fprintf(file, "</member><member type='way' ref='%d' role='inner'>", i + 2);
        put_ring(file, 4, i % 250 * 1e-3 - 0.12, row * 1e-3 - 0.1, 4e-4);
    }
    fputs("</member><tag k='type' v='multipolygon'/><tag k='natural' v='water'/></relation></osm>",
          file);
    fclose(file);
    run(CAPPED(60, 1024) "obcm-build -q -j1 in.osm " PLAIN_STYLE);

    /* A square of 10 by 10 holes, each of which takes 0.32 of its cell. */
    const photo taken =
        shoot("in.obcm", "'lat': 0.0005, 'lon': 0.0005, 'mpp': 1, 'size': [1113, 1113]");
    obc_box box;
    assert_near((double)find_color(taken.image, color_at(taken.image, 0, 0), &box) / 1113 / 1113,
                LAKES[_i].holes > 0 ? 0.68 : 1, 0.01);
    ck_assert_double_gt(number(taken.stats, "features_drawn"), 0);
}

TEST(a_hundred_thousand_cameras_are_drawn_and_compared)
{
    build_lake();
    run(PYTHON("put(b\"{\\\"defaults\\\": {\\\"fit\\\": \\\"map\\\", \\\"size\\\": [4, 4]}, "
               "\\\"cameras\\\": [\" + b\"{},\" * 99999 + b\"{}]}\")"));
    ck_assert_str_eq(run(CAPPED(60, 512) "obc-render -q -j1 --cam in --no-png | wc -l && obc-diff "
                                         "-q -j1 frames/manifest.json frames/manifest.json"),
                     "100000\n");
}
