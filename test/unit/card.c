/* The SD and FAT drivers, on volumes that Debian's tools made or checked. */
#include "base/bytes.h"
#include "unit/slot.h"

enum { FILE_BYTES = 1500000 };

static uint8_t *contents;
static card_driver card;

static void make_card(card_format kind)
{
    contents = keep(g_malloc(FILE_BYTES), g_free);
    for (size_t i = 0; i < FILE_BYTES; i++)
        contents[i] = (uint8_t)random_in(0, 255);
    run("mkdir -p card");
    write_bytes("card/A long name, with spaces.obcm", contents, FILE_BYTES);
    card_write(kind);
}

static obc_storage open_first(void)
{
    card_entry entry;
    ck_assert_int_eq(card.mount(card.context), CARD_OK);
    ck_assert_int_eq(card.list(card.context, true, &entry), CARD_OK);
    return card.open(card.context, CARD_SLOT_MAP, &entry);
}

static bool reads_right(obc_storage file, int32_t offset, int32_t size)
{
    static uint8_t got[FILE_BYTES];
    if (!file.read(file.context, (uint64_t)offset, got, (uint32_t)size))
        return false;
    require(memcmp(got, contents + offset, (size_t)size) == 0, "%d bytes at %d differ", size,
            offset);
    return true;
}

static void read_at_random(obc_storage file, int count)
{
    while (count-- > 0)
        require(reads_right(file, random_in(0, FILE_BYTES - 5000), random_in(0, 5000)),
                "a read failed");
}

static const char *listing(void)
{
    const char *names = "";
    card_entry entry;
    card_status status = card.mount(card.context);
    for (bool from_start = true; status != CARD_END; from_start = false) {
        status = card.list(card.context, from_start, &entry);
        if (status == CARD_OK)
            names = format("%s%s|%s;", names, entry.stem, entry.ending);
    }
    return names;
}

static const struct {
    card_format volume;
    int table; /* -1 for none */
    sd_card_kind kind;
} CARDS[] = {
    {CARD_FAT32, -1, SD_CARD_HIGH_CAPACITY},
    {CARD_FAT32, TABLE_GPT, SD_CARD_VERSION_1},
    {CARD_FAT32_FRAGMENTED, TABLE_MBR, SD_CARD_STANDARD},
    {CARD_EXFAT, TABLE_MBR, SD_CARD_HIGH_CAPACITY},
    {CARD_EXFAT_FRAGMENTED, -1, SD_CARD_HIGH_CAPACITY},
    {CARD_EXFAT_FRAGMENTED, TABLE_GPT, SD_CARD_STANDARD},
};

TEST_EACH(any_range_of_a_file_reads_right, CARDS)
{
    make_card(CARDS[_i].volume);
    if (CARDS[_i].table >= 0)
        card_partition((partition_table)CARDS[_i].table);
    slot_card.kind = CARDS[_i].kind;
    card = slot_open();
    const obc_storage file = open_first();
    ck_assert_uint_eq(file.size_bytes, FILE_BYTES);
    read_at_random(file, 300);
    ck_assert(reads_right(file, 0, FILE_BYTES));
    ck_assert(!reads_right(file, FILE_BYTES - 1, 2));
}

static const card_format CHAINED[] = {CARD_FAT32, CARD_FAT32_FRAGMENTED, CARD_EXFAT_FRAGMENTED};

TEST_EACH(a_seek_does_not_walk_the_chain_again, CHAINED)
{
    make_card(CHAINED[_i]);
    card = slot_open();
    const obc_storage file = open_first();
    ck_assert(reads_right(file, FILE_BYTES - 1, 1));
    const uint32_t first_walk = slot_card.read_commands;
    ck_assert_uint_gt(first_walk, 25);

    for (int i = 0; i < 100; i++)
        ck_assert(reads_right(file, random_in(0, FILE_BYTES - 1), 1));
    /* A file in more pieces than are remembered walks a few links. */
    ck_assert_uint_le(slot_card.read_commands - first_walk, CHAINED[_i] == CARD_FAT32 ? 100 : 220);
}

TEST(adjacent_sectors_take_one_command)
{
    make_card(CARD_EXFAT);
    card = slot_open();
    const obc_storage file = open_first();
    const uint32_t before = slot_card.read_commands;
    ck_assert(reads_right(file, 100, 50000));
    ck_assert_uint_eq(slot_card.read_commands - before, 1);
}

static const card_format FORMATS[] = {CARD_FAT32, CARD_EXFAT};

