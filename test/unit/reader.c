#include "base/bytes.h"
#include "base/checksum.h"
#include "geometry/cut.h"
#include "obcm/chunk.h"
#include "obcm/tree.h"
#include "pack/chunks.h"
#include "support/drawing.h"

static obc_camera over_helsinki(const frame *target, float mpp)
{
    return camera_at(60.17, 24.944, mpp, 20, target);
}

static void store_u32(uint8_t *at, uint32_t value)
{
    for (size_t i = 0; i < 4; i++)
        at[i] = (uint8_t)(value >> 8 * i);
}

static void reseal_header(test_map *loaded, uint32_t header_bytes)
{
    store_u32(loaded->storage.bytes + header_bytes - 4,
              obc_checksum(loaded->storage.bytes, header_bytes - 4, 0));
}

static void reseal_block(test_map *loaded, obcm_block block)
{
    uint8_t *bytes = loaded->storage.bytes + block.offset;
    store_u32(bytes, obc_checksum(bytes + 4, block.size - 4, 0));
}

TEST(any_cache_gives_the_same_frame_and_a_warm_one_reads_nothing)
{
    test_map *loaded = map_of_sample();
    frame roomy = frame_new(240, 320);
    frame cramped = frame_new(240, 320);
    const obc_camera camera = over_helsinki(&roomy, 0.5F);
    draw(&roomy, &loaded->map.scene, camera, OBC_MODE_BUDGET);
    const obcm_counters cold = loaded->map.cache.counters;
    ck_assert_uint_eq(cold.bytes_read % 512, 0);
    ck_assert_uint_lt(cold.bytes_read, loaded->map.levels[roomy.stats.lod].trees[0].size / 2);
    draw(&roomy, &loaded->map.scene, camera, OBC_MODE_BUDGET);
    ck_assert_uint_eq(loaded->map.cache.counters.reads, cold.reads);

    map_reopen(loaded, OBCM_MIN_CACHE_BYTES);
    draw(&cramped, &loaded->map.scene, camera, OBC_MODE_BUDGET);
    ck_assert_uint_gt(loaded->map.cache.counters.reads, cold.reads);
    ck_assert_uint_eq(count_differences(&roomy, &cramped), 0);
}

TEST(a_scan_a_little_larger_than_the_cache_mostly_hits)
{
    test_map *loaded = map_of_sample();
    frame seen = frame_new(1600, 1600);
    const uint64_t level_bytes = loaded->map.levels[loaded->map.scene.lod_count - 1].trees[0].size;
    map_reopen(loaded, (uint32_t)(level_bytes * 9 / 10));
    loaded->map.scene.visit_labels = NULL;
    for (size_t i = 0; i < 3; i++) {
        loaded->map.cache.counters = (obcm_counters){0};
        draw(&seen, &loaded->map.scene, over_helsinki(&seen, 1.2F), OBC_MODE_BUDGET);
    }
    const obcm_counters last = loaded->map.cache.counters;
    ck_assert_uint_gt(last.reads, 0);
    ck_assert_uint_lt(last.reads, last.chunks_visited / 2);
}

/* The checksums are made to fit, so that the damage reaches the parsers. */
TEST(any_bytes_in_a_block_are_safe)
{
    test_map *loaded = map_of_sample();
    frame seen = frame_new(120, 160);
    const obc_camera camera = over_helsinki(&seen, 1.2F);
    draw(&seen, &loaded->map.scene, camera, OBC_MODE_BUDGET);
    const obcm_cache_bank used = loaded->map.cache.first_bank;
    obc_faults total = {0};
    for (int32_t round = 0; round < 3000; round++) {
        const obcm_cache_entry entry = used.entries[random_in(0, (int32_t)used.count - 1)];
        uint8_t *bytes = loaded->storage.bytes + entry.offset;
        g_autofree uint8_t *before = g_memdup2(bytes, entry.size);
        for (int32_t i = random_in(1, 6); i > 0; i--)
            bytes[random_in(4, round % 4 ? entry.size - 1 : MIN(entry.size - 1, 24))] =
                (uint8_t)random_in(0, 255);
        reseal_block(loaded, (obcm_block){entry.offset, entry.size});
        obcm_cache_clear(&loaded->map.cache);
        draw(&seen, &loaded->map.scene, camera, OBC_MODE_COMPLETE);
        obc_faults_count(&total, seen.status);
        memcpy(bytes, before, entry.size);
    }
    ck_assert_uint_gt(total.malformed_features, 500);
    ck_assert_uint_gt(total.structural_failures, 50);
    ck_assert_uint_eq(total.read_failures, 0);
}

