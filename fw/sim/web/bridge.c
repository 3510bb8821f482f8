/* What worker.js needs besides sim/sim.h: files that stay in the browser, and compiling a route. */
#include "host/routes/fit_read.h"
#include "host/routes/markup.h"
#include "sim/sim.h"

/* JavaScript is their only caller, and reads no header. */
#pragma clang diagnostic ignored "-Wmissing-prototypes"
#define EXPORTED(name) __attribute__((export_name(#name)))

/* A double holds any offset exactly, and is JavaScript's own kind of number. */
__attribute__((import_name("read_file"))) bool read_file(uint32_t file, double offset, void *buffer,
                                                         uint32_t size);
__attribute__((import_name("number_in"))) double number_in(const char *text);

static byte_list given;
static byte_list compiled;
static obc_markup reader;

void obc_out_of_memory(void)
{
    __builtin_trap();
}

static bool read_slice(void *file, uint64_t offset, void *buffer, uint32_t size)
{
    return read_file((uint32_t)(uintptr_t)file, (double)offset, buffer, size);
}

/* Makes room for the bytes that the next call takes, and puts a zero after them. */
EXPORTED(buffer_for) uint8_t *buffer_for(size_t size)
{
    vec_free(&given);
    vec_resize(&given, size + 1);
    given.items[--given.count] = 0;
    return given.items;
}

/* The buffer has the file's name. `id` is also the number by which read_file knows the file. */
EXPORTED(insert) obc_status insert(void *id, bool is_map, double size_bytes)
{
    return sim_insert((uint32_t)(uintptr_t)id, is_map ? CARD_SLOT_MAP : CARD_SLOT_ROUTE,
                      (obc_storage){read_slice, id, (uint64_t)size_bytes},
                      (const char *)given.items);
}

/* Each event ends with a zero. It is "<" and an element's name, "=" and some text, or ">". */
static const char *read_events(obc_course *course)
{
    obc_markup_start(&reader, course, number_in);
    for (size_t at = 0, size = 0; at < given.count; at += size + 1) {
        const char *event = (const char *)given.items + at;
        size = strlen(event);
        if (event[0] == '<')
            obc_markup_open(&reader, event + 1);
        else if (event[0] == '=')
            obc_markup_text(&reader, event + 1, size - 1);
        else
            obc_markup_close(&reader);
    }
    obc_markup_end(&reader);
    return reader.problem;
}

/* The buffer has a FIT file, or the events of a text. Returns what is wrong with it, if anything.
 */
EXPORTED(compile_route) const char *compile_route(bool is_fit)
{
    obc_course course = {0};
    const char *problem = is_fit ? "" : read_events(&course);
    if (is_fit && obc_fit_read(&course, given.items, given.count) == OBC_FIT_DAMAGED)
        problem = "the FIT file is damaged or truncated; copy or export it again";
    obc_course_finish(&course);
    vec_free(&compiled);
    if (problem[0] == '\0' && course.points.count == 0)
        problem = "it has no track or route points, and no waypoints";
    if (problem[0] == '\0')
        compiled = obc_route_write(&course);
    if (problem[0] == '\0' && compiled.count == 0)
        problem = "it is longer than the way round the Earth; split it";
    obc_course_clear(&course);
    return problem;
}

EXPORTED(compiled_route) const uint8_t *compiled_route(void)
{
    return compiled.items;
}

EXPORTED(compiled_size) size_t compiled_size(void)
{
    return compiled.count;
}
