#include "host/tags/routing.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "host/tags/meaning.h"

enum { CALM_KMH = 30, TOWN_KMH = 50, FAST_KMH = 70, COUNTRY_KMH = 90, NO_LIMIT_KMH = 130 };
enum { MOST_FERRY_MINUTES = 7 * 24 * 60, WORD_BYTES = 32, FLIGHT_STEPS = 3 };

/* Values. */

static bool has_part(const char *text, const char *part)
{
    return strcasestr(text, part) != NULL;
}

/* A limit that follows from the law is written as in "DE:urban", "DE:zone30" or "DE:zone:20". */
static uint32_t implied_speed_kmh(const char *value)
{
    const char *digits = strpbrk(value, "123456789");
    if (digits)
        return (uint32_t)MIN(g_ascii_strtoull(digits, NULL, 10), NO_LIMIT_KMH);
    if (has_part(value, "walk") || has_part(value, "living_street"))
        return 10;
    if (has_part(value, "bicycle_road") || has_part(value, "cyclestreet"))
        return CALM_KMH;
    if (has_part(value, "urban"))
        return TOWN_KMH;
    if (has_part(value, "rural") || has_part(value, "nsl") || has_part(value, "national"))
        return COUNTRY_KMH;
    return has_part(value, "none") || has_part(value, "motorway") || has_part(value, "trunk")
               ? NO_LIMIT_KMH
               : 0;
}

/* Of several limits, the highest is the one that a rider must reckon with. It is 0 if none is
 * known. */
static uint32_t speed_limit_kmh(const char *value)
{
    const double unit_kmh = value && has_part(value, "mph") ? 1.609 : 1;
    double most_kmh = 0;
    for (tag_item item; tag_next_item(&value, &item);) {
        char word[WORD_BYTES];
        double number = 0;
        g_strlcpy(word, item.text, MIN(sizeof word, item.length + 1));
        most_kmh = fmax(most_kmh, tag_leading_number(word, &number) ? number * unit_kmh
                                                                    : implied_speed_kmh(word));
    }
    return (uint32_t)lround(fmin(most_kmh, NO_LIMIT_KMH));
}

/* It takes "45", "1:30", "01:30:00", "PT1H30M" and "1 h 30 min", and gives 0 for the rest. */
static uint32_t duration_minutes(const char *value)
{
    double minutes = 0;
    double next_unit_minutes = value && strchr(value, ':') ? 60 : 1;
    for (const char *at = value ? value + strspn(value, "PT ") : ""; g_ascii_isdigit(*at);) {
        char *end = NULL;
        const double number = g_ascii_strtod(at, &end);
        end += strspn(end, " ");
        const char unit = g_ascii_tolower(*end);
        minutes += number * (unit == 'd'   ? 24 * 60
                             : unit == 'h' ? 60
                             : unit == 'm' ? 1
                             : unit == 's' ? 1.0 / 60
                                           : next_unit_minutes);
        next_unit_minutes /= *end == ':' ? 60 : 1;
        for (at = end; g_ascii_isalpha(*at) || *at == ' ' || *at == ':';)
            at++;
    }
    return (uint32_t)ceil(fmin(minutes, MOST_FERRY_MINUTES));
}

/* Gives the "no" of "no @ (Mo-Fr 07:00-09:00)". It returns NULL for a condition such as
 * "weight>7.5", which is not about bicycles, and for a value that holds several rules. */
static const char *conditional_word(const char *value, char word[WORD_BYTES])
{
    const char *at = value ? strchr(value, '@') : NULL;
    if (!at || strpbrk(at + 1, "<>@"))
        return NULL;
    g_strlcpy(word, value, MIN(WORD_BYTES, (size_t)(at - value) + 1));
    return g_strstrip(word);
}

/* Most objects have none of the keys that matter, and this spares them the full reading. */
static bool has_key(const tag *tags, size_t count, const char *const *keys)
{
    for (size_t i = 0; i < count; i++) {
        for (const char *const *key = keys; *key; key++) {
            if (tags[i].key[0] == **key && strcmp(tags[i].key, *key) == 0)
                return true;
        }
    }
    return false;
}

