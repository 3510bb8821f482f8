#include "osm/osm_roads.h"

void road_reader_add_member(road_reader *reader, int64_t id, const char *role, member_type type)
{
    if (!reader->languages)
        return;
    rule_member member = {id, ROLE_OTHER};
    if (g_str_equal(role, "via"))
        member.role = type == MEMBER_IS_NODE ? ROLE_VIA_NODE : ROLE_VIA_WAY;
    else if (type == MEMBER_IS_NODE)
        return;
    else if (g_str_equal(role, "from"))
        member.role = ROLE_FROM;
    else if (g_str_equal(role, "to"))
        member.role = ROLE_TO;
    vec_push(&reader->members, member);
}

void road_reader_clear(road_reader *reader)
{
    vec_free(&reader->node_ids);
    vec_free(&reader->members);
}

uint32_t osm_roads_add_node(osm_roads *roads, const road_reader *reader, const tag_list *tags)
{
    obstacle_meaning obstacle;
    if (!reader->languages || !tags_obstacle(tags->items, tags->count, &obstacle))
        return 0;
    vec_push(&roads->nodes, obstacle);
    return (uint32_t)roads->nodes.count;
}

/* Returns the value of the key that is `start` followed by `end`, unless it is blank. */
static const char *text_under(const tag_list *tags, const char *start, const char *end)
{
    const size_t length = strlen(start);
    for (size_t i = 0; i < tags->count; i++) {
        const tag *item = &tags->items[i];
        if (strncmp(item->key, start, length) == 0 && g_str_equal(item->key + length, end) &&
            item->value[strspn(item->value, " ")])
            return item->value;
    }
    return NULL;
}

static void add_name(osm_roads *roads, const tag_list *tags, char *const *languages)
{
    const char *name = NULL;
    for (; *languages && !name; languages++)
        name = text_under(tags, "name:", *languages);
    name = name ? name : text_under(tags, "name", "");
    tag_item text = {name, name ? strlen(name) : 0};
    /* Of several numbers, the first is the one that signs show largest. */
    if (!name)
        tag_next_item(&(const char *){text_under(tags, "ref", "")}, &text);
    vec_append(&roads->text, text.text, text.length);
    vec_push(&roads->text, '\0');
}

uint32_t osm_roads_add_way(osm_roads *roads, const road_reader *reader, const tag_list *tags)
{
    osm_road road = {.node_id_count = (uint32_t)reader->node_ids.count,
                     .first_node_id = roads->node_ids.count,
                     .name = roads->text.count};
    if (!reader->languages || !tags_road(tags->items, tags->count, &road.meaning))
        return 0;
    add_name(roads, tags, reader->languages);
    vec_append(&roads->node_ids, reader->node_ids.items, reader->node_ids.count);
    vec_push(&roads->ways, road);
    return (uint32_t)roads->ways.count;
}

uint32_t osm_roads_add_relation(osm_roads *roads, const road_reader *reader, const tag_list *tags)
{
    osm_rule rule = {.first_member = roads->members.count, .member_count = reader->members.count};
    if (!reader->languages || !tags_rule(tags->items, tags->count, &rule.meaning))
        return 0;
    vec_append(&roads->members, reader->members.items, reader->members.count);
    vec_push(&roads->relations, rule);
    return (uint32_t)roads->relations.count;
}

#define MOVE_ITEMS(list)                                                                           \
    (vec_append(&roads->list, more->list.items, more->list.count), more->list.count = 0)

void osm_roads_take(osm_roads *roads, osm_roads *more)
{
    for (size_t i = 0; i < more->ways.count; i++) {
        more->ways.items[i].first_node_id += roads->node_ids.count;
        more->ways.items[i].name += roads->text.count;
    }
    for (size_t i = 0; i < more->relations.count; i++)
        more->relations.items[i].first_member += roads->members.count;
    MOVE_ITEMS(nodes);
    MOVE_ITEMS(ways);
    MOVE_ITEMS(relations);
    MOVE_ITEMS(node_ids);
    MOVE_ITEMS(members);
    MOVE_ITEMS(text);
}

void osm_roads_spill(osm_roads *roads, spill_pool *pool)
{
    vec_spill(&roads->ways, pool);
    vec_spill(&roads->node_ids, pool);
    vec_spill(&roads->text, pool);
}

void osm_roads_clear(osm_roads *roads)
{
    vec_free(&roads->nodes);
    vec_free(&roads->ways);
    vec_free(&roads->relations);
    vec_free(&roads->node_ids);
    vec_free(&roads->members);
    vec_free(&roads->text);
}
