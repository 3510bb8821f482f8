#include "app/app.h"
#include "display/memory_panel.h"
#include "drivers/fat_walk.h"
#include "drivers/fat_write.h"
#include "fuzz/target.h"
#include "sim/file_card.h"

enum { RECORD_BYTES = 4 + FAT_SECTOR_BYTES, MOST_RECORDS = 200, MOST_FILES = 24, MOST_LINES = 6 };

/* The disk is all zero, but for records of a sector's number and its bytes. A write adds one. */
static bool read_disk(void *context, uint64_t offset, void *buffer, uint32_t size)
{
    const GByteArray *disk = context;
    uint8_t *bytes = memset(buffer, 0, size);
    for (size_t at = 0; at < disk->len; at += RECORD_BYTES) {
        const uint64_t start = (uint64_t)obc_load_u32(disk->data + at) * FAT_SECTOR_BYTES;
        const uint64_t from = MAX(start, offset);
        const uint64_t to = MIN(start + FAT_SECTOR_BYTES, offset + size);
        if (from < to)
            memcpy(bytes + (from - offset), disk->data + at + 4 + (from - start), to - from);
    }
    return true;
}

static card_status write_disk(void *context, uint64_t offset, const uint8_t *sector)
{
    GByteArray *disk = context;
    const uint32_t number = GUINT32_TO_LE((uint32_t)(offset / FAT_SECTOR_BYTES));
    g_assert(offset % FAT_SECTOR_BYTES == 0 && offset > 0);
    if (disk->len > MOST_RECORDS * RECORD_BYTES)
        return CARD_ABSENT;
    g_byte_array_append(disk, (const uint8_t *)&number, sizeof number);
    g_byte_array_append(disk, sector, FAT_SECTOR_BYTES);
    return CARD_OK;
}

static void record_on(fat_volume *volume)
{
    static const uint8_t bytes[CARD_MOST_ADDED_BYTES];
    fat_writer writer;
    fat_writer_start(&writer, volume);
    for (uint32_t i = 0; i < 3; i++)
        fat_write(&writer, &(card_change){"rides", "a.fit", i == 0, 0, {{i * 400, bytes, 500}}});
}

void fuzz_fat(fuzz_input input)
{
    fat_volume volume;
    fat_walk walk;
    g_autoptr(GByteArray) disk = g_byte_array_append(
        g_byte_array_new(), input.bytes, (guint)(input.size - input.size % RECORD_BYTES));
    if (fat_mount(&volume, (fat_disk){read_disk, write_disk, disk}) != CARD_OK)
        return;
    record_on(&volume);
    fat_walk_start(&walk, &volume);
    card_entry entry;
    for (card_status status = CARD_OK, count = 0; status != CARD_END && count < MOST_FILES;
         count++) {
        status = fat_walk_next(&walk, &entry);
        if (status != CARD_OK)
            continue;
        g_assert(strlen(entry.stem) < sizeof entry.stem &&
                 strlen(entry.ending) < sizeof entry.ending);
        fat_file file;
        fat_run runs[3];
        uint8_t bytes[700];
        fat_file_open(&file, &volume, entry.place, entry.size_bytes, runs, G_N_ELEMENTS(runs));
        for (uint64_t part = 0; part < 8; part++)
            fat_file_read(&file, MIN(entry.size_bytes, 1 << 20) * (part * 5 % 8) / 8, bytes,
                          sizeof bytes);
    }
}

static app device;
static uint64_t clock_us;

static panel_state poll_panel(void)
{
    return PANEL_IDLE;
}

static void write_console(const char *text, uint32_t size)
{
    g_assert(!memchr(text, '\033', size));
}

static uint64_t now_us(void)
{
    return clock_us += 100000;
}

static void start_device(void)
{
    static const char *const names[] = {"../tiny.obcm", "../ride.obcr"};
    static fuzz_input files[G_N_ELEMENTS(names)];
    static file_card card;
    static uint8_t pixels[sizeof device.pixels];
    static obc_frame panel;
    file_card_clear(&card);
    for (card_slot slot = CARD_SLOT_MAP; slot < G_N_ELEMENTS(names); slot++) {
        g_assert(files[slot].bytes || g_file_get_contents(names[slot], (char **)&files[slot].bytes,
                                                          &files[slot].size, NULL));
        file_card_put(&card, slot + 1, slot, fuzz_storage(&files[slot]), "file");
    }
    memset(&device, 0, sizeof device);
    clock_us = 0;
    obc_surface_init(&panel, OBC_PIXELS_RGB222, pixels, APP_WIDTH_PX, APP_HEIGHT_PX);
    app_start(&device, &(app_port){obc_memory_panel_presenter(&panel), file_card_driver(&card),
                                   poll_panel, write_console, now_us, NULL});
    computer_check_card(&device.bike);
}

/* The fixes go on to the application, which draws where they have led. */
void fuzz_nmea(fuzz_input input)
{
    nmea_parser parser = {0};
    uint8_t sum = 0;
    bool has_fix = false;
    for (size_t i = 0; i < input.size; i++) {
        /* A # stands for the right checksum. */
        char text[4] = {(char)input.bytes[i]};
        if (text[0] == '#')
            g_snprintf(text, sizeof text, "*%02X", sum);
        sum = text[0] == '$' ? 0 : sum ^ input.bytes[i];
        for (size_t j = 0; j == 0 || text[j]; j++) {
            gps_fix fix;
            if (nmea_take(&parser, (uint8_t)text[j], &fix) != NMEA_FIX || !fix.is_valid)
                continue;
            g_assert(obc_magnitude(fix.position_udeg.x) <= 180000000 &&
                     obc_magnitude(fix.position_udeg.y) <= 90000000);
            if (!has_fix)
                start_device();
            has_fix = true;
            app_take_fix(&device, &fix);
        }
    }
    if (has_fix)
        app_step(&device);
}

void fuzz_console(fuzz_input input)
{
    start_device();
    for (size_t i = 0, lines = 0; i < input.size && lines < MOST_LINES; i++) {
        app_take_console_byte(&device, input.bytes[i]);
        for (lines += !app_is_listening(&device); !app_is_listening(&device);)
            app_step(&device);
    }
}
