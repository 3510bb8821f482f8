#include "gpu/draw_list.h"

static bool belongs(obc_gl_pipeline pipeline, obc_gl_list_kind kind)
{
    if (pipeline == OBC_GL_SYMBOLS)
        return kind == OBC_GL_LIST_SYMBOLS;
    if (pipeline >= OBC_GL_ICONS)
        return kind == (pipeline == OBC_GL_ICONS ? OBC_GL_LIST_ICONS : OBC_GL_LIST_TEXT);
    return kind == OBC_GL_GROUND_BY_PAINTING ||
           (kind == OBC_GL_GROUND_BY_DEPTH && pipeline != OBC_GL_FILLS);
}

static void append(obc_gl_range_list *list, obc_gl_range range, bool merges)
{
    obc_gl_range *last = merges && list->count > 0 ? &vec_last(list) : NULL;
    if (last && last->pipeline == range.pipeline && last->group == range.group &&
        last->first + last->count == range.first)
        last->count += range.count;
    else
        vec_push(list, range);
}

void obc_gl_make_list(const obc_gl_layout *layout, obc_gl_list_kind kind, bool merges,
                      obc_gl_range_list *list)
{
    const obc_gl_range *ranges = layout->ranges.items;
    list->count = 0;
    uint32_t first = layout->front_to_back.first;
    for (size_t i = layout->ranges.count; kind == OBC_GL_GROUND_BY_DEPTH && i-- > 0;) {
        if (ranges[i].pipeline == OBC_GL_FILLS) {
            append(list, (obc_gl_range){OBC_GL_FILLS, 0, first, ranges[i].count}, merges);
            first += ranges[i].count;
        }
    }
    for (size_t i = 0; i < layout->ranges.count; i++) {
        if (belongs(ranges[i].pipeline, kind))
            append(list, ranges[i], merges);
    }
}
