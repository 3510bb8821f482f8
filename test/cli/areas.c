/* Multipolygons, and what an extract's edge does to lines and areas. */
#include "support/sketch.h"

#define SQUARE "0 0, 6 0, 6 6, 0 6, 0 0"
#define HOLE "1 1, 5 1, 5 5, 1 5, 1 1"

typedef struct {
    const char *ways[4];
    const char *members;
    double area;
    const char *report;
} multipolygon_case;

/* The bounds are -10 to 10, and the extract has nodes beyond them. */
static const multipolygon_case CASES[] = {
    {{"0 0, 6 0", "0 6, 6 6, 6 0", "0 0, 0 6"}, "outer=3 outer=1 outer=2", 36, NULL},
    {{SQUARE, HOLE, "2 2, 3 2, 3 3, 2 3, 2 2"}, "inner=1 =2 inner=3", 21, NULL},
    {{SQUARE, "1 1, 3 1, 3 5, 1 5, 1 1", "3 1, 5 1, 5 5, 3 5, 3 1"},
     "outer=1 inner=2 inner=3",
     20,
     NULL},
    {{SQUARE, HOLE},
     "outer=1 outer=1 inner=2",
     20,
     "repaired\trelation\t3\t0.000000\t0.000000\ta member is given twice"},
    {{SQUARE, "4 4, 8 4, 8 8, 4 8, 4 4"}, "outer=1 outer=2", 48, "crosses itself"},
    {{SQUARE, "4 4, 8 4, 8 8, 4 8, 4 4"}, "outer=1 inner=2", 32, "crosses itself"},
    {{SQUARE, "4 4, 8 4, 8 8, 4 8, 4 4"}, "outer=1 outer=2 outer=1", 48, "given twice"},
    {{SQUARE, "4 4, 8 4, 8 8, 4 8, 4 4"}, "outer=1 outer=2 inner=77", 48, "absent members"},
    {{"0 0, 4 4, 4 0, 0 4, 0 0"}, "outer=1", 8, "crosses itself"},
    {{"0 0, 6 0, 6 6, 0 6, 0 0.01"}, "outer=1", 36, "a small gap was closed"},
    {{"0 0, 6 0, 6 6, 0 6", HOLE},
     "outer=1 inner=2",
     0,
     "omitted\trelation\t3\t0.000000\t0.000000\tits ring is not closed"},
    {{HOLE}, "outer=77 inner=1", 0, "nodes or members are absent"},
    {{SQUARE}, "outer=1 inner=77", 36, "absent members were left out"},
    {{"0 0, 6 0, ?, 0 6, 0 0"}, "outer=1", 0, "nodes or members are absent"},
    {{"12 0, 5 0, 5 4, 12 4", "6 1, 7 1, 7 2, 6 2, 6 1"},
     "outer=1 outer=77 inner=2",
     19,
     "closed outside the bounds"},
    {{"12 5, 5 5, 5 12, ?, ?, 12 5"}, "outer=1", 25, "closed outside the bounds"},
    {{"12 5, 5 5, 5 12", "0 0, 1 0, 1 1, 0 1, 0 0"},
     "outer=1 outer=77 inner=2",
     374,
     "closed outside the bounds"},
    {{"-12 -5, -5 -5, -5 -12"}, "outer=1 outer=77", 375, "closed outside the bounds"},
    {{"-12 1, 12 1", "12 3, -12 3"},
     "outer=1 outer=77 outer=2 outer=78",
     40,
     "closed outside the bounds"},
};

TEST_EACH(multipolygons_are_assembled_repaired_or_left_out, CASES)
{
    const multipolygon_case *row = &CASES[_i];
    sketch_begin("-10 -10 10 10");
    for (size_t i = 0; i < G_N_ELEMENTS(row->ways) && row->ways[i]; i++)
        sketch_way("", row->ways[i]);
    sketch_multipolygon("natural=water", row->members);
    sketch_way("highway=residential", "-9 -9, -8 -8, -15 -15");
    sketch_build(PLAIN_STYLE);
    assert_near(dump_layer("sketch.obcm", "water").area, row->area, 0.05);
    if (row->report)
        assert_has(read_bytes("report.tsv", NULL), row->report);
    else
        ck_assert_str_eq(run("cat report.tsv"), "action\ttype\tid\tlat\tlon\tcause\n");
}

static const struct {
    const char *tags;
    const char *layer;
    double gap; /* in each island's outline */
    double area;
} ARCHIPELAGOS[] = {
    {"", "water", 0, 70 * 60 - 2500 * 0.25},
    {"", "water", 0.01, 60 * 60 - 2500 * 0.25},
    {"natural=coastline", "sea", 0.01, 80 * 80 - 2500 * 0.25},
};

/* A repair that works on one island must work on 2,500. The first lake has two outer rings. */
TEST_EACH(repairs_do_not_depend_on_the_number_of_islands, ARCHIPELAGOS)
{
    const double gap = ARCHIPELAGOS[_i].gap;
    g_autoptr(GString) members = g_string_new(gap == 0 ? "outer=1 outer=2" : "outer=1");
    sketch_begin("-10 -10 70 70");
    sketch_box("", 0, 0, 60, 60);
    sketch_box("", 20, -0.001, 70, 60.001);
    for (int x = 5; x < 55; x++) {
        for (int y = 5; y < 55; y++)
            g_string_append_printf(members, " inner=%d",
                                   sketch_way(ARCHIPELAGOS[_i].tags,
                                              format("%d %d, %d.5 %d, %d.5 %d.5, %d %d.5, %d %g", x,
                                                     y, x, y, x, y, x, y, x, y + gap)));
    }
    if (ARCHIPELAGOS[_i].tags[0] == '\0')
        sketch_multipolygon("natural=water", members->str);
    sketch_build(PLAIN_STYLE);
    assert_near(dump_layer("sketch.obcm", ARCHIPELAGOS[_i].layer).area, ARCHIPELAGOS[_i].area, 10);
}

