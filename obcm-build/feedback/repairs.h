/* The objects that were repaired or left out, for the summary and for --report. */
#ifndef OBCM_BUILD_REPAIRS_H
#define OBCM_BUILD_REPAIRS_H

#include <glib.h>
#include <stdio.h>

#include "base/geometry.h"
#include "host/os/vec.h"

typedef enum { OUTCOME_SOUND, OUTCOME_REPAIRED, OUTCOME_OMITTED } outcome;

/* What became of one object. */
typedef struct {
    outcome outcome;
    const char *cause; /* a literal */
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

/* Safe to call from several threads. A sound object is not listed. */
void repair_log_add(repair_log *log, const char *type, int64_t id, finding what);

size_t repair_log_count(const repair_log *log, outcome which);

/* Tab-separated, with a header line. */
void repair_log_print(repair_log *log, FILE *file);

void repair_log_clear(repair_log *log);

#endif
