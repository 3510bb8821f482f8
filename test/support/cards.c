/* mtools cannot write exFAT and tests cannot mount anything, so files are added to an empty exFAT
 * volume here. */
#include "support/cards.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/bytes.h"
#include "host/codec/image.h"

#define SBIN "PATH=$PATH:/usr/sbin:/sbin "

enum { SECTOR = 512, RECORD = 32, PARTITION_SECTOR = 2048 };

static void store(uint8_t *at, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        at[i] = (uint8_t)(value >> 8 * i);
}

static void write_fat32(bool is_fragmented)
{
    run(SBIN "mkfs.fat -F32 -s1 -C card.img 36000");
    /* Filling the volume and then deleting every other small file leaves only scattered free
     * clusters, so the files that are copied next become fragmented. */
    if (is_fragmented) {
        run("mkdir .fill && head -c $(($(cat card/*.* | wc -c) * 2 + 400000)) /dev/zero | "
            "split -b 3000 -a4 -d - .fill/ && mcopy -si card.img .fill ::");
        card_fill(1);
        run("mdel -i card.img '::.fill/*[02468]'");
    }
    run("export LC_ALL=C.UTF-8; find card -mindepth 1 -maxdepth 1 | sort | "
        "xargs -rd '\\n' -I{} mcopy -si card.img {} :: && " SBIN "fsck.fat -n card.img");
}

typedef struct {
    uint8_t *table;
    uint8_t *heap; /* as if it began with cluster 0 */
    size_t cluster_bytes;
    uint32_t cluster_count;
    uint8_t *bitmap;
    uint8_t *free_record;
} exfat;

static uint32_t take_cluster(exfat *volume, uint32_t from)
{
    for (uint32_t bit = (from - 2) % volume->cluster_count;;
         bit = (bit + 1) % volume->cluster_count) {
        if (!(volume->bitmap[bit / 8] >> bit % 8 & 1)) {
            volume->bitmap[bit / 8] |= (uint8_t)(1 << bit % 8);
            return bit + 2;
        }
    }
}

static uint32_t add_contents(exfat *volume, const char *bytes, size_t size, bool is_fragmented)
{
    uint32_t first = 0;
    for (uint32_t last = 0; size > 0;) {
        const bool jumps = is_fragmented && random_in(0, 2) == 0;
        const uint32_t cluster =
            take_cluster(volume, jumps ? (uint32_t)random_in(2, 1000000) : MAX(last, 2));
        const size_t piece = MIN(size, volume->cluster_bytes);
        /* Zeros are left out, so that the image of a sparse file is sparse too. */
        if (bytes[0] != 0 || memcmp(bytes, bytes + 1, piece - 1) != 0)
            memcpy(volume->heap + cluster * volume->cluster_bytes, bytes, piece);
        if (is_fragmented && last)
            store(volume->table + (size_t)4 * last, cluster, 4);
        if (is_fragmented)
            store(volume->table + (size_t)4 * cluster, UINT32_MAX, 4);
        first = first ? first : cluster;
        last = cluster;
        bytes += piece;
        size -= piece;
    }
    return first;
}

static uint16_t rotate_in(uint16_t sum, uint8_t byte)
{
    return (uint16_t)((uint16_t)(sum << 15 | sum >> 1) + byte);
}

static void add_file(exfat *volume, const char *name, bool is_fragmented)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(format("card/%s", name), false, NULL);
    const size_t size = g_mapped_file_get_length(file);
    const char *bytes = g_mapped_file_get_contents(file);
    glong length = 0;
    const gunichar2 *units = keep(g_utf8_to_utf16(name, -1, NULL, &length, NULL), g_free);
    uint8_t *set = volume->free_record;
    uint16_t hash = 0;
    for (glong i = 0; i < length; i++) {
        uint8_t *part = set + (2 + i / 15) * RECORD;
        const gunichar upper = g_unichar_toupper(units[i]);
        part[0] = 0xC1;
        store(part + 2 + i % 15 * 2, units[i], 2);
        hash = rotate_in(rotate_in(hash, (uint8_t)upper), (uint8_t)(upper >> 8));
    }
    set[0] = 0x85;
    set[1] = (uint8_t)(1 + (length + 14) / 15);
    set[4] = 0x20;
    store(set + 12, 0x5D9A6000, 4); /* The Sleuth Kit takes a file without a date for litter */
    set[RECORD] = 0xC0;
    set[RECORD + 1] = is_fragmented ? 1 : 3;
    set[RECORD + 3] = (uint8_t)length;
    store(set + RECORD + 4, hash, 2);
    store(set + RECORD + 8, size, 8);
    store(set + RECORD + 20, add_contents(volume, bytes, size, is_fragmented), 4);
    store(set + RECORD + 24, size, 8);
    volume->free_record += (size_t)(set[1] + 1) * RECORD;
    uint16_t sum = 0;
    for (const uint8_t *at = set; at < volume->free_record; at++)
        sum = at == set + 2 || at == set + 3 ? sum : rotate_in(sum, *at);
    store(set + 2, sum, 2);
}

