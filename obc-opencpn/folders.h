// Watches OpenCPN's chart folders, and has it scan them when our maps there have changed. Its own
// scan at the start comes before any plugin is loaded, and so misses them.
#ifndef OBC_OPENCPN_FOLDERS_H
#define OBC_OPENCPN_FOLDERS_H

#include <map>
#include <set>

#include "host_api.h"

class FolderWatch : public wxTimer
{
  public:
    void Notify() override;

  private:
    using Listing = std::map<wxString, std::pair<wxULongLong, time_t>>; // sizes and dates, by path

    [[nodiscard]] Listing list_maps();

    wxArrayString roots;
    std::set<wxString> folders; // the roots, and any below them that have had a map
    Listing scanned;
    Listing seen;
};

#endif
