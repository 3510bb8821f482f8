#include "style/classify.h"

#include <stdatomic.h>

#include "base/checksum.h"
#include "host/tags/derived.h"
#include "host/tags/known.h"
#include "scene/label.h"
#include "style/class_memo.h"
#include "style/unmatched.h"

enum { CENSUS_OBJECTS = 100000, CENSUS_UNWANTED = 2000, CENSUS_SHOWN = 8 };
enum { USUAL_KEYS = 512 };

typedef enum {
    KEY_AREA,
    KEY_FIRST_FEATURE,
    KEY_HIGHWAY = KEY_FIRST_FEATURE,
    KEY_RAILWAY,
    KEY_BARRIER,
    KEY_PUBLIC_TRANSPORT,
    KEY_NATURAL,
    KEY_BUILDING,
    KEY_WATERWAY,
    KEY_LANDUSE,
    KEY_LEISURE,
    KEY_AMENITY,
    KEY_BOUNDARY,
    KEY_PLACE,
} known_key;

static const char *const KNOWN_KEYS[] = {
    "area",     "highway",  "railway",  "barrier", "public_transport", "natural", "building",
    "waterway", "landuse",  "leisure",  "amenity", "boundary",         "place",   "man_made",
    "tourism",  "historic", "military", "aeroway", "building:part",
};

/* What about a tag a class can depend on. */
typedef enum { NOTHING_MATTERS, PRESENCE_MATTERS, VALUE_MATTERS } key_bearing;

struct tag_classifier {
    const map_style *style;
    uint32_t known[G_N_ELEMENTS(KNOWN_KEYS)]; /* their numbers among the style's keys */
    uint32_t derived[DERIVED_COUNT];
    const object_class *sea;
    caption_maker *captions;
    place_notebook *notebook;
    unmatched_watch *watch;

    layer_set relation_layers;
    layer_set open_layers;    /* those that can match without any tag */
    layer_set *layers_by_key; /* the others, each under a key that a rule of it needs */
    key_bearing *bearings;    /* by key */

    GMutex lock;
    GHashTable *classes; /* a set, by traits */
    GHashTable *census;  /* from "key=value" to a count */
    atomic_size_t census_objects;

    /* Unwanted points are counted apart, since an OSM file has many before its first way. */
    GHashTable *point_census;
    atomic_size_t census_points;
};

static guint hash_traits(const void *traits)
{
    return obc_checksum(traits, sizeof(class_traits), 0);
}

static gboolean traits_are_equal(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(class_traits)) == 0;
}

static void index_layers(tag_classifier *classifier)
{
    const map_style *style = classifier->style;
    classifier->layers_by_key = g_new0(layer_set, style->keys.count);
    for (size_t layer = 0; layer < style->layers.count; layer++) {
        const tag_match *match = &style->layers.items[layer].match;
        for (size_t number = 0; number < match->count; number++) {
            const tag_rule *rule = &match->items[number];
            size_t i = 0;
            while (i < rule->count && rule->items[i].kind != TEST_ONE_OF &&
                   rule->items[i].kind != TEST_RANGE)
                i++;
            layer_set_add(i < rule->count ? &classifier->layers_by_key[rule->items[i].key]
                                          : &classifier->open_layers,
                          layer);
        }
    }
}

static void note_bearings(key_bearing *bearings, const tag_match *match)
{
    for (size_t i = 0; i < match->count; i++) {
        for (size_t j = 0; j < match->items[i].count; j++) {
            const tag_test *test = &match->items[i].items[j];
            if (bearings[test->key] != VALUE_MATTERS)
                bearings[test->key] = test->kind == TEST_ABSENT ? PRESENCE_MATTERS : VALUE_MATTERS;
        }
    }
}

