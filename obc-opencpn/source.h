// An open map file, whose faults go to OpenCPN's log.
#ifndef OBC_OPENCPN_SOURCE_H
#define OBC_OPENCPN_SOURCE_H

#include <memory>

#include "host_api.h"
#include "obc/document.h"

// OpenCPN would show a warning as a dialog, so everything is logged as a message.
void log_line(const wxString &line);

class Source
{
  public:
    // A scan needs no symbols.
    Source(const wxString &file, bool is_for_drawing);

    // This is null if the file could not be opened.
    [[nodiscard]] obc_document *document() const
    {
        return opened.get();
    }
    [[nodiscard]] bool is_chart() const
    {
        return obc_document_describe(document())->cell_count > 0;
    }
    void report_damage();

  private:
    wxString path;
    std::shared_ptr<obc_chart_symbols> symbols;
    std::unique_ptr<obc_document, decltype(&obc_document_close)> opened{nullptr,
                                                                        obc_document_close};
    bool has_reported = false;
};

#endif
