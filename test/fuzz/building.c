#include <math.h>

#include "fuzz/target.h"
#include "host/style/load.h"
#include "input/assembly.h"
#include "input/bounds.h"
#include "input/sources.h"
#include "network/finish.h"
#include "network/gather.h"
#include "network/profiles.h"
#include "pack/level.h"
#include "terrain/resample.h"

enum { MOST_SIDE = 12 };

static const obc_box BOUNDS_UDEG = {{24940000, 60168000}, {24946000, 60172000}};
static map_style style;

static tag_classifier *new_classifier(void)
{
    GError *error = NULL;
    g_assert(style.name || style_load(&style, "../building.json", &error));
    return classifier_new(&style, "sv");
}

static void pack(shape_list *shapes, obc_box bounds_udeg)
{
    shape_list_place(shapes, bounds_udeg);
    generaliser *work = g_new(generaliser, 1);
    *work = (generaliser){.style = &style, .shapes = shapes, .jobs = 1};
    const style_level *level = &style.levels.items[0];
    const obcm_grid grid = level_grid(level, bounds_udeg);
    generalise_level(work, 0, grid);
    level_features features = level_encode(work, level, grid, bounds_udeg);
    level_features_clear(&features);
    generaliser_clear(work);
    g_free(work);
}

static void make_network(const map_input *input)
{
    road_draft draft = {0};
    road_network network = {0};
    network_gather(&draft, input);
    network_finish(&draft, input, &(height_store){0}, &network);
    road_network_clear(&network);
}

void fuzz_osm(fuzz_input input)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(tag_classifier) classifier = new_classifier();
    repair_log repairs = {0};
    char *name = (char *)fuzz_file(input, "input");
    map_input read;
    map_input_init(&read,
                   (input_settings){&name, 1, BOUNDS_UDEG, NULL, NULL, classifier, &repairs, 1,
                                    (char *[]){"de", NULL}},
                   NULL);
    if (sources_open(&read, &error)) {
        bounds_estimate(&read);
        if (sources_read_gis_files(&read, &error)) {
            bounds_settle(&read);
            assemble_sites(&read);
            assemble_objects(&read);
            make_network(&read);
            assemble_sea(&read);
            pack(&read.shapes, BOUNDS_UDEG);
        }
    }
    map_input_clear(&read);
    repair_log_clear(&repairs);
}

/* A line with the file's name, and then heights. No input is as long as a tile, so they are also
 * resampled as a small one. */
void fuzz_elevation(fuzz_input input)
{
    const uint8_t *end = memchr(input.bytes, '\n', input.size);
    if (!end)
        return;
    g_autoptr(GError) error = NULL;
    g_autofree char *name = g_strndup((const char *)input.bytes, (size_t)(end - input.bytes));
    const fuzz_input body = {end + 1, input.size - (size_t)(end + 1 - input.bytes)};
    tile_list tiles = {0};
    if (strchr(name, '/') || !elevation_is_input(name) ||
        !elevation_list(&tiles, name, NULL, &error)) {
        elevation_list_clear(&tiles);
        return;
    }
    const int32_t side = MIN((int32_t)sqrt((double)body.size / 2), MOST_SIDE);
    height_grid grid = {g_memdup2(body.bytes, body.size), side, side, tiles.items[0].box_udeg};
    if (side > 1) {
        const obc_box box = obc_box_grow(grid.box_udeg, -(int32_t)(input.size % 7) * 50000);
        g_autoptr(GEOSGeometry) area =
            GEOSGeom_createRectangle_r(geos(), box.min.x, box.min.y, box.max.x, box.max.y);
        g_autoptr(geos_index) coverage = GEOSPrepare_r(geos(), area);
        height_store store =
            height_store_new((obc_point){OBC_MAX_HEIGHT_STEP_ARCSEC, OBC_MAX_HEIGHT_STEP_ARCSEC});
        resample_tile(&store, &grid, coverage);
        height_store_add_levels(&store);
        height_store_clear(&store);
    }
    g_free(grid.heights_m);

    g_free(tiles.items[0].path);
    tiles.items[0].path = g_strdup(fuzz_file(body, "input"));
    g_assert(!elevation_read(&tiles.items[0], &grid, &error));
    elevation_list_clear(&tiles);
}

/* Whatever weights a file gives, a metre must cost something. */
void fuzz_profiles(fuzz_input input)
{
    g_autoptr(GError) error = NULL;
    obc_weights weights[OBC_PROFILE_COUNT];
    if (!profiles_load(weights, fuzz_file(input, "input.json"), &error))
        return;
    for (uint32_t i = 0; i < OBC_PROFILE_COUNT * OBC_WAY_CLASS_COUNT * OBC_GOING_COUNT; i++) {
        const obc_way way = {.passage = {OBC_PASSAGE_RIDDEN, OBC_PASSAGE_PUSHED},
                             .way_class = i / OBC_PROFILE_COUNT % OBC_WAY_CLASS_COUNT,
                             .going = (uint8_t)(i / OBC_PROFILE_COUNT / OBC_WAY_CLASS_COUNT),
                             .is_cycle_route = true};
        g_assert(obc_way_weight_pct(&weights[i % OBC_PROFILE_COUNT], &way, OBC_FORWARD) > 0);
    }
}
