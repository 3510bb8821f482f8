/* The FLPR's program and mailbox lie at the top of RAM, below the reserved words at 0x2007FD40.
 * A debugger's reset does not stop the FLPR, and flashers load their own code at the bottom of RAM,
 * so the two would overwrite each other there. */
MEMORY
{
    RRAM (rx) : ORIGIN = 0x00000000, LENGTH = 0x1FD000
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 500K
    FLPR (rwx) : ORIGIN = 0x2007D000, LENGTH = 0x1000
    MAILBOX (rw) : ORIGIN = 0x2007E000, LENGTH = 0x200
}

ram_start = ORIGIN(RAM);
flpr_memory = ORIGIN(FLPR);
mailbox = ORIGIN(MAILBOX);
