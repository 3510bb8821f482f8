/* The short forms that signs and street maps use for the common words in a street's name. */
#ifndef OBCM_BUILD_LABEL_ABBREVIATE_H
#define OBCM_BUILD_LABEL_ABBREVIATE_H

#include <stdbool.h>

/* Returns a new string. One word is always left to tell the street by, as in "Avenue Rd".
 *
 * A Russian or Ukrainian name is often one long adjective and the kind of street. A narrow one
 * loses the kind, as it does in speech, and a very long adjective gets a hyphen to be broken at. */
char *abbreviate_street(const char *name, bool is_narrow);

#endif
