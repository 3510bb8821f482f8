#include "chart/repeats.h"

#include <math.h>

#include "base/ground.h"

#define LEAST_STRAIGHTNESS 0.96 /* a chord, as a share of its span */

typedef struct {
    obc_spot spots[OBCM_MAX_POINTS];
    double along_px[OBCM_MAX_POINTS];
    uint32_t count;
} measured_line;

/* Beyond its ends, the line goes straight on. */
static obc_spot spot_along(const measured_line *line, double along_px)
{
    uint32_t low = 0;
    for (uint32_t high = line->count - 1; high - low > 1;) {
        const uint32_t middle = (low + high) / 2;
        *(line->along_px[middle] <= along_px ? &low : &high) = middle;
    }
    const obc_spot *from = &line->spots[low];
    const double share = (along_px - line->along_px[low]) /
                         fmax(line->along_px[low + 1] - line->along_px[low], 1e-9);
    return (obc_spot){from->x + (from[1].x - from->x) * share,
                      from->y + (from[1].y - from->y) * share};
}

static void take_bend(const obc_repeater *work, const measured_line *line, double along_px,
                      double span_px)
{
    obc_spot spots[OBC_BEND_SPOTS];
    for (size_t i = 0; i < OBC_BEND_SPOTS; i++)
        spots[i] =
            spot_along(line, along_px + span_px * 0.1 * ((double)i - (OBC_BEND_SPOTS - 1) / 2.0));
    work->take_bend(work->context, spots);
}

/* Distances are those of the dashes, which the map keeps for each piece's start. */
void obc_repeat_along(const obc_repeater *work, double first_px, double step_px, double span_px)
{
    const obc_chart_piece *piece = work->piece;
    const obc_point *points = work->level->points.items + piece->first_point;
    const double px_per_udeg = work->sheet->px_per_length_udeg;
    measured_line line;
    line.count = piece->point_count;
    if (line.count < 2)
        return;
    for (uint32_t i = 0; i < line.count; i++) {
        line.spots[i] = obc_sheet_spot(work->sheet, points[i]);
        line.along_px[i] =
            i > 0 ? line.along_px[i - 1] +
                        obc_ground_distance_udeg(points[i - 1], points[i]) * px_per_udeg
                  : piece->along_udeg * px_per_udeg;
    }
    const obc_spot low = obc_sheet_spot(work->sheet, work->reach_udeg.min);
    const obc_spot high = obc_sheet_spot(work->sheet, work->reach_udeg.max);
    for (int64_t i = (int64_t)ceil((line.along_px[0] - first_px) / step_px);
         first_px + (double)i * step_px < line.along_px[line.count - 1]; i++) {
        const double along_px = first_px + (double)i * step_px;
        const obc_spot at = spot_along(&line, along_px);
        const double outside_px =
            fmax(fmax(low.x - at.x, at.x - high.x), fmax(high.y - at.y, at.y - low.y));
        if (outside_px > 0) {
            i += (int64_t)(outside_px / step_px / 2);
            continue;
        }
        const obc_spot behind = spot_along(&line, along_px - span_px / 2);
        const obc_spot ahead = spot_along(&line, along_px + span_px / 2);
        const double length = hypot(ahead.x - behind.x, ahead.y - behind.y);
        if (work->take_bend && length < LEAST_STRAIGHTNESS * span_px)
            take_bend(work, &line, along_px, span_px);
        else if (length > 0)
            work->take(work->context, at,
                       (obc_spot){(ahead.x - behind.x) / length, (ahead.y - behind.y) / length});
    }
}

void obc_repeat_over(const obc_repeater *work, obc_spot first, obc_spot step_px, bool is_staggered)
{
    const obc_box box = obc_box_intersection(work->piece->box_udeg, work->reach_udeg);
    if (obc_box_is_empty(box))
        return;
    const obc_spot low = obc_sheet_spot(work->sheet, box.min);
    const obc_spot high = obc_sheet_spot(work->sheet, box.max);
    for (int64_t row = (int64_t)floor((high.y - first.y) / step_px.y);
         first.y + (double)row * step_px.y <= low.y + 1; row++) {
        const double start_px = first.x + (is_staggered && row % 2 != 0 ? step_px.x / 2 : 0);
        for (int64_t column = (int64_t)floor((low.x - start_px) / step_px.x);
             start_px + (double)column * step_px.x <= high.x + 1; column++) {
            const obc_spot at = {start_px + (double)column * step_px.x,
                                 first.y + (double)row * step_px.y};
            if (obc_piece_holds(work->level, work->piece, obc_sheet_ground(work->sheet, at)))
                work->take(work->context, at, (obc_spot){1, 0});
        }
    }
}
