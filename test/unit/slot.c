#include "unit/slot.h"

sd_card_model slot_card;
uint64_t slot_now_us;
static bool is_fast;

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

card_reader slot_open(void)
{
    static const sd_bus bus = {set_fast, select_card, transfer, now_us, yield};
    static sd_files files;
    sd_card_insert(&slot_card, card_load());
    return sd_files_reader(&files, &bus);
}
