/* Made-up height tiles. Coordinates are in thousandths of a degree, as in a sketch. */
#ifndef TEST_SUPPORT_HILLS_H
#define TEST_SUPPORT_HILLS_H

#include "support/harness.h"

/* NaN is a void. */
typedef double (*ground_function)(double x, double y);

/* A tile of 1801 columns has 3601 rows, and the others are square. */
void write_tile(const char *name, int west_deg, int south_deg, int columns,
                ground_function height_m);

/* Hills about a kilometre wide, from 100 m below the sea to 500 m above it. */
double rolling_hills_m(double x, double y);

#endif
