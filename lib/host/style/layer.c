#include "host/style/layer.h"

#include <math.h>

#include "host/style/icon.h"

#define DEFAULT_LABEL_PX 13.0
#define LINE_REPEAT_PX 150.0
#define PLACE_REPEAT_PX 80.0
#define RELATION_PREFIX "@relation:"

enum { PAINT_KEY_COUNT = 19, RANK_PER_PRIORITY = 20, ARROW_PX = 9, ARROW_GAP_PX = 70 };

/* The first PAINT_KEY_COUNT do not change what a map stores. */
static const char *const LAYER_KEYS[] = {
    "color",          "color2",    "bridge_color", "label_color",   "halo_color",  "z",
    "priority",       "weight",    "width_px",     "dash",          "line_style",  "offset",
    "color2_max_mpp", "comment",   "category",     "pattern",       "legend",      "optional",
    "replaceable",    "name",      "match",        "relation",      "geometry",    "min_mpp",
    "max_mpp",        "continue",  "outline",      "enclosed",      "min_area_px", "reverse",
    "icon",           "label",     "label_size",   "label_font",    "label_rank",  "rank_by",
    "label_max_mpp",  "repeat_px", "shield",       "label_compact", NULL,
};

const char *const OBC_CATEGORY_NAMES[] = {"standard", "base", "other", "soundings", NULL};

const char *const STYLE_COLOR_KEYS[] = {"color",       "color2",     "bridge_color",
                                        "label_color", "halo_color", NULL};

bool style_color_from_text(const char *text, obc_rgb565 *color)
{
    const size_t digits = text && text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6) || text[1 + digits] != '\0')
        return false;
    obc_rgb888 value = 0;
    for (size_t i = 0; i < 6; i++)
        value = value << 4 | (uint32_t)g_ascii_xdigit_value(text[1 + (digits == 3 ? i / 2 : i)]);
    *color = obc_rgb565_from_888(value);
    return true;
}

bool style_color(obc_json_object object, const char *key, obc_rgb565 *color)
{
    const cJSON *json = obc_json_get(object, key);
    return json && (style_color_from_text(cJSON_GetStringValue(json), color) ||
                    obc_json_reject(object, key, "a colour such as \"#55AAFF\""));
}

static int compare_coarsest_first(const void *a, const void *b)
{
    return COMPARE(((const obc_width_stop *)b)->mpp, ((const obc_width_stop *)a)->mpp);
}

/* Returns how many there are, or 0 if they are wrong. */
static uint8_t parse_stop_list(obc_width_stop *stops, const cJSON *json, double least_px)
{
    if (!cJSON_IsArray(json) || cJSON_GetArraySize(json) > STYLE_MAX_STOPS)
        return 0;
    uint8_t count = 0;
    const cJSON *stop = NULL;
    cJSON_ArrayForEach (stop, json) {
        double pair[2];
        if (!obc_json_is_pair(stop, -OBC_MAX_LINE_PX, STYLE_MAX_MPP, pair) ||
            pair[0] < STYLE_MIN_MPP || pair[1] < least_px || pair[1] > OBC_MAX_LINE_PX)
            return 0;
        stops[count++] = (obc_width_stop){(float)pair[0], (int16_t)lround(pair[1] * 256)};
    }
    qsort(stops, count, sizeof *stops, compare_coarsest_first);
    for (size_t i = 1; i < count; i++) {
        if (stops[i].mpp >= stops[i - 1].mpp)
            return 0;
    }
    return count;
}

static uint8_t parse_stops(obc_width_stop *stops, obc_json_object object, const char *key,
                           double least_px)
{
    const cJSON *json = obc_json_get(object, key);
    double px = 0;
    if (cJSON_IsNumber(json) &&
        obc_json_number(object, key, ceil(least_px), OBC_MAX_LINE_PX, &px)) {
        stops[0] = (obc_width_stop){1, (int16_t)lround(px * 256)};
        return px != 0;
    }
    const uint8_t count = json ? parse_stop_list(stops, json, least_px) : 0;
    if (json && count == 0) {
        g_autofree char *expected = g_strdup_printf("1 to %d pairs of a scale and up to %d pixels, "
                                                    "each scale once, such as [[30, 1], [1, 8]]",
                                                    STYLE_MAX_STOPS, OBC_MAX_LINE_PX);
        obc_json_reject(object, key, expected);
    }
    return count;
}

