/* obc-board against obc-render. */
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): for the pseudo-terminal */

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "board/kit.h"

static void expect_same_frames(const char *map, const char *options)
{
    run(format("obc-render -q --cam cams.json %s -o desk --stats desk.json %s", map, options));
    run(format("obc-board -q --cam cams.json %s -o board --stats board.json %s", map, options));
    run("obc-diff desk board && cmp desk/manifest.json board/manifest.json");
}

TEST(every_kind_of_camera_gives_the_desktops_frame)
{
    run("cp \"$ROOT\"/examples/ride.gpx . && obcm-build -q ride.gpx -o r.obcr && "
        "python3 \"$ROOT\"/test/hills.py . && "
        "obcm-build -q \"$ROOT\"/examples/helsinki.osm.pbf N60E024.hgt -o map.obcm");
    write_text("cams.json",
               "{'defaults': {'color': 'device'}, 'cameras': ["
               "{'name': 'street', " HERE
               ", 'mpp': 0.7, 'heading': 325.5}, {'name': 'all', 'fit': 'map'},"
               "{'name': 'complete', " HERE ", 'mpp': 2.9, 'complete': true},"
               "{'name': 'night', " HERE ", 'theme': 'night'}, {'name': 'bare', " HERE
               ", 'labels': false},"
               "{'name': 'shaded', " HERE ", 'mpp': 6, 'heading': 70},"
               "{'name': 'unshaded', " HERE ", 'mpp': 6, 'heading': 70, 'relief': false},"
               "{'name': 'held', " HERE ", 'hold': 0.8, 'pan': true, 'rider': true},"
               "{'name': 'detour', 'fit': 'route', 'route': 'ride.gpx', 'hud': true, 'detour': "
               "{'skip_m': [400, 900], 'path': 'r.obcr'}},"
               "{'name': 'ride', 'follow': 'ride.gpx', 'every_m': 300, 'mpp': 1, 'anchor': [0.5, "
               "0.67], 'route': true, 'rider': true, 'trail': true, 'hud': true},"
               "{'name': 'guided', 'follow': 'ride.gpx', 'every_m': 400, 'route': true, "
               "'guidance': true, 'speed_km_h': 21.5}]}");
    expect_same_frames("map.obcm", "--cold");
    run("! cmp -s board/shaded.png board/unshaded.png");

    const cJSON *desk = parse_json(run("head -1 desk.json"));
    const cJSON *board_line = parse_json(run("head -1 board.json"));
    for (const cJSON *item = desk->child; item; item = item->next)
        require(g_str_equal(item->string, "render_us") || g_str_equal(item->string, "labels") ||
                    cJSON_Compare(item, member(board_line, item->string), true),
                "%s differs", item->string);
    ck_assert_double_gt(number(board_line, "instructions"), 240 * 320 / 4.0);
    assert_near(number(board_line, "card_bytes") / number(desk, "bytes_read"), 0.9, 0.3);
}

/* $BOARD_CAMERAS is how many for each map. */
static const char *const MAPS[] = {"aachen.osm.pbf", "andorra.osm.pbf dem/N42E001.hgt.zip",
                                   "san-francisco-downtown.osm.pbf"};

DATA_TEST_EACH(real_maps_with_routes_give_the_desktops_frames, MAPS)
{
    const int count =
        g_getenv("BOARD_CAMERAS") ? (int)g_ascii_strtoll(g_getenv("BOARD_CAMERAS"), NULL, 10) : 6;
    run(format("cd \"$OBC_DATA\" && obcm-build -q osm/%s -o \"$OLDPWD\"/map.obcm", MAPS[_i]));
    const cJSON *bounds = member(parse_json(run("obcm-build --info map.obcm --json")), "bounds");
    double edges[4];
    for (int i = 0; i < 4; i++)
        edges[i] = cJSON_GetArrayItem(bounds, i)->valuedouble;

    const char *cameras = "";
    const char *points = "";
    for (int i = 0; i < count; i++) {
        const double lon = edges[0] + (edges[2] - edges[0]) * random_in(300, 700) / 1000;
        const double lat = edges[1] + (edges[3] - edges[1]) * random_in(300, 700) / 1000;
        points = format("%s<trkpt lat='%f' lon='%f'/>", points, lat, lon);
        cameras = format("%s%s{'lat': %f, 'lon': %f, 'mpp': %f, 'heading': %d, 'relief': %s}",
                         cameras, i > 0 ? "," : "", lat, lon, pow(10, random_in(-40, 170) / 100.0),
                         random_in(0, 359), i % 6 == 5 ? "false" : "true");
    }
    write_text("route.gpx", format("<gpx><trk><trkseg>%s</trkseg></trk></gpx>", points));
    write_text("cams.json", format("{'defaults': {'color': 'device', 'route': 'route.gpx', "
                                   "'rider': true, 'hud': true}, 'cameras': [%s]}",
                                   cameras));
    expect_same_frames("map.obcm", "");
}

