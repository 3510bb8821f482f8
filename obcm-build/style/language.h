/* Chooses the translations of a name that can stand in for the one that --lang asks for. */
#ifndef OBCM_BUILD_STYLE_LANGUAGE_H
#define OBCM_BUILD_STYLE_LANGUAGE_H

#include <glib.h>

/* Returns the endings of OSM's name:* keys to try, best first. For zh-TW they are zh-TW, zh-Hant
 * and zh. The list is empty if `language` is NULL. */
GStrv language_fallbacks(const char *language);

#endif
