#include "model/sd_card.h"

#include <string.h>

#include "host/os/message.h"

enum {
    BLOCK_BYTES = 512,
    IN_IDLE_STATE = 0x01,
    ILLEGAL_COMMAND = 0x04,
    CRC_ERROR = 0x08,
    ADDRESS_ERROR = 0x20,
    PARAMETER_ERROR = 0x40,
    OUT_OF_RANGE_TOKEN = 0x08,
    DATA_TOKEN = 0xFE,
    DATA_ACCEPTED = 0xE5,
    DATA_CRC_ERROR = 0xEB,
    DATA_WRITE_ERROR = 0xED,
    WRITE_PROTECT_VIOLATION = 0x20,
    /* At 8 MHz this is half a millisecond. A real card takes about as long, but now and then pauses
     * for up to 250 ms. */
    WRITE_BUSY_BYTES = 500,
    FIRST_BLOCK_DELAY_BYTES = 40,
    NEXT_BLOCK_DELAY_BYTES = 4,
    POLLS_TO_START = 3,
    HOST_HAS_HIGH_CAPACITY = 1 << 30,
};

/* Works out a CRC by long division, as the specification defines it. `polynomial` includes its top
 * bit. */
static uint32_t crc_of(const uint8_t *bytes, size_t size, uint32_t polynomial)
{
    const uint32_t degree = g_bit_storage(polynomial) - 1;
    uint32_t rest = 0;
    for (size_t bit = 0; bit < 8 * size + degree; bit++) {
        rest = rest << 1 | (bit < 8 * size ? bytes[bit / 8] >> (7 - bit % 8) & 1U : 0);
        rest ^= rest >> degree ? polynomial : 0;
    }
    return rest;
}

void sd_card_insert(sd_card_model *card, GBytes *image)
{
    GBytes *before = card->image;
    card->image = image ? g_bytes_ref(image) : NULL;
    g_bytes_unref(before);
    card->state = SD_CARD_POWERING;
    card->wake_up_clocks = card->command_bytes = card->reply_bytes = card->reply_at = 0;
    card->is_streaming = card->checks_crc = card->is_application_command = false;
    card->write_state = SD_CARD_NO_WRITE;
    card->busy_bytes = card->errors = 0;
}

/* A read that is under way goes on when the card is selected again. */
void sd_card_select(sd_card_model *card, bool is_selected)
{
    if (card->is_selected == is_selected)
        return;
    card->is_selected = is_selected;
    card->command_bytes = 0;
    card->write_state = SD_CARD_NO_WRITE;
    if (!card->is_streaming)
        card->reply_bytes = card->reply_at = 0;
}

uint8_t sd_card_output(const sd_card_model *card)
{
    if (card->image && card->fault == SD_CARD_HOLDS_LINE_LOW)
        return 0;
    if (card->is_selected && card->reply_at < card->reply_bytes)
        return card->reply[card->reply_at];
    return card->is_selected && card->busy_bytes > 0 ? 0 : 0xFF;
}

static void add(sd_card_model *card, uint32_t value, uint32_t size)
{
    while (size-- > 0)
        card->reply[card->reply_bytes++] = (uint8_t)(value >> 8 * size);
}

static void add_block(sd_card_model *card, uint32_t delay_bytes)
{
    if (card->fault == SD_CARD_SENDS_NO_DATA)
        return;
    while (delay_bytes-- > 0)
        add(card, 0xFF, 1);
    if (card->next_offset + BLOCK_BYTES > g_bytes_get_size(card->image)) {
        add(card, OUT_OF_RANGE_TOKEN, 1);
        return;
    }
    add(card, DATA_TOKEN, 1);
    uint8_t *block = card->reply + card->reply_bytes;
    memcpy(block, (const uint8_t *)g_bytes_get_data(card->image, NULL) + card->next_offset,
           BLOCK_BYTES);
    card->reply_bytes += BLOCK_BYTES;
    add(card, crc_of(block, BLOCK_BYTES, 0x11021), 2);
    const uint64_t number = card->bytes_sent / BLOCK_BYTES + 1;
    if (card->corrupts_every > 0 && number % card->corrupts_every == 0)
        block[number * 37 % BLOCK_BYTES] ^= 0x10;
    card->next_offset += BLOCK_BYTES;
    card->is_reply_a_block = true;
}

