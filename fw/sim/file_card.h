/* A card whose maps and routes are files of the host. What the device writes to it stays in memory.
 */
#ifndef FW_SIM_FILE_CARD_H
#define FW_SIM_FILE_CARD_H

#include "drivers/card.h"
#include "host/codec/bytes.h"

typedef struct {
    card_entry entry;
    obc_storage storage;
} card_file;

/* It is allocated, so that its storage can point to it. */
typedef struct {
    char name[CARD_NAME_BYTES];
    bool is_in_folder;
    byte_list bytes;
} written_file;

/* Starts as all zero, which is an empty card. */
typedef struct {
    VEC(card_file) files; /* they are listed newest first */
    VEC(written_file *) written;
    size_t listed_count;
    bool has_been_out;
} file_card;

/* `id` is not 0, and becomes the file's path_id. The name is without its ending. To the device,
 * each of these two is as if the card had been taken out for it. */
void file_card_put(file_card *card, uint32_t id, card_slot slot, obc_storage file,
                   const char *name);
void file_card_remove(file_card *card, uint32_t id);

/* Gives NULL if there is none. */
const card_file *file_card_find(const file_card *card, uint32_t id);

card_driver file_card_driver(file_card *card);

void file_card_clear(file_card *card);

#endif
