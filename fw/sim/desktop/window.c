#include "sim/desktop/window.h"

#include "host/codec/image.h"
#include "host/os/output.h"
#include "host/os/sdl.h"
#include "sim/desktop/sidebar.h"

enum { SPEED_STEP_KM_H = 5, MOST_CLICK_TRAVEL_PT = 3 };

typedef struct {
    SDL_Window *window;
    int32_t scale;
    uint32_t km_h;
    obc_point dragged_pt; /* what is still less than a pixel of the panel */
    int32_t travelled_pt; /* by the mouse, since its button went down */
    bool is_stopped;
    bool is_tinted;
    bool is_closing;
} window_state;

static void save_screenshot(void)
{
    g_autofree char *name = NULL;
    for (uint32_t number = 1; !name || g_file_test(name, G_FILE_TEST_EXISTS); number++) {
        g_free(name);
        name = g_strdup_printf("obc-sim-%03u.png", number);
    }
    g_auto(obc_image) image = {0};
    obc_image_resize(&image, APP_WIDTH_PX, APP_HEIGHT_PX);
    SDL_ConvertPixels(APP_WIDTH_PX, APP_HEIGHT_PX, SDL_PIXELFORMAT_RGBA32, sim_picture(),
                      APP_WIDTH_PX * 4, SDL_PIXELFORMAT_RGB24, image.rgb, APP_WIDTH_PX * 3);

    g_autoptr(GBytes) png = obc_png_encode(&image);
    g_autoptr(GError) error = NULL;
    if (!obc_output_save(name, OBC_FILE_PICTURE, png, &error))
        obc_warn("%s", error->message);
    else
        puts(name);
    fflush(stdout);
}

static void save_ride(void)
{
    g_autoptr(GBytes) bytes = g_bytes_new(sim_ride_bytes(), sim_ride_size());
    g_autoptr(GError) error = NULL;
    if (sim_ride_size() == 0)
        obc_warn("nothing has been recorded yet");
    else if (!obc_output_save(sim_ride_name(), OBC_FILE_RECORDING, bytes, &error))
        obc_warn("%s", error->message);
    else
        puts(sim_ride_name());
    fflush(stdout);
}

/* Returns APP_BUTTON_COUNT for a key that is no button. Digits are known by their places on the
 * keyboard, since some layouts need Shift for them. */
static uint32_t button_of(SDL_Scancode key)
{
    static const SDL_Scancode keys[APP_BUTTON_COUNT][3] = {
        {SDL_SCANCODE_0, SDL_SCANCODE_KP_0, SDL_SCANCODE_LEFT},
        {SDL_SCANCODE_1, SDL_SCANCODE_KP_1, SDL_SCANCODE_RIGHT},
        {SDL_SCANCODE_2, SDL_SCANCODE_KP_2, SDL_SCANCODE_UP},
        {SDL_SCANCODE_3, SDL_SCANCODE_KP_3, SDL_SCANCODE_DOWN}};
    uint32_t button = 0;
    while (button < APP_BUTTON_COUNT && key != keys[button][0] && key != keys[button][1] &&
           key != keys[button][2])
        button++;
    return button;
}

static void take_command(window_state *state, SDL_Keycode key)
{
    if (key == SDLK_PLUS || key == SDLK_EQUALS || key == SDLK_KP_PLUS)
        state->km_h = MIN(state->km_h + SPEED_STEP_KM_H, SIM_MAX_SPEED_KM_H);
    else if (key == SDLK_MINUS || key == SDLK_KP_MINUS)
        state->km_h -= MIN(state->km_h, SPEED_STEP_KM_H);
    else if (key == SDLK_s)
        save_screenshot();
    else if (key == SDLK_w)
        save_ride();
    else if (key == SDLK_o)
        sim_go_astray();
    else if (key == SDLK_r)
        sim_restart();
    state->is_stopped ^= key == SDLK_SPACE;
    state->is_tinted ^= key == SDLK_t;
    state->is_closing |= key == SDLK_q || key == SDLK_ESCAPE;
    sim_set_speed(state->is_stopped ? 0 : state->km_h);
    sim_set_tint(state->is_tinted);
}

