/* Reading JSON that people write, with errors that say where and what. */
#ifndef OBC_HOST_CODEC_JSON_H
#define OBC_HOST_CODEC_JSON_H

#include <cjson/cJSON.h>
#include <stdint.h>
#include <stdio.h>

#include "host/os/message.h"

#define OBC_MAX_JSON_BYTES (256 << 20)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

/* `name` is for messages. A syntax error gives its line and column. */
cJSON *obc_json_parse(const char *name, const char *text, size_t size, GError **error);
cJSON *obc_json_load(const char *path, GError **error);

/* An object being read. The first error sticks, so a whole object can be read before one check.
 * A getter returns whether the key was there and usable, and otherwise leaves its result alone. */
typedef struct {
    const cJSON *json;
    const char *where; /* such as `style.json: layer 3 ("rail")` */
    GError **error;
} obc_json_object;

#define obc_json_fail(object, format, ...)                                                         \
    obc_fail((object).error, "%s: " format, (object).where, __VA_ARGS__)

/* Checks that it is an object, with no key twice and none but these, or any if `known` is NULL. */
bool obc_json_expect_keys(obc_json_object object, const char *const *known);

bool obc_json_require(obc_json_object object, const char *key, const char *example);

/* NULL if the key is absent or null. */
const cJSON *obc_json_get(obc_json_object object, const char *key);

/* Fails with: "KEY" must be EXPECTED, not VALUE. */
bool obc_json_reject(obc_json_object object, const char *key, const char *expected);

bool obc_json_number(obc_json_object object, const char *key, double min, double max,
                     double *value);
bool obc_json_integer(obc_json_object object, const char *key, int32_t min, int32_t max,
                      int32_t *value);
bool obc_json_bool(obc_json_object object, const char *key, bool *value);
bool obc_json_string(obc_json_object object, const char *key, const char **value);

/* One of a NULL-terminated list of words; gives its index. */
bool obc_json_choice(obc_json_object object, const char *key, const char *const *words,
                     int32_t *index);

/* Whether `json` is an array of two numbers in this range. */
bool obc_json_is_pair(const cJSON *json, double min, double max, double pair[2]);

/* A string that holds `text`, made valid UTF-8. */
cJSON *obc_json_text(const char *text);

/* Writes one line, and deletes `json`. */
void obc_json_print_line(cJSON *json, FILE *file);

#endif
