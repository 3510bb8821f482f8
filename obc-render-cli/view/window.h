/* obc-view's window and its events. */
#ifndef OBC_RENDER_CLI_VIEW_WINDOW_H
#define OBC_RENDER_CLI_VIEW_WINDOW_H

#include "host/frames/frame_context.h"

/* Returns when the window is closed. Damage to the map is reported once, as a warning. */
bool window_run(obc_frame_context *context, obc_frame_spec spec, char *const *theme_names,
                const char *symbols_folder, GError **error);

#endif
