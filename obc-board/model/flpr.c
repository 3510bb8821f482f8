/* The FLPR. It is run after each slice of the M33, to catch up with it. Each of its stores gets the
 * exact time of its instruction. */
#include <string.h>

#include "base/bytes.h"
#include "model/engine.h"

enum {
    DMCONTROL = 0x440,
    CPURUN = 0x800,
    INITPC = 0x808,
    EGU_TRIGGER = 0x000,
    EGU_TRIGGERED = 0x100,
    PROGRAM_BYTES = 0x1000,
    MOST_STORES = 32,
    START_UP_CYCLES = 2000,
};

typedef struct {
    uint16_t size;
    uint16_t instructions;
    bool is_polling; /* it loads and does not store, so as a loop it is waiting for the M33 */
    uint16_t stores_at[MOST_STORES]; /* counted in instructions */
} block_facts;

struct flpr {
    board *kit;
    uc_engine *engine;
    enum { FLPR_STOPPED, FLPR_WORKING, FLPR_WAITING } state;
    uint32_t entry;
    uint32_t next_address;
    uint64_t now;
    uint64_t stop_at;
    const block_facts *block; /* that is running */
    uint64_t block_began_at;
    uint32_t stores_done;
    block_facts blocks[PROGRAM_BYTES / 2];
};

static void study_block(block_facts *block, const uint8_t *code, uint32_t size)
{
    uint32_t loads = 0;
    uint32_t stores = 0;
    *block = (block_facts){.size = (uint16_t)size};
    for (uint32_t at = 0; at < size; block->instructions++) {
        const uint32_t half = obc_load_u16(code + at);
        const bool is_wide = (half & 3U) == 3;
        loads += is_wide ? (half & 0x7FU) == 0x03 : (half & 0xE001U) == 0x4000;
        if (is_wide ? (half & 0x7FU) == 0x23 : (half & 0xE001U) == 0xC000)
            block->stores_at[stores++ % MOST_STORES] = block->instructions;
        at += is_wide ? 4 : 2;
    }
    block->is_polling = loads > 0 && stores == 0;
}

static void on_block(uc_engine *engine, uint64_t address, uint32_t size, void *context)
{
    flpr *core = context;
    board *kit = core->kit;
    const uint32_t offset = (uint32_t)address - core->entry;
    block_facts *block = &core->blocks[offset % PROGRAM_BYTES / 2];
    if (offset >= PROGRAM_BYTES)
        violation(kit, "the FLPR left its program, for 0x%08X", (uint32_t)address);
    if (block == core->block && block->is_polling)
        core->state = FLPR_WAITING;
    if (core->now >= core->stop_at || core->state != FLPR_WORKING || kit->violation) {
        core->next_address = (uint32_t)address;
        uc_emu_stop(engine);
        return;
    }
    if (block->size != size)
        study_block(block, kit->ram + (address - RAM_BASE), size);
    core->block = block;
    core->block_began_at = core->now;
    core->stores_done = 0;
    core->now += block->instructions;
}

static void on_store_to_ram(uc_engine *engine, uc_mem_type type, uint64_t address, int size,
                            int64_t value, void *context)
{
    (void)engine, (void)type, (void)size, (void)value;
    flpr *core = context;
    core->stores_done++;
    if (address - RAM_BASE < FLASHER_RAM_BYTES)
        violation(core->kit, "the FLPR wrote to 0x%08X, where flashers load their code",
                  (uint32_t)address);
}

static void on_store_to_register(uc_engine *engine, uint64_t offset, unsigned size, uint64_t value,
                                 void *context)
{
    (void)engine;
    board *kit = context;
    flpr *core = kit->coprocessor;
    kit->now = core->block_began_at + core->block->stores_at[core->stores_done++ % MOST_STORES];
    bus_write(kit, ENGINE_PERIPHERALS + (uint32_t)offset, size, (uint32_t)value);
}

flpr *flpr_new(board *kit)
{
    flpr *core = g_new0(flpr, 1);
    core->kit = kit;
    core->engine =
        engine_open(kit, UC_ARCH_RISCV, UC_MODE_RISCV32, UC_CPU_RISCV32_ANY, on_store_to_register);
    engine_hook(core->engine, UC_HOOK_BLOCK, (engine_callback)on_block, core, 1, 0);
    engine_hook(core->engine, UC_HOOK_MEM_WRITE, (engine_callback)on_store_to_ram, core, RAM_BASE,
                RAM_BASE + RAM_BYTES);
    return core;
}

void flpr_free(flpr *core)
{
    uc_close(core->engine);
    g_free(core);
}

void flpr_stop(flpr *core)
{
    if (core->state != FLPR_STOPPED)
        panel_abandon_scan(&core->kit->panel);
    core->state = FLPR_STOPPED;
}

bool flpr_is_busy(const flpr *core)
{
    return core->state == FLPR_WORKING;
}

void flpr_catch_up(flpr *core)
{
    board *kit = core->kit;
    const uint64_t now = kit->now;
    if (core->state == FLPR_STOPPED || kit->faults & BOARD_FLPR_DEAD) {
        core->now = MAX(core->now, now);
        return;
    }
    /* If it was waiting for the M33, it polls once more, at the M33's time. */
    if (core->state == FLPR_WAITING)
        core->now = MAX(core->now, now);
    core->stop_at = core->state == FLPR_WAITING ? core->now + MOST_STORES : now;
    core->state = FLPR_WORKING;
    core->block = NULL;
    const uc_err status = uc_emu_start(core->engine, core->next_address, ENGINE_NO_END, 0, 0);
    if (status != UC_ERR_OK)
        violation(kit, "the FLPR stopped: %s", uc_strerror(status));
    kit->now = now;
}

static void start(flpr *core, uint32_t entry)
{
    board *kit = core->kit;
    if (entry % 8 != 0 || entry - RAM_BASE > RAM_BYTES - 2 * PROGRAM_BYTES) {
        violation(kit, "the FLPR's INITPC must be in RAM and a multiple of 8");
        return;
    }
    if (entry - RAM_BASE < FLASHER_RAM_BYTES)
        violation(kit, "the FLPR's program lies where flashers load their code");
    uc_ctl_remove_cache(core->engine, (uint64_t)entry, (uint64_t)entry + PROGRAM_BYTES);
    memset(core->blocks, 0, sizeof core->blocks);
    core->state = FLPR_WORKING;
    core->entry = core->next_address = entry;
    core->now = kit->now;
    kit->stop_at = MIN(kit->stop_at, kit->now + START_UP_CYCLES);
}

/* Clearing CPURUN does not stop it. */
static void write_vpr(board *kit, peripheral *vpr, uint32_t offset, uint32_t value)
{
    if (offset == DMCONTROL && value == 3) {
        flpr_stop(kit->coprocessor);
        kit->has_stopped_flpr = true;
    } else if (offset == CPURUN && value == 1 && kit->coprocessor->state == FLPR_STOPPED) {
        start(kit->coprocessor, REG(vpr, INITPC));
    }
}

static void write_egu(board *kit, peripheral *egu, uint32_t offset, uint32_t value)
{
    if (offset == EGU_TRIGGER && value == 1)
        raise_event(kit, egu, EGU_TRIGGERED);
}

const peripheral_kind VPR_KIND = {
    (const register_run[]){{DMCONTROL, 1}, {CPURUN, 1}, {INITPC, 1}, {0, 0}}, write_vpr, NULL};
const peripheral_kind EGU_KIND = {
    (const register_run[]){{EGU_TRIGGER, 1}, {EGU_TRIGGERED, 1}, {0, 0}}, write_egu, NULL};
