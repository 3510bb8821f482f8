#include "sim/sim.h"

#include "app/app.h"
#include "base/color.h"
#include "base/ground.h"
#include "base/phrase.h"
#include "display/memory_panel.h"
#include "obcm/map.h"
#include "obcm/route.h"
#include "sim/cyclist.h"
#include "sim/file_card.h"

enum { PIXEL_COUNT = APP_WIDTH_PX * APP_HEIGHT_PX, TEXT_BYTES = 400, TINT = 0xFF5500 };

_Static_assert(SIM_TICK_MS <= APP_TICK_MS, "the application is woken in time");

static struct {
    app device;
    file_card card;
    cyclist rider;
    uint32_t km_h;
    uint32_t epoch_s;
    uint64_t now_ms;
    bool is_starting;
    bool skips_welcome;
    uint32_t wanted_id; /* of the file to go to once the device has started, or 0 */
    struct {
        uint32_t id;
        obc_status status;
    } damage[CARD_SLOT_SPARE];
    bool is_tinted;
    bool has_news;
    bool has_pushed; /* in this step */
    bool was_sent[APP_HEIGHT_PX];
    obc_frame panel;
    uint8_t panel_pixels[PIXEL_COUNT];
    uint8_t picture[PIXEL_COUNT][4];
    char credit[TEXT_BYTES];
    char counters[TEXT_BYTES];
    char captions[TEXT_BYTES];
    char status[TEXT_BYTES];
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
                                       file_card_driver(&sim.card),
                                       poll_panel,
                                       write_console,
                                       now_us,
                                       NULL});
    sim.is_starting = true;
}

/* Looks into a file of the card, which need not be open in the device. */
static obc_status find_bounds(card_slot slot, obc_storage file, obc_box *bounds_udeg)
{
    static union {
        obcm_map map;
        obcr_file route;
    } trial;
    static uint8_t cache[OBCM_MIN_CACHE_BYTES];
    const obc_status status = slot == CARD_SLOT_MAP
                                  ? obcm_open(&trial.map, file, cache, sizeof cache)
                                  : obcr_open(&trial.route, file, cache, sizeof cache);
    *bounds_udeg = slot == CARD_SLOT_MAP ? trial.map.scene.bounds : trial.route.route.bounds;
    return status;
}

obc_status sim_insert(uint32_t id, card_slot slot, obc_storage file, const char *name)
{
    obc_box bounds_udeg;
    const obc_status status = find_bounds(slot, file, &bounds_udeg);
    if (status == OBC_OK)
        file_card_put(&sim.card, id, slot, file, name);
    return status;
}

void sim_remove(uint32_t id)
{
    file_card_remove(&sim.card, id);
    sim.device.next_card_check_us = 0;
}

/* Finds the newest route on a map, or the newest map under a route. */
static const card_file *find_partner(const card_file *file)
{
    const card_slot slot = catalog_slot_for(&file->entry);
    obc_box own;
    find_bounds(slot, file->storage, &own);
    for (size_t i = sim.card.files.count; i-- > 0;) {
        const card_file *other = &sim.card.files.items[i];
        obc_box bounds;
        if (catalog_slot_for(&other->entry) != slot &&
            find_bounds(catalog_slot_for(&other->entry), other->storage, &bounds) == OBC_OK &&
            obc_box_touches(obc_box_near(bounds, own), own))
            return other;
    }
    return NULL;
}

/* The hosts show the map's credit and the buttons themselves, so there is no need to wait. */
bool sim_go_to(uint32_t id)
{
    const card_file *file = file_card_find(&sim.card, id);
    sim_restart();
    sim.skips_welcome = true;
    sim.wanted_id = id;
    return file && (catalog_slot_for(&file->entry) == CARD_SLOT_MAP || find_partner(file));
}

uint32_t sim_file_in_use(card_slot slot)
{
    const computer *bike = &sim.device.bike;
    if (slot == CARD_SLOT_MAP)
        return computer_has_map(bike) ? (uint32_t)bike->files.map_entry.path_id : 0;
    return bike->files.route.is_open ? (uint32_t)bike->chosen.route_path_id : 0;
}

/* Among several maps, the device opens one only for a rider who is on it. */
static void go_to_wanted(void)
{
    const card_file *file = file_card_find(&sim.card, sim.wanted_id);
    if (!file)
        return;
    const bool is_map = catalog_slot_for(&file->entry) == CARD_SLOT_MAP;
    const card_file *route = is_map ? find_partner(file) : file;
    obc_box bounds;
    app_take_route(&sim.device, route ? &route->entry : NULL);
    sim.rider.is_placed = false;
    if (!route && sim.device.bike.files.map_count > 1 &&
        find_bounds(CARD_SLOT_MAP, file->storage, &bounds) == OBC_OK)
        cyclist_place(&sim.rider, (obc_point){obc_longitude_near(obc_box_centre(bounds).x, 0),
                                              obc_box_centre(bounds).y});
}

