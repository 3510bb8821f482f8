/* This uses POSIX threads rather than GLib's, because ThreadSanitizer cannot see GLib's locks. */
#include "gpu/worker.h"

#include <pthread.h>

typedef enum { THREAD_NOT_NEEDED, THREAD_WANTED, THREAD_RUNNING } thread_state;

struct obc_gl_worker {
    obc_gl_builder *builder;
    void (*has_finished)(void *context);
    void *context;
    thread_state state;
    pthread_t thread;
    atomic_bool is_closing;

    pthread_mutex_t lock; /* guards all the fields below */
    pthread_cond_t has_changed;
    obc_gl_layout pending; /* a request waits here if its styles are set */
    bool is_building;
    obc_gl_mesh *finished;
    obc_gl_mesh *spare;
};

obc_gl_worker *obc_gl_worker_new(obc_gl_atlas *atlas, void (*has_finished)(void *context),
                                 void *context)
{
    obc_gl_worker *worker = g_new0(obc_gl_worker, 1);
    worker->builder = obc_gl_builder_new(atlas);
    worker->has_finished = has_finished;
    worker->context = context;
    pthread_mutex_init(&worker->lock, NULL);
    pthread_cond_init(&worker->has_changed, NULL);
    return worker;
}

/* The caller of this function, and of the next, must hold the lock. */
static void keep_as_spare(obc_gl_worker *worker, obc_gl_mesh *mesh)
{
    if (!mesh)
        return;
    obc_gl_layout_clear(&mesh->layout);
    obc_gl_mesh_free(worker->spare);
    worker->spare = mesh;
}

static void build_pending(obc_gl_worker *worker)
{
    obc_gl_mesh *mesh = worker->spare ? g_steal_pointer(&worker->spare) : g_new0(obc_gl_mesh, 1);
    mesh->layout = worker->pending;
    worker->pending = (obc_gl_layout){0};
    worker->is_building = true;
    pthread_mutex_unlock(&worker->lock);
    obc_gl_build(worker->builder, mesh, &worker->is_closing);
    pthread_mutex_lock(&worker->lock);
    keep_as_spare(worker, worker->finished);
    worker->finished = mesh;
}

static void *keep_building(void *context)
{
    obc_gl_worker *worker = context;
    pthread_mutex_lock(&worker->lock);
    while (!worker->is_closing) {
        if (!worker->pending.styles) {
            pthread_cond_wait(&worker->has_changed, &worker->lock);
            continue;
        }
        build_pending(worker);
        pthread_mutex_unlock(&worker->lock);
        if (worker->has_finished && !worker->is_closing)
            worker->has_finished(worker->context);
        pthread_mutex_lock(&worker->lock);
        worker->is_building = false;
        pthread_cond_broadcast(&worker->has_changed);
    }
    pthread_mutex_unlock(&worker->lock);
    return NULL;
}

void obc_gl_worker_request(obc_gl_worker *worker, const obc_gl_plan *plan, const obc_scene *scene)
{
    pthread_mutex_lock(&worker->lock);
    obc_gl_layout_clear(&worker->pending);
    worker->pending = (obc_gl_layout){.plan = *plan, .styles = obc_gl_copy_scene(scene)};
    if (worker->state == THREAD_WANTED &&
        pthread_create(&worker->thread, NULL, keep_building, worker) == 0)
        worker->state = THREAD_RUNNING;
    if (worker->state != THREAD_RUNNING) {
        build_pending(worker);
        worker->is_building = false;
        worker->state = THREAD_WANTED;
    }
    pthread_cond_broadcast(&worker->has_changed);
    pthread_mutex_unlock(&worker->lock);
}

obc_gl_mesh *obc_gl_worker_take(obc_gl_worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    obc_gl_mesh *mesh = g_steal_pointer(&worker->finished);
    pthread_mutex_unlock(&worker->lock);
    return mesh;
}

void obc_gl_worker_recycle(obc_gl_worker *worker, obc_gl_mesh *mesh)
{
    pthread_mutex_lock(&worker->lock);
    keep_as_spare(worker, mesh);
    pthread_mutex_unlock(&worker->lock);
}

void obc_gl_worker_wait(obc_gl_worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    while (worker->pending.styles || worker->is_building)
        pthread_cond_wait(&worker->has_changed, &worker->lock);
    pthread_mutex_unlock(&worker->lock);
}

void obc_gl_worker_free(obc_gl_worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    worker->is_closing = true;
    pthread_cond_broadcast(&worker->has_changed);
    pthread_mutex_unlock(&worker->lock);
    if (worker->state == THREAD_RUNNING)
        pthread_join(worker->thread, NULL);
    obc_gl_layout_clear(&worker->pending);
    obc_gl_mesh_free(worker->finished);
    obc_gl_mesh_free(worker->spare);
    obc_gl_builder_free(worker->builder);
    pthread_cond_destroy(&worker->has_changed);
    pthread_mutex_destroy(&worker->lock);
    g_free(worker);
}
