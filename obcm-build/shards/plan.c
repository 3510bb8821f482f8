#include "shards/plan.h"

#include <stdio.h>
#include <sys/stat.h>

#include "host/style/source.h"

#define BIT(kind) (1U << (kind))

/* Memory is in bytes for each node of a shard, or of the whole input. It is only a request to the
 * scheduler, and is generous. */
static const struct {
    const char *name;
    uint32_t needs;
    uint32_t shard_node_bytes;
    double input_node_bytes;
} STEPS[STEP_KIND_COUNT] = {
    [STEP_NODES] = {"nodes", 0, 60, 0},
    [STEP_RELATIONS] = {"relations", 0, 40, 0},
    [STEP_WAYS] = {"ways", BIT(STEP_NODES) | BIT(STEP_RELATIONS), 80, 0},
    [STEP_AREAS] = {"areas", BIT(STEP_NODES) | BIT(STEP_RELATIONS) | BIT(STEP_WAYS), 80, 0},
    [STEP_SHARD] = {"shard", BIT(STEP_NODES) | BIT(STEP_WAYS) | BIT(STEP_AREAS), 100, 0},
    [STEP_SEA] = {"sea", BIT(STEP_NODES) | BIT(STEP_WAYS) | BIT(STEP_AREAS), 30, 1},
    [STEP_ROADS] = {"roads", 0, 0, 60},
    [STEP_MERGE] = {"merge", BIT(STEP_NODES) | BIT(STEP_SHARD) | BIT(STEP_SEA) | BIT(STEP_ROADS),
                    30, 0.5},
};

enum { LEAST_MEMORY_MB = 300, MARKED_BYTES = 1 << 20, FORMAT = 1 };

static const char *const TEXT_KEYS[PLAN_TEXT_COUNT] = {"style",       "lang", "profiles",
                                                       "attribution", "crs",  "encoding"};

uint32_t plan_step_count(const build_plan *plan, step_kind kind)
{
    if (kind <= STEP_AREAS)
        return (uint32_t)plan->slices[kind == STEP_AREAS ? STEP_RELATIONS : kind].count;
    return kind == STEP_SHARD ? (uint32_t)plan->shards.count
                              : kind != STEP_ROADS || plan->has_routing;
}

char *plan_step_name(step_id step)
{
    return step.kind <= STEP_SHARD
               ? g_strdup_printf("%s-%u", STEPS[step.kind].name, step.number + 1)
               : g_strdup(STEPS[step.kind].name);
}

bool plan_find_step(const build_plan *plan, const char *name, step_id *step, GError **error)
{
    for (step->kind = 0; step->kind < STEP_KIND_COUNT; step->kind++) {
        for (step->number = 0; step->number < plan_step_count(plan, step->kind); step->number++) {
            g_autofree char *own = plan_step_name(*step);
            if (g_str_equal(own, name))
                return true;
        }
    }
    return obc_misuse(error, "the plan has no step \"%s\"; its \"stages\" list them", name);
}

/* A newer extract has another size and another date in its header. */
char *plan_mark_input(const char *path, GError **error)
{
    FILE *file = fopen(path, "rb");
    struct stat status;
    if (!file || fstat(fileno(file), &status) != 0) {
        obc_fail_errno(error, path, "open");
        return NULL;
    }
    g_autofree uint8_t *head = g_malloc(MARKED_BYTES);
    g_autofree char *sum =
        g_compute_checksum_for_data(G_CHECKSUM_MD5, head, fread(head, 1, MARKED_BYTES, file));
    fclose(file);
    return g_strdup_printf("%jd %s", (intmax_t)status.st_size, sum);
}

char *plan_mark_style(const char *name, GError **error)
{
    g_autoptr(cJSON) style = style_source_load(name ? name : "default", error);
    g_autofree char *text = style ? cJSON_PrintUnformatted(style) : NULL;
    return text ? g_compute_checksum_for_string(G_CHECKSUM_MD5, text, -1) : NULL;
}

static cJSON *numbers_json(const double *numbers, int count)
{
    return cJSON_CreateDoubleArray(numbers, count);
}

static cJSON *box_json(obc_box box)
{
    return numbers_json((const double[]){box.min.x, box.min.y, box.max.x, box.max.y}, 4);
}

