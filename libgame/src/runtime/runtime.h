/* What puts the parts of a simulation together. */
#ifndef PAWL_RUNTIME_RUNTIME_H
#define PAWL_RUNTIME_RUNTIME_H

#include "actors/actors.h"
#include "kinds/movers/movers.h"

#include <pawl/core/json.h>

/* capacity.c: the most pairs of sensor and visitor that the level's own entities can make. */
uint32_t pawl_level_most_overlaps(const PawlSimDesc *desc, const Content *content);
/* The contacts that its crates may need beyond physics' usual share. */
uint32_t pawl_level_extra_contacts(const PawlSimDesc *desc, const Content *content);

/* recording.c: how a simulation was started, but for its level, seed and players. NULL if memory
 * runs out. */
struct json_t *pawl_sim_start_to_json(const PawlSim *sim);
/* Starts one so again, and takes the level, even on failure. From `desc` come the kinds, seed,
 * players, allocator, log and callback. A NULL level fails with the first error of `stored`. */
PawlSim *pawl_sim_start_again(const PawlSimDesc *desc, PawlLevel *level, const PawlJson *stored,
                              PawlError *error);

/* riders.c: a bit for each component that offers pawl_rides and that physics may not carry. */
uint64_t pawl_rider_components(const PawlKinds *kinds);
/* Moves their entities along with the solids that have moved in this step. */
void pawl_riders_follow(PawlSim *sim);

#endif
