/* What puts the parts of a simulation together. */
#ifndef PAWL_RUNTIME_RUNTIME_H
#define PAWL_RUNTIME_RUNTIME_H

#include "actors/actors.h"
#include "kinds/movers/movers.h"

/* capacity.c: the most pairs of sensor and visitor that the level's own entities can make. */
uint32_t pawl_level_most_overlaps(const PawlSimDesc *desc, const Content *content);
/* The contacts that its crates may need beyond physics' usual share. */
uint32_t pawl_level_extra_contacts(const PawlSimDesc *desc, const Content *content);

/* riders.c: a bit for each component that offers pawl_rides and that physics may not carry. */
uint64_t pawl_rider_components(const PawlKinds *kinds);
/* Moves their entities along with the solids that have moved in this step. */
void pawl_riders_follow(PawlSim *sim);

#endif
