/* Takes each access to its register, and does what all peripherals do alike. */
#include <string.h>

#include "model/machine.h"

enum { FIRST_EVENT = 0x100, EVENT_BYTES = 0x80, INTENSET = 0x304, INTENCLR = 0x308 };

#define VPR_PERMISSIONS 0x50040530U

static const struct {
    const char *name;
    uint32_t base;
    uint32_t size;
    int32_t irq;
    const peripheral_kind *kind;
} PERIPHERALS[PERIPHERAL_COUNT] = {
    [PORT_2] = {"P2", 0x50050400, 0x200, NO_IRQ, &PORT_KIND},
    [PORT_1] = {"P1", 0x500D8200, 0x200, NO_IRQ, &PORT_KIND},
    [PORT_0] = {"P0", 0x5010A000, 0x200, NO_IRQ, &PORT_KIND},
    [SPIM_00] = {"SPIM00", 0x5004D000, 0x1000, 77, &SPIM_KIND},
    [TIMER_20] = {"TIMER20", 0x500CA000, 0x1000, 202, &TIMER_KIND},
    [TIMER_21] = {"TIMER21", 0x500CB000, 0x1000, 203, &TIMER_KIND},
    [UARTE_20] = {"UARTE20", 0x500C6000, 0x1000, 198, &UARTE_KIND},
    [UARTE_21] = {"UARTE21", 0x500C7000, 0x1000, 199, &UARTE_KIND},
    [WDT_31] = {"WDT31", 0x50109000, 0x1000, NO_IRQ, &WATCHDOG_KIND},
    [EGU_20] = {"EGU20", 0x500C9000, 0x1000, 201, &EGU_KIND},
    [GPIOTE_20] = {"GPIOTE20", 0x500DA000, 0x1000, NO_IRQ, &GPIOTE_KIND},
    [DPPIC_20] = {"DPPIC20", 0x500C2000, 0x1000, NO_IRQ, &DPPIC_KIND},
    [VPR_00] = {"VPR00", 0x5004C000, 0x1000, NO_IRQ, &VPR_KIND},
};

const char *peripheral_name(const peripheral *block)
{
    return PERIPHERALS[block->id].name;
}

void bus_reset(board *kit)
{
    for (peripheral_id id = 0; id < PERIPHERAL_COUNT; id++) {
        peripheral *block = &kit->blocks[id];
        *block = (peripheral){.id = id};
        for (const register_run *run = PERIPHERALS[id].kind->registers; run->count > 0; run++)
            memset(block->is_known + run->offset / 4, true, run->count);
        block->is_known[INTENSET / 4] = block->is_known[INTENCLR / 4] = PERIPHERALS[id].irq >= 0;
    }
    g_hash_table_remove_all(kit->system_words);
    memset(kit->enabled_irqs, 0, sizeof kit->enabled_irqs);
    kit->kmu_reads = 0;
    kit->is_fpu_on = kit->has_stopped_flpr = false;
}

static peripheral *find(board *kit, uint32_t address, uint32_t size, uint32_t *offset)
{
    if (size != 4 || address % 4 != 0)
        violation(kit, "the register at 0x%08X was not accessed as a word", address);
    for (peripheral_id id = 0; id < PERIPHERAL_COUNT; id++) {
        *offset = address - PERIPHERALS[id].base;
        if (*offset >= PERIPHERALS[id].size || !kit->blocks[id].is_known[*offset / 4])
            continue;
        if (id == VPR_00 && system_word(kit, VPR_PERMISSIONS) != 0x30)
            violation(kit, "VPR00 was used at its secure address before the SPU allowed that");
        return &kit->blocks[id];
    }
    return NULL;
}

uint32_t bus_read(board *kit, uint32_t address, uint32_t size)
{
    uint32_t offset = 0;
    uint32_t value = 0;
    peripheral *block = find(kit, address, size, &offset);
    if (!block) {
        if (!system_read(kit, address, &value))
            violation(kit, "a read of the unknown register at 0x%08X", address);
        return value;
    }
    if (PERIPHERALS[block->id].kind->read)
        PERIPHERALS[block->id].kind->read(kit, block, offset);
    return REG(block, offset);
}

void bus_write(board *kit, uint32_t address, uint32_t size, uint32_t value)
{
    uint32_t offset = 0;
    peripheral *block = find(kit, address, size, &offset);
    if (!block) {
        if (!system_write(kit, address, value))
            violation(kit, "a write to the unknown register at 0x%08X", address);
        return;
    }
    REG(block, offset) = value;
    if (offset == INTENSET)
        block->enabled_events |= value;
    else if (offset == INTENCLR)
        block->enabled_events &= ~value;
    else if (offset - FIRST_EVENT < EVENT_BYTES && value == 0)
        block->events &= ~(1U << (offset - FIRST_EVENT) / 4);
    else if (PERIPHERALS[block->id].kind->write)
        PERIPHERALS[block->id].kind->write(kit, block, offset, value);
}

void raise_event(board *kit, peripheral *block, uint32_t offset)
{
    REG(block, offset) = 1;
    block->events |= 1U << (offset - FIRST_EVENT) / 4;
    if (block->events & block->enabled_events)
        kit->stop_at = MIN(kit->stop_at, kit->now);
}

int32_t pending_irq(const board *kit)
{
    int32_t lowest = NO_IRQ;
    for (peripheral_id id = 0; id < PERIPHERAL_COUNT; id++) {
        const int32_t irq = PERIPHERALS[id].irq;
        if (kit->blocks[id].events & kit->blocks[id].enabled_events &&
            kit->enabled_irqs[irq / 32] >> irq % 32 & 1U && (lowest == NO_IRQ || irq < lowest))
            lowest = irq;
    }
    return lowest;
}

/* The buffer's size is in MAXCNT, which is the register after its pointer. */
uint8_t *dma_buffer(board *kit, const peripheral *block, uint32_t pointer_offset)
{
    const uint32_t start = REG(block, pointer_offset) - RAM_BASE;
    const uint32_t size = REG(block, pointer_offset + 4);
    if (size <= UINT16_MAX && start <= RAM_BYTES - size)
        return kit->ram + start;
    violation(kit, "%s: a DMA buffer of %u bytes at 0x%08X is not in RAM", peripheral_name(block),
              size, REG(block, pointer_offset));
    return NULL;
}
