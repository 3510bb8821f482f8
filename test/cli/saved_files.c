/* A file as people save it gives the same result as a clean one, and their text stays text. */
#include "support/pictures.h"

#define CONVERT(filter) "for file in *.*; do { " filter "; } <$file >\"$folder/$file\"; done"
#define AS_XML_IN(name)                                                                            \
    CONVERT("case $file in *.json) cat;; *) sed s/UTF-8/" name "/ | iconv -f UTF-8 -t " name       \
            ";; esac")

/* The C library leaks its copy of LOCPATH. */
#define IN_COMMA_LOCALE                                                                            \
    "cp *.* $folder; localedef -i de_DE -f ISO-8859-1 ./comma; export LOCPATH=$PWD LC_ALL=comma "  \
    "ASAN_OPTIONS=detect_leaks=0; "                                                                \
    "[ "                                                                                           \
    "$(/usr/bin/printf %.1f 1) = 1,0 ]"

/* Each sets up a copy of the clean files in $folder. */
static const char *const FORMS[] = {
    CONVERT("printf '\\357\\273\\277'; cat"),
    CONVERT("sed 's/$/\\r/'"),
    CONVERT("tr '\\n' '\\r'"),
    CONVERT("echo; sed 's/^/\\t/'; echo"),
    CONVERT("sed s/UTF-8/utf8/"),
    AS_XML_IN("UTF-16"),
    AS_XML_IN("windows-1251"),
    "folder='Мои карты/a b;$(c)\"'; mkdir -p \"$folder\"; cp *.* \"$folder\"",
    IN_COMMA_LOCALE,
};

static void write_clean_files(void)
{
    write_text("in.osm", "<?xml version='1.0' encoding='UTF-8'?>\n<osm>\n<node id='1' lat='0.5' "
                         "lon='0.5'/>\n<node id='2' lat='0.501' lon='0.503'/>\n"
                         "<way id='1'><nd ref='1'/><nd ref='2'/>\n<tag k='name' v='Улица'/><tag "
                         "k='ширина' v='2.5 m'/></way>\n</osm>\n");
    write_text("ride.gpx",
               "<?xml version='1.0' encoding='UTF-8'?>\n<gpx>\n<rte><name>Путь</name>\n<rtept "
               "lat='0.5' lon='0.5015'/>\n<rtept lat='0.4995' lon='0.502'/></rte>\n</gpx>\n");
    write_text("style.json",
               "{'layers': [\n{'name': 'дорога', 'match': {'ширина': {'min': 2.4}}, 'geometry': "
               "'line',\n'color': '#00F', 'weight': 1.5, 'label': 'name'}]}\n");
    write_text(
        "cams.json",
        "[\n{'name': 'вид 1', 'lat': 0.5005, 'lon': 0.5015,\n'mpp': 1.5, 'route': 'ride.gpx'}]\n");
}

#define USE_FOLDER                                                                                 \
    "obcm-build -q \"$folder/in.osm\" --style \"$folder/style.json\" -o \"$folder/in.obcm\" && "   \
    "obc-render -q --cam \"$folder/cams.json\" -o \"$folder/out\" && cat "                         \
    "\"$folder/out/manifest.json\" && "                                                            \
    "obcm-build --dump \"$folder/in.obcm\" && obcm-build --info --json \"$folder/in.obcm\""

TEST_EACH(a_file_gives_the_same_however_it_was_saved, FORMS)
{
    write_clean_files();
    const char *saved =
        run(format("set -e; folder=saved; mkdir saved; %s; " USE_FOLDER, FORMS[_i]));
    const char *clean = run("folder=.; " USE_FOLDER);
    assert_has(clean, "\"text\":\"Улица\"");
    assert_has(clean, "\"features_drawn\":1");
    ck_assert_str_eq(saved, clean);
}

TEST(text_stays_text_in_json_in_files_names_and_on_the_terminal)
{
    const char *name = "$(touch x) `y` <b>\"'&amp; %s*";
    g_autofree char *escaped = g_markup_escape_text(name, -1);
    const char *osm = format("<osm><node id=\"1\" lat=\"0\" lon=\"0\"/><node id=\"2\" lat=\".1\" "
                             "lon=\".1\"/><node id=\"3\" lat=\".05\" lon=\".05\">"
                             "<tag k=\"place\" v=\"city\"/><tag k=\"name\" v=\"%s\"/></node></osm>",
                             escaped);
    write_bytes("\x1b[2J\xff.osm", osm, strlen(osm));
    const result built =
        shell("obcm-build *.osm --attribution $'\\e]0;\"\\\\' && obcm-build --info *.obcm && "
              "obcm-build --check *.obcm && obc-render *.obcm --no-png");
    ck_assert(built.status == 0 && !strpbrk(built.out, "\x1b\xff") &&
              !strpbrk(built.err, "\x1b\xff"));
    ck_assert_str_eq(
        member(parse_json(run("obcm-build --info --json *.obcm")), "attribution")->valuestring,
        "\x1b]0;\"\\");
    const cJSON *place =
        member(parse_json(run("obcm-build --dump *.obcm --lod 3")), "features")->child;
    ck_assert_str_eq(member(member(place, "properties"), "text")->valuestring, name);

    g_autoptr(cJSON) text = cJSON_CreateString(name);
    const char *script = format("[{\"name\": %s, \"fit\": \"map\"}]",
                                (char *)keep(cJSON_PrintUnformatted(text), g_free));
    write_bytes("cams.json", script, strlen(script));
    const cJSON *stats = parse_json(run("obc-render -q --cam cams.json --stats -"));
    ck_assert_str_eq(member(stats, "name")->valuestring, name);
    ck_assert_str_eq(
        member(member(parse_json(read_bytes("frames/manifest.json", NULL)), "frames")->child,
               "name")
            ->valuestring,
        name);
    ck_assert(exists(format("frames/%s.png", name)) && !exists("x"));
    ck_assert_int_eq(shell("mkdir none; obc-diff none frames --report report").status, 1);
    assert_has(read_bytes("report/index.html", NULL), escaped);
    ck_assert(!strstr(read_bytes("report/index.html", NULL), "<b>\""));
}
