/* Charts from the made-up cells of test/cells.py. */
#include "support/charts.h"

static void build_bay(void)
{
    run("python3 \"$ROOT\"/test/cells.py . && obcm-build -q XX4BAY00.000 -o m.obcm");
}

/* A pixel is 50 microdegrees, from 0, 0.03. */
static photo shoot_bay(const char *keys)
{
    return shoot("m.obcm",
                 format("'lat': 0.015, 'lon': 0.02, 'mpp': 5.566, 'size': [800, 600], %s", keys));
}

static const struct {
    const char *keys;
    const char *theme;
    const char *bands[5];
    int contour_x;
} SHADES[] = {
    {"", "day", {"DEPIT", "DEPVS", "DEPMS", "DEPMD", "DEPDW"}, 400},
    {"'safety_contour_m': 2", "dusk", {"DEPIT", "DEPVS", "DEPMD", "DEPMD", "DEPDW"}, 300},
    {"'safety_contour_m': 5.1, 'shallow_m': 3",
     "night",
     {"DEPIT", "DEPVS", "DEPVS", "DEPMS", "DEPDW"},
     500},
    {"'safety_contour_m': 3, 'two_shades': true",
     "day",
     {"DEPIT", "DEPVS", "DEPVS", "DEPDW", "DEPDW"},
     400},
    {"'safety_contour_m': 0, 'deep_m': 5",
     "day",
     {"DEPIT", "DEPMD", "DEPMD", "DEPDW", "DEPDW"},
     200},
};

TEST_EACH(the_settings_choose_the_shades_and_the_safety_contour, SHADES)
{
    build_bay();
    const char *theme = SHADES[_i].theme;
    const obc_image image = shoot_bay(format("'categories': ['base'], 'theme': '%s', 'chart': {%s}",
                                             theme, SHADES[_i].keys))
                                .image;
    for (int band = 0; band < 5; band++)
        ck_assert_uint_eq(color_at(image, 150 + 100 * band, 60),
                          chart_color(theme, SHADES[_i].bands[band]));
    for (int x = 110; x < 790; x++)
        require((color_at(image, x, 60) == chart_color(theme, "DEPSC")) ==
                    (x == SHADES[_i].contour_x || x + 1 == SHADES[_i].contour_x),
                "at %d", x);
}

static const char *const UNITS[][2] = {
    {"metres", "-0.6;1.8;33;5.4;"}, {"feet", "-2;110;18;6;"}, {"fathoms", "-2;1;18;3;"}};

static const char *texts_of(photo taken, const char *class_name)
{
    cJSON *labels = (cJSON *)member(taken.stats, "labels");
    for (int i = cJSON_GetArraySize(labels) - 1; i >= 0; i--) {
        if (!g_str_equal(member(cJSON_GetArrayItem(labels, i), "layer")->valuestring, class_name))
            cJSON_DeleteItemFromArray(labels, i);
    }
    return label_texts(taken);
}

TEST_EACH(soundings_are_written_in_each_unit, UNITS)
{
    build_bay();
    ck_assert_str_eq(
        texts_of(shoot_bay(format("'chart': {'units': '%s'}", UNITS[_i][0])), "SOUNDG"),
        UNITS[_i][1]);
}

static size_t count_in(obc_image image, obc_box box, obc_rgb888 color)
{
    size_t count = 0;
    for (int y = box.min.y; y < box.max.y; y++) {
        for (int x = box.min.x; x < box.max.x; x++)
            count += is_near_color(color_at(image, x, y), color);
    }
    return count;
}

TEST(a_sounding_is_dark_down_to_the_safety_depth)
{
    build_bay();
    const obc_box sounding = {{870, 1090}, {930, 1150}};
    for (int is_unsafe = 0; is_unsafe < 2; is_unsafe++) {
        const photo taken =
            shoot("m.obcm", format("'lat': 0.015, 'lon': 0.02, 'mpp': 2.783, 'size': [1600, 1200], "
                                   "'scale': 2, 'chart': {'safety_depth_m': %s}",
                                   is_unsafe ? "5.4" : "5.3"));
        ck_assert_int_eq(count_in(taken.image, sounding, chart_color("day", "SNDG2")) > 0,
                         is_unsafe);
    }
}

static const char *symbols_of(photo taken, const char *class_name)
{
    const char *names = "";
    for (const cJSON *own = member(taken.stats, "symbols")->child; own; own = own->next) {
        if (g_str_equal(member(own, "class")->valuestring, class_name))
            names = format("%s%s;", names, member(own, "name")->valuestring);
    }
    return names;
}