/* Answers a command that has an address, and returns whether that is good. */
static bool take_address(sd_card_model *card, uint32_t argument)
{
    card->next_offset =
        (uint64_t)argument * (card->kind == SD_CARD_HIGH_CAPACITY ? BLOCK_BYTES : 1);
    const uint32_t reply = card->next_offset % BLOCK_BYTES != 0 ? ADDRESS_ERROR
                           : card->next_offset + BLOCK_BYTES > g_bytes_get_size(card->image)
                               ? PARAMETER_ERROR
                               : 0;
    add(card, reply, 1);
    return reply == 0;
}

static void start_reading(sd_card_model *card, uint32_t argument, bool is_multiple)
{
    card->read_commands++;
    if (take_address(card, argument)) {
        add_block(card, FIRST_BLOCK_DELAY_BYTES);
        card->is_streaming = is_multiple;
    }
}

static void store_block(sd_card_model *card)
{
    uint8_t *block = card->incoming;
    card->write_state = SD_CARD_NO_WRITE;
    if (card->corrupts_every > 0 && ++card->blocks_received % card->corrupts_every == 0)
        block[card->blocks_received * 37 % BLOCK_BYTES] ^= 0x10;
    if (card->checks_crc && crc_of(block, BLOCK_BYTES, 0x11021) !=
                                ((uint32_t)block[BLOCK_BYTES] << 8 | block[BLOCK_BYTES + 1])) {
        add(card, DATA_CRC_ERROR, 1);
    } else if (card->is_protected) {
        add(card, DATA_WRITE_ERROR, 1);
        card->errors = WRITE_PROTECT_VIOLATION;
    } else if (card->writes_until_pulled > 0 && --card->writes_until_pulled == 0) {
        sd_card_insert(card, NULL);
    } else {
        memcpy((uint8_t *)g_bytes_get_data(card->image, NULL) + card->next_offset, block,
               BLOCK_BYTES);
        add(card, DATA_ACCEPTED, 1);
        card->blocks_written++;
        card->busy_bytes = WRITE_BUSY_BYTES;
    }
}

static void take_data(sd_card_model *card, uint8_t byte)
{
    if (card->write_state == SD_CARD_AWAITS_TOKEN) {
        card->write_state = byte == DATA_TOKEN ? SD_CARD_TAKES_BLOCK : SD_CARD_AWAITS_TOKEN;
        card->incoming_bytes = 0;
        return;
    }
    card->incoming[card->incoming_bytes++] = byte;
    if (card->incoming_bytes == sizeof card->incoming)
        store_block(card);
}

static void answer_start_poll(sd_card_model *card, uint32_t argument)
{
    const bool can_start =
        card->fault != SD_CARD_NEVER_READY &&
        (card->kind != SD_CARD_HIGH_CAPACITY || argument & HOST_HAS_HIGH_CAPACITY);
    if (can_start && ++card->start_polls >= POLLS_TO_START)
        card->state = SD_CARD_READY;
    add(card, card->state == SD_CARD_READY ? 0 : IN_IDLE_STATE, 1);
}

static void answer(sd_card_model *card, uint32_t index, uint32_t argument)
{
    const bool is_ready = card->state == SD_CARD_READY;
    const uint32_t status = is_ready ? 0 : IN_IDLE_STATE;
    const bool was_application_command = card->is_application_command;
    card->is_application_command = index == 55;
    if (index == 0) {
        card->state = SD_CARD_IDLE;
        card->start_polls = 0;
        card->checks_crc = false;
        add(card, IN_IDLE_STATE, 1);
    } else if (index == 8 && card->kind != SD_CARD_VERSION_1) {
        add(card, status, 1);
        add(card, argument & 0xFFFU, 4);
    } else if (index == 41 && was_application_command) {
        answer_start_poll(card, argument);
    } else if (index == 58) {
        add(card, status, 1);
        add(card,
            0x00FF8000U | (uint32_t)is_ready << 31 |
                (uint32_t)(is_ready && card->kind == SD_CARD_HIGH_CAPACITY) << 30,
            4);
    } else if (index == 55 || index == 59 || (index == 16 && is_ready && argument == BLOCK_BYTES)) {
        card->checks_crc = index == 59 ? argument & 1U : card->checks_crc;
        add(card, status, 1);
    } else if (index == 13 && is_ready) {
        add(card, card->errors, 2);
        card->errors = 0;
    } else if (index == 24 && is_ready) {
        card->write_state = take_address(card, argument) ? SD_CARD_AWAITS_TOKEN : SD_CARD_NO_WRITE;
    } else if ((index == 17 || index == 18) && is_ready) {
        start_reading(card, argument, index == 18);
    } else {
        add(card, status | ILLEGAL_COMMAND, 1);
    }
}

