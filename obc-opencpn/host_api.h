// The part of OpenCPN's binary interface, version 1.17, that the plugin uses. The names and the
// order of the virtual functions are OpenCPN's, and test/opencpn checks them against the installed
// program. A function that is pure here is one that we must supply.
#ifndef OBC_OPENCPN_HOST_API_H
#define OBC_OPENCPN_HOST_API_H

#include <array>

#include <wx/wx.h>

// These are only ever passed by address.
class wxGLContext;
class wxNotebook;
class ListOfPI_S57Obj;
class PlugIn_Position_Fix;
class PlugIn_Position_Fix_Ex;
class Plugin_Active_Leg_Info;

enum PI_ColorScheme : unsigned { SCHEME_DAY = 1, SCHEME_DUSK, SCHEME_NIGHT };

namespace host
{

constexpr int API_MAJOR = 1;
constexpr int API_MINOR = 17;
constexpr int CHART_SLOTS = 58;
constexpr int PLUGIN_SLOTS = 49;

enum Capability {
    CHARTS = 0x1000,
    MESSAGES = 0x4000,
    GL_OVERLAY = 0x8000,
    LATE_INIT = 0x20000,
    GL_CHARTS = 0x40000
};
enum Opening { OPENED, FAILED_FOR_NOW, FAILED_FOR_GOOD, FAILED_QUIETLY };
enum { OPEN_FOR_SCAN = 1, TYPE_PLUGIN = 8, FAMILY_VECTOR = 2, MERCATOR = 1 };

// Its plane is Mercator's, on a sphere of this radius.
constexpr double EARTH_RADIUS_M = 6378137 * 0.9996;

struct Extent {
    double south_deg;
    double west_deg;
    double north_deg;
    double east_deg;
};

} // namespace host

class PlugIn_ViewPort
{
  public:
    double lat_deg;
    double lon_deg;
    double px_per_m; // of the plane
    double skew;
    double rotation; // of the chart, clockwise in radians
    float scale;
    int width_px;
    int height_px;
    wxRect turned_px;
    bool is_quilt;
    int projection;
    std::array<double, 4> box_deg;
    bool is_valid;
};

class PlugInChartBase : public wxObject
{
  public:
    ~PlugInChartBase() override;
    virtual wxString GetFileSearchMask() = 0;
    virtual int Init(const wxString &path, int purpose) = 0;
    virtual void SetColorScheme(int scheme, bool is_urgent) = 0;
    virtual double GetNormalScaleMin(double px_per_screen_m, bool allows_overzoom) = 0;
    virtual double GetNormalScaleMax(double px_per_screen_m, int width_px) = 0;
    virtual double GetNearestPreferredScalePPM(double px_per_m) = 0;
    virtual bool GetChartExtent(host::Extent *extent) = 0;
    virtual wxBitmap &RenderRegionView(const PlugIn_ViewPort &port, const wxRegion &region) = 0;
    virtual bool AdjustVP(PlugIn_ViewPort &last, PlugIn_ViewPort &next);
    virtual void GetValidCanvasRegion(const PlugIn_ViewPort &port, wxRegion *region) = 0;
    virtual int GetCOVREntries() = 0;
    virtual int GetCOVRTablePoints(int ring) = 0;
    virtual int GetCOVRTablenPoints(int ring) = 0;
    virtual float *GetCOVRTableHead(int ring) = 0;
    virtual wxBitmap *GetThumbnail(int width_px, int height_px, int scheme);
    [[nodiscard]] virtual wxString GetFullPath() const = 0;
    virtual int GetChartType() = 0;
    virtual int GetChartFamily() = 0;
    virtual int GetChartProjection() = 0;
    virtual wxString GetName() = 0;
    virtual wxString GetDescription() = 0;
    virtual wxString GetID();
    virtual wxString GetSE();
    virtual wxString GetDepthUnits();
    virtual wxString GetSoundingsDatum();
    virtual wxString GetDatumString();
    virtual wxString GetExtraInfo() = 0;
    virtual wxString GetPubDate() = 0;
    virtual double GetChartErrorFactor() = 0;
    virtual int GetDepthUnitId() = 0;
    virtual bool IsReadyToRender() = 0;
    virtual int GetNativeScale() = 0;
    virtual double GetChartSkew() = 0;
    virtual wxDateTime GetEditionDate() = 0;
    // The rest are for raster charts.
    virtual void ComputeSourceRectangle(const PlugIn_ViewPort &, wxRect *);
    virtual double GetRasterScaleFactor();
    virtual bool GetChartBits(wxRect &, unsigned char *, int);
    virtual int GetSize_X();
    virtual int GetSize_Y();
    virtual void latlong_to_chartpix(double, double, double &, double &);
    virtual void chartpix_to_latlong(double, double, double *, double *);

  private:
    // The host's constructor puts its members here. They take about 530 bytes, and we read none.
    [[maybe_unused]] alignas(8) std::array<unsigned char, 2048> host_members;
};

