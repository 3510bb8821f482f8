#include "app/console.h"

#include "app/base/words.h"
#include "app/map_frame.h"
#include "app/request.h"
#include "app/screens/notices.h"

enum { BACKSPACE = 0x08, DELETE = 0x7F, ROUTE_BYTES_PER_LINE = 64 };

static void say(const app *device, const char *text)
{
    device->port.write_console(text, words_size(text));
}

static void say_line(const app *device, const char *start, const char *rest)
{
    say(device, start);
    say(device, rest);
    say(device, "\r\n");
}

static void say_digits(const app *device, const char *before, uint32_t number, uint32_t base,
                       uint32_t width)
{
    say(device, before);
    say(device, words_numeral(number, base, width).text);
}

static void say_number(const app *device, const char *before, uint32_t number)
{
    say_digits(device, before, number, 10, 1);
}

/* Returns the value without its sign. */
static uint32_t say_sign(const app *device, const char *before, int32_t value)
{
    say(device, before);
    say(device, value < 0 ? "-" : "");
    return value < 0 ? 0U - (uint32_t)value : (uint32_t)value;
}

static void say_degrees(const app *device, const char *before, int32_t udeg)
{
    const uint32_t size_udeg = say_sign(device, before, udeg);
    say_number(device, "", size_udeg / 1000000);
    say_digits(device, ".", size_udeg % 1000000, 10, 6);
}

void console_note(const app *device, const char *text)
{
    say_line(device, "# ", text);
}

void console_take_byte(console *input, uint8_t byte)
{
    if (byte == '\r' || byte == '\n') {
        if (input->length > 0)
            input->state = CONSOLE_HAS_LINE;
    } else if (byte == BACKSPACE || byte == DELETE) {
        input->length -= input->length > 0 && input->length < APP_LINE_BYTES;
    } else if (input->length < APP_LINE_BYTES) {
        input->line[input->length++] =
            (char)(byte == '\t' || (byte >= ' ' && byte < DELETE) ? byte : '?');
    }
}

static void list_files(app *device)
{
    catalog *files = &device->bike.files;
    card_entry entry;
    for (bool more = catalog_next(files, true, &entry); more;
         more = catalog_next(files, false, &entry)) {
        uint32_t id = 0;
        say(device, catalog_slot_for(&entry) == CARD_SLOT_MAP ? "map" : "route");
        if (catalog_read_id(files, &entry, &id))
            say_digits(device, " ", id, 16, 8);
        else
            say(device, " damaged");
        say_line(device, " ", entry.stem);
    }
    say_line(device, "ok", "");
}

static void report_status(app *device)
{
    static const char *const catalog_states[] = {"unread", "absent",      "unknown",     "damaged",
                                                 "no-map", "damaged-map", "unknown-map", "ready"};
    static const char *const guide_states[] = {"none", "cue", "off", "arrived"};
    static const char *const legs[] = {"way-back", "detour", "route"};
    const computer *bike = &device->bike;
    guide_span spans[LEG_COUNT];
    const journey *trip = &device->bike.trip;
    say(device, "ok card=");
    say(device, catalog_states[device->bike.files.state]);
    say(device, device->has_panel_failed ? " panel=failed mode=" : " panel=ok mode=");
    say(device, device->console.has_the_screen ? "console" : view_screen(&device->seen)->name);
    say_digits(device, " map=", catalog_id(&device->bike.files, CARD_SLOT_MAP), 16, 8);
    say_digits(device, " route=", catalog_id(&device->bike.files, CARD_SLOT_ROUTE), 16, 8);
    say_number(device, " fix=", trip->has_fix);
    say_degrees(device, " lat=", trip->rider.position_udeg.y);
    say_degrees(device, " lon=", trip->rider.position_udeg.x);
    say_number(device, " off_map=", bike->is_off_the_map);
    say_number(device, " progress_m=", bike->lead.legs[LEG_ROUTE].follower.progress_cm / 100);
    say(device, " guide=");
    say(device, guide_states[guide_guidance(&bike->lead).state]);
    say(device, " leg=");
    say(device, guide_spans(&bike->lead, spans) > 0 ? legs[spans[0].kind] : "none");
    say_number(device, " to_go_m=", guide_to_go_cm(&bike->lead) / 100);
    say_number(device, " planning=", planning_is_working(&bike->plan));
    say_number(device, " ridden_m=", bike->ride.totals.distance_cm / 100);
    say_number(device, " unsaved=", bike->ride.file.waiting_count);
    say_number(device, " frames=", device->frames_drawn);
    say_line(device, "", "");
}

/* Each run of one colour is two hexadecimal digits for the colour and two for its length. */
static void send_rows(app *device)
{
    const obc_display *display = &device->display;
    const obc_push with_bulge = {&display->frame, display->rows, true, display->bulge_color};
    for (int32_t row = 0; row < APP_HEIGHT_PX; row++) {
        uint8_t buffer[APP_WIDTH_PX];
        const uint8_t *pixels = obc_push_row(&with_bulge, row, buffer);
        for (uint32_t start = 0, end = 0; start < APP_WIDTH_PX; start = end) {
            while (end < APP_WIDTH_PX && pixels[end] == pixels[start])
                end++;
            say_digits(device, "", (uint32_t)pixels[start] << 8 | (end - start), 16, 4);
        }
        say_line(device, "", "");
    }
    say_line(device, "ok", "");
}

