#include "host/os/parallel.h"

#include <glib.h>
#include <stdatomic.h>

typedef struct {
    obc_task task;
    void *context;
    size_t count;
    atomic_size_t next_index;
    atomic_uint next_worker;
} work;

static void run_tasks(work *shared, uint32_t worker)
{
    for (size_t index = 0; (index = atomic_fetch_add(&shared->next_index, 1)) < shared->count;)
        shared->task(shared->context, index, worker);
}

static void *run_helper(void *context)
{
    work *shared = context;
    run_tasks(shared, atomic_fetch_add(&shared->next_worker, 1));
    return NULL;
}

void obc_parallel_for(uint32_t jobs, size_t count, obc_task task, void *context)
{
    work shared = {task, context, count, 0, 1};
    g_autoptr(GPtrArray) helpers = g_ptr_array_new();
    for (size_t i = 1; i < MIN(jobs, count); i++) {
        /* If the system refuses another thread, the threads that did start do all the work. */
        GThread *helper = g_thread_try_new(NULL, run_helper, &shared, NULL);
        if (helper)
            g_ptr_array_add(helpers, helper);
    }
    run_tasks(&shared, 0);
    for (guint i = 0; i < helpers->len; i++)
        g_thread_join(helpers->pdata[i]);
}
