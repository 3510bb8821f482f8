/* The route writer, held against what it was given and against plain sums in doubles. */
#include "base/ground.h"
#include "host/files/container.h"
#include "support/drawing.h"

typedef struct {
    obc_course_line points;
    VEC(obc_cue) cues;
    uint32_t waypoint_count;
} ride;

/* A wandering line with gaps, whose heights come and go. */
static ride *ride_from(obc_point at, int32_t count, int32_t step_udeg)
{
    ride *made = keep(g_new0(ride, 1), g_free);
    double heading = 3;
    int32_t height_cm = 20000;
    bool has_height = false;
    for (int32_t i = 0; i < count; i++) {
        heading += random_in(-300, 300) / 1e3 + (3 - heading) / 30;
        at.x += (int32_t)(step_udeg * cos(heading));
        at.y += (int32_t)(step_udeg * sin(heading));
        height_cm += random_in(-300, 300);
        has_height ^= random_in(0, has_height ? 99 : 9) == 0;
        obc_course_add_point(
            &made->points,
            (obc_trackpoint){at, has_height ? height_cm : OBCM_NO_HEIGHT, random_in(0, 499) == 0});
    }
    for (uint32_t i = 0, along_cm = 0; i < (uint32_t)count / 8; i++) {
        obc_cue cue = {along_cm += (uint32_t)random_in(1, 9000), (obc_turn)random_in(0, 9),
                       (uint8_t)random_in(0, 255), "", (obc_travel)random_in(0, 2)};
        memset(cue.name, 'a' + (int)i % 26, (size_t)random_in(0, 63));
        vec_push(&made->cues, cue);
    }
    made->waypoint_count = (uint32_t)count / 20;
    keep(made->points.items, free);
    keep(made->cues.items, free);
    return made;
}

static obcr_writer_state write_ride(const ride *given, obc_route_output output)
{
    obcr_writer writer;
    memset(&writer, 0xAB, sizeof writer);
    obcr_writer_start(&writer, output, "");
    for (size_t i = 0; i < given->points.count; i++) {
        obc_trackpoint point = given->points.items[i];
        point.position_udeg.x = obc_longitude_near(point.position_udeg.x, 0);
        obcr_writer_add_point(&writer, point.position_udeg, point.height_cm, point.starts_segment);
        obcr_writer_add_point(&writer, point.position_udeg, 7, false);
        if (i < given->cues.count)
            obcr_writer_add_cue(&writer, &given->cues.items[i]);
        if (i < given->waypoint_count)
            obcr_writer_add_waypoint(
                &writer, (obc_waypoint){point.position_udeg, "Wellspring", 4, OBC_WAYPOINT_WATER});
    }
    while (obcr_writer_finish(&writer) == OBCR_WRITING) {
    }
    return obcr_writer_finish(&writer);
}

static test_route *written(const ride *given)
{
    byte_list file = {0};
    ck_assert_int_eq(write_ride(given, obc_route_output_to(&file)), OBCR_WRITTEN);
    test_route *made = route_in(file);
    g_autoptr(GError) error = NULL;
    require(obc_container_check(&made->file.cache, OBCR_MAGIC, "route", &error), "unsound");
    return made;
}

typedef struct {
    VEC(obc_route_point) points;
    VEC(bool) starts;
    VEC(obc_route_height) heights;
    VEC(obc_point) waypoints;
} reading;

static void note_stretch(void *context, obc_stretch stretch)
{
    reading *seen = context;
    for (uint32_t i = !stretch.starts_segment; i < stretch.count; i++) {
        vec_push(&seen->points, stretch.points[i]);
        vec_push(&seen->starts, i == 0);
    }
}

static void note_height(void *context, obc_route_height before, obc_route_height found)
{
    reading *seen = context;
    require(before.height_cm ==
                (seen->heights.count ? vec_last(&seen->heights).height_cm : OBCM_NO_HEIGHT),
            "a block does not go on from the one before");
    vec_push(&seen->heights, found);
}

