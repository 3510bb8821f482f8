/* The firmware's ELF file. */
#ifndef OBC_BOARD_MODEL_IMAGE_H
#define OBC_BOARD_MODEL_IMAGE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define RRAM_BYTES 0x1FD000

typedef struct {
    uint8_t *rram;
    GHashTable *symbols;
} firmware_image;

bool image_load(firmware_image *image, const char *path, GError **error);

/* Returns a symbol's address without the Thumb bit, or 0 if there is no such symbol. */
uint32_t image_symbol(const firmware_image *image, const char *name);

void image_clear(firmware_image *image);

#endif
