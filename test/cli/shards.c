/* obcm-build --plan and --step, against a whole build. */
#include "support/pictures.h"

#define SAMPLE "\"$ROOT\"/examples/helsinki.osm.pbf"
#define MERGE "obcm-build -q --step merge work/plan.json -o sharded.obcm"

/* Runs every step but the merge, and returns the plan. */
static const cJSON *run_steps(const char *folder, const char *arguments)
{
    run(format("mkdir -p %s && obcm-build -q --plan %s -o %s/plan.json", folder, arguments,
               folder));
    const cJSON *plan = parse_json(read_bytes(format("%s/plan.json", folder), NULL));
    for (const cJSON *stage = member(plan, "stages")->child; stage->next; stage = stage->next) {
        for (const cJSON *step = member(stage, "steps")->child; step; step = step->next)
            run(format("obcm-build -q --step %s %s/plan.json", step->valuestring, folder));
    }
    return plan;
}

static const cJSON *build_both(const char *inputs, int shard_nodes)
{
    const cJSON *plan = run_steps("work", format("%s --shard-nodes %d", inputs, shard_nodes));
    run(format(MERGE " && obcm-build --check sharded.obcm && obcm-build -q %s -o whole.obcm",
               inputs));
    return plan;
}

static double at(const cJSON *list, int index)
{
    return cJSON_GetArrayItem(list, index)->valuedouble;
}

static void expect_no_overlaps(const cJSON *labels, const char *view)
{
    for (const cJSON *a = labels->child; a; a = a->next) {
        for (const cJSON *b = a->next; b && cJSON_IsTrue(member(a, "upright")); b = b->next) {
            const cJSON *p = member(a, "box");
            const cJSON *q = member(b, "box");
            require(!cJSON_IsTrue(member(b, "upright")) || at(p, 0) >= at(q, 0) + at(q, 2) ||
                        at(q, 0) >= at(p, 0) + at(p, 2) || at(p, 1) >= at(q, 1) + at(q, 3) ||
                        at(q, 1) >= at(p, 1) + at(p, 3),
                    "%s overlaps %s at %s", member(a, "text")->valuestring,
                    member(b, "text")->valuestring, view);
        }
    }
}

static double share_that_differs(obc_image a, obc_image b)
{
    double count = 0;
    const int32_t width_px = (int32_t)a.width_px;
    for (int32_t i = 0; i < width_px * (int32_t)a.height_px; i++)
        count += color_at(a, i % width_px, i / width_px) != color_at(b, i % width_px, i / width_px);
    return count / (a.width_px * a.height_px);
}

/* An outer shard has no south or west side, so a place within the data stands in for that. */
static double corner_deg(const cJSON *plan, const cJSON *shard, int axis)
{
    return (at(shard, axis) > -180e6
                ? at(shard, axis)
                : fmin(at(member(plan, "centre"), axis), at(shard, axis + 2))) /
           1e6;
}

/* Looks at a corner of each shard, and returns how many views that made. */
static int compare_frames(const cJSON *plan)
{
    static const double scales_mpp[] = {1, 3, 10, 40};
    int count = 0;
    double worst = 0;
    for (const cJSON *shard = member(plan, "shards")->child; shard; shard = shard->next) {
        for (size_t i = 0; i < G_N_ELEMENTS(scales_mpp); i++, count++) {
            const char *view =
                format("'lat': %f, 'lon': %f, 'mpp': %g, 'size': [480, 480]",
                       corner_deg(plan, shard, 1), corner_deg(plan, shard, 0), scales_mpp[i]);
            const char *bare = format("%s, 'labels': false", view);
            const double share = share_that_differs(shoot("whole.obcm", bare).image,
                                                    shoot("sharded.obcm", bare).image);
            require(share < 0.01, "%.2f %% of the pixels differ at %s", share * 100, view);
            worst = fmax(worst, share);
            expect_no_overlaps(member(shoot("sharded.obcm", view).stats, "labels"), view);
        }
    }
    if (g_getenv("SHOW_FIGURES"))
        printf("%d views, of which the worst differs in %.2f %%\n", count, worst * 100);
    return count;
}

