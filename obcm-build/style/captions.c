#include "style/captions.h"

#include <math.h>
#include <stdatomic.h>

#include "style/language.h"
#include "style/text.h"

enum { MOST_JOINED = 4 };

struct caption_maker {
    const map_style *style;
    uint32_t height_key;
    GStrv languages;
    /* For each key of each label, that key in each of the languages. */
    VEC(uint32_t) translations[OBCM_MAX_LAYERS][STYLE_MAX_LABEL_KEYS];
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
        for (size_t j = 0; j < rule->key_count; j++) {
            for (char **code = maker->languages; *code; code++) {
                g_autofree char *key = g_strconcat(rule->key_names[j], ":", *code, NULL);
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

/* Surveyors give heights to the centimetre. */
static char *line_of(const caption_maker *maker, uint32_t key, const char *value)
{
    double height = 0;
    if (key == maker->height_key && value[strspn(value, "0123456789.- m")] == '\0' &&
        tag_leading_number(value, &height) && fabs(height) < 1e5)
        return g_strdup_printf("%ld", lround(height));
    return text_tidy(value);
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
    char *text = NULL;
    for (size_t i = 0; i < rule->key_count; i++) {
        const char *translation = translation_of(maker, layer, i, values);
        const char *value = translation ? translation : values[rule->keys[i]];
        g_autofree char *line = value ? line_of(maker, rule->keys[i], value) : NULL;
        if (line && line[0]) {
            g_autofree char *before = text;
            text = before ? g_strconcat(before, "\n", line, NULL) : g_steal_pointer(&line);
        }
    }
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
    return key == maker->height_key && strstr(value, "ft") ? weight * 0.3048 : weight;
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
        /* A shield has room for one number. */
        if (text && maker->style->layers.items[layer].paint.has_shield)
            g_strdelimit(text, ";", '/');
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
        GString *text = g_string_new(of_relations[first].text);
        size_t joined = 1;
        for (end = first + 1; end < count && of_relations[end].layer == of_relations[first].layer;
             end++) {
            if (of_relations[end].text != of_relations[end - 1].text && joined++ < MOST_JOINED)
                g_string_append_printf(text, "/%s", of_relations[end].text);
        }
        vec_push(&list, (caption){g_string_free(text, false), 0, of_relations[first].layer});
    }
    return keep(maker, &list);
}