static void note_waypoint(void *context, obc_waypoint found)
{
    require(found.name_bytes == 4 && found.kind == OBC_WAYPOINT_WATER, "another waypoint");
    vec_push(&((reading *)context)->waypoints, found.at);
}

static reading read_at(const test_route *made, float mpp)
{
    reading seen = {0};
    obc_faults faults = {0};
    obc_route_query query;
    obc_stretch_scratch scratch;
    obc_route_query_init(&query, &scratch, &seen);
    query.mpp = mpp;
    query.stretch = note_stretch;
    query.height = note_height;
    query.waypoint = note_waypoint;
    made->file.route.visit(made->file.route.source, &query, &faults);
    ck_assert_int_eq(obc_faults_status(&faults), OBC_OK);
    keep(seen.points.items, free);
    keep(seen.starts.items, free);
    keep(seen.heights.items, free);
    keep(seen.waypoints.items, free);
    return seen;
}

static double aspect_at(double lat_udeg)
{
    return cos(lat_udeg / 1e6 * G_PI / 180);
}

static const struct {
    obc_point start;
    int32_t count;
    int32_t step_udeg;
    int32_t shift_udeg; /* from the longitudes that run on to the stored ones */
} RIDES[] = {
    {{24940000, 60170000}, 1, 100, 0},
    {{24940000, 60170000}, 65, 100, 0},
    {{7000000, 51000000}, 20000, 4, 0},
    {{20000, -30000000}, 20000, 150, 0},
    {{-179900000, -16000000}, 3000, 200, OBC_TURN_UDEG},
    {{-170000000, 0}, 300, 300000, OBC_TURN_UDEG},
};

TEST_EACH(a_route_gives_back_its_points_heights_and_waypoints, RIDES)
{
    const ride *given = ride_from(RIDES[_i].start, RIDES[_i].count, RIDES[_i].step_udeg);
    const reading seen = read_at(written(given), 0);
    ck_assert_uint_eq(seen.points.count, given->points.count);
    ck_assert_uint_eq(seen.waypoints.count, given->waypoint_count);
    const size_t first_height = seen.points.count - seen.heights.count;
    double length_cm = 0;
    for (size_t i = 0; i < seen.points.count; i++) {
        const obc_trackpoint *point = &given->points.items[i];
        const obc_point at = point->position_udeg;
        const obc_point stored = {at.x + RIDES[_i].shift_udeg, at.y};
        if (!point->starts_segment) {
            const obc_point before = point[-1].position_udeg;
            length_cm += 11.132 * hypot((at.x - before.x) * aspect_at((at.y + before.y) / 2.0),
                                        at.y - before.y);
        }
        require(obc_point_equal(seen.points.items[i].at, stored) &&
                    seen.starts.items[i] == point->starts_segment,
                "point %zu has moved", i);
        assert_near(seen.points.items[i].along_cm, length_cm, 0.6 + length_cm * 2e-6);
        require(point->height_cm == (i < first_height
                                         ? OBCM_NO_HEIGHT
                                         : seen.heights.items[i - first_height].height_cm),
                "point %zu has another height", i);
        require(i >= seen.waypoints.count || obc_point_equal(seen.waypoints.items[i], stored),
                "waypoint %zu has moved", i);
    }
}

static double distance_m(obc_point at, obc_point a, obc_point b)
{
    const double aspect = aspect_at((a.y + b.y) / 2.0);
    const double x = (at.x - a.x) * aspect;
    const double y = at.y - a.y;
    const double chord_x = (b.x - a.x) * aspect;
    const double chord_y = b.y - a.y;
    const double share = (x * chord_x + y * chord_y) / fmax(pow(hypot(chord_x, chord_y), 2), 1e-9);
    const double along = CLAMP(share, 0, 1);
    return 0.11132 * hypot(x - along * chord_x, y - along * chord_y);
}

