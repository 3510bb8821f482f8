#include "sim/file_card.h"

#include "base/phrase.h"

#define FIRST_WRITTEN_ID (UINT64_C(1) << 32)

static card_entry entry_of(uint64_t id, const char *name, const char *ending)
{
    card_entry entry = {.path_id = id, .place = id};
    obc_phrase stem = obc_phrase_in(entry.stem, sizeof entry.stem);
    obc_phrase end = obc_phrase_in(entry.ending, sizeof entry.ending);
    obc_phrase_add(&stem, name);
    obc_phrase_add(&end, ending);
    return entry;
}

void file_card_put(file_card *card, uint32_t id, card_slot slot, obc_storage file, const char *name)
{
    vec_push(&card->files,
             (card_file){entry_of(id, name, slot == CARD_SLOT_MAP ? "obcm" : "obcr"), file});
    vec_last(&card->files).entry.size_bytes = file.size_bytes;
    card->has_been_out = true;
}

void file_card_remove(file_card *card, uint32_t id)
{
    size_t kept = 0;
    for (size_t i = 0; i < card->files.count; i++) {
        if (card->files.items[i].entry.path_id != id)
            card->files.items[kept++] = card->files.items[i];
    }
    card->files.count = kept;
    card->has_been_out = true;
}

const card_file *file_card_find(const file_card *card, uint32_t id)
{
    for (size_t i = 0; i < card->files.count; i++) {
        if (card->files.items[i].entry.path_id == id)
            return &card->files.items[i];
    }
    return NULL;
}

static card_status mount(void *context)
{
    ((file_card *)context)->has_been_out = false;
    return CARD_OK;
}

static bool is_still_in(void *context)
{
    return !((const file_card *)context)->has_been_out;
}

static card_status list(void *context, bool from_start, card_entry *entry)
{
    file_card *card = context;
    const size_t index = from_start ? 0 : card->listed_count;
    card->listed_count = index + 1;
    if (index < card->files.count) {
        *entry = card->files.items[card->files.count - 1 - index].entry;
        return CARD_OK;
    }
    if (index - card->files.count >= card->written.count)
        return CARD_END;
    const written_file *file = card->written.items[index - card->files.count];
    const char *dot = strchr(file->name, '.');
    *entry = entry_of(FIRST_WRITTEN_ID + index - card->files.count, file->name, dot + 1);
    entry->stem[dot - file->name] = '\0';
    entry->size_bytes = file->bytes.count;
    entry->is_in_folder = file->is_in_folder;
    return CARD_OK;
}

static bool read_written(void *context, uint64_t offset, void *buffer, uint32_t size)
{
    const byte_list *bytes = context;
    if (offset + size > bytes->count)
        return false;
    vec_copy(buffer, bytes->items + offset, size);
    return true;
}

static obc_storage open_file(void *context, card_slot slot, const card_entry *entry)
{
    static byte_list nothing;
    (void)slot;
    const file_card *card = context;
    if (entry->place >= FIRST_WRITTEN_ID) {
        byte_list *bytes = &card->written.items[entry->place - FIRST_WRITTEN_ID]->bytes;
        return (obc_storage){read_written, bytes, bytes->count};
    }
    const card_file *file = file_card_find(card, (uint32_t)entry->place);
    return file ? file->storage : (obc_storage){read_written, &nothing, 0};
}

static card_status write_file(void *context, const card_change *change)
{
    file_card *card = context;
    written_file *file = NULL;
    for (size_t i = 0; i < card->written.count; i++)
        file =
            strcmp(card->written.items[i]->name, change->name) == 0 ? card->written.items[i] : file;
    if (change->is_new != !file)
        return file ? CARD_NAME_TAKEN : CARD_END;
    if (!file) {
        file = obc_resize(NULL, NULL, 0, sizeof *file);
        *file = (written_file){.is_in_folder = change->folder[0] != '\0'};
        memcpy(file->name, change->name, sizeof file->name);
        vec_push(&card->written, file);
    }
    for (size_t i = 0; i < sizeof change->pieces / sizeof *change->pieces; i++) {
        const card_piece piece = change->pieces[i];
        const size_t end = (size_t)piece.offset + piece.size;
        const size_t size = end > file->bytes.count ? end : file->bytes.count;
        vec_resize(&file->bytes, size);
        vec_copy(file->bytes.items + piece.offset, piece.bytes, piece.size);
    }
    return CARD_OK;
}

card_driver file_card_driver(file_card *card)
{
    return (card_driver){card, mount, is_still_in, list, open_file, write_file};
}

void file_card_clear(file_card *card)
{
    for (size_t i = 0; i < card->written.count; i++) {
        vec_free(&card->written.items[i]->bytes);
        free(card->written.items[i]);
    }
    vec_free(&card->written);
    vec_free(&card->files);
}