TEST(any_bytes_in_the_tables_are_safe)
{
    test_map *loaded = map_of_sample();
    frame seen = frame_new(60, 80);
    const uint32_t header_bytes = loaded->map.header.header_bytes;
    const uint8_t *pristine = keep(g_memdup2(loaded->storage.bytes, loaded->storage.size), g_free);
    size_t refusals = 0;
    for (int32_t round = 0; round < 3000; round++) {
        memcpy(loaded->storage.bytes, pristine, loaded->storage.size);
        const uint32_t index = (uint32_t)random_in(OBCM_SECTION_INFO, OBCM_SECTION_STYLES);
        const obcm_section table = obcm_header_section(pristine, index);
        for (size_t i = 0; i < 3; i++)
            loaded->storage.bytes[table.offset + (size_t)random_in(0, (int32_t)table.size - 1)] =
                (uint8_t)random_in(0, 255);
        store_u32(loaded->storage.bytes + OBCM_HEADER_BYTES +
                      (size_t)index * OBCM_DIRECTORY_ENTRY_BYTES + 24,
                  obcm_section_checksum(0, loaded->storage.bytes + table.offset, table.size));
        reseal_header(loaded, header_bytes);
        if (map_reopen(loaded, OBCM_CACHE_BYTES) != OBC_OK) {
            refusals++;
            continue;
        }
        draw(&seen, &loaded->map.scene, over_helsinki(&seen, (float)random_in(1, 200) / 10),
             OBC_MODE_COMPLETE);
        require(seen.status != OBC_ERR_ARGUMENT, "round %d opened, but cannot be drawn", round);
    }
    ck_assert(refusals > 500 && refusals < 2900);
}

TEST(an_index_that_points_to_itself_ends_the_walk)
{
    test_map *loaded = map_of_sample();
    const obcm_tree *level = loaded->map.levels[loaded->map.scene.lod_count - 1].trees;
    const obcm_block root = {level->offset + level->size - level->root_bytes, level->root_bytes};
    uint8_t *bytes = loaded->storage.bytes + root.offset;
    store_u32(bytes + 13, (uint32_t)root.offset);
    store_u32(bytes + 21, 0xFFFF0000);
    bytes[25] = (uint8_t)root.size;
    bytes[26] = (uint8_t)((root.size | OBCM_ENTRY_IS_INDEX) >> 8);
    reseal_block(loaded, root);
    frame seen = frame_new(240, 320);
    draw(&seen, &loaded->map.scene, over_helsinki(&seen, 1), OBC_MODE_BUDGET);
    ck_assert_uint_eq(seen.stats.faults.structural_failures, 1);
}

TEST(unknown_sections_are_skipped_only_if_they_allow_it)
{
    test_map *loaded = map_of_sample();
    const uint32_t header_bytes = loaded->map.header.header_bytes;
    uint8_t *entry = loaded->storage.bytes + OBCM_HEADER_BYTES +
                     (size_t)OBCM_SECTION_CREDIT * OBCM_DIRECTORY_ENTRY_BYTES;
    store_u32(entry, OBCM_TAG('N', 'E', 'W', '!'));
    ck_assert_int_eq(map_reopen(loaded, OBCM_CACHE_BYTES), OBC_ERR_STRUCTURE);
    reseal_header(loaded, header_bytes);
    ck_assert_int_eq(map_reopen(loaded, OBCM_CACHE_BYTES), OBC_OK);
    entry[4] = 0;
    reseal_header(loaded, header_bytes);
    ck_assert_int_eq(map_reopen(loaded, OBCM_CACHE_BYTES), OBC_ERR_VERSION);
}

static void count_touching(void *context, const obc_candidate *candidate)
{
    const obc_region *region = ((void **)context)[0];
    *(size_t *)((void **)context)[1] += obc_region_touches(region, candidate->box);
}

TEST(the_walk_finds_what_a_scan_of_everything_does)
{
    const obc_scene *scene = &map_of_sample()->map.scene;
    for (int32_t round = 0; round < 300; round++) {
        const obc_point corner = {random_in(scene->bounds.min.x, scene->bounds.max.x),
                                  random_in(scene->bounds.min.y, scene->bounds.max.y)};
        obc_region region =
            obc_region_from_box(obc_box_grow((obc_box){corner, corner}, random_in(0, 2000)));
        const uint32_t lod = (uint32_t)random_in(0, (int32_t)scene->lod_count - 1);
        size_t found[2] = {0};
        obc_faults faults = {0};
        scene->visit(scene->source,
                     &(obc_query){lod, region, count_touching, (void *[]){&region, &found[0]}},
                     &faults);
        scene->visit(scene->source,
                     &(obc_query){lod, obc_region_from_box(obc_box_grow(scene->bounds, 1 << 24)),
                                  count_touching, (void *[]){&region, &found[1]}},
                     &faults);
        ck_assert_uint_eq(found[0], found[1]);
    }
}

