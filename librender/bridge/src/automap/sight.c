/* Finding what an eye sees. Each call tries the patches at its feet, and goes on round the blocks
 * in range and the marks until it has cast its share of rays. */
#include "automap_internal.h"

#include <pawl/physics/query.h>

#define RANGE_IN_BLOCKS 5
#define RANGE (RANGE_IN_BLOCKS * BLOCK_SIDE)
#define BLOCKS_ACROSS (2 * RANGE_IN_BLOCKS + 1)
#define ALL_ROUND 3.5f     /* metres within which facing does not matter */
#define LEAST_FACING 0.35f /* the cosine of half the field of view */
#define ABOVE_FLOOR 0.25f  /* where a ray aims */
#define SLOPE_RANGE 7.0f   /* further off, a sloping brush is mostly a roof or a crag */
#define RAYS_A_CALL 256
#define RAYS_A_PLAN 120 /* what planning a block counts as */
#define MARKS_A_CALL 8

typedef struct Eye {
    PawlAutomap *map;
    PawlVec3 at, facing;
    int rays_left;
} Eye;

static bool faces(const Eye *eye, PawlVec3 point, float slack)
{
    PawlVec3 way = pawl_vec3(point.x - eye->at.x, 0, point.z - eye->at.z);
    float distance = glms_vec3_norm(way);
    return distance < RANGE + slack &&
           (distance < ALL_ROUND + slack ||
            glms_vec3_dot(way, eye->facing) + 2 * slack > LEAST_FACING * distance);
}

static bool crosses(const PawlConvex *solid, PawlVec3 from, PawlVec3 to)
{
    float enters = 0;
    float leaves = 1;
    for (uint32_t i = 0; i < PAWL_BOX_SIDES + solid->plane_count && enters < leaves; i++) {
        PawlPlane side = pawl_convex_side(solid, i);
        float start =
            glms_vec3_dot(side.normal, glms_vec3_sub(from, solid->centre)) - side.distance;
        float end = glms_vec3_dot(side.normal, glms_vec3_sub(to, solid->centre)) - side.distance;
        if (start > 0) {
            enters = end > 0 ? 1 : pawl_max(enters, start / (start - end));
        } else if (end > 0) {
            leaves = pawl_min(leaves, start / (start - end));
        }
    }
    return enters < leaves;
}

/* Crates and the like are on the world's layer too, but would only leave holes in the floor. */
static bool stops_sight(void *user, PawlCollider collider, PawlVec3 normal)
{
    (void)normal;
    const PawlSim *sim = user;
    const PawlBrush *brush = pawl_brush_of(sim, collider);
    PawlEntity entity = pawl_entity_of(sim, collider);
    if (!entity.generation) {
        return !brush || !brush->unseen;
    }
    return pawl_get(sim, entity, &pawl_mover_component) ||
           pawl_get(sim, entity, &pawl_wall_component) ||
           pawl_get(sim, entity, &pawl_breakable_component);
}

/* `target` is not in its own way. */
static bool sees(Eye *eye, PawlVec3 point, PawlCollider target)
{
    const PawlAutomap *map = eye->map;
    const PawlFilter filter = {.mask = PAWL_LAYER_WORLD,
                               .ignore = target,
                               .accept = stops_sight,
                               .user = (void *)map->sim,
                               .is_shot = true};
    eye->rays_left--;
    if (pawl_physics_ray_any(pawl_sim_physics(map->sim), eye->at, glms_vec3_sub(point, eye->at),
                             &filter)) {
        return false;
    }
    PawlBounds ray = {glms_vec3_minv(eye->at, point), glms_vec3_maxv(eye->at, point)};
    for (size_t i = 0; i < map->veils.count; i++) {
        const Solid *veil = &map->veils.items[i];
        if (pawl_bounds_overlap(ray, pawl_convex_bounds(&veil->convex)) &&
            crosses(&veil->convex, eye->at, point) &&
            (!veil->owner ||
             pawl_entity_exists(map->sim, pawl_entity_of_def(map->sim, veil->owner->def)))) {
            return false;
        }
    }
    return true;
}

/* Seeing a liquid's surface counts as seeing the bed right under it. */
static bool sees_surface_over(Eye *eye, const Patch *patch, PawlVec3 bed)
{
    PawlVec3 surface = pawl_vec3(bed.x, patch->liquid->bounds.max.y, bed.z);
    Eye floating = {.map = eye->map, .at = surface};
    return surface.y > bed.y && sees(eye, surface, (PawlCollider){0}) &&
           sees(&floating, bed, (PawlCollider){0});
}

