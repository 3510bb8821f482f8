#include "app/request.h"

#include "app/base/words.h"
#include "app/port.h"
#include "drivers/decimal.h"

/* The keys of "plan" come first, and those of "frame" last. They share three. */
typedef enum {
    KEY_TO_LAT,
    KEY_TO_LON,
    KEY_PROFILE,
    KEY_SEND,
    KEY_LAT,
    KEY_LON,
    KEY_MAP,
    KEY_MPP,
    KEY_HEADING,
    KEY_ANCHOR_X,
    KEY_ANCHOR_Y,
    KEY_COMPLETE,
    KEY_COLD,
    KEY_ROUTE,
    KEY_DETOUR,
    KEY_TRAIL,
    KEY_TRAIL_M,
    KEY_SKIP_FROM_M,
    KEY_SKIP_TO_M,
    KEY_RIDER_LAT,
    KEY_RIDER_LON,
    KEY_COURSE,
    KEY_OFF_ROUTE_M,
    KEY_HUD,
    KEY_PAN,
    KEY_HOLD_MS,
    KEY_LABELS,
    KEY_RELIEF,
    KEY_THEME,
    KEY_GUIDE,
    KEY_TURN,
    KEY_TURN_M,
    KEY_EXIT,
    KEY_TRAVEL,
    KEY_WAY,
    KEY_TO_GO_M,
    KEY_SPEED_M_S,
    KEY_COUNT,
} key;

/* A float may be given by its bits, as 0x..., since no short decimal is exact. */
typedef enum { AS_SIGNED, AS_UNSIGNED, AS_FLOAT, AS_ID, AS_HEX_TEXT } notation;

static const struct {
    const char *name;
    notation kind;
    uint8_t places;
    int64_t most; /* in units of the last place */
} KEYS[KEY_COUNT] = {
    [KEY_TO_LAT] = {"to_lat", AS_SIGNED, 6, 90000000},
    [KEY_TO_LON] = {"to_lon", AS_SIGNED, 6, 540000000},
    [KEY_PROFILE] = {"profile", AS_UNSIGNED, 0, OBC_PROFILE_SHORTEST},
    [KEY_SEND] = {"send", AS_UNSIGNED, 0, 1},
    [KEY_LAT] = {"lat", AS_SIGNED, 9, 90 * OBC_NDEG_PER_DEGREE},
    [KEY_LON] = {"lon", AS_SIGNED, 9, 540 * OBC_NDEG_PER_DEGREE},
    [KEY_MPP] = {"mpp", AS_FLOAT, 3, 1000000000},
    [KEY_HEADING] = {"heading", AS_SIGNED, 3, INT32_MAX},
    [KEY_ANCHOR_X] = {"anchor_x", AS_FLOAT, 3, 1000},
    [KEY_ANCHOR_Y] = {"anchor_y", AS_FLOAT, 3, 1000},
    [KEY_COMPLETE] = {"complete", AS_UNSIGNED, 0, 1},
    [KEY_COLD] = {"cold", AS_UNSIGNED, 0, 1},
    [KEY_MAP] = {"map", AS_ID, 0, 0},
    [KEY_ROUTE] = {"route", AS_ID, 0, 0},
    [KEY_DETOUR] = {"detour", AS_ID, 0, 0},
    [KEY_TRAIL] = {"trail", AS_ID, 0, 0},
    [KEY_TRAIL_M] = {"trail_m", AS_UNSIGNED, 2, UINT32_MAX},
    [KEY_SKIP_FROM_M] = {"skip_from_m", AS_UNSIGNED, 2, UINT32_MAX},
    [KEY_SKIP_TO_M] = {"skip_to_m", AS_UNSIGNED, 2, UINT32_MAX},
    [KEY_RIDER_LAT] = {"rider_lat", AS_SIGNED, 6, 90000000},
    [KEY_RIDER_LON] = {"rider_lon", AS_SIGNED, 6, 540000000},
    [KEY_COURSE] = {"course", AS_SIGNED, 3, INT32_MAX},
    [KEY_OFF_ROUTE_M] = {"off_route_m", AS_UNSIGNED, 2, UINT32_MAX},
    [KEY_HUD] = {"hud", AS_UNSIGNED, 0, 1},
    [KEY_PAN] = {"pan", AS_UNSIGNED, 0, 1},
    [KEY_LABELS] = {"labels", AS_UNSIGNED, 0, 1},
    [KEY_RELIEF] = {"relief", AS_UNSIGNED, 0, 1},
    [KEY_THEME] = {"theme", AS_UNSIGNED, 0, UINT32_MAX},
    [KEY_HOLD_MS] = {"hold_ms", AS_UNSIGNED, 0, UINT32_MAX},
    [KEY_GUIDE] = {"guide", AS_UNSIGNED, 0, OBC_GUIDE_ARRIVED},
    [KEY_TURN] = {"turn", AS_UNSIGNED, 0, OBC_TURN_ARRIVE},
    [KEY_TURN_M] = {"turn_m", AS_UNSIGNED, 2, UINT32_MAX},
    [KEY_EXIT] = {"exit", AS_UNSIGNED, 0, UINT8_MAX},
    [KEY_TRAVEL] = {"travel", AS_UNSIGNED, 0, OBC_TRAVEL_FERRY},
    [KEY_WAY] = {"way", AS_HEX_TEXT, 0, 0},
    [KEY_TO_GO_M] = {"to_go_m", AS_UNSIGNED, 2, UINT32_MAX},
    [KEY_SPEED_M_S] = {"speed_m_s", AS_UNSIGNED, 3, UINT32_MAX},
};