static key_bearing *find_bearings(const tag_classifier *classifier)
{
    const map_style *style = classifier->style;
    key_bearing *bearings = g_new0(key_bearing, style->keys.count);
    for (size_t i = 0; i < style->layers.count; i++) {
        note_bearings(bearings, &style->layers.items[i].match);
        note_bearings(bearings, &style->layers.items[i].relation);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(KNOWN_KEYS); i++)
        bearings[classifier->known[i]] = VALUE_MATTERS;
    for (size_t i = 0; i < TAG_COUNT; i++)
        bearings[tag_keys_find(&style->keys, KNOWN_TAG_KEYS[i])] = VALUE_MATTERS;
    if (style->has_scale_key)
        bearings[style->scale_key] = VALUE_MATTERS;
    return bearings;
}

tag_classifier *classifier_new(map_style *style, const char *language)
{
    tag_classifier *classifier = g_new0(tag_classifier, 1);
    classifier->style = style;
    for (size_t i = 0; i < G_N_ELEMENTS(KNOWN_KEYS); i++)
        classifier->known[i] = tag_keys_add(&style->keys, KNOWN_KEYS[i]);
    for (size_t i = 0; i < TAG_COUNT; i++)
        tag_keys_add(&style->keys, KNOWN_TAG_KEYS[i]);
    for (size_t i = 0; i < DERIVED_COUNT; i++)
        classifier->derived[i] = tag_keys_add(&style->keys, DERIVED_KEYS[i].name);
    for (size_t i = 0; i < style->layers.count; i++) {
        if (style->layers.items[i].relation.count > 0)
            layer_set_add(&classifier->relation_layers, i);
    }
    classifier->captions = caption_maker_new(style, language);
    index_layers(classifier);
    classifier->bearings = find_bearings(classifier);
    classifier->classes = g_hash_table_new_full(hash_traits, traits_are_equal, g_free, NULL);
    classifier->census = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    classifier->point_census = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    classifier->sea =
        classify(classifier, &(tag){"natural", "sea"}, 1, SOURCE_AREA, &(const caption *){NULL});
    g_hash_table_remove_all(classifier->census);
    classifier->watch = unmatched_watch_new(style);
    return classifier;
}

void classifier_free(tag_classifier *classifier)
{
    g_hash_table_unref(classifier->classes);
    g_hash_table_unref(classifier->census);
    g_hash_table_unref(classifier->point_census);
    caption_maker_free(classifier->captions);
    g_clear_pointer(&classifier->notebook, place_notebook_free);
    unmatched_watch_free(classifier->watch);
    g_free(classifier->layers_by_key);
    g_free(classifier->bearings);
    g_free(classifier);
}

const map_style *classifier_style(const tag_classifier *classifier)
{
    return classifier->style;
}

caption_maker *classifier_captions(const tag_classifier *classifier)
{
    return classifier->captions;
}

void classifier_keep_notebook(tag_classifier *classifier, const char *language)
{
    classifier->notebook = place_notebook_new(language);
}

place_notebook *classifier_notebook(const tag_classifier *classifier)
{
    return classifier->notebook;
}

const object_class *classify_sea(const tag_classifier *classifier)
{
    return classifier->sea;
}

bool classifier_wants_key(const tag_classifier *classifier, const char *key)
{
    unmatched_note_tag(classifier->watch, key, NULL);
    return classifier->census_objects < CENSUS_OBJECTS ||
           tag_keys_find(&classifier->style->keys, key) >= 0 ||
           (classifier->notebook && tags_place_reads(key));
}

static bool is(const char *value, const char *word)
{
    return value && strcmp(value, word) == 0;
}

static closed_form form_of(const char *const *known)
{
    if (is(known[KEY_AREA], "yes"))
        return FORM_AREA;
    if (is(known[KEY_AREA], "no"))
        return FORM_LINE;
    if (tag_is_any(known[KEY_HIGHWAY], "services rest_area"))
        return FORM_AREA;
    const bool is_platform = is(known[KEY_HIGHWAY], "platform") ||
                             is(known[KEY_RAILWAY], "platform") ||
                             is(known[KEY_PUBLIC_TRANSPORT], "platform");
    const bool is_linear = tag_is_set(known[KEY_HIGHWAY]) || tag_is_set(known[KEY_BARRIER]) ||
                           tag_is_set(known[KEY_RAILWAY]);
    return is_linear && !is_platform ? FORM_ENCLOSURE : FORM_BOTH;
}

