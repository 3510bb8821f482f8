#include "chart/library.h"

#include <pthread.h>

#include "chart/hpgl.h"
#include "host/codec/xml.h"

#define LIBRARY_FILE "chartsymbols.xml"

enum { TOKEN_BYTES = 5, MOST_SHEET_PX = 8192, MOST_NUMBER = 30000 };

struct obc_library {
    char *folder;
    GStringChunk *texts;
    GHashTable *color_numbers; /* each is stored plus one */
    obc_rgb888 colors[OBC_PALETTE_COUNT][OBC_MAX_CHART_COLORS];
    GHashTable *lookups[OBC_TABLE_COUNT];
    GHashTable *drawings[OBC_DRAWN_KINDS];
    const char *sheet_names[OBC_PALETTE_COUNT];
    pthread_mutex_t lock; /* for the sheets */
    obc_image sheets[OBC_PALETTE_COUNT];
};

/* What has been read of the element at hand. */
typedef struct {
    obc_library *library;
    GString *text;
    int32_t palette; /* negative for one that we have no use for */
    const char *name;
    int32_t table;
    obc_lookup lookup;
    obc_drawing drawing;
    bool is_in_bitmap;
    obc_point size;
    obc_point origin;
    obc_point pivot;
    const char *commands;
    const char *pens;
} library_reader;

static int32_t index_of(const char *word, const char *const *words)
{
    for (int32_t i = 0; word && words[i]; i++) {
        if (g_str_equal(word, words[i]))
            return i;
    }
    return -1;
}

static int32_t number_of(const char **attributes, const char *name)
{
    const char *text = obc_xml_attribute(attributes, name);
    const int64_t number = text ? g_ascii_strtoll(text, NULL, 10) : 0;
    return (int32_t)CLAMP(number, -MOST_NUMBER, MOST_NUMBER);
}

static void add_color(library_reader *reader, const char *token, const char **attributes)
{
    obc_library *library = reader->library;
    const guint count = g_hash_table_size(library->color_numbers);
    if (!g_hash_table_contains(library->color_numbers, token) && count < OBC_MAX_CHART_COLORS)
        g_hash_table_insert(library->color_numbers, (char *)token, GUINT_TO_POINTER(count + 1));
    if (g_hash_table_contains(library->color_numbers, token))
        library->colors[reader->palette][obc_library_color(library, token)] =
            (obc_rgb888)((number_of(attributes, "r") & 0xFF) << 16 |
                         (number_of(attributes, "g") & 0xFF) << 8 |
                         (number_of(attributes, "b") & 0xFF));
}

static void read_measures(library_reader *reader, const char *element, const char **attributes)
{
    const obc_point at = {number_of(attributes, "x"), number_of(attributes, "y")};
    if (g_str_equal(element, "bitmap") || g_str_equal(element, "vector")) {
        reader->is_in_bitmap = element[0] == 'b';
        reader->size = (obc_point){number_of(attributes, "width"), number_of(attributes, "height")};
    } else if (g_str_equal(element, "graphics-location")) {
        reader->drawing.bitmap_px = (obc_box){at, {at.x + reader->size.x, at.y + reader->size.y}};
    } else if (g_str_equal(element, "pivot")) {
        *(reader->is_in_bitmap ? &reader->drawing.bitmap_pivot_px : &reader->pivot) = at;
    } else if (g_str_equal(element, "origin") && !reader->is_in_bitmap) {
        reader->drawing.box = (obc_box){at, {at.x + reader->size.x, at.y + reader->size.y}};
    } else if (g_str_equal(element, "distance") && !reader->is_in_bitmap) {
        reader->drawing.gap = number_of(attributes, "min");
    }
}

static void on_start(obc_xml *xml, const char *element, const char **attributes)
{
    library_reader *reader = xml->context;
    const char *given = obc_xml_attribute(attributes, "name");
    const char *name = given ? g_string_chunk_insert(reader->library->texts, given) : "";
    g_string_truncate(reader->text, 0);
    if (xml->depth == 2) {
        vec_free(&reader->lookup.conditions);
        *reader = (library_reader){reader->library,           reader->text,   -1,        name, -1,
                                   .lookup.instructions = "", .commands = "", .pens = ""};
        if (g_str_equal(element, "color-table"))
            reader->palette = index_of(name, (const char *[]){"DAY_BRIGHT", "DUSK", "NIGHT", NULL});
    } else if (reader->palette >= 0 && g_str_equal(element, "color")) {
        add_color(reader, name, attributes);
    } else if (reader->palette >= 0 && g_str_equal(element, "graphics-file") &&
               !strchr(name, '/')) {
        reader->library->sheet_names[reader->palette] = name;
    } else if (attributes[0]) {
        read_measures(reader, element, attributes);
    }
}

