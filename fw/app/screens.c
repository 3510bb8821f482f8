#include "app/screens.h"

#include "app/words.h"
#include "raster/text.h"

enum {
    BLACK = 0x0000,
    WHITE = 0xFFFF,
    BLUE = 0x0015,
    MARGIN_PX = 6,
    COLUMN_PX = 6, /* these two at scale 1 */
    LINE_PX = 11,
    SMALL = 1,
    LARGE = 2,
    TITLE_PX = 34,
    LIST_ROW_PX = 26,
    LIST_ROWS = 8,
    MOST_COLUMNS = 40,
    TEXT_BYTES = 400,
};

typedef struct {
    obc_canvas canvas;
    int32_t top_px; /* of the next line */
} page;

static void begin_page(page *sheet, const obc_surface *frame, const char *title)
{
    obc_canvas *canvas = &sheet->canvas;
    obc_canvas_init(canvas, frame, frame->width_px, frame->height_px);
    obc_canvas_set_color(canvas, WHITE);
    obc_canvas_clear(canvas);
    obc_canvas_set_color(canvas, BLUE);
    obc_canvas_rectangle(canvas, 0, 0, frame->width_px, TITLE_PX);
    obc_canvas_set_color(canvas, WHITE);
    obc_text_draw(canvas, title, (obc_point){MARGIN_PX, TITLE_PX / 2 - OBC_TEXT_HEIGHT_PX}, LARGE);
    obc_canvas_set_color(canvas, BLACK);
    sheet->top_px = TITLE_PX + 2 * MARGIN_PX;
}

/* Up to a line break, or to the last space that fits. */
static uint32_t line_length(const char *text, uint32_t columns)
{
    uint32_t at_space = columns;
    for (uint32_t i = 0; i <= columns; i++) {
        if (text[i] == '\0' || text[i] == '\n')
            return i;
        if (text[i] == ' ')
            at_space = i;
    }
    return at_space;
}

static void add_paragraph(page *sheet, const char *utf8, int32_t scale)
{
    char ascii[TEXT_BYTES];
    obc_phrase phrase = obc_phrase_in(ascii, sizeof ascii);
    words_add_as_ascii(&phrase, utf8);
    const int32_t columns = (sheet->canvas.right_px - 2 * MARGIN_PX) / (COLUMN_PX * scale);
    for (const char *text = ascii; *text; sheet->top_px += LINE_PX * scale) {
        char line[MOST_COLUMNS + 1] = "";
        const uint32_t length = line_length(text, (uint32_t)obc_min(columns, MOST_COLUMNS));
        __builtin_memcpy(line, text, length);
        obc_text_draw(&sheet->canvas, line, (obc_point){MARGIN_PX, sheet->top_px}, scale);
        text += length + (text[length] == ' ' || text[length] == '\n');
    }
    sheet->top_px += LINE_PX;
}

void screen_draw_trouble(const obc_surface *frame, const catalog *files)
{
    static const struct {
        const char *title;
        const char *advice;
    } texts[] = {
        [CATALOG_UNREAD] = {"Starting", "Reading the card."},
        [CATALOG_NO_CARD] = {"No card", "Put in an SD card with a map. If one is in, it does not "
                                        "answer."},
        [CATALOG_UNKNOWN_FORMAT] = {"Unknown card", "Format it as FAT32 or exFAT, and copy a map "
                                                    "to it."},
        [CATALOG_DAMAGED_CARD] = {"Damaged card", "Its files cannot be read. Check it in a "
                                                  "computer."},
        [CATALOG_NO_MAP] = {"No map", "Make one with obcm-build, and copy the .obcm file to the "
                                      "card."},
        [CATALOG_DAMAGED_MAP] = {"Damaged map", "Copy it to the card again."},
        [CATALOG_NEWER_MAP] = {"Unknown map", "It is in a format that this firmware cannot read."},
    };
    page sheet;
    begin_page(&sheet, frame, texts[files->state].title);
    if (files->state >= CATALOG_DAMAGED_MAP)
        add_paragraph(&sheet, files->map_entry.stem, LARGE);
    add_paragraph(&sheet, texts[files->state].advice, LARGE);
}

void screen_draw_welcome(const obc_surface *frame, catalog *files)
{
    char credit[TEXT_BYTES];
    obcm_credit(&files->map, credit, sizeof credit);

    page sheet;
    begin_page(&sheet, frame, "obc");
    add_paragraph(&sheet, files->map_entry.stem, LARGE);
    add_paragraph(&sheet, credit,
                  files->map.sections[OBCM_SECTION_CREDIT].size <= 80 ? LARGE : SMALL);
    sheet.top_px = obc_max(sheet.top_px, frame->height_px - 6 * LINE_PX);
    add_paragraph(&sheet,
                  "   Press             Hold\n"
                  "0  zoom in           theme\n"
                  "1  zoom out\n"
                  "2  pan               detour\n"
                  "3  north/heading up  routes",
                  SMALL);
}

static void add_list_row(page *sheet, uint32_t number, const char *name, bool is_marked)
{
    char text[MOST_COLUMNS / LARGE];
    obc_phrase phrase = obc_phrase_in(text, sizeof text);
    /* The number tells apart names that the font cannot show. */
    if (number > 0) {
        obc_phrase_add_number(&phrase, number);
        obc_phrase_add_char(&phrase, ' ');
    }
    words_add_as_ascii(&phrase, name);
    obc_canvas *canvas = &sheet->canvas;
    if (is_marked) {
        obc_canvas_rectangle(canvas, 0, sheet->top_px - MARGIN_PX, canvas->right_px, LIST_ROW_PX);
        obc_canvas_set_color(canvas, WHITE);
    }
    obc_text_draw(canvas, text, (obc_point){MARGIN_PX, sheet->top_px}, LARGE);
    obc_canvas_set_color(canvas, BLACK);
    sheet->top_px += LIST_ROW_PX;
}

void screen_draw_routes(const obc_surface *frame, catalog *files, uint32_t position)
{
    const uint32_t first = position - position % LIST_ROWS;
    page sheet;
    begin_page(&sheet, frame, "Routes");
    if (first == 0)
        add_list_row(&sheet, 0, "No route", position == 0);
    card_entry entry;
    uint32_t number = 0;
    for (bool more = catalog_next(files, true, &entry); more && number + 1 < first + LIST_ROWS;
         more = catalog_next(files, false, &entry)) {
        if (catalog_slot_for(&entry) == CARD_SLOT_ROUTE && ++number >= first)
            add_list_row(&sheet, number, entry.stem, number == position);
    }
    sheet.top_px = TITLE_PX + 2 * MARGIN_PX + LIST_ROWS * LIST_ROW_PX;
    if (files->gpx_count > 0)
        add_paragraph(&sheet, "A GPX file is listed once obcm-build has made a .obcr file of it.",
                      SMALL);
    sheet.top_px = frame->height_px - LINE_PX - MARGIN_PX;
    add_paragraph(&sheet, "0 up   1 down   2 choose   3 back", SMALL);
}
