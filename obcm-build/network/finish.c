#include "network/finish.h"

#include "network/barriers.h"
#include "network/clip.h"
#include "network/join.h"
#include "network/junctions.h"
#include "network/limits.h"
#include "network/turns.h"

void network_finish(road_draft *draft, const map_input *input, height_store *ground,
                    road_network *network)
{
    if (draft->roads.edges.count > 0) {
        network_clip(&draft->roads, input->bounds_udeg, path_list_view(&input->corridor));
        network_add_barriers(draft);
        network_cut_private_links(draft);
        network_mark_entrances(draft);
        network_mark_junctions(&draft->roads);
        turns_settle(draft);
        g_autoptr(road_heights) heights = road_heights_new(draft, ground);
        network_join(draft, heights, network);
        road_network_clear(&draft->roads);
        turns_forbid(network, &draft->forbidden);
        roads_compact(network);
    }
    road_draft_clear(draft);
}
