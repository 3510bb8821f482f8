/* Fails each read of a frame in turn, once and for good. */
#include "base/checksum.h"
#include "support/drawing.h"
#include "upstream/adapter.h"

/* A scene in front of another, which notes what was last decoded whole or shows only that. */
typedef struct {
    obc_scene scene;
    const obc_scene *inner;
    GHashTable *whole;
    bool is_filtering;
    const obc_query *query;
} witness;

static void pass_on(void *context, const obc_candidate *candidate)
{
    const witness *seen = context;
    if (!seen->is_filtering || g_hash_table_contains(seen->whole, &candidate->token))
        seen->query->found(seen->query->context, candidate);
}

static void visit(void *source, const obc_query *query, obc_faults *faults)
{
    witness *seen = source;
    seen->query = query;
    if (!seen->is_filtering)
        g_hash_table_remove_all(seen->whole);
    seen->inner->visit(seen->inner->source, &(obc_query){query->lod, query->region, pass_on, seen},
                       faults);
}

static obc_status decode(void *source, uint32_t lod, obc_token token, obc_geometry *geometry)
{
    const witness *seen = source;
    const obc_status status = seen->inner->decode(seen->inner->source, lod, token, geometry);
    if (status == OBC_OK)
        g_hash_table_add(seen->whole, g_memdup2(&token, sizeof token));
    return status;
}

static bool read_storage(void *context, uint64_t offset, void *buffer, uint32_t size)
{
    const obc_storage *storage = &((const test_map *)context)->map.cache.storage;
    return storage->read(storage->context, offset, buffer, size);
}

static const obc_scene *open_upstream(test_map *loaded)
{
    run("obcm-build -q $ROOT/examples/helsinki.osm.pbf --format upstream-19 -o theirs.obcm");
    loaded->storage.bytes = (uint8_t *)read_bytes("theirs.obcm", &loaded->storage.size);
    upstream_map *map = keep(g_new(upstream_map, 1), g_free);
    ck_assert_int_eq(upstream_open(map, (obc_storage){read_storage, loaded, loaded->storage.size}),
                     OBC_OK);
    return &map->scene;
}

/* The large frames overflow the budget, and have too many reads to try them all. */
static const struct {
    int32_t side_px;
    obc_render_mode mode;
    bool is_upstream;
    uint32_t stride;
} SWEEPS[] = {{280, OBC_MODE_BUDGET, false, 1},
              {1100, OBC_MODE_BUDGET, false, 17},
              {1100, OBC_MODE_COMPLETE, false, 47},
              {280, OBC_MODE_BUDGET, true, 1}};

TEST_EACH(a_failed_read_is_counted_and_leaves_only_whole_features, SWEEPS)
{
    test_map *loaded = map_of_sample();
    map_reopen(loaded, OBCM_MIN_CACHE_BYTES);
    const obc_scene *inner = SWEEPS[_i].is_upstream ? open_upstream(loaded) : &loaded->map.scene;
    witness seen = {*inner, inner,
                    keep(g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
                         (GDestroyNotify)g_hash_table_unref),
                    false, NULL};
    seen.scene.source = &seen;
    seen.scene.visit = visit;
    seen.scene.decode = decode;
    seen.scene.visit_labels = NULL;

    frame good = frame_new(SWEEPS[_i].side_px, SWEEPS[_i].side_px);
    frame hurt = frame_new(good.width, good.height);
    frame rest = frame_new(good.width, good.height);
    const obc_camera camera = camera_at(60.17, 24.944, 1.2F, 20, &good);
    loaded->storage.reads = 0;
    draw(&good, &seen.scene, camera, SWEEPS[_i].mode);
    ck_assert_int_eq(good.stats.walks > 1, SWEEPS[_i].stride > 1);

    const uint32_t reads = loaded->storage.reads;
    for (uint32_t round = 0; round < 2 * reads; round += SWEEPS[_i].stride) {
        obcm_cache_clear(&loaded->map.cache);
        loaded->storage.reads = 0;
        loaded->storage.fail_from = round / 2;
        loaded->storage.fail_to = round % 2 ? UINT32_MAX : round / 2 + 1;
        draw(&hurt, &seen.scene, camera, SWEEPS[_i].mode);
        const obc_faults faults = hurt.stats.faults;
        require(hurt.status == OBC_ERR_READ &&
                    faults.structural_failures + faults.malformed_features == 0,
                "round %u", round);

        loaded->storage.fail_to = 0;
        seen.is_filtering = true;
        draw(&rest, &seen.scene, camera, SWEEPS[_i].mode);
        require(count_differences(&hurt, &rest) == 0 || count_differences(&hurt, &good) == 0,
                "round %u drew part of a feature", round);
        seen.is_filtering = false;
        draw(&rest, &seen.scene, camera, SWEEPS[_i].mode);
        require(rest.status == OBC_OK && count_differences(&good, &rest) == 0,
                "round %u left a trace", round);
    }
}

TEST(a_failed_read_leaves_only_whole_labels)
{
    test_map *loaded = map_of_sample();
    map_reopen(loaded, OBCM_MIN_CACHE_BYTES);
    obc_renderer *renderer = keep(g_new(obc_renderer, 1), g_free);
    frame hurt = frame_new(240, 320);
    const obc_camera camera = camera_at(60.17, 24.944, 2, 20, &hurt);
    GHashTable *pictures = keep(g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
    obc_overlay overlay;
    obc_overlay_init(&overlay);
    for (uint32_t read = 0;; read++) {
        loaded->storage.fail_to = 0;
        obc_render_begin(renderer, &loaded->map.scene, &camera, OBC_MODE_BUDGET);
        obc_render_draw(renderer, &hurt.surface);
        obcm_cache_clear(&loaded->map.cache);
        loaded->storage.reads = 0;
        loaded->storage.fail_from = read;
        loaded->storage.fail_to = UINT32_MAX;
        if (obc_overlay_draw(renderer, &overlay, &hurt.surface) == OBC_OK)
            break;
        /* Labels come in one order, so their number decides the picture. */
        void *count = GUINT_TO_POINTER(renderer->stats.labels_drawn);
        void *picture = GUINT_TO_POINTER(
            obc_checksum((const uint8_t *)hurt.pixels, sizeof *hurt.pixels * 240 * 320, 0));
        require(!g_hash_table_contains(pictures, count) ||
                    g_hash_table_lookup(pictures, count) == picture,
                "read %u", read);
        g_hash_table_insert(pictures, count, picture);
    }
    ck_assert_uint_ge(g_hash_table_size(pictures), 3);
}