static bool may_see(const Eye *eye, const Patch *patch)
{
    PawlVec3 way = glms_vec3_sub(eye->at, patch->middle);
    return faces(eye, patch->middle, 0) &&
           (patch->is_ground ||
            (glms_vec3_dot(patch->normal, way) > 0 &&
             (patch->normal.y > 0.97f || patch->liquid || glms_vec3_norm(way) < SLOPE_RANGE)));
}

static void look_at_patch(Eye *eye, Block *block, Patch *patch)
{
    if (patch->seen || !may_see(eye, patch)) {
        return;
    }
    PawlVec3 point = patch->middle;
    point.y += ABOVE_FLOOR;
    if (sees(eye, point, (PawlCollider){0}) ||
        (patch->liquid && sees_surface_over(eye, patch, point))) {
        patch->seen = pawl_array_push(eye->map->allocator, &block->seen,
                                      pawl_automap_spot(block, patch->middle));
    }
}

/* NULL if the eye sees none of it. */
static Block *block_in_view(Eye *eye, int x, int z)
{
    PawlVec3 middle = pawl_vec3(((float)x + 0.5f) * BLOCK_SIDE, 0, ((float)z + 0.5f) * BLOCK_SIDE);
    Block *block = faces(eye, middle, 0.71f * BLOCK_SIDE) && abs(x) <= FURTHEST_BLOCK &&
                           abs(z) <= FURTHEST_BLOCK
                       ? pawl_automap_block(eye->map, x, z)
                       : NULL;
    if (block && !block->planned) {
        pawl_automap_plan(eye->map, block);
        eye->rays_left -= RAYS_A_PLAN;
    }
    return block;
}

/* So that no way that was run through is missed. */
static void look_down(Eye *eye)
{
    Block *block = block_in_view(eye, block_at(eye->at.x), block_at(eye->at.z));
    for (size_t i = 0; block && i < block->patches.count && eye->rays_left > RAYS_A_CALL / 2; i++) {
        if (glms_vec3_distance(block->patches.items[i].middle, eye->at) < ALL_ROUND) {
            look_at_patch(eye, block, &block->patches.items[i]);
        }
    }
}

static void look_round(Eye *eye)
{
    PawlAutomap *map = eye->map;
    for (int tried = 0; tried < 2 * BLOCKS_ACROSS && eye->rays_left > 0; tried++) {
        int x = block_at(eye->at.x) + (int)map->next_block % BLOCKS_ACROSS - RANGE_IN_BLOCKS;
        int z = block_at(eye->at.z) + (int)map->next_block / BLOCKS_ACROSS - RANGE_IN_BLOCKS;
        Block *block = block_in_view(eye, x, z);
        for (; block && map->next_patch < block->patches.count; map->next_patch++) {
            if (eye->rays_left <= 0) {
                return;
            }
            look_at_patch(eye, block, &block->patches.items[map->next_patch]);
        }
        map->next_patch = 0;
        map->next_block = (map->next_block + 1) % (BLOCKS_ACROSS * BLOCKS_ACROSS);
    }
}

static void look_at_mark(Eye *eye, Mark *mark)
{
    const PawlSim *sim = eye->map->sim;
    PawlEntity entity = pawl_entity_of_def(sim, mark->def);
    if (mark->seen || mark->kind == MARK_WALL || mark->kind == MARK_LIQUID ||
        !pawl_entity_exists(sim, entity)) {
        return;
    }
    PawlCollider collider = pawl_entity_collider(sim, entity);
    PawlVec3 point = pawl_entity_position(sim, entity);
    if (mark->kind == MARK_DOOR) {
        point = pawl_bounds_centre(mark->bounds); /* the doorway, wherever the door is */
        PawlVec3 now = pawl_bounds_centre(pawl_collider_bounds(pawl_sim_physics(sim), collider));
        if (mark->disguised && glms_vec3_distance(now, point) < 0.1f) {
            return;
        }
    } else if (mark->kind == MARK_PLATFORM) {
        point.y += (mark->bounds.max.y - mark->bounds.min.y) / 2 + ABOVE_FLOOR;
    }
    mark->seen = faces(eye, point, 0) && sees(eye, point, collider);
}

void pawl_automap_look(PawlAutomap *map, PawlVec3 eye, float yaw)
{
    Eye looking = {
        .map = map, .at = eye, .facing = pawl_direction(yaw, 0), .rays_left = RAYS_A_CALL};
    for (uint32_t i = 0; i < MARKS_A_CALL && i < map->mark_count; i++) {
        map->next_mark = (map->next_mark + 1) % map->mark_count;
        look_at_mark(&looking, &map->marks[map->next_mark]);
    }
    look_down(&looking);
    look_round(&looking);
}
