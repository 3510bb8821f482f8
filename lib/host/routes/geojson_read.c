/* GeoJSON's lines and points, with BRouter's turns and all that obc_route_geojson writes. Keys may
 * come in any order, so a geometry is known only at its end, and so is a feature. */
#include "base/phrase.h"
#include "host/codec/position.h"
#include "host/routes/cue_words.h"
#include "host/routes/markup_state.h"
#include "host/routes/waypoint_kind.h"

enum { FILE_NAME = 1, LINE_NAME };

/* Returns how many levels above the element the outermost with this name is, or 0. */
static uint32_t levels_below(const obc_markup *reader, const char *name)
{
    uint32_t levels = reader->depth;
    while (levels > 0 && !obc_is_word(obc_markup_parent(reader, levels), name))
        levels--;
    return levels;
}

static void open_json(obc_markup *reader, const char *name)
{
    if (obc_is_word(name, "coordinates") && levels_below(reader, "properties") == 0) {
        reader->starts_segment = true;
        reader->numbers.count = 0;
    }
}

/* A number, a position, or a list of positions has ended. */
static void close_coordinate(obc_markup *reader, const char *text)
{
    obc_trackpoint point;
    if (text[0] != '\0') {
        vec_push(&reader->numbers, reader->number_in(text));
        return;
    }
    if (reader->numbers.count > 0 &&
        obc_markup_position(reader, reader->numbers.items, reader->numbers.count, &point)) {
        point.starts_segment = reader->starts_segment;
        vec_push(&reader->positions, point);
    }
    reader->starts_segment = reader->numbers.count == 0;
    reader->numbers.count = 0;
}

static void end_geometry(obc_markup *reader)
{
    obc_course_line *list = strstr(reader->type, "Point") ? &reader->places : &reader->lines;
    if (strstr(reader->type, "Polygon"))
        reader->has_areas = true;
    else
        vec_append(list, reader->positions.items, reader->positions.count);
    reader->positions.count = 0;
}

/* A hint is the index of a position, the code of a turn, and a roundabout's exit. */
static void close_hint(obc_markup *reader, bool is_whole, const char *text)
{
    if (!is_whole) {
        vec_push(&reader->numbers, reader->number_in(text));
        return;
    }
    const double *hint = reader->numbers.items;
    obc_cue cue = {0};
    if (reader->numbers.count >= 3 && hint[0] >= 0 && hint[0] < UINT32_MAX &&
        obc_cue_read_code(&cue, OBC_CODES_BROUTER, hint[1])) {
        cue.along_cm = (uint32_t)hint[0];
        cue.exit = fabs(hint[2]) <= UINT8_MAX ? (uint8_t)fabs(hint[2]) : 0;
        vec_push(&reader->hints, cue);
    }
    reader->numbers.count = 0;
}

static void close_property(obc_markup *reader, const char *name, const char *text)
{
    obc_markup_item *item = &reader->item;
    if (obc_is_word(name, "name") || obc_is_word(name, "Name") || obc_is_word(name, "NAME") ||
        (obc_is_word(name, "title") && item->name[0] == '\0')) {
        obc_course_set_name(item->name, text, SIZE_MAX);
    } else if (obc_is_word(name, "turn")) {
        item->is_cue = obc_cue_read_turn(&item->cue, text);
    } else if (obc_is_word(name, "exit")) {
        const double exit = reader->number_in(text);
        item->cue.exit = exit >= 0 && exit <= UINT8_MAX ? (uint8_t)exit : 0;
    } else if (obc_is_word(name, "travel")) {
        item->cue.travel =
            obc_is_word(text, "ferry") ? OBC_TRAVEL_FERRY : obc_is_word(text, "pushed");
    } else if (obc_is_word(name, "layer")) {
        reader->is_line = obc_is_word(text, "route");
    } else {
        const bool is_symbol = obc_is_word(name, "kind") || obc_is_word(name, "amenity") ||
                               obc_is_word(name, "marker-symbol");
        item->kind = obc_waypoint_kind_with(item->kind, is_symbol ? "sym" : name, text);
    }
}

static void end_feature(obc_markup *reader)
{
    obc_markup_item *item = &reader->item;
    obc_course_line *lines = &reader->lines;
    if (reader->is_line) {
        vec_append(lines, reader->places.items, reader->places.count);
        reader->places.count = 0;
    }
    for (size_t i = 0; reader->heights_cm.count == lines->count && i < lines->count; i++)
        lines->items[i].height_cm = reader->heights_cm.items[i];
    obc_markup_add_lines(reader, lines, NULL);
    if (lines->count > 0)
        obc_markup_name_course(reader, LINE_NAME, item->name);
    for (size_t i = 0; i < reader->hints.count; i++) {
        const obc_cue hint = reader->hints.items[i];
        if (hint.along_cm < lines->count)
            vec_push(&reader->course->cues,
                     (obc_course_cue){hint, lines->items[hint.along_cm].position_udeg, 0});
    }
    memcpy(item->cue.name, item->name, sizeof item->name);
    for (size_t i = 0; i < reader->places.count; i++) {
        const obc_point at = reader->places.items[i].position_udeg;
        if (item->is_cue)
            vec_push(&reader->course->cues, (obc_course_cue){item->cue, at, 0});
        else
            obc_markup_add_waypoint(reader, at);
    }
    lines->count = reader->places.count = reader->hints.count = reader->heights_cm.count = 0;
    reader->is_line = false;
    obc_markup_begin_item(reader);
}

static void close_in_properties(obc_markup *reader, uint32_t levels, const char *text)
{
    const char *key = obc_markup_parent(reader, levels - 1);
    if (levels == 1)
        close_property(reader, key, text);
    else if (levels <= 3 && obc_is_word(key, "voicehints"))
        close_hint(reader, levels == 2, text);
    else if (levels == 2 && obc_is_word(key, "heights_m"))
        vec_push(&reader->heights_cm, obc_height_from_metres(reader->number_in(text)));
}

static void close_json(obc_markup *reader, const char *name, char *text)
{
    const char *parent = obc_markup_parent(reader, 1);
    const uint32_t property_levels = levels_below(reader, "properties");
    const bool is_item = name[0] == '\0';
    if (property_levels > 0) {
        if (levels_below(reader, "crs") == 0)
            close_in_properties(reader, property_levels, text);
    } else if (obc_is_word(name, "coordinates") || levels_below(reader, "coordinates") > 0) {
        close_coordinate(reader, text);
    } else if (obc_is_word(name, "type") && !obc_is_word(parent, "crs")) {
        obc_phrase type = obc_phrase_in(reader->type, sizeof reader->type);
        obc_phrase_add(&type, text);
    } else if (obc_is_word(name, "name") && reader->depth == 1) {
        obc_markup_name_course(reader, FILE_NAME, text);
    } else if (obc_is_word(name, "geometry") || (is_item && obc_is_word(parent, "geometries"))) {
        end_geometry(reader);
    } else if (is_item && (reader->depth == 0 || obc_is_word(parent, "features") ||
                           (reader->depth == 1 && parent[0] == '\0'))) {
        end_geometry(reader);
        end_feature(reader);
    }
}

const obc_markup_format OBC_GEOJSON_MARKUP = {"", open_json, close_json};
