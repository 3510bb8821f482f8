/* Turns names into glyphs at positions: FriBidi orders the runs, and HarfBuzz shapes each. */
#ifndef OBCM_BUILD_LABEL_TYPESETTER_H
#define OBCM_BUILD_LABEL_TYPESETTER_H

#include "label/glyphs.h"

typedef struct {
    glyph *shape;
    obc_point pen; /* in units of OBC_EM from the text's centre, with y upwards */
} set_glyph;

typedef struct {
    char *text; /* as it is shown, on one line */
    uint32_t half_width;
    uint32_t half_height;
    VEC(set_glyph) glyphs;
    uint32_t id; /* for the map's writer */
} set_text;

typedef struct typesetter typesetter;

/* Takes over the fonts. The language, which may be NULL, and failing that the place choose between
 * the forms that a Chinese character has. */
typesetter *typesetter_new(font_library *fonts, const char *language, obc_point place_udeg);
void typesetter_free(typesetter *setter);

typedef enum {
    SET_ON_ONE_LINE,
    SET_IN_A_BLOCK,
    SET_ABBREVIATED, /* It is a street's name, and goes on two lines if it is still very long. */
    SET_NARROW,      /* The same, but it is broken sooner. */
    SET_FORM_COUNT,
} set_form;

/* NULL if there is nothing to show, or no font for it. Equal requests give the same pointer, which
 * lasts as long as the typesetter; so must `text`. */
set_text *typeset(typesetter *setter, const char *text, const style_layer *layer, set_form form);

glyph_store *typesetter_glyphs(typesetter *setter);

/* Of the names that were left out. */
void typesetter_warn(const typesetter *setter);

#endif
