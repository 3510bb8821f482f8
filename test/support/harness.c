#include "support/harness.h"

#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    const char *file;
    const TTest *test;
    int count;
    test_needs needs;
} registration;

typedef struct {
    void *memory;
    GDestroyNotify destroy;
} kept_memory;

static VEC(registration) registry;
static VEC(kept_memory) kept;
static GRand *generator;
static char *scratch;

void register_test(const char *file, const TTest *test, int count, test_needs needs)
{
    vec_push(&registry, (registration){file, test, count, needs});
}

void *keep(void *memory, GDestroyNotify destroy)
{
    vec_push(&kept, (kept_memory){memory, destroy});
    return memory;
}

char *format(const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    char *text = g_strdup_vprintf(pattern, arguments);
    va_end(arguments);
    return keep(text, g_free);
}

result shell(const char *command)
{
    char *arguments[] = {"/bin/bash", "-c", (char *)command, NULL};
    char *out = NULL;
    char *err = NULL;
    int status = 0;
    require(g_spawn_sync(NULL, arguments, NULL, 0, NULL, NULL, &out, &err, &status, NULL),
            "cannot run %s", command);
    require(!strstr(err, "Sanitizer"), "%s\n%.1500s", command, err);
    return (result){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                    keep(out, g_free), keep(err, g_free)};
}

const char *run(const char *command)
{
    const result ran = shell(command);
    require(ran.status == 0, "%.400s\nexit %d: %.600s%.900s", command, ran.status, ran.out,
            ran.err);
    return ran.out;
}

void refuse(int status, const char *message, const char *command)
{
    const result ran = shell(command);
    require(ran.status == status, "%.400s\nexit %d, not %d: %.900s", command, ran.status, status,
            ran.err);
    assert_has(ran.err, message);
    require(strchr(ran.err, '\n')[1] == '\0', "more than one line: %.900s", ran.err);
}

void write_bytes(const char *name, const void *bytes, size_t size)
{
    FILE *file = fopen(name, "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "cannot write %s",
            name);
}

void write_text(const char *name, const char *text)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    write_bytes(name, quoted, strlen(quoted));
}

char *read_bytes(const char *name, size_t *size)
{
    char *bytes = NULL;
    require(g_file_get_contents(name, &bytes, size, NULL), "cannot read %s", name);
    return keep(bytes, g_free);
}

bool exists(const char *name)
{
    return g_file_test(name, G_FILE_TEST_EXISTS);
}

const cJSON *parse_json(const char *text)
{
    cJSON *json = cJSON_Parse(text);
    require(json, "not JSON: %.300s", text);
    return keep(json, (GDestroyNotify)cJSON_Delete);
}

const cJSON *member(const cJSON *object, const char *key)
{
    const cJSON *found = cJSON_GetObjectItemCaseSensitive(object, key);
    require(found, "no \"%s\"", key);
    return found;
}

double number(const cJSON *object, const char *key)
{
    return cJSON_GetNumberValue(member(object, key));
}

int32_t random_in(int32_t low, int32_t high)
{
    return g_rand_int_range(generator, low, high + 1);
}

static void enter_test(void)
{
    const char *seed = g_getenv("SEED");
    generator = keep(g_rand_new_with_seed(seed ? (guint32)g_ascii_strtoull(seed, NULL, 10) : 1),
                     (GDestroyNotify)g_rand_free);
    require(chdir(g_mkdtemp(format("%s/XXXXXX", scratch))) == 0, "no scratch folder");
}

static void leave_test(void)
{
    while (kept.count > 0) {
        vec_last(&kept).destroy(vec_last(&kept).memory);
        kept.count--;
    }
    vec_free(&kept);
}

/* These counts are shared between the processes that run the tests. */
typedef struct {
    atomic_int next;
    atomic_int passed;
    atomic_int failed;
    atomic_int skipped;
} progress;

static void run_one(const TTest *test, int row, progress *all)
{
    Suite *suite = suite_create("obc");
    TCase *one = tcase_create("all");
    tcase_add_checked_fixture(one, enter_test, leave_test);
    tcase_set_timeout(one, 90);
    tcase_add_loop_test(one, test, row, row + 1);
    suite_add_tcase(suite, one);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_SILENT);
    if (srunner_ntests_failed(runner) > 0)
        srunner_print(runner, CK_NORMAL);
    fflush(stdout);
    atomic_fetch_add(srunner_ntests_failed(runner) > 0 ? &all->failed : &all->passed, 1);
    srunner_free(runner);
}

static bool is_wanted(const registration *entry, const char *only)
{
    if (g_str_equal(only, "--without-data") || g_str_equal(only, "--with-data"))
        return (entry->needs == WITH_DATA) == g_str_equal(only, "--with-data");
    return strstr(entry->file, only) || strstr(entry->test->name, only);
}

static void run_share(const char *only, bool has_data, progress *all)
{
    int number = 0;
    int mine = atomic_fetch_add(&all->next, 1);
    for (const registration *entry = registry.items; entry < registry.items + registry.count;
         entry++) {
        for (int row = 0; row < entry->count && is_wanted(entry, only); row++) {
            if (number++ != mine)
                continue;
            if (entry->needs == WITH_DATA && !has_data)
                atomic_fetch_add(&all->skipped, 1);
            else
                run_one(entry->test, row, all);
            mine = atomic_fetch_add(&all->next, 1);
        }
    }
}

/* The first argument is the folder of the programs. With a second, only the tests whose file or
 * name contains it are run. It may also be --with-data or --without-data. */
int main(int argc, char **argv)
{
    g_autofree char *root = g_get_current_dir();
    g_autofree char *programs = g_canonicalize_filename(argc > 1 ? argv[1] : "bin", NULL);
    g_autofree char *search_path = g_strconcat(programs, ":", g_getenv("PATH"), NULL);
    g_autofree char *data =
        g_canonicalize_filename(g_getenv("OBC_DATA") ? g_getenv("OBC_DATA") : "no-data", NULL);
    g_setenv("ROOT", root, true);
    g_setenv("PATH", search_path, true);
    g_setenv("OBC_DATA", data, true);
    scratch = g_dir_make_tmp("obc-test-XXXXXX", NULL);

    progress *all =
        mmap(NULL, sizeof *all, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    for (guint i = 0; i < MIN(g_get_num_processors(), 8); i++) {
        if (fork() == 0) {
            run_share(argc > 2 ? argv[2] : "", g_file_test(data, G_FILE_TEST_IS_DIR), all);
            return 0;
        }
    }
    for (int status = 0; wait(&status) > 0;)
        all->failed += status != 0;

    if (all->failed > 0)
        printf("The tests' files are in %s\n", scratch);
    else
        g_spawn_sync(NULL, (char *[]){"rm", "-rf", scratch, NULL}, NULL, G_SPAWN_SEARCH_PATH, NULL,
                     NULL, NULL, NULL, NULL, NULL);
    if (all->skipped > 0)
        printf("Skipped %d tests that need the real data; set OBC_DATA to run them.\n",
               all->skipped);
    if (all->skipped > 0 && g_getenv("OBC_NO_SKIPS"))
        all->failed += all->skipped;
    printf("%d passed, %d failed\n", all->passed, all->failed);
    return all->failed > 0 || all->passed == 0;
}
