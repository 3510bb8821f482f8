// The plugin itself, which tells OpenCPN of the chart class and passes its settings on.
#include <dlfcn.h>
#include <link.h>

#include "display.h"
#include "folders.h"
#include "gl_painter.h"

namespace
{

// OpenCPN is not ready for a scan until its event loop has run for a moment.
constexpr int FIRST_LOOK_MS = 200;
constexpr int ICON_PX = 32;

// A virtual table has two words before its functions.
bool host_has_table(const char *symbol, size_t slots)
{
    const void *table = dlsym(RTLD_DEFAULT, symbol);
    Dl_info place;
    void *entry = nullptr;
    return table && dladdr1(table, &place, &entry, RTLD_DL_SYMENT) && entry &&
           static_cast<const ElfW(Sym) *>(entry)->st_size == (slots + 2) * sizeof(void *);
}

// A coast, with shallow and deep water.
wxBitmap make_icon()
{
    wxImage image(ICON_PX, ICON_PX);
    for (int y = 0; y < ICON_PX; y++) {
        const int coast = 9 + static_cast<int>(4 * std::sin(y / 5.0));
        image.SetRGB(wxRect(0, y, ICON_PX, 1), 212, 234, 238);
        image.SetRGB(wxRect(0, y, coast + 10, 1), 115, 182, 239);
        image.SetRGB(wxRect(0, y, coast, 1), 201, 185, 122);
    }
    return {image};
}

int version_part(size_t index)
{
    return wxAtoi(wxSplit(OBC_VERSION, '.')[index]);
}

class Plugin : public opencpn_plugin_117
{
  public:
    using opencpn_plugin_117::opencpn_plugin_117;

    int Init() override
    {
        is_active = host_has_table("_ZTV23PlugInChartBaseExtended", host::CHART_SLOTS) &&
                    host_has_table("_ZTV18opencpn_plugin_117", host::PLUGIN_SLOTS);
        if (!is_active)
            log_line("this OpenCPN's interface for plugins is not one that we know, so no maps "
                     "will show");
        // A plugin that is enabled while OpenCPN runs may get no LateInit.
        else if (wxTheApp->IsMainLoopRunning())
            LateInit();
        return is_active ? host::CHARTS | host::GL_CHARTS | host::MESSAGES | host::LATE_INIT : 0;
    }
    void LateInit() override
    {
        watch.emplace().StartOnce(FIRST_LOOK_MS);
    }
    bool DeInit() override
    {
        watch.reset();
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
    int GetPlugInVersionMajor() override
    {
        return version_part(0);
    }
    int GetPlugInVersionMinor() override
    {
        return version_part(1);
    }
    int GetPlugInVersionPatch() override
    {
        return version_part(2);
    }
    wxBitmap *GetPlugInBitmap() override
    {
        return &icon;
    }
    wxString GetCommonName() override
    {
        return "OBC";
    }
    wxString GetShortDescription() override
    {
        return "Draws .obcm charts and land maps";
    }
    wxString GetLongDescription() override
    {
        return "Draws the .obcm files in your chart folders. Make them with obcm-build.\nIt is not "
               "type-approved, and not for navigation.";
    }
    wxArrayString GetDynamicChartClassNameArray() override
    {
        return is_active ? wxSplit("ObcChart", ',') : wxArrayString();
    }

    void SetColorScheme(PI_ColorScheme scheme) override
    {
        display().take_scheme(static_cast<int>(scheme));
    }
    void SetPluginMessage(wxString &name, wxString &body) override
    {
        if (name == "OpenCPN Config")
            display().take_config(body);
    }

  private:
    wxBitmap icon = make_icon();
    std::optional<FolderWatch> watch;
    bool is_active = false;
};

} // namespace

opencpn_plugin *create_pi(void *manager)
{
    return new Plugin(manager);
}

void destroy_pi(opencpn_plugin *plugin)
{
    delete plugin;
}
