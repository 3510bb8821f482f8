/* One board, from power-on to its last frame. */
#ifndef OBC_BOARD_SESSION_H
#define OBC_BOARD_SESSION_H

#include "host/frames/frame_context.h"
#include "host/frames/manifest.h"
#include "options.h"
#include "remote.h"

typedef struct {
    const board_options *options;
    const obc_map_file *map;
    board *model;
    obc_frame_context *desktop; /* for a real board, which is checked against it */
    console_link link;
    obc_image image;   /* the last frame */
    obc_faults faults; /* of all frames */
    size_t mismatches;
} session;

/* Makes a model that has the firmware which the options ask for. */
board *session_new_board(const board_options *options, GError **error);

/* Without a script, the card has only the map. */
bool session_open(session *work, const board_options *options, const obc_map_file *map,
                  const obc_camera_script *script, GError **error);

/* `stats_file` may be NULL. */
bool session_draw(session *work, const obc_frame_spec *spec, obc_frame_record *frame,
                  FILE *stats_file, GError **error);

void session_clear(session *work);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(session, session_clear)

#endif
