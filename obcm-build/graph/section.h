/* Turns the road network into the map's section for planning. */
#ifndef OBCM_BUILD_GRAPH_SECTION_H
#define OBCM_BUILD_GRAPH_SECTION_H

#include "host/codec/bytes.h"
#include "host/os/message.h"
#include "network/network.h"

/* Of the progress bar. */
#define GRAPH_SHARE 0.2

/* The section stays empty if the network has no edges. It fails if the network is too large. */
bool graph_section_make(const road_network *network, const obc_weights weights[OBC_PROFILE_COUNT],
                        uint32_t jobs, byte_list *section, GError **error);

#endif