TEST(a_danger_in_safe_water_shows_at_any_scale_and_in_any_category)
{
    build_bay();
    const photo far =
        shoot("m.obcm", "'fit': 'map', 'mpp': 60, 'categories': ['base'], 'labels': false");
    ck_assert_str_eq(symbols_of(far, "WRECKS"), "ISODGR01;");
    ck_assert_str_eq(symbols_of(far, "UWTROC"), "");
    assert_near(obc_box_centre(box_round_color(far.image, chart_color("day", "ISDNG"))).y, 178, 2);
    const photo shallow_boat = shoot_bay("'chart': {'safety_contour_m': 3}");
    ck_assert_str_eq(symbols_of(shallow_boat, "WRECKS"), "DANGER01;");
    ck_assert_str_eq(symbols_of(shallow_boat, "UWTROC"), "UWTROC03;");
    ck_assert_str_eq(texts_of(shallow_boat, "WRECKS"), "4;");
    ck_assert_str_eq(symbols_of(shoot_bay("'chart': {'safety_contour_m': 11}"), "WRECKS"),
                     "DANGER01;");
}

TEST(other_objects_get_their_symbols_and_words)
{
    build_bay();
    const photo taken = shoot_bay("'labels': true");
    ck_assert_str_eq(symbols_of(taken, "9999"), "QUESMRK1;");
    ck_assert_str_eq(symbols_of(taken, "TOPMAR"), "TOPMAR02;");
    ck_assert_str_eq(symbols_of(taken, "RESARE"), "ACHRES51;");
    assert_has(label_texts(taken), "Bøje <b>&;");
    assert_has(label_texts(taken), "Fl(2) RG 6s;");
    assert_has(texts_of(taken, "DEPCNT"), "10;");
    /* SCAMIN is 1:30,000, which is 8.4 m/px. */
    ck_assert_str_eq(
        symbols_of(shoot("m.obcm", "'fit': 'map', 'mpp': 8.3, 'size': [600, 600]"), "TOPMAR"),
        "TOPMAR02;");
    ck_assert_str_eq(
        symbols_of(shoot("m.obcm", "'fit': 'map', 'mpp': 9.2, 'size': [600, 600]"), "TOPMAR"), "");
}

static const double HEADINGS[] = {0, 77};

/* The red sector is seen from 10 to 100 degrees, and the green one from 300 to 10. */
TEST_EACH(a_sector_lies_opposite_its_bearings_from_seaward, HEADINGS)
{
    build_bay();
    const obc_image image =
        shoot("m.obcm", format("'lat': 0.015, 'lon': 0.033, 'mpp': 0.5, 'size': [400, 400], "
                               "'scale': 2, 'labels': false, 'heading': %g",
                               HEADINGS[_i]))
            .image;
    for (int bearing = 1; bearing < 360; bearing += 4) {
        const double angle = (bearing - HEADINGS[_i]) * G_PI / 180;
        bool has[2] = {false, false};
        for (int radius = 100; radius < 195; radius++) {
            const obc_rgb888 color =
                color_at(image, (int)(200 + radius * sin(angle)), (int)(200 - radius * cos(angle)));
            has[0] |= is_near_color(color, chart_color("day", "LITRD"));
            has[1] |= is_near_color(color, chart_color("day", "LITGN"));
        }
        if (abs(bearing - 120) > 2 && abs(bearing - 190) > 2 && abs(bearing - 280) > 2)
            require(has[0] == (bearing > 190 && bearing < 280) &&
                        has[1] == (bearing > 120 && bearing < 190),
                    "at %d degrees", bearing);
    }
}

TEST(the_finer_cell_wins_inside_its_coverage_while_it_suits_the_scale)
{
    run("mkdir -p ENC_ROOT/a && python3 \"$ROOT\"/test/cells.py ENC_ROOT/a && echo "
        ">ENC_ROOT/CATALOG.031 && zip -qr all.zip ENC_ROOT && "
        "obcm-build -q ENC_ROOT -o m.obcm && obcm-build -q all.zip && obcm-build -q ENC_ROOT/a/* "
        "-j1 -o n.obcm && cmp m.obcm all.obcm && cmp m.obcm n.obcm");
    const photo near = shoot_bay("'labels': true");
    ck_assert_uint_eq(color_at(near.image, 580, 60), chart_color("day", "DEPMS"));
    ck_assert_uint_eq(color_at(near.image, 700, 100), chart_color("day", "LANDA"));
    ck_assert_uint_eq(color_at(near.image, 780, 100), chart_color("day", "DEPDW"));
    ck_assert_uint_eq(
        find_color(shoot_bay("'categories': ['base']").image, chart_color("day", "NODTA"), NULL),
        0);
    assert_has(label_texts(near), "3.3;");
    const photo far = shoot("m.obcm", "'lat': 0.025, 'lon': 0.0355, 'mpp': 8");
    ck_assert_uint_eq(color_at(far.image, 120, 160), chart_color("day", "DEPDW"));
    assert_has(run("obc-render m.obcm --pick 0.025,0.0355"), "\"class\":\"LNDARE\"");
    ck_assert_ptr_null(strstr(run("obc-render m.obcm --pick 0.025,0.0355"), "XX4BAY00"));
    ck_assert_ptr_null(strstr(run("obc-render m.obcm --pick 0.025,0.0355 --mpp 8"), "XX5HARB0"));
}

