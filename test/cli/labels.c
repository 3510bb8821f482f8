/* Names and icons, from the input to the picture. */
#include "support/pictures.h"
#include "support/sketch.h"

#define NOTO "/usr/share/fonts/truetype/noto/"
#define MIDDLE "'lat': 0.005, 'lon': 0.005"
#define PLACE                                                                                      \
    "{'name': 'place', 'geometry': 'point', 'match': {'place': '*'}, 'color': '#000', 'label': "   \
    "'name'"
#define ROAD                                                                                       \
    "{'name': 'road', 'geometry': 'line', 'match': {'highway': '*'}, 'color': '#FF0', 'label': "   \
    "'name'"

static const char *build(const char *layers, const char *options)
{
    write_text("style.json",
               format("{'lods': [{'max_mpp': null}, {'max_mpp': 4}], 'layers': [%s]}", layers));
    return sketch_build(format("--style style.json %s", options));
}

static photo show_name(const char *name, const char *keys)
{
    sketch_begin("0 0 10 10");
    sketch_node(format("place=town name=%s", name), 5, 5);
    ck_assert_str_eq(build(format(PLACE "%s}", keys), ""), "");
    return shoot("sketch.obcm", MIDDLE ", 'size': [700, 300]");
}

static obc_box ink_box(obc_image image)
{
    obc_box box = obc_box_empty();
    for (uint32_t i = 0; i < image.width_px * image.height_px; i++) {
        if (image.rgb[(size_t)3 * i] < 128)
            box = obc_box_add(
                box, (obc_point){(int32_t)(i % image.width_px), (int32_t)(i / image.width_px)});
    }
    return box;
}

/* The share of one picture's ink that the other has too, give or take a pixel. */
static double share_covered(obc_image a, obc_image b)
{
    const obc_box from = ink_box(a);
    const obc_box to = ink_box(b);
    double inked = 0;
    double covered = 0;
    for (int32_t y = from.min.y; y <= from.max.y; y++) {
        for (int32_t x = from.min.x; x <= from.max.x; x++) {
            bool is_near_ink = false;
            for (int i = 0; i < 9; i++)
                is_near_ink |= color_at(b, x - from.min.x + to.min.x + i % 3 - 1,
                                        y - from.min.y + to.min.y + i / 3 - 1) < 0xC00000;
            inked += color_at(a, x, y) < 0x400000;
            covered += color_at(a, x, y) < 0x400000 && is_near_ink;
        }
    }
    return covered / inked;
}

static const struct {
    const char *name;
    const char *view_options;
} SCRIPTS[] = {
    {"AVÅltofflé", NOTO "NotoSans-Regular.ttf --font-size=40"},
    {"Βόλος", NOTO "NotoSans-Regular.ttf --font-size=40"},
    {"الإسكندرية", NOTO "NotoSansArabic-Regular.ttf --font-size=40"},
    {"ירושלים", NOTO "NotoSansHebrew-Regular.ttf --font-size=40"},
    {"दिल्लीश्री", NOTO "NotoSansDevanagari-Regular.ttf --font-size=40"},
    {"เชียงใหม่", NOTO "NotoSansThai-Regular.ttf --font-size=40"},
    {"臺北車站", "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc --font-size=48"},
};

TEST_EACH(a_name_in_any_script_looks_as_hb_view_draws_it, SCRIPTS)
{
    const photo ours = show_name(SCRIPTS[_i].name, ", 'label_size': 40");
    ck_assert_str_eq(label_texts(ours), format("%s;", SCRIPTS[_i].name));
    run(format("LC_ALL=C.UTF-8 hb-view %s --margin=40 -o theirs.png %s", SCRIPTS[_i].view_options,
               SCRIPTS[_i].name));
    const obc_image theirs = load_png("theirs.png");
    ck_assert_double_gt(share_covered(ours.image, theirs), 0.97);
    ck_assert_double_gt(share_covered(theirs, ours.image), 0.97);
}

TEST(a_number_in_a_hebrew_name_reads_from_left_to_right)
{
    /* The number comes last, and so stands on the left, with its 1 first. */
    const obc_image mixed = show_name("כביש&#32;17", ", 'label_size': 40").image;
    const obc_image alone = show_name("17", ", 'label_size': 40").image;
    ck_assert_double_gt(share_covered(alone, mixed), 0.9);
}

static const struct {
    const char *name;
    const char *shown;
} ODD_NAMES[] = {
    {"&#9;A&#10;&#13;B&#x202E;&#x85;C", "A B C;"},
    {"Zu&#x308;rich", "Zürich;"},
    {"&lt;b&gt;&quot;%s\\", "<b>\"%s\\;"},
    {"x&#x301;&#x302;&#x303;&#x304;&#x305;&#x306;&#x307;", "x\u0301\u0302\u0303\u0304;"},
    {"&#32;&#x200B;", ""},
};