static void write_exfat(bool is_fragmented)
{
    run("truncate -s $(($(du -sm --apparent-size card | cut -f1) / 100 * 110 + 16))M card.img "
        "&& " SBIN "mkfs.exfat -c 4K card.img");
    const int file = open("card.img", O_RDWR);
    const size_t size = (size_t)lseek(file, 0, SEEK_END);
    uint8_t *image = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    exfat volume = {
        .table = image + (size_t)obc_load_u32(image + 80) * SECTOR,
        .cluster_bytes = (size_t)SECTOR << image[109],
        .cluster_count = obc_load_u32(image + 92),
    };
    volume.heap = image + (size_t)obc_load_u32(image + 88) * SECTOR - 2 * volume.cluster_bytes;
    volume.free_record = volume.heap + obc_load_u32(image + 96) * volume.cluster_bytes;
    for (; volume.free_record[0] != 0; volume.free_record += RECORD) {
        if (volume.free_record[0] == 0x81)
            volume.bitmap =
                volume.heap + obc_load_u32(volume.free_record + 20) * volume.cluster_bytes;
    }
    require(volume.bitmap, "the volume has no bitmap");
    for (char **name =
             keep(g_strsplit(run("LC_ALL=C ls -A card"), "\n", 0), (GDestroyNotify)g_strfreev);
         *name && **name; name++)
        add_file(&volume, *name, is_fragmented);
    munmap(image, size);
    close(file);
    run(SBIN "fsck.exfat -n card.img");
}

void card_write(card_format kind)
{
    run("mkdir -p card && rm -rf card.img .fill");
    if (kind <= CARD_FAT32_FRAGMENTED)
        write_fat32(kind == CARD_FAT32_FRAGMENTED);
    else
        write_exfat(kind == CARD_EXFAT_FRAGMENTED);
}

void card_fill(int free_clusters)
{
    run(format("truncate -s $(($(mdir -i card.img | sed -n 's/bytes free//p' | tr -d ' ') - %d)) "
               ".big && mcopy -i card.img .big ::",
               SECTOR * free_clusters));
}

/* The GPT has an EFI partition first, as a Mac makes it. Its checksums are left out. */
void card_partition(partition_table table)
{
    uint8_t *front = keep(g_malloc0((size_t)PARTITION_SECTOR * SECTOR), g_free);
    front[446 + 4] = table == TABLE_GPT ? 0xEE : 0x0C;
    store(front + 446 + 8, table == TABLE_GPT ? 1 : PARTITION_SECTOR, 4);
    store(front + 510, 0xAA55, 2);
    if (table == TABLE_GPT) {
        uint8_t *entries = front + (size_t)2 * SECTOR;
        g_strlcpy((char *)front + SECTOR, "EFI PART", 9);
        store(front + SECTOR + 72, 2, 8);
        store(front + SECTOR + 84, 128, 4);
        store(entries, 0x11D2F81FC12A7328, 8);
        store(entries + 32, 40, 8);
        store(entries + 128, 0x4433B9E5EBD0A0A2, 8);
        store(entries + 136, 0xC79926B7B668C087, 8);
        store(entries + 160, PARTITION_SECTOR, 8);
    }
    write_bytes("front", front, (size_t)PARTITION_SECTOR * SECTOR);
    run("cat card.img >>front && mv front card.img");
}

GBytes *card_load(void)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new("card.img", true, NULL);
    return keep(g_mapped_file_get_bytes(file), (GDestroyNotify)g_bytes_unref);
}

/* Most of a card is zeros, which are left as holes. The old file may be the one that is mapped. */
void card_save(GBytes *image, const char *path)
{
    enum { PIECE = 1 << 16 };
    static const char zeros[PIECE];
    size_t size = 0;
    const char *bytes = g_bytes_get_data(image, &size);
    unlink(path);
    const int file = open(path, O_WRONLY | O_CREAT, 0644);
    require(ftruncate(file, (off_t)size) == 0, "cannot make %s", path);
    for (size_t at = 0; at < size; at += PIECE) {
        const size_t piece = MIN(PIECE, size - at);
        require(memcmp(bytes + at, zeros, piece) == 0 ||
                    pwrite(file, bytes + at, piece, (off_t)at) > 0,
                "cannot write %s", path);
    }
    close(file);
}

