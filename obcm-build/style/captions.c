#include "style/captions.h"

#include <math.h>
#include <stdatomic.h>

#include "style/language.h"
#include "style/text.h"

enum { MOST_JOINED = 4, MOST_SHIELD_LETTERS = 10 };

struct caption_maker {
    const map_style *style;
    uint32_t height_key;
    GStrv languages;
    /* For each key of each label, that key in each of the languages. */
    VEC(uint32_t) translations[OBCM_MAX_LAYERS][STYLE_MAX_LABEL_KEYS];
    bool is_numbers[OBCM_MAX_LAYERS][STYLE_MAX_LABEL_KEYS]; /* a list such as a road's "ref" */
    bool has_template[OBCM_MAX_LAYERS];
    atomic_bool has_translated;
    GMutex lock;
    GStringChunk *texts;
    GPtrArray *arrays;
};

typedef VEC(caption) caption_list;

const caption *caption_for(const caption *captions, size_t layer)
{
    for (; captions && captions->text; captions++) {
        if (captions->layer == layer)
            return captions;
    }
    return NULL;
}

static bool is_ref_key(const char *key)
{
    return g_str_equal(key, "ref") || g_str_has_prefix(key, "ref:") ||
           g_str_has_suffix(key, "_ref");
}

caption_maker *caption_maker_new(map_style *style, const char *language)
{
    caption_maker *maker = g_new0(caption_maker, 1);
    maker->style = style;
    maker->languages = language_fallbacks(language);
    maker->height_key = tag_keys_add(&style->keys, "ele");
    maker->texts = g_string_chunk_new(1 << 16);
    maker->arrays = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < style->layers.count; i++) {
        const label_rule *rule = &style->layers.items[i].label;
        for (size_t j = 0; j < rule->line_count; j++)
            maker->has_template[i] |= label_template_has_text(rule->lines[j]);
        for (size_t j = 0; j < rule->key_count; j++) {
            const char *name = rule->key_names[j];
            maker->is_numbers[i][j] =
                (is_ref_key(name) || style->layers.items[i].paint.has_shield) &&
                !tag_key_is_text(name);
            for (char **code = maker->languages; *code; code++) {
                g_autofree char *key = g_strconcat(name, ":", *code, NULL);
                vec_push(&maker->translations[i][j], tag_keys_add(&style->keys, key));
            }
        }
    }
    return maker;
}

void caption_maker_warn(const caption_maker *maker)
{
    g_autofree char *keys = g_strjoinv(" or name:", maker->languages);
    if (keys[0] && !maker->has_translated)
        obc_warn("--lang changed nothing, because no labelled object has name:%s", keys);
}

void caption_maker_free(caption_maker *maker)
{
    for (size_t i = 0; i < (size_t)OBCM_MAX_LAYERS * STYLE_MAX_LABEL_KEYS; i++)
        vec_free(&maker->translations[i / STYLE_MAX_LABEL_KEYS][i % STYLE_MAX_LABEL_KEYS]);
    g_strfreev(maker->languages);
    g_string_chunk_free(maker->texts);
    g_ptr_array_unref(maker->arrays);
    g_free(maker);
}

/* Takes over the list, and its texts. */
static const caption *keep(caption_maker *maker, caption_list *list)
{
    if (list->count == 0)
        return NULL;
    caption *kept = g_new0(caption, list->count + 1);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&maker->lock);
    for (size_t i = 0; i < list->count; i++) {
        kept[i] = list->items[i];
        kept[i].text = g_string_chunk_insert_const(maker->texts, list->items[i].text);
        g_free((char *)list->items[i].text);
    }
    vec_free(list);
    g_ptr_array_add(maker->arrays, kept);
    return kept;
}

static double metres_of(const char *value, double number)
{
    return strstr(value, "ft") || strstr(value, "feet") ? number * 0.3048 : number;
}

/* Surveyors give heights to the centimetre. A template supplies its own unit, so there a height in
 * feet is converted too. Returns NULL for a value that is to be shown as it is. */
static char *height_text(const char *value, bool is_in_template)
{
    double height = 0;
    if ((!is_in_template && value[strspn(value, "0123456789.-; m")] != '\0') ||
        !tag_leading_number(value, &height) || fabs(height) >= 1e5)
        return NULL;
    return g_strdup_printf("%ld", lround(metres_of(value, height)));
}

/* Mappers write "A1; E 60" for a road with two numbers, and "XXX" or "none" for one with none. */
static char *numbers_text(const char *list)
{
    static const char *const placeholders[] = {"no",  "none", "xxx",   "?", "??",
                                               "???", "-",    "fixme", NULL};
    GString *text = g_string_new(NULL);
    for (tag_item item; tag_next_item(&list, &item);) {
        g_autofree char *lower = g_ascii_strdown(item.text, (gssize)item.length);
        if (!g_strv_contains(placeholders, lower))
            g_string_append_len(g_string_append(text, text->len > 0 ? "/" : ""), item.text,
                                (gssize)item.length);
    }
    return g_string_free(text, false);
}

static char *value_text(const caption_maker *maker, size_t layer, size_t key, const char *value)
{
    const label_rule *rule = &maker->style->layers.items[layer].label;
    g_autofree char *text = NULL;
    if (rule->keys[key] == maker->height_key)
        text = height_text(value, maker->has_template[layer]);
    else if (maker->is_numbers[layer][key])
        text = numbers_text(value);
    return text_tidy(text ? text : value);
}

