#include "support/charts.h"

#include "base/color.h"

static uint32_t channel(const char *entry, const char *start)
{
    return (uint32_t)g_ascii_strtoull(strstr(entry, start) + strlen(start), NULL, 10);
}

obc_rgb888 chart_color(const char *theme, const char *token)
{
    static const char *text;
    if (!text) {
        /* The palettes come first. Under ASan, each search would take as long as all the rest. */
        char *all = read_bytes("/usr/share/opencpn/s57data/chartsymbols.xml", NULL);
        *strstr(all, "</color-tables>") = 0;
        text = all;
    }
    const char *table = g_str_equal(theme, "day")
                            ? "\"DAY_BRIGHT\""
                            : (g_str_equal(theme, "dusk") ? "\"DUSK\"" : "\"NIGHT\"");
    const char *entry = strstr(strstr(text, table), token);
    return obc_rgb888_from_565((obc_rgb565)((channel(entry, " r=\"") * 31 + 127) / 255 << 11 |
                                            (channel(entry, " g=\"") * 63 + 127) / 255 << 5 |
                                            (channel(entry, " b=\"") * 31 + 127) / 255));
}

bool is_near_color(obc_rgb888 a, obc_rgb888 b)
{
    return abs((int)(a >> 16) - (int)(b >> 16)) < 12 &&
           abs((int)(a >> 8 & 255) - (int)(b >> 8 & 255)) < 12 &&
           abs((int)(a & 255) - (int)(b & 255)) < 12;
}

obc_box box_round_color(obc_image image, obc_rgb888 color)
{
    obc_box box = obc_box_empty();
    for (obc_point at = {0, 0}; at.y < (int)image.height_px; at.y++) {
        for (at.x = 0; at.x < (int)image.width_px; at.x++)
            box = is_near_color(color_at(image, at.x, at.y), color) ? obc_box_add(box, at) : box;
    }
    return box;
}
