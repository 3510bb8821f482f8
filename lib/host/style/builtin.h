/* The files in styles/, compiled in. */
#ifndef OBCM_BUILD_BUILTIN_H
#define OBCM_BUILD_BUILTIN_H

/* Both end with NULL. */
extern const char *const BUILTIN_STYLE_NAMES[];
extern const char *const BUILTIN_STYLE_TEXTS[];

#endif
