#include "drivers/sd.h"

#include <stddef.h>

typedef enum {
    GO_IDLE_STATE = 0,
    SEND_IF_COND = 8,
    STOP_TRANSMISSION = 12,
    SEND_STATUS = 13,
    SET_BLOCKLEN = 16,
    READ_SINGLE_BLOCK = 17,
    READ_MULTIPLE_BLOCK = 18,
    WRITE_BLOCK = 24,
    SD_SEND_OP_COND = 41,
    APP_CMD = 55,
    READ_OCR = 58,
    CRC_ON_OFF = 59,
} command_index;

enum {
    R1_READY = 0x00,
    R1_IDLE = 0x01,
    R1_ILLEGAL = 0x04,
    R1_ABSENT = 0x80, /* this bit is clear in any reply */
    BUS_IDLE = 0xFF,
    DATA_TOKEN = 0xFE,
    DATA_RESPONSE_MASK = 0x1F,
    DATA_ACCEPTED = 0x05,
    STATUS_WRITE_PROTECTED = 0x20,
    VOLTAGE_CHECK = 0x1AA,
    HIGH_CAPACITY = 1 << 30,
    REPLY_WITHIN_BYTES = 10,
    ATTEMPTS = 3,
    BUSY_US = 100000,
    ACCESS_US = 200000,   /* twice what the specification allows */
    WRITE_US = 1000000,   /* likewise */
    START_UP_US = 1200000 /* it allows a second */
};

static uint8_t command_crc(const uint8_t *bytes, uint32_t size)
{
    uint32_t crc = 0;
    for (uint32_t i = 0; i < size; i++) {
        crc ^= bytes[i];
        for (uint32_t bit = 0; bit < 8; bit++)
            crc = crc & 0x80U ? (crc << 1 ^ 0x112U) : crc << 1;
    }
    return (uint8_t)(crc | 1U);
}

/* CRC-16 with the polynomial 0x1021, a byte at a time and without a table. */
static uint32_t block_crc(const uint8_t *bytes)
{
    uint32_t crc = 0;
    for (uint32_t i = 0; i < SD_BLOCK_BYTES; i++) {
        uint32_t top = (crc >> 8 ^ bytes[i]) & 0xFFU;
        top ^= top >> 4;
        crc = crc << 8 ^ top << 12 ^ top << 5 ^ top;
    }
    return crc & 0xFFFFU;
}

static uint8_t receive_byte(const sd_bus *bus)
{
    uint8_t byte = BUS_IDLE;
    bus->transfer(NULL, &byte, 1);
    return byte;
}

/* Returns the byte that ended the wait, or the last one. */
static uint8_t await(const sd_bus *bus, bool for_idle, uint32_t limit_us)
{
    const uint64_t deadline_us = bus->now_us() + limit_us;
    uint8_t byte = receive_byte(bus);
    while ((byte == BUS_IDLE) != for_idle && bus->now_us() < deadline_us)
        byte = receive_byte(bus);
    return byte;
}

static uint8_t send_command(const sd_bus *bus, command_index index, uint32_t argument)
{
    /* The byte after the command that stops a read is still data, and is passed over. */
    uint8_t bytes[] = {(uint8_t)(0x40 | index),
                       (uint8_t)(argument >> 24),
                       (uint8_t)(argument >> 16),
                       (uint8_t)(argument >> 8),
                       (uint8_t)argument,
                       0,
                       BUS_IDLE};
    bytes[5] = command_crc(bytes, 5);
    bus->transfer(bytes, NULL, index == STOP_TRANSMISSION ? 7 : 6);
    uint8_t reply = BUS_IDLE;
    for (uint32_t i = 0; i < REPLY_WITHIN_BYTES && reply & R1_ABSENT; i++)
        reply = receive_byte(bus);
    return reply;
}

static uint8_t begin_command(const sd_bus *bus, command_index index, uint32_t argument)
{
    bus->select(true);
    /* Before its reset a card may hold the line at either level. */
    if (index != GO_IDLE_STATE && await(bus, true, BUSY_US) != BUS_IDLE)
        return R1_ABSENT;
    return send_command(bus, index, argument);
}

/* The card lets go of its line only on the next clock. */
static void end_command(const sd_bus *bus)
{
    bus->select(false);
    bus->transfer(NULL, NULL, 1);
}