TEST_EACH(each_level_is_right_to_half_a_pixel, RIDES)
{
    const test_route *made =
        written(ride_from(RIDES[_i].start, RIDES[_i].count, RIDES[_i].step_udeg));
    const reading all = read_at(made, 0);
    for (uint32_t level = 1; level < made->file.level_count; level++) {
        const float mpp = made->file.levels[level].min_mpp;
        const reading kept = read_at(made, mpp);
        size_t next = 0;
        for (size_t i = 0; i < all.points.count; i++) {
            require(next < kept.points.count, "the level ends early");
            const obc_route_point *ahead = &kept.points.items[next];
            const obc_route_point point = all.points.items[i];
            if (obc_point_equal(point.at, ahead->at) && point.along_cm == ahead->along_cm)
                require(kept.starts.items[next++] == all.starts.items[i], "a gap has changed");
            else
                require(!kept.starts.items[next] &&
                            distance_m(point.at, ahead[-1].at, ahead->at) <= mpp * 0.505,
                        "point %zu is off level %u", i, level);
        }
        ck_assert_uint_eq(next, kept.points.count);
        if (mpp > 1e4F)
            ck_assert_uint_le(kept.points.count, 2 + all.points.count / 3);
    }
}

TEST_EACH(a_reversed_route_is_the_same_line_from_its_other_end, RIDES)
{
    const ride *given = ride_from(RIDES[_i].start, RIDES[_i].count, RIDES[_i].step_udeg);
    const obc_route *ahead = &written(given)->file.route;
    test_route *reversed = written(given);
    const obc_route *back = &reversed->file.route;
    ck_assert_int_eq(obcr_set_reversed(&reversed->file, true), OBC_OK);
    for (int i = 0; i < 300; i++) {
        const uint32_t along_cm = (uint32_t)(ahead->length_cm * (random_in(0, 99999) / 99999.0));
        obc_point at[2];
        int32_t height_cm[2];
        obc_cue cue;
        obc_route_locate(ahead, along_cm, &at[0]);
        obc_route_locate(back, back->length_cm - along_cm, &at[1]);
        obc_route_height_at(ahead, along_cm, &height_cm[0]);
        obc_route_height_at(back, back->length_cm - along_cm, &height_cm[1]);
        obc_route_next_cue(back, along_cm, &cue);
        require(obc_distance_cm(at[0], at[1]) < 30 && labs((long)height_cm[0] - height_cm[1]) < 3 &&
                    cue.along_cm == OBC_NO_CUE,
                "they differ at %u cm", along_cm);
    }
    obcr_set_reversed(&reversed->file, false);
    ck_assert_uint_eq(obc_route_ascent_m(back), obc_route_ascent_m(ahead));
}

TEST(the_next_cue_and_the_height_are_found_with_few_reads)
{
    const ride *given = ride_from((obc_point){7000000, 51000000}, 20000, 150);
    test_route *made = written(given);
    const obc_route *route = obcr_route(&made->file);
    const reading all = read_at(made, 0);
    for (size_t i = 0; i <= given->cues.count; i++) {
        const obc_cue *wanted =
            i < given->cues.count ? &given->cues.items[i] : &(obc_cue){.along_cm = OBC_NO_CUE};
        const uint32_t least_cm = i > 0 ? given->cues.items[i - 1].along_cm + 1 : 0;
        obc_cue cue;
        obcr_clear_cache(&made->file);
        obcr_take_counters(&made->file);
        require(obc_route_next_cue(route, i % 2 ? least_cm : wanted->along_cm, &cue) == OBC_OK &&
                    cue.along_cm == wanted->along_cm && cue.turn == wanted->turn &&
                    cue.exit == wanted->exit && cue.travel == wanted->travel &&
                    strcmp(cue.name, wanted->name) == 0,
                "cue %zu differs", i);
        require(obcr_take_counters(&made->file).reads <= 4, "cue %zu is dear", i);
    }
    for (size_t i = 1; i < all.points.count; i += 7) {
        const obc_trackpoint *point = &given->points.items[i];
        const uint32_t middle_cm =
            (all.points.items[i - 1].along_cm + all.points.items[i].along_cm) / 2;
        int32_t height_cm = 0;
        require(obc_route_height_at(route, middle_cm, &height_cm) == OBC_OK, "no answer");
        if (point->starts_segment)
            continue;
        if (point->height_cm == OBCM_NO_HEIGHT || point[-1].height_cm == OBCM_NO_HEIGHT)
            require(height_cm == OBCM_NO_HEIGHT, "a height was made up before point %zu", i);
        else
            assert_near(height_cm, (point->height_cm + point[-1].height_cm) / 2.0, 1.5);
    }
    int32_t height_cm = 0;
    ck_assert_int_eq(obc_route_height_at(route, route->length_cm + 1, &height_cm),
                     OBC_ERR_ARGUMENT);
}

