/* Encodes features, except for their position, which depends on the chunk that they end up in. */
#ifndef OBCM_BUILD_PACK_FEATURE_H
#define OBCM_BUILD_PACK_FEATURE_H

#include "base/geometry.h"
#include "host/codec/bytes.h"

typedef struct {
    obc_box box_steps;
    const uint8_t *body; /* the encoded bytes, without the position */
    uint32_t number;     /* its index in the level, which breaks ties in sorting */
    unsigned body_bytes : 12;
    unsigned bridge_index : 4; /* the bridge level, counted from the lowest */
    uint8_t layer;
    uint8_t coarsest;
} packed_feature;

_Static_assert(OBCM_MAX_LAYERS <= UINT8_MAX + 1, "a layer fits its byte");

typedef VEC(packed_feature) feature_list;

/* Appends the feature's body, which includes a label's `lettering` unless that is NULL. The
 * returned feature has no `body` pointer yet, because the buffer may still move. */
packed_feature feature_encode(obc_path piece, uint32_t along_udeg, const byte_list *lettering,
                              byte_list *bodies);

#endif