typedef struct {
    uint8_t r1;
    uint32_t rest; /* the four bytes after it, which only some replies have */
} reply;

static reply ask(const sd_bus *bus, command_index index, uint32_t argument)
{
    reply got = {begin_command(bus, index, argument), 0};
    if (index == SEND_IF_COND || index == READ_OCR || index == SEND_STATUS) {
        for (uint32_t i = 0; i < 4; i++)
            got.rest = got.rest << 8 | receive_byte(bus);
    }
    end_command(bus);
    return got;
}

static bool reset(const sd_bus *bus)
{
    bus->set_fast(false);
    bus->select(false);
    bus->transfer(NULL, NULL, 10);
    for (uint32_t attempt = 0; attempt < ATTEMPTS; attempt++) {
        if (ask(bus, GO_IDLE_STATE, 0).r1 == R1_IDLE)
            return true;
        /* If this chip was reset in the middle of a read, the card is still sending. */
        bus->select(true);
        send_command(bus, STOP_TRANSMISSION, 0);
        end_command(bus);
    }
    return false;
}

static bool leave_idle_state(const sd_bus *bus, uint32_t capacity)
{
    for (const uint64_t deadline_us = bus->now_us() + START_UP_US; bus->now_us() < deadline_us;) {
        if (ask(bus, APP_CMD, 0).r1 <= R1_IDLE &&
            ask(bus, SD_SEND_OP_COND, capacity).r1 == R1_READY)
            return true;
        bus->yield(true);
    }
    return false;
}

bool sd_start(sd_card *card, const sd_bus *bus)
{
    card->bus = bus;
    card->state = SD_LOST;
    card->has_kept_block = false;
    if (!reset(bus))
        return false;
    const reply condition = ask(bus, SEND_IF_COND, VOLTAGE_CHECK);
    const bool is_version_1 = condition.r1 == (R1_IDLE | R1_ILLEGAL);
    if (!is_version_1 && (condition.r1 != R1_IDLE || (condition.rest & 0xFFFU) != VOLTAGE_CHECK))
        return false;
    /* Some cards refuse this and send good CRCs anyway. */
    ask(bus, CRC_ON_OFF, 1);
    if (!leave_idle_state(bus, is_version_1 ? 0 : HIGH_CAPACITY))
        return false;

    const reply ocr = ask(bus, READ_OCR, 0);
    const bool counts_blocks = !is_version_1 && ocr.rest & HIGH_CAPACITY;
    if (ocr.r1 > R1_IDLE ||
        (!counts_blocks && ask(bus, SET_BLOCKLEN, SD_BLOCK_BYTES).r1 != R1_READY))
        return false;
    bus->set_fast(true);
    card->state = counts_blocks ? SD_BLOCK_ADDRESSED : SD_BYTE_ADDRESSED;
    return true;
}

bool sd_is_alive(sd_card *card)
{
    for (uint32_t attempt = 0; attempt < ATTEMPTS && card->state != SD_LOST; attempt++) {
        if (ask(card->bus, SEND_STATUS, 0).r1 == R1_READY)
            return true;
    }
    card->state = SD_LOST;
    return false;
}

/* What is left of a read. */
typedef struct {
    uint64_t offset;
    uint8_t *to;
    uint32_t size;
} request;

static void advance(request *left, uint32_t size)
{
    *left = (request){left->offset + size, left->to + size, left->size - size};
}

static void take_from_kept(const sd_card *card, request *left)
{
    if (!card->has_kept_block || left->offset / SD_BLOCK_BYTES != card->kept_number)
        return;
    const uint32_t start = (uint32_t)(left->offset % SD_BLOCK_BYTES);
    const uint32_t size = left->size < SD_BLOCK_BYTES - start ? left->size : SD_BLOCK_BYTES - start;
    __builtin_memcpy(left->to, card->kept + start, size);
    advance(left, size);
}

