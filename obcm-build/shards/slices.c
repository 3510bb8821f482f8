#include "shards/slices.h"

#include <fcntl.h>
#include <unistd.h>

#include "formats/sniff.h"
#include "osm/osm_read.h"

/* In a PBF file, a node takes about this many bytes, and so does each node of a way. A relation
 * takes far fewer than its members do. */
enum { NODE_BYTES = 4, RELATION_SHARE = 16 };
enum { LEAST_SAMPLED_BLOCKS = 256, SAMPLE_STRIDE = 64, MOST_SAMPLE_POINTS = 2000000 };

static bool read_objects(const char *name, file_slice slice, osm_sink *sink, uint32_t jobs,
                         GError **error)
{
    g_autoptr(GBytes) bytes = NULL;
    if (slice.size > 0) {
        const int file = open(name, O_RDONLY | O_CLOEXEC);
        uint8_t *blocks = g_malloc(slice.size);
        bytes = g_bytes_new_take(blocks, slice.size);
        if (file < 0 || pread(file, blocks, slice.size, (off_t)slice.offset) != (ssize_t)slice.size)
            obc_fail_errno(error, name, "read");
        if (file >= 0)
            close(file);
    }
    g_autoptr(obc_stream) stream =
        *error ? NULL
               : (bytes ? obc_stream_open_bytes(name, bytes, error) : obc_stream_open(name, error));
    input_format format = FORMAT_OSM_PBF;
    if (!stream || (!bytes && !sniff_format(stream, &format, error)))
        return false;
    return format == FORMAT_OSM_PBF ? osm_read_pbf(stream, sink, jobs, error)
                                    : osm_read_xml(stream, sink, error);
}

static uint64_t count_of(const osm_data *data, step_kind kind)
{
    return kind == STEP_NODES ? data->nodes.count
                              : (kind == STEP_WAYS ? data->ways.count : data->relations.count);
}

static uint64_t count_others(const osm_data *data, step_kind kind)
{
    return data->nodes.count + data->ways.count + data->relations.count - count_of(data, kind);
}

static int64_t id_at(const osm_data *data, step_kind kind, size_t index)
{
    return kind == STEP_NODES
               ? data->nodes.items[index].id
               : (kind == STEP_WAYS ? &data->ways : &data->relations)->items[index].id;
}

bool slice_read(const build_plan *plan, step_id step, osm_sink *sink, uint32_t jobs, GError **error)
{
    const file_slice *slice = &plan->slices[step.kind].items[step.number];
    const bool is_last = slice == &vec_last(&plan->slices[step.kind]);
    osm_data *data = sink->data;
    if (!read_objects(plan->inputs[0], *slice, sink, jobs, error))
        return false;
    bool is_sorted = slice->size == 0 || count_others(data, step.kind) == slice->other_count;
    for (size_t i = 0; step.kind != STEP_RELATIONS && i < count_of(data, step.kind); i++)
        is_sorted &= (step.number == 0 || id_at(data, step.kind, i) >= slice->first_id) &&
                     (is_last || id_at(data, step.kind, i) < slice[1].first_id);
    if (step.kind != STEP_NODES)
        data->nodes.count = data->node_versions.count = data->places.count = 0;
    data->ways.count *= step.kind == STEP_WAYS;
    data->relations.count *= step.kind == STEP_RELATIONS;
    return is_sorted ||
           obc_fail(error,
                    "%s: a sharded build needs the objects in order; sort them with osmium sort",
                    plan->inputs[0]);
}

typedef struct {
    build_plan *plan;
    tag_classifier *classifier;
    offset_list blocks; /* where each starts, and then the file's end */
    osm_data data;      /* of the block that was last probed */
    GError **error;
} slicer;

static void probe_slice(slicer *work, file_slice slice)
{
    osm_data_clear(&work->data);
    osm_sink sink = osm_sink_new(&work->data, work->classifier, 0);
    if (!*work->error)
        read_objects(work->plan->inputs[0], slice, &sink, 1, work->error);
    work->plan->declared_udeg = obc_box_union(work->plan->declared_udeg, sink.declared_udeg);
    osm_sink_clear(&sink);
}

