// What OpenCPN's user has chosen, and how its views become ours.
#ifndef OBC_OPENCPN_DISPLAY_H
#define OBC_OPENCPN_DISPLAY_H

#include "host_api.h"
#include "obc/gl.h"

class Display
{
  public:
    void take_scheme(int scheme);
    // Takes the JSON of a message "OpenCPN Config", which may have any of the keys.
    void take_config(const wxString &json);

    // OpenCPN has a text pass only while this is true.
    [[nodiscard]] bool shows_text() const
    {
        return !chart.hides_text;
    }
    [[nodiscard]] obc_gl_view view_of(const PlugIn_ViewPort &port, bool is_chart) const;

  private:
    obc_chart_settings chart = OBC_USUAL_CHART_SETTINGS;
    int category = 'S';
    bool shows_soundings = true;
};

// There is one, since OpenCPN makes charts without telling them of their plugin.
Display &display();

#endif
