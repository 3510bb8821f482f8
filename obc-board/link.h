/* A conversation with the firmware's console, on the model or over a serial port. */
#ifndef OBC_BOARD_LINK_H
#define OBC_BOARD_LINK_H

#include "model/board.h"

typedef struct {
    board *model;   /* NULL for a real kit */
    int descriptor; /* of the port */
    const char *name;
    GString *received;
} console_link;

/* Both wait for the firmware to answer. The model stays the caller's. */
bool link_to_model(console_link *link, board *model, GError **error);
bool link_to_port(console_link *link, const char *device, GError **error);

/* Returns the lines of the reply, of which the last is what follows "ok". A reply of "error"
 * fails. */
GStrv link_ask(console_link *link, const char *command, GError **error);

void link_clear(console_link *link);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(console_link, link_clear)

#endif
