/* A map above 4 GiB. It is the sample, with that many zeros put before its trees. */
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "board/kit.h"

#define GAP_BYTES (UINT64_C(1) << 32)

static uint64_t load(const uint8_t *at, size_t size)
{
    uint64_t value = 0;
    memcpy(&value, at, size);
    return value;
}

static void add_gap(uint8_t *field)
{
    memcpy(field, &(uint64_t){load(field, 8) + GAP_BYTES}, 8);
}

static void seal(uint8_t *field, const uint8_t *bytes, size_t size)
{
    memcpy(field, &(uint32_t){XXH32(bytes, size, 0)}, 4);
}

static void move_index(uint8_t *map, uint8_t *index, size_t size)
{
    uint64_t child = load(index + 13, 8);
    for (const uint8_t *entry = index + 21; entry + 6 <= index + size; entry += 6) {
        const size_t child_bytes = load(entry + 4, 2) & 0x7FFF;
        if (entry[5] & 0x80)
            move_index(map, map + child, child_bytes);
        child += child_bytes;
    }
    add_gap(index + 13);
    seal(index, index + 4, size - 4);
}

static void move_levels(uint8_t *map, uint8_t *table)
{
    for (size_t i = 0; i < 2 * load(table, 2); i++) {
        uint8_t *tree = table + 4 + i / 2 * load(table + 2, 2) + 6 + i % 2 * 18;
        const size_t root_bytes = load(tree + 16, 2);
        if (root_bytes > 0)
            move_index(map, map + load(tree, 8) + load(tree + 8, 8) - root_bytes, root_bytes);
        add_gap(tree);
    }
}

static void write_large_map(const char *from, const char *to)
{
    size_t size = 0;
    uint8_t *map = (uint8_t *)read_bytes(from, &size);
    uint8_t *header_end = map + 16 + (size_t)28 * map[5];
    size_t trees_at = 0;
    for (uint8_t *section = map + 16; section < header_end; section += 28) {
        uint8_t *bytes = map + load(section + 8, 8);
        if (memcmp(section, "LODS", 4) == 0) {
            move_levels(map, bytes);
            seal(section + 24, bytes, load(section + 16, 8));
        } else if (memcmp(section, "TREE", 4) == 0) {
            trees_at = (size_t)(bytes - map);
            add_gap(section + 16);
        } else if (trees_at != 0) {
            add_gap(section + 8);
        }
    }
    add_gap(map + 8);
    seal(header_end, map, (size_t)(header_end - map));
    write_bytes(to, map, trees_at);
    write_bytes("rest", map + trees_at, size - trees_at);
    run(format("truncate -s +4G %s && cat rest >>%s", to, to));
}

TEST(a_map_above_4_gib_draws_and_routes_at_its_far_end)
{
    run("mkdir card && obcm-build -q \"$ROOT\"/examples/helsinki.osm.pbf -o small.obcm");
    write_large_map("small.obcm", "card/large.obcm");
    card_write(CARD_EXFAT);
    write_text("cams.json", "{'defaults': {'color': 'device'}, 'cameras': [{" HERE
                            ", 'mpp': 1}, {" HERE ", 'mpp': 9}]}");
    run("obc-render -q --cam cams.json small.obcm -o desk && "
        "obc-board -q --cam cams.json card/large.obcm --card card.img -o board && obc-diff desk "
        "board");
    run("ends='--from 60.168,24.941 --to 60.176,24.951'; obc-route -q small.obcm $ends -o "
        "desk.obcr && "
        "obc-board --plan card/large.obcm --card card.img $ends -o board.obcr && "
        "cmp <(obcm-build --dump desk.obcr) <(obcm-build --dump board.obcr)");
    run("rm card.img card/large.obcm");
}