/* From the denominator of a scale on paper, with the pixel of 0.28 mm that map servers assume. */
static uint8_t coarsest_scale_code_of(const char *denominator)
{
    double number = 0;
    if (!denominator || !tag_leading_number(denominator, &number) || number <= 0)
        return 0;
    const float mpp = (float)CLAMP(number * 0.00028, (double)OBC_MIN_MPP, (double)OBC_MAX_MPP);
    return (uint8_t)obc_scale_code(obc_scale_at(mpp));
}

static bool is_town(const char *const *known, const tag_meaning *meaning)
{
    const char *building = known[KEY_BUILDING];
    if (tag_is_set(building))
        return !is(building, "houseboat") && !is(building, "ship");
    const char *highway = known[KEY_HIGHWAY];
    return tag_is_set(highway) && !is(highway, "footway") && !is(highway, "path") &&
           !is(highway, "track") && meaning->level == 0;
}

static bool is_always_area(const char *const *known)
{
    static const char *const natural_areas[] = {"water",   "wood",      "wetland",   "scrub",
                                                "heath",   "grassland", "beach",     "sand",
                                                "glacier", "scree",     "bare_rock", NULL};
    static const char *const leisure_lines[] = {"track", "slipway", NULL};
    const char *natural = known[KEY_NATURAL];
    const char *leisure = known[KEY_LEISURE];
    return is(known[KEY_AREA], "yes") || tag_is_set(known[KEY_BUILDING]) ||
           tag_is_set(known[KEY_LANDUSE]) || is(known[KEY_AMENITY], "parking") ||
           is(known[KEY_WATERWAY], "riverbank") ||
           (natural && g_strv_contains(natural_areas, natural)) ||
           (leisure && !g_strv_contains(leisure_lines, leisure));
}

static void match_layers(const tag_classifier *classifier, const char *const *values,
                         const layer_set *offered, source_geometry geometry, class_traits *traits)
{
    const style_layer *layers = classifier->style->layers.items;

    for (size_t i = 0; geometry != SOURCE_OTHER_RELATION && layer_set_next(offered, &i); i++) {
        if ((geometry != SOURCE_POINT || layers[i].paint.kind == OBC_POINT) &&
            tag_match_holds(&layers[i].match, values))
            layer_set_add(&traits->matches, i);
    }
    for (size_t i = 0;
         geometry >= SOURCE_AREA_RELATION && layer_set_next(&classifier->relation_layers, &i);
         i++) {
        if (tag_match_holds(&layers[i].relation, values))
            layer_set_add(&traits->relation_matches, i);
    }
}

static void read_traits(const tag_classifier *classifier, const char *const *values,
                        const tag_meaning *meaning, source_geometry geometry, class_traits *traits)
{
    const char *known[G_N_ELEMENTS(KNOWN_KEYS)];
    for (size_t i = 0; i < G_N_ELEMENTS(KNOWN_KEYS); i++) {
        known[i] = values[classifier->known[i]];
        traits->names_a_feature |= i >= KEY_FIRST_FEATURE && known[i];
    }
    traits->form =
        geometry == SOURCE_AREA || geometry == SOURCE_AREA_RELATION || geometry == SOURCE_POINT
            ? FORM_AREA
            : FORM_LINE;
    if (geometry == SOURCE_WAY)
        traits->form = form_of(known);
    traits->bridge_level = meaning->level;
    traits->coarsest = classifier->style->has_scale_key
                           ? coarsest_scale_code_of(values[classifier->style->scale_key])
                           : 0;
    traits->is_directed = meaning->traffic_oneway != ONEWAY_NO || meaning->oneway != ONEWAY_NO ||
                          tag_is_set(known[KEY_WATERWAY]);
    traits->is_coastline = is(known[KEY_NATURAL], "coastline");
    /* A large island is a relation of coastlines, which leave it dry already. */
    traits->is_islet = !traits->is_coastline && traits->form != FORM_LINE &&
                       geometry != SOURCE_POINT &&
                       (is(known[KEY_PLACE], "islet") ||
                        (is(known[KEY_PLACE], "island") && geometry == SOURCE_WAY));
    traits->is_always_area = traits->form != FORM_LINE && is_always_area(known);
    traits->is_town = is_town(known, meaning);
    if (is(known[KEY_NATURAL], "water") || is(known[KEY_WATERWAY], "riverbank") ||
        is(known[KEY_LANDUSE], "reservoir"))
        traits->cover = COVER_WATER;
    else if (is(known[KEY_NATURAL], "wood") || is(known[KEY_LANDUSE], "forest"))
        traits->cover = COVER_WOOD;
}

