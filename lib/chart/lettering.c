#include "chart/lettering.h"

#include <math.h>

#include "chart/procedures.h"

enum {
    GRID_PX = 64,
    TEXT_PX = 12,
    LARGE_TEXT_PX = 14,
    SOUNDING_PX = 13,
    CONTOUR_PX = 11,
    TWIN_PX = 220,
    SOUNDING_GAP_PX = 3
};

void obc_chart_lettering_init(obc_chart_lettering *work, obc_sheet *sheet,
                              const obc_outline *glyphs)
{
    work->sheet = sheet;
    obc_chart_font_init(&work->font, glyphs);
}

void obc_chart_lettering_clear(obc_chart_lettering *work)
{
    obc_chart_font_clear(&work->font);
    vec_free(&work->offered);
    vec_free(&work->shown);
    vec_free(&work->rooms);
}

void obc_chart_lettering_begin(obc_chart_lettering *work)
{
    const double heading = work->sheet->view.camera.heading_mdeg * G_PI / 180000;
    work->turn = (obc_spot){cos(heading), sin(heading)};
    work->offered.count = work->shown.count = work->rooms.count = 0;
    memset(work->slots, 0, sizeof work->slots);
}

static obc_spot on_screen(const obc_chart_lettering *work, obc_point at_udeg)
{
    const obc_spot at = obc_sheet_spot(work->sheet, at_udeg);
    return (obc_spot){at.x * work->turn.x + at.y * work->turn.y,
                      at.y * work->turn.x - at.x * work->turn.y};
}

/* The grid. A room is listed in each cell that it touches. */

static obc_box cells_of(obc_spot at, obc_box box_px, double margin_px)
{
    const double sides[] = {at.x + box_px.min.x - margin_px, at.y + box_px.min.y - margin_px,
                            at.x + box_px.max.x + margin_px, at.y + box_px.max.y + margin_px};
    int32_t cells[4];
    for (size_t i = 0; i < 4; i++)
        cells[i] = (int32_t)floor(CLAMP(sides[i] / GRID_PX, -1e9, 1e9));
    return (obc_box){{cells[0], cells[1]}, {cells[2], cells[3]}};
}

static size_t slot_of(obc_point cell)
{
    return ((uint32_t)cell.x + (uint32_t)cell.y * 181) % OBC_ROOM_SLOTS;
}

static void take_room(obc_chart_lettering *work, obc_taken_room room)
{
    const obc_box cells = cells_of(room.at, room.box_px, 0);
    for (obc_point cell = cells.min; cell.y <= cells.max.y; cell.y++) {
        for (cell.x = cells.min.x; cell.x <= cells.max.x; cell.x++) {
            room.next = work->slots[slot_of(cell)];
            vec_push(&work->rooms, room);
            work->slots[slot_of(cell)] = (uint32_t)work->rooms.count;
        }
    }
}

/* In a view that is kept, the way from one anchor to the other may still stretch and turn. Each
 * anchor is also rounded to a pixel. */
static bool rooms_meet(const obc_taken_room *a, const obc_taken_room *b, bool is_kept)
{
    const obc_spot way = {b->at.x - a->at.x, b->at.y - a->at.y};
    const double stretch = is_kept ? exp2(OBC_KEPT_ZOOM_LEVELS) : 1;
    const double swing = is_kept ? stretch * OBC_KEPT_TURN_MDEG * G_PI / 180000 : 0;
    const double rounding_px = way.x == 0 && way.y == 0 ? 0 : 1;
    const obc_spot slack = {fabs(way.y) * swing + rounding_px, fabs(way.x) * swing + rounding_px};
    return fmin(way.x * stretch, way.x / stretch) - slack.x + b->box_px.min.x < a->box_px.max.x &&
           fmax(way.x * stretch, way.x / stretch) + slack.x + b->box_px.max.x > a->box_px.min.x &&
           fmin(way.y * stretch, way.y / stretch) - slack.y + b->box_px.min.y < a->box_px.max.y &&
           fmax(way.y * stretch, way.y / stretch) + slack.y + b->box_px.max.y > a->box_px.min.y;
}

/* A danger's depth stands in its symbol, which alone does not keep it out. */
static bool is_free(const obc_chart_lettering *work, const obc_taken_room *room, bool minds_symbols,
                    double twin_px)
{
    const bool is_kept = work->sheet->view.is_kept;
    const double slack_px = is_kept ? 0.4 * (room->box_px.max.x - room->box_px.min.x) + GRID_PX : 1;
    const obc_box cells = cells_of(room->at, room->box_px, fmax(slack_px, twin_px));
    for (obc_point cell = cells.min; cell.y <= cells.max.y; cell.y++) {
        for (cell.x = cells.min.x; cell.x <= cells.max.x; cell.x++) {
            for (uint32_t at = work->slots[slot_of(cell)]; at != 0;
                 at = work->rooms.items[at - 1].next) {
                const obc_taken_room *other = &work->rooms.items[at - 1];
                const bool is_own_symbol =
                    other->twin == 0 && other->at.x == room->at.x && other->at.y == room->at.y;
                if (((minds_symbols || !is_own_symbol) && rooms_meet(room, other, is_kept)) ||
                    (other->twin == room->twin &&
                     hypot(other->at.x - room->at.x, other->at.y - room->at.y) < twin_px))
                    return false;
            }
        }
    }
    return true;
}