void card_check_and_copy(const char *path, card_format kind)
{
    const bool is_fat32 = kind <= CARD_FAT32_FRAGMENTED;
    const result checked =
        shell(format(SBIN "%s -n %s", is_fat32 ? "fsck.fat" : "fsck.exfat", path));
    /* fsck.fat mentions some faults without counting them. */
    g_auto(GStrv) lines = g_strsplit(checked.out, "\n", 0);
    require(checked.status == 0 && g_strv_length(lines) == 3, "fsck says: %s%s", checked.out,
            checked.err);
    run(format("rm -rf copied && mkdir copied && tsk_recover -a -f %s %s copied",
               is_fat32 ? "fat32" : "exfat", path));
}

void card_add_sample(void)
{
    run("mkdir -p card && obcm-build -q \"$ROOT\"/examples/helsinki.osm.pbf -o card/Helsinki.obcm "
        "&& "
        "obcm-build -q \"$ROOT\"/examples/ride.gpx -o 'card/Round the bay.obcr'");
}

char *nmea_sentence(const char *body)
{
    int sum = 0;
    for (const char *at = body; *at; at++)
        sum ^= *at;
    return format("$%s*%02X\r\n", body, sum);
}

char *nmea_timed_fix(double lat, double lon, double course_deg, double speed_m_s, int time_s)
{
    return nmea_sentence(format(
        "GNRMC,%02d%02d%02d.00,A,%02d%08.5f,%c,%03d%08.5f,%c,%.2f,%s,261226,,,A",
        12 + time_s / 3600, time_s / 60 % 60, time_s % 60, (int)fabs(lat), fmod(fabs(lat), 1) * 60,
        lat < 0 ? 'S' : 'N', (int)fabs(lon), fmod(fabs(lon), 1) * 60, lon < 0 ? 'W' : 'E',
        speed_m_s * 3600 / 1852, course_deg < 0 ? "" : format("%.1f", course_deg)));
}

char *nmea_fix(double lat, double lon, double course_deg)
{
    return nmea_timed_fix(lat, lon, course_deg, course_deg < 0 ? 0.05 : 5.1444, 0);
}

recorded_ride read_recording(const char *path)
{
    const result got = shell(format("gpsbabel -t -i garmin_fit -f %s -o gpx -F -", path));
    require(got.status == 0 && got.err[0] == '\0', "GPSBabel says: %s", got.err);
    recorded_ride ride = {0};
    double last[2] = {0};
    for (const char *at = got.out; (at = strstr(at, "<trkpt lat=\"")); ride.count++) {
        const double lat = g_ascii_strtod(strchr(at, '"') + 1, NULL) * G_PI / 180;
        const double lon = g_ascii_strtod(strstr(at, "lon=\"") + 5, NULL) * G_PI / 180;
        at = strstr(at, "<time>") + strlen("<time>");
        g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(format("%.20s", at), NULL);
        const int time_s = (int)(g_date_time_to_unix(time) - RIDE_START_S);
        if (ride.count == 0) {
            ride.first_s = time_s;
        } else {
            require(time_s > ride.last_s, "the time goes back at %d s", time_s);
            ride.longest_gap_s = MAX(ride.longest_gap_s, time_s - ride.last_s);
            ride.length_m += 6378137 * hypot(lat - last[0], (lon - last[1]) * cos(lat));
        }
        ride.last_s = time_s;
        last[0] = lat;
        last[1] = lon;
    }
    return ride;
}

static obc_image image_of(const uint8_t *pixels, int32_t height_px)
{
    obc_surface surface;
    obc_image image = {0};
    obc_surface_init(&surface, OBC_PIXELS_RGB222, (void *)pixels, 240, height_px);
    obc_image_from_surface(&image, &surface);
    return image;
}

const char *panel_hash(const uint8_t *pixels, int32_t height_px)
{
    g_auto(obc_image) image = image_of(pixels, height_px);
    return format("%016" G_GINT64_MODIFIER "x", obc_image_hash(&image));
}

void panel_save(const uint8_t *pixels, int32_t height_px, const char *path)
{
    g_auto(obc_image) image = image_of(pixels, height_px);
    g_autoptr(GBytes) png = obc_png_encode(&image);
    write_bytes(path, g_bytes_get_data(png, NULL), g_bytes_get_size(png));
}

void expect_on_panel(const uint8_t *pixels, int32_t height_px, const char *keys)
{
    write_text("cams.json",
               format("[{'name': 'expected', 'color': 'device', 'size': [240, %d], %s}]", height_px,
                      keys));
    run("obc-render -q --cam cams.json card/Helsinki.obcm");
    if (strstr(read_bytes("frames/manifest.json", &(size_t){0}), panel_hash(pixels, height_px)))
        return;
    panel_save(pixels, height_px, "panel.png");
    ck_abort_msg("the panel does not show %s", keys);
}
