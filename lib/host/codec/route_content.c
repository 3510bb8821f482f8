#include "host/codec/route_content.h"

#include <math.h>

#include "base/ground.h"

typedef struct {
    obc_route_content *content;
    VEC(obc_route_height) heights;
} reading;

static void take_stretch(void *context, obc_stretch stretch)
{
    obc_route_content *content = ((reading *)context)->content;
    const bool starts_segment = stretch.starts_segment || content->along_cm.count == 0;
    for (uint32_t i = !starts_segment; i < stretch.count; i++) {
        vec_push(&content->gpx.points,
                 (obc_gpx_point){stretch.points[i].at, OBCM_NO_HEIGHT, i == 0});
        vec_push(&content->along_cm, stretch.points[i].along_cm);
    }
}

static void take_waypoint(void *context, obc_waypoint found)
{
    vec_push(
        &((reading *)context)->content->gpx.waypoints,
        (obc_gpx_waypoint){found.at, g_utf8_make_valid(found.name, found.name_bytes), found.kind});
}

static void take_height(void *context, obc_route_height before, obc_route_height found)
{
    (void)before;
    vec_push(&((reading *)context)->heights, found);
}

static void take_cue(void *context, const obc_cue *found)
{
    obc_cue cue = *found;
    for (const char *bad = NULL; !g_utf8_validate(cue.name, -1, &bad);)
        cue.name[bad - cue.name] = '?';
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
        content->gpx.points.items[first + i].height_cm = read->heights.items[i].height_cm;
    }
    return true;
}

obc_faults obc_route_content_read(obc_route_content *content, const obc_route *route, float mpp)
{
    *content = (obc_route_content){.length_cm = route->length_cm, .ascent_m = route->ascent_m};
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
    obc_gpx_clear(&content->gpx);
    vec_free(&content->along_cm);
    vec_free(&content->cues);
}

size_t obc_route_content_heights(const obc_route_content *content)
{
    size_t count = 0;
    for (size_t i = 0; i < content->gpx.points.count; i++)
        count += content->gpx.points.items[i].height_cm != OBCM_NO_HEIGHT;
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

obc_gpx_point obc_route_content_at(const obc_route_content *content, uint32_t along_cm)
{
    const size_t index = obc_route_content_index(content, along_cm);
    const obc_gpx_point *after = &content->gpx.points.items[index];
    const uint32_t *after_cm = &content->along_cm.items[index];
    if (index == 0 || along_cm >= *after_cm)
        return (obc_gpx_point){after->position_udeg, after->height_cm, false};
    const int64_t part = along_cm - after_cm[-1];
    const int64_t whole = after_cm[0] - after_cm[-1];
    obc_gpx_point found = {
        obc_point_between(after[-1].position_udeg, after->position_udeg, part, whole),
        OBCM_NO_HEIGHT, false};
    if (after[-1].height_cm != OBCM_NO_HEIGHT && after->height_cm != OBCM_NO_HEIGHT)
        found.height_cm = (int32_t)(after[-1].height_cm +
                                    (after->height_cm - after[-1].height_cm) * part / whole);
    return found;
}

uint32_t obc_route_content_nearest_cm(const obc_route_content *content, obc_point position_udeg)
{
    const double aspect = (double)obc_ground_aspect_q30(position_udeg.y) / OBC_ONE_Q30;
    double least = INFINITY;
    uint32_t nearest_cm = 0;
    for (size_t i = 0; i < content->along_cm.count; i++) {
        const size_t before = content->gpx.points.items[i].starts_segment ? i : i - 1;
        const obc_point a = content->gpx.points.items[before].position_udeg;
        const obc_point b = content->gpx.points.items[i].position_udeg;
        const double x = (obc_longitude_near(position_udeg.x, a.x) - a.x) * aspect;
        const double y = position_udeg.y - a.y;
        const double step_x = (b.x - a.x) * aspect;
        const double step_y = b.y - a.y;
        const double ahead =
            (x * step_x + y * step_y) / MAX(step_x * step_x + step_y * step_y, 1e-9);
        const double share = CLAMP(ahead, 0, 1);
        const double off_x = x - share * step_x;
        const double off_y = y - share * step_y;
        /* Where the route passes twice, rounding must not favour the later time. */
        if (off_x * off_x + off_y * off_y < least * (1 - 1e-6) - 1e-6) {
            const uint32_t *along_cm = content->along_cm.items;
            least = off_x * off_x + off_y * off_y;
            nearest_cm = along_cm[before] + (uint32_t)(share * (along_cm[i] - along_cm[before]));
        }
    }
    return nearest_cm;
}
