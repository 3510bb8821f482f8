/* A map file on a desktop, which may be a nautical chart. This is part of the library obc-gl, and
 * unlike obc.h it uses the heap. One thread at a time may call a document's functions. */
#ifndef OBC_DOCUMENT_H
#define OBC_DOCUMENT_H

#include "obc/gl.h"
#include "obc/surface.h"

OBC_BEGIN_C

/* S-52's presentation library. Any number of documents and threads may share one. */
typedef struct obc_chart_symbols obc_chart_symbols;

/* The folder has a chartsymbols.xml. If it is NULL, that of the package opencpn-data is used. Like
 * the next function, this returns NULL on failure, with the reason in `error`. */
obc_chart_symbols *obc_chart_symbols_open(const char *folder, obc_gl_message *error);
void obc_chart_symbols_close(obc_chart_symbols *symbols);

typedef struct obc_document obc_document;

/* The symbols must outlive the document. Without them, a chart is drawn in a simple style. */
obc_document *obc_document_open(const char *path, obc_chart_symbols *symbols,
                                obc_gl_message *error);
void obc_document_close(obc_document *document);

typedef struct {
    obc_box bounds_udeg; /* its east may lie beyond 180 degrees */
    const char *credit;
    /* A map that is no chart has no cells, and the rest is 0 or empty. */
    uint32_t cell_count;
    uint32_t finest_scale; /* of its cells; 20000 means 1:20,000 */
    uint32_t coarsest_scale;
    const char *issue_date; /* of the newest cell, as YYYYMMDD */
} obc_document_facts;

/* The facts last as long as the document. */
const obc_document_facts *obc_document_describe(const obc_document *document);

/* Gives each ring round the ground that the document covers. A ring does not repeat its first
 * point. This reads a chart whole, and returns false if it is damaged. */
bool obc_document_coverage(obc_document *document,
                           void (*take)(void *context, const obc_point *ring_udeg, uint32_t count),
                           void *context);

/* Returns a scene for one obc_gl_map. The other functions may be called while that uses it. */
const obc_scene *obc_document_scene(obc_document *document);

/* Returns a scene for obc_gl_map_restyle, in the map's theme "day", "dusk" or "night". A map that
 * lacks dusk gives night, and one that lacks night gives day. It lasts until the next call with
 * this document. */
const obc_scene *obc_document_themed_scene(obc_document *document, obc_palette palette);

/* Draws the view on the processor. It returns the gravest fault, having drawn what it could. */
obc_status obc_document_draw(obc_document *document, const obc_gl_view *view,
                             const obc_surface *surface);

/* Lists a chart's objects near a place, as the JSON of obc-render --pick. `mpp` is the view's
 * scale, which chooses among the cells. The text lasts until the next pick. It is NULL if the chart
 * is damaged. */
const char *obc_document_pick(obc_document *document, obc_point at_udeg, float mpp, float radius_m);

OBC_END_C

#endif
