#include "host/routes/markup.h"

#include "base/phrase.h"

/* Only KML's lists of coordinates and BRouter's comment are of use at any length. */
enum { MOST_TEXT_BYTES = 4096 };

static const obc_markup_format *const FORMATS[] = {&OBC_GPX_MARKUP, &OBC_TCX_MARKUP,
                                                   &OBC_KML_MARKUP, &OBC_GEOJSON_MARKUP};

void obc_markup_start(obc_markup *reader, obc_course *course, double (*number_in)(const char *text))
{
    *reader = (obc_markup){.course = course, .number_in = number_in};
    obc_markup_begin_item(reader);
}

static void choose_format(obc_markup *reader, const char *root)
{
    for (size_t i = 0; i < sizeof FORMATS / sizeof *FORMATS; i++) {
        if (obc_is_word(root, FORMATS[i]->root))
            reader->format = FORMATS[i];
    }
    if (!reader->format)
        obc_markup_fail(reader, (const char *[]){"this is a file of <", root,
                                                 ">, and not GPX, TCX or KML", NULL});
}

void obc_markup_open(obc_markup *reader, const char *name)
{
    if (reader->depth < OBC_MARKUP_DEPTH) {
        obc_phrase kept = obc_phrase_in(reader->path[reader->depth], sizeof *reader->path);
        obc_phrase_add(&kept, name);
    }
    if (!reader->format && !obc_is_word(name, "#"))
        choose_format(reader, reader->path[0]);
    reader->text.count = 0;
    if (reader->format && reader->problem[0] == '\0')
        reader->format->open(reader, name);
    reader->depth++;
}

void obc_markup_text(obc_markup *reader, const char *text, size_t size)
{
    const char *name = obc_markup_parent(reader, 1);
    if (!obc_is_word(name, "coordinates") && !obc_is_word(name, "#"))
        size = reader->text.count < MOST_TEXT_BYTES && size < MOST_TEXT_BYTES ? size
               : reader->text.count < MOST_TEXT_BYTES                         ? MOST_TEXT_BYTES
                                                                              : 0;
    vec_append(&reader->text, text, size);
}

void obc_markup_close(obc_markup *reader)
{
    while (reader->text.count > 0 && (uint8_t)vec_last(&reader->text) <= ' ')
        reader->text.count--;
    vec_push(&reader->text, '\0');
    char *text = reader->text.items + strspn(reader->text.items, " \t\r\n");
    reader->depth--;
    /* Only GPX has a use for a comment before its root. */
    const obc_markup_format *format = reader->format ? reader->format : &OBC_GPX_MARKUP;
    if (reader->problem[0] == '\0')
        format->close(reader, obc_markup_parent(reader, 0), text);
    reader->text.count = 0;
}

void obc_markup_end(obc_markup *reader)
{
    if (reader->has_areas && reader->course->points.count == 0)
        obc_markup_fail(reader,
                        (const char *[]){"this has areas and no line, so it is no route", NULL});
    vec_free(&reader->text);
    vec_free(&reader->positions);
    vec_free(&reader->lines);
    vec_free(&reader->places);
    vec_free(&reader->times_s);
    vec_free(&reader->numbers);
    vec_free(&reader->hints);
    vec_free(&reader->heights_cm);
}