TEST_EACH(an_odd_name_stays_text, ODD_NAMES)
{
    ck_assert_str_eq(label_texts(show_name(ODD_NAMES[_i].name, "")), ODD_NAMES[_i].shown);
}

static const char *const SYLLABLES[] = {"W", "q\u0323\u0307", "क्षि", "北"};

TEST_EACH(ten_thousand_letters_are_cut_between_characters, SYLLABLES)
{
    g_autoptr(GString) name = g_string_new(NULL);
    for (int i = 0; i < 10000; i++)
        g_string_append(name, SYLLABLES[_i]);
    const photo taken = show_name(name->str, "");
    require(g_regex_match_simple(format("^(%s){5,79}…;$", SYLLABLES[_i]), label_texts(taken), 0, 0),
            "%s", label_texts(taken));
    ck_assert_int_le(ink_box(taken.image).max.x - ink_box(taken.image).min.x, 200);
}

TEST(a_script_without_a_font_is_left_out_and_counted)
{
    sketch_begin("0 0 10 10");
    sketch_node("place=town name=Café&#x1F6B2;", 5, 5);
    sketch_node("place=town name=臺北", 5, 6);
    sketch_node("place=town name=Hotel新北", 5, 7);
    sketch_node("place=town name=दिल्ली", 5, 4);
    const char *warnings = build(PLACE "}", "--font " NOTO "NotoSerif-Regular.ttf");
    assert_has(warnings, "left out 2 names that no font covers, such as \"臺北\"; add a --font "
                         "from the package fonts-noto-cjk");
    assert_has(warnings, "left out 1 name that no font covers, such as \"दिल्ली\"; add a --font "
                         "from the package fonts-noto-core");
    ck_assert_str_eq(label_texts(shoot("sketch.obcm", MIDDLE ", 'mpp': 4")), "Café🚲;");

    write_text("none.conf", "<fontconfig/>");
    assert_has(run("FONTCONFIG_FILE=$PWD/none.conf obcm-build sketch.osm --style style.json 2>&1"),
               "install the package fonts-noto-core");
    refuse(1, "not a TrueType or OpenType font", "obcm-build sketch.osm --font style.json");
    refuse(1, "takes a font's file", "obcm-build sketch.osm --font Arial");
}

TEST(lang_prefers_a_translation)
{
    sketch_begin("0 0 10 10");
    sketch_node("place=town name=Liège name:de=Lüttich", 5, 5);
    sketch_node("place=town name=Spa", 5, 6);
    build(PLACE "}", "--lang de");
    ck_assert_str_eq(label_texts(shoot("sketch.obcm", MIDDLE)), "Lüttich;Spa;");
    ck_assert_str_eq(label_texts(shoot("sketch.obcm", MIDDLE ", 'labels': false")), "");
    refuse(2, "--lang takes a code", "obcm-build sketch.osm --lang German");
}

/* The language, the translations that a town has, and its label. */
static const char *const FALLBACKS[][3] = {
    {"zh", "name:zh-Hant=Hant name:zh-Hans=Hans", "Hans"},
    {"zh", "name:zh-Hans=Hans name:zh=Plain", "Plain"},
    {"zh-Hans", "name:zh=Plain name:zh-Hant=Hant", "Plain"},
    {"zh-TW", "name:zh=Plain name:zh-Hans=Hans name:zh-Hant=Hant", "Hant"},
    {"zh-Hant-TW", "name:zh=Plain name:zh-Hant=Hant", "Hant"},
    {"de-CH", "name:de=German", "German"},
    {"de_ch", "name:de=German name:de-CH=Swiss", "Swiss"},
    {"de-CH", "name:de=German name:de-CH=", "German"},
    {"nb", "name:no=Norsk", "Norsk"},
    {"ja_rm", "name:ja=Kanji name:ja_rm=Romaji", "Romaji"},
    {"sr-Latn", "name:sr=Cyrillic", "Local"},
    {"zh", "name:zh-Latn-pinyin=Pinyin", "Local"},
};

TEST_EACH(lang_falls_back_to_a_related_language_or_warns, FALLBACKS)
{
    sketch_begin("0 0 10 10");
    sketch_node(format("place=town name=Local %s", FALLBACKS[_i][1]), 5, 5);
    const char *warnings = build(PLACE "}", format("--lang %s", FALLBACKS[_i][0]));
    assert_has(run("obcm-build --dump sketch.obcm"), format("\"text\":\"%s\"", FALLBACKS[_i][2]));
    ck_assert(!strstr(warnings, "--lang changed nothing") ==
              !g_str_equal(FALLBACKS[_i][2], "Local"));
}

