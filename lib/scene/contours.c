/* The contours are taken from the highest down. The set of corners above a contour then only grows,
 * and all the cells of a row are tested at once, as bits. */
#include "scene/contours.h"

#include "base/bytes.h"

typedef enum { SOUTH, EAST, NORTH, WEST, SIDE_COUNT } side;

static const obc_point STEPS[SIDE_COUNT] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

enum { NO_CORNER = UINT16_MAX, ROW_SHIFT = 5 };

static int32_t height_at(const obc_contour_tracer *tracer, int32_t x, int32_t y)
{
    return tracer->patch->heights_q16[y + 1][x + 1];
}

static void find_usable_cells(obc_contour_tracer *tracer)
{
    const obc_box cells = tracer->patch->cells;
    const uint32_t inside =
        obc_low_bits((uint32_t)cells.max.x) & ~obc_low_bits((uint32_t)cells.min.x);
    uint32_t voids_below = 0;
    for (int32_t y = cells.min.y; y <= cells.max.y; y++) {
        uint32_t voids = 0;
        const bool has_voids = tracer->patch->void_rows >> (y + 1) & 1U;
        for (int32_t x = cells.min.x; has_voids && x <= cells.max.x; x++)
            voids |= (uint32_t)(height_at(tracer, x, y) == OBC_VOID_Q16) << x;
        const uint32_t either = voids | voids_below;
        if (y > cells.min.y)
            tracer->is_usable[y - 1] = inside & ~(either | either >> 1);
        voids_below = voids;
    }
}

void obc_contours_start(obc_contour_tracer *tracer, const obc_patch_walk *walk,
                        const obc_patch *patch)
{
    tracer->patch = patch;
    tracer->layer = walk->layer;
    tracer->bounds_udeg = walk->scene->bounds;
    tracer->rows = tracer->edge_rows = 0;
    find_usable_cells(tracer);
    __builtin_memset(tracer->is_above, 0, sizeof tracer->is_above);
    __builtin_memset(tracer->first_corners, 0xFF, sizeof tracer->first_corners);

    for (int32_t i = 0; i < OBC_PATCH_CORNERS; i++)
        tracer->corners_udeg[i] =
            obc_patch_position(patch->box_udeg, (obc_point){i * 256, i * 256});

    const obc_box cells = patch->cells;
    int32_t lowest = OBC_CONTOUR_COUNT;
    int32_t highest = 0;
    for (int32_t y = cells.min.y; y <= cells.max.y; y++) {
        const int32_t *heights_q16 = patch->heights_q16[y + 1] + 1;
        for (int32_t x = cells.min.x; x <= cells.max.x; x++) {
            if (heights_q16[x] == OBC_VOID_Q16)
                continue;
            const int32_t above = obc_contour_under(heights_q16[x]) + 1;
            lowest = obc_min(lowest, above);
            highest = obc_max(highest, above);
            tracer->next_corners[y][x] = tracer->first_corners[above];
            tracer->first_corners[above] = (uint16_t)(y << ROW_SHIFT | x);
        }
    }
    tracer->number = highest;
    tracer->lowest_number = lowest;
}

/* Moves down to the next contour that the layer draws. */
static bool next_height(obc_contour_tracer *tracer)
{
    do {
        if (tracer->number <= tracer->lowest_number)
            return false;
        for (uint32_t corner = tracer->first_corners[tracer->number--]; corner != NO_CORNER;
             corner = tracer->next_corners[corner >> ROW_SHIFT][corner % 32])
            tracer->is_above[corner >> ROW_SHIFT] |= 1U << corner % 32;
    } while (!obc_draws_contour(tracer->layer, tracer->number, tracer->patch->lowest_m));

    const obc_box cells = tracer->patch->cells;
    const uint32_t first_column = 1U << cells.min.x;
    const uint32_t last_column = 1U << cells.max.x >> 1;
    uint32_t rows = 0;
    uint32_t edge_rows = 1U << cells.min.y | 1U << cells.max.y >> 1;
    for (int32_t y = cells.min.y; y < cells.max.y; y++) {
        const uint32_t south = tracer->is_above[y];
        const uint32_t north = tracer->is_above[y + 1];
        const uint32_t usable = tracer->is_usable[y];
        uint32_t *sides = tracer->crossings[y];
        sides[SOUTH] = (south ^ south >> 1) & usable;
        sides[NORTH] = (north ^ north >> 1) & usable;
        sides[WEST] = (south ^ north) & usable;
        sides[EAST] = (south ^ north) >> 1 & usable;
        if ((sides[SOUTH] | sides[NORTH] | sides[WEST]) == 0)
            continue;
        rows |= 1U << y;
        if ((sides[WEST] & first_column) | (sides[EAST] & last_column))
            edge_rows |= 1U << y;
    }
    tracer->rows = rows;
    tracer->edge_rows = edge_rows & rows;
    return true;
}

typedef struct {
    int32_t x;
    int32_t y;
    side way_in;
} entry;

/* A line that starts on the patch's edge is traced in one piece, and those that are left are mostly
 * rings. */
