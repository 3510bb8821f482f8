/* The single registers of start-up and of the processor, and the check that start-up is whole. */
#include "model/machine.h"

#define KMU_STATUS 0x50049400U
#define RESETREAS 0x5010E600U
#define CRYSTAL_START 0x5010E000U
#define PLL_START 0x5010E008U
#define CRYSTAL_STARTED 0x5010E100U
#define NVIC_ISER 0xE000E100U
#define AIRCR 0xE000ED0CU
#define CPACR 0xE000ED88U
#define NSACR 0xE000ED8CU
#define TAMPC 0x500EF000U
#define VPR_PERMISSIONS 0x50040530U

enum { KMU_BUSY_READS = 3, TRIMS_AT = 0x400 };

/* The last two stand in for the trims, whose addresses differ from chip to chip. */
static const struct {
    uint32_t address;
    uint32_t value;
    const char *step;
} STEPS[] = {
    {0x50120800, 1, "choosing 128 MHz"},
    {0x5005340C, 1, "erratum 37"},
    {TAMPC + 0x500, 0x50FA0001, "opening debug access"},
    {TAMPC + 0x508, 0x50FA0001, "opening debug access"},
    {TAMPC + 0x510, 0x50FA0001, "opening debug access"},
    {TAMPC + 0x518, 0x50FA0001, "opening debug access"},
    {TAMPC + 0x700, 0x50FA0001, "opening debug access"},
    {0x5004E5A0, 0, "turning off the glitch detector"},
    {0xE0082404, 1, "turning on the instruction cache"},
    {0x50120600, 1, "turning on the DC/DC converter"},
    {PLL_START, 1, "starting the PLL"},
    {CRYSTAL_START, 1, "starting the crystal"},
    {0x50120F00, 0x1234, "applying the trims"},
    {0x50120F04, 0x5678, "applying the trims"},
};

void system_fill_ficr(uint32_t *page)
{
    uint32_t *trim = page + TRIMS_AT / 4;
    for (size_t i = G_N_ELEMENTS(STEPS) - 2; i < G_N_ELEMENTS(STEPS); i++) {
        *trim++ = STEPS[i].address;
        *trim++ = STEPS[i].value;
    }
    *trim = UINT32_MAX;
}

uint32_t system_word(const board *kit, uint32_t address)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(kit->system_words, GUINT_TO_POINTER(address)));
}

static bool is_plain_word(uint32_t address)
{
    for (size_t i = 0; i < G_N_ELEMENTS(STEPS); i++) {
        if (STEPS[i].address == address)
            return true;
    }
    return address == CPACR || address == NSACR || address == VPR_PERMISSIONS;
}

bool system_read(board *kit, uint32_t address, uint32_t *value)
{
    if (address == KMU_STATUS)
        *value = ++kit->kmu_reads <= KMU_BUSY_READS;
    else if (address == RESETREAS)
        *value = kit->reset_reasons;
    else if (address == CRYSTAL_STARTED)
        *value = system_word(kit, CRYSTAL_START);
    else if (is_plain_word(address))
        *value = system_word(kit, address);
    else
        return false;
    return true;
}

bool system_write(board *kit, uint32_t address, uint32_t value)
{
    if (address == RESETREAS) {
        kit->reset_reasons &= ~value;
    } else if (address == AIRCR && value == 0x05FA0004) {
        kit->reset_request = SOFT_RESET;
        kit->stop_at = kit->now;
    } else if (address - NVIC_ISER < sizeof kit->enabled_irqs) {
        kit->enabled_irqs[(address - NVIC_ISER) / 4] |= value;
    } else if (is_plain_word(address)) {
        if (address != VPR_PERMISSIONS && !kit->has_stopped_flpr)
            violation(kit, "start-up did not stop the FLPR first");
        if (address == CRYSTAL_START && !system_word(kit, PLL_START))
            violation(kit, "the crystal was started before the PLL (erratum 39)");
        /* A signal of the TAMPC ignores its value until its protection is cleared. */
        if (address - TAMPC >= 0x1000 || value == 0x50FA00F0 || system_word(kit, address))
            g_hash_table_insert(kit->system_words, GUINT_TO_POINTER(address),
                                GUINT_TO_POINTER(value));
        kit->is_fpu_on = (system_word(kit, CPACR) >> 20 & 0xFU) == 0xF;
    } else {
        return false;
    }
    return true;
}

void system_check_start_up(board *kit)
{
    for (size_t i = 0; i < G_N_ELEMENTS(STEPS); i++) {
        if (!g_hash_table_contains(kit->system_words, GUINT_TO_POINTER(STEPS[i].address)) ||
            system_word(kit, STEPS[i].address) != STEPS[i].value)
            violation(kit, "start-up left out %s", STEPS[i].step);
    }
    if (kit->kmu_reads <= KMU_BUSY_READS)
        violation(kit, "start-up left out waiting for the KMU");
}
