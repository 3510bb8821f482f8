#include "support/hills.h"

void write_tile(const char *name, int west_deg, int south_deg, int columns,
                ground_function height_m)
{
    const size_t rows = columns == 1801 ? 3601 : (size_t)columns;
    g_autofree int16_t *heights = g_new(int16_t, (size_t)columns * rows);
    int16_t *at = heights;
    for (size_t row = 0; row < rows; row++) {
        const double y = 1000 * (south_deg + 1 - (double)row / (double)(rows - 1));
        for (int column = 0; column < columns; column++) {
            const double metres = height_m(1000 * (west_deg + (double)column / (columns - 1)), y);
            const int16_t height = (int16_t)(isnan(metres) ? INT16_MIN : lrint(metres));
            *at++ = GINT16_TO_BE(height);
        }
    }
    write_bytes(name, heights, 2 * (size_t)columns * rows);
}

double rolling_hills_m(double x, double y)
{
    return 200 + 200 * sin(x / 3.1) * cos(y / 2.7) + 100 * sin((x + 2 * y) / 7.3);
}
