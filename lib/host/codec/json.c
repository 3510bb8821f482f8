#include "host/codec/json.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

enum { QUOTED_VALUE_LETTERS = 40 };

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

static const char *previous_mark(const char *text, const char *at)
{
    while (at > text && g_ascii_isspace(*--at)) {
    }
    return at;
}

static size_t depth_at(const char *text, const char *at)
{
    size_t depth = 0;
    for (bool is_quoted = false; text < at; text++) {
        is_quoted ^= *text == '"';
        text += is_quoted && *text == '\\';
        depth += is_quoted
                     ? 0
                     : (size_t)((*text == '[' || *text == '{') - (*text == ']' || *text == '}'));
    }
    return depth;
}

/* cJSON stops on the offending character or, where it wanted a key, just after it. */
static const char *syntax_cause(const char *text, const char *end, const char **at)
{
    if (depth_at(text, *at) == CJSON_NESTING_LIMIT)
        return "brackets are nested more than " G_STRINGIFY(CJSON_NESTING_LIMIT) " deep";
    if (*at > text && !g_ascii_isspace((*at)[-1]) && strchr(",{", *previous_mark(text, *at - 1)) &&
        !strchr("\"{[", (*at)[-1]))
        (*at)--;
    const char before = *previous_mark(text, *at);
    if (*at > text && (*at)[-1] == '"' && !strchr(*at, '"'))
        return "the text ends too soon, inside quotes";
    const char found = **at;
    if (found == '/' || found == '#')
        return "JSON has no comments";
    if (found == '\'' || g_str_has_prefix(*at, "\xE2\x80"))
        return "JSON needs straight double quotes";
    if ((found == '}' || found == ']') && before == ',')
        return "JSON allows no comma after the last item";
    if (g_ascii_isdigit(found) && before == ',')
        return "a number needs a decimal point, not a comma";
    if (*at > text && depth_at(text, *at) == 0 && strchr("}]", before) && !strchr("}]`", found))
        return "there is more after the last bracket";
    if (found == '`')
        return "this is a Markdown fence; remove it";
    if (found == '\\')
        return "a backslash must be doubled; in a path, use /";
    if (strspn(*at + (*at < end), " \t\r\n") + 1 >= (size_t)(end - *at))
        return "the text ends too soon, or a bracket is unmatched";
    if (strchr("\"{[", found) && (strchr("\"}]", before) || g_ascii_isalnum(before)))
        return "a comma or colon is missing before this";
    if (g_ascii_isalpha(found))
        return "keys and words need double quotes, except true, false and null";
    return "this is not valid JSON";
}

static void fail_at(const char *name, const char *text, const char *at, const char *cause,
                    GError **error)
{
    size_t line = 1;
    const char *line_start = text;
    for (const char *letter = text; letter < at; letter++) {
        if (*letter == '\n' || (*letter == '\r' && letter[1] != '\n')) {
            line++;
            line_start = letter + 1;
        }
    }
    obc_fail(error, "%s: line %zu, column %ld: %s", name, line,
             g_utf8_strlen(line_start, at - line_start) + 1, cause);
}

/* Finds a \u0000, at which cJSON would silently end the string. `text` is valid JSON, so every
 * backslash starts an escape. */
static const char *find_escaped_nul(const char *text)
{
    const char *escape = strchr(text, '\\');
    while (escape && strncmp(escape, "\\u0000", 6) != 0)
        escape = strchr(escape + 2, '\\');
    return escape;
}

cJSON *obc_json_parse(const char *name, const char *text, size_t size, GError **error)
{
    const char *end = text + size;
    if (g_str_has_prefix(text, BYTE_ORDER_MARK))
        text += strlen(BYTE_ORDER_MARK);
    const char *stop = NULL;
    if (!g_utf8_validate(text, end - text, &stop)) {
        fail_at(name, text, stop, "this is not UTF-8 text; save the file as UTF-8", error);
        return NULL;
    }
    if (text[strspn(text, " \t\r\n")] == '\0') {
        obc_fail(error, "%s: the file is empty", name);
        return NULL;
    }
    g_autoptr(cJSON) json = cJSON_ParseWithOpts(text, &stop, true);
    if (!json) {
        const char *cause = syntax_cause(text, end, &stop);
        fail_at(name, text, stop, cause, error);
    } else if ((stop = find_escaped_nul(text))) {
        fail_at(name, text, stop, "text cannot hold \\u0000", error);
        return NULL;
    }
    return g_steal_pointer(&json);
}

/* A pipe has no size to check beforehand, so this reads until it is past the limit. */
static cJSON *read_json(FILE *file, const char *name, GError **error)
{
    struct stat status;
    g_autoptr(GString) text = g_string_new(NULL);
    char portion[1 << 16];
    const bool is_known = fstat(fileno(file), &status) == 0;
    const bool is_huge = is_known && status.st_size > OBC_MAX_JSON_BYTES;
    while (!is_huge && !feof(file) && !ferror(file) && text->len <= OBC_MAX_JSON_BYTES)
        g_string_append_len(text, portion, (gssize)fread(portion, 1, sizeof portion, file));
    if (is_known && S_ISDIR(status.st_mode))
        obc_fail(error, "%s: this is a folder, not a JSON file", name);
    else if (ferror(file))
        obc_fail_errno(error, name, "read");
    else if (is_huge || text->len > OBC_MAX_JSON_BYTES)
        obc_fail(error, "%s: larger than %d MiB, the limit for JSON", name,
                 OBC_MAX_JSON_BYTES >> 20);
    return *error ? NULL : obc_json_parse(name, text->str, text->len, error);
}

