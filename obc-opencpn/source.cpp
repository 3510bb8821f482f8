#include "source.h"

void log_line(const wxString &line)
{
    wxLogMessage("obc: %s", line);
}

// The host's own library is shared by all open maps, and goes with the last of them.
static std::shared_ptr<obc_chart_symbols> shared_symbols()
{
    static std::weak_ptr<obc_chart_symbols> shared;
    std::shared_ptr<obc_chart_symbols> symbols = shared.lock();
    if (symbols)
        return symbols;
    obc_gl_message error;
    obc_chart_symbols *library =
        obc_chart_symbols_open((*GetpSharedDataLocation() + "s57data").fn_str(), &error);
    if (library)
        shared = symbols = {library, obc_chart_symbols_close};
    else
        log_line(wxString::FromUTF8(error.text));
    return symbols;
}

Source::Source(const wxString &file, bool is_for_drawing)
    : path(file), symbols(is_for_drawing ? shared_symbols() : nullptr)
{
    obc_gl_message error;
    opened.reset(obc_document_open(path.fn_str(), symbols.get(), &error));
    if (!opened)
        log_line(wxString::FromUTF8(error.text));
}

void Source::report_damage()
{
    if (!has_reported)
        log_line(path +
                 ": the file is damaged, and parts of it are not drawn; copy or build it again");
    has_reported = true;
}
