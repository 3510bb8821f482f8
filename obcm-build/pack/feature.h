/* Features, encoded but for their position, which depends on the chunk that they end up in. */
#ifndef OBCM_BUILD_PACK_FEATURE_H
#define OBCM_BUILD_PACK_FEATURE_H

#include "base/geometry.h"
#include "host/codec/bytes.h"

typedef struct {
    obc_box box_steps;
    const uint8_t *body; /* all but its place */
    uint32_t number;     /* in the level, which settles every tie */
    unsigned body_bytes : 12;
    unsigned bridge_index : 4; /* the bridge level, counted from the lowest */
    uint8_t layer;
    uint8_t coarsest;
} packed_feature;

_Static_assert(OBCM_MAX_LAYERS <= UINT8_MAX + 1, "a layer fits its byte");

typedef VEC(packed_feature) feature_list;

/* Appends the body, with a label's `lettering` unless that is NULL. The feature is returned without
 * its `body`, which may still move. */
packed_feature feature_encode(obc_path piece, uint32_t along_udeg, const byte_list *lettering,
                              byte_list *bodies);

#endif