static void run_command(sd_card_model *card, GError **error)
{
    static const uint8_t writes[] = {25, 27, 28, 29, 32, 33, 38, 42, 56};
    const uint8_t *command = card->command;
    const uint32_t index = command[0] & 0x3FU;
    const bool is_crc_good = command[5] == (crc_of(command, 5, 0x89) << 1 | 1U);
    if (memchr(writes, (int)index, sizeof writes))
        obc_fail(error, "the card was sent CMD%u, which changes it in ways that are not modelled",
                 index);
    if (card->busy_bytes > 0)
        obc_fail(error, "the card was sent CMD%u while it was busy", index);
    if (card->state == SD_CARD_POWERING &&
        (index != 0 || !is_crc_good || card->wake_up_clocks < 74))
        return;
    if (card->is_streaming && index != 12)
        return;
    card->reply_bytes = card->reply_at = 0;
    card->is_reply_a_block = false;
    if (card->is_streaming) {
        /* After the command to stop, a card sends one more byte of data and its reply, and is then
         * busy for a while. */
        card->is_streaming = false;
        add(card, 0x55FF00, 3);
        add(card, 0, 2);
        return;
    }
    add(card, 0xFF, 1);
    if (!is_crc_good && (card->checks_crc || index == 8))
        add(card, CRC_ERROR, 1);
    else
        answer(card, index,
               (uint32_t)command[1] << 24 | (uint32_t)command[2] << 16 | (uint32_t)command[3] << 8 |
                   command[4]);
}

static void finish_reply(sd_card_model *card)
{
    card->bytes_sent += card->is_reply_a_block ? BLOCK_BYTES : 0;
    const bool is_pulled =
        card->is_reply_a_block && card->blocks_until_pulled > 0 && --card->blocks_until_pulled == 0;
    card->reply_bytes = card->reply_at = 0;
    card->is_reply_a_block = false;
    if (is_pulled)
        sd_card_insert(card, NULL);
    else if (card->is_streaming)
        add_block(card, NEXT_BLOCK_DELAY_BYTES);
}

void sd_card_input(sd_card_model *card, uint8_t byte, double clock_hz, GError **error)
{
    if (!card->image)
        return;
    /* The slow clock is required only after the card's reset. Before that, the host cannot know
     * that the card has been changed. */
    const bool is_starting = card->state == SD_CARD_IDLE;
    if (clock_hz > (is_starting ? 400e3 : 25e6))
        obc_fail(error, "the card was clocked at %.0f kHz%s", clock_hz / 1000,
                 is_starting ? " while starting" : "");
    if (!card->is_selected) {
        card->wake_up_clocks = MIN(card->wake_up_clocks + 8, 80);
        return;
    }
    const bool is_replying = card->reply_at < card->reply_bytes;
    if (is_replying && ++card->reply_at == card->reply_bytes)
        finish_reply(card);
    card->busy_bytes -= !is_replying && card->busy_bytes > 0;
    if (!is_replying && card->write_state != SD_CARD_NO_WRITE) {
        take_data(card, byte);
        return;
    }
    if (card->image && (card->command_bytes > 0 || (byte & 0xC0U) == 0x40))
        card->command[card->command_bytes++] = byte;
    if (card->command_bytes == sizeof card->command) {
        card->command_bytes = 0;
        run_command(card, error);
    }
}
