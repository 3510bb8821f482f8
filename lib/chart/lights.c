#include "chart/lights.h"

#include <math.h>

#define WHITISH "1,6,9,11" /* white, yellow, amber and orange */
#define DIRECTIONAL "1,16"

enum { MAJOR_RANGE_NM = 10, ARC_MM = 20, OUTER_ARC_MM = 25, RING_MM = 26 };

typedef enum { LIGHT_RED, LIGHT_GREEN, LIGHT_WHITE, LIGHT_OTHER } light_color;

static light_color color_of(const obc_chart_object *light)
{
    const bool is_red = obc_attribute_has(light, "COLOUR", "3");
    const bool is_green = obc_attribute_has(light, "COLOUR", "4");
    if (is_red != is_green)
        return is_red ? LIGHT_RED : LIGHT_GREEN;
    return !is_red && obc_attribute_has(light, "COLOUR", WHITISH) ? LIGHT_WHITE : LIGHT_OTHER;
}

static bool is_light(const obc_chart_object *object)
{
    return g_str_equal(object->class_name, "LIGHTS");
}

/* Returns 0 for a light that shines all round. */
static double sweep_deg(const obc_chart_object *light)
{
    const double sweep =
        obc_attribute_number(light, "SECTR2") - obc_attribute_number(light, "SECTR1");
    return isnan(sweep) ? 0 : fmod(fmod(sweep, 360) + 360, 360);
}

static bool is_in_wider_sector(const obc_chart_object *light)
{
    for (const obc_chart_object *other = light->next_here; other != light;
         other = other->next_here) {
        const double ahead_deg =
            obc_attribute_number(other, "SECTR1") - obc_attribute_number(light, "SECTR1");
        const double gap_deg = fmod(fmod(ahead_deg, 360) + 360, 360);
        if (is_light(other) && sweep_deg(other) > sweep_deg(light) &&
            (gap_deg < sweep_deg(light) - 0.01 || 360 - gap_deg < sweep_deg(other) - 0.01))
            return true;
    }
    return false;
}

static void add_measure(GString *words, const obc_chart_object *light, const char *key,
                        const char *unit)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    const double value = obc_attribute_number(light, key);
    if (value > 0)
        g_string_append_printf(words, " %s%s",
                               g_ascii_formatd(number, sizeof number, "%.4g", value), unit);
}

/* Appends a character such as "Fl(2)R". A lone white is not written, and nor is a group of one. */
static void add_character(GString *words, const obc_chart_object *light)
{
    static const char *const rhythms[] = {
        "",    "F",   "Fl", "LFl", "Q",      "VQ",   "UQ",   "Iso",   "Oc",     "IQ",
        "IVQ", "IUQ", "Mo", "FFl", "Fl+LFl", "OcFl", "FLFl", "Al.Oc", "Al.LFl", "Al.Fl",
        "Al",  "",    "",   "",    "",       "Q",    "VQ",   "UQ",    "Al",     "Al.FFl"};
    static const char *const colors[][2] = {{"1", "W"}, {"3", "R"},  {"4", "G"},   {"5", "Bu"},
                                            {"6", "Y"}, {"9", "Am"}, {"10", "Vi"}, {"11", "Or"}};
    const double rhythm = obc_attribute_number(light, "LITCHR");
    const char *group = obc_attribute_text(light, "SIGGRP");
    g_string_append(words, obc_attribute_has(light, "CATLIT", DIRECTIONAL)
                               ? "Dir "
                               : (obc_attribute_has(light, "CATLIT", "5") ? "Aero " : ""));
    g_string_append(words, rhythm >= 0 && rhythm < (double)G_N_ELEMENTS(rhythms)
                               ? rhythms[(size_t)rhythm]
                               : "");
    g_autoptr(GString) groups = g_string_new(group);
    g_string_replace(groups, "(1)", "", 0);
    g_string_replace(groups, "()", "", 0);
    g_string_append_printf(words, "%s%s", groups->str,
                           obc_attribute_has(light, "LITCHR", "25,26,27") ? "+LFl" : "");
    const size_t bare = words->len;
    for (size_t i = 0; i < G_N_ELEMENTS(colors); i++) {
        bool shines = obc_attribute_has(light, "COLOUR", colors[i][0]);
        for (const obc_chart_object *other = light->next_here;
             sweep_deg(light) > 0 && other != light; other = other->next_here)
            shines |= is_light(other) && sweep_deg(other) > 0 &&
                      obc_attribute_has(other, "COLOUR", colors[i][0]);
        if (shines)
            g_string_append_printf(words, "%s%s", words->len == bare && bare > 0 ? " " : "",
                                   colors[i][1]);
    }
    if (g_str_equal(words->str + bare, " W"))
        g_string_truncate(words, bare);
}

