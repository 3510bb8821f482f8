/* Features, encoded but for their position, which depends on the chunk that they end up in. */
#ifndef OBCM_BUILD_PACK_FEATURE_H
#define OBCM_BUILD_PACK_FEATURE_H

#include "base/geometry.h"
#include "host/bytes.h"

typedef struct {
    obc_box box_steps;
    const uint8_t *body; /* from its width onward */
    uint64_t tree_key;   /* for the tree's own use, as is `home_bits` */
    uint32_t number;     /* in the level, which settles every tie */
    uint16_t body_bytes;
    uint16_t layer;
    int8_t bridge_level;
    uint8_t home_bits;
} packed_feature;

typedef VEC(packed_feature) feature_list;

/* Appends the body. The feature is returned without its `body`, which may still move. */
packed_feature feature_encode(obc_path piece, uint32_t along_udeg, byte_list *bodies);

/* Appends a chunk, sorting the features into runs. It may be too large: that is for the caller to
 * see. Returns the box of the features. */
obc_box chunk_encode(packed_feature *features, size_t count, byte_list *out);

#endif
