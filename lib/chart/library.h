/* S-52's presentation library, as OpenCPN's chartsymbols.xml has it: palettes, lookup tables and
 * the drawings of symbols, lines and patterns. It is installed, like a font, and is never part of a
 * map. Several threads may share one. */
#ifndef OBC_CHART_LIBRARY_H
#define OBC_CHART_LIBRARY_H

#include "chart/drawing.h"
#include "host/codec/image.h"
#include "obc/chart.h"
#include "obc/style.h"

enum { OBC_PALETTE_COUNT = OBC_PALETTE_NIGHT + 1, OBC_MAX_CHART_COLORS = 128 };

typedef enum {
    OBC_DRAWN_SYMBOL,
    OBC_DRAWN_LINE,
    OBC_DRAWN_PATTERN,
    OBC_DRAWN_KINDS
} obc_drawing_kind;

typedef enum {
    OBC_PAPER_POINTS,
    OBC_SIMPLIFIED_POINTS,
    OBC_LINES,
    OBC_SYMBOLIZED_AREAS,
    OBC_PLAIN_AREAS,
    OBC_TABLE_COUNT
} obc_lookup_table;

typedef struct {
    VEC(const char *) conditions; /* each is an attribute's six letters, and then its value */
    const char *instructions;
    uint8_t priority;
    obc_category category;
} obc_lookup;

typedef VEC(obc_lookup) obc_lookup_list;

typedef struct obc_library obc_library;

/* Without a folder, it is looked for where packages put it. */
obc_library *obc_library_open(const char *folder, GError **error);
void obc_library_close(obc_library *library);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(obc_library, obc_library_close)

/* Returns the folder that obc_library_open would use, or NULL. */
char *obc_library_find(const char *folder);

/* These return NULL for a name that the library lacks. */
const obc_lookup_list *obc_library_lookups(const obc_library *library, obc_lookup_table table,
                                           const char *class_name);
const obc_drawing *obc_library_drawing(const obc_library *library, obc_drawing_kind kind,
                                       const char *name);

/* Returns the number of a colour's token, such as "DEPVS". An unknown one is the first. */
uint8_t obc_library_color(const obc_library *library, const char *token);
obc_rgb888 obc_library_rgb(const obc_library *library, obc_palette palette, uint8_t color);

/* Returns the sheet of bitmaps, with four bytes for each pixel, or NULL if it cannot be read. */
const obc_image *obc_library_sheet(obc_library *library, obc_palette palette);

#endif
