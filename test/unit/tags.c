/* What tags mean to a cyclist. The expectations follow the OSM wiki's pages for each key. */
#include "host/tags/derived.h"
#include "host/tags/known.h"
#include "support/harness.h"

enum { MOST_TAGS = 32 };

/* Tags are "k=v k=v". */
static tag_meaning meaning_of(const char *text)
{
    tag tags[MOST_TAGS];
    size_t count = 0;
    for (char **word = keep(g_strsplit(text, " ", 0), (GDestroyNotify)g_strfreev); *word; word++) {
        char *equals = strchr(*word, '=');
        if (equals) {
            *equals = '\0';
            tags[count++] = (tag){*word, g_strdelimit(equals + 1, "~", ' ')};
        }
    }
    return tags_meaning(tags, count);
}

/* Each has tags, in which ~ is a space, and then derived keys, which are absent if they are empty.
 */
static const char *const CASES[][2] = {
    /* The defaults of each class. */
    {"highway=residential",
     "highway=residential bicycle=yes bicycle_ban= oneway= paved=yes state="},
    {"highway=road", "highway=unclassified"},
    {"highway=trunk", "bicycle=yes"},
    {"highway=motorway", "bicycle=no bicycle_ban= oneway= contraflow="},
    {"highway=motorway_link", "bicycle=no"},
    {"highway=busway", "bicycle=no"},
    {"highway=footway", "bicycle=dismount bicycle_ban= surface=paved"},
    {"highway=bridleway", "bicycle=dismount surface=ground"},
    {"highway=cycleway", "bicycle=designated cycleway=path surface=paved"},
    {"highway=path", "bicycle=yes cycleway= surface=ground"},
    {"highway=track", "bicycle=yes surface=gravel paved=no"},
    {"route=ferry", "highway=ferry bicycle=yes surface= paved="},
    {"highway=raceway", "highway= bicycle="},
    {"highway=services", "highway="},
    {"barrier=gate bicycle=no", "bicycle= bicycle_ban="},

    /* The most specific tag for access wins. */
    {"highway=trunk motorroad=yes", "bicycle=no bicycle_ban=yes"},
    {"highway=trunk motorroad=no", "bicycle=yes"},
    {"highway=trunk motorroad=yes bicycle=yes", "bicycle=yes"},
    {"highway=track vehicle=no", "bicycle=no bicycle_ban=yes"},
    {"highway=track motor_vehicle=no", "bicycle=yes"},
    {"highway=track access=no vehicle=yes", "bicycle=yes"},
    {"highway=track access=yes vehicle=agricultural;forestry", "bicycle=no"},
    {"highway=track vehicle=no bicycle=yes", "bicycle=yes bicycle_ban="},
    {"highway=cycleway access=no", "bicycle=no bicycle_ban=yes"},
    {"highway=cycleway access=yes", "bicycle=designated"},
    {"highway=tertiary access=no", "bicycle=no bicycle_ban=yes"},
    {"highway=service access=private", "bicycle=private bicycle_ban=yes"},
    {"highway=service access=private;~yes", "bicycle=yes"},
    {"highway=service access=private bicycle=unknown", "bicycle=private"},
    {"highway=service access=customers", "bicycle=destination bicycle_ban="},
    {"highway=service access=designated", "bicycle=yes"},
    {"highway=motorway access=yes", "bicycle=no"},
    {"highway=motorway access=destination", "bicycle=no"},
    {"highway=motorway bicycle=yes", "bicycle=yes oneway=forward"},
    {"highway=primary bicycle=use_sidepath", "bicycle=use_sidepath bicycle_ban="},
    {"highway=cycleway bicycle=dismount", "bicycle=dismount bicycle_ban=yes"},
    {"highway=footway access=yes", "bicycle=dismount"},
    {"highway=footway access=private", "bicycle=private bicycle_ban="},
    {"highway=footway access=no foot=yes", "bicycle=dismount"},
    {"highway=footway vehicle=no", "bicycle=dismount"},
    {"highway=footway bicycle=no", "bicycle=no bicycle_ban="},
    {"highway=footway bicycle=designated", "cycleway=path"},
    {"highway=pedestrian vehicle=destination", "bicycle=destination"},
    {"highway=steps bicycle=yes", "bicycle=dismount"},
    {"highway=residential bicycle_road=yes vehicle=no", "bicycle=designated cycleway=street"},
    {"highway=residential cyclestreet=no", "cycleway="},
    {"highway=primary bicycle:forward=no", "bicycle=yes oneway=backward"},
    {"highway=primary vehicle:backward=no", "oneway=forward"},
    {"highway=primary access:backward=no bicycle=yes", "oneway="},
    {"highway=primary bicycle:forward=use_sidepath", "bicycle=yes oneway="},
    {"highway=primary oneway=yes bicycle:forward=no", "bicycle=no bicycle_ban=yes"},

    /* One-way streets and contraflow. */
    {"highway=primary oneway=yes", "oneway=forward contraflow="},
    {"highway=primary oneway=-1", "oneway=backward"},
    {"highway=primary oneway=no", "oneway="},
    {"highway=primary oneway=alternating", "oneway="},
    {"highway=primary junction=roundabout", "oneway=forward"},
    {"highway=primary junction=circular", "oneway=forward"},
    {"highway=primary junction=roundabout oneway=no", "oneway="},
    {"highway=primary oneway=yes oneway:bicycle=no", "oneway= contraflow=backward"},
    {"highway=primary oneway=-1 oneway:bicycle=no", "oneway= contraflow=forward"},
    {"highway=primary oneway=-1 oneway:bicycle=yes", "oneway=backward"},
    {"highway=primary oneway=yes oneway:bicycle=-1", "oneway=backward contraflow=backward"},
    {"highway=path oneway:bicycle=yes", "oneway=forward"},
    {"highway=primary oneway=yes cycleway=opposite", "oneway= cycle_left= cycle_right="},
    {"highway=primary oneway=yes cycleway:right=opposite_lane", "oneway= cycle_right=lane"},
    {"highway=primary oneway=yes cycleway:left=lane", "oneway=forward cycle_left=lane"},
    {"highway=primary oneway=yes cycleway:left=lane cycleway:left:oneway=-1", "oneway="},
    {"highway=primary oneway=yes cycleway:right=track cycleway:right:oneway=no", "oneway="},
    {"highway=primary oneway=yes cycleway:right=track cycleway:right:oneway=yes", "oneway=forward"},
    {"highway=primary oneway=yes cycleway:left=separate cycleway:left:oneway=no", "oneway=forward"},
    {"highway=primary oneway=yes cycleway=opposite oneway:bicycle=yes", "oneway=forward"},
    {"highway=primary oneway=yes bicycle:backward=yes", "contraflow=backward"},
    {"highway=primary oneway=yes bicycle=yes", "oneway=forward"},

    /* Lanes and tracks. */
    {"highway=primary cycleway=lane", "cycle_left=lane cycle_right=lane"},
    {"highway=primary cycleway=track oneway=yes", "cycle_left= cycle_right=track"},
    {"highway=primary cycleway=track oneway=-1", "cycle_left=track cycle_right="},
    {"highway=primary cycleway=lane oneway=yes driving_side=left", "cycle_left=lane cycle_right="},
    {"highway=primary cycleway=lane junction=roundabout", "cycle_left= cycle_right=lane"},
    {"highway=primary cycleway=opposite_lane oneway=yes", "cycle_left=lane cycle_right="},
    {"highway=primary cycleway=lane;opposite_lane oneway=yes", "cycle_left=lane cycle_right=lane"},
    {"highway=primary cycleway:both=lane oneway=yes", "cycle_left=lane cycle_right=lane"},
    {"highway=primary cycleway=lane cycleway:left=no", "cycle_left= cycle_right=lane"},
    {"highway=primary cycleway:right=share_busway", "cycle_right=shared"},
    {"highway=primary cycleway=separate", "cycle_left= cycle_right="},
    {"highway=cycleway cycleway=track", "cycle_left= cycle_right="},

    /* Surfaces and trails. */
    {"highway=residential surface=gravel;dirt", "surface=ground paved=no"},
    {"highway=residential surface=asphalt;~gravel", "surface=gravel"},
    {"highway=residential surface=sett", "surface=cobbles paved=yes"},
    {"highway=residential surface=unpaved", "surface=gravel"},
    {"highway=residential surface=Main~Street", "surface=paved"},
    {"highway=track tracktype=grade1", "surface=paved"},
    {"highway=track tracktype=grade1 surface=unpaved", "surface=compacted"},
    {"highway=track tracktype=grade5 surface=unpaved", "surface=ground"},
    {"highway=track tracktype=grade3 surface=asphalt", "surface=paved"},
    {"highway=track surface=compacted smoothness=horrible", "surface=ground"},
    {"highway=track surface=compacted smoothness=good", "surface=compacted"},
    {"highway=path smoothness=excellent", "surface=paved"},
    {"highway=path bicycle=designated foot=designated", "cycleway=path surface=paved"},
    {"highway=path bicycle=designated foot=designated oneway=yes", "cycleway=path trail="},
    {"highway=path bicycle=designated oneway=yes surface=asphalt", "cycleway=path trail="},
    {"highway=path bicycle=designated oneway=yes", "trail=downhill cycleway="},
    {"highway=path bicycle=designated mtb:scale=2 oneway=yes", "trail=downhill surface=ground"},
    {"highway=cycleway mtb:type=downhill", "trail=downhill cycleway="},
    {"highway=cycleway mtb:scale=1", "trail=mtb cycleway="},
    {"highway=cycleway mtb:scale=0", "trail= cycleway=path"},
    {"highway=path mtb:scale:imba=0", "trail=mtb"},
    {"highway=path sac_scale=alpine_hiking", "trail=hiking"},
    {"highway=path sac_scale=alpine_hiking mtb:scale=5", "trail=hiking"},
    {"highway=path sac_scale=hiking", "trail="},

    /* What is not there yet, or no longer. */
    {"highway=proposed proposed=secondary cycleway=lane", "state=proposed highway= cycle_left="},
    {"highway=construction bicycle=no oneway=yes", "state=construction bicycle_ban= oneway="},
    {"highway=primary construction=yes", "state=construction highway="},
    {"highway=primary construction=minor", "state= highway=primary"},
    {"highway=primary construction=no", "state="},
    {"highway=track proposed=cycleway", "state= highway=track"},
    {"highway=cycleway railway=abandoned", "state= highway=cycleway"},
    {"highway=track abandoned=yes", "state=abandoned highway="},
    {"railway=razed", "state=abandoned"},
    {"railway=rail disused=yes", "state=disused"},
    {"disused:highway=footway", "state=disused highway="},
    {"proposed:highway=cycleway bicycle=yes", "state=proposed bicycle="},
    {"highway=track proposed:highway=cycleway", "state= highway=track"},
    {"route=bicycle state=proposed", "state=proposed"},
    {"building=construction", "state=construction"},

    /* What is covered. */
    {"highway=path tunnel=yes", "covered=tunnel"},
    {"waterway=stream tunnel=culvert", "covered=tunnel"},
    {"highway=path tunnel=no covered=no indoor=no bridge=no", "covered= bridge="},
    {"highway=path tunnel=building_passage", "covered=roof"},
    {"highway=path covered=arcade", "covered=roof"},
    {"highway=footway indoor=yes", "covered=indoor"},
    {"highway=footway indoor=yes level=-2;-1", "covered=underground"},
    {"highway=steps indoor=yes level=-1;0", "covered=indoor"},
    {"building=yes location=underground", "covered=underground"},
    {"building=yes layer=-2", "covered=underground"},
    {"highway=primary layer=-1", "covered="},
    {"highway=primary bridge=viaduct", "bridge=yes"},

    /* Geofabrik's shapefiles. */
    {"fclass=primary code=5113 oneway=F bridge=F tunnel=F", "oneway=forward bridge= covered="},
    {"fclass=primary oneway=T bridge=T", "highway=primary oneway=backward bridge=yes"},
    {"fclass=primary oneway=B tunnel=T", "oneway= covered=tunnel"},
    {"fclass=track_grade1", "highway=track paved=yes"},
    {"fclass=track_grade4", "highway=track surface=ground"},
    {"fclass=track code=2258", "highway="},
};

