/* The thread that builds a map's scenes. One thread of the host calls these. */
#ifndef OBC_GPU_WORKER_H
#define OBC_GPU_WORKER_H

#include "gpu/build.h"

typedef struct obc_gl_worker obc_gl_worker;

/* `has_finished`, unless NULL, is called on the worker's thread. */
obc_gl_worker *obc_gl_worker_new(obc_gl_atlas *atlas, void (*has_finished)(void *context),
                                 void *context);

/* Cancels what is pending or under way. */
void obc_gl_worker_free(obc_gl_worker *worker);

/* Replaces a request that has not started. Copies the scene's styles. The very first is built
 * before this returns, as are all where no thread can be started. */
void obc_gl_worker_request(obc_gl_worker *worker, const obc_gl_plan *plan, const obc_scene *scene);

/* The newest finished mesh, or NULL. */
obc_gl_mesh *obc_gl_worker_take(obc_gl_worker *worker);

/* Takes a mesh back, to use its memory again. */
void obc_gl_worker_recycle(obc_gl_worker *worker, obc_gl_mesh *mesh);

void obc_gl_worker_wait(obc_gl_worker *worker);

#endif
