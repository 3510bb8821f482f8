// A map file, as one of OpenCPN's charts. OpenCPN makes it by the name of its class.
#include <map>
#include <vector>

#include <wx/filename.h>

#include "display.h"
#include "gl_painter.h"
#include "query.h"

// GLX's own header would bring in all of X11's names.
extern "C" unsigned long glXGetCurrentDrawable();

// A land map has every scale. OpenCPN warns of overzoom at a quarter of this one.
constexpr int LAND_SCALE = 10000;
constexpr double METRES_PER_DEGREE = 111320;

class ObcChart : public PlugInChartBaseExtended
{
    wxDECLARE_DYNAMIC_CLASS(ObcChart);

  public:
    wxString GetFileSearchMask() override
    {
        return "*.obcm";
    }
    int Init(const wxString &file, int purpose) override;
    void SetColorScheme(int scheme, bool /*is_urgent*/) override
    {
        display().take_scheme(scheme);
    }

    [[nodiscard]] wxString GetFullPath() const override
    {
        return path;
    }
    wxString GetName() override
    {
        return wxFileName(path).GetName();
    }
    wxString GetDescription() override
    {
        return GetName();
    }
    wxString GetExtraInfo() override
    {
        return wxString::FromUTF8(facts().credit);
    }
    wxString GetPubDate() override
    {
        return GetEditionDate().FormatISODate();
    }
    wxDateTime GetEditionDate() override;
    int GetChartType() override
    {
        return host::TYPE_PLUGIN;
    }
    int GetChartFamily() override
    {
        return host::FAMILY_VECTOR;
    }
    int GetChartProjection() override
    {
        return host::MERCATOR;
    }
    double GetChartErrorFactor() override
    {
        return 0;
    }
    double GetChartSkew() override
    {
        return 0;
    }
    int GetDepthUnitId() override
    {
        return PI_GetPLIBDepthUnitInt() + 1;
    }
    bool IsReadyToRender() override
    {
        return true;
    }

    int GetNativeScale() override
    {
        return source->is_chart() ? static_cast<int>(facts().finest_scale) : LAND_SCALE;
    }
    double GetNormalScaleMin(double /*px_per_screen_m*/, bool /*allows_overzoom*/) override
    {
        return source->is_chart() ? facts().finest_scale / 16.0 : 500;
    }
    double GetNormalScaleMax(double /*px_per_screen_m*/, int /*width_px*/) override
    {
        return source->is_chart() ? facts().coarsest_scale * 4.0 : 2e7;
    }
    double GetNearestPreferredScalePPM(double px_per_m) override
    {
        return px_per_m;
    }

    bool GetChartExtent(host::Extent *extent) override;
    void GetValidCanvasRegion(const PlugIn_ViewPort &port, wxRegion *region) override
    {
        *region = wxRegion(0, 0, port.width_px, port.height_px);
    }
    int GetCOVREntries() override
    {
        return static_cast<int>(coverage().size());
    }
    int GetCOVRTablePoints(int ring) override
    {
        return static_cast<int>(coverage().at(static_cast<size_t>(ring)).size() / 2);
    }
    int GetCOVRTablenPoints(int ring) override
    {
        return GetCOVRTablePoints(ring);
    }
    float *GetCOVRTableHead(int ring) override
    {
        return coverage().at(static_cast<size_t>(ring)).data();
    }

    int RenderRegionViewOnGL(const wxGLContext & /*context*/, const PlugIn_ViewPort &port,
                             const wxRegion &region, bool /*has_stencil*/) override
    {
        painter().draw_base(port, region, true, false);
        return 1;
    }
    // With text turned off there is no text pass, and the soundings must still show.
    int RenderRegionViewOnGLNoText(const wxGLContext & /*context*/, const PlugIn_ViewPort &port,
                                   const wxRegion &region, bool has_stencil) override
    {
        painter().draw_base(port, region, !display().shows_text(), has_stencil);
        return 1;
    }
    int RenderRegionViewOnGLTextOnly(const wxGLContext & /*context*/, const PlugIn_ViewPort &port,
                                     const wxRegion & /*region*/, bool /*has_stencil*/) override
    {
        painter().draw_text(port);
        return 1;
    }
    wxBitmap &RenderRegionView(const PlugIn_ViewPort &port, const wxRegion &region) override;
    // OpenCPN copies only this chart's part of the picture, so a finer chart hides its text too.
    wxBitmap &RenderRegionViewOnDCNoText(const PlugIn_ViewPort &port,
                                         const wxRegion &region) override
    {
        return RenderRegionView(port, region);
    }

