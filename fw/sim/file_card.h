/* A card that holds a map and a route, wherever their bytes really are. */
#ifndef FW_SIM_FILE_CARD_H
#define FW_SIM_FILE_CARD_H

#include "drivers/card.h"

/* Starts as all zero, which is an empty card. */
typedef struct {
    obc_storage files[CARD_SLOT_DETOUR];
    card_entry entries[CARD_SLOT_DETOUR];
    uint32_t next;
} file_card;

/* A file that cannot be read is not listed. The name is without its ending. */
void file_card_put(file_card *card, card_slot slot, obc_storage file, const char *name);

card_reader file_card_reader(file_card *card);

#endif
