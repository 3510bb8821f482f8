#include "osm/osm_routes.h"

typedef struct {
    size_t way;
    const osm_object *relation;
} membership;

static int compare_memberships(const void *first, const void *second)
{
    const membership *a = first;
    const membership *b = second;
    return a->way != b->way ? COMPARE(a->way, b->way) : COMPARE(a->relation, b->relation);
}

static void apply(osm_object *way, const membership *relations, size_t count,
                  tag_classifier *classifier)
{
    layer_set layers = {0};
    VEC(caption) names = {0};
    for (size_t i = 0; i < count; i++) {
        const osm_object *relation = relations[i].relation;
        layer_set_unite(&layers, &relation->class_of->traits.relation_matches);
        for (const caption *name = relation->captions; name && name->text; name++) {
            if (classifier_style(classifier)->layers.items[name->layer].label.is_of_relation)
                vec_push(&names, *name);
        }
    }
    way->class_of = classify_member(classifier, way->class_of, &layers);
    way->captions =
        captions_join(classifier_captions(classifier), way->captions, names.items, names.count);
    vec_free(&names);
}

void osm_apply_routes(osm_data *data, tag_classifier *classifier)
{
    VEC(membership) all = {0};
    for (size_t i = 0; i < data->relations.count; i++) {
        const osm_object *relation = &data->relations.items[i];
        if (!relation->class_of || layer_set_is_empty(&relation->class_of->traits.relation_matches))
            continue;
        for (size_t j = 0; j < relation->ref_count; j++) {
            const osm_object *way =
                osm_find_way(data, data->refs.items[relation->first_ref + j].id);
            if (way)
                vec_push(&all, (membership){(size_t)(way - data->ways.items), relation});
        }
    }
    vec_sort(&all, compare_memberships);
    for (size_t first = 0, end = 0; first < all.count; first = end) {
        while (end < all.count && all.items[end].way == all.items[first].way)
            end++;
        apply(&data->ways.items[all.items[first].way], all.items + first, end - first, classifier);
    }
    vec_free(&all);
}
