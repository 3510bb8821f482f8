#include "remote.h"

#include <inttypes.h>
#include <string.h>

#include "base/bytes.h"
#include "host/os/message.h"

static uint32_t id_of(const obc_route_file *route)
{
    return route->reader.file.header.checksum;
}

static bool is_listed(GStrv lines, const char *kind, uint32_t id)
{
    g_autofree char *start = g_strdup_printf("%s %08x ", kind, id);
    while (*lines && !g_str_has_prefix(*lines, start))
        lines++;
    return *lines != NULL;
}

bool remote_check_files(console_link *link, const obc_map_file *map,
                        const obc_camera_script *script, GError **error)
{
    g_auto(GStrv) lines = link_ask(link, "files", error);
    if (!lines)
        return false;
    if (!is_listed(lines, "map", map->map.header.checksum))
        return obc_fail(error, "%s: the card has no copy of %s", link->name, map->path);
    for (size_t i = 0; script && i < script->specs.count; i++) {
        const obc_ride *ride = &script->specs.items[i].ride;
        const obc_route_file *const routes[] = {ride->route, ride->detour, ride->trail};
        for (size_t j = 0; j < G_N_ELEMENTS(routes); j++) {
            if (routes[j] && !is_listed(lines, "route", id_of(routes[j])))
                return obc_fail(error, "%s: the card lacks %s, as the .obcr that obcm-build makes",
                                link->name, routes[j]->path);
        }
    }
    return true;
}

static void add_decimal(GString *command, const char *key, int64_t value, int places)
{
    int64_t unit = 1;
    for (int i = 0; i < places; i++)
        unit *= 10;
    g_string_append_printf(command, " %s=%s%" PRId64 ".%0*" PRId64, key, value < 0 ? "-" : "",
                           ABS(value) / unit, places, ABS(value) % unit);
}

static void add_guidance(GString *command, const obc_guidance *guidance)
{
    const obc_cue *cue = &guidance->cue;
    g_string_append_printf(command, " guide=%d turn=%d exit=%d travel=%d", guidance->state,
                           cue->turn, cue->exit, cue->travel);
    add_decimal(command, "turn_m", cue->along_cm, 2);
    add_decimal(command, "to_go_m", guidance->to_go_cm, 2);
    if (guidance->has_speed)
        add_decimal(command, "speed_m_s", guidance->speed_mm_s, 3);
    g_string_append(command, " way=");
    for (const char *at = cue->name; *at; at++)
        g_string_append_printf(command, "%02x", (uint8_t)*at);
}

static void add_ride(GString *command, const obc_ride *ride)
{
    const obc_overlay *overlay = &ride->overlay;
    if (ride->route)
        g_string_append_printf(command, " route=%08x", id_of(ride->route));
    if (ride->is_guided)
        add_guidance(command, &ride->guidance);
    if (ride->detour)
        g_string_append_printf(command, " detour=%08x", id_of(ride->detour));
    if (ride->trail) {
        g_string_append_printf(command, " trail=%08x", id_of(ride->trail));
        add_decimal(command, "trail_m", ride->trail_until_cm, 2);
    }
    if (overlay->skip_to_cm > 0) {
        add_decimal(command, "skip_from_m", overlay->skip_from_cm, 2);
        add_decimal(command, "skip_to_m", overlay->skip_to_cm, 2);
    }
    if (overlay->rider.state != OBC_RIDER_HIDDEN) {
        add_decimal(command, "rider_lat", overlay->rider.position_udeg.y, 6);
        add_decimal(command, "rider_lon", overlay->rider.position_udeg.x, 6);
        add_decimal(command, "off_route_m", overlay->off_route_cm, 2);
    }
    if (overlay->rider.state == OBC_RIDER_MOVING)
        add_decimal(command, "course", overlay->rider.course_mdeg, 3);
    g_string_append_printf(command, " labels=%d hud=%d pan=%d hold_ms=%u", overlay->shows_labels,
                           overlay->shows_hud, overlay->is_panning, ride->held_ms);
}

static cJSON *report_in(GStrv lines)
{
    cJSON *report = cJSON_CreateObject();
    g_auto(GStrv) words = g_strsplit(lines[g_strv_length(lines) - 1], " ", 0);
    for (GStrv word = words; *word; word++) {
        g_auto(GStrv) parts = g_strsplit(*word, "=", 2);
        if (g_strv_length(parts) == 2 && g_str_equal(parts[0], "hash"))
            cJSON_AddStringToObject(report, parts[0], parts[1]);
        else if (g_strv_length(parts) == 2)
            cJSON_AddNumberToObject(report, parts[0], g_ascii_strtod(parts[1], NULL));
    }
    return report;
}

uint32_t remote_count(const cJSON *report, const char *key)
{
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(report, key);
    return cJSON_IsNumber(item) ? (uint32_t)CLAMP(item->valuedouble, 0, UINT32_MAX) : 0;
}

