/* Drops items to the floor. Designers place them roughly, and count on the game to do that. */
#include "level/brush_colliders.h"
#include "reader.h"

#include <pawl/physics/query.h>

#include <string.h>

enum { LIFT = 6, LONGEST_DROP = 256 }; /* in map units */

static bool settles(const Draft *draft)
{
    return draft->entity.def.type && draft->alias && draft->alias->drops;
}

/* A train is drawn anywhere, and starts on its path. */
static bool bears_weight(const PawlEntityDef *def)
{
    static const char *const solid[] = {"door", "lift", "platform", "button", "wall", "breakable"};
    for (size_t i = 0; def->type && i < PAWL_COUNT(solid); i++) {
        if (strcmp(def->type, solid[i]) == 0) {
            return true;
        }
    }
    return false;
}

/* The level's brushes, and those of its movers where they start. */
static PawlStatics *ground_of(MapReader *reader, PawlArena *scratch)
{
    const PawlLevel *level = reader->level;
    PawlLevel ground = {
        .brushes = pawl_arena_alloc(scratch, reader->map.brushes.count, sizeof(PawlBrush))};
    for (size_t i = 0; ground.brushes && i < level->brush_count; i++) {
        ground.brushes[ground.brush_count++] = level->brushes[i];
    }
    for (size_t i = 0; ground.brushes && i < reader->drafts.count; i++) {
        const PawlEntityDef *def = &reader->drafts.items[i].entity.def;
        PawlVec3 shift = pawl_value_bool(&def->properties, "startsOpen", false)
                             ? pawl_value_vec3(&def->properties, "travel", glms_vec3_zero())
                             : glms_vec3_zero();
        for (uint32_t k = 0; k < def->brush_count && bears_weight(def); k++) {
            PawlBrush *brush = &ground.brushes[ground.brush_count++];
            *brush = def->brushes[k];
            brush->at = glms_vec3_add(brush->at, shift);
        }
    }
    PawlError error = {0};
    PawlStatics *statics = pawl_level_brush_colliders(&ground, scratch, &error).statics;
    reader->arena->failed |= scratch->failed || error.cause == PAWL_CAUSE_MEMORY;
    return statics;
}

/* Sweeps a flat box as wide as the item, less a unit so that it clears the walls that it touches.
 */
static void settle(const PawlPhysics *physics, Draft *draft)
{
    const PawlAlias *alias = draft->alias;
    const float unit = draft->entity.unit;
    PawlVec3 middle = glms_vec3_sub(pawl_bounds_centre(alias->box), alias->offset);
    double to_base[] = {middle.x, middle.y, alias->box.min.z - alias->offset.z + LIFT + 1};
    PawlVec3 start = glms_vec3_add(draft->entity.def.at, pawl_map_vector(to_base, unit));
    PawlVec3 span = glms_vec3_sub(alias->box.max, alias->box.min);
    PawlShape sole = {PAWL_SHAPE_BOX,
                      glms_vec3_scale(pawl_vec3(span.x / 2 - 1, 1, span.y / 2 - 1), unit)};
    PawlHit hit;
    if (pawl_physics_sweep(physics, sole, start, pawl_vec3(0, -LONGEST_DROP * unit, 0), NULL,
                           &hit)) {
        draft->entity.def.at.y += hit.position.y - start.y + LIFT * unit;
    }
}

void pawl_map_settle(MapReader *reader)
{
    bool any = false;
    for (size_t i = 0; i < reader->drafts.count; i++) {
        any |= settles(&reader->drafts.items[i]);
    }
    PawlArena scratch = {.allocator = reader->allocator};
    PawlStatics *statics = any && !reader->arena->failed ? ground_of(reader, &scratch) : NULL;
    const PawlPhysicsDesc desc = {
        .statics = statics, .max_colliders = 1, .allocator = reader->allocator};
    PawlPhysics *physics = statics ? pawl_physics_create(&desc, NULL) : NULL;
    reader->arena->failed |= statics && !physics;
    for (size_t i = 0; physics && i < reader->drafts.count; i++) {
        if (settles(&reader->drafts.items[i])) {
            settle(physics, &reader->drafts.items[i]);
        }
    }
    pawl_physics_destroy(physics);
    pawl_statics_destroy(statics);
    pawl_arena_free(&scratch);
}