/* Returns the best translation of a label's key that the object has, or NULL. */
static const char *translation_of(caption_maker *maker, size_t layer, size_t key,
                                  const char *const *values)
{
    for (size_t i = 0; i < maker->translations[layer][key].count; i++) {
        const char *value = values[maker->translations[layer][key].items[i]];
        if (value && value[strspn(value, " ")]) {
            maker->has_translated = true;
            return value;
        }
    }
    return NULL;
}

static char *text_of(caption_maker *maker, size_t layer, const char *const *values)
{
    const label_rule *rule = &maker->style->layers.items[layer].label;
    char *texts[STYLE_MAX_LABEL_KEYS] = {NULL};
    bool has_any = false;
    for (size_t i = 0; i < rule->key_count; i++) {
        const char *translation = translation_of(maker, layer, i, values);
        const char *value = translation ? translation : values[rule->keys[i]];
        texts[i] = value ? value_text(maker, layer, i, value) : NULL;
        has_any |= value != NULL;
    }
    char *text = NULL;
    for (size_t i = 0; has_any && i < rule->line_count; i++) {
        g_autofree char *line = label_template_fill(rule->lines[i], (const char *const *)texts);
        if (maker->has_template[layer]) {
            g_autofree char *raw = line;
            line = text_tidy(raw);
        }
        if (line[0]) {
            g_autofree char *before = text;
            text = before ? g_strconcat(before, "\n", line, NULL) : g_steal_pointer(&line);
        }
    }
    for (size_t i = 0; i < rule->key_count; i++)
        g_free(texts[i]);
    return text;
}

/* Mappers write a population as 1,500,000 or 250 000, and a height in feet. */
static double weight_of(const caption_maker *maker, uint32_t key, const char *value)
{
    double weight = 0;
    const bool is_grouped =
        strpbrk(value, ", ") &&
        g_regex_match_simple("^\\d{1,3}([, ]\\d{3})+(?!\\d)", value, G_REGEX_RAW, 0);
    for (const char *at = value; is_grouped && (g_ascii_isdigit(*at) || *at == ',' || *at == ' ');
         at++)
        weight = g_ascii_isdigit(*at) ? 10 * weight + (*at - '0') : weight;
    if (!is_grouped)
        tag_leading_number(value, &weight);
    return key == maker->height_key ? metres_of(value, weight) : weight;
}

const caption *captions_make(caption_maker *maker, const layer_set *layers, bool is_relation,
                             const char *const *values)
{
    caption_list list = {0};
    for (size_t layer = 0; layer_set_next(layers, &layer); layer++) {
        const label_rule *rule = &maker->style->layers.items[layer].label;
        char *text = rule->is_of_relation == is_relation ? text_of(maker, layer, values) : NULL;
        double weight = 0;
        if (text && rule->has_rank_key && values[rule->rank_key])
            weight = weight_of(maker, rule->rank_key, values[rule->rank_key]);
        if (text)
            vec_push(&list,
                     (caption){text,
                               (float)CLAMP(rule->least_first ? -weight : weight, -1e30, 1e30),
                               (uint16_t)layer});
    }
    return keep(maker, &list);
}

/* By layer, and then so that 9 comes before 10. */
static int compare_captions(const void *first, const void *second)
{
    const caption *a = first;
    const caption *b = second;
    if (a->layer != b->layer)
        return COMPARE(a->layer, b->layer);
    return strlen(a->text) != strlen(b->text) ? COMPARE(strlen(a->text), strlen(b->text))
                                              : strcmp(a->text, b->text);
}

/* A shield names each number once, and takes no more of them than can be read at a glance. */
static GString *join_texts(const caption *sorted, size_t count, bool is_shield)
{
    GString *text = g_string_new(NULL);
    g_autoptr(GPtrArray) joined = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < count; i++) {
        g_auto(GStrv) parts = g_strsplit(sorted[i].text, "/", is_shield ? 0 : 1);
        for (char **part = parts; *part && joined->len < MOST_JOINED; part++) {
            const glong letters = g_utf8_strlen(text->str, -1) + 1 + g_utf8_strlen(*part, -1);
            if (g_ptr_array_find_with_equal_func(joined, *part, g_str_equal, NULL) ||
                (is_shield && i > 0 && letters > MOST_SHIELD_LETTERS))
                continue;
            g_string_append_printf(text, "%s%s", joined->len > 0 ? "/" : "", *part);
            g_ptr_array_add(joined, g_strdup(*part));
        }
    }
    return text;
}

const caption *captions_join(caption_maker *maker, const caption *own, caption *of_relations,
                             size_t count)
{
    if (count == 0)
        return own;
    caption_list list = {0};
    for (; own && own->text; own++)
        vec_push(&list, (caption){g_strdup(own->text), own->weight, own->layer});
    qsort(of_relations, count, sizeof *of_relations, compare_captions);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && of_relations[end].layer == of_relations[first].layer)
            end++;
        const bool is_shield =
            maker->style->layers.items[of_relations[first].layer].paint.has_shield;
        GString *text = join_texts(of_relations + first, end - first, is_shield);
        vec_push(&list, (caption){g_string_free(text, false), 0, of_relations[first].layer});
    }
    return keep(maker, &list);
}
