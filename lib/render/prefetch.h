/* Reading ahead of a moving camera, so that the card is woken seldom and most frames wait for
 * nothing. */
#ifndef OBC_RENDER_PREFETCH_H
#define OBC_RENDER_PREFETCH_H

#include "render/renderer.h"

/* All zero at first. */
typedef struct {
    obc_point last_udeg;
} obc_prefetch;

/* Call it after each frame, best while that is being shown, with what the frame read from the map.
 * If that was a little, and the camera is creeping along, the scene is made to read what the next
 * quarter of a screen will need. It changes no pixel and no count, and ignores faults. */
void obc_prefetch_ahead(obc_prefetch *prefetch, obc_renderer *renderer, uint64_t frame_bytes_read);

#endif
