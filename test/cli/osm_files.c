#include "support/sketch.h"

#define SAMPLE "\"$ROOT\"/examples/helsinki.osm.pbf"
#define AS_XML "osmium cat " SAMPLE " -f osm"
#define BBOX " --bbox 24.936,60.165,24.953,60.179"

/* Each writes the sample to a file called "in". */
static const char *const FORMS[] = {
    AS_XML " -o in",
    AS_XML " | gzip >in",
    AS_XML " | bzip2 -1 >in",
    AS_XML " -o x && for part in 1 2 3; do split -n $part/3 x | bzip2 -1; done >in",
    AS_XML " -o x && for part in 1 2 3; do split -n $part/3 x | gzip; done >in",
    AS_XML " | sed '1s/^/\\xef\\xbb\\xbf/; s/$/\\r/' >in",
    AS_XML " | sed 1s/UTF-8/UTF-16/ | iconv -t UTF-16 -f UTF-8 >in",
    AS_XML " | sed 1s/UTF-8/windows-1252/ | python3 -c 'import sys; sys.stdout.buffer.write("
           "sys.stdin.buffer.read().decode().encode(\"cp1252\", \"xmlcharrefreplace\"))' >in",
    AS_XML " | sed -E 's/ (id|ref)=\"/&90000000/' >in",
    "osmium cat " SAMPLE " -f pbf,pbf_compression=none -o in",
    "osmium cat " SAMPLE " -f pbf,pbf_compression=lz4 -o in",
    "osmium cat " SAMPLE " -f pbf,pbf_dense_nodes=false -o in",
    "osmium cat " SAMPLE " " SAMPLE " -f pbf -o in",
    "osmium cat " SAMPLE " -f opl | shuf --random-source=" SAMPLE
    " | osmium cat -F opl -f pbf -o in",
    "osmium cat " SAMPLE " -f opl | shuf --random-source=" SAMPLE
    " | osmium cat -F opl -f osm -o in",
};

TEST_EACH(every_form_of_the_sample_gives_the_same_map, FORMS)
{
    run(FORMS[_i]);
    /* Only some forms keep the header's bounds, which say where the extract was cut. */
    const bool is_unbounded = strstr(FORMS[_i], "shuf") || strstr(FORMS[_i], SAMPLE " " SAMPLE);
    if (is_unbounded)
        run("osmium cat " SAMPLE " -f opl | osmium cat -F opl -o unbounded.osm.pbf");
    run(format("obcm-build in" BBOX " && obcm-build %s" BBOX
               " -o plain.obcm && cmp in.obcm plain.obcm",
               is_unbounded ? "unbounded.osm.pbf" : SAMPLE));
}

TEST(locations_on_ways_need_no_nodes)
{
    sketch_begin("0 0 5 5");
    sketch_way("highway=path", "0 0, 1 1, ?, 3 3, 4 3");
    sketch_box("building=yes", 2, 0, 3, 1);
    sketch_build("");
    run("for f in pbf osm; do osmium add-locations-to-ways --ignore-missing-nodes sketch.osm -f $f "
        ">LOCATED.$f &&"
        " obcm-build - -o $f.obcm <LOCATED.$f && cmp $f.obcm sketch.obcm || exit 1; done");
}

#define NODES                                                                                      \
    "<node id='1' lat='0' lon='0'/><node id='2' lat='0' lon='0.001'/><node id='3' lat='0.002' "    \
    "lon='0.001'/>"
#define ROAD "<tag k='highway' v='path'/>"
#define ND(n) "<nd ref='" #n "'/>"

typedef struct {
    const char *first;
    const char *second; /* a further input, or NULL */
    double road_length;
    double water_area;
} osm_case;

