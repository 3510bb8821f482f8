/* Makes the expected frames equal the actual ones. */
#ifndef OBC_DIFF_ACCEPT_H
#define OBC_DIFF_ACCEPT_H

#include "compare.h"

/* Changes only the frames that were compared, and all of them or none. */
bool accept_changes(const comparison *work, GError **error);

#endif
