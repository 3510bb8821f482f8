/* The outlines of the glyphs that names use, as the map stores them. They are not hinted, so that
 * they serve any size, and do not depend on the version of any library. */
#ifndef OBCM_BUILD_LABEL_GLYPHS_H
#define OBCM_BUILD_LABEL_GLYPHS_H

#include <glib.h>

#include "host/codec/bytes.h"
#include "label/fonts.h"

typedef struct {
    hb_font_t *font;
    uint32_t index;  /* in the font */
    uint32_t number; /* in the store */
    font_style style;
    obc_box box; /* in units of OBC_EM; empty for a space */
    int32_t advance;
    byte_list bytes;
    size_t uses; /* these two are for the map's writer */
    uint32_t symbol;
} glyph;

typedef struct {
    VEC(glyph *) all; /* in the order of their first use */
    GHashTable *index;
    hb_draw_funcs_t *tracer;
} glyph_store;

void glyph_store_init(glyph_store *store);
void glyph_store_clear(glyph_store *store);

/* NULL if it is too large to be stored. */
glyph *glyph_store_get(glyph_store *store, hb_font_t *font, uint32_t index, font_style style);

#endif
