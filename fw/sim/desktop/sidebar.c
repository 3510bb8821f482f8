#include "sim/desktop/sidebar.h"

#include <glib.h>

#include "app/words.h"
#include "raster/text.h"

enum {
    MARGIN_PX = 6,
    LINE_PX = 10,
    COLUMNS = 24,
    PAPER = 0x2124,
    INK = 0xFFFF,
    FAINT_INK = 0xAD55
};

static const char KEYS[] = "0 Left\tzoom in\n"
                           "1 Right\tzoom out\n"
                           "2 Up\tpan\n"
                           "3 Down\theading up\n"
                           "Hold 0\ttheme\n"
                           "Hold 2\tdetour, back\n"
                           "Hold 3\troutes\n"
                           "+ - Space\tspeed, stop\n"
                           "T\ttint sent rows\n"
                           "S\tscreenshot\n"
                           "R Q\trestart, quit";

/* What follows a tab goes to the right. Returns the top of the next table. */
static int32_t draw_table(const obc_canvas *canvas, const char *text, int32_t top_px)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++, top_px += LINE_PX) {
        g_auto(GStrv) cells = g_strsplit(*line, "\t", 2);
        obc_text_draw(canvas, cells[0], (obc_point){MARGIN_PX, top_px}, 1);
        obc_text_draw(
            canvas, cells[1],
            (obc_point){SIDEBAR_WIDTH_PX - MARGIN_PX - obc_text_width_px(cells[1], 1), top_px}, 1);
    }
    return top_px + LINE_PX;
}

static void draw_credit(const obc_canvas *canvas, int32_t top_px)
{
    char ascii[COLUMNS * 8];
    obc_phrase phrase = obc_phrase_in(ascii, sizeof ascii);
    words_add_as_ascii(&phrase, sim_credit());
    g_auto(GStrv) words = g_strsplit_set(ascii, " \n", -1);
    obc_point pen_px = {MARGIN_PX, top_px};
    for (char **word = words; *word; word++) {
        if (pen_px.x > MARGIN_PX &&
            pen_px.x + obc_text_width_px(*word, 1) > SIDEBAR_WIDTH_PX - MARGIN_PX)
            pen_px = (obc_point){MARGIN_PX, pen_px.y + LINE_PX};
        obc_text_draw(canvas, *word, pen_px, 1);
        pen_px.x += obc_text_width_px(*word, 1) + MARGIN_PX;
    }
}

void *sidebar_draw(void)
{
    static obc_rgb565 pixels[SIDEBAR_WIDTH_PX * APP_HEIGHT_PX];
    obc_surface surface;
    obc_canvas canvas;
    obc_surface_init(&surface, OBC_PIXELS_RGB565_LE, pixels, SIDEBAR_WIDTH_PX, APP_HEIGHT_PX);
    obc_canvas_init(&canvas, &surface, SIDEBAR_WIDTH_PX, APP_HEIGHT_PX);
    obc_canvas_set_color(&canvas, PAPER);
    obc_canvas_clear(&canvas);
    obc_canvas_set_color(&canvas, INK);
    const int32_t top_px = draw_table(&canvas, sim_counters(), MARGIN_PX);
    obc_canvas_set_color(&canvas, FAINT_INK);
    draw_credit(&canvas, draw_table(&canvas, KEYS, top_px));
    return pixels;
}
