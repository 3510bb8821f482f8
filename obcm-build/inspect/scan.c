#include "inspect/scan.h"

#include <string.h>

#include "obcm/chunk.h"
#include "obcm/tree.h"
#include "upstream/adapter.h"

typedef struct {
    obc_map_file *file;
    uint32_t lod;
    feature_visitor visit;
    void *context;
    obc_faults faults;
} scanner;

static const obc_region EVERYWHERE = {.box = {{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}}};

static void scan_chunk(scanner *work, const obcm_leaf *leaf)
{
    obc_point points[OBCM_MAX_POINTS];
    uint8_t marks[OBCM_MAX_POINTS];
    obc_geometry geometry = {points, marks, OBCM_MAX_POINTS, 0, 0};
    obcm_chunk chunk;
    const obc_status opened = obcm_chunk_open(&chunk, &work->file->map, work->lod, leaf->block);
    obc_faults_count(&work->faults, opened);
    while (opened == OBC_OK && obcm_chunk_has_more(&chunk)) {
        obcm_feature feature;
        if (obcm_chunk_next(&chunk, &feature) != OBC_OK ||
            obcm_feature_decode(&chunk, &feature, &geometry, &(obc_cursor){0}) != OBC_OK ||
            chunk.layer >= work->file->scene->layer_count ||

            !obc_box_covers(leaf->box_udeg, feature.box_udeg)) {
            work->faults.malformed_features++;
        } else {

            work->visit(work->context,
                        &(scanned_feature){chunk.layer, chunk.bridge_level, chunk.coarsest,
                                           chunk.next - feature.offset, &geometry});
        }
    }
}

static void scan_upstream_feature(void *context, const obc_candidate *candidate)
{
    scanner *work = context;
    obc_point points[UPSTREAM_MAX_POINTS];
    uint8_t marks[UPSTREAM_MAX_POINTS];
    obc_geometry geometry = {points, marks, UPSTREAM_MAX_POINTS, 0, 0};
    const obc_scene *scene = work->file->scene;
    const upstream_feature stored = upstream_current_feature(work->file->upstream);
    const obc_status status =
        stored.ring_count > UPSTREAM_MAX_RINGS
            ? OBC_ERR_CAPACITY
            : scene->decode(scene->source, work->lod, candidate->token, &geometry);
    obc_faults_count(&work->faults, status);
    if (status == OBC_OK)
        work->visit(work->context,
                    &(scanned_feature){candidate->layer, 0, 0, stored.stored_bytes, &geometry});
}

bool scan_level(obc_map_file *file, uint32_t lod, feature_visitor visit, void *context,
                GError **error)
{

    scanner work = {file, lod, visit, context, {0}};
    if (file->upstream) {
        file->scene->visit(file->scene->source,
                           &(obc_query){lod, EVERYWHERE, scan_upstream_feature, &work},
                           &work.faults);
        return obc_blame_damage(file->path, &work.faults, error);
    }
    obcm_walk walk;
    obcm_leaf leaf;
    obcm_walk_start(&walk, &file->map, lod, OBCM_TREE_FEATURES, &EVERYWHERE);
    while (obcm_walk_next(&walk, &leaf, &work.faults))
        scan_chunk(&work, &leaf);
    if (walk.unvisited_bytes > 0 && obc_faults_status(&work.faults) == OBC_OK)
        work.faults.structural_failures++;
    return obc_blame_damage(file->path, &work.faults, error);
}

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
    work->visit(work->context, label);
}

bool scan_labels(obc_map_file *file, uint32_t lod, label_visitor visit, void *context,
                 GError **error)
{
    label_scanner work = {file->scene, visit, context, {0}};
    obc_label scratch;
    if (work.scene->visit_labels)
        work.scene->visit_labels(
            work.scene->source, &(obc_label_query){lod, EVERYWHERE, 0, &scratch, scan_label, &work},
            &work.faults);
    return obc_blame_damage(file->path, &work.faults, error);
}

bool scan_places(obc_map_file *file, upstream_place_visitor visit, void *context, GError **error)
{
    obc_faults faults = {0};
    if (file->upstream)
        upstream_visit_places(file->upstream, visit, context, &faults);
    return obc_blame_damage(file->path, &faults, error);
}
