/* obc draws maps in fixed memory. Start with examples/framebuffer.c and docs/porting.md.
 *
 * Units. A name ends in its unit: _px is pixels and _cm centimetres; _mdeg, _udeg and _ndeg are
 * thousandths, millionths and billionths of a degree; mpp is metres per pixel; and _qN is a
 * fixed-point number with N fraction bits.
 *
 * Memory. The library allocates nothing, so nothing needs closing. A function whose name ends in
 * _in makes an object in your buffer, which may have any alignment, or returns NULL if the buffer
 * is too small. The buffer must then stay where it is, and so must anything that you have given the
 * object a pointer to. An object serves one thread at a time, and separate objects share nothing.
 *
 * Failure. A function that can fail returns an obc_status. No file's bytes and no failed read can
 * cause a crash or a hang: what cannot be read is counted and left out, and the rest is drawn. It
 * is safe to go on with the NULL from an _in function, or with an object that failed to open. Each
 * function then returns OBC_ERR_ARGUMENT, or else false, zero or NULL.
 *
 * Later releases. A program that compiles with this release will compile with them, but it has to
 * be compiled again. Structs will gain fields, so start each from its _init function, or from all
 * zero if it has none, and set its fields by name. Only obc_point, obc_box, obc_storage,
 * obc_presenter and obc_route_output will never grow. Enums will gain values, and the memory that
 * an object needs may change, so size each buffer by its macro. */
#ifndef OBC_H
#define OBC_H

#include "obc/display.h"
#include "obc/find.h"
#include "obc/ground.h"
#include "obc/map.h"
#include "obc/plan.h"
#include "obc/render.h"
#include "obc/ride.h"
#include "obc/text.h"
#include "obc/units.h"

/* obc/st7789.h adds a presenter for that panel. obc/gl.h, obc/document.h and obc/chart.h belong to
 * obc-gl, which is a library for desktops. */

#endif
