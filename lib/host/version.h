#ifndef OBC_HOST_VERSION_H
#define OBC_HOST_VERSION_H

/* Raised by any release that changes a pixel. */
#define OBC_VERSION "0.1.0"

#endif
