/* Linked in place of the checksums, into the fuzzer and the builder of its seeds, so that a changed
 * byte reaches the parsers. */
#include <stddef.h>
#include <stdint.h>

uint32_t no_checksum(const uint8_t *bytes, size_t size,
                     uint32_t seed) __asm__("__wrap_obc_checksum");

/* Its last byte is still read, for the sanitizer to see. */
uint32_t no_checksum(const uint8_t *bytes, size_t size, uint32_t seed)
{
    if (size > 0)
        (void)*(const volatile uint8_t *)(bytes + size - 1);
    (void)seed;
    return 1;
}

uint16_t no_fit_crc(uint16_t crc, const uint8_t *bytes, size_t size) __asm__("__wrap_obc_fit_crc");

uint16_t no_fit_crc(uint16_t crc, const uint8_t *bytes, size_t size)
{
    return (uint16_t)(no_checksum(bytes, size, crc) - 1);
}
