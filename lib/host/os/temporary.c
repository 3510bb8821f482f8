/* Signals from outside are blocked in every thread and received by one, which can then clean up
 * with ordinary code. A program holds a lock on each of its folders, so an unlocked folder is
 * stale. */
#include "host/os/temporary.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    char *path;
    DIR *entries; /* NULL for a folder that is removed only if it is empty */
} temporary;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static GSList *temporaries; /* newest first */
static sigset_t guarded;

static void remove_folder(const temporary *folder)
{
    /* After a signal, other threads may still be adding files, so one pass may not empty the
     * folder. */
    for (bool has_shrunk = true; has_shrunk && rmdir(folder->path) != 0 && folder->entries;) {
        has_shrunk = false;
        rewinddir(folder->entries);
        for (const struct dirent *entry = NULL; (entry = readdir(folder->entries));)
            has_shrunk |= unlinkat(dirfd(folder->entries), entry->d_name, 0) == 0;
    }
}

void obc_temporary_remove_all(void)
{
    /* Another thread may have lowered this limit, to confine a library. */
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    pthread_mutex_lock(&lock);
    for (const GSList *entry = temporaries; entry; entry = entry->next)
        remove_folder(entry->data);
}

static void *wait_for_signal(void *unused)
{
    (void)unused;
    int number = 0;
    if (sigwait(&guarded, &number) != 0)
        return NULL;
    obc_show_status("");
    obc_temporary_remove_all();
    pthread_sigmask(SIG_UNBLOCK, &guarded, NULL);
    raise(number);
    return NULL;
}

/* SIGPIPE goes to the thread that wrote. No thread writes while it holds the lock, so this handler
 * can take the lock safely. */
static void end_on_broken_pipe(int number)
{
    obc_temporary_remove_all();
    signal(number, SIG_DFL);
    raise(number);
}

/* A signal that the parent ignores, as nohup does, stays ignored. */
static bool is_ignored(int number)
{
    struct sigaction action;
    return sigaction(number, NULL, &action) != 0 || action.sa_handler == SIG_IGN;
}

void obc_temporary_guard_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigemptyset(&guarded);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        if (!is_ignored(numbers[i]))
            sigaddset(&guarded, numbers[i]);
    }
    if (!is_ignored(SIGPIPE))
        sigaction(SIGPIPE, &(struct sigaction){.sa_handler = end_on_broken_pipe}, NULL);
    /* A file size limit then fails the write, like a full disk, instead of killing us. */
    signal(SIGXFSZ, SIG_IGN);

    pthread_t thread;
    pthread_sigmask(SIG_BLOCK, &guarded, NULL);
    if (pthread_create(&thread, NULL, wait_for_signal, NULL) == 0)
        pthread_detach(thread);
    else
        pthread_sigmask(SIG_UNBLOCK, &guarded, NULL);
}

static DIR *open_folder(const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    return descriptor < 0 ? NULL : fdopendir(descriptor);
}

static void remove_stale_folders(const char *parent, const char *prefix)
{
    g_autoptr(GDir) names = g_dir_open(parent, 0, NULL);
    for (const char *name = NULL; names && (name = g_dir_read_name(names));) {
        if (!g_str_has_prefix(name, prefix))
            continue;
        g_autofree char *path = g_build_filename(parent, name, NULL);
        const temporary folder = {path, open_folder(path)};
        if (folder.entries && flock(dirfd(folder.entries), LOCK_EX | LOCK_NB) == 0)
            remove_folder(&folder);
        if (folder.entries)
            closedir(folder.entries);
    }
}

/* All allocation is done before the lock is taken, because running out of memory takes the lock
 * too. */
static char *remember(char *path, DIR *entries)
{
    GSList *link = g_slist_prepend(NULL, g_memdup2(&(temporary){path, entries}, sizeof(temporary)));
    pthread_mutex_lock(&lock);
    temporaries = g_slist_concat(link, temporaries);
    pthread_mutex_unlock(&lock);
    return path;
}

char *obc_temporary_folder(const char *parent)
{
    /* Another machine that shares the disk may not see our locks. The name therefore tells the
     * machine, and each removes only its own stale folders. */
    g_autofree char *prefix =
        g_strdup_printf(".obc-unfinished-%08x-", g_str_hash(g_get_host_name()));
    remove_stale_folders(parent, prefix);
    for (;;) {
        g_autofree char *path = g_strconcat(parent, "/", prefix, "XXXXXX", NULL);
        if (!g_mkdtemp(path))
            return NULL;
        DIR *entries = open_folder(path);
        if (!entries && errno != ENOENT) {
            rmdir(path);
            return NULL;
        }
        if (entries)
            flock(dirfd(entries), LOCK_EX);
        /* Before the folder was locked, another run may have taken it for a stale one and removed
         * it. */
        if (entries && access(path, F_OK) == 0)
            return remember(g_steal_pointer(&path), entries);
        if (entries)
            closedir(entries);
    }
}

char *obc_temporary_unless_filled(const char *path)
{
    return mkdir(path, 0777) == 0 ? remember(g_strdup(path), NULL) : NULL;
}

void obc_temporary_remove(char *path)
{
    pthread_mutex_lock(&lock);
    GSList *link = temporaries;
    while (link && ((temporary *)link->data)->path != path)
        link = link->next;
    temporary *folder = link ? link->data : NULL;
    if (folder)
        remove_folder(folder);
    temporaries = g_slist_remove_link(temporaries, link);
    pthread_mutex_unlock(&lock);
    if (folder && folder->entries)
        closedir(folder->entries);
    g_slist_free_full(link, g_free);
    g_free(path);
}

void obc_temporary_hold_signals(void)
{
    pthread_mutex_lock(&lock);
}

void obc_temporary_release_signals(void)
{
    pthread_mutex_unlock(&lock);
}
