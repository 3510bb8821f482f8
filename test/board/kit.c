#include "board/kit.h"

board *kit;
static console_link line;
static const char *repeated;
static uint64_t repeat_at_us;

void kit_switch_on(void)
{
    GError *error = NULL;
    kit = board_new(format("%s/bin/obc-fw.elf", g_getenv("ROOT")), &error);
    require(kit, "%s", error->message);
    if (exists("card.img"))
        sd_card_insert(board_card(kit), card_load());
}

void kit_start_ride(card_format kind)
{
    card_add_sample();
    run("mv card/*.obcr .");
    card_write(kind);
    kit_switch_on();
    kit_repeat(nmea_fix(LAT, LON, 35));
    kit_wait_ms(3700);
}

void kit_wait_ms(uint32_t duration_ms)
{
    GError *error = NULL;
    for (uint32_t ms = 0; ms < duration_ms; ms += 10) {
        const uint64_t now_us = board_read_meters(kit).now_us;
        if (repeated && now_us >= repeat_at_us) {
            board_send_gps(kit, repeated, strlen(repeated), 9600);
            repeat_at_us = now_us + 1000000;
        }
        require(board_run(kit, 10000, &error), "%s", error->message);
    }
}

void kit_repeat(const char *sentences)
{
    repeated = sentences;
    repeat_at_us = 0;
}

/* The contact bounces for the first milliseconds. */
static void push(uint32_t button, uint32_t duration_ms)
{
    for (int bounce = 0; bounce < 5; bounce++) {
        board_set_button(kit, button, bounce % 2 == 0);
        board_run(kit, 700, NULL);
    }
    kit_wait_ms(duration_ms);
    board_set_button(kit, button, false);
    kit_wait_ms(500);
}

void kit_press(uint32_t button)
{
    push(button, 60);
}

void kit_hold(uint32_t button)
{
    push(button, 650);
}

const char *kit_ask(const char *command)
{
    GError *error = NULL;
    require(line.model || link_to_model(&line, kit, &error), "%s", error->message);
    GStrv lines = keep(link_ask(&line, command, &error), (GDestroyNotify)g_strfreev);
    require(lines, "%s", error->message);
    return lines[g_strv_length(lines) - 1];
}

const char *kit_panel_hash(void)
{
    return panel_hash(board_panel(kit)->pixels, PANEL_ROWS);
}

void kit_expect(const char *keys)
{
    expect_on_panel(board_panel(kit)->pixels, 300,
                    format("'guidance': true, 'speed_km_h': 18.52, %s", keys));
}

void kit_check_stack(void)
{
    const uint64_t worst = g_ascii_strtoull(
        run("sed -n 's/^stack *//p' \"$ROOT\"/build/cortex-m33/report.txt"), NULL, 10);
    ck_assert_uint_gt(board_read_meters(kit).stack_bytes, 1000);
    ck_assert_uint_le(board_read_meters(kit).stack_bytes, worst);
}