static road_limit limit_of(int32_t access)
{
    if (access == ACCESS_PRIVATE)
        return LIMIT_PRIVATE;
    return access == ACCESS_DESTINATION ? LIMIT_DESTINATION : LIMIT_NONE;
}

/* Ways. */

/* A lane or a footway may have a flight of steps that is not mapped as a way of its own. */
static bool has_steps(const known_tags *tags, const tag_meaning *meaning)
{
    const char *count = tags->of[TAG_STEP_COUNT];
    double steps = 0;
    return meaning->highway == HIGHWAY_STEPS || tag_is_any(tags->of[TAG_STEPS], "yes") ||
           (count && tag_leading_number(count, &steps) && steps >= FLIGHT_STEPS);
}

static obc_way_class class_of(const known_tags *tags, const tag_meaning *meaning)
{
    static const uint8_t classes[HIGHWAY_COUNT] = {
        [HIGHWAY_MOTORWAY] = OBC_WAY_TRUNK,
        [HIGHWAY_MOTORWAY_LINK] = OBC_WAY_TRUNK,
        [HIGHWAY_TRUNK] = OBC_WAY_TRUNK,
        [HIGHWAY_TRUNK_LINK] = OBC_WAY_TRUNK,
        [HIGHWAY_PRIMARY] = OBC_WAY_PRIMARY,
        [HIGHWAY_PRIMARY_LINK] = OBC_WAY_PRIMARY,
        [HIGHWAY_SECONDARY] = OBC_WAY_SECONDARY,
        [HIGHWAY_SECONDARY_LINK] = OBC_WAY_SECONDARY,
        [HIGHWAY_TERTIARY] = OBC_WAY_TERTIARY,
        [HIGHWAY_TERTIARY_LINK] = OBC_WAY_TERTIARY,
        [HIGHWAY_UNCLASSIFIED] = OBC_WAY_UNCLASSIFIED,
        [HIGHWAY_RESIDENTIAL] = OBC_WAY_RESIDENTIAL,
        [HIGHWAY_LIVING_STREET] = OBC_WAY_LIVING_STREET,
        [HIGHWAY_SERVICE] = OBC_WAY_SERVICE,
        [HIGHWAY_BUSWAY] = OBC_WAY_SERVICE,
        [HIGHWAY_PEDESTRIAN] = OBC_WAY_PEDESTRIAN,
        [HIGHWAY_TRACK] = OBC_WAY_TRACK,
        [HIGHWAY_CYCLEWAY] = OBC_WAY_CYCLEWAY,
        [HIGHWAY_PATH] = OBC_WAY_PATH,
        [HIGHWAY_BRIDLEWAY] = OBC_WAY_PATH,
        [HIGHWAY_FOOTWAY] = OBC_WAY_FOOTWAY,
        [HIGHWAY_CORRIDOR] = OBC_WAY_FOOTWAY,
        [HIGHWAY_FERRY] = OBC_WAY_FERRY,
    };
    const obc_way_class usual = classes[meaning->highway];
    if (usual != OBC_WAY_FERRY && has_steps(tags, meaning))
        return tag_is_any(tags->of[TAG_RAMP_BICYCLE], "yes") ? OBC_WAY_FOOTWAY : OBC_WAY_STEPS;
    if (meaning->cycleway == CYCLEWAY_PATH && usual != OBC_WAY_TRACK)
        return OBC_WAY_CYCLEWAY;
    const bool is_driveway =
        tag_is_any(tags->of[TAG_SERVICE], "driveway parking_aisle drive-through") ||
        tag_is_any(tags->of[TAG_HIGHWAY], "driveway");
    return usual == OBC_WAY_SERVICE && is_driveway && tags_best_access(meaning) != ACCESS_DESIGNATED
               ? OBC_WAY_DRIVEWAY
               : usual;
}

