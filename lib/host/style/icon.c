#include "host/style/icon.h"

#include "host/codec/image.h"
#include "host/os/output.h"
#include "host/os/path.h"
#include "scene/label.h"

enum { ART_PX = 11 };

/* A sign shows its picture in the halo's colour on a plate of the layer's. The others are shapes of
 * the layer's colour. */
static const struct {
    const char *name;
    bool is_sign;
    const char *rows[ART_PX];
} DRAWINGS[] = {
    /* clang-format off */
    {"water", true, {
        ".....#.....",
        ".....#.....",
        "....###....",
        "....###....",
        "...#####...",
        "..#######..",
        "..#######..",
        "..#.#####..",
        "..##.####..",
        "...#####...",
        "..........."}},
    {"food", true, {
        ".#.#.#...#.",
        ".#.#.#..##.",
        ".#.#.#.###.",
        ".#####.###.",
        "..###..###.",
        "...#...###.",
        "...#.....#.",
        "...#.....#.",
        "...#.....#.",
        "...#.....#.",
        "...#.....#."}},
    {"shop", true, {
        "...........",
        "....###....",
        "...#...#...",
        "..#.....#..",
        "###########",
        ".#########.",
        ".#.#.#.#.#.",
        ".#.#.#.#.#.",
        "..#######..",
        "..#######..",
        "..........."}},
    {"bicycle", true, {
        "...........",
        ".......##..",
        "..###..#...",
        "...#...#...",
        "...#####...",
        ".###..####.",
        "#.#.##..#.#",
        "#.###.#.#.#",
        "#...#.#...#",
        ".###...###.",
        "..........."}},
    {"toilets", true, {
        "...........",
        "...........",
        "#...#..###.",
        "#...#.#...#",
        "#...#.#....",
        "#.#.#.#....",
        "#.#.#.#....",
        "##.##.#...#",
        "#...#..###.",
        "...........",
        "..........."}},
    {"shelter", true, {
        ".....#.....",
        "...#####...",
        ".#########.",
        "###########",
        "..#.....#..",
        "..#.....#..",
        "..#.###.#..",
        "..#..#..#..",
        "..#..#..#..",
        "..#..#..#..",
        "..........."}},
    {"camping", true, {
        "....#.#....",
        ".....#.....",
        "....###....",
        "....###....",
        "...#####...",
        "...##.##...",
        "..###.###..",
        "..##...##..",
        ".###...###.",
        "###########",
        "..........."}},
    {"station", true, {
        "...#####...",
        "..#######..",
        "..#.....#..",
        "..#.....#..",
        "..#######..",
        "..#######..",
        "..#.###.#..",
        "..#######..",
        "...#...#...",
        "..#######..",
        ".#.......#."}},
    {"lodging", true, {
        "...........",
        "...........",
        "#..........",
        "#.##.......",
        "#.##.#####.",
        "#....######",
        "###########",
        "###########",
        "#.........#",
        "#.........#",
        "..........."}},
    {"fuel", true, {
        ".######....",
        ".#....#.#..",
        ".#....#..#.",
        ".#....#..##",
        ".######..##",
        ".#######..#",
        ".######.#.#",
        ".######.#.#",
        ".######..#.",
        "########...",
        "..........."}},
    {"spring", false, {
        "....#....",
        "....#....",
        "...###...",
        "..##.##..",
        ".##...##.",
        ".##...##.",
        ".##...##.",
        "..#####..",
        "...###..."}},
    {"pass", true, {
        "...........",
        ".##.....##.",
        "..##...##..",
        "...##.##...",
        "...##.##...",
        "...##.##...",
        "...##.##...",
        "...##.##...",
        "..##...##..",
        ".##.....##.",
        "..........."}},
    {"peak", false, {
        "....#....",
        "...###...",
        "...###...",
        "..#####..",
        ".#######.",
        ".#######.",
        "#########"}},
    {"can", false, {
        "..#######",
        "..#######",
        ".########",
        ".#######.",
        ".#######.",
        "########.",
        "#######..",
        "#######.."}},
    {"cone", false, {
        ".......#.",
        "......##.",
        ".....###.",
        "....####.",
        "...#####.",
        "..######.",
        ".#######.",
        "#########"}},
    {"ball", false, {
        "..#####..",
        ".#######.",
        "#########",
        "####.####",
        "#########",
        ".#######.",
        "..#####.."}},
    {"beacon", false, {
        "..###..",
        "..###..",
        "..###..",
        "..###..",
        "..###..",
        "..###..",
        "..###..",
        "..###..",
        "..###..",
        "#######",
        "#######"}},
    {"wreck", false, {
        ".....#.....",
        "..#..#..#..",
        "..#..#..#..",
        "###########",
        "..#..#..#..",
        "..#..#..#..",
        ".....#....."}},
    {"rock", false, {
        "...#...",
        "...#...",
        "...#...",
        "#######",
        "...#...",
        "...#...",
        "...#..."}},
    {"dot", false, {
        ".###.",
        "#####",
        "#####",
        "#####",
        ".###."}},
    /* clang-format on */
};

