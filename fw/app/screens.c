#include "app/screens.h"

#include "app/clamp.h"
#include "app/words.h"
#include "obc/text.h"

/* Rectangles are filled with the frame's own RGB222 pixels, and text takes RGB565. */
enum { BLACK = 0x00, BLUE = 0x02, RED = 0x30, WHITE = 0x3F };
enum { BLACK_565 = 0, BLUE_565 = 0x0015, WHITE_565 = 0xFFFF };

enum {
    MARGIN_PX = 6,
    SMALL_PX = 11, /* these two are sizes of text */
    LARGE_PX = 18,
    SMALL_LINE_PX = 14,
    TITLE_PX = 34,
    LIST_ROW_PX = 26,
    LIST_ROWS = 8,
    LINE_BYTES = 160,
    CREDIT_BYTES = 400,
    LONGEST_LARGE_CREDIT_BYTES = 80,
};

typedef struct {
    const obc_surface *frame;
    int32_t top_px; /* of the next line */
} page;

static void fill(const obc_surface *frame, obc_point corner_px, obc_point size_px, uint8_t color)
{
    for (int32_t y = corner_px.y; y < corner_px.y + size_px.y; y++)
        __builtin_memset(frame->pixels + (size_t)y * frame->stride_bytes + corner_px.x, color,
                         (size_t)size_px.x);
}

static page begin_page(const obc_surface *frame, const char *title)
{
    fill(frame, (obc_point){0, 0}, (obc_point){frame->width_px, frame->height_px}, WHITE);
    fill(frame, (obc_point){0, 0}, (obc_point){frame->width_px, TITLE_PX}, BLUE);
    obc_text_draw(frame, &(obc_text_style){LARGE_PX, WHITE_565, BLUE_565, 0}, title,
                  (obc_point){MARGIN_PX, (TITLE_PX - LARGE_PX) / 2 + 1});
    return (page){frame, TITLE_PX + 2 * MARGIN_PX};
}

/* Copies as many whole words as fit into `line`, or as many characters of a word that is too long.
 * Returns how many bytes that is. */
static uint32_t take_line(const char *text, const obc_text_style *style, int32_t room_px,
                          char line[LINE_BYTES])
{
    uint32_t fitting = 0;
    uint32_t whole_words = 0;
    while (text[fitting] != '\0' && text[fitting] != '\n') {
        whole_words = text[fitting] == ' ' ? fitting : whole_words;
        uint32_t end = fitting + 1;
        while (end < fitting + 4 && ((uint8_t)text[end] & 0xC0U) == 0x80)
            end++;
        if (end < LINE_BYTES) {
            __builtin_memcpy(line, text, end);
            line[end] = '\0';
        }
        if (end >= LINE_BYTES || (fitting > 0 && obc_text_width_px(style, line) > room_px)) {
            fitting = whole_words > 0 ? whole_words : fitting;
            break;
        }
        fitting = end;
    }
    line[fitting] = '\0';
    return fitting;
}

static void add_paragraph(page *screen, const char *text, int32_t size_px)
{
    const obc_text_style style = {size_px, BLACK_565, WHITE_565, 0};
    for (; *text; screen->top_px += SMALL_LINE_PX * size_px / SMALL_PX) {
        char line[LINE_BYTES];
        text += take_line(text, &style, screen->frame->width_px - 2 * MARGIN_PX, line);
        text += *text == ' ' || *text == '\n';
        obc_text_draw(screen->frame, &style, line, (obc_point){MARGIN_PX, screen->top_px});
    }
    screen->top_px += 2 * MARGIN_PX;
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
    page screen = begin_page(frame, texts[files->state].title);
    if (files->state >= CATALOG_DAMAGED_MAP)
        add_paragraph(&screen, files->map_entry.stem, LARGE_PX);
    add_paragraph(&screen, texts[files->state].advice, LARGE_PX);
}

void screen_draw_welcome(const obc_surface *frame, catalog *files)
{
    static const int32_t columns_px[] = {MARGIN_PX, 24, 132};
    static const char *const buttons[][3] = {{"", "Press", "Hold"},
                                             {"0", "zoom in", "theme"},
                                             {"1", "zoom out", ""},
                                             {"2", "pan", "detour"},
                                             {"3", "north/heading up", "routes"}};
    char credit[CREDIT_BYTES];
    obcm_credit(files->map, credit, sizeof credit);

    page screen = begin_page(frame, "obc");
    add_paragraph(&screen, files->map_entry.stem, LARGE_PX);
    add_paragraph(&screen, credit,
                  words_size(credit) <= LONGEST_LARGE_CREDIT_BYTES ? LARGE_PX : SMALL_PX);
    int32_t top_px = (int32_t)clamp(screen.top_px, frame->height_px - 6 * SMALL_LINE_PX, INT32_MAX);
    for (size_t row = 0; row < sizeof buttons / sizeof *buttons; row++, top_px += SMALL_LINE_PX) {
        for (size_t column = 0; column < sizeof columns_px / sizeof *columns_px; column++)
            obc_text_draw(frame, &(obc_text_style){SMALL_PX, BLACK_565, WHITE_565, 0},
                          buttons[row][column], (obc_point){columns_px[column], top_px});
    }
}

