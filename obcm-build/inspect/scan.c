#include "inspect/inspect.h"

typedef struct {
    const obc_scene *scene;
    label_visitor visit;
    void *context;
    obc_faults faults;
} label_scanner;

static void check_symbol(label_scanner *work, uint32_t id, obc_symbol_kind kind)
{
    obc_symbol symbol;
    const obc_status status = work->scene->symbol(work->scene->source, id, &symbol);
    obc_faults_count(&work->faults,
                     status == OBC_OK && symbol.kind != kind ? OBC_ERR_MALFORMED : status);
}

static void scan_label(void *context, const obc_label *label)
{
    label_scanner *work = context;
    const obc_style *style = &work->scene->styles[label->layer];
    for (uint32_t i = 0; i < label->glyph_count; i++)
        check_symbol(work, label->glyphs[i].symbol, OBC_SYMBOL_GLYPH);
    if (style->icon_px > 0)
        check_symbol(work, style->icon, OBC_SYMBOL_ICON);
    if (work->visit)
        work->visit(work->context, label);
}

bool scan_labels(obc_map_file *file, uint32_t lod, label_visitor visit, void *context,
                 GError **error)
{
    label_scanner work = {file->scene, visit, context, {0}};
    obc_label scratch;
    if (work.scene->visit_labels)
        work.scene->visit_labels(
            work.scene->source,
            &(obc_label_query){lod, OBC_EVERYWHERE, 0, &scratch, scan_label, &work, 0},
            &work.faults);
    return obc_blame_damage(file->path, &work.faults, error);
}
