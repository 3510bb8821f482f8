#include "shards/advice.h"

#include <stdint.h>
#include <sys/stat.h>
#include <unistd.h>

#include "host/os/message.h"
#include "host/os/path.h"

/* A PBF file has a node for about every 8 bytes, and a whole build needs 23 bytes for each. */
enum { BYTES_PER_PBF_BYTE = 3 };

/* It lies at the top of a clone, or among the installed files. */
static char *workflow_word(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *top =
        g_canonicalize_filename("../..", program ? program : "/usr/bin/obcm-build");
    g_autofree char *own = g_build_filename(top, "workflow", NULL);
    g_autofree char *path = g_build_filename(
        top, g_file_test(own, G_FILE_TEST_IS_DIR) ? "" : "share/obc", "workflow/Snakefile", NULL);
    return obc_shell_word(path);
}

void steps_advise(const char *input_path, const char *output_path)
{
    const uint64_t memory_bytes = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)getpagesize();
    struct stat status;
    if (!obc_path_has_ending(input_path, ".pbf") || stat(input_path, &status) != 0 ||
        (uint64_t)status.st_size * BYTES_PER_PBF_BYTE < memory_bytes)
        return;
    g_autofree char *needed = g_format_size((uint64_t)status.st_size * BYTES_PER_PBF_BYTE);
    g_autofree char *had = g_format_size(memory_bytes);
    g_autofree char *input = obc_shell_word(input_path);
    g_autofree char *output = obc_shell_word(output_path);
    g_autofree char *workflow = workflow_word();
    obc_warn("%s needs about %s of memory, and this machine has %s; build it in shards with "
             "snakemake -s %s -c all --config input=%s output=%s",
             input_path, needed, had, workflow, input, output);
}
