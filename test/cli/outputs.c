/* The rule of lib/host/os/output.h, as a user meets it in each program. */
#include "support/pictures.h"
#include "support/sketch.h"

#define BUILD "obcm-build -q " PLAIN_STYLE " "
#define PLAN "obc-route -q sketch.obcm --from 0,0.001 --to 0.001,0.001 "

/* Leaves one file of every kind that the programs read or write. */
static void make_files(void)
{
    sketch_begin("-2 -2 2 2");
    sketch_box("natural=water", 0, 0, 1, 1);
    sketch_way("highway=residential", "1 -2, 1 2");
    sketch_build(PLAIN_STYLE);
    write_text("ride.gpx", "<gpx><trk><trkseg><trkpt lat='0.001' lon='0.001'/>"
                           "<trkpt lat='0.0015' lon='0.001'/></trkseg></trk></gpx>");
    write_text("cams.json", "[{'name': 'a', 'fit': 'map'}, {'name': 'b', 'fit': 'map', 'mpp': 9}]");
    write_text("other.json",
               "[{'name': 'a', 'fit': 'map', 'mpp': 5}, {'name': 'c', 'fit': 'map'}]");
    write_text("sprites.json", "{'version': '1.0', 'frames': [{'name': 'a', 'x': 1}]}");
    run("obcm-build -q ride.gpx && obc-render -q --cam cams.json --stats stats.jsonl && "
        "obc-diff -q frames frames --report report && obcm-build --info sketch.obcm -o info.txt && "
        "echo 'my notes' >notes.txt && touch empty && pngtopnm frames/b.png | tee photo.ppm | "
        "pnmtopng >photo.png && for x in gpx fit geojson; do " PLAN "-o planned.$x; done");
}

/* The names and the contents of everything here. */
static const char *snapshot(void)
{
    return run("find . | sort; find . -type f | sort | xargs -d'\\n' cksum");
}

static void refuse_and_keep(int status, const char *message, const char *command)
{
    const char *before = snapshot();
    refuse(status, message, command);
    ck_assert_str_eq(snapshot(), before);
}

static const char *const EXISTING[] = {
    "sketch.osm",  "ride.gpx",    "cams.json",         "sprites.json", "notes.txt",
    "empty",       "sketch.obcm", "ride.obcr",         "report.tsv",   "stats.jsonl",
    "info.txt",    "photo.png",   "report/index.html", "frames/b.png", "frames/manifest.json",
    "planned.gpx", "planned.fit", "planned.geojson"};

static const struct {
    const char *command;
    const char *target;
    const char *replaces; /* besides an empty file */
} OUTPUTS[] = {
    {BUILD "sketch.osm -o out/x", "x", "sketch.obcm"},
    {BUILD "sketch.osm -o /dev/null --report out/x", "x", "report.tsv"},
    {"obcm-build ride.gpx -o out/x", "x", "ride.obcr"},
    {"obcm-build --info sketch.obcm --json -o out/x", "x", "info.txt planned.geojson"},
    {"obcm-build --check ride.obcr -o out/x", "x", "info.txt planned.geojson"},
    {"obcm-build --dump sketch.obcm -o out/x", "x", "info.txt planned.geojson"},
    {"obc-render sketch.obcm -o out/x", "x", "photo.png frames/b.png"},
    {"obc-render sketch.obcm --no-png --stats out/x", "x", "stats.jsonl"},
    {"obc-render --cam cams.json -o out", "a.png", "frames/b.png"},
    {"obc-render --cam cams.json -o out", "manifest.json", "frames/manifest.json"},
    {PLAN "-o out/x", "x", "ride.obcr"},
    {PLAN "-o out/x.gpx", "x.gpx", "planned.gpx"},
    {PLAN "-o out/x.fit", "x.fit", "planned.fit"},
    {PLAN "-o out/x.geojson", "x.geojson", "planned.geojson"},
    {"obc-diff frames frames --report out", "index.html", "report/index.html"},
    {"obc-diff out frames --accept", "a.png", "frames/b.png"},
    {"obc-diff out/a.png frames/a.png --accept", "a.png", "photo.png frames/b.png"},
    {"obc-diff out frames --accept", "manifest.json", "frames/manifest.json"},
};

