/* A rule says how one object is drawn with the mariner's settings. It comes from the library's
 * lookup for the object, in which procedures stand for all that a table cannot say. */
#ifndef OBC_CHART_RULE_H
#define OBC_CHART_RULE_H

#include "chart/cells.h"
#include "chart/library.h"

typedef enum {
    OBC_DO_FILL,
    OBC_DO_PATTERN,
    OBC_DO_LINE,
    OBC_DO_COMPLEX_LINE,
    OBC_DO_SYMBOL,
    OBC_DO_SECTOR,
    OBC_DO_TEXT,
    OBC_DO_SOUNDINGS,    /* each anchor's own depth */
    OBC_DO_DANGER_DEPTH, /* the depth over a danger, in its symbol */
    OBC_DO_CONTOUR_LABELS,
} obc_action;

typedef enum { OBC_SOLID, OBC_DASHED, OBC_DOTTED } obc_line_style;

/* S-52 sorts text into groups by number. These are those that we tell apart. */
enum { OBC_TEXT_AID_NAME = 21, OBC_TEXT_LIGHT = 23, OBC_TEXT_SEABED = 25, OBC_TEXT_PLACE = 26 };

/* The arc of a light. Its bearings are from the light, and clockwise. */
typedef struct {
    float from_deg;
    float to_deg; /* a whole turn further for a ring, which has no legs */
    float radius_mm;
    uint8_t color;
    bool is_obscured;
    bool is_leading_line; /* it is only one leg, at `from_deg` */
} obc_sector;

typedef struct {
    obc_action action;
    uint8_t color;
    union {
        bool is_transparent;
        struct {
            obc_line_style style;
            uint8_t width_px;
        } line;
        struct {
            const obc_drawing *drawing;
            float angle_deg;
            bool turns_with_map;
        };
        obc_sector sector;
        struct {
            char *words;      /* the rule owns them */
            obc_point offset; /* in font sizes, with y down */
            obc_point side; /* 1 if the text lies right of that, or below; -1 if not; 0 for both */
            bool is_large;
            uint8_t group;
        } text;
        int32_t depth_cm;
    };
} obc_instruction;

typedef struct {
    VEC(obc_instruction) instructions;
    obc_category category;
    uint8_t priority;
    uint8_t coarsest; /* from SCAMIN, as a candidate's */
    bool is_vital;    /* a danger or an aid to navigation */
    bool is_made;
} obc_rule;

/* What a rule is made from. */
typedef struct obc_rule_maker {
    const obc_library *library;
    const obc_chart_settings *settings;
    const obc_chart_object *object;
    obc_rule *rule;
    /* Procedures add instructions, which may call others. */
    void (*run_procedure)(const struct obc_rule_maker *maker, const char *name);
} obc_rule_maker;

void obc_rule_make(const obc_rule_maker *maker);
void obc_rule_clear(obc_rule *rule);

/* Adds instructions in S-52's notation, such as "SY(WRECKS01);LS(DOTT,2,CHBLK)". */
void obc_rule_add(const obc_rule_maker *maker, const char *instructions);

#endif