void obc_chart_lettering_keep_clear(obc_chart_lettering *work, const obc_sprite *symbol)
{
    const obc_portrayal_view *view = &work->sheet->view;
    const double angle =
        (symbol->angle_mdeg - (symbol->turns_with_map ? view->camera.heading_mdeg : 0)) * G_PI /
        180000;
    const obc_spot turn = {cos(angle) / (double)view->symbol_ratio,
                           sin(angle) / (double)view->symbol_ratio};
    const obc_box own = obc_box_grow(symbol->picture->box_px, -1);
    obc_box box = obc_box_empty();
    for (uint32_t corner = 0; corner < 4; corner++) {
        const obc_point at = {corner & 1U ? own.max.x : own.min.x,
                              corner & 2U ? own.max.y : own.min.y};
        box = obc_box_add(box, (obc_point){(int32_t)lround(at.x * turn.x - at.y * turn.y),
                                           (int32_t)lround(at.x * turn.y + at.y * turn.x)});
    }
    take_room(work, (obc_taken_room){on_screen(work, symbol->at_udeg), box, 0, 0});
}

/* Placing. */

static bool has_words(const obc_chart_text *text)
{
    return text->instruction->action == OBC_DO_TEXT;
}

static void typeset(const obc_chart_lettering *work, const obc_chart_text *text, obc_label *label)
{
    if (has_words(text))
        obc_typeset_words(&work->font, text->instruction->text.words, label);
    else
        obc_typeset_depth(&work->font,
                          obc_write_depth(text->depth_cm, work->sheet->view.settings.units), label);
}

static obc_look look_of(const obc_sheet *sheet, const obc_chart_text *text)
{
    if (has_words(text))
        return (obc_look){OBC_TIER_TEXT, text->instruction->color,
                          .size_px = text->instruction->text.is_large ? LARGE_TEXT_PX : TEXT_PX};
    const bool is_contour = text->kind == OBC_WORDS_CONTOUR;
    const bool is_unsafe =
        !is_contour && text->depth_cm <= obc_depth_cm((double)sheet->view.settings.safety_depth_m);
    return (obc_look){
        OBC_TIER_TEXT,
        obc_library_color(
            sheet->library,
            is_unsafe ? "SNDG2"
                      : (text->instruction->action == OBC_DO_SOUNDINGS ? "SNDG1" : "DEPSC")),
        .size_px = text->instruction->action == OBC_DO_SOUNDINGS ? SOUNDING_PX : CONTOUR_PX};
}

/* The first attempt is the library's place. The others go round the point, in two rings. */
static obc_point shift_for(const obc_chart_text *text, obc_point half_px, uint32_t attempt)
{
    static const obc_point sides[] = {{1, 0},  {-1, 0},  {0, -1}, {0, 1},
                                      {1, -1}, {-1, -1}, {1, 1},  {-1, 1}};
    if (attempt == 0 && !has_words(text))
        return (obc_point){0, 0};
    const obc_point side =
        attempt == 0 ? text->instruction->text.side : sides[(attempt - 1) % G_N_ELEMENTS(sides)];
    const int32_t gap_px = attempt > G_N_ELEMENTS(sides) ? 24 : 12;
    const obc_point offset = attempt == 0 ? (obc_point){text->instruction->text.offset.x * TEXT_PX,
                                                        text->instruction->text.offset.y * TEXT_PX}
                                          : (obc_point){side.x * gap_px, side.y * gap_px};
    return (obc_point){obc_clamp(offset.x, -60, 60) + side.x * half_px.x,
                       obc_clamp(offset.y, -60, 60) + side.y * half_px.y};
}

/* An area's name waits until the area is about as large as the name, unless SCAMIN says when. */
static bool is_too_small(const obc_sheet *sheet, const obc_chart_text *text, obc_point half_px)
{
    const obc_box box = text->object->box_udeg;
    const obc_spot low = obc_sheet_spot(sheet, box.min);
    const obc_spot high = obc_sheet_spot(sheet, box.max);
    return text->object->kind == OBC_AREA && text->kind >= OBC_WORDS_PLACE &&
           text->rule->coarsest == 0 && fmax(high.x - low.x, low.y - high.y) < 1.2 * half_px.x;
}

