#include "host/style/match.h"

#include <float.h>
#include <math.h>

#include "host/tags/derived.h"

void tag_keys_init(tag_keys *keys)
{
    *keys = (tag_keys){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), 0};
}

void tag_keys_clear(tag_keys *keys)
{
    g_clear_pointer(&keys->numbers, g_hash_table_unref);
}

int32_t tag_keys_find(const tag_keys *keys, const char *key)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(keys->numbers, key)) - 1;
}

uint32_t tag_keys_add(tag_keys *keys, const char *key)
{
    if (tag_keys_find(keys, key) < 0)
        g_hash_table_insert(keys->numbers, g_strdup(key), GUINT_TO_POINTER(++keys->count));
    return (uint32_t)tag_keys_find(keys, key);
}

/* Tags are text, but nobody means anything else by "admin_level": 2. */
static bool add_value(GPtrArray *values, const cJSON *json)
{
    if (cJSON_IsString(json))
        g_ptr_array_add(values, g_strdup(json->valuestring));
    else if (cJSON_IsNumber(json))
        g_ptr_array_add(values, cJSON_PrintUnformatted(json));
    return cJSON_IsString(json) || cJSON_IsNumber(json);
}

/* NULL unless it is one value or an array of them. */
static char **parse_values(const cJSON *json)
{
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    if (cJSON_IsArray(json)) {
        const cJSON *item = NULL;
        cJSON_ArrayForEach (item, json) {
            if (!add_value(values, item))
                return NULL;
        }
    } else if (!add_value(values, json)) {
        return NULL;
    }
    g_ptr_array_add(values, NULL);
    return (char **)g_ptr_array_free(g_steal_pointer(&values), false);
}

static void parse_condition(tag_test *test, obc_json_object condition)
{
    static const char *const keys[] = {"not", "min", "max", "multiple_of", NULL};
    if (!obc_json_expect_keys(condition, keys))
        return;
    const bool has_min = obc_json_number(condition, "min", -DBL_MAX, DBL_MAX, &test->min);
    const bool has_max = obc_json_number(condition, "max", -DBL_MAX, DBL_MAX, &test->max);
    const bool has_step = obc_json_number(condition, "multiple_of", 1, DBL_MAX, &test->step);
    const cJSON *excluded = obc_json_get(condition, "not");
    test->kind = excluded ? TEST_NONE_OF : TEST_RANGE;
    if ((excluded != NULL) == (has_min || has_max || has_step))
        obc_json_fail(condition, "%s", "give either \"not\", or \"min\" and \"max\"");
    else if (test->min > test->max)
        obc_json_fail(condition, "%s", "\"min\" is above \"max\", so nothing can match");
    else if (excluded)
        test->values = parse_values(excluded);
    if (excluded && !test->values)
        obc_json_reject(condition, "not", "an array of strings");
}

bool tag_key_check(obc_json_object object, const char *key)
{
    const char *known[DERIVED_COUNT + 5] = {"@layer", "@color", "@name", "@shape"};
    for (size_t i = 0; i < DERIVED_COUNT; i++)
        known[i + 4] = DERIVED_KEYS[i].name;
    if (key[0] != '@' || g_strv_contains(known, key))
        return true;
    g_autofree char *advice = obc_suggest(key, known);
    return obc_json_fail(object, "unknown key \"%.60s\"; %s", key, advice);
}

/* Unlike a tag, a derived key has only a few values, so a slip can be refused. */
static void check_derived_values(obc_json_object rule, const char *key, char *const *values)
{
    const derived_key_info *derived = derived_key_find(key);
    if (!derived || !values)
        return;
    g_autofree const char **known = g_new0(const char *, derived->value_count);
    memcpy((void *)known, (const void *)(derived->values + 1),
           (derived->value_count - 1) * sizeof *known);
    for (; *values; values++) {
        if (g_str_equal(*values, "*") || g_strv_contains(known, *values))
            continue;
        g_autofree char *advice = g_str_equal(*values, "no")
                                      ? g_strdup("write null for an object that lacks it")
                                      : obc_suggest(*values, known);
        obc_json_fail(rule, "\"%s\" is never \"%.60s\"; %s", key, *values, advice);
    }
}

