#include "chart/rule.h"

#include <math.h>

#include "scene/label.h"

enum { ACRONYM_BYTES = 6, MOST_ARGUMENTS = 10 };

/* A condition without a value asks for any, and one with "?" for none. */
static bool holds(const obc_chart_object *object, const char *condition)
{
    char key[ACRONYM_BYTES + 1];
    g_strlcpy(key, condition, sizeof key);
    const char *wanted = condition + strlen(key);
    const char *value = obc_attribute_text(object, key);
    if (!value || wanted[0] == '\0' || wanted[0] == '?')
        return (value != NULL) == (wanted[0] != '?');
    return g_str_equal(value, wanted);
}

/* The lookup with the most conditions wins, if all of them hold. */
static const obc_lookup *find_lookup(const obc_rule_maker *maker, const char *class_name)
{
    const obc_chart_object *object = maker->object;
    const obc_lookup_table tables[] = {
        [OBC_AREA] = maker->settings->has_plain_boundaries ? OBC_PLAIN_AREAS : OBC_SYMBOLIZED_AREAS,
        [OBC_LINE] = OBC_LINES,
        [OBC_POINT] =
            maker->settings->has_simplified_points ? OBC_SIMPLIFIED_POINTS : OBC_PAPER_POINTS};
    const obc_lookup_list *list =
        obc_library_lookups(maker->library, tables[object->kind], class_name);
    const obc_lookup *best = NULL;
    for (size_t i = 0; list && i < list->count; i++) {
        const obc_lookup *lookup = &list->items[i];
        size_t held = 0;
        while (held < lookup->conditions.count && holds(object, lookup->conditions.items[held]))
            held++;
        if (held == lookup->conditions.count && (!best || held > best->conditions.count))
            best = lookup;
    }
    return best;
}

/* Cuts the text at its commas, in place. Arguments that are not given are empty. */
static void split_arguments(char *text, const char *arguments[MOST_ARGUMENTS])
{
    bool is_quoted = false;
    size_t count = 0;
    arguments[count++] = text;
    for (; *text && (is_quoted || *text != ')'); text++) {
        is_quoted ^= *text == '\'';
        if (*text == ',' && !is_quoted && count < MOST_ARGUMENTS) {
            *text = '\0';
            arguments[count++] = text + 1;
        }
    }
    *text = '\0';
    while (count < MOST_ARGUMENTS)
        arguments[count++] = "";
}

static char *unquoted(const char *text)
{
    return text[0] == '\'' ? g_strndup(text + 1, strcspn(text + 1, "'")) : g_strdup(text);
}

static int32_t small_number(const char *text)
{
    const int64_t number = g_ascii_strtoll(text, NULL, 10);
    return (int32_t)CLAMP(number, -99, 99);
}

/* These are the abbreviations of paper charts, by the values of NATSUR. */
static char *seabed_words(const obc_chart_object *object)
{
    static const char *const natures[] = {"", "M", "Cy", "Si", "S",  "St", "G", "P",  "Cb", "R",
                                          "", "R", "",   "",   "Co", "",   "",  "Sh", "Bo"};
    g_auto(GStrv) values = g_strsplit(obc_attribute_text(object, "NATSUR"), ",", -1);
    GString *words = g_string_new(NULL);
    for (char **value = values; *value; value++) {
        const uint32_t nature = (uint32_t)small_number(*value);
        if (nature < G_N_ELEMENTS(natures) && natures[nature][0])
            g_string_append_printf(words, "%s%s", words->len > 0 ? "." : "", natures[nature]);
    }
    return g_string_free(words, false);
}

/* The library's formats look like printf's, but are never given to it. Each has one value. */
static char *formatted(const obc_chart_object *object, const char *format, const char *key)
{
    const char *value = obc_attribute_text(object, key);
    const char *start = strchr(format, '%');
    if (!value || !start)
        return NULL;
    const char *end = start + 1 + strspn(start + 1, "0123456789.l");
    const char *point = memchr(start, '.', (size_t)(end - start));
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    if (*end == 'f')
        value = g_ascii_formatd(number, sizeof number, point && point[1] == '0' ? "%03.0f" : "%.1f",
                                obc_attribute_number(object, key));
    return g_strdup_printf("%.*s%s%s", (int)(start - format), format, value, end + (*end != '\0'));
}

