#include "gis/geotiff.h"

#include <math.h>

#include "base/ground.h"
#include "geometry/extent.h"
#include "gis/crs.h"
#include "gis/gdal.h"
#include "host/codec/position.h"
#include "host/os/output.h"
#include "scene/terrain.h"

enum { TYPE_BYTE = 1, TYPE_FLOAT = 6, LATTICE_STEPS = 32 }; /* the first two are GDAL's numbers */

static GBytes *open_raster(gdal_file *file, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(file->name, false, &cause);
    if (!mapped) {
        obc_fail(error, "%s", cause->message);
        return NULL;
    }
    GBytes *bytes = g_mapped_file_get_bytes(mapped);
    if (gdal_file_add(file, "heights.tif", bytes, error))
        gdal_file_open(file, "GeoTIFF", (const char *[]){"GTiff", NULL}, NULL, error);
    return bytes;
}

/* Its sides are curves on the Earth, so a lattice of its points is converted. */
static bool find_box(geotiff *raster, gdal_dataset *dataset, const double *transform,
                     const projection *system, GError **error)
{
    const double size_px[] = {gdal.GDALGetRasterXSize(dataset), gdal.GDALGetRasterYSize(dataset)};
    extent all = extent_empty();
    for (int32_t i = 0; i < (LATTICE_STEPS + 1) * (LATTICE_STEPS + 1); i++) {
        const int32_t steps_down = i / (LATTICE_STEPS + 1);
        const double column = size_px[0] * (i % (LATTICE_STEPS + 1)) / LATTICE_STEPS;
        const double row = size_px[1] * steps_down / LATTICE_STEPS;
        double x = transform[0] + column * transform[1] + row * transform[2];
        double y = transform[3] + column * transform[4] + row * transform[5];
        const bool is_on_earth = projection_apply(system, &x, &y, 1) == 1;
        const obc_point at = obc_position_from_degrees(x, y);
        if (is_on_earth)
            extent_add_box(&all, (obc_box){at, at});
    }
    raster->box_udeg = extent_box(&all);
    if (obc_box_is_empty(raster->box_udeg))
        return obc_fail(error, "%s: lies off the Earth in its coordinate system; " CRS_ADVICE,
                        raster->path);
    raster->cell_arcsec =
        obc_separation(raster->box_udeg.min.y, raster->box_udeg.max.y) * 0.0036 / size_px[1];
    return true;
}

bool geotiff_survey(geotiff *raster, const char *path, const char *crs, GError **error)
{
    *raster = (geotiff){.path = g_strdup(path)};
    obc_input_protect(path);
    g_autoptr(GBytes) bytes = NULL;
    g_auto(gdal_file) file = {.name = path};
    bytes = open_raster(&file, error);
    if (!bytes || *error)
        return false;
    const int band_count = gdal.GDALGetRasterCount(file.dataset);
    if (band_count < 1 || band_count > 2 ||
        gdal.GDALGetRasterDataType(gdal.GDALGetRasterBand(file.dataset, 1)) == TYPE_BYTE)
        return obc_fail(error, "%s: this is a picture, and not a GeoTIFF of heights", path);
    g_autofree char *declared = gdal_system_text(&file, NULL);
    double transform[6];
    if (gdal.GDALGetGeoTransform(file.dataset, transform) != 0)
        return obc_fail(
            error,
            "%s: does not say where it lies; if a world file does, join them with gdal_translate",
            path);
    if (!declared && !crs)
        return obc_fail(error, "%s: names no coordinate system; " CRS_ADVICE, path);
    raster->crs = declared ? NULL : projection_definition(crs);
    g_auto(projection) system = {0};
    return projection_open(&system, path, declared, raster->crs, error) &&
           find_box(raster, file.dataset, transform, &system, error);
}

void geotiff_clear(geotiff *raster)
{
    g_free(raster->path);
    g_free(raster->crs);
}

