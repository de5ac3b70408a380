/* Small shooter worlds. */
#ifndef TEST_ARENA_H
#define TEST_ARENA_H

#include "world.h"

#include <shooter/rules.h>

#define FIRE PAWL_ACTION_BIT(SHOOTER_ACTION_FIRE)

static inline World arena_open(const char *brushes, const char *entities)
{
    return world_open_with((PawlSimDesc){.kinds = shooter_kinds_create(NULL), .seed = 1}, brushes,
                           entities);
}

/* A level of version 2 with `keys`, such as "'loadout':{...}", at its top. */
static inline World arena_open_keyed(PawlSimDesc desc, const char *keys, const char *entities)
{
    desc.kinds = shooter_kinds_create(NULL);
    return world_open_keyed(desc, keys, "", entities);
}

static inline ShooterInventory *inventory_of(const World *world)
{
    return pawl_get(world->sim, world->player, &shooter_inventory_component);
}

static inline PawlHealth *health_of(const World *world, PawlEntity entity)
{
    return pawl_get(world->sim, entity, &pawl_health_component);
}

static inline float damage_to(const World *world, PawlEntity entity)
{
    return health_of(world, entity)->max_points - health_of(world, entity)->points;
}

#endif
