#include "gl_painter.h"

#include <atomic>
#include <vector>

#include "display.h"

constexpr int SETTLE_MS = 200;
constexpr uint8_t PATCH_STENCIL = 1;

void ask_for_redraw()
{
    static std::atomic_flag is_asked = ATOMIC_FLAG_INIT;
    if (is_asked.test_and_set() || !wxTheApp)
        return;
    wxTheApp->CallAfter([] {
        is_asked.clear();
        // While OpenCPN quits, its canvases go before its events stop.
        const wxWindow *frame = wxTheApp->GetTopWindow();
        for (int i = 0; frame && !frame->IsBeingDeleted() && i < GetCanvasCount(); i++)
            RequestRefresh(GetCanvasByIndex(i));
    });
}

// OpenCPN's canvases share one context, so all maps share one engine. It goes with the last of
// them.
static std::shared_ptr<obc_gl> shared_engine()
{
    static std::weak_ptr<obc_gl> shared;
    std::shared_ptr<obc_gl> engine = shared.lock();
    if (engine)
        return engine;
    obc_gl_settings settings;
    obc_gl_message error;
    const bool is_understood = obc_gl_settings_init(&settings, &error);
    // Without a stencil, OpenCPN keeps its clipping in the depth buffer.
    settings.uses_depth = false;
    // OpenCPN closes stderr.
    settings.log = [](void *, const char *line) { log_line(wxString::FromUTF8(line)); };
    obc_gl *made = is_understood ? obc_gl_new(&settings, &error) : nullptr;
    if (made)
        shared = engine = {made, obc_gl_free};
    else
        log_line(wxString::FromUTF8(error.text) + "; turn OpenGL off in OpenCPN's options");
    return engine;
}

GlPainter::GlPainter(const wxString &path) : source(path, true), engine(shared_engine())
{
    if (engine && source.document())
        map.reset(obc_gl_map_new(
            engine.get(), obc_document_scene(source.document()), [](void *) { ask_for_redraw(); },
            nullptr));
}

static bool is_same_place(const obc_camera &a, const obc_camera &b)
{
    return a.lat_ndeg == b.lat_ndeg && a.lon_ndeg == b.lon_ndeg && a.equator_px == b.equator_px &&
           a.heading_mdeg == b.heading_mdeg;
}

bool GlPainter::update(const PlugIn_ViewPort &port)
{
    if (!map)
        return false;
    obc_gl_view next = display().view_of(port, source.is_chart());
    if (view && !is_same_place(view->camera, next.camera))
        StartOnce(SETTLE_MS);
    next.is_moving = IsRunning();
    const bool has_other_colors = !view || view->chart.palette != next.chart.palette;
    if (has_other_colors)
        obc_gl_map_restyle(map.get(),
                           obc_document_themed_scene(source.document(), next.chart.palette));
    view = next;
    obc_status status = obc_gl_map_update(map.get(), &next);
    const obc_gl_stats *stats = obc_gl_map_stats(map.get());
    // A gap would look like water that nobody has surveyed, and day's colours would dazzle at
    // night.
    if (status == OBC_OK && (stats->lacks_ground || has_other_colors)) {
        obc_gl_map_wait(map.get());
        status = obc_gl_map_update(map.get(), &next);
    }
    if (stats->faults.read_failures + stats->faults.structural_failures > 0)
        source.report_damage();
    return status == OBC_OK;
}

void GlPainter::draw_base(const PlugIn_ViewPort &port, const wxRegion &region, bool with_text,
                          bool has_stencil)
{
    if (!update(port))
        return;
    std::vector<obc_box> boxes;
    for (wxRegionIterator part(region); part; ++part)
        boxes.push_back(
            {{part.GetX(), part.GetY()}, {part.GetX() + part.GetW(), part.GetY() + part.GetH()}});
    // A turned view is always drawn whole, and its region is not in the screen's pixels.
    const bool is_whole =
        port.rotation != 0 ||
        region.Contains(wxRect(0, 0, port.width_px, port.height_px)) == wxInRegion;
    obc_gl_target target = {};
    target.clip_px = is_whole ? nullptr : boxes.data();
    target.clip_count = static_cast<uint32_t>(boxes.size());
    target.stencil = has_stencil ? PATCH_STENCIL : 0;
    target.is_patch = has_stencil && is_whole && !IsRunning();
    target.may_omit_background = source.is_chart();
    obc_gl_map_draw(map.get(), with_text ? OBC_GL_ALL : OBC_GL_BASE, &target);
}

void GlPainter::draw_text(const PlugIn_ViewPort &port)
{
    const obc_gl_target target = {};
    if (update(port))
        obc_gl_map_draw(map.get(), OBC_GL_TEXT, &target);
}