/* `cells` are those of the grid, counted from its north-west corner. */
static gdal_dataset *warp(const geotiff *raster, gdal_dataset *source, const height_grid *grid,
                          obc_box cells)
{
    const double step_deg = 1.0 / (grid->rows - 1);
    const double west_deg =
        obc_longitude_near(grid->box_udeg.min.x + OBC_UDEG_PER_DEGREE / 2, 0) / 1e6 - 0.5;
    const double north_deg = grid->box_udeg.max.y / 1e6;
    g_autofree char *line = g_strdup_printf(
        "-of MEM -t_srs EPSG:4326 -novshift -r bilinear -ot Float32 -dstnodata nan -et 0.02 -ts %d "
        "%d -te %.12f %.12f %.12f %.12f%s%s",
        cells.max.x - cells.min.x + 1, cells.max.y - cells.min.y + 1,
        west_deg + (cells.min.x - 0.5) * step_deg, north_deg - (cells.max.y + 0.5) * step_deg,
        west_deg + (cells.max.x + 0.5) * step_deg, north_deg - (cells.min.y - 0.5) * step_deg,
        raster->crs ? " -s_srs " : "", raster->crs ? raster->crs : "");
    enum { MOST_WORDS = 23 }; /* the last of them may have spaces */
    g_auto(GStrv) words = g_strsplit(line, " ", MOST_WORDS);
    void *options = gdal.GDALWarpAppOptionsNew(words, NULL);
    gdal_dataset *warped = options ? gdal.GDALWarp("", NULL, 1, &source, options, NULL) : NULL;
    gdal.GDALWarpAppOptionsFree(options);
    return warped;
}

static void copy_heights(height_grid *grid, obc_box cells, gdal_band *warped, gdal_band *source)
{
    const bool is_in_feet = g_regex_match_simple(
        "^ft|foot|feet", gdal.GDALGetRasterUnitType(source), G_REGEX_CASELESS | G_REGEX_RAW, 0);
    const double scale = gdal.GDALGetRasterScale(source, NULL);
    const double offset = gdal.GDALGetRasterOffset(source, NULL);
    const int32_t width = cells.max.x - cells.min.x + 1;
    g_autofree float *values = g_new(float, (size_t)width);
    for (int32_t row = cells.min.y;
         row <= cells.max.y && gdal.GDALRasterIO(warped, 0, 0, row - cells.min.y, width, 1, values,
                                                 width, 1, TYPE_FLOAT, 0, 0) == 0;
         row++) {
        int16_t *heights_m = grid->heights_m + (size_t)row * (size_t)grid->columns + cells.min.x;
        for (int32_t i = 0; i < width; i++) {
            const double height_m =
                ((double)values[i] * scale + offset) * (is_in_feet ? 0.3048 : 1);
            if (height_m >= OBC_LOWEST_M && height_m <= OBC_HIGHEST_M)
                heights_m[i] = (int16_t)lround(height_m);
        }
    }
}

bool geotiff_paint(const geotiff *raster, height_grid *grid, GError **error)
{
    const obc_box tile = grid->box_udeg;
    const int64_t last = grid->rows - 1;
    const obc_box near =
        obc_box_grow(obc_box_near(raster->box_udeg, tile), (int32_t)(OBC_UDEG_PER_DEGREE / last));
    const obc_box part = obc_box_intersection(near, tile);
    if (obc_box_is_empty(part))
        return true;
    const obc_box cells = {{(int32_t)((part.min.x - tile.min.x) * last / OBC_UDEG_PER_DEGREE),
                            (int32_t)((tile.max.y - part.max.y) * last / OBC_UDEG_PER_DEGREE)},
                           {(int32_t)((part.max.x - tile.min.x) * last / OBC_UDEG_PER_DEGREE),
                            (int32_t)((tile.max.y - part.min.y) * last / OBC_UDEG_PER_DEGREE)}};
    g_autoptr(GBytes) bytes = NULL;
    g_auto(gdal_file) file = {.name = raster->path};
    bytes = open_raster(&file, error);
    if (!bytes || *error)
        return false;
    gdal_dataset *warped = warp(raster, file.dataset, grid, cells);
    if (warped) {
        copy_heights(grid, cells, gdal.GDALGetRasterBand(warped, 1),
                     gdal.GDALGetRasterBand(file.dataset, 1));
        gdal.GDALClose(warped);
    }
    return gdal_file_check(&file, error);
}
