#include "export/places.h"

#include <math.h>

#include "export/quadtree.h"
#include "host/style/layer.h"
#include "upstream/format.h"

enum {
    CHUNK_PLACES = UPSTREAM_PLACE_CHUNK_BYTES / UPSTREAM_PLACE_BYTES,
    LAST_LATIN_LETTER = 0x17F,
    SCHWA = 0x259
};

/* Upstream ignores a place that has no OSM id, so such a place gets this one. */
#define MADE_UP_SOURCE ((uint64_t)SHAPE_OF_NODE << 62 | UINT64_C(1) << 61)

typedef struct {
    obc_point at_udeg;
    uint64_t source;
    uint16_t number;
    uint8_t subtype;
    char name[UPSTREAM_NAME_BYTES + 1];
} place;

typedef VEC(place) place_list;

/* Early readers refuse a map that has these categories, so they are written only if the style shows
 * restaurants. */
static bool is_late_category(uint32_t category)
{
    return category > UPSTREAM_CATEGORY_SETTLEMENTS;
}

static bool shows_restaurants(map_style *style)
{
    const uint32_t key = tag_keys_add(&style->keys, "amenity");
    g_autofree const char **values = g_new0(const char *, style->keys.count);
    values[key] = "restaurant";
    for (const style_layer *layer = style->layers.items;
         layer < style->layers.items + style->layers.count; layer++) {
        if (layer->paint.kind == OBC_POINT && tag_match_holds(&layer->match, values))
            return true;
    }
    return false;
}

bool upstream_add_place_layers(map_style *style, GError **error)
{
    if (style->layers.count + UPSTREAM_SUBTYPE_COUNT > OBCM_MAX_LAYERS)
        return obc_fail(error, "%s: for upstream's format, a style has at most %d layers",
                        style->name, OBCM_MAX_LAYERS - UPSTREAM_SUBTYPE_COUNT);
    const bool has_late_categories = shows_restaurants(style);
    for (const upstream_subtype *kind = UPSTREAM_SUBTYPES;
         kind < UPSTREAM_SUBTYPES + UPSTREAM_SUBTYPE_COUNT; kind++) {
        /* Geofabrik's shapefiles and Natural Earth tag their places differently from OSM. */
        const char *size =
            g_str_equal(kind->value, "city")
                ? ", {\"fclass\": \"national_capital\"}, {\"pop_max\": {\"min\": 100000}}"
            : g_str_equal(kind->value, "town") ? ", {\"pop_max\": {\"max\": 99999}}"
                                               : "";
        g_autofree char *text = g_strdup_printf(
            "{\"name\": \"%s\", \"match\": [{\"%s\": \"%s\"}, {\"fclass\": \"%s\"}%s], "
            "\"geometry\": \"point\", "
            "\"label\": [\"name\", \"name:en\", \"int_name\"], \"rank_by\": \"%s\"}",
            kind->value, kind->key, kind->value, kind->value, size,
            kind->category == UPSTREAM_CATEGORY_PEAKS ? "ele" : "population");
        g_autoptr(cJSON) json = cJSON_Parse(text);
        style_layer layer;
        style_layer_parse(&layer, (obc_json_object){json, style->name, error}, &style->keys);
        if (has_late_categories || !is_late_category(kind->category))
            layer_set_add(&style->levels.items[0].stored, style->layers.count);
        vec_push(&style->layers, layer);
    }
    for (size_t i = 0; i < style->layers.count; i++)
        style->layers.items[i].continues |= style->layers.items[i].paint.kind == OBC_POINT;
    return !*error;
}

/* Returns the nearest spelling in ASCII, which may be empty, or NULL for a letter of another
 * script. */
static char *plain_form_of(gunichar letter)
{
    char own[8] = "";
    g_unichar_to_utf8(letter, own);
    g_autofree char *plain = g_str_to_ascii(own, "C");
    if (!g_str_equal(plain, "?"))
        return g_steal_pointer(&plain);
    if (g_unichar_tolower(letter) == SCHWA)
        return g_strdup(letter == SCHWA ? "e" : "E");
    if (g_unichar_type(letter) == G_UNICODE_MODIFIER_LETTER)
        return g_strdup("'");
    return g_unichar_isalpha(letter) && g_unichar_get_script(letter) != G_UNICODE_SCRIPT_LATIN
               ? NULL
               : g_strdup("");
}

/* Letters beyond `last_letter` lose their accents, and the name ends before the first word in
 * another script. Returns false if that leaves nothing. */
static bool spell(const char *text, gunichar last_letter, char name[UPSTREAM_NAME_BYTES + 1])
{
    g_autofree char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
    g_autoptr(GString) spelt = g_string_new(NULL);
    size_t word_end = 0; /* of the last whole one that ends in a letter */
    bool is_after_letter = false;
    for (const char *at = composed; at && *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        g_autofree char *plain = letter > last_letter
                                     ? plain_form_of(letter)
                                     : g_strndup(at, (size_t)(g_utf8_next_char(at) - at));
        if (!plain) {
            g_string_truncate(spelt, word_end);
            break;
        }
        word_end = letter == ' ' && is_after_letter ? spelt->len : word_end;
        is_after_letter = g_unichar_isalpha(letter);
        g_string_append(spelt, g_unichar_iscntrl(letter) ? "" : plain);
    }
    const char *end = NULL;
    g_strlcpy(name, g_strstrip(spelt->str), UPSTREAM_NAME_BYTES + 1);
    g_utf8_validate(name, -1, &end);
    name[end - name] = '\0';
    return name[0] != '\0';
}

