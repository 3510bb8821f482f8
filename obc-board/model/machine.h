/* What the parts of the model share. */
#ifndef OBC_BOARD_MODEL_MACHINE_H
#define OBC_BOARD_MODEL_MACHINE_H

#include <unicorn/unicorn.h>

#include "host/os/message.h"
#include "model/board_types.h"
#include "model/com_watch.h"
#include "model/cycles.h"
#include "model/image.h"
#include "model/sd_card.h"

#define RAM_BASE 0x20000000U
#define RAM_BYTES 0x7F000U         /* whole pages below the reserved top */
#define FLASHER_RAM_BYTES 0x10000U /* where probe-rs and pyOCD load their code and buffers */
#define SOFT_RESET (1U << 6)       /* in RESETREAS */
#define NO_IRQ (-1)

#define violation(kit, ...) ((void)obc_fail(&(kit)->violation, __VA_ARGS__))

typedef enum {
    PORT_2,
    PORT_1,
    PORT_0,
    SPIM_00,
    TIMER_20,
    TIMER_21,
    UARTE_20,
    UARTE_21,
    WDT_31,
    EGU_20,
    GPIOTE_20,
    DPPIC_20,
    VPR_00,
    PERIPHERAL_COUNT,
} peripheral_id;

/* A block of registers, which hold what was last written unless its kind does otherwise. */
typedef struct {
    peripheral_id id;
    uint32_t words[0x1000 / 4];
    bool is_known[0x1000 / 4];
    uint32_t events; /* a bit for each that is set, as INTEN counts them */
    uint32_t enabled_events;
    bool is_running;
    uint64_t started_at;
} peripheral;

#define REG(block, offset) ((block)->words[(offset) / 4])

typedef struct {
    uint16_t offset;
    uint16_t count;
} register_run;

/* `write` comes after the value is stored, and `read` before it is fetched. Either may be NULL. */
typedef struct {
    const register_run *registers; /* up to one of count 0 */
    void (*write)(board *kit, peripheral *block, uint32_t offset, uint32_t value);
    void (*read)(board *kit, peripheral *block, uint32_t offset);
} peripheral_kind;

typedef enum {
    ALARM_TIMER_20,
    ALARM_TIMER_21,
    ALARM_CONSOLE_RX,
    ALARM_GPS_RX,
    ALARM_CONSOLE_TX,
    ALARM_SPIM,
    ALARM_WATCHDOG,
    ALARM_COUNT,
} alarm_id;

typedef struct {
    GString *bytes;
    size_t sent;
    uint32_t baud;
} serial_line;

typedef struct m33 m33;
typedef struct flpr flpr;

struct board {
    firmware_image image;
    uint8_t *ram;
    m33 *cpu;
    flpr *coprocessor;
    GError *violation;
    uint32_t faults;
    uint32_t resets;
    uint32_t reset_request; /* its bit of RESETREAS */
    uint64_t asleep_cycles;

    uint64_t now;     /* of the processor that is running */
    uint64_t stop_at; /* when the M33 must let the rest catch up */
    uint64_t alarms[ALARM_COUNT];

    peripheral blocks[PERIPHERAL_COUNT];
    GHashTable *system_words; /* by address, those that have been written */
    uint32_t reset_reasons;
    uint32_t enabled_irqs[10];
    uint32_t kmu_reads;
    bool is_fpu_on;
    bool has_stopped_flpr; /* since the last reset */

    uint32_t buttons_down;
    uint32_t gpiote_levels;
    serial_line console_in;
    serial_line gps_in;
    GString *console_out;
    panel_model panel;
    com_watch com;
    sd_card_model card;
    struct {
        bool is_clock_high;
        uint32_t bits;
        uint8_t byte;
        uint64_t edge_at;
        uint64_t shortest_half_cycles;
    } slow_spi;
};

/* board.c */
void set_alarm(board *kit, alarm_id alarm, uint64_t at);
/* Moves time on to an alarm that the processor is polling for, so that its loop need not be
 * emulated. */
void skip_to_alarm(board *kit, alarm_id alarm);

/* bus.c */
void bus_reset(board *kit);
uint32_t bus_read(board *kit, uint32_t address, uint32_t size);
void bus_write(board *kit, uint32_t address, uint32_t size, uint32_t value);
void raise_event(board *kit, peripheral *block, uint32_t offset);
int32_t pending_irq(const board *kit);
const char *peripheral_name(const peripheral *block);
/* Returns NULL, with a violation, unless the whole buffer is in RAM. */
uint8_t *dma_buffer(board *kit, const peripheral *block, uint32_t pointer_offset);

/* system.c; the first two return false for an address that is not theirs. */
bool system_read(board *kit, uint32_t address, uint32_t *value);
bool system_write(board *kit, uint32_t address, uint32_t value);
void system_fill_ficr(uint32_t *page);
void system_check_start_up(board *kit);
uint32_t system_word(const board *kit, uint32_t address);

/* pins.c */
extern const peripheral_kind PORT_KIND, GPIOTE_KIND, DPPIC_KIND;
void pins_publish(board *kit, uint32_t publish_register);
void pins_update(board *kit);
void pins_watch_com(board *kit);
bool pin_is_output(const board *kit, uint32_t port, uint32_t number);
bool pin_is_input(const board *kit, uint32_t port, uint32_t number);

/* timers.c */
extern const peripheral_kind TIMER_KIND, WATCHDOG_KIND;
void timer_on_alarm(board *kit, alarm_id alarm);
void watchdog_on_alarm(board *kit, alarm_id alarm);

/* serial.c */
extern const peripheral_kind UARTE_KIND, SPIM_KIND;
void uarte_on_byte(board *kit, alarm_id alarm);
void uarte_on_sent(board *kit, alarm_id alarm);
void spim_on_done(board *kit, alarm_id alarm);

/* m33.c */
m33 *m33_new(board *kit);
void m33_free(m33 *cpu);
void m33_reset(m33 *cpu);
/* Runs until `stop_at`, or until the processor falls asleep. */
void m33_run(m33 *cpu);
void m33_read_meters(const m33 *cpu, board_meters *meters);

/* flpr.c */
extern const peripheral_kind VPR_KIND, EGU_KIND;
flpr *flpr_new(board *kit);
void flpr_free(flpr *core);
void flpr_stop(flpr *core);
bool flpr_is_busy(const flpr *core);
/* Runs the FLPR until its time is the M33's. */
void flpr_catch_up(flpr *core);

#endif
