/* The types that the model's parts share with its users. */
#ifndef OBC_BOARD_MODEL_BOARD_TYPES_H
#define OBC_BOARD_MODEL_BOARD_TYPES_H

#include <stdint.h>

typedef struct board board;

typedef enum {
    BOARD_FLPR_DEAD = 1 << 0,
    BOARD_DPPI_DEAD = 1 << 1,
    BOARD_M33_HANGS = 1 << 2,  /* with interrupts off, until a reset */
    BOARD_M33_FAULTS = 1 << 3, /* once */
} board_fault;

/* These are counted from power-on. */
typedef struct {
    uint64_t now_us;
    uint64_t asleep_us;
    uint64_t drawing_instructions;  /* from map to pixels, without the card's driver */
    uint64_t present_instructions;  /* finding the rows that changed */
    uint64_t planning_instructions; /* in the planner's steps, without the card's driver */
    uint64_t longest_step_instructions;
    uint32_t stack_bytes; /* the high water */
    uint32_t resets;
    uint32_t com_edges; /* since the last reset */
} board_meters;

#endif
