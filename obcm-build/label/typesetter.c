#include "label/typesetter.h"

#include <fribidi.h>

#include "label/abbreviate.h"
#include "scene/label.h"
#include "style/text.h"

enum {
    LINE_UNITS = OBC_EM * 9 / 8,
    WIDEST_PX = 200, /* so that it can be seen whole on the panel */
    BLOCK_COLUMNS = 15,
    BLOCK_LINES = 3,
    ABBREVIATED_COLUMNS = 16,
    NARROW_COLUMNS = 12,
    SHORT_WORD_LETTERS = 4,
    PART_OF_A_UNIT = FONT_PARTS / 2,
};

typedef struct {
    const char *text;
    font_style style;
    uint32_t widest_units;
    set_form form;
    set_text result; /* without glyphs if it is left out */
} request;

/* Names that lack the same kind of font. */
typedef struct {
    const char *advice;
    const char *example;
    GHashTable *names;
} shortage;

struct typesetter {
    font_library *fonts;
    hb_language_t language;
    hb_buffer_t *buffer;
    glyph_store glyphs;
    GHashTable *requests;
    VEC(shortage) shortages;
};

typedef struct {
    FriBidiLevel level;
    GUnicodeScript script;
    hb_font_t *font;
} run_kind;

typedef struct {
    run_kind kind;
    int start;
    int length;
} text_run;

typedef VEC(text_run) run_list;

