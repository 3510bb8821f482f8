#include "host/routes/cue_text.h"

static const struct {
    const char *name;
    const char *order;
    const char *before_way;
} TURNS[] = {
    [OBC_TURN_STRAIGHT] = {"straight", "Go straight on", "along"},
    [OBC_TURN_SLIGHT_LEFT] = {"slight-left", "Bear left", "onto"},
    [OBC_TURN_LEFT] = {"left", "Turn left", "onto"},
    [OBC_TURN_SHARP_LEFT] = {"sharp-left", "Turn sharp left", "onto"},
    [OBC_TURN_SLIGHT_RIGHT] = {"slight-right", "Bear right", "onto"},
    [OBC_TURN_RIGHT] = {"right", "Turn right", "onto"},
    [OBC_TURN_SHARP_RIGHT] = {"sharp-right", "Turn sharp right", "onto"},
    [OBC_TURN_U_TURN] = {"u-turn", "Turn back", "along"},
    [OBC_TURN_ROUNDABOUT] = {"roundabout", "Go through the roundabout", "onto"},
    [OBC_TURN_ARRIVE] = {"arrive", "Arrive", "at"},
};

const char *obc_turn_name(obc_turn turn)
{
    return TURNS[turn].name;
}

static bool has_exit(const obc_cue *cue)
{
    return cue->turn == OBC_TURN_ROUNDABOUT && cue->exit > 0;
}

char *obc_cue_text(const obc_cue *cue)
{
    GString *text = g_string_new(TURNS[cue->turn].order);
    if (has_exit(cue))
        g_string_printf(text, "At the roundabout, take exit %u", cue->exit);
    if (cue->name[0])
        g_string_append_printf(text, " %s %s", TURNS[cue->turn].before_way, cue->name);
    if (cue->travel != OBC_TRAVEL_RIDDEN)
        g_string_append(text, cue->travel == OBC_TRAVEL_FERRY ? ", and take the ferry"
                                                              : ", and push the bicycle");
    return g_string_free(text, false);
}

void obc_cue_add_to_json(const obc_cue *cue, cJSON *object)
{
    cJSON_AddNumberToObject(object, "at_m", cue->along_cm / 100.0);
    cJSON_AddStringToObject(object, "turn", obc_turn_name(cue->turn));
    if (cue->name[0])
        cJSON_AddItemToObject(object, "name", obc_json_text(cue->name));
    if (has_exit(cue))
        cJSON_AddNumberToObject(object, "exit", cue->exit);
    if (cue->travel != OBC_TRAVEL_RIDDEN)
        cJSON_AddStringToObject(object, "travel",
                                cue->travel == OBC_TRAVEL_FERRY ? "ferry" : "pushed");
}
