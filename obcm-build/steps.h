/* A sharded build: obcm-build --plan and --step. */
#ifndef OBCM_BUILD_STEPS_H
#define OBCM_BUILD_STEPS_H

#include "options.h"

bool steps_plan(const build_options *options, GError **error);
bool steps_run(const build_options *options, GError **error);

#endif
