#include "host/os/progress.h"

#include <math.h>
#include <unistd.h>

#include "host/os/message.h"

enum { BAR_CELLS = 24, REDRAW_US = 100000 };

static struct {
    GMutex lock;
    bool is_shown;
    char stage[40];
    double before_stage;
    double share;
    double done;
    gint64 start_us;
    gint64 drawn_us;
} bar;

static void draw(gint64 now_us)
{
    g_autoptr(GString) line = g_string_new("[");
    for (int32_t cell = 0; cell < BAR_CELLS; cell++)
        g_string_append_c(line, cell < bar.done * BAR_CELLS ? '#' : '-');
    g_string_append_printf(line, "] %3.0f%% %s", bar.done * 100, bar.stage);
    if (bar.done > 0) {
        const double left_s = ceil((double)(now_us - bar.start_us) / 1e6 * (1 / bar.done - 1));
        g_string_append_printf(line, ", %.0f:%02.0f left", floor(left_s / 60), fmod(left_s, 60));
    }
    obc_show_status(line->str);
    bar.drawn_us = now_us;
}

void obc_progress_stage(const char *name, double share)
{
    if (bar.start_us == 0) {
        bar.start_us = g_get_monotonic_time();
        bar.is_shown = isatty(STDERR_FILENO) && !obc_is_quiet();
    }
    g_strlcpy(bar.stage, name, sizeof bar.stage);
    bar.before_stage += bar.share;
    bar.share = share;
    bar.drawn_us = 0;
    obc_progress_set(0);
}

void obc_progress_set(double fraction)
{
    if (!bar.is_shown)
        return;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&bar.lock);
    bar.done = CLAMP(bar.before_stage + bar.share * fraction, bar.done, 1);
    const gint64 now_us = g_get_monotonic_time();
    if (now_us - bar.drawn_us >= REDRAW_US)
        draw(now_us);
}

void obc_progress_finish(void)
{
    obc_show_status("");
}