static void take_event(window_state *state, const SDL_Event *event)
{
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        const uint32_t button = button_of(event->key.keysym.scancode);
        if (button < APP_BUTTON_COUNT && !event->key.repeat)
            sim_take_button(button, event->type == SDL_KEYDOWN, SDL_GetTicks64());
        else if (button == APP_BUTTON_COUNT && event->type == SDL_KEYDOWN)
            take_command(state, event->key.keysym.sym);
    } else if (event->type == SDL_MOUSEMOTION && event->motion.state & SDL_BUTTON_LMASK) {
        const obc_point moved_pt = {state->dragged_pt.x + event->motion.xrel,
                                    state->dragged_pt.y + event->motion.yrel};
        state->travelled_pt += ABS(event->motion.xrel) + ABS(event->motion.yrel);
        sim_take_pointer(moved_pt.x / state->scale, moved_pt.y / state->scale, 0);
        state->dragged_pt = (obc_point){moved_pt.x % state->scale, moved_pt.y % state->scale};
    } else if (event->type == SDL_MOUSEBUTTONUP && event->button.button == SDL_BUTTON_LEFT) {
        if (state->travelled_pt <= MOST_CLICK_TRAVEL_PT)
            sim_take_click(event->button.x / state->scale, event->button.y / state->scale);
        state->travelled_pt = 0;
    } else if (event->type == SDL_MOUSEWHEEL) {
        sim_take_pointer(0, 0, event->wheel.y);
    }
    state->is_closing |= event->type == SDL_QUIT;
}

static void put(const window_state *state, const void *pixels, uint32_t format, int32_t left_px,
                int32_t width_px)
{
    SDL_Surface *from =
        SDL_CreateRGBSurfaceWithFormatFrom((void *)pixels, width_px, APP_HEIGHT_PX, 0,
                                           width_px * (int32_t)SDL_BYTESPERPIXEL(format), format);
    const int32_t scale = state->scale;
    SDL_SetSurfaceBlendMode(from, SDL_BLENDMODE_NONE);
    SDL_BlitScaled(from, NULL, SDL_GetWindowSurface(state->window),
                   &(SDL_Rect){left_px * scale, 0, width_px * scale, APP_HEIGHT_PX * scale});
    SDL_FreeSurface(from);
}

/* This takes one event at a time, so that a screenshot shows the effect of all that came before
 * it. */
static void keep_running(window_state *state)
{
    for (SDL_Event event = {0}; !state->is_closing;) {
        if (sim_step(SDL_GetTicks64() + 1) || event.type == SDL_WINDOWEVENT) {
            put(state, sim_picture(), SDL_PIXELFORMAT_RGBA32, 0, APP_WIDTH_PX);
            put(state, sidebar_draw(), SDL_PIXELFORMAT_RGB565, APP_WIDTH_PX, SIDEBAR_WIDTH_PX);
            SDL_UpdateWindowSurface(state->window);
        }
        event.type = SDL_FIRSTEVENT;
        for (int has_event = SDL_WaitEventTimeout(&event, SIM_TICK_MS); has_event;
             has_event =
                 event.type == SDL_MOUSEMOTION &&
                 SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_MOUSEMOTION, SDL_MOUSEMOTION) > 0)
            take_event(state, &event);
    }
}

bool window_run(const char *title, int32_t scale, uint32_t km_h, GError **error)
{
    window_state state = {.scale = scale, .km_h = km_h};
    sim_set_speed(km_h);
    sim_set_epoch((uint32_t)(g_get_real_time() / G_USEC_PER_SEC));
    if (obc_sdl_start())
        state.window =
            SDL_CreateWindow(title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                             (APP_WIDTH_PX + SIDEBAR_WIDTH_PX) * scale, APP_HEIGHT_PX * scale, 0);
    if (state.window && SDL_GetWindowSurface(state.window))
        keep_running(&state);
    else
        obc_fail(error, "cannot open a window: %s; obc-render draws without one", SDL_GetError());
    SDL_Quit();
    return !*error;
}
