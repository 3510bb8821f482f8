/* The M33's program. There is no heap, so linking malloc fails for want of _sbrk. */
INCLUDE memory.ld
ENTRY(on_reset)

STACK_BYTES = 8K;

SECTIONS
{
    .text : { KEEP(*(.vectors)) *(.text* .rodata*) . = ALIGN(4); } > RRAM
    .ARM.exidx : { *(.ARM.exidx*) } > RRAM

    .stack (NOLOAD) : ALIGN(8) { stack_bottom = .; . += STACK_BYTES; stack_top = .; } > RAM
    .data : { data_start = .; *(.data*) . = ALIGN(4); data_end = .; } > RAM AT > RRAM
    data_image = LOADADDR(.data);
    .bss (NOLOAD) : { bss_start = .; *(.bss* COMMON) . = ALIGN(4); bss_end = .; } > RAM AT > RAM
}
