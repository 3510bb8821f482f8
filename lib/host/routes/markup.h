/* Reads a course from GPX, TCX, KML or GeoJSON. The desktop and the browser each parse the text
 * with their own library, and tell this reader of its elements in order.
 *
 * An XML attribute is an element whose name starts with "@", and a comment is one named "#". In
 * JSON every value is an element, which is named by its key. The root and the items of an array
 * have empty names. Names have no namespace prefix. */
#ifndef OBC_HOST_ROUTES_MARKUP_H
#define OBC_HOST_ROUTES_MARKUP_H

#include "host/routes/markup_state.h"

/* `number_in` gives the number that is the whole of a text, or NAN. */
void obc_markup_start(obc_markup *reader, obc_course *course,
                      double (*number_in)(const char *text));

/* These do nothing once the reader has a `problem`. Text is UTF-8, and may come in pieces. */
void obc_markup_open(obc_markup *reader, const char *name);
void obc_markup_text(obc_markup *reader, const char *text, size_t size);
void obc_markup_close(obc_markup *reader);

/* Frees the reader's own memory. Its `problem` stays. */
void obc_markup_end(obc_markup *reader);

#endif
