/* Each parser, as something that libFuzzer can feed. They run in the folder that seeds.sh made. */
#ifndef TEST_FUZZ_TARGET_H
#define TEST_FUZZ_TARGET_H

#include "host/files/map_file.h"

typedef struct {
    const uint8_t *bytes;
    size_t size;
} fuzz_input;

/* A file that holds the input, until the next call. */
const char *fuzz_file(fuzz_input input, const char *name);

/* The input must outlive it. */
obc_storage fuzz_storage(const fuzz_input *input);

/* The device's. */
void fuzz_fat(fuzz_input input);
void fuzz_nmea(fuzz_input input);
void fuzz_console(fuzz_input input);

/* Those of obc-render. */
void fuzz_map(fuzz_input input);
void fuzz_chart(fuzz_input input);
void fuzz_route(fuzz_input input);
void fuzz_style(fuzz_input input);
void fuzz_cameras(fuzz_input input);

/* The builder's. */
void fuzz_osm(fuzz_input input);
void fuzz_elevation(fuzz_input input);
void fuzz_profiles(fuzz_input input);

#endif