typedef enum { AS_LINE, AS_AREA, AS_OUTLINE, AS_POINT } offer;

static bool takes(const style_layer *layer, closed_form form, offer as)
{
    if (as == AS_POINT)
        return layer->paint.kind == OBC_POINT && form != FORM_LINE;
    if (as != AS_AREA)
        return layer->paint.kind == OBC_LINE && (as == AS_LINE || layer->takes_outlines);
    return layer->paint.kind == OBC_AREA &&
           (form >= FORM_BOTH || (form == FORM_ENCLOSURE && layer->takes_enclosures));
}

/* Whether a layer whose `match` holds may have the object in this level. */
static bool is_offered(const map_style *style, const class_traits *traits, offer as, size_t level,
                       size_t number)
{
    const style_layer *layer = &style->layers.items[number];
    return (layer->relation.count == 0 ||
            (as == AS_LINE && layer_set_has(&traits->relation_matches, number))) &&
           layer_set_has(&style->levels.items[level].stored, number) &&
           takes(layer, traits->form, as);
}

static layer_choice choose_layers(const map_style *style, const class_traits *traits, offer as)
{
    static const obc_kind kinds[] = {OBC_LINE, OBC_AREA, OBC_LINE, OBC_POINT};
    layer_choice choice = {.kind = kinds[as], .coarsest = traits->coarsest};
    if (as == AS_LINE) {
        choice.bridge_level = traits->bridge_level;
        choice.is_directed = traits->is_directed;
    }
    for (size_t level = 0; level < style->levels.count; level++) {
        if (traits->coarsest != 0 && level + 1 < style->levels.count &&
            obc_scale_code(obc_scale_at((float)style->levels.items[level + 1].max_mpp)) >
                traits->coarsest)
            continue;
        for (size_t i = 0; layer_set_next(&traits->matches, &i); i++) {
            const style_layer *layer = &style->layers.items[i];
            if (!is_offered(style, traits, as, level, i))
                continue;
            layer_set_add(&choice.by_level[level], i);
            choice.is_detail |=
                !choice.is_anywhere && level + 2 >= style->levels.count && as == AS_AREA;
            choice.is_anywhere = true;
            if (!layer->continues)
                break;
        }
    }
    return choice;
}

/* Only the first objects are counted. They are a fair sample, and most builds need no census. */
static void count_tags(GHashTable *census, const tag *tags, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char *text = g_strdup_printf("%.40s=%.40s", tags[i].key, tags[i].value);
        const size_t seen = GPOINTER_TO_SIZE(g_hash_table_lookup(census, text));
        g_hash_table_replace(census, text, GSIZE_TO_POINTER(seen + 1));
    }
}

static void count_unwanted_point(tag_classifier *classifier, const tag *tags, size_t count)
{
    if (classifier->census_points >= CENSUS_UNWANTED)
        return;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&classifier->lock);
    classifier->census_points++;
    count_tags(classifier->point_census, tags, count);
}

/* With the lock held. */
static const object_class *class_with(tag_classifier *classifier, const class_traits *traits)
{
    object_class *found = g_hash_table_lookup(classifier->classes, traits);
    if (!found) {
        found = g_new(object_class, 1);
        memcpy(&found->traits, traits, sizeof *traits);
        found->lines = choose_layers(classifier->style, traits, AS_LINE);
        found->areas = choose_layers(classifier->style, traits, AS_AREA);
        found->outlines = choose_layers(classifier->style, traits, AS_OUTLINE);
        found->points = choose_layers(classifier->style, traits, AS_POINT);
        g_hash_table_add(classifier->classes, found);
    }
    return found;
}

