#include "chart/chart.h"

#include "chart/lettering.h"
#include "chart/pictures.h"
#include "chart/procedures.h"
#include "chart/repeats.h"
#include "render/viewport.h"

enum {
    MOST_LOADED_BYTES = 64 << 20, /* as they are stored; cells out of view are then let go */
    LEAST_CELL_PX = 6,
    DRAWING_MARGIN_PX = 110, /* a light's ring reaches furthest */
    LEAST_MARKED_AREA_PX = 24,
    AREA_SYMBOL_STEP_PX = 700,
    CONTOUR_LABEL_STEP_PX = 110,
    KEPT_SCALE_CODES = 3,
};

/* Symbols are painted in this order, so that nothing hides a danger or an aid. The ring round a
 * danger's depth is large and opaque, so it goes under the rest of those. */
enum { RANK_IN_AREA, RANK_ORDINARY, RANK_RINGED_DANGER, RANK_LIGHT, RANK_VITAL };

typedef struct {
    obc_sprite sprite;
    uint8_t priority;
    size_t number;
} listed_sprite;

struct obc_chart {
    obc_cell_set cells;
    obc_rule **rules; /* for each cell that is loaded, one for each object */
    obc_scene outer;
    obc_portrayer portrayer;

    obc_sheet sheet;
    obc_picture_store pictures;
    obc_chart_lettering lettering;
    VEC(listed_sprite) listed;
    VEC(obc_sprite) sprite_list;
    obc_sprites sprites;
    obc_scene scene;
};

/* The object that is being portrayed. */
typedef struct {
    obc_chart *chart;
    const obc_chart_object *object;
    const obc_rule *rule;
    const obc_instruction *instruction;
} subject;

static void forget_rules(obc_chart *chart, size_t index)
{
    for (size_t i = 0; chart->rules[index] && i < chart->cells.cells.items[index].objects.count;
         i++)
        obc_rule_clear(&chart->rules[index][i]);
    g_clear_pointer(&chart->rules[index], g_free);
}

/* Symbols and text. */

static void add_sprite(const subject *it, obc_point at_udeg)
{
    obc_chart *chart = it->chart;
    const obc_instruction *instruction = it->instruction;
    const bool is_sector = instruction->action == OBC_DO_SECTOR;
    const obc_sprite_picture *picture =
        is_sector ? obc_picture_of_sector(&chart->pictures, instruction->sector)
                  : obc_picture_of_symbol(&chart->pictures, instruction->drawing);
    chart->sheet.faults->malformed_features += !picture;
    if (!picture)
        return;
    uint8_t rank = it->object->kind == OBC_POINT ? RANK_ORDINARY : RANK_IN_AREA;
    if (it->rule->is_vital)
        rank = g_str_equal(it->object->class_name, "LIGHTS") ? RANK_LIGHT : RANK_VITAL;
    if (!is_sector && g_str_has_prefix(instruction->drawing->name, "DANGER"))
        rank = RANK_RINGED_DANGER;
    const obc_sprite sprite = {picture,
                               at_udeg,
                               is_sector ? 0 : (int32_t)lroundf(1000 * instruction->angle_deg),
                               is_sector || instruction->turns_with_map,
                               rank,
                               (uint8_t)it->rule->category,
                               it->rule->coarsest,
                               is_sector ? "sector" : instruction->drawing->name,
                               it->object->class_name};
    vec_push(&chart->listed, (listed_sprite){sprite, it->rule->priority, chart->listed.count});
    if (!is_sector && rank != RANK_IN_AREA)
        obc_chart_lettering_keep_clear(&chart->lettering, &sprite);
}

static obc_words_kind kind_of_words(const subject *it)
{
    const uint8_t group = it->instruction->text.group;
    if (group == OBC_TEXT_LIGHT)
        return OBC_WORDS_LIGHT;
    if (group == OBC_TEXT_AID_NAME || group < 20)
        return it->rule->is_vital ? OBC_WORDS_AID : OBC_WORDS_IMPORTANT;
    return group == OBC_TEXT_PLACE ? OBC_WORDS_PLACE : OBC_WORDS_OTHER;
}

static void offer(const subject *it, obc_words_kind kind, obc_point at_udeg, int32_t ground_cm,
                  int32_t depth_cm)
{
    vec_push(&it->chart->lettering.offered,
             (obc_chart_text){kind, it->rule, it->instruction, it->object, at_udeg, ground_cm,
                              depth_cm});
}

static double size_px(const obc_sheet *sheet, obc_box box_udeg)
{
    const obc_spot low = obc_sheet_spot(sheet, box_udeg.min);
    const obc_spot high = obc_sheet_spot(sheet, box_udeg.max);
    return fmax(high.x - low.x, low.y - high.y);
}