static void parse_width(style_layer *layer, obc_json_object object)
{
    obc_style *paint = &layer->paint;
    double weight = 1;
    obc_json_number(object, "weight", 0, UINT8_MAX, &weight);
    paint->weight_q8 = (uint16_t)lround(weight * 256);
    paint->stop_count = parse_stops(layer->stops, object, "width_px", 1.0 / 256);
    paint->offset_stop_count =
        parse_stops(layer->stops + paint->stop_count, object, "offset", -OBC_MAX_LINE_PX);
    if (paint->offset_stop_count > 0 && paint->kind != OBC_LINE)
        obc_json_fail(object, "%s", "only a line can have an \"offset\"");
}

static void parse_dashes(obc_style *paint, obc_json_object object)
{
    static const char *const line_styles[] = {"solid", "dashed", "arrows", NULL};
    const cJSON *dash = obc_json_get(object, "dash");
    int32_t is_dashed = dash != NULL;
    obc_json_choice(object, "line_style", line_styles, &is_dashed);
    paint->is_dashed = is_dashed;
    paint->has_arrows = is_dashed == 2;
    if (paint->has_arrows) {
        paint->dash_on_px = ARROW_PX;
        paint->dash_off_px = ARROW_GAP_PX;
    }
    if (!dash)
        return;

    double rhythm[2] = {0};
    if (!is_dashed)
        obc_json_fail(object, "%s", "a solid line has no \"dash\"; remove one of the two");
    else if (!obc_json_is_pair(dash, 1, UINT8_MAX, rhythm))
        obc_json_reject(object, "dash", "[on, off], in pixels from 1 to 255");
    paint->dash_on_px = (uint8_t)lround(rhythm[0]);
    paint->dash_off_px = (uint8_t)lround(rhythm[1]);
}

static void parse_category_and_pattern(obc_style *paint, obc_json_object object)
{
    static const char *const patterns[OBC_PATTERN_COUNT + 1] = {
        "none", "hatch", "back-hatch", "cross-hatch", "dots", "stipple", "checker", "dashes"};
    int32_t category = OBC_CATEGORY_STANDARD;
    int32_t pattern = OBC_PATTERN_NONE;
    obc_json_choice(object, "category", OBC_CATEGORY_NAMES, &category);
    if (obc_json_choice(object, "pattern", patterns, &pattern) && paint->kind != OBC_AREA)
        obc_json_fail(object, "%s", "only an area can have a \"pattern\"");
    paint->category = (uint32_t)category & 31U;
    paint->pattern = (uint32_t)pattern & 31U;
}

static void parse_paint(style_layer *layer, obc_json_object object)
{
    static const char *const kinds[] = {"area", "line", "point", NULL};
    obc_style *paint = &layer->paint;
    int32_t kind = OBC_AREA;
    obc_json_choice(object, "geometry", kinds, &kind);
    obc_style_init(paint, (obc_kind)kind, 0);
    paint->is_label_only = !style_color(object, "color", &paint->color);
    paint->has_color2 = style_color(object, "color2", &paint->color2);
    paint->has_bridge_color = style_color(object, "bridge_color", &paint->bridge_color);
    layer->has_halo_color = style_color(object, "halo_color", &paint->halo_color);
    layer->label_has_its_color =
        !style_color(object, "label_color", &paint->label_color) && kind == OBC_POINT;
    if (layer->label_has_its_color)
        paint->label_color = paint->color;

    int32_t number = 0;
    if (obc_json_integer(object, "z", INT16_MIN, INT16_MAX, &number))
        paint->z = (int16_t)number;
    if (obc_json_integer(object, "priority", 1, OBC_LOWEST_PRIORITY, &number))
        paint->priority = (uint8_t)number;
    double mpp = 0;
    if (obc_json_number(object, "color2_max_mpp", STYLE_MIN_MPP, STYLE_MAX_MPP, &mpp))
        paint->color2_max_mpp = (float)mpp;
    parse_width(layer, object);
    parse_dashes(paint, object);
    parse_category_and_pattern(paint, object);
    if (paint->kind == OBC_AREA && paint->is_dashed)
        obc_json_fail(object, "%s",
                      "an area cannot be dashed; add a line layer with \"outline\": true");
}

