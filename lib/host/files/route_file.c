#include "host/files/route_file.h"

#include "host/files/container.h"
#include "host/files/map_file.h"
#include "host/routes/course_file.h"

static bool read_memory(void *bytes, uint64_t offset, void *buffer, uint32_t size)
{
    memcpy(buffer, (const uint8_t *)g_bytes_get_data(bytes, NULL) + offset, size);
    return true;
}

static obc_status open_reader(obc_route_reader *reader, GBytes *bytes)
{
    return obcr_open(&reader->file, (obc_storage){read_memory, bytes, g_bytes_get_size(bytes)},
                     reader->cache, sizeof reader->cache);
}

void obc_route_reader_open(obc_route_reader *reader, const obc_route_file *route)
{
    open_reader(reader, route->bytes);
}

static bool starts_as_route(const obc_stream *stream)
{
    size_t size = 0;
    return g_str_has_prefix(obc_stream_head(stream, &size), "OBCR");
}

bool obc_is_route_file(const char *path)
{
    g_autoptr(GError) ignored = NULL;
    g_autoptr(obc_stream) stream =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? obc_stream_open(path, &ignored) : NULL;
    return stream && starts_as_route(stream);
}

static GBytes *read_route(const char *path, GError **error)
{
    g_autoptr(obc_stream) stream = obc_stream_open(path, error);
    if (stream && starts_as_route(stream))
        return obc_stream_read_all(stream, UINT32_MAX, error);
    g_auto(obc_course) course = {0};
    return stream && obc_course_read(&course, stream, error)
               ? obc_route_compile(&course, path, error)
               : NULL;
}

obc_route_file *obc_route_file_from_bytes(const char *name, GBytes *bytes, GError **error)
{
    g_autoptr(obc_route_file) route = g_new0(obc_route_file, 1);
    route->path = g_strdup(name);
    route->bytes = g_bytes_ref(bytes);
    const obc_status status = open_reader(&route->reader, bytes);
    if (status == OBC_OK)
        return g_steal_pointer(&route);
    obc_container_explain(name, status, &route->reader.file.header, g_bytes_get_size(bytes), error);
    return NULL;
}

obc_route_file *obc_route_file_open(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = read_route(path, error);
    return *error ? NULL : obc_route_file_from_bytes(path, bytes, error);
}

void obc_route_file_close(obc_route_file *route)
{
    g_free(route->path);
    g_bytes_unref(route->bytes);
    vec_free(&route->track);
    g_free(route);
}

bool obc_route_file_read(const obc_route_file *route, float mpp, obc_route_content *content,
                         GError **error)
{
    const obc_faults faults = obc_route_content_read(content, obc_route_of(route), mpp);
    return obc_blame_damage(route->path, &faults, error);
}

static void add_stretch(void *context, obc_stretch stretch)
{
    obc_track *track = context;
    const bool starts_segment = stretch.starts_segment || track->count == 0;
    for (uint32_t i = !starts_segment; i < stretch.count; i++)
        vec_push(track, (obc_track_point){stretch.points[i], i == 0});
}

bool obc_route_file_load_track(obc_route_file *route, GError **error)
{
    if (route->track.count > 0)
        return true;
    obc_faults faults = {0};
    obc_route_query query;
    obc_stretch_scratch scratch;
    obc_route_query_init(&query, &scratch, &route->track);
    query.stretch = add_stretch;
    obc_route_of(route)->visit(obc_route_of(route)->source, &query, &faults);
    if (route->track.count == 0 && obc_faults_status(&faults) == OBC_OK)
        faults.structural_failures++;
    return obc_blame_damage(route->path, &faults, error);
}

obc_route_set *obc_route_set_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL,
                                 (GDestroyNotify)obc_route_file_close);
}

obc_route_file *obc_route_set_open(obc_route_set *routes, const char *path, GError **error)
{
    obc_route_file *route = g_hash_table_lookup(routes, path);
    if (!route) {
        route = obc_route_file_open(path, error);
        if (route)
            g_hash_table_insert(routes, route->path, route);
    }
    return route;
}
