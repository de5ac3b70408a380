/* Where players start. They take the level's spawns in turn. One whose spawn is taken stands on the
 * nearest free floor that can be walked to from it, found by a breadth-first search of a grid.
 * Opponents instead draw one of the spawns that are furthest from the others. */
#include "actors.h"

#include <pawl/game/player.h>
#include <pawl/game/standard.h>
#include <pawl/physics/query.h>

#include <stdlib.h>
#include <string.h>

enum { RADIUS = 32, SIDE = 2 * RADIUS + 1, MAX_SENSORS = 32, MAX_SPAWNS = 64 };
static const float clearance = 0.01f;
static const float longest_fall = 2 * PAWL_MAX_COORDINATE;
static const PawlFilter world_only = {.mask = PAWL_LAYER_WORLD};

typedef struct GridCell {
    int8_t x, z;
    float height; /* of the feet */
} GridCell;

typedef struct StartSearch {
    const PawlSim *sim;
    PawlShape body;
    PawlVec3 origin; /* the floor under the spawn */
    float cell_size; /* a little more than half a body's width */
    int8_t right_x, right_z;
    bool has_floor;
} StartSearch;

/* What a place must offer besides room. They are tried from the strictest to the loosest. */
typedef struct Requirement {
    float spacing;       /* kept from other walkers, in cells, beyond touching */
    bool avoids_sensors; /* except those that cover the spawn */
} Requirement;

static PawlVec3 centre_over(PawlShape shape, PawlVec3 feet)
{
    return pawl_vec3(feet.x, feet.y + shape.half_extents.y + clearance, feet.z);
}

static PawlVec3 feet_at(const StartSearch *search, GridCell cell)
{
    return pawl_vec3(search->origin.x + (float)cell.x * search->cell_size, cell.height,
                     search->origin.z + (float)cell.z * search->cell_size);
}

static bool touches(const PawlSim *sim, PawlShape shape, PawlVec3 feet, uint32_t layers)
{
    return pawl_physics_overlap(sim->physics, shape, centre_over(shape, feet),
                                &(PawlFilter){.mask = layers}, NULL, 0) > 0;
}

/* Finds the height of `to`, if it can be walked to from its neighbour. */
static bool walk(const StartSearch *search, GridCell from, GridCell *to)
{
    const PawlPhysics *physics = search->sim->physics;
    const PawlCharacterTuning *movement = &search->sim->tuning.movement;
    /* The body from a step's height up, which passes over steps and under a low ceiling. */
    PawlVec3 size = glms_vec3_scale(search->body.half_extents, 2);
    float step = pawl_min(movement->step_height, size.y / 2);
    PawlShape upper = pawl_shape_box(pawl_vec3(size.x, size.y - step, size.z));
    PawlVec3 start = centre_over(upper, feet_at(search, from));
    start.y += step;
    PawlVec3 across = glms_vec3_sub(feet_at(search, *to), feet_at(search, from));
    PawlHit hit;
    if (pawl_physics_sweep(physics, upper, start, across, &world_only, &hit)) {
        return false;
    }
    float down = 2 * (step + clearance);
    if (!pawl_physics_sweep(physics, upper, glms_vec3_add(start, across), pawl_vec3(0, -down, 0),
                            &world_only, &hit)) {
        return !search->has_floor;
    }
    to->height = hit.position.y - upper.half_extents.y;
    return hit.normal.y > movement->min_ground_normal_y;
}

static bool is_in_new_sensor(const StartSearch *search, PawlVec3 feet)
{
    const PawlPhysics *physics = search->sim->physics;
    const PawlFilter filter = {
        .mask = ~(uint32_t)(PAWL_LAYER_WORLD | PAWL_LAYER_PLAYER | PAWL_LAYER_ACTOR),
        .layer = PAWL_LAYER_PLAYER,
        .triggers = true};
    PawlCollider here[MAX_SENSORS];
    uint32_t count = pawl_physics_overlap(physics, search->body, centre_over(search->body, feet),
                                          &filter, here, MAX_SENSORS);
    PawlBounds spawn =
        pawl_bounds_around(centre_over(search->body, search->origin), search->body.half_extents);
    for (uint32_t i = 0; i < count && i < MAX_SENSORS; i++) {
        if (!pawl_bounds_overlap(spawn, pawl_collider_bounds(physics, here[i]))) {
            return true;
        }
    }
    return false;
}

