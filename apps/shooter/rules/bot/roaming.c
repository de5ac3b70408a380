/* Navigation is baked twice: for a body that walks, and for one whose step is as high as a jump.
 * The second serves only where the first has no route. Doors are not in either. */
#include "roaming.h"

#include <math.h>
#include <string.h>

enum { WALKER, JUMPER, CLASS_COUNT };

static const float longest_drop = 8;
static const float jump_margin = 0.8f; /* of the height that a jump gains */
static const float look_ahead = 1.2f;

static bool is_solid_wall(const PawlEntityDef *def)
{
    return strcmp(def->type, pawl_wall_kind.name) == 0 &&
           pawl_value_bool(&def->properties, "solid", true);
}

static bool is_there(const PawlSim *sim, const PawlEntityDef *def)
{
    return !(def->left_out >> pawl_sim_desc(sim)->difficulty & 1);
}

/* The level's brushes and those of its walls. With NULL it only counts them. */
static size_t list_brushes(const PawlSim *sim, PawlBrush *brushes)
{
    const PawlLevel *level = pawl_sim_level(sim);
    size_t count = 0;
    for (; count < level->brush_count; count++) {
        if (brushes) {
            brushes[count] = level->brushes[count];
        }
    }
    for (size_t i = 0; i < level->entity_count; i++) {
        const PawlEntityDef *def = &level->entities[i];
        size_t own = is_solid_wall(def) && is_there(sim, def) ? def->brush_count : 0;
        for (size_t k = 0; k < own && brushes; k++) {
            brushes[count + k] = def->brushes[k];
        }
        count += own;
    }
    return count;
}

static uint32_t list_teleporters(const PawlSim *sim, PawlNavLink *links)
{
    uint32_t count = 0;
    for (PawlQuery query = pawl_query(sim, &pawl_teleporter_component, NULL);
         pawl_query_next(&query);) {
        const PawlValue *properties = pawl_entity_properties(sim, query.entity);
        const PawlEntityDef *destination = pawl_entity_def(
            sim, pawl_entity_named(sim, pawl_value_string(properties, "destination", NULL)));
        if (destination && !pawl_value_bool(properties, "remote", false) &&
            count < pawl_sim_level(sim)->entity_count) {
            links[count++] =
                (PawlNavLink){.from = pawl_entity_feet(sim, query.entity), .to = destination->at};
        }
    }
    return count;
}

bool shooter_roaming_create(RoamingMap *map, const PawlSim *sim, PawlError *error)
{
    const PawlSimDesc *desc = pawl_sim_desc(sim);
    PawlVec3 size = desc->tuning->player_size;
    PawlNavClass classes[CLASS_COUNT] = {pawl_nav_class(pawl_max(size.x, size.z) / 2, size.y)};
    classes[WALKER].step_height = desc->tuning->movement.step_height;
    classes[WALKER].min_ground_normal_y = desc->tuning->movement.min_ground_normal_y;
    classes[WALKER].max_drop = longest_drop;
    classes[JUMPER] = classes[WALKER];
    classes[JUMPER].step_height =
        pawl_clamp(jump_margin * pawl_reach(desc->tuning).jump_height, classes[WALKER].step_height,
                   pawl_max(0.6f * size.y, classes[WALKER].step_height));
    *map = (RoamingMap){
        .sim = sim,
        .links = pawl_alloc(desc->allocator, desc->level->entity_count + 1, sizeof(PawlNavLink))};
    PawlBrush *brushes = pawl_alloc(desc->allocator, list_brushes(sim, NULL) + 1, sizeof *brushes);
    if (brushes && map->links) {
        const PawlNavDesc nav = {.brushes = brushes,
                                 .brush_count = list_brushes(sim, brushes),
                                 .terrains = desc->level->terrains,
                                 .terrain_count = desc->level->terrain_count,
                                 .meshes = desc->level->meshes,
                                 .mesh_count = desc->level->mesh_count,
                                 .classes = classes,
                                 .class_count = CLASS_COUNT,
                                 .links = map->links,
                                 .link_count = list_teleporters(sim, map->links),
                                 .allocator = desc->allocator};
        map->nav = pawl_nav_bake(&nav, error);
    } else {
        pawl_fail_memory(error);
    }
    pawl_free(desc->allocator, brushes);
    uint32_t fields = CLASS_COUNT * (desc->players + 2);
    map->navigator =
        map->nav ? pawl_navigator_create(map->nav, fields, desc->allocator, error) : NULL;
    return map->navigator != NULL;
}

void shooter_roaming_free(RoamingMap *map)
{
    pawl_navigator_destroy(map->navigator);
    pawl_nav_destroy(map->nav);
    if (map->links) {
        pawl_free(pawl_sim_desc(map->sim)->allocator, map->links);
    }
}

Way shooter_roaming_way(const RoamingMap *map, PawlVec3 feet, PawlVec3 goal)
{
    for (uint32_t body = WALKER; body < CLASS_COUNT; body++) {
        PawlNavHeading heading = pawl_nav_heading(map->navigator, body, feet, goal);
        PawlVec3 direction = pawl_vec3(heading.direction.x, 0, heading.direction.y);
        if (heading.link != PAWL_NAV_NONE && glms_vec3_norm2(direction) == 0) {
            PawlVec3 inward = glms_vec3_sub(map->links[heading.link].from, feet);
            direction = pawl_vec3_flat_direction(inward);
        }
        if (heading.routed) {
            return (Way){
                .direction = direction, .metres = heading.remaining, .climbs = body == JUMPER};
        }
    }
    return (Way){.metres = INFINITY};
}

bool shooter_roaming_is_unsafe(const RoamingMap *map, PawlVec3 feet, PawlVec3 direction, float drop)
{
    const PawlPhysics *physics = pawl_sim_physics(map->sim);
    const PawlFilter world = {.mask = PAWL_LAYER_WORLD};
    const PawlShape probe = pawl_shape_sphere(0.2f);
    PawlVec3 waist = pawl_vec3(feet.x, feet.y + 1, feet.z);
    PawlVec3 stride = glms_vec3_scale(direction, look_ahead);
    PawlHit hit;
    if (pawl_physics_sweep(physics, probe, waist, stride, &world, &hit)) {
        return false;
    }
    if (!pawl_physics_sweep(physics, probe, glms_vec3_add(waist, stride),
                            pawl_vec3(0, -1 - drop, 0), &world, &hit)) {
        return true;
    }
    PawlEntity liquid = pawl_liquid_at(map->sim, hit.position);
    return pawl_value_float(pawl_entity_properties(map->sim, liquid), "damage", 0) > 0;
}
