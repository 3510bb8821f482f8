/* A line may pass a place twice. Files list their cues in order, so each is put at the first pass
 * after the cue before it, and not before its own time if it has one. */
#include "host/routes/cue_places.h"

#include <math.h>

#include "base/ground.h"

enum {
    ON_LINE_CM = 300,
    NEAR_LINE_CM = 5000,
    /* Cues that are out of order cost a search of the whole line each. After so many, the rest are
     * left out, so that the time stays in proportion to the file. */
    MOST_SWEEPS = 400,
};

typedef struct {
    const obc_course *course;
    const uint32_t *along_cm;
    size_t steps_left;
} placer;

typedef struct {
    size_t index; /* of the point that ends its segment */
    uint32_t along_cm;
    double off_cm;
} line_place;

double obc_segment_distance_cm(obc_point from, obc_point to, obc_point at, double *share)
{
    const double aspect = (double)obc_ground_aspect_q30(at.y) / OBC_ONE_Q30;
    const double x = (obc_longitude_near(at.x, from.x) - from.x) * aspect;
    const double y = at.y - from.y;
    const double step_x = (to.x - from.x) * aspect;
    const double step_y = to.y - from.y;
    const double ahead = (x * step_x + y * step_y) / fmax(step_x * step_x + step_y * step_y, 1e-9);
    *share = fmin(fmax(ahead, 0), 1);
    const double off_x = x - *share * step_x;
    const double off_y = y - *share * step_y;
    return sqrt(off_x * off_x + off_y * off_y) * OBC_CM_PER_1000_UDEG / 1000;
}

/* Finds the first pass from this point on that goes through the position, or else the nearest. */
static line_place find_pass(placer *work, size_t first, obc_point at)
{
    const obc_trackpoint *points = work->course->points.items;
    line_place best = {.off_cm = INFINITY};
    for (size_t i = first; i < work->course->points.count && work->steps_left > 0; i++) {
        const size_t before = points[i].starts_segment ? i : i - 1;
        double share = 0;
        const double off_cm = obc_segment_distance_cm(points[before].position_udeg,
                                                      points[i].position_udeg, at, &share);
        const uint32_t length_cm = work->along_cm[i] - work->along_cm[before];
        work->steps_left--;
        if (off_cm < best.off_cm - (best.index + 1 < i ? ON_LINE_CM : 0))
            best = (line_place){i, work->along_cm[before] + (uint32_t)(share * length_cm), off_cm};
        else if (best.off_cm <= ON_LINE_CM ||
                 (best.off_cm <= NEAR_LINE_CM / 2.0 && off_cm > 4 * NEAR_LINE_CM))
            break;
    }
    return best;
}

static int compare_cues(const void *first, const void *second)
{
    const obc_course_cue *a = first;
    const obc_course_cue *b = second;
    return a->cue.along_cm != b->cue.along_cm ? COMPARE(a->cue.along_cm, b->cue.along_cm)
                                              : COMPARE(a->time_s, b->time_s);
}

/* Returns for each timed point the index of the line's point that it is, or that it follows. */
static size_t *index_times(const obc_course *course)
{
    size_t *indexes = obc_resize(NULL, NULL, 0, (course->times.count + 1) * sizeof *indexes);
    const obc_trackpoint *points = course->points.items;
    for (size_t i = 0, index = 0; i < course->times.count; i++) {
        const obc_point at = course->times.items[i].point.position_udeg;
        index += index + 1 < course->points.count && points[index + 1].position_udeg.y == at.y &&
                 (points[index + 1].position_udeg.x - at.x) % OBC_TURN_UDEG == 0;
        indexes[i] = index;
    }
    return indexes;
}

void obc_course_write_cues(const obc_course *course, const uint32_t *along_cm, obcr_writer *writer)
{
    placer work = {course, along_cm, MOST_SWEEPS * (course->points.count + course->cues.count)};
    size_t *indexes = index_times(course);
    VEC(obc_course_cue) placed = {0};
    size_t last = 0;
    for (size_t i = 0, timed = 0; i < course->cues.count; i++) {
        obc_course_cue cue = course->cues.items[i];
        while (timed < course->times.count && course->times.items[timed].time_s < cue.time_s)
            timed++;
        const size_t due = timed > 0 && cue.time_s > 0 ? indexes[timed - 1] : 0;
        line_place place = find_pass(&work, due > last ? due : last, cue.at_udeg);
        if (place.off_cm > NEAR_LINE_CM)
            place = find_pass(&work, 0, cue.at_udeg);
        if (place.off_cm > NEAR_LINE_CM)
            continue;
        last = place.index;
        cue.cue.along_cm = place.along_cm;
        cue.time_s = (uint32_t)i; /* this keeps the file's order at one place */
        vec_push(&placed, cue);
    }
    vec_sort(&placed, compare_cues);
    /* A file may give one turn both as a waypoint and as a point of its route. */
    for (size_t i = 0; i < placed.count; i++) {
        const obc_cue *cue = &placed.items[i].cue;
        const obc_cue *before = &placed.items[i - (i > 0)].cue;
        if (i == 0 || cue->along_cm > before->along_cm + ON_LINE_CM || cue->turn != before->turn)
            obcr_writer_add_cue(writer, cue);
    }
    vec_free(&placed);
    free(indexes);
}
