#include "sim/sim.h"

#include "app/app.h"
#include "base/color.h"
#include "base/ground.h"
#include "base/phrase.h"
#include "display/memory_panel.h"
#include "obcm/map.h"
#include "sim/file_card.h"
#include "sim/replay.h"

enum { PIXEL_COUNT = APP_WIDTH_PX * APP_HEIGHT_PX, TEXT_BYTES = 400, TINT = 0xFF5500 };

_Static_assert(SIM_TICK_MS <= APP_TICK_MS, "the application is woken in time");

static struct {
    app device;
    file_card card;
    replay ride;
    uint64_t now_ms;
    obc_box bounds_udeg; /* of the map */
    obc_status damage;
    bool skips_welcome;
    bool is_tinted;
    bool has_news;
    bool has_pushed; /* in this step */
    bool was_sent[APP_HEIGHT_PX];
    obc_frame panel;
    uint8_t panel_pixels[PIXEL_COUNT];
    uint8_t picture[PIXEL_COUNT][4];
    char credit[TEXT_BYTES];
    char counters[TEXT_BYTES];
} sim;

static bool push_rows(void *context, const obc_push *push)
{
    if (!sim.has_pushed)
        __builtin_memset(sim.was_sent, 0, sizeof sim.was_sent);
    sim.has_pushed = true;
    for (obc_row_span span = {0, 0}; obc_push_next_span(push, &span);)
        __builtin_memset(sim.was_sent + span.first_row, true, (size_t)span.row_count);
    return obc_memory_panel_presenter(context).push(context, push);
}

static panel_state poll_panel(void)
{
    return PANEL_IDLE;
}

static void write_console(const char *text, uint32_t size)
{
    (void)text;
    (void)size;
}

static uint64_t now_us(void)
{
    return sim.now_ms * 1000;
}

void sim_restart(void)
{
    __builtin_memset(&sim.device, 0, sizeof sim.device);
    obc_surface_init(&sim.panel, OBC_PIXELS_RGB222, sim.panel_pixels, APP_WIDTH_PX, APP_HEIGHT_PX);
    app_start(&sim.device, &(app_port){{push_rows, &sim.panel},
                                       file_card_reader(&sim.card),
                                       poll_panel,
                                       write_console,
                                       now_us,
                                       NULL});
    replay_start(&sim.ride, sim.card.files[CARD_SLOT_ROUTE]);
}

/* The hosts show the map's credit and the buttons themselves, so there is no need to wait. */
static void start_afresh(void)
{
    sim_restart();
    sim.skips_welcome = true;
    sim.damage = OBC_OK;
}

obc_status sim_insert_map(obc_storage file, const char *name)
{
    static obcm_map trial;
    static uint8_t cache[OBCM_MIN_CACHE_BYTES];
    const obc_status status = obcm_open(&trial, file, cache, sizeof cache);
    if (status != OBC_OK)
        return status;
    obcm_credit(&trial, sim.credit, sizeof sim.credit);
    sim.bounds_udeg = trial.scene.bounds;
    file_card_put(&sim.card, CARD_SLOT_MAP, file, name);
    if (!sim_route_is_on_map())
        file_card_put(&sim.card, CARD_SLOT_ROUTE, (obc_storage){0}, "");
    start_afresh();
    return OBC_OK;
}

obc_status sim_insert_route(obc_storage file, const char *name)
{
    static obcr_file trial;
    static uint8_t cache[OBCR_MIN_CACHE_BYTES];
    const obc_status status = obcr_open(&trial, file, cache, sizeof cache);
    if (status != OBC_OK)
        return status;
    file_card_put(&sim.card, CARD_SLOT_ROUTE, file, name);
    start_afresh();
    return OBC_OK;
}

void sim_take_button(uint32_t button, bool is_down, uint64_t at_ms)
{
    app_take_button(&sim.device, button, is_down, at_ms * 1000);
}

