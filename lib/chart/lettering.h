/* Sets a chart's texts and soundings, and decides which of them show. No text covers another, or a
 * symbol. The most important goes first, and a text tries other sides of its point before it gives
 * up. */
#ifndef OBC_CHART_LETTERING_H
#define OBC_CHART_LETTERING_H

#include "chart/sheet.h"
#include "chart/typeset.h"

/* Texts are looked at this far beyond the view, so that neighbouring views agree on them. */
#define OBC_TEXT_MARGIN_PX 400

/* The first wins. */
typedef enum {
    OBC_WORDS_DANGER_DEPTH,
    OBC_WORDS_SHOAL, /* an unsafe sounding that the shade of its water does not warn of */
    OBC_WORDS_AID,
    OBC_WORDS_LIGHT,
    OBC_WORDS_IMPORTANT,
    OBC_WORDS_CONTOUR,
    OBC_WORDS_PLACE,
    OBC_WORDS_SOUNDING,
    OBC_WORDS_OTHER,
} obc_words_kind;

typedef struct {
    obc_words_kind kind;
    const obc_rule *rule;
    const obc_instruction *instruction;
    const obc_chart_object *object;
    obc_point at_udeg;
    int32_t ground_cm;
    int32_t depth_cm; /* for words, the lower goes first */
} obc_chart_text;

typedef struct {
    obc_spot at;    /* on the screen */
    obc_box box_px; /* from there */
    uint32_t twin;  /* the same for equal texts; 0 for a symbol */
    uint32_t next;  /* in its cell of the grid, plus one */
} obc_taken_room;

typedef struct {
    obc_chart_text text;
    obc_label_setting setting;
    uint16_t layer;
} obc_set_text;

enum { OBC_ROOM_SLOTS = 1 << 14 };

/* It starts as all zero. */
typedef struct {
    obc_sheet *sheet;
    obc_chart_font font;
    VEC(obc_chart_text) offered;
    VEC(obc_set_text) shown;
    VEC(obc_taken_room) rooms;
    uint32_t slots[OBC_ROOM_SLOTS];
    obc_spot turn; /* the heading's cosine and sine */
} obc_chart_lettering;

void obc_chart_lettering_init(obc_chart_lettering *work, obc_sheet *sheet,
                              const obc_outline *glyphs);
void obc_chart_lettering_clear(obc_chart_lettering *work);

/* For each view, symbols are kept clear and texts are offered, in any order, and then settled. */
void obc_chart_lettering_begin(obc_chart_lettering *work);
void obc_chart_lettering_keep_clear(obc_chart_lettering *work, const obc_sprite *symbol);
void obc_chart_lettering_settle(obc_chart_lettering *work);

/* A label's `text_id` is its index in `shown`, plus one. */
void obc_chart_lettering_visit(const obc_chart_lettering *work, const obc_label_query *query);

/* Returns what a text says. A sounding is an ordinary number here. */
char *obc_chart_text_words(const obc_chart_text *text, obc_depth_unit units);

#endif
