#include "support/pictures.h"

obc_image load_png(const char *path)
{
    obc_image image = {0};
    require(obc_png_read(&image, path, NULL), "cannot read %s", path);
    keep(image.rgb, g_free);
    return image;
}

photo shoot(const char *arguments, const char *keys)
{
    write_text("shot.json", format("[{'name': 'shot', %s}]", keys));
    const cJSON *stats =
        parse_json(run(format("obc-render -q --cam shot.json %s -o shots --stats -", arguments)));
    return (photo){load_png("shots/shot.png"), stats};
}

size_t find_color(obc_image image, obc_rgb888 color, obc_box *box)
{
    size_t count = 0;
    obc_box found = obc_box_empty();
    for (int32_t y = 0; y < (int32_t)image.height_px; y++) {
        for (int32_t x = 0; x < (int32_t)image.width_px; x++) {
            if (color_at(image, x, y) == color) {
                found = obc_box_add(found, (obc_point){x, y});
                count++;
            }
        }
    }
    if (box)
        *box = found;
    return count;
}

const char *label_texts(photo taken)
{
    g_autoptr(GList) texts = NULL;
    for (const cJSON *label = member(taken.stats, "labels")->child; label; label = label->next)
        texts =
            g_list_insert_sorted(texts, member(label, "text")->valuestring, (GCompareFunc)strcmp);
    const char *all = "";
    for (const GList *text = texts; text; text = text->next)
        all = format("%s%s;", all, (const char *)text->data);
    return all;
}
