#include "input/credit.h"

void credit_shapefile(map_input *input, const char *name)
{
    g_autofree char *base_name = g_path_get_basename(name);
    input->has_natural_earth |= g_regex_match_simple("^ne_\\d+m_", base_name, G_REGEX_CASELESS, 0);
    input->has_openstreetmap |=
        g_regex_match_simple("osm_|(water|land)_polygons", base_name, G_REGEX_CASELESS, 0);
}

char *credit_text(const map_input *input)
{
    const char *credits[4] = {NULL};
    size_t count = 0;
    if (input->has_openstreetmap)
        credits[count++] = "© OpenStreetMap contributors, ODbL";
    if (input->has_natural_earth)
        credits[count++] = "Made with Natural Earth";
    if (input->tile_count > 0)
        credits[count] = "Heights from SRTM";
    return g_strjoinv("; ", (char **)credits);
}
