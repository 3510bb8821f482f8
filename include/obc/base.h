/* What the other public headers share. */
#ifndef OBC_BASE_H
#define OBC_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Any release that changes a pixel has a new version. The number is for #if, and is
 * 10000 * major + 100 * minor + patch. */
#define OBC_VERSION "0.2.0"
#define OBC_VERSION_NUMBER 200

/* Defining OBC_SMALL brings the renderer and the map's cache under 48 KiB together, besides the
 * map's own memory. The library and its users must agree on it. So that the linker notices if they
 * do not, the functions whose memory depends on it have other names in the small profile. */
#ifdef OBC_SMALL
#define OBC_BY_PROFILE(usual, small) (small)
#define obc_renderer_in obc_renderer_in_with_OBC_SMALL
#define obcm_map_in obcm_map_in_with_OBC_SMALL
#define obcr_file_in obcr_file_in_with_OBC_SMALL
#else
#define OBC_BY_PROFILE(usual, small) (usual)
#endif

#ifdef __cplusplus
#define OBC_BEGIN_C extern "C" {
#define OBC_END_C }
#else
#define OBC_BEGIN_C
#define OBC_END_C
#endif

OBC_BEGIN_C

typedef enum {
    OBC_OK = 0,
    OBC_ERR_ARGUMENT,  /* a value from the caller is outside its documented range */
    OBC_ERR_READ,      /* the read callback failed; the same call may succeed later */
    OBC_ERR_NOT_A_MAP, /* the first bytes are not those of a map, or of a route */
    OBC_ERR_VERSION,   /* it is a map or a route, but in a format that this reader lacks */
    OBC_ERR_STRUCTURE, /* a checksum, table or index is damaged */
    OBC_ERR_MALFORMED, /* one feature's bytes make no sense */
    OBC_ERR_CAPACITY,  /* well formed, but larger than the memory provided */
} obc_status;

/* A short phrase in static storage, such as "read failed". */
const char *obc_status_text(obc_status status);

typedef uint16_t obc_rgb565;

/* On the ground, x is longitude and y latitude, in microdegrees. On a screen, y points down. */
typedef struct {
    int32_t x;
    int32_t y;
} obc_point;

/* Both corners belong to the box. */
typedef struct {
    obc_point min;
    obc_point max;
} obc_box;

/* Flags on a vertex, which say how the outline goes on from it. */
typedef enum {
    /* The last vertex of a ring; its edge leads back to the ring's first. */
    OBC_MARK_RING_END = 1,
    /* In an area, the edge from here was made by clipping and is no real boundary. At either end
     * of a line, the line goes on in another feature. */
    OBC_MARK_CUT = 2,
} obc_mark;

/* A file that the library reads through your callback. */
typedef struct {
    /* Fills `buffer` with exactly `size` bytes from `offset`, or returns false. */
    bool (*read)(void *context, uint64_t offset, void *buffer, uint32_t size);
    void *context;
    uint64_t size_bytes;
} obc_storage;

OBC_END_C

#endif
