/* Shapelib, set up to find a shapefile's parts in any case and to print nothing. */
#ifndef OBCM_BUILD_SHAPELIB_H
#define OBCM_BUILD_SHAPELIB_H

#include <shapefil.h>

#include "input/shapefile_list.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SHPInfo, SHPClose)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SHPObject, SHPDestroyObject)

SAHooks shapelib_hooks(void);

#endif
