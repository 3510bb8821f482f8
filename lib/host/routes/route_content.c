#include "host/routes/route_content.h"

#include <math.h>

#include "base/ground.h"
#include "host/routes/cue_places.h"

typedef struct {
    obc_route_content *content;
    VEC(obc_route_height) heights;
} reading;

static void take_stretch(void *context, obc_stretch stretch)
{
    obc_route_content *content = ((reading *)context)->content;
    const bool starts_segment = stretch.starts_segment || content->along_cm.count == 0;
    for (uint32_t i = !starts_segment; i < stretch.count; i++) {
        vec_push(&content->course.points,
                 (obc_trackpoint){stretch.points[i].at, OBCM_NO_HEIGHT, i == 0});
        vec_push(&content->along_cm, stretch.points[i].along_cm);
    }
}

static void make_valid(char *text)
{
    for (const char *bad = NULL; !g_utf8_validate(text, -1, &bad);)
        text[bad - text] = '?';
}

static void take_waypoint(void *context, obc_waypoint found)
{
    obc_route_waypoint waypoint = {found.at, found.kind, ""};
    memcpy(waypoint.name, found.name, MIN(found.name_bytes, sizeof waypoint.name - 1));
    make_valid(waypoint.name);
    vec_push(&((reading *)context)->content->course.waypoints, waypoint);
}

static void take_height(void *context, obc_route_height before, obc_route_height found)
{
    (void)before;
    vec_push(&((reading *)context)->heights, found);
}

static void take_cue(void *context, const obc_cue *found)
{
    obc_cue cue = *found;
    make_valid(cue.name);
    vec_push(&((reading *)context)->content->cues, cue);
}

/* The heights are those of the last points. Returns false if they do not fit them. */
static bool attach_heights(const reading *read)
{
    obc_route_content *content = read->content;
    if (read->heights.count > content->along_cm.count)
        return false;
    const size_t first = content->along_cm.count - read->heights.count;
    for (size_t i = 0; i < read->heights.count; i++) {
        if (read->heights.items[i].along_cm != content->along_cm.items[first + i])
            return false;
        content->course.points.items[first + i].height_cm = read->heights.items[i].height_cm;
    }
    return true;
}

obc_faults obc_route_content_read(obc_route_content *content, const obc_route *route, float mpp)
{
    *content = (obc_route_content){.length_cm = route->length_cm, .ascent_m = route->ascent_m};
    g_strlcpy(content->course.name, obc_route_name(route), sizeof content->course.name);
    make_valid(content->course.name);
    reading read = {.content = content};
    obc_faults faults = {0};
    obc_route_query query;
    obc_stretch_scratch scratch;
    obc_route_query_init(&query, &scratch, &read);
    query.mpp = mpp;
    query.stretch = take_stretch;
    query.waypoint = take_waypoint;
    query.height = mpp == 0 ? take_height : NULL;
    query.cue = take_cue;
    route->visit(route->source, &query, &faults);
    if (obc_faults_status(&faults) == OBC_OK &&
        (content->along_cm.count == 0 || !attach_heights(&read)))
        faults.structural_failures++;
    vec_free(&read.heights);
    return faults;
}

void obc_route_content_clear(obc_route_content *content)
{
    obc_course_clear(&content->course);
    vec_free(&content->along_cm);
    vec_free(&content->cues);
}

size_t obc_route_content_heights(const obc_route_content *content)
{
    size_t count = 0;
    for (size_t i = 0; i < content->course.points.count; i++)
        count += content->course.points.items[i].height_cm != OBCM_NO_HEIGHT;
    return count;
}

size_t obc_route_content_index(const obc_route_content *content, uint32_t along_cm)
{
    size_t low = 0;
    for (size_t high = content->along_cm.count - 1; low < high;) {
        const size_t middle = (low + high) / 2;
        if (content->along_cm.items[middle] < along_cm)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

obc_trackpoint obc_route_content_at(const obc_route_content *content, uint32_t along_cm)
{
    const size_t index = obc_route_content_index(content, along_cm);
    const obc_trackpoint *after = &content->course.points.items[index];
    const uint32_t *after_cm = &content->along_cm.items[index];
    if (index == 0 || along_cm >= *after_cm)
        return (obc_trackpoint){after->position_udeg, after->height_cm, false};
    const int64_t part = along_cm - after_cm[-1];
    const int64_t whole = after_cm[0] - after_cm[-1];
    obc_trackpoint found = {
        obc_point_between(after[-1].position_udeg, after->position_udeg, part, whole),
        OBCM_NO_HEIGHT, false};
    if (after[-1].height_cm != OBCM_NO_HEIGHT && after->height_cm != OBCM_NO_HEIGHT)
        found.height_cm = (int32_t)(after[-1].height_cm +
                                    (after->height_cm - after[-1].height_cm) * part / whole);
    return found;
}

uint32_t obc_route_content_nearest_cm(const obc_route_content *content, obc_point position_udeg)
{
    double least = INFINITY;
    uint32_t nearest_cm = 0;
    for (size_t i = 0; i < content->along_cm.count; i++) {
        const size_t before = content->course.points.items[i].starts_segment ? i : i - 1;
        double share = 0;
        const double off_cm = obc_segment_distance_cm(
            content->course.points.items[before].position_udeg,
            content->course.points.items[i].position_udeg, position_udeg, &share);
        /* Where the route passes twice, rounding must not favour the later time. */
        if (off_cm < least * (1 - 1e-6) - 0.01) {
            const uint32_t *along_cm = content->along_cm.items;
            least = off_cm;
            nearest_cm = along_cm[before] + (uint32_t)(share * (along_cm[i] - along_cm[before]));
        }
    }
    return nearest_cm;
}