static cJSON *stage_json(const build_plan *plan, step_kind kind)
{
    cJSON *stage = cJSON_CreateObject();
    cJSON *steps = cJSON_AddArrayToObject(stage, "steps");
    cJSON *needs = cJSON_AddArrayToObject(stage, "needs");
    for (uint32_t i = 0; i < plan_step_count(plan, kind); i++) {
        g_autofree char *name = plan_step_name((step_id){kind, i});
        cJSON_AddItemToArray(steps, cJSON_CreateString(name));
    }
    for (step_kind other = 0; other < STEP_KIND_COUNT; other++) {
        if (STEPS[kind].needs & BIT(other))
            cJSON_AddItemToArray(needs, cJSON_CreateString(STEPS[other].name));
    }
    const double bytes =
        (double)(STEPS[kind].shard_node_bytes * MIN(plan->shard_nodes, plan->node_count)) +
        STEPS[kind].input_node_bytes * (double)plan->node_count;
    cJSON_AddNumberToObject(stage, "memory_mb", LEAST_MEMORY_MB + (uint32_t)(bytes / 1e6));
    return stage;
}

cJSON *plan_json(const build_plan *plan)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "obcm_plan", FORMAT);
    cJSON_AddStringToObject(json, "version", OBC_VERSION);
    cJSON *stages = cJSON_AddObjectToObject(json, "stages");
    for (step_kind kind = 0; kind < STEP_KIND_COUNT; kind++)
        cJSON_AddItemToObject(stages, STEPS[kind].name, stage_json(plan, kind));
    cJSON_AddItemToObject(json, "inputs",
                          cJSON_CreateStringArray((const char *const *)plan->inputs,
                                                  (int)g_strv_length(plan->inputs)));
    cJSON_AddItemToObject(
        json, "fonts",
        cJSON_CreateStringArray((const char *const *)plan->fonts, (int)g_strv_length(plan->fonts)));
    for (size_t i = 0; i < PLAN_TEXT_COUNT; i++)
        cJSON_AddItemToObject(json, TEXT_KEYS[i],
                              plan->texts[i] ? cJSON_CreateString(plan->texts[i])
                                             : cJSON_CreateNull());
    cJSON_AddStringToObject(json, "input_mark", plan->input_mark);
    cJSON_AddStringToObject(json, "style_mark", plan->style_mark);
    cJSON_AddBoolToObject(json, "routing", plan->has_routing);
    cJSON_AddItemToObject(
        json, "nodes",
        numbers_json((const double[]){(double)plan->shard_nodes, (double)plan->node_count}, 2));
    cJSON_AddItemToObject(json, "bbox", box_json(plan->bbox_udeg));
    cJSON_AddItemToObject(json, "declared", box_json(plan->declared_udeg));
    cJSON_AddItemToObject(json, "centre",
                          box_json((obc_box){plan->centre_udeg, plan->centre_udeg}));
    cJSON *slices = cJSON_AddArrayToObject(json, "slices");
    for (step_kind kind = 0; kind < (step_kind)SLICE_KIND_COUNT; kind++) {
        for (size_t i = 0; i < plan->slices[kind].count; i++) {
            const file_slice *own = &plan->slices[kind].items[i];
            cJSON_AddItemToArray(
                slices,
                numbers_json((const double[]){kind, (double)own->offset, (double)own->size,
                                              (double)own->first_id, (double)own->other_count},
                             5));
        }
    }
    cJSON *shards = cJSON_AddArrayToObject(json, "shards");
    for (size_t i = 0; i < plan->shards.count; i++) {
        cJSON *shard = box_json(plan->shards.items[i].box_udeg);
        cJSON_AddItemToArray(shard, cJSON_CreateNumber(plan->shards.items[i].first_lod));
        cJSON_AddItemToArray(shard, cJSON_CreateNumber(plan->shards.items[i].end_lod));
        cJSON_AddItemToArray(shards, shard);
    }
    return json;
}

static int64_t number_at(const cJSON *list, int index, double low, double high)
{
    const double value = cJSON_GetNumberValue(cJSON_GetArrayItem(list, index));
    return (int64_t)(value >= low ? MIN(value, high) : low);
}

static obc_box box_from(const cJSON *list)
{
    int32_t sides[4];
    for (int i = 0; i < 4; i++)
        sides[i] = (int32_t)number_at(list, i, INT32_MIN, INT32_MAX);
    return (obc_box){{sides[0], sides[1]}, {sides[2], sides[3]}};
}