static void portray_anchor(const subject *it, const obc_anchor *anchor)
{
    const obc_sheet *sheet = &it->chart->sheet;
    const obc_chart_settings *settings = &sheet->view.settings;
    const obc_action action = it->instruction->action;
    const obc_box box = it->object->box_udeg;
    if (action == OBC_DO_SECTOR ||
        (action == OBC_DO_SYMBOL && (it->object->kind != OBC_AREA || it->rule->is_vital ||
                                     size_px(sheet, box) >= LEAST_MARKED_AREA_PX))) {
        add_sprite(it, anchor->at_udeg);
    } else if (action == OBC_DO_TEXT && !settings->hides_text) {
        offer(it, kind_of_words(it), anchor->at_udeg, anchor->ground_cm,
              -(int32_t)(obc_separation(box.min.x, box.max.x) / 2));
    } else if (action == OBC_DO_DANGER_DEPTH) {
        offer(it, OBC_WORDS_DANGER_DEPTH, anchor->at_udeg, anchor->ground_cm,
              it->instruction->depth_cm);
    } else if (action == OBC_DO_SOUNDINGS) {
        const bool is_shoal =
            anchor->depth_cm <= obc_depth_cm((double)settings->safety_depth_m) &&
            (anchor->depth_cm < anchor->ground_cm ||
             anchor->ground_cm >= obc_depth_cm((double)settings->safety_contour_m));
        offer(it, is_shoal ? OBC_WORDS_SHOAL : OBC_WORDS_SOUNDING, anchor->at_udeg,
              anchor->ground_cm, anchor->depth_cm);
    }
}

/* Lines and areas. */

/* The spot is the middle of the copy. A line's drawing starts at its pivot. */
static void take_copy(void *context, obc_spot at, obc_spot ahead)
{
    const subject *it = context;
    const obc_drawing *drawing = it->instruction->drawing;
    const bool is_pattern = it->instruction->action == OBC_DO_PATTERN;
    const obc_spot middle = {
        ((is_pattern ? drawing->box.min.x : 0) + drawing->box.max.x) / (2 * OBC_UNITS_PER_PX),
        is_pattern ? (drawing->box.min.y + drawing->box.max.y) / (2 * OBC_UNITS_PER_PX) : 0};
    obc_sheet_add_drawing(
        &it->chart->sheet, it->rule, is_pattern ? OBC_TIER_PATTERN : OBC_TIER_LINE, drawing,
        (obc_spot){at.x - middle.x * ahead.x, at.y - middle.x * ahead.y - middle.y}, ahead);
}

/* A copy is straight, and would stray from a winding line. A plain dash stands in for it. */
static void take_dash(void *context, const obc_spot spots[OBC_BEND_SPOTS])
{
    const subject *it = context;
    obc_point points[OBC_BEND_SPOTS];
    for (size_t i = 0; i < OBC_BEND_SPOTS; i++)
        points[i] = (obc_point){(int32_t)((spots[i].x - spots[0].x) * OBC_UNITS_PER_PX),
                                (int32_t)((spots[i].y - spots[0].y) * OBC_UNITS_PER_PX)};
    obc_pen_stroke stroke = {0, OBC_BEND_SPOTS, it->instruction->drawing->strokes.items[0].color,
                             .width_px = 1};
    const obc_drawing dash = {.strokes = {.items = &stroke, .count = 1}, .points.items = points};
    obc_sheet_add_drawing(&it->chart->sheet, it->rule, OBC_TIER_LINE, &dash, spots[0],
                          (obc_spot){1, 0});
}

static void take_symbol(void *context, obc_spot at, obc_spot ahead)
{
    (void)ahead;
    const subject *it = context;
    add_sprite(it, obc_sheet_ground(&it->chart->sheet, at));
}

static void take_contour_label(void *context, obc_spot at, obc_spot ahead)
{
    (void)ahead;
    const subject *it = context;
    offer(it, OBC_WORDS_CONTOUR, obc_sheet_ground(&it->chart->sheet, at), it->instruction->depth_cm,
          it->instruction->depth_cm);
}

