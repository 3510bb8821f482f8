#include "feedback/repairs.h"

#include <inttypes.h>

#include "host/files/map_file.h"

void repair_log_add(repair_log *log, const char *type, int64_t id, finding what)
{
    if (what.outcome == OUTCOME_SOUND)
        return;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&log->lock);
    vec_push(&log->entries, (repair){g_intern_string(type), id, what});
}

size_t repair_log_count(const repair_log *log, outcome which)
{
    size_t count = 0;
    for (size_t i = 0; i < log->entries.count; i++)
        count += log->entries.items[i].finding.outcome == which;
    return count;
}

static int compare_repairs(const void *first, const void *second)
{
    const repair *a = first;
    const repair *b = second;
    if (a->type != b->type)
        return strcmp(a->type, b->type);
    if (a->id != b->id)
        return COMPARE(a->id, b->id);
    if (!obc_point_equal(a->finding.place_udeg, b->finding.place_udeg))
        return memcmp(&a->finding.place_udeg, &b->finding.place_udeg, sizeof(obc_point));
    return strcmp(a->finding.cause, b->finding.cause);
}

void repair_log_print(repair_log *log, FILE *file)
{
    vec_sort(&log->entries, compare_repairs);
    fputs("action\ttype\tid\tlat\tlon\tcause\n", file);
    for (size_t i = 0; i < log->entries.count; i++) {
        const repair *entry = &log->entries.items[i];
        const obc_point place = entry->finding.place_udeg;
        g_autofree char *type = obc_printable(entry->type);
        fprintf(file, "%s\t%s\t%" PRId64 "\t%.6f\t%.6f\t%s\n",
                entry->finding.outcome == OUTCOME_REPAIRED ? "repaired" : "omitted", type,
                entry->id, place.y / 1e6, obc_longitude_degrees(place.x), entry->finding.cause);
    }
}

void repair_log_clear(repair_log *log)
{
    vec_free(&log->entries);
}
