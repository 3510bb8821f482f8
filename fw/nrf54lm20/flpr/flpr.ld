/* The FLPR's program, which the M33 copies to RAM. */
INCLUDE memory.ld
ENTRY(flpr_entry)

PHDRS { all PT_LOAD FLAGS(5); }

SECTIONS
{
    .text : { KEEP(*(.entry)) *(.text* .rodata* .data*) } > FLPR :all
    .bss (NOLOAD) : { *(.bss*) } > FLPR :NONE
    flpr_stack_top = ORIGIN(FLPR) + LENGTH(FLPR);
    ASSERT(flpr_stack_top - . >= 128, "the FLPR's program leaves it no stack")
}
