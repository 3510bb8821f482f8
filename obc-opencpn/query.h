// The page that OpenCPN's object query shows.
#ifndef OBC_OPENCPN_QUERY_H
#define OBC_OPENCPN_QUERY_H

#include <wx/string.h>

// Takes the JSON of obc_document_pick.
wxString query_html(const char *json);

#endif
