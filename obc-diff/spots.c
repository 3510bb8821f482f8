#include "spots.h"

/* Changes in one cell, or in two that touch, belong together. */
enum { CELL_PX = 16 };

typedef struct {
    spot *cells;
    int32_t columns;
    int32_t rows;
} grid;

static void add_to(spot *whole, spot part)
{
    whole->box_px = whole->changed_pixels == 0
                        ? part.box_px
                        : obc_box_add(obc_box_add(whole->box_px, part.box_px.min), part.box_px.max);
    whole->changed_pixels += part.changed_pixels;
}

/* Empties the cells that it gathers. */
static spot gather(grid changes, obc_point first)
{
    spot whole = {.changed_pixels = 0};
    VEC(obc_point) waiting = {0};
    for (vec_push(&waiting, first); waiting.count > 0;) {
        const obc_point at = waiting.items[--waiting.count];
        for (int32_t y = MAX(at.y - 1, 0); y < MIN(at.y + 2, changes.rows); y++) {
            for (int32_t x = MAX(at.x - 1, 0); x < MIN(at.x + 2, changes.columns); x++) {
                spot *cell = &changes.cells[y * changes.columns + x];
                if (cell->changed_pixels == 0)
                    continue;
                add_to(&whole, *cell);
                cell->changed_pixels = 0;
                vec_push(&waiting, (obc_point){x, y});
            }
        }
    }
    vec_free(&waiting);
    return whole;
}

static int compare_largest_first(const void *first, const void *second)
{
    const spot *a = first;
    const spot *b = second;
    if (a->changed_pixels != b->changed_pixels)
        return COMPARE(b->changed_pixels, a->changed_pixels);
    return a->box_px.min.y != b->box_px.min.y ? COMPARE(a->box_px.min.y, b->box_px.min.y)
                                              : COMPARE(a->box_px.min.x, b->box_px.min.x);
}

spot_list spots_find(const obc_image *expected, const obc_image *actual)
{
    const obc_point size_px = {(int32_t)actual->width_px, (int32_t)actual->height_px};
    grid changes = {NULL, size_px.x / CELL_PX + 1, size_px.y / CELL_PX + 1};
    changes.cells = g_new0(spot, (size_t)changes.columns * (size_t)changes.rows);
    size_t offset = 0;
    for (int32_t y = 0; y < size_px.y; y++) {
        for (int32_t x = 0; x < size_px.x; x++, offset += 3) {
            if (memcmp(expected->rgb + offset, actual->rgb + offset, 3) != 0)
                add_to(&changes.cells[y / CELL_PX * changes.columns + x / CELL_PX],
                       (spot){{{x, y}, {x, y}}, 1});
        }
    }
    spot_list spots = {0};
    for (int32_t i = 0; i < changes.columns * changes.rows; i++) {
        if (changes.cells[i].changed_pixels > 0)
            vec_push(&spots,
                     gather(changes, (obc_point){i % changes.columns, i / changes.columns}));
    }
    g_free(changes.cells);
    vec_sort(&spots, compare_largest_first);
    return spots;
}
