/* What a build tells its user at the end. */
#ifndef OBCM_BUILD_SUMMARY_H
#define OBCM_BUILD_SUMMARY_H

#include "input/map_input.h"
#include "options.h"
#include "pack/writer.h"

/* Fails with the likeliest reason why the inputs gave no shape. */
bool summary_explain_empty(const map_input *input, GError **error);

void summary_print(const build_options *options, const map_input *input, const char *map_path,
                   map_totals totals);

/* This is the last part of the summary, which says what was written. */
void summary_print_map(const build_options *options, const map_input *input, const char *map_path,
                       map_totals totals);

#endif
