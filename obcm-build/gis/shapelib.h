/* Sets Shapelib up to print nothing, and to find a shapefile's parts in upper or lower case. */
#ifndef OBCM_BUILD_SHAPELIB_H
#define OBCM_BUILD_SHAPELIB_H

#include <shapefil.h>

#include "gis/gis_list.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SHPInfo, SHPClose)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SHPObject, SHPDestroyObject)

SAHooks shapelib_hooks(void);

#endif