static uint16_t number_of(uint32_t category, float weight)
{
    if (category == UPSTREAM_CATEGORY_PEAKS)
        return weight == 0 || fabsf(weight) > INT16_MAX ? UPSTREAM_NO_HEIGHT
                                                        : (uint16_t)lroundf(weight);
    if (category == UPSTREAM_CATEGORY_SETTLEMENTS && weight > 0)
        return (uint16_t)fminf(weight / 100, UPSTREAM_NO_NUMBER - 1);
    return UPSTREAM_NO_NUMBER;
}

static void add_place(const shape *point, size_t layer, uint8_t subtype, place_list *places,
                      place_tally *tally)
{
    const uint32_t category = UPSTREAM_SUBTYPES[subtype - 1].category;
    const bool needs_name =
        category == UPSTREAM_CATEGORY_PEAKS || category == UPSTREAM_CATEGORY_SETTLEMENTS;
    const caption *text = caption_for(point->captions, layer);
    place made = {point->box.min,
                  point->source ? point->source : MADE_UP_SOURCE | (category << 28) | places->count,
                  number_of(category, text ? text->weight : 0), subtype, ""};
    g_auto(GStrv) names = g_strsplit(text ? text->text : "", "\n", -1);
    for (char **name = names;
         *name && !spell(*name, needs_name ? LAST_LATIN_LETTER : '~', made.name);)
        name++;
    if (made.name[0] || !needs_name)
        vec_push(places, made);
    else
        tally->nameless += text != NULL;
}

static void put_place(const place *item, byte_list *out)
{
    const size_t length = strlen(item->name);
    put_i32(out, item->at_udeg.y);
    put_i32(out, item->at_udeg.x);
    put_uint(out, item->subtype, 1);
    put_uint(out, length, 1);
    vec_append(out, item->name, length);
    put_filler(out, UPSTREAM_NAME_BYTES - length);
    put_uint(out, item->number, 2);
    put_uint(out, item->source, 8);
    put_zeros(out, 20); /* no way in from the roads */
}

/* Takes over the places. */
static void pack_places(quadtree *tree, uint32_t node, place_list *places, obc_box box_udeg,
                        place_tally *tally)
{
    if (places->count > CHUNK_PLACES && quadtree_can_split(box_udeg)) {
        const obc_point middle = obc_box_centre(box_udeg);
        const uint32_t first = quadtree_split(tree, node);
        place_list quarters[4] = {{0}};
        for (const place *item = places->items; item < places->items + places->count; item++)
            vec_push(&quarters[(item->at_udeg.x >= middle.x) + 2 * (item->at_udeg.y < middle.y)],
                     *item);
        for (uint32_t i = 0; i < 4; i++)
            pack_places(tree, first + i, &quarters[i], upstream_quarter(box_udeg, i), tally);
    } else if (places->count > 0) {
        const size_t count = MIN(places->count, CHUNK_PLACES);
        for (size_t i = 0; i < count; i++)
            put_place(&places->items[i], &tree->chunks);
        put_filler(&tree->chunks, (CHUNK_PLACES - count) * UPSTREAM_PLACE_BYTES);
        quadtree_end_chunk(tree, node);
        tally->written += count;
        tally->crowded += places->count - count;
    }
    vec_free(places);
}

static bool is_listed(uint32_t category, const place_list *places)
{
    return places[category].count > 0 ||
           (category < UPSTREAM_CATEGORY_SETTLEMENTS && category != UPSTREAM_CATEGORY_PEAKS);
}

place_tally upstream_put_places(const map_content *content, byte_list *file)
{
    const size_t first_layer = content->style->layers.count - UPSTREAM_SUBTYPE_COUNT;
    place_tally tally = {0};
    place_list places[UPSTREAM_CATEGORIES + 1] = {{0}};
    for (size_t i = 0; i < content->shapes->count; i++) {
        const shape *item = content->shapes->items[i];
        for (size_t layer = first_layer; layer_set_next(&item->choice->by_level[0], &layer) &&
                                         obc_box_covers(content->bounds_udeg, item->box);
             layer++)
            add_place(item, layer, (uint8_t)(layer - first_layer + 1),
                      &places[UPSTREAM_SUBTYPES[layer - first_layer].category], &tally);
    }
    for (uint32_t category = 1; category <= UPSTREAM_CATEGORIES; category++)
        tally.category_count += is_listed(category, places);

    const size_t start = file->count;
    byte_list directory = {0};
    put_uint(&directory, tally.category_count, 1);
    put_uint(&directory, UPSTREAM_PLACE_CHUNK_BYTES, 2);
    put_filler(file, directory.count + tally.category_count * UPSTREAM_CATEGORY_BYTES + 6);
    for (uint32_t category = 1; category <= UPSTREAM_CATEGORIES; category++) {
        if (!is_listed(category, places))
            continue;
        quadtree tree = quadtree_new();
        pack_places(&tree, 0, &places[category], content->bounds_udeg, &tally);
        put_uint(&directory, category, 1);
        const uint32_t chunk_count = quadtree_put(&tree, false, file, &directory);
        put_uint(&directory, chunk_count, 4);
    }
    put_uint(&directory, put_alignment(file), 4);
    put_uint(&directory, 0, 2);
    put_uint(file, 0, 2);
    put_back(file, start, &directory);
    return tally;
}
