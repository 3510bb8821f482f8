#include "host/os/memory.h"

#include <stdio.h>
#include <unistd.h>

#include "host/os/temporary.h"

void obc_out_of_memory(void)
{
    obc_temporary_remove_all();
    fprintf(stderr, "%s: error: out of memory; free some, or ask for less at once\n",
            g_get_prgname());
    _exit(EXIT_FAILURE);
}
