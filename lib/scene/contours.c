/* The contours are taken from the highest down. The set of corners above a contour then only grows,
 * and all the cells of a row are tested at once, as bits. */
#include "scene/contours.h"

#include "base/bytes.h"

typedef enum { SOUTH, EAST, NORTH, WEST, SIDE_COUNT } side;

enum { NO_CORNER = UINT16_MAX, ROW_SHIFT = 5, SEARCH_ROWS = 2 * OBC_PATCH_CELLS };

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
    for (int32_t y = 0; y < OBC_PATCH_CORNERS; y++) {
        uint32_t voids = 0;
        for (int32_t x = 0; tracer->patch->has_voids && x < OBC_PATCH_CORNERS; x++)
            voids |= (uint32_t)(height_at(tracer, x, y) == OBC_VOID_Q16) << x;
        const uint32_t either = voids | voids_below;
        if (y > 0)
            tracer->is_usable[y - 1] =
                y > cells.min.y && y <= cells.max.y ? inside & ~(either | either >> 1) : 0;
        voids_below = voids;
    }
}

void obc_contours_start(obc_contour_tracer *tracer, const obc_patch_walk *walk,
                        const obc_patch *patch)
{
    tracer->patch = patch;
    tracer->layer = walk->layer;
    tracer->bounds_udeg = walk->scene->bounds;
    tracer->row = SEARCH_ROWS;
    find_usable_cells(tracer);
    __builtin_memset(tracer->is_above, 0, sizeof tracer->is_above);
    __builtin_memset(tracer->first_corners, 0xFF, sizeof tracer->first_corners);

    int32_t lowest = OBC_CONTOUR_COUNT;
    int32_t highest = -1;
    for (int32_t y = 0; y < OBC_PATCH_CORNERS; y++) {
        for (int32_t x = 0; x < OBC_PATCH_CORNERS; x++) {
            if (height_at(tracer, x, y) == OBC_VOID_Q16)
                continue;
            const int32_t number = obc_contour_under(height_at(tracer, x, y));
            lowest = obc_min(lowest, number);
            highest = obc_max(highest, number);
            tracer->next_corners[y][x] = tracer->first_corners[number + 1];
            tracer->first_corners[number + 1] = (uint16_t)(y << ROW_SHIFT | x);
        }
    }
    tracer->number = highest + 1;
    tracer->lowest_number = lowest + 1;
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

    for (uint32_t y = 0; y < OBC_PATCH_CELLS; y++) {
        const uint32_t south = tracer->is_above[y];
        const uint32_t north = tracer->is_above[y + 1];
        const uint32_t usable = tracer->is_usable[y];
        uint32_t *sides = tracer->crossings[y];
        sides[SOUTH] = (south ^ south >> 1) & usable;
        sides[NORTH] = (north ^ north >> 1) & usable;
        sides[WEST] = (south ^ north) & usable;
        sides[EAST] = (south ^ north) >> 1 & usable;
    }
    tracer->row = 0;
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
    for (; tracer->row < SEARCH_ROWS; tracer->row++) {
        const bool is_inside = tracer->row >= OBC_PATCH_CELLS;
        const int32_t y = tracer->row - (is_inside ? OBC_PATCH_CELLS : 0);
        const uint32_t *sides = tracer->crossings[y];
        if ((sides[SOUTH] | sides[NORTH] | sides[WEST]) == 0)
            continue;
        const uint32_t on_edge[SIDE_COUNT] = {y == 0 ? UINT32_MAX : 0, 1U << (OBC_PATCH_CELLS - 1),
                                              y == OBC_PATCH_CELLS - 1 ? UINT32_MAX : 0, 1};
        for (side way = SOUTH; way < SIDE_COUNT; way++) {
            const uint32_t cells = is_inside ? sides[way] : sides[way] & on_edge[way];
            if (cells != 0) {
                *start = (entry){__builtin_ctz(cells), y, way};
                return true;
            }
        }
    }
    return false;
}

static obc_point crossing(const obc_contour_tracer *tracer, int32_t x, int32_t y, side way)
{
    const int32_t is_upright = way == EAST || way == WEST;
    x += way == EAST;
    y += way == NORTH;
    const int32_t share_q8 = obc_height_share_q8(height_at(tracer, x, y),
                                                 height_at(tracer, x + !is_upright, y + is_upright),
                                                 obc_contour_height_q16(tracer->number));
    return obc_patch_position(
        tracer->patch->box_udeg,
        (obc_point){x * 256 + (is_upright ? 0 : share_q8), y * 256 + (is_upright ? share_q8 : 0)});
}

static side way_out(const obc_contour_tracer *tracer, entry at)
{
    const uint32_t *sides = tracer->crossings[at.y];
    const uint32_t open = (sides[SOUTH] >> at.x & 1U) << SOUTH |
                          (sides[EAST] >> at.x & 1U) << EAST |
                          (sides[NORTH] >> at.x & 1U) << NORTH | (sides[WEST] >> at.x & 1U) << WEST;
    if (open != obc_low_bits(SIDE_COUNT))
        return (side)__builtin_ctz(open & ~(1U << at.way_in));
    /* At a saddle, the height of the cell's middle says which two corners are cut off. */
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
    uint32_t count = 0;
    tracer->points[count++] = crossing(tracer, at.x, at.y, at.way_in);
    while (count < OBC_CONTOUR_POINTS && (uint32_t)at.x < OBC_PATCH_CELLS &&
           (uint32_t)at.y < OBC_PATCH_CELLS && tracer->crossings[at.y][at.way_in] >> at.x & 1U) {
        const side out = way_out(tracer, at);
        tracer->crossings[at.y][at.way_in] ^= 1U << at.x;
        tracer->crossings[at.y][out] ^= 1U << at.x;
        tracer->points[count++] = crossing(tracer, at.x, at.y, out);
        at = (entry){at.x + (out == EAST) - (out == WEST), at.y + (out == NORTH) - (out == SOUTH),
                     (side)(out ^ 2U)};
    }
    __builtin_memset(tracer->marks, 0, count);
    *line = (obc_geometry){tracer->points, tracer->marks, OBC_CONTOUR_POINTS, count, 0};
    keep_in_bounds(tracer, line);
    return true;
}
