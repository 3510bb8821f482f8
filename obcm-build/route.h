/* Makes a route file from a GPX, and looks into one. */
#ifndef OBCM_BUILD_ROUTE_H
#define OBCM_BUILD_ROUTE_H

#include <stdio.h>

#include "options.h"

/* Tells whether the command line asks for a route rather than a map. */
bool route_is_wanted(const build_options *options);

bool route_build(const build_options *options, GError **error);

/* Does --info, --check or --dump for a route. */
bool route_inspect(const build_options *options, FILE *out, GError **error);

#endif