static void portray_fill(subject *it, obc_repeater repeater)
{
    obc_sheet *sheet = &it->chart->sheet;
    const obc_instruction *instruction = it->instruction;
    const obc_drawing *drawing = instruction->drawing;
    if (instruction->action == OBC_DO_FILL) {
        const obc_look look = {
            instruction->is_transparent ? OBC_TIER_PATTERN : OBC_TIER_FILL, instruction->color,
            .pattern = instruction->is_transparent ? OBC_PATTERN_STIPPLE : OBC_PATTERN_NONE};
        obc_sheet_add_piece(sheet, it->rule, look, repeater.level, repeater.piece);
    } else if (instruction->action == OBC_DO_PATTERN && drawing->strokes.count == 0) {
        /* The few patterns that are only bitmaps are all grey crosses. */
        const obc_look look = {OBC_TIER_PATTERN, obc_library_color(sheet->library, "CHGRD"),
                               .pattern = OBC_PATTERN_CROSS_HATCH};
        obc_sheet_add_piece(sheet, it->rule, look, repeater.level, repeater.piece);
    } else if (instruction->action == OBC_DO_PATTERN) {
        repeater.take = take_copy;
        obc_repeat_over(
            &repeater, (obc_spot){0, 0},
            (obc_spot){
                fmax((drawing->box.max.x - drawing->box.min.x + drawing->gap) / OBC_UNITS_PER_PX,
                     8),
                fmax((drawing->box.max.y - drawing->box.min.y + drawing->gap) / OBC_UNITS_PER_PX,
                     8)},
            drawing->is_staggered);
    } else if (instruction->action == OBC_DO_SYMBOL && it->rule->category != OBC_CATEGORY_OTHER &&
               size_px(sheet, it->object->box_udeg) > 2 * AREA_SYMBOL_STEP_PX) {
        /* The middle of so large an area may be out of view. */
        const guint phase = g_str_hash(drawing->name);
        repeater.take = take_symbol;
        obc_repeat_over(&repeater, (obc_spot){phase % 7 * 100, phase % 5 * 140},
                        (obc_spot){AREA_SYMBOL_STEP_PX, AREA_SYMBOL_STEP_PX}, true);
    }
}

static void portray_line(subject *it, obc_repeater repeater)
{
    obc_sheet *sheet = &it->chart->sheet;
    const obc_instruction *instruction = it->instruction;
    if (instruction->action == OBC_DO_LINE) {
        obc_sheet_add_piece(sheet, it->rule,
                            (obc_look){OBC_TIER_LINE, instruction->color,
                                       instruction->line.width_px, instruction->line.style,
                                       OBC_PATTERN_NONE},
                            repeater.level, repeater.piece);
    } else if (instruction->action == OBC_DO_COMPLEX_LINE &&
               instruction->drawing->strokes.count > 0) {
        const obc_drawing *drawing = instruction->drawing;
        const double step_px = fmax(drawing->box.max.x / OBC_UNITS_PER_PX, 4);
        repeater.take = take_copy;
        repeater.take_bend = take_dash;
        if (size_px(sheet, it->object->box_udeg) > 1.5 * step_px)
            obc_repeat_along(&repeater, step_px / 2, step_px, step_px);
        else
            obc_sheet_add_piece(sheet, it->rule,
                                (obc_look){OBC_TIER_LINE, drawing->strokes.items[0].color, 1,
                                           OBC_DASHED, OBC_PATTERN_NONE},
                                repeater.level, repeater.piece);
    } else if (instruction->action == OBC_DO_CONTOUR_LABELS &&
               size_px(sheet, it->object->box_udeg) > CONTOUR_LABEL_STEP_PX / 2.0) {
        repeater.take = take_contour_label;
        repeater.reach_udeg = obc_sheet_reach(sheet, OBC_TEXT_MARGIN_PX);
        obc_repeat_along(&repeater, CONTOUR_LABEL_STEP_PX / 2.0, CONTOUR_LABEL_STEP_PX, 1);
    }
}

/* A cell. */

static int32_t scale_code_of(const obc_portrayal_view *view)
{
    return obc_scale_code(
        obc_scale_at(fminf(view->camera.mpp * view->camera.pixel_ratio, OBC_MAX_MPP)));
}

/* Its rule is NULL if the object is hidden at this scale. */
static subject subject_for(obc_chart *chart, size_t cell_index, uint32_t object_index,
                           int32_t scale_code)
{
    const obc_chart_object *object =
        &chart->cells.cells.items[cell_index].objects.items[object_index];
    obc_rule *rule = &chart->rules[cell_index][object_index];
    if (!rule->is_made)
        obc_rule_make(&(obc_rule_maker){chart->sheet.library, &chart->sheet.view.settings, object,
                                        rule, obc_run_procedure});
    const bool shows =
        rule->coarsest == 0 ||
        rule->coarsest + (chart->sheet.view.is_kept ? KEPT_SCALE_CODES : 0) >= scale_code;
    /* A view that is kept has every category, for the engine to switch. */
    const bool is_wanted = chart->sheet.view.is_kept ||
                           !(chart->sheet.view.camera.hidden_categories >> rule->category & 1U);
    return (subject){chart, object, shows && is_wanted ? rule : NULL, NULL};
}