static char *text_at(const cJSON *json, const char *key)
{
    return g_strdup(cJSON_GetStringValue(cJSON_GetObjectItem(json, key)));
}

static GStrv texts_at(const cJSON *json, const char *key)
{
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, cJSON_GetObjectItem(json, key))
        g_strv_builder_add(texts, cJSON_IsString(item) ? item->valuestring : "");
    return g_strv_builder_end(texts);
}

static void take_json(build_plan *plan, const cJSON *json)
{
    plan->inputs = texts_at(json, "inputs");
    plan->fonts = texts_at(json, "fonts");
    for (size_t i = 0; i < PLAN_TEXT_COUNT; i++)
        plan->texts[i] = text_at(json, TEXT_KEYS[i]);
    plan->input_mark = text_at(json, "input_mark");
    plan->style_mark = text_at(json, "style_mark");
    plan->has_routing = cJSON_IsTrue(cJSON_GetObjectItem(json, "routing"));
    plan->shard_nodes = (uint64_t)number_at(cJSON_GetObjectItem(json, "nodes"), 0, 1, 1e15);
    plan->node_count = (uint64_t)number_at(cJSON_GetObjectItem(json, "nodes"), 1, 0, 1e15);
    plan->bbox_udeg = box_from(cJSON_GetObjectItem(json, "bbox"));
    plan->declared_udeg = box_from(cJSON_GetObjectItem(json, "declared"));
    plan->centre_udeg = box_from(cJSON_GetObjectItem(json, "centre")).min;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, cJSON_GetObjectItem(json, "slices")) {
        const int64_t kind = number_at(item, 0, 0, SLICE_KIND_COUNT - 1);
        vec_push(&plan->slices[kind], (file_slice){(uint64_t)number_at(item, 1, 0, 1e15),
                                                   (uint64_t)number_at(item, 2, 0, 1e15),
                                                   number_at(item, 3, -1e18, 1e18),
                                                   (uint64_t)number_at(item, 4, 0, 1e15)});
    }
    cJSON_ArrayForEach (item, cJSON_GetObjectItem(json, "shards"))
        vec_push(&plan->shards,
                 (plan_shard){box_from(item), (uint32_t)number_at(item, 4, 0, OBCM_MAX_LODS),
                              (uint32_t)number_at(item, 5, 0, OBCM_MAX_LODS)});
}

bool plan_read(build_plan *plan, const char *path, GError **error)
{
    *plan = (build_plan){.folder = g_path_get_dirname(path)};
    g_autoptr(cJSON) json = obc_json_load(path, error);
    g_autofree char *version = text_at(json, "version");
    if (!json)
        return false;
    take_json(plan, json);
    if (!cJSON_HasObjectItem(json, "obcm_plan") || !plan->inputs[0] || plan->shards.count == 0 ||
        plan->slices[STEP_NODES].count * plan->slices[STEP_WAYS].count *
                plan->slices[STEP_RELATIONS].count ==
            0)
        return obc_fail(error, "%s: is not a plan; obcm-build --plan makes one", path);
    if (g_strcmp0(version, OBC_VERSION) != 0)
        return obc_fail(error, "%s: was made by another version of obcm-build; plan again", path);
    g_autofree char *text = cJSON_PrintUnformatted(json);
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(sum, (const guchar *)text, -1);
    g_checksum_get_digest(sum, plan->id, &(gsize){sizeof plan->id});

    g_autofree char *style_mark = plan_mark_style(plan->texts[PLAN_STYLE], error);
    g_autofree char *input_mark = style_mark ? plan_mark_input(plan->inputs[0], error) : NULL;
    const bool has_same_style = g_strcmp0(style_mark, plan->style_mark) == 0;
    return !*error && ((has_same_style && g_strcmp0(input_mark, plan->input_mark) == 0) ||
                       obc_fail(error, "%s: %s has changed since this plan was made; plan again",
                                path, has_same_style ? plan->inputs[0] : "the style"));
}

void plan_clear(build_plan *plan)
{
    g_free(plan->folder);
    for (size_t i = 0; i < PLAN_TEXT_COUNT; i++)
        g_free(plan->texts[i]);
    g_strfreev(plan->inputs);
    g_strfreev(plan->fonts);
    g_free(plan->input_mark);
    g_free(plan->style_mark);
    for (size_t i = 0; i < SLICE_KIND_COUNT; i++)
        vec_free(&plan->slices[i]);
    vec_free(&plan->shards);
}
