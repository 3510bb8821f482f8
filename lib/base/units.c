#include "obc/units.h"

#include "base/intmath.h"
#include "base/phrase.h"

enum { FOOT_UM = 304800, METRE_UM = 1000000, MILE_MM = 1609344, KILOMETRE_MM = 1000000 };

static uint32_t rounded(uint64_t value, uint32_t unit)
{
    return (uint32_t)((value + unit / 2) / unit);
}

static obc_measure measure_of(const char *sign, uint32_t whole, const char *unit)
{
    obc_measure made = {.unit = unit};
    obc_phrase number = obc_phrase_in(made.number, sizeof made.number);
    obc_phrase_add(&number, sign);
    obc_phrase_add_number(&number, whole);
    return made;
}

static obc_measure in_long_units(uint64_t length_mm, obc_units units, const char *unit)
{
    const uint32_t unit_mm = units == OBC_UNITS_METRIC ? KILOMETRE_MM : MILE_MM;
    const uint32_t tenths = rounded(10 * length_mm, unit_mm);
    if (tenths >= 1000)
        return measure_of("", rounded(length_mm, unit_mm), unit);
    obc_measure made = measure_of("", tenths / 10, unit);
    char *end = made.number + 1 + (tenths >= 100);
    __builtin_memcpy(end, (char[]){'.', (char)('0' + tenths % 10), '\0'}, 3);
    return made;
}

obc_measure obc_distance_measure(uint32_t distance_cm, uint32_t step, obc_units units)
{
    const bool is_metric = units == OBC_UNITS_METRIC;
    step = step - 1 < 1000 ? step : 1;
    const uint32_t count =
        rounded(distance_cm * UINT64_C(10000), step * (is_metric ? METRE_UM : FOOT_UM)) * step;
    if (count < 1000)
        return measure_of("", count, is_metric ? "m" : "ft");
    return in_long_units(distance_cm * UINT64_C(10), units, is_metric ? "km" : "mi");
}

obc_measure obc_height_measure(int32_t height_cm, obc_units units)
{
    const bool is_metric = units == OBC_UNITS_METRIC;
    const uint32_t count =
        rounded(obc_magnitude(height_cm) * UINT64_C(10000), is_metric ? METRE_UM : FOOT_UM);
    return measure_of(height_cm < 0 && count > 0 ? "–" : "", count, is_metric ? "m" : "ft");
}

obc_measure obc_speed_measure(uint32_t speed_mm_s, obc_units units)
{
    return in_long_units(speed_mm_s * UINT64_C(3600), units,
                         units == OBC_UNITS_METRIC ? "km/h" : "mph");
}
