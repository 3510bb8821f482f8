#include "export/styles.h"

#include <math.h>

#include "upstream/format.h"

enum { MOST_WEIGHT = 12 };

/* Upstream has no arrows, offsets or patterns. Without them, such a layer would mislead. A
 * checker is only a paler shade of its colour, and can be solid. */
static bool is_beyond_upstream(const style_layer *layer)
{
    return style_layer_has_sides(layer) || (layer->paint.pattern != OBC_PATTERN_NONE &&
                                            layer->paint.pattern != OBC_PATTERN_CHECKER);
}

static bool has_geometry(const style_layer *layer)
{
    return layer->source == LAYER_OF_OBJECTS && layer->paint.kind != OBC_POINT &&
           !layer->paint.is_label_only;
}

/* Upstream draws casings only in the finest level. In the others, a white street would vanish. */
static bool loses_casing(const map_style *style, size_t layer, size_t lod)
{
    const obc_style *paint = &style->layers.items[layer].paint;
    return paint->kind == OBC_LINE && !paint->is_dashed && lod + 1 < style->levels.count &&
           layer_set_has(&style->levels.items[lod].outlined_or_cased, layer);
}

/* Sums the squared relative error of a width, at the finest and coarsest scale of each level that
 * would use it. */
static double width_error(const map_style *style, size_t layer, bool is_uncased,
                          const obc_style *trial)
{
    obc_style own = style->layers.items[layer].paint;
    own.stops = style->layers.items[layer].stops;
    double error = 0;
    for (size_t lod = 0; lod < style->levels.count; lod++) {
        const style_level *level = &style->levels.items[lod];
        const double ends_mpp[] = {level->detail_mpp, fmin(level->max_mpp, 4 * level->detail_mpp)};
        for (size_t i = 0; i < 2 && layer_set_has(&level->stored, layer) &&
                           loses_casing(style, layer, lod) == is_uncased;
             i++) {
            const obc_scale scale = obc_scale_at((float)fmin(ends_mpp[i], (double)OBC_MAX_MPP));
            const int32_t wanted_px = obc_style_width_px(&own, scale);
            const double miss = (double)(obc_style_width_px(trial, scale) - wanted_px) / wanted_px;
            error += miss * miss;
        }
    }
    return error;
}

/* Returns the best weight in the low byte. Above it is the flag for an exact width, if that comes
 * nearer. */
static uint32_t nearest_width(const map_style *style, size_t layer, bool is_uncased)
{
    const obc_style *paint = &style->layers.items[layer].paint;
    uint32_t best = (uint32_t)obc_clamp((paint->weight_q8 + 128) >> 8, 1, UINT8_MAX);
    double least = INFINITY;
    for (uint32_t trial = 0;
         paint->kind == OBC_LINE && paint->stop_count > 0 && trial < 2 * MOST_WEIGHT; trial++) {
        const bool is_exact = trial >= MOST_WEIGHT;
        const uint32_t weight = trial % MOST_WEIGHT + 1;
        const obc_width_stop stop = {1, (int16_t)(weight << 8)};
        const double error = width_error(style, layer, is_uncased,
                                         &(obc_style){.stops = &stop,
                                                      .stop_count = is_exact,
                                                      .weight_q8 = (uint16_t)(weight << 8)});
        best = error < least ? weight | (is_exact ? UPSTREAM_STYLE_EXACT_WIDTH << 8 : 0U) : best;
        least = fmin(least, error);
    }
    return best;
}

/* A layer keeps its z if every layer's fits in a byte above the background's. Otherwise it gets its
 * rank. */
static int32_t z_of(const map_style *style, size_t layer)
{
    const int32_t own = style->layers.items[layer].paint.z;
    int32_t rank = -INT8_MAX;
    bool all_fit = true;
    for (const style_layer *other = style->layers.items;
         other < style->layers.items + style->layers.count; other++) {
        rank += has_geometry(other) && !is_beyond_upstream(other) && other->paint.z < own;
        all_fit &= abs(other->paint.z) <= INT8_MAX;
    }
    return all_fit ? own : rank;
}

static const style_theme *theme_of(const map_style *style, size_t table)
{
    for (size_t i = 0; table > 0 && i < style->themes.count; i++) {
        if (g_str_equal(style->themes.items[i].name, "night"))
            return &style->themes.items[i];
    }
    return style->themes.items;
}

static void put_style(upstream_styles *styles, const map_style *style, size_t layer,
                      bool is_uncased, size_t id)
{
    const obc_style *paint = &style->layers.items[layer].paint;
    const bool has_color2 = paint->has_color2 && !is_uncased;
    const uint32_t flags = (paint->priority - 1U) |
                           (paint->is_dashed ? UPSTREAM_STYLE_DASHED : 0U) |
                           (has_color2 ? UPSTREAM_STYLE_HAS_COLOR2 : 0U);
    for (size_t table = 0; table < 2; table++) {
        const obc_rgb565 *colors = theme_of(style, table)->colors[layer];
        byte_list *out = &styles->tables[table];
        put_uint(out, id, 1);
        put_uint(out, (uint32_t)z_of(style, layer), 1);
        put_uint(out, is_uncased ? obc_rgb565_mix(colors[0], colors[1], 16) : colors[0], 2);
        put_uint(out, nearest_width(style, layer, is_uncased) | flags << 8, 2);
        put_uint(out, has_color2 ? colors[1] : 0, 2);
    }
}

bool upstream_styles_make(upstream_styles *styles, const map_style *style, GError **error)
{
    *styles = (upstream_styles){.left_out = g_string_new(NULL)};
    for (size_t table = 0; table < 2; table++) {
        /* The table starts with room for its count, and then the lowest style, which is the
         * background. */
        put_uint(&styles->tables[table], 0, 1);
        put_uint(&styles->tables[table],
                 1U | (uint8_t)INT8_MIN << 8 | (uint64_t)theme_of(style, table)->background << 16 |
                     UINT64_C(1) << 32,
                 UPSTREAM_STYLE_BYTES);
        styles->markers[table] = theme_of(style, table)->inks.colors[OBC_INK_RIDER];
    }
    size_t count = 1;
    for (size_t layer = 0; layer < style->layers.count; layer++) {
        const style_layer *source = &style->layers.items[layer];
        size_t ids[2] = {0};
        if (has_geometry(source) && is_beyond_upstream(source))
            g_string_append_printf(styles->left_out, "%s%s", styles->left_out->len > 0 ? ", " : "",
                                   source->name);
        for (size_t lod = 0;
             has_geometry(source) && !is_beyond_upstream(source) && lod < style->levels.count;
             lod++) {
            const bool is_uncased = loses_casing(style, layer, lod);
            if (ids[is_uncased] == 0 && layer_set_has(&style->levels.items[lod].stored, layer))
                put_style(styles, style, layer, is_uncased, ids[is_uncased] = ++count);
            styles->ids[lod][layer] = (uint8_t)ids[is_uncased];
        }
    }
    styles->tables[0].items[0] = styles->tables[1].items[0] = (uint8_t)count;
    return count <= UPSTREAM_MAX_STYLES ||
           obc_fail(
               error,
               "%s: needs %zu of upstream's styles, and a map has at most %d; use fewer layers",
               style->name, count, UPSTREAM_MAX_STYLES);
}

void upstream_styles_clear(upstream_styles *styles)
{
    vec_free(&styles->tables[0]);
    vec_free(&styles->tables[1]);
    g_string_free(styles->left_out, true);
}
