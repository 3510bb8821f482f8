/* Everything one thread needs to turn shots into pictures. */
#ifndef OBC_RENDER_CLI_STUDIO_H
#define OBC_RENDER_CLI_STUDIO_H

#include "host/image.h"
#include "host/manifest.h"
#include "host/map_file.h"
#include "host/shot.h"

typedef struct {
    obc_map_file *file;
    obc_renderer renderer;
    VEC(uint8_t) pixels;
    obc_image image; /* the last frame */
    double render_us;
} studio;

studio *studio_new(const obc_map_file *map, GError **error);
void studio_free(studio *place);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(studio, studio_free)

/* Faults are in the renderer's stats. The record's name is a copy. */
obc_frame_record studio_draw(studio *place, const obc_shot *shot, bool is_cold);

/* These speak of the last frame. */
bool studio_saw_the_map(const studio *place);
void studio_print_stats(const studio *place, const obc_frame_record *frame, FILE *file);

#endif
