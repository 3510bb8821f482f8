/* Reads a course, a recorded activity or a list of places from FIT. */
#ifndef OBC_HOST_ROUTES_FIT_READ_H
#define OBC_HOST_ROUTES_FIT_READ_H

#include "host/routes/course.h"

typedef enum {
    OBC_FIT_WHOLE,
    /* The file ends early, as when a battery ran out. The course has all that came before. */
    OBC_FIT_CUT_SHORT,
    OBC_FIT_DAMAGED,
} obc_fit_state;

bool obc_is_fit(const void *bytes, size_t size);

obc_fit_state obc_fit_read(obc_course *course, const uint8_t *bytes, size_t size);

#endif