TEST_EACH(an_output_replaces_only_its_own_kind, OUTPUTS)
{
    make_files();
    const char *target = format("out/%s", OUTPUTS[_i].target);
    for (size_t i = 0; i < G_N_ELEMENTS(EXISTING); i++) {
        run(format("rm -rf out; mkdir out; cp %s %s", EXISTING[i], target));
        const result ran = shell(OUTPUTS[_i].command);
        const bool may =
            g_str_equal(EXISTING[i], "empty") || strstr(OUTPUTS[_i].replaces, EXISTING[i]);
        require((ran.status == 0) == may, "over %s: exit %d, %s", EXISTING[i], ran.status, ran.err);
        /* What it has just written must count as its own kind too. */
        run(may ? format("%s && [ -s %s ]", OUTPUTS[_i].command, target)
                : format("cmp %s %s && [ $(ls -A out) = %s ]", EXISTING[i], target,
                         OUTPUTS[_i].target));
        if (!may)
            assert_has(ran.err, target);
    }
}

static const char *const INPUTS[] = {
    "obcm-build sketch.osm -o sketch.osm",
    "obcm-build - -o sketch.osm <sketch.osm",
    "ln sketch.osm same; obcm-build sketch.osm -o same; s=$?; rm same; exit $s",
    "obcm-build sketch.osm -o - >>sketch.osm",
    "obcm-build sketch.osm --style mine.json -o base.json",
    "obcm-build sketch.osm --style mine.json --report base.json",
    "obcm-build sketch.osm --around ride.gpx --report ride.gpx",
    "obcm-build ride.obcr -o ride.obcr",
    "obcm-build --dump sketch.obcm -o ./sketch.obcm",
    "obc-render sketch.obcm --style mine.json -o icon.png",
    "obc-render sketch.obcm --route ride.obcr --stats ride.obcr",
    "obc-render --cam cams.json --stats cams.json",
    "obc-render --cam cams.json --stats - >>sketch.obcm",
    "obc-route sketch.obcm --along planned.gpx -o planned.gpx",
    "obc-route sketch.obcm --along ride.obcr -o ./ride.obcr",
    "obc-route sketch.obcm --along ride.gpx --json >>ride.gpx",
};

TEST_EACH(an_output_never_replaces_an_input, INPUTS)
{
    make_files();
    write_text("mine.json", "{'extends': 'base.json'}");
    write_text("base.json", "{'layers': [{'name': 'water', 'match': {'natural': 'water'}, "
                            "'geometry': 'point', 'color': '#00F', 'icon': 'icon.png'}]}");
    run("obc-render -q sketch.obcm --size 8x8 -o icon.png && obcm-build -q sketch.osm --style "
        "mine.json");
    refuse_and_keep(2, "is an input", INPUTS[_i]);
}