static void compare_maps(const cJSON *plan, const char *ends, const char *name)
{
    ck_assert_int_ge(cJSON_GetArraySize(member(plan, "shards")), 10);
    ck_assert_int_ge(compare_frames(plan), 12);
    run("test $(stat -c %s sharded.obcm) -le $(($(stat -c %s whole.obcm) * 105 / 100))");
    const char *questions =
        format("for profile in touring road gravel mountain; do obc-route $map %s --profile "
               "$profile --json || exit; done; obc-route $map --find %s",
               ends, name);
    ck_assert_str_eq(run(format("map=sharded.obcm; (%s) | grep -c length_m", questions)), "4\n");
    run(format("cmp <(map=whole.obcm; %s) <(map=sharded.obcm; %s)", questions, questions));
}

TEST(the_sample_in_shards_is_the_same_map)
{
    run("python3 \"$ROOT\"/test/hills.py .");
    compare_maps(build_both(SAMPLE " N60E024.hgt", 2500), "--from 60.168,24.941 --to 60.176,24.951",
                 "mannerheim");
}

static const char *const COUNTRIES[][3] = {
    {"osm/malta.osm.pbf", "--from 35.96,14.36 --to 35.84,14.54", "valletta"},
    {"osm/liechtenstein.osm.pbf", "--from 47.066,9.503 --to 47.238,9.527", "vaduz"},
    {"osm/andorra.osm.pbf \"$OBC_DATA\"/dem/N42E001.hgt.zip",
     "--from 42.464,1.491 --to 42.566,1.599", "ordino"}};

DATA_TEST_EACH(a_country_in_shards_is_the_same_map, COUNTRIES)
{
    compare_maps(build_both(format("\"$OBC_DATA\"/%s", COUNTRIES[_i][0]), 30000), COUNTRIES[_i][1],
                 COUNTRIES[_i][2]);
}

TEST(the_merge_names_a_part_that_it_cannot_use)
{
    static const char *const faults[][2] = {
        {"rm work/shard-2.part", "shard-2.part: is missing"},
        {"truncate -s -8 work/shard-2.part", "shard-2.part: is damaged"},
        {"printf damage | dd of=work/shard-2.part bs=1 seek=30000 conv=notrunc",
         "shard-2.part: is damaged"},
        {"printf 9 | dd of=work/shard-2.part bs=1 seek=8 conv=notrunc", "another version"},
        {"cp other/shard-2.part work", "shard-2.part: is from another plan"},
        {"cp work/shard-1.part work/shard-2.part", "another step's part"},
        {"sed -i s/default/road/ style.json", "the style has changed"}};
    write_text("style.json", "{'extends': 'default'}");
    run_steps("other", SAMPLE " --no-routing --style road");
    run_steps("work", SAMPLE " --no-routing --style style.json");
    run("cp work/shard-2.part sound && " MERGE " && cp sharded.obcm before");
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        run(faults[i][0]);
        refuse(1, faults[i][1], MERGE);
        run("cmp before sharded.obcm && cp sound work/shard-2.part");
    }
}

TEST(a_step_that_cannot_write_leaves_no_part)
{
    run("mkdir work && obcm-build -q --plan " SAMPLE " -o work/plan.json");
    refuse(1, "nodes-1.part",
           "trap '' XFSZ; ulimit -f 20; obcm-build --step nodes-1 work/plan.json");
    ck_assert_str_eq(run("ls -A work"), "plan.json\n");
}

TEST(a_plan_refuses_what_it_cannot_shard)
{
    refuse(2, "takes one OSM file", "obcm-build --plan " SAMPLE " " SAMPLE " -o plan.json");
    refuse(2, "needs a whole build", "obcm-build --plan " SAMPLE " --report x -o plan.json");
    run("cp " SAMPLE " in.pbf && chmod +w in.pbf && obcm-build -q --plan in.pbf -o plan.json");
    refuse(2, "has no step", "obcm-build --step shard-9 plan.json");
    refuse(2, "leave out --style", "obcm-build --step sea plan.json --style road");
    refuse(1, "in.pbf has changed", "echo >>in.pbf; obcm-build --step sea plan.json");
}

TEST(a_build_that_would_outgrow_the_memory_gives_the_workflows_command)
{
    assert_has(
        shell("truncate -s 4T planet.osm.pbf; obcm-build planet.osm.pbf; rm planet.osm.pbf").err,
        "Snakefile -c all --config input=planet.osm.pbf output=planet.obcm");
}
