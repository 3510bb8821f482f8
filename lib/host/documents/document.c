#include "obc/document.h"

#include <fcntl.h>
#include <math.h>

#include "chart/chart.h"
#include "chart/pick.h"
#include "render/renderer.h"

struct obc_chart_symbols {
    obc_library *library;
    char *folder;
};

typedef struct {
    obc_map_file *file;
    obc_chart *chart; /* may be NULL */
} reader;

struct obc_document {
    const obc_chart_symbols *symbols;
    reader own;
    reader lent; /* to the GPU engine's thread */
    obc_document_facts facts;
    char *credit;
    char *issue_date;
    GStrv themes;
    obc_renderer *renderer; /* these two are made when they are first needed */
    char *picked;
};

static void *explain(const GError *cause, obc_gl_message *error)
{
    g_strlcpy(error->text, cause->message, sizeof error->text);
    return NULL;
}

obc_chart_symbols *obc_chart_symbols_open(const char *folder, obc_gl_message *error)
{
    g_autoptr(GError) cause = NULL;
    const obc_chart_symbols symbols = {obc_library_open(folder, &cause),
                                       cause ? NULL : g_strdup(folder)};
    return cause ? explain(cause, error) : g_memdup2(&symbols, sizeof symbols);
}

void obc_chart_symbols_close(obc_chart_symbols *symbols)
{
    if (!symbols)
        return;
    obc_library_close(symbols->library);
    g_free(symbols->folder);
    g_free(symbols);
}

static bool open_chart(reader *source, const obc_chart_symbols *symbols, GError **error)
{
    if (source->file && symbols && obc_map_is_chart(source->file))
        source->chart = obc_chart_open(source->file, symbols->library, error);
    return !*error;
}

static void find_facts(obc_document *document, GError **error)
{
    obc_map_file *file = document->own.file;
    g_auto(obc_cell_set) set = {0};
    g_autofree char *credit = obc_map_file_section(file, OBCM_SECTION_CREDIT, error);
    document->themes = obc_map_file_theme_names(file, error);
    if (*error || !obc_cells_open(&set, file, error))
        return;
    const char *newest = "";
    for (size_t i = 0; i < set.cells.count; i++)
        newest = strcmp(set.cells.items[i].issue_date, newest) > 0 ? set.cells.items[i].issue_date
                                                                   : newest;
    document->credit = g_utf8_make_valid(credit, -1);
    document->issue_date = g_strdup(newest);
    document->facts = (obc_document_facts){file->scene->bounds,
                                           document->credit,
                                           (uint32_t)set.cells.count,
                                           set.cells.count > 0 ? vec_last(&set.cells).scale : 0,
                                           set.cells.count > 0 ? set.cells.items[0].scale : 0,
                                           document->issue_date};
}

obc_document *obc_document_open(const char *path, obc_chart_symbols *symbols, obc_gl_message *error)
{
    g_autoptr(GError) cause = NULL;
    obc_document *document = g_new0(obc_document, 1);
    document->symbols = symbols;
    document->own.file =
        obc_map_file_adopt(path, open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK), &cause);
    if (!cause && obc_map_file_is_whole(document->own.file, &cause))
        document->lent.file = obc_map_file_reopen(document->own.file, &cause);
    if (!cause && open_chart(&document->own, symbols, &cause) &&
        open_chart(&document->lent, symbols, &cause))
        find_facts(document, &cause);
    if (cause)
        obc_document_close(document);
    return cause ? explain(cause, error) : document;
}

void obc_document_close(obc_document *document)
{
    reader *const readers[] = {&document->own, &document->lent};
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++) {
        g_clear_pointer(&readers[i]->chart, obc_chart_close);
        g_clear_pointer(&readers[i]->file, obc_map_file_close);
    }
    g_free(document->credit);
    g_free(document->issue_date);
    g_strfreev(document->themes);
    g_free(document->renderer);
    cJSON_free(document->picked);
    g_free(document);
}

