/* GPX 1.0 and 1.1, with the ways in which planners add turns to it. */
#include "host/codec/position.h"
#include "host/routes/cue_words.h"
#include "host/routes/markup_state.h"
#include "host/routes/waypoint_kind.h"

enum { FILE_NAME = 1, ROUTE_NAME, TRACK_NAME };

/* Garmin's planners put the road between two turns in <gpxx:rpt>, inside the <rtept> before it. */
static bool is_point(const char *name)
{
    return obc_is_word(name, "trkpt") || obc_is_word(name, "rtept") || obc_is_word(name, "rpt") ||
           obc_is_word(name, "wpt");
}

static void end_point(obc_markup *reader, const char *name)
{
    obc_markup_item *item = &reader->item;
    if (isnan(item->lat) || isnan(item->lon)) {
        obc_markup_fail(reader,
                        (const char *[]){isnan(item->lat) ? "lat" : "lon", " is missing", NULL});
        return;
    }
    const obc_trackpoint point = obc_markup_item_point(reader);
    if (obc_is_word(name, "wpt")) {
        item->kind = item->is_cue ? OBC_WAYPOINT_TURN : item->kind;
        obc_markup_add_waypoint(reader, point.position_udeg);
    } else {
        reader->starts_segment = false;
        if (obc_is_word(name, "trkpt"))
            obc_course_add_timed_point(reader->course, point, item->time_s);
        else
            obc_course_add_point(&reader->lines, point);
    }
    if (item->is_cue)
        obc_markup_add_cue(reader, point.position_udeg);
    obc_markup_begin_item(reader);
}

static void open_gpx(obc_markup *reader, const char *name)
{
    if (obc_is_word(name, "trkseg") || obc_is_word(name, "trk") || obc_is_word(name, "rte"))
        reader->starts_segment = true;
    if (obc_is_word(name, "rpt") && !reader->is_line) {
        end_point(reader, "rtept");
        reader->is_line = true;
    } else if (is_point(name)) {
        obc_markup_begin_item(reader);
    }
}

/* BRouter lists turns in a comment, as in "$turn$ TR; 1; 8.4683; 49.4887; 140; ...". */
static void read_comment(obc_markup *reader, char *text)
{
    enum { TURN, INDEX, LON, LAT, FIELD_COUNT };
    while ((text = strstr(text, "$turn$"))) {
        char *fields[FIELD_COUNT];
        text += strlen("$turn$");
        for (size_t i = 0; i < FIELD_COUNT; i++) {
            fields[i] = text;
            text += strcspn(text, ";");
            if (*text != '\0')
                *text++ = '\0';
        }
        const double lon = reader->number_in(fields[LON]);
        const double lat = reader->number_in(fields[LAT]);
        obc_course_cue found = {.time_s = 0};
        if (!isnan(lon) && !isnan(lat) && obc_cue_read_turn(&found.cue, fields[TURN])) {
            found.at_udeg = obc_position_from_degrees(lon, lat);
            vec_push(&reader->course->cues, found);
        }
    }
}

static void read_turn(obc_markup *reader, const char *name, const char *text)
{
    obc_markup_item *item = &reader->item;
    if (obc_is_word(name, "rtePointAction"))
        item->is_cue |= obc_cue_read_code(&item->cue, OBC_CODES_LOCUS, reader->number_in(text));
    else if (obc_is_word(name, "ext"))
        item->is_cue |= obc_cue_read_code(&item->cue, OBC_CODES_ORUX, reader->number_in(text));
    else if (obc_is_word(name, "turn") ||
             (!item->is_cue && (obc_is_word(name, "sym") || obc_is_word(name, "type"))))
        item->is_cue |= obc_cue_read_turn(&item->cue, text);
}

static void close_part(obc_markup *reader, const char *name, const char *text)
{
    obc_markup_item *item = &reader->item;
    item->kind = obc_waypoint_kind_with(item->kind, name, text);
    read_turn(reader, name, text);
    if (!is_point(obc_markup_parent(reader, 1)))
        return;
    if (obc_is_word(name, "@lat"))
        item->lat = obc_markup_latitude(reader, "lat", text);
    else if (obc_is_word(name, "@lon"))
        item->lon = obc_markup_longitude(reader, "lon", text);
    else if (obc_is_word(name, "ele"))
        item->height_cm = obc_height_from_metres(reader->number_in(text));
    else if (obc_is_word(name, "time"))
        item->time_s = obc_markup_time(text);
    else if (obc_is_word(name, "name"))
        obc_course_set_name(item->name, text, SIZE_MAX);
    else if (obc_is_word(name, "desc") || obc_is_word(name, "cmt"))
        obc_markup_set_remark(reader, text);
}

static void close_gpx(obc_markup *reader, const char *name, char *text)
{
    const char *parent = obc_markup_parent(reader, 1);
    if (obc_is_word(name, "#")) {
        read_comment(reader, text);
    } else if (obc_is_word(name, "rtept") && reader->is_line) {
        reader->is_line = false;
    } else if (is_point(name)) {
        if (!obc_is_word(name, "wpt") || reader->depth == 1)
            end_point(reader, name);
    } else if (reader->depth == 0) {
        /* A planner that writes both a track and a route puts only the turns in the route. */
        if (reader->course->points.count == 0)
            vec_append(&reader->course->points, reader->lines.items, reader->lines.count);
    } else if (obc_is_word(name, "name") && reader->depth <= 2 && !is_point(parent)) {
        obc_markup_name_course(reader,
                               obc_is_word(parent, "trk")   ? TRACK_NAME
                               : obc_is_word(parent, "rte") ? ROUTE_NAME
                                                            : FILE_NAME,
                               text);
    } else {
        close_part(reader, name, text);
    }
}

const obc_markup_format OBC_GPX_MARKUP = {"gpx", open_gpx, close_gpx};