static const struct {
    int status;
    const char *message;
    const char *command;
} FAILURES[] = {
    {2, "sketch.osm is not a map", "obcm-build -o sketch.osm ride.obcr --style road"},
    {2, "ride.obcr is not a list of statistics", "obc-render --stats ride.obcr sketch.obcm"},
    {1, "/dev/full: cannot write", "obc-render --cam other.json --stats /dev/full"},
    {1, "/dev/full: cannot write", "obc-render --cam other.json -o new/deep --stats /dev/full"},
    {1, "stdout: cannot write", "obc-render -q --cam other.json --no-png -o new >/dev/full"},
    {1, "/dev/full: cannot write", "obcm-build sketch.osm --report /dev/full"},
    {1, "/dev/full: cannot write", "obcm-build sketch.osm --report new.tsv -o /dev/full"},
    {1, "stdout: cannot write", "obcm-build --info sketch.obcm >&-"},
    {1, "cannot read", "obcm-build - -o new.obcm <&-"},
    {2, "stdout: cannot write", "obc-diff new frames --accept --report page >/dev/full"},
    {2, "overwrite each other", "obcm-build sketch.osm -o new --report ./new"},
    {2, "overwrite each other", "obc-render sketch.obcm -o - --stats /dev/stdout"},
    {2, "is a PNG picture, not a .svg file", "obc-render sketch.obcm -o x.svg"},
    {2, "is a route, not a .gpx file", "obcm-build ride.gpx -o new.gpx"},
    {2, "--route takes one file", "obc-render sketch.obcm --route ride.gpx --route ride.obcr"},
    {2, "--around takes one file", "obcm-build sketch.osm --around ride.gpx --around ride.obcr"},
    {2, "-o takes a folder", "obcm-build ride.gpx ./ride.gpx -o both.obcr"},
    {1, "name is empty", "obc-render --cam cams.json -o ''"},
    {1, "name is empty", "obcm-build sketch.osm -o ''"},
    {2, "name is empty", "obc-diff '' frames --accept"},
    {2, "name is empty", "obc-diff frames frames --report ''"},
    {2, "stdout is an input", "obcm-build --dump sketch.obcm >>sketch.obcm"},
    {1, "sketch.osm is map data", "obcm-build sketch.osm -o new.obcr"},
    {1, "obcm-build makes a route file of it", "obcm-build --info ride.gpx"},
    {1, "stdout: cannot write", PLAN "--json -o new.gpx >/dev/full"},
    {1, "/dev/full: cannot write", PLAN "-o /dev/full"},
    {2, "both write to stdout", PLAN "--json -o -"},
    {2, "end a route's name in", PLAN "-o new.kml"},
    {1, "name is empty", PLAN "-o ''"},
    {2, "Not a PNG file", "obc-diff photo.png photo.ppm"},
};

TEST_EACH(a_failed_run_names_the_cause_and_changes_nothing, FAILURES)
{
    make_files();
    refuse_and_keep(FAILURES[_i].status, FAILURES[_i].message, FAILURES[_i].command);
}

TEST(closed_descriptors_never_become_outputs)
{
    sketch_begin("-2 -2 2 2");
    sketch_box("natural=water", 0, 0, 1, 1);
    write_text("warns.json", "{'extends': 'default', 'layers': [{'name': 'never', 'match': {'a': "
                             "'b'}, 'geometry': 'line', 'color': '#000', 'max_mpp': 0.1}]}");
    assert_has(sketch_build("--style warns.json"), "warning");
    run("for closed in '2>&-' '>&-' '<&-' '<&- >&- 2>&-'; do eval obcm-build "
        "sketch.osm --style warns.json -o x.obcm $closed && cmp x.obcm sketch.obcm || exit 1; "
        "done");
}

TEST(pipes_links_and_permissions_are_respected)
{
    make_files();
    run("mkfifo pipe; cat pipe >got & " BUILD "sketch.osm -o pipe; wait; cmp got sketch.obcm");
    run("chmod 440 got; ln -s got link; obcm-build -q sketch.osm -o link; [ -L link ] && ! cmp -s "
        "got sketch.obcm");
    ck_assert_str_eq(run("stat -c %a got"), "440\n");
    ck_assert_str_eq(run("obc-render -q sketch.obcm --no-png --stats /dev/stdout >>notes.txt; cut "
                         "-c-8 notes.txt"),
                     "my notes\n{\"name\":\n");
}

TEST(a_link_to_a_file_that_is_not_there_yet_is_followed)
{
    make_files();
    run("mkdir card; ln -s new card/link; ln -s card/link link; ln -s loop loop; "
        "ln -s unmounted/map away");
    refuse_and_keep(2, "overwrite each other", BUILD "sketch.osm -o link --report card/new");
    refuse_and_keep(1, "loop: cannot write: Too many levels", BUILD "sketch.osm -o loop");
    refuse_and_keep(1, "away: cannot write: No such file", BUILD "sketch.osm -o away");
    run(BUILD "sketch.osm -o link && [ -L link ] && [ -L card/link ] && cmp card/new sketch.obcm");
}