static const osm_case CASES[] = {
    /* Overpass: ways first, and repeated without tags. */
    {"<note>x</note><meta/><way id='1'><center lat='0' lon='0'/>" ND(1) ND(2) ROAD
     "</way><way id='1'>" ND(1) ND(2) "</way>" NODES NODES,
     NULL, 1, 0},
    /* out geom, with a node outside the area asked for, and without references. */
    {"<way id='1'><bounds minlat='0' minlon='0' maxlat='1' maxlon='1'/><nd ref='1' lat='0' "
     "lon='0'/><nd lat='0' lon='0.001'/><nd/>"
     "<nd lat='0.002' lon='0'/><nd lat='0.002' lon='0.002'/>" ROAD "</way>",
     NULL, 3, 0},
    {"<relation id='1'><member type='node' ref='9' role='' lat='0' lon='0'/>"
     "<member type='way' ref='1' role='outer'><nd lat='0' lon='0'/><nd lat='0' lon='0.002'/><nd "
     "lat='0.002' lon='0.002'/></member>"
     "<member type='way' ref='2' role='outer'><nd lat='0' lon='0'/><nd lat='0.002' "
     "lon='0.002'/></member>"
     "<tag k='type' v='multipolygon'/><tag k='natural' v='water'/></relation>",
     NULL, 0, 2},
    /* An editor's save. */
    {NODES "<node id='-1' lat='0.001' lon='0'/><node id='7' action='delete'/><way id='-1'>" ND(1)
         ND(-1) ROAD "</way>"
                     "<way id='5' action='delete'>" ND(2) ND(3) ROAD "</way>",
     NULL, 1, 0},
    {"<node id='-1' lat='0' lon='0'/><node id='-2' lat='0' lon='0.001'/><way id='-1'>" ND(-1) ND(-2)
         ROAD "</way>",
     "<node id='-1' lat='0.001' lon='0'/><node id='-2' lat='0.001' lon='0.002'/><way id='-1'>" ND(
         -1) ND(-2) ROAD "</way>",
     3, 0},
    {"<node id='9223372036854775807' lat='0.002' lon='0'/>" NODES
     "<way id='9223372036854775807'>" ND(1) ND(9223372036854775807) ROAD "</way>",
     NULL, 2, 0},
    /* The higher version wins, then the later input. */
    {NODES "<way id='1' version='2'>" ND(1) ND(2) ROAD "</way>",
     "<way id='1' version='1'>" ND(2) ND(3) ROAD "</way>", 1, 0},
    {NODES "<way id='1' version='2'>" ND(1) ND(2) ROAD "</way>",
     "<way id='1' version='2'>" ND(2) ND(3) ROAD "</way>", 2, 0},
    {"<node id='2' version='3' lat='0' lon='0.004'/>",
     NODES "<way id='1'>" ND(1) ND(2) ROAD "</way>", 4, 0},
};

TEST_EACH(exports_and_saves_are_read_as_meant, CASES)
{
    const osm_case *row = &CASES[_i];
    write_text("1.osm", format("<osm version='0.6'>%s</osm>", row->first));
    write_text("2.osm", format("<osm version='0.6'>%s</osm>", row->second ? row->second : ""));
    run("obcm-build 1.osm 2.osm -o map.obcm " PLAIN_STYLE);
    assert_near(dump_layer("map.obcm", "road").length, row->road_length, 0.01);
    assert_near(dump_layer("map.obcm", "water").area, row->water_area, 0.01);
}

/* Without the header's mark of a history file, which is refused. */
TEST(a_pbf_node_that_is_not_visible_is_absent)
{
    write_text("in.opl", "n1 v1 dV x0 y0\nn2 v1 dV x0.001 y0\nn3 v2 dD x0.001 y0.002\n"
                         "w1 v1 dV Thighway=path Nn1,n2,n3\n");
    for (int is_dense = 0; is_dense < 2; is_dense++) {
        run(format("osmium cat in.opl -f osh.pbf,pbf_compression=none,pbf_dense_nodes=%s | "
                   "LC_ALL=C sed 's/\\x22\\x15Historical/\\x2a\\x15Historical/' >in && "
                   "obcm-build in " PLAIN_STYLE,
                   is_dense ? "true" : "false"));
        assert_near(dump_layer("in.obcm", "road").length, 1, 0.01);
    }
}

TEST(an_object_may_have_thousands_of_tags)
{
    GString *tags = g_string_new(NULL);
    for (int32_t i = 0; i < 5000; i++)
        g_string_append_printf(tags, "name:%d=x ", i);
    sketch_begin(NULL);
    sketch_way(format("%shighway=path", (char *)keep(g_string_free(tags, false), g_free)),
               "0 0, 1 0");
    sketch_build(PLAIN_STYLE);
    ck_assert_uint_eq(dump_layer("sketch.obcm", "road").count, 1);
    run("osmium cat sketch.osm -o a.pbf && obcm-build a.pbf " PLAIN_STYLE
        " && cmp a.obcm sketch.obcm");
}

