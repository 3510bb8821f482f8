/* The weights of the planner's profiles, from profiles/default.json and from a user's file. */
#ifndef OBCM_BUILD_NETWORK_PROFILES_H
#define OBCM_BUILD_NETWORK_PROFILES_H

#include "host/os/message.h"
#include "plan/way.h"

/* Gives the built-in weights, with those that the file states in their place. `path` may be NULL.
 */
bool profiles_load(obc_weights weights[OBC_PROFILE_COUNT], const char *path, GError **error);

#endif
