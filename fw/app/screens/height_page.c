/* The height profile with the rider on it, and the climb in progress. */
#include "app/base/clamp.h"
#include "app/base/words.h"
#include "app/screens/pages.h"

static const uint32_t RANGES_CM[] = {UINT32_MAX, 5000000, 1000000, 200000};

enum {
    SAMPLE_PX = 4,
    CHART_WIDTH_PX = (PROFILE_SAMPLES - 1) * SAMPLE_PX,
    CHART_LEFT_PX = (APP_WIDTH_PX - CHART_WIDTH_PX) / 2,
    OVERVIEW_PX = 76,
    CLIMB_PX = 62,
    LEAST_SPAN_CM = 5000, /* so that a plain does not look like mountains */
};

enum {
    GREEN = 0x554A,
    YELLOW = 0xFFE0,
    ORANGE = 0xFD40,
    RED = 0xF800,
    DARK_RED = 0xA800,
    SKY = 0x555F
};

/* The part moves on by a quarter at a time, so that it is seldom read again. */
static void choose_part(const view *state, guide_span span, uint32_t *from_cm, uint32_t *to_cm)
{
    const uint32_t range_cm = RANGES_CM[state->height_range];
    *from_cm = 0;
    *to_cm = span.to_cm;
    if (range_cm < span.to_cm) {
        *from_cm =
            (uint32_t)clamp(span.from_cm - span.from_cm % (range_cm / 4), 0, span.to_cm - range_cm);
        *to_cm = *from_cm + range_cm;
    }
}

static bool read_heights(view *state)
{
    computer *bike = state->bike;
    const guide_span span = guide_main_span(&bike->lead);
    uint32_t from_cm = 0;
    uint32_t to_cm = 0;
    choose_part(state, span, &from_cm, &to_cm);
    return span.route &&
           heights_step(&bike->terrain, span.route, bike->files.map, span.from_cm, from_cm, to_cm);
}

typedef struct {
    int32_t lowest_cm;
    int32_t highest_cm; /* below the lowest if there are no heights */
} height_span;

static height_span span_of(const height_profile *profile)
{
    height_span span = {INT32_MAX, INT32_MIN};
    for (uint32_t i = 0; i < profile->count; i++) {
        const int32_t height_cm = profile->heights_cm[i];
        if (height_cm != OBCM_NO_HEIGHT)
            span = (height_span){(int32_t)clamp(height_cm, INT32_MIN, span.lowest_cm),
                                 (int32_t)clamp(height_cm, span.highest_cm, INT32_MAX)};
    }
    return span;
}

/* A grade is taken over several samples, since heights are noisy. */
static obc_rgb565 grade_color(const height_profile *profile, uint32_t sample)
{
    enum { BAND = 3 };
    static const obc_rgb565 colors[] = {GREEN, YELLOW, ORANGE, RED, DARK_RED};
    const uint32_t first = sample - sample % BAND;
    const int32_t *heights_cm = &profile->heights_cm[first];
    if (first + BAND >= profile->count || heights_cm[0] == OBCM_NO_HEIGHT ||
        heights_cm[BAND] == OBCM_NO_HEIGHT)
        return GREEN;
    const int64_t run_cm =
        (int64_t)(profile->to_cm - profile->from_cm) * BAND / (PROFILE_SAMPLES - 1) + 1;
    return colors[clamp(((int64_t)heights_cm[BAND] - heights_cm[0]) * 100 / run_cm / 3, 0,
                        COUNT(colors) - 1)];
}

static void draw_rider(const painter *page, obc_point at_px)
{
    for (int32_t radius_px = 6; radius_px >= 4; radius_px -= 2) {
        for (int32_t y = -radius_px; y <= radius_px; y++) {
            int32_t half_px = radius_px;
            while (half_px * half_px + y * y > radius_px * (radius_px + 1))
                half_px--;
            paint_fill(page, (obc_point){at_px.x - half_px, at_px.y + y},
                       (obc_point){2 * half_px + 1, 1}, radius_px == 4 ? page->ink : page->paper);
        }
    }
}

static void draw_chart(painter *page, const height_profile *profile, uint32_t rider_cm,
                       int32_t height_px, bool shows_grades)
{
    const height_span span = span_of(profile);
    const int64_t span_cm =
        clamp((int64_t)span.highest_cm - span.lowest_cm, LEAST_SPAN_CM, INT32_MAX);
    const int32_t bottom_px = page->top_px + height_px;
    const int64_t rider_px = ((int64_t)rider_cm - profile->from_cm) * (CHART_WIDTH_PX - 1) /
                             clamp(profile->to_cm - profile->from_cm, 1, UINT32_MAX);
    obc_point rider_at_px = {0, 0};
    for (int32_t x = 0; x < CHART_WIDTH_PX && (uint32_t)x / SAMPLE_PX + 1 < profile->count; x++) {
        const int32_t *ends_cm = &profile->heights_cm[x / SAMPLE_PX];
        if (ends_cm[0] == OBCM_NO_HEIGHT || ends_cm[1] == OBCM_NO_HEIGHT)
            continue;
        const int64_t above_cm = (int64_t)ends_cm[0] - span.lowest_cm +
                                 ((int64_t)ends_cm[1] - ends_cm[0]) * (x % SAMPLE_PX) / SAMPLE_PX;
        const obc_point top_px = {CHART_LEFT_PX + x,
                                  bottom_px - 6 - (int32_t)(above_cm * (height_px - 12) / span_cm)};
        const obc_rgb565 color = x < rider_px   ? page->rule
                                 : shows_grades ? grade_color(profile, (uint32_t)x / SAMPLE_PX)
                                                : SKY;
        paint_fill(page, top_px, (obc_point){1, bottom_px - top_px.y}, color);
        paint_fill(page, top_px, (obc_point){1, 2}, page->ink);
        rider_at_px = x == rider_px && rider_cm >= profile->from_cm ? top_px : rider_at_px;
    }
    if (rider_at_px.x > 0)
        draw_rider(page, rider_at_px);
    page->top_px = bottom_px;
}

