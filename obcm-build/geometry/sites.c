#include "geometry/sites.h"

#include "base/ground.h"

enum { MOST_SITES_PER_LINE = 1000 };

static void add_line(site_list *sites, const place_note *note, path line)
{
    if (line.count == 1) {
        vec_push(sites, (site){line.points[0], note, 0, false});
        return;
    }
    int64_t length = 0;
    for (size_t i = 1; i < line.count; i++)
        length += obc_ground_distance_udeg(line.points[i - 1], line.points[i]);
    const int64_t count = MIN(length / SITE_SPACING_UDEG + 1, MOST_SITES_PER_LINE);
    int64_t passed = 0;
    int64_t made = 0;
    for (size_t i = 1; i < line.count; i++) {
        const obc_point *ends = &line.points[i - 1];
        const int64_t step = obc_ground_distance_udeg(ends[0], ends[1]);
        for (int64_t due;
             made < count && (due = length * (2 * made + 1) / (2 * count)) <= passed + step; made++)
            vec_push(sites, (site){obc_point_between(ends[0], ends[1], due - passed, MAX(step, 1)),
                                   note, 0, true});
        passed += step;
    }
}

void sites_add_lines(site_list *sites, const place_note *note, paths lines)
{
    for (size_t i = 0; note && i < lines.count; i++)
        add_line(sites, note, paths_at(lines, i));
}

static int compare_numbers(const void *a, const void *b)
{
    return COMPARE(*(const int32_t *)a, *(const int32_t *)b);
}

/* Finds the middle of the widest stretch of the box's middle row that is inside the area. */
static bool find_inside(paths outline, obc_box box, obc_point *inside)
{
    const int32_t y = obc_box_centre(box).y;
    VEC(int32_t) crossings = {0};
    for (size_t i = 0; i < outline.count; i++) {
        const path line = paths_at(outline, i);
        for (const obc_point *at = line.points + 1; at < line.points + line.count; at++) {
            if ((at[-1].y > y) != (at->y > y))
                vec_push(&crossings,
                         obc_point_between(at[-1], *at, y - at[-1].y, at->y - at[-1].y).x);
        }
    }
    vec_sort(&crossings, compare_numbers);
    int64_t widest = -1;
    for (size_t i = 0; crossings.count % 2 == 0 && i < crossings.count; i += 2) {
        const int64_t west = MAX(crossings.items[i], box.min.x);
        const int64_t east = MIN(crossings.items[i + 1], box.max.x);
        if (east - west > widest) {
            widest = east - west;
            *inside = (obc_point){(int32_t)((west + east) / 2), y};
        }
    }
    vec_free(&crossings);
    return widest >= 0;
}

static bool find_on_outline(path points, obc_box box, obc_point *found)
{
    uint32_t least_udeg = UINT32_MAX;
    for (const obc_point *at = points.points; at < points.points + points.count; at++) {
        const uint32_t distance_udeg = obc_ground_distance_udeg(*at, obc_box_centre(box));
        if (distance_udeg < least_udeg && obc_box_holds(box, *at)) {
            least_udeg = distance_udeg;
            *found = *at;
        }
    }
    return least_udeg != UINT32_MAX;
}

void sites_add_area(site_list *sites, const place_note *note, paths outline, obc_box bounds_udeg)
{
    if (!note || outline.count == 0)
        return;
    obc_box box = path_box(paths_points(outline));
    if (!obc_box_is_empty(bounds_udeg))
        box = obc_box_intersection(box, obc_box_near(bounds_udeg, box));
    obc_point at = {0, 0};
    if (!obc_box_is_empty(box) &&
        (find_inside(outline, box, &at) || find_on_outline(paths_points(outline), box, &at)))
        vec_push(sites, (site){at, note, obc_ground_distance_udeg(box.min, box.max) / 2, false});
}
