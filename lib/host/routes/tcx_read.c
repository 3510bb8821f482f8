/* Garmin's Training Center XML, which holds courses or recorded activities. */
#include "host/codec/position.h"
#include "host/routes/cue_words.h"
#include "host/routes/markup_state.h"
#include "host/routes/waypoint_kind.h"

/* Each lap has a track of its own, and those are parts of one line. */
static void open_tcx(obc_markup *reader, const char *name)
{
    if (obc_is_word(name, "Course") || obc_is_word(name, "Activity"))
        reader->starts_segment = true;
    else if (obc_is_word(name, "Trackpoint") || obc_is_word(name, "CoursePoint"))
        obc_markup_begin_item(reader);
}

/* A point from indoors, or from before the first fix, has no position. */
static void end_point(obc_markup *reader, bool is_on_track)
{
    if (isnan(reader->item.lat) || isnan(reader->item.lon))
        return;
    const obc_trackpoint point = obc_markup_item_point(reader);
    if (is_on_track) {
        obc_course_add_timed_point(reader->course, point, reader->item.time_s);
        reader->starts_segment = false;
    } else if (reader->item.is_cue) {
        obc_markup_add_cue(reader, point.position_udeg);
    } else {
        obc_markup_add_waypoint(reader, point.position_udeg);
    }
}

static void close_tcx(obc_markup *reader, const char *name, char *text)
{
    obc_markup_item *item = &reader->item;
    if (obc_is_word(name, "LatitudeDegrees")) {
        item->lat = obc_markup_latitude(reader, name, text);
    } else if (obc_is_word(name, "LongitudeDegrees")) {
        item->lon = obc_markup_longitude(reader, name, text);
    } else if (obc_is_word(name, "AltitudeMeters")) {
        item->height_cm = obc_height_from_metres(reader->number_in(text));
    } else if (obc_is_word(name, "Time")) {
        item->time_s = obc_markup_time(text);
    } else if (obc_is_word(name, "Name") && obc_is_word(obc_markup_parent(reader, 1), "Course")) {
        obc_markup_name_course(reader, 1, text);
    } else if (obc_is_word(name, "Name")) {
        obc_course_set_name(item->name, text, SIZE_MAX);
    } else if (obc_is_word(name, "Notes")) {
        obc_markup_set_remark(reader, text);
    } else if (obc_is_word(name, "PointType")) {
        item->is_cue = obc_cue_read_turn(&item->cue, text);
        item->kind = obc_waypoint_kind_with(item->kind, "sym", text);
    } else if (obc_is_word(name, "Trackpoint") || obc_is_word(name, "CoursePoint")) {
        end_point(reader, name[0] == 'T');
    }
}

const obc_markup_format OBC_TCX_MARKUP = {"TrainingCenterDatabase", open_tcx, close_tcx};