static bool suits(const StartSearch *search, PawlVec3 feet, Requirement requirement)
{
    const PawlSim *sim = search->sim;
    PawlVec3 size = glms_vec3_scale(search->body.half_extents, 2);
    float margin = 2 * requirement.spacing * search->cell_size;
    PawlShape elbow_room = pawl_shape_box(pawl_vec3(size.x + margin, size.y, size.z + margin));
    /* On a slope, the floor under its middle is lower than its feet. */
    PawlVec3 down = pawl_vec3(0, -(size.y / 2 + size.x), 0);
    return !touches(sim, elbow_room, feet, PAWL_LAYER_PLAYER | PAWL_LAYER_ACTOR) &&
           !touches(sim, search->body, feet, PAWL_LAYER_WORLD) &&
           (!search->has_floor ||
            pawl_physics_ray_any(sim->physics, centre_over(search->body, feet), down,
                                 &world_only)) &&
           !(requirement.avoids_sensors && is_in_new_sensor(search, feet));
}

static bool find_place(const StartSearch *search, Requirement requirement, PawlVec3 *feet)
{
    const int8_t x = search->right_x;
    const int8_t z = search->right_z;
    const int ways[4][2] = {{x, z}, {-x, -z}, {-z, x}, {z, -x}}; /* right, left, back, ahead */
    bool seen[SIDE][SIDE] = {0};
    GridCell queue[SIDE * SIDE];
    queue[0] = (GridCell){.height = search->origin.y};
    seen[RADIUS][RADIUS] = true;
    for (int next = 0, count = 1; next < count; next++) {
        GridCell cell = queue[next];
        if (suits(search, feet_at(search, cell), requirement)) {
            *feet = feet_at(search, cell);
            return true;
        }
        for (size_t i = 0; i < PAWL_COUNT(ways); i++) {
            GridCell to = {(int8_t)(cell.x + ways[i][0]), (int8_t)(cell.z + ways[i][1]),
                           cell.height};
            if (abs(to.x) <= RADIUS && abs(to.z) <= RADIUS && !seen[RADIUS + to.x][RADIUS + to.z] &&
                walk(search, cell, &to)) {
                seen[RADIUS + to.x][RADIUS + to.z] = true;
                queue[count++] = to;
            }
        }
    }
    return false;
}

static StartSearch search_around(const PawlSim *sim, PawlShape body, PawlStart spawn)
{
    PawlVec3 right = pawl_move_to_world(pawl_vec2(1, 0), spawn.yaw);
    bool along_x = fabsf(right.x) >= fabsf(right.z);
    int8_t sign = (along_x ? right.x : right.z) > 0 ? 1 : -1;
    /* A spawn may be in the air, or a little inside a brush. */
    PawlShape box = pawl_shape_box(glms_vec3_scale(body.half_extents, 2));
    PawlVec3 centre = centre_over(box, spawn.feet);
    PawlVec3 out = pawl_physics_depenetration(sim->physics, box, centre, &world_only);
    centre = pawl_vec3_along(glms_vec3_add(centre, out), pawl_vec3_direction(out), clearance);
    PawlHit hit;
    bool has_floor = pawl_physics_sweep(sim->physics, box, centre, pawl_vec3(0, -longest_fall, 0),
                                        &world_only, &hit);
    centre.y = (has_floor ? hit.position.y : centre.y) - body.half_extents.y;
    return (StartSearch){
        .sim = sim,
        .body = body,
        .origin = centre,
        .cell_size = pawl_max(body.half_extents.x, body.half_extents.z) + clearance,
        .right_x = (int8_t)(along_x ? sign : 0),
        .right_z = (int8_t)(along_x ? 0 : sign),
        .has_floor = has_floor,
    };
}

typedef struct Spawns {
    PawlStart items[MAX_SPAWNS];
    uint32_t count;
} Spawns;

static bool are_opponents(const PawlSim *sim)
{
    return sim->match && sim->desc.difficulty == PAWL_DIFFICULTY_VERSUS;
}

