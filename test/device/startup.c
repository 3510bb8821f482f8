/* Just enough start-up for QEMU's MPS2 board; newlib's semihosting does the rest. */
#include <stdint.h>

#define STACK_TOP 0x38200000U
#define COPROCESSOR_ACCESS 0xE000ED88U

void newlib_start(void) __asm__("_start");

static void reset(void)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): a register */
    *(volatile uint32_t *)COPROCESSOR_ACCESS |= 0xFU << 20;
    __asm__ volatile("dsb; isb");
    newlib_start();
}

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t stack_top;
    void (*reset)(void);
} vectors = {STACK_TOP, reset};
