#include "options.h"

#include "host/codec/bounds.h"
#include "host/os/cli.h"
#include "obcm/format.h"

#define DEFAULT_RADIUS_KM 10
#define DEFAULT_SHARD_NODES 8000000

/* clang-format off */
static const char HELP[] =
    "Compiles OpenStreetMap data and GIS files into a map, or rides into routes.\n"
    "\n"
    "Usage: obcm-build INPUT... [options]\n"
    "       obcm-build RIDE.gpx [-o RIDE.obcr]\n"
    "       obcm-build RIDE... [-o DIR/]\n"
    "       obcm-build --plan INPUT... [options] -o DIR/plan.json\n"
    "       obcm-build --step NAME DIR/plan.json [-o MAP]\n"
    "       obcm-build --info MAP [--json]\n"
    "       obcm-build --check MAP [--route RIDE]\n"
    "       obcm-build --dump MAP [--lod N] [-o FILE]\n"
    "\n"
    "An input is OSM XML (plain, gzip or bzip2), OSM PBF, a .shp, a folder or a zip of\n"
    "shapefiles, or SRTM .hgt tiles of heights. - is stdin. With GDAL installed, it may also\n"
    "be GeoJSON, GeoPackage, FlatGeobuf, KML, CSV with coordinates, or a GeoTIFF of heights.\n"
    "S-57 cells (CELL.000, or an ENC_ROOT folder or zip) make a chart, without --style.\n"
    "A ride is GPX, FIT, TCX, KML, KMZ or GeoJSON. The last three make a map if they have\n"
    "areas, or with --style or -o NAME.obcm.\n"
    "\n"
    "  -o, --output FILE       the map (default: the input's name, here); needed for several\n"
    "      --style NAME|FILE   default, road, offroad, world, chart, mono, plain, or a JSON file\n"
    "      --format NAME       obcm (the default), or for OpenBikeComputer,\n"
    "                          upstream-19 or upstream-20\n"
    "      --bbox W,S,E,N      the bounds, in degrees (default: the files' own)\n"
    "      --around RIDE       keep only the corridor along a tour\n"
    "      --radius-km KM      its reach to each side (default " G_STRINGIFY(DEFAULT_RADIUS_KM) ")\n"
    "      --lang CODE         prefer names in this language, such as de\n"
    "      --font FILE         set names in these fonts alone; may be repeated\n"
    "      --no-routing        leave out the road graph and the index of names\n"
    "      --profiles FILE     the planner's weights, as JSON, instead of the built-in ones\n"
    "      --report FILE       list each repaired or omitted object\n"
    "      --crs CRS           the GIS files' coordinate system, instead of their own\n"
    "      --encoding NAME     the text encoding of shapefiles and CSV, such as CP1252\n"
    "      --attribution TEXT  the credit that the map carries\n"
    "  -j, --jobs N            threads (default: all cores)\n"
    "  -q, --quiet             print only warnings and errors\n"
    "  -h, --help              print this\n"
    "  -V, --version           print the version\n"
    "\n"
    "      --plan              plan a build in shards, for an input too large for memory\n"
    "      --shard-nodes N     the nodes in a shard (default " G_STRINGIFY(DEFAULT_SHARD_NODES) ")\n"
    "      --step NAME         run one of the steps that a plan lists; the last is merge\n"
    "\n"
    "      --info              bounds, levels, and counts and bytes by level and by layer\n"
    "      --json              the same as JSON\n"
    "      --check             verify every byte\n"
    "      --route RIDE        also list the kilometres of a route that the map lacks\n"
    "      --dump              the features as GeoJSON\n"
    "      --lod N             of this level; 0 is the coarsest (default: the finest)\n"
    "\n"
    "Examples:\n"
    "  obcm-build region.osm.pbf N42E001.hgt.zip\n"
    "  obcm-build de.osm.pbf nl.osm.pbf --around tour.gpx --radius-km 15 -o tour.obcm\n"
    "  obcm-build parcels.gpkg wells.csv --style plain -o site.obcm\n"
    "  obcm-build natural-earth/ --style world\n"
    "  obcm-build MD_ENCs.zip\n"
    "\n"
    "Exit status: 0 on success, 1 on failure, 2 on bad usage.\n";
