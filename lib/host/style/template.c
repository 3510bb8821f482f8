#include "host/style/template.h"

#include <string.h>

#include "host/os/vec.h"

/* A part is a tag, or a pair of brackets with tags in it. */
typedef struct {
    char *joiner; /* It shows only if an earlier part does too. */
    char *before;
    char *after;
    size_t key;
    label_template *inner; /* NULL for a tag */
    char opener;
} template_part;

struct label_template {
    VEC(template_part) parts;
};

void label_template_free(label_template *template)
{
    if (!template)
        return;
    for (size_t i = 0; i < template->parts.count; i++) {
        const template_part *part = &template->parts.items[i];
        g_free(part->joiner);
        g_free(part->before);
        g_free(part->after);
        label_template_free(part->inner);
    }
    vec_free(&template->parts);
    g_free(template);
}

static char closer_of(char opener)
{
    return opener == '(' ? ')' : ']';
}

/* Shares out the text that stands before a new part. In "{ele} m, {name}" the punctuation joins
 * the two, and the unit stays with its number. */
static void add_part(label_template *template, template_part part, GString *pending)
{
    const char *text = pending->str;
    size_t start = 0;
    size_t end = 0;
    if (template->parts.count > 0) {
        g_autoptr(GRegex) separator = g_regex_new(" *[-,;:/|·•–—]+ *", 0, 0, NULL);
        g_autoptr(GMatchInfo) found = NULL;
        int from = 0;
        int to = (int)pending->len;
        if (g_utf8_validate(text, -1, NULL) && g_regex_match(separator, text, 0, &found))
            g_match_info_fetch_pos(found, 0, &from, &to);
        else if (part.inner)
            from = to - (to > 0 && text[to - 1] == ' ');
        start = (size_t)from;
        end = (size_t)to;
        vec_last(&template->parts).after = g_strndup(text, start);
    }
    part.joiner = g_strndup(text + start, end - start);
    part.before = g_strdup(text + end);
    vec_push(&template->parts, part);
    g_string_truncate(pending, 0);
}

/* Returns where the brackets that open here close, if there is a tag between them, or else NULL. */
static const char *end_of_brackets(const char *at, const char *end)
{
    const char *closer =
        *at == '(' || *at == '[' ? memchr(at, closer_of(*at), (size_t)(end - at)) : NULL;
    for (; closer && at < closer; at++) {
        if (*at == '{' && *++at != '{')
            return closer;
    }
    return NULL;
}

/* Returns where the tag's closing brace is. */
static const char *parse_tag(const char *at, const char *end, GPtrArray *keys, const char **problem)
{
    const char *brace = at + 1 + strcspn(at + 1, "{}");
    if (brace >= end || *brace != '}') {
        *problem = "a { is never closed; write {{ for a brace itself";
        return end;
    }
    char *key = g_strstrip(g_strndup(at + 1, (size_t)(brace - at - 1)));
    if (!key[0])
        *problem = "{} needs a tag's key in it, as in {name}";
    g_ptr_array_add(keys, key);
    return brace;
}

static label_template *parse_parts(const char *at, const char *end, bool is_inner, GPtrArray *keys,
                                   const char **problem)
{
    label_template *template = g_new0(label_template, 1);
    g_autoptr(GString) pending = g_string_new(NULL);
    for (; at < end && !*problem; at++) {
        const char *closer = is_inner ? NULL : end_of_brackets(at, end);
        if (closer) {
            label_template *inner = parse_parts(at + 1, closer, true, keys, problem);
            add_part(template, (template_part){.inner = inner, .opener = *at}, pending);
            at = closer;
        } else if ((*at == '{' || *at == '}') && at[1] == *at) {
            g_string_append_c(pending, *at++);
        } else if (*at == '{') {
            add_part(template, (template_part){.key = keys->len}, pending);
            at = parse_tag(at, end, keys, problem);
        } else if (*at == '}') {
            *problem = "a } closes nothing; write }} for a brace itself";
        } else {
            g_string_append_c(pending, *at);
        }
    }
    if (template->parts.count > 0)
        vec_last(&template->parts).after = g_strdup(pending->str);
    else if (!*problem)
        *problem = "it needs a tag in braces, such as {name}";
    return template;
}

label_template *label_template_parse(const char *text, GPtrArray *keys, const char **problem)
{
    *problem = NULL;
    if (!strpbrk(text, "{}")) {
        label_template *template = g_new0(label_template, 1);
        vec_push(&template->parts,
                 (template_part){g_strdup(""), g_strdup(""), g_strdup(""), keys->len, NULL, '\0'});
        g_ptr_array_add(keys, g_strdup(text));
        return template;
    }
    label_template *template = parse_parts(text, text + strlen(text), false, keys, problem);
    if (*problem)
        g_clear_pointer(&template, label_template_free);
    return template;
}

bool label_template_has_text(const label_template *template)
{
    const template_part *first = template->parts.items;
    return template->parts.count > 1 || first->inner || first->before[0] || first->after[0];
}

static bool shows(const template_part *part, const char *const *values)
{
    for (size_t i = 0; part->inner && i < part->inner->parts.count; i++) {
        if (shows(&part->inner->parts.items[i], values))
            return true;
    }
    return !part->inner && values[part->key] && values[part->key][0];
}

static void append_parts(GString *text, const label_template *template, const char *const *values)
{
    size_t shown_count = 0;
    for (size_t i = 0; i < template->parts.count; i++)
        shown_count += shows(&template->parts.items[i], values);
    /* Brackets set something apart from the rest, so they go when the rest has gone. */
    const bool keeps_brackets = shown_count > 1 || template->parts.count == 1;
    const size_t start = text->len;
    for (size_t i = 0; i < template->parts.count; i++) {
        const template_part *part = &template->parts.items[i];
        if (!shows(part, values))
            continue;
        g_string_append(text, text->len > start ? part->joiner : "");
        g_string_append(text, part->before);
        if (part->inner && keeps_brackets)
            g_string_append_c(text, part->opener);
        if (part->inner)
            append_parts(text, part->inner, values);
        else
            g_string_append(text, values[part->key]);
        if (part->inner && keeps_brackets)
            g_string_append_c(text, closer_of(part->opener));
        g_string_append(text, part->after);
    }
}

char *label_template_fill(const label_template *template, const char *const *values)
{
    GString *text = g_string_new(NULL);
    append_parts(text, template, values);
    return g_string_free(text, false);
}
