#include "chart/sheet.h"

#include <math.h>

#include "base/ground.h"

#define UDEG_PER_RADIAN (OBC_HALF_TURN_UDEG / G_PI)

enum { MOST_MADE_POINTS = 1 << 22 };

static double north_of(const obc_sheet *sheet, int32_t lat_udeg)
{
    const double lat =
        obc_clamp(lat_udeg, -89 * OBC_UDEG_PER_DEGREE, 89 * OBC_UDEG_PER_DEGREE) / UDEG_PER_RADIAN;
    return sheet->view.camera.equator_px > 0 ? asinh(tan(lat)) * UDEG_PER_RADIAN : lat_udeg;
}

void obc_sheet_begin(obc_sheet *sheet, const obc_portrayal_view *view, obc_point origin_udeg,
                     obc_faults *faults)
{
    const obc_camera *camera = &view->camera;
    const double north = camera->equator_px > 0 ? (double)camera->equator_px / OBC_TURN_UDEG
                                                : (double)(OBC_METRES_PER_UDEG / camera->mpp);
    const double aspect =
        camera->equator_px > 0
            ? 1
            : (double)obc_ground_aspect_q30((int32_t)(camera->lat_ndeg / 1000)) / OBC_ONE_Q30;
    sheet->view = *view;
    sheet->px_per_udeg =
        (obc_spot){north * aspect / (double)view->symbol_ratio, north / (double)view->symbol_ratio};
    sheet->origin = (obc_spot){origin_udeg.x, north_of(sheet, origin_udeg.y)};
    sheet->px_per_length_udeg = (double)(OBC_METRES_PER_UDEG / camera->mpp / view->symbol_ratio);
    sheet->faults = faults;
    sheet->layer_count = 0;
    sheet->features.count = sheet->points.count = 0;
}

void obc_sheet_clear(obc_sheet *sheet)
{
    vec_free(&sheet->features);
    vec_free(&sheet->points);
}

obc_spot obc_sheet_spot(const obc_sheet *sheet, obc_point at_udeg)
{
    return (obc_spot){(at_udeg.x - sheet->origin.x) * sheet->px_per_udeg.x,
                      (sheet->origin.y - north_of(sheet, at_udeg.y)) * sheet->px_per_udeg.y};
}

static int32_t coordinate(double udeg)
{
    return (int32_t)lrint(CLAMP(udeg, -(1 << 30), 1 << 30));
}

obc_point obc_sheet_ground(const obc_sheet *sheet, obc_spot spot)
{
    const double north = sheet->origin.y - spot.y / sheet->px_per_udeg.y;
    return (obc_point){coordinate(sheet->origin.x + spot.x / sheet->px_per_udeg.x),
                       coordinate(sheet->view.camera.equator_px > 0
                                      ? atan(sinh(north / UDEG_PER_RADIAN)) * UDEG_PER_RADIAN
                                      : north)};
}

obc_box obc_sheet_reach(const obc_sheet *sheet, double margin_px)
{
    const obc_spot low = obc_sheet_spot(sheet, sheet->view.box_udeg.min);
    const obc_spot high = obc_sheet_spot(sheet, sheet->view.box_udeg.max);
    return (obc_box){obc_sheet_ground(sheet, (obc_spot){low.x - margin_px, low.y + margin_px}),
                     obc_sheet_ground(sheet, (obc_spot){high.x + margin_px, high.y - margin_px})};
}

/* Rounding keeps the dark shades of the night apart, where cutting off the low bits would not. */
obc_rgb565 obc_sheet_color(const obc_sheet *sheet, uint8_t color)
{
    const obc_rgb888 rgb = obc_library_rgb(sheet->library, sheet->view.settings.palette, color);
    return (obc_rgb565)(((rgb >> 16) * 31 + 127) / 255 << 11 |
                        ((rgb >> 8 & 0xFF) * 63 + 127) / 255 << 5 |
                        ((rgb & 0xFF) * 31 + 127) / 255);
}

/* A layer's z follows from its look alone, so that the paint order is the same in every view. */
static obc_style style_for(const obc_sheet *sheet, const obc_rule *rule, obc_look look)
{
    static const obc_width_stop widths[] = {{1, 0},       {1, 256},     {1, 2 * 256}, {1, 3 * 256},
                                            {1, 4 * 256}, {1, 5 * 256}, {1, 6 * 256}, {1, 7 * 256}};
    static const uint8_t dashes_px[][2] = {
        [OBC_SOLID] = {0, 0}, [OBC_DASHED] = {13, 6}, [OBC_DOTTED] = {2, 4}};
    const uint32_t width_px = MIN(look.size_px, G_N_ELEMENTS(widths) - 1);
    obc_style style;
    obc_style_init(&style, look.size_px > 0 ? OBC_LINE : OBC_AREA,
                   obc_sheet_color(sheet, look.color));
    style.z =
        (int16_t)(((rule->priority * 3 + look.tier % 3) * 8 + (width_px > 0 ? 8 - width_px : 0)) *
                      OBC_MAX_CHART_COLORS +
                  look.color);
    style.category = rule->category & 31U;
    style.priority = rule->category == OBC_CATEGORY_BASE || rule->is_vital
                         ? 1
                         : (look.tier == OBC_TIER_PATTERN ? OBC_LOWEST_PRIORITY : 3);
    style.pattern = look.pattern & 31U;
    style.stops = &widths[width_px];
    style.stop_count = width_px > 0;
    style.is_dashed = look.line_style != OBC_SOLID;
    style.dash_on_px = dashes_px[look.line_style][0];
    style.dash_off_px = dashes_px[look.line_style][1];
    if (look.tier == OBC_TIER_TEXT) {
        style.kind = OBC_POINT;
        style.label_color = style.color;
        style.label_px_q4 = (uint16_t)(16 * look.size_px);
    }
    return style;
}

