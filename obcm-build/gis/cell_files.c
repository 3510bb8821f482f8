#include "gis/cell_files.h"

#include "base/bytes.h"
#include "host/os/output.h"

enum { LEADER_BYTES = 24, TAG_BYTES = 4, UNIT_END = 0x1F, FIELD_END = 0x1E };

/* What ISO 8211's records say of a file. */
typedef struct {
    cell_issue issue;
    uint64_t promised_records;
    uint64_t records;
    bool is_identified;
} survey;

static size_t number_at(const uint8_t *digits, size_t count)
{
    size_t number = 0;
    for (size_t i = 0; i < count; i++)
        number = number * 10 + (g_ascii_isdigit(digits[i]) ? digits[i] - (size_t)'0' : 0);
    return number;
}

static void take_text(obc_cursor *field, char *text, size_t size)
{
    for (size_t i = 0; field->at < field->end && *field->at++ != UNIT_END; i++) {
        if (i + 1 < size)
            text[i] = g_ascii_isprint(field->at[-1]) ? (char)field->at[-1] : '?';
    }
}

/* DSID has 7 bytes of numbers, three texts, and two dates. The second is that of the issue. */
static void read_identity(obc_cursor field, survey *found)
{
    char edition[8] = "";
    char update[8] = "";
    field.at += MIN(7, field.end - field.at);
    take_text(&field, found->issue.name, sizeof found->issue.name);
    take_text(&field, edition, sizeof edition);
    take_text(&field, update, sizeof update);
    found->issue.name[strcspn(found->issue.name, ".")] = '\0';
    found->issue.edition = (uint32_t)g_ascii_strtoull(edition, NULL, 10);
    found->issue.update = (uint32_t)g_ascii_strtoull(update, NULL, 10);
    found->is_identified = field.end - field.at > 16;
    for (size_t i = 0; found->is_identified && i < 8; i++)
        found->issue.issue_date[i] = g_ascii_isdigit(field.at[8 + i]) ? (char)field.at[8 + i] : '0';
}

static void read_field(const uint8_t *tag, obc_cursor field, survey *found)
{
    if (memcmp(tag, "DSID", TAG_BYTES) == 0 && !found->is_identified)
        read_identity(field, found);
    found->records += memcmp(tag, "FRID", TAG_BYTES) == 0 || memcmp(tag, "VRID", TAG_BYTES) == 0;
    /* DSSI has 3 bytes, and then the numbers of records of eight kinds. */
    for (size_t i = 0; memcmp(tag, "DSSI", TAG_BYTES) == 0 && field.end - field.at > 35 && i < 8;
         i++)
        found->promised_records += obc_load_u32(field.at + 3 + 4 * i);
}

/* Returns the record's size, or 0 if it is cut off. The size in its leader cannot be used, because
 * that has only five digits. */
static size_t read_record(const uint8_t *record, size_t left, survey *found)
{
    if (left < LEADER_BYTES)
        return 0;
    const size_t base = number_at(record + 12, 5);
    const size_t size_digits = number_at(record + 20, 1);
    const size_t entry_bytes = TAG_BYTES + size_digits + number_at(record + 21, 1);
    size_t end = base;
    if (base <= LEADER_BYTES || base > left || record[base - 1] != FIELD_END)
        return 0;
    for (size_t at = LEADER_BYTES; at + entry_bytes < base; at += entry_bytes) {
        const uint8_t *sizes = record + at + TAG_BYTES;
        const size_t start =
            base + number_at(sizes + size_digits, entry_bytes - TAG_BYTES - size_digits);
        const size_t stop = start + number_at(sizes, size_digits);
        if (stop > left)
            return 0;
        if (record[6] != 'L')
            read_field(record + at, (obc_cursor){record + start, record + stop, false}, found);
        end = MAX(end, stop);
    }
    return end;
}

static GBytes *load(const gis_source *source, cell_issue *issue, GError **error)
{
    g_autoptr(obc_stream) stream = obc_stream_open(source->path, error);
    g_autoptr(GBytes) bytes = stream ? sniff_content(stream, error) : NULL;
    if (!bytes)
        return NULL;
    obc_input_protect(source->path);
    gsize size = 0;
    const uint8_t *data = g_bytes_get_data(bytes, &size);
    survey found = {0};
    size_t at = 0;
    for (size_t step = 0; at < size && (step = read_record(data + at, size - at, &found)) > 0;)
        at += step;
    if (size >= LEADER_BYTES && data[6] != 'L')
        obc_fail(error,
                 size % 8 == 0 ? "%s: is encrypted, as S-63 cells are, or is no S-57 cell; only "
                                 "plain cells, such as NOAA's, can be read"
                               : "%s: is not an S-57 cell; download it again",
                 source->name);
    else if (at < size || !found.is_identified || found.records < found.promised_records)
        obc_fail(error, "%s: this cell is truncated or damaged at byte %zu; download it again",
                 source->name, at);
    else if (g_str_has_prefix(found.issue.name, "S-100"))
        obc_fail(error, "%s: is an S-101 cell, and only S-57 cells can be read", source->name);
    *issue = found.issue;
    return *error ? NULL : g_steal_pointer(&bytes);
}

static int compare_endings(const void *first, const void *second)
{
    return strcmp(strrchr(((const gis_source *)first)->path, '.'),
                  strrchr(((const gis_source *)second)->path, '.'));
}

static bool is_update_of(const gis_source *update, const gis_source *base)
{
    g_autofree char *own = g_path_get_basename(update->path);
    g_autofree char *wanted = g_path_get_basename(base->path);
    return strlen(own) == strlen(wanted) && g_ascii_strncasecmp(own, wanted, strlen(own) - 3) == 0;
}

static bool follows(const gis_source *source, cell_issue update, cell_issue before, GError **error)
{
    if (update.edition != before.edition && update.edition != 0)
        return obc_fail(error,
                        "%s: is an update of edition %u, but the cell is edition %u; download the "
                        "cell again, into an empty folder",
                        source->name, update.edition, before.edition);
    return update.update <= before.update + 1 ||
           obc_fail(error,
                    "%s: update %u, %s.%03u, is missing before this one; download the cell again",
                    source->name, before.update + 1, before.name, before.update + 1);
}

GPtrArray *cell_files_load(const gis_list *list, const gis_source *base, cell_issue *issue,
                           GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_ptr_array_add(files, load(base, issue, error));
    VEC(gis_source) updates = {0};
    for (size_t i = 0; i < list->updates.count; i++) {
        if (is_update_of(&list->updates.items[i], base))
            vec_push(&updates, list->updates.items[i]);
    }
    vec_sort(&updates, compare_endings);
    for (size_t i = 0; i < updates.count && issue->edition > 0 && !*error; i++) {
        cell_issue next;
        g_autoptr(GBytes) bytes = load(&updates.items[i], &next, error);
        /* A cell that is issued again has its earlier updates built in. */
        if (bytes && follows(&updates.items[i], next, *issue, error) &&
            next.update > issue->update) {
            memcpy(next.name, issue->name, sizeof next.name);
            *issue = next;
            g_ptr_array_add(files, g_steal_pointer(&bytes));
        }
    }
    vec_free(&updates);
    return *error ? NULL : g_steal_pointer(&files);
}