static const struct {
    int32_t heights_m[8]; /* a 0 starts a segment, and a 1 is a point without a height */
    uint32_t ascent_m;
} CLIMBS[] = {
    {{100, 102, 100, 103, 100, 102, 101, 100}, 0},  {{100, 101, 102, 103, 104, 105, 106, 107}, 7},
    {{100, 110, 108, 120, 117, 130, 130, 130}, 30}, {{100, 110, 100, 110, 90, 95, 95, 95}, 25},
    {{100, 110, 0, 500, 510, 1, 1, 520}, 30},
};

TEST_EACH(the_ascent_leaves_out_noise_and_gaps, CLIMBS)
{
    obc_course course = {0};
    for (int32_t i = 0; i < 8; i++) {
        const int32_t height_m = CLIMBS[_i].heights_m[i];
        obc_course_add_point(&course.points,
                             (obc_trackpoint){{i * 1000, 0},
                                              height_m > 1 ? height_m * 100 : OBCM_NO_HEIGHT,
                                              height_m == 0});
    }
    ck_assert_uint_eq(obc_route_ascent_m(obcr_route(&route_of(&course)->file)),
                      CLIMBS[_i].ascent_m);
}

TEST(a_long_name_is_cut_between_two_characters)
{
    byte_list file = {0};
    obcr_writer writer;
    obc_cue cue = {0};
    for (size_t i = 0; i < sizeof cue.name; i += 2)
        memcpy(cue.name + i, "ä", 2);
    obcr_writer_start(&writer, obc_route_output_to(&file), "");
    obcr_writer_add_cue(&writer, &cue);
    obcr_writer_add_point(&writer, (obc_point){0, 0}, 0, false);
    while (obcr_writer_finish(&writer) == OBCR_WRITING) {
    }
    ck_assert_int_eq(obc_route_next_cue(obcr_route(&route_in(file)->file), 0, &cue), OBC_OK);
    ck_assert_uint_eq(strlen(cue.name), 62);
}

TEST(an_impossible_route_is_refused)
{
    byte_list file = {0};
    ride given = {0};
    ck_assert_int_eq(write_ride(&given, obc_route_output_to(&file)), OBCR_WRITE_FAILED);
    /* The first goes to and fro along the equator, and the others circle a pole. */
    static const int32_t cases[][2] = {{0, 0}, {89000000, 1}, {89000000, -1}};
    for (size_t row = 0; row < G_N_ELEMENTS(cases); row++) {
        given.points.count = file.count = 0;
        for (int32_t i = 0; i < 40; i++) {
            const int32_t turns = cases[row][1] ? i % 4 * cases[row][1] : i % 2;
            vec_push(&given.points, (obc_trackpoint){{turns * 90000000, cases[row][0]}, 0, false});
        }
        ck_assert_int_eq(write_ride(&given, obc_route_output_to(&file)), OBCR_TOO_LONG);
    }
    vec_free(&given.points);
    vec_free(&file);
}

/* An output that fails at one of its calls, or gives back a wrong byte there. */
typedef struct {
    byte_list file;
    uint32_t calls;
    uint32_t bad_call;
    bool lies;
} faulty_output;

