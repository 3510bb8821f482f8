#include "chart/procedures.h"

#include "chart/lights.h"

enum { HAZARD_PRIORITY = 8, DEEP_DANGER_CM = 2000 };

static bool has(const obc_rule_maker *maker, const char *key, const char *values)
{
    return obc_attribute_has(maker->object, key, values);
}

static bool is_of_class(const obc_rule_maker *maker, const char *class_name)
{
    return g_str_equal(maker->object->class_name, class_name);
}

static int32_t depth_cm_or(const obc_rule_maker *maker, const char *key, int32_t fallback_cm)
{
    const double depth_m = obc_attribute_number(maker->object, key);
    return isnan(depth_m) ? fallback_cm : obc_depth_cm(depth_m);
}

static int32_t safety_cm(const obc_chart_settings *settings)
{
    return obc_max(obc_depth_cm((double)settings->safety_contour_m), 0);
}

G_GNUC_PRINTF(2, 3) static void add(const obc_rule_maker *maker, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *instructions = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    obc_rule_add(maker, instructions);
}

static void add_depth(const obc_rule_maker *maker, obc_action action, int32_t depth_cm)
{
    vec_push(&maker->rule->instructions, (obc_instruction){action, .depth_cm = depth_cm});
}

const char *obc_ground_color(const obc_chart_settings *settings, int32_t ground_cm)
{
    if (ground_cm <= OBC_ON_UNKNOWN_GROUND)
        return ground_cm == OBC_ON_LAND ? "LANDA" : "NODTA";
    if (ground_cm < 0)
        return "DEPIT";
    if (ground_cm < safety_cm(settings))
        return settings->has_two_shades || ground_cm < obc_depth_cm((double)settings->shallow_m)
                   ? "DEPVS"
                   : "DEPMS";
    return settings->has_two_shades || ground_cm >= obc_depth_cm((double)settings->deep_m)
               ? "DEPDW"
               : "DEPMD";
}

/* Restrictions. */

#define NO_ENTRY "7,8,14"
#define NO_ANCHORING "1,2"
#define NO_FISHING "3,4,5,6,24"
#define OTHER_LIMITS "13,16,17,23,25,26,27"
#define ONLY_INFORMATION "9,10,11,12,15,18,19,20,21,22"
#define DANGEROUS_AREAS "1,8,9,12,14,18,19,21,24,25,26"
#define PROTECTED_AREAS "4,5,6,7,10,20,22,23"

/* The symbol shows the gravest restriction. Its number says whether there are others, or only more
 * to read. Returns the line for a boundary. */
static const char *add_restriction(const obc_rule_maker *maker)
{
    static const struct {
        const char *values;
        const char *lesser;
        const char *name;
    } kinds[] = {{NO_ENTRY, NO_ANCHORING "," NO_FISHING "," OTHER_LIMITS, "ENTRES"},
                 {NO_ANCHORING, NO_FISHING "," OTHER_LIMITS, "ACHRES"},
                 {NO_FISHING, OTHER_LIMITS, "FSHRES"}};
    const bool has_caution = has(maker, "CATREA", DANGEROUS_AREAS);
    const bool has_information =
        has(maker, "RESTRN", ONLY_INFORMATION) || has(maker, "CATREA", PROTECTED_AREAS);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (has(maker, "RESTRN", kinds[i].values)) {
            add(maker, "SY(%s%d)", kinds[i].name,
                has_caution || has(maker, "RESTRN", kinds[i].lesser) ? 61
                                                                     : (has_information ? 71 : 51));
            return kinds[i].name;
        }
    }
    if (has_caution || has(maker, "RESTRN", OTHER_LIMITS))
        add(maker, "SY(CTYARE%d)", has_information ? 71 : 51);
    else
        add(maker, "SY(%s)", has_information ? "INFARE51" : "RSRDEF51");
    return "CTYARE";
}

static void any_restriction(const obc_rule_maker *maker)
{
    if (obc_attribute_text(maker->object, "RESTRN"))
        add_restriction(maker);
}

static void restricted_area(const obc_rule_maker *maker)
{
    const char *line = add_restriction(maker);
    if (maker->settings->has_plain_boundaries)
        add(maker, "LS(DASH,2,CHMGD)");
    else
        add(maker, "LC(%s51)", line);
    if (!g_str_equal(line, "CTYARE") && maker->rule->priority < 6)
        maker->rule->priority++;
}

/* Depths. */

static void depth_area(const obc_rule_maker *maker)
{
    add(maker, "AC(%s)", obc_ground_color(maker->settings, depth_cm_or(maker, "DRVAL1", -100)));
    if (is_of_class(maker, "DRGARE")) {
        /* Its shade is part of the base, or the base would have a hole. */
        maker->rule->category = OBC_CATEGORY_BASE;
        add(maker, "AP(DRGARE01);LS(DASH,1,CHGRF)");
        any_restriction(maker);
    }
}

