#include "gis/gdal.h"

#include <dlfcn.h>
#include <string.h>
#include <sys/resource.h>

/* GDAL 3.2 has the first number, and each release since has taken the next. */
enum { OLDEST_LIBRARY = 28, NEWEST_LIBRARY = 48 };

/* These are GDAL's own numbers. */
enum {
    LEVEL_FAILURE = 3,
    OPEN_ANY_VERBOSELY = 0x46,
    FIELD_INTEGER = 0,
    FIELD_INTEGERS = 1,
    FIELD_REAL = 2,
    FIELD_REALS = 3,
    FIELD_STRINGS = 5,
    FIELD_LONG_INTEGERS = 13
};

gdal_functions gdal;
static char first_failure[240];

static void note_failure(int level, int number, const char *message)
{
    (void)number;
    if (level >= LEVEL_FAILURE && first_failure[0] == '\0')
        g_strlcpy(first_failure, message, sizeof first_failure);
}

/* GDAL's answer starts with a status, and all its other fields may be zero. */
static void *refuse_fetch(void)
{
    int *answer = gdal.VSICalloc(1, 256);
    *answer = 1;
    note_failure(LEVEL_FAILURE, 0, "it refers to a URL, which is never fetched");
    return answer;
}

/* A coordinate system in a file may name other files, which PROJ opens as it parses it. Nothing
 * turns that off, so the process may open nothing at all while GDAL reads. */
static void forbid_opening(bool is_forbidden)
{
    static struct rlimit usual;
    if (usual.rlim_max == 0)
        getrlimit(RLIMIT_NOFILE, &usual);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){is_forbidden ? 0 : usual.rlim_cur, usual.rlim_max});
}

static bool find_functions(void *library)
{
#define GDAL_LIST(result, name, parameters) {#name, &gdal.name},
    static const struct {
        const char *name;
        void *pointer;
    } functions[] = {GDAL_FUNCTIONS(GDAL_LIST)};
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++) {
        void *address = dlsym(library, functions[i].name);
        if (!address)
            return false;
        memcpy(functions[i].pointer, &address, sizeof address);
    }
    return true;
}

static void confine(void *library)
{
    static const char *const drivers[] = {"RegisterOGRGeoJSON",    "RegisterOGRGeoJSONSeq",
                                          "RegisterOGRGeoPackage", "RegisterOGRFlatGeobuf",
                                          "RegisterOGRLIBKML",     "RegisterOGRKML",
                                          "RegisterOGRCSV",        "RegisterOGRS57",
                                          "GDALRegister_GTiff",    "GDALRegister_MEM"};
    /* SpatiaLite's virtual tables read any file that a GeoPackage names. */
    static const char *const settings[][2] = {{"SPATIALITE_LOAD", "NO"},
                                              {"OGR_SQLITE_STATIC_VIRTUAL_OGR", "NO"},
                                              {"OGR_SQLITE_LOAD_EXTENSIONS", ""},
                                              {"GDAL_PAM_ENABLED", "NO"},
                                              {"LIBKML_EXTERNAL_STYLE", "NO"},
                                              {"CPL_VSIL_CURL_ALLOWED_FILENAME", "none"},
                                              {"OGR_GEOJSON_MAX_OBJ_SIZE", "0"},
                                              {"OGR_S57_OPTIONS", ""},
                                              {"GDAL_CACHEMAX", "128"}};
    gdal.CPLSetErrorHandler(note_failure);
    gdal.CPLHTTPSetFetchCallback(refuse_fetch, NULL);
    gdal.OSRSetPROJEnableNetwork(false);
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        gdal.CPLSetConfigOption(settings[i][0], settings[i][1]);
    for (size_t i = 0; i < G_N_ELEMENTS(drivers); i++) {
        void (*add_driver)(void) = NULL;
        memcpy(&add_driver, &(void *){dlsym(library, drivers[i])}, sizeof add_driver);
        if (add_driver)
            add_driver();
    }
    /* PROJ opens its database now, and keeps it open. */
    void *system = gdal.OSRNewSpatialReference(NULL);
    gdal.OSRImportFromEPSG(system, 4326);
    gdal.OSRRelease(system);
}

static bool load(const char *user, GError **error)
{
    static bool is_loaded;
    if (is_loaded)
        return true;
    const char *given = g_getenv("OBC_GDAL");
    void *library = dlopen(given ? given : "libgdal.so", RTLD_LAZY);
    for (int number = NEWEST_LIBRARY; !library && !given && number >= OLDEST_LIBRARY; number--) {
        g_autofree char *name = g_strdup_printf("libgdal.so.%d", number);
        library = dlopen(name, RTLD_LAZY);
    }
    is_loaded = library && find_functions(library);
    if (is_loaded)
        confine(library);
    return is_loaded ||
           obc_fail(error, "%s: reading this needs GDAL 3.2 or later; install the package gdal-bin",
                    user);
}

