/* obc draws maps in fixed memory. Start with examples/framebuffer.c, and docs/porting.md.
 *
 * Units are in names: _px pixels, _cm, _udeg and _ndeg millionths and billionths of a degree,
 * _mdeg thousandths, mpp metres per pixel, and _qN a number with N fraction bits.
 *
 * Memory is the caller's: nothing is allocated, and nothing needs closing. A function whose name
 * ends in _in makes an object in a buffer of any alignment, or returns NULL if that is too small.
 * The buffer must stay where it is, and so must whatever an object has been given a pointer to.
 * An object serves one thread at a time; separate objects share nothing.
 *
 * Later releases will compile what this one does, but need it compiled again. Structs will gain
 * fields, so start each from its _init function, or else from all zero. obc_point, obc_box,
 * obc_storage and obc_presenter will not.
 *
 * Failure is an obc_status. No file's bytes and no failed read can cause a crash or a hang: what
 * cannot be read is counted and left out, and the rest is drawn. */
#ifndef OBC_H
#define OBC_H

#include "obc/display.h"
#include "obc/map.h"
#include "obc/render.h"
#include "obc/ride.h"

/* obc/st7789.h adds a presenter for that panel. */

#endif
