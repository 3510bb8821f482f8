#include "chart/pictures.h"

#include <math.h>

#include "raster/fill.h"
#include "raster/stroke.h"

enum { SAMPLES = 4, MOST_KEPT = 2000, LEG_MM = 25, MOST_RATIO = 5 };

static void free_picture(void *data)
{
    obc_sprite_picture *picture = data;
    g_free((void *)picture->rgba);
    g_free(picture);
}

void obc_pictures_begin(obc_picture_store *store, obc_palette palette, float ratio)
{
    ratio = fminf(ratio, MOST_RATIO);
    if (store->made && (palette != store->palette || ratio != store->ratio ||
                        g_hash_table_size(store->made) > MOST_KEPT))
        obc_pictures_clear(store);
    if (!store->made)
        store->made = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_picture);
    store->palette = palette;
    store->ratio = ratio;
}

void obc_pictures_clear(obc_picture_store *store)
{
    g_clear_pointer(&store->made, g_hash_table_unref);
}

static obc_point size_of(obc_box box)
{
    return (obc_point){box.max.x - box.min.x, box.max.y - box.min.y};
}

static uint8_t *new_pixels(obc_sprite_picture *picture, obc_box box_px)
{
    const obc_point size = size_of(box_px);
    if (size.x < 1 || size.y < 1 || obc_max(size.x, size.y) > OBC_MAX_SPRITE_PX)
        return NULL;
    uint8_t *rgba = g_malloc0_n((size_t)size.x * (size_t)size.y, 4);
    *picture = (obc_sprite_picture){rgba, box_px};
    return rgba;
}

/* Each sample holds its stroke's colour and transparency, plus one, in place of a real colour. */
static void paint_strokes(const obc_picture_store *store, const obc_drawing *drawing,
                          obc_box box_px, const obc_surface *samples)
{
    const double subpx_per_unit = (double)store->ratio * SAMPLES * OBC_SUBPX / OBC_UNITS_PER_PX;
    g_autofree obc_fill_scratch *scratch = g_new0(obc_fill_scratch, 1);
    g_autofree obc_point *points = g_new(obc_point, drawing->points.count);
    g_autofree uint8_t *marks = g_new0(uint8_t, drawing->points.count);
    for (size_t i = 0; i < drawing->points.count; i++)
        points[i] = (obc_point){(int32_t)lround(drawing->points.items[i].x * subpx_per_unit) -
                                    box_px.min.x * SAMPLES * OBC_SUBPX,
                                (int32_t)lround(drawing->points.items[i].y * subpx_per_unit) -
                                    box_px.min.y * SAMPLES * OBC_SUBPX};
    obc_canvas canvas;
    obc_canvas_init(&canvas, samples, samples->width_px, samples->height_px);
    for (size_t i = 0; i < drawing->strokes.count; i++) {
        const obc_pen_stroke stroke = drawing->strokes.items[i];
        const obc_path path = {points + stroke.first_point, marks, stroke.point_count};
        obc_pen pen;
        obc_canvas_set_color(&canvas, (obc_rgb565)(1 + stroke.color * 4 +
                                                   (stroke.is_filled ? stroke.transparency : 0)));
        obc_pen_init(&pen, &canvas,
                     obc_clamp((int32_t)lroundf((float)(stroke.width_px * SAMPLES) * store->ratio),
                               2, OBC_MAX_PEN_PX));
        if (stroke.is_filled) {
            obc_fill_polygon(&canvas, scratch, path);
        } else {
            obc_pen_disc(&pen, path.points[0]);
            obc_stroke_line(&pen, &path, OBC_CAP_ROUND);
        }
    }
}

static void average(const obc_picture_store *store, const uint16_t *first, size_t stride,
                    uint8_t *rgba)
{
    uint32_t sums[4] = {0};
    for (size_t i = 0; i < (size_t)SAMPLES * SAMPLES; i++) {
        const uint32_t code = GUINT16_FROM_LE(first[i / SAMPLES * stride + i % SAMPLES]);
        if (code == 0)
            continue;
        const uint32_t color =
            obc_library_rgb(store->library, store->palette, (uint8_t)((code - 1) / 4)) << 8 | 0xFF;
        for (size_t j = 0; j < 4; j++)
            sums[j] += (color >> (24 - 8 * j) & 0xFF) * (4 - (code - 1) % 4);
    }
    for (size_t j = 0; j < 4; j++)
        rgba[j] = (uint8_t)(sums[j] / (4 * SAMPLES * SAMPLES));
}

