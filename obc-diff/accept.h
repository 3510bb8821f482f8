/* Makes the expected frames equal the actual ones. */
#ifndef OBC_DIFF_ACCEPT_H
#define OBC_DIFF_ACCEPT_H

#include "compare.h"

/* Changes only the frames that were compared. It removes a picture only if the expected side's
 * manifest lists it, and marks the others as kept. */
bool accept_changes(comparison *work, obc_outputs *outputs, GError **error);

#endif