    ListOfPI_S57Obj *GetObjRuleListAtLatLon(float lat_deg, float lon_deg, float radius_deg,
                                            PlugIn_ViewPort *port) override;
    wxString CreateObjDescriptions(ListOfPI_S57Obj * /*objects*/) override
    {
        return answer;
    }

  private:
    using Ring = std::vector<float>; // latitudes and longitudes in turn

    [[nodiscard]] const obc_document_facts &facts() const
    {
        return *obc_document_describe(source->document());
    }
    std::vector<Ring> &coverage();
    GlPainter &painter()
    {
        return painters.try_emplace(glXGetCurrentDrawable(), path).first->second;
    }

    wxString path;
    std::optional<Source> source;
    std::vector<Ring> rings;
    std::map<unsigned long, GlPainter> painters; // a split screen has two views of the map
    wxBitmap picture;
    wxString answer; // to the last query
};

wxIMPLEMENT_DYNAMIC_CLASS(ObcChart, wxObject);

int ObcChart::Init(const wxString &file, int purpose)
{
    path = file;
    source.emplace(path, purpose != host::OPEN_FOR_SCAN);
    const bool is_open =
        source->document() && (purpose != host::OPEN_FOR_SCAN || !coverage().empty());
    return is_open ? host::OPENED : host::FAILED_FOR_GOOD;
}

wxDateTime ObcChart::GetEditionDate()
{
    wxDateTime date;
    return date.ParseFormat(facts().issue_date, "%Y%m%d") ? date
                                                          : wxDateTime(1, wxDateTime::Jan, 2000);
}

bool ObcChart::GetChartExtent(host::Extent *extent)
{
    const obc_box box = facts().bounds_udeg;
    *extent = {box.min.y / 1e6, box.min.x / 1e6, box.max.y / 1e6, box.max.x / 1e6};
    return true;
}

std::vector<ObcChart::Ring> &ObcChart::coverage()
{
    const auto take = [](void *all, const obc_point *ring_udeg, uint32_t count) {
        Ring &ring = static_cast<std::vector<Ring> *>(all)->emplace_back();
        for (uint32_t i = 0; i < count; i++)
            ring.insert(ring.end(), {static_cast<float>(ring_udeg[i].y / 1e6),
                                     static_cast<float>(ring_udeg[i].x / 1e6)});
    };
    if (rings.empty() && !obc_document_coverage(source->document(), take, &rings))
        source->report_damage();
    return rings;
}

wxBitmap &ObcChart::RenderRegionView(const PlugIn_ViewPort &port, const wxRegion & /*region*/)
{
    obc_gl_view view = display().view_of(port, source->is_chart());
    // Without OpenGL, OpenCPN counts in points, and turns the finished picture itself.
    view.camera.pixel_ratio = 1;
    view.camera.heading_mdeg = 0;
    wxImage image(port.width_px, port.height_px);
    std::vector<uint16_t> pixels(static_cast<size_t>(port.width_px) *
                                 static_cast<size_t>(port.height_px));
    obc_surface surface;
    obc_surface_init(&surface, OBC_PIXELS_RGB565_LE, pixels.data(), port.width_px, port.height_px);
    const obc_status status = obc_document_draw(source->document(), &view, &surface);
    if (status == OBC_ERR_READ || status == OBC_ERR_STRUCTURE)
        source->report_damage();
    unsigned char *rgb = image.GetData();
    for (const uint16_t pixel : pixels) {
        const unsigned color = wxUINT16_SWAP_ON_BE(pixel);
        for (const auto &[shift, bits] : {std::pair{11U, 5U}, {5U, 6U}, {0U, 5U}}) {
            const unsigned value = color >> shift & ((1U << bits) - 1);
            *rgb++ = static_cast<unsigned char>(value << (8 - bits) | value >> (2 * bits - 8));
        }
    }
    return picture = wxBitmap(image);
}

// OpenCPN only hands the list back to the next call, so there need be none.
ListOfPI_S57Obj *ObcChart::GetObjRuleListAtLatLon(float lat_deg, float lon_deg, float radius_deg,
                                                  PlugIn_ViewPort *port)
{
    const obc_camera camera = display().view_of(*port, true).camera;
    const obc_point at_udeg = {static_cast<int32_t>(std::lround(lon_deg * 1e6)),
                               static_cast<int32_t>(std::lround(lat_deg * 1e6))};
    const char *json =
        obc_document_pick(source->document(), at_udeg, camera.mpp * camera.pixel_ratio,
                          static_cast<float>(radius_deg * METRES_PER_DEGREE));
    if (!json)
        source->report_damage();
    answer = query_html(json);
    return nullptr;
}
