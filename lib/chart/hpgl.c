#include "chart/hpgl.h"

#include "base/intmath.h"

#include <glib.h>
#include <math.h>

enum { MOST_UNITS = 30000, MOST_STROKE_POINTS = 512, CIRCLE_POINTS = 32 };

typedef struct {
    obc_drawing *drawing;
    obc_point pivot;
    obc_point at;
    obc_pen_stroke pen;
    bool is_down;
    size_t polygon_start; /* the first stroke since PM0 */
} plotter;

static int32_t take_number(const char **text)
{
    char *end = NULL;
    const long number = strtol(*text, &end, 10);
    *text = end + (*end == ',');
    return (int32_t)CLAMP(number, -MOST_UNITS, MOST_UNITS);
}

static bool has_number(const char *text)
{
    return g_ascii_isdigit(text[text[0] == '-']);
}

static void add_point(plotter *work, obc_point at)
{
    obc_drawing *drawing = work->drawing;
    if (!work->is_down) {
        work->pen.first_point = (uint32_t)drawing->points.count;
        vec_push(&drawing->strokes, work->pen);
        work->is_down = true;
    }
    if (vec_last(&drawing->strokes).point_count < MOST_STROKE_POINTS) {
        vec_push(&drawing->points, (obc_point){at.x - work->pivot.x, at.y - work->pivot.y});
        vec_last(&drawing->strokes).point_count++;
    }
}

/* Without numbers, PD makes a dot. */
static void move(plotter *work, const char *numbers, bool is_down)
{
    work->is_down &= is_down;
    if (is_down && !work->is_down)
        add_point(work, work->at);
    while (has_number(numbers)) {
        work->at.x = take_number(&numbers);
        work->at.y = take_number(&numbers);
        if (is_down)
            add_point(work, work->at);
    }
}

static void add_circle(plotter *work, int32_t radius)
{
    work->is_down = false;
    for (int32_t i = 0; i <= CIRCLE_POINTS; i++)
        add_point(
            work,
            (obc_point){work->at.x + (int32_t)lround(radius * cos(2 * G_PI * i / CIRCLE_POINTS)),
                        work->at.y + (int32_t)lround(radius * sin(2 * G_PI * i / CIRCLE_POINTS))});
    work->is_down = false;
}

void obc_hpgl_read(obc_drawing *drawing, const char *commands, const uint8_t pens[UINT8_MAX + 1],
                   obc_point pivot)
{
    plotter work = {drawing, pivot, pivot, {.width_px = 1}, false, 0};
    for (const char *at = commands; at && at[0] && at[1];
         at = strchr(at, ';') ? strchr(at, ';') + 1 : NULL) {
        const char *rest = at + 2;
        if (at[0] == 'P' && (at[1] == 'U' || at[1] == 'D')) {
            move(&work, rest, at[1] == 'D');
            continue;
        }
        work.is_down = false;
        if (g_str_has_prefix(at, "SP"))
            work.pen.color = pens[(uint8_t)*rest];
        else if (g_str_has_prefix(at, "SW"))
            work.pen.width_px = (uint8_t)obc_clamp(take_number(&rest), 1, 9);
        else if (g_str_has_prefix(at, "ST"))
            work.pen.transparency = (uint8_t)obc_clamp(take_number(&rest), 0, 3);
        else if (g_str_has_prefix(at, "CI"))
            add_circle(&work, take_number(&rest));
        else if (g_str_has_prefix(at, "PM0"))
            work.polygon_start = drawing->strokes.count;
        for (size_t i = work.polygon_start;
             g_str_has_prefix(at, "FP") && i < drawing->strokes.count; i++)
            drawing->strokes.items[i].is_filled = true;
    }
}
