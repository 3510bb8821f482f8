/* Charts from NOAA's cells, against what GDAL's own programs read in them. */
#include "support/charts.h"

static const struct {
    const char *name;
    double mpp; /* about its own scale, or as near to that as a test's frame allows */
} CELLS[] = {{"US4MD81M", 21}, {"US5CA16M", 11}, {"US5MD1MC", 3.3}, {"US5WA22M", 4.2}};

static const char *build_cell(const char *name)
{
    const char *path = format("\"$OBC_DATA\"/enc/%s/%s.000", name, name);
    run(format("obcm-build -q %s -o m.obcm", path));
    return path;
}

enum { SIDE_PX = 1500, NO_DEPTH = -99 };

/* Returns the least depth at each pixel of f.png. */
static const float *rasterise_depths(const char *path)
{
    char **lines = keep(g_strsplit(read_bytes("f.pgw", NULL), "\n", 0), (GDestroyNotify)g_strfreev);
    const double step[] = {g_ascii_strtod(lines[0], NULL), g_ascii_strtod(lines[3], NULL)};
    const double west = g_ascii_strtod(lines[4], NULL) - step[0] / 2;
    const double north = g_ascii_strtod(lines[5], NULL) - step[1] / 2;
    run(format("gdal_rasterize -q -l DEPARE -l DRGARE -a DRVAL1 -init %d -ot Float32 -of ENVI -ts "
               "%d %d -te %.9f %.9f %.9f %.9f %s depths",
               NO_DEPTH, SIDE_PX, SIDE_PX, west, north + SIDE_PX * step[1],
               west + SIDE_PX * step[0], north, path));
    /* Foul ground is shaded as shallow, whatever lies under it. */
    run(format("gdal_rasterize -q -l OBSTRN -where 'PRIM = 3' -burn %d %s depths", NO_DEPTH, path));
    return (const float *)(const void *)read_bytes("depths", NULL);
}

static bool is_level_round(const float *depth)
{
    for (int i = 0; i < 25; i++) {
        if (depth[(i / 5 - 2) * SIDE_PX + i % 5 - 2] != *depth)
            return false;
    }
    return *depth != NO_DEPTH;
}

/* The shades are numbered from drying, 0, to deep, 4. Any other colour is -1. */
static int shade_of(const obc_rgb888 *shades, obc_rgb888 color)
{
    int shade = 4;
    while (shade >= 0 && shades[shade] != color)
        shade--;
    return shade;
}

static void check_shades(const float *depths, const float contours[3])
{
    const obc_rgb888 shades[] = {chart_color("day", "DEPIT"), chart_color("day", "DEPVS"),
                                 chart_color("day", "DEPMS"), chart_color("day", "DEPMD"),
                                 chart_color("day", "DEPDW")};
    const obc_image image = load_png("f.png");
    size_t right = 0;
    size_t wrong = 0;
    size_t crossings = 0;
    size_t unmarked = 0;
    for (int y = 2; y < SIDE_PX - 2; y++) {
        for (int x = 2; x < SIDE_PX - 2; x++) {
            const float *depth = &depths[y * SIDE_PX + x];
            const int shade = shade_of(shades, color_at(image, x, y));
            const int next = shade_of(shades, color_at(image, x + 1, y));
            const int expected = (*depth >= 0) + (*depth >= contours[0]) + (*depth >= contours[1]) +
                                 (*depth >= contours[2]);
            if (shade >= 0 && is_level_round(depth))
                ++*(shade == expected ? &right : &wrong);
            crossings += *depth != NO_DEPTH && depth[1] != NO_DEPTH &&
                         (*depth >= contours[1]) != (depth[1] >= contours[1]);
            unmarked += depth[-1] != NO_DEPTH && depth[2] != NO_DEPTH && *depth != NO_DEPTH &&
                        shade >= 0 && next >= 0 && (shade >= 3) != (next >= 3);
        }
    }
    require(right > 100000 && wrong <= right / 10000, "%zu right and %zu wrong", right, wrong);
    require(crossings > 300 && unmarked <= crossings / 200, "%zu of %zu lack the safety contour",
            unmarked, crossings);
}

