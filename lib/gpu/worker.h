/* The thread that builds a map's scenes. Only one of the host's threads may call these
 * functions. */
#ifndef OBC_GPU_WORKER_H
#define OBC_GPU_WORKER_H

#include "gpu/build.h"

typedef struct obc_gl_worker obc_gl_worker;

/* `has_finished`, unless NULL, is called on the worker's thread. */
obc_gl_worker *obc_gl_worker_new(obc_gl_atlas *atlas, void (*has_finished)(void *context),
                                 void *context);

/* This cancels any build that is pending or under way. */
void obc_gl_worker_free(obc_gl_worker *worker);

/* Asks for a build, in place of any request that has not started, and copies the scene's styles.
 * The very first build is done before this returns. So is every build if no thread can be
 * started. */
void obc_gl_worker_request(obc_gl_worker *worker, const obc_gl_plan *plan, const obc_scene *scene);

/* Returns the newest finished mesh, or NULL if there is none. */
obc_gl_mesh *obc_gl_worker_take(obc_gl_worker *worker);

/* Takes a mesh back, to use its memory again. */
void obc_gl_worker_recycle(obc_gl_worker *worker, obc_gl_mesh *mesh);

void obc_gl_worker_wait(obc_gl_worker *worker);

#endif