/* All the sectors of one light share a description, which the one with the longest range gives. */
static bool is_described(const obc_chart_object *light)
{
    const double range = fmax(obc_attribute_number(light, "VALNMR"), 0);
    for (const obc_chart_object *other = light->next_here; sweep_deg(light) > 0 && other != light;
         other = other->next_here) {
        const double other_range = fmax(obc_attribute_number(other, "VALNMR"), 0);
        if (is_light(other) && sweep_deg(other) > 0 &&
            (other_range > range || (other_range == range && other < light)))
            return false;
    }
    return true;
}

static void add_description(const obc_rule_maker *maker)
{
    const obc_chart_object *light = maker->object;
    if (!is_described(light))
        return;
    GString *words = g_string_new(NULL);
    add_character(words, light);
    add_measure(words, light, "SIGPER", "s");
    add_measure(words, light, "HEIGHT", "m");
    add_measure(words, light, "VALNMR", "M");
    vec_push(
        &maker->rule->instructions,
        (obc_instruction){
            OBC_DO_TEXT, obc_library_color(maker->library, "CHBLK"),
            .text = {
                g_strstrip(g_string_free(words, false)), {1, 0}, {1, 0}, false, OBC_TEXT_LIGHT}});
}

static void add_sector(const obc_rule_maker *maker, obc_sector sector)
{
    static const char *const tokens[] = {"LITRD", "LITGN", "LITYW", "CHMGD"};
    sector.color = obc_library_color(maker->library, tokens[color_of(maker->object)]);
    vec_push(&maker->rule->instructions, (obc_instruction){OBC_DO_SECTOR, .sector = sector});
}

static void add_flare(const obc_rule_maker *maker, double bearing_deg)
{
    static const char *const flares[] = {"LIGHTS11", "LIGHTS12", "LIGHTS13", "LITDEF11"};
    const obc_chart_object *light = maker->object;
    bool is_shared = false;
    for (const obc_chart_object *other = light->next_here; other != light; other = other->next_here)
        is_shared |= is_light(other) && sweep_deg(other) == 0;
    const obc_drawing *flare =
        obc_library_drawing(maker->library, OBC_DRAWN_SYMBOL, flares[color_of(light)]);
    const float usual_deg = is_shared && color_of(light) == LIGHT_WHITE ? 45 : 135;
    if (flare)
        vec_push(&maker->rule->instructions,
                 (obc_instruction){OBC_DO_SYMBOL, .drawing = flare,
                                   .angle_deg = isnan(bearing_deg) ? usual_deg : (float)bearing_deg,
                                   .turns_with_map = !isnan(bearing_deg)});
}

/* A chart gives a light's bearings from seaward, so the light shines the opposite way. */
void obc_portray_light(const obc_rule_maker *maker)
{
    const obc_chart_object *light = maker->object;
    if (obc_attribute_has(light, "CATLIT", "8,9,11")) {
        obc_rule_add(maker,
                     obc_attribute_has(light, "CATLIT", "9") ? "SY(LIGHTS81)" : "SY(LIGHTS82)");
        return;
    }
    const double lead_deg = obc_attribute_has(light, "CATLIT", DIRECTIONAL)
                                ? fmod(obc_attribute_number(light, "ORIENT") + 180, 360)
                                : (double)NAN;
    if (!isnan(lead_deg))
        add_sector(maker, (obc_sector){(float)lead_deg, (float)lead_deg, .is_leading_line = true});
    if (sweep_deg(light) > 0) {
        const float from_deg = (float)fmod(obc_attribute_number(light, "SECTR1") + 180, 360);
        add_sector(maker, (obc_sector){from_deg, from_deg + (float)sweep_deg(light),
                                       is_in_wider_sector(light) ? OUTER_ARC_MM : ARC_MM,
                                       .is_obscured = obc_attribute_has(light, "LITVIS", "3,7,8")});
    } else if (obc_attribute_number(light, "VALNMR") >= MAJOR_RANGE_NM && isnan(lead_deg) &&
               !obc_attribute_has(light, "CATLIT", "5,6")) {
        add_sector(maker, (obc_sector){0, 360, RING_MM, .is_obscured = false});
    } else {
        add_flare(maker, lead_deg);
    }
    add_description(maker);
}
