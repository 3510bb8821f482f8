/* The Cortex-M33. Unicorn has no NVIC, so a handler is run as a call, from a saved context. */
#include "base/bytes.h"
#include "model/engine.h"

#define FICR_BASE 0x00FFC000U
#define HANDLER_RETURN (RRAM_BYTES - 2) /* a WFI is put there */
#define LONGEST_HANDLER_CYCLES CYCLES_PER_MS

enum {
    WFI = 0xBF30,
    HARD_FAULT = 3,
    FIRST_IRQ = 16,
    EXCEPTION_FRAME_BYTES = 104,
    THUMB_STATE = 1 << 24,
    STACK_LIMIT_FAULT = 19,
    MASKED_STEP_CYCLES = 16,
    MOST_NESTED_ACCOUNTS = 8,
};

/* Instructions are charged to the innermost of these functions that is running. */
typedef enum {
    ACCOUNT_OTHER,
    ACCOUNT_DRAWING,
    ACCOUNT_CARD,
    ACCOUNT_PRESENT,
    ACCOUNT_PLANNING,
    ACCOUNT_COUNT
} account;

static const struct {
    const char *function;
    account charged;
} METERED[] = {
    {"obc_render_begin", ACCOUNT_DRAWING},    {"obc_render_draw", ACCOUNT_DRAWING},
    {"obc_overlay_draw", ACCOUNT_DRAWING},    {"fat_file_read", ACCOUNT_CARD},
    {"obc_display_present", ACCOUNT_PRESENT}, {"obc_plan_step", ACCOUNT_PLANNING},
};

/* What is known of the block of code that starts at an address. */
typedef struct {
    uint16_t size;
    uint16_t instructions;
    bool uses_fpu;
    uint8_t opens; /* the account that a call to this address starts */
} block_facts;

typedef struct {
    uint32_t return_address;
    account charged;
} open_account;

struct m33 {
    board *kit;
    uc_engine *engine;
    uc_context *fresh;
    uc_context *interrupted;
    uint32_t ficr[0x1000 / 4];
    block_facts *blocks;
    bool is_asleep;
    bool was_stopped;
    uint64_t handler_ends_at; /* 0 outside a handler */
    open_account accounts[MOST_NESTED_ACCOUNTS];
    uint32_t depth;
    uint64_t instructions[ACCOUNT_COUNT];
    uint64_t planned_before_step; /* the instructions of all steps but the latest */
    uint64_t longest_earlier_step;
};

static void study_block(block_facts *block, const uint8_t *code, uint32_t size)
{
    *block = (block_facts){(uint16_t)size, 0, false, block->opens};
    for (uint32_t at = 0; at < size; block->instructions++) {
        const bool is_wide = code[at + 1] >= 0xE8;
        /* The FPU is coprocessors 10 and 11. */
        block->uses_fpu |=
            is_wide && (code[at + 1] & 0xECU) == 0xEC && (code[at + 3] & 0x0EU) == 0x0A;
        at += is_wide ? 4 : 2;
    }
}

static uint64_t longest_step(const m33 *cpu)
{
    return MAX(cpu->longest_earlier_step,
               cpu->instructions[ACCOUNT_PLANNING] - cpu->planned_before_step);
}

static void charge(m33 *cpu, uint32_t address, const block_facts *block)
{
    while (cpu->depth > 0 && cpu->accounts[cpu->depth].return_address == address)
        cpu->depth--;
    if (block->opens == ACCOUNT_PLANNING) {
        cpu->longest_earlier_step = longest_step(cpu);
        cpu->planned_before_step = cpu->instructions[ACCOUNT_PLANNING];
    }
    if (block->opens != ACCOUNT_OTHER && cpu->depth + 1 < MOST_NESTED_ACCOUNTS)
        cpu->accounts[++cpu->depth] =
            (open_account){engine_get(cpu->engine, UC_ARM_REG_LR) & ~1U, block->opens};
    cpu->instructions[cpu->accounts[cpu->depth].charged] += block->instructions;
}

/* Stopping is exact only here: from a register's callback, the store would be done again. */
static void on_block(uc_engine *engine, uint64_t address, uint32_t size, void *context)
{
    m33 *cpu = context;
    board *kit = cpu->kit;
    if (address + size > RRAM_BYTES)
        violation(kit, "the M33 ran code outside the RRAM, at 0x%08X", (uint32_t)address);
    if (kit->now >= (cpu->handler_ends_at ? cpu->handler_ends_at : kit->stop_at) ||
        kit->violation || kit->reset_request) {
        cpu->was_stopped = true;
        uc_emu_stop(engine);
        return;
    }
    block_facts *block = &cpu->blocks[address / 2];
    if (block->size != size)
        study_block(block, kit->image.rram + address, size);
    if (block->uses_fpu && !kit->is_fpu_on)
        violation(kit, "the FPU was used before it was turned on, near 0x%08X", (uint32_t)address);
    kit->now += block->instructions;
    if (!cpu->handler_ends_at)
        charge(cpu, (uint32_t)address, block);
}

static void on_exception(uc_engine *engine, uint32_t number, void *context)
{
    board *kit = context;
    if (number == STACK_LIMIT_FAULT)
        violation(kit, "the stack overflowed");
    violation(kit, "the M33 faulted near 0x%08X", engine_get(engine, UC_ARM_REG_PC));
    uc_emu_stop(engine);
}