const obc_document_facts *obc_document_describe(const obc_document *document)
{
    return &document->facts;
}

typedef void (*ring_taker)(void *context, const obc_point *ring_udeg, uint32_t count);

static void take_box(obc_box box, ring_taker take, void *context)
{
    take(context,
         (const obc_point[]){box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}, 4);
}

/* Holes run clockwise, and are left out. */
static void take_shells(const obc_cell *cell, ring_taker take, void *context)
{
    const obc_point *points = cell->coverage.items;
    double twice_area = 0;
    for (size_t i = 1, start = 0; i < cell->coverage.count; i++) {
        twice_area +=
            ((double)points[i - 1].x - points[i].x) * ((double)points[i - 1].y + points[i].y);
        if (!obc_point_equal(points[i], points[start]))
            continue;
        if (twice_area > 0)
            take(context, points + start, (uint32_t)(i - start));
        twice_area = 0;
        start = ++i;
    }
    if (cell->coverage.count == 0)
        take_box(cell->box_udeg, take, context);
}

bool obc_document_coverage(obc_document *document, ring_taker take, void *context)
{
    g_auto(obc_cell_set) set = {0};
    if (!obc_cells_open(&set, document->own.file, NULL))
        return false;
    if (set.cells.count == 0)
        take_box(document->facts.bounds_udeg, take, context);
    for (size_t i = 0; i < set.cells.count; i++) {
        obc_cell *cell = &set.cells.items[i];
        if (!obc_cell_load(&set, cell, UINT8_MAX, &(obc_faults){0}))
            return false;
        take_shells(cell, take, context);
        obc_cell_unload(cell);
    }
    return true;
}

const obc_scene *obc_document_scene(obc_document *document)
{
    return document->lent.chart ? obc_chart_scene(document->lent.chart)
                                : document->lent.file->scene;
}

const obc_scene *obc_document_themed_scene(obc_document *document, obc_palette palette)
{
    uint32_t theme = 0;
    for (uint32_t i = 0; palette != OBC_PALETTE_DAY && document->themes[i]; i++) {
        if ((theme == 0 && g_str_equal(document->themes[i], "night")) ||
            (palette == OBC_PALETTE_DUSK && g_str_equal(document->themes[i], "dusk")))
            theme = i;
    }
    document->own.file->format->use_theme(document->own.file, theme);
    return document->own.file->scene;
}

obc_status obc_document_draw(obc_document *document, const obc_gl_view *view,
                             const obc_surface *surface)
{
    if (!document->renderer)
        document->renderer = g_new0(obc_renderer, 1);
    obc_faults faults = {0};
    const obc_scene *scene = obc_document_themed_scene(document, view->chart.palette);
    if (document->own.chart)
        scene = obc_chart_portray_frame(document->own.chart, &view->camera, &view->chart, &faults);
    if (obc_render_begin(document->renderer, scene, &view->camera, OBC_MODE_COMPLETE) ==
            OBC_ERR_ARGUMENT ||
        obc_render_draw(document->renderer, surface) == OBC_ERR_ARGUMENT)
        return OBC_ERR_ARGUMENT;
    obc_overlay_draw(document->renderer, &(obc_overlay){.shows_labels = view->shows_labels},
                     surface);
    faults = obc_faults_sum(faults, document->renderer->stats.faults);
    return obc_faults_status(&faults);
}

const char *obc_document_pick(obc_document *document, obc_point at_udeg, float mpp, float radius_m)
{
    g_autoptr(cJSON) found = obc_chart_pick(
        document->own.file, document->symbols ? document->symbols->folder : NULL, at_udeg,
        fminf(fmaxf(mpp, OBC_MIN_MPP), OBC_MAX_MPP), (double)radius_m, NULL);
    cJSON_free(document->picked);
    document->picked = found ? cJSON_PrintUnformatted(found) : NULL;
    return document->picked;
}
