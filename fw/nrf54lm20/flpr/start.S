/* The first byte of the FLPR's program is its entry. */
    .section .entry, "ax"
    .globl flpr_entry
flpr_entry:
    la sp, flpr_stack_top
    j flpr_run
