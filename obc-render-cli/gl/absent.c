/* Takes the place of offscreen.c in a build without OpenGL. */
#include "gl/offscreen.h"

offscreen *offscreen_new(obc_frame_context *context, GError **error)
{
    (void)context;
    obc_fail(error, "this build has no GL engine; install libegl-dev, libgl-dev, libglu1-mesa-dev "
                    "and libgl1-mesa-dri, and run make again");
    return NULL;
}

void offscreen_free(offscreen *work)
{
    (void)work;
    g_assert_not_reached();
}

bool offscreen_draw(offscreen *work, const obc_frame_spec *spec, bool is_cold,
                    obc_frame_record *frame, GError **error)
{
    (void)work;
    (void)spec;
    (void)is_cold;
    (void)frame;
    (void)error;
    g_assert_not_reached();
}

void offscreen_add_stats(const offscreen *work, cJSON *stats)
{
    (void)work;
    (void)stats;
    g_assert_not_reached();
}