TEST(tags_mean_what_osm_says)
{
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        const tag_meaning meaning = meaning_of(CASES[i][0]);
        const char *values[DERIVED_COUNT];
        derived_values(&meaning, values);
        g_auto(GStrv) wanted = g_strsplit_set(CASES[i][1], " =", 0);
        for (char **pair = wanted; *pair; pair += 2) {
            const derived_key_info *key = derived_key_find(format("@%s", pair[0]));
            const char *value = values[key - DERIVED_KEYS] ? values[key - DERIVED_KEYS] : "";
            require(g_str_equal(value, pair[1]), "%s gives @%s=%s, not %s", CASES[i][0], pair[0],
                    value, pair[1]);
        }
    }
}

static const struct {
    const char *tags;
    int8_t level;
} LEVELS[] = {
    {"highway=primary bridge=yes", 1},
    {"highway=primary bridge=yes layer=3", 3},
    {"highway=primary layer=2", 2},
    {"railway=rail layer=99", TAGS_MAX_LEVEL},
    {"highway=primary layer=-1", 0},
    {"highway=primary tunnel=yes layer=-2", -2},
    {"railway=rail location=underground", -1},
    {"highway=path tunnel=building_passage", 0},
    {"waterway=river layer=1", 0},
};

TEST(a_layer_lifts_a_road_but_only_a_tunnel_buries_it)
{
    for (size_t i = 0; i < G_N_ELEMENTS(LEVELS); i++)
        require(meaning_of(LEVELS[i].tags).level == LEVELS[i].level, "%s", LEVELS[i].tags);
}

