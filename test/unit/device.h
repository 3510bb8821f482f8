/* The application on the desktop, over the card's model, used as a rider would. */
#ifndef TEST_UNIT_DEVICE_H
#define TEST_UNIT_DEVICE_H

#include "app/app.h"
#include "unit/slot.h"

enum { MENU_WHERE_TO, MENU_ROUTES, MENU_DETOUR, MENU_END, MENU_PAN, MENU_NEW_RIDE, MENU_SETTINGS };

extern app device;
extern uint8_t panel_pixels[APP_WIDTH_PX * APP_HEIGHT_PX];
extern GString *printed;

/* The receiver says this each second, unless it is NULL. */
extern const char *repeated_sentence;

/* This is called before each step, unless it is NULL. */
extern void (*on_tick)(void);

/* Starts the application on card.img. No time passes. */
void restart(void);

/* Makes that card of the folder card/ first. */
void switch_on(void);

void wait_ms(int duration_ms);

/* A negative course is that of a rider who stands. */
void ride_to(double lat, double lon, double course_deg);

void push(uint32_t button, int duration_ms);
#define press(button) push(button, 60)
#define hold(button) push(button, 600)

/* Goes down so many rows of a list, and presses "Choose". */
void choose(uint32_t row);
void choose_in_menu(uint32_t row);

/* Returns all that the console prints. */
const char *ask(const char *command);

const char *shown_hash(void);

/* The panel's first rows must be what obc-render draws of card/Helsinki.obcm with these keys. */
void expect_map(int32_t height_px, const char *keys);

#endif