TEST(a_pick_gives_attributes_as_they_are_and_in_words)
{
    build_bay();
    const cJSON *found = parse_json(run("obc-render m.obcm --pick 0.00505,0.028"));
    ck_assert_str_eq(member(found->child, "class")->valuestring, "BOYLAT");
    ck_assert_str_eq(member(member(found->child, "attributes"), "OBJNAM")->valuestring,
                     "Bøje <b>&");
    ck_assert_str_eq(member(member(found->child, "words"), "Colour")->valuestring, "red");
    ck_assert_double_eq(number(member(cJSON_GetArrayItem(found, 2), "attributes"), "DRVAL1"), 10);
    ck_assert_str_eq(run("obc-render m.obcm --pick 5,5"), "[]\n");
    run("obcm-build -q XX4BAY00.000 --style chart -o styled.obcm && obc-render -q styled.obcm "
        "--symbols nowhere");
    refuse(1, "is not a chart", "obc-render styled.obcm --pick 0,0");
}

TEST(updates_are_applied_and_listed)
{
    build_bay();
    assert_has(label_texts(shoot_bay("'labels': true")), "\"2\";");
    const char *info = run("obcm-build --info m.obcm");
    assert_has(info, "XX4BAY00, 1:40000, edition 3, update 2, issued 20260103");
    assert_has(info, "not type-approved, and not for navigation");
}

#define OTHER_UPDATE(edition)                                                                      \
    "PYTHONPATH=\"$ROOT\"/test python3 -Bc 'import cells; cells.Cell(\"XX4BAY00\", 0, " edition    \
    ", 3).write(\".\")'"

static const char *const BAD_CELLS[][2] = {
    {"rm XX4BAY00.001", "update 1, XX4BAY00.001, is missing"},
    {OTHER_UPDATE("4"), "XX4BAY00.003: is an update of edition 4, but the cell is edition 3"},
    {"head -c 4096 /dev/zero | tr '\\0' '\\251' >XX4BAY00.000", "is encrypted"},
    {"truncate -s -9 XX4BAY00.000", "XX4BAY00.000: this cell is truncated"},
    {"truncate -s -9 XX4BAY00.002", "XX4BAY00.002: this cell is truncated"},
    {": >XX4BAY00.000", "XX4BAY00.000"},
    /* This cuts it between two records. */
    {"truncate -s $(($(grep -abo ' D     0' XX4BAY00.000 | tail -1 | cut -d: -f1) - 5)) "
     "XX4BAY00.000",
     "this cell is truncated"},
};

TEST_EACH(a_bad_cell_is_named, BAD_CELLS)
{
    run(format("python3 \"$ROOT\"/test/cells.py . && %s", BAD_CELLS[_i][0]));
    refuse(1, BAD_CELLS[_i][1], "obcm-build XX4BAY00.000");
    ck_assert(!exists("XX4BAY00.obcm"));
}

TEST(a_cancelled_cell_is_left_out)
{
    run("python3 \"$ROOT\"/test/cells.py . && " OTHER_UPDATE("0"));
    assert_has(run("obcm-build . -o m.obcm 2>&1"), "cancelled by update 3");
    ck_assert_ptr_null(strstr(run("obcm-build --info m.obcm"), "XX4BAY00"));
    assert_has(shell("obcm-build XX4BAY00.000").err, "cancelled");
}

TEST(mistakes_with_a_chart_are_explained)
{
    build_bay();
    refuse(1, "install the package opencpn-data", "obc-render m.obcm --symbols .");
    refuse(2, "safety_contour_m", "obc-render m.obcm --chart '{\"safety_contor_m\": 3}'");
    refuse(2, "only with a --style",
           "obcm-build XX4BAY00.000 \"$ROOT\"/examples/helsinki.osm.pbf -o n.obcm");
    refuse(1, "name its folder, or a cell", "obcm-build XX4BAY00.001");
    /* The chart is the last section. Damage to it must never look like empty water. */
    refuse(1, "damaged",
           "printf xx | dd of=m.obcm bs=1 seek=$(($(stat -c %s m.obcm) - 50)) conv=notrunc "
           "status=none && obc-render -q m.obcm");
}

TEST(tiles_of_a_chart_agree_at_their_edges)
{
    build_bay();
    run("obc-render -q m.obcm --tiles 15 && obc-render -q m.obcm --zoom 15 --at "
        "0.0109863280577,0.032958984375 --size 512x512 --supersample 2 -o whole.png");
    const obc_image whole = load_png("whole.png");
    const obc_image tile = load_png("tiles/15/16386/16383.png");
    size_t unlike = 0;
    for (int y = 0; y < 200; y++) {
        for (int x = 56; x < 256; x++)
            unlike += color_at(tile, x, y) != color_at(whole, x, y + 256);
    }
    ck_assert_uint_lt(unlike, 20);
}