bool gdal_file_add(gdal_file *file, const char *base_name, GBytes *bytes, GError **error)
{
    static uint32_t folder_count;
    if (!load(file->name, error))
        return false;
    if (!file->folder)
        file->folder = g_strdup_printf("/vsimem/%u", folder_count++);
    g_autofree char *path = g_build_filename(file->folder, base_name, NULL);
    gdal.VSIFCloseL(gdal.VSIFileFromMemBuffer(path, g_bytes_get_data(bytes, NULL),
                                              g_bytes_get_size(bytes), false));
    if (!file->path)
        file->path = g_steal_pointer(&path);
    return true;
}

/* GDAL's words, without the path that means nothing to the user. */
static char *take_failure(const gdal_file *file)
{
    GString *text = g_string_new(first_failure);
    g_autofree char *folder = g_strconcat(file->folder, "/", NULL);
    g_string_replace(text, folder, "", 0);
    first_failure[0] = '\0';
    return g_strstrip(g_strdelimit(g_string_free(text, false), "\n", ' '));
}

bool gdal_file_open(gdal_file *file, const char *noun, const char *const *drivers,
                    const char *const *options, GError **error)
{
    first_failure[0] = '\0';
    forbid_opening(!file->needs_catalogues);
    file->dataset = gdal.GDALOpenEx(file->path, OPEN_ANY_VERBOSELY, drivers, options, NULL);
    forbid_opening(false);
    if (file->dataset)
        return gdal_file_check(file, error);
    g_autofree char *cause = take_failure(file);
    return obc_fail(error, "%s: this %s is damaged or truncated; GDAL says: %s", file->name, noun,
                    cause);
}

bool gdal_file_check(const gdal_file *file, GError **error)
{
    if (first_failure[0] == '\0')
        return true;
    g_autofree char *cause = take_failure(file);
    return obc_fail(error, "%s: cannot be read, and may be damaged or truncated; GDAL says: %s",
                    file->name, cause);
}

void gdal_file_close(gdal_file *file)
{
    if (file->dataset)
        gdal.GDALClose(file->dataset);
    if (file->folder)
        gdal.VSIRmdirRecursive(file->folder);
    g_free(file->folder);
    g_free(file->path);
    *file = (gdal_file){.name = file->name};
}

gdal_feature *gdal_next_feature(gdal_layer *layer)
{
    forbid_opening(true);
    gdal_feature *feature = gdal.OGR_L_GetNextFeature(layer);
    forbid_opening(false);
    return feature;
}

char *gdal_system_text(const gdal_file *file, gdal_layer *layer)
{
    char *text = NULL;
    forbid_opening(true);
    void *system = layer ? gdal.OGR_L_GetSpatialRef(layer) : gdal.GDALGetSpatialRef(file->dataset);
    if (system)
        gdal.OSRExportToWktEx(system, &text, (const char *[]){"FORMAT=WKT2_2018", NULL});
    forbid_opening(false);
    /* A GeoPackage stands these in for a system that it lacks. */
    const bool is_known =
        text && *text &&
        !g_regex_match_simple("^(ENGCRS|\\w+\\[\"Undefined )", text, G_REGEX_RAW, 0);
    char *copy = is_known ? g_strdup(text) : NULL;
    gdal.VSIFree(text);
    return copy;
}

char *gdal_field_text(gdal_feature *feature, int field)
{
    if (!gdal.OGR_F_IsFieldSetAndNotNull(feature, field))
        return NULL;
    const int type = gdal.OGR_Fld_GetType(gdal.OGR_F_GetFieldDefnRef(feature, field));
    g_autofree char *text = NULL;
    if (type == FIELD_REAL) {
        text = g_strdup_printf("%.15g", gdal.OGR_F_GetFieldAsDouble(feature, field));
    } else if (type == FIELD_STRINGS) {
        char **list = gdal.OGR_F_GetFieldAsStringList(feature, field);
        text = list ? g_strjoinv(";", list) : g_strdup("");
    } else {
        text = g_strdup(gdal.OGR_F_GetFieldAsString(feature, field));
    }
    /* A list of numbers comes as "(2:7,8)". */
    char *start = text;
    if ((type == FIELD_INTEGERS || type == FIELD_REALS || type == FIELD_LONG_INTEGERS) &&
        strchr(text, ':'))
        start = g_strdelimit(g_strdelimit(strchr(text, ':') + 1, ",", ';'), ")", ' ');
    return *g_strstrip(start) ? g_utf8_make_valid(start, -1) : NULL;
}

bool gdal_field_is_number(gdal_feature *feature, int field)
{
    const int type = gdal.OGR_Fld_GetType(gdal.OGR_F_GetFieldDefnRef(feature, field));
    return type == FIELD_INTEGER || type == FIELD_REAL;
}

GPtrArray *gdal_field_names(gdal_layer *layer)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    forbid_opening(true);
    void *fields = gdal.OGR_L_GetLayerDefn(layer);
    forbid_opening(false);
    for (int i = 0; i < gdal.OGR_FD_GetFieldCount(fields); i++)
        g_ptr_array_add(names,
                        g_strstrip(g_utf8_make_valid(
                            gdal.OGR_Fld_GetNameRef(gdal.OGR_FD_GetFieldDefn(fields, i)), -1)));
    return names;
}