static void on_text(obc_xml *xml, const char *text, size_t size)
{
    g_string_append_len(((library_reader *)xml->context)->text, text, (gssize)size);
}

static void add_lookup(library_reader *reader)
{
    GHashTable *table = reader->library->lookups[reader->table];
    obc_lookup_list *list = g_hash_table_lookup(table, reader->name);
    if (!list)
        g_hash_table_insert(table, (char *)reader->name, list = g_new0(obc_lookup_list, 1));
    vec_push(list, reader->lookup);
    reader->lookup = (obc_lookup){0};
}

/* The pens are listed as a letter and a token each, with nothing between them. */
static void add_drawing(library_reader *reader, obc_drawing_kind kind)
{
    uint8_t pens[UINT8_MAX + 1] = {0};
    for (const char *pen = reader->pens; strlen(pen) > TOKEN_BYTES; pen += 1 + TOKEN_BYTES) {
        char token[TOKEN_BYTES + 1];
        g_strlcpy(token, pen + 1, sizeof token);
        pens[(uint8_t)*pen] = obc_library_color(reader->library, token);
    }
    obc_drawing *drawing = g_memdup2(&reader->drawing, sizeof *drawing);
    const obc_point pivot = reader->pivot;
    drawing->name = reader->name;
    drawing->box = (obc_box){{drawing->box.min.x - pivot.x, drawing->box.min.y - pivot.y},
                             {drawing->box.max.x - pivot.x, drawing->box.max.y - pivot.y}};
    obc_hpgl_read(drawing, reader->commands, pens, pivot);
    g_hash_table_replace(reader->library->drawings[kind], (char *)reader->name, drawing);
}

static void read_field(library_reader *reader, const char *element, char *text)
{
    static const char *const priorities[] = {
        "No data", "Group 1", "Area 1",   "Area 2", "Point Symbol", "Line Symbol", "Area Symbol",
        "Routing", "Hazards", "Mariners", NULL};
    static const char *const tables[] = {"Paper",      "Simplified", "Lines",
                                         "Symbolized", "Plain",      NULL};
    GStringChunk *texts = reader->library->texts;
    if (g_str_equal(element, "name"))
        reader->name = g_string_chunk_insert(texts, text);
    else if (g_str_equal(element, "table-name"))
        reader->table = index_of(text, tables);
    else if (g_str_equal(element, "disp-prio"))
        reader->lookup.priority = (uint8_t)obc_max(index_of(text, priorities), 0);
    else if (g_str_equal(element, "display-cat"))
        reader->lookup.category =
            g_str_equal(text, "Displaybase")
                ? OBC_CATEGORY_BASE
                : (g_str_equal(text, "Standard") ? OBC_CATEGORY_STANDARD : OBC_CATEGORY_OTHER);
    else if (g_str_equal(element, "attrib-code"))
        vec_push(&reader->lookup.conditions, g_string_chunk_insert(texts, text));
    else if (g_str_equal(element, "instruction"))
        reader->lookup.instructions = g_string_chunk_insert(texts, text);
    else if (g_str_equal(element, "HPGL"))
        reader->commands = g_string_chunk_insert(texts, text);
    else if (g_str_equal(element, "color-ref"))
        reader->pens = g_string_chunk_insert(texts, text);
    else if (g_str_equal(element, "filltype"))
        reader->drawing.is_staggered = text[0] == 'S';
}

static void on_end(obc_xml *xml, const char *element)
{
    library_reader *reader = xml->context;
    const int32_t kind =
        index_of(element, (const char *[]){"symbol", "line-style", "pattern", NULL});
    if (kind >= 0)
        add_drawing(reader, (obc_drawing_kind)kind);
    else if (g_str_equal(element, "lookup") && reader->table >= 0)
        add_lookup(reader);
    else
        read_field(reader, element, g_strstrip(reader->text->str));
}

static void free_lookups(void *data)
{
    obc_lookup_list *list = data;
    for (size_t i = 0; i < list->count; i++)
        vec_free(&list->items[i].conditions);
    vec_free(list);
    g_free(list);
}

static void free_drawing(void *data)
{
    obc_drawing *drawing = data;
    vec_free(&drawing->strokes);
    vec_free(&drawing->points);
    g_free(drawing);
}

