/* obc-board --plan against obc-route. */
#include "board/kit.h"

#define ENDS "--from 60.168,24.941 --to 60.176,24.951"
#define PLAN "plan lat=60.168 lon=24.941 to_lat=60.176 to_lon=24.951"

static const char *const PROFILES[] = {"touring", "road", "gravel", "mountain"};

/* Returns whether there was a route. */
static bool expect_same_plan(const char *options)
{
    const result desk = shell(format("obc-route -q map.obcm %s --json -o desk.obcr", options));
    const result chip = shell(format("obc-board --plan map.obcm %s -o board.obcr", options));
    require(chip.status == desk.status, "%s: %s%s", options, desk.err, chip.err);
    if (desk.status != 0) {
        ck_assert_str_eq(strchr(chip.err, ':'), strchr(desk.err, ':'));
        return false;
    }
    run("cmp desk.obcr board.obcr");
    require(strncmp(chip.out, desk.out, strlen(desk.out) - 2) == 0, "%s: the JSON differs",
            options);
    const cJSON *json = parse_json(chip.out);
    ck_assert_double_gt(number(json, "step_instructions"), 1000);
    ck_assert_double_lt(number(json, "step_instructions"), number(json, "instructions") / 2);
    ck_assert_double_lt(number(json, "step_instructions"), 2e6);
    return true;
}

TEST_EACH(every_profile_gives_the_desktops_route, PROFILES)
{
    run("python3 \"$ROOT\"/test/hills.py . && "
        "obcm-build -q \"$ROOT\"/examples/helsinki.osm.pbf N60E024.hgt -o map.obcm");
    ck_assert(expect_same_plan(format(ENDS " --profile %s", PROFILES[_i])));
    ck_assert(expect_same_plan(format("--from 60.177,24.93%d --to 60.165,24.95%d --profile %s",
                                      9 - _i, _i, PROFILES[_i])));
}

static const char *const MAPS[] = {"aachen.osm.pbf", "andorra.osm.pbf dem/N42E001.hgt.zip",
                                   "san-francisco-downtown.osm.pbf"};

DATA_TEST_EACH(real_maps_give_the_desktops_routes, MAPS)
{
    run(format("cd \"$OBC_DATA\" && obcm-build -q osm/%s -o \"$OLDPWD\"/map.obcm", MAPS[_i]));
    const cJSON *bounds = member(parse_json(run("obcm-build --info map.obcm --json")), "bounds");
    int routes = 0;
    for (int i = 0; i < 8; i++) {
        double ends[4];
        for (int j = 0; j < 4; j++) {
            const cJSON *least = cJSON_GetArrayItem(bounds, j % 2);
            ends[j] = least->valuedouble + (least->next->next->valuedouble - least->valuedouble) *
                                               random_in(250, 750) / 1000;
        }
        routes += expect_same_plan(format("--from %f,%f --to %f,%f --profile %s", ends[1], ends[0],
                                          ends[3], ends[2], PROFILES[i % 4]));
    }
    ck_assert_int_ge(routes, 3);
}

TEST(the_firmware_plans_within_its_stack_and_then_rides_on)
{
    kit_start_ride(CARD_EXFAT_FRAGMENTED);
    const char *before = kit_panel_hash();
    const cJSON *desk = parse_json(run("obc-route card/Helsinki.obcm " ENDS " --json"));
    assert_has(kit_ask(PLAN), format(" length_cm=%.0f ", number(desk, "length_m") * 100));
    kit_check_stack();
    kit_ask("resume");
    kit_wait_ms(500);
    ck_assert_str_eq(kit_panel_hash(), before);
}

static const struct {
    int status;
    const char *message;
    const char *arguments;
} REFUSED[] = {
    {1, "the latitude comes first",
     "--plan card/Helsinki.obcm --from 24.9410,60.17 --to 60.17,24.95"},
    {1, "has no road graph",
     "--plan \"$ROOT\"/test/promise/0.1.0/village.obcm --from 0,0 --to 0,0"},
    {2, "needs both --from and --to", "--plan card/Helsinki.obcm --from 60.17,24.95"},
    {2, "given with --plan", "card/Helsinki.obcm " ENDS},
    {2, "not for --plan", "--plan card/Helsinki.obcm --cam cams.json " ENDS},
    {2, "ends in .obcr", "--plan card/Helsinki.obcm -o ride.gpx " ENDS},
    {2, "is not a route", "--plan card/Helsinki.obcm -o notes.obcr " ENDS},
};

TEST_EACH(obc_board_says_why_there_is_no_plan, REFUSED)
{
    card_add_sample();
    write_text("notes.obcr", "my notes");
    refuse(REFUSED[_i].status, REFUSED[_i].message, format("obc-board %s", REFUSED[_i].arguments));
}
