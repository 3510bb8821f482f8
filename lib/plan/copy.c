#include "plan/copy.h"

static void copy_waypoint(void *context, obc_waypoint waypoint)
{
    obcr_writer_add_waypoint(context, waypoint);
}

obc_status obc_copy_start(obc_route_copier *copier, obcm_map *map, const obc_route *route,
                          obcr_writer *writer)
{
    *copier = (obc_route_copier){.map = map, .route = route, .writer = writer};
    obc_faults faults = {0};
    obc_route_query query;
    obc_route_query_init(&query, &copier->stretch, writer);
    query.waypoint = copy_waypoint;
    route->visit(route->source, &query, &faults);
    return obc_faults_status(&faults);
}

typedef struct {
    obc_route_copier *copier;
    obc_route_query query;
    uint32_t left_to_pass;
} stretch_search;

static void take_stretch(void *context, obc_stretch stretch)
{
    stretch_search *search = context;
    obc_route_copier *copier = search->copier;
    const uint32_t end_cm = stretch.points[stretch.count - 1].along_cm;
    if (!copier->has_ended || end_cm < copier->end_cm)
        return;
    if (search->left_to_pass > 0) {
        search->left_to_pass--;
        return;
    }
    __builtin_memcpy(copier->stretch.points, stretch.points,
                     stretch.count * sizeof *stretch.points);
    copier->point_count = stretch.count;
    copier->next_point = stretch.starts_segment ? 0 : 1;
    copier->passed_at_end = end_cm == copier->end_cm ? copier->passed_at_end + 1 : 1;
    copier->end_cm = end_cm;
    copier->has_ended = false;
    search->query.to_cm = 0;
}

static obc_status load_stretch(obc_route_copier *copier)
{
    obc_stretch_scratch scratch;
    stretch_search search = {.copier = copier, .left_to_pass = copier->passed_at_end};
    obc_faults faults = {0};
    obc_route_query_init(&search.query, &scratch, &search);
    search.query.from_cm = copier->end_cm;
    search.query.stretch = take_stretch;
    copier->has_ended = true;
    copier->route->visit(copier->route->source, &search.query, &faults);
    return obc_faults_status(&faults);
}

static int32_t height_on_hop_cm(const obc_hop *hop, uint32_t along_cm)
{
    if (!hop || along_cm < hop->from_cm || hop->to_cm == hop->from_cm)
        return OBCM_NO_HEIGHT;
    const uint64_t length_cm = obc_line_offset_cm(&hop->line, obc_line_end(&hop->line));
    const uint64_t offset_cm = length_cm * (along_cm - hop->from_cm) / (hop->to_cm - hop->from_cm);
    return obc_line_height_cm(&hop->line, obc_line_spot_at(&hop->line, (uint32_t)offset_cm));
}

obc_status obc_copy_point(obc_route_copier *copier, uint32_t until_cm, const obc_hop *hop,
                          bool *is_there)
{
    *is_there = copier->has_ended;
    if (copier->next_point >= copier->point_count)
        return copier->has_ended ? OBC_OK : load_stretch(copier);
    const obc_route_point point = copier->stretch.points[copier->next_point];
    *is_there = point.along_cm > until_cm;
    if (*is_there)
        return OBC_OK;
    obc_status status = OBC_OK;
    int32_t height_cm = height_on_hop_cm(hop, point.along_cm);
    if (height_cm == OBCM_NO_HEIGHT)
        status = obcm_height_at(copier->map, point.at, &height_cm);
    if (height_cm == OBCM_NO_HEIGHT && status == OBC_OK &&
        point.along_cm <= copier->route->length_cm)
        status = obc_route_height_at(copier->route, point.along_cm, &height_cm);
    obcr_writer_add_point(copier->writer, point.at, height_cm, copier->next_point++ == 0);
    return status;
}