typedef struct {
    int64_t values[KEY_COUNT]; /* a float is held as its bits */
    bool is_given[KEY_COUNT];
    obc_cue cue; /* only its name is set */
} settings;

typedef union {
    float value;
    uint32_t bits;
} float_bits;

static bool read_hex(const char *text, int64_t *value)
{
    uint32_t digits = 0;
    for (*value = 0; digits < 8 && hex_digit_value(text[digits]) >= 0; digits++)
        *value = *value * 16 + hex_digit_value(text[digits]);
    return digits > 0 && text[digits] == '\0';
}

static bool read_hex_text(const char *digits, char *text, uint32_t capacity)
{
    for (; capacity > 1 && hex_digit_value(digits[0]) >= 0 && hex_digit_value(digits[1]) >= 0;
         capacity--, digits += 2)
        *text++ = (char)(hex_digit_value(digits[0]) * 16 + hex_digit_value(digits[1]));
    *text = '\0';
    return *digits == '\0';
}

static bool read_value(key which, const char *text, int64_t *value)
{
    const notation kind = KEYS[which].kind;
    if (kind == AS_ID)
        return read_hex(text, value);
    if (kind == AS_FLOAT && text[0] == '0' && text[1] == 'x')
        return read_hex(text + 2, value);
    if (!decimal_read(&text, KEYS[which].places, value) || *text != '\0' ||
        *value > KEYS[which].most || *value < (kind == AS_SIGNED ? -KEYS[which].most : 0))
        return false;
    if (kind == AS_FLOAT)
        *value = (float_bits){.value = (float)(int32_t)*value / 1000.0F}.bits;
    return true;
}

static bool read_word(settings *given, char *word, key first, key last)
{
    const char *value = words_split_value(word);
    for (key which = first; which <= last; which++) {
        if (words_equal(word, KEYS[which].name)) {
            given->is_given[which] = true;
            if (KEYS[which].kind == AS_HEX_TEXT)
                return read_hex_text(value, given->cue.name, sizeof given->cue.name);
            return read_value(which, value, &given->values[which]);
        }
    }
    return false;
}

static float float_or(const settings *given, key which, float otherwise)
{
    return given->is_given[which] ? (float_bits){.bits = (uint32_t)given->values[which]}.value
                                  : otherwise;
}

static obc_overlay overlay_of(const settings *given)
{
    const int64_t *values = given->values;
    obc_overlay overlay;
    obc_overlay_init(&overlay);
    overlay.skip_from_cm = (uint32_t)values[KEY_SKIP_FROM_M];
    overlay.skip_to_cm = (uint32_t)values[KEY_SKIP_TO_M];
    overlay.off_route_cm = (uint32_t)values[KEY_OFF_ROUTE_M];
    overlay.shows_hud = values[KEY_HUD] || values[KEY_PAN];
    overlay.shows_labels = values[KEY_LABELS];
    overlay.is_panning = values[KEY_PAN];
    if (given->is_given[KEY_RIDER_LAT])
        overlay.rider =
            (obc_rider){given->is_given[KEY_COURSE] ? OBC_RIDER_MOVING : OBC_RIDER_STATIONARY,
                        {(int32_t)values[KEY_RIDER_LON], (int32_t)values[KEY_RIDER_LAT]},
                        (int32_t)values[KEY_COURSE]};
    return overlay;
}

