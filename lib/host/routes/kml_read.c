/* KML's lines, Google's tracks and placemarks. Links to other files are never followed. */
#include <math.h>

#include "host/routes/markup_state.h"

enum { FOLDER_NAME = 1, LINE_NAME, DOCUMENT_NAME };

#define SPACE " \t\r\n"

static void open_kml(obc_markup *reader, const char *name)
{
    if (obc_is_word(name, "Placemark")) {
        obc_markup_begin_item(reader);
        reader->lines.count = reader->places.count = reader->times_s.count = 0;
        reader->is_above_ground = false;
    }
    reader->starts_segment |= obc_is_word(name, "LineString") || obc_is_word(name, "Track");
    reader->has_areas |= obc_is_word(name, "Polygon");
}

/* Reads positions such as "8.4,49.5,101 8.5,49.5". People also type a space after each comma. In a
 * track, spaces take the place of the commas. */
static void read_positions(obc_markup *reader, char *text, bool is_of_track, obc_course_line *list)
{
    while (*text != '\0' && reader->problem[0] == '\0') {
        reader->numbers.count = 0;
        for (bool goes_on = true; goes_on && *text != '\0';) {
            char *number = text;
            char *end = text + strcspn(text, SPACE ",");
            text = end + strspn(end, SPACE);
            goes_on = is_of_track || *text == ',';
            text += *text == ',' ? 1 + strspn(text + 1, SPACE) : 0;
            *end = '\0';
            vec_push(&reader->numbers, reader->number_in(number));
        }
        obc_trackpoint point;
        if (reader->numbers.count > 3)
            obc_markup_fail(reader, (const char *[]){"a position has more than three numbers; each "
                                                     "needs a decimal point, not a comma",
                                                     NULL});
        if (!obc_markup_position(reader, reader->numbers.items, reader->numbers.count, &point))
            return;
        point.starts_segment = reader->starts_segment;
        reader->starts_segment = false;
        vec_push(list, point);
    }
}

static void end_placemark(obc_markup *reader)
{
    const bool is_timed = reader->times_s.count == reader->lines.count;
    obc_markup_add_lines(reader, &reader->lines, is_timed ? reader->times_s.items : NULL);
    if (reader->lines.count > 0)
        obc_markup_name_course(reader, LINE_NAME, reader->item.name);
    for (size_t i = 0; i < reader->places.count; i++)
        obc_markup_add_waypoint(reader, reader->places.items[i].position_udeg);
    reader->lines.count = reader->places.count = 0;
}

/* Google Earth names a document after its file. */
static void take_name(obc_markup *reader, const char *parent, char *text)
{
    char *ending = strrchr(text, '.');
    if (obc_is_word(parent, "Placemark")) {
        obc_course_set_name(reader->item.name, text, SIZE_MAX);
    } else if (obc_is_word(parent, "Document") || obc_is_word(parent, "Folder")) {
        if (ending && (obc_is_word(ending, ".kml") || obc_is_word(ending, ".kmz")))
            *ending = '\0';
        obc_markup_name_course(reader, parent[0] == 'D' ? DOCUMENT_NAME : FOLDER_NAME, text);
    }
}

/* GPSBabel writes each point of a track again as a placemark. A short line may well have a true
 * name for each of its points. */
static void drop_repeated_points(obc_course *course)
{
    enum { FEWEST_POINTS = 20 };
    const obc_course_line *line = &course->points;
    __typeof__(course->waypoints) others = {0};
    size_t met = 0;
    for (size_t i = 0; i < course->waypoints.count; i++) {
        const obc_point at = course->waypoints.items[i].at_udeg;
        if (met < line->count && obc_point_equal(at, line->items[met].position_udeg))
            met++;
        else if (met == 0 || !obc_point_equal(at, line->items[met - 1].position_udeg))
            vec_push(&others, course->waypoints.items[i]);
    }
    if (met == line->count && met >= FEWEST_POINTS) {
        course->waypoints.count = 0;
        vec_append(&course->waypoints, others.items, others.count);
    }
    vec_free(&others);
}

static void close_kml(obc_markup *reader, const char *name, char *text)
{
    const char *parent = obc_markup_parent(reader, 1);
    if (obc_is_word(name, "coordinates") && obc_is_word(parent, "LineString"))
        read_positions(reader, text, false, &reader->lines);
    else if (obc_is_word(name, "coordinates") && obc_is_word(parent, "Point"))
        read_positions(reader, text, false, &reader->places);
    else if (obc_is_word(name, "coord"))
        read_positions(reader, text, true, &reader->lines);
    else if (obc_is_word(name, "when") && obc_is_word(parent, "Track"))
        vec_push(&reader->times_s, obc_markup_time(text));
    else if (obc_is_word(name, "altitudeMode") && !obc_is_word(parent, "LookAt") &&
             !obc_is_word(parent, "Camera"))
        reader->is_above_ground |= strncmp(text, "relative", strlen("relative")) == 0;
    else if (obc_is_word(name, "name"))
        take_name(reader, parent, text);
    else if (obc_is_word(name, "Placemark"))
        end_placemark(reader);
    else if (reader->depth == 0)
        drop_repeated_points(reader->course);
}

const obc_markup_format OBC_KML_MARKUP = {"kml", open_kml, close_kml};