static const char *const BAD_FILES[][2] = {
    {"true", "in: cannot open"},
    {"touch in", "in: the file is empty"},
    {"head -c 300000 " SAMPLE " >in", "truncated"},
    {"{ head -c 300000 " SAMPLE "; printf xx; tail -c +300003 " SAMPLE "; } >in", "damaged"},
    {AS_XML " | head -c 100000 >in", "truncated"},
    {AS_XML " | gzip | head -c -4 >in", "gzip data is truncated"},
    {AS_XML " | head -c 900000 | bzip2 | head -c 9000 >in", "bzip2 data is truncated"},
    /* A way whose nodes are listed one field each. */
    {"printf "
     "'\\0\\0\\0\\15\\12\\11OSMHeader\\30\\2\\12\\0\\0\\0\\0\\13\\12\\7OSMData\\30\\14\\12\\12\\22"
     "\\10\\32\\6\\10\\1\\100\\2\\100\\2' >in",
     "arrays that are not packed"},
    {"echo '<osmChange version=\"0.6\"/>' >in", "osmium apply-changes"},
    {"osmium cat " SAMPLE " -f osh.pbf -o in", "osmium time-filter"},
    {"echo '<osm><node id=\"1\" version=\"1\" visible=\"true\" lat=\"0\" lon=\"0\"/><node id=\"1\" "
     "version=\"2\" visible=\"false\"/></osm>' >in",
     "history file"},
    {"echo '<!DOCTYPE html><html><body><p>504' >in", "an HTML page"},
    {"echo '<?xml version=\"1.0\"?><!-- <a> --><!DOCTYPE html PUBLIC><html>' >in", "an HTML page"},
    {"echo '{\"elements\": []}' >in", "[out:xml]"},
    {"echo 'You requested too many nodes' >in", "it starts \"You requested too many nodes"},
    {AS_XML " | sed '$i<remark> runtime error: Query timed out after 26 seconds. </remark>' >in",
     "timed out after 26 seconds"},
    {"echo '<osm><node id=\"1\" lat=\"50,7\" lon=\"6\"/></osm>' >in",
     "line 1: lat must be a number"},
    {"echo '<!DOCTYPE osm [<!ENTITY a \"b\">]><osm/>' >in", "entity declarations"},
    {"echo '<osm version=\"0.6\"/>' >in", "nothing to draw"},
    {"echo '<osm><way id=\"1\"><nd ref=\"1\"/><tag k=\"highway\" v=\"path\"/></way></osm>' >in",
     "its ways have no nodes"},
    {"osmium tags-filter " SAMPLE " w/barrier=kerb -f pbf -o in",
     "the commonest tags are barrier=kerb"},
};

TEST_EACH(a_bad_file_is_named_and_leaves_the_old_map, BAD_FILES)
{
    shell(BAD_FILES[_i][0]);
    refuse(1, BAD_FILES[_i][1], "echo OBCM >in.obcm; obcm-build in");
    ck_assert_str_eq(run("cat in.obcm; find . -name '.obc*'"), "OBCM\n");
}

TEST(a_box_beside_the_data_is_named)
{
    refuse(1, "the data is at latitude 60.1642", "obcm-build " SAMPLE " --bbox 60.1,24.9,60.2,25");
}

TEST(a_full_disk_or_a_signal_leaves_the_old_map_and_no_litter)
{
    run("echo OBCM >map.obcm; mkfifo pipe");
    refuse(1, "map.obcm: cannot write", "ulimit -f 20; obcm-build " SAMPLE " -o map.obcm");
    /* Opening the pipe returns once the build has opened its output and waits for input. */
    ck_assert_str_eq(run("for signal in INT TERM; do env --default-signal obcm-build pipe -o "
                         "map.obcm & exec 3>pipe; ls -A | grep -c '^.obc';"
                         " kill -$signal $!; wait $!; echo $?; exec 3>&-; done"),
                     "1\n130\n1\n143\n");
    ck_assert_str_eq(run("ls -A; cat map.obcm"), "map.obcm\npipe\nOBCM\n");
}

TEST(a_terminal_gets_a_progress_bar_and_everyone_a_summary)
{
    const char *piped = run("obcm-build " SAMPLE " -o 'a b.obcm' 2>&1 >/dev/null");
    assert_has(piped, "24,260 nodes");
    assert_has(piped, "obc-render 'a b.obcm'");
    ck_assert(!strchr(piped, '\r'));
    const char *shown = run("script -qec 'obcm-build " SAMPLE "' /dev/null </dev/null");
    assert_has(shown, "packing level 3 of 11, 0:");
    ck_assert_str_eq(run("obcm-build -q " SAMPLE " 2>&1"), "");
}

DATA_TEST(the_xml_conformance_cases_are_read_or_refused)
{
    /* A file that was read but has no ways ends in "nothing to draw". We differ on purpose twice:
     * hand-written files often lack a version (101), and a change file is valid but no map (300).
     */
    ck_assert_str_eq(
        run("for case in \"$OBC_DATA\"/osm-testdata/xml/data/*; do"
            "  obcm-build \"$case\"/data.os* 2>err; [ $? = 1 ] || echo crashed;"
            "  if grep -q 'nothing to draw' err; then ours=valid; else ours=invalid; fi;"
            "  [ $ours = \"$(cat \"$case\"/result || echo invalid)\" ] || basename \"$case\";"
            "done"),
        "101-missing_version\n300-change-file\n");
}
