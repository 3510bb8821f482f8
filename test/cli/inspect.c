#include "support/sketch.h"

static void build_small(void)
{
    sketch_begin("0 0 4 3");
    sketch_box("natural=water", 1, 1, 2, 2);
    sketch_way("highway=path", "0 0, 3 0.5, 3 3");
    sketch_build(PLAIN_STYLE);
}

TEST(info_gives_bounds_levels_and_layers)
{
    build_small();
    size_t size = 0;
    read_bytes("sketch.obcm", &size);
    const cJSON *info = parse_json(run("obcm-build --info sketch.obcm --json"));
    ck_assert_str_eq(keep(cJSON_PrintUnformatted(member(info, "bounds")), g_free),
                     "[0,0,0.004,0.003]");
    ck_assert(number(info, "bytes") == (double)size && number(info, "features") == 7);
    ck_assert(number(cJSON_GetArrayItem(member(info, "lods"), 1), "max_mpp") == 30);
    ck_assert(number(cJSON_GetArrayItem(member(info, "layers"), 2), "points") == 12);
    assert_has(run("obcm-build --info sketch.obcm"), "© OpenStreetMap contributors");
    refuse(2, "levels 0 to 2", "obcm-build --dump sketch.obcm --lod 3");
    refuse(1, "cannot write", "obcm-build --dump sketch.obcm >/dev/full");
}

TEST(check_notices_every_cut_and_every_flipped_bit)
{
    build_small();
    size_t size = 0;
    char *bytes = read_bytes("sketch.obcm", &size);
    ck_assert(passes_check(bytes, size));
    ck_assert(!passes_check(bytes, size + 1));
    for (size_t at = 0; at < size; at++) {
        require(!passes_check(bytes, at), "a cut at %zu", at);
        const char kept = bytes[at];
        bytes[at] = (char)(kept ^ 1 << at % 8);
        require(!passes_check(bytes, size), "a flip at %zu", at);
        bytes[at] = kept;
    }
}

TEST(a_layers_name_stays_text)
{
    write_text("style.json", "{'layers': [{'name': 'a\\'\\\\\\u001b', 'match': {}, 'geometry': "
                             "'line', 'color': '#000'}]}");
    sketch_begin(NULL);
    sketch_way("", "0 0, 1 1");
    sketch_build("--style style.json");
    ck_assert_uint_eq(dump_layer("sketch.obcm", "a\"\\\x1b").count, 1);
    assert_has(run("obcm-build --info sketch.obcm"), "a\"\\\\x1b");
}
