/* Builds turn restrictions into the graph, so that the planner need know nothing of them.
 *
 * The forbidden sequences of arcs are the patterns of an Aho-Corasick automaton. Each of its states
 * stands for a sequence that a rider may be partway through, and becomes a copy of the node where
 * that sequence ends. The copy lacks the arcs that would complete a forbidden one. Restrictions
 * bind riders only, so a pushed arc is never part of a sequence. */
#ifndef OBCM_BUILD_NETWORK_TURNS_H
#define OBCM_BUILD_NETWORK_TURNS_H

#include "network/draft.h"

/* Replaces the draft's required paths by forbidding every way off them, and drops the paths that
 * cannot be ridden anyway. Where several start with one arc, a rider may follow any of them. */
void turns_settle(road_draft *draft);

/* Each path has two arcs or more. This may leave closed edges and unused nodes behind. */
void turns_forbid(road_network *roads, const arc_paths *forbidden);

#endif
