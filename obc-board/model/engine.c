#include "model/engine.h"

#define PROCESSOR_REGISTERS 0xE0000000U
#define WINDOW_BYTES 0x10000000U

static uint64_t read_peripheral(uc_engine *engine, uint64_t offset, unsigned size, void *kit)
{
    (void)engine;
    return bus_read(kit, ENGINE_PERIPHERALS + (uint32_t)offset, size);
}

static void write_peripheral(uc_engine *engine, uint64_t offset, unsigned size, uint64_t value,
                             void *kit)
{
    (void)engine;
    bus_write(kit, ENGINE_PERIPHERALS + (uint32_t)offset, size, (uint32_t)value);
}

static uint64_t read_processor(uc_engine *engine, uint64_t offset, unsigned size, void *kit)
{
    return read_peripheral(engine, offset + PROCESSOR_REGISTERS - ENGINE_PERIPHERALS, size, kit);
}

static void write_processor(uc_engine *engine, uint64_t offset, unsigned size, uint64_t value,
                            void *kit)
{
    write_peripheral(engine, offset + PROCESSOR_REGISTERS - ENGINE_PERIPHERALS, size, value, kit);
}

static bool on_bad_access(uc_engine *engine, uc_mem_type type, uint64_t address, int size,
                          int64_t value, void *context)
{
    (void)engine;
    (void)size;
    (void)value;
    board *kit = context;
    const bool is_store = type == UC_MEM_WRITE_UNMAPPED || type == UC_MEM_WRITE_PROT;
    violation(kit, "%s 0x%08X, where there is no such memory",
              is_store ? "a store to" : "a load from", (uint32_t)address);
    return false;
}

void engine_hook(uc_engine *engine, uc_hook_type type, engine_callback callback, void *context,
                 uint32_t first, uint32_t last)
{
    uc_hook hook = 0;
    const union {
        engine_callback function;
        void *pointer;
    } pun = {callback};
    uc_hook_add(engine, &hook, (int)type, pun.pointer, context, first, last);
}

uc_engine *engine_open(board *kit, uc_arch architecture, uc_mode mode, int cpu_model,
                       uc_cb_mmio_write_t write)
{
    uc_engine *engine = NULL;
    const uc_err status = uc_open(architecture, mode, &engine);
    if (status != UC_ERR_OK)
        g_error("Unicorn: %s", uc_strerror(status));
    uc_ctl_set_cpu_model(engine, cpu_model);
    uc_mem_map_ptr(engine, RAM_BASE, RAM_BYTES, UC_PROT_ALL, kit->ram);
    uc_mmio_map(engine, ENGINE_PERIPHERALS, WINDOW_BYTES, read_peripheral, kit,
                write ? write : write_peripheral, kit);
    engine_hook(engine, UC_HOOK_MEM_INVALID, (engine_callback)on_bad_access, kit, 1, 0);
    return engine;
}

void engine_map_processor_registers(uc_engine *engine, board *kit)
{
    uc_mmio_map(engine, PROCESSOR_REGISTERS, WINDOW_BYTES, read_processor, kit, write_processor,
                kit);
}