TEST(looking_ahead_leaves_most_frames_of_a_ride_nothing_to_read)
{
    test_map *loaded = map_of_sample();
    obc_renderer *renderer = keep(g_new(obc_renderer, 1), g_free);
    frame seen = frame_new(240, 320);
    size_t busy_frames[2] = {0};
    for (size_t prefetches = 0; prefetches < 2; prefetches++) {
        obc_camera previous = {0};
        obcm_cache_clear(&loaded->map.cache);
        for (int32_t step = 0; step < 150; step++) {
            const obc_camera camera = camera_at(60.166 + step * 4.5e-5, 24.944, 1, 20, &seen);
            loaded->map.cache.counters = (obcm_counters){0};
            obc_render(renderer, &loaded->map.scene, &camera, OBC_MODE_BUDGET, &seen.surface);
            if (prefetches)
                obc_render_read_ahead(renderer, &previous, loaded->map.cache.counters.bytes_read);
            previous = camera;
            busy_frames[prefetches] += loaded->map.cache.counters.reads > 0;
        }
    }
    ck_assert_uint_gt(busy_frames[0], 20);
    ck_assert_uint_le(busy_frames[1], 12);
}

TEST(a_feature_of_any_size_comes_back_from_its_chunk)
{
    obc_point points[CUT_MAX_POINTS];
    uint8_t marks[CUT_MAX_POINTS];
    obc_point decoded[CUT_MAX_POINTS];
    uint8_t decoded_marks[CUT_MAX_POINTS];
    test_map *loaded = map_of_sample();
    loaded->map.levels[0].grid = (obcm_grid){1, 0};
    for (int32_t round = 0; round < 3000; round++) {
        const obc_point reach = {(1 << random_in(0, OBCM_MAX_SIDE_BITS)) - 1,
                                 (1 << random_in(0, 19)) - 1};
        const int32_t stride = 1 << random_in(0, OBCM_MAX_SIDE_BITS);
        const uint32_t count = (uint32_t)random_in(1, round % 4 ? 9 : CUT_MAX_POINTS);
        obc_point at = {random_in(0, reach.x), random_in(0, reach.y)};
        for (uint32_t i = 0; i < count; i++) {
            at = (obc_point){obc_clamp(at.x + random_in(-stride, stride), 0, reach.x),
                             obc_clamp(at.y + random_in(-stride, stride), 0, reach.y)};
            points[i] = (obc_point){at.x - 5000, at.y - 70000};
            marks[i] = (uint8_t)((random_in(0, 9) ? 0 : random_in(1, 3)) | (i + 1 == count));
        }
        const uint32_t along_udeg = round % 3 ? 0 : (uint32_t)random_in(0, 1 << 30);
        byte_list body = {0};
        byte_list block = {0};
        chunk_list chunks = {0};
        packed_feature packed =
            feature_encode((obc_path){points, marks, count}, along_udeg, NULL, &body);
        packed.body = body.items;
        chunks_plan(&packed, 1, OBCM_SECTOR_BYTES, &chunks);
        chunk_encode(chunks.items, &block);
        memcpy(loaded->storage.bytes, block.items, block.count);
        obcm_cache_clear(&loaded->map.cache);

        obcm_chunk chunk;
        obcm_feature feature;
        obc_geometry geometry = {decoded, decoded_marks, CUT_MAX_POINTS, 0, 0};
        require(obcm_chunk_open(&chunk, &loaded->map.cache, loaded->map.levels[0].grid,
                                (obcm_block){0, (uint32_t)block.count}) == OBC_OK &&
                    obcm_chunk_next(&chunk, &feature) == OBC_OK &&
                    obcm_feature_decode(&chunk, &feature, &geometry, &(obc_cursor){0}) == OBC_OK &&
                    !obcm_chunk_has_more(&chunk) && geometry.count == count &&
                    geometry.along_udeg == along_udeg,
                "round %d", round);
        for (uint32_t i = 0; i < count; i++)
            require(decoded[i].x == 2 * points[i].x && decoded[i].y == points[i].y &&
                        decoded_marks[i] == marks[i],
                    "round %d, point %u", round, i);
        vec_free(&body);
        vec_free(&block);
        vec_free(&chunks);
    }
}