static const osm_data *probe(slicer *work, size_t block)
{
    const uint64_t *start = &work->blocks.items[block];
    probe_slice(work, (file_slice){start[0], .size = start[1] - start[0]});
    return &work->data;
}

/* Returns the first block with a relation or, if that is asked for, a way; or else the last block.
 */
static size_t first_block_with(slicer *work, bool takes_ways)
{
    size_t low = 0;
    for (size_t high = work->blocks.count - 2; low < high;) {
        const osm_data *data = probe(work, (low + high) / 2);
        if (data->relations.count + takes_ways * data->ways.count > 0)
            high = (low + high) / 2;
        else
            low = (low + high) / 2 + 1;
    }
    return low;
}

/* The last block is included. Only that and the first may have objects of other kinds. */
static void add_slices(slicer *work, step_kind kind, size_t first, size_t last, uint64_t most_bytes)
{
    const uint64_t *starts = work->blocks.items;
    for (size_t start = first, end = first; start <= last; start = end) {
        while (end <= last &&
               (end == start || end == last || starts[end] - starts[start] < most_bytes))
            end++;
        const osm_data *data = probe(work, start);
        file_slice slice = {starts[start], starts[end] - starts[start],
                            count_of(data, kind) > 0 ? id_at(data, kind, 0) : 0,
                            start == first ? count_others(data, kind) : 0};
        if (end > last && last > first)
            slice.other_count += count_others(probe(work, last), kind);
        vec_push(&work->plan->slices[kind], slice);
    }
}

static void take_sample(const osm_data *data, size_t wanted, point_list *sample)
{
    for (size_t i = 0; i < data->nodes.count; i += data->nodes.count / wanted + 1) {
        if (!obc_point_equal(data->nodes.items[i].at, OSM_NOWHERE))
            vec_push(sample, data->nodes.items[i].at);
    }
}

static void slice_blocks(slicer *work, point_list *sample)
{
    build_plan *plan = work->plan;
    const uint64_t most_bytes = plan->shard_nodes * NODE_BYTES;
    const size_t first_way = first_block_with(work, true);
    const size_t first_relation = MAX(first_block_with(work, false), first_way);
    add_slices(work, STEP_NODES, 0, first_way, most_bytes);
    add_slices(work, STEP_WAYS, first_way, first_relation, most_bytes);
    add_slices(work, STEP_RELATIONS, first_relation, work->blocks.count - 2,
               most_bytes / RELATION_SHARE);
    /* The blocks are picked unevenly, so that they cannot fall in step with a pattern in the file.
     */
    const size_t stride = MIN(first_way / LEAST_SAMPLED_BLOCKS + 1, SAMPLE_STRIDE);
    for (size_t block = 0; block <= first_way; block += stride) {
        const osm_data *data =
            probe(work, MIN(block + obc_scramble((uint32_t)block) % stride, first_way));
        plan->node_count += data->nodes.count * stride;
        take_sample(data, MOST_SAMPLE_POINTS / (first_way / stride + 1) + 1, sample);
    }
}

bool slices_plan(build_plan *plan, tag_classifier *classifier, point_list *sample, GError **error)
{
    slicer work = {plan, classifier, .error = error};
    g_autoptr(obc_stream) stream = obc_stream_open(plan->inputs[0], error);
    input_format format = FORMAT_OSM_XML;
    if (stream && sniff_format(stream, &format, error) && format == FORMAT_OSM_PBF)
        pbf_list_blocks(plan->inputs[0], &work.blocks);
    plan->declared_udeg = obc_box_empty();
    if (work.blocks.count > 2 && vec_last(&work.blocks) > plan->shard_nodes * NODE_BYTES) {
        slice_blocks(&work, sample);
    } else {
        probe_slice(&work, (file_slice){0});
        plan->node_count = work.data.nodes.count;
        take_sample(&work.data, MOST_SAMPLE_POINTS, sample);
        for (size_t kind = 0; kind < SLICE_KIND_COUNT; kind++)
            vec_push(&plan->slices[kind], (file_slice){0});
    }
    osm_data_clear(&work.data);
    vec_free(&work.blocks);
    return !*error;
}
