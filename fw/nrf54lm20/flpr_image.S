/* The FLPR's program, as data. */
    .section .rodata.flpr_image, "a"
    .balign 4
    .globl flpr_image, flpr_image_end
flpr_image:
    .incbin "flpr.bin"
flpr_image_end:
