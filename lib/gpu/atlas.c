#include "gpu/atlas.h"

#include <glib.h>
#include <math.h>
#include <pthread.h>

#include "base/bytes.h"
#include "gpu/distance_field.h"
#include "host/os/vec.h"

/* A clear texel round an icon keeps its neighbours out of a filtered sample. */
_Static_assert(OBC_MAX_SPRITE_PX <= OBC_GL_PAGE_PX, "any sprite fits a page");
enum { ICON_RIM_PX = 1, MOST_ICON_RATIO = 16 };

typedef struct {
    obc_gl_cell cell;
    uint8_t *texels;
    obc_gl_texel_size texel_size;
} fresh_cell;

struct obc_gl_atlas {
    pthread_mutex_t lock;
    GHashTable *cells; /* keyed by the bytes that describe each picture */
    VEC(fresh_cell) fresh;
    uint32_t page;
    obc_point next; /* the next free place in the row being filled */
    int32_t shelf_px;
};

obc_gl_atlas *obc_gl_atlas_new(void)
{
    obc_gl_atlas *atlas = g_new0(obc_gl_atlas, 1);
    pthread_mutex_init(&atlas->lock, NULL);
    atlas->cells =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, g_free);
    return atlas;
}

void obc_gl_atlas_free(obc_gl_atlas *atlas)
{
    for (size_t i = 0; i < atlas->fresh.count; i++)
        g_free(atlas->fresh.items[i].texels);
    vec_free(&atlas->fresh);
    g_hash_table_unref(atlas->cells);
    pthread_mutex_destroy(&atlas->lock);
    g_free(atlas);
}

static GBytes *key_of(const int32_t *numbers, size_t count, const uint8_t *bytes, size_t size)
{
    uint8_t *key = g_malloc(count * sizeof *numbers + size);
    memcpy(key, numbers, count * sizeof *numbers);
    vec_copy(key + count * sizeof *numbers, bytes, size);
    return g_bytes_new_take(key, count * sizeof *numbers + size);
}

static bool find(obc_gl_atlas *atlas, GBytes *key, obc_gl_cell *cell)
{
    pthread_mutex_lock(&atlas->lock);
    const obc_gl_cell *found = g_hash_table_lookup(atlas->cells, key);
    if (found)
        *cell = *found;
    pthread_mutex_unlock(&atlas->lock);
    return found != NULL;
}

/* Gives the picture a cell, and takes over its memory. The caller draws it without the lock, so
 * that no frame has to wait for the drawing. */
static obc_gl_cell add(obc_gl_atlas *atlas, GBytes *key, obc_box box, uint8_t *texels,
                       obc_gl_texel_size texel_size)
{
    const obc_point size = {box.max.x - box.min.x, box.max.y - box.min.y};
    pthread_mutex_lock(&atlas->lock);
    if (atlas->next.x + size.x > OBC_GL_PAGE_PX) {
        atlas->next = (obc_point){0, atlas->next.y + atlas->shelf_px};
        atlas->shelf_px = 0;
    }
    if (atlas->next.y + size.y > OBC_GL_PAGE_PX) {
        atlas->page++;
        atlas->next = (obc_point){0, 0};
        atlas->shelf_px = 0;
    }
    const obc_gl_cell cell = {atlas->page, atlas->next, box};
    atlas->next.x += size.x;
    atlas->shelf_px = MAX(atlas->shelf_px, size.y);
    g_hash_table_replace(atlas->cells,
                         g_bytes_new(g_bytes_get_data(key, NULL), g_bytes_get_size(key)),
                         g_memdup2(&cell, sizeof cell));
    vec_push(&atlas->fresh, (fresh_cell){cell, texels, texel_size});
    pthread_mutex_unlock(&atlas->lock);
    return cell;
}

static uint8_t *new_picture(obc_box box, obc_gl_texel_size texel_size)
{
    return g_malloc0_n((size_t)(box.max.x - box.min.x) * (size_t)(box.max.y - box.min.y),
                       texel_size);
}

obc_gl_cell obc_gl_atlas_glyph(obc_gl_atlas *atlas, const obc_outline *glyph)
{
    const int32_t numbers[] = {OBC_SYMBOL_GLYPH, (int32_t)glyph->shift, glyph->box.min.x,
                               glyph->box.min.y, glyph->box.max.x,      glyph->box.max.y};
    g_autoptr(GBytes) key =
        key_of(numbers, G_N_ELEMENTS(numbers), glyph->points, (size_t)2 * glyph->point_count);
    obc_gl_cell cell = {0};
    const obc_box upwards = obc_gl_field_box(glyph);
    const obc_box box = {{upwards.min.x, -upwards.max.y}, {upwards.max.x, -upwards.min.y}};
    if (MAX(box.max.x - box.min.x, box.max.y - box.min.y) > OBC_GL_PAGE_PX ||
        obc_box_is_empty(glyph->box) || find(atlas, key, &cell))
        return cell;
    uint8_t *field = new_picture(box, OBC_GL_ALPHA_BYTES);
    obc_gl_field_draw(glyph, field);
    return add(atlas, key, box, field, OBC_GL_ALPHA_BYTES);
}