static void draw_heading(painter *page, const char *left, const char *right)
{
    const obc_text_style style = {SMALL_PX, page->faint, page->paper, 0};
    paint_text(page, style, left, (obc_point){MARGIN_PX, page->top_px + 4}, ALIGN_LEFT);
    paint_text(page, style, right, (obc_point){APP_WIDTH_PX - MARGIN_PX, page->top_px + 4},
               ALIGN_RIGHT);
    page->top_px += SMALL_PX + 6;
}

static void draw_climb(const computer *bike, painter *page, guide_span span, int32_t height_cm)
{
    const obc_units units = bike->chosen.units;
    const climb *next = &bike->terrain.next;
    const bool is_on_it = span.from_cm >= next->foot.along_cm && height_cm != OBCM_NO_HEIGHT;
    const route_height from = is_on_it ? (route_height){span.from_cm, height_cm} : next->foot;
    const uint32_t left_cm = next->top.along_cm - from.along_cm;
    const int32_t gain_cm =
        (int32_t)clamp((int64_t)next->top.height_cm - from.height_cm, 0, INT32_MAX);
    const obc_measure away = obc_distance_measure(next->foot.along_cm - span.from_cm, 10, units);
    const obc_measure top = obc_height_measure(next->top.height_cm, units);
    draw_heading(page, is_on_it ? "This climb" : WORDS("Climb in ", away.number, " ", away.unit),
                 WORDS("top ", top.number, " ", top.unit));
    draw_chart(page, &bike->terrain.of_climb, span.from_cm, CLIMB_PX, true);

    obc_measure grade = {.unit = "%"};
    words_copy(grade.number, sizeof grade.number,
               words_numeral((uint32_t)clamp((gain_cm * INT64_C(100) + left_cm / 2) /
                                                 clamp(left_cm, 1, UINT32_MAX),
                                             0, 99),
                             10, 1)
                   .text);
    const int32_t top_px = page->top_px + 6;
    page_draw_figure(page, is_on_it ? "To the top" : "Length",
                     obc_distance_measure(left_cm, 10, units), (obc_point){46, top_px}, 28);
    page_draw_figure(page, "Up", obc_height_measure(gain_cm, units), (obc_point){136, top_px}, 28);
    page_draw_figure(page, "Grade", grade, (obc_point){208, top_px}, 28);
}

static void draw_heights(view *state, painter *page)
{
    computer *bike = state->bike;
    const obc_units units = bike->chosen.units;
    const guide_span span = guide_main_span(&bike->lead);
    const height_profile *overview = &bike->terrain.overview;
    const height_span heights_cm = span_of(overview);
    page_begin(state, page);
    if (!span.route || heights_cm.highest_cm < heights_cm.lowest_cm) {
        paint_paragraph(page,
                        !span.route ? "Choose a route in the menu to see its heights."
                        : overview->count < PROFILE_SAMPLES
                            ? "Reading the heights."
                            : "Neither the route nor the map has heights here.",
                        TEXT_PX);
        return;
    }
    const int32_t height_cm = heights_at(span.route, bike->files.map, span.from_cm);
    const obc_measure here = obc_height_measure(height_cm, units);
    const obc_measure length = obc_distance_measure(overview->to_cm - overview->from_cm, 10, units);
    const obc_measure highest = obc_height_measure(heights_cm.highest_cm, units);
    draw_heading(page,
                 WORDS(span.kind == LEG_DETOUR ? "Detour, " : "", length.number, " ", length.unit),
                 WORDS("highest ", highest.number, " ", highest.unit));
    draw_chart(page, overview, span.from_cm, OVERVIEW_PX, false);
    if (height_cm != OBCM_NO_HEIGHT)
        paint_measure(page, here, LARGE_PX, (obc_point){APP_WIDTH_PX / 2, page->top_px + 5},
                      ALIGN_CENTRE);
    page->top_px += LARGE_PX + 7;
    paint_rule(page);
    if (bike->terrain.has_climb && bike->terrain.next.top.along_cm >= span.from_cm)
        draw_climb(bike, page, span, height_cm);
    else if (!read_heights(state))
        paint_paragraph(page, "No climb is coming.", TEXT_PX);
}

static captions label_heights(const view *state)
{
    (void)state;
    return (captions){.press = {"Map", "Zoom", "Ahead", "Menu"}};
}

static void press_on_heights(view *state, gesture made)
{
    const uint32_t length_cm = guide_main_span(&state->bike->lead).to_cm;
    if (made.button == 0)
        view_show_map(state);
    /* A range that holds all of the route is passed over. */
    for (bool turns = made.button == 1; turns;
         turns = state->height_range > 0 && RANGES_CM[state->height_range] >= length_cm)
        state->height_range = (state->height_range + 1) % COUNT(RANGES_CM);
    view_press_on_page(state, made, &AHEAD_SCREEN);
}

const screen HEIGHT_SCREEN = {"height", true,         label_heights, press_on_heights,
                              NULL,     draw_heights, read_heights};
