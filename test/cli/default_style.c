/* What the default style makes of tags that are easy to misread. Each test compares two pictures,
 * so it holds however the style is redrawn. */
#include "support/pictures.h"
#include "support/sketch.h"

/* Draws what has been sketched, with a far road that keeps the map from being empty. */
static obc_image picture(void)
{
    sketch_way("highway=primary", "0 1, 10 1");
    sketch_build("");
    return shoot("sketch.obcm", "'lat': 0.005, 'lon': 0.005, 'mpp': 1").image;
}

static obc_image picture_of_way(const char *tags)
{
    sketch_begin("0 0 10 10");
    sketch_way(tags, "3 5, 7 5");
    return picture();
}

static bool are_equal(obc_image a, obc_image b)
{
    return obc_image_hash(&a) == obc_image_hash(&b);
}

/* The way with its first extra tags must look as it does with the second, and unlike the plain one.
 */
static const char *const ALIKE[][3] = {
    {"highway=trunk", "motorroad=yes", "bicycle=no"},
    {"highway=track", "vehicle=no", "bicycle=no"},
    {"highway=cycleway", "access=no", "bicycle=no"},
    {"highway=tertiary", "access=no", "bicycle=no"},
    {"highway=residential", "surface=gravel;dirt", "surface=dirt"},
    {"highway=residential", "junction=roundabout", "oneway=yes"},
};

TEST_EACH(tags_that_mean_the_same_look_the_same, ALIKE)
{
    const obc_image seen = picture_of_way(format("%s %s", ALIKE[_i][0], ALIKE[_i][1]));
    ck_assert(are_equal(seen, picture_of_way(format("%s %s", ALIKE[_i][0], ALIKE[_i][2]))));
    ck_assert(!are_equal(seen, picture_of_way(ALIKE[_i][0])));
}

static const char *const UNDERPASSES[] = {"cycleway", "path", "footway", "pedestrian", "service"};

TEST_EACH(a_way_for_bicycles_goes_on_through_its_tunnel, UNDERPASSES)
{
    const char *way = format("highway=%s bicycle=yes", UNDERPASSES[_i]);
    const obc_image seen = picture_of_way(format("%s tunnel=yes layer=-1", way));
    ck_assert(!are_equal(seen, picture_of_way("note=nothing")));
    ck_assert(!are_equal(seen, picture_of_way(way)));
}

TEST_EACH(the_panel_has_a_colour_for_that_tunnel_by_day_and_by_night, UNDERPASSES)
{
    picture_of_way(format("highway=%s bicycle=yes tunnel=yes layer=-1", UNDERPASSES[_i]));
    for (int i = 0; i < 6; i++) {
        const char *view = format("'lat': 0.005, 'lon': 0.005, 'mpp': %d, 'color': 'device', "
                                  "'size': [40, 40], 'theme': '%s'",
                                  1 << i / 2, i % 2 ? "night" : "day");
        const obc_image seen = shoot("sketch.obcm", view).image;
        require(find_color(seen, color_at(seen, 0, 0), NULL) < 40 * 40 - 10, "lost in %s", view);
    }
}

static const char *const UNBUILT[] = {"highway=proposed proposed=secondary",
                                      "highway=construction construction=secondary"};

TEST_EACH(a_road_that_is_not_built_has_no_lanes_marks_or_routes, UNBUILT)
{
    sketch_begin("0 0 10 10");
    const int way =
        sketch_way(format("%s cycleway=lane bicycle=no oneway=yes", UNBUILT[_i]), "3 5, 7 5");
    sketch_relation("type=route route=bicycle network=rcn ref=7", format("=%d", way));
    const obc_image seen = picture();
    ck_assert(are_equal(seen, picture_of_way(UNBUILT[_i])));
}

static obc_image picture_of_node(const char *tags)
{
    sketch_begin("0 0 10 10");
    sketch_node(tags, 5, 5);
    return picture();
}

TEST(a_shop_that_also_sells_other_things_keeps_its_icon)
{
    const obc_image seen = picture_of_node("shop=bicycle;sports");
    ck_assert(are_equal(seen, picture_of_node("shop=bicycle")));
    ck_assert(!are_equal(seen, picture_of_node("note=nothing")));
}
