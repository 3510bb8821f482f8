/* The Cortex-M33 itself, and its interrupts. All have one priority, so none interrupts another. */
#ifndef FW_NRF54LM20_CPU_H
#define FW_NRF54LM20_CPU_H

#include "nrf54lm20/registers.h"

#define CPU_CYCLES_PER_US 128
#define NVIC_ISER 0xE000E100U

static inline void cpu_finish_stores(void)
{
    __asm__ volatile("dsb" ::: "memory");
}

static inline void cpu_mask_interrupts(void)
{
    __asm__ volatile("cpsid i" ::: "memory");
}

static inline void cpu_unmask_interrupts(void)
{
    __asm__ volatile("cpsie i" ::: "memory");
}

static inline void cpu_sleep(void)
{
    __asm__ volatile("dsb; wfi" ::: "memory");
}

static inline void interrupt_on_event(irq number, uint32_t block, uint32_t event)
{
    *reg(block + INTENSET) = 1U << (event - FIRST_EVENT) / 4;
    *reg(NVIC_ISER + (uint32_t)number / 32 * 4) = 1U << (uint32_t)number % 32;
}

/* Without the read, the handler could return before the store lands, and be entered again. */
static inline void clear_event(uint32_t block, uint32_t event)
{
    *reg(block + event) = 0;
    (void)*reg(block + event);
}

#endif