static obc_going going_of(const tag_meaning *meaning)
{
    static const uint8_t by_trail[TRAIL_COUNT] = {[TRAIL_MTB] = OBC_GOING_MTB_TRAIL,
                                                  [TRAIL_DOWNHILL] = OBC_GOING_DOWNHILL,
                                                  [TRAIL_HIKING] = OBC_GOING_HIKING_TRAIL};
    static const uint8_t by_surface[SURFACE_COUNT] = {[SURFACE_COBBLES] = OBC_GOING_COBBLES,
                                                      [SURFACE_COMPACTED] = OBC_GOING_COMPACTED,
                                                      [SURFACE_GRAVEL] = OBC_GOING_GRAVEL,
                                                      [SURFACE_GROUND] = OBC_GOING_GROUND};
    /* A grade is often given to a whole trail, and so also to its paved parts. */
    const bool is_trail = meaning->trail != TRAIL_NONE && meaning->surface != SURFACE_PAVED;
    return is_trail ? by_trail[meaning->trail] : by_surface[meaning->surface];
}

static uint32_t speed_of(const known_tags *tags)
{
    const uint32_t forward_kmh = speed_limit_kmh(tags->of[TAG_MAXSPEED_FORWARD]);
    const uint32_t backward_kmh = speed_limit_kmh(tags->of[TAG_MAXSPEED_BACKWARD]);
    uint32_t speed_kmh = speed_limit_kmh(tags->of[TAG_MAXSPEED]);
    speed_kmh = MAX(speed_kmh, MAX(forward_kmh, backward_kmh));
    speed_kmh = speed_kmh ? speed_kmh : speed_limit_kmh(tags->of[TAG_MAXSPEED_TYPE]);
    return speed_kmh ? speed_kmh : speed_limit_kmh(tags->of[TAG_ZONE_MAXSPEED]);
}

static obc_traffic traffic_of(const known_tags *tags, const tag_meaning *meaning,
                              obc_way_class way_class)
{
    const int32_t motors = tags_access_said(tags->of[TAG_MOTOR_VEHICLE]);
    /* A way has one figure for both directions, so a lane counts only if each of them has one. */
    const cycle_lane lane = meaning->traffic_oneway == ONEWAY_NO
                                ? MIN(meaning->lanes[SIDE_LEFT], meaning->lanes[SIDE_RIGHT])
                                : MAX(meaning->lanes[SIDE_LEFT], meaning->lanes[SIDE_RIGHT]);
    if (way_class > OBC_WAY_RESIDENTIAL || meaning->cycleway == CYCLEWAY_STREET ||
        lane == LANE_TRACK || (motors != TAGS_UNSAID && motors < ACCESS_YES))
        return OBC_TRAFFIC_NONE;
    if (way_class > OBC_WAY_TERTIARY)
        return OBC_TRAFFIC_LIGHT;
    const uint32_t speed_kmh = speed_of(tags);
    int32_t traffic = way_class == OBC_WAY_TRUNK     ? OBC_TRAFFIC_HEAVY
                      : way_class < OBC_WAY_TERTIARY ? OBC_TRAFFIC_BUSY
                                                     : OBC_TRAFFIC_LIGHT;
    traffic += speed_kmh >= FAST_KMH;
    traffic -= (speed_kmh > 0 && speed_kmh <= CALM_KMH + 2) + (lane == LANE_PAINTED);
    return (obc_traffic)CLAMP(traffic, OBC_TRAFFIC_LIGHT, OBC_TRAFFIC_HEAVY);
}

static bool is_for_walkers(highway_class highway)
{
    return highway == HIGHWAY_PEDESTRIAN ||
           (highway >= HIGHWAY_BRIDLEWAY && highway <= HIGHWAY_CORRIDOR);
}

