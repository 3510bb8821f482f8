#include "host/codec/position.h"
#include "host/codec/xml.h"
#include "host/os/cli.h"
#include "host/os/progress.h"
#include "osm/osm_read.h"

#define CHANGE_ADVICE                                                                              \
    "this is a change file, not a map's data; apply it to an extract with osmium apply-changes"

typedef enum { IN_NOTHING, IN_NODE, IN_WAY, IN_RELATION, IN_OTHER } element;

typedef struct {
    osm_sink *sink;
    GStringChunk *text; /* of the current object's tags */
    bool has_text;
    element inside;
    int64_t id;
    uint32_t version;
    osm_state state;
    obc_point at;           /* of a node */
    VEC(osm_ref) positions; /* written into a way's or a member's <nd> */
    bool has_positions;
    int64_t member_way_id; /* 0 unless the current member is a way */
    element previous;
} xml_reader;

static bool read_id(obc_xml *xml, const char **attributes, const char *name, int64_t *id)
{
    const char *text = obc_xml_attribute(attributes, name);
    gint64 value = 0;
    if (!text)
        obc_xml_fail(xml, "%s is missing", name);
    else if (!g_ascii_string_to_signed(text, 10, INT64_MIN, INT64_MAX, &value, NULL))
        obc_xml_fail(xml, "%s must be a whole number, not \"%.40s\"", name, text);
    *id = value;
    return !*xml->error;
}

static bool attribute_is(const char **attributes, const char *name, const char *value)
{
    return g_strcmp0(obc_xml_attribute(attributes, name), value) == 0;
}

static bool has_position(const char **attributes)
{
    return obc_xml_attribute(attributes, "lat") || obc_xml_attribute(attributes, "lon");
}

static void start_root(obc_xml *xml, const char *name, const char **attributes)
{
    const char *version = obc_xml_attribute(attributes, "version");
    if (g_str_equal(name, "osmChange"))
        obc_xml_fail(xml, CHANGE_ADVICE);
    else if (!g_str_equal(name, "osm"))
        obc_xml_fail(xml, "this is XML, but <%.40s> and not <osm>", name);
    else if (version && !g_str_equal(version, "0.6"))
        obc_xml_fail(xml, "only version 0.6 of OSM XML can be read, not %.10s", version);
}

static void read_bounds(obc_xml *xml, const char **attributes)
{
    osm_sink *sink = ((xml_reader *)xml->context)->sink;
    const char *osmosis_box = obc_xml_attribute(attributes, "box");
    obc_box box = {{0, 0}, {0, 0}};
    double sides[4];
    if (!osmosis_box) {
        obc_xml_position(xml, attributes, "minlon", "minlat", &box.min);
        obc_xml_position(xml, attributes, "maxlon", "maxlat", &box.max);
    } else if (obc_parse_numbers(osmosis_box, sides, 4)) {
        box = (obc_box){obc_position_from_degrees(sides[1], sides[0]),
                        obc_position_from_degrees(sides[3], sides[2])};
    }
    osm_declare_bounds(sink, box.min, box.max);
}

static void start_object(obc_xml *xml, element kind, const char **attributes)
{
    xml_reader *reader = xml->context;
    const char *version_text = obc_xml_attribute(attributes, "version");
    const uint32_t version = version_text ? (uint32_t)g_ascii_strtoull(version_text, NULL, 10) : 0;
    int64_t id = 0;
    if (!read_id(xml, attributes, "id", &id))
        return;
    if (kind == reader->previous && id == reader->id && version != reader->version &&
        obc_xml_attribute(attributes, "visible"))
        obc_xml_fail(xml, OSM_HISTORY_ADVICE);

    reader->inside = reader->previous = kind;
    reader->id = id;
    reader->version = version;
    const bool is_deleted = attribute_is(attributes, "action", "delete") ||
                            attribute_is(attributes, "visible", "false");
    reader->state = is_deleted ? OSM_DELETED : OSM_PRESENT;

    reader->at = OSM_NOWHERE;
    if (kind == IN_NODE && !is_deleted && has_position(attributes))
        obc_xml_position(xml, attributes, "lon", "lat", &reader->at);
}

static void start_top_level(obc_xml *xml, const char *name, const char **attributes)
{
    static const char *const harmless[] = {"note",  "meta", "remark",    "error",
                                           "count", "area", "changeset", NULL};
    xml_reader *reader = xml->context;
    reader->inside = IN_OTHER;
    if (g_str_equal(name, "node"))
        start_object(xml, IN_NODE, attributes);
    else if (g_str_equal(name, "way"))
        start_object(xml, IN_WAY, attributes);
    else if (g_str_equal(name, "relation"))
        start_object(xml, IN_RELATION, attributes);
    else if (g_str_equal(name, "bounds") || g_str_equal(name, "bound"))
        read_bounds(xml, attributes);
    else if (g_str_equal(name, "action"))
        obc_xml_fail(xml, CHANGE_ADVICE);
    else if (!g_strv_contains(harmless, name))
        obc_xml_fail(xml, "<%.40s> does not belong in OSM data", name);
}

static void read_tag(obc_xml *xml, const char **attributes)
{
    xml_reader *reader = xml->context;
    const char *key = obc_xml_attribute(attributes, "k");
    const char *value = obc_xml_attribute(attributes, "v");
    reader->has_text = true;
    if (!key || !value)
        obc_xml_fail(xml, "a <tag> needs both k and v");
    else
        vec_push(&reader->sink->tags, (tag){g_string_chunk_insert(reader->text, key),
                                            g_string_chunk_insert(reader->text, value)});
}

