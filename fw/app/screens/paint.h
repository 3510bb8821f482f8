/* The pieces that the screens are made of. The frame must be RGB222. */
#ifndef FW_APP_SCREENS_PAINT_H
#define FW_APP_SCREENS_PAINT_H

#include "app/screens/panel.h"
#include "obc/ride.h"

enum {
    MARGIN_PX = 6,
    TINY_PX = 11, /* these are sizes of text */
    SMALL_PX = 13,
    TEXT_PX = 18,
    LARGE_PX = 22,
    TITLE_PX = 32, /* these are heights of rows */
    ROW_PX = 32,
    TALL_ROW_PX = 44,
    HOLDS_PX = 14,
};

typedef struct {
    const obc_surface *frame;
    obc_rgb565 ink;
    obc_rgb565 paper;
    obc_rgb565 faint; /* for labels */
    obc_rgb565 rule;
    obc_rgb565 accent; /* white text lies on it */
    obc_rgb565 warning;
    int32_t top_px; /* of the next row */
} painter;

/* The colours suit a map's theme. `inks` is NULL if there is no map. */
painter paint_begin(const obc_surface *frame, const obc_inks *inks);

void paint_fill(const painter *page, obc_point corner_px, obc_point size_px, obc_rgb565 color);
void paint_clear(const painter *page);

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } alignment;

/* `at_px` is on the text's top edge. Returns the text's width. */
int32_t paint_text(const painter *page, obc_text_style style, const char *text, obc_point at_px,
                   alignment side);

static inline obc_text_style paint_style(const painter *page, int32_t size_px)
{
    return (obc_text_style){size_px, page->ink, page->paper, 0};
}

/* The unit is small, and on the number's baseline. Returns the width of both. */
int32_t paint_measure(const painter *page, obc_measure measure, int32_t size_px, obc_point at_px,
                      alignment side);

/* These go one below the other. The title clears the frame first. */
void paint_title(painter *page, const char *title);
void paint_bar(painter *page, const char *title); /* the title alone */
void paint_rule(painter *page);
void paint_paragraph(painter *page, const char *text, int32_t size_px);

typedef struct {
    const char *title;
    const char *value;  /* at the right; may be NULL */
    const char *detail; /* a second line, which makes the row tall; may be NULL */
    bool is_selected;
    bool is_idle; /* choosing it does nothing now */
} list_row;

/* The value is on the second line if there is one. */
void paint_row(painter *page, list_row row);

/* What each button does. A caption may be NULL. Holds get a line only if the first has one. */
typedef struct {
    const char *press[APP_BUTTON_COUNT];
    const char *hold[APP_BUTTON_COUNT];
} captions;

static inline int32_t captions_top_px(const captions *words)
{
    return APP_PAGE_PX - (words->hold[0] ? HOLDS_PX : 0);
}

void paint_captions(const painter *page, const captions *words);

#endif
