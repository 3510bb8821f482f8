/* A sheet is what one view of a chart is portrayed on: the layers and features of its scene, and
 * the plane on which patterns and text are laid out. */
#ifndef OBC_CHART_SHEET_H
#define OBC_CHART_SHEET_H

#include "chart/rule.h"
#include "scene/portrayal.h"

/* A place on the plane, in the style's pixels, with north up and y down. */
typedef struct {
    double x;
    double y;
} obc_spot;

/* Within one of S-52's priorities, things are painted in this order. */
typedef enum { OBC_TIER_FILL, OBC_TIER_PATTERN, OBC_TIER_LINE, OBC_TIER_TEXT } obc_tier;

/* All that tells one layer from another. */
typedef struct {
    obc_tier tier;
    uint8_t color;
    uint8_t size_px; /* of a line or a font; 0 for an area */
    obc_line_style line_style;
    obc_pattern pattern;
} obc_look;

typedef struct {
    obc_candidate candidate;
    const obc_chart_level *level; /* that has its points; NULL if the sheet has */
    uint32_t first_point;
    uint32_t along_udeg;
} obc_sheet_feature;

typedef struct {
    const obc_library *library;
    obc_portrayal_view view;
    obc_spot px_per_udeg; /* in Mercator, y is for the northing */
    obc_spot origin;
    double px_per_length_udeg; /* along a line, as for dashes */
    obc_faults *faults;

    obc_style styles[OBC_MAX_LAYERS];
    uint32_t layer_keys[OBC_MAX_LAYERS];
    uint32_t layer_count;
    VEC(obc_sheet_feature) features;
    VEC(obc_point) points;
} obc_sheet;

/* The plane's origin should be near the chart, and the same in every view. */
void obc_sheet_begin(obc_sheet *sheet, const obc_portrayal_view *view, obc_point origin_udeg,
                     obc_faults *faults);
void obc_sheet_clear(obc_sheet *sheet);

obc_spot obc_sheet_spot(const obc_sheet *sheet, obc_point at_udeg);
obc_point obc_sheet_ground(const obc_sheet *sheet, obc_spot spot);

/* Returns the view's ground with a margin in the style's pixels. */
obc_box obc_sheet_reach(const obc_sheet *sheet, double margin_px);

obc_rgb565 obc_sheet_color(const obc_sheet *sheet, uint8_t color);
uint16_t obc_sheet_layer(obc_sheet *sheet, const obc_rule *rule, obc_look look);

void obc_sheet_add_piece(obc_sheet *sheet, const obc_rule *rule, obc_look look,
                         const obc_chart_level *level, const obc_chart_piece *piece);

/* Adds a copy of a drawing with its pivot on a spot, and its x axis along a unit vector. */
void obc_sheet_add_drawing(obc_sheet *sheet, const obc_rule *rule, obc_tier tier,
                           const obc_drawing *drawing, obc_spot at, obc_spot ahead);

/* These are a scene's two functions. */
void obc_sheet_visit(const obc_sheet *sheet, const obc_query *query);
obc_status obc_sheet_decode(const obc_sheet *sheet, obc_token token, obc_geometry *geometry);

#endif
