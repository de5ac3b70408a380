/* What the tests of movers share. */
#ifndef TEST_MOVERS_H
#define TEST_MOVERS_H

#include "world.h"

static inline World open_movers(const char *brushes, const char *entities)
{
    return world_open_2((PawlSimDesc){0}, brushes, entities);
}

static inline const PawlMover *mover_named(const World *world, const char *name)
{
    const PawlMover *mover = pawl_get(world->sim, named(world, name), &pawl_mover_component);
    assert_non_null(mover);
    return mover;
}

static inline PawlMoverState state_of(const World *world, const char *name)
{
    return (PawlMoverState)mover_named(world, name)->state;
}

static inline PawlVec3 position_of(const World *world, const char *name)
{
    return pawl_entity_position(world->sim, named(world, name));
}

static inline int steps_until(World *world, const char *name, PawlMoverState state)
{
    int steps = 0;
    for (; state_of(world, name) != state; steps++) {
        assert_true(steps < 5000);
        world_wait(world, 1);
    }
    return steps;
}

#endif
