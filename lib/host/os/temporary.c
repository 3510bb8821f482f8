/* The signals are blocked everywhere and taken by one thread, which can then clean up with
 * ordinary code. */
#include "host/os/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <pthread.h>
#include <signal.h>

static GRecMutex lock;
static GSList *paths;
static sigset_t guarded;

static void remove_path(const char *path)
{
    /* After a signal, workers may still be adding files to a folder. */
    while (g_remove(path) != 0 && errno == ENOTEMPTY) {
        g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
        bool has_shrunk = false;
        for (const char *name = NULL; folder && (name = g_dir_read_name(folder));) {
            g_autofree char *file = g_build_filename(path, name, NULL);
            has_shrunk |= g_unlink(file) == 0;
        }
        if (!has_shrunk)
            return;
    }
}

void obc_temporary_remove_all(void)
{
    g_rec_mutex_lock(&lock);
    for (const GSList *entry = paths; entry; entry = entry->next)
        remove_path(entry->data);
    obc_show_status("");
}

static void *wait_for_signal(void *unused)
{
    (void)unused;
    int number = 0;
    if (sigwait(&guarded, &number) != 0)
        return NULL;
    obc_temporary_remove_all();
    pthread_sigmask(SIG_UNBLOCK, &guarded, NULL);
    raise(number);
    return NULL;
}

void obc_temporary_guard_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigemptyset(&guarded);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        /* One that the parent ignores, as nohup does, stays ignored. */
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&guarded, numbers[i]);
    }
    /* A file size limit then fails the write, like a full disk, instead of killing us. */
    signal(SIGXFSZ, SIG_IGN);

    pthread_t thread;
    pthread_sigmask(SIG_BLOCK, &guarded, NULL);
    if (pthread_create(&thread, NULL, wait_for_signal, NULL) == 0)
        pthread_detach(thread);
    else
        pthread_sigmask(SIG_UNBLOCK, &guarded, NULL);
}

static char *create(const char *parent, int *descriptor)
{
    g_autofree char *path = g_build_filename(parent, ".obc-XXXXXX", NULL);
    G_GNUC_UNUSED g_autoptr(GRecMutexLocker) locked = g_rec_mutex_locker_new(&lock);
    if (descriptor)
        *descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0666);
    if (descriptor ? *descriptor < 0 : !g_mkdtemp(path))
        return NULL;
    paths = g_slist_prepend(paths, path);
    return g_steal_pointer(&path);
}

char *obc_temporary_file(const char *folder, int *descriptor)
{
    return create(folder, descriptor);
}

char *obc_temporary_folder(const char *parent)
{
    return create(parent, NULL);
}

void obc_temporary_remove(char *path)
{
    if (!path)
        return;
    G_GNUC_UNUSED g_autoptr(GRecMutexLocker) locked = g_rec_mutex_locker_new(&lock);
    remove_path(path);
    paths = g_slist_remove(paths, path);
    g_free(path);
}

void obc_temporary_hold_signals(void)
{
    g_rec_mutex_lock(&lock);
}

void obc_temporary_release_signals(void)
{
    g_rec_mutex_unlock(&lock);
}