/* A paper chart writes "7" where the whole name would be "by Severn River Channel Buoy 7". */
static char *aid_words(const char *name)
{
    const char *last = strrchr(name, ' ') ? strrchr(name, ' ') + 1 : name;
    bool is_number = *last != '\0' && strlen(last) <= 4;
    for (const char *letter = last; *letter; letter++)
        is_number &= g_ascii_isdigit(*letter) || g_ascii_isupper(*letter);
    return is_number ? g_strdup_printf("\"%s\"", last) : g_strdup(name);
}

static char *words_for(const obc_chart_object *object, const char *const *arguments,
                       bool has_format)
{
    g_autofree char *first = unquoted(arguments[0]);
    g_autofree char *key = unquoted(arguments[has_format]);
    const bool is_aid =
        g_str_has_prefix(object->class_name, "BOY") || g_str_has_prefix(object->class_name, "BCN");
    if (!has_format && arguments[0][0] == '\'')
        return g_steal_pointer(&first);
    if (!obc_attribute_text(object, key))
        return NULL;
    if (is_aid && g_str_equal(key, "OBJNAM"))
        return aid_words(obc_attribute_text(object, key));
    if (g_str_equal(key, "NATSUR"))
        return seabed_words(object);
    return has_format ? formatted(object, first, key) : g_strdup(obc_attribute_text(object, key));
}

/* After the words come the two justifications, the spacing, the font, the two offsets, the colour
 * and the group. The font ends with its size in points. */
static void add_text(const obc_rule_maker *maker, const char *const *arguments, bool has_format)
{
    const char *const *rest = arguments + 1 + has_format;
    g_autofree char *words = words_for(maker->object, arguments, has_format);
    if (!words || !*words)
        return;
    const int32_t across = small_number(rest[0]);
    const int32_t down = small_number(rest[1]);
    vec_push(
        &maker->rule->instructions,
        /* The library's greys cannot be read on the blue of shallow water. */
        (obc_instruction){OBC_DO_TEXT,
                          obc_library_color(maker->library,
                                            g_str_has_prefix(rest[6], "CHGR") ? "DEPSC" : rest[6]),
                          .text = {g_steal_pointer(&words),
                                   {small_number(rest[4]), small_number(rest[5])},
                                   {(across == 3) - (across == 2), (down == 3) - (down == 1)},
                                   strlen(rest[3]) > 4 && small_number(rest[3] + 4) > 12,
                                   (uint8_t)small_number(rest[7])}});
}

/* A symbol turns with the map by an attribute's bearing, or stands on the screen at a fixed angle.
 */
static void add_drawing(const obc_rule_maker *maker, obc_action action, obc_drawing_kind kind,
                        const char *const *arguments)
{
    const obc_drawing *drawing = obc_library_drawing(maker->library, kind, arguments[0]);
    const bool turns_with_map = g_ascii_isalpha(arguments[1][0]);
    const double angle_deg = turns_with_map ? obc_attribute_number(maker->object, arguments[1])
                                            : g_ascii_strtod(arguments[1], NULL);
    drawing = drawing ? drawing : obc_library_drawing(maker->library, kind, "QUESMRK1");
    if (drawing)
        vec_push(
            &maker->rule->instructions,
            (obc_instruction){action, .drawing = drawing,
                              .angle_deg = isfinite(angle_deg) ? (float)fmod(angle_deg, 360) : 0,
                              .turns_with_map = turns_with_map});
}

