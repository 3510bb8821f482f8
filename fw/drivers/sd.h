/* An SD card over SPI. */
#ifndef FW_DRIVERS_SD_H
#define FW_DRIVERS_SD_H

#include "drivers/card.h"

#define SD_BLOCK_BYTES 512

/* The port provides the SPI bus, in mode 0. Its functions cannot fail. */
typedef struct {
    void (*set_fast)(bool is_fast); /* otherwise at most 400 kHz */
    void (*select)(bool is_selected);
    /* If `send` is NULL it sends 0xFF, and if `receive` is NULL it discards what comes. Both
     * buffers are in RAM. */
    void (*transfer)(const uint8_t *send, uint8_t *receive, uint32_t size);
    uint64_t (*now_us)(void);
    /* This is called between the steps of anything long. It may sleep for some milliseconds if
     * `may_sleep` is true. */
    void (*yield)(bool may_sleep);
} sd_bus;

typedef enum { SD_LOST, SD_BYTE_ADDRESSED, SD_BLOCK_ADDRESSED } sd_state;

typedef struct {
    const sd_bus *bus;
    sd_state state;
    /* The last block of which only a part was wanted. The next read often starts in it. */
    bool has_kept_block;
    uint32_t kept_number;
    uint8_t kept[SD_BLOCK_BYTES];
} sd_card;

/* Takes up to about a second and a half. */
bool sd_start(sd_card *card, const sd_bus *bus);

/* Returns whether the card that was started still answers. Once it has not, every call fails at
 * once until the next sd_start. */
bool sd_is_alive(sd_card *card);

/* Reads any range of bytes, in one command if all goes well. A block whose CRC fails is read again,
 * twice at most. The context is the sd_card, so this can be a storage's callback. */
bool sd_read(void *context, uint64_t offset, void *buffer, uint32_t size);

/* Writes one block from RAM, and waits until the card has stored it. The context is the sd_card. */
card_status sd_write(void *context, uint64_t offset, const uint8_t *block);

#endif
