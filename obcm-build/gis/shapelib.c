#include "gis/shapelib.h"

#include "host/os/output.h"

static SAFile open_in_any_case(const char *path, const char *access)
{
    SAHooks plain;
    SASetupDefaultHooks(&plain);
    const char *ending = strrchr(path, '.');
    g_autofree char *found = ending ? shapefile_sibling(path, ending) : NULL;
    if (found)
        obc_input_protect(found);
    return found ? plain.FOpen(found, access) : NULL;
}

/* Shapelib's own messages are dropped. Our callers see the failure, and name the file and the
 * remedy. */
static void ignore_message(const char *message)
{
    (void)message;
}

SAHooks shapelib_hooks(void)
{
    SAHooks hooks;
    SASetupDefaultHooks(&hooks);
    hooks.FOpen = open_in_any_case;
    hooks.Error = ignore_message;
    return hooks;
}