typedef struct {
    obc_icon_paint paint;
    obc_rgb565 color;
} icon_pixel;

typedef struct {
    int32_t width_px;
    int32_t height_px;
    icon_pixel pixels[OBC_MAX_ICON_PX][OBC_MAX_ICON_PX];
} icon_picture;

static void add_halo(icon_picture *picture)
{
    for (int32_t y = 1; y + 1 < picture->height_px; y++) {
        for (int32_t x = 1; x + 1 < picture->width_px; x++) {
            icon_pixel *const beside[] = {&picture->pixels[y - 1][x], &picture->pixels[y + 1][x],
                                          &picture->pixels[y][x - 1], &picture->pixels[y][x + 1]};
            for (size_t i = 0; i < G_N_ELEMENTS(beside); i++) {
                if (picture->pixels[y][x].paint == OBC_PAINT_COLOR &&
                    beside[i]->paint == OBC_PAINT_NOTHING)
                    beside[i]->paint = OBC_PAINT_HALO;
            }
        }
    }
}

static void draw_own(icon_picture *picture, const char *const *rows, bool is_sign)
{
    const int32_t margin_px = is_sign ? 2 : 1;
    int32_t row_count = 0;
    while (row_count < ART_PX && rows[row_count])
        row_count++;
    picture->width_px = (row_count > 0 ? (int32_t)strlen(rows[0]) : 0) + 2 * margin_px;
    picture->height_px = row_count + 2 * margin_px;
    for (int32_t y = 1; is_sign && y + 1 < picture->height_px; y++) {
        const int32_t corner_px = y == 1 || y + 2 == picture->height_px;
        for (int32_t x = 1 + corner_px; x + 1 + corner_px < picture->width_px; x++)
            picture->pixels[y][x].paint = OBC_PAINT_COLOR;
    }
    for (int32_t y = 0; y < row_count; y++) {
        for (int32_t x = 0; rows[y][x]; x++) {
            if (rows[y][x] == '#')
                picture->pixels[y + margin_px][x + margin_px].paint =
                    is_sign ? OBC_PAINT_HALO : OBC_PAINT_COLOR;
        }
    }
    add_halo(picture);
}

static bool read_png(icon_picture *picture, const char *path, obc_json_object object)
{
    g_autoptr(GError) failure = NULL;
    g_auto(obc_image) image = {0};
    obc_input_protect(path);
    if (!obc_png_read_rgba(&image, path, OBC_MAX_ICON_PX, &failure))
        return obc_json_fail(object, "%s", failure->message);
    picture->width_px = (int32_t)image.width_px;
    picture->height_px = (int32_t)image.height_px;
    const uint8_t *rgba = image.rgb;
    for (int32_t y = 0; y < picture->height_px; y++) {
        for (int32_t x = 0; x < picture->width_px; x++, rgba += 4) {
            if (rgba[3] >= 128)
                picture->pixels[y][x] =
                    (icon_pixel){OBC_PAINT_OWN, obc_rgb565_from_888(obc_rgb_load(rgba))};
        }
    }
    return true;
}

static void encode(const icon_picture *picture, byte_list *out)
{
    put_uint(out, OBCM_SYMBOL_IS_ICON, 1);
    put_uint(out, (uint32_t)picture->width_px, 1);
    put_uint(out, (uint32_t)picture->height_px, 1);
    for (int32_t y = 0; y < picture->height_px; y++) {
        const icon_pixel *row = picture->pixels[y];
        for (int32_t start = 0, end = 0; start < picture->width_px; start = end) {
            while (end < picture->width_px && row[end].paint == row[start].paint &&
                   row[end].color == row[start].color)
                end++;
            put_uint(out, (uint32_t)row[start].paint << 6 | (uint32_t)(end - start - 1), 1);
            if (row[start].paint == OBC_PAINT_OWN)
                put_uint(out, row[start].color, 2);
        }
    }
}

void style_icon_parse(style_layer *layer, obc_json_object object)
{
    const bool is_point = layer->paint.kind == OBC_POINT;
    const char *name = is_point && layer->label.key_count == 0 ? "dot" : NULL;
    if (obc_json_string(object, "icon", &name) && !is_point)
        obc_json_fail(object, "%s",
                      "an \"icon\" needs \"geometry\": \"point\", which takes areas too");
    if (!name || *object.error)
        return;

    icon_picture picture = {0};
    const char *names[G_N_ELEMENTS(DRAWINGS) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(DRAWINGS); i++) {
        names[i] = DRAWINGS[i].name;
        if (g_str_equal(name, names[i]))
            draw_own(&picture, DRAWINGS[i].rows, DRAWINGS[i].is_sign);
    }
    if (obc_path_has_ending(name, ".png")) {
        read_png(&picture, name, object);
    } else if (picture.width_px == 0) {
        g_autofree char *advice = obc_suggest(name, names);
        obc_json_fail(object, "the icon \"%.60s\" is neither a .png file nor built in; %s", name,
                      advice);
    }
    encode(&picture, &layer->icon);
    layer->paint.icon_px = (uint8_t)MAX(picture.width_px, picture.height_px);
}
