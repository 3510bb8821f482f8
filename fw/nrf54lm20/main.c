/* The application on the nRF54LM20-DK. */
#include "app/app.h"
#include "app/console.h"
#include "drivers/sd_files.h"
#include "nrf54lm20/buttons.h"
#include "nrf54lm20/clock.h"
#include "nrf54lm20/com.h"
#include "nrf54lm20/cpu.h"
#include "nrf54lm20/gps.h"
#include "nrf54lm20/panel.h"
#include "nrf54lm20/serial.h"
#include "nrf54lm20/spi.h"
#include "nrf54lm20/startup.h"

enum { BLACK_TO_COM_US = 30 };

_Static_assert(CLOCK_TICK_US <= APP_TICK_MS * 1000, "the tick wakes the application in time");

static app device;
static sd_files card;

void on_tick(void)
{
    com_take_tick();
    clock_take_tick();
    buttons_take_tick();
}

/* After power-on the panel needs a black frame before COM starts. After any other reset it still
 * holds a picture, so COM must start at once. */
static void start_panel(reset_cause cause)
{
    if (cause == RESET_BY_POWER) {
        panel_blacken(device.pixels);
        for (const uint64_t until_us = clock_now_us() + BLACK_TO_COM_US;
             clock_now_us() <= until_us;) {
        }
    }
    com_start();
}

static void pass_on_events(void)
{
    for (button_change change; buttons_next_change(&change);)
        app_take_button(&device, change.button, change.is_down, change.at_us);
    for (gps_fix fix; gps_next_fix(&fix);)
        app_take_fix(&device, &fix);
    for (uint8_t byte = 0; app_is_listening(&device) && serial_next_byte(&byte);)
        app_take_console_byte(&device, byte);
}

void firmware_run(reset_cause cause)
{
    static const char *const greetings[] = {
        [RESET_BY_POWER] = "obc started; try help",
        [RESET_BY_USER] = "obc started again; try help",
        [RESET_BY_WATCHDOG] = "obc started again, reset by the watchdog",
        [RESET_BY_FAULT] = "obc started again, reset by a fault or a probe",
    };
    panel_set_up();
    com_set_up();
    buttons_set_up();
    clock_start();
    start_panel(cause);
    serial_start();
    gps_start();
    app_start(&device, &(app_port){panel_presenter(), sd_files_driver(&card, spi_start()),
                                   panel_poll, serial_write, clock_now_us, panel_shift});
    console_note(&device, greetings[cause]);

    /* An interrupt that comes just before the sleep is seen a tick later, which nobody notices. */
    for (;;) {
        clock_feed_watchdog();
        pass_on_events();
        app_step(&device);
        panel_flush();
        if (!app_is_busy(&device))
            cpu_sleep();
    }
}
