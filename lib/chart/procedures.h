/* S-52's conditional procedures, which a lookup calls with CS. */
#ifndef OBC_CHART_PROCEDURES_H
#define OBC_CHART_PROCEDURES_H

#include <math.h>

#include "chart/rule.h"

/* One that we do not know draws the question mark. */
void obc_run_procedure(const obc_rule_maker *maker, const char *name);

/* Depths are compared in whole centimetres, since 5.4 is not the same as a float and as a double.
 */
static inline int32_t obc_depth_cm(double depth_m)
{
    return (int32_t)lround(fmin(fmax(depth_m, -999), 99999) * 100);
}

/* Returns the colour token for water whose least depth is this, or for land. */
const char *obc_ground_color(const obc_chart_settings *settings, int32_t ground_cm);

#endif
