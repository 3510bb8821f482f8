/* Runs numbered tasks on several threads. */
#ifndef OBC_HOST_OS_PARALLEL_H
#define OBC_HOST_OS_PARALLEL_H

#include <stddef.h>
#include <stdint.h>

/* `worker` is a number below `jobs`. Two tasks with the same number never run at once, so it can
 * index memory that belongs to one thread. */
typedef void (*obc_task)(void *context, size_t index, uint32_t worker);

/* Starts tasks in order and returns when all are done. The calling thread is worker 0. */
void obc_parallel_for(uint32_t jobs, size_t count, obc_task task, void *context);

#endif
