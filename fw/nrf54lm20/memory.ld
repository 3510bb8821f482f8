/* The firmware keeps to the first 320 KiB of RAM. What follows, up to the reserved words at
 * 0x2007FD40, is free for whoever builds on it. */
MEMORY
{
    RRAM (rx) : ORIGIN = 0x00000000, LENGTH = 0x1FD000
    FLPR (rwx) : ORIGIN = 0x20000000, LENGTH = 0x780
    MAILBOX (rw) : ORIGIN = 0x20000780, LENGTH = 0x180
    RAM (rw) : ORIGIN = 0x20000900, LENGTH = 320K - 0x900
}

flpr_memory = ORIGIN(FLPR);
mailbox = ORIGIN(MAILBOX);