DATA_TEST_EACH(shades_and_the_safety_contour_agree_with_gdal, CELLS)
{
    static const float contours[][3] = {{2, 5, 10}, {1, 1.8F, 5.4F}, {5.4F, 9, 18}};
    const char *path = build_cell(CELLS[_i].name);
    const float *depths = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(contours); i++) {
        write_text("c.json",
                   format("[{'name': 'f', 'fit': 'map', 'size': [%d, %d], 'categories': ['base'], "
                          "'labels': false, "
                          "'chart': {'shallow_m': %g, 'safety_contour_m': %g, 'deep_m': %g}}]",
                          SIDE_PX, SIDE_PX, contours[i][0], contours[i][1], contours[i][2]));
        run("obc-render -q --cam c.json m.obcm --world-file -o .");
        depths = depths ? depths : rasterise_depths(path);
        check_shades(depths, contours[i]);
    }
}

static const char *name_at(const cJSON *symbols, const char *class_name, double lon, double lat)
{
    for (const cJSON *own = symbols->child; own; own = own->next) {
        if (g_str_equal(cJSON_GetObjectItem(own, "class")->valuestring, class_name) &&
            fabs(cJSON_GetObjectItem(own, "lat")->valuedouble - lat) < 1.1e-6 &&
            fabs(cJSON_GetObjectItem(own, "lon")->valuedouble - lon) < 1.1e-6)
            return cJSON_GetObjectItem(own, "name")->valuestring;
    }
    return NULL;
}

static obc_box box_of(const cJSON *item)
{
    const cJSON *x = cJSON_GetObjectItem(item, "box")->child;
    return (obc_box){{x->valueint, x->next->valueint},
                     {x->valueint + x->next->next->valueint - 1,
                      x->next->valueint + x->next->next->next->valueint - 1}};
}

/* A danger's own depth stands in its symbol. A symbol's box has a clear rim. */
static void assert_nothing_is_overprinted(const cJSON *stats)
{
    for (const cJSON *label = member(stats, "labels")->child; label; label = label->next) {
        const obc_box box = box_of(label);
        for (const cJSON *other = label->next; other; other = other->next)
            require(!obc_box_touches(box, box_of(other)), "%s", cJSON_PrintUnformatted(label));
        for (const cJSON *symbol = member(stats, "symbols")->child; symbol; symbol = symbol->next) {
            const char *name = cJSON_GetObjectItem(symbol, "name")->valuestring;
            require(!obc_box_touches(box, obc_box_grow(box_of(symbol), -2)) ||
                        !g_regex_match_simple(
                            "^(BOY|BCN|LIGHTS|WRECKS|UWTROC|OBSTRN|ISODGR|TOPMAR)", name, 0, 0),
                    "%s covers %s", cJSON_PrintUnformatted(label), name);
        }
    }
}

DATA_TEST_EACH(every_aid_and_danger_that_should_show_is_drawn_and_none_is_covered, CELLS)
{
    const char *path = build_cell(CELLS[_i].name);
    char **rows =
        keep(g_strsplit(
                 run(format("ogrinfo -q -al %s $(ogrinfo -q %s | grep -oE "
                            "'\\b(LIGHTS|BOY...|BCN...|WRECKS|UWTROC|OBSTRN)\\b') | "
                            "awk -F'[ ()]+' '/^OGRFeature/ {class = $2; most = 1e9} $2 == "
                            "\"SCAMIN\" {most = $NF} $2 == \"POINT\" {print class, $3, $4, most}'",
                            path, path)),
                 "\n", 0),
             (GDestroyNotify)g_strfreev);
    ck_assert_uint_gt(g_strv_length(rows), 100);
    for (int factor = 1; factor <= 9; factor *= 3) {
        const double scale = CELLS[_i].mpp * factor / 0.00028;
        const cJSON *stats = parse_json(
            run(format("obc-render m.obcm --mpp %g --size 4400x4400 --no-png --stats - -q",
                       CELLS[_i].mpp * factor)));
        for (char **row = rows; **row; row++) {
            char **words = keep(g_strsplit(*row, " ", 0), (GDestroyNotify)g_strfreev);
            const char *name =
                name_at(member(stats, "symbols"), words[0], g_ascii_strtod(words[1], NULL),
                        g_ascii_strtod(words[2], NULL));
            require(name || g_ascii_strtod(words[3], NULL) < scale, "%s is missing at 1:%g", *row,
                    scale);
        }
        assert_nothing_is_overprinted(stats);
    }
}