static const caption *name_object(tag_classifier *classifier, const class_traits *traits,
                                  const char *const *values)
{
    const caption *own = captions_make(classifier->captions, &traits->matches, false, values);
    const caption *as_relation =
        captions_make(classifier->captions, &traits->relation_matches, true, values);
    VEC(caption) more = {0};
    for (; own && as_relation && as_relation->text; as_relation++)
        vec_push(&more, *as_relation);
    const caption *all =
        own ? captions_join(classifier->captions, own, more.items, more.count) : as_relation;
    vec_free(&more);
    return all;
}

static void count_object(tag_classifier *classifier, const object_class *class_of, const tag *tags,
                         size_t count, source_geometry geometry)
{
    if (classifier->census_objects >= CENSUS_OBJECTS)
        return;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&classifier->lock);
    if (count > 0 && geometry != SOURCE_CONTOUR) {
        classifier->census_objects++;
        count_tags(classifier->census, tags, count);
    }
    /* After a few hundred matches the style evidently fits the data. */
    if (class_of->lines.is_anywhere || class_of->areas.is_anywhere ||
        (geometry == SOURCE_POINT && class_of->points.is_anywhere))
        classifier->census_objects += CENSUS_OBJECTS / 500;
}

static const object_class *find_class(tag_classifier *classifier, const char *const *values,
                                      const tag_meaning *meaning, source_geometry geometry)
{
    layer_set offered = classifier->open_layers;
    for (size_t key = 0; key < classifier->style->keys.count; key++) {
        if (values[key])
            layer_set_unite(&offered, &classifier->layers_by_key[key]);
    }
    class_traits traits;
    /* The padding is hashed too. */
    memset(&traits, 0, sizeof traits);
    match_layers(classifier, values, &offered, geometry, &traits);
    if (layer_set_is_empty(&traits.matches) && layer_set_is_empty(&traits.relation_matches) &&
        (geometry == SOURCE_POINT || geometry == SOURCE_OTHER_RELATION))
        return NULL;
    read_traits(classifier, values, meaning, geometry, &traits);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&classifier->lock);
    return class_with(classifier, &traits);
}

static void pick_values(const tag_classifier *classifier, class_memo *memo, const tag *tags,
                        size_t count, const char **values, tag_signature *signature)
{
    const tag_keys *keys = &classifier->style->keys;
    memset((void *)values, 0, keys->count * sizeof *values);
    for (size_t i = 0; i < count; i++) {
        unmatched_note_tag(classifier->watch, tags[i].key, tags[i].value);
        const int32_t key =
            memo ? memo_find_key(memo, keys, tags[i].key) : tag_keys_find(keys, tags[i].key);
        if (key < 0)
            continue;
        values[key] = tags[i].value;
        const key_bearing bearing = classifier->bearings[key];
        if (bearing != NOTHING_MATTERS)
            signature_add(signature, (uint32_t)key, bearing == VALUE_MATTERS ? tags[i].value : "");
    }
}

const object_class *classify_with_memo(tag_classifier *classifier, class_memo *memo,
                                       const tag *tags, size_t count, source_geometry geometry,
                                       const caption **captions)
{
    const char *few_values[USUAL_KEYS];
    const size_t key_count = classifier->style->keys.count;
    g_autofree const char **many_values =
        key_count > USUAL_KEYS ? g_new(const char *, key_count) : NULL;
    const char **values = many_values ? many_values : few_values;
    tag_signature signature = {1, {(uint8_t)geometry}};
    pick_values(classifier, memo, tags, count, values, &signature);

    memo_slot *slot = memo ? memo_slot_for(memo, &signature) : NULL;
    const bool is_known = slot && memo_slot_holds(slot, &signature);
    const tag_meaning meaning = is_known ? slot->meaning : tags_meaning(tags, count);
    const char *derived[DERIVED_COUNT];
    derived_values(&meaning, derived);
    for (size_t i = 0; i < DERIVED_COUNT; i++)
        values[classifier->derived[i]] = derived[i];
    const object_class *found =
        is_known ? slot->class_of : find_class(classifier, values, &meaning, geometry);
    if (slot && !is_known)
        *slot = (memo_slot){signature, found, meaning};

    *captions = found ? name_object(classifier, &found->traits, values) : NULL;
    if (found)
        count_object(classifier, found, tags, count, geometry);
    else if (geometry == SOURCE_POINT)
        count_unwanted_point(classifier, tags, count);
    return found;
}

