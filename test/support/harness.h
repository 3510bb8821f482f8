/* The test runner, and running the programs as a user would. Each test has its own process and
 * starts in an empty folder, with the programs on the PATH and $ROOT naming the checkout. */
#ifndef TEST_HARNESS_H
#define TEST_HARNESS_H

#include <check.h>
#include <math.h>

#include "host/codec/json.h"
#include "host/os/vec.h"

typedef enum { ANYWHERE, WITH_DATA } test_needs;

void register_test(const char *file, const TTest *test, int count, test_needs needs);

#define TEST_WITH(name, count, needs)                                                              \
    static const TTest *name;                                                                      \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        register_test(__FILE__, name, count, needs);                                               \
    }                                                                                              \
    START_TEST(name)

#define TEST(name) TEST_WITH(name, 1, ANYWHERE)

/* Runs once for each row of a table, with `_i` as the index. */
#define TEST_EACH(name, table) TEST_WITH(name, G_N_ELEMENTS(table), ANYWHERE)

/* These need the real data in $OBC_DATA, and are skipped without it. */
#define DATA_TEST(name) TEST_WITH(name, 1, WITH_DATA)
#define DATA_TEST_EACH(name, table) TEST_WITH(name, G_N_ELEMENTS(table), WITH_DATA)

/* Unlike ck_assert, this reports to the runner only on failure, which matters in a long loop. */
#define require(condition, ...) ((condition) ? (void)0 : ck_abort_msg(__VA_ARGS__))

#define assert_has(text, part) require(strstr(text, part), "no \"%s\" in: %.900s", part, text)
#define assert_near(value, expected, tolerance)                                                    \
    require(fabs((double)(value) - (expected)) <= (tolerance), "%s is %g, not %g", #value,         \
            (double)(value), (double)(expected))

/* The memory that these two return is freed when the test ends. */
void *keep(void *memory, GDestroyNotify destroy);
char *format(const char *pattern, ...) G_GNUC_PRINTF(1, 2);

typedef struct {
    int status;
    const char *out;
    const char *err;
} result;

result shell(const char *command);

/* Runs a command that must succeed, and returns its stdout. */
const char *run(const char *command);

/* Runs a command that must fail with this status and one line that has `message` in it. */
void refuse(int status, const char *message, const char *command);

/* Writes a file, turning single quotes into double ones, which keeps JSON and XML in tests
 * readable. */
void write_text(const char *name, const char *text);
void write_bytes(const char *name, const void *bytes, size_t size);
char *read_bytes(const char *name, size_t *size);
bool exists(const char *name);

const cJSON *parse_json(const char *text);
const cJSON *member(const cJSON *object, const char *key);
double number(const cJSON *object, const char *key);

/* Returns a number from `low` to `high`, both included. Every test starts from the same seed, which
 * $SEED can change. */
int32_t random_in(int32_t low, int32_t high);

#endif
