#include "sim/file_card.h"

#include "base/phrase.h"

void file_card_put(file_card *card, card_slot slot, obc_storage file, const char *name)
{
    card_entry *entry = &card->entries[slot];
    card->files[slot] = file;
    *entry = (card_entry){.path_id = slot + 1U, .place = slot, .size_bytes = file.size_bytes};
    obc_phrase stem = obc_phrase_in(entry->stem, sizeof entry->stem);
    obc_phrase ending = obc_phrase_in(entry->ending, sizeof entry->ending);
    obc_phrase_add(&stem, name);
    obc_phrase_add(&ending, slot == CARD_SLOT_MAP ? "obcm" : "obcr");
}

static card_status mount(void *context)
{
    (void)context;
    return CARD_OK;
}

static bool is_still_in(void *context)
{
    (void)context;
    return true;
}

static card_status list(void *context, bool from_start, card_entry *entry)
{
    file_card *card = context;
    for (uint32_t slot = from_start ? 0 : card->next; slot < CARD_SLOT_DETOUR; slot++) {
        if (card->files[slot].read) {
            *entry = card->entries[slot];
            card->next = slot + 1;
            return CARD_OK;
        }
    }
    return CARD_END;
}

static obc_storage open_file(void *context, card_slot slot, const card_entry *entry)
{
    (void)slot;
    return ((const file_card *)context)->files[entry->place];
}

card_reader file_card_reader(file_card *card)
{
    return (card_reader){card, mount, is_still_in, list, open_file};
}
