#include "gis/crs.h"

#include <errno.h>
#include <math.h>

#include "host/os/output.h"

/* Files that end at a pole or at 180 degrees often overshoot by a rounding error. */
#define SLACK_DEG 1e-3

static bool read_definition(const gis_source *source, char **definition, GError **error)
{
    g_autofree char *path = shapefile_sibling(source->path, ".prj");
    g_autofree char *text = NULL;
    if (path)
        obc_input_protect(path);
    if (path && !g_file_get_contents(path, &text, NULL, NULL))
        return obc_fail_errno(error, source->name, "read its .prj file");
    const char *trimmed = text ? g_strstrip(text + strspn(text, "\xEF\xBB\xBF")) : "";
    *definition = trimmed[0] ? g_strdup(trimmed) : NULL;
    return true;
}

char *projection_definition(const char *crs)
{
    return g_strconcat(g_ascii_isdigit(crs[0]) ? "EPSG:" : "", crs, NULL);
}

static bool open_system(projection *system, const char *name, const char *declared, const char *crs,
                        bool is_beside, GError **error)
{
    g_autofree char *definition = crs ? projection_definition(crs) : g_strdup(declared);
    if (!definition)
        return true;
    /* PROJ would open such a file. Those that it comes with have plain names. */
    if (!crs && g_regex_match_simple("(PARAMETERFILE\\[\"[^\"]*\",\\s*\"|PROJ4_GRIDS\",\\s*\"|("
                                     "grids|init|file|model)=\"?)[^\"\\s]*/",
                                     definition, G_REGEX_RAW | G_REGEX_CASELESS, 0))
        return obc_fail(error, "%s: its coordinate system refers to another file; " CRS_ADVICE,
                        name);

    system->context = proj_context_create();
    proj_log_level(system->context, PJ_LOG_NONE);
    proj_context_set_enable_network(system->context, false);
    if (!proj_context_get_database_path(system->context))
        return obc_fail(
            error, "%s: PROJ cannot open its proj.db; install proj-data, or check PROJ_DATA", name);
    /* A bare word is refused, because PROJ would take whichever name is most like it. "WGS" would
     * give WGS 72. */
    if (crs && !strpbrk(definition, ":=[{"))
        return obc_misuse(
            error, "--crs takes a code such as EPSG:3857, a PROJ string or WKT, not \"%s\"", crs);
    PJ *official = proj_create_crs_to_crs(system->context, definition, "EPSG:4326", NULL);
    if (official) {
        /* A file always gives east before north, whatever order the coordinate system
         * defines. */
        system->to_degrees = proj_normalize_for_visualization(system->context, official);
        proj_destroy(official);
    }
    if (system->to_degrees)
        return true;
    if (crs)
        return obc_misuse(error, "--crs %s is not a coordinate system that PROJ knows", crs);
    return obc_fail(error, "%s: its %s is not understood; " CRS_ADVICE, name,
                    is_beside ? ".prj file" : "coordinate system");
}

bool projection_open(projection *system, const char *name, const char *declared, const char *crs,
                     GError **error)
{
    *system = (projection){.lack = "is not in degrees, and the file names no coordinate system"};
    return open_system(system, name, declared, crs, false, error);
}

bool projection_open_beside(projection *system, const gis_source *source, const char *crs,
                            GError **error)
{
    *system = (projection){.lack = "is not in degrees, and there is no .prj file"};
    g_autofree char *declared = NULL;
    return (crs || read_definition(source, &declared, error)) &&
           open_system(system, source->name, declared, crs, true, error);
}

/* World projections often fail at their own edge, so a point that fails is tried again a little
 * further in. */
static bool convert(const projection *system, double *x, double *y)
{
    static const double factors[] = {1, 1 - 1e-9, 1 - 1e-6, 1 - 1e-4};
    for (size_t i = 0; i < (system->to_degrees ? G_N_ELEMENTS(factors) : 1); i++) {
        PJ_COORD point = proj_coord(*x * factors[i], *y * factors[i], 0, HUGE_VAL);
        if (system->to_degrees)
            point = proj_trans(system->to_degrees, PJ_FWD, point);
        if (fabs(point.xy.x) <= 360 + SLACK_DEG && fabs(point.xy.y) <= 90 + SLACK_DEG) {
            *x = point.xy.x;
            *y = point.xy.y;
            return true;
        }
    }
    return false;
}

size_t projection_apply(const projection *system, double *x, double *y, size_t count)
{
    size_t good = 0;
    while (good < count && convert(system, &x[good], &y[good]))
        good++;
    return good;
}

void projection_clear(projection *system)
{
    if (system->to_degrees)
        proj_destroy(system->to_degrees);
    if (system->context)
        proj_context_destroy(system->context);
}