class PlugInChartBaseExtended : public PlugInChartBase
{
  public:
    PlugInChartBaseExtended();
    ~PlugInChartBaseExtended() override;
    virtual int RenderRegionViewOnGL(const wxGLContext &context, const PlugIn_ViewPort &port,
                                     const wxRegion &region, bool has_stencil) = 0;
    virtual wxBitmap &RenderRegionViewOnDCNoText(const PlugIn_ViewPort &port,
                                                 const wxRegion &region) = 0;
    virtual bool RenderRegionViewOnDCTextOnly(wxMemoryDC &, const PlugIn_ViewPort &,
                                              const wxRegion &);
    virtual int RenderRegionViewOnGLNoText(const wxGLContext &context, const PlugIn_ViewPort &port,
                                           const wxRegion &region, bool has_stencil) = 0;
    virtual int RenderRegionViewOnGLTextOnly(const wxGLContext &context,
                                             const PlugIn_ViewPort &port, const wxRegion &region,
                                             bool has_stencil) = 0;
    virtual ListOfPI_S57Obj *GetObjRuleListAtLatLon(float lat_deg, float lon_deg, float radius_deg,
                                                    PlugIn_ViewPort *port) = 0;
    virtual wxString CreateObjDescriptions(ListOfPI_S57Obj *objects) = 0;
    virtual int GetNoCOVREntries();
    virtual int GetNoCOVRTablePoints(int);
    virtual int GetNoCOVRTablenPoints(int);
    virtual float *GetNoCOVRTableHead(int);
    virtual void ClearPLIBTextList();
};

// The host derives each version from the one before. It has no data members.
class opencpn_plugin
{
  public:
    virtual ~opencpn_plugin();
    virtual int Init() = 0;
    virtual bool DeInit() = 0;
    virtual int GetAPIVersionMajor() = 0;
    virtual int GetAPIVersionMinor() = 0;
    virtual int GetPlugInVersionMajor();
    virtual int GetPlugInVersionMinor();
    virtual wxBitmap *GetPlugInBitmap();
    virtual wxString GetCommonName() = 0;
    virtual wxString GetShortDescription();
    virtual wxString GetLongDescription();
    virtual void SetDefaults();
    virtual int GetToolbarToolCount();
    virtual int GetToolboxPanelCount();
    virtual void SetupToolboxPanel(int, wxNotebook *);
    virtual void OnCloseToolboxPanel(int, int);
    virtual void ShowPreferencesDialog(wxWindow *);
    virtual bool RenderOverlay(wxMemoryDC *, PlugIn_ViewPort *);
    virtual void SetCursorLatLon(double, double);
    virtual void SetCurrentViewPort(PlugIn_ViewPort &);
    virtual void SetPositionFix(PlugIn_Position_Fix &);
    virtual void SetNMEASentence(wxString &);
    virtual void SetAISSentence(wxString &);
    virtual void ProcessParentResize(int, int);
    virtual void SetColorScheme(PI_ColorScheme scheme);
    virtual void OnToolbarToolCallback(int);
    virtual void OnContextMenuItemCallback(int);
    virtual void UpdateAuiStatus();
    virtual wxArrayString GetDynamicChartClassNameArray();
};

class opencpn_plugin_18 : public opencpn_plugin
{
  public:
    using opencpn_plugin::RenderOverlay;
    virtual bool RenderOverlay(wxDC &, PlugIn_ViewPort *);
    virtual bool RenderGLOverlay(wxGLContext *, PlugIn_ViewPort *);
    virtual void SetPluginMessage(wxString &name, wxString &body);
    virtual void SetPositionFixEx(PlugIn_Position_Fix_Ex &);
};

class opencpn_plugin_19 : public opencpn_plugin_18
{
  public:
    virtual void OnSetupOptions();
};

class opencpn_plugin_110 : public opencpn_plugin_19
{
  public:
    virtual void LateInit();
};

class opencpn_plugin_112 : public opencpn_plugin_110
{
  public:
    virtual bool MouseEventHook(wxMouseEvent &);
    virtual void SendVectorChartObjectInfo(wxString &, wxString &, wxString &, double, double,
                                           double, int);
};

class opencpn_plugin_113 : public opencpn_plugin_112
{
  public:
    virtual bool KeyboardEventHook(wxKeyEvent &);
    virtual void OnToolbarToolDownCallback(int);
    virtual void OnToolbarToolUpCallback(int);
};

class opencpn_plugin_116 : public opencpn_plugin_113
{
  public:
    virtual bool RenderGLOverlayMultiCanvas(wxGLContext *context, PlugIn_ViewPort *port,
                                            int canvas);
    virtual bool RenderOverlayMultiCanvas(wxDC &, PlugIn_ViewPort *, int);
    virtual void PrepareContextMenu(int);
};

class opencpn_plugin_117 : public opencpn_plugin_116
{
  public:
    explicit opencpn_plugin_117(void *manager);
    virtual int GetPlugInVersionPatch();
    virtual int GetPlugInVersionPost();
    virtual const char *GetPlugInVersionPre();
    virtual const char *GetPlugInVersionBuild();
    virtual void SetActiveLegInfo(Plugin_Active_Leg_Info &);
};

extern "C" {
void RequestRefresh(wxWindow *canvas);
wxString *GetpSharedDataLocation();
wxString *GetpPrivateApplicationDataLocation();

// A plugin supplies these two.
opencpn_plugin *create_pi(void *manager);
void destroy_pi(opencpn_plugin *plugin);
}
int GetCanvasCount();
wxWindow *GetCanvasByIndex(int index);
wxArrayString GetChartDBDirArrayString();
bool UpdateChartDBInplace(wxArrayString folders, bool is_forced, bool shows_progress);
int PI_GetPLIBDepthUnitInt(); // feet, metres or fathoms, from 0
double PI_GetPLIBMarinerSafetyContour();

#endif
