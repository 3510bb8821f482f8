/* The GPU engine in a test's own context. */
#ifndef TEST_GPU_FIXTURE_H
#define TEST_GPU_FIXTURE_H

#include "gpu/gl_state.h"
#include "gpu/gpu.h"
#include "support/drawing.h"
#include "support/pictures.h"

/* Without supersampling, whatever the driver is. */
obc_gl_settings plain_settings(void);

/* The first also makes the context. They last until the test's process ends. */
obc_gl *engine_with(obc_gl_settings settings);

obc_gl_view view_of(double lat, double lon, float mpp, double heading_deg);

/* Begins a frame, and waits for its scene. */
void settle(obc_gl_map *map, const obc_gl_view *view);

/* Makes the viewport the view's size, and fills it with a colour that no map has. */
void blank_frame(const obc_gl_view *view);
#define BLANK_RGB 0x010203U

obc_image read_frame(void);

/* All three, for both passes. */
obc_image picture_of(obc_gl_map *map, const obc_gl_view *view);

size_t count_unlike(const obc_image *a, const obc_image *b);

/* Of the expected pixels whose eight neighbours have their colour. */
double share_alike_off_edges(const obc_image *expected, const obc_image *seen);

#endif
