/* The fonts that names are set in: the user's files alone, or else those that fontconfig knows. */
#ifndef OBCM_BUILD_LABEL_FONTS_H
#define OBCM_BUILD_LABEL_FONTS_H

#include <hb.h>

#include "host/style/style.h"

/* Fonts measure in this many parts of a unit of OBC_EM. */
#define FONT_PARTS 16

typedef struct font_library font_library;

/* `paths` ends with NULL, and may be empty. */
font_library *fonts_open(char *const *paths, GError **error);
void fonts_free(font_library *library);

/* The best font that has the character, or NULL. It lasts as long as the library. */
hb_font_t *fonts_find(font_library *library, font_style style, gunichar character);

/* What to do about a character that no font has. */
const char *fonts_advice(const font_library *library, gunichar character);

#endif