static void depth_contour(const obc_rule_maker *maker)
{
    add(maker, "LS(SOLD,1,DEPCN)");
    const int32_t depth_cm =
        depth_cm_or(maker, is_of_class(maker, "DEPARE") ? "DRVAL1" : "VALDCO", 0);
    if (depth_cm != 0)
        add_depth(maker, OBC_DO_CONTOUR_LABELS, depth_cm);
}

/* Along a cell's rim the ground's colour reaches a little further, under everything else. Otherwise
 * rounding would leave a crack between this cell and the next. */
static void depth_edge(const obc_rule_maker *maker)
{
    const int32_t limit_cm = safety_cm(maker->settings);
    const double shallower_m = obc_attribute_number(maker->object, "DRVAL1");
    if (shallower_m == obc_attribute_number(maker->object, "DRVAL2")) {
        maker->rule->priority = 0;
        add(maker, "LS(SOLD,3,%s)",
            obc_ground_color(maker->settings,
                             (int32_t)lround(fmin(fmax(shallower_m, -1e5), 1e5) * 100)));
    } else if (depth_cm_or(maker, "DRVAL1", INT32_MIN) < limit_cm &&
               depth_cm_or(maker, "DRVAL2", INT32_MIN) >= limit_cm) {
        add(maker, "LS(SOLD,2,DEPSC)");
    }
}

static void soundings(const obc_rule_maker *maker)
{
    maker->rule->category = OBC_CATEGORY_SOUNDINGS;
    add_depth(maker, OBC_DO_SOUNDINGS, 0);
}

/* Dangers. */

#define ALWAYS_DRY "1,2"
#define SUBMERGED "3"
#define DRYING "4"
#define AWASH "5"

static int32_t danger_depth_cm(const obc_rule_maker *maker)
{
    int32_t guess_cm = -1500;
    if (has(maker, "CATWRK", "1"))
        guess_cm = DEEP_DANGER_CM + 1;
    else if (has(maker, "WATLEV", SUBMERGED) || has(maker, "CATOBS", "6"))
        guess_cm = 1;
    else if (has(maker, "WATLEV", AWASH))
        guess_cm = 0;
    return depth_cm_or(maker, "VALSOU", guess_cm);
}

/* A danger in water that looks safe always shows. Ground of unknown depth may look so too. Returns
 * whether it got the symbol for that, which one that is always dry does not need. */
static bool mark_if_isolated(const obc_rule_maker *maker)
{
    const int32_t limit_cm = safety_cm(maker->settings);
    const int32_t ground_cm = maker->object->deepest_ground_cm;
    if (danger_depth_cm(maker) > limit_cm ||
        (ground_cm < limit_cm && ground_cm != OBC_ON_UNKNOWN_GROUND))
        return false;
    maker->rule->category = OBC_CATEGORY_BASE;
    maker->rule->priority = HAZARD_PRIORITY;
    if (has(maker, "WATLEV", ALWAYS_DRY))
        return false;
    add(maker, "%sSY(ISODGR01)", maker->object->kind == OBC_POINT ? "" : "LS(DOTT,2,CHBLK);");
    return true;
}

static const char *point_danger_symbol(const obc_rule_maker *maker)
{
    const bool is_exposed = has(maker, "WATLEV", DRYING "," AWASH);
    if (is_of_class(maker, "UWTROC"))
        return has(maker, "WATLEV", SUBMERGED)
                   ? "UWTROC03"
                   : (has(maker, "WATLEV", ALWAYS_DRY) ? "LNDARE01" : "UWTROC04");
    if (!is_of_class(maker, "WRECKS"))
        return has(maker, "WATLEV", ALWAYS_DRY) ? "OBSTRN11"
                                                : (is_exposed ? "OBSTRN03" : "OBSTRN01");
    if (has(maker, "CATWRK", "4,5") || is_exposed || has(maker, "WATLEV", ALWAYS_DRY))
        return "WRECKS01";
    return has(maker, "CATWRK", "1") ? "WRECKS04" : "WRECKS05";
}

