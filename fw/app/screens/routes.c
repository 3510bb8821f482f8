/* The list of the card's routes, and one of them seen whole. */
#include "app/screens/preview.h"

enum { PAGE_ROWS = 6 };

/* Row 0 is "no route". */
void view_open_routes(view *state)
{
    catalog *files = &state->bike->files;
    uint32_t row = 0;
    uint32_t chosen_row = 0;
    card_entry entry;
    for (bool more = catalog_next(files, true, &entry); more;
         more = catalog_next(files, false, &entry)) {
        row += catalog_slot_for(&entry) == CARD_SLOT_ROUTE;
        chosen_row = entry.path_id == state->bike->chosen.route_path_id ? row : chosen_row;
    }
    view_open(state, &ROUTES_SCREEN, chosen_row);
}

static const char *name_of(const obc_route *route, const card_entry *entry)
{
    return obc_route_name(route)[0] != '\0' ? obc_route_name(route) : entry->stem;
}

/* Planners give many routes one name, so the file's is shown too. */
static void draw_route_row(view *state, painter *page, const card_entry *entry, bool is_selected)
{
    catalog *files = &state->bike->files;
    const obc_route *route = catalog_probe_route(files, catalog_peek(files, entry));
    const char *name = name_of(route, entry);
    const words_line figures = preview_figures(state, route);
    paint_row(page, (list_row){name, words_equal(name, entry->stem) ? NULL : entry->stem,
                               figures.text, is_selected, false});
}

static void draw_routes(view *state, painter *page)
{
    catalog *files = &state->bike->files;
    const uint32_t cursor = view_cursor(state);
    const uint32_t first = cursor - cursor % PAGE_ROWS;
    const uint32_t page_count = files->route_count / PAGE_ROWS + 1;
    paint_title(page, page_count == 1
                          ? "Routes"
                          : WORDS("Routes, page ", words_numeral(first / PAGE_ROWS + 1, 10, 1).text,
                                  " of ", words_numeral(page_count, 10, 1).text));
    if (first == 0)
        paint_row(page, (list_row){.title = "No route", .is_selected = cursor == 0});
    card_entry entry;
    uint32_t row = 0;
    for (bool more = catalog_next(files, true, &entry); more && row + 1 < first + PAGE_ROWS;
         more = catalog_next(files, false, &entry)) {
        if (catalog_slot_for(&entry) == CARD_SLOT_ROUTE && ++row >= first)
            draw_route_row(state, page, &entry, row == cursor);
    }
    if (files->source_count > 0 && page->top_px + TALL_ROW_PX <= APP_PAGE_PX)
        paint_paragraph(page,
                        "A GPX or the like is listed once obcm-build has made a .obcr file of it.",
                        TINY_PX);
}

static void press_in_routes(view *state, gesture made)
{
    catalog *files = &state->bike->files;
    if (!view_press_in_list(state, made, files->route_count + 1))
        return;
    if (view_cursor(state) == 0) {
        navigation_choose_route(state->bike, NULL, false);
        view_show_map(state);
        return;
    }
    /* If the card falters just now, the list stays open, and the rider can press again. */
    if (!catalog_find_route(files, view_cursor(state) - 1, &state->previewed) ||
        !catalog_open(files, CARD_SLOT_SPARE, &state->previewed))
        return;
    const settings *chosen = &state->bike->chosen;
    state->is_reversed = chosen->is_reversed && chosen->route_path_id == state->previewed.path_id;
    obcr_set_reversed(files->spare.file, state->is_reversed);
    view_open(state, &ROUTE_SCREEN, 0);
}

const screen ROUTES_SCREEN = {"routes",    false, view_list_captions, press_in_routes, NULL,
                              draw_routes, NULL};

static const obc_route *previewed_route(const view *state)
{
    return route_slot_route(&state->bike->files.spare);
}

static bool aim_at_route(const view *state, map_picture *picture)
{
    preview_aim(state, picture, previewed_route(state));
    return true;
}

static void draw_route(view *state, painter *page)
{
    preview_draw_heading(state, page,
                         WORDS(state->is_reversed ? "Reversed: " : "",
                               name_of(previewed_route(state), &state->previewed)),
                         previewed_route(state));
}

static captions label_route(const view *state)
{
    const bool has_line = obc_route_length_cm(previewed_route(state)) > 0;
    return (captions){
        .press = {has_line ? "Reverse" : NULL, NULL, has_line ? "Start" : "Show", "Back"}};
}

static void press_on_route(view *state, gesture made)
{
    if (made.button == 0 && obc_route_length_cm(previewed_route(state)) > 0) {
        state->is_reversed = !state->is_reversed;
        obcr_set_reversed(state->bike->files.spare.file, state->is_reversed);
    } else if (made.button == BUTTON_CHOOSE) {
        navigation_choose_route(state->bike, &state->previewed, state->is_reversed);
        view_show_map(state);
    } else if (made.button == BUTTON_BACK) {
        view_back(state);
    }
}

const screen ROUTE_SCREEN = {"route",      false,      label_route, press_on_route,
                             aim_at_route, draw_route, NULL};
