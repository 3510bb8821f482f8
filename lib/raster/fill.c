/* Even-odd polygon fill with an active-edge list. */
#include "raster/fill.h"

#include "raster/clip.h"

typedef enum {
    GATHER_EDGES, /* append each edge to the list */
    GATHER_FLIPS, /* for a single row: flip the bit of the column that each edge crosses */
} gather_mode;

typedef struct {
    const obc_canvas *canvas;
    obc_fill_scratch *scratch;
    gather_mode mode;
    int32_t top_row;
    int32_t end_row;
    uint32_t count; /* may exceed the list's capacity */
} gatherer;

static inline void add_edge(gatherer *into, obc_point top, obc_point bottom)
{
    const int32_t first_row = obc_max(obc_first_centre(top.y), into->top_row);
    const int32_t end_row = obc_min(obc_first_centre(bottom.y), into->end_row);
    if (bottom.y - top.y <= 0 || first_row >= end_row)
        return;

    const int64_t slope_q16 = obc_slope_q16(bottom.x - top.x, bottom.y - top.y);
    const obc_crossing crossing = obc_crossing_at(top, slope_q16, first_row);
    if (into->mode == GATHER_FLIPS) {
        const int32_t column = obc_max(crossing.x_q16 >> 16, into->canvas->left_px);
        if (column < into->canvas->right_px)
            into->scratch->row_flips[column / 32] ^= 1U << column % 32;
    } else if (into->count++ < OBC_FILL_EDGES) {
        into->scratch->edges[into->count - 1] =
            (obc_edge){crossing, (int16_t)first_row, (int16_t)end_row};
    }
}

/* What lies left of the guard still decides what is inside, so it is pressed flat against it. */
static void add_far_edge(gatherer *into, obc_point top, obc_point bottom)
{
    const obc_box guard = into->canvas->guard;
    if (top.y < guard.min.y)
        top = obc_cut_at_y(top, bottom, guard.min.y);
    if (bottom.y > guard.max.y)
        bottom = obc_cut_at_y(top, bottom, guard.max.y);

    const obc_point near_top = {obc_clamp(top.x, guard.min.x, guard.max.x), top.y};
    const obc_point near_bottom = {obc_clamp(bottom.x, guard.min.x, guard.max.x), bottom.y};
    if (near_top.x == near_bottom.x) {
        add_edge(into, near_top, near_bottom);
        return;
    }
    const obc_point enters = obc_cut_at_x(top, bottom, near_top.x);
    const obc_point leaves = obc_cut_at_x(top, bottom, near_bottom.x);
    add_edge(into, near_top, enters);
    add_edge(into, enters, leaves);
    add_edge(into, leaves, near_bottom);
}

static void gather(gatherer *into, obc_path rings)
{
    const obc_box guard = into->canvas->guard;
    const int32_t right_subpx = into->canvas->right_px * OBC_SUBPX;
    const int32_t top_subpx = into->top_row * OBC_SUBPX;
    const int32_t end_subpx = into->end_row * OBC_SUBPX;
    uint32_t ring_start = 0;
    for (uint32_t i = 0; i < rings.count; i++) {
        uint32_t next = i + 1;
        if (next == rings.count || rings.marks[i] & OBC_MARK_RING_END) {
            next = ring_start;
            ring_start = i + 1;
        }
        const bool descends = rings.points[i].y < rings.points[next].y;
        const obc_point top = rings.points[descends ? i : next];
        const obc_point bottom = rings.points[descends ? next : i];
        /* An edge right of the mask is not needed: an unpaired crossing fills to the row's end. */
        if (bottom.y <= top_subpx || top.y >= end_subpx || obc_min(top.x, bottom.x) >= right_subpx)
            continue;
        if (obc_box_holds(guard, top) && obc_box_holds(guard, bottom))
            add_edge(into, top, bottom);
        else
            add_far_edge(into, top, bottom);
    }
}