/* Whether a bicycle may be pushed against the direction of a one-way street. */
static bool has_room_to_push(const known_tags *tags, const tag_meaning *meaning, const obc_way *way)
{
    const highway_class highway = meaning->highway;
    const int32_t foot = tags_access_said(tags->of[TAG_FOOT]);
    if (way->is_roundabout || way->way_class == OBC_WAY_TRUNK || highway == HIGHWAY_FERRY ||
        meaning->trail == TRAIL_DOWNHILL || tag_is_set(tags->of[TAG_MOTORROAD]))
        return false;
    if (foot != TAGS_UNSAID)
        return foot != ACCESS_NO && foot != ACCESS_USE_SIDEPATH;
    if (way->way_class > OBC_WAY_TERTIARY)
        return highway != HIGHWAY_CYCLEWAY && highway != HIGHWAY_BUSWAY;
    if (tags->of[TAG_SIDEWALK])
        return tag_is_any(tags->of[TAG_SIDEWALK], "yes both left right");
    return !g_str_has_suffix(HIGHWAY_NAMES[highway], "_link") &&
           meaning->covered != SHELTER_TUNNEL && speed_of(tags) < FAST_KMH;
}

/* A street that is one-way at some times is taken to be so always. */
static oneway_rule cautious_oneway(const known_tags *tags, const tag_meaning *meaning)
{
    if (tag_is_any(tags->of[TAG_AREA], "yes"))
        return ONEWAY_NO;
    const char *value = tags->of[TAG_ONEWAY_BICYCLE_CONDITIONAL];
    if (!value && !tags->of[TAG_ONEWAY_BICYCLE] && meaning->traffic_oneway == ONEWAY_NO)
        value = tags->of[TAG_ONEWAY_CONDITIONAL];
    char word[WORD_BYTES];
    const int32_t said = tags_oneway_said(conditional_word(value, word));
    return meaning->oneway == ONEWAY_NO && said != TAGS_UNSAID ? (oneway_rule)said
                                                               : meaning->oneway;
}

/* Returns the most that anyone can do with a bicycle on this ground, whatever the law allows. */
static obc_passage possible_passage(const known_tags *tags, const tag_meaning *meaning)
{
    const char *hiking = meaning->trail == TRAIL_HIKING ? tags->of[TAG_SAC_SCALE] : NULL;
    if (tag_is_set(tags->of[TAG_CONVEYING]) ||
        tag_is_any(hiking, "demanding_alpine_hiking difficult_alpine_hiking"))
        return OBC_PASSAGE_CLOSED;
    return tag_is_any(hiking, "alpine_hiking") || has_steps(tags, meaning) ? OBC_PASSAGE_PUSHED
                                                                           : OBC_PASSAGE_RIDDEN;
}

static void read_passage(const known_tags *tags, const tag_meaning *meaning,
                         obc_direction direction, road_meaning *road)
{
    bicycle_access access = meaning->access[direction];
    if (access == ACCESS_NO || access == ACCESS_USE_SIDEPATH)
        return;
    /* Where riding is forbidden at some times, a footway is walked and a road is avoided. */
    char word[WORD_BYTES];
    const int32_t at_times =
        tags_access_said(conditional_word(tags->of[TAG_BICYCLE_CONDITIONAL], word));
    const bool is_walk = is_for_walkers(meaning->highway);
    if (at_times != TAGS_UNSAID && at_times < ACCESS_YES && access >= ACCESS_YES)
        access = is_walk && at_times != ACCESS_DESTINATION ? ACCESS_DISMOUNT : ACCESS_DESTINATION;

    road_limit limit = limit_of((int32_t)access);
    if (access == ACCESS_DISMOUNT)
        limit = limit_of(tags_first_access(tags, TAG_FOOT, TAG_ACCESS));
    const bool is_pushed =
        access == ACCESS_DISMOUNT || (access == ACCESS_PRIVATE && is_walk &&
                                      tags_access_said(tags->of[TAG_BICYCLE]) == TAGS_UNSAID);
    const oneway_rule against = direction == OBC_FORWARD ? ONEWAY_BACKWARD : ONEWAY_FORWARD;
    const bool is_against = cautious_oneway(tags, meaning) == against;
    if (is_against && !has_room_to_push(tags, meaning, &road->way))
        return;
    const obc_passage allowed = (is_pushed && meaning->highway != HIGHWAY_FERRY) || is_against
                                    ? OBC_PASSAGE_PUSHED
                                    : OBC_PASSAGE_RIDDEN;
    const obc_passage possible = possible_passage(tags, meaning);
    road->way.passage[direction] = (uint8_t)MIN(allowed, possible);
    road->limits[direction] = (uint8_t)limit;
}

