#include "unit/slot.h"

sd_card_model slot_card;
uint64_t slot_now_us;
static bool is_fast;

static struct {
    uint32_t read_command; /* 0 if it is not still to come */
    uint32_t duration_ms;
    bool is_silent;
    uint64_t ends_us; /* 0 if it is not under way */
} stumble;

void slot_stumble(uint32_t read_command, uint32_t duration_ms, bool is_silent)
{
    stumble.read_command = slot_card.read_commands + read_command;
    stumble.duration_ms = duration_ms;
    stumble.is_silent = is_silent;
}

static void keep_stumbling(void)
{
    if (stumble.read_command == slot_card.read_commands + 1) {
        stumble.read_command = 0;
        stumble.ends_us = slot_now_us + stumble.duration_ms * UINT64_C(1000);
    }
    if (stumble.ends_us == 0)
        return;
    const bool is_under_way = slot_now_us < stumble.ends_us;
    slot_card.corrupts_every = is_under_way && !stumble.is_silent;
    slot_card.fault = is_under_way && stumble.is_silent ? SD_CARD_SENDS_NO_DATA : SD_CARD_SOUND;
    stumble.ends_us = is_under_way ? stumble.ends_us : 0;
}

static void set_fast(bool wanted)
{
    is_fast = wanted;
}

static void select_card(bool is_selected)
{
    sd_card_select(&slot_card, is_selected);
}

static void transfer(const uint8_t *send, uint8_t *receive, uint32_t size)
{
    GError *error = NULL;
    keep_stumbling();
    for (uint32_t i = 0; i < size; i++) {
        if (receive)
            receive[i] = sd_card_output(&slot_card);
        sd_card_input(&slot_card, send ? send[i] : 0xFF, is_fast ? 8e6 : 4e5, &error);
    }
    require(!error, "%s", error->message);
    slot_now_us += (uint64_t)size * (is_fast ? 1 : 20);
}

static uint64_t now_us(void)
{
    return slot_now_us;
}

static void yield(bool may_sleep)
{
    slot_now_us += may_sleep ? 8000 : 0;
}

card_driver slot_open(void)
{
    static const sd_bus bus = {set_fast, select_card, transfer, now_us, yield};
    static sd_files files;
    sd_card_insert(&slot_card, card_load());
    return sd_files_driver(&files, &bus);
}
