/* The map's builder has kept labels clear of each other only in their own places. So a label that
 * moves gives way to every label that stays, and to every choice of a moved one that comes before
 * it. No decision then depends on another, and none on what is in the frame.
 *
 * A round takes three walks. The first draws the labels that stay and notes those that move, the
 * second shows the moved ones their neighbours, and the third draws them. */
#include "render/labels_beside.h"

enum {
    /* The builder keeps a text within 200 px, or within 12 times its size if that is more. */
    LEAST_REACH_PX = 112,
    REACH_EMS = 7,
};

typedef struct {
    obc_label_painter painter;
    int32_t reach_px; /* how far any label's ink is from its points */
    uint32_t seen;
    uint32_t done; /* how many of the frame's labels the first walks have dealt with */
    uint32_t moved_count;
} rounds;

/* Moves the renderer's current label. Sums wrap, since a damaged map can hold any position. */
static void shift_label(obc_renderer *renderer, obc_point shift_udeg)
{
    obc_label *label = &renderer->labels.label;
    for (obc_point *at = label->points; at < label->points + label->point_count; at++)
        *at = (obc_point){(int32_t)((uint32_t)at->x + (uint32_t)shift_udeg.x),
                          (int32_t)((uint32_t)at->y + (uint32_t)shift_udeg.y)};
}

static bool may_show_moved(obc_label_painter *painter, const obc_label *label,
                           const obc_label_room *room)
{
    bool may_show = false;
    for (uint32_t i = 0; i < room->shift_count && !may_show; i++) {
        const obc_point shift = obc_label_room_shift_udeg(room, i);
        shift_label(painter->renderer, shift);
        may_show = obc_label_prepare(painter, label);
        shift_label(painter->renderer, (obc_point){-shift.x, -shift.y});
    }
    return may_show;
}

static obc_label_key key_of(const obc_label *label)
{
    return (obc_label_key){label->layer, {label->points[0], label->points[label->point_count - 1]}};
}

/* Any fixed order would do, and that of the bytes is the same on every target. */
static int compare(const obc_label *label, const obc_moved_label *moved)
{
    const obc_label_key key = key_of(label);
    return __builtin_memcmp(&key, &moved->key, sizeof key);
}

static void draw_or_note(void *context, const obc_label *label)
{
    rounds *work = context;
    obc_label_painter *painter = &work->painter;
    obc_renderer *renderer = painter->renderer;
    if (work->seen++ < work->done || work->moved_count == OBC_MOVED_LABELS)
        return;
    work->done++;
    const bool shows_in_place = obc_label_prepare(painter, label);
    const int32_t shift_px = obc_scale_px(renderer->scale, OBC_MOST_LABEL_SHIFT_PX + 4);
    if (!obc_box_touches(painter->layout.box_px, obc_box_grow(painter->mask_px, shift_px)))
        return;
    obc_moved_label *next = &renderer->labels.moved[work->moved_count];
    obc_label_room_init(&next->room, label, painter->style, renderer->scale);
    if (!shows_in_place && !next->room.can_move)
        return;
    obc_label_room_avoid(&next->room, painter->options->routes);
    next->key = key_of(label);
    if (next->room.has_moved)
        work->moved_count += may_show_moved(painter, label, &next->room);
    else if (shows_in_place && next->room.shift_count > 0)
        obc_label_paint(painter, label);
}

static void make_way(void *context, const obc_label *label)
{
    const rounds *work = context;
    obc_renderer *renderer = work->painter.renderer;
    const obc_style *style = obc_label_style(renderer, label);
    if (!style)
        return;
    obc_box box = obc_box_empty();
    for (uint32_t i = 0; i < label->point_count; i++)
        box = obc_box_add(box, label->points[i]);
    obc_label_room other;
    obc_label_room_init(&other, label, style, renderer->scale);
    bool has_avoided = false;
    for (uint32_t i = 0; i < work->moved_count; i++) {
        obc_moved_label *moved = &renderer->labels.moved[i];
        /* The walk covers the surroundings of all the moved labels. Each heeds only its own, so
         * that it does not matter which others are in the frame. */
        if (!obc_box_touches(box, moved->surroundings) || compare(label, moved) == 0 ||
            !obc_label_room_is_near(&moved->room, &other))
            continue;
        if (!has_avoided)
            obc_label_room_avoid(&other, work->painter.options->routes);
        has_avoided = true;
        if (!other.has_moved || compare(label, moved) < 0)
            obc_label_room_yield(&moved->room, &other);
    }
}

static void draw_moved(void *context, const obc_label *label)
{
    rounds *work = context;
    obc_renderer *renderer = work->painter.renderer;
    for (uint32_t i = 0; i < work->moved_count; i++) {
        const obc_moved_label *moved = &renderer->labels.moved[i];
        if (moved->room.shift_count == 0 || !obc_label_style(renderer, label) ||
            compare(label, moved) != 0)
            continue;
        shift_label(renderer, obc_label_room_shift_udeg(&moved->room, 0));
        if (obc_label_prepare(&work->painter, label))
            obc_label_paint(&work->painter, label);
        return;
    }
}

static uint32_t lost_blocks(const obc_renderer *renderer)
{
    return renderer->stats.faults.read_failures + renderer->stats.faults.structural_failures;
}

static void settle_moved(rounds *work)
{
    obc_renderer *renderer = work->painter.renderer;
    obc_box surroundings = obc_box_empty();
    obc_box starts = obc_box_empty();
    for (uint32_t i = 0; i < work->moved_count; i++) {
        obc_moved_label *moved = &renderer->labels.moved[i];
        moved->surroundings = obc_label_room_box(&moved->room, work->reach_px);
        surroundings = obc_box_union(surroundings, moved->surroundings);
        starts = obc_box_add(starts, moved->key.ends[0]);
    }
    const uint32_t lost_before = lost_blocks(renderer);
    obc_region region = obc_region_from_box(surroundings);
    obc_labels_visit(renderer, &region, make_way, work);
    /* A neighbour that could not be read might be in the way. */
    region = obc_region_from_box(starts);
    if (lost_blocks(renderer) == lost_before)
        obc_labels_visit(renderer, &region, draw_moved, work);
}

void obc_labels_draw_beside(obc_renderer *renderer, const obc_label_options *options)
{
    const obc_scene *scene = renderer->scene;
    rounds work = {.reach_px = LEAST_REACH_PX};
    obc_label_painter_init(&work.painter, renderer, options);
    for (uint32_t layer = 0; layer < scene->layer_count; layer++)
        work.reach_px = obc_max(work.reach_px, scene->styles[layer].label_px_q4 * REACH_EMS / 16);
    do {
        work.seen = work.moved_count = 0;
        const obc_region region = obc_labels_region(renderer, OBC_MOST_LABEL_SHIFT_PX);
        obc_labels_visit(renderer, &region, draw_or_note, &work);
        if (work.moved_count > 0)
            settle_moved(&work);
    } while (work.seen > work.done);
    if (scene->text_labels.draw)
        scene->text_labels.draw(renderer, options);
}
