/* Which of a level's entities belong on its map, and which doors are secret. */
#include "automap_internal.h"

#include <string.h>

bool pawl_automap_is_drawn(const PawlLevel *level, const PawlBrush *brush)
{
    const PawlLevelMaterial *material = &level->materials[brush->material];
    bool opaque = material->type == PAWL_LEVEL_MATERIAL_PLAIN && material->base_color[3] >= 1;
    return !brush->unseen && (brush->solid ? material->type != PAWL_LEVEL_MATERIAL_UNSEEN : opaque);
}

bool pawl_automap_solid(const PawlBrush *brush, PawlArena *arena, Solid *solid)
{
    PawlBrushSolid whole;
    if (!pawl_brush_solid(brush, &whole)) {
        return false;
    }
    *solid = (Solid){.convex = whole.convex};
    if (whole.convex.plane_count == 0) {
        solid->convex.planes = NULL;
        return true;
    }
    PawlPlane *planes = pawl_arena_alloc(arena, whole.convex.plane_count, sizeof *planes);
    if (planes) {
        memcpy(planes, whole.convex.planes, whole.convex.plane_count * sizeof *planes);
    }
    solid->convex.planes = planes;
    return planes != NULL;
}

/* False if the entity has no place on the map. */
static bool find_kind(const PawlSim *sim, PawlEntity entity, const PawlLogic *logic, MarkKind *kind)
{
    const PawlMover *mover = pawl_get(sim, entity, &pawl_mover_component);
    if (mover) {
        *kind = mover->style == PAWL_MOVER_DOOR ? MARK_DOOR : MARK_PLATFORM;
        return mover->style == PAWL_MOVER_DOOR || mover->style == PAWL_MOVER_LIFT ||
               mover->style == PAWL_MOVER_PLATFORM;
    }
    *kind = logic->ends_level  ? MARK_EXIT
            : logic->gives_key ? MARK_KEY
            : logic->is_liquid ? MARK_LIQUID
                               : MARK_WALL;
    return *kind != MARK_WALL || pawl_get(sim, entity, &pawl_wall_component) ||
           pawl_get(sim, entity, &pawl_breakable_component);
}

static bool looks_like_its_surroundings(const PawlSim *sim, PawlEntity door, PawlBounds bounds)
{
    const PawlLevel *level = pawl_sim_level(sim);
    PawlView view;
    pawl_entity_view(sim, door, &view);
    const PawlLevelMaterial *material = view.def->brush_count
                                            ? &level->materials[view.def->brushes[0].material]
                                            : pawl_level_material(level, view.material);
    PawlBounds near = {glms_vec3_subs(bounds.min, 0.05f), glms_vec3_adds(bounds.max, 0.05f)};
    for (const PawlBrush *brush = level->brushes; brush < level->brushes + level->brush_count;
         brush++) {
        if (&level->materials[brush->material] == material &&
            pawl_bounds_overlap(near, pawl_brush_bounds(brush))) {
            return true;
        }
    }
    return false;
}

/* A door owns up to being one if it has a lock, opens as one comes near, or can be opened by hand
 * and stands out from the walls around it. */
static bool is_disguised(const PawlSim *sim, PawlEntity door, const Mark *mark)
{
    const PawlMoverPlan *plan = pawl_mover_plan(sim, door);
    return !mark->key && !plan->by_approach &&
           (!(plan->by_use || plan->by_touch) ||
            looks_like_its_surroundings(sim, door, mark->bounds));
}

static void shape_mark(PawlAutomap *map, Mark *mark, const PawlEntityDef *def, PawlVec3 size)
{
    const PawlBrush box = {.at = def->at, .size = size};
    const PawlBrush *brushes = def->brush_count ? def->brushes : &box;
    uint32_t count = def->brush_count ? def->brush_count : 1;
    mark->bounds = def->brush_count ? pawl_entity_def_bounds(def) : pawl_brush_bounds(&box);
    mark->solids = pawl_arena_alloc(&map->arena, count, sizeof *mark->solids);
    for (uint32_t i = 0; mark->solids && i < count; i++) {
        if ((mark->kind == MARK_LIQUID || !brushes[i].unseen) &&
            pawl_automap_solid(&brushes[i], &map->arena, &mark->solids[mark->solid_count])) {
            mark->solids[mark->solid_count++].owner = mark;
        }
    }
}

/* False if out of memory. */
static bool add_mark(PawlAutomap *map, uint32_t index)
{
    const PawlSim *sim = map->sim;
    PawlEntity entity = pawl_entity_of_def(sim, index);
    if (!pawl_entity_exists(sim, entity)) {
        return true;
    }
    PawlLogic logic = pawl_entity_logic(sim, entity);
    logic.gives_key = pawl_key_given(pawl_sim_kinds(sim), &pawl_sim_level(sim)->entities[index]);
    MarkKind kind;
    if (!find_kind(sim, entity, &logic, &kind)) {
        return true;
    }
    Mark *mark = &map->marks[map->mark_count++];
    *mark = (Mark){.def = index,
                   .kind = kind,
                   .key = kind == MARK_KEY ? logic.gives_key : logic.key,
                   .harms = logic.harm > 0};
    shape_mark(map, mark, &pawl_sim_level(sim)->entities[index], pawl_entity_size(sim, entity));
    mark->disguised = kind == MARK_DOOR && is_disguised(sim, entity, mark);
    for (uint32_t i = 0; kind == MARK_WALL && !logic.is_solid && i < mark->solid_count; i++) {
        if (!pawl_array_push(map->allocator, &map->veils, mark->solids[i])) {
            return false;
        }
    }
    return true;
}

bool pawl_automap_find_marks(PawlAutomap *map)
{
    const PawlLevel *level = pawl_sim_level(map->sim);
    map->marks = pawl_arena_alloc(&map->arena, level->entity_count + 1, sizeof *map->marks);
    bool found = map->marks != NULL;
    for (uint32_t i = 0; found && i < level->entity_count; i++) {
        found = add_mark(map, i);
    }
    for (size_t i = 0; found && i < level->brush_count; i++) {
        const PawlBrush *brush = &level->brushes[i];
        Solid veil;
        if (!brush->solid && pawl_automap_is_drawn(level, brush) &&
            pawl_automap_solid(brush, &map->arena, &veil)) {
            found = pawl_array_push(map->allocator, &map->veils, veil);
        }
    }
    return found && !map->arena.failed;
}