static void danger(const obc_rule_maker *maker)
{
    const obc_kind kind = maker->object->kind;
    const int32_t depth_cm = depth_cm_or(maker, "VALSOU", INT32_MIN);
    const bool is_dry = has(maker, "WATLEV", ALWAYS_DRY);
    const bool is_drying = has(maker, "WATLEV", DRYING);
    const bool has_depth = depth_cm != INT32_MIN && !is_dry;
    if (mark_if_isolated(maker)) {
        add(maker, "%s", kind == OBC_AREA ? "AC(DEPVS);AP(FOULAR11)" : "");
        return;
    }
    if (kind == OBC_POINT &&
        (!has_depth || (is_of_class(maker, "UWTROC") && has(maker, "WATLEV", DRYING "," AWASH)))) {
        add(maker, "SY(%s)", point_danger_symbol(maker));
        return;
    }
    if (kind == OBC_POINT)
        add(maker, "SY(%s)",
            depth_cm > DEEP_DANGER_CM ? "DANGER02" : (is_drying ? "DANGER03" : "DANGER01"));
    else if (kind == OBC_AREA && (is_dry || is_drying))
        add(maker, "%s", is_dry ? "AC(CHBRN);LS(SOLD,2,CSTLN)" : "AC(DEPIT);LS(DASH,2,CSTLN)");
    else if (depth_cm > DEEP_DANGER_CM)
        add(maker, "LS(DASH,2,CHGRD)");
    else
        add(maker, "%sLS(DOTT,2,CHBLK)",
            kind == OBC_AREA && !has_depth && !has(maker, "CATOBS", "6") ? "AC(DEPVS);" : "");
    if (has_depth)
        add_depth(maker, OBC_DO_DANGER_DEPTH, depth_cm);
}

/* The shore. */

static void coast(const obc_rule_maker *maker)
{
    if (maker->object->kind == OBC_LINE)
        add(maker, "%sLS(SOLD,1,CSTLN)", has(maker, "CONRAD", "1") ? "LS(SOLD,3,CHMGF);" : "");
}

static void shore_construction(const obc_rule_maker *maker)
{
    if (maker->object->kind == OBC_POINT)
        return;
    if (maker->object->kind == OBC_AREA && !has(maker, "WATLEV", SUBMERGED))
        add(maker, "AC(%s)", has(maker, "WATLEV", DRYING) ? "DEPIT" : "CHBRN");
    if (has(maker, "CONDTN", "1,2"))
        add(maker, "LS(DASH,1,CSTLN)");
    else if (has(maker, "CATSLC", "6,15,16"))
        add(maker, "LS(SOLD,4,CSTLN)");
    else
        add(maker, "LS(%s,2,CSTLN)", has(maker, "WATLEV", SUBMERGED "," DRYING) ? "DASH" : "SOLD");
}

static void coverage(const obc_rule_maker *maker)
{
    add(maker, "LS(SOLD,1,CHGRD)");
}

/* A topmark on a buoy leans, as the buoy does. */
static void topmark(const obc_rule_maker *maker)
{
    /* For each TOPSHP from 1, these are the numbers of the symbols on a buoy and on a beacon. */
    static const uint8_t shapes[][2] = {
        {2, 22},  {4, 24},  {10, 30}, {12, 32}, {13, 33}, {14, 34}, {65, 85}, {17, 86},
        {16, 36}, {8, 28},  {7, 27},  {14, 14}, {5, 25},  {6, 26},  {0, 88},  {0, 87},
        {0, 0},   {10, 30}, {13, 33}, {14, 34}, {13, 33}, {14, 34}, {14, 34}, {2, 22},
        {4, 24},  {10, 30}, {17, 86}, {18, 89}, {2, 22},  {17, 86}, {14, 14}, {10, 30}};
    bool floats = false;
    for (const obc_chart_object *other = maker->object->next_here; other != maker->object;
         other = other->next_here)
        floats |= g_str_has_prefix(other->class_name, "BOY") ||
                  g_str_has_prefix(other->class_name, "LIT");
    const int32_t shape = depth_cm_or(maker, "TOPSHP", 0) / 100;
    const uint8_t number =
        shape >= 1 && shape <= (int32_t)G_N_ELEMENTS(shapes) ? shapes[shape - 1][!floats] : 0;
    if (number > 0)
        add(maker, "SY(TOPMAR%02u)", number);
    else
        add(maker, "SY(TMARDEF%d)", floats ? 2 : 1);
}

void obc_run_procedure(const obc_rule_maker *maker, const char *name)
{
    /* A name ends with the procedure's edition, which makes no difference here. */
    static const struct {
        const char *name;
        void (*run)(const obc_rule_maker *maker);
    } procedures[] = {
        {"DEPARE", depth_area},        {"DEPCNT", depth_contour}, {"SAFCON", depth_edge},
        {"SOUNDG", soundings},         {"OBSTRN", danger},        {"WRECKS", danger},
        {"LIGHTS", obc_portray_light}, {"TOPMAR", topmark},       {"RESARE", restricted_area},
        {"RESTRN", any_restriction},   {"QUAPOS", coast},         {"SLCONS", shore_construction},
        {"DATCVR", coverage}};
    for (size_t i = 0; i < G_N_ELEMENTS(procedures); i++) {
        if (g_str_has_prefix(name, procedures[i].name)) {
            procedures[i].run(maker);
            return;
        }
    }
    add(maker, "SY(QUESMRK1)");
}