static bool find_start(obc_contour_tracer *tracer, entry *start)
{
    const obc_box all = tracer->patch->cells;
    while (tracer->rows != 0) {
        const bool is_on_edge = tracer->edge_rows != 0;
        uint32_t *rows = is_on_edge ? &tracer->edge_rows : &tracer->rows;
        const int32_t y = __builtin_ctz(*rows);
        const uint32_t *sides = tracer->crossings[y];
        if ((sides[SOUTH] | sides[EAST] | sides[NORTH] | sides[WEST]) == 0) {
            *rows &= *rows - 1;
            continue;
        }
        const uint32_t anywhere = is_on_edge ? 0 : UINT32_MAX;
        const uint32_t cells[SIDE_COUNT] = {y == all.min.y ? sides[SOUTH] : sides[SOUTH] & anywhere,
                                            sides[EAST] & (anywhere | 1U << (all.max.x - 1)),
                                            y == all.max.y - 1 ? sides[NORTH]
                                                               : sides[NORTH] & anywhere,
                                            sides[WEST] & (anywhere | 1U << all.min.x)};
        if ((cells[SOUTH] | cells[EAST] | cells[NORTH] | cells[WEST]) != 0) {
            side way = SOUTH;
            while (cells[way] == 0)
                way++;
            *start = (entry){__builtin_ctz(cells[way]), y, way};
            return true;
        }
        *rows &= *rows - 1;
    }
    return false;
}

OBC_INLINE obc_point crossing(const obc_contour_tracer *tracer, int32_t height_q16, int32_t x,
                              int32_t y, side way)
{
    const obc_box box = tracer->patch->box_udeg;
    x += way == EAST;
    y += way == NORTH;
    const int32_t from_q16 = height_at(tracer, x, y);
    if (way == EAST || way == WEST) {
        const int32_t up_q8 =
            obc_height_share_q8(from_q16, height_at(tracer, x, y + 1), height_q16);
        return (obc_point){tracer->corners_udeg[x].x,
                           obc_patch_position(box, (obc_point){0, y * 256 + up_q8}).y};
    }
    const int32_t east_q8 = obc_height_share_q8(from_q16, height_at(tracer, x + 1, y), height_q16);
    return (obc_point){obc_patch_position(box, (obc_point){x * 256 + east_q8, 0}).x,
                       tracer->corners_udeg[y].y};
}

/* At a saddle, the height of the cell's middle says which two corners are cut off. */
static side way_out_of_saddle(const obc_contour_tracer *tracer, entry at)
{
    const int32_t middle_q16 =
        height_at(tracer, at.x, at.y) / 4 + height_at(tracer, at.x + 1, at.y) / 4 +
        height_at(tracer, at.x, at.y + 1) / 4 + height_at(tracer, at.x + 1, at.y + 1) / 4;
    const bool cuts_south_west = (middle_q16 >= obc_contour_height_q16(tracer->number)) !=
                                 (tracer->is_above[at.y] >> at.x & 1U);
    return (side)(at.way_in ^ (cuts_south_west ? 3U : 1U));
}

/* The last cell may reach a little beyond the bounds. */
static void keep_in_bounds(const obc_contour_tracer *tracer, const obc_geometry *line)
{
    const obc_box bounds = tracer->bounds_udeg;
    if (obc_box_covers(bounds, tracer->patch->box_udeg))
        return;
    for (obc_point *at = line->points; at < line->points + line->count; at++)
        *at = (obc_point){obc_clamp(at->x, bounds.min.x, bounds.max.x),
                          obc_clamp(at->y, bounds.min.y, bounds.max.y)};
}

bool obc_contours_next(obc_contour_tracer *tracer, obc_geometry *line)
{
    entry at;
    while (!find_start(tracer, &at)) {
        if (!next_height(tracer))
            return false;
    }
    const obc_patch *patch = tracer->patch;
    const int32_t height_q16 = obc_contour_height_q16(tracer->number);
    uint32_t count = 0;
    tracer->points[count++] = crossing(tracer, height_q16, at.x, at.y, at.way_in);
    while (count < OBC_CONTOUR_POINTS && at.y >= patch->cells.min.y && at.y < patch->cells.max.y) {
        uint32_t *sides = tracer->crossings[at.y];
        const uint32_t cell = at.x < 0 ? 0 : 1U << at.x;
        if (!(sides[at.way_in] & cell))
            break;
        sides[at.way_in] ^= cell;
        side out = (side)(at.way_in ^ 2U);
        if (!(sides[out] & cell))
            out = (side)(at.way_in ^ (sides[at.way_in ^ 1U] & cell ? 1U : 3U));
        else if (sides[at.way_in ^ 1U] & cell)
            out = way_out_of_saddle(tracer, at);
        sides[out] ^= cell;
        tracer->points[count++] = crossing(tracer, height_q16, at.x, at.y, out);
        at = (entry){at.x + STEPS[out].x, at.y + STEPS[out].y, (side)(out ^ 2U)};
    }
    __builtin_memset(tracer->marks, 0, count);
    *line = (obc_geometry){tracer->points, tracer->marks, OBC_CONTOUR_POINTS, count, 0};
    keep_in_bounds(tracer, line);
    return true;
}
