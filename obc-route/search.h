/* Finds places by name or by kind, and prints them. */
#ifndef OBC_ROUTE_SEARCH_H
#define OBC_ROUTE_SEARCH_H

#include "host/files/map_file.h"
#include "options.h"

bool search_run(const route_options *options, obc_map_file *map, GError **error);

#endif
