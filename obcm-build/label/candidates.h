/* Everything that would like a label, with its text already set. */
#ifndef OBCM_BUILD_LABEL_CANDIDATES_H
#define OBCM_BUILD_LABEL_CANDIDATES_H

#include "geometry/shape.h"
#include "label/typesetter.h"

typedef struct {
    const style_layer *layer;
    set_text *text;            /* NULL for an icon alone */
    const set_text *twin_text; /* the same for each form of one name */
    path line;                 /* without points for a place */
    double length_udeg;
    obc_point at;
    double weight;   /* within a rank, the greater goes first */
    double max_mpp;  /* an area gets its name only once it is large enough */
    uint32_t number; /* settles every tie */
    uint16_t levels; /* a bit for each */
    uint16_t layer_number;
    uint8_t coarsest; /* of its object; 0 for no limit */
} label_candidate;

typedef struct {
    VEC(label_candidate) candidates; /* the most important first */
    shape_list lines;                /* what they point into */
} candidate_list;

/* Lines of one layer and name are joined. `wanted_levels` has a bit for each level. */
void candidates_gather(candidate_list *list, const map_style *style, const shape_list *shapes,
                       obc_box bounds_udeg, uint32_t wanted_levels, typesetter *setter);
int candidates_compare(const void *first, const void *second);
void candidates_clear(candidate_list *list);

#endif
