/* What the readers of the text formats share. */
#ifndef OBC_HOST_ROUTES_MARKUP_STATE_H
#define OBC_HOST_ROUTES_MARKUP_STATE_H

#include "host/routes/course.h"

#define OBC_MARKUP_DEPTH 72 /* the names of deeper elements are not kept */

/* A point, waypoint or cue whose parts are still coming. */
typedef struct {
    double lon; /* these two are NAN until they are given */
    double lat;
    int32_t height_cm;
    uint32_t time_s;
    char name[OBC_NAME_BYTES_IN_COURSE];
    char remark[4 * OBC_NAME_BYTES_IN_COURSE]; /* may say more of a turn than the name does */
    obc_waypoint_kind kind;
    bool is_cue;
    obc_cue cue;
} obc_markup_item;

typedef struct obc_markup obc_markup;

typedef struct {
    const char *root;
    void (*open)(obc_markup *reader, const char *name);
    void (*close)(obc_markup *reader, const char *name, char *text);
} obc_markup_format;

extern const obc_markup_format OBC_GPX_MARKUP, OBC_TCX_MARKUP, OBC_KML_MARKUP, OBC_GEOJSON_MARKUP;

struct obc_markup {
    char problem[200]; /* empty while all is well */
    obc_course *course;
    double (*number_in)(const char *text);
    const obc_markup_format *format;
    uint32_t depth; /* of the element that opens or closes; the root has 0 */
    char path[OBC_MARKUP_DEPTH][24];
    VEC(char) text;

    uint32_t name_rank; /* of the name that the course has so far */
    bool starts_segment;
    bool has_areas;
    obc_markup_item item;
    /* These hold a feature's parts until its end tells what they are. */
    obc_course_line positions;
    obc_course_line lines;
    obc_course_line places;
    VEC(uint32_t) times_s;
    VEC(double) numbers;
    VEC(obc_cue) hints; /* `along_cm` is the index of a position */
    VEC(int32_t) heights_cm;
    char type[24];
    bool is_line; /* whatever the type of its geometry */
    bool is_above_ground;
};

static inline bool obc_is_word(const char *text, const char *word)
{
    return strcmp(text, word) == 0;
}

/* The name of the element so many levels above the one that opens or closes. Above the root, and
 * where it is not kept, that is "?". */
const char *obc_markup_parent(const obc_markup *reader, uint32_t levels);

/* Only the first problem is kept. The list of its parts ends with NULL. */
void obc_markup_fail(obc_markup *reader, const char *const *parts);

/* Each fails unless the text or the number is an angle of this kind. `key` is for the message. */
double obc_markup_latitude(obc_markup *reader, const char *key, const char *text);
double obc_markup_longitude(obc_markup *reader, const char *key, const char *text);

/* Makes a point of a longitude, a latitude and perhaps a height, or fails. */
bool obc_markup_position(obc_markup *reader, const double *numbers, size_t count,
                         obc_trackpoint *point);

/* Reads a time of ISO 8601 as seconds since 1970, or gives 0. */
uint32_t obc_markup_time(const char *text);

/* Names the course, unless it has a name of this rank or a higher one. */
void obc_markup_name_course(obc_markup *reader, uint32_t rank, const char *text);

void obc_markup_begin_item(obc_markup *reader);
void obc_markup_set_remark(obc_markup *reader, const char *text);

/* These three need the item to have a position. */
obc_trackpoint obc_markup_item_point(obc_markup *reader);
void obc_markup_add_waypoint(obc_markup *reader, obc_point at_udeg);
void obc_markup_add_cue(obc_markup *reader, obc_point at_udeg);

/* Adds a line, and joins it to the one before if it starts where that ends. Heights that are all 0
 * stand for none. `times_s` may be NULL. */
void obc_markup_add_lines(obc_markup *reader, const obc_course_line *lines,
                          const uint32_t *times_s);

#endif
