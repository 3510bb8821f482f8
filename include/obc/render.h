/* The map renderer: a scene and a camera in, pixels out, in fixed memory. */
#ifndef OBC_RENDER_H
#define OBC_RENDER_H

#include "obc/scene.h"
#include "obc/surface.h"

OBC_BEGIN_C

#define OBC_RENDERER_BYTES (OBC_BY_PROFILE(121, 34) << 10)

typedef struct obc_renderer obc_renderer;

typedef enum {
    /* At most two walks of the map. What does not fit is dropped, least important first. */
    OBC_MODE_BUDGET,
    /* Nothing is dropped for lack of room. A view that does not fit takes several walks for each
     * surface. If a read fails in one of them, that surface and those after it are drawn as in the
     * mode above. */
    OBC_MODE_COMPLETE,
} obc_render_mode;

typedef struct {
    uint32_t lod; /* 0 is the coarsest */
    uint32_t features_drawn;
    uint32_t features_dropped; /* for lack of room in the frame's budget */
    uint32_t points_drawn;
    uint32_t walks; /* how often the scene was asked for all that is in view */
    uint32_t labels_drawn;
    obc_faults faults;
    obc_faults route_faults; /* of an overlay's routes, rather than of the scene */
} obc_render_stats;

/* Needs OBC_RENDERER_BYTES. You may use them for other work between frames, if you then call this
 * again. */
obc_renderer *obc_renderer_in(void *memory, size_t size_bytes);

/* Starts a frame and collects its features. The scene must stay as it is until the last
 * obc_render_draw.
 *
 * Here and below, OBC_ERR_ARGUMENT means that nothing was drawn, and here also that there is no
 * frame any more. Any other error is the first of OBC_ERR_READ, _STRUCTURE, _MALFORMED and
 * _CAPACITY among the frame's faults so far: what could not be read is left out, and the rest is
 * drawn. */
obc_status obc_render_begin(obc_renderer *renderer, const obc_scene *scene,
                            const obc_camera *camera, obc_render_mode mode);

/* Paints every pixel of the frame that the surface covers. Call it once for a framebuffer, or once
 * for each band or tile, in any order. Labels lie over a route, and so come with obc_overlay_draw.
 */
obc_status obc_render_draw(obc_renderer *renderer, const obc_surface *surface);

/* A whole frame with its labels, and nothing over it. */
obc_status obc_render(obc_renderer *renderer, const obc_scene *scene, const obc_camera *camera,
                      obc_render_mode mode, const obc_surface *surface);

/* Reads ahead of a moving camera, so that the card wakes seldom and most frames wait for no read.
 * Call it after a frame, best while the panel is being written. `previous` is the camera of the
 * frame before, and `bytes_read` is what this frame read, from obcm_take_counters.
 *
 * If the camera has crept on and has just come to new data, the scene is asked for the next quarter
 * of a screen in that direction. Otherwise nothing happens. No pixel and no statistic of the frame
 * changes, and a failed read is left for the frame that needs the data to report. */
void obc_render_read_ahead(obc_renderer *renderer, const obc_camera *previous, uint64_t bytes_read);

/* These three describe the last frame that was begun. */
const obc_render_stats *obc_frame_stats(const obc_renderer *renderer);
obc_point obc_frame_pixel_at(const obc_renderer *renderer, obc_point position_udeg);
obc_point obc_frame_position_at(const obc_renderer *renderer, obc_point pixel_px);

OBC_END_C

#endif
