#include "shards/part.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "host/codec/directory_writer.h"
#include "host/os/output.h"

enum { ALIGNMENT = 8 };

/* An entry for each section follows, and then their bytes. The shared things come first. */
typedef struct {
    char magic[8];
    char version[16];
    uint8_t plan_id[16];
    step_id step;
    uint64_t file_bytes;
    uint32_t section_count;
    uint32_t checksum; /* of the fields before it */
} part_head;

typedef struct {
    uint64_t offset;
    uint64_t size;
    uint32_t bytes_checksum;
    uint32_t checksum; /* of the fields before it */
} part_entry;

byte_list *part_section(part_writer *part, size_t number)
{
    while (part->sections.count <= number)
        vec_push(&part->sections, g_new0(byte_list, 1));
    return part->sections.items[number];
}

static void align(byte_list *out)
{
    while (out->count % ALIGNMENT != 0)
        vec_push(out, 0);
}

void put_counted(byte_list *out, const void *bytes, size_t size)
{
    const uint32_t length = (uint32_t)size;
    put_value(out, length);
    align(out);
    vec_append(out, bytes, size);
}

void put_captions(byte_list *out, const caption *captions)
{
    uint16_t count = 0;
    while (captions && captions[count].text)
        count++;
    put_value(out, count);
    for (size_t i = 0; i < count; i++) {
        put_value(out, captions[i].weight);
        put_value(out, captions[i].layer);
        vec_append(out, captions[i].text, strlen(captions[i].text) + 1);
    }
}

void put_shared(part_writer *part, byte_list *out, const void *thing, size_t size)
{
    if (!part->numbers)
        part->numbers = g_hash_table_new(NULL, NULL);
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(part->numbers, thing));
    if (thing && number == 0) {
        number = g_hash_table_size(part->numbers) + 1;
        g_hash_table_insert(part->numbers, (void *)thing, GUINT_TO_POINTER(number));
        put_counted(&part->shared, thing, size);
    }
    put_value(out, number);
}

static char *path_of(const build_plan *plan, step_id step)
{
    g_autofree char *name = plan_step_name(step);
    return g_strdup_printf("%s/%s.part", plan->folder, name);
}

static uint32_t checksum_of(const byte_list *bytes)
{
    uint32_t checksum = 0;
    for (size_t at = 0, size; (size = obc_section_piece(bytes, at)) > 0; at += size)
        checksum = obc_checksum(bytes->items + at, size, checksum);
    return checksum;
}

static uint64_t aligned(uint64_t size)
{
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

bool part_save(part_writer *part, const build_plan *plan, step_id step, GError **error)
{
    g_autofree char *path = path_of(plan, step);
    g_autoptr(obc_outputs) outputs = obc_outputs_new();
    FILE *file = obc_outputs_open(outputs, path, OBC_FILE_PART, error);
    if (!file)
        return false;
    part_head head = {OBC_PART_MAGIC, OBC_VERSION, .step = step,
                      .section_count = (uint32_t)part->sections.count + 1};
    g_autofree part_entry *entries = g_new0(part_entry, head.section_count);
    memcpy(head.plan_id, plan->id, sizeof head.plan_id);
    head.file_bytes = sizeof head + head.section_count * sizeof *entries;
    for (size_t i = 0; i < head.section_count; i++) {
        const byte_list *bytes = i > 0 ? part->sections.items[i - 1] : &part->shared;
        entries[i] = (part_entry){head.file_bytes, bytes->count, checksum_of(bytes), 0};
        entries[i].checksum =
            obc_checksum((const uint8_t *)&entries[i], offsetof(part_entry, checksum), 0);
        head.file_bytes += aligned(bytes->count);
    }
    head.checksum = obc_checksum((const uint8_t *)&head, offsetof(part_head, checksum), 0);
    fwrite(&head, sizeof head, 1, file);
    fwrite(entries, sizeof *entries, head.section_count, file);
    for (size_t i = 0; i < head.section_count; i++) {
        const byte_list *bytes = i > 0 ? part->sections.items[i - 1] : &part->shared;
        for (size_t at = 0, size; (size = obc_section_piece(bytes, at)) > 0; at += size)
            fwrite(bytes->items + at, 1, size, file);
        fwrite((const uint8_t[ALIGNMENT]){0}, 1, aligned(bytes->count) - bytes->count, file);
    }
    return obc_outputs_commit(outputs, error);
}

void part_writer_clear(part_writer *part)
{
    for (size_t i = 0; i < part->sections.count; i++) {
        vec_free(part->sections.items[i]);
        g_free(part->sections.items[i]);
    }
    vec_free(&part->sections);
    vec_free(&part->shared);
    g_clear_pointer(&part->numbers, g_hash_table_unref);
}

struct part_store {
    const build_plan *plan;
    spill_pool *spill;
    GStringChunk *texts;
    GHashTable *things; /* a set of GBytes */
};

part_store *part_store_new(const build_plan *plan, spill_pool *spill)
{
    const part_store store = {
        plan, spill, g_string_chunk_new(1 << 16),
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL)};
    return g_memdup2(&store, sizeof store);
}

void part_store_free(part_store *store)
{
    g_string_chunk_free(store->texts);
    g_hash_table_unref(store->things);
    g_free(store);
}

static bool read_at(int file, void *to, size_t size, uint64_t offset)
{
    return size == 0 || pread(file, to, size, (off_t)offset) == (ssize_t)size;
}

static bool blame(const build_plan *plan, step_id step, const char *fault, GError **error)
{
    g_autofree char *path = path_of(plan, step);
    g_autofree char *name = plan_step_name(step);
    return obc_fail(error, "%s: %s; delete it if it is there, and run the step %s again", path,
                    fault, name);
}