const object_class *classify(tag_classifier *classifier, const tag *tags, size_t count,
                             source_geometry geometry, const caption **captions)
{
    return classify_with_memo(classifier, NULL, tags, count, geometry, captions);
}

const object_class *classify_member(tag_classifier *classifier, const object_class *own,
                                    const layer_set *layers)
{
    class_traits traits;
    memcpy(&traits, &own->traits, sizeof traits);
    traits.relation_matches = *layers;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&classifier->lock);
    return class_with(classifier, &traits);
}

/* Notes the layers that would have taken objects of this class, had an earlier one not done so. */
static void find_overtaken(const map_style *style, const object_class *class_of, offer as,
                           const layer_choice *choice, layer_outcomes *outcomes)
{
    const class_traits *traits = &class_of->traits;
    for (size_t level = 0; level < style->levels.count; level++) {
        const style_layer *last = NULL;
        for (size_t i = 0; layer_set_next(&traits->matches, &i); i++) {
            const style_layer *layer = &style->layers.items[i];
            if (layer_set_has(&choice->by_level[level], i))
                last = layer;
            else if (last && is_offered(style, traits, as, level, i) &&
                     (!outcomes->taken_by[i] || last < outcomes->taken_by[i]))
                outcomes->taken_by[i] = last;
        }
    }
}

void classifier_warn_of_unmatched(const tag_classifier *classifier, const layer_set *filled)
{
    const map_style *style = classifier->style;
    layer_outcomes outcomes = {.filled = *filled};
    GHashTableIter classes;
    g_hash_table_iter_init(&classes, classifier->classes);
    for (void *found = NULL; classifier->watch && g_hash_table_iter_next(&classes, &found, NULL);) {
        const object_class *class_of = found;
        find_overtaken(style, class_of, AS_LINE, &class_of->lines, &outcomes);
        find_overtaken(style, class_of, AS_AREA, &class_of->areas, &outcomes);
        find_overtaken(style, class_of, AS_POINT, &class_of->points, &outcomes);
    }
    /* An inland map has no sea, which is no mistake. */
    for (size_t i = 0; i < style->layers.count && !layer_set_is_empty(filled); i++) {
        const style_layer *layer = &style->layers.items[i];
        if (layer->paint.kind == OBC_AREA && layer_set_has(&classifier->sea->traits.matches, i))
            layer_set_add(&outcomes.filled, i);
    }
    unmatched_warn(classifier->watch, &outcomes);
}

static int compare_commonest_first(const void *a, const void *b, void *census)
{
    const size_t first = GPOINTER_TO_SIZE(g_hash_table_lookup(census, a));
    const size_t second = GPOINTER_TO_SIZE(g_hash_table_lookup(census, b));
    return first == second ? strcmp(a, b) : COMPARE(second, first);
}

char *classifier_commonest_tags(tag_classifier *classifier)
{
    GHashTable *census =
        g_hash_table_size(classifier->census) > 0 ? classifier->census : classifier->point_census;
    g_autoptr(GList) tags =
        g_list_sort_with_data(g_hash_table_get_keys(census), compare_commonest_first, census);
    GString *text = g_string_new(NULL);
    const GList *entry = tags;
    for (size_t i = 0; entry && i < CENSUS_SHOWN; i++, entry = entry->next)
        g_string_append_printf(text, "%s%s (%zu)", i > 0 ? ", " : "", (const char *)entry->data,
                               GPOINTER_TO_SIZE(g_hash_table_lookup(census, entry->data)));
    return g_string_free(text, text->len == 0);
}