TEST(a_camera_outside_a_script_is_told_what_it_lacks)
{
    make_files();
    write_text("one.json", "{'name': 'ride', 'follow': 'ride.gpx'}");
    refuse_and_keep(1, "put it in [ ]", "obc-render --cam one.json");
}

TEST(a_folder_keeps_the_pictures_that_we_did_not_write)
{
    make_files();
    /* Listing a name without drawing it does not make a picture ours. */
    run("mkdir docs; cp photo.png docs/a.png; obc-render -q --cam cams.json --no-png -o docs");
    refuse_and_keep(2, "docs/a.png is not a frame", "obc-render --cam cams.json -o docs");
    write_text("z.json", "[{'name': 'z', 'fit': 'map'}]");
    assert_has(run("obc-render --cam z.json -o docs 2>&1 && cmp photo.png docs/a.png"),
               "docs/a.png is not the frame");

    /* A frame that was only compressed anew is still ours. */
    run("cp photo.png frames/b.png; obc-render --cam cams.json && ! cmp -s photo.png frames/b.png");
    run("cp photo.png frames/b.png; obc-render --cam z.json && [ ! -e frames/b.png ]");
}

static const char *const OLD_FRAMES[] = {"device", "mono", "true"};

TEST_EACH(a_frame_of_the_first_release_is_ours_without_a_manifest, OLD_FRAMES)
{
    make_files();
    run(format("for folder in drawn accepted; do mkdir $folder; "
               "cp \"$ROOT\"/test/data/frames-0.1.0/%s.png $folder/a.png; done",
               OLD_FRAMES[_i]));
    run("obc-render --cam cams.json -o drawn && diff -r drawn frames");
    run("obc-diff accepted frames --accept && cmp accepted/a.png frames/a.png");
}

/* Each has the pixels of such a frame, but not all of its encoding. */
static const char *const LOOKALIKES[] = {
    "pngtopnm true.png | pnmtopng -compression=1",
    "pngtopnm true.png | pnmtopng -compression=1 -nofilter",
    "pngtopnm mono.png | pnmtopng -compression=1",
    "pngtopnm device.png | pnmtopng -compression=1",
    "pngtopnm device.png | pnmtopng -force -nofilter",
    "pngtopnm device.png | pnmtopng -force -compression=1 -sub -comp_buffer_size=99999",
    ("pngtopnm device.png | pnmtopng -force -compression=1 -nofilter -comp_buffer_size=99999 "
     "-gamma=1"),
    "head -c 999 device.png",
};

TEST_EACH(another_programs_copy_of_such_a_frame_is_kept, LOOKALIKES)
{
    make_files();
    run(format("mkdir docs; (cd \"$ROOT\"/test/data/frames-0.1.0; %s) >docs/a.png",
               LOOKALIKES[_i]));
    refuse_and_keep(2, "docs/a.png is not a frame", "obc-render --cam cams.json -o docs");
    refuse_and_keep(2, "docs/a.png is not a frame", "obc-diff docs frames --accept");
}

TEST(accepting_frames_keeps_the_pictures_that_we_did_not_write)
{
    make_files();
    run("cp -r frames docs; cp photo.png docs/a.png; obc-render -q --cam other.json -o new");
    refuse_and_keep(2, "docs/a.png is not a frame", "obc-diff docs new --accept");
    run("rm docs/a.png; pngtopnm new/c.png | pnmtopng >docs/b.png");
    assert_has(run("obc-diff docs new --accept"), "b: kept");

    /* A frame that was only compressed anew is still ours. */
    run("cp -r frames packed; pngtopnm frames/a.png | pnmtopng >packed/a.png; "
        "obc-diff packed new --accept && diff -r packed new");
    /* Another program's pictures may replace each other. */
    run("mkdir old theirs; cp photo.png old/a.png; cp docs/b.png theirs/a.png; "
        "obc-diff old theirs --accept && diff -r old theirs");
}

