/* mtools cannot write exFAT and tests cannot mount anything, so files are added to an empty exFAT
 * volume here. */
#include "support/cards.h"

#include "base/bytes.h"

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
    if (is_fragmented)
        run("mkdir .fill && head -c $(($(cat card/*.* | wc -c) * 2 + 400000)) /dev/zero | "
            "split -b 3000 -a4 -d - .fill/ && mcopy -si card.img .fill :: && "
            "head -c $(($(mdir -i card.img | sed -n 's/bytes free//p' | tr -d ' ') - 512)) "
            "/dev/zero >big && "
            "mcopy -i card.img big ::.fill/big && mdel -i card.img '::.fill/*[02468]'");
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
    size_t size = 0;
    const char *bytes = read_bytes(format("card/%s", name), &size);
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
    run("truncate -s 16M card.img && " SBIN "mkfs.exfat -c 4K card.img");
    size_t size = 0;
    uint8_t *image = (uint8_t *)read_bytes("card.img", &size);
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
    write_bytes("card.img", image, size);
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

char *nmea_fix(double lat, double lon, double course_deg)
{
    return nmea_sentence(format("GNRMC,120000.00,A,%02d%08.5f,%c,%03d%08.5f,%c,%s,261226,,,A",
                                (int)fabs(lat), fmod(fabs(lat), 1) * 60, lat < 0 ? 'S' : 'N',
                                (int)fabs(lon), fmod(fabs(lon), 1) * 60, lon < 0 ? 'W' : 'E',
                                course_deg < 0 ? "0.1," : format("10.0,%.1f", course_deg)));
}