/* Gives each of the icon's pixels as 0xAARRGGBB, at the icon's own size. */
static void decode_icon(const obc_symbol *symbol, const obc_style *style, uint32_t *pixels)
{
    const uint8_t *const end = symbol->icon.runs + symbol->icon.run_bytes;
    const uint32_t width = symbol->icon.width_px;
    uint32_t at = 0;
    for (const uint8_t *run = symbol->icon.runs;
         run < end && at < width * symbol->icon.height_px;) {
        const obc_icon_paint paint = (obc_icon_paint)(*run >> 6);
        const uint32_t length = (*run++ & 0x3FU) + 1;
        obc_rgb565 color = paint == OBC_PAINT_COLOR ? style->color : style->halo_color;
        if (paint == OBC_PAINT_OWN && end - run >= 2) {
            color = obc_load_u16(run);
            run += 2;
        }
        for (const uint32_t stop = at + MIN(length, width - at % width); at < stop; at++)
            pixels[at] = paint == OBC_PAINT_NOTHING ? 0 : 0xFF000000U | obc_rgb888_from_565(color);
    }
}

obc_gl_cell obc_gl_atlas_icon(obc_gl_atlas *atlas, const obc_symbol *icon, const obc_style *style,
                              float ratio)
{
    const obc_point own = {MIN(icon->icon.width_px, OBC_MAX_ICON_PX),
                           MIN(icon->icon.height_px, OBC_MAX_ICON_PX)};
    ratio = fminf(ratio, MOST_ICON_RATIO);
    const obc_point size = {(int32_t)lroundf((float)own.x * ratio),
                            (int32_t)lroundf((float)own.y * ratio)};
    const int32_t numbers[] = {OBC_SYMBOL_ICON,  own.x, own.y, size.x, size.y, style->color,
                               style->halo_color};
    g_autoptr(GBytes) key =
        key_of(numbers, G_N_ELEMENTS(numbers), icon->icon.runs, icon->icon.run_bytes);
    obc_gl_cell cell = {0};
    if (own.x != icon->icon.width_px || own.y != icon->icon.height_px || size.x * size.y == 0 ||
        find(atlas, key, &cell))
        return cell;

    uint32_t pixels[OBC_MAX_ICON_PX * OBC_MAX_ICON_PX] = {0};
    decode_icon(icon, style, pixels);
    const obc_box box = obc_box_grow(
        (obc_box){{-(size.x / 2), -(size.y / 2)}, {size.x - size.x / 2, size.y - size.y / 2}},
        ICON_RIM_PX);
    uint8_t *rgba = new_picture(box, OBC_GL_RGBA_BYTES);
    for (int32_t y = 0; y < size.y; y++) {
        for (int32_t x = 0; x < size.x; x++) {
            const uint32_t argb = pixels[(2 * y + 1) * own.y / (2 * size.y) * own.x +
                                         (2 * x + 1) * own.x / (2 * size.x)];
            const uint8_t texel[] = {(uint8_t)(argb >> 16), (uint8_t)(argb >> 8), (uint8_t)argb,
                                     (uint8_t)(argb >> 24)};
            memcpy(rgba + (size_t)4 * (size_t)((y + ICON_RIM_PX) * (box.max.x - box.min.x) + x +
                                               ICON_RIM_PX),
                   texel, sizeof texel);
        }
    }
    return add(atlas, key, box, rgba, OBC_GL_RGBA_BYTES);
}

obc_gl_cell obc_gl_atlas_picture(obc_gl_atlas *atlas, const obc_sprite_picture *picture)
{
    const obc_box box = picture->box_px;
    const size_t size =
        (size_t)4 * (size_t)(box.max.x - box.min.x) * (size_t)(box.max.y - box.min.y);
    const int32_t numbers[] = {-1, box.min.x, box.min.y, box.max.x, box.max.y};
    g_autoptr(GBytes) key = key_of(numbers, G_N_ELEMENTS(numbers), picture->rgba, size);
    obc_gl_cell cell = {0};
    return find(atlas, key, &cell)
               ? cell
               : add(atlas, key, box, g_memdup2(picture->rgba, size), OBC_GL_RGBA_BYTES);
}

void obc_gl_atlas_drain(obc_gl_atlas *atlas, obc_gl_take_cell take, void *context)
{
    pthread_mutex_lock(&atlas->lock);
    for (size_t i = 0; i < atlas->fresh.count; i++) {
        const fresh_cell *fresh = &atlas->fresh.items[i];
        take(context, fresh->cell, fresh->texels, fresh->texel_size);
        g_free(fresh->texels);
    }
    atlas->fresh.count = 0;
    pthread_mutex_unlock(&atlas->lock);
}
