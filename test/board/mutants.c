/* Each of the model's checks, against a firmware that breaks it. */
#include "board/kit.h"

static const struct {
    const char *file; /* under fw/nrf54lm20 */
    const char *edit; /* for sed */
    const char *violation;
} MUTANTS[] = {
    {"startup.c", "s/0x5005340CU/0x50053410U/", "a write to the unknown register at 0x50053410"},
    {"startup.c", "s/0x5010E600U/0x5010E604U/", "a read of the unknown register"},
    {"startup.c", "s/\\*reg(ERRATUM_37)/*(volatile uint8_t *)ERRATUM_37/",
     "not accessed as a word"},
    {"startup.c", "/^    open_debug_access/d", "left out opening debug access"},
    {"startup.c", "/0x50FA00F0/d", "left out opening debug access"},
    {"startup.c", "/^    apply_trims/d", "left out applying the trims"},
    {"startup.c", "/reg(ICACHE_ENABLE)/d", "left out turning on the instruction cache"},
    {"startup.c", "/await_bit_0(KMU/d", "left out waiting for the KMU"},
    {"startup.c", "/reg(PLL_START)/d", "erratum 39"},
    {"startup.c", "/^    enable_fpu/d", "the FPU was used before"},
    {"startup.c", "/IRQ_EGU20/d", "has no handler"},
    {"startup.c", "s/^    stack_top,/(uint32_t *)0x20080000,/", "where there is no such memory"},
    {"startup.c", "s/^    firmware_run/((void (*)(void))0x20001001)(); &/",
     "ran code outside the RRAM"},
    {"startup.c", "s/^    firmware_run/__builtin_trap(); &/", "the M33 stopped"},
    {"firmware.ld", "s/^STACK_BYTES.*/STACK_BYTES = 512;/", "the stack overflowed"},
    {"clock.c", "/WDT_RR) =/d", "the watchdog was not fed"},
    {"clock.c", "s/RUNS_IN_SLEEP = 1/RUNS_IN_SLEEP = 0/", "running in sleep"},
    {"clock.c", "s/THIRTY_TWO_BITS = 3/THIRTY_TWO_BITS = 0/", "a timer of 32 bits"},
    {"clock.c", "/TIMER21 + TIMER_START/a set_up_timer(TIMER21);", "set up while it ran"},
    {"clock.c", "/clear_event/d", "left its event set"},
    {"clock.c", "/clear_event/a for (;;) cpu_finish_stores();", "did not return"},
    {"clock.h", "s/8333/7500/", "the frequency of COM was 66.7 Hz"},
    {"clock.h", "s/8333/9350/", "the frequency of COM was 53.5 Hz"},
    {"com.c",
     "s/^        connect_timer();/state = COM_BY_TICK;/; s/^    is_high = !is_high;/& for "
     "(volatile int i = 0; is_high \\&\\& i < 9000; i++) {}/",
     "the duty of COM"},
    {"com.c", "s/ ? STARTS_HIGH/ ? 0/", "VA must be its inverse"},
    {"com.c", "s/PIN_STRONG_OUTPUT/0x001/", "high drive"},
    {"main.c", "/com_start/d", "COM stood still"},
    {"main.c", "/panel_blacken/d", "before the black frame"},
    {"pins.h", "s/GPIO_OUTSET : GPIO_OUTCLR/0 : GPIO_OUTCLR/", "OUT was written"},
    {"startup.c", "/^    coprocessor_stop/d; s/^    enable_fpu/coprocessor_stop(); &/",
     "did not stop the FLPR first"},
    {"coprocessor.c", "/DMCONTROL/d", "did not stop the FLPR first"},
    {"memory.ld", "s/0x20000000/0x20001000/; s/0x2007D000/0x20000000/",
     "program lies where flashers load"},
    {"memory.ld", "s/0x20000000/0x20001000/; s/500K/496K/; s/0x2007E000/0x20000000/",
     "the FLPR wrote to 0x20000000"},
    {"coprocessor.c", "/reg(VPR00_PERMISSIONS)/d", "before the SPU allowed that"},
    {"coprocessor.c", "s/INITPC) = /&4 + /", "INITPC must be"},
    {"flpr/scan.c", "s/^    mailbox.alive/((void (*)(void))0x20002000)(); &/",
     "the FLPR left its program"},
    {"flpr/scan.c",
     "s/DATA_SETUP_NS = 335/DATA_SETUP_NS = 290/; s/DATA_HOLD_NS = 335/DATA_HOLD_NS = 600/; "
     "s/put_data(0)/put_data(edge)/",
     "the data's set-up time"},
    {"flpr/scan.c",
     "s/DATA_HOLD_NS = 335/DATA_HOLD_NS = 260/; s/DATA_SETUP_NS = 335/DATA_SETUP_NS = 600/; "
     "s/put_data(0)/put_data(edge)/",
     "the data's hold time"},
    {"flpr/scan.c", "s/_NS = 335/_NS = 105/", "half a period of BCK"},
    {"flpr/scan.c", "s/GEN_HIGH_NS = 24560/GEN_HIGH_NS = 24000/", "the pulse of GEN"},
    {"flpr/scan.c", "s/GEN_TO_GCK_NS = 16370/GEN_TO_GCK_NS = 15700/", "the time from GEN to GCK"},
    {"flpr/scan.c",
     "/^    pin_write(PIN_GCK, is_upper/d; s/^    pin_write(PIN_GEN, true/pin_write(PIN_GCK, "
     "is_upper); &/",
     "the time from GCK to GEN"},
    {"flpr/scan.c", "s/GCK_SKIP_NS = 1000/GCK_SKIP_NS = 700/", "half a period of GCK"},
    {"flpr/scan.c", "s/INTB_TO_GSP_NS = 23760/INTB_TO_GSP_NS = 23200/",
     "the time from INTB to GSP"},
    {"flpr/scan.c", "s/GSP_TO_GCK_NS = 47520/GSP_TO_GCK_NS = 47000/", "the time from GSP to GCK"},
    {"flpr/scan.c", "s/GCK_HIGH_NS = 95000/GCK_HIGH_NS = 94000/", "the first high of GCK"},
    {"flpr/scan.c", "s/GCK_LOW_NS = 95000/GCK_LOW_NS = 94000/", "the first low of GCK"},
    {"flpr/scan.c", "s/GSP_FALL_NS = 47520/GSP_FALL_NS = 47000/",
     "the time from GCK to the fall of GSP"},
    {"flpr/scan.c", "s/^    wait(CYCLES(FIRST_GCK_HIGH_NS));/& pin_write(PIN_GSP, false);/",
     "GSP did not fall after the second edge"},
    {"flpr/scan.c", "/PIN_GSP, false/d", "GSP did not fall after the second edge"},
    {"flpr/scan.c", "s/^    skip_rows(TRAILING/pin_write(PIN_GSP, true); &/",
     "GSP rose in the middle"},
    {"mailbox.h", "s/SPARE_EDGES 4/SPARE_EDGES 2/", "124 edges"},
    {"flpr/scan.c", "s/TRAILING_GCK_PERIODS = 6/TRAILING_GCK_PERIODS = 2/", "trailing periods"},
    {"flpr/scan.c", "s/^    start_frame();/& pin_write(PIN_GEN, true);/", "no row selected"},
    {"flpr/scan.c", "/PIN_GEN, false/d", "GCK changed while GEN was high"},
    {"flpr/scan.c", "s/PIN_GEN, true);/& pin_write(PIN_BCK, true);/",
     "BCK changed while GEN was high"},
    {"flpr/scan.c", "s/write_plane(pixels, false)/pin_write(PIN_GCK, false); wait(999)/",
     "only one of its two planes"},
    {"flpr/scan.c", "/PIN_GSP, true/d", "GCK ran without GSP"},
    {"flpr/scan.c", "/PIN_INTB, true/d", "while INTB was low"},
    {"flpr/scan.c", "s/^    pin_write(PIN_INTB, false/pin_write(PIN_BSP, true); &/",
     "not low between scans"},
    {"uart.h", "s/UART_8N1 = 0x1000/UART_8N1 = 0/", "not set to 8N1"},
    {"uart.h", "s/UART_ENABLED = 8/UART_ENABLED = 0/", "without being enabled"},
    {"uart.h", "/+ ENABLE/a *reg(uart + UARTE_PSEL_RXD) = rx;", "PSEL was set after ENABLE"},
    {"uart.h", "/pin_set_up/d", "pins is not set up"},
    {"uart.h", "s/MAXCNT) = 1/MAXCNT) = 2/", "only single bytes"},
    {"serial.c", "s/BAUD_115200/BAUD_9600/", "wrong baud rate"},
    {"serial.c", "s/address_of(piece)/address_of(text)/", "is not in RAM"},
    {"serial.c", "s/while (!\\*reg.*/{/", "it was still sending"},
    {"spi.c", "s/MISO) = PIN_SD_MISO/MISO) = PIN_R0/", "PSEL does not name the pin"},
    {"spi.c", "s/SPIM_CONFIG) = 0/SPIM_CONFIG) = 2/", "needs mode 0"},
    {"spi.c", "s/DIVISOR = 16/DIVISOR = 15/", "impossible divisor"},
    {"spi.c", "s/DIVISOR = 16/DIVISOR = 4/", "clocked at 32000 kHz"},
    {"spi.c", "s/5 \\* CPU_CYCLES_PER_US/CPU_CYCLES_PER_US/", "while starting"},
    {"spi.c", "s/ERRATUM_57) = 2/ERRATUM_57) = 0/", "erratum 57"},
    {"spi.c", "/ERRATUM_55) = ERRATA_ON/d", "errata 55 and 69"},
    {"spi.c", "/SPIM_CSNDUR/d", "erratum 8"},
    {"spi.c", "s/while (!\\*reg.*/{/", "changed during a transfer"},
    {"../drivers/sd.c", "s/SEND_STATUS = 13/SEND_STATUS = 38/", "CMD38"},
};

