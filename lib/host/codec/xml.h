/* Streams XML through Expat, with errors that give the line. */
#ifndef OBC_HOST_CODEC_XML_H
#define OBC_HOST_CODEC_XML_H

#include <expat.h>

#include "base/geometry.h"
#include "host/os/stream.h"

typedef struct obc_xml obc_xml;

/* Names come without their namespace prefix. The root has depth 0. */
typedef struct {
    void (*start)(obc_xml *xml, const char *name, const char **attributes);
    void (*end)(obc_xml *xml, const char *name);
    /* These three may be NULL. Text comes in pieces. */
    void (*progress)(obc_xml *xml, double fraction);
    void (*text)(obc_xml *xml, const char *text, size_t size);
    void (*comment)(obc_xml *xml, const char *text);
} obc_xml_handlers;

struct obc_xml {
    void *context;
    uint32_t depth;
    GString *text; /* the first few thousand bytes since the last start tag */

    const obc_xml_handlers *handlers;
    const char *path;
    XML_Parser parser;
    GError **error;
};

/* Refuses entity declarations, which no real file has and which can expand without bound. */
bool obc_xml_parse(obc_stream *stream, const obc_xml_handlers *handlers, void *context,
                   GError **error);

/* A handler calls this to stop the parse, with a message that starts "PATH: line N: ". */
void obc_xml_fail(obc_xml *xml, const char *format, ...) G_GNUC_PRINTF(2, 3);

const char *obc_xml_attribute(const char **attributes, const char *name);

/* Reads a position from two attributes, or fails. */
bool obc_xml_position(obc_xml *xml, const char **attributes, const char *lon_name,
                      const char *lat_name, obc_point *position_udeg);

#endif