/* A ferry that takes no walkers takes only cars, unless a tag says otherwise. */
static bool is_ferry_for_cars(const known_tags *tags)
{
    return tags_access_said(tags->of[TAG_FOOT]) == ACCESS_NO && !tags->of[TAG_BICYCLE];
}

bool tags_road(const tag *tags, size_t count, road_meaning *road)
{
    static const char *const keys[] = {"highway", "route", NULL};
    if (!has_key(tags, count, keys))
        return false;
    known_tags known;
    known_tags_pick(&known, tags, count);
    const tag_meaning meaning = tags_meaning_of(&known);
    const bool is_ferry = meaning.highway == HIGHWAY_FERRY;
    if (meaning.highway == HIGHWAY_NONE || (is_ferry && is_ferry_for_cars(&known)))
        return false;

    const obc_way_class way_class = class_of(&known, &meaning);
    *road = (road_meaning){
        .way = {.way_class = (uint8_t)way_class,
                .going = (uint8_t)going_of(&meaning),
                .traffic = (uint8_t)traffic_of(&known, &meaning, way_class),
                .is_roundabout = tag_is_any(known.of[TAG_JUNCTION], "roundabout circular")},
        .is_off_ground = meaning.is_bridge || meaning.covered >= SHELTER_TUNNEL ||
                         tag_is_any(known.of[TAG_TUNNEL], "avalanche_protector"),
        .is_ford = tag_is_set(known.of[TAG_FORD]),
        .ferry_minutes = (uint16_t)(is_ferry ? duration_minutes(known.of[TAG_DURATION]) : 0),
    };
    static const known_tag networks[] = {TAG_ICN, TAG_NCN, TAG_RCN, TAG_LCN};
    for (size_t i = 0; i < G_N_ELEMENTS(networks); i++)
        road->way.is_cycle_route |= tag_is_any(known.of[networks[i]], "yes");
    read_passage(&known, &meaning, OBC_FORWARD, road);
    read_passage(&known, &meaning, OBC_BACKWARD, road);
    return road->way.passage[OBC_FORWARD] || road->way.passage[OBC_BACKWARD];
}

/* Nodes. */

static void read_barrier(const known_tags *tags, obstacle_meaning *obstacle)
{
    static const word_meaning effects[] = {
        {"stile turnstile full-height_turnstile wall retaining_wall city_wall fence hedge ditch "
         "guard_rail",
         BARRIER_CLOSED},
        {"kissing_gate horse_stile log debris", BARRIER_DISMOUNT},
        {"bollard block cattle_grid entrance kerb toll_booth border_control height_restrictor "
         "sally_port bus_trap sump_buster planter",
         BARRIER_NONE},
        {0},
    };
    int32_t effect = tag_look_up(tags->of[TAG_BARRIER], effects, BARRIER_SLOWS);
    const int32_t own = tags_access_said(tags->of[TAG_BICYCLE]);
    const int32_t said =
        own != TAGS_UNSAID ? own : tags_first_access(tags, TAG_VEHICLE, TAG_ACCESS);
    const bool lets_walkers_by =
        own == TAGS_UNSAID && tags_access_said(tags->of[TAG_FOOT]) >= ACCESS_YES;
    if (own >= ACCESS_YES)
        effect = MIN(effect, BARRIER_SLOWS);
    else if (own == ACCESS_DISMOUNT)
        effect = BARRIER_DISMOUNT;
    else if (lets_walkers_by && (said == ACCESS_NO || said == ACCESS_PRIVATE))
        effect = MAX(effect, BARRIER_DISMOUNT);
    else if (said == ACCESS_NO || tag_is_any(tags->of[TAG_LOCKED], "yes"))
        effect = BARRIER_CLOSED;
    else
        obstacle->limit = (uint8_t)limit_of(said);
    obstacle->barrier = (uint8_t)effect;
}

