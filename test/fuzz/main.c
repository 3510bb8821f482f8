/* $FUZZ_TARGET picks the parser. */
#include <stdio.h>
#include <unistd.h>

#include "fuzz/target.h"

static const struct {
    const char *name;
    void (*take)(fuzz_input input);
} TARGETS[] = {
    {"cameras", fuzz_cameras}, {"console", fuzz_console}, {"elevation", fuzz_elevation},
    {"fat", fuzz_fat},         {"gpx", fuzz_route},       {"map", fuzz_map},
    {"nmea", fuzz_nmea},       {"pbf", fuzz_osm},         {"profiles", fuzz_profiles},
    {"route", fuzz_route},     {"style", fuzz_style},     {"upstream", fuzz_map},
    {"xml", fuzz_osm},         {"fit", fuzz_route},       {"courses", fuzz_route},
    {"chart", fuzz_chart},
};

const char *fuzz_file(fuzz_input input, const char *name)
{
    FILE *file = fopen(name, "wb");
    g_assert(file);
    fwrite(input.bytes, 1, input.size, file);
    fclose(file);
    return name;
}

static bool read_input(void *context, uint64_t offset, void *buffer, uint32_t size)
{
    const fuzz_input *input = context;
    g_assert(offset <= input->size && size <= input->size - offset);
    memcpy(buffer, input->bytes + offset, size);
    return true;
}

obc_storage fuzz_storage(const fuzz_input *input)
{
    return (obc_storage){read_input, (void *)input, input->size};
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    size_t i = 0;
    while (i < G_N_ELEMENTS(TARGETS) && g_strcmp0(TARGETS[i].name, g_getenv("FUZZ_TARGET")) != 0)
        i++;
    g_assert(i < G_N_ELEMENTS(TARGETS));
    obc_set_quiet(true);
    TARGETS[i].take((fuzz_input){bytes, size});
    return 0;
}
