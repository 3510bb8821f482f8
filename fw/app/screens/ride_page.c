/* The ride's figures. */
#include "app/base/words.h"
#include "app/screens/pages.h"

enum {
    SPEED_PX = 72,
    FIGURE_PX = 34,
    CELL_PX = 58,
    USUAL_MM_S = 4500, /* for the time of arrival, until the ride has an average of its own */
    AVERAGE_AFTER_S = 120,
};

static const obc_measure UNKNOWN = {"--", ""};

static obc_measure time_measure(uint32_t larger, uint32_t width, uint32_t smaller, const char *unit)
{
    obc_measure made = {.unit = unit};
    words_copy(
        made.number, sizeof made.number,
        WORDS(words_numeral(larger, 10, width).text, ":", words_numeral(smaller % 60, 10, 2).text));
    return made;
}

static obc_measure clock_measure(uint32_t local_time_s)
{
    return local_time_s == 0 ? UNKNOWN
                             : time_measure(local_time_s / 3600 % 24, 2, local_time_s / 60, "");
}

static obc_measure duration_measure(uint32_t duration_s)
{
    return duration_s < 3600 ? time_measure(duration_s / 60, 1, duration_s, "min")
                             : time_measure(duration_s / 3600, 1, duration_s / 60, "h");
}

/* The average is that of the moving time, so no rests are allowed for. */
static obc_measure arrival_measure(const computer *bike)
{
    const obc_guidance guidance = guide_guidance(&bike->lead);
    const uint32_t now_s = computer_local_time_s(bike);
    const uint32_t average_mm_s = recording_average_mm_s(&bike->ride);
    const bool has_average = bike->ride.totals.moving_s >= AVERAGE_AFTER_S && average_mm_s > 0;
    if (now_s == 0 || guidance.state == OBC_GUIDE_NO_ROUTE)
        return UNKNOWN;
    const uint64_t left_s =
        guidance.to_go_cm * UINT64_C(10) / (has_average ? average_mm_s : USUAL_MM_S);
    if (left_s < 24 * UINT64_C(3600))
        return clock_measure(now_s + (uint32_t)left_s);
    obc_measure hours = {.unit = "h"};
    words_copy(hours.number, sizeof hours.number,
               words_numeral((uint32_t)(left_s / 3600), 10, 1).text);
    return hours;
}

static void draw_status(const view *state, const painter *page)
{
    const recording *ride = &state->bike->ride;
    const char *notice = view_notice(state);
    const char *status = ride->is_running         ? "Recording"
                         : ride->totals.has_begun ? "Paused"
                                                  : "Ready";
    paint_text(
        page, (obc_text_style){SMALL_PX, notice ? page->warning : page->faint, page->paper, 0},
        notice ? notice : status, (obc_point){APP_WIDTH_PX / 2, page->top_px + 4}, ALIGN_CENTRE);
}

static void draw_ride(view *state, painter *page)
{
    const computer *bike = state->bike;
    const obc_units units = bike->chosen.units;
    const ride_totals *totals = &bike->ride.totals;
    const struct {
        const char *label;
        obc_measure measure;
    } figures[] = {
        {"Average", obc_speed_measure(recording_average_mm_s(&bike->ride), units)},
        {"Distance", obc_distance_measure(totals->distance_cm, 10, units)},
        {"Time", duration_measure(totals->moving_s)},
        {"Ascent", obc_height_measure((int32_t)(totals->ascent_cm & INT32_MAX), units)},
        {bike->chosen.zone_min == 0 ? "Clock, UTC" : "Clock",
         clock_measure(computer_local_time_s(bike))},
        {"Arrival", arrival_measure(bike)},
    };
    page_begin(state, page);
    draw_status(state, page);
    paint_measure(page,
                  bike->trip.has_fix ? obc_speed_measure(bike->trip.speed_mm_s, units) : UNKNOWN,
                  SPEED_PX, (obc_point){APP_WIDTH_PX / 2, page->top_px + 23}, ALIGN_CENTRE);
    const int32_t top_px = APP_PAGE_PX - 3 * CELL_PX;
    paint_fill(page, (obc_point){APP_WIDTH_PX / 2, top_px}, (obc_point){1, 3 * CELL_PX},
               page->rule);
    for (int32_t i = 0; i < (int32_t)COUNT(figures); i++) {
        page->top_px = top_px + i / 2 * CELL_PX;
        paint_rule(page);
        page_draw_figure(page, figures[i].label, figures[i].measure,
                         (obc_point){APP_WIDTH_PX / 4 * (1 + i % 2 * 2), page->top_px + 5},
                         FIGURE_PX);
    }
}

static captions label_ride(const view *state)
{
    (void)state;
    return (captions){.press = {"Map", NULL, "Height", "Menu"}};
}

static void press_on_ride(view *state, gesture made)
{
    if (made.button == 0)
        view_show_map(state);
    view_press_on_page(state, made, &HEIGHT_SCREEN);
}

const screen RIDE_SCREEN = {"ride", true, label_ride, press_on_ride, NULL, draw_ride, NULL};