static void add_instruction(const obc_rule_maker *maker, char *text)
{
    const char *arguments[MOST_ARGUMENTS];
    const obc_library *library = maker->library;
    if (strlen(text) < 4 || text[2] != '(')
        return;
    split_arguments(text + 3, arguments);
    if (g_str_has_prefix(text, "CS"))
        maker->run_procedure(maker, arguments[0]);
    else if (g_str_has_prefix(text, "SY"))
        add_drawing(maker, OBC_DO_SYMBOL, OBC_DRAWN_SYMBOL, arguments);
    else if (g_str_has_prefix(text, "LC"))
        add_drawing(maker, OBC_DO_COMPLEX_LINE, OBC_DRAWN_LINE, arguments);
    else if (g_str_has_prefix(text, "AP"))
        add_drawing(maker, OBC_DO_PATTERN, OBC_DRAWN_PATTERN, arguments);
    else if (g_str_has_prefix(text, "TX") || g_str_has_prefix(text, "TE"))
        add_text(maker, arguments, text[1] == 'E');
    else if (g_str_has_prefix(text, "AC"))
        vec_push(&maker->rule->instructions,
                 (obc_instruction){OBC_DO_FILL, obc_library_color(library, arguments[0]),
                                   .is_transparent = small_number(arguments[1]) > 0});
    else if (g_str_has_prefix(text, "LS"))
        vec_push(&maker->rule->instructions,
                 (obc_instruction){
                     OBC_DO_LINE, obc_library_color(library, arguments[2]),
                     .line = {g_str_equal(arguments[0], "DASH")
                                  ? OBC_DASHED
                                  : (g_str_equal(arguments[0], "DOTT") ? OBC_DOTTED : OBC_SOLID),
                              (uint8_t)obc_clamp(small_number(arguments[1]), 1, 7)}});
}

void obc_rule_add(const obc_rule_maker *maker, const char *instructions)
{
    g_autofree char *copy = g_strdup(instructions);
    bool is_quoted = false;
    for (char *start = copy, *at = copy; start; at++) {
        is_quoted ^= *at == '\'';
        if (*at != '\0' && (*at != ';' || is_quoted))
            continue;
        const bool is_last = *at == '\0';
        *at = '\0';
        add_instruction(maker, g_strstrip(start));
        start = is_last ? NULL : at + 1;
    }
}

static bool is_vital(const char *class_name)
{
    static const char *const others[] = {"LIGHTS", "LITFLT", "LITVES", "TOPMAR", "DAYMAR",
                                         "WRECKS", "UWTROC", "OBSTRN", NULL};
    return g_str_has_prefix(class_name, "BOY") || g_str_has_prefix(class_name, "BCN") ||
           g_strv_contains(others, class_name);
}

void obc_rule_make(const obc_rule_maker *maker)
{
    static const obc_lookup edge = {
        .instructions = "CS(SAFCON)", .priority = 8, .category = OBC_CATEGORY_BASE};
    const obc_chart_object *object = maker->object;
    obc_rule *rule = maker->rule;
    const obc_lookup *lookup = g_str_equal(object->class_name, OBC_DEPTH_EDGE_CLASS)
                                   ? &edge
                                   : find_lookup(maker, object->class_name);
    lookup = lookup ? lookup : find_lookup(maker, "######");
    *rule = (obc_rule){.is_vital = is_vital(object->class_name), .is_made = true};
    if (!lookup ||
        (g_str_has_prefix(object->class_name, "M_") && !maker->settings->shows_meta_objects))
        return;
    rule->category = lookup->category;
    rule->priority = lookup->priority;
    obc_rule_add(maker, lookup->instructions);
    const double scale = obc_attribute_number(object, "SCAMIN");
    if (scale > 0 && rule->category != OBC_CATEGORY_BASE && rule->priority > 1)
        rule->coarsest = (uint8_t)obc_scale_code(
            obc_scale_at((float)fmax(scale * OBC_METRES_PER_SCREEN_PX, (double)OBC_MIN_MPP)));
}

void obc_rule_clear(obc_rule *rule)
{
    for (size_t i = 0; i < rule->instructions.count; i++) {
        if (rule->instructions.items[i].action == OBC_DO_TEXT)
            g_free(rule->instructions.items[i].text.words);
    }
    vec_free(&rule->instructions);
    rule->is_made = false;
}
