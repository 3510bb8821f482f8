/* Apart from stopping the FLPR, the steps and their order are those of Nordic's start-up code. */
#include "nrf54lm20/startup.h"

#include "nrf54lm20/coprocessor.h"
#include "nrf54lm20/cpu.h"

#define PLL_FREQ 0x50120800U
#define DCDC_ENABLE 0x50120600U
#define KMU_STATUS 0x50049400U
#define ERRATUM_37 0x5005340CU
#define GLITCH_DETECTOR 0x5004E5A0U
#define FICR_TRIMS 0x00FFC400U
#define RESETREAS 0x5010E600U
#define CRYSTAL_START 0x5010E000U
#define PLL_START 0x5010E008U
#define CRYSTAL_STARTED 0x5010E100U
#define ICACHE_ENABLE 0xE0082404U
#define SCB_AIRCR 0xE000ED0CU
#define SCB_CPACR 0xE000ED88U
#define SCB_NSACR 0xE000ED8CU
#define TAMPC 0x500EF000U

enum {
    PLL_128_MHZ = 1,
    TRIM_COUNT = 64,
    TAMPC_LOCKED = 2,
    RESETREAS_PIN = 1 << 0,
    RESETREAS_WATCHDOGS = 3 << 1,
    RESETREAS_SOFT_OR_LOCKUP = 3 << 6,
    MOST_POLLS = 1000000, /* some tens of milliseconds */
    SYSTEM_VECTORS = 16,
};

/* From the linker script. */
extern uint32_t stack_bottom[], stack_top[];
extern uint32_t data_start[], data_end[], data_image[], bss_start[], bss_end[];

/* Without this the probe is locked out until the chip is erased. */
static void open_debug_access(void)
{
    static const uint16_t signals[] = {0x500, 0x508, 0x510, 0x518, 0x700};
    for (uint32_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        if (!(*reg(TAMPC + signals[i]) & TAMPC_LOCKED)) {
            *reg(TAMPC + signals[i]) = 0x50FA00F0;
            *reg(TAMPC + signals[i]) = 0x50FA0001;
        }
    }
}

static void apply_trims(void)
{
    for (uint32_t i = 0; i < TRIM_COUNT; i++) {
        const uint32_t address = *reg(FICR_TRIMS + 8 * i);
        if (address == 0 || address == UINT32_MAX)
            return;
        *reg(address) = *reg(FICR_TRIMS + 8 * i + 4);
    }
}

static reset_cause take_reset_cause(void)
{
    const uint32_t reasons = *reg(RESETREAS);
    *reg(RESETREAS) = reasons;
    if (reasons & RESETREAS_PIN)
        return RESET_BY_USER;
    if (reasons & RESETREAS_WATCHDOGS)
        return RESET_BY_WATCHDOG;
    if (reasons & RESETREAS_SOFT_OR_LOCKUP)
        return RESET_BY_FAULT;
    return reasons ? RESET_BY_USER : RESET_BY_POWER;
}

static void enable_fpu(void)
{
    *reg(SCB_NSACR) |= 3U << 10;
    *reg(SCB_CPACR) |= 0xFU << 20;
    __asm__ volatile("dsb; isb" ::: "memory");
}

/* The wait gives up in the end, since a map on a less exact clock is better than none. */
static void await_bit_0(uint32_t address, uint32_t value)
{
    for (uint32_t polls = 0; polls < MOST_POLLS && (*reg(address) & 1U) != value; polls++) {
    }
}

void on_reset(void)
{
    __asm__ volatile("msr msplim, %0" : : "r"(stack_bottom));
    /* The FLPR runs on through a debugger's reset, and could disturb any of the steps below. */
    coprocessor_stop();
    *reg(PLL_FREQ) = PLL_128_MHZ;
    (void)*reg(KMU_STATUS);
    *reg(ERRATUM_37) = 1;
    open_debug_access();
    apply_trims();
    const reset_cause cause = take_reset_cause();
    enable_fpu();
    *reg(GLITCH_DETECTOR) = 0;
    await_bit_0(KMU_STATUS, 0);
    *reg(ICACHE_ENABLE) = 1;
    *reg(DCDC_ENABLE) = 1;
    *reg(PLL_START) = 1;
    *reg(CRYSTAL_START) = 1;

    __builtin_memcpy(data_start, data_image, address_of(data_end) - address_of(data_start));
    __builtin_memset(bss_start, 0, address_of(bss_end) - address_of(bss_start));
    await_bit_0(CRYSTAL_STARTED, 1);
    firmware_run(cause);
}

/* A fault resets the chip, which has COM alternating again within milliseconds. This uses no stack,
 * as that may be what failed. */
static void on_fault(void)
{
    *reg(SCB_AIRCR) = 0x05FA0004;
    for (;;)
        cpu_finish_stores();
}

/* An interrupt that has no handler faults on its empty vector. */
__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*reset)(void);
    void (*faults[SYSTEM_VECTORS - 2])(void);
    void (*interrupts[IRQ_COUNT])(void);
} VECTORS = {
    stack_top,
    on_reset,
    {on_fault, on_fault, on_fault, on_fault, on_fault, on_fault},
    {
        [IRQ_UARTE20] = on_console_byte,
        [IRQ_UARTE21] = on_gps_byte,
        [IRQ_EGU20] = on_scan_done,
        [IRQ_TIMER21] = on_tick,
    },
};
