#include "folders.h"

#include <algorithm>
#include <fstream>
#include <sstream>

#include <dlfcn.h>
#include <wx/dir.h>
#include <wx/filename.h>

constexpr int LOOK_EVERY_MS = 1000;

// A chart folder can have thousands of folders below it, so those are searched only once.
FolderWatch::Listing FolderWatch::list_maps()
{
    const wxLogNull quiet;
    const wxArrayString current = GetChartDBDirArrayString();
    const int depth = current != roots ? wxDIR_DIRS : 0;
    if (current != roots)
        folders = {current.begin(), current.end()};
    roots = current;
    wxArrayString paths;
    for (const wxString &folder : folders) {
        if (wxDirExists(folder))
            wxDir::GetAllFiles(folder, &paths, "*.obcm", wxDIR_FILES | depth);
    }
    Listing maps;
    for (const wxString &path : paths) {
        folders.insert(wxFileName(path).GetPath());
        maps[path] = {wxFileName::GetSize(path), wxFileModificationTime(path)};
    }
    return maps;
}

// OpenCPN's list of charts has each one's path as plain text.
static bool is_known_to_host(const std::map<wxString, std::pair<wxULongLong, time_t>> &maps)
{
    const wxLogNull quiet;
    const wxString path =
        wxFileName(*GetpPrivateApplicationDataLocation(), "chartlist.dat").GetFullPath();
    std::ostringstream stream;
    stream << std::ifstream(path.fn_str()).rdbuf();
    const std::string list = stream.str();
    return std::all_of(maps.begin(), maps.end(), [&](const auto &map) {
        return list.find(map.first.utf8_str()) != std::string::npos &&
               map.second.second <= wxFileModificationTime(path);
    });
}

// A canvas without any chart looks for one only when it is panned. The interface for plugins cannot
// pan, so this uses the canvas's own functions, if the program has them.
static void nudge_empty_canvases()
{
    const auto chart_of = reinterpret_cast<int (*)(wxWindow *)>(
        dlsym(RTLD_DEFAULT, "_ZN11ChartCanvas27GetQuiltReferenceChartIndexEv"));
    const auto pan = reinterpret_cast<bool (*)(wxWindow *, double, double)>(
        dlsym(RTLD_DEFAULT, "_ZN11ChartCanvas9PanCanvasEdd"));
    for (int i = 0; chart_of && pan && i < GetCanvasCount(); i++) {
        if (chart_of(GetCanvasByIndex(i)) < 0)
            pan(GetCanvasByIndex(i), 1, 0);
    }
}

void FolderWatch::Notify()
{
    const bool is_first = roots.empty();
    const Listing maps = list_maps();
    if (is_first && is_known_to_host(maps))
        scanned = maps;
    // A file that is still being copied differs from one look to the next. Under a dialog, such as
    // that of the options, OpenCPN may be scanning already.
    const bool is_due =
        maps != scanned && (is_first || maps == seen) && wxTheApp->GetTopWindow()->IsEnabled();
    seen = maps;
    if (is_due) {
        scanned = maps;
        UpdateChartDBInplace(roots, true, false);
        if (!is_first)
            nudge_empty_canvases();
    }
    StartOnce(LOOK_EVERY_MS);
}