/* Returns the file, or -1. The entries are those of the shared things and of the section. */
static int open_part(const build_plan *plan, step_id step, size_t section, part_entry entries[2],
                     GError **error)
{
    g_autofree char *path = path_of(plan, step);
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    part_head head = {0};
    bool is_sound =
        file >= 0 && fstat(file, &status) == 0 && read_at(file, &head, sizeof head, 0) &&
        head.file_bytes == (uint64_t)status.st_size &&
        head.checksum == obc_checksum((const uint8_t *)&head, offsetof(part_head, checksum), 0);
    for (size_t i = 0; is_sound && i < 1 + (size_t)(section + 1 < head.section_count); i++)
        is_sound = read_at(file, &entries[i], sizeof *entries,
                           sizeof head + i * (section + 1) * sizeof *entries) &&
                   entries[i].checksum == obc_checksum((const uint8_t *)&entries[i],
                                                       offsetof(part_entry, checksum), 0);
    if (file < 0)
        blame(plan, step, errno == ENOENT ? "is missing" : g_strerror(errno), error);
    else if (memcmp(head.magic, OBC_PART_MAGIC, sizeof head.magic) == 0 &&
             strncmp(head.version, OBC_VERSION, sizeof head.version) != 0)
        blame(plan, step, "was made by another version of obcm-build", error);
    else if (!is_sound)
        blame(plan, step, "is damaged or truncated", error);
    else if (memcmp(head.plan_id, plan->id, sizeof head.plan_id) != 0)
        blame(plan, step, "is from another plan, which has another input, style or option", error);
    else if (head.step.kind != step.kind || head.step.number != step.number)
        blame(plan, step, "is another step's part", error);
    if (*error && file >= 0)
        close(file);
    return *error ? -1 : file;
}

static bool read_section(int file, part_entry entry, byte_list *bytes)
{
    vec_resize(bytes, entry.size);
    bool is_read = true;
    for (size_t at = 0, size; is_read && (size = obc_section_piece(bytes, at)) > 0; at += size)
        is_read = read_at(file, bytes->items + at, size, entry.offset + at);
    return is_read && checksum_of(bytes) == entry.bytes_checksum;
}

static const void *keep_thing(part_store *store, const void *thing, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(thing, size);
    GBytes *known = g_hash_table_lookup(store->things, bytes);
    if (!known)
        g_hash_table_add(store->things, known = g_steal_pointer(&bytes));
    return g_bytes_get_data(known, NULL);
}

part_reader part_open(part_store *store, step_id step, size_t section, GError **error)
{
    part_reader in = {store, .at = 0};
    part_entry entries[2] = {{0}};
    const int file = *error ? -1 : open_part(store->plan, step, section, entries, error);
    if (file < 0)
        return in;
    vec_spill(&in.bytes, step.kind == STEP_ROADS ? store->spill : NULL);
    bool is_sound = entries[1].size == 0 || read_section(file, entries[0], &in.bytes);
    vec_push(&in.shared, NULL);
    for (size_t size = 0; is_sound && part_has_more(&in);) {
        const void *thing = take_items(&in, 1, &size);
        vec_push(&in.shared, keep_thing(store, thing, size));
    }
    in.at = 0;
    if (!is_sound || !read_section(file, entries[1], &in.bytes)) {
        in.bytes.count = 0;
        blame(store->plan, step, "is damaged or truncated", error);
    }
    close(file);
    return in;
}

void part_close(part_reader *reader)
{
    vec_free(&reader->bytes);
    vec_free(&reader->shared);
}

const void *part_map(part_store *store, step_id step, size_t section, size_t *size, GError **error)
{
    part_entry entries[2] = {{0}};
    const int file = *error ? -1 : open_part(store->plan, step, section, entries, error);
    const void *bytes = file >= 0 && entries[1].size > 0
                            ? spill_map(store->spill, file, entries[1].offset, entries[1].size)
                            : NULL;
    if (file >= 0 && entries[1].size > 0 && !bytes)
        blame(store->plan, step, g_strerror(errno), error);
    if (file >= 0)
        close(file);
    *size = bytes ? entries[1].size : 0;
    return bytes;
}

void take_bytes(part_reader *in, void *to, size_t size)
{
    g_assert(size <= in->bytes.count - in->at);
    vec_copy(to, in->bytes.items + in->at, size);
    in->at += size;
}

const void *take_items(part_reader *in, size_t item_bytes, size_t *count)
{
    uint32_t size = 0;
    take_value(in, size);
    in->at = aligned(in->at) + size;
    g_assert(in->at <= in->bytes.count);
    *count = size / item_bytes;
    return in->bytes.items + in->at - size;
}

const char *take_text(part_reader *in)
{
    const char *text = (const char *)in->bytes.items + in->at;
    in->at += strlen(text) + 1;
    return text;
}

const caption *take_captions(part_reader *in)
{
    uint16_t count = 0;
    take_value(in, count);
    caption *captions =
        count > 0 ? spill_take(in->store->spill, (count + 1U) * sizeof *captions) : NULL;
    for (size_t i = 0; i < count; i++) {
        take_value(in, captions[i].weight);
        take_value(in, captions[i].layer);
        captions[i].text = g_string_chunk_insert_const(in->store->texts, take_text(in));
        captions[i + 1].text = NULL;
    }
    return captions;
}

const void *take_shared(part_reader *in)
{
    uint32_t number = 0;
    take_value(in, number);
    return in->shared.items[number];
}
