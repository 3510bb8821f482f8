/* The heights of a scene, as both engines see them.
 *
 * A source stores heights on a grid that is fixed to the Earth, in levels of which each has half
 * the resolution of the one before. An engine asks for the grid that suits its scale, whose cells
 * are always a few pixels wide. Close up, that grid is finer than the stored one, and its heights
 * lie on a cubic B-spline through the stored ones. Contours and shading are made from it a patch at
 * a time, so they take the same time and memory at any scale, and do not depend on the heading. */
#ifndef OBC_SCENE_TERRAIN_H
#define OBC_SCENE_TERRAIN_H

#include "scene/scene.h"

enum {
    OBC_PATCH_CELLS = 24,
    /* A patch has the corners of its cells, and one more sample on each side. */
    OBC_PATCH_SIDE = OBC_PATCH_CELLS + 3,
    OBC_MAX_HEIGHT_LEVELS = 16,
    OBC_MAX_HEIGHT_STEP_ARCSEC = 32, /* in the finest level */
    /* A finer cell would be only a few microdegrees, which is all that positions can tell. */
    OBC_MOST_REFINEMENT = 5,

    OBC_LOWEST_M = -500,
    OBC_HIGHEST_M = 9000,
    OBC_VOID_M = INT16_MIN,
    OBC_CONTOUR_STEP_M = 10,
    OBC_CONTOUR_COUNT = (OBC_HIGHEST_M - OBC_LOWEST_M) / OBC_CONTOUR_STEP_M + 1,
};

#define OBC_VOID_Q16 INT32_MIN
#define OBC_METRES_PER_ARCSEC 30.922F

/* A stored patch. Its rows run from south to north, and [1][1] is its south-west corner. */
typedef struct {
    int16_t heights_m[OBC_PATCH_SIDE][OBC_PATCH_SIDE];
    int16_t lowest_m;
    int16_t highest_m;
    uint32_t void_rows; /* a bit for each row that has a void */
} obc_height_block;

/* Sets the last three fields, and makes a void of any height that no land has. */
void obc_height_block_measure(obc_height_block *block);

/* A layer that is drawn from the heights: as contours if its style is a line, and else as shading.
 */
typedef struct {
    uint16_t layer;
    uint16_t label_repeat_px;
    uint8_t label_reach_px; /* from the centre of its largest label; 0 if it has none */
    uint8_t label_coarsest; /* a scale code */
    uint8_t contours[(OBC_CONTOUR_COUNT + 7) / 8]; /* a bit for each, from OBC_LOWEST_M up */
} obc_terrain_layer;

typedef struct obc_terrain {
    void *source;          /* a program may have replaced the scene's with one of its own */
    obc_point step_arcsec; /* between the samples of level 0 */
    uint32_t level_count;
    /* Returns NULL where there are no heights. The block lasts until the next call. Block 0, 0 has
     * its corner at latitude and longitude 0. */
    const obc_height_block *(*block)(void *source, uint32_t level, obc_point index,
                                     obc_faults *faults);
    /* Gives the layers of a level of detail, by number from 0. It returns false after the last. */
    bool (*layer)(void *source, uint32_t lod, uint32_t number, obc_terrain_layer *layer,
                  obc_faults *faults);
} obc_terrain;

/* Gives a level's layers in turn, if `number` starts as 0. A scene without heights has none. */
bool obc_terrain_next_layer(const obc_scene *scene, uint32_t lod, uint32_t *number,
                            obc_terrain_layer *layer, obc_faults *faults);

typedef struct {
    uint32_t level;
    uint32_t refinement;   /* each stored cell is halved so many times */
    obc_point step_arcsec; /* of the level */
    int32_t coarsest;      /* the last scale code that this grid serves */
} obc_height_grid;

/* Returns false if the scene has no heights, or if they would be only a speck at this scale. */
bool obc_height_grid_for(const obc_scene *scene, int32_t scale_code, obc_height_grid *grid);

/* A cell's size in microdegrees of longitude or latitude, from the step on that axis. */
static inline float obc_cell_udeg(const obc_height_grid *grid, int32_t step_arcsec)
{
    return (float)step_arcsec * (1e6F / 3600) / (float)(1U << grid->refinement);
}

obc_box obc_patch_box_udeg(const obc_height_grid *grid, obc_point index);

/* Returns the first and the last index of the patches that touch a box. */
obc_box obc_patches_in(const obc_height_grid *grid, obc_box box_udeg);

/* The sea is stored as 0 m, with noise along every shore. So the contour of 0 m is drawn only near
 * land that lies clearly below it. */
static inline bool obc_draws_contour(const obc_terrain_layer *layer, int32_t number,
                                     int32_t lowest_m)
{
    return layer->contours[number / 8] >> number % 8 & 1U &&
           (number * OBC_CONTOUR_STEP_M != -OBC_LOWEST_M || lowest_m <= -15);
}

/* A contour runs a quarter of a metre low, so that it keeps clear of flat ground at its own height.
 */
static inline int32_t obc_contour_height_q16(int32_t number)
{
    return (OBC_LOWEST_M + number * OBC_CONTOUR_STEP_M) * 65536 - 16384;
}

/* Returns the number of the highest contour that is no higher, or -1. */
static inline int32_t obc_contour_under(int32_t height_q16)
{
    const int32_t above = obc_max(height_q16 - obc_contour_height_q16(-1), 0);
    return obc_min((int32_t)((uint32_t)above / (OBC_CONTOUR_STEP_M << 16)), OBC_CONTOUR_COUNT) - 1;
}

/* Returns the number of a contour that the layer draws between two heights, or -1. */
int32_t obc_contour_between(const obc_terrain_layer *layer, int32_t a_q16, int32_t b_q16,
                            int32_t lowest_m);

typedef struct {
    obc_point index;
    obc_box box_udeg;
    obc_box cells;    /* those that are wanted; `max` lies just outside */
    int32_t lowest_m; /* of its whole block */
    /* These are as in a block, but only around the wanted cells. A row may be marked needlessly. */
    uint32_t void_rows;
    int32_t heights_q16[OBC_PATCH_SIDE][OBC_PATCH_SIDE];
} obc_patch;

/* Returns the position that lies so many 256ths of a cell from a patch's corner. Two neighbours
 * give the same positions on their common edge. */
static inline obc_point obc_patch_position(obc_box box_udeg, obc_point cells_q8)
{
    const uint32_t x_q16 = (uint32_t)cells_q8.x * 256 / OBC_PATCH_CELLS;
    const uint32_t y_q16 = (uint32_t)cells_q8.y * 256 / OBC_PATCH_CELLS;
    return (obc_point){
        box_udeg.min.x +
            (int32_t)(((uint64_t)x_q16 * (uint32_t)(box_udeg.max.x - box_udeg.min.x) + 32768) >>
                      16),
        box_udeg.min.y +
            (int32_t)(((uint64_t)y_q16 * (uint32_t)(box_udeg.max.y - box_udeg.min.y) + 32768) >>
                      16)};
}

/* Returns how far from one height to another a third lies, in 256ths. It must be between them. */
static inline int32_t obc_height_share_q8(int32_t from_q16, int32_t to_q16, int32_t height_q16)
{
    const uint32_t whole = obc_separation(from_q16, to_q16);
    const uint32_t part = obc_separation(from_q16, height_q16);
    return (int32_t)(whole >> 23 ? part / (whole >> 8) : ((part << 8) + whole / 2) / whole);
}

#endif
