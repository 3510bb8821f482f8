/* A label's template, such as "{name} ({ele} m)". It is filled so that the text which belongs to an
 * absent tag goes with it. docs/styles.md has the rules. */
#ifndef OBC_HOST_STYLE_TEMPLATE_H
#define OBC_HOST_STYLE_TEMPLATE_H

#include <glib.h>
#include <stdbool.h>

typedef struct label_template label_template;

/* Text without a brace is a single key. The keys are appended to `keys`, which then owns them. On
 * failure the result is NULL, and `problem` is a constant that says why. */
label_template *label_template_parse(const char *text, GPtrArray *keys, const char **problem);
void label_template_free(label_template *template);

/* Whether it has text of its own, beside the tags' values. */
bool label_template_has_text(const label_template *template);

/* `values` has a text for each entry of `keys`, which is NULL or empty for an absent tag. The
 * result is empty if they are all absent. */
char *label_template_fill(const label_template *template, const char *const *values);

#endif