TEST(accepting_removes_only_what_the_manifest_lists)
{
    make_files();
    run("cp -r frames docs; cp photo.png docs/logo.png; obc-render -q --cam other.json");
    const char *said = run("obc-diff docs frames --accept");
    assert_has(said, "b: removed\n");
    assert_has(said, "logo: kept");
    ck_assert_str_eq(run("ls -A docs | xargs"), "a.png c.png logo.png manifest.json\n");

    run("cp photo.png 'frames/a\\b.png'");
    refuse_and_keep(2, "rename that picture", "obc-diff docs frames --accept");
    refuse_and_keep(2, "rename that picture", "obc-diff hashes.json frames --accept");
}

TEST(trouble_leaves_no_stale_report)
{
    make_files();
    assert_has(read_bytes("report/index.html", NULL), "2 frames match");
    refuse(2, "cannot open", "obc-diff frames absent --report report");
    assert_has(read_bytes("report/index.html", NULL), "absent: cannot open");
    run("! grep match report/index.html");
}

TEST(a_killed_run_leaves_nothing_for_long)
{
    make_files();
    write_text("long.json",
               "[{'name': 'r', 'follow': 'ride.gpx', 'every_m': 0.01, 'size': [9, 9]}]");
    const char *before = snapshot();
    run("obc-render --cam long.json -o new --stats - | head -1; obc-render --cam long.json --stats "
        "- | head -1");
    ck_assert_str_eq(snapshot(), before);

    /* Each run stops once it has filled the pipe. One that is still alive must be left alone. */
    run("mkfifo pipe; start() { obc-render -q --cam long.json --stats - >pipe & exec 3<pipe; read "
        "-r <&3; }; "
        "count() { [ $(ls -A frames | grep -c '^.obc-') = $1 ]; }; "
        "start; obc-render -q --cam cams.json && count 1 && kill -KILL $! && ! wait $! && count 1 "
        "&& "
        "obc-render -q --cam cams.json && count 0");
}

/* A finished frame is taken away while the run waits on the pipe, so its rename fails. */
TEST(a_commit_that_fails_half_way_is_undone)
{
    make_files();
    write_text("long.json", "[{'name': 'a', 'fit': 'map', 'mpp': 5}, {'name': 'r', 'follow': "
                            "'ride.gpx', 'every_m': 0.1, 'size': [9, 9]}]");
    const char *before = snapshot();
    refuse(1, "cannot write",
           "set -o pipefail; obc-render --cam long.json --stats - | { read -r; read -r; read -r; "
           "read -r; rm frames/.obc-*/new-2; cat >/dev/null; }");
    ck_assert_str_eq(snapshot(), before);
}

/* A sanitizer needs far more memory than these allow. */
#ifndef IS_SANITIZED
static const char *const HUNGRY[] = {
    "obcm-build -q $ROOT/examples/helsinki.osm.pbf -j2 -o out/x",
    "obc-render -q sample.obcm --size 2500x2500 -o out/x",
};

/* With less and less memory, until the program cannot even be loaded. */
TEST_EACH(running_out_of_memory_is_a_message, HUNGRY)
{
    run(format("obcm-build -q $ROOT/examples/helsinki.osm.pbf -o sample.obcm; mkdir out; %s; mv "
               "out/x whole",
               HUNGRY[_i]));
    int refusals = 0;
    for (int kib = 200000;; kib -= kib / 8) {
        const result ran = shell(format("ulimit -v %d; %s", kib, HUNGRY[_i]));
        if (ran.status == 127)
            break;
        require(ran.status <= 1, "exit %d with %d KiB: %s", ran.status, kib, ran.err);
        run(ran.status == 0 ? "cmp whole out/x && rm out/x" : "[ -z $(ls -A out) ]");
        if (ran.status == 1)
            assert_has(ran.err, "out of memory");
        refusals += ran.status;
    }
    ck_assert_int_gt(refusals, 0);
}

#endif