m33 *m33_new(board *kit)
{
    m33 *cpu = g_new0(m33, 1);
    cpu->kit = kit;
    cpu->blocks = g_new0(block_facts, RRAM_BYTES / 2);
    for (size_t i = 0; i < G_N_ELEMENTS(METERED); i++)
        cpu->blocks[image_symbol(&kit->image, METERED[i].function) % RRAM_BYTES / 2].opens =
            (uint8_t)METERED[i].charged;
    kit->image.rram[HANDLER_RETURN] = WFI & 0xFF;
    kit->image.rram[HANDLER_RETURN + 1] = WFI >> 8;
    system_fill_ficr(cpu->ficr);

    uc_engine *engine = cpu->engine =
        engine_open(kit, UC_ARCH_ARM, UC_MODE_THUMB | UC_MODE_MCLASS, UC_CPU_ARM_CORTEX_M33, NULL);
    uc_mem_map_ptr(engine, 0, RRAM_BYTES, UC_PROT_READ | UC_PROT_EXEC, kit->image.rram);
    uc_mem_map_ptr(engine, FICR_BASE, sizeof cpu->ficr, UC_PROT_READ, cpu->ficr);
    engine_map_processor_registers(engine, kit);
    engine_hook(engine, UC_HOOK_BLOCK, (engine_callback)on_block, cpu, 1, 0);
    engine_hook(engine, UC_HOOK_INTR, (engine_callback)on_exception, kit, 1, 0);
    uc_context_alloc(engine, &cpu->fresh);
    uc_context_alloc(engine, &cpu->interrupted);
    uc_context_save(engine, cpu->fresh);
    return cpu;
}

void m33_free(m33 *cpu)
{
    uc_context_free(cpu->fresh);
    uc_context_free(cpu->interrupted);
    uc_close(cpu->engine);
    g_free(cpu->blocks);
    g_free(cpu);
}

static uint32_t vector(const m33 *cpu, uint32_t number)
{
    return obc_load_u32(cpu->kit->image.rram + (size_t)4 * number);
}

void m33_reset(m33 *cpu)
{
    uc_context_restore(cpu->engine, cpu->fresh);
    engine_set(cpu->engine, UC_ARM_REG_SP, vector(cpu, 0));
    engine_set(cpu->engine, UC_ARM_REG_PC, vector(cpu, 1));
    cpu->is_asleep = false;
    cpu->depth = 0;
}

/* Returns whether it ended in a WFI. */
static bool execute(m33 *cpu, uint32_t address)
{
    cpu->was_stopped = false;
    const uc_err status = uc_emu_start(cpu->engine, address | 1U, ENGINE_NO_END, 0, 0);
    if (status != UC_ERR_OK)
        violation(cpu->kit, "the M33 stopped near 0x%08X: %s",
                  engine_get(cpu->engine, UC_ARM_REG_PC), uc_strerror(status));
    return !cpu->was_stopped;
}

static void run_handler(m33 *cpu, uint32_t number)
{
    board *kit = cpu->kit;
    uc_engine *engine = cpu->engine;
    if (!(vector(cpu, number) & 1U)) {
        violation(kit, "exception %u has no handler", number);
        return;
    }
    uc_context_save(engine, cpu->interrupted);
    engine_set(engine, UC_ARM_REG_SP,
               (engine_get(engine, UC_ARM_REG_SP) - EXCEPTION_FRAME_BYTES) & ~7U);
    engine_set(engine, UC_ARM_REG_XPSR, THUMB_STATE);
    engine_set(engine, UC_ARM_REG_LR, HANDLER_RETURN | 1U);
    cpu->handler_ends_at = kit->now + LONGEST_HANDLER_CYCLES;
    if (!execute(cpu, vector(cpu, number)) && !kit->reset_request)
        violation(kit, "the handler of exception %u did not return", number);
    if (number >= FIRST_IRQ && pending_irq(kit) == (int32_t)(number - FIRST_IRQ))
        violation(kit, "the handler of exception %u left its event set", number);
    cpu->handler_ends_at = 0;
    cpu->is_asleep = false;
    uc_context_restore(engine, cpu->interrupted);
}

void m33_run(m33 *cpu)
{
    board *kit = cpu->kit;
    const int32_t irq = pending_irq(kit);
    if (kit->faults & BOARD_M33_FAULTS) {
        kit->faults &= ~(uint32_t)BOARD_M33_FAULTS;
        run_handler(cpu, HARD_FAULT);
    } else if (kit->faults & BOARD_M33_HANGS || (cpu->is_asleep && irq == NO_IRQ)) {
        kit->asleep_cycles += MAX(kit->stop_at, kit->now) - kit->now;
        kit->now = MAX(kit->stop_at, kit->now);
    } else if (irq != NO_IRQ && !engine_get(cpu->engine, UC_ARM_REG_PRIMASK)) {
        run_handler(cpu, FIRST_IRQ + (uint32_t)irq);
    } else {
        if (irq != NO_IRQ)
            kit->stop_at = MIN(kit->stop_at, kit->now + MASKED_STEP_CYCLES);
        cpu->is_asleep = execute(cpu, engine_get(cpu->engine, UC_ARM_REG_PC));
    }
}

void m33_read_meters(const m33 *cpu, board_meters *meters)
{
    meters->drawing_instructions = cpu->instructions[ACCOUNT_DRAWING];
    meters->present_instructions = cpu->instructions[ACCOUNT_PRESENT];
    meters->planning_instructions = cpu->instructions[ACCOUNT_PLANNING];
    meters->longest_step_instructions = longest_step(cpu);
}
