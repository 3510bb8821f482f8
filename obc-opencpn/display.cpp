#include "display.h"

#include <algorithm>
#include <cmath>

#include <cJSON.h>

Display &display()
{
    static Display only;
    return only;
}

void Display::take_scheme(int scheme)
{
    chart.palette = scheme == SCHEME_NIGHT
                        ? OBC_PALETTE_NIGHT
                        : (scheme == SCHEME_DUSK ? OBC_PALETTE_DUSK : OBC_PALETTE_DAY);
}

// S-52 names its categories and tables by letters.
void Display::take_config(const wxString &json)
{
    cJSON *config = cJSON_Parse(json.utf8_str());
    const auto read = [config](const char *key, double before) {
        const cJSON *value = cJSON_GetObjectItemCaseSensitive(
            config, (std::string("OpenCPN S52PLIB ") + key).c_str());
        return cJSON_IsNumber(value) ? value->valuedouble
                                     : (cJSON_IsBool(value) ? cJSON_IsTrue(value) : before);
    };
    category = static_cast<int>(read("DisplayCategory", category));
    shows_soundings = read("ShowSoundings", shows_soundings) != 0;
    chart.hides_text = read("ShowText", !chart.hides_text) == 0;
    chart.shows_meta_objects = read("MetaDisplay", chart.shows_meta_objects) != 0;
    chart.has_two_shades = read("ColorShades", chart.has_two_shades) != 0;
    chart.has_simplified_points = read("SymbolStyle", chart.has_simplified_points ? 'L' : 0) == 'L';
    chart.has_plain_boundaries = read("BoundaryStyle", chart.has_plain_boundaries ? 'N' : 0) == 'N';
    chart.shallow_m = static_cast<float>(read("Shallow Contour", chart.shallow_m));
    chart.deep_m = static_cast<float>(read("Deep Contour", chart.deep_m));
    cJSON_Delete(config);
}

obc_gl_view Display::view_of(const PlugIn_ViewPort &port, bool is_chart) const
{
    static constexpr std::array<obc_depth_unit, 3> UNITS = {
        OBC_DEPTHS_IN_FEET, OBC_DEPTHS_IN_METRES, OBC_DEPTHS_IN_FATHOMS};
    obc_gl_view view = {};
    view.chart = chart;
    view.chart.units = UNITS.at(static_cast<size_t>(std::clamp(PI_GetPLIBDepthUnitInt(), 0, 2)));
    // OpenCPN has one setting for both.
    view.chart.safety_contour_m = static_cast<float>(PI_GetPLIBMarinerSafetyContour());
    view.chart.safety_depth_m = view.chart.safety_contour_m;
    view.shows_labels = is_chart || shows_text();

    obc_camera &camera = view.camera;
    obc_camera_init(&camera, port.width_px, port.height_px);
    camera.lat_ndeg = std::llround(port.lat_deg * OBC_NDEG_PER_DEGREE);
    camera.lon_ndeg = std::llround(std::remainder(port.lon_deg, 360) * OBC_NDEG_PER_DEGREE);
    camera.heading_mdeg =
        static_cast<int32_t>(std::lround(std::remainder(-port.rotation * 180 / M_PI, 360) * 1000));
    camera.equator_px = std::min(
        static_cast<float>(2 * M_PI * host::EARTH_RADIUS_M * port.px_per_m), OBC_MAX_EQUATOR_PX);
    camera.mpp = std::clamp(static_cast<float>(std::cos(port.lat_deg * M_PI / 180) / port.px_per_m),
                            OBC_MIN_MPP, OBC_MAX_MPP);
    const wxWindow *canvas = GetCanvasByIndex(0);
    camera.pixel_ratio = static_cast<float>(
        std::clamp<double>(canvas ? canvas->GetContentScaleFactor() : 1, 1, OBC_MAX_PIXEL_RATIO));
    camera.cuts_labels = true;
    const auto hide = [&camera](obc_category own, bool is_hidden) {
        camera.hidden_categories |= is_hidden ? 1U << own : 0;
    };
    hide(OBC_CATEGORY_STANDARD, is_chart && category == 'D');
    hide(OBC_CATEGORY_OTHER, is_chart && (category == 'D' || category == 'S'));
    hide(OBC_CATEGORY_SOUNDINGS, category == 'D' || !shows_soundings);
    return view;
}
