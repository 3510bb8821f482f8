#include "sim/desktop/sidebar.h"

#include <glib.h>

#include "obc/text.h"

enum { MARGIN_PX = 6, LINE_PX = 10, TEXT_PX = 9, PAPER = 0x2124, INK = 0xFFFF, FAINT_INK = 0xAD55 };

static const char KEYS[] = "0 to 3, arrows\tbuttons\n"
                           "Click\tride there\n"
                           "O\toff the route\n"
                           "W\twrite the ride\n"
                           "+ - Space\tspeed, stop\n"
                           "T\ttint sent rows\n"
                           "S\tscreenshot\n"
                           "R Q\trestart, quit";

/* What follows a tab in a line goes to the right. Returns the top of the next table. */
static int32_t draw_table(const obc_surface *surface, const obc_text_style *style, const char *text,
                          int32_t top_px)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++, top_px += LINE_PX) {
        g_auto(GStrv) cells = g_strsplit(*line, "\t", 2);
        const int32_t left_px = SIDEBAR_WIDTH_PX - MARGIN_PX - obc_text_width_px(style, cells[1]);
        obc_text_draw(surface, style, cells[0], (obc_point){MARGIN_PX, top_px});
        obc_text_draw(surface, style, cells[1], (obc_point){left_px, top_px});
    }
    return top_px + LINE_PX;
}

static void draw_credit(const obc_surface *surface, const obc_text_style *style, int32_t top_px)
{
    g_auto(GStrv) words = g_strsplit_set(sim_credit(), " \n", -1);
    obc_point pen_px = {MARGIN_PX, top_px};
    for (char **word = words; *word; word++) {
        const int32_t width_px = obc_text_width_px(style, *word);
        if (pen_px.x > MARGIN_PX && pen_px.x + width_px > SIDEBAR_WIDTH_PX - MARGIN_PX)
            pen_px = (obc_point){MARGIN_PX, pen_px.y + LINE_PX};
        obc_text_draw(surface, style, *word, pen_px);
        pen_px.x += width_px + obc_text_width_px(style, " ");
    }
}

void *sidebar_draw(void)
{
    static const obc_text_style bright = {TEXT_PX, INK, PAPER, 0};
    static const obc_text_style faint = {TEXT_PX, FAINT_INK, PAPER, 0};
    static obc_rgb565 pixels[SIDEBAR_WIDTH_PX * APP_HEIGHT_PX];
    obc_surface surface;
    obc_surface_init(&surface, OBC_PIXELS_RGB565_LE, pixels, SIDEBAR_WIDTH_PX, APP_HEIGHT_PX);
    for (size_t i = 0; i < G_N_ELEMENTS(pixels); i++)
        pixels[i] = PAPER;
    const int32_t top_px = draw_table(&surface, &bright, sim_counters(), MARGIN_PX);
    draw_credit(&surface, &faint, draw_table(&surface, &faint, KEYS, top_px));
    return pixels;
}