static char *if_it_has_library(char *folder)
{
    g_autofree char *path = g_build_filename(folder, LIBRARY_FILE, NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        g_clear_pointer(&folder, g_free);
    return folder;
}

char *obc_library_find(const char *folder)
{
    char *found = folder ? if_it_has_library(g_strdup(folder)) : NULL;
    for (const char *const *data = g_get_system_data_dirs(); !folder && !found && *data; data++)
        found = if_it_has_library(g_build_filename(*data, "opencpn", "s57data", NULL));
    return found;
}

obc_library *obc_library_open(const char *folder, GError **error)
{
    static const obc_xml_handlers handlers = {.start = on_start, .end = on_end, .text = on_text};
    g_autoptr(obc_library) library = g_new0(obc_library, 1);
    library->folder = obc_library_find(folder);
    library->texts = g_string_chunk_new(1 << 16);
    library->color_numbers = g_hash_table_new(g_str_hash, g_str_equal);
    pthread_mutex_init(&library->lock, NULL);
    for (size_t i = 0; i < OBC_TABLE_COUNT; i++)
        library->lookups[i] = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_lookups);
    for (size_t i = 0; i < OBC_DRAWN_KINDS; i++)
        library->drawings[i] = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_drawing);
    if (!library->folder) {
        obc_fail(error,
                 "%s%sa chart needs S-52's symbols; install the package opencpn-data, which Debian "
                 "12 has in its backports, "
                 "or name the folder of a " LIBRARY_FILE " with --symbols",
                 folder ? folder : "", folder ? " has no " LIBRARY_FILE ", and " : "");
        return NULL;
    }
    g_autofree char *path = g_build_filename(library->folder, LIBRARY_FILE, NULL);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, error);
    g_autoptr(GBytes) bytes = file ? g_mapped_file_get_bytes(file) : NULL;
    g_autoptr(obc_stream) stream = bytes ? obc_stream_open_bytes(path, bytes, error) : NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    library_reader reader = {library, text, -1, "", -1, .commands = "", .pens = ""};
    if (stream)
        obc_xml_parse(stream, &handlers, &reader, error);
    vec_free(&reader.lookup.conditions);
    if (!obc_library_lookups(library, OBC_SYMBOLIZED_AREAS, "DEPARE") ||
        !g_hash_table_contains(library->color_numbers, "DEPVS"))
        obc_fail(error,
                 "%s: this is not a presentation library, as it has no lookup or no colour for "
                 "depth areas",
                 path);
    return *error ? NULL : g_steal_pointer(&library);
}

void obc_library_close(obc_library *library)
{
    for (size_t i = 0; i < OBC_PALETTE_COUNT; i++)
        obc_image_clear(&library->sheets[i]);
    for (size_t i = 0; i < OBC_TABLE_COUNT; i++)
        g_hash_table_unref(library->lookups[i]);
    for (size_t i = 0; i < OBC_DRAWN_KINDS; i++)
        g_hash_table_unref(library->drawings[i]);
    pthread_mutex_destroy(&library->lock);
    g_hash_table_unref(library->color_numbers);
    g_string_chunk_free(library->texts);
    g_free(library->folder);
    g_free(library);
}

const obc_lookup_list *obc_library_lookups(const obc_library *library, obc_lookup_table table,
                                           const char *class_name)
{
    return g_hash_table_lookup(library->lookups[table], class_name);
}

const obc_drawing *obc_library_drawing(const obc_library *library, obc_drawing_kind kind,
                                       const char *name)
{
    return g_hash_table_lookup(library->drawings[kind], name);
}

uint8_t obc_library_color(const obc_library *library, const char *token)
{
    return (uint8_t)(MAX(GPOINTER_TO_UINT(g_hash_table_lookup(library->color_numbers, token)), 1) -
                     1);
}

obc_rgb888 obc_library_rgb(const obc_library *library, obc_palette palette, uint8_t color)
{
    return library->colors[palette][color];
}

const obc_image *obc_library_sheet(obc_library *library, obc_palette palette)
{
    obc_image *sheet = &library->sheets[palette];
    pthread_mutex_lock(&library->lock);
    if (library->sheet_names[palette]) {
        g_autofree char *path =
            g_build_filename(library->folder, library->sheet_names[palette], NULL);
        g_autoptr(GError) ignored = NULL;
        if (!obc_png_read_rgba(sheet, path, MOST_SHEET_PX, &ignored))
            obc_image_clear(sheet);
        library->sheet_names[palette] = NULL;
    }
    pthread_mutex_unlock(&library->lock);
    return sheet->rgb ? sheet : NULL;
}