static void place(obc_chart_lettering *work, const obc_chart_text *text)
{
    obc_sheet *sheet = work->sheet;
    obc_label label;
    typeset(work, text, &label);
    const obc_look look = look_of(sheet, text);
    const obc_point half =
        obc_label_text_box_px(&(obc_style){.label_px_q4 = (uint16_t)(16 * look.size_px)},
                              label.half_width, label.half_height)
            .max;
    const bool is_named_once = text->kind >= OBC_WORDS_IMPORTANT && text->kind <= OBC_WORDS_PLACE;
    const uint32_t attempts = !has_words(text) ? 1 : (text->kind == OBC_WORDS_OTHER ? 3 : 17);
    obc_taken_room room = {on_screen(work, text->at_udeg),
                           .twin = 1U | 2 * (has_words(text)
                                                 ? g_str_hash(text->instruction->text.words)
                                                 : (uint32_t)text->depth_cm * 16 + text->kind)};
    for (uint32_t attempt = is_too_small(sheet, text, half) ? attempts : 0; attempt < attempts;
         attempt++) {
        const obc_point shift = shift_for(text, half, attempt);
        room.box_px =
            (obc_box){{shift.x - half.x, shift.y - half.y}, {shift.x + half.x, shift.y + half.y}};
        /* Two soundings side by side would read as one number. */
        room.box_px.max.x += has_words(text) ? 0 : SOUNDING_GAP_PX;
        if (!is_free(work, &room, text->kind != OBC_WORDS_DANGER_DEPTH,
                     is_named_once ? TWIN_PX : 0))
            continue;
        take_room(work, room);
        const char *ground = text->kind == OBC_WORDS_DANGER_DEPTH &&
                                     text->object->kind == OBC_POINT && text->depth_cm <= 2000
                                 ? (text->depth_cm < 0 ? "DEPIT" : "DEPVS")
                                 : obc_ground_color(&sheet->view.settings, text->ground_cm);
        vec_push(&work->shown,
                 (obc_set_text){
                     *text,
                     {shift, obc_sheet_color(sheet, obc_library_color(sheet->library, ground))},
                     obc_sheet_layer(sheet, text->rule, look)});
        return;
    }
}

/* The order depends on nothing but the texts themselves, so it is the same in every view. The
 * shallower sounding wins, and the name of the larger area. */
static int compare_texts(const void *first, const void *second)
{
    const obc_chart_text *a = first;
    const obc_chart_text *b = second;
    if (a->kind != b->kind || a->depth_cm != b->depth_cm)
        return a->kind != b->kind ? COMPARE(a->kind, b->kind) : COMPARE(a->depth_cm, b->depth_cm);
    if (!obc_point_equal(a->at_udeg, b->at_udeg))
        return a->at_udeg.x != b->at_udeg.x ? COMPARE(a->at_udeg.x, b->at_udeg.x)
                                            : COMPARE(a->at_udeg.y, b->at_udeg.y);
    return has_words(a) && has_words(b)
               ? strcmp(a->instruction->text.words, b->instruction->text.words)
               : 0;
}

void obc_chart_lettering_settle(obc_chart_lettering *work)
{
    vec_sort(&work->offered, compare_texts);
    for (size_t i = 0; i < work->offered.count; i++)
        place(work, &work->offered.items[i]);
}

void obc_chart_lettering_visit(const obc_chart_lettering *work, const obc_label_query *query)
{
    obc_label *label = query->scratch;
    const obc_box reach = obc_sheet_reach(work->sheet, OBC_TEXT_MARGIN_PX / 2.0);
    for (size_t i = 0; i < work->shown.count; i++) {
        const obc_set_text *shown = &work->shown.items[i];
        label->coarsest = shown->text.rule->coarsest != 0 ? shown->text.rule->coarsest : UINT8_MAX;
        if (label->coarsest < query->scale_code || !obc_box_holds(reach, shown->text.at_udeg))
            continue;
        label->setting = &shown->setting;
        label->points[0] = shown->text.at_udeg;
        label->point_count = 1;
        label->text_id = (uint32_t)i + 1;
        label->layer = shown->layer;
        label->is_pinned = true;
        typeset(work, &shown->text, label);
        query->found(query->context, label);
    }
}

char *obc_chart_text_words(const obc_chart_text *text, obc_depth_unit units)
{
    if (has_words(text))
        return g_strdup(text->instruction->text.words);
    const obc_written_depth depth = obc_write_depth(text->depth_cm, units);
    g_autofree char *rest =
        g_strdup_printf(units == OBC_DEPTHS_IN_FATHOMS ? " fm %u ft" : ".%u", depth.subscript);
    return g_strdup_printf("%s%u%s", depth.is_drying ? "-" : "", depth.whole,
                           depth.subscript > 0 ? rest : "");
}
