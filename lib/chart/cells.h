/* Reads the cells that a map stores, each when it is first needed. */
#ifndef OBC_CHART_CELLS_H
#define OBC_CHART_CELLS_H

#include "chart/format.h"
#include "host/files/map_file.h"
#include "host/os/vec.h"

typedef struct {
    const char *key;
    const char *value; /* a list has commas */
    bool is_number;
} obc_attribute;

/* Where cells overlap, a part of each shows only between two scale codes. */
typedef struct {
    uint8_t finest;   /* it shows beyond this one */
    uint8_t coarsest; /* and up to this one */
} obc_chart_zone;

static inline bool obc_zone_shows(obc_chart_zone zone, int32_t scale_code)
{
    return scale_code > zone.finest && scale_code <= zone.coarsest;
}

/* A point object's position, one sounding, or the middle of a line or an area. */
typedef struct {
    obc_point at_udeg;
    int32_t ground_cm;
    int32_t depth_cm; /* of a sounding */
    uint32_t object;
    obc_chart_zone zone;
} obc_anchor;

typedef struct obc_chart_object {
    const char *class_name;
    obc_kind kind;
    const obc_attribute *attributes;
    uint32_t attribute_count;
    obc_box box_udeg;
    int32_t deepest_ground_cm; /* under or beside any part of a danger */
    /* The points at one position form a ring, such as a buoy, its topmark and its light. */
    const struct obc_chart_object *next_here;
} obc_chart_object;

typedef struct {
    obc_box box_udeg;
    uint32_t object;
    uint32_t first_point;
    uint32_t point_count;
    uint32_t along_udeg;
    obc_chart_zone zone;
    bool is_fill; /* or else a line; an area's outline has the inside on its right */
} obc_chart_piece;

typedef struct {
    uint8_t finest; /* the scale code from which it serves */
    obcm_grid grid;
    obc_cursor bytes; /* until they are decoded */
    VEC(obc_chart_piece) pieces;
    VEC(obc_point) points;
    VEC(uint8_t) marks;
} obc_chart_level;

typedef struct {
    const char *name;
    const char *issue_date;
    uint32_t edition;
    uint32_t update;
    uint32_t scale; /* its denominator */
    obc_box box_udeg;
    obc_chart_zone zone; /* that holds all of its zones */
    obcm_section block;

    uint8_t *bytes;          /* this and all below are empty until it is loaded */
    VEC(obc_point) coverage; /* rings, each of which ends with its first point */
    VEC(obc_attribute) attributes;
    VEC(obc_chart_object) objects;
    VEC(obc_anchor) anchors;
    VEC(obc_chart_zone) zones;
    VEC(obc_chart_level) levels; /* from fine to coarse */
} obc_cell;

typedef struct {
    obc_map_file *map;
    uint8_t *table;
    obc_outline glyphs[OBC_CHART_GLYPHS];
    VEC(obc_cell) cells; /* from coarse to fine */
} obc_cell_set;

static inline bool obc_map_is_chart(const obc_map_file *map)
{
    return map->map.sections[OBCM_SECTION_CHART].size > 0;
}

/* The map must outlive the set. One that is no chart has no cells. */
bool obc_cells_open(obc_cell_set *set, obc_map_file *map, GError **error);
void obc_cells_clear(obc_cell_set *set);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(obc_cell_set, obc_cells_clear)

/* Loads the cell if need be, and gives its level for a scale. Returns NULL, and counts a fault, if
 * it cannot be read whole. The cell must then be unloaded. */
const obc_chart_level *obc_cell_load(const obc_cell_set *set, obc_cell *cell, int32_t scale_code,
                                     obc_faults *faults);
void obc_cell_unload(obc_cell *cell);

/* These give NULL and NaN for an attribute that is absent or unknown. */
const char *obc_attribute_text(const obc_chart_object *object, const char *key);
double obc_attribute_number(const obc_chart_object *object, const char *key);

/* Tells whether an attribute, which may be a list, has any of these values, such as "1,3". */
bool obc_attribute_has(const obc_chart_object *object, const char *key, const char *values);

bool obc_piece_holds(const obc_chart_level *level, const obc_chart_piece *piece, obc_point at_udeg);

#endif