static void build_mutant(const char *file, const char *edit)
{
    run("mkdir -p tree/build && cp -a \"$ROOT\"/Makefile \"$ROOT\"/mk \"$ROOT\"/include "
        "\"$ROOT\"/lib \"$ROOT\"/fw "
        "tree && "
        "cp -a \"$ROOT\"/build/cortex-m33 tree/build");
    run(format("cd tree && sed -i '%s' fw/nrf54lm20/%s && ! cmp -s fw/nrf54lm20/%s "
               "\"$ROOT\"/fw/nrf54lm20/%s && "
               "MAKEFLAGS= WERROR= make -j2 bin/obc-fw.elf",
               edit, file, file, file));
}

TEST_EACH(the_model_catches_a_firmware_that_breaks_a_rule, MUTANTS)
{
    build_mutant(MUTANTS[_i].file, MUTANTS[_i].edit);
    card_add_sample();
    card_write(CARD_EXFAT);
    GError *error = NULL;
    kit = board_new("tree/bin/obc-fw.elf", &error);
    sd_card_insert(board_card(kit), card_load());
    require(!board_run(kit, 9000000, &error), "no violation for %s", MUTANTS[_i].edit);
    assert_has(error->message, MUTANTS[_i].violation);
}

/* The docs name each timing as the model's message does. */
TEST(each_timing_in_the_docs_has_a_mutant_that_breaks_it)
{
    g_auto(GStrv) names = g_strsplit(run("sed -n '/^| Timing/,/^$/p' \"$ROOT\"/docs/device.md | "
                                         "cut -d'|' -f2 | sed '1,2d; /^$/d; s/^ //; s/ $//'"),
                                     "\n", -1);
    ck_assert_uint_gt(g_strv_length(names), 14);
    for (char **name = names; **name; name++) {
        bool has_mutant = false;
        for (size_t i = 0; i < G_N_ELEMENTS(MUTANTS); i++)
            has_mutant |= g_ascii_strncasecmp(MUTANTS[i].violation, *name, strlen(*name)) == 0;
        require(has_mutant, "no mutant for %s", *name);
    }
}

TEST(a_picture_that_reaches_the_panel_wrongly_fails_the_run)
{
    build_mutant("flpr/scan.c", "s/pair\\[1\\]/pair[0]/");
    card_add_sample();
    write_text("cams.json", "[{" HERE "}]");
    refuse(1, "not the one that the firmware drew",
           "obc-board -q --cam cams.json card/*.obcm --firmware tree/bin/obc-fw.elf");
}

static const struct {
    const char *edit;
    const char *complaint;
} UNBOUNDED[] = {
    {"s/^    com_start/volatile char big[16000]; big[cause] = 0; &/", "The stack could overflow"},
    {"s/^    com_start/if (clock_now_us() == 1) start_panel(cause + 1); &/", "is recursive"},
    {"s/^    com_start/static void (*volatile call)(void) = com_start; call(); &/",
     "through a pointer"},
};

TEST_EACH(the_build_refuses_a_stack_that_it_cannot_bound, UNBOUNDED)
{
    build_mutant("main.c", UNBOUNDED[_i].edit);
    const result got = shell("MAKEFLAGS= WERROR= make -C tree firmware");
    ck_assert_int_ne(got.status, 0);
    assert_has(got.err, UNBOUNDED[_i].complaint);
}
