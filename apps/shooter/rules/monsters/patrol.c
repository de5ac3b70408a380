/* What an idle monster does: it stands, or walks its level's route or markers. */
#include "monsters.h"

static const float patrol_pace = 0.45f;
static const float arrival_distance = 0.6f;

/* Whether it has stopped as near to `goal` as it can get, as when a crate lies there. */
static bool can_get_no_nearer(const PawlSim *sim, PawlEntity self, PawlVec3 goal)
{
    const PawlWalker *walker = pawl_get(sim, self, &pawl_walker_component);
    return walker && walker->routed && glms_vec3_distance2(walker->goal, goal) == 0 &&
           glms_vec3_norm2(walker->wish) == 0;
}

/* Walks toward `goal`, and returns whether it is time to go on to the next. */
static bool patrol_to(PawlSim *sim, PawlEntity self, PawlVec3 goal)
{
    PawlVec3 left = glms_vec3_sub(goal, pawl_entity_feet(sim, self));
    bool arrived = left.x * left.x + left.z * left.z <= arrival_distance * arrival_distance &&
                   fabsf(left.y) < 2;
    bool goes_on = arrived || can_get_no_nearer(sim, self, goal);
    pawl_actor_go_to(sim, self, goal, patrol_pace);
    return goes_on;
}

/* Walks to each point of its `route` in turn, then back to its start, and repeats. */
static void follow_route(PawlSim *sim, PawlEntity self, ShooterMonster *row,
                         const PawlEntityDef *def)
{
    const PawlValue *route = pawl_value_member(&def->properties, "route");
    if (patrol_to(sim, self,
                  pawl_value_vec3(pawl_value_item(route, NULL, row->waypoint), NULL, def->at))) {
        row->waypoint = (row->waypoint + 1) % (route->count + 1);
        row->rests_until =
            pawl_sim_steps(sim) + pawl_steps_in(pawl_value_float(&def->properties, "pause", 0));
    }
}

/* As a `waypoint`: 1 + the index of the first entity that has this name, or 0. */
static uint32_t waypoint_named(const PawlSim *sim, const PawlValue *name)
{
    PawlNamed named = pawl_named(sim, name);
    return pawl_named_next(&named) ? named.def + 1 : 0;
}

/* Walks from each marker to its `next`, and stays at the last. */
static void follow_markers(PawlSim *sim, PawlEntity self, ShooterMonster *row,
                           const PawlEntityDef *marker)
{
    if (patrol_to(sim, self, marker->at)) {
        uint32_t next = waypoint_named(sim, pawl_value_member(&marker->properties, "next"));
        float wait = pawl_value_float(&marker->properties, "wait", 0);
        row->waypoint = next;
        row->rests_until =
            next && wait >= 0 ? pawl_sim_steps(sim) + pawl_steps_in(wait) : UINT32_MAX;
    }
}

void shooter_patrol(const Monster *monster)
{
    PawlSim *sim = monster->sim;
    PawlEntity self = monster->self;
    ShooterMonster *row = monster->row;
    const PawlValue *properties = pawl_entity_properties(sim, self);
    const PawlLevel *level = pawl_sim_level(sim);
    bool rests = pawl_sim_steps(sim) < row->rests_until;
    if (!rests && pawl_value_count(properties, "route") > 0) {
        follow_route(sim, self, row, pawl_entity_def(sim, self));
        return;
    }
    if (!rests && row->waypoint == 0) {
        row->waypoint = waypoint_named(sim, pawl_value_member(properties, "patrol"));
    }
    if (!rests && row->waypoint - 1 < level->entity_count) {
        follow_markers(sim, self, row, &level->entities[row->waypoint - 1]);
    } else {
        pawl_actor_stop(sim, self);
    }
}
