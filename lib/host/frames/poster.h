/* What makes a frame a poster: the data's credit, the legend, and a file that places it in a GIS.
 */
#ifndef OBC_HOST_FRAMES_POSTER_H
#define OBC_HOST_FRAMES_POSTER_H

#include "host/files/map_file.h"
#include "host/frames/picture.h"
#include "host/os/output.h"

/* Adds the insets that the picture's frame asks for, in the map's current colours. */
void obc_poster_add_insets(obc_picture *picture, obc_map_file *map);

/* Adds NAME.pgw, which says where the picture lies, and NAME.png.aux.xml, which says in what
 * coordinate system. */
bool obc_poster_add_world_file(obc_outputs *outputs, const char *picture_path,
                               const obc_frame_spec *spec, const obc_scene *scene, GError **error);

#endif