TEST(tags_on_the_outer_way_still_make_a_hole)
{
    sketch_begin(NULL);
    sketch_way("landuse=forest", SQUARE);
    sketch_way("natural=water", HOLE);
    sketch_multipolygon("", "outer=1 inner=2");
    sketch_build(PLAIN_STYLE);
    assert_near(dump_layer("sketch.obcm", "wood").area, 20, 0.05);
    assert_near(dump_layer("sketch.obcm", "water").area, 16, 0.05);
}

TEST(a_line_is_never_joined_across_absent_nodes)
{
    sketch_begin(NULL);
    sketch_way("highway=path", "?, 0 0, 1 0, ?, ?, 5 5, ?, 8 0, 8 2");
    sketch_build(PLAIN_STYLE);
    assert_near(dump_layer("sketch.obcm --lod 0", "road").length, 3, 0.4);
    assert_near(dump_layer("sketch.obcm", "road").length, 3, 0.01);
    assert_has(read_bytes("report.tsv", NULL), "repaired\tway\t1\t");
}

static const char *const CUT_LAKES[] = {"9.8 0, 5 0, 5 4, 9.7 4, ?, 9.8 0",
                                        "9.8 0, 5 0, 5 4, 9.7 4"};

TEST_EACH(a_lake_survives_an_extract_with_no_node_outside, CUT_LAKES)
{
    sketch_begin("-10 -10 10 10");
    sketch_way("highway=path", "-10 -10, -10 10");
    sketch_way("natural=water", CUT_LAKES[_i]);
    sketch_way("landuse=forest", "0 0, 2 0, 2 2, 0 2");
    sketch_build(PLAIN_STYLE);
    assert_near(dump_layer("sketch.obcm", "water").area, 20, 0.05);
    ck_assert_uint_eq(dump_layer("sketch.obcm", "wood").count, 0);
}

static const GEOSGeometry *expected_area(const cJSON *areas)
{
    GEOSContextHandle_t context = test_geos();
    const GEOSGeometry *all = keep_geometry(GEOSGeom_createEmptyPolygon_r(context));
    for (const cJSON *area = areas->child; area; area = area->next) {
        const char *text = member(area, "wkt")->valuestring;
        if (g_str_equal(text, "INVALID"))
            return NULL;
        all = keep_geometry(
            GEOSUnion_r(context, all, keep_geometry(GEOSGeomFromWKT_r(context, text))));
    }
    return all;
}

/* All cases are built together, so a broken one would spoil its neighbours. */
DATA_TEST(the_multipolygon_conformance_cases_give_their_areas)
{
    write_text("style.json", "{'lods': [{'max_mpp': null, 'detail_mpp': 2}], 'layers': [{'name': "
                             "'a', 'geometry': 'area', "
                             "'color': '#000', 'match': [{'landuse': '*'}, {'building': '*'}, "
                             "{'natural': '*'}, {'area': '*'}, "
                             "{'boundary': '*'}, {'test:id': ['900', '913']}]}]}");
    run("obcm-build \"$OBC_DATA\"/osm-testdata/grid/data/all.osm --style style.json");
    GEOSContextHandle_t context = test_geos();
    const GEOSGeometry *built = dump_layer("all.obcm", "a").all;
    g_autoptr(GString) unrepaired = g_string_new(NULL);
    size_t valid = 0;
    const cJSON *tests = parse_json(run("cat \"$OBC_DATA\"/osm-testdata/grid/data/tests.json"));
    for (const cJSON *test = tests->child; test; test = test->next) {
        const int id = (int)number(test, "test_id");
        const double west = floor(id / 100.0) + id % 10 * 0.1;
        const double south = 1 + floor(id % 100 / 10.0) * 0.1;
        const cJSON *readings = cJSON_GetObjectItem(test, "areas");
        for (const cJSON *reading = readings ? readings->child : NULL; reading;
             reading = reading->next) {
            const GEOSGeometry *expected = expected_area(reading);
            if (!expected)
                continue;
            const GEOSGeometry *cell = keep_geometry(
                GEOSGeom_createRectangle_r(context, west, south, west + 0.1, south + 0.1));
            const GEOSGeometry *ours = keep_geometry(GEOSIntersection_r(context, built, cell));
            const bool agrees =
                area_of(keep_geometry(GEOSSymDifference_r(context, ours, expected))) <
                area_of(expected) / 100;
            const bool is_valid = g_str_equal(reading->string, "default");
            require(agrees || !is_valid, "case %d", id);
            valid += is_valid;
            if (!agrees)
                g_string_append_printf(unrepaired, "%d ", id);
        }
    }
    ck_assert_uint_gt(valid, 60);
    /* The optional repairs that we decline: their gaps are kilometres wide. */
    ck_assert_str_eq(unrepaired->str, "714 715 ");
}
