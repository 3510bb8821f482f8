#include "nrf54lm20/coprocessor.h"

#include "nrf54lm20/cpu.h"

#define VPR00_PERMISSIONS 0x50040530U

enum { SECURE = 0x30, DEBUG_MODULE_RESET = 3 };

/* These come from flpr_image.S and the linker script. */
extern const uint8_t flpr_image[], flpr_image_end[];
extern uint8_t flpr_memory[];

/* Clearing CPURUN alone does not stop it. It takes a reset through its debug module. */
void coprocessor_stop(void)
{
    *reg(VPR00_PERMISSIONS) = SECURE;
    *reg(VPR00 + VPR_CPURUN) = 0;
    *reg(VPR00 + VPR_DMCONTROL) = DEBUG_MODULE_RESET;
    *reg(VPR00 + VPR_DMCONTROL) = 0;
}

void coprocessor_start(void)
{
    __builtin_memcpy(flpr_memory, flpr_image, address_of(flpr_image_end) - address_of(flpr_image));
    cpu_finish_stores();
    *reg(VPR00 + VPR_INITPC) = address_of(flpr_memory);
    *reg(VPR00 + VPR_CPURUN) = 1;
}
