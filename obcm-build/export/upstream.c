#include "export/upstream.h"

#include <math.h>

#include "base/ground.h"
#include "export/level.h"
#include "export/places.h"
#include "export/styles.h"
#include "host/os/progress.h"
#include "pack/level.h"

enum {
    PROFILE_NAME_BYTES = 12,
    PROFILE_WEIGHTS = 40,
    PLAIN_WEIGHT = 16,
    EARLY_READERS_CATEGORIES = 9
};

bool upstream_prepare_style(map_style *style, GError **error)
{
    upstream_styles styles;
    const bool fits = upstream_styles_make(&styles, style, error);
    upstream_styles_clear(&styles);
    return fits && upstream_add_place_layers(style, error);
}

/* Room is left for the table of levels, which is filled in once their positions are known. */
static feature_tally put_levels(const map_content *content, const upstream_styles *styles,
                                byte_list *file)
{
    const map_style *style = content->style;
    const size_t start = file->count;
    feature_tally tally = {0};
    byte_list table = {0};
    generaliser work = {
        .style = style, .shapes = content->shapes, .jobs = content->jobs, .spill = content->spill};
    put_filler(file, style->levels.count * UPSTREAM_LOD_BYTES);
    for (size_t lod = 0; lod < style->levels.count; lod++) {
        const style_level *level = &style->levels.items[lod];
        const obcm_grid grid = level_grid(level, content->bounds_udeg);
        obc_progress_stage("packing", MAP_WRITE_SHARE / (double)style->levels.count);
        generalise_level(&work, lod, grid);
        quadtree tree =
            upstream_level(&work, level, grid, content->bounds_udeg, styles->ids[lod], &tally);
        put_f32(&table, lod == 0 ? INFINITY : (float)level->max_mpp);
        const uint32_t chunk_count = quadtree_put(&tree, true, file, &table);
        put_uint(&table, UPSTREAM_CHUNK_BYTES, 2);
        put_uint(&table, chunk_count, 4);
    }
    generaliser_clear(&work);
    put_back(file, start, &table);
    return tally;
}

/* Upstream's reader needs a routing graph, even one with no nodes. An empty one is the same in both
 * versions. */
static void put_navigation(byte_list *file)
{
    static const char *const profiles[] = {"Road", "Gravel", "MTB", "Touring"};
    const size_t table_units =
        (file->count + UPSTREAM_NAVIGATION_BYTES + UNIT_BYTES - 1) / UNIT_BYTES;
    const size_t end_units =
        table_units +
        (G_N_ELEMENTS(profiles) * UPSTREAM_PROFILE_BYTES + UNIT_BYTES - 1) / UNIT_BYTES;
    put_uint(file, end_units, 4); /* the nodes */
    put_zeros(file, 8);
    put_uint(file, end_units, 4); /* the edges */
    put_zeros(file, 4);
    put_uint(file, UPSTREAM_NAVIGATION_CHUNK_BYTES, 2);
    put_uint(file, table_units, 4);
    put_uint(file, G_N_ELEMENTS(profiles), 1);
    put_zeros(file, 1);           /* in version 20, a lower bound on the width of a microdegree */
    put_uint(file, end_units, 4); /* the index for snapping to them */
    put_zeros(file, 8);
    put_alignment(file);
    for (size_t i = 0; i < G_N_ELEMENTS(profiles); i++) {
        vec_append(file, profiles[i], strlen(profiles[i]));
        put_filler(file, PROFILE_NAME_BYTES - strlen(profiles[i]));
        for (size_t j = 0; j < PROFILE_WEIGHTS; j++)
            put_uint(file, PLAIN_WEIGHT, 1);
        put_zeros(file, UPSTREAM_PROFILE_BYTES - PROFILE_NAME_BYTES - PROFILE_WEIGHTS);
    }
}

static void warn_of(size_t count, const char *noun, const char *cause)
{
    g_autofree char *text = obc_count_text(count, noun);
    if (count > 0)
        obc_warn("upstream's format cannot hold %s: %s", text, cause);
}

static void tell_losses(const map_content *content, uint8_t version, const upstream_styles *styles,
                        feature_tally features, place_tally places)
{
    obc_progress_finish();
    obc_note("Upstream's format cannot hold street names, icons, bridges, tunnels, exact widths "
             "and dashes, or checksums");
    if (styles->left_out->len > 0)
        obc_note("Nor arrows, offsets or patterns, so these layers are left out: %s",
                 styles->left_out->str);
    if (content->attribution[0])
        obc_note("Nor the data's credit, which has to go with the map: %s", content->attribution);
    obc_note("The map has no routing graph, so the device cannot plan a way on it");
    if (version < UPSTREAM_NEWEST_VERSION && places.category_count > EARLY_READERS_CATEGORIES)
        obc_note("Early firmware refuses its %zu kinds of place; for that, use a style that shows "
                 "no restaurants",
                 places.category_count);
    warn_of(features.left_out, "feature", "too many meet within a metre");
    warn_of(places.crowded, "place", "more than eight of a kind lie within a metre");
    warn_of(places.nameless, "place",
            "peaks and settlements need names in Latin letters; --lang may find one");
}

bool upstream_write(const map_content *content, uint8_t version, FILE *file, map_totals *totals,
                    GError **error)
{
    const obc_box bounds = content->bounds_udeg;
    if (bounds.max.x > OBC_HALF_TURN_UDEG)
        return obc_fail(
            error,
            "upstream's format cannot cross the 180th meridian; build each side with --bbox");
    upstream_styles styles;
    upstream_styles_make(&styles, content->style, error);
    byte_list bytes = {0};
    byte_list header = {0};
    vec_spill(&bytes, content->spill);
    put_filler(&bytes, UPSTREAM_HEADER_BYTES);

    put_uint(&header, OBCM_MAGIC, 4);
    put_uint(&header, version, 1);
    put_box(&header, (obc_box){{bounds.min.y, bounds.min.x}, {bounds.max.y, bounds.max.x}});
    put_uint(&header, put_alignment(&bytes), 4);
    vec_append(&bytes, styles.tables[0].items, styles.tables[0].count);
    put_uint(&header, content->style->levels.count, 1);
    put_uint(&header, put_alignment(&bytes), 4);
    const feature_tally features = put_levels(content, &styles, &bytes);
    put_uint(&header, styles.markers[0], 2);
    put_uint(&header, put_alignment(&bytes), 4);
    const place_tally places = upstream_put_places(content, &bytes);
    put_uint(&header, put_alignment(&bytes), 4);
    put_navigation(&bytes);
    put_uint(&header, UNIT_SCALE, 1);
    put_zeros(&header, UPSTREAM_AT_DARK_STYLES - UPSTREAM_AT_REGIONS);
    put_uint(&header, put_alignment(&bytes), 4);
    vec_append(&bytes, styles.tables[1].items, styles.tables[1].count);
    put_uint(&header, styles.markers[1], 2);
    put_back(&bytes, 0, &header);

    fwrite(bytes.items, 1, bytes.count, file);
    *totals = (map_totals){bytes.count, features.written, places.written};
    tell_losses(content, version, &styles, features, places);
    upstream_styles_clear(&styles);
    vec_free(&bytes);
    return true;
}