void console_report_frame(app *device)
{
    const obc_render_stats *stats = &device->last_frame.stats;
    const obc_faults *map = &stats->faults;
    const obc_faults *route = &stats->route_faults;
    const obcm_counters *counters = &device->last_frame.map_reads;
    const uint32_t route_bytes = device->last_frame.route_bytes_read;
    device->console.state = CONSOLE_LISTENING;
    if (device->has_panel_failed) {
        say_line(device, "error ", "the panel's processor does not answer");
        return;
    }
    uint8_t row[3 * APP_WIDTH_PX];
    const uint64_t hash = obc_display_hash(&device->display, row);
    say_digits(device, "ok hash=", (uint32_t)(hash >> 32), 16, 8);
    say_digits(device, "", (uint32_t)hash, 16, 8);
    say_number(device, " lod=", stats->lod);
    say_number(device, " features_drawn=", stats->features_drawn);
    say_number(device, " features_dropped=", stats->features_dropped);
    say_number(device, " points_drawn=", stats->points_drawn);
    say_number(device, " capacity_drops=", map->capacity_drops + route->capacity_drops);
    say_number(device, " malformed_features=", map->malformed_features + route->malformed_features);
    say_number(device,
               " structural_failures=", map->structural_failures + route->structural_failures);
    say_number(device, " read_failures=", map->read_failures + route->read_failures);
    say_number(device, " labels_drawn=", stats->labels_drawn);
    say_number(device, " walks=", stats->walks);
    say_number(device, " chunks_visited=", counters->chunks_visited);
    say_number(device, " cache_hits=", counters->cache_hits);
    say_number(device, " reads=", counters->reads);
    say_number(device, " bytes_read=", (uint32_t)counters->bytes_read + route_bytes);
    say_number(device, " route_bytes_read=", route_bytes);
    say_number(device, " rows_changed=", device->display.rows_sent);
    say_number(device, " render_us=", device->console.render_us);
    say_line(device, "", "");
}

/* 0 stands for the map that is open. */
static bool open_map(catalog *files, uint32_t id)
{
    return id ? catalog_open_id(files, CARD_SLOT_MAP, id) : files->state == CATALOG_READY;
}

/* Returns NULL, or a word for the thing that the card lacks. */
static const char *open_files(app *device, const frame_request *request, obc_overlay *overlay)
{
    catalog *files = &device->bike.files;
    if (!open_map(files, request->map_id))
        return "map";
    if (catalog_use_theme(files, request->theme) != OBC_OK)
        return "theme";
    if (request->route_id) {
        if (!catalog_open_id(files, CARD_SLOT_ROUTE, request->route_id))
            return "route";
        overlay->route = route_slot_route(&files->route);
    }
    if (request->trail_id) {
        if (!catalog_open_id(files, CARD_SLOT_SPARE, request->trail_id))
            return "trail";
        obc_trail_retrace(device->bike.trip.trail, route_slot_route(&files->spare),
                          request->trail_until_cm);
        overlay->trail = device->bike.trip.trail;
        device->console.has_the_trail = true;
    }
    if (request->detour_id) {
        if (!catalog_open_id(files, CARD_SLOT_SPARE, request->detour_id))
            return "detour";
        overlay->detour = route_slot_route(&files->spare);
    }
    return NULL;
}

static void clear_caches(catalog *files)
{
    obcm_clear_cache(files->map);
    obcr_clear_cache(files->route.file);
    obcr_clear_cache(files->spare.file);
}

static void refuse_key(const app *device, const char *key)
{
    say_line(device, "error missing, unknown or out of range: ", key);
}

/* The rider's plans may read a route that the console is about to replace. */
static void take_screen(app *device)
{
    device->console.has_the_screen = true;
    device->bike.plan.purpose = PLAN_NONE;
}

static void draw_request(app *device, char *text)
{
    frame_request request;
    const char *bad_key = request_parse(&request, text);
    if (bad_key) {
        refuse_key(device, bad_key);
        return;
    }
    take_screen(device);
    const char *absent = open_files(device, &request, &request.overlay);
    if (absent) {
        say_line(device, "error the card has no such ", absent);
        return;
    }
    if (request.is_cold)
        clear_caches(&device->bike.files);
    const uint64_t start_us = device->port.now_us();
    if (map_frame_draw_map(device, &request.camera, request.mode, 0) == OBC_ERR_ARGUMENT) {
        say_line(device, "error ", "mpp or the anchor is out of range");
        return;
    }
    request.overlay.guidance = request.is_guided ? &request.guidance : NULL;
    map_frame_draw_overlay(device, &request.overlay);
    device->console.render_us = (uint32_t)(device->port.now_us() - start_us);
    device->console.state = CONSOLE_SHOWING;
    device->held_ms = request.held_ms;
    obc_display_present(&device->display, request.held_ms);
}

