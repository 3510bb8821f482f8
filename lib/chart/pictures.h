/* Draws the library's symbols and the arcs of lights as smooth pictures, and keeps them. */
#ifndef OBC_CHART_PICTURES_H
#define OBC_CHART_PICTURES_H

#include "chart/rule.h"
#include "scene/portrayal.h"

/* It starts as all zero but for its library. */
typedef struct {
    obc_library *library;
    obc_palette palette;
    float ratio; /* the frame's pixels for each of the style's */
    GHashTable *made;
} obc_picture_store;

/* This ends the life of all earlier pictures. */
void obc_pictures_begin(obc_picture_store *store, obc_palette palette, float ratio);
void obc_pictures_clear(obc_picture_store *store);

/* These return NULL if there is nothing to draw. */
const obc_sprite_picture *obc_picture_of_symbol(obc_picture_store *store,
                                                const obc_drawing *symbol);
const obc_sprite_picture *obc_picture_of_sector(obc_picture_store *store, obc_sector sector);

#endif