cJSON *remote_draw(console_link *link, const obc_map_file *map, const obc_frame_spec *spec,
                   bool is_cold, GError **error)
{
    const obc_camera camera = obc_frame_spec_camera(spec, map->scene);
    g_autoptr(GString) command = g_string_new(NULL);
    g_string_printf(command,
                    "frame map=%08x cold=%d complete=%d mpp=0x%x anchor_x=0x%x anchor_y=0x%x",
                    map->map.header.checksum, is_cold,
                    obc_frame_spec_mode(spec) == OBC_MODE_COMPLETE, obc_float_bits(camera.mpp),
                    obc_float_bits(camera.anchor_x), obc_float_bits(camera.anchor_y));
    add_decimal(command, "lat", camera.lat_ndeg, 9);
    add_decimal(command, "lon", camera.lon_ndeg, 9);
    add_decimal(command, "heading", camera.heading_mdeg, 3);
    g_string_append_printf(command, " theme=%u", spec->theme);
    if (camera.hides_relief)
        g_string_append(command, " relief=0");
    add_ride(command, &spec->ride);

    g_auto(GStrv) lines = link_ask(link, command->str, error);
    if (!lines)
        return NULL;
    g_autoptr(cJSON) report = report_in(lines);
    if (cJSON_HasObjectItem(report, "hash"))
        return g_steal_pointer(&report);
    obc_fail(error, "%s: its reply has no hash", link->name);
    return NULL;
}

static uint8_t hex_byte(const char *digits)
{
    return (uint8_t)(g_ascii_xdigit_value(digits[0]) * 16 + g_ascii_xdigit_value(digits[1]));
}

/* Any garbling is found by the route's own checksums. */
static GBytes *route_in(GStrv lines)
{
    GByteArray *route = g_byte_array_new();
    for (; lines[1]; lines++) {
        for (const char *digits = *lines; digits[0] && digits[1]; digits += 2)
            g_byte_array_append(route, (uint8_t[]){hex_byte(digits)}, 1);
    }
    return g_byte_array_free_to_bytes(route);
}

GBytes *remote_plan(console_link *link, const obc_map_file *map, const obc_plan_request *request,
                    obc_plan_report *report, GError **error)
{
    g_autoptr(GString) command = g_string_new(NULL);
    g_string_printf(command, "plan map=%08x profile=%d send=1", map->map.header.checksum,
                    request->profile);
    add_decimal(command, "lat", request->stops_udeg[0].y, 6);
    add_decimal(command, "lon", request->stops_udeg[0].x, 6);
    add_decimal(command, "to_lat", request->stops_udeg[1].y, 6);
    add_decimal(command, "to_lon", request->stops_udeg[1].x, 6);
    g_auto(GStrv) lines = link_ask(link, command->str, error);
    if (!lines)
        return NULL;
    g_autoptr(cJSON) reply = report_in(lines);
    *report = (obc_plan_report){
        .state = remote_count(reply, "state"),
        .result = {.length_cm = remote_count(reply, "length_cm"),
                   .ascent_m = remote_count(reply, "ascent_m"),
                   .pushed_cm = remote_count(reply, "pushed_cm"),
                   .cost = remote_count(reply, "cost"),
                   .is_exact = remote_count(reply, "exact"),
                   .stop = remote_count(reply, "stop")},
        .bytes_read = remote_count(reply, "bytes_read"),
    };
    return route_in(lines);
}

void image_from_panel_pixels(obc_image *image, const uint8_t *pixels)
{
    obc_surface surface;
    obc_surface_init(&surface, OBC_PIXELS_RGB222, (void *)pixels, PANEL_COLUMNS, PANEL_ROWS);
    obc_image_from_surface(image, &surface);
}

static bool unpack_row(const char *runs, uint8_t *pixels)
{
    uint32_t x = 0;
    for (; strspn(runs, "0123456789abcdef") >= 4; runs += 4) {
        const uint32_t length = hex_byte(runs + 2);
        if (x + length > PANEL_COLUMNS)
            return false;
        memset(pixels + x, hex_byte(runs) & 0x3F, length);
        x += length;
    }
    return x == PANEL_COLUMNS;
}

bool remote_fetch_image(console_link *link, obc_image *image, GError **error)
{
    g_auto(GStrv) lines = link_ask(link, "rows", error);
    g_autofree uint8_t *pixels = g_malloc((size_t)PANEL_ROWS * PANEL_COLUMNS);
    for (size_t row = 0; row < PANEL_ROWS; row++) {
        if (!lines || !lines[row] || !unpack_row(lines[row], pixels + row * PANEL_COLUMNS))
            return obc_fail(error, "%s: row %zu of the picture arrived garbled", link->name, row);
    }
    image_from_panel_pixels(image, pixels);
    return true;
}
