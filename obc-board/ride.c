#include "ride.h"

#include <sys/stat.h>
#include <unistd.h>

#include "card_image.h"
#include "host/routes/course_file.h"
#include "receiver.h"
#include "session.h"

enum { SECOND_US = 1000000, SLICE_US = 100000, BAUD = 9600, SAVED_WITHIN_S = 10 };

static bool has_power(board *kit)
{
    return board_card(kit)->image != NULL;
}

static bool run_for(board *kit, uint32_t duration_us, GError **error)
{
    for (uint32_t done_us = 0; done_us < duration_us && has_power(kit) && !*error;
         done_us += SLICE_US)
        board_run(kit, SLICE_US, error);
    return has_power(kit) && !*error;
}

/* The firmware answers its console only once it has read the card. Meanwhile the receiver has no
 * fix, and says so, which keeps the firmware from trying other baud rates. */
static bool boot(board *kit, GError **error)
{
    static const char no_fix[] = "$GNRMC,,V,,,,,,,,,,N*4D\r\n";
    if (run_for(kit, 5 * SLICE_US, error))
        board_send_gps(kit, no_fix, strlen(no_fix), BAUD);
    g_auto(console_link) link = {0};
    g_auto(GStrv) reply =
        !*error && link_to_model(&link, kit, error) ? link_ask(&link, "status", error) : NULL;
    const char *status = reply ? reply[g_strv_length(reply) - 1] : "";
    if (reply && has_power(kit) &&
        (strstr(status, "card=unknown ") || strstr(status, "card=damaged ") ||
         strstr(status, "card=absent")))
        return obc_fail(error, "the firmware finds no sound FAT32 or exFAT volume on the card");
    return !*error && has_power(kit);
}

/* Returns the number of fixes. */
static size_t replay(board *kit, const obc_course *course, GError **error)
{
    receiver gps = {.course = course};
    size_t count = 0;
    for (bool goes_on = true; goes_on; count += goes_on) {
        g_autofree char *sentences = receiver_next(&gps);
        if (sentences)
            board_send_gps(kit, sentences, strlen(sentences), BAUD);
        goes_on =
            run_for(kit, sentences ? SECOND_US : SAVED_WITHIN_S * SECOND_US, error) && sentences;
    }
    return count;
}

bool ride_on_board(const board_options *options, GError **error)
{
    g_auto(obc_course) course = {0};
    g_autoptr(obc_stream) stream =
        options->replay_path ? obc_stream_open(options->replay_path, error) : NULL;
    if (*error || (stream && !obc_course_read(&course, stream, error)))
        return false;
    /* An image that may not be written to stands for a locked card. */
    struct stat file;
    const bool is_locked =
        stat(options->card_path, &file) == 0 &&
        (!(file.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) || access(options->card_path, W_OK) != 0);
    g_autoptr(GBytes) image = card_image_load(options->card_path, !is_locked, error);
    g_autoptr(board) kit = image ? session_new_board(options, error) : NULL;
    if (!kit)
        return false;
    sd_card_model *card = board_card(kit);
    card->is_protected = is_locked;
    card->writes_until_pulled = (uint32_t)options->cut_at_write;
    sd_card_insert(card, image);
    const size_t fix_count = boot(kit, error) && stream ? replay(kit, &course, error) : 0;
    if (*error)
        return false;
    g_autofree char *sectors = obc_count_text(card->blocks_written, "sector");
    obc_note("The firmware took %zu s of the ride and wrote %s%s", fix_count, sectors,
             is_locked        ? ", as the image is read-only"
             : has_power(kit) ? ""
                              : " before the power was cut");
    return true;
}
