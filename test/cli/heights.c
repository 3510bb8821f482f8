/* What heights cost, how they compare with GDAL's, and the ground that has no data. */
#include <sys/resource.h>

#include "base/ground.h"
#include "support/hills.h"
#include "support/pictures.h"
#include "support/sketch.h"

#define ANDORRA "\"$OBC_DATA\"/osm/andorra.osm.pbf "
#define ANDORRAS_TILE "\"$OBC_DATA\"/dem/N42E001.hgt.zip "
#define MONACO "\"$OBC_DATA\"/osm/monaco.osm.pbf \"$OBC_DATA\"/dem/N43E007.hgt.zip "

static double bytes_of_map(const char *inputs)
{
    size_t size = 0;
    run(format("obcm-build -q %s -o map.obcm", inputs));
    read_bytes("map.obcm", &size);
    return (double)size;
}

DATA_TEST(heights_are_small_and_stored_only_where_there_is_data)
{
    const double andorra = bytes_of_map(ANDORRA ANDORRAS_TILE);
    ck_assert_double_lt(andorra - bytes_of_map(ANDORRA), 0.4e6);
    ck_assert_double_lt(bytes_of_map(ANDORRA ANDORRAS_TILE "--no-routing") -
                            bytes_of_map(ANDORRA "--no-routing"),
                        0.3e6);
    assert_near(bytes_of_map(ANDORRA ANDORRAS_TILE MONACO) / (andorra + bytes_of_map(MONACO)), 1,
                0.1);
}

#ifndef IS_SANITIZED
TEST(more_tiles_take_hardly_more_memory)
{
    write_tile("N40E010.hgt", 10, 40, 1201, rolling_hills_m);
    struct rusage few;
    struct rusage many;
    run("for tile in N4{0..4}E01{0..4}.hgt; do [ -e $tile ] || ln N40E010.hgt $tile; done; "
        "obcm-build -q N4[01]E01[01].hgt -o few.obcm");
    getrusage(RUSAGE_CHILDREN, &few);
    run("obcm-build -q *.hgt -o many.obcm");
    getrusage(RUSAGE_CHILDREN, &many);
    /* The other 21 tiles have 60 MB of heights. Their index takes about 6 MB. */
    ck_assert_int_lt(many.ru_maxrss - few.ru_maxrss, 15000);
}
#endif

TEST(a_contour_layer_that_matches_no_contour_is_named)
{
    write_tile("N40E010.hgt", 10, 40, 1201, rolling_hills_m);
    write_text("style.json", "{'relief': {'shadow': '#AAA'}, 'layers': [{'name': 'a', 'geometry': "
                             "'line', 'color': '#000', 'match': {'contour': 'elevaton'}}]}");
    assert_has(run("obcm-build N40E010.hgt --bbox 10,40,10.1,40.1 --style style.json 2>&1"),
               "layer \"a\" matched no line");
}

enum { SIDE_PX = 600 };

/* Returns what GDAL finds in a raster at the centre of each pixel of a frame over Andorra. */
static const float *gdals_view(const char *raster, double mpp)
{
    const double north = SIDE_PX * mpp / 2 / 111320;
    const double east = north / cos(42.55 * G_PI / 180);
    run(format("gdalwarp -q -overwrite -r bilinear -ot Float32 -of EHdr -ts %d %d -te %.8f %.8f "
               "%.8f %.8f %s view.bil",
               SIDE_PX, SIDE_PX, 1.58 - east, 42.55 - north, 1.58 + east, 42.55 + north, raster));
    return (const float *)read_bytes("view.bil", NULL);
}

static obc_image our_view(const char *style, double mpp)
{
    write_text("style.json", style);
    run("obcm-build -q " ANDORRAS_TILE "--style style.json --bbox 1.3,42.3,1.9,42.8 -o map.obcm; "
        "python3 -m zipfile -e " ANDORRAS_TILE ".");
    return shoot("map.obcm", format("'lat': 42.55, 'lon': 1.58, 'mpp': %g, 'size': [%d, %d]", mpp,
                                    SIDE_PX, SIDE_PX))
        .image;
}

static const double SCALES_MPP[] = {0.5, 4, 8, 16, 25};

DATA_TEST_EACH(nine_in_ten_contour_pixels_lie_within_15_m_of_their_height, SCALES_MPP)
{
    const obc_image ours =
        our_view("{'layers': [{'name': 'a', 'geometry': 'line', 'color': '#000', 'width_px': 1, "
                 "'match': {'ele': {'multiple_of': 100}}}]}",
                 SCALES_MPP[_i]);
    const float *heights_m = gdals_view("N42E001.hgt", SCALES_MPP[_i]);
    double count = 0;
    double near = 0;
    for (int32_t i = 0; i < SIDE_PX * SIDE_PX; i++) {
        const bool is_contour = color_at(ours, i % SIDE_PX, i / SIDE_PX) == 0;
        count += is_contour;
        near += is_contour && fabs(remainder(heights_m[i], 100)) <= 15;
    }
    ck_assert_double_gt(count, 300);
    ck_assert_double_gt(near / count, 0.97);
}