static tag_test parse_test(obc_json_object rule, const cJSON *json, tag_keys *keys)
{
    const char *key = json->string;
    tag_test test = {.key = tag_keys_add(keys, key),
                     .key_name = g_strdup(key),
                     .kind = TEST_ABSENT,
                     .splits_lists = !tag_key_is_text(key),
                     .min = -DBL_MAX,
                     .max = DBL_MAX};
    if (!tag_key_check(rule, key))
        return test;
    if (cJSON_IsObject(json)) {
        g_autofree char *where = g_strdup_printf("%s: \"%.60s\"", rule.where, key);
        parse_condition(&test, (obc_json_object){json, where, rule.error});
    } else if (!cJSON_IsNull(json)) {
        test.kind = TEST_ONE_OF;
        test.values = parse_values(json);
        if (!test.values)
            obc_json_reject(rule, key, "a string, an array of strings, null or an object");
    }
    check_derived_values(rule, key, test.values);
    return test;
}

static void parse_rule(tag_match *match, obc_json_object object, tag_keys *keys)
{
    if (!obc_json_expect_keys(object, NULL))
        return;
    tag_rule rule = {0};
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, object.json)
        vec_push(&rule, parse_test(object, member, keys));
    vec_push(match, rule);
}

bool tag_match_parse(tag_match *match, obc_json_object layer, const char *key, tag_keys *keys)
{
    g_autofree char *where = g_strdup_printf("%s: \"%s\"", layer.where, key);
    const cJSON *json = obc_json_get(layer, key);
    const cJSON *rule = NULL;
    if (!cJSON_IsArray(json))
        parse_rule(match, (obc_json_object){json, where, layer.error}, keys);
    else
        cJSON_ArrayForEach (rule, json)
            parse_rule(match, (obc_json_object){rule, where, layer.error}, keys);
    return !*layer.error;
}

void tag_match_clear(tag_match *match)
{
    for (size_t i = 0; i < match->count; i++) {
        for (size_t j = 0; j < match->items[i].count; j++) {
            g_free(match->items[i].items[j].key_name);
            g_strfreev(match->items[i].items[j].values);
        }
        vec_free(&match->items[i]);
    }
    vec_free(match);
}

static bool is_one_of(const tag_test *test, const char *value)
{
    const bool is_list = value && test->splits_lists && strchr(value, ';');
    for (char *const *wanted = test->values; value && *wanted; wanted++) {
        if (strcmp(*wanted, "*") == 0 ? strcmp(value, "no") != 0 : strcmp(*wanted, value) == 0)
            return true;
        if (is_list && tag_list_has(value, *wanted))
            return true;
    }
    return false;
}

static bool test_holds(const tag_test *test, const char *value)
{
    double number = 0;
    switch (test->kind) {
    case TEST_ONE_OF:
        return is_one_of(test, value);
    case TEST_NONE_OF:
        return !is_one_of(test, value);
    case TEST_RANGE:
        return value && tag_leading_number(value, &number) && number >= test->min &&
               number <= test->max && (test->step == 0 || fmod(number, test->step) == 0);
    case TEST_ABSENT:
        break;
    }
    return !value;
}

bool tag_match_holds(const tag_match *match, const char *const *values)
{
    for (size_t i = 0; i < match->count; i++) {
        const tag_rule *rule = &match->items[i];
        size_t passed = 0;
        while (passed < rule->count &&
               test_holds(&rule->items[passed], values[rule->items[passed].key]))
            passed++;
        if (passed == rule->count)
            return true;
    }
    return false;
}

bool tag_match_reads(const tag_match *match, const char *key)
{
    for (size_t i = 0; i < match->count; i++) {
        for (size_t j = 0; j < match->items[i].count; j++) {
            if (g_str_equal(match->items[i].items[j].key_name, key))
                return true;
        }
    }
    return false;
}
