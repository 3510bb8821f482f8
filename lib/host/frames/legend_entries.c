#include "host/frames/legend_entries.h"

#include <math.h>

/* Lines have their casings at this scale, and are still narrow. */
#define FAVOURITE_MPP 0.7F

/* What one level has of one layer. */
typedef struct {
    bool has_shapes;
    bool is_relief;
    bool has_label;
    obc_label label;
} layer_content;

typedef struct {
    obc_map_file *file;
    GStrv captions;         /* for each layer */
    float mpp;              /* these two are of the level that is being read */
    layer_content *content; /* for each layer */
    obc_faults faults;
} entry_finder;

/* Captions. */

/* Styles name the variants of a layer as "street-far" or "cycle-lane-left". */
static char *stem_of(const char *name)
{
    g_autoptr(GRegex) variant = g_regex_new(
        "(?<=.)([-_ ](near|mid|far|overview|left|right|reversed))+$", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(variant, name, -1, 0, "", 0, NULL);
}

static char *readable(const char *stem)
{
    if (!stem[0])
        return g_strdup(OBCM_NOT_IN_LEGEND);
    g_autofree char *first = g_utf8_strup(stem, g_utf8_next_char(stem) - stem);
    return g_strdelimit(g_strconcat(first, g_utf8_next_char(stem), NULL), "-_", ' ');
}

/* A layer without a caption shares that of the layer which it is a variant of. */
static GStrv captions_of(obc_map_file *file, GError **error)
{
    g_auto(GStrv) names = obc_map_file_layer_names(file, error);
    g_auto(GStrv) given = names ? obc_map_file_layer_captions(file, error) : NULL;
    if (!given)
        return NULL;
    GStrv captions = g_new0(char *, file->scene->layer_count + 1);
    for (size_t i = 0; names[i]; i++) {
        g_autofree char *stem = stem_of(names[i]);
        const char *caption = given[i];
        for (size_t j = 0; names[j] && !caption[0]; j++)
            caption = g_str_equal(names[j], stem) ? given[j] : "";
        captions[i] = caption[0] ? g_strdup(caption) : readable(stem);
    }
    return captions;
}

/* What a level holds. */

static void note_shape(void *context, const obc_candidate *candidate)
{
    entry_finder *work = context;
    const obc_scene *scene = work->file->scene;
    if (obc_candidate_is_well_formed(candidate, scene->layer_count))
        work->content[candidate->layer].has_shapes = !scene->styles[candidate->layer].is_label_only;
}

/* The lower the better. The best name fills the sample on one line, and the best shield leaves
 * its line in view. */
static int32_t misfit_of(const obc_style *style, const obc_label *label)
{
    const obc_box box = obc_label_text_box_px(style, label->half_width, label->half_height);
    const int32_t spare_px =
        OBC_LEGEND_SAMPLE_PX / (style->has_shield ? 2 : 1) - (box.max.x - box.min.x);
    const bool is_stacked = 2 * label->half_height > 3 * OBC_EM / 2;
    return (spare_px >= 0 ? spare_px : OBC_LEGEND_SAMPLE_PX - spare_px) +
           is_stacked * 2 * OBC_LEGEND_SAMPLE_PX;
}

static void note_label(void *context, const obc_label *label)
{
    entry_finder *work = context;
    if (!obc_label_is_well_formed(label, work->file->scene->layer_count))
        return;
    const obc_style *style = &work->file->scene->styles[label->layer];
    layer_content *content = &work->content[label->layer];
    /* A river is known by its line, and needs no name beside it. */
    const bool is_sample = style->kind == OBC_POINT || style->is_label_only || style->has_shield;
    if (!is_sample ||
        (content->has_label && misfit_of(style, label) >= misfit_of(style, &content->label)))
        return;
    content->has_label = true;
    content->label = *label;
    content->label.point_count = 1;
    content->label.points[0] = (obc_point){0, 0};
    if (style->icon_px > 0)
        content->label.glyph_count = content->label.half_width = content->label.half_height = 0;
}

static void read_level(entry_finder *work, uint32_t lod)
{
    const obc_scene *scene = work->file->scene;
    obc_label scratch;
    memset(work->content, 0, scene->layer_count * sizeof *work->content);
    scene->visit(scene->source, &(obc_query){lod, OBC_EVERYWHERE, note_shape, work}, &work->faults);
    obc_terrain_layer drawn;
    for (uint32_t i = 0; obc_terrain_next_layer(scene, lod, &i, &drawn, &work->faults);) {
        note_shape(work, &(obc_candidate){.layer = drawn.layer, .point_count = 1});
        work->content[drawn.layer].is_relief = scene->styles[drawn.layer].kind != OBC_LINE;
    }
    const obc_label_query labels = {.lod = lod,
                                    .region = OBC_EVERYWHERE,
                                    .scale_code = obc_scale_code(obc_scale_at(work->mpp)),
                                    .scratch = &scratch,
                                    .found = note_label,
                                    .context = work};
    if (scene->visit_labels)
        scene->visit_labels(scene->source, &labels, &work->faults);
}

/* Entries. */

static bool is_listed(const obc_legend_entries *entries, const char *caption)
{
    for (size_t i = 0; i < entries->count; i++) {
        if (g_str_equal(entries->items[i].caption, caption))
            return true;
    }
    return false;
}

/* Adds an entry for each caption that this level has something for, unless it has one already. */
static void add_entries(const entry_finder *work, obc_legend_entries *entries)
{
    for (size_t first = 0; work->captions[first]; first++) {
        const char *caption = work->captions[first];
        if ((!work->content[first].has_shapes && !work->content[first].has_label) ||
            g_str_equal(caption, OBCM_NOT_IN_LEGEND) || is_listed(entries, caption))
            continue;
        obc_legend_entry entry = {.caption = g_strdup(caption),
                                  .mpp = work->mpp,
                                  .is_relief = work->content[first].is_relief};
        for (size_t layer = first; work->captions[layer]; layer++) {
            const layer_content *content = &work->content[layer];
            if (!g_str_equal(work->captions[layer], caption))
                continue;
            if (content->has_shapes)
                vec_push(&entry.shapes, (uint16_t)layer);
            if (content->has_label && !entry.has_label) {
                entry.has_label = true;
                entry.label = content->label;
            }
        }
        vec_push(entries, entry);
    }
}

static uint32_t place_of(const obc_legend_entry *entry, const obc_scene *scene)
{
    enum { LINES, AREAS, ICONS, NAMES };
    const uint32_t layer = entry->shapes.count > 0 ? entry->shapes.items[0] : entry->label.layer;
    const obc_style *style = &scene->styles[layer];
    uint32_t group = style->icon_px > 0 ? ICONS : NAMES;
    if (entry->shapes.count > 0)
        group = style->kind == OBC_LINE ? LINES : AREAS;
    return group * OBC_SCAN_MAX_LAYERS + layer;
}

static int compare_entries(const void *a, const void *b, void *scene)
{
    return COMPARE(place_of(a, scene), place_of(b, scene));
}

/* Returns the scale nearest to the favourite among those that a level serves. */
static float sample_mpp(const obc_scene *scene, uint32_t lod)
{
    const float finest = lod + 1 < scene->lod_count ? scene->lod_max_mpp[lod + 1] * 1.01F : 0;
    const float mpp = fminf(fmaxf(FAVOURITE_MPP, finest), OBC_MAX_MPP);
    return lod > 0 ? fminf(mpp, scene->lod_max_mpp[lod]) : mpp;
}

bool obc_legend_entries_find(obc_legend_entries *entries, obc_map_file *file, float mpp,
                             GError **error)
{
    const obc_scene *scene = file->scene;
    g_auto(GStrv) captions = captions_of(file, error);
    if (!captions)
        return false;
    g_autofree layer_content *content = g_new(layer_content, scene->layer_count + 1);
    entry_finder work = {.file = file, .captions = captions, .content = content};
    for (uint32_t lod = scene->lod_count; lod-- > 0;) {
        if (mpp > 0 && lod != obc_scene_pick_lod(scene, mpp))
            continue;
        work.mpp = mpp > 0 ? mpp : sample_mpp(scene, lod);
        read_level(&work, lod);
        add_entries(&work, entries);
    }
    g_qsort_with_data(entries->items, (int)entries->count, sizeof *entries->items, compare_entries,
                      file->scene);
    return obc_map_file_is_whole(file, error) && obc_blame_damage(file->path, &work.faults, error);
}

void obc_legend_entries_clear(obc_legend_entries *entries)
{
    for (size_t i = 0; i < entries->count; i++) {
        g_free(entries->items[i].caption);
        vec_free(&entries->items[i].shapes);
    }
    vec_free(entries);
}
