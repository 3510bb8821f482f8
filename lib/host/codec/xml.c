#include "host/codec/xml.h"

#include <math.h>
#include <string.h>

#include "host/codec/position.h"
#include "host/os/cli.h"

enum { READ_BYTES = 1 << 18, MAX_TEXT_BYTES = 4096, MAX_DEPTH = 64 };

void obc_xml_fail(obc_xml *xml, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    obc_fail(xml->error, "%s: line %lu: %s", xml->path, XML_GetCurrentLineNumber(xml->parser),
             cause);
    XML_StopParser(xml->parser, XML_FALSE);
}

static const char *local_name(const char *name)
{
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

/* Expat may still call a handler after it has been stopped. */
static void on_start(void *context, const char *name, const char **attributes)
{
    obc_xml *xml = context;
    if (xml->depth == MAX_DEPTH)
        obc_xml_fail(xml, "elements are nested more than %d deep", MAX_DEPTH);
    g_string_truncate(xml->text, 0);
    if (!*xml->error)
        xml->handlers->start(xml, local_name(name), attributes);
    xml->depth++;
}

static void on_end(void *context, const char *name)
{
    obc_xml *xml = context;
    xml->depth--;
    if (!*xml->error)
        xml->handlers->end(xml, local_name(name));
}

static void on_text(void *context, const char *text, int size)
{
    obc_xml *xml = context;
    if (xml->handlers->text)
        xml->handlers->text(xml, text, (size_t)size);
    else if (xml->text->len < MAX_TEXT_BYTES)
        g_string_append_len(xml->text, text, MIN(size, MAX_TEXT_BYTES));
}

static void on_comment(void *context, const char *text)
{
    obc_xml *xml = context;
    if (xml->handlers->comment && !*xml->error)
        xml->handlers->comment(xml, text);
}

static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_declarations)
{
    (void)name;
    (void)system_id;
    (void)public_id;
    if (has_declarations)
        obc_xml_fail(context, "entity declarations are not accepted; remove the DOCTYPE");
}

/* Expat itself knows only UTF-8, UTF-16 and Latin-1. This adds iconv's other one-byte sets. */
static int on_encoding(void *context, const char *name, XML_Encoding *encoding)
{
    (void)context;
    for (int byte = 0; byte < 256; byte++) {
        const char letter = (char)byte;
        g_autofree char *text = g_convert(&letter, 1, "UTF-8", name, NULL, NULL, NULL);
        encoding->map[byte] = text ? (int)g_utf8_get_char(text) : -1;
    }
    return encoding->map['<'] == '<' ? XML_STATUS_OK : XML_STATUS_ERROR;
}

static void explain(const obc_xml *xml)
{
    const enum XML_Error code = XML_GetErrorCode(xml->parser);
    const char *cause = XML_ErrorString(code);
    if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
        code == XML_ERROR_PARTIAL_CHAR)
        cause = "the file is truncated; download or save it again";
    else if (code == XML_ERROR_INVALID_TOKEN)
        cause = "invalid XML: a stray & or <, or text that is not in the declared encoding";
    obc_fail(xml->error, "%s: line %lu, column %lu: %s", xml->path,
             XML_GetCurrentLineNumber(xml->parser), XML_GetCurrentColumnNumber(xml->parser) + 1,
             cause);
}

/* Pasted text often has a blank line before its declaration, which XML forbids. */
static void skip_leading_space(obc_stream *stream, GError **error)
{
    char skipped[OBC_STREAM_PEEK_BYTES];
    size_t size = 0;
    const char *head = obc_stream_head(stream, &size);
    const size_t spaces = strspn(head, " \t\r\n");
    if (g_str_has_prefix(head + spaces, "<?xml"))
        obc_stream_read(stream, skipped, spaces, error);
}

bool obc_xml_parse(obc_stream *stream, const obc_xml_handlers *handlers, void *context,
                   GError **error)
{
    /* Python may declare UTF-8 under a name that Expat does not know, such as "utf8". */
    const bool is_utf8 = g_regex_match_simple("^\\s*<\\?xml[^>]*encoding=.utf_?8\\b",
                                              obc_stream_head(stream, &(size_t){0}),
                                              G_REGEX_CASELESS | G_REGEX_RAW, 0);
    g_autoptr(GString) text = g_string_new(NULL);
    obc_xml xml = {context,
                   0,
                   text,
                   handlers,
                   obc_stream_path(stream),
                   XML_ParserCreate(is_utf8 ? "UTF-8" : NULL),
                   error};
    if (!xml.parser)
        return obc_fail(error, "%s: no memory", xml.path);
    XML_SetUserData(xml.parser, &xml);
    XML_SetElementHandler(xml.parser, on_start, on_end);
    XML_SetCharacterDataHandler(xml.parser, on_text);
    XML_SetCommentHandler(xml.parser, on_comment);
    XML_SetStartDoctypeDeclHandler(xml.parser, on_doctype);
    XML_SetUnknownEncodingHandler(xml.parser, on_encoding, NULL);

    skip_leading_space(stream, error);
    for (size_t size = READ_BYTES; size == READ_BYTES && !*error;) {
        void *buffer = XML_GetBuffer(xml.parser, READ_BYTES);
        size = buffer ? obc_stream_read(stream, buffer, READ_BYTES, error) : 0;
        if (!buffer ||
            (!*error && XML_ParseBuffer(xml.parser, (int)size, size < READ_BYTES) != XML_STATUS_OK))
            explain(&xml);
        if (handlers->progress)
            handlers->progress(&xml, obc_stream_progress(stream));
    }
    XML_ParserFree(xml.parser);
    return !*error;
}

const char *obc_xml_attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    }
    return NULL;
}

static bool read_degrees(obc_xml *xml, const char **attributes, const char *name, double limit_deg,
                         double *degrees)
{
    const char *text = obc_xml_attribute(attributes, name);
    if (!text) {
        obc_xml_fail(xml, "%s is missing", name);
        return false;
    }
    if (!obc_parse_numbers(text, degrees, 1) || fabs(*degrees) > limit_deg) {
        obc_xml_fail(xml, "%s must be a number from -%g to %g%s, not \"%.40s\"", name, limit_deg,
                     limit_deg, strchr(text, ',') ? " with a decimal point" : "", text);
        return false;
    }
    return true;
}

bool obc_xml_position(obc_xml *xml, const char **attributes, const char *lon_name,
                      const char *lat_name, obc_point *position_udeg)
{
    double lat = 0;
    double lon = 0;
    if (!read_degrees(xml, attributes, lat_name, 90, &lat) ||
        !read_degrees(xml, attributes, lon_name, 180, &lon))
        return false;
    *position_udeg = obc_position_from_degrees(lon, lat);
    return true;
}