static void start_plan(app *device, char *text)
{
    plan_request request;
    const char *bad_key = request_parse_plan(&request, text);
    if (bad_key) {
        refuse_key(device, bad_key);
        return;
    }
    take_screen(device);
    if (!open_map(&device->bike.files, request.map_id)) {
        say_line(device, "error the card has no such ", "map");
        return;
    }
    obcm_clear_cache(device->bike.files.map);
    planning_start(&device->bike.plan, PLAN_FOR_CONSOLE, device->bike.files.map,
                   (obc_plan_request){.task = OBC_PLAN_ROUTE,
                                      .profile = request.profile,
                                      .stops_udeg = request.ends_udeg,
                                      .stop_count = 2},
                   &device->bike.store);
    device->console.sends_route = request.sends_route;
    device->console.state = CONSOLE_PLANNING;
}

static void send_route(const app *device)
{
    const uint32_t size = device->bike.store.draft.size;
    for (uint32_t sent = 0; sent < size;) {
        say_digits(device, "", device->bike.store.draft.bytes[sent++], 16, 2);
        if (sent % ROUTE_BYTES_PER_LINE == 0 || sent == size)
            say_line(device, "", "");
    }
}

void console_check_plan(app *device)
{
    const planning *plan = &device->bike.plan;
    if (device->console.state != CONSOLE_PLANNING || planning_is_working(plan))
        return;
    device->console.state = CONSOLE_LISTENING;
    console_note(device, obc_plan_state_text(plan->state));
    if (plan->state == OBC_PLAN_DONE && device->console.sends_route)
        send_route(device);
    say_number(device, "ok state=", plan->state);
    say_number(device, " stop=", plan->result.stop);
    say_number(device, " length_cm=", plan->result.length_cm);
    say_number(device, " ascent_m=", plan->result.ascent_m);
    say_number(device, " pushed_cm=", plan->result.pushed_cm);
    say_number(device, " cost=", plan->result.cost);
    say_number(device, " exact=", plan->result.is_exact);
    say_number(device, " bytes_read=", plan->bytes_read);
    say_number(device, " route_bytes=", device->bike.store.draft.size);
    say_line(device, "", "");
}

void console_cancel_plan(app *device, const char *reason)
{
    if (device->console.state != CONSOLE_PLANNING)
        return;
    device->console.state = CONSOLE_LISTENING;
    device->bike.plan.purpose = PLAN_NONE;
    say_line(device, "error ", reason);
}

/* Moves the picture on the panel, and shows a test picture by which to judge its place. */
static void adjust_panel(app *device, char *text)
{
    obc_point shift_px = device->console.panel_shift_px;
    const char *bad_key = request_parse_shift(&shift_px, text);
    if (bad_key) {
        refuse_key(device, bad_key);
        return;
    }
    if (device->port.shift_panel) {
        device->port.shift_panel(shift_px);
        device->console.panel_shift_px = shift_px;
    }
    take_screen(device);
    device->held_ms = 0;
    notice_draw_test_picture(&device->display.frame);
    obc_display_invalidate(&device->display);
    obc_display_present(&device->display, 0);
    say_number(device, "", say_sign(device, "ok down=", device->console.panel_shift_px.y));
    say_number(device, " right=", (uint32_t)device->console.panel_shift_px.x);
    say_line(device, "", "");
}

console_outcome console_run(app *device)
{
    console *input = &device->console;
    const uint32_t length = input->length;
    input->state = CONSOLE_LISTENING;
    input->length = 0;
    if (length == APP_LINE_BYTES) {
        say_line(device, "error ", "the line is too long");
        return CONSOLE_DONE;
    }
    input->line[length] = '\0';
    char *rest = input->line;
    const char *command = words_take(&rest);
    if (words_equal(command, "frame")) {
        draw_request(device, rest);
    } else if (words_equal(command, "plan")) {
        start_plan(device, rest);
    } else if (words_equal(command, "status")) {
        report_status(device);
    } else if (words_equal(command, "files")) {
        list_files(device);
    } else if (words_equal(command, "rows")) {
        send_rows(device);
    } else if (words_equal(command, "resume")) {
        say_line(device, "ok", "");
        return CONSOLE_ASKS_TO_RESUME;
    } else if (words_equal(command, "panel")) {
        adjust_panel(device, rest);
    } else if (words_equal(command, "echo")) {
        say_line(device, "ok ", rest);
    } else {
        say_line(device, words_equal(command, "help") ? "ok " : "error ",
                 "the commands are status, files, frame lat=50.775 lon=6.085 mpp=2 heading=0, "
                 "rows, plan lat=50.775 lon=6.085 to_lat=50.76 to_lon=6.1, panel down=0 right=0, "
                 "resume and echo");
    }
    return CONSOLE_DONE;
}
