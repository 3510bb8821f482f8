/* A map's labels, which have a tree of their own in each level, and the symbols that they use. */
#ifndef OBC_OBCM_LABELS_H
#define OBC_OBCM_LABELS_H

#include "obcm/map.h"

/* These are a scene's `visit_labels` and `symbol`, with the obcm_map as the source. */
void obcm_visit_labels(void *source, const obc_label_query *query, obc_faults *faults);
obc_status obcm_load_symbol(void *source, uint32_t id, obc_symbol *symbol);

/* Reads a label's text, size and glyphs. Returns false if they are malformed. */
bool obcm_read_lettering(obc_cursor *body, obc_label *label);

/* The symbol points into the bytes. */
bool obcm_parse_symbol(const uint8_t *bytes, uint32_t size, obc_symbol *symbol);

#endif