static bool write_faultily(void *context, uint64_t offset, const void *bytes, uint32_t size)
{
    faulty_output *output = context;
    require(output->lies || output->calls <= output->bad_call, "written to after a failure");
    require(offset <= output->file.count, "a write starts beyond the end");
    return (output->calls++ != output->bad_call || output->lies) &&
           obc_route_output_to(&output->file).write(&output->file, offset, bytes, size);
}

static bool read_faultily(void *context, uint64_t offset, void *buffer, uint32_t size)
{
    faulty_output *output = context;
    require(obc_route_output_to(&output->file).read(&output->file, offset, buffer, size),
            "a read goes beyond the end");
    if (output->calls++ != output->bad_call)
        return true;
    ((uint8_t *)buffer)[random_in(0, MIN(15, (int32_t)size - 1))] ^= (uint8_t)random_in(1, 255);
    return output->lies;
}

TEST(a_failure_of_any_write_or_read_leaves_no_route)
{
    const ride *given = ride_from((obc_point){-179990000, 0}, 1200, 100);
    const test_route *good = written(given);
    uint32_t lies_caught = 0;
    for (uint32_t call = 0;; call++) {
        faulty_output output = {.bad_call = call};
        const obc_route_output ports = {write_faultily, read_faultily, &output};
        const obcr_writer_state state = write_ride(given, ports);
        const bool was_hit = output.calls > call;
        require(state == (was_hit ? OBCR_WRITE_FAILED : OBCR_WRITTEN), "call %u: %d", call, state);
        require(!was_hit || output.file.count == 0 || output.file.items[0] == 0, "it has a header");
        vec_free(&output.file);
        if (!was_hit)
            break;

        /* A wrong byte that goes unnoticed can spoil only the header's checksum of the blocks. */
        output = (faulty_output){.bad_call = call, .lies = true};
        if (write_ride(given, ports) == OBCR_WRITTEN)
            require(output.file.count == good->storage.size &&
                        memcmp(output.file.items + 104, good->storage.bytes + 104,
                               good->storage.size - 104) == 0,
                    "a wrong byte at call %u got into the route", call);
        else
            lies_caught++;
        vec_free(&output.file);
    }
    ck_assert_uint_gt(lies_caught, 100);
}

TEST(damage_or_a_failed_read_never_gives_a_wrong_cue_or_height)
{
    test_route *made = written(ride_from((obc_point){7000000, 51000000}, 600, 150));
    const obc_route *route = obcr_route(&made->file);
    uint32_t faults = 0;
    for (int32_t round = 0; round < 6000; round++) {
        const uint32_t along_cm = (uint32_t)random_in(0, 300000);
        obc_cue cues[2];
        int32_t heights_cm[2];
        obc_route_next_cue(route, along_cm, &cues[0]);
        obc_route_height_at(route, along_cm, &heights_cm[0]);

        uint8_t *byte = made->storage.bytes + random_in(0, (int32_t)made->storage.size - 1);
        const uint8_t flip = round % 4 ? (uint8_t)random_in(1, 255) : 0;
        *byte ^= flip;
        made->storage.fail_from = made->storage.reads + (uint32_t)random_in(0, 3);
        made->storage.fail_to = flip ? 0 : made->storage.fail_from + 1;
        obcr_clear_cache(&made->file);
        const bool has_cue = obc_route_next_cue(route, along_cm, &cues[1]) == OBC_OK;
        const bool has_height = obc_route_height_at(route, along_cm, &heights_cm[1]) == OBC_OK;
        require(cues[1].along_cm == (has_cue ? cues[0].along_cm : OBC_NO_CUE) &&
                    heights_cm[1] == (has_height ? heights_cm[0] : OBCM_NO_HEIGHT),
                "a wrong answer in round %d", round);
        faults += flip && !(has_cue && has_height);
        *byte ^= flip;
        made->storage.fail_to = 0;
    }
    ck_assert_uint_gt(faults, 100);
}
