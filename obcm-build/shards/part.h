/* A part is the file that one step writes. It has numbered sections, so that each later step reads
 * only those that are meant for it. It holds this program's own structs, and so serves only the
 * plan and the version that made it. */
#ifndef OBCM_BUILD_SHARDS_PART_H
#define OBCM_BUILD_SHARDS_PART_H

#include "host/codec/bytes.h"
#include "memory/spill.h"
#include "shards/plan.h"
#include "style/captions.h"

/* It starts as all zero. */
typedef struct {
    VEC(byte_list *) sections;
    GHashTable *numbers; /* of the shared things, by their addresses */
    byte_list shared;
} part_writer;

/* A section stays where it is while others are added. */
byte_list *part_section(part_writer *part, size_t number);

#define put_value(out, value) vec_append(out, (const uint8_t *)&(value), sizeof(value))
#define put_items(out, items, count) put_counted(out, items, (count) * sizeof *(items))
void put_counted(byte_list *out, const void *bytes, size_t size);
void put_captions(byte_list *out, const caption *captions);

/* Many records point to one struct, such as their class, which the part then has only once. */
void put_shared(part_writer *part, byte_list *out, const void *thing, size_t size);

bool part_save(part_writer *part, const build_plan *plan, step_id step, GError **error);
void part_writer_clear(part_writer *part);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(part_writer, part_writer_clear)

/* This owns all that records point to, and makes equal things from several parts one. */
typedef struct part_store part_store;
part_store *part_store_new(const build_plan *plan, spill_pool *spill);
void part_store_free(part_store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(part_store, part_store_free)

/* A section that is being read. One that failed to open is empty. */
typedef struct {
    part_store *store;
    byte_list bytes;
    size_t at;
    VEC(const void *) shared;
} part_reader;

/* Fails, and names the part, if it is missing, damaged, or not of this plan. */
part_reader part_open(part_store *store, step_id step, size_t section, GError **error);
void part_close(part_reader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(part_reader, part_close)

/* Maps a section for as long as the store's pool lasts. Only its size is checked. */
const void *part_map(part_store *store, step_id step, size_t section, size_t *size, GError **error);

static inline bool part_has_more(const part_reader *in)
{
    return in->at < in->bytes.count;
}

#define take_value(in, value) take_bytes(in, &(value), sizeof(value))
void take_bytes(part_reader *in, void *to, size_t size);

/* The items are aligned to 8 bytes, and last as long as the reader. */
const void *take_items(part_reader *in, size_t item_bytes, size_t *count);
const char *take_text(part_reader *in);
const caption *take_captions(part_reader *in);
const void *take_shared(part_reader *in);

#endif