void sim_take_pointer(int32_t right_px, int32_t down_px, int32_t closer)
{
    const int32_t most = OBC_MAX_FRAME_SIDE_PX;
    app_take_pointer(&sim.device,
                     (obc_point){obc_clamp(right_px, -most, most), obc_clamp(down_px, -most, most)},
                     obc_clamp(closer, -most, most));
}

void sim_set_speed(uint32_t km_h)
{
    sim.ride.km_h = km_h < SIM_MAX_SPEED_KM_H ? km_h : SIM_MAX_SPEED_KM_H;
    sim.has_news = true;
}

void sim_set_tint(bool is_tinted)
{
    sim.is_tinted = is_tinted;
    sim.has_news = true;
}

bool sim_step(uint64_t now_ms)
{
    app *device = &sim.device;
    const uint32_t frames_before = device->frames_drawn;
    sim.now_ms = now_ms;
    sim.has_pushed = false;
    if (frames_before == 0)
        app_step(device); /* which reads the card */
    if (sim.skips_welcome)
        sim_take_pointer(0, 0, 0);
    sim.skips_welcome = false;

    gps_fix fix;
    if (replay_next_fix(&sim.ride, now_ms, &fix))
        app_take_fix(device, &fix);
    app_step(device);

    const obc_faults faults =
        obc_faults_sum(device->last_frame.stats.faults, device->last_frame.stats.route_faults);
    if (sim.damage == OBC_OK)
        sim.damage = obc_faults_status(&faults);
    const bool has_drawn = device->frames_drawn != frames_before;
    if (has_drawn && !sim.has_pushed)
        __builtin_memset(sim.was_sent, 0, sizeof sim.was_sent);
    const bool has_news = sim.has_news || sim.has_pushed || has_drawn;
    sim.has_news = false;
    return has_news;
}

const uint8_t *sim_picture(void)
{
    for (size_t i = 0; i < PIXEL_COUNT; i++) {
        obc_rgb888 color = obc_rgb888_from_222(sim.panel_pixels[i]);
        if (sim.is_tinted && sim.was_sent[i / APP_WIDTH_PX])
            color = (color >> 1 & 0x7F7F7FU) + (TINT >> 1 & 0x7F7F7FU);
        sim.picture[i][0] = (uint8_t)(color >> 16);
        sim.picture[i][1] = (uint8_t)(color >> 8);
        sim.picture[i][2] = (uint8_t)color;
        sim.picture[i][3] = UINT8_MAX;
    }
    return (const uint8_t *)sim.picture;
}

const char *sim_counters(void)
{
    const app *device = &sim.device;
    const obc_render_stats *stats = &device->last_frame.stats;
    const struct {
        const char *name;
        uint32_t value;
    } counters[] = {
        {"Frame", device->frames_drawn},
        {"Level", stats->lod},
        {"Features", stats->features_drawn},
        {"Dropped", stats->features_dropped},
        {"Points", stats->points_drawn},
        {"Labels", stats->labels_drawn},
        {"Bytes read", (uint32_t)device->last_frame.map_reads.bytes_read},
        {"Rows sent", device->display.rows_sent},
        {"Ridden, m", device->trip.follower.progress_cm / 100},
        {"Speed, km/h", sim.ride.km_h},
    };
    obc_phrase text = obc_phrase_in(sim.counters, sizeof sim.counters);
    for (size_t i = 0; i < sizeof counters / sizeof *counters; i++) {
        obc_phrase_add(&text, i > 0 ? "\n" : "");
        obc_phrase_add(&text, counters[i].name);
        obc_phrase_add_char(&text, '\t');
        obc_phrase_add_number(&text, counters[i].value);
    }
    return sim.counters;
}

const char *sim_credit(void)
{
    return sim.credit;
}

bool sim_has_route(void)
{
    return sim.ride.has_route;
}

bool sim_route_is_on_map(void)
{
    return sim.ride.has_route &&
           obc_box_touches(obc_box_near(sim.ride.file.route.bounds, sim.bounds_udeg),
                           sim.bounds_udeg);
}

obc_status sim_damage(void)
{
    return sim.damage;
}
