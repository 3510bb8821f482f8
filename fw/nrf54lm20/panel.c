#include "nrf54lm20/panel.h"

#include <stddef.h>

#include "base/color.h"
#include "nrf54lm20/clock.h"
#include "nrf54lm20/coprocessor.h"
#include "nrf54lm20/cpu.h"
#include "nrf54lm20/mailbox.h"
#include "nrf54lm20/pins.h"
#include "nrf54lm20/startup.h"

enum {
    ALIVE_WITHIN_US = 2000,
    SCAN_WITHIN_US = 1000000, /* ten times what it should take */
};

/* With these, OpenBikeComputer's panel works. If yours needs "panel down=D right=R" on the console,
 * add D to the first and R / 2 to the second to make that last. */
enum { LEADING_GCK_PERIODS = 2, LEADING_BCK_EDGES = 0 };

_Static_assert(LEADING_GCK_PERIODS >= 1 && LEADING_BCK_EDGES <= FLPR_SPARE_EDGES,
               "the FLPR can send that");
_Static_assert(FLPR_COLUMNS == APP_WIDTH_PX && FLPR_ROWS == APP_HEIGHT_PX, "the frame fits");

static bool is_scanning;
static uint64_t scan_deadline_us;

static void lower_lines(void)
{
    static const pin lines[] = {PIN_GEN, PIN_BCK, PIN_BSP, PIN_GCK, PIN_GSP, PIN_INTB};
    for (uint32_t i = 0; i < sizeof lines / sizeof *lines; i++)
        pin_set_up(lines[i], PIN_OUTPUT, false);
    for (uint32_t i = 0; i < PIXEL_PIN_COUNT; i++)
        pin_set_up(PIN_R0 + i, PIN_OUTPUT, false);
}

/* The FLPR may have been stopped in the middle of a scan, with some lines high. */
static void clean_up_after_flpr(void)
{
    lower_lines();
    mailbox.alive = mailbox.asked = mailbox.done = 0;
}

static void launch_flpr(void)
{
    coprocessor_start();
    const uint64_t deadline_us = clock_now_us() + ALIVE_WITHIN_US;
    while (mailbox.alive != FLPR_ALIVE && clock_now_us() < deadline_us) {
    }
}

static void clear_plan(void)
{
    for (uint32_t row = 0; row < FLPR_ROWS; row++)
        mailbox.plan[row] = FLPR_ROW_CLEAN;
    mailbox.end_row = 0;
}

void panel_shift(obc_point shift_px)
{
    const int32_t periods = LEADING_GCK_PERIODS + shift_px.y;
    const int32_t edges = LEADING_BCK_EDGES + shift_px.x / 2;
    mailbox.leading_periods = (uint32_t)(periods > 1 ? periods : 1);
    mailbox.leading_edges = (uint32_t)(edges < FLPR_SPARE_EDGES ? edges : FLPR_SPARE_EDGES);
}

void panel_set_up(void)
{
    panel_shift((obc_point){0, 0});
    clean_up_after_flpr();
    clear_plan();
    pin_set_up(PIN_PANEL_FAULT_LED, PIN_OUTPUT, false);
    interrupt_on_event(IRQ_EGU20, EGU20, EGU_TRIGGERED);
}

/* Waking the main loop is all that is needed. */
void on_scan_done(void)
{
    clear_event(EGU20, EGU_TRIGGERED);
}

static bool add_to_plan(void *context, const obc_push *push)
{
    (void)context;
    mailbox.pixels = push->frame->pixels;
    mailbox.bulge_color = obc_rgb222_from_565(push->bulge_color);
    for (obc_row_span span = {0, 0}; obc_push_next_span(push, &span);) {
        const uint32_t end_row = (uint32_t)(span.first_row + span.row_count);
        for (uint32_t row = (uint32_t)span.first_row; row < end_row; row++)
            mailbox.plan[row] = push->rows[row].bulge_px + 1U;
        if (end_row > mailbox.end_row)
            mailbox.end_row = end_row;
    }
    return true;
}

obc_presenter panel_presenter(void)
{
    return (obc_presenter){add_to_plan, NULL};
}

/* An FLPR that did not start is given the job anyway, so that the scan's deadline catches both
 * kinds of failure. */
void panel_flush(void)
{
    if (is_scanning || mailbox.end_row == 0)
        return;
    if (mailbox.alive != FLPR_ALIVE)
        launch_flpr();
    is_scanning = true;
    scan_deadline_us = clock_now_us() + SCAN_WITHIN_US;
    cpu_finish_stores();
    mailbox.asked++;
}

panel_state panel_poll(void)
{
    panel_flush();
    if (!is_scanning)
        return PANEL_IDLE;
    const bool is_late = clock_now_us() >= scan_deadline_us;
    const bool is_done = mailbox.done == mailbox.asked;
    if (!is_done && !is_late)
        return PANEL_BUSY;
    if (!is_done) {
        coprocessor_stop();
        clean_up_after_flpr();
    }
    pin_write(PIN_PANEL_FAULT_LED, !is_done);
    is_scanning = false;
    clear_plan();
    return is_done ? PANEL_IDLE : PANEL_FAILED;
}

void panel_blacken(const uint8_t *zeros)
{
    mailbox.pixels = zeros;
    mailbox.end_row = FLPR_ROWS;
    for (uint32_t row = 0; row < FLPR_ROWS; row++)
        mailbox.plan[row] = 1;
    while (panel_poll() == PANEL_BUSY)
        cpu_sleep();
}
