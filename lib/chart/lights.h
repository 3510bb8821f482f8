/* The procedure for lights: a flare, a ring or a sector, and the light's character in words. */
#ifndef OBC_CHART_LIGHTS_H
#define OBC_CHART_LIGHTS_H

#include "chart/rule.h"

void obc_portray_light(const obc_rule_maker *maker);

#endif
