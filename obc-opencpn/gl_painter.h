// Draws one map on one of OpenCPN's canvases, with the GPU engine.
#ifndef OBC_OPENCPN_GL_PAINTER_H
#define OBC_OPENCPN_GL_PAINTER_H

#include <optional>

#include "source.h"

// Any thread may call this. Requests that meet become one.
void ask_for_redraw();

class GlPainter : private wxTimer
{
  public:
    explicit GlPainter(const wxString &path);

    // The region is what needs drawing again. In a quilt, the stencil has the map's part of that.
    void draw_base(const PlugIn_ViewPort &port, const wxRegion &region, bool with_text,
                   bool has_stencil);
    void draw_text(const PlugIn_ViewPort &port);

  private:
    bool update(const PlugIn_ViewPort &port);
    // The view has stood still for a while.
    void Notify() override
    {
        ask_for_redraw();
    }

    Source source;
    std::shared_ptr<obc_gl> engine;
    std::unique_ptr<obc_gl_map, decltype(&obc_gl_map_free)> map{nullptr, obc_gl_map_free};
    std::optional<obc_gl_view> view;
};

#endif
