#include "terrain/height_store.h"

#include <errno.h>
#include <unistd.h>

#include "memory/spill.h"

enum { SIDE = OBC_PATCH_CELLS, INDEX_BITS = 17, INDEX_BIAS = 1 << 15, LEAST_TOP_CELLS = 4 };

static int32_t floor_divide(int32_t value, int32_t divisor)
{
    return (value < 0 ? value - divisor + 1 : value) / divisor;
}

/* Even at one arc second, an index of longitude fits 17 bits and one of latitude 15. */
static void *key_of(obc_point index)
{
    return GUINT_TO_POINTER((uint32_t)(index.y + INDEX_BIAS / 2) << INDEX_BITS |
                            (uint32_t)(index.x + INDEX_BIAS));
}

static obc_point index_of(const void *key)
{
    const uint32_t bits = GPOINTER_TO_UINT(key);
    return (obc_point){(int32_t)(bits % (1U << INDEX_BITS)) - INDEX_BIAS,
                       (int32_t)(bits >> INDEX_BITS) - INDEX_BIAS / 2};
}

height_store height_store_new(obc_point step_arcsec)
{
    height_store store = {.step_arcsec = step_arcsec,
                          .lowest_m = OBC_HIGHEST_M,
                          .highest_m = OBC_LOWEST_M,
                          .file = spill_open_file()};
    store.error_number = store.file < 0 ? errno : 0;
    for (size_t level = 0; level < OBC_MAX_HEIGHT_LEVELS; level++)
        store.places[level] = g_hash_table_new(NULL, NULL);
    return store;
}

void height_store_clear(height_store *store)
{
    if (store->places[0] && store->file >= 0)
        close(store->file);
    for (size_t level = 0; level < OBC_MAX_HEIGHT_LEVELS; level++)
        g_clear_pointer(&store->places[level], g_hash_table_unref);
}

/* Places are counted from 1, so that 0 can mean none. */
static off_t offset_of(size_t place)
{
    return (off_t)((place - 1) * sizeof(height_square));
}

static bool note_transfer(height_store *store, ssize_t bytes)
{
    if (bytes != sizeof(height_square) && store->error_number == 0)
        store->error_number = bytes < 0 ? errno : ENOSPC;
    return bytes == sizeof(height_square);
}

void height_store_read(height_store *store, uint32_t level, obc_point first, int32_t side,
                       int16_t *heights_m)
{
    for (int32_t i = 0; i < side * side; i++)
        heights_m[i] = OBC_VOID_M;
    for (int32_t row = floor_divide(first.y, SIDE); row * SIDE < first.y + side; row++) {
        for (int32_t column = floor_divide(first.x, SIDE); column * SIDE < first.x + side;
             column++) {
            const size_t place = GPOINTER_TO_SIZE(
                g_hash_table_lookup(store->places[level], key_of((obc_point){column, row})));
            height_square square;
            if (place == 0 ||
                !note_transfer(store, pread(store->file, &square, sizeof square, offset_of(place))))
                continue;
            const int32_t left = MAX(first.x, column * SIDE);
            const size_t count = (size_t)(MIN(first.x + side, (column + 1) * SIDE) - left);
            for (int32_t y = MAX(first.y, row * SIDE); y < MIN(first.y + side, (row + 1) * SIDE);
                 y++)
                memcpy(&heights_m[(y - first.y) * side + left - first.x],
                       &square.heights_m[y - row * SIDE][left - column * SIDE],
                       count * sizeof *heights_m);
        }
    }
}

void height_store_write(height_store *store, uint32_t level, obc_point index,
                        const height_square *square)
{
    bool has_heights = false;
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        const int32_t height_m = square->heights_m[i / SIDE][i % SIDE];
        if (height_m == OBC_VOID_M)
            continue;
        has_heights = true;
        store->lowest_m = MIN(store->lowest_m, height_m);
        store->highest_m = MAX(store->highest_m, height_m);
    }
    if (!has_heights)
        return;
    size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(store->places[level], key_of(index)));
    if (place == 0)
        g_hash_table_insert(store->places[level], key_of(index),
                            GSIZE_TO_POINTER(place = ++store->square_count));
    store->level_count = MAX(store->level_count, level + 1);
    note_transfer(store, pwrite(store->file, square, sizeof *square, offset_of(place)));
}

