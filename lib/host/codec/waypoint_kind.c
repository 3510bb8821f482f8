#include "host/codec/waypoint_kind.h"

#include <string.h>

enum { WORDS_BYTES = 96 };

/* Each phrase stands between bars. The first kind with a phrase that is in the text wins, so "bike
 * shop" is not a shop, and "water hazard" is not water. */
static const struct {
    obc_waypoint_kind kind;
    const char *name;
    const char *phrases;
} KINDS[] = {
    {OBC_WAYPOINT_DANGER, "danger",
     "|danger|caution|hazard|warning|alert|obstacle|skull|sharp curve|steep incline|"},
    {OBC_WAYPOINT_REPAIR, "repair",
     "|bike shop|bicycle shop|shop bicycle|bikeshop|repair|mechanic|workshop|gear|"},
    {OBC_WAYPOINT_AID, "aid",
     "|first aid|firstaid|aid station|medical|hospital|pharmacy|doctor|doctors|"},
    {OBC_WAYPOINT_TOILET, "toilet", "|toilet|toilets|restroom|restrooms|wc|shower|"},
    {OBC_WAYPOINT_WATER, "water", "|water|fountain|spring|sports drink|"},
    {OBC_WAYPOINT_CAMP, "camp", "|camp|camping|campground|campsite|tent|rv park|shelter|"},
    {OBC_WAYPOINT_LODGING, "lodging",
     "|lodging|lodge|hotel|hostel|motel|hut|guest house|accommodation|"},
    {OBC_WAYPOINT_SHOP, "shop", "|shop|shopping|store|supermarket|convenience|grocery|gas|fuel|"},
    {OBC_WAYPOINT_FOOD, "food",
     "|food|restaurant|cafe|coffee|bar|pub|pizza|bakery|winery|ice cream|energy gel|"},
    {OBC_WAYPOINT_SUMMIT, "summit", "|summit|peak|mountain pass|pass|saddle|col|category|"},
    {OBC_WAYPOINT_SIGHT, "sight",
     "|viewpoint|overlook|scenic|photo|camera|monument|museum|attraction|sight|"},
    {OBC_WAYPOINT_TRANSPORT, "transport",
     "|train|railway|transit|transport|transportation|ferry|bus|"},
    {OBC_WAYPOINT_TURN, "turn",
     "|turn|left|right|straight|uturn|roundabout|fork|tl|tr|tsll|tslr|tshl|tshr|kl|kr|tu|tlu|tru|"},
    {OBC_WAYPOINT_PLAIN, "plain", "|"},
};

static bool is_upper(char letter)
{
    return letter >= 'A' && letter <= 'Z';
}

static bool is_lower(char letter)
{
    return letter >= 'a' && letter <= 'z';
}

/* Writes the text's words in lower case, with one space before and after each. So "Drinking Water",
 * "drinking_water" and "DrinkingWater" come out the same. */
static void split_words(const char *text, char words[WORDS_BYTES])
{
    size_t size = 0;
    words[size++] = ' ';
    for (const char *at = text; *at && size + 4 < WORDS_BYTES; at++) {
        const bool is_letter = is_upper(*at) || is_lower(*at) || (uint8_t)*at >= 0x80;
        if (words[size - 1] != ' ' && (!is_letter || (is_upper(*at) && is_lower(at[-1]))))
            words[size++] = ' ';
        if (is_letter)
            words[size++] = (char)(is_upper(*at) ? *at - 'A' + 'a' : *at);
    }
    if (words[size - 1] != ' ')
        words[size++] = ' ';
    words[size] = '\0';
}

static bool has_phrase(const char *words, const char *phrases)
{
    for (const char *phrase = phrases + 1; *phrase; phrase = strchr(phrase, '|') + 1) {
        const size_t size = strcspn(phrase, "|");
        for (const char *space = words; space; space = strchr(space + 1, ' ')) {
            if (strncmp(space + 1, phrase, size) == 0 && space[size + 1] == ' ')
                return true;
        }
    }
    return false;
}

static obc_waypoint_kind kind_in(const char *text)
{
    char words[WORDS_BYTES];
    split_words(text, words);
    size_t row = 0;
    while (KINDS[row].kind != OBC_WAYPOINT_PLAIN && !has_phrase(words, KINDS[row].phrases))
        row++;
    return KINDS[row].kind;
}

/* Locus and OruxMaps give a turn no symbol, but an element of their own. Ride with GPS gives every
 * waypoint the symbol "Dot", and puts its own word for the kind in the comment. */
obc_waypoint_kind obc_waypoint_kind_with(obc_waypoint_kind so_far, const char *element,
                                         const char *text)
{
    const bool is_keyword = text[strspn(text, "abcdefghijklmnopqrstuvwxyz_")] == '\0';
    obc_waypoint_kind kind = OBC_WAYPOINT_PLAIN;
    if (strcmp(element, "rtePointAction") == 0 ||
        (strcmp(element, "ext") == 0 && strlen(text) == 4 && strncmp(text, "10", 2) == 0))
        kind = OBC_WAYPOINT_TURN;
    else if (strcmp(element, "sym") == 0 || strcmp(element, "icon") == 0 ||
             (strcmp(element, "type") == 0 && so_far == OBC_WAYPOINT_PLAIN) ||
             (strcmp(element, "cmt") == 0 && is_keyword))
        kind = kind_in(text);
    return kind != OBC_WAYPOINT_PLAIN ? kind : so_far;
}

const char *obc_waypoint_kind_name(obc_waypoint_kind kind)
{
    size_t row = 0;
    while (KINDS[row].kind != OBC_WAYPOINT_PLAIN && KINDS[row].kind != kind)
        row++;
    return KINDS[row].name;
}
