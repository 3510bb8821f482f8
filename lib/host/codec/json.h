/* Reads JSON that people write, with errors that say what is wrong and where. */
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

/* The path "-" means stdin. */
cJSON *obc_json_load(const char *path, GError **error);

/* This is an object that is being read. The first error is kept, so the caller can read all the
 * keys and then check once. A getter returns whether its key was there and usable. If not, it
 * leaves its result alone. */
typedef struct {
    const cJSON *json;
    const char *where; /* such as `style.json: layer 3 ("rail")` */
    GError **error;
} obc_json_object;

#define obc_json_fail(object, format, ...)                                                         \
    obc_fail((object).error, "%s: " format, (object).where, __VA_ARGS__)

/* Checks that the value is an object, that no key comes twice, and that each key is in `known`. If
 * `known` is NULL, any key is allowed. */
bool obc_json_expect_keys(obc_json_object object, const char *const *known);

bool obc_json_require(obc_json_object object, const char *key, const char *example);

/* Returns NULL if the key is absent or its value is null. */
const cJSON *obc_json_get(obc_json_object object, const char *key);

/* Fails with a message of the form: "KEY" must be EXPECTED, not VALUE. */
bool obc_json_reject(obc_json_object object, const char *key, const char *expected);

bool obc_json_number(obc_json_object object, const char *key, double min, double max,
                     double *value);
bool obc_json_integer(obc_json_object object, const char *key, int32_t min, int32_t max,
                      int32_t *value);
bool obc_json_bool(obc_json_object object, const char *key, bool *value);
bool obc_json_string(obc_json_object object, const char *key, const char **value);

/* Reads a word that must be in a NULL-terminated list, and gives its index there. */
bool obc_json_choice(obc_json_object object, const char *key, const char *const *words,
                     int32_t *index);

/* Tells whether `json` is an array of two numbers in this range, and if so gives them. */
bool obc_json_is_pair(const cJSON *json, double min, double max, double pair[2]);

/* Returns a JSON string of `text`, with any invalid UTF-8 replaced. */
cJSON *obc_json_text(const char *text);

/* Writes one line, and deletes `json`. */
void obc_json_print_line(cJSON *json, FILE *file);

#endif