/* Those that are there at this difficulty come before others, and opponents prefer their own. */
static uint32_t rank_of(const PawlSim *sim, const PawlEntityDef *spawn)
{
    const uint32_t not_versus = ((1U << PAWL_DIFFICULTY_COUNT) - 1) ^ 1U << PAWL_DIFFICULTY_VERSUS;
    if (spawn->left_out >> sim->desc.difficulty & 1) {
        return 0;
    }
    return are_opponents(sim) && spawn->left_out == not_versus ? 2 : 1;
}

/* Those of the highest rank. A level with none has one at the origin. */
static void list_spawns(const PawlSim *sim, Spawns *spawns)
{
    const PawlLevel *level = sim->desc.level;
    uint32_t most = are_opponents(sim) ? MAX_SPAWNS : PAWL_MAX_PLAYERS;
    uint32_t highest = 0;
    for (size_t i = 0; i < level->entity_count; i++) {
        const PawlEntityDef *def = &level->entities[i];
        if (strcmp(def->type, pawl_player_spawn_kind.name) != 0 || rank_of(sim, def) < highest) {
            continue;
        }
        if (rank_of(sim, def) > highest) {
            highest = rank_of(sim, def);
            spawns->count = 0;
        }
        if (spawns->count < most) {
            spawns->items[spawns->count++] = (PawlStart){.feet = def->at, .yaw = def->yaw};
        }
    }
    spawns->count += spawns->count == 0;
}

/* One of the third that are furthest from the living. The very furthest would be easy to guess. */
static uint32_t draw_distant_spawn(PawlSim *sim, const Spawns *spawns)
{
    float room[MAX_SPAWNS];
    bool anybody = pawl_nearest_player(sim, glms_vec3_zero()).generation != 0;
    for (uint32_t i = 0; i < spawns->count; i++) {
        PawlVec3 feet = spawns->items[i].feet;
        room[i] = glms_vec3_distance2(feet, pawl_entity_feet(sim, pawl_nearest_player(sim, feet)));
    }
    uint32_t place =
        pawl_random_below(pawl_sim_random(sim), anybody ? (spawns->count + 2) / 3 : spawns->count);
    for (uint32_t i = 0; i < spawns->count; i++) {
        uint32_t further = 0;
        for (uint32_t k = 0; k < spawns->count; k++) {
            further += room[k] > room[i] || (room[k] == room[i] && k < i);
        }
        if (further == place) {
            return i;
        }
    }
    return 0;
}

static PawlStart find_start(const PawlSim *sim, PawlShape body, const Spawns *spawns,
                            uint32_t first)
{
    static const Requirement requirements[] = {
        {.spacing = 0.5f, .avoids_sensors = true}, {.avoids_sensors = true}, {0}};
    for (uint32_t turn = 0; turn < spawns->count; turn++) {
        PawlStart spawn = spawns->items[(first + turn) % spawns->count];
        StartSearch search = search_around(sim, body, spawn);
        for (size_t i = 0; i < PAWL_COUNT(requirements); i++) {
            if (find_place(&search, requirements[i], &spawn.feet)) {
                return spawn;
            }
        }
    }
    /* With no floor left, it stands on the heads of those before it. */
    PawlStart own = spawns->items[first];
    for (uint32_t i = 0; i < PAWL_MAX_PLAYERS && touches(sim, body, own.feet, PAWL_LAYER_PLAYER);
         i++) {
        own.feet.y += 2 * body.half_extents.y + clearance;
    }
    return touches(sim, body, own.feet, PAWL_LAYER_WORLD) ? spawns->items[first] : own;
}

PawlStart pawl_player_start(PawlSim *sim, PawlShape body, uint32_t seat, const PawlStart *wanted)
{
    Spawns spawns = {0};
    uint32_t turn = 0;
    if (wanted) {
        spawns.items[spawns.count++] = *wanted;
    } else {
        list_spawns(sim, &spawns);
        turn = are_opponents(sim) ? draw_distant_spawn(sim, &spawns) : seat;
    }
    /* What the level itself puts at a spawn is its author's business. */
    uint32_t others = PAWL_LAYER_PLAYER | (sim->world->steps > 0 ? PAWL_LAYER_ACTOR : 0) |
                      (wanted ? PAWL_LAYER_WORLD : 0);
    if (turn < spawns.count && !touches(sim, body, spawns.items[turn].feet, others)) {
        return spawns.items[turn];
    }
    return find_start(sim, body, &spawns, turn % spawns.count);
}
