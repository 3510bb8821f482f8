/* Places the labels of every level, and encodes them with the symbols and texts that they use. */
#ifndef OBCM_BUILD_PACK_LABELS_H
#define OBCM_BUILD_PACK_LABELS_H

#include "label/place.h"
#include "pack/level.h"

/* A contour has no stored labels, but only the text from which a reader makes them. */
typedef struct {
    set_text *text;
    uint16_t layer;
    uint16_t number; /* of the contour */
} contour_text;

typedef struct {
    candidate_list candidates;
    collision_index indexes[OBCM_MAX_LODS];
    VEC(contour_text) contour_texts;
    uint16_t icons[OBCM_MAX_LAYERS]; /* each layer's symbol */
    uint16_t symbol_block_bytes;
} map_labels;

/* Fills the sections of texts and symbols. */
void labels_prepare(map_labels *labels, const map_content *content, byte_list *texts,
                    byte_list *symbols);

void labels_put_text(byte_list *out, const set_text *text);

level_features labels_encode(const collision_index *collisions, obcm_grid grid);

void labels_clear(map_labels *labels);

#endif
