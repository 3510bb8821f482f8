/* The tables of the built-in font. `make font` writes them to font_data.c. */
#ifndef OBC_RASTER_FONT_DATA_H
#define OBC_RASTER_FONT_DATA_H

#include <stdint.h>

#define OBC_FONT_PARTS 2
#define OBC_FIRST_ACCENT 0x300

/* An outline is a header of these bytes, and then its points as in base/outline.h. The first
 * outline has no points. */
enum {
    OBC_FONT_POINT_COUNT,
    OBC_FONT_SHIFT,
    OBC_FONT_WIDTH,
    OBC_FONT_HEIGHT,
    OBC_FONT_HEADER_BYTES,
};

typedef struct {
    uint16_t outline; /* its offset in OBC_FONT_OUTLINES */
    int8_t x;         /* its lower left corner, from the pen, in units of OBC_EM */
    int8_t y;
} obc_font_part;

/* Characters share outlines: "é" has that of "e" and that of the accent. */
typedef struct {
    uint16_t code;
    uint16_t plain; /* unless 0, this character and the accent spell the same as `code` */
    uint8_t accent; /* counted from OBC_FIRST_ACCENT */
    uint8_t advance;
    obc_font_part parts[OBC_FONT_PARTS];
} obc_font_character;

extern const obc_font_character OBC_FONT_CHARACTERS[]; /* by rising code, from the space */
extern const uint32_t OBC_FONT_CHARACTER_COUNT;
extern const uint8_t OBC_FONT_OUTLINES[];

#endif