static obc_guidance guidance_of(const settings *given)
{
    const int64_t *values = given->values;
    obc_guidance guidance = {(obc_guide_state)values[KEY_GUIDE], given->cue,
                             (uint32_t)values[KEY_TO_GO_M], given->is_given[KEY_SPEED_M_S],
                             (uint32_t)values[KEY_SPEED_M_S]};
    guidance.cue.along_cm = (uint32_t)values[KEY_TURN_M];
    guidance.cue.turn = (obc_turn)values[KEY_TURN];
    guidance.cue.exit = (uint8_t)values[KEY_EXIT];
    guidance.cue.travel = (obc_travel)values[KEY_TRAVEL];
    return guidance;
}

const char *request_parse(frame_request *request, char *text)
{
    settings given = {.values = {[KEY_TRAIL_M] = UINT32_MAX, [KEY_LABELS] = 1, [KEY_RELIEF] = 1}};
    for (char *word = words_take(&text); *word; word = words_take(&text)) {
        if (!read_word(&given, word, KEY_LAT, KEY_COUNT - 1))
            return word;
    }
    const int64_t *values = given.values;
    *request = (frame_request){
        .mode = values[KEY_COMPLETE] ? OBC_MODE_COMPLETE : OBC_MODE_BUDGET,
        .overlay = overlay_of(&given),
        .is_guided = given.is_given[KEY_GUIDE],
        .guidance = guidance_of(&given),
        .held_ms = (uint32_t)values[KEY_HOLD_MS],
        .theme = (uint32_t)values[KEY_THEME],
        .is_cold = values[KEY_COLD],
        .map_id = (uint32_t)values[KEY_MAP],
        .route_id = (uint32_t)values[KEY_ROUTE],
        .detour_id = (uint32_t)values[KEY_DETOUR],
        .trail_id = (uint32_t)values[KEY_TRAIL],
        .trail_until_cm = (uint32_t)values[KEY_TRAIL_M],
    };
    obc_camera *camera = &request->camera;
    obc_camera_init(camera, APP_WIDTH_PX, APP_HEIGHT_PX);
    camera->lat_ndeg = values[KEY_LAT];
    camera->lon_ndeg = values[KEY_LON];
    camera->heading_mdeg = (int32_t)values[KEY_HEADING];
    camera->hides_relief = !values[KEY_RELIEF];
    camera->mpp = float_or(&given, KEY_MPP, 2);
    camera->anchor_x = float_or(&given, KEY_ANCHOR_X, camera->anchor_x);
    camera->anchor_y = float_or(&given, KEY_ANCHOR_Y, camera->anchor_y);
    if (!given.is_given[KEY_LAT] || !given.is_given[KEY_LON])
        return KEYS[given.is_given[KEY_LAT] ? KEY_LON : KEY_LAT].name;
    if (given.is_given[KEY_RIDER_LAT] != given.is_given[KEY_RIDER_LON])
        return KEYS[given.is_given[KEY_RIDER_LAT] ? KEY_RIDER_LON : KEY_RIDER_LAT].name;
    return NULL;
}

const char *request_parse_plan(plan_request *request, char *text)
{
    static const key needed[] = {KEY_LAT, KEY_LON, KEY_TO_LAT, KEY_TO_LON};
    settings given = {0};
    for (char *word = words_take(&text); *word; word = words_take(&text)) {
        if (!read_word(&given, word, KEY_TO_LAT, KEY_MAP))
            return word;
    }
    for (size_t i = 0; i < sizeof needed / sizeof *needed; i++) {
        if (!given.is_given[needed[i]])
            return KEYS[needed[i]].name;
    }
    const int64_t *values = given.values;
    *request = (plan_request){
        .ends_udeg = {{(int32_t)(values[KEY_LON] / 1000), (int32_t)(values[KEY_LAT] / 1000)},
                      {(int32_t)values[KEY_TO_LON], (int32_t)values[KEY_TO_LAT]}},
        .profile = (obc_profile)values[KEY_PROFILE],
        .map_id = (uint32_t)values[KEY_MAP],
        .sends_route = values[KEY_SEND],
    };
    return NULL;
}

const char *request_parse_shift(obc_point *shift_px, char *text)
{
    for (char *word = words_take(&text); *word; word = words_take(&text)) {
        const char *digits = words_split_value(word);
        int64_t thousandths = 0;
        if (!decimal_read(&digits, 3, &thousandths) || *digits != '\0')
            return word;
        const int64_t px = thousandths / 1000;
        if (words_equal(word, "down") && thousandths % 1000 == 0 && px >= -APP_MOST_UP_PX &&
            px <= APP_MOST_DOWN_PX)
            shift_px->y = (int32_t)px;
        else if (words_equal(word, "right") && thousandths % 2000 == 0 && px >= 0 &&
                 px <= APP_MOST_RIGHT_PX)
            shift_px->x = (int32_t)px;
        else
            return word;
    }
    return NULL;
}
