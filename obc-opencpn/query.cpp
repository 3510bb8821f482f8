#include "query.h"

#include <cJSON.h>
#include <glib.h>

static wxString escaped(const char *text)
{
    char *markup = g_markup_escape_text(text, -1);
    wxString result = wxString::FromUTF8(markup);
    g_free(markup);
    return result;
}

wxString query_html(const char *json)
{
    cJSON *objects = cJSON_Parse(json);
    wxString html;
    for (const cJSON *object = objects ? objects->child : nullptr; object; object = object->next) {
        const auto text = [object](const char *key) {
            return escaped(cJSON_GetObjectItem(object, key)->valuestring);
        };
        html << "<b>" << text("title") << "</b> <font size=-2>(" << text("class") << ", "
             << text("cell") << ")</font><table>";
        for (const cJSON *word = cJSON_GetObjectItem(object, "words")->child; word;
             word = word->next)
            html << "<tr><td valign=top>" << escaped(word->string) << "</td><td>"
                 << escaped(word->valuestring) << "</td></tr>";
        html << "</table><hr noshade>";
    }
    cJSON_Delete(objects);
    return html;
}