static void finish_starting(void)
{
    obc_point start_udeg;
    app_step(&sim.device); /* which reads the card */
    if (sim.skips_welcome)
        sim_take_pointer(0, 0, 0);
    if (file_card_find(&sim.card, sim.wanted_id))
        go_to_wanted();
    if (obc_route_locate(navigation_route(&sim.device.bike), 0, &start_udeg) == OBC_OK)
        cyclist_place(&sim.rider, start_udeg);
    sim.is_starting = sim.skips_welcome = false;
    sim.wanted_id = 0;
}

void sim_set_epoch(uint32_t time_s)
{
    sim.epoch_s = time_s;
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

void sim_take_click(int32_t x_px, int32_t y_px)
{
    obc_point at_udeg;
    if (!app_position_at(&sim.device, (obc_point){x_px, y_px}, &at_udeg))
        return;
    if (sim.rider.is_placed)
        app_take_goal(&sim.device, at_udeg);
    else
        cyclist_place(&sim.rider, at_udeg);
}

void sim_go_astray(void)
{
    cyclist_go_astray(&sim.rider);
}

void sim_set_speed(uint32_t km_h)
{
    sim.km_h = km_h < SIM_MAX_SPEED_KM_H ? km_h : SIM_MAX_SPEED_KM_H;
    sim.has_news = true;
}

void sim_set_tint(bool is_tinted)
{
    sim.is_tinted = is_tinted;
    sim.has_news = true;
}

static void note_damage(card_slot slot, const obc_faults *faults)
{
    if (sim.damage[slot].id != sim_file_in_use(slot) || sim.damage[slot].status == OBC_OK) {
        sim.damage[slot].id = sim_file_in_use(slot);
        sim.damage[slot].status = obc_faults_status(faults);
    }
}

bool sim_step(uint64_t now_ms)
{
    app *device = &sim.device;
    const uint32_t frames_before = device->frames_drawn;
    sim.now_ms = now_ms;
    sim.has_pushed = false;
    if (sim.is_starting)
        finish_starting();

    /* The rider waits for the opening screen to go. */
    gps_fix fix;
    if (cyclist_next_fix(&sim.rider, &device->bike, device->welcome_ends_us != 0 ? 0 : sim.km_h,
                         now_ms, &fix)) {
        fix.time_s = sim.epoch_s + (uint32_t)(now_ms / 1000);
        app_take_fix(device, &fix);
    }
    app_step(device);

    const bool has_drawn = device->frames_drawn != frames_before;
    if (has_drawn) {
        note_damage(CARD_SLOT_MAP, &device->last_frame.stats.faults);
        note_damage(CARD_SLOT_ROUTE, &device->last_frame.stats.route_faults);
    }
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
        {"Ridden, m", device->bike.ride.totals.distance_cm / 100},
        {"Speed, km/h", sim.km_h},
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

const char *sim_captions(void)
{
    const captions words = app_captions(&sim.device);
    obc_phrase text = obc_phrase_in(sim.captions, sizeof sim.captions);
    for (size_t i = 0; i < APP_BUTTON_COUNT; i++) {
        obc_phrase_add(&text, i > 0 ? "\n" : "");
        obc_phrase_add(&text, words.press[i] ? words.press[i] : "");
        obc_phrase_add_char(&text, '\t');
        obc_phrase_add(&text, words.hold[i] ? words.hold[i] : "");
    }
    return sim.captions;
}

const char *sim_status(void)
{
    const obc_guidance guidance = guide_guidance(&sim.device.bike.lead);
    const char *notice = view_notice(&sim.device.seen);
    obc_phrase text = obc_phrase_in(sim.status, sizeof sim.status);
    if (!sim.rider.is_placed)
        obc_phrase_add(&text, "Click the map to put the rider there");
    else if (guidance.state == OBC_GUIDE_NO_ROUTE)
        obc_phrase_add(&text, "Click the map to plan a ride there");
    else if (guidance.state == OBC_GUIDE_ARRIVED)
        obc_phrase_add(&text, "Arrived");
    else
        obc_phrase_add(&text, notice                                  ? notice
                              : guidance.state == OBC_GUIDE_OFF_ROUTE ? "Off the route"
                                                                      : "On the route");
    return sim.status;
}

const char *sim_credit(void)
{
    static uint32_t map_id;
    if (sim_file_in_use(CARD_SLOT_MAP) != map_id) {
        map_id = sim_file_in_use(CARD_SLOT_MAP);
        obcm_credit(map_id != 0 ? sim.device.bike.files.map : NULL, sim.credit, sizeof sim.credit);
    }
    return sim.credit;
}

obc_status sim_damage(card_slot slot)
{
    return sim.damage[slot].id == sim_file_in_use(slot) ? sim.damage[slot].status : OBC_OK;
}

static const written_file *latest_ride(void)
{
    static const written_file none;
    for (size_t i = sim.card.written.count; i-- > 0;) {
        if (sim.card.written.items[i]->is_in_folder)
            return sim.card.written.items[i];
    }
    return &none;
}

const char *sim_ride_name(void)
{
    return latest_ride()->name;
}

const uint8_t *sim_ride_bytes(void)
{
    return latest_ride()->bytes.items;
}

size_t sim_ride_size(void)
{
    return latest_ride()->bytes.count;
}
