#include "app/console.h"

#include "app/request.h"
#include "app/words.h"
#include "base/checksum.h"

enum { BACKSPACE = 0x08, DELETE = 0x7F, PIECE_BYTES = 48 };

static void say(const app *device, const char *text)
{
    uint32_t size = 0;
    while (text[size])
        size++;
    device->port.write_console(text, size);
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
    char text[PIECE_BYTES];
    obc_phrase phrase = obc_phrase_in(text, sizeof text);
    obc_phrase_add(&phrase, before);
    obc_phrase_add_digits(&phrase, number, base, width);
    say(device, text);
}

static void say_number(const app *device, const char *before, uint32_t number)
{
    say_digits(device, before, number, 10, 1);
}

static void say_degrees(const app *device, const char *before, int32_t udeg)
{
    say(device, before);
    say_number(device, udeg < 0 ? "-" : "", obc_magnitude(udeg) / 1000000);
    say_digits(device, ".", obc_magnitude(udeg) % 1000000, 10, 6);
}

void console_note(const app *device, const char *text)
{
    say_line(device, "# ", text);
}

void app_take_console_byte(app *device, uint8_t byte)
{
    console *input = &device->console;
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
    catalog *files = &device->files;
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
    static const char *const modes[] = {"follow", "pan", "detour", "routes"};
    const journey *trip = &device->trip;
    say(device, "ok card=");
    say(device, catalog_states[device->files.state]);
    say(device, device->has_panel_failed ? " panel=failed mode=" : " panel=ok mode=");
    say(device, device->console.has_the_screen ? "console" : modes[device->controls.mode]);
    say_digits(device, " map=", catalog_id(&device->files, CARD_SLOT_MAP), 16, 8);
    say_digits(device, " route=", catalog_id(&device->files, CARD_SLOT_ROUTE), 16, 8);
    say_number(device, " fix=", trip->has_fix);
    say_degrees(device, " lat=", trip->rider.position_udeg.y);
    say_degrees(device, " lon=", trip->rider.position_udeg.x);
    say_number(device, " off_map=", device->is_off_the_map);
    say_number(device, " progress_m=", trip->follower.progress_cm / 100);
    say_number(device, " frames=", device->frames_drawn);
    say_line(device, "", "");
}

/* With the bulge. */
static const uint8_t *shown_row(const app *device, int32_t row, uint8_t *buffer)
{
    const obc_display *display = &device->display;
    return obc_push_row(&(obc_push){&display->frame, display->rows, true, display->bulge_color},
                        row, buffer);
}

/* Each run of one colour is two hexadecimal digits for the colour and two for its length. */
static void send_rows(app *device)
{
    for (int32_t row = 0; row < APP_HEIGHT_PX; row++) {
        uint8_t buffer[APP_WIDTH_PX];
        const uint8_t *pixels = shown_row(device, row, buffer);
        for (uint32_t start = 0, end = 0; start < APP_WIDTH_PX; start = end) {
            while (end < APP_WIDTH_PX && pixels[end] == pixels[start])
                end++;
            say_digits(device, "", (uint32_t)pixels[start] << 8 | (end - start), 16, 4);
        }
        say_line(device, "", "");
    }
    say_line(device, "ok", "");
}

static uint64_t hash_frame(const app *device)
{
    uint64_t hash = obc_frame_hash_start(APP_WIDTH_PX, APP_HEIGHT_PX);
    for (int32_t row = 0; row < APP_HEIGHT_PX; row++) {
        uint8_t buffer[APP_WIDTH_PX];
        uint8_t rgb[APP_WIDTH_PX][3];
        const uint8_t *pixels = shown_row(device, row, buffer);
        for (uint32_t x = 0; x < APP_WIDTH_PX; x++) {
            const obc_rgb888 color = obc_rgb888_from_222(pixels[x]);
            rgb[x][0] = (uint8_t)(color >> 16);
            rgb[x][1] = (uint8_t)(color >> 8);
            rgb[x][2] = (uint8_t)color;
        }
        hash = obc_frame_hash_row(hash, (const uint8_t *)rgb, APP_WIDTH_PX);
    }
    return hash;
}