static void draw_strokes(const obc_picture_store *store, const obc_drawing *drawing,
                         obc_sprite_picture *picture)
{
    const double px_per_unit = (double)store->ratio / OBC_UNITS_PER_PX;
    obc_box box_px = obc_box_empty();
    for (const obc_pen_stroke *stroke = drawing->strokes.items;
         stroke <= &vec_last(&drawing->strokes); stroke++) {
        for (uint32_t i = 0; i < stroke->point_count; i++) {
            const obc_point at = drawing->points.items[stroke->first_point + i];
            const obc_point pixel = {(int32_t)lround(at.x * px_per_unit),
                                     (int32_t)lround(at.y * px_per_unit)};
            box_px = obc_box_union(
                box_px, obc_box_grow((obc_box){pixel, pixel},
                                     2 + (int32_t)((float)stroke->width_px * store->ratio / 2)));
        }
    }
    uint8_t *rgba = new_pixels(picture, box_px);
    if (!rgba)
        return;
    const size_t width = (size_t)size_of(box_px).x;
    const size_t height = (size_t)size_of(box_px).y;
    g_autofree uint16_t *codes = g_new0(uint16_t, width * height * SAMPLES * SAMPLES);
    obc_surface samples;
    obc_surface_init(&samples, OBC_PIXELS_RGB565_LE, codes, (int32_t)width * SAMPLES,
                     (int32_t)height * SAMPLES);
    paint_strokes(store, drawing, box_px, &samples);
    for (size_t i = 0; i < width * height; i++)
        average(store, codes + (i / width * width * SAMPLES + i % width) * SAMPLES, width * SAMPLES,
                rgba + 4 * i);
}

/* Adds one of the bitmap's pixels, premultiplied and weighed. */
static void add_texel(const obc_image *sheet, obc_box bitmap_px, obc_point at, double weight,
                      double sums[4])
{
    const obc_point place = {bitmap_px.min.x + at.x, bitmap_px.min.y + at.y};
    if (at.x < 0 || at.y < 0 || place.x < 0 || place.y < 0 ||
        place.x >= obc_min(bitmap_px.max.x, (int32_t)sheet->width_px) ||
        place.y >= obc_min(bitmap_px.max.y, (int32_t)sheet->height_px))
        return;
    const uint8_t *texel = sheet->rgb + 4 * ((size_t)place.y * sheet->width_px + (size_t)place.x);
    for (size_t i = 0; i < 4; i++)
        sums[i] += weight * texel[3] * (i < 3 ? texel[i] / 255.0 : 1);
}

static void copy_bitmap(const obc_picture_store *store, const obc_drawing *drawing,
                        const obc_image *sheet, obc_sprite_picture *picture)
{
    const double ratio = (double)store->ratio;
    const obc_point pivot = drawing->bitmap_pivot_px;
    const obc_point size = size_of(drawing->bitmap_px);
    const obc_box box_px =
        obc_box_grow((obc_box){{(int32_t)floor(-pivot.x * ratio), (int32_t)floor(-pivot.y * ratio)},
                               {(int32_t)ceil((size.x - pivot.x) * ratio),
                                (int32_t)ceil((size.y - pivot.y) * ratio)}},
                     1 + (int32_t)(ratio / 2));
    uint8_t *rgba = new_pixels(picture, box_px);
    for (obc_point at = box_px.min; rgba && at.y < box_px.max.y; at.y++) {
        for (at.x = box_px.min.x; at.x < box_px.max.x; at.x++, rgba += 4) {
            const double x = (at.x + 0.5) / ratio + pivot.x - 0.5;
            const double y = (at.y + 0.5) / ratio + pivot.y - 0.5;
            /* Edges are kept one of the frame's pixels wide, so that they do not blur. */
            const double right = CLAMP((x - floor(x) - 0.5) * fmax(ratio, 1) + 0.5, 0, 1);
            const double down = CLAMP((y - floor(y) - 0.5) * fmax(ratio, 1) + 0.5, 0, 1);
            double sums[4] = {0};
            for (int32_t i = 0; i < 4; i++)
                add_texel(sheet, drawing->bitmap_px,
                          (obc_point){(int32_t)floor(x) + i % 2, (int32_t)floor(y) + i / 2},
                          (i % 2 ? right : 1 - right) * (i / 2 ? down : 1 - down), sums);
            for (size_t i = 0; i < 4; i++)
                rgba[i] = (uint8_t)lround(sums[i]);
        }
    }
}