/* A process that runs the model behind a pseudo-terminal, as if it were a kit. */
static const char *plug_in(void)
{
    const int port = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
    require(port >= 0 && grantpt(port) == 0 && unlockpt(port) == 0, "no pseudo-terminal");
    const pid_t test = getpid();
    if (fork() != 0)
        return format("%s", ptsname(port));
    GString *output = board_console_output(kit);
    while (getppid() == test && board_run(kit, 2000, NULL)) {
        char typed[256];
        const ssize_t size = read(port, typed, sizeof typed);
        board_type(kit, typed, (size_t)MAX(size, 0));
        const ssize_t written = write(port, output->str, output->len);
        g_string_erase(output, 0, MAX(written, 0));
    }
    _exit(0);
}

TEST(a_board_on_a_serial_port_is_checked_against_the_desktop)
{
    card_add_sample();
    card_write(CARD_FAT32);
    kit_switch_on();
    const char *command = format("obc-board --port %s --cam cams.json -o board", plug_in());
    run("cp card/*.obcr r.obcr");
    write_text("cams.json", "{'defaults': {'color': 'device'}, 'cameras': [{" HERE
                            "}, {'fit': 'route', 'route': 'r.obcr'}]}");
    assert_has(shell(format("%s card/Helsinki.obcm", command)).err, "Every hash equals");
    run("obc-render -q --cam cams.json card/Helsinki.obcm -o desk && obc-diff desk board");

    run("obcm-build -q \"$ROOT\"/examples/helsinki.osm.pbf --attribution other -o other.obcm");
    refuse(1, "the card has no copy of other.obcm", format("%s other.obcm", command));
}

TEST(a_board_that_draws_something_else_fails_and_its_picture_is_fetched)
{
    card_add_sample();
    run("cp card/Helsinki.obcm sound.obcm && dd if=/dev/zero of=card/Helsinki.obcm bs=1k seek=8 "
        "count=$(($(wc -c <sound.obcm) / 1024 - 20)) conv=notrunc");
    card_write(CARD_FAT32);
    kit_switch_on();
    write_text("cams.json", "[{'color': 'device', " HERE "}]");
    const result got =
        shell(format("obc-board --port %s --cam cams.json sound.obcm -o board", plug_in()));
    ck_assert_int_eq(got.status, 1);
    assert_has(got.err, "differs from this computer's");
    run("! obc-render -q --cam cams.json card/Helsinki.obcm -o desk && obc-diff desk board");
}

static const struct {
    int status;
    const char *message;
    const char *arguments;
} REFUSED[] = {
    {1, "is 480x640, and the panel is 240x320", "--cam large.json"},
    {1, "not an ELF file", "--cam cams.json --firmware cams.json"},
    {1, "not a serial port", "--cam cams.json --port cams.json"},
    {1, "the card has no copy", "--cam cams.json --card cams.json"},
    {2, "name a camera script", ""},
};

TEST_EACH(obc_board_says_what_is_wrong, REFUSED)
{
    card_add_sample();
    write_text("cams.json", "[{" HERE "}]");
    write_text("large.json", "[{" HERE ", 'size': [480, 640]}]");
    refuse(REFUSED[_i].status, REFUSED[_i].message,
           format("obc-board card/Helsinki.obcm %s", REFUSED[_i].arguments));
    ck_assert(!exists("frames/manifest.json"));
}
