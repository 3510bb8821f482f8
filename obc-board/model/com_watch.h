/* Checks the panel's VCOM, VB and VA against Sharp's limits. */
#ifndef OBC_BOARD_MODEL_COM_WATCH_H
#define OBC_BOARD_MODEL_COM_WATCH_H

#include "model/panel.h"

typedef struct {
    bool vcom, vb, va;
} com_levels;

/* After each reset this is all zero, except for `calm_at`. */
typedef struct {
    com_levels levels;
    uint32_t edges;
    uint64_t edge_at;
    uint64_t last_half_cycles;
    uint64_t matched_at; /* when the three last agreed */
    uint64_t calm_at;    /* when it was last harmless for them to stand still */
} com_watch;

/* Call it at each change, and often in between. */
void com_watch_sense(com_watch *watch, com_levels levels, const panel_model *panel, uint64_t now,
                     GError **error);

#endif
