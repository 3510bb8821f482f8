#include "gis/columns.h"

#include <stdint.h>

/* These are dBASE's ids for code pages. Id 87 means the system's own, and is left to our
 * default. */
static const struct {
    int id;
    int code_page;
} LANGUAGE_DRIVERS[] = {
    {1, 437},    {2, 850},    {3, 1252},   {19, 932},   {38, 866},   {77, 936},   {78, 949},
    {79, 950},   {80, 874},   {88, 1252},  {89, 1252},  {100, 852},  {101, 866},  {102, 865},
    {106, 737},  {107, 857},  {120, 950},  {121, 949},  {122, 936},  {123, 932},  {124, 874},
    {125, 1255}, {126, 1256}, {200, 1250}, {201, 1251}, {202, 1254}, {203, 1253}, {204, 1257},
};

/* Translates an encoding's name, as a .cpg file or the table's header spells it, into iconv's
 * name. */
static char *iconv_name(const char *declared)
{
    g_autofree char *copy = g_ascii_strup(declared ? declared : "", -1);
    const char *name = g_strstrip(copy + strspn(copy, "\xEF\xBB\xBF"));
    if (g_str_has_prefix(name, "LDID/")) {
        for (size_t i = 0; i < G_N_ELEMENTS(LANGUAGE_DRIVERS); i++) {
            if (LANGUAGE_DRIVERS[i].id == g_ascii_strtoll(name + 5, NULL, 10))
                return g_strdup_printf("CP%d", LANGUAGE_DRIVERS[i].code_page);
        }
        name = "";
    }
    if (g_str_has_prefix(name, "ANSI ") || g_str_has_prefix(name, "OEM ") ||
        g_str_has_prefix(name, "WINDOWS ") || g_str_has_prefix(name, "ISO 8859"))
        name = strchr(name, ' ') + 1;
    if (name[0] == '\0' || g_str_equal(name, "SYSTEM"))
        return g_strdup("ISO-8859-1");
    if (g_str_equal(name, "65001"))
        return g_strdup("UTF-8");
    const int64_t iso_part = g_ascii_strtoll(name, NULL, 10) - 28590; /* as Windows numbers them */
    if (iso_part >= 1 && iso_part <= 16)
        return g_strdup_printf("ISO-8859-%d", (int)iso_part);
    if (g_str_has_prefix(name, "8859"))
        return g_strconcat("ISO-8859-", name + 4 + (name[4] == '-'), NULL);
    return g_strconcat(g_ascii_isdigit(name[0]) ? "CP" : "", name, NULL);
}

/* A field is often cut off in the middle of a character. The text before that character is kept. */
static char *to_utf8(columns *table, const char *text)
{
    gsize good_bytes = 0;
    char *converted = g_convert_with_iconv(text, -1, table->to_utf8, &good_bytes, NULL, NULL);
    if (!converted && !table->has_warned)
        obc_warn("%s: some text is not in its declared encoding, and was cut short; name the right "
                 "one with --encoding",
                 table->name);
    table->has_warned |= !converted;
    return converted
               ? converted
               : g_convert_with_iconv(text, (gssize)good_bytes, table->to_utf8, NULL, NULL, NULL);
}

bool columns_open(columns *table, const gis_source *source, const char *encoding,
                  int32_t record_count, GError **error)
{
    *table = (columns){source->name,
                       NULL,
                       NULL,
                       g_ptr_array_new_with_free_func(g_free),
                       g_ptr_array_new_with_free_func(g_free),
                       false};
    g_autofree char *table_path = shapefile_sibling(source->path, ".dbf");
    if (!table_path) {
        obc_warn("%s: no .dbf file is beside it, so its shapes have no tags but @layer",
                 source->name);
        return true;
    }
    SAHooks hooks = shapelib_hooks();
    table->table = DBFOpenLL(table_path, "rb", &hooks);
    if (!table->table || DBFGetRecordCount(table->table) != record_count)
        return obc_fail(error,
                        "%s: its .dbf file is damaged or belongs to other shapes; copy them again",
                        source->name);

    g_autofree char *name = iconv_name(encoding ? encoding : DBFGetCodePage(table->table));
    GIConv converter = g_iconv_open("UTF-8", name);
    if ((intptr_t)converter == -1)
        return obc_fail(
            error, "%s: unknown encoding \"%.40s\"; name one that iconv -l lists with --encoding",
            source->name, name);
    table->to_utf8 = converter;
    for (int i = 0; i < DBFGetFieldCount(table->table); i++) {
        char key[XBASE_FLDNAME_LEN_READ + 1];
        DBFGetFieldInfo(table->table, i, key, NULL, NULL);
        char *converted = to_utf8(table, key);
        g_ptr_array_add(table->keys, converted ? converted : g_strdup(""));
    }
    return true;
}

bool columns_is_deleted(const columns *table, int32_t record)
{
    return table->table && DBFIsRecordDeleted(table->table, record);
}

/* Shortens a number, so that "5" in a style matches 5.000, and 18.199999999999999 reads as 18.2. */
static void trim_decimals(char *number)
{
    char shorter[G_ASCII_DTOSTR_BUF_SIZE];
    char *end = NULL;
    g_ascii_formatd(shorter, sizeof shorter, "%.15g", g_ascii_strtod(number, &end));
    size_t length = strlen(number);
    if (!strchr(number, '.') || strpbrk(number, "eE"))
        return;
    while (number[length - 1] == '0')
        length--;
    number[length - (number[length - 1] == '.')] = '\0';
    if (strchr(number, '.') && !strchr(shorter, 'e') && strlen(shorter) < strlen(number) &&
        end > strchr(number, '.'))
        g_strlcpy(number, shorter, length);
}

bool columns_read(columns *table, int32_t record, feature_layer *layer, GError **error)
{
    g_ptr_array_set_size(table->values, 0);
    for (int i = 0; i < (int)table->keys->len; i++) {
        const char *key = table->keys->pdata[i];
        if (!feature_layer_wants(layer, key))
            continue;
        const char *raw = DBFReadStringAttribute(table->table, record, i);
        if (!raw)
            return obc_fail(error, "%s: its .dbf file is truncated; copy it again", table->name);
        char *value = to_utf8(table, raw);
        g_ptr_array_add(table->values, value);
        if (!value || DBFIsAttributeNULL(table->table, record, i))
            continue;
        if (strchr("NF", DBFGetNativeFieldType(table->table, i)))
            trim_decimals(value);
        vec_push(&layer->tags, (tag){key, value});
    }
    return true;
}

void columns_clear(columns *table)
{
    if (table->table)
        DBFClose(table->table);
    if (table->to_utf8)
        g_iconv_close(table->to_utf8);
    g_clear_pointer(&table->keys, g_ptr_array_unref);
    g_clear_pointer(&table->values, g_ptr_array_unref);
}
