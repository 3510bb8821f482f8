#include "style/language.h"

#include <string.h>

/* These cannot be found by shortening a code. */
static const char *const RELATIVES[][3] = {
    {"zh", "zh-Hans", "zh-Hant"}, {"zh-CN", "zh-Hans"},  {"zh-SG", "zh-Hans"},
    {"zh-TW", "zh-Hant"},         {"zh-HK", "zh-Hant"},  {"zh-MO", "zh-Hant"},
    {"no", "nb", "nn"},           {"nb", "no"},          {"nn", "no"},
    {"nb-NO", "nb", "no"},        {"nn-NO", "nn", "no"},
};

/* Spells a code as OSM does, so that de_ch becomes de-CH, and zh-hans becomes zh-Hans. */
static char *usual_spelling(const char *language)
{
    g_autofree char *lower = g_ascii_strdown(language, -1);
    g_auto(GStrv) parts = g_strsplit_set(lower, "-_", -1);
    for (char **part = parts + 1; *part; part++) {
        const size_t length = strlen(*part);
        for (size_t i = 0; i < (length == 2 ? 2 : length == 4); i++)
            (*part)[i] = g_ascii_toupper((*part)[i]);
    }
    return g_strjoinv("-", parts);
}

static void add_code(GPtrArray *codes, const char *code)
{
    if (code && !g_ptr_array_find_with_equal_func(codes, code, g_str_equal, NULL))
        g_ptr_array_add(codes, g_strdup(code));
}

GStrv language_fallbacks(const char *language)
{
    if (!language)
        return g_new0(char *, 1);
    GPtrArray *codes = g_ptr_array_new();
    g_autofree char *code = usual_spelling(language);
    add_code(codes, language);
    add_code(codes, code);
    for (size_t i = 0; i < G_N_ELEMENTS(RELATIVES); i++) {
        for (size_t j = 1; j < G_N_ELEMENTS(*RELATIVES) && g_str_equal(RELATIVES[i][0], code); j++)
            add_code(codes, RELATIVES[i][j]);
    }
    /* Someone who asks for sr-Latn or ja-Latn does not want the language's own script. */
    for (char *last; (last = strrchr(code, '-')) && !g_str_equal(last, "-Latn");) {
        *last = '\0';
        add_code(codes, code);
    }
    g_ptr_array_add(codes, NULL);
    return (GStrv)g_ptr_array_free(codes, FALSE);
}