static void add_list_row(page *screen, uint32_t number, const char *name, bool is_selected)
{
    const obc_surface *frame = screen->frame;
    obc_text_style style = {LARGE_PX, is_selected ? WHITE_565 : BLACK_565,
                            is_selected ? BLACK_565 : WHITE_565, 0};
    obc_point corner_px = {MARGIN_PX, screen->top_px};
    if (is_selected)
        fill(frame, (obc_point){0, corner_px.y - MARGIN_PX + 1},
             (obc_point){frame->width_px, LIST_ROW_PX}, BLACK);
    /* The number tells apart names that are equal, or that start alike and are cut. */
    if (number > 0) {
        const numeral digits = words_numeral(number, 10, 1);
        obc_text_draw(frame, &style, digits.text, corner_px);
        corner_px.x += obc_text_width_px(&style, digits.text) + MARGIN_PX + 2;
    }
    style.max_width_px = frame->width_px - MARGIN_PX - corner_px.x;
    obc_text_draw(frame, &style, name, corner_px);
    screen->top_px += LIST_ROW_PX;
}

void screen_draw_routes(const obc_surface *frame, catalog *files, uint32_t position)
{
    const uint32_t first = position - position % LIST_ROWS;
    page screen = begin_page(frame, "Routes");
    if (first == 0)
        add_list_row(&screen, 0, "No route", position == 0);
    card_entry entry;
    uint32_t number = 0;
    for (bool more = catalog_next(files, true, &entry); more && number + 1 < first + LIST_ROWS;
         more = catalog_next(files, false, &entry)) {
        if (catalog_slot_for(&entry) == CARD_SLOT_ROUTE && ++number >= first)
            add_list_row(&screen, number, entry.stem, number == position);
    }
    screen.top_px = TITLE_PX + 2 * MARGIN_PX + LIST_ROWS * LIST_ROW_PX;
    if (files->gpx_count > 0)
        add_paragraph(&screen, "A GPX file is listed once obcm-build has made a .obcr file of it.",
                      SMALL_PX);
    screen.top_px = frame->height_px - SMALL_LINE_PX - MARGIN_PX;
    add_paragraph(&screen, "0 up   1 down   2 choose   3 back", SMALL_PX);
}

/* A stair of eight steps leads in from each edge, a pixel at a time. If the picture is shifted,
 * the number of steps that are missing says by how much. */
static void draw_stairs(const obc_surface *frame)
{
    enum { STEPS = 8, STEP_PX = 14 };
    const obc_point last = {frame->width_px - 1, frame->height_px - 1};
    for (int32_t step = 0; step < STEPS; step++) {
        const int32_t along_px = (step - STEPS / 2) * STEP_PX;
        const obc_point start = {last.x / 2 + along_px, last.y / 2 + along_px};
        const obc_point flat = {STEP_PX - 4, 1};
        const obc_point upright = {1, STEP_PX - 4};
        fill(frame, (obc_point){start.x, step}, flat, BLACK);
        fill(frame, (obc_point){start.x, last.y - step}, flat, BLACK);
        fill(frame, (obc_point){step, start.y}, upright, BLACK);
        fill(frame, (obc_point){last.x - step, start.y}, upright, BLACK);
    }
}

void screen_draw_test_picture(const obc_surface *frame)
{
    static const char *const names[] = {"red", "green", "blue"};
    const obc_point size_px = {frame->width_px, frame->height_px};
    fill(frame, (obc_point){0, 0}, size_px, RED);
    fill(frame, (obc_point){1, 1}, (obc_point){size_px.x - 2, size_px.y - 2}, WHITE);
    draw_stairs(frame);
    /* The bars show a swapped wire, and the stripes show columns that are doubled. */
    for (int32_t bar = 0; bar < 3; bar++) {
        const int32_t top_px = 70 + 40 * bar;
        obc_text_draw(frame, &(obc_text_style){LARGE_PX, BLACK_565, WHITE_565, 0}, names[bar],
                      (obc_point){24, top_px + 8});
        for (int32_t level = 0; level < 4; level++)
            fill(frame, (obc_point){96 + 30 * level, top_px}, (obc_point){30, 30},
                 (uint8_t)(level << (4 - 2 * bar)));
    }
    for (int32_t x = 24; x < 216; x += 2)
        fill(frame, (obc_point){x, 210}, (obc_point){1, 40}, BLACK);
}
