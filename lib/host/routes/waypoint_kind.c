#include "host/routes/waypoint_kind.h"

#include <string.h>

#include "host/routes/words.h"

/* The first kind with a phrase that is in the text wins, so "bike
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

static obc_waypoint_kind kind_in(const char *text)
{
    const obc_words words = obc_words_of(text);
    size_t row = 0;
    while (KINDS[row].kind != OBC_WAYPOINT_PLAIN && !obc_words_have(&words, KINDS[row].phrases))
        row++;
    return KINDS[row].kind;
}

/* Ride with GPS gives every waypoint the symbol "Dot", and puts its own word for the kind in the
 * comment. */
obc_waypoint_kind obc_waypoint_kind_with(obc_waypoint_kind so_far, const char *element,
                                         const char *text)
{
    const bool is_keyword = text[strspn(text, "abcdefghijklmnopqrstuvwxyz_")] == '\0';
    obc_waypoint_kind kind = OBC_WAYPOINT_PLAIN;
    if (strcmp(element, "sym") == 0 || strcmp(element, "icon") == 0 ||
        (strcmp(element, "type") == 0 && so_far == OBC_WAYPOINT_PLAIN) ||
        (strcmp(element, "cmt") == 0 && is_keyword))
        kind = kind_in(text);
    return kind != OBC_WAYPOINT_PLAIN ? kind : so_far;
}

/* FIT's types of course point. A kind's first is the one that we write, and 0 is generic. */
static const uint8_t FIT_TYPES[OBC_WAYPOINT_KIND_COUNT][6] = {
    [OBC_WAYPOINT_SUMMIT] = {1, 10, 11, 12, 13, 14},
    [OBC_WAYPOINT_WATER] = {3, 33},
    [OBC_WAYPOINT_FOOD] = {4, 32},
    [OBC_WAYPOINT_DANGER] = {5, 42, 43, 46, 52},
    [OBC_WAYPOINT_AID] = {9, 28},
    [OBC_WAYPOINT_CAMP] = {27},
    [OBC_WAYPOINT_REPAIR] = {31, 41},
    [OBC_WAYPOINT_LODGING] = {36},
    [OBC_WAYPOINT_SIGHT] = {38},
    [OBC_WAYPOINT_TOILET] = {39, 40},
    [OBC_WAYPOINT_SHOP] = {48},
    [OBC_WAYPOINT_TRANSPORT] = {51},
};

uint8_t obc_waypoint_kind_fit_type(obc_waypoint_kind kind)
{
    return FIT_TYPES[kind][0];
}

obc_waypoint_kind obc_waypoint_kind_from_fit(int64_t type)
{
    for (obc_waypoint_kind kind = 0; kind < OBC_WAYPOINT_KIND_COUNT; kind++) {
        if (type > 0 && type <= UINT8_MAX && memchr(FIT_TYPES[kind], (int)type, sizeof *FIT_TYPES))
            return kind;
    }
    return OBC_WAYPOINT_PLAIN;
}

const char *obc_waypoint_kind_name(obc_waypoint_kind kind)
{
    size_t row = 0;
    while (KINDS[row].kind != OBC_WAYPOINT_PLAIN && KINDS[row].kind != kind)
        row++;
    return KINDS[row].name;
}
