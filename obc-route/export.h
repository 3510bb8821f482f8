/* The file of -o, in the format that its name asks for. */
#ifndef OBC_ROUTE_EXPORT_H
#define OBC_ROUTE_EXPORT_H

#include "host/os/output.h"
#include "planner.h"

typedef struct {
    const char *path;
    obc_file_kind kind;
    obc_outputs *outputs;
    FILE *file;
} route_export;

/* Call it once the inputs are open. With a NULL path, none of these does anything. */
bool export_open(route_export *export, const char *path, GError **error);
void export_write(const route_export *export, const finished_plan *plan);
bool export_commit(const route_export *export, GError **error);

void export_clear(route_export *export);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(route_export, export_clear)

#endif