bool tags_obstacle(const tag *tags, size_t count, obstacle_meaning *obstacle)
{
    static const char *const keys[] = {"barrier", "highway", "ford", "crossing", NULL};
    if (!has_key(tags, count, keys))
        return false;
    known_tags known;
    known_tags_pick(&known, tags, count);
    *obstacle = (obstacle_meaning){0};
    if (tag_is_set(known.of[TAG_BARRIER]))
        read_barrier(&known, obstacle);
    else if (tag_is_set(known.of[TAG_FORD]) || tag_is_any(known.of[TAG_HIGHWAY], "ford"))
        obstacle->barrier = BARRIER_SLOWS;
    if (tag_is_any(known.of[TAG_HIGHWAY], "traffic_signals") ||
        tag_is_any(known.of[TAG_CROSSING], "traffic_signals")) {
        const char *direction = known.of[TAG_TRAFFIC_SIGNALS_DIRECTION];
        obstacle->has_signals[OBC_FORWARD] = !tag_is_any(direction, "backward");
        obstacle->has_signals[OBC_BACKWARD] = !tag_is_any(direction, "forward");
    }
    return obstacle->barrier || obstacle->limit || obstacle->has_signals[OBC_FORWARD] ||
           obstacle->has_signals[OBC_BACKWARD];
}

/* Relations. */

/* A turn that is forbidden at some times is taken to be so always. */
static const char *restriction_of(const known_tags *tags, char word[WORD_BYTES])
{
    const char *own = tags->of[TAG_RESTRICTION_BICYCLE];
    own = own ? own : conditional_word(tags->of[TAG_RESTRICTION_BICYCLE_CONDITIONAL], word);
    if (own || tag_is_any(tags->of[TAG_EXCEPT], "bicycle"))
        return own;
    return tags->of[TAG_RESTRICTION]
               ? tags->of[TAG_RESTRICTION]
               : conditional_word(tags->of[TAG_RESTRICTION_CONDITIONAL], word);
}

bool tags_rule(const tag *tags, size_t count, rule_meaning *rule)
{
    static const word_meaning sides[] = {
        {"left_turn", TURN_LEFT}, {"right_turn", TURN_RIGHT}, {"straight_on", TURN_STRAIGHT},
        {"u_turn", TURN_BACK},    {"entry exit", TURN_ANY},   {0},
    };
    known_tags known;
    known_tags_pick(&known, tags, count);
    *rule = (rule_meaning){RULE_CYCLE_ROUTE, TURN_ANY};
    if (tag_is_any(known.of[TAG_TYPE], "route"))
        return tag_is_any(known.of[TAG_ROUTE], "bicycle") &&
               tags_meaning_of(&known).state == STATE_IN_USE;
    char word[WORD_BYTES];
    const char *value = tag_is_any(known.of[TAG_TYPE], "restriction restriction:bicycle")
                            ? restriction_of(&known, word)
                            : NULL;
    if (!value || (!g_str_has_prefix(value, "no_") && !g_str_has_prefix(value, "only_")))
        return false;
    /* Any other word, as in no_right_turn_on_red, forbids no route. */
    const int32_t side = tag_look_up(strchr(value, '_') + 1, sides, TAGS_UNSAID);
    *rule = (rule_meaning){value[0] == 'n' ? RULE_NO_TURN : RULE_ONLY_TURN, (uint8_t)side};
    return side != TAGS_UNSAID;
}
