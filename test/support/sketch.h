/* Writes small OSM files, and measures what a map holds. Coordinates are in thousandths of a
 * degree. They lie near the equator, so a unit is 111 m. */
#ifndef TEST_SKETCH_H
#define TEST_SKETCH_H

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include "support/harness.h"

/* This style has the area layers sea, water, wood and building, and the line layer road. */
#define PLAIN_STYLE "--style \"$ROOT\"/test/data/plain.json"

/* `bounds` is "W S E N", or NULL. */
void sketch_begin(const char *bounds);

/* Adds a way, and returns its id. Tags are written "k=v k=v". Points are written "x y, x y", and a
 * ? stands for a node that the file lacks. Ways that share a position share its node. */
int sketch_way(const char *tags, const char *points);
void sketch_node(const char *tags, double x, double y);
int sketch_box(const char *tags, double west, double south, double east, double north);

/* Members are written as roles with the ids of ways, as in "outer=1 inner=2 =3". */
void sketch_multipolygon(const char *tags, const char *members);

void sketch_relation(const char *tags, const char *members);
void sketch_write(const char *name);

/* Writes sketch.osm, and builds sketch.obcm and report.tsv. Returns the warnings. */
const char *sketch_build(const char *options);

GEOSContextHandle_t test_geos(void);
GEOSGeometry *keep_geometry(GEOSGeometry *geometry);

typedef struct {
    size_t count;
    size_t points;
    GEOSGeometry *all; /* their union, in degrees */
    double area;       /* in the sketch's units, summed over the features */
    double length;
} layer_dump;

/* `arguments` are the map and any options for --dump. */
layer_dump dump_layer(const char *arguments, const char *layer);

/* Tells whether --check would accept these bytes, without the cost of starting a process. */
bool passes_check(const void *bytes, size_t size);

bool covers(layer_dump layer, double x, double y);
double area_of(const GEOSGeometry *geometry);

#endif
