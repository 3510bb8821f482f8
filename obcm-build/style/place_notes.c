#include "style/place_notes.h"

#include <string.h>

#include "base/checksum.h"
#include "find/format.h"
#include "style/language.h"
#include "style/text.h"

struct place_notebook {
    GStrv languages;
    GMutex lock;
    GHashTable *notes; /* a set */
};

static guint hash_note(const void *item)
{
    const place_note *note = item;
    return g_str_hash(note->names) + note->kind;
}

static gboolean notes_are_equal(const void *first, const void *second)
{
    const place_note *a = first;
    const place_note *b = second;
    return memcmp(a, b, offsetof(place_note, names)) == 0 && strcmp(a->names, b->names) == 0;
}

place_notebook *place_notebook_new(const char *language)
{
    place_notebook *notebook = g_new0(place_notebook, 1);
    notebook->languages = language_fallbacks(language);
    notebook->notes = g_hash_table_new_full(hash_note, notes_are_equal, g_free, NULL);
    return notebook;
}

void place_notebook_free(place_notebook *notebook)
{
    g_strfreev(notebook->languages);
    g_hash_table_unref(notebook->notes);
    g_free(notebook);
}

static char *fitting_name(const char *raw)
{
    char *name = text_tidy(raw ? raw : "");
    while (strlen(name) > OBC_FOUND_NAME_BYTES) {
        g_autofree char *longer = name;
        name = text_shorten(longer);
        name = name ? name : g_strdup("");
    }
    return name;
}

static uint64_t identity_of(const char *name)
{
    obc_folded folded;
    obc_fold(name, UINT32_MAX, OBC_FOLD_TYPED, &folded);
    const uint8_t *bytes = folded.count > 0 ? (const void *)folded.letters : (const void *)name;
    const size_t size = folded.count > 0 ? folded.count * sizeof *folded.letters : strlen(name);
    return (uint64_t)obc_checksum(bytes, size, 0) << 32 | obc_checksum(bytes, size, 1);
}

/* Adds a name, unless it does not fit or a search could not tell it from one that is there. */
static void add_name(GString *names, const char *raw)
{
    g_autofree char *name = fitting_name(raw);
    g_auto(GStrv) known = g_strsplit(names->str, (const char[]){FIND_NAME_SEPARATOR, 0}, 0);
    bool is_new = name[0] && names->len + 1 + strlen(name) <= FIND_MAX_NAMES_BYTES;
    for (GStrv other = known; *other && is_new; other++)
        is_new = identity_of(*other) != identity_of(name);
    if (is_new)
        g_string_append_printf(names, "%c%s", FIND_NAME_SEPARATOR, name);
}

static char *all_names(const place_meaning *place)
{
    g_autofree char *shown = fitting_name(place->name);
    GString *names = g_string_new(shown);
    if (place->local_name)
        add_name(names, place->local_name);
    for (size_t i = 0; i < PLACE_OTHER_NAMES; i++) {
        const char *rest = place->other_names[i];
        for (tag_item item; tag_next_item(&rest, &item);) {
            g_autofree char *other = g_strndup(item.text, item.length);
            add_name(names, other);
        }
    }
    return g_string_free(names, false);
}

const place_note *place_note_take(place_notebook *notebook, const tag *tags, size_t count)
{
    place_meaning place;
    if (!notebook || !tags_place(tags, count, (const char *const *)notebook->languages, &place))
        return NULL;
    g_autofree char *names = all_names(&place);
    if (!names[0] && place.kind < OBC_FIND_WATER)
        return NULL;
    g_autofree place_note *note = g_malloc0(sizeof *note + strlen(names) + 1);
    const char *local = place.local_name ? place.local_name : place.name;
    note->identity = identity_of(local ? local : "");
    note->also_kinds = place.also_kinds;
    note->kind = (uint8_t)place.kind;
    note->rank = place.rank;
    note->is_linear = place.is_linear;
    memcpy(note->names, names, strlen(names) + 1);

    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&notebook->lock);
    const place_note *known = g_hash_table_lookup(notebook->notes, note);
    if (known)
        return known;
    g_hash_table_add(notebook->notes, note);
    return g_steal_pointer(&note);
}