TEST_EACH(names_are_whole_and_litter_is_passed_over, FORMATS)
{
    run("mkdir card && cd card && for name in ._Zürich.obcm .DS_Store ALPS.OBCM Zürich.obcm "
        "ride.gpx "
        "'v1.2 of a rather long name for a map.obcm' Βόλος.obcr; do echo >\"$name\"; done");
    card_write(FORMATS[_i]);
    card = slot_open();
    ck_assert_str_eq(
        listing(),
        "ALPS|obcm;Zürich|obcm;ride|gpx;v1.2 of a rather long name for a map|obcm;Βόλος|obcr;");
}

TEST(folders_are_searched_but_not_hidden_ones)
{
    run("mkdir -p card/maps/alps card/.Trashes card/hidden && cd card && "
        "echo | tee maps/alps/a.obcm .Trashes/b.obcm hidden/c.obcm z.obcr");
    card_write(CARD_FAT32);
    run("mattrib -i card.img +h ::hidden");
    card = slot_open();
    ck_assert_str_eq(listing(), "a|obcm;z|obcr;");
}

TEST(a_block_that_is_garbled_on_the_wire_is_read_again)
{
    make_card(CARD_FAT32);
    slot_card.corrupts_every = 3;
    card = slot_open();
    const obc_storage file = open_first();
    read_at_random(file, 100);
    slot_card.corrupts_every = 1;
    ck_assert(!reads_right(file, 0, 4096));
}

static const sd_card_fault FAULTS[] = {SD_CARD_NEVER_READY, SD_CARD_HOLDS_LINE_LOW,
                                       SD_CARD_SENDS_NO_DATA};

TEST_EACH(a_card_that_does_not_answer_is_given_up_within_two_seconds, FAULTS)
{
    card_write(CARD_FAT32);
    card = slot_open();
    slot_card.fault = FAULTS[_i];
    ck_assert_int_eq(card.mount(card.context), CARD_ABSENT);
    ck_assert_uint_lt(slot_now_us, 2000000);
    slot_card.fault = SD_CARD_SOUND;
    ck_assert_int_eq(card.mount(card.context), CARD_OK);
}

TEST(a_card_that_was_out_is_not_read_until_it_is_mounted)
{
    make_card(CARD_FAT32);
    card = slot_open();
    const obc_storage file = open_first();
    sd_card_insert(&slot_card, card_load());
    ck_assert(!reads_right(file, 9000, 100));
    ck_assert(!card.is_still_in(card.context));
    ck_assert(reads_right(open_first(), 9000, 100));
}

static const char *const OTHERS[] = {"truncate -s 8M card.img",
                                     "PATH=$PATH:/usr/sbin mkfs.fat -F16 -C card.img 20000"};

TEST_EACH(other_volumes_are_not_misread, OTHERS)
{
    run(OTHERS[_i]);
    card = slot_open();
    ck_assert_int_eq(card.mount(card.context), CARD_UNKNOWN_FORMAT);
}

/* Where the boot sector, the table and the root folder start. */
static void find_structures(const uint8_t *boot, bool is_exfat, size_t *offsets)
{
    offsets[0] = 0;
    offsets[1] = (size_t)512 * (is_exfat ? obc_load_u32(boot + 80) : obc_load_u16(boot + 14));
    offsets[2] = is_exfat ? (size_t)512 * obc_load_u32(boot + 88) +
                                (size_t)4096 * (obc_load_u32(boot + 96) - 2)
                          : offsets[1] + (size_t)1024 * obc_load_u32(boot + 36);
}

static const card_format DAMAGED[] = {CARD_FAT32, CARD_EXFAT_FRAGMENTED};

TEST_EACH(damage_to_a_volume_never_hangs_the_driver, DAMAGED)
{
    make_card(DAMAGED[_i]);
    card = slot_open();
    uint8_t *image = (uint8_t *)g_bytes_get_data(slot_card.image, NULL);
    size_t structures[3];
    find_structures(image, DAMAGED[_i] != CARD_FAT32, structures);
    int noticed = 0;
    for (int i = 0; i < 1500; i++) {
        uint8_t *byte = image + structures[i % 3] + random_in(0, i % 3 == 0 ? 112 : 255);
        const uint8_t sound = *byte;
        *byte = (uint8_t)(i % 2 ? random_in(0, 255) : random_in(0, 6));
        const uint64_t start_us = slot_now_us;
        card_entry entry;
        uint8_t got[600];
        bool is_read =
            card.mount(card.context) == CARD_OK && card.list(card.context, true, &entry) == CARD_OK;
        if (is_read) {
            const obc_storage file = card.open(card.context, CARD_SLOT_MAP, &entry);
            is_read = file.read(file.context, 100000, got, sizeof got);
        }
        noticed += !is_read;
        require(slot_now_us - start_us < 5000000, "damage %d took too long", i);
        *byte = sound;
    }
    ck_assert_int_gt(noticed, 50);
}