/* Returns the picture of this name, and whether it is still to be drawn. */
static obc_sprite_picture *find(obc_picture_store *store, const char *name, bool *is_new)
{
    obc_sprite_picture *picture = g_hash_table_lookup(store->made, name);
    *is_new = !picture;
    if (!picture)
        g_hash_table_insert(store->made, g_strdup(name), picture = g_new0(obc_sprite_picture, 1));
    return picture;
}

const obc_sprite_picture *obc_picture_of_symbol(obc_picture_store *store, const obc_drawing *symbol)
{
    bool is_new = false;
    obc_sprite_picture *picture = find(store, symbol->name, &is_new);
    if (is_new && symbol->strokes.count > 0) {
        draw_strokes(store, symbol, picture);
    } else if (is_new) {
        const obc_image *sheet = obc_library_sheet(store->library, store->palette);
        if (sheet)
            copy_bitmap(store, symbol, sheet, picture);
    }
    return picture->rgba ? picture : NULL;
}

/* Adds the line between two places, each given by its bearing and its distance. It is an arc if the
 * distances are equal. */
static void add_curve(obc_drawing *drawing, obc_pen_stroke pen, const double bearings_deg[2],
                      const double radii_mm[2])
{
    const uint32_t steps = 1 + (uint32_t)((bearings_deg[1] - bearings_deg[0]) / 2);
    pen.first_point = (uint32_t)drawing->points.count;
    pen.point_count = steps + 1;
    vec_push(&drawing->strokes, pen);
    for (uint32_t i = 0; i <= steps; i++) {
        const double bearing =
            (bearings_deg[0] + (bearings_deg[1] - bearings_deg[0]) * i / steps) * G_PI / 180;
        const double radius = 100 * (radii_mm[0] + (radii_mm[1] - radii_mm[0]) * i / steps);
        vec_push(&drawing->points, (obc_point){(int32_t)lround(radius * sin(bearing)),
                                               (int32_t)lround(-radius * cos(bearing))});
    }
}

static void outline_sector(obc_drawing *drawing, obc_sector sector, const obc_library *library)
{
    const double dash_mm = 3.6;
    const double period_mm = 5.35;
    const obc_pen_stroke thin = {.color = obc_library_color(library, "CHBLK"), .width_px = 1};
    const double ends_deg[] = {(double)sector.from_deg, (double)sector.to_deg};
    const double radii_mm[] = {(double)sector.radius_mm, (double)sector.radius_mm};
    for (size_t leg = 0; ends_deg[1] - ends_deg[0] < 360 && leg < 2; leg++) {
        for (int32_t dash = 0; dash * period_mm < LEG_MM; dash++)
            add_curve(drawing, thin, (double[]){ends_deg[leg], ends_deg[leg]},
                      (double[]){dash * period_mm, dash * period_mm + dash_mm});
    }
    if (sector.is_obscured) {
        for (int32_t dash = 0; ends_deg[0] + dash * 12 < ends_deg[1]; dash++)
            add_curve(
                drawing, thin,
                (double[]){ends_deg[0] + dash * 12, fmin(ends_deg[0] + dash * 12 + 8, ends_deg[1])},
                radii_mm);
    } else if (!sector.is_leading_line) {
        add_curve(drawing,
                  (obc_pen_stroke){.color = obc_library_color(library, "OUTLW"), .width_px = 4},
                  ends_deg, radii_mm);
        add_curve(drawing, (obc_pen_stroke){.color = sector.color, .width_px = 2}, ends_deg,
                  radii_mm);
    }
}

const obc_sprite_picture *obc_picture_of_sector(obc_picture_store *store, obc_sector sector)
{
    g_autofree char *name = g_strdup_printf(" %ld %ld %ld %u %d", lroundf(100 * sector.from_deg),
                                            lroundf(100 * sector.to_deg), lroundf(sector.radius_mm),
                                            sector.color, sector.is_obscured);
    bool is_new = false;
    obc_sprite_picture *picture = find(store, name, &is_new);
    if (is_new) {
        obc_drawing drawing = {0};
        outline_sector(&drawing, sector, store->library);
        if (drawing.strokes.count > 0)
            draw_strokes(store, &drawing, picture);
        vec_free(&drawing.strokes);
        vec_free(&drawing.points);
    }
    return picture->rgba ? picture : NULL;
}