static void portray_cell(obc_chart *chart, size_t index, const obc_chart_level *level,
                         int32_t scale_code)
{
    const obc_cell *cell = &chart->cells.cells.items[index];
    const obc_box near = obc_sheet_reach(&chart->sheet, DRAWING_MARGIN_PX);
    const obc_box far = obc_sheet_reach(&chart->sheet, OBC_TEXT_MARGIN_PX);
    if (!chart->rules[index])
        chart->rules[index] = g_new0(obc_rule, cell->objects.count + 1);
    for (size_t i = 0; i < level->pieces.count; i++) {
        const obc_chart_piece *piece = &level->pieces.items[i];
        if (!obc_box_touches(piece->box_udeg, far) || !obc_zone_shows(piece->zone, scale_code))
            continue;
        subject it = subject_for(chart, index, piece->object, scale_code);
        for (size_t j = 0; it.rule && j < it.rule->instructions.count; j++) {
            it.instruction = &it.rule->instructions.items[j];
            if (obc_box_touches(piece->box_udeg, near) ||
                it.instruction->action == OBC_DO_CONTOUR_LABELS)
                (piece->is_fill ? portray_fill : portray_line)(
                    &it, (obc_repeater){&chart->sheet, level, piece, near, .context = &it});
        }
    }
    for (size_t i = 0; i < cell->anchors.count; i++) {
        const obc_anchor *anchor = &cell->anchors.items[i];
        if (!obc_box_holds(far, anchor->at_udeg) || !obc_zone_shows(anchor->zone, scale_code))
            continue;
        subject it = subject_for(chart, index, anchor->object, scale_code);
        for (size_t j = 0; it.rule && j < it.rule->instructions.count; j++) {
            it.instruction = &it.rule->instructions.items[j];
            portray_anchor(&it, anchor);
        }
    }
}

static void portray_cells(obc_chart *chart, obc_faults *faults)
{
    const int32_t scale_code = scale_code_of(&chart->sheet.view);
    const obc_box far = obc_sheet_reach(&chart->sheet, OBC_TEXT_MARGIN_PX);
    uint64_t loaded_bytes = 0;
    for (size_t i = 0; i < chart->cells.cells.count; i++) {
        obc_cell *cell = &chart->cells.cells.items[i];
        const bool is_wanted = obc_box_touches(cell->box_udeg, far) &&
                               obc_zone_shows(cell->zone, scale_code) &&
                               size_px(&chart->sheet, cell->box_udeg) >= LEAST_CELL_PX;
        const obc_chart_level *level =
            is_wanted ? obc_cell_load(&chart->cells, cell, scale_code, faults) : NULL;
        loaded_bytes += cell->bytes ? cell->block.size : 0;
        if (level) {
            portray_cell(chart, i, level, scale_code);
        } else if (is_wanted || loaded_bytes > MOST_LOADED_BYTES) {
            forget_rules(chart, i);
            obc_cell_unload(cell);
        }
    }
}

/* The scene. */

static int compare_sprites(const void *first, const void *second)
{
    const listed_sprite *a = first;
    const listed_sprite *b = second;
    if (a->sprite.rank != b->sprite.rank || a->priority != b->priority)
        return COMPARE(a->sprite.rank * 16 + a->priority, b->sprite.rank * 16 + b->priority);
    const obc_point at[] = {a->sprite.at_udeg, b->sprite.at_udeg};
    if (!obc_point_equal(at[0], at[1]))
        return at[0].y != at[1].y ? COMPARE(at[1].y, at[0].y) : COMPARE(at[0].x, at[1].x);
    return COMPARE(a->number, b->number);
}

static void visit(void *source, const obc_query *query, obc_faults *faults)
{
    (void)faults;
    obc_sheet_visit(&((const obc_chart *)source)->sheet, query);
}

static obc_status decode(void *source, uint32_t lod, obc_token token, obc_geometry *geometry)
{
    (void)lod;
    return obc_sheet_decode(&((const obc_chart *)source)->sheet, token, geometry);
}

static void visit_labels(void *source, const obc_label_query *query, obc_faults *faults)
{
    (void)faults;
    obc_chart_lettering_visit(&((const obc_chart *)source)->lettering, query);
}

static obc_status load_symbol(void *source, uint32_t id, obc_symbol *symbol)
{
    *symbol = (obc_symbol){OBC_SYMBOL_GLYPH,
                           .glyph = ((const obc_chart *)source)->lettering.font.glyphs[id]};
    return OBC_OK;
}

