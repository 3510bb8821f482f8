/* Filling a label's template. */
#include "host/style/template.h"
#include "support/harness.h"

/* A key in `present` has itself in capitals as its value. Returns the problem if there is one. */
static const char *fill(const char *text, const char *present)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    const char *problem = NULL;
    label_template *template = label_template_parse(text, keys, &problem);
    if (!template)
        return problem;
    g_autofree const char **values = g_new0(const char *, keys->len);
    for (size_t i = 0; i < keys->len; i++) {
        if (strstr(present, keys->pdata[i]))
            values[i] = keep(g_ascii_strup(keys->pdata[i], -1), g_free);
    }
    const char *filled = keep(label_template_fill(template, values), g_free);
    label_template_free(template);
    return filled;
}

static const char *const FILLED[][3] = {
    {"name", "name", "NAME"},
    {"{name} ({ele} m)", "name ele", "NAME (ELE m)"},
    {"{name} ({ele} m)", "name", "NAME"},
    {"{name} ({ele} m)", "ele", "ELE m"},
    {"{name} ({ele} m)", "", ""},
    {"({ele} m)", "ele", "(ELE m)"},
    {"{name} {ele} m", "name", "NAME"},
    {"{name} {ele} m", "ele", "ELE m"},
    {"{ele} m, {name}", "ele", "ELE m"},
    {"{ele} m, {name}", "name", "NAME"},
    {"{ele} m ({name})", "ele", "ELE m"},
    {"{ref}: {name}", "ref", "REF"},
    {"{name} – km {at}", "at", "km AT"},
    {"{name} at {ele} m", "name", "NAME"},
    {"No. { ref }", "ref", "No. REF"},
    {"{a} / {b} / {c}", "a c", "A / C"},
    {"{name} [{ref}, {ele} m]", "name ele", "NAME [ELE m]"},
    {"{name} (old)", "name", "NAME (old)"},
    {"{name} ({ele}", "name", "NAME"},
    {"{{{ref}}}", "ref", "{REF}"},
    {"{name} ({{x}})", "name", "NAME ({x})"},
    {"{name", "", "a { is never closed; write {{ for a brace itself"},
    {"{a{b}}", "", "a { is never closed; write {{ for a brace itself"},
    {"name}", "", "a } closes nothing; write }} for a brace itself"},
    {"{} m", "", "{} needs a tag's key in it, as in {name}"},
    {"{{name}}", "", "it needs a tag in braces, such as {name}"},
};

TEST(text_goes_with_the_tag_that_it_belongs_to)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FILLED); i++)
        ck_assert_str_eq(fill(FILLED[i][0], FILLED[i][1]), FILLED[i][2]);
}

TEST(with_every_tag_a_template_is_plain_substitution_and_with_none_it_is_empty)
{
    static const char *const pieces[][2] = {
        {"{a}", "A"}, {"{b}", "B"}, {"(", "("}, {")", ")"},  {"[", "["},  {"]", "]"},
        {" ", " "},   {", ", ", "}, {"m", "m"}, {"{{", "{"}, {"}}", "}"}, {"–", "–"},
    };
    for (int round = 0; round < 2000; round++) {
        const char *text = "";
        const char *plain = "";
        const int32_t count = random_in(1, 9);
        const int32_t tag_at = random_in(0, count - 1);
        for (int32_t i = 0; i < count; i++) {
            const int32_t piece = i == tag_at ? 0 : random_in(0, G_N_ELEMENTS(pieces) - 1);
            text = format("%s%s", text, pieces[piece][0]);
            plain = format("%s%s", plain, pieces[piece][1]);
        }
        require(g_str_equal(fill(text, "a b"), plain), "%s gives %s", text, fill(text, "a b"));
        require(!fill(text, "")[0], "%s leaves %s", text, fill(text, ""));
    }
}
