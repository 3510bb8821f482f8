/* An SD card as its SPI pins see it, over an image of its contents. */
#ifndef OBC_BOARD_MODEL_SD_CARD_H
#define OBC_BOARD_MODEL_SD_CARD_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    SD_CARD_HIGH_CAPACITY,
    SD_CARD_STANDARD, /* addressed in bytes */
    SD_CARD_VERSION_1,
} sd_card_kind;

typedef enum {
    SD_CARD_SOUND,
    SD_CARD_NEVER_READY, /* it answers, but does not finish starting */
    SD_CARD_HOLDS_LINE_LOW,
    SD_CARD_SENDS_NO_DATA,
} sd_card_fault;

typedef struct {
    /* These may be set at any time. */
    sd_card_kind kind;
    sd_card_fault fault;
    uint32_t corrupts_every;      /* one block in so many has a bit flipped on the wire */
    uint32_t blocks_until_pulled; /* 0 for never */
    uint32_t writes_until_pulled; /* the last of them does not happen; 0 for never */
    bool is_protected;

    uint64_t bytes_sent; /* of data blocks that were clocked out whole */
    uint32_t read_commands;
    uint32_t blocks_written;

    GBytes *image; /* NULL while the slot is empty */
    enum { SD_CARD_POWERING, SD_CARD_IDLE, SD_CARD_READY } state;
    uint32_t wake_up_clocks;
    uint32_t start_polls;
    bool is_selected;
    bool checks_crc;
    bool is_application_command;
    bool is_streaming;
    uint64_t next_offset;
    uint8_t command[6];
    uint32_t command_bytes;
    uint8_t reply[640];
    uint32_t reply_bytes;
    uint32_t reply_at;
    bool is_reply_a_block;
    enum { SD_CARD_NO_WRITE, SD_CARD_AWAITS_TOKEN, SD_CARD_TAKES_BLOCK } write_state;
    uint8_t incoming[514];
    uint32_t incoming_bytes;
    uint32_t blocks_received;
    uint32_t busy_bytes; /* for which it still holds its line low */
    uint8_t errors;      /* the second byte of its status */
} sd_card_model;

/* Takes a reference to the image, whose bytes it changes when it is written to. An image of NULL
 * pulls the card. */
void sd_card_insert(sd_card_model *card, GBytes *image);
void sd_card_select(sd_card_model *card, bool is_selected);

/* Returns what the card sends during the next byte. */
uint8_t sd_card_output(const sd_card_model *card);

/* Clocks one byte. What a host must not do, such as erasing, is an error. */
void sd_card_input(sd_card_model *card, uint8_t byte, double clock_hz, GError **error);

#endif