/* With "out geom", Overpass gives a position beside or instead of the reference, and neither for a
 * node outside the area asked for. */
static void read_way_node(obc_xml *xml, const char **attributes)
{
    xml_reader *reader = xml->context;
    osm_ref position = {.at = OSM_NOWHERE};
    if (has_position(attributes))
        reader->has_positions |= obc_xml_position(xml, attributes, "lon", "lat", &position.at);
    vec_push(&reader->positions, position);

    int64_t id = OSM_NO_ID;
    if (reader->inside == IN_WAY &&
        (!obc_xml_attribute(attributes, "ref") || read_id(xml, attributes, "ref", &id)))
        vec_push(&reader->sink->refs, (osm_ref){.id = osm_unique_id(reader->sink, id)});
}

static void read_member(obc_xml *xml, const char **attributes)
{
    static const char *const types[] = {"node", "way", "relation", NULL};
    xml_reader *reader = xml->context;
    const char *type = obc_xml_attribute(attributes, "type");
    const char *role = obc_xml_attribute(attributes, "role");
    int64_t id = 0;
    if (!type || !g_strv_contains(types, type))
        obc_xml_fail(xml, "a member's type must be node, way or relation");
    else if (read_id(xml, attributes, "ref", &id) && g_str_equal(type, "way"))
        osm_add_member(reader->sink, id, role ? role : "");
    else if (g_str_equal(type, "node"))
        osm_add_node_member(reader->sink, id, role ? role : "");
    reader->member_way_id = g_strcmp0(type, "way") == 0 ? id : 0;
}

static void on_start(obc_xml *xml, const char *name, const char **attributes)
{
    const element inside = ((xml_reader *)xml->context)->inside;
    if (xml->depth == 0)
        start_root(xml, name, attributes);
    else if (xml->depth == 1)
        start_top_level(xml, name, attributes);
    else if (inside == IN_OTHER)
        return;
    else if (g_str_equal(name, "nd") &&
             (inside == IN_WAY || (inside == IN_RELATION && xml->depth == 3)))
        read_way_node(xml, attributes);
    else if (g_str_equal(name, "tag"))
        read_tag(xml, attributes);
    else if (g_str_equal(name, "member") && inside == IN_RELATION)
        read_member(xml, attributes);
    else if (!g_str_equal(name, "bounds") && !g_str_equal(name, "center") &&
             !g_str_equal(name, "bbox"))
        obc_xml_fail(xml, "<%.40s> does not belong here", name);
}

static void end_way(xml_reader *reader)
{
    osm_sink *sink = reader->sink;
    if (reader->has_positions) {
        for (size_t i = 0; i < sink->refs.count; i++)
            vec_push(&sink->roads.node_ids, sink->refs.items[i].id);
        sink->refs.count = 0;
        vec_append(&sink->refs, reader->positions.items, reader->positions.count);
    }
    osm_add_way(sink, reader->id, reader->version, reader->state, reader->has_positions);
}

/* An export that ran out of time or memory is well formed, and says so only in a remark. */
static void check_remark(obc_xml *xml, const char *name)
{
    g_autofree char *text = g_utf8_make_valid(xml->text->str, -1);
    if (g_str_equal(name, "error") || strstr(text, "error") || strstr(text, "timed out"))
        obc_xml_fail(
            xml,
            "the server gave up, so the data is incomplete (\"%.200s\"); ask for a smaller "
            "area or a longer timeout",
            g_strstrip(text));
}

static void on_end(obc_xml *xml, const char *name)
{
    xml_reader *reader = xml->context;
    if (xml->depth == 2 && g_str_equal(name, "member")) {
        if (reader->has_positions && reader->member_way_id != 0)
            osm_add_inline_way(reader->sink, reader->member_way_id, reader->positions.items,
                               reader->positions.count);
    } else if (xml->depth != 1) {
        return;
    } else if (reader->inside == IN_NODE) {
        if (reader->state == OSM_DELETED || !obc_point_equal(reader->at, OSM_NOWHERE))
            osm_add_node(reader->sink, reader->id, reader->version, reader->at);
        reader->sink->tags.count = 0;
    } else if (reader->inside == IN_WAY) {
        end_way(reader);
    } else if (reader->inside == IN_RELATION) {
        osm_add_relation(reader->sink, reader->id, reader->version, reader->state);
    } else if (g_str_equal(name, "remark") || g_str_equal(name, "error")) {
        check_remark(xml, name);
    }
    reader->positions.count = 0;
    reader->has_positions = false;
    if (xml->depth == 1 && reader->has_text) {
        g_string_chunk_clear(reader->text);
        reader->has_text = false;
    }
}

static void on_progress(obc_xml *xml, double fraction)
{
    (void)xml;
    obc_progress_set(fraction);
}

bool osm_read_xml(obc_stream *stream, osm_sink *sink, GError **error)
{
    static const obc_xml_handlers handlers = {
        .start = on_start, .end = on_end, .progress = on_progress};
    g_autoptr(GStringChunk) text = g_string_chunk_new(1024);
    xml_reader reader = {.sink = sink, .text = text};
    obc_xml_parse(stream, &handlers, &reader, error);
    vec_free(&reader.positions);
    return !*error;
}
