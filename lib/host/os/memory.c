#include "host/os/memory.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "host/os/temporary.h"

int obc_out_of_memory_status = EXIT_FAILURE;

void obc_out_of_memory(void)
{
    obc_temporary_remove_all();
    /* These calls take no memory and no lock, either of which another thread may hold. */
    const char *const parts[] = {isatty(STDERR_FILENO) ? "\r\033[K" : "",
                                 program_invocation_short_name,
                                 ": error: out of memory; free some, or ask for less at once\n"};
    for (size_t i = 0;
         i < G_N_ELEMENTS(parts) && write(STDERR_FILENO, parts[i], strlen(parts[i])) >= 0;)
        i++;
    _exit(obc_out_of_memory_status);
}
