/* The progress bar. It shows only on a terminal, and any thread may move it. */
#ifndef OBC_HOST_OS_PROGRESS_H
#define OBC_HOST_OS_PROGRESS_H

#include <stddef.h>

/* Begins a stage that takes `share` of the whole job. */
void obc_progress_stage(const char *name, double share);

/* Says how much of the current stage is done, from 0 to 1. */
void obc_progress_set(double fraction);

void obc_progress_finish(void);

#endif