TEST(a_surface_that_no_tag_gives_is_marked_as_assumed)
{
    ck_assert(meaning_of("highway=track").is_surface_assumed);
    ck_assert(!meaning_of("highway=track tracktype=grade3").is_surface_assumed);
}

TEST(the_search_finds_every_known_key)
{
    for (known_tag key = 0; key < TAG_COUNT; key++)
        ck_assert_int_eq(known_tag_find(KNOWN_TAG_KEYS[key]), key);
}

/* A row holds choices that exclude each other. Each is a tag, and what an editor turns it into when
 * the way is reversed. */
static const char *const REVERSIBLE[][8] = {
    {"highway=primary", "highway=primary", "highway=track", "highway=track", "highway=pedestrian",
     "highway=pedestrian", "highway=cycleway", "highway=cycleway"},
    {"oneway=yes", "oneway=-1", "oneway=no", "oneway=no"},
    {"oneway:bicycle=no", "oneway:bicycle=no"},
    {"cycleway=lane", "cycleway=lane", "cycleway=opposite_track", "cycleway=opposite_track"},
    {"cycleway:left=track", "cycleway:right=track", "cycleway:left=opposite_lane",
     "cycleway:right=opposite_lane", "cycleway:left=no", "cycleway:right=no"},
    {"cycleway:left:oneway=-1", "cycleway:right:oneway=yes", "cycleway:left:oneway=no",
     "cycleway:right:oneway=no"},
    {"bicycle:forward=no", "bicycle:backward=no", "bicycle:forward=yes", "bicycle:backward=yes"},
    {"vehicle:forward=private", "vehicle:backward=private", "access:forward=no",
     "access:backward=no"},
    {"access=no", "access=no", "bicycle=dismount", "bicycle=dismount"},
};

TEST(reversing_a_way_mirrors_its_meaning)
{
    static const oneway_rule mirrored[] = {ONEWAY_NO, ONEWAY_BACKWARD, ONEWAY_FORWARD};
    for (int round = 0; round < 3000; round++) {
        const char *texts[2] = {"", ""};
        for (size_t row = 0; row < G_N_ELEMENTS(REVERSIBLE); row++) {
            const int32_t choice = random_in(0, 7);
            if (REVERSIBLE[row][choice]) {
                texts[0] = format("%s %s", texts[0], REVERSIBLE[row][choice]);
                texts[1] = format("%s %s", REVERSIBLE[row][choice ^ 1], texts[1]);
            }
        }
        const tag_meaning way = meaning_of(texts[0]);
        const tag_meaning back = meaning_of(texts[1]);
        require(way.oneway == mirrored[back.oneway] && way.is_banned == back.is_banned &&
                    way.access[DIRECTION_FORWARD] == back.access[DIRECTION_BACKWARD] &&
                    way.lanes[SIDE_LEFT] == back.lanes[SIDE_RIGHT],
                "%s is not the mirror of %s", texts[0], texts[1]);
    }
}
