#include "view/window.h"

#include <math.h>

#include "chart/pick.h"
#include "gl/compositor.h"
#include "host/os/sdl.h"
#include "view/steering.h"

#define LEVELS_PER_NOTCH 0.25
#define DEGREES_PER_POINT 0.3

/* A gesture is over when the map has not been moved for this long. */
enum { SETTLE_MS = 150, KEY_STEP_PT = 80, KEY_TURN_DEG = 15 };

typedef struct {
    SDL_Window *window;
    gl_compositor compositor;
    obc_frame_spec spec;
    char *const *theme_names;
    const char *symbols_folder;
    uint64_t settles_at_ms;
    bool has_dragged; /* since a button went down */
    bool is_closing;
    bool is_stale;
    bool has_warned;
} viewer;

static void wake(void *data)
{
    (void)data;
    SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
}

static void note_gesture(viewer *view)
{
    view->spec.is_moving = true;
    view->settles_at_ms = SDL_GetTicks64() + SETTLE_MS;
}

static void copy_camera(const viewer *view)
{
    g_autofree char *line = steer_describe(&view->spec);
    SDL_SetClipboardText(line);
    puts(line);
    fflush(stdout);
}

static void print_objects(const viewer *view, double x_pt, double y_pt)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(cJSON) found =
        obc_chart_pick(view->compositor.context->file, view->symbols_folder,
                       steer_ground_at(&view->spec, x_pt, y_pt), (float)view->spec.mpp,
                       view->spec.mpp * OBC_PICK_RADIUS_PX, &error);
    if (error)
        obc_warn("%s", error->message);
    for (const cJSON *object = found ? found->child : NULL; object; object = object->next) {
        g_autofree char *title = obc_printable(cJSON_GetObjectItem(object, "title")->valuestring);
        printf("%s (%s)\n", title, cJSON_GetObjectItem(object, "geometry")->valuestring);
        for (const cJSON *word = cJSON_GetObjectItem(object, "words")->child; word;
             word = word->next) {
            g_autofree char *line =
                g_strconcat("    ", word->string, ": ", word->valuestring, NULL);
            g_autofree char *safe = obc_printable(line);
            puts(safe);
        }
    }
    puts("");
    fflush(stdout);
}

/* The title says what a chart's depths are measured in, and what counts as safe. */
static void set_title(const viewer *view)
{
    static const char *const units[] = {"metres", "feet", "fathoms"};
    g_autofree char *name = g_filename_display_basename(view->compositor.context->file->path);
    g_autofree char *title =
        g_strdup_printf("%s: depths in %s, safety contour %.3g m; not for navigation", name,
                        units[view->spec.chart.units], (double)view->spec.chart.safety_contour_m);
    SDL_SetWindowTitle(view->window, view->compositor.chart ? title : name);
}

/* Returns false if the key is not one that moves the map. */
static bool move_by_key(obc_frame_spec *spec, SDL_Keycode key)
{
    const int32_t right = (key == SDLK_LEFT) - (key == SDLK_RIGHT);
    const int32_t down = (key == SDLK_UP) - (key == SDLK_DOWN);
    const int32_t closer = (key == SDLK_PLUS || key == SDLK_EQUALS || key == SDLK_KP_PLUS) -
                           (key == SDLK_MINUS || key == SDLK_KP_MINUS);
    const int32_t turn = (key == SDLK_PERIOD) - (key == SDLK_COMMA);
    steer_drag(spec, right * KEY_STEP_PT, down * KEY_STEP_PT);
    steer_zoom(spec, closer * 2 * LEVELS_PER_NOTCH, spec->width_px / 2.0, spec->height_px / 2.0);
    steer_turn(spec, turn * KEY_TURN_DEG);
    return (right | down | closer | turn) != 0;
}

static void take_key(viewer *view, SDL_Keysym key)
{
    static const obc_category by_digit[] = {OBC_CATEGORY_BASE, OBC_CATEGORY_STANDARD,
                                            OBC_CATEGORY_OTHER, OBC_CATEGORY_SOUNDINGS};
    obc_frame_spec *spec = &view->spec;
    if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_4)
        spec->hidden_categories ^= 1U << by_digit[key.scancode - SDL_SCANCODE_1];
    else if (move_by_key(spec, key.sym))
        note_gesture(view);
    if (view->compositor.chart) {
        steer_chart(spec, key.sym);
        set_title(view);
    }
    view->is_closing |= key.sym == SDLK_ESCAPE || key.sym == SDLK_q;
    spec->ride.overlay.shows_labels ^= key.sym == SDLK_l;
    spec->ride.overlay.shows_hud ^= key.sym == SDLK_h;
    if (key.sym == SDLK_t) {
        spec->theme = view->theme_names[spec->theme + 1] ? spec->theme + 1 : 0;
        spec->theme_name = view->theme_names[spec->theme];
    } else if (key.sym == SDLK_n) {
        spec->heading_deg = 0;
    } else if (key.sym == SDLK_f) {
        spec->aim = OBC_AIM_MAP;
        spec->mpp = 0;
        steer_settle(spec, view->compositor.context->file->scene);
    } else if (key.sym == SDLK_c) {
        copy_camera(view);
    }
}

