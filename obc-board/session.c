#include "session.h"

#include "card_image.h"
#include "host/os/message.h"

board *session_new_board(const board_options *options, GError **error)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : "");
    g_autofree char *beside = g_build_filename(folder, "obc-fw.elf", NULL);
    return board_new(options->firmware_path ? options->firmware_path : beside, error);
}

static bool boot_model(session *work, const obc_camera_script *script, GError **error)
{
    const board_options *options = work->options;
    work->model = session_new_board(options, error);
    if (!work->model)
        return false;
    g_autoptr(GBytes) image = options->card_path ? card_image_load(options->card_path, false, error)
                                                 : card_image_make(work->map, script, error);
    sd_card_insert(board_card(work->model), image);
    return image && link_to_model(&work->link, work->model, error);
}

bool session_open(session *work, const board_options *options, const obc_map_file *map,
                  const obc_camera_script *script, GError **error)
{
    *work = (session){.options = options, .map = map};
    if (options->port)
        work->desktop = obc_frame_context_new(map, false, error);
    return (options->port ? work->desktop && link_to_port(&work->link, options->port, error)
                          : boot_model(work, script, error)) &&
           remote_check_files(&work->link, map, script, error);
}

static cJSON *draw_on_model(session *work, const obc_frame_spec *spec, GError **error)
{
    const board_meters before = board_read_meters(work->model);
    const uint64_t card_bytes_before = board_card(work->model)->bytes_sent;
    cJSON *report = remote_draw(&work->link, work->map, spec, work->options->frames.is_cold, error);
    if (!report)
        return NULL;
    const board_meters after = board_read_meters(work->model);
    cJSON_AddNumberToObject(report, "instructions",
                            (double)(after.drawing_instructions - before.drawing_instructions));
    cJSON_AddNumberToObject(report, "present_instructions",
                            (double)(after.present_instructions - before.present_instructions));
    cJSON_AddNumberToObject(report, "card_bytes",
                            (double)(board_card(work->model)->bytes_sent - card_bytes_before));
    cJSON_AddNumberToObject(report, "stack_bytes", after.stack_bytes);
    image_from_panel_pixels(&work->image, board_panel(work->model)->pixels);
    return report;
}

static uint64_t reported_hash(const cJSON *report)
{
    return g_ascii_strtoull(cJSON_GetStringValue(cJSON_GetObjectItem(report, "hash")), NULL, 16);
}

/* A picture takes seconds to fetch, and is needed only where it is not the desktop's. */
static bool take_real_picture(session *work, const obc_frame_spec *spec, uint64_t hash,
                              GError **error)
{
    const obc_frame_record expected = obc_frame_draw(work->desktop, spec, false);
    g_free(expected.name);
    if (expected.hash != hash) {
        obc_warn("camera \"%s\": the board's frame differs from this computer's", spec->name);
        work->mismatches++;
        return remote_fetch_image(&work->link, &work->image, error);
    }
    const obc_image swapped = work->image;
    work->image = work->desktop->picture.image;
    work->desktop->picture.image = swapped;
    return true;
}

static void print_stats(const obc_frame_spec *spec, const obc_frame_record *frame,
                        const cJSON *report, FILE *file)
{
    cJSON *line = obc_frame_record_json(frame);
    cJSON_DeleteItemFromObjectCaseSensitive(line, "file");
    for (const cJSON *item = report->child; item; item = item->next) {
        if (!cJSON_HasObjectItem(line, item->string))
            cJSON_AddNumberToObject(line, item->string, item->valuedouble);
    }
    obc_ride_add_progress(&spec->ride, line);
    obc_json_print_line(line, file);
}

bool session_draw(session *work, const obc_frame_spec *spec, obc_frame_record *frame,
                  FILE *stats_file, GError **error)
{
    g_autoptr(cJSON) report = work->model ? draw_on_model(work, spec, error)
                                          : remote_draw(&work->link, work->map, spec,
                                                        work->options->frames.is_cold, error);
    if (!report || (!work->model && !take_real_picture(work, spec, reported_hash(report), error)))
        return false;
    if (obc_image_hash(&work->image) != reported_hash(report))
        return obc_fail(error, "camera \"%s\": the picture is not the one that the firmware drew",
                        spec->name);
    *frame = (obc_frame_record){
        .name = g_strdup(spec->name),
        .width_px = work->image.width_px,
        .height_px = work->image.height_px,
        .hash = reported_hash(report),
        .lod = (int32_t)remote_count(report, "lod"),
        .features_drawn = remote_count(report, "features_drawn"),
        .features_dropped = remote_count(report, "features_dropped"),
    };
    work->faults.capacity_drops += remote_count(report, "capacity_drops");
    work->faults.malformed_features += remote_count(report, "malformed_features");
    work->faults.structural_failures += remote_count(report, "structural_failures");
    work->faults.read_failures += remote_count(report, "read_failures");
    if (stats_file)
        print_stats(spec, frame, report, stats_file);
    return true;
}

void session_clear(session *work)
{
    link_clear(&work->link);
    g_clear_pointer(&work->model, board_free);
    g_clear_pointer(&work->desktop, obc_frame_context_free);
    obc_image_clear(&work->image);
}
