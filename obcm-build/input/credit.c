#include "input/credit.h"

void credit_gis_file(map_input *input, const char *name)
{
    g_autofree char *base_name = g_path_get_basename(name);
    input->has_natural_earth |= g_regex_match_simple("^ne_\\d+m_", base_name, G_REGEX_CASELESS, 0);
    input->has_openstreetmap |=
        g_regex_match_simple("osm_|(water|land)_polygons", base_name, G_REGEX_CASELESS, 0);
}

void credit_heights(map_input *input, const elevation_tile *tile)
{
    g_autofree char *base_name = g_path_get_basename(tile->name);
    input->has_srtm |= !tile->rasters ||
                       g_regex_match_simple("srtm", base_name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
    input->has_copernicus |=
        tile->rasters &&
        g_regex_match_simple("copernicus|cop[39]0", base_name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

char *credit_text(const map_input *input)
{
    const char *credits[6] = {NULL};
    size_t count = 0;
    if (input->has_openstreetmap)
        credits[count++] = "© OpenStreetMap contributors, ODbL";
    if (input->has_natural_earth)
        credits[count++] = "Made with Natural Earth";
    bool is_noaa = true;
    for (size_t i = 0; i < input->cells.count; i++)
        is_noaa &= g_str_has_prefix(input->cells.items[i].issue.name, "US");
    if (input->cells.count > 0)
        credits[count++] =
            is_noaa ? "NOAA ENC; not for navigation" : "ENC data; not for navigation";
    if (input->has_srtm)
        credits[count++] = "Heights from SRTM";
    if (input->has_copernicus)
        credits[count] =
            "Heights from Copernicus DEM © DLR e.V. 2010-2014 and © Airbus Defence and Space GmbH "
            "2014-2018, provided under COPERNICUS by the European Union and ESA";
    return g_strjoinv("; ", (char **)credits);
}
