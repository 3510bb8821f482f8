/* The distance fields of glyphs, and which thread makes them. */
#include <pthread.h>
#include <stdatomic.h>

#include "gpu/distance_field.h"
#include "gpu/fixture.h"

enum { MOST_POINTS = 24, MOST_SIDE = 64 };

static obc_outline outline_of(const uint8_t *points, uint32_t count, int32_t side)
{
    return (obc_outline){
        .points = points, .point_count = count, .box = {{-9, -14}, {side - 9, side - 14}}};
}

/* Looks at every edge of one plain contour. The result is in texels, and is positive inside. */
static double plain_distance(const obc_outline *glyph, double x, double y)
{
    x = x * OBC_GL_FIELD_UNITS - glyph->box.min.x;
    y = y * OBC_GL_FIELD_UNITS - glyph->box.min.y;
    double least = OBC_GL_FIELD_SPREAD * OBC_GL_FIELD_UNITS;
    bool is_inside = false;
    for (size_t i = 0; i < glyph->point_count; i++) {
        const uint8_t *from = glyph->points + 2 * i;
        const uint8_t *to = glyph->points + 2 * ((i + 1) % glyph->point_count);
        const double dx = to[0] - from[0];
        const double dy = to[1] - from[1];
        const double along = ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy);
        const double share = CLAMP(along, 0, 1);
        least = fmin(least, hypot(from[0] + share * dx - x, from[1] + share * dy - y));
        is_inside ^= (from[1] > y) != (to[1] > y) && from[0] + (y - from[1]) / dy * dx < x;
    }
    return (is_inside ? least : -least) / OBC_GL_FIELD_UNITS;
}

static void assert_field_is_that_of(const obc_outline *drawn, const obc_outline *expected)
{
    uint8_t values[MOST_SIDE * MOST_SIDE];
    obc_gl_field_draw(drawn, values);
    const obc_box box = obc_gl_field_box(drawn);
    const uint8_t *value = values;
    for (int32_t y = box.max.y - 1; y >= box.min.y; y--) {
        for (int32_t x = box.min.x; x < box.max.x; x++, value++) {
            const double wanted =
                127.5 + 127.5 * plain_distance(expected, x + 0.5, y + 0.5) / OBC_GL_FIELD_SPREAD;
            require(fabs(*value - wanted) < 0.51, "%d at %d, %d, not %f", *value, x, y, wanted);
        }
    }
}

/* The smaller box is too small for the points, as in a damaged map. */
static const int32_t SIDES[] = {127, 40};

TEST_EACH(a_field_has_each_texels_distance_from_the_nearest_edge, SIDES)
{
    for (int round = 0; round < 100; round++) {
        uint8_t star[2 * MOST_POINTS];
        const uint32_t count = (uint32_t)random_in(3, MOST_POINTS);
        for (size_t i = 0; i < count; i++) {
            const double angle = (round % 2 ? 2 : -2) * G_PI * (double)i / count;
            const double radius = random_in(25, 62);
            star[2 * i] = (uint8_t)(64 + radius * cos(angle));
            star[2 * i + 1] = (uint8_t)(64 + radius * sin(angle));
        }
        const obc_outline glyph = outline_of(star, count, SIDES[_i]);
        assert_field_is_that_of(&glyph, &glyph);
    }
}

TEST(an_edge_with_ink_on_both_sides_leaves_no_seam)
{
    static const uint8_t halves[] = {0,  0, 50,  0, 50,  90, 0,  90 | OBC_OUTLINE_ENDS_CONTOUR,
                                     50, 0, 100, 0, 100, 90, 50, 90};
    static const uint8_t whole[] = {0, 0, 100, 0, 100, 90, 0, 90};
    const obc_outline drawn = outline_of(halves, 8, 100);
    const obc_outline expected = outline_of(whole, 4, 100);
    assert_field_is_that_of(&drawn, &expected);
}

static struct {
    obc_scene inner;
    pthread_t caller;
    atomic_uint on_caller;
    atomic_uint on_worker;
} loads;

/* A glyph's bytes last only until the next is loaded, so its field is made on the same thread. */
static obc_status count_symbol(void *source, uint32_t id, obc_symbol *symbol)
{
    ++*(pthread_equal(pthread_self(), loads.caller) ? &loads.on_caller : &loads.on_worker);
    return loads.inner.symbol(source, id, symbol);
}

TEST(only_the_first_scenes_glyphs_are_made_on_the_calling_thread)
{
    loads.inner = map_of_sample()->map.scene;
    loads.caller = pthread_self();
    obc_scene scene = loads.inner;
    scene.symbol = count_symbol;
    obc_gl *engine = engine_with(plain_settings());
    obc_gl_map *map = obc_gl_map_new(engine, &scene, NULL, NULL);
    const obc_gl_view first = view_of(60.17, 24.944, 1, 0);
    picture_of(map, &first);
    const uint32_t at_first = loads.on_caller;
    ck_assert(at_first > 0 && loads.on_worker == 0);

    const obc_gl_view later = view_of(60.174, 24.95, 2, 0);
    picture_of(map, &later);
    ck_assert(loads.on_caller == at_first && loads.on_worker > 0);
    obc_gl_map_free(map);
    obc_gl_free(engine);
}
