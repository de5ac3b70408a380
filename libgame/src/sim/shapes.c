/* The convex parts of the entities that are more than a box, and physics' compounds of them. */
#include "sim.h"

#include <string.h>

static bool is_one_box(const PawlEntityDef *def)
{
    return def->brush_count == 0 || (def->brush_count == 1 && pawl_brush_is_box(def->brushes) &&
                                     !def->brushes->passes_shots);
}

static void add_brush(EntityShape *shape, const PawlBrush *brush, PawlArena *arena)
{
    PawlBrushSolid solid;
    if (!pawl_brush_solid(brush, &solid)) {
        return;
    }
    PawlConvex convex = solid.convex;
    if (convex.plane_count > 0) {
        PawlPlane *planes = pawl_arena_alloc(arena, convex.plane_count, sizeof *planes);
        if (!planes) {
            return;
        }
        convex.planes = memcpy(planes, convex.planes, convex.plane_count * sizeof *planes);
    } else {
        convex.planes = NULL;
    }
    shape->parts[shape->part_count++] =
        (PawlCompoundPart){.convex = convex, .is_clip = brush->passes_shots};
}

static bool has_solid_brush(const PawlEntityDef *def)
{
    bool any = false;
    for (uint32_t i = 0; i < def->brush_count; i++) {
        any |= def->brushes[i].solid;
    }
    return any;
}

/* Beside brushes that are solid, those that are not are ornament. */
static EntityShape shape_of(const PawlKind *kind, const PawlEntityDef *def, bool turns,
                            PawlArena *arena)
{
    EntityShape shape = {
        .parts = pawl_arena_alloc(arena, def->brush_count + 1, sizeof(PawlCompoundPart)),
        .centre = turns && def->brush_count ? def->pivot : def->at,
    };
    bool takes_all = !has_solid_brush(def);
    for (uint32_t i = 0; shape.parts && i < def->brush_count; i++) {
        if (takes_all || def->brushes[i].solid) {
            add_brush(&shape, &def->brushes[i], arena);
        }
    }
    if (shape.parts && def->brush_count == 0) {
        PawlVec3 size = pawl_value_vec3(&def->properties, "size", kind->size);
        shape.parts[shape.part_count++].convex =
            (PawlConvex){.centre = def->at, .half_extents = glms_vec3_scale(size, 0.5f)};
    }
    return shape;
}

bool pawl_content_add_shapes(Content *content, const PawlLevel *level, PawlError *error)
{
    PawlArena *arena = &content->arena;
    content->shapes = pawl_arena_alloc(arena, level->entity_count, sizeof *content->shapes);
    PawlCompoundDesc *descs = pawl_arena_alloc(arena, level->entity_count, sizeof *descs);
    uint32_t count = 0;
    for (size_t i = 0; i < level->entity_count && !arena->failed; i++) {
        const PawlEntityDef *def = &level->entities[i];
        PawlLogic logic = pawl_logic_of(content->kinds[i], def);
        content->has_liquids |= logic.is_liquid;
        if (!content->kinds[i] || (is_one_box(def) && !logic.turns)) {
            continue;
        }
        EntityShape *shape = &content->shapes[i];
        *shape = shape_of(content->kinds[i], def, logic.turns, arena);
        if (shape->part_count > 0 && !logic.is_liquid) {
            descs[count++] = (PawlCompoundDesc){
                .parts = shape->parts, .part_count = shape->part_count, .pivot = shape->centre};
            shape->compound = count;
        }
    }
    for (uint32_t i = 0; i < content->template_count; i++) {
        const Template *from = &content->templates[i];
        content->has_liquids |= pawl_logic_of(from->kind, &from->def).is_liquid;
    }
    if (arena->failed) {
        return pawl_fail_memory(error);
    }
    content->compound_descs = descs;
    content->compound_count = count;
    content->compounds =
        count ? pawl_compounds_create(descs, count, arena->allocator, error) : NULL;
    return count == 0 || content->compounds;
}

/* NULL if it is just a box. */
static const EntityShape *find_shape(const PawlSim *sim, PawlEntity entity)
{
    const EntityRow *row = entity_row(sim, entity);
    const EntityShape *shape = row && row->def ? &sim->content->shapes[row->def - 1] : NULL;
    return shape && shape->part_count > 0 ? shape : NULL;
}

PawlColliderDesc pawl_entity_shape(const PawlSim *sim, PawlEntity entity)
{
    PAWL_STANDARD_FLOATS;
    const EntityShape *shape = find_shape(sim, entity);
    if (shape && shape->compound) {
        return (PawlColliderDesc){.shape.kind = PAWL_SHAPE_COMPOUND,
                                  .centre = shape->centre,
                                  .layer = PAWL_LAYER_WORLD,
                                  .compound = shape->compound - 1};
    }
    const PawlEntityDef *def = pawl_entity_def(sim, entity);
    return (PawlColliderDesc){.shape = pawl_shape_box(pawl_entity_size(sim, entity)),
                              .centre = def ? def->at : glms_vec3_zero(),
                              .layer = PAWL_LAYER_WORLD};
}

static bool box_holds(PawlVec3 centre, PawlVec3 half_extents, PawlVec3 point)
{
    return fabsf(point.x - centre.x) <= half_extents.x &&
           fabsf(point.z - centre.z) <= half_extents.z &&
           fabsf(point.y - centre.y) <= half_extents.y;
}

bool pawl_entity_holds_point(const PawlSim *sim, PawlEntity entity, PawlVec3 point)
{
    const EntityShape *shape = find_shape(sim, entity);
    if (!shape) {
        PawlColliderDesc box = pawl_entity_shape(sim, entity);
        return box_holds(box.centre, box.shape.half_extents, point);
    }
    for (uint32_t i = 0; i < shape->part_count; i++) {
        const PawlConvex *convex = &shape->parts[i].convex;
        if (box_holds(convex->centre, convex->half_extents, point) &&
            pawl_convex_clearance(convex, point) <= 0) {
            return true;
        }
    }
    return false;
}