TEST(the_more_important_label_wins_until_there_is_room_for_both)
{
    sketch_begin("0 0 10 10");
    sketch_node("place=town name=Small population=900", 5, 5);
    sketch_node("place=town name=Large population=12000", 5, 5.6);
    sketch_node("peak=yes name=Peak ele=1234.6", 5.7, 5);
    build("{'name': 'peak', 'geometry': 'point', 'match': {'peak': '*'}, 'color': '#000', 'label': "
          "['name', 'ele'], 'priority': 4}," PLACE ", 'rank_by': 'population'}",
          "");
    ck_assert_str_eq(label_texts(shoot("sketch.obcm", MIDDLE ", 'mpp': 3")), "Large;");
    ck_assert_str_eq(label_texts(shoot("sketch.obcm", MIDDLE ", 'mpp': 1")),
                     "Large;Peak 1235;Small;");
}

#define OVERVIEW "'lat': 0.1, 'lon': 0.1, 'mpp': 40"
#define RED_PLACE PLACE ", 'label_color': '#F00'}"

static void write_ride_to_the_middle(void)
{
    write_text("ride.gpx", "<gpx><rte><rtept lat='0.1' lon='0.07'/><rtept lat='0.1' lon='0.1'/>"
                           "</rte></gpx>");
}

static size_t red_in_overview(const char *keys, obc_box *box)
{
    return find_color(shoot("sketch.obcm", format(OVERVIEW ", 'color': 'device' %s", keys)).image,
                      0xFF0000, box);
}

TEST(in_an_overview_the_finish_never_hides_the_name_of_its_town)
{
    write_ride_to_the_middle();
    for (int is_hemmed_in = 0; is_hemmed_in < 2; is_hemmed_in++) {
        sketch_begin("0 0 200 200");
        sketch_node("place=town name=Goal", 100, 100);
        for (int side = -1; is_hemmed_in && side <= 1; side += 2)
            sketch_node("peak=yes", 100, 100 + side * 12);
        sketch_way("highway=primary name=A1", "90 118, 110 118");
        build(RED_PLACE
              "," ROAD
              ", 'shield': true}, {'name': 'peak', 'geometry': 'point', 'match': {'peak': '*'}, "
              "'color': '#00F', 'repeat_px': 0}",
              "");
        obc_box own;
        obc_box moved;
        const size_t whole = red_in_overview("", &own);
        ck_assert_uint_gt(whole, 30);
        ck_assert_uint_eq(red_in_overview(", 'route': 'ride.gpx'", &moved), whole);
        ck_assert_int_eq(moved.min.x, own.min.x);
        assert_near(own.min.y - moved.min.y, is_hemmed_in ? 0 : 23, is_hemmed_in ? 0 : 4);
    }
}

TEST(a_shield_steps_off_the_route_but_in_an_overview_it_is_left_out)
{
    write_ride_to_the_middle();
    sketch_begin("0 0 200 200");
    sketch_way("highway=primary name=A1", "70 100, 100 100");
    build(ROAD ", 'shield': true, 'label_color': '#F00', 'repeat_px': 2000}", "");
    ck_assert_uint_gt(red_in_overview("", NULL), 30);
    ck_assert_uint_eq(red_in_overview(", 'route': 'ride.gpx'", NULL), 0);
    obc_box box;
    const photo near =
        shoot("sketch.obcm", "'lat': 0.1, 'lon': 0.085, 'mpp': 16, 'route': 'ride.gpx'");
    ck_assert_uint_gt(find_color(near.image, 0xFF0000, &box), 30);
    assert_near(abs(obc_box_centre(box).y - 160), 22, 6);
}

TEST(a_street_is_named_along_its_whole_length_and_never_upside_down)
{
    sketch_begin("0 0 10 10");
    for (int i = 0; i < 50; i++)
        sketch_way("highway=primary name=L_______",
                   format(i % 2 ? "%f 5, %f 5" : "%2$f 5, %1$f 5", i / 5.0, (i + 1) / 5.0));
    build(ROAD ", 'label_size': 20}", "");
    for (int heading = 0; heading < 360; heading += 180) {
        for (int i = 0; i < 8; i++) {
            const photo taken =
                shoot("sketch.obcm",
                      format("'lat': 0.005, 'lon': %f, 'mpp': 1, 'size': [320, 60], 'heading': %d",
                             0.003 + i / 2e3, heading));
            assert_near(cJSON_GetArraySize(member(taken.stats, "labels")), 2, 1);
            /* The stem of the L is on the left, and above the line under the rest. */
            const obc_box ink = ink_box(taken.image);
            ck_assert_uint_lt(color_at(taken.image, ink.min.x + 2, 25) &
                                  color_at(taken.image, ink.min.x + 1, 25),
                              0x800000);
            ck_assert_uint_lt(color_at(taken.image, ink.max.x - 3, ink.max.y), 0x800000);
        }
    }
}