static void take_event(viewer *view, const SDL_Event *event)
{
    obc_frame_spec *spec = &view->spec;
    if (event->type == SDL_MOUSEMOTION && event->motion.state != 0) {
        if (event->motion.state & SDL_BUTTON_RMASK || SDL_GetModState() & KMOD_CTRL)
            steer_turn(spec, -event->motion.xrel * DEGREES_PER_POINT);
        else
            steer_drag(spec, event->motion.xrel, event->motion.yrel);
        note_gesture(view);
        view->has_dragged = true;
    } else if (event->type == SDL_MOUSEBUTTONUP) {
        if (view->compositor.chart && !view->has_dragged && event->button.button == SDL_BUTTON_LEFT)
            print_objects(view, event->button.x, event->button.y);
        view->has_dragged = false;
    } else if (event->type == SDL_MOUSEWHEEL) {
        int x_pt = 0;
        int y_pt = 0;
        SDL_GetMouseState(&x_pt, &y_pt);
        steer_zoom(spec, (double)event->wheel.preciseY * LEVELS_PER_NOTCH, x_pt, y_pt);
        note_gesture(view);
    } else if (event->type == SDL_KEYDOWN) {
        take_key(view, event->key.keysym);
    } else if (event->type != SDL_WINDOWEVENT && event->type != SDL_USEREVENT) {
        view->is_closing |= event->type == SDL_QUIT;
        return;
    }
    view->is_stale = true;
}

static bool draw(viewer *view, GError **error)
{
    obc_frame_spec *spec = &view->spec;
    obc_frame_context *context = view->compositor.context;
    obc_point size_px = {0, 0};
    SDL_GetWindowSize(view->window, &spec->width_px, &spec->height_px);
    SDL_GL_GetDrawableSize(view->window, &size_px.x, &size_px.y);
    view->is_stale = false;
    if (MIN(size_px.x, size_px.y) < 1 || MAX(size_px.x, size_px.y) > OBC_MAX_FRAME_SIDE_PX)
        return true;

    obc_camera camera = obc_frame_spec_camera(spec, context->file->scene);
    camera.pixel_ratio = CLAMP((float)size_px.x / (float)spec->width_px, 1, OBC_MAX_PIXEL_RATIO);
    camera.mpp = fmaxf(camera.mpp / camera.pixel_ratio, OBC_MIN_MPP);
    camera.width_px = size_px.x;
    camera.height_px = size_px.y;
    if (!compositor_begin(&view->compositor, spec, camera, false, error))
        return false;
    glViewport(0, 0, size_px.x, size_px.y);
    compositor_draw(&view->compositor, (obc_box){{0, 0}, size_px});
    SDL_GL_SwapWindow(view->window);

    g_autoptr(GError) damage = NULL;
    if (!view->has_warned && !obc_frame_blame_damage(context, spec, &damage))
        obc_warn("%s", damage->message);
    view->has_warned |= damage != NULL;
    return true;
}

/* This loop draws only when something has changed, so that an idle window costs nothing. */
static void keep_drawing(viewer *view, GError **error)
{
    while (!view->is_closing && (!view->is_stale || draw(view, error))) {
        SDL_Event event;
        const int wait_ms = (int)(view->settles_at_ms - MIN(view->settles_at_ms, SDL_GetTicks64()));
        for (int has_event = SDL_WaitEventTimeout(&event, view->spec.is_moving ? wait_ms : -1);
             has_event; has_event = SDL_PollEvent(&event))
            take_event(view, &event);
        if (view->spec.is_moving && SDL_GetTicks64() >= view->settles_at_ms) {
            view->spec.is_moving = false;
            view->is_stale = true;
        }
    }
}

bool window_run(obc_frame_context *context, obc_frame_spec spec, char *const *theme_names,
                const char *symbols_folder, GError **error)
{
    viewer view = {.spec = spec,
                   .theme_names = theme_names,
                   .symbols_folder = symbols_folder,
                   .is_stale = true};
    steer_settle(&view.spec, context->file->scene);
    if (obc_sdl_start()) {
        SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
        SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
        SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
        view.window = SDL_CreateWindow(
            "obc-view", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, spec.width_px,
            spec.height_px, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    }
    SDL_GLContext data = view.window ? SDL_GL_CreateContext(view.window) : NULL;
    if (data) {
        SDL_GL_SetSwapInterval(1);
        if (compositor_open(&view.compositor, context, wake, error)) {
            set_title(&view);
            keep_drawing(&view, error);
        }
        compositor_close(&view.compositor);
        SDL_GL_DeleteContext(data);
    } else {
        obc_fail(error, "cannot open an OpenGL window: %s; obc-render draws without one",
                 SDL_GetError());
    }
    SDL_Quit();
    return !*error;
}
