/* The progress bar. It shows only on a terminal, and any thread may move it. */
#ifndef OBCM_BUILD_PROGRESS_H
#define OBCM_BUILD_PROGRESS_H

#include <stddef.h>

/* Begins a stage that takes `share` of the whole build. */
void progress_stage(const char *name, double share);

/* Says how much of the current stage is done, from 0 to 1. */
void progress_set(double fraction);

void progress_finish(void);

#endif
