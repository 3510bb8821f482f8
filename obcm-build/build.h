/* A whole build, from the inputs to the map and the summary. */
#ifndef OBCM_BUILD_BUILD_H
#define OBCM_BUILD_BUILD_H

#include "options.h"

bool build_map(const build_options *options, GError **error);

#endif
