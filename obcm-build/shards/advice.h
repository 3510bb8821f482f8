/* Says when an input is too large for a whole build on this machine. */
#ifndef OBCM_BUILD_SHARDS_ADVICE_H
#define OBCM_BUILD_SHARDS_ADVICE_H

void steps_advise(const char *input_path, const char *output_path);

#endif
