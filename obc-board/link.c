#include "link.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "host/os/message.h"

enum { ANSWER_MS = 30000, GREETING_MS = 1500, GREETINGS = 4, MOST_REPLY_BYTES = 1 << 20 };

static int64_t now_ms(const console_link *link)
{
    return link->model ? (int64_t)(board_read_meters(link->model).now_us / 1000)
                       : g_get_monotonic_time() / 1000;
}

static bool send_line(console_link *link, const char *command, GError **error)
{
    g_autofree char *line = g_strconcat(command, "\n", NULL);
    if (link->model)
        board_type(link->model, line, strlen(line));
    else if (write(link->descriptor, line, strlen(line)) != (ssize_t)strlen(line))
        return obc_fail_errno(error, link->name, "write");
    return true;
}

static bool receive_some(console_link *link, GError **error)
{
    if (link->model)
        return board_run(link->model, 2000, error);
    char bytes[4096];
    if (poll(&(struct pollfd){link->descriptor, POLLIN, 0}, 1, 50) <= 0)
        return true;
    const ssize_t size = read(link->descriptor, bytes, sizeof bytes);
    if (size <= 0)
        return obc_fail(error, "%s: the port has closed", link->name);
    g_string_append_len(link->received, bytes, size);
    return true;
}

/* Returns NULL after an error, and also at the deadline, which is not an error. */
static char *take_line(console_link *link, int64_t deadline_ms, GError **error)
{
    GString *received = link->received;
    while (!memchr(received->str, '\n', received->len)) {
        if (now_ms(link) >= deadline_ms || !receive_some(link, error))
            return NULL;
    }
    const char *end = memchr(received->str, '\n', received->len);
    char *line = g_strchomp(g_strndup(received->str, (size_t)(end - received->str)));
    g_string_erase(received, 0, end + 1 - received->str);
    return line;
}

/* Whatever was typed or printed before is passed over. */
static bool greet(console_link *link, GError **error)
{
    for (uint32_t i = 0; i < GREETINGS && !*error; i++) {
        g_autofree char *command = g_strdup_printf("\necho %u-%d", i, link->model ? 0 : getpid());
        const int64_t deadline_ms = now_ms(link) + GREETING_MS;
        for (bool is_heard = send_line(link, command, error); is_heard;) {
            g_autofree char *line = take_line(link, deadline_ms, error);
            if (line && g_str_has_prefix(line, "ok ") && g_str_equal(line + 3, command + 6))
                return true;
            is_heard = line != NULL;
        }
    }
    return obc_fail(error, "%s: the firmware does not answer%s", link->name,
                    link->model ? "" : "; the kit has two serial ports, so try the other");
}

bool link_to_model(console_link *link, board *model, GError **error)
{
    *link = (console_link){model, -1, "the board model", board_console_output(model)};
    g_autofree char *greeting = take_line(link, GREETING_MS, error);
    return greet(link, error);
}

bool link_to_port(console_link *link, const char *device, GError **error)
{
    *link = (console_link){NULL, open(device, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC), device,
                           g_string_new(NULL)};
    if (link->descriptor < 0)
        return obc_fail_errno(error, device, "open");
    struct termios settings;
    if (tcgetattr(link->descriptor, &settings) != 0)
        return obc_fail(error, "%s: not a serial port", device);
    cfmakeraw(&settings);
    cfsetspeed(&settings, B115200);
    settings.c_cflag = (settings.c_cflag & ~(tcflag_t)(CRTSCTS | CSTOPB)) | CLOCAL | CREAD;
    if (tcsetattr(link->descriptor, TCSAFLUSH, &settings) != 0)
        return obc_fail_errno(error, device, "be set to 115200 baud");
    return greet(link, error);
}

GStrv link_ask(console_link *link, const char *command, GError **error)
{
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    if (!send_line(link, command, error))
        return NULL;
    for (size_t size = 0; size < MOST_REPLY_BYTES;) {
        g_autofree char *line = take_line(link, now_ms(link) + ANSWER_MS, error);
        if (!line)
            break;
        size += strlen(line) + 1;
        if (g_str_has_prefix(line, "error ") || g_str_has_prefix(line, "# obc started")) {
            obc_fail(error, "%s: %s", link->name, strchr(line, ' ') + 1);
            return NULL;
        }
        const bool is_last = g_str_equal(line, "ok") || g_str_has_prefix(line, "ok ");
        if (line[0] != '#')
            g_strv_builder_add(lines, is_last ? g_strchug(line + 2) : line);
        if (is_last)
            return g_strv_builder_end(lines);
    }
    obc_fail(error, "%s: the firmware stopped answering", link->name);
    return NULL;
}

void link_clear(console_link *link)
{
    if (link->model || !link->received)
        return;
    if (link->descriptor >= 0)
        close(link->descriptor);
    g_string_free(link->received, true);
}
