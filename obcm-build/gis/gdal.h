/* GDAL, which is large, and so is loaded only when an input needs it. Its C interface has been
 * stable for years, and the few functions that we use are declared here, so that building needs no
 * part of it.
 *
 * GDAL is given only copies in memory, has only the drivers that we list, and can open nothing. So
 * no input can lead it to another file or to a URL. */
#ifndef OBCM_BUILD_GIS_GDAL_H
#define OBCM_BUILD_GIS_GDAL_H

#include <stdint.h>

#include "host/os/message.h"

typedef struct gdal_dataset gdal_dataset;
typedef struct gdal_layer gdal_layer;
typedef struct gdal_band gdal_band;
typedef struct gdal_feature gdal_feature;
typedef struct gdal_geometry gdal_geometry;

/* clang-format off */
#define GDAL_FUNCTIONS(F) \
    F(void, CPLSetConfigOption, (const char *, const char *)) \
    F(void *, CPLSetErrorHandler, (void (*)(int, int, const char *))) \
    F(void, CPLHTTPSetFetchCallback, (void *(*)(void), void *)) \
    F(void *, VSICalloc, (size_t, size_t)) \
    F(void, VSIFree, (void *)) \
    F(void *, VSIFileFromMemBuffer, (const char *, const void *, uint64_t, int)) \
    F(int, VSIFCloseL, (void *)) \
    F(int, VSIRmdirRecursive, (const char *)) \
    F(void, OSRSetPROJEnableNetwork, (int)) \
    F(void *, OSRNewSpatialReference, (const char *)) \
    F(int, OSRImportFromEPSG, (void *, int)) \
    F(void, OSRRelease, (void *)) \
    F(int, OSRExportToWktEx, (void *, char **, const char *const *)) \
    F(gdal_dataset *, GDALOpenEx, (const char *, unsigned, const char *const *, const char *const *, const char *const *)) \
    F(void, GDALClose, (gdal_dataset *)) \
    F(int, GDALDatasetGetLayerCount, (gdal_dataset *)) \
    F(gdal_layer *, GDALDatasetGetLayer, (gdal_dataset *, int)) \
    F(const char *, OGR_L_GetName, (gdal_layer *)) \
    F(void *, OGR_L_GetSpatialRef, (gdal_layer *)) \
    F(void *, OGR_L_GetLayerDefn, (gdal_layer *)) \
    F(int, OGR_L_GetGeomType, (gdal_layer *)) \
    F(int64_t, OGR_L_GetFeatureCount, (gdal_layer *, int)) \
    F(gdal_feature *, OGR_L_GetNextFeature, (gdal_layer *)) \
    F(int, OGR_FD_GetFieldCount, (void *)) \
    F(void *, OGR_FD_GetFieldDefn, (void *, int)) \
    F(const char *, OGR_Fld_GetNameRef, (void *)) \
    F(int, OGR_Fld_GetType, (void *)) \
    F(void *, OGR_F_GetFieldDefnRef, (gdal_feature *, int)) \
    F(int, OGR_F_IsFieldSetAndNotNull, (gdal_feature *, int)) \
    F(const char *, OGR_F_GetFieldAsString, (gdal_feature *, int)) \
    F(double, OGR_F_GetFieldAsDouble, (gdal_feature *, int)) \
    F(char **, OGR_F_GetFieldAsStringList, (gdal_feature *, int)) \
    F(gdal_geometry *, OGR_F_GetGeometryRef, (gdal_feature *)) \
    F(void, OGR_F_Destroy, (gdal_feature *)) \
    F(gdal_geometry *, OGR_G_GetLinearGeometry, (gdal_geometry *, double, char **)) \
    F(int, OGR_G_HasCurveGeometry, (gdal_geometry *, int)) \
    F(void, OGR_G_DestroyGeometry, (gdal_geometry *)) \
    F(const char *, OGR_G_GetGeometryName, (gdal_geometry *)) \
    F(int, OGR_G_GetDimension, (gdal_geometry *)) \
    F(int, OGR_G_GetGeometryCount, (gdal_geometry *)) \
    F(gdal_geometry *, OGR_G_GetGeometryRef, (gdal_geometry *, int)) \
    F(int, OGR_G_IsEmpty, (gdal_geometry *)) \
    F(int, OGR_G_GetPointCount, (gdal_geometry *)) \
    F(int, OGR_G_GetPoints, (gdal_geometry *, void *, int, void *, int, void *, int)) \
    F(void *, GDALGetSpatialRef, (gdal_dataset *)) \
    F(int, GDALGetGeoTransform, (gdal_dataset *, double *)) \
    F(int, GDALGetRasterXSize, (gdal_dataset *)) \
    F(int, GDALGetRasterYSize, (gdal_dataset *)) \
    F(int, GDALGetRasterCount, (gdal_dataset *)) \
    F(gdal_band *, GDALGetRasterBand, (gdal_dataset *, int)) \
    F(int, GDALGetRasterDataType, (gdal_band *)) \
    F(double, GDALGetRasterScale, (gdal_band *, int *)) \
    F(double, GDALGetRasterOffset, (gdal_band *, int *)) \
    F(const char *, GDALGetRasterUnitType, (gdal_band *)) \
    F(int, GDALRasterIO, (gdal_band *, int, int, int, int, int, void *, int, int, int, int, int)) \
    F(void *, GDALWarpAppOptionsNew, (char **, void *)) \
    F(void, GDALWarpAppOptionsFree, (void *)) \
    F(gdal_dataset *, GDALWarp, (const char *, gdal_dataset *, int, gdal_dataset **, const void *, int *))
/* clang-format on */

/* NOLINTNEXTLINE(bugprone-macro-parentheses): these are parts of a declaration */
#define GDAL_DECLARE(result, name, parameters) result(*name) parameters;
typedef struct {
    GDAL_FUNCTIONS(GDAL_DECLARE)
} gdal_functions;

/* They are there once a file is open. Only one thread may use them. */
extern gdal_functions gdal;

/* It starts as all zero but for its name. */
typedef struct {
    const char *name; /* for messages */
    char *folder;     /* in GDAL's memory */
    char *path;
    gdal_dataset *dataset;
    bool needs_catalogues; /* GDAL then reads its own tables while it opens the file */
} gdal_file;

/* Puts a file where GDAL finds it. The first is the one to open. The bytes must outlive `file`. */
bool gdal_file_add(gdal_file *file, const char *base_name, GBytes *bytes, GError **error);

/* `drivers` and `options` end with NULL. `noun` says what the file should be. */
bool gdal_file_open(gdal_file *file, const char *noun, const char *const *drivers,
                    const char *const *options, GError **error);

/* Fails if GDAL has reported an error since the last call. */
bool gdal_file_check(const gdal_file *file, GError **error);

void gdal_file_close(gdal_file *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(gdal_file, gdal_file_close)

gdal_feature *gdal_next_feature(gdal_layer *layer);

/* Returns the coordinate system of a layer, or without one that of a raster, as WKT. It is NULL if
 * there is none. */
char *gdal_system_text(const gdal_file *file, gdal_layer *layer);

/* Returns a field's value as valid UTF-8, with semicolons in a list, or NULL if it is empty. */
char *gdal_field_text(gdal_feature *feature, int field);

bool gdal_field_is_number(gdal_feature *feature, int field);

/* Returns the names of a layer's fields. */
GPtrArray *gdal_field_names(gdal_layer *layer);

#endif