/* clang-format on */

/* These are in the same order as OPTIONS. Those before JSON apply to building. */
enum {
    STYLE = OBC_FIRST_LONG_OPTION,
    BBOX,
    AROUND,
    RADIUS,
    REPORT,
    CRS,
    ENCODING,
    ATTRIBUTION,
    LANG,
    FONT,
    FORMAT,
    NO_ROUTING,
    PROFILES,
    PLAN,
    SHARD_NODES,
    STEP,
    JSON,
    ROUTE,
    LOD,
    INFO,
    CHECK,
    DUMP,
};

static const struct option OPTIONS[] = {
    {"style", required_argument, NULL, STYLE},
    {"bbox", required_argument, NULL, BBOX},
    {"around", required_argument, NULL, AROUND},
    {"radius-km", required_argument, NULL, RADIUS},
    {"report", required_argument, NULL, REPORT},
    {"crs", required_argument, NULL, CRS},
    {"encoding", required_argument, NULL, ENCODING},
    {"attribution", required_argument, NULL, ATTRIBUTION},
    {"lang", required_argument, NULL, LANG},
    {"font", required_argument, NULL, FONT},
    {"format", required_argument, NULL, FORMAT},
    {"no-routing", no_argument, NULL, NO_ROUTING},
    {"profiles", required_argument, NULL, PROFILES},
    {"plan", no_argument, NULL, PLAN},
    {"shard-nodes", required_argument, NULL, SHARD_NODES},
    {"step", required_argument, NULL, STEP},
    {"json", no_argument, NULL, JSON},
    {"route", required_argument, NULL, ROUTE},
    {"lod", required_argument, NULL, LOD},
    {"info", no_argument, NULL, INFO},
    {"check", no_argument, NULL, CHECK},
    {"dump", no_argument, NULL, DUMP},
    {"output", required_argument, NULL, 'o'},
    OBC_COMMON_OPTIONS,
};

typedef struct {
    build_options *options;
    bool is_given[DUMP - STYLE + 1];
} parser;

static const char **text_option(build_options *options, int code)
{
    switch (code) {
    case STYLE:
        return &options->style;
    case REPORT:
        return &options->report_path;
    case CRS:
        return &options->crs;
    case ENCODING:
        return &options->encoding;
    case ATTRIBUTION:
        return &options->attribution;
    case LANG:
        return &options->language;
    case PROFILES:
        return &options->profiles_path;
    case STEP:
        return &options->step;
    default:
        return &options->output_path;
    }
}

static bool take_option(void *context, int code, const char *value, GError **error)
{
    parser *state = context;
    build_options *options = state->options;
    if (code >= STYLE)
        state->is_given[code - STYLE] = true;
    options->has_map_options |= code >= STYLE && code < JSON;
    if (code == BBOX)
        return obc_cli_bbox(value, &options->bbox_udeg, error);
    if (code == LANG && !g_regex_match_simple("^[a-z]{2,3}([-_]\\w+)*$", value, G_REGEX_RAW, 0))
        return obc_misuse(
            error, "--lang takes a code as in OSM's name:de or name:zh-Hant, not \"%s\"", value);
    if (code == FONT && options->fonts[OPTIONS_MAX_FONTS - 1])
        return obc_misuse(error, "--font may be given up to %d times", OPTIONS_MAX_FONTS);
    if (code == FORMAT) {
        options->upstream_version = g_str_equal(value, "upstream-19")   ? 19
                                    : g_str_equal(value, "upstream-20") ? 20
                                                                        : 0;
        return options->upstream_version != 0 || g_str_equal(value, "obcm") ||
               obc_misuse(error, "--format is obcm, upstream-19 or upstream-20, not \"%s\"", value);
    }
    if (code == AROUND)
        return obc_cli_one_file("--around", value, &options->tour_path, error);
    if (code == ROUTE)
        return obc_cli_one_file("--route", value, &options->route_path, error);
    if (code == RADIUS)
        return obc_cli_number("--radius-km", value, 0.01, 1000, &options->radius_km, error);
    if (code == SHARD_NODES)
        return obc_cli_integer("--shard-nodes", value, 1000, INT32_MAX, &options->shard_nodes,
                               error);
    if (code == LOD)
        return obc_cli_integer("--lod", value, 0, INT32_MAX, &options->lod, error);
    if (code >= INFO) {
        const build_task task = (build_task)(TASK_INFO + code - INFO);
        if (options->task != TASK_BUILD && options->task != task)
            return obc_misuse(error, "give only one of --info, --check and --dump");
        options->task = task;
    } else if (code == FONT) {
        options->fonts[g_strv_length(options->fonts)] = (char *)value;
    } else if (code == JSON) {
        options->prints_json = true;
    } else if (code != NO_ROUTING && code != PLAN) {
        *text_option(options, code) = value;
    }
    return true;
}

