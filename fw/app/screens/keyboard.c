/* Typing a place's name with four buttons. The best matches so far are shown above the keys, and
 * the search ignores accents and case, so a few letters are usually enough. */
#include "app/screens/where_to.h"

enum { COLUMNS = 8, ROWS = 5, LETTERS = 36, SPACE_KEY = 36, ALPHABET_KEY = 37, LIST_KEY = 38 };
enum { KEY_WIDTH_PX = APP_WIDTH_PX / COLUMNS, KEY_HEIGHT_PX = 35, MATCH_ROWS = 3, MATCH_PX = 24 };

/* Within an alphabet, every letter has as many bytes. */
static const struct {
    const char *letters;
    uint32_t letter_bytes;
    const char *sign;
} ALPHABETS[] = {
    {"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", 1, "A"},
    {"ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ", 2, "Ω"},
    {"АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯІЄЈЏ", 2, "Я"},
};

typedef struct {
    char text[3];
} letter;

static letter letter_of(const view *state, uint32_t key)
{
    const char *letters = ALPHABETS[state->alphabet].letters;
    const size_t size = ALPHABETS[state->alphabet].letter_bytes;
    letter found = {{key == SPACE_KEY ? ' ' : '\0'}};
    if (key < LETTERS && key * size < words_size(letters))
        __builtin_memcpy(found.text, letters + key * size, size);
    return found;
}

static uint32_t chosen_key(const view *state)
{
    return view_cursor(state) < LIST_KEY ? view_cursor(state) : LIST_KEY;
}

static void draw_key(const view *state, const painter *page, uint32_t key)
{
    const bool is_chosen = key == chosen_key(state);
    const int32_t width_px = key == LIST_KEY ? 2 * KEY_WIDTH_PX : KEY_WIDTH_PX;
    const obc_point corner_px = {(int32_t)(key % COLUMNS) * KEY_WIDTH_PX,
                                 page->top_px + (int32_t)(key / COLUMNS) * KEY_HEIGHT_PX};
    const obc_text_style style = {key == LIST_KEY ? TEXT_PX : LARGE_PX,
                                  is_chosen ? page->paper : page->ink,
                                  is_chosen ? page->ink : page->paper, 0};
    const letter own = letter_of(state, key);
    const char *const specials[] = {"_", ALPHABETS[(state->alphabet + 1) % COUNT(ALPHABETS)].sign,
                                    "List"};
    paint_fill(page, corner_px, (obc_point){width_px, KEY_HEIGHT_PX}, style.background);
    if (key >= LETTERS)
        paint_fill(page, corner_px, (obc_point){1, KEY_HEIGHT_PX}, page->rule);
    paint_text(
        page, style, key < LETTERS ? own.text : specials[key - LETTERS],
        (obc_point){corner_px.x + width_px / 2, corner_px.y + 26 - (3 * style.size_px + 2) / 4},
        ALIGN_CENTRE);
}

static void draw_keyboard(view *state, painter *page)
{
    paint_title(page, WORDS(state->typed, "_"));
    obc_text_style style = {SMALL_PX, page->faint, page->paper, APP_WIDTH_PX - 2 * MARGIN_PX};
    if (where_to_count(state) == 0)
        paint_paragraph(
            page, state->typed[0] != '\0' ? where_to_absence(state) : "Type the start of a name.",
            SMALL_PX);
    for (uint32_t i = 0; i < where_to_count(state) && i < MATCH_ROWS; i++) {
        const listed_place place = where_to_place(state, i);
        const int32_t top_px = TITLE_PX + 6 + (int32_t)i * MATCH_PX;
        const int32_t width_px =
            paint_text(page, style, where_to_bearing(state, place.at_udeg).text,
                       (obc_point){APP_WIDTH_PX - MARGIN_PX, top_px + 4}, ALIGN_RIGHT);
        paint_text(page,
                   (obc_text_style){TEXT_PX, page->ink, page->paper,
                                    APP_WIDTH_PX - 3 * MARGIN_PX - width_px},
                   place.name, (obc_point){MARGIN_PX, top_px}, ALIGN_LEFT);
    }
    page->top_px = APP_PAGE_PX - HOLDS_PX - ROWS * KEY_HEIGHT_PX - 1;
    paint_rule(page);
    for (uint32_t key = 0; key <= LIST_KEY; key++)
        draw_key(state, page, key);
}

static captions label_keyboard(const view *state)
{
    const uint32_t key = chosen_key(state);
    return (captions){{"Right", "Down",
                       key == LIST_KEY       ? "List"
                       : key == ALPHABET_KEY ? "Letters"
                                             : "Type",
                       state->typed[0] != '\0' ? "Erase" : "Back"},
                      {"left", "up", "list", "done"}};
}

static void edit(view *state, bool erases)
{
    uint32_t size = words_size(state->typed);
    if (erases) {
        while (((uint8_t)state->typed[--size] & 0xC0U) == 0x80) {
        }
        state->typed[size] = '\0';
    } else if (size + sizeof(letter) <= sizeof state->typed) {
        words_copy(state->typed + size, sizeof(letter), letter_of(state, chosen_key(state)).text);
    }
    where_to_search(state);
}

static void press_on_keyboard(view *state, gesture made)
{
    uint32_t *cursor = &state->levels[state->depth].cursor;
    const bool is_hold = made.kind == GESTURE_HOLD;
    if (made.button == 0) {
        const uint32_t from = chosen_key(state) + (chosen_key(state) == LIST_KEY && !is_hold);
        *cursor = from - from % COLUMNS + (from + (is_hold ? COLUMNS - 1 : 1)) % COLUMNS;
    } else if (made.button == 1) {
        *cursor = (*cursor + COLUMNS * (is_hold ? ROWS - 1U : 1U)) % (COLUMNS * ROWS);
    } else if (made.button == BUTTON_BACK && state->typed[0] == '\0') {
        view_back(state);
    } else if (made.button == BUTTON_CHOOSE && (is_hold || chosen_key(state) == LIST_KEY)) {
        if (state->typed[0] != '\0')
            view_open(state, &PLACES_SCREEN, 0);
    } else if (made.button == BUTTON_CHOOSE && chosen_key(state) == ALPHABET_KEY) {
        state->alphabet = (state->alphabet + 1) % COUNT(ALPHABETS);
    } else {
        edit(state, made.button == BUTTON_BACK);
    }
}

const screen KEYBOARD_SCREEN = {"keyboard", false,         label_keyboard, press_on_keyboard,
                                NULL,       draw_keyboard, where_to_work};
