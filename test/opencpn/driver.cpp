// A second plugin, through which the tests steer OpenCPN and see each frame that it draws. It takes
// commands from the file $DRIVER/commands, one in each line, and answers in OpenCPN's log.
#include <chrono>
#include <fstream>
#include <sstream>

#include <GL/gl.h>
#include <wx/html/htmlwin.h>

#include "host_api.h"

// OpenCPN exports these too, though they are no part of its interface for plugins.
class ChartCanvas
{
  public:
    bool PanCanvas(double right_px, double down_px);
    void DoZoomCanvas(double factor, bool is_about_cursor);
};
class PluginLoader
{
  public:
    static PluginLoader *getInstance();
    void SetEnabled(const wxString &name, bool is_enabled);
    bool UpdatePlugIns();
};
int S52_setMarinerParam(int which,
                        double value) __asm__("_Z19S52_setMarinerParam16_S52_MAR_param_td");
void SetCanvasRotation(double rotation);
extern "C" void JumpToPosition(double lat_deg, double lon_deg, double px_per_m);
extern "C" void GetCanvasPixLL(PlugIn_ViewPort *port, wxPoint *at_px, double lat_deg,
                               double lon_deg);

namespace
{

constexpr int SAFETY_CONTOUR = 3;

double now_ms()
{
    return std::chrono::duration<double, std::milli>(
               std::chrono::steady_clock::now().time_since_epoch())
        .count();
}

void log_pages(wxWindow *window)
{
    if (auto *page = dynamic_cast<wxHtmlWindow *>(window))
        wxLogMessage("driver: page %s", wxJoin(wxSplit(page->ToText(), '\n'), ' ', 0));
    for (wxWindow *child : window->GetChildren())
        log_pages(child);
}

class Driver : public opencpn_plugin_117, private wxTimer
{
  public:
    using opencpn_plugin_117::opencpn_plugin_117;

    int Init() override
    {
        return host::GL_OVERLAY | host::LATE_INIT;
    }
    bool DeInit() override
    {
        Stop();
        return true;
    }
    int GetAPIVersionMajor() override
    {
        return host::API_MAJOR;
    }
    int GetAPIVersionMinor() override
    {
        return host::API_MINOR;
    }
    wxString GetCommonName() override
    {
        return "Driver";
    }
    wxBitmap *GetPlugInBitmap() override
    {
        return &icon;
    }

    void LateInit() override
    {
        for (wxWindow *child : GetCanvasByIndex(0)->GetChildren())
            child->Bind(wxEVT_PAINT, [this](wxPaintEvent &event) {
                began_ms = now_ms();
                event.Skip();
            });
        Start(1);
    }

    // The colours are those of a grid of points over the frame.
    bool RenderGLOverlayMultiCanvas(wxGLContext * /*context*/, PlugIn_ViewPort *port,
                                    int /*canvas*/) override
    {
        glFinish();
        const double took_ms = now_ms() - began_ms + acting_ms;
        last_port = *port;
        wxString colors;
        for (int i = 0; i < 25; i++) {
            std::array<unsigned char, 4> rgba = {};
            glReadPixels(port->width_px * (i % 5 * 2 + 1) / 10,
                         port->height_px * (i / 5 * 2 + 1) / 10, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                         rgba.data());
            colors << wxString::Format(" %02X%02X%02X", rgba[0], rgba[1], rgba[2]);
        }
        wxLogMessage("driver: frame %d %.3f %.3f %u%s", done, now_ms(), took_ms, glGetError(),
                     colors);
        acting_ms = 0;
        awaits_frame = false;
        return false;
    }

  private:
    void obey(const std::string &word, double a, double b, double c)
    {
        auto *canvas = reinterpret_cast<ChartCanvas *>(GetCanvasByIndex(0));
        wxPoint at_px;
        if (word == "jump") {
            JumpToPosition(a, b, c);
        } else if (word == "pan") {
            canvas->PanCanvas(a, b);
        } else if (word == "zoom") {
            canvas->DoZoomCanvas(a, false);
        } else if (word == "turn") {
            SetCanvasRotation(a * M_PI / 180);
        } else if (word == "contour") {
            S52_setMarinerParam(SAFETY_CONTOUR, a);
            RequestRefresh(GetCanvasByIndex(0));
        } else if (word == "enable") {
            PluginLoader::getInstance()->SetEnabled("OBC", a != 0);
            PluginLoader::getInstance()->UpdatePlugIns();
            RequestRefresh(GetCanvasByIndex(0));
        } else if (word == "pages") {
            for (wxWindow *window : wxTopLevelWindows)
                log_pages(window);
        } else {
            GetCanvasPixLL(&last_port, &at_px, a, b);
            wxLogMessage("driver: point %d %d", at_px.x, at_px.y);
        }
    }

    // Each pan, zoom or turn waits for the frame of the one before.
    void Notify() override
    {
        std::string line;
        commands.clear();
        if (is_busy || awaits_frame || !std::getline(commands, line))
            return;
        std::string word;
        std::array<double, 3> numbers = {};
        std::istringstream(line) >> word >> numbers[0] >> numbers[1] >> numbers[2];
        is_busy = true;
        awaits_frame = word == "pan" || word == "zoom" || word == "turn";
        const double start_ms = now_ms();
        obey(word, numbers[0], numbers[1], numbers[2]);
        acting_ms = now_ms() - start_ms;
        if (awaits_frame)
            GetCanvasByIndex(0)->Refresh(false);
        wxLogMessage("driver: done %d", ++done);
        is_busy = false;
    }

    wxBitmap icon{8, 8};
    std::ifstream commands{wxString(wxGetenv("DRIVER")).ToStdString() + "/commands"};
    PlugIn_ViewPort last_port = {};
    double began_ms = 0;
    double acting_ms = 0;
    int done = 0;
    bool is_busy = false;
    bool awaits_frame = false;
};

} // namespace

opencpn_plugin *create_pi(void *manager)
{
    return new Driver(manager);
}

void destroy_pi(opencpn_plugin *plugin)
{
    delete plugin;
}