cJSON *obc_json_load(const char *path, GError **error)
{
    if (g_str_equal(path, "-"))
        return read_json(stdin, "stdin", error);
    FILE *file = fopen(path, "rb");
    if (!file) {
        obc_fail_errno(error, path, "open");
        return NULL;
    }
    cJSON *json = read_json(file, path, error);
    fclose(file);
    return json;
}

bool obc_json_expect_keys(obc_json_object object, const char *const *known)
{
    if (!cJSON_IsObject(object.json))
        return obc_json_fail(object, "%s", "must be an object, in { }");
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, object.json) {
        if (known && !g_strv_contains(known, member->string)) {
            g_autofree char *advice = obc_suggest(member->string, known);
            return obc_json_fail(object, "unknown key \"%.60s\"; %s", member->string, advice);
        }
        if (!g_hash_table_add(seen, member->string))
            return obc_json_fail(object, "\"%s\" is given twice; keep one", member->string);
    }
    return true;
}

const cJSON *obc_json_get(obc_json_object object, const char *key)
{
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(object.json, key);
    return cJSON_IsNull(value) ? NULL : value;
}

bool obc_json_require(obc_json_object object, const char *key, const char *example)
{
    return obc_json_get(object, key) ||
           obc_json_fail(object, "\"%s\" is missing; add, say, \"%s\": %s", key, key, example);
}

bool obc_json_reject(obc_json_object object, const char *key, const char *expected)
{
    g_autofree char *value =
        cJSON_PrintUnformatted(cJSON_GetObjectItemCaseSensitive(object.json, key));
    if (value && g_utf8_strlen(value, -1) > QUOTED_VALUE_LETTERS + 3)
        g_strlcpy(g_utf8_offset_to_pointer(value, QUOTED_VALUE_LETTERS), "...", 4);
    return obc_json_fail(object, "\"%s\" must be %s, not %s", key, expected,
                         value ? value : "null");
}

static bool is_number_within(const cJSON *json, double min, double max)
{
    return json && cJSON_IsNumber(json) && json->valuedouble >= min && json->valuedouble <= max;
}

static bool reject_range(obc_json_object object, const char *key, const char *kind, double min,
                         double max)
{
    g_autofree char *expected = g_strdup_printf("a %s from %.7g to %.7g", kind, min, max);
    return obc_json_reject(object, key, expected);
}

bool obc_json_number(obc_json_object object, const char *key, double min, double max, double *value)
{
    const cJSON *json = obc_json_get(object, key);
    if (!json)
        return false;
    if (!is_number_within(json, min, max))
        return reject_range(object, key, "number", min, max);
    *value = json->valuedouble;
    return true;
}

bool obc_json_integer(obc_json_object object, const char *key, int32_t min, int32_t max,
                      int32_t *value)
{
    const cJSON *json = obc_json_get(object, key);
    if (!json)
        return false;
    if (!is_number_within(json, min, max) || json->valuedouble != floor(json->valuedouble))
        return reject_range(object, key, "whole number", min, max);
    *value = (int32_t)json->valuedouble;
    return true;
}

bool obc_json_bool(obc_json_object object, const char *key, bool *value)
{
    const cJSON *json = obc_json_get(object, key);
    if (!json)
        return false;
    if (!cJSON_IsBool(json))
        return obc_json_reject(object, key, "true or false");
    *value = cJSON_IsTrue(json);
    return true;
}

bool obc_json_string(obc_json_object object, const char *key, const char **value)
{
    const cJSON *json = obc_json_get(object, key);
    if (!json)
        return false;
    if (!cJSON_IsString(json) || json->valuestring[0] == '\0')
        return obc_json_reject(object, key, "some text in quotes");
    *value = json->valuestring;
    return true;
}

bool obc_json_choice(obc_json_object object, const char *key, const char *const *words,
                     int32_t *index)
{
    const cJSON *json = obc_json_get(object, key);
    if (!json)
        return false;
    for (int32_t i = 0; words[i]; i++) {
        if (g_strcmp0(cJSON_GetStringValue(json), words[i]) == 0) {
            *index = i;
            return true;
        }
    }
    g_autofree char *list = g_strjoinv("\" or \"", (char **)words);
    g_autofree char *expected = g_strconcat("\"", list, "\"", NULL);
    return obc_json_reject(object, key, expected);
}

bool obc_json_is_pair(const cJSON *json, double min, double max, double pair[2])
{
    if (!cJSON_IsArray(json) || cJSON_GetArraySize(json) != 2 ||
        !is_number_within(json->child, min, max) || !is_number_within(json->child->next, min, max))
        return false;
    pair[0] = json->child->valuedouble;
    pair[1] = json->child->next->valuedouble;
    return true;
}

cJSON *obc_json_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return cJSON_CreateString(valid);
}

void obc_json_print_line(cJSON *json, FILE *file)
{
    g_autofree char *text = cJSON_PrintUnformatted(json);
    fprintf(file, "%s\n", text);
    cJSON_Delete(json);
}
