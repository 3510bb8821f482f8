#include "host/routes/cue_words.h"

#include "host/routes/course.h"
#include "host/routes/words.h"

/* A turn has the code 0 where a program lacks it. Its first row has the code that we write. */
static const struct {
    obc_turn turn;
    uint16_t codes[OBC_CODES_ORUX + 1];
    const char *phrases;
} TURNS[] = {
    {OBC_TURN_STRAIGHT, {8, 1, 1, 1002}, "|c|straight|continue|straight on|"},
    {OBC_TURN_SLIGHT_LEFT, {19, 3, 3, 1017}, "|tsll|slight left|left slight|bear left|"},
    {OBC_TURN_LEFT, {6, 2, 4, 1000}, "|tl|left|turn left|"},
    {OBC_TURN_SHARP_LEFT, {20, 4, 5, 1019}, "|tshl|sharp left|left sharp|"},
    {OBC_TURN_SLIGHT_RIGHT, {21, 6, 6, 1016}, "|tslr|slight right|right slight|bear right|"},
    {OBC_TURN_RIGHT, {7, 5, 7, 1001}, "|tr|right|turn right|"},
    {OBC_TURN_SHARP_RIGHT, {22, 7, 8, 1018}, "|tshr|sharp right|right sharp|"},
    {OBC_TURN_U_TURN, {23, 15, 12, 1003}, "|tu|u turn|uturn|"},
    {OBC_TURN_ROUNDABOUT, {0, 13, 0, 0}, "|rndb|roundabout|roundabout e|"},
    {OBC_TURN_ARRIVE, {0, 0, 24, 0}, "|arrive|"},
    {OBC_TURN_STRAIGHT, {18, 0, 11, 0}, "|middle fork|stay straight|"},
    {OBC_TURN_SLIGHT_LEFT, {16, 8, 9, 1015}, "|kl|keep left|stay left|left fork|"},
    {OBC_TURN_SLIGHT_RIGHT, {17, 9, 10, 1014}, "|kr|keep right|stay right|right fork|"},
    {OBC_TURN_SLIGHT_LEFT, {0, 17, 15, 0}, "|el|exit left|"},
    {OBC_TURN_SLIGHT_RIGHT, {0, 18, 16, 0}, "|er|exit right|"},
    {OBC_TURN_U_TURN, {0, 10, 13, 0}, "|tlu|u turn left|"},
    {OBC_TURN_U_TURN, {0, 11, 14, 0}, "|tru|u turn right|"},
    {OBC_TURN_ROUNDABOUT, {0, 14, 0, 0}, "|rnlb|"},
};

/* A label that has only these words names no way. Ride with GPS cuts "right" to "righ". */
#define INSTRUCTION_WORDS                                                                          \
    "|turn|left|right|righ|slight|slightly|sharp|keep|bear|stay|straight|continue|go|on|u|back|"   \
    "make|a|take|exit|at|the|roundabout|through|arrive|push|ferry|"

#define TURN_COUNT (sizeof TURNS / sizeof *TURNS)

bool obc_cue_read_code(obc_cue *cue, obc_turn_codes codes, double code)
{
    /* These two programs have a code for each exit. */
    const double exit = code - (codes == OBC_CODES_LOCUS ? 26 : 1008);
    if (codes >= OBC_CODES_LOCUS && exit >= 1 && exit <= (codes == OBC_CODES_LOCUS ? 8 : 5)) {
        cue->turn = OBC_TURN_ROUNDABOUT;
        cue->exit = (uint8_t)exit;
        return true;
    }
    for (size_t row = 0; row < TURN_COUNT && code != 0; row++) {
        if (TURNS[row].codes[codes] == code) {
            cue->turn = TURNS[row].turn;
            return true;
        }
    }
    return false;
}

uint8_t obc_turn_fit_code(obc_turn turn)
{
    return (uint8_t)TURNS[turn].codes[OBC_CODES_FIT];
}

static uint8_t first_digit(const char *text)
{
    const char digit = text[strcspn(text, "123456789")];
    return digit ? (uint8_t)(digit - '0') : 0;
}

bool obc_cue_read_turn(obc_cue *cue, const char *text)
{
    const obc_words words = obc_words_of(text);
    for (size_t row = 0; row < TURN_COUNT; row++) {
        if (!obc_words_are(&words, TURNS[row].phrases))
            continue;
        cue->turn = TURNS[row].turn;
        if (cue->turn == OBC_TURN_ROUNDABOUT && first_digit(text) > 0)
            cue->exit = first_digit(text);
        return true;
    }
    return false;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Returns where the way's name starts: after an instruction, if the label has one. */
static const char *skip_instruction(const char *label)
{
    static const char *const joints[] = {" onto ", " along ", " to stay on ", " on ", ": "};
    for (size_t i = 0; i < sizeof joints / sizeof *joints; i++) {
        const char *joint = strstr(label, joints[i]);
        char before[OBC_NAME_BYTES_IN_COURSE];
        if (!joint)
            continue;
        obc_course_set_name(before, label, (size_t)(joint - label));
        const obc_words words = obc_words_of(before);
        if (i == 0 || obc_words_are_among(&words, INSTRUCTION_WORDS))
            return joint + strlen(joints[i]);
    }
    const obc_words words = obc_words_of(label);
    return obc_words_are_among(&words, INSTRUCTION_WORDS) ? label + strlen(label) : label;
}

bool obc_cue_read_label(obc_cue *cue, const char *label)
{
    const char *way = skip_instruction(label);
    const char *pushing = strstr(label, ", and push the bicycle");
    const char *ferry = strstr(label, ", and take the ferry");
    const char *end = pushing ? pushing : ferry ? ferry : label + strlen(label);
    char order[OBC_NAME_BYTES_IN_COURSE];
    char name[OBC_NAME_BYTES_IN_COURSE];
    obc_course_set_name(order, label, (size_t)(way - label));
    obc_course_set_name(name, way, end > way ? (size_t)(end - way) : 0);
    const obc_words words = obc_words_of(name);
    if (way > label || !(pushing || ferry) || !obc_words_are_among(&words, INSTRUCTION_WORDS))
        memcpy(cue->name, name, sizeof name);

    const obc_cue before = *cue;
    if (pushing || starts_with(order, "Push"))
        cue->travel = OBC_TRAVEL_PUSHED;
    else if (ferry || starts_with(order, "Ferry:"))
        cue->travel = OBC_TRAVEL_FERRY;
    if (strstr(order, "roundabout") || (starts_with(order, "Exit ") && strchr(order, ':'))) {
        cue->turn = OBC_TURN_ROUNDABOUT;
        cue->exit = first_digit(order) > 0 ? first_digit(order) : cue->exit;
    } else if (starts_with(order, "Arrive")) {
        cue->turn = OBC_TURN_ARRIVE;
    }
    return cue->turn != before.turn || cue->travel != before.travel;
}