static void fill_row_by_row(const obc_canvas *canvas, obc_fill_scratch *scratch, obc_path rings)
{
    for (int32_t row = canvas->top_px; row < canvas->bottom_px; row++) {
        __builtin_memset(scratch->row_flips, 0, (size_t)(canvas->right_px + 31) / 32 * 4);
        gather(&(gatherer){canvas, scratch, GATHER_FLIPS, row, row + 1, 0}, rings);

        bool inside = false;
        int32_t start = 0;
        for (int32_t column = canvas->left_px; column < canvas->right_px; column++) {
            if (!(scratch->row_flips[column / 32] >> column % 32 & 1U))
                continue;
            if (inside)
                obc_canvas_span(canvas, row, start, column);
            inside = !inside;
            start = column;
        }
        if (inside)
            obc_canvas_span(canvas, row, start, canvas->right_px);
    }
}

/* Shell's sort, which for the few edges of a building is a plain insertion sort. */
static void sort_by_first_row(obc_edge *edges, uint32_t count)
{
    uint32_t gap = 1;
    while (gap * 9 < count)
        gap = gap * 3 + 1;
    for (; gap > 0; gap /= 3) {
        for (uint32_t i = gap; i < count; i++) {
            const obc_edge edge = edges[i];
            uint32_t at = i;
            for (; at >= gap && edges[at - gap].first_row > edge.first_row; at -= gap)
                edges[at] = edges[at - gap];
            edges[at] = edge;
        }
    }
}

/* Fills rows in which no edge starts or ends. */
static void fill_rows(const obc_canvas *canvas, int32_t row, int32_t end_row, obc_edge *active,
                      uint32_t count)
{
    if (count == 2) {
        obc_fill_between(canvas, row, end_row, &active[0].crossing, &active[1].crossing);
        return;
    }
    const obc_canvas target = *canvas;
    for (; count > 0 && row < end_row; row++) {
        /* Edges seldom swap places, so this sort is mostly one comparison each. */
        for (uint32_t i = 1; i < count; i++) {
            for (uint32_t j = i; j > 0 && active[j].crossing.x_q16 < active[j - 1].crossing.x_q16;
                 j--) {
                const obc_edge moved = active[j];
                active[j] = active[j - 1];
                active[j - 1] = moved;
            }
        }
        for (uint32_t i = 0; i < count; i += 2) {
            const int32_t to_px =
                i + 1 < count ? active[i + 1].crossing.x_q16 >> 16 : target.right_px;
            obc_canvas_span(&target, row, active[i].crossing.x_q16 >> 16, to_px);
        }
        for (uint32_t i = 0; i < count; i++)
            obc_crossing_step(&active[i].crossing);
    }
}

/* The sorted list doubles as the active one: [0, done) have ended and [waiting, count) have not
 * begun. */
static void sweep(const obc_canvas *canvas, obc_edge *edges, uint32_t count)
{
    uint32_t done = 0;
    uint32_t waiting = 0;
    for (int32_t row = edges[0].first_row; done < count;) {
        while (waiting < count && edges[waiting].first_row == row)
            waiting++;
        int32_t next_event = waiting < count ? edges[waiting].first_row : INT32_MAX;
        uint32_t kept = waiting;
        for (uint32_t i = waiting; i-- > done;) {
            if (edges[i].end_row > row) {
                next_event = obc_min(next_event, edges[i].end_row);
                edges[--kept] = edges[i];
            }
        }
        done = kept;
        fill_rows(canvas, row, next_event, edges + done, waiting - done);
        row = next_event;
    }
}

void obc_fill_polygon(const obc_canvas *canvas, obc_fill_scratch *scratch, obc_path rings)
{
    gatherer list = {canvas, scratch, GATHER_EDGES, canvas->top_px, canvas->bottom_px, 0};
    gather(&list, rings);
    if (list.count > OBC_FILL_EDGES) {
        fill_row_by_row(canvas, scratch, rings);
    } else if (list.count > 0) {
        sort_by_first_row(scratch->edges, list.count);
        sweep(canvas, scratch->edges, list.count);
    }
}