static bool receive_block(sd_card *card, request *left)
{
    const sd_bus *bus = card->bus;
    const uint8_t token = await(bus, false, ACCESS_US);
    /* A card that sends nothing counts as lost. Otherwise every further read would wait as long,
     * and a frame makes dozens. */
    if (token == BUS_IDLE)
        card->state = SD_LOST;
    if (token != DATA_TOKEN)
        return false;

    const bool is_whole = left->offset % SD_BLOCK_BYTES == 0 && left->size >= SD_BLOCK_BYTES;
    uint8_t *block = is_whole ? left->to : card->kept;
    uint8_t crc[2];
    bus->transfer(NULL, block, SD_BLOCK_BYTES);
    bus->transfer(NULL, crc, sizeof crc);
    const bool is_good = block_crc(block) == ((uint32_t)crc[0] << 8 | crc[1]);
    if (!is_whole) {
        card->has_kept_block = is_good;
        card->kept_number = (uint32_t)(left->offset / SD_BLOCK_BYTES);
        take_from_kept(card, left);
    } else if (is_good) {
        advance(left, SD_BLOCK_BYTES);
    }
    return is_good;
}

static uint64_t address_of_block(const sd_card *card, uint64_t offset)
{
    const uint64_t number = offset / SD_BLOCK_BYTES;
    return card->state == SD_BLOCK_ADDRESSED ? number : number * SD_BLOCK_BYTES;
}

/* Reads with one command until the request is done or a block fails. */
static void read_blocks(sd_card *card, request *left)
{
    const sd_bus *bus = card->bus;
    const uint64_t address = address_of_block(card, left->offset);
    const bool is_single = left->offset % SD_BLOCK_BYTES + left->size <= SD_BLOCK_BYTES;
    if (address > UINT32_MAX)
        return;
    if (begin_command(bus, is_single ? READ_SINGLE_BLOCK : READ_MULTIPLE_BLOCK,
                      (uint32_t)address) == R1_READY) {
        while (left->size > 0 && receive_block(card, left)) {
        }
        if (!is_single)
            send_command(bus, STOP_TRANSMISSION, 0);
    }
    end_command(bus);
}

bool sd_read(void *context, uint64_t offset, void *buffer, uint32_t size)
{
    sd_card *card = context;
    request left = {offset, buffer, size};
    if (card->state == SD_LOST)
        return false;
    take_from_kept(card, &left);
    for (uint32_t failures = 0; left.size > 0 && failures < ATTEMPTS;) {
        const uint32_t size_before = left.size;
        card->bus->yield(false);
        read_blocks(card, &left);
        failures = left.size < size_before ? 1 : failures + 1;
        if (left.size > 0 && !sd_is_alive(card))
            break;
    }
    return left.size == 0;
}

static bool send_block(const sd_bus *bus, uint32_t address, const uint8_t *block)
{
    const uint32_t crc = block_crc(block);
    uint8_t start[] = {BUS_IDLE, DATA_TOKEN};
    uint8_t end[] = {(uint8_t)(crc >> 8), (uint8_t)crc};
    bool is_taken = begin_command(bus, WRITE_BLOCK, address) == R1_READY;
    if (is_taken) {
        bus->transfer(start, NULL, sizeof start);
        bus->transfer(block, NULL, SD_BLOCK_BYTES);
        bus->transfer(end, NULL, sizeof end);
        is_taken = (await(bus, false, BUSY_US) & DATA_RESPONSE_MASK) == DATA_ACCEPTED;
        is_taken &= await(bus, true, WRITE_US) == BUS_IDLE;
    }
    end_command(bus);
    return is_taken;
}

/* A card tells only in its status whether it could store a block that it has taken. */
card_status sd_write(void *context, uint64_t offset, const uint8_t *block)
{
    sd_card *card = context;
    const uint64_t address = address_of_block(card, offset);
    card->has_kept_block &= card->kept_number != offset / SD_BLOCK_BYTES;
    for (uint32_t attempt = 0;
         attempt < ATTEMPTS && address <= UINT32_MAX && card->state != SD_LOST; attempt++) {
        card->bus->yield(false);
        const bool is_taken = send_block(card->bus, (uint32_t)address, block);
        const reply status = ask(card->bus, SEND_STATUS, 0);
        const uint32_t errors = status.rest >> 24;
        if (status.r1 == R1_READY && errors & STATUS_WRITE_PROTECTED)
            return CARD_PROTECTED;
        if (status.r1 == R1_READY && errors == 0 && is_taken)
            return CARD_OK;
        sd_is_alive(card);
    }
    return CARD_DAMAGED;
}