static void add_label_lines(label_rule *rule, obc_json_object object, const cJSON *json,
                            GPtrArray *key_names)
{
    const char *text = cJSON_GetStringValue(json);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", 0);
    if (!lines[0] || g_strv_contains((const char *const *)lines, "") ||
        rule->line_count + g_strv_length(lines) > STYLE_MAX_LABEL_LINES)
        obc_json_reject(object, "label",
                        "a tag's key such as \"name\", a template such as \"{name} ({ele} m)\", or "
                        "an array of up to " G_STRINGIFY(STYLE_MAX_LABEL_LINES));
    for (char **line = lines; *line && !*object.error; line++) {
        const char *problem = NULL;
        rule->lines[rule->line_count++] = label_template_parse(*line, key_names, &problem);
        if (problem)
            obc_json_fail(object, "the label \"%.60s\" is no template: %s", *line, problem);
    }
}

static void add_label_key(label_rule *rule, obc_json_object object, const char *key, tag_keys *keys)
{
    const bool is_of_relation = g_str_has_prefix(key, RELATION_PREFIX);
    if (!is_of_relation)
        tag_key_check(object, key);
    else if (!obc_json_get(object, "relation"))
        obc_json_fail(object,
                      "a label may be \"" RELATION_PREFIX
                      "KEY\" if the layer has a \"relation\", and not \"%.60s\"",
                      key);
    if (rule->key_count > 0 && is_of_relation != rule->is_of_relation)
        obc_json_fail(object, "%s", "a label cannot mix the way's tags with its relations'");
    rule->is_of_relation = is_of_relation;
    rule->key_names[rule->key_count] =
        g_strdup(key + (is_of_relation ? strlen(RELATION_PREFIX) : 0));
    rule->keys[rule->key_count] = tag_keys_add(keys, rule->key_names[rule->key_count]);
    rule->key_count++;
}

static void parse_label(style_layer *layer, obc_json_object object, tag_keys *keys)
{
    static const char *const fonts[] = {"regular", "bold", "italic", NULL};
    label_rule *rule = &layer->label;
    const cJSON *json = obc_json_get(object, "label");
    const cJSON *item = NULL;
    g_autoptr(GPtrArray) key_names = g_ptr_array_new_with_free_func(g_free);
    if (json && !cJSON_IsArray(json))
        add_label_lines(rule, object, json, key_names);
    else
        cJSON_ArrayForEach (item, json)
            add_label_lines(rule, object, item, key_names);
    if (key_names->len > STYLE_MAX_LABEL_KEYS)
        obc_json_fail(object, "a label can show at most %d tags", STYLE_MAX_LABEL_KEYS);
    for (size_t i = 0; i < key_names->len && !*object.error; i++)
        add_label_key(rule, object, key_names->pdata[i], keys);

    double size_px = DEFAULT_LABEL_PX;
    int32_t font = FONT_REGULAR;
    const char *rank_key = NULL;
    bool has_shield = false;
    rule->rank = RANK_PER_PRIORITY * layer->paint.priority;
    rule->max_mpp = STYLE_MAX_MPP;
    rule->repeat_px =
        layer->paint.kind == OBC_LINE ? LINE_REPEAT_PX : PLACE_REPEAT_PX * (rule->key_count > 0);
    obc_json_number(object, "label_size", 6, OBC_MAX_LABEL_PX, &size_px);
    obc_json_choice(object, "label_font", fonts, &font);
    obc_json_integer(object, "label_rank", 0, 1000, &rule->rank);
    obc_json_number(object, "label_max_mpp", STYLE_MIN_MPP, STYLE_MAX_MPP, &rule->max_mpp);
    obc_json_number(object, "repeat_px", 0, 2000, &rule->repeat_px);
    obc_json_bool(object, "shield", &has_shield);
    obc_json_bool(object, "label_compact", &rule->is_compact);
    rule->has_rank_key = obc_json_string(object, "rank_by", &rank_key);
    rule->least_first = rule->has_rank_key && rank_key[0] == '-';
    rule->rank_key = rule->has_rank_key ? tag_keys_add(keys, rank_key + rule->least_first) : 0;
    rule->font = (font_style)font;
    layer->paint.label_px_q4 = (uint16_t)lround(size_px * 16);
    layer->paint.has_shield = has_shield;
    style_icon_parse(layer, object);
}

