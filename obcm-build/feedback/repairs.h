/* The objects that were repaired or left out, for the summary and for --report. */
#ifndef OBCM_BUILD_REPAIRS_H
#define OBCM_BUILD_REPAIRS_H

#include <glib.h>
#include <stdio.h>

#include "base/geometry.h"
#include "host/os/vec.h"

typedef enum { OUTCOME_SOUND, OUTCOME_REPAIRED, OUTCOME_OMITTED } outcome;

/* A finding says what became of one object, and why. */
typedef struct {
    outcome outcome;
    const char *cause; /* a string literal, so it is never copied or freed */
    obc_point place_udeg;
} finding;

typedef struct {
    const char *type; /* "way", "relation", or a shapefile's name */
    int64_t id;
    finding finding;
} repair;

typedef struct {
    GMutex lock;
    VEC(repair) entries;
} repair_log;

/* Several threads may call this at once. An object that needed no repair is not listed. */
void repair_log_add(repair_log *log, const char *type, int64_t id, finding what);

size_t repair_log_count(const repair_log *log, outcome which);

/* Prints the list as tab-separated values, with a header line. */
void repair_log_print(repair_log *log, FILE *file);

void repair_log_clear(repair_log *log);

#endif