uint16_t obc_sheet_layer(obc_sheet *sheet, const obc_rule *rule, obc_look look)
{
    const uint32_t key = (uint32_t)look.color << 24 | (uint32_t)look.size_px << 16 |
                         (uint32_t)(look.tier == OBC_TIER_TEXT ? 0 : rule->priority) << 12 |
                         (uint32_t)look.pattern << 8 | (uint32_t)look.line_style << 4 |
                         (uint32_t)look.tier << 2 | rule->category;
    uint32_t layer = 0;
    while (layer < sheet->layer_count && sheet->layer_keys[layer] != key)
        layer++;
    if (layer == OBC_MAX_LAYERS) {
        sheet->faults->capacity_drops++;
        return 0;
    }
    if (layer == sheet->layer_count) {
        sheet->layer_keys[layer] = key;
        sheet->styles[sheet->layer_count++] = style_for(sheet, rule, look);
    }
    return (uint16_t)layer;
}

void obc_sheet_add_piece(obc_sheet *sheet, const obc_rule *rule, obc_look look,
                         const obc_chart_level *level, const obc_chart_piece *piece)
{
    const obc_candidate candidate = {sheet->features.count,
                                     piece->box_udeg,
                                     piece->point_count,
                                     obc_sheet_layer(sheet, rule, look),
                                     0,
                                     rule->coarsest};
    vec_push(&sheet->features,
             (obc_sheet_feature){candidate, level, piece->first_point, piece->along_udeg});
}

void obc_sheet_add_drawing(obc_sheet *sheet, const obc_rule *rule, obc_tier tier,
                           const obc_drawing *drawing, obc_spot at, obc_spot ahead)
{
    if (sheet->points.count > MOST_MADE_POINTS) {
        sheet->faults->capacity_drops++;
        return;
    }
    /* Over a drawing's small size, the plane is as good as flat. */
    const obc_point pivot = obc_sheet_ground(sheet, at);
    const double stretch = sheet->view.camera.equator_px > 0 ? cos(pivot.y / UDEG_PER_RADIAN) : 1;
    const obc_spot udeg_per_unit = {1 / OBC_UNITS_PER_PX / sheet->px_per_udeg.x,
                                    -stretch / OBC_UNITS_PER_PX / sheet->px_per_udeg.y};
    for (size_t i = 0; i < drawing->strokes.count; i++) {
        const obc_pen_stroke stroke = drawing->strokes.items[i];
        const uint32_t count = MAX(stroke.point_count, 2);
        obc_sheet_feature feature = {
            {sheet->features.count, obc_box_empty(), count, .coarsest = rule->coarsest},
            NULL,
            (uint32_t)sheet->points.count,
            0};
        feature.candidate.layer =
            obc_sheet_layer(sheet, rule,
                            (obc_look){tier, stroke.color, stroke.is_filled ? 0 : stroke.width_px,
                                       OBC_SOLID, OBC_PATTERN_NONE});
        for (uint32_t j = 0; j < count; j++) {
            /* A dot becomes a line of just over one pixel. */
            obc_point own =
                drawing->points.items[stroke.first_point + MIN(j, stroke.point_count - 1)];
            own.x += j == stroke.point_count ? (int32_t)(1.2 * OBC_UNITS_PER_PX) : 0;
            const obc_point ground = {
                coordinate(pivot.x + (own.x * ahead.x - own.y * ahead.y) * udeg_per_unit.x),
                coordinate(pivot.y + (own.x * ahead.y + own.y * ahead.x) * udeg_per_unit.y)};
            feature.candidate.box = obc_box_add(feature.candidate.box, ground);
            vec_push(&sheet->points, ground);
        }
        vec_push(&sheet->features, feature);
    }
}

void obc_sheet_visit(const obc_sheet *sheet, const obc_query *query)
{
    for (size_t i = 0; i < sheet->features.count; i++) {
        if (obc_region_touches(&query->region, sheet->features.items[i].candidate.box))
            query->found(query->context, &sheet->features.items[i].candidate);
    }
}

obc_status obc_sheet_decode(const obc_sheet *sheet, obc_token token, obc_geometry *geometry)
{
    const obc_sheet_feature *feature = &sheet->features.items[token];
    const uint32_t count = feature->candidate.point_count;
    if (count > geometry->capacity)
        return OBC_ERR_CAPACITY;
    geometry->count = count;
    geometry->along_udeg = feature->along_udeg;
    memcpy(geometry->points,
           (feature->level ? feature->level->points.items : sheet->points.items) +
               feature->first_point,
           count * sizeof(obc_point));
    if (feature->level)
        memcpy(geometry->marks, feature->level->marks.items + feature->first_point, count);
    else
        memset(geometry->marks, 0, count);
    if (sheet->styles[feature->candidate.layer].kind == OBC_AREA)
        geometry->marks[count - 1] |= OBC_MARK_RING_END;
    return OBC_OK;
}