static const char *language_at(obc_point place_udeg)
{
    static const struct {
        obc_box degrees;
        const char *language;
    } regions[] = {
        {{{119, 21}, {122, 25}}, "zh-tw"}, {{{114, 22}, {114, 22}}, "zh-hk"},
        {{{125, 34}, {129, 41}}, "ko"},    {{{123, 24}, {146, 38}}, "ja"},
        {{{138, 38}, {146, 45}}, "ja"},    {{{73, 0}, {135, 53}}, "zh-cn"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(regions); i++) {
        if (obc_box_holds(regions[i].degrees,
                          (obc_point){place_udeg.x / 1000000, place_udeg.y / 1000000}))
            return regions[i].language;
    }
    return "en";
}

static guint hash_request(const void *key)
{
    return g_str_hash(((const request *)key)->text);
}

static gboolean is_same_request(const void *first, const void *second)
{
    const request *a = first;
    const request *b = second;
    return a->style == b->style && a->widest_units == b->widest_units && a->form == b->form &&
           g_str_equal(a->text, b->text);
}

static void free_request(void *memory)
{
    request *item = memory;
    g_free(item->result.text);
    vec_free(&item->result.glyphs);
    g_free(item);
}

typesetter *typesetter_new(font_library *fonts, const char *language, obc_point place_udeg)
{
    typesetter *setter = g_new0(typesetter, 1);
    setter->fonts = fonts;
    setter->language = hb_language_from_string(language ? language : language_at(place_udeg), -1);
    setter->buffer = hb_buffer_create();
    setter->requests = g_hash_table_new_full(hash_request, is_same_request, free_request, NULL);
    glyph_store_init(&setter->glyphs);
    return setter;
}

void typesetter_free(typesetter *setter)
{
    for (size_t i = 0; i < setter->shortages.count; i++)
        g_hash_table_unref(setter->shortages.items[i].names);
    vec_free(&setter->shortages);
    g_hash_table_unref(setter->requests);
    glyph_store_clear(&setter->glyphs);
    hb_buffer_destroy(setter->buffer);
    fonts_free(setter->fonts);
    g_free(setter);
}

glyph_store *typesetter_glyphs(typesetter *setter)
{
    return &setter->glyphs;
}

static void note_shortage(typesetter *setter, const char *name, gunichar character)
{
    const char *advice = fonts_advice(setter->fonts, character);
    size_t i = 0;
    while (i < setter->shortages.count && !g_str_equal(setter->shortages.items[i].advice, advice))
        i++;
    if (i == setter->shortages.count)
        vec_push(&setter->shortages,
                 (shortage){advice, name, g_hash_table_new(g_str_hash, g_str_equal)});
    g_hash_table_add(setter->shortages.items[i].names, (char *)name);
}

void typesetter_warn(const typesetter *setter)
{
    for (size_t i = 0; i < setter->shortages.count; i++) {
        const shortage *lack = &setter->shortages.items[i];
        g_autofree char *count = obc_count_text(g_hash_table_size(lack->names), "name");
        obc_warn("left out %s that no font covers, such as \"%s\"; %s", count, lack->example,
                 lack->advice);
    }
}

/* Spaces, digits and marks go with the letters before them. A symbol that no font has gets no font,
 * and is passed over; a letter fails the whole name. */
static bool find_runs(typesetter *setter, const request *job, const gunichar *characters, int count,
                      run_list *runs)
{
    g_autofree FriBidiLevel *levels = g_new0(FriBidiLevel, (size_t)count);
    FriBidiParType direction = FRIBIDI_PAR_ON;
    if (!fribidi_log2vis(characters, count, &direction, NULL, NULL, NULL, levels))
        return false;
    run_kind kind = {0, G_UNICODE_SCRIPT_COMMON, NULL};
    for (int i = 0; i < count; i++) {
        const GUnicodeScript script = g_unichar_get_script(characters[i]);
        const bool is_neutral = script <= G_UNICODE_SCRIPT_INHERITED;
        hb_codepoint_t unused = 0;
        const bool keeps_font = kind.font && (is_neutral || script == kind.script) &&
                                (g_unichar_type(characters[i]) == G_UNICODE_FORMAT ||
                                 hb_font_get_nominal_glyph(kind.font, characters[i], &unused));
        const run_kind before = kind;
        kind = (run_kind){levels[i], is_neutral ? kind.script : script,
                          keeps_font ? kind.font
                                     : fonts_find(setter->fonts, job->style, characters[i])};
        if (!kind.font && g_unichar_isalnum(characters[i])) {
            note_shortage(setter, job->text, characters[i]);
            return false;
        }
        if (i > 0 && kind.level == before.level && kind.script == before.script &&
            kind.font == before.font)
            vec_last(runs).length++;
        else
            vec_push(runs, (text_run){kind, i, 1});
    }
    return true;
}

/* Rule L2 of the bidirectional algorithm. */
static void order_for_display(run_list *runs)
{
    FriBidiLevel highest = 0;
    for (size_t i = 0; i < runs->count; i++)
        highest = (FriBidiLevel)MAX(highest, runs->items[i].kind.level);
    for (FriBidiLevel level = highest; level > 0; level--) {
        for (size_t start = 0, end = 0; start < runs->count; start = ++end) {
            while (end < runs->count && runs->items[end].kind.level >= level)
                end++;
            for (size_t i = 0; i < (end - start) / 2; i++) {
                const text_run moved = runs->items[start + i];
                runs->items[start + i] = runs->items[end - 1 - i];
                runs->items[end - 1 - i] = moved;
            }
        }
    }
}

static int32_t to_units(int32_t parts)
{
    _Static_assert(FONT_PARTS == 1 << 4, "the shift divides");
    return (parts + PART_OF_A_UNIT) >> 4;
}

static void shape_run(typesetter *setter, request *job, const gunichar *characters, int count,
                      text_run run, obc_point *pen_parts)
{
    hb_buffer_t *buffer = setter->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf32(buffer, characters, count, (unsigned)run.start, run.length);
    hb_buffer_set_direction(buffer, run.kind.level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(
        buffer, hb_script_from_iso15924_tag(g_unicode_script_to_iso15924(run.kind.script)));
    hb_buffer_set_language(buffer, setter->language);
    hb_shape(run.kind.font, buffer, NULL, 0);

    unsigned glyph_count = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &glyph_count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL);
    for (unsigned i = 0; i < glyph_count; i++) {
        /* Glyph 0 is the box for what a font lacks. */
        glyph *shape = infos[i].codepoint ? glyph_store_get(&setter->glyphs, run.kind.font,
                                                            infos[i].codepoint, job->style)
                                          : NULL;
        if (shape)
            vec_push(&job->result.glyphs,
                     (set_glyph){shape,
                                 {to_units(pen_parts->x + positions[i].x_offset),
                                  to_units(pen_parts->y + positions[i].y_offset)}});
        pen_parts->x += positions[i].x_advance;
    }
}

/* Centres the glyphs from `first` on, and makes room for them. */
static void centre_line(set_text *text, size_t first)
{
    obc_box ink = obc_box_empty();
    for (const set_glyph *item = text->glyphs.items + first;
         item < text->glyphs.items + text->glyphs.count; item++) {
        const obc_box own = item->shape->box;
        if (!obc_box_is_empty(own))
            ink = obc_box_union(ink, (obc_box){{own.min.x + item->pen.x, own.min.y + item->pen.y},
                                               {own.max.x + item->pen.x, own.max.y + item->pen.y}});
    }
    if (obc_box_is_empty(ink))
        return;
    for (size_t i = first; i < text->glyphs.count; i++)
        text->glyphs.items[i].pen.x -= obc_box_centre(ink).x;
    text->half_width = MAX(text->half_width, obc_separation(ink.min.x, ink.max.x) / 2 + 1);
    text->half_height =
        MAX(text->half_height, MAX(obc_magnitude(ink.min.y), obc_magnitude(ink.max.y)));
}

static bool set_line(typesetter *setter, request *job, const char *line, int32_t baseline)
{
    glong count = 0;
    g_autofree gunichar *characters = g_utf8_to_ucs4_fast(line, -1, &count);
    run_list runs = {0};
    const bool is_covered = count == 0 || find_runs(setter, job, characters, (int)count, &runs);
    const size_t first = job->result.glyphs.count;
    obc_point pen_parts = {0, baseline * FONT_PARTS};
    order_for_display(&runs);
    for (size_t i = 0; is_covered && i < runs.count; i++) {
        if (runs.items[i].kind.font)
            shape_run(setter, job, characters, (int)count, runs.items[i], &pen_parts);
    }
    vec_free(&runs);
    if (job->result.glyphs.count > first)
        centre_line(&job->result, first);
    return is_covered;
}

static GStrv lines_of(const char *text, set_form form)
{
    if (form == SET_IN_A_BLOCK)
        return text_wrap(text, BLOCK_COLUMNS, BLOCK_LINES);
    g_autofree char *flat = g_strdelimit(g_strdup(text), "\n", ' ');
    /* A second line that holds only "Str." gains little, and is hard to read. */
    const char *space = strrchr(flat, ' ');
    const bool ends_short = space && g_utf8_strlen(space + 1, -1) <= SHORT_WORD_LETTERS;
    return text_wrap(flat, form == SET_NARROW && !ends_short ? NARROW_COLUMNS : ABBREVIATED_COLUMNS,
                     form == SET_ON_ONE_LINE ? 1 : 2);
}

static bool set_lines(typesetter *setter, request *job, const char *text)
{
    g_auto(GStrv) lines = lines_of(text, job->form);
    const int32_t count = (int32_t)g_strv_length(lines);
    job->result.glyphs.count = job->result.half_width = job->result.half_height = 0;
    for (int32_t i = 0; i < count; i++) {
        if (!set_line(setter, job, lines[i],
                      (count - 1 - 2 * i) * LINE_UNITS / 2 - OBC_BASELINE_DROP))
            return false;
    }
    return true;
}

static void set_to_fit(typesetter *setter, request *job)
{
    set_text *result = &job->result;
    char *text = job->form >= SET_ABBREVIATED
                     ? abbreviate_street(job->text, job->form == SET_NARROW)
                     : g_strdup(job->text);
    while (text && set_lines(setter, job, result->text = text)) {
        if (2 * MAX(result->half_width, result->half_height) <= job->widest_units &&
            result->glyphs.count <= OBC_MAX_LABEL_GLYPHS) {
            g_strdelimit(result->text, "\n", ' ');
            return;
        }
        text = text_shorten(text);
        g_clear_pointer(&result->text, g_free);
    }
    result->half_width = 0;
}

set_text *typeset(typesetter *setter, const char *text, const style_layer *layer, set_form form)
{
    /* Large type is for large screens. */
    const uint32_t widest_units = CLAMP(WIDEST_PX * OBC_EM * 16U / layer->paint.label_px_q4,
                                        12 * OBC_EM, (OBC_MAX_LABEL_EMS - 1) * OBC_EM);
    const request wanted = {text, layer->label.font, widest_units, form, {0}};
    request *job = g_hash_table_lookup(setter->requests, &wanted);
    if (!job) {
        job = g_memdup2(&wanted, sizeof wanted);
        g_hash_table_add(setter->requests, job);
        set_to_fit(setter, job);
    }
    return job->result.half_width > 0 ? &job->result : NULL;
}
