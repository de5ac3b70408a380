/* Small worlds for tests of the game layer. JSON is written with ' for ". */
#ifndef TEST_WORLD_H
#define TEST_WORLD_H

#include "support.h"

#include <pawl/game.h>
#include <pawl/physics.h>

#define HOLD(action) PAWL_ACTION_BIT(PAWL_ACTION_##action)

typedef struct World {
    PawlKinds *kinds;
    PawlLevel *level;
    PawlSim *sim;
    PawlEntity player;
    PawlInput input;
} World;

/* The standard kinds, `crate`, and `flame` and `bulb` as light fixtures. */
PawlKinds *plain_kinds(void);

/* A floor 200 m wide with its top at y = 0, and the player at the origin facing -Z, plus these
 * brushes and entities, each a comma-separated list or "". Takes over `desc.kinds`, if given. */
World world_open_with(PawlSimDesc desc, const char *brushes, const char *entities);
World world_open(const char *brushes, const char *entities);
/* The same in a level of version 2. */
World world_open_2(PawlSimDesc desc, const char *brushes, const char *entities);
/* With more keys at its top, a comma-separated list too. */
World world_open_keyed(PawlSimDesc desc, const char *keys, const char *brushes,
                       const char *entities);
void world_close(World *world);

/* Steps with this move and these actions held. */
void world_run(World *world, int steps, float right, float forward, uint32_t held);
void world_wait(World *world, int steps);
/* Steps with no input from any player, however many there are. */
void world_idle(const World *world, int steps);
/* One step with the action pressed. */
void world_tap(World *world, uint32_t action);
void world_look_at(World *world, PawlVec3 point);
/* Waits, and checks that a rollback, and a save loaded into a new simulation, each give the same
 * steps. */
void assert_resumes(World *world, int steps);

PawlEntity named(const World *world, const char *name);
PawlResult activate(World *world, const char *name);
PawlVec3 player_feet(const World *world);
size_t event_count(const World *world, const PawlEventType *type);
/* The one PawlEvent of this type in the last step. */
const PawlEvent *only_event(const World *world, const PawlEventType *type);
/* Whether the entity's collider, shrunk by 2 mm, overlaps a solid. */
bool is_stuck_in_solid(const PawlSim *sim, PawlEntity entity);

#endif
