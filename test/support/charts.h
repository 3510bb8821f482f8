/* What tests need to know of S-52's library. */
#ifndef TEST_SUPPORT_CHARTS_H
#define TEST_SUPPORT_CHARTS_H

#include "support/pictures.h"

/* Looks a token up in the installed file, without our reader. The theme is day, dusk or night. */
obc_rgb888 chart_color(const char *theme, const char *token);

/* A symbol's colours are blended, and so are not exact. */
bool is_near_color(obc_rgb888 a, obc_rgb888 b);
obc_box box_round_color(obc_image image, obc_rgb888 color);

#endif
