/* What the two processors need of Unicorn. */
#ifndef OBC_BOARD_MODEL_ENGINE_H
#define OBC_BOARD_MODEL_ENGINE_H

#include "model/machine.h"

/* No code runs at this address, so a run ends only when it is stopped or the processor sleeps. */
#define ENGINE_NO_END 0xFFFFFFFEU

/* Returns an engine that has the RAM and the peripherals mapped. */
uc_engine *engine_open(board *kit, uc_arch architecture, uc_mode mode, int cpu_model,
                       uc_cb_mmio_write_t write);

/* A `write` callback gets the board as its context, and an offset from this address. */
#define ENGINE_PERIPHERALS 0x50000000U

void engine_map_processor_registers(uc_engine *engine, board *kit);

static inline uint32_t engine_get(uc_engine *engine, int id)
{
    uint32_t value = 0;
    uc_reg_read(engine, id, &value);
    return value;
}

static inline void engine_set(uc_engine *engine, int id, uint32_t value)
{
    uc_reg_write(engine, id, &value);
}

/* Unicorn takes any callback as a void pointer, which ISO C does not let a function become. */
typedef void (*engine_callback)(void);
void engine_hook(uc_engine *engine, uc_hook_type type, engine_callback callback, void *context,
                 uint32_t first, uint32_t last);

#endif
