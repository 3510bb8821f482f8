#include "model/panel.h"

#include "base/checksum.h"
#include "host/os/message.h"
#include "model/cycles.h"

enum { USUAL_LEADING_PERIODS = 2, TRAILING_PERIODS = 6, NO_ROW = -1000 };

typedef struct {
    panel_model *panel;
    uint64_t now;
    GError **error;
} pin_change;

void panel_power_on(panel_model *panel)
{
    *panel = (panel_model){.leading_periods = USUAL_LEADING_PERIODS, .row = NO_ROW};
    for (uint32_t i = 0; i < sizeof panel->pixels; i++)
        panel->pixels[i] = obc_scramble(i) & 0x3FU;
}

void panel_abandon_scan(panel_model *panel)
{
    panel->is_abandoned = true;
}

static void expect(pin_change at, bool holds, const char *otherwise)
{
    if (!holds)
        obc_fail(at.error, "panel, row %d: %s", at.panel->row, otherwise);
}

static void expect_time(pin_change at, uint64_t since, double least_ns, const char *what)
{
    if (cycles_to_ns(at.now - since) < least_ns)
        obc_fail(at.error, "panel, row %d: %s was %.0f ns, and must be at least %.0f",
                 at.panel->row, what, cycles_to_ns(at.now - since), least_ns);
}

static void on_intb(pin_change at, bool is_high)
{
    panel_model *panel = at.panel;
    expect(at, (panel->levels & ~(uint32_t)PANEL_INTB) == 0, "a line was not low between scans");
    if (is_high) {
        panel->row = panel->last_written_row = NO_ROW;
        panel->rows_written = panel->planes_written = panel->gck_edges = 0;
        panel->intb_at = at.now;
        return;
    }
    expect(at, panel->row - panel->last_written_row >= TRAILING_PERIODS,
           "INTB fell before the trailing periods of GCK");
    panel->scans++;
    panel->rows_passed = (uint32_t)MAX(panel->row + 1 - TRAILING_PERIODS, 0);
    panel->scan_cycles = at.now - panel->intb_at;
    panel->holds_picture = false;
    for (size_t i = 0; i < sizeof panel->pixels; i++)
        panel->holds_picture |= panel->pixels[i] != 0;
    panel->has_been_black |= !panel->holds_picture;
}

static void on_gsp(pin_change at, bool is_high)
{
    panel_model *panel = at.panel;
    if (is_high) {
        expect(at, panel->gck_edges == 0, "GSP rose in the middle of a scan");
        expect_time(at, panel->intb_at, 23760, "the time from INTB to GSP");
    } else {
        expect(at, panel->gck_edges == 2, "GSP did not fall after the second edge of GCK");
        expect_time(at, panel->gck_at, 47520, "the time from GCK to the fall of GSP");
    }
    panel->gsp_at = at.now;
}

static void check_start_of_frame(pin_change at)
{
    const panel_model *panel = at.panel;
    if (panel->gck_edges == 0) {
        expect(at, panel->levels & PANEL_GSP, "GCK ran without GSP");
        expect_time(at, panel->gsp_at, 47520, "the time from GSP to GCK");
    } else if (panel->gck_edges == 1) {
        expect_time(at, panel->gck_at, 95000, "the first high of GCK");
    } else if (panel->gck_edges == 2) {
        expect(at, !(panel->levels & PANEL_GSP), "GSP did not fall after the second edge of GCK");
        expect_time(at, panel->gck_at, 95000, "the first low of GCK");
    }
}

static void on_gck(pin_change at, bool is_high)
{
    panel_model *panel = at.panel;
    expect(at, !(panel->levels & PANEL_GEN), "GCK changed while GEN was high");
    check_start_of_frame(at);
    panel->gck_edges++;
    expect_time(at, panel->gck_at, 1000, "half a period of GCK");
    expect_time(at, panel->gen_at, 16370, "the time from GEN to GCK");
    panel->gck_at = at.now;
    if (!is_high)
        return;
    expect(at, panel->planes_written % 2 == 0, "only one of its two planes was written");
    panel->planes_written = 0;
    panel->row = panel->gck_edges == 1 ? -panel->leading_periods : panel->row + 1;
}

static void on_bck(pin_change at, bool is_high)
{
    panel_model *panel = at.panel;
    expect(at, !(panel->levels & PANEL_GEN), "BCK changed while GEN was high");
    expect_time(at, panel->bck_at, 660, "half a period of BCK");
    expect_time(at, panel->data_at, 335, "the data's set-up time");
    panel->bck_at = at.now;
    if (is_high && panel->levels & PANEL_BSP)
        panel->edges = 0;
    if (panel->edges < sizeof panel->shifted)
        panel->shifted[panel->edges] = panel->levels & PANEL_DATA;
    panel->edges++;
}

static void write_plane(panel_model *panel)
{
    const uint32_t plane = panel->levels & PANEL_GCK ? 1 : 0;
    /* If the picture is shifted up or down, some of its rows miss the panel. */
    const bool has_row = panel->row >= 0 && panel->row < PANEL_ROWS;
    for (uint32_t x = 0; has_row && x < PANEL_COLUMNS; x++) {
        uint8_t *pixel = &panel->pixels[(uint32_t)panel->row * PANEL_COLUMNS + x];
        const uint32_t lines = panel->shifted[panel->leading_edges + x / 2] >> x % 2;
        const uint32_t bits = (lines & 1U) << 4 | (lines & 4U) | (lines & 16U) >> 4;
        *pixel = (uint8_t)((*pixel & ~(0x15U << plane)) | bits << plane);
    }
    panel->rows_written += plane;
    panel->planes_written++;
    panel->last_written_row = panel->row;
    panel->edges = PANEL_EDGES_PER_PLANE + 1;
}

static void on_gen(pin_change at, bool is_high)
{
    panel_model *panel = at.panel;
    if (is_high) {
        expect(at, panel->gck_edges > 2, "GEN rose with no row selected");
        expect(at, panel->edges == PANEL_EDGES_PER_PLANE, "a plane did not have 124 edges of BCK");
        expect_time(at, panel->gck_at, 16370, "the time from GCK to GEN");
    } else {
        expect_time(at, panel->gen_at, 24560, "the pulse of GEN");
        write_plane(panel);
    }
    panel->gen_at = at.now;
}

void panel_sense(panel_model *panel, uint32_t levels, uint64_t now, GError **error)
{
    const pin_change at = {panel, now, error};
    const uint32_t changed = levels ^ panel->levels;
    panel->levels = levels;
    if (changed & levels & PANEL_INTB)
        panel->is_abandoned = false;
    if (!changed || panel->is_abandoned)
        return;
    expect(at, (levels | changed) & PANEL_INTB, "a line changed while INTB was low");
    if (changed & PANEL_DATA) {
        expect_time(at, panel->bck_at, 335, "the data's hold time");
        panel->data_at = now;
    }
    if (changed & PANEL_INTB)
        on_intb(at, levels & PANEL_INTB);
    if (changed & PANEL_GSP)
        on_gsp(at, levels & PANEL_GSP);
    if (changed & PANEL_GCK)
        on_gck(at, levels & PANEL_GCK);
    if (changed & PANEL_BCK)
        on_bck(at, levels & PANEL_BCK);
    if (changed & PANEL_GEN)
        on_gen(at, levels & PANEL_GEN);
}
