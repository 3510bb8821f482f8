/* Tells the frames that obc drew from the other pictures in a folder, which must be kept. */
#ifndef OBC_HOST_FRAMES_OWN_FRAME_H
#define OBC_HOST_FRAMES_OWN_FRAME_H

#include "host/frames/manifest.h"

/* `listed` is the record of that name in the folder's manifest, or NULL. */
bool obc_is_own_frame(const char *path, const obc_frame_record *listed);

/* Starts a file that may replace only one of our frames. */
obc_output *obc_outputs_add_frame(obc_outputs *outputs, const char *path,
                                  const obc_frame_record *listed, GError **error);

#endif