void console_report_frame(app *device)
{
    const catalog *files = &device->files;
    const obc_render_stats *stats = &device->renderer.stats;
    const obc_faults faults = obc_faults_sum(stats->faults, stats->route_faults);
    const obcm_counters *counters = &files->map.cache.counters;
    const uint32_t route_bytes = (uint32_t)(files->route.file.cache.counters.bytes_read +
                                            files->detour.file.cache.counters.bytes_read);
    device->console.state = CONSOLE_LISTENING;
    if (device->has_panel_failed) {
        say_line(device, "error ", "the panel's processor does not answer");
        return;
    }
    const uint64_t hash = hash_frame(device);
    say_digits(device, "ok hash=", (uint32_t)(hash >> 32), 16, 8);
    say_digits(device, "", (uint32_t)hash, 16, 8);
    say_number(device, " lod=", stats->lod);
    say_number(device, " features_drawn=", stats->features_drawn);
    say_number(device, " features_dropped=", stats->features_dropped);
    say_number(device, " points_drawn=", stats->points_drawn);
    say_number(device, " capacity_drops=", faults.capacity_drops);
    say_number(device, " malformed_features=", faults.malformed_features);
    say_number(device, " structural_failures=", faults.structural_failures);
    say_number(device, " read_failures=", faults.read_failures);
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

/* Returns NULL, or what is not on the card. */
static const char *open_files(app *device, const frame_request *request, obc_overlay *overlay)
{
    catalog *files = &device->files;
    if (request->map_id ? !catalog_open_id(files, CARD_SLOT_MAP, request->map_id)
                        : files->state != CATALOG_READY)
        return "map";
    if (request->theme != files->map.theme && obcm_use_theme(&files->map, request->theme) != OBC_OK)
        return "theme";
    if (request->route_id) {
        if (!catalog_open_id(files, CARD_SLOT_ROUTE, request->route_id))
            return "route";
        overlay->route = catalog_route_of(&files->route);
    }
    if (request->trail_id) {
        obc_faults faults = {0};
        if (!catalog_open_id(files, CARD_SLOT_DETOUR, request->trail_id))
            return "trail";
        obc_trail_retrace(&device->trip.trail, catalog_route_of(&files->detour),
                          request->trail_until_cm, &faults);
        overlay->trail = &device->trip.trail;
        device->console.has_the_trail = true;
    }
    if (request->detour_id) {
        if (!catalog_open_id(files, CARD_SLOT_DETOUR, request->detour_id))
            return "detour";
        overlay->detour = catalog_route_of(&files->detour);
    }
    return NULL;
}

static void start_counting(catalog *files, bool is_cold)
{
    obcm_cache *const caches[] = {&files->map.cache, &files->route.file.cache,
                                  &files->detour.file.cache};
    for (size_t i = 0; i < sizeof caches / sizeof *caches; i++) {
        caches[i]->counters = (obcm_counters){0};
        if (is_cold)
            obcm_cache_clear(caches[i]);
    }
}

static void draw_request(app *device, char *text)
{
    frame_request request;
    const char *bad_key = request_parse(&request, text);
    if (bad_key) {
        say_line(device, "error missing, unknown or out of range: ", bad_key);
        return;
    }
    device->console.has_the_screen = true;
    const char *absent = open_files(device, &request, &request.overlay);
    if (absent) {
        say_line(device, "error the card has no such ", absent);
        return;
    }
    const obc_scene *scene = &device->files.map.scene;
    const uint64_t start_us = device->port.now_us();
    start_counting(&device->files, request.is_cold);
    if (obc_render_begin(&device->renderer, scene, &request.camera, request.mode) ==
        OBC_ERR_ARGUMENT) {
        say_line(device, "error ", "mpp or the anchor is out of range");
        return;
    }
    obc_render_draw(&device->renderer, &device->display.frame);
    obc_overlay_draw(&device->renderer, &request.overlay, &device->display.frame);
    device->console.render_us = (uint32_t)(device->port.now_us() - start_us);
    device->console.state = CONSOLE_SHOWING;
    device->held_ms = request.held_ms;
    device->display.bulge_color = scene->inks.colors[OBC_INK_BULGE];
    obc_display_present(&device->display, request.held_ms);
}

void console_run(app *device)
{
    console *input = &device->console;
    const uint32_t length = input->length;
    input->state = CONSOLE_LISTENING;
    input->length = 0;
    if (length == APP_LINE_BYTES) {
        say_line(device, "error ", "the line is too long");
        return;
    }
    input->line[length] = '\0';
    char *rest = input->line;
    const char *command = request_take_word(&rest);
    if (words_equal(command, "frame")) {
        draw_request(device, rest);
    } else if (words_equal(command, "status")) {
        report_status(device);
    } else if (words_equal(command, "files")) {
        list_files(device);
    } else if (words_equal(command, "rows")) {
        send_rows(device);
    } else if (words_equal(command, "resume")) {
        app_resume(device);
        say_line(device, "ok", "");
    } else if (words_equal(command, "echo")) {
        say_line(device, "ok ", rest);
    } else {
        say_line(device, words_equal(command, "help") ? "ok " : "error ",
                 "the commands are status, files, frame lat=50.775 lon=6.085 mpp=2 heading=0, "
                 "rows, resume and echo");
    }
}