static bool options_suit_task(const parser *state, GError **error)
{
    const build_options *options = state->options;
    for (int code = STYLE; code < INFO; code++) {
        const build_task task = code < JSON ? TASK_BUILD : (build_task)(TASK_INFO + code - JSON);
        const char *name = OPTIONS[code - STYLE].name;
        if (!state->is_given[code - STYLE] || task == options->task)
            continue;
        if (task == TASK_BUILD)
            return obc_misuse(error, "--%s is only for building a map", name);
        return obc_misuse(error, "--%s goes with --%s", name,
                          OPTIONS[code - JSON + INFO - STYLE].name);
    }
    if (state->is_given[RADIUS - STYLE] && !options->tour_path)
        return obc_misuse(error, "--radius-km goes with --around");
    if (state->is_given[SHARD_NODES - STYLE] && !state->is_given[PLAN - STYLE])
        return obc_misuse(error, "--shard-nodes goes with --plan");
    for (int code = STYLE; code < STEP; code++) {
        const char *name = OPTIONS[code - STYLE].name;
        if (state->is_given[code - STYLE] && options->step)
            return obc_misuse(error, "a step takes its options from the plan, so leave out --%s",
                              name);
        if (state->is_given[code - STYLE] && state->is_given[PLAN - STYLE] &&
            (code == AROUND || code == REPORT || code == FORMAT))
            return obc_misuse(error, "--%s needs a whole build, without --plan", name);
    }
    return true;
}

bool build_options_parse(build_options *options, int argc, char **argv, GError **error)
{
    static const obc_program program = {"obcm-build", HELP, "o:", OPTIONS, take_option};
    *options = (build_options){.bbox_udeg = obc_box_empty(),
                               .radius_km = DEFAULT_RADIUS_KM,
                               .shard_nodes = DEFAULT_SHARD_NODES,
                               .lod = -1};
    parser state = {.options = options};
    obc_arguments arguments;
    if (!obc_cli_parse(&program, argc, argv, &state, &arguments, error) ||
        !options_suit_task(&state, error))
        return false;
    options->inputs = arguments.operands;
    options->input_count = arguments.operand_count;
    options->jobs = arguments.jobs;
    options->makes_plan = state.is_given[PLAN - STYLE];
    options->has_routing = !state.is_given[NO_ROUTING - STYLE] && options->upstream_version == 0;
    if (options->profiles_path && !options->has_routing)
        return obc_misuse(error, "--profiles is for the road graph, which %s leaves out",
                          options->upstream_version ? "this --format" : "--no-routing");

    if (options->step)
        return options->input_count == 1 || obc_misuse(error, "name one plan");
    if (options->task != TASK_BUILD)
        return options->input_count == 1 || obc_misuse(error, "name one map");
    if (options->input_count == 0 || options->input_count > UINT16_MAX)
        return obc_misuse(error, "name an OSM file or a shapefile");
    return true;
}