TEST(an_area_gets_its_icon_and_its_name_inside_it)
{
    sketch_begin("0 0 10 10");
    sketch_way("natural=water name=Crescent", "3 3, 7 3, 7 4, 4 4, 4 6, 7 6, 7 7, 3 7, 3 3");
    sketch_box("amenity=toilets", 5.4, 4.9, 5.6, 5.1);
    sketch_node("amenity=toilets", 6.5, 5);
    build("{'name': 'lake', 'geometry': 'area', 'match': {'natural': 'water'}, 'color': '#00F', "
          "'label': 'name'},"
          "{'name': 'wc', 'geometry': 'point', 'match': {'amenity': '*'}, 'color': '#F00', 'icon': "
          "'toilets'}",
          "");
    const photo taken = shoot("sketch.obcm", MIDDLE ", 'mpp': 2");
    ck_assert_str_eq(label_texts(taken), "Crescent;");
    obc_box icons;
    obc_box name;
    find_color(taken.image, 0, &name);
    find_color(taken.image, 0xFF0000, &icons);
    assert_near(obc_box_centre(name).x, 120 - 1.5 * 55.66, 3);
    assert_near(icons.min.x, 120 + 0.5 * 55.66 - 6, 1);
    assert_near(icons.max.x, 120 + 1.5 * 55.66 + 6, 1);
    ck_assert_uint_eq(dump_layer("sketch.obcm", "wc").count, 2);
    ck_assert_str_eq(label_texts(shoot("sketch.obcm", MIDDLE ", 'mpp': 30")), "");
}

TEST(a_style_can_bring_an_icon_as_a_png)
{
    run("mkdir art && hb-view " NOTO "NotoSans-Bold.ttf --font-size=20 --margin=0 "
        "--foreground=00ff00 --background=00000000 -o art/h.png H && "
        "hb-view " NOTO "NotoSans-Bold.ttf --font-size=90 -o art/large.png H");
    sketch_begin("0 0 10 10");
    sketch_node("amenity=hospital", 5, 5);
    sketch_write("sketch.osm");
    write_text("art/s.json", "{'background': '#00F', 'layers': [{'name': 'h', 'geometry': 'point', "
                             "'match': {}, 'icon': 'h.png'}]}");
    run("obcm-build -q sketch.osm --style art/s.json");
    const obc_image seen = shoot("sketch.obcm", MIDDLE).image;
    obc_box box;
    const size_t green = find_color(seen, 0x00FF00, &box);
    assert_near(box.max.y - box.min.y + 1, 14.3, 1);
    ck_assert_uint_eq(green + find_color(seen, 0x0000FF, NULL), (size_t)240 * 320);
    refuse(1, "a side is longer than 32",
           "sed -i s/h.png/large.png/ art/s.json && obcm-build sketch.osm --style art/s.json");
    refuse(1, "did you mean \"toilets\"",
           "sed -i s/large.png/toilet/ art/s.json && obcm-build sketch.osm --style art/s.json");
}

TEST(a_later_version_of_a_node_takes_its_place_away)
{
    sketch_begin("0 0 10 10");
    sketch_node("place=town name=Gone", 5, 5);
    sketch_node("place=town name=Stays", 5, 6);
    sketch_write("old.osm");
    write_text("new.osm",
               "<osm version='0.6'><node id='1' version='2' lat='0.005' lon='0.005'/></osm>");
    build(PLACE "}", "");
    run("osmium cat old.osm -o old.pbf && obcm-build -q new.osm old.pbf --style style.json -o "
        "both.obcm");
    ck_assert_str_eq(label_texts(shoot("both.obcm", MIDDLE)), "Stays;");
}

DATA_TEST(natural_earths_places_come_from_a_shapefile_of_points)
{
    run("obcm-build -q \"$OBC_DATA\"/shp/natural-earth --style world -o world.obcm");
    assert_has(
        label_texts(shoot("world.obcm", "'lat': 48, 'lon': 5, 'mpp': 5000, 'size': [600, 600]")),
        "Paris;");
}