static const obc_scene *portray(void *source, const obc_portrayal_view *given, obc_faults *faults)
{
    obc_chart *chart = source;
    obc_sheet *sheet = &chart->sheet;
    obc_portrayal_view view = *given;
    view.settings.palette = MIN(view.settings.palette, OBC_PALETTE_NIGHT);
    for (size_t i = 0; i < chart->cells.cells.count &&
                       !obc_chart_settings_agree(&view.settings, &sheet->view.settings);
         i++)
        forget_rules(chart, i);
    obc_sheet_begin(sheet, &view, obc_box_centre(chart->outer.bounds), faults);
    obc_pictures_begin(&chart->pictures, view.settings.palette, view.symbol_ratio);
    obc_chart_lettering_begin(&chart->lettering);
    chart->listed.count = chart->sprite_list.count = 0;
    portray_cells(chart, faults);
    obc_chart_lettering_settle(&chart->lettering);

    const obc_box near = obc_sheet_reach(sheet, DRAWING_MARGIN_PX);
    vec_sort(&chart->listed, compare_sprites);
    for (size_t i = 0; i < chart->listed.count; i++) {
        if (obc_box_holds(near, chart->listed.items[i].sprite.at_udeg))
            vec_push(&chart->sprite_list, chart->listed.items[i].sprite);
    }
    chart->sprites = (obc_sprites){chart->sprite_list.items, (uint32_t)chart->sprite_list.count};
    chart->scene = chart->outer;
    chart->scene.portrayer = NULL;
    chart->scene.sprites = &chart->sprites;
    chart->scene.layer_count = sheet->layer_count;
    chart->scene.background = obc_sheet_color(sheet, obc_library_color(sheet->library, "NODTA"));
    chart->scene.inks = chart->cells.map->scene->inks;
    return &chart->scene;
}

obc_chart *obc_chart_open(obc_map_file *map, obc_library *library, GError **error)
{
    g_autoptr(obc_chart) chart = g_new0(obc_chart, 1);
    const bool is_open = obc_cells_open(&chart->cells, map, error);
    chart->rules = g_new0(obc_rule *, chart->cells.cells.count + 1);
    chart->sheet.library = chart->pictures.library = library;
    obc_chart_lettering_init(&chart->lettering, &chart->sheet, chart->cells.glyphs);
    chart->portrayer = (obc_portrayer){chart, portray};
    obc_scene *scene = &chart->outer;
    obc_scene_init(scene);
    scene->source = chart;
    scene->visit = visit;
    scene->decode = decode;
    scene->visit_labels = visit_labels;
    scene->symbol = load_symbol;
    scene->styles = chart->sheet.styles;
    scene->bounds = map->scene->bounds;
    scene->portrayer = &chart->portrayer;
    return is_open ? g_steal_pointer(&chart) : NULL;
}

void obc_chart_close(obc_chart *chart)
{
    for (size_t i = 0; i < chart->cells.cells.count; i++)
        forget_rules(chart, i);
    g_free((void *)chart->rules);
    obc_cells_clear(&chart->cells);
    obc_sheet_clear(&chart->sheet);
    obc_pictures_clear(&chart->pictures);
    obc_chart_lettering_clear(&chart->lettering);
    vec_free(&chart->listed);
    vec_free(&chart->sprite_list);
    g_free(chart);
}

const obc_scene *obc_chart_scene(const obc_chart *chart)
{
    return &chart->outer;
}

const obc_scene *obc_chart_portray_frame(obc_chart *chart, const obc_camera *camera,
                                         const obc_chart_settings *settings, obc_faults *faults)
{
    obc_viewport viewport;
    if (obc_viewport_init(&viewport, camera, obc_box_centre(chart->outer.bounds).x) != OBC_OK)
        return &chart->outer;
    const obc_box frame = {{0, 0}, {camera->width_px * OBC_SUBPX, camera->height_px * OBC_SUBPX}};
    return portray(chart,
                   &(obc_portrayal_view){*camera, obc_viewport_region(&viewport, frame).box,
                                         camera->pixel_ratio, false, *settings},
                   faults);
}

char *obc_chart_label_words(const obc_chart *chart, uint32_t text_id)
{
    return obc_chart_text_words(&chart->lettering.shown.items[text_id - 1].text,
                                chart->sheet.view.settings.units);
}

const char *obc_chart_label_class(const obc_chart *chart, uint32_t text_id)
{
    return chart->lettering.shown.items[text_id - 1].text.object->class_name;
}
