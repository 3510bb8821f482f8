/* The outcome of any library call that can fail. */
#ifndef OBC_BASE_STATUS_H
#define OBC_BASE_STATUS_H

typedef enum {
    OBC_OK = 0,
    OBC_ERR_ARGUMENT,  /* a value from the caller is outside its documented range */
    OBC_ERR_READ,      /* the read callback failed; the same call may succeed later */
    OBC_ERR_NOT_A_MAP, /* the first bytes are not those of a map */
    OBC_ERR_VERSION,   /* a map, but it needs a different reader */
    OBC_ERR_STRUCTURE, /* a checksum, table or index is damaged */
    OBC_ERR_MALFORMED, /* one feature's bytes make no sense */
    OBC_ERR_CAPACITY,  /* well formed, but larger than the memory provided */
} obc_status;

/* A short phrase in static storage, such as "read failed". */
const char *obc_status_text(obc_status status);

#endif