static const double SHADING_MPP[] = {4, 16, 40};

DATA_TEST_EACH(the_shading_agrees_with_gdaldem, SHADING_MPP)
{
    const obc_image ours =
        our_view("{'background': '#888', 'relief': {'shadow': '#000', 'light': '#FFF'}, 'layers': "
                 "[{'name': 'a', 'geometry': 'point', 'label': 'name', 'match': {}}]}",
                 SHADING_MPP[_i]);
    run("gdalwarp -q -r cubic -ot Float32 -t_srs '+proj=tmerc +lat_0=42.55 +lon_0=1.58' -tr 60 60 "
        "-te -20000 -20000 20000 20000 N42E001.hgt square.tif && gdaldem hillshade -q square.tif "
        "shade.tif && gdalwarp -q -t_srs EPSG:4326 -r bilinear shade.tif degrees.tif");
    const float *theirs = gdals_view("degrees.tif", SHADING_MPP[_i]);
    double sums[5] = {0};
    for (int32_t i = 0; i < SIDE_PX * SIDE_PX; i++) {
        const double a = color_at(ours, i % SIDE_PX, i / SIDE_PX) >> 8 & 0xFF;
        const double b = theirs[i];
        const double terms[] = {a, b, a * a, b * b, a * b};
        for (size_t j = 0; j < 5; j++)
            sums[j] += terms[j] / (SIDE_PX * SIDE_PX);
    }
    const double correlation = (sums[4] - sums[0] * sums[1]) /
                               sqrt((sums[2] - sums[0] * sums[0]) * (sums[3] - sums[1] * sums[1]));
    ck_assert_double_gt(correlation, SHADING_MPP[_i] < 27 ? 0.98 : 0.94);
}

#define GREY_BEYOND                                                                                \
    "{'background': '#FFF', 'no_data': '#F00', 'themes': {'night': {'no_data': '#00F'}}, "         \
    "'layers': [{'name': 'road', 'geometry': 'line', 'color': '#000', 'match': {}}]}"

static obc_rgb888 ground_at(const char *map, double x, double y, const char *keys)
{
    return color_at(shoot(map, format("'lat': %f, 'lon': %f, 'size': [9, 9], 'heading': 30, %s",
                                      y / 1000, x / 1000, keys))
                        .image,
                    4, 4);
}

TEST(ground_without_data_has_its_own_colour)
{
    write_text("style.json", GREY_BEYOND);
    sketch_begin("0 0 50 50");
    sketch_way("highway=path", "1 1, 49 1");
    sketch_write("west.osm");
    run("sed -i -E 's/(id|ref)=\"/&7/' west.osm");
    sketch_begin("9000 0 9050 50");
    sketch_way("highway=path", "9001 1, 9049 1");
    sketch_write("east.osm");
    write_text(
        "tour.gpx",
        "<gpx><rte><rtept lat='0.001' lon='0.001'/><rtept lat='0.001' lon='0.04'/></rte></gpx>");
    run("obcm-build -q west.osm east.osm --style style.json -o both.obcm && obcm-build -q west.osm "
        "--style style.json --around tour.gpx --radius-km 2 -o tour.obcm");
    for (const char *const *keys = (const char *[]){"'mpp': 0.02", "'mpp': 2", "'mpp': 100", NULL};
         *keys; keys++) {
        ck_assert_uint_eq(ground_at("both.obcm", 25, 40, *keys), 0xFFFFFF);
        ck_assert_uint_eq(ground_at("both.obcm", 4000, 25, *keys), 0xFF0000);
        ck_assert_uint_eq(ground_at("both.obcm", 25, 55, *keys), 0xFF0000);
        ck_assert_uint_eq(ground_at("tour.obcm", 20, 12, *keys), 0xFFFFFF);
        ck_assert_uint_eq(ground_at("tour.obcm", 49, 18.5, *keys), 0xFF0000);
    }
    ck_assert_uint_eq(ground_at("both.obcm", -99000, 0, "'theme': 'night'"), 0x0000FF);
}

DATA_TEST(an_extract_that_follows_a_border_has_no_data_in_the_corners_of_its_box)
{
    write_text("style.json", "{'extends': 'default', 'no_data': '#F00'}");
    run("obcm-build -q " ANDORRA "--style style.json -o map.obcm");
    ck_assert_uint_eq(ground_at("map.obcm", 1770, 42440, "'mpp': 5"), 0xFF0000);
    ck_assert_uint_ne(ground_at("map.obcm", 1660, 42500, "'mpp': 5"), 0xFF0000);
}