point_list height_store_list(const height_store *store, uint32_t level)
{
    point_list indexes = {0};
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, store->places[level]);
    for (void *key = NULL; g_hash_table_iter_next(&entries, &key, NULL);)
        vec_push(&indexes, index_of(key));
    points_sort_unique(&indexes);
    return indexes;
}

void height_store_block(height_store *store, uint32_t level, obc_point index,
                        obc_height_block *block)
{
    int16_t heights_m[OBC_PATCH_SIDE * OBC_PATCH_SIDE];
    height_store_read(store, level, (obc_point){index.x * SIDE - 1, index.y * SIDE - 1},
                      OBC_PATCH_SIDE, heights_m);
    memcpy(block->heights_m, heights_m, sizeof heights_m);
    obc_height_block_measure(block);
}

/* Each sample is the mean of the finer one at its place and the eight around that, weighted 1, 2, 1
 * on each axis. It is void only if they all are, so that coarse levels still reach the map's edge.
 */
static void add_coarser_square(height_store *store, uint32_t level, obc_point index)
{
    enum { FINE_SIDE = 2 * SIDE + 1 };
    int16_t fine[FINE_SIDE * FINE_SIDE];
    height_square square;
    height_store_read(store, level - 1, (obc_point){index.x * 2 * SIDE - 1, index.y * 2 * SIDE - 1},
                      FINE_SIDE, fine);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        int32_t sum_m = 0;
        int32_t weights = 0;
        for (int32_t j = 0; j < 9; j++) {
            const int32_t height_m =
                fine[(i / SIDE * 2 + j / 3) * FINE_SIDE + i % SIDE * 2 + j % 3];
            const int32_t weight = height_m == OBC_VOID_M ? 0 : (1 + j / 3 % 2) * (1 + j % 3 % 2);
            sum_m += weight * height_m;
            weights += weight;
        }
        square.heights_m[i / SIDE][i % SIDE] =
            (int16_t)(weights > 0 ? floor_divide(sum_m + weights / 2, weights) : OBC_VOID_M);
    }
    height_store_write(store, level, index, &square);
}

void height_store_add_levels(height_store *store)
{
    point_list indexes = height_store_list(store, 0);
    const obc_box all = path_box((path){indexes.items, indexes.count});
    const int32_t cells =
        indexes.count > 0 ? (MAX(all.max.x - all.min.x, all.max.y - all.min.y) + 1) * SIDE : 0;
    for (uint32_t level = 1; level < OBC_MAX_HEIGHT_LEVELS && cells >> level >= LEAST_TOP_CELLS;
         level++) {
        /* A square's last samples are also near the first of the next coarser square. */
        point_list coarser = {0};
        for (size_t i = 0; i < 4 * indexes.count; i++) {
            const obc_point at = indexes.items[i / 4];
            vec_push(&coarser, (obc_point){(at.x + (int32_t)(i % 2)) >> 1,
                                           (at.y + (int32_t)(i / 2 % 2)) >> 1});
        }
        points_sort_unique(&coarser);
        for (size_t i = 0; i < coarser.count; i++)
            add_coarser_square(store, level, coarser.items[i]);
        vec_free(&coarser);
        vec_free(&indexes);
        indexes = height_store_list(store, level);
    }
    vec_free(&indexes);
}

bool height_store_check(const height_store *store, GError **error)
{
    return store->error_number == 0 ||
           obc_fail(
               error,
               "cannot keep the heights in a temporary file: %s; set TMPDIR to a folder with room",
               g_strerror(store->error_number));
}