static void parse_legend(style_layer *layer, obc_json_object object)
{
    const cJSON *json = obc_json_get(object, "legend");
    const char *caption = cJSON_IsFalse(json) ? OBCM_NOT_IN_LEGEND : cJSON_GetStringValue(json);
    if (json && (!caption || !caption[0]))
        obc_json_reject(object, "legend", "a caption such as \"Cycle path\", or false");
    layer->legend = g_strdup(caption);
}

static uint32_t hash_rules(const style_layer *layer, const cJSON *json)
{
    const bool has_labels = layer->label.key_count > 0 || layer->icon.count > 0;
    const uint32_t derived = (uint32_t)(has_labels ? layer->label.rank : 0) << 2 |
                             (uint32_t)style_layer_has_sides(layer) << 1 |
                             layer->paint.is_label_only;
    uint32_t hash = layer->icon.count > 0
                        ? obc_checksum(layer->icon.items, layer->icon.count, derived)
                        : derived;
    for (const cJSON *member = json->child; member; member = member->next) {
        if (!g_strv_contains(LAYER_KEYS + PAINT_KEY_COUNT, member->string) ||
            g_str_equal(member->string, "icon"))
            continue;
        g_autofree char *value = cJSON_PrintUnformatted(member);
        hash +=
            obc_checksum((const uint8_t *)value, strlen(value),
                         obc_checksum((const uint8_t *)member->string, strlen(member->string), 0));
    }
    return hash;
}

bool style_layer_parse(style_layer *layer, obc_json_object object, tag_keys *keys)
{
    *layer = (style_layer){.max_mpp = INFINITY, .min_area_px = -1};
    const char *name = NULL;
    if (!obc_json_expect_keys(object, LAYER_KEYS) ||
        !obc_json_require(object, "name", "\"lake\"") ||
        (!obc_json_get(object, "relation") &&
         !obc_json_require(object, "match", "{\"natural\": \"water\"}")) ||
        !obc_json_require(object, "geometry", "\"area\"") ||
        (!obc_json_get(object, "label") && !obc_json_get(object, "icon") &&
         !obc_json_require(object, "color", "\"#55AAFF\"")) ||
        !obc_json_string(object, "name", &name))
        return false;
    layer->name = g_strdup(name);

    parse_paint(layer, object);
    parse_label(layer, object, keys);
    parse_legend(layer, object);
    obc_json_bool(object, "optional", &layer->is_optional);
    obc_json_bool(object, "reverse", &layer->is_reversed);
    obc_json_number(object, "min_mpp", 0, STYLE_MAX_MPP, &layer->min_mpp);
    obc_json_number(object, "max_mpp", STYLE_MIN_MPP, STYLE_MAX_MPP, &layer->max_mpp);
    obc_json_number(object, "min_area_px", 0, STYLE_MAX_AREA_PX, &layer->min_area_px);
    obc_json_bool(object, "replaceable", &(bool){false});
    obc_json_bool(object, "continue", &layer->continues);
    obc_json_bool(object, "outline", &layer->takes_outlines);
    obc_json_bool(object, "enclosed", &layer->takes_enclosures);
    if (layer->takes_outlines && layer->paint.kind == OBC_AREA)
        obc_json_fail(object, "%s", "\"outline\" is for line layers; an area's is its \"color2\"");
    if (layer->min_mpp >= layer->max_mpp)
        obc_json_fail(object, "%s", "\"min_mpp\" must be below \"max_mpp\"");
    if (obc_json_get(object, "relation") && layer->paint.kind != OBC_LINE)
        obc_json_fail(object, "%s", "a layer with a \"relation\" takes its ways as lines");
    layer->rules_hash = hash_rules(layer, object.json);
    if (obc_json_get(object, "relation"))
        tag_match_parse(&layer->relation, object, "relation", keys);
    if (!obc_json_get(object, "match"))
        vec_push(&layer->match, (tag_rule){0});
    return layer->match.count > 0 ? !*object.error
                                  : tag_match_parse(&layer->match, object, "match", keys);
}

void style_layer_clear(style_layer *layer)
{
    g_free(layer->name);
    g_free(layer->legend);
    for (size_t i = 0; i < layer->label.line_count; i++)
        label_template_free(layer->label.lines[i]);
    tag_match_clear(&layer->match);
    tag_match_clear(&layer->relation);
    vec_free(&layer->icon);
    for (size_t i = 0; i < layer->label.key_count; i++)
        g_free(layer->label.key_names[i]);
}
