/* Entities and lights that are buried in brushes, have nothing under them or lie outside the level.
 * This goes by geometry alone; whether a place can be reached is for a proof to say. */
#include "kinds/movers/movers.h"
#include "level/ground.h"
#include "registry/registry.h"
#include "validator.h"

#include <pawl/core/text.h>
#include <pawl/game/standard.h>
#include <pawl/physics/query.h>

#include <math.h>
#include <string.h>

enum { MOST_WORK = 4000000, NOT_BURIED = -1 };

static const float skin = 0.01f;  /* what is flush with a surface is not buried */
static const float waist = 0.9f;  /* above the feet of a body whose size is not known */
static const float stance = 0.3f; /* how far from its feet a body finds a floor */
static const float leap = 4; /* how far beyond the level's sides a thing is still within reach */
static const float headroom = 8;   /* and above it */
static const float long_fall = 30; /* and below it, for what acts on a falling player */

static PawlBounds cube(PawlVec3 centre, float half)
{
    return pawl_bounds_around(centre, pawl_vec3(half, half, half));
}

/* Makes a box that physics accepts, even from a level with errors. */
static PawlBounds clamp_box(PawlBounds box)
{
    const float far = PAWL_MAX_COORDINATE;
    for (int axis = 0; axis < 3; axis++) {
        box.min.raw[axis] = pawl_clamp(box.min.raw[axis], -far + skin, far - 2 * skin);
        box.max.raw[axis] = pawl_clamp(box.max.raw[axis], box.min.raw[axis] + skin, far - skin);
    }
    return box;
}

static PawlVec3 size_of(const PawlEntityDef *def, const PawlKind *kind)
{
    if (def->brush_count) {
        PawlBounds bounds = pawl_entity_def_bounds(def);
        return glms_vec3_sub(bounds.max, bounds.min);
    }
    return glms_vec3_abs(pawl_value_vec3(&def->properties, "size", kind->size));
}

/* The box around an entity at both ends of its `travel`, and at each marker of its `path`. */
static PawlBounds swept_box(const Validator *validator, const PawlEntityDef *def, PawlVec3 size)
{
    const PawlValue *properties = &def->properties;
    PawlVec3 half = glms_vec3_adds(glms_vec3_scale(size, 0.5f), skin);
    PawlVec3 end = glms_vec3_add(def->at, pawl_value_vec3(properties, "travel", glms_vec3_zero()));
    PawlBounds box =
        pawl_bounds_join(pawl_bounds_around(def->at, half), pawl_bounds_around(end, half));
    uint32_t markers[PAWL_MAX_TRAIN_MARKERS + 1];
    uint32_t loop_start;
    uint32_t count =
        pawl_train_markers(validator->level, &validator->names.entities, def, markers, &loop_start);
    PawlVec3 offset = pawl_value_vec3(properties, "offset", glms_vec3_zero());
    for (uint32_t i = 0; i < count; i++) {
        PawlVec3 stop = glms_vec3_add(validator->level->entities[markers[i]].at, offset);
        box = pawl_bounds_join(box, pawl_bounds_around(stop, half));
    }
    return clamp_box(box);
}

static bool is_placed_by_feet(const PawlKind *kind)
{
    return kind->actor || kind->spawn == pawl_crate_kind.spawn ||
           strcmp(kind->name, pawl_player_spawn_kind.name) == 0;
}

/* True for a mover, and for a game's own visible kind with a size, which might be solid. */
static bool may_be_stood_on(const PawlEntityDef *def, const PawlKind *kind)
{
    const PawlKind *const intangible[] = {&pawl_button_kind, &pawl_exit_kind, &pawl_key_kind};
    bool solid = kind && (kind->visible || pawl_kind_is_foreign(kind)) && !kind->inert &&
                 !is_placed_by_feet(kind) && glms_vec3_min(size_of(def, kind)) > 0;
    for (size_t i = 0; solid && i < PAWL_COUNT(intangible); i++) {
        solid = kind->spawn != intangible[i]->spawn;
    }
    return solid;
}

bool pawl_prepare_placement(Validator *validator, PawlArena *arena, PawlError *error)
{
    const PawlLevel *level = validator->level;
    PawlColliderDesc *boxes = pawl_arena_alloc(arena, level->entity_count, sizeof *boxes);
    validator->support_entities = pawl_arena_alloc(arena, level->entity_count, sizeof(uint32_t));
    validator->mesh_bounds = pawl_arena_alloc(arena, level->mesh_count, sizeof(PawlBounds));
    if (!boxes || !validator->support_entities || !validator->mesh_bounds) {
        return pawl_fail_memory(error);
    }
    for (size_t i = 0; i < level->mesh_count; i++) {
        validator->mesh_bounds[i] = pawl_level_mesh_bounds(&level->meshes[i]);
    }
    validator->bounds = pawl_level_bounds(level);
    uint32_t count = 0;
    for (uint32_t i = 0; i < level->entity_count; i++) {
        const PawlEntityDef *def = &level->entities[i];
        if (may_be_stood_on(def, validator->facts[i].kind)) {
            PawlBounds box = swept_box(validator, def, size_of(def, validator->facts[i].kind));
            validator->support_entities[count] = i;
            boxes[count++] =
                (PawlColliderDesc){.shape = pawl_shape_box(glms_vec3_sub(box.max, box.min)),
                                   .centre = pawl_bounds_centre(box)};
        }
    }
    if (count == 0) {
        return true;
    }
    validator->support_statics = pawl_statics_create(boxes, count, arena->allocator, error);
    if (validator->support_statics) {
        validator->supports =
            pawl_physics_create(&(PawlPhysicsDesc){.statics = validator->support_statics,
                                                   .max_colliders = 1,
                                                   .allocator = arena->allocator},
                                error);
    }
    return validator->supports != NULL;
}

/* Puts the colliders that meet the box in `found`. */
static uint32_t find(Validator *validator, const PawlPhysics *physics, PawlBounds box)
{
    box = clamp_box(box);
    uint32_t room = (uint32_t)(validator->level->brush_count + validator->level->entity_count);
    uint32_t count =
        physics ? pawl_physics_overlap(physics, pawl_shape_box(glms_vec3_sub(box.max, box.min)),
                                       pawl_bounds_centre(box), NULL, validator->found, room)
                : 0;
    validator->placement_work += count;
    return count;
}

/* The first terrain that has the point more than `depth` under its top, numbered after the brushes.
 * With a depth of -infinity, the first that is anywhere below. */
static int terrain_around(const PawlLevel *level, PawlVec3 point, float depth)
{
    for (size_t i = 0; i < level->terrain_count; i++) {
        const PawlHeightfield field = pawl_terrain_field(&level->terrains[i]);
        PawlHeightfieldSpot spot = pawl_heightfield_spot(&field, point.x, point.z);
        if (level->terrains[i].layer && spot.is_inside && spot.height - point.y > depth &&
            point.y > field.bounds.min.y - PAWL_HEIGHTFIELD_DEPTH) {
            return (int)(level->brush_count + i);
        }
    }
    return NOT_BURIED;
}

/* The first of `count` found brushes that has the point more than `depth` inside it, or else a
 * terrain. */
static int brush_around(const Validator *validator, uint32_t count, PawlVec3 point, float depth)
{
    for (uint32_t k = 0; k < count; k++) {
        uint32_t index = validator->solid_brushes[validator->found[k].index];
        if (validator->level->brushes[index].layer &&
            -pawl_convex_clearance(&validator->solids[index], point) > depth) {
            return (int)index;
        }
    }
    return terrain_around(validator->level, point, depth);
}

static PawlConvex convex_of(PawlBounds box)
{
    return (PawlConvex){.centre = pawl_bounds_centre(box),
                        .half_extents = glms_vec3_scale(glms_vec3_sub(box.max, box.min), 0.5f)};
}

/* How much of the box is in the `k`th found brush. */
static double volume_in_found(Validator *validator, uint32_t k, PawlBounds box)
{
    const PawlConvex *solid =
        &validator->solids[validator->solid_brushes[validator->found[k].index]];
    const PawlConvex probe = convex_of(box);
    validator->placement_work += (size_t)CUTTING_WORK * solid->plane_count;
    return pawl_shared_volume(&probe, solid);
}

/* The brush at the box's centre, if brushes hold its corners too and are enough to fill it. */
static int burying_brush(Validator *validator, PawlBounds box)
{
    const float seam = -1e-3f;
    uint32_t count = find(validator, validator->physics, box);
    int middle = brush_around(validator, count, pawl_bounds_centre(box), seam);
    for (int corner = 0; corner < 8 && middle != NOT_BURIED; corner++) {
        PawlVec3 point =
            pawl_vec3(corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                      corner & 4 ? box.max.z : box.min.z);
        middle = brush_around(validator, count, point, seam) == NOT_BURIED ? NOT_BURIED : middle;
    }
    if (middle >= (int)validator->level->brush_count) {
        return middle;
    }
    double filled = 0;
    for (uint32_t k = 0; k < count && middle != NOT_BURIED; k++) {
        filled += volume_in_found(validator, k, box);
    }
    PawlVec3 sides = glms_vec3_sub(box.max, box.min);
    return filled >= 0.99 * sides.x * sides.y * sides.z ? middle : NOT_BURIED;
}

static bool has_floor(Validator *validator, PawlVec3 point)
{
    PawlBounds below = cube(point, stance);
    below.min.y = -PAWL_MAX_COORDINATE;
    below.max.y = point.y;
    uint32_t count = find(validator, validator->physics, below);
    for (uint32_t k = 0; k < count; k++) {
        if (volume_in_found(validator, k, below) > 0) {
            return true;
        }
    }
    validator->placement_work += validator->level->mesh_count / CUTTING_WORK;
    for (size_t i = 0; i < validator->level->mesh_count; i++) {
        if (pawl_bounds_overlap(below, validator->mesh_bounds[i])) {
            return true;
        }
    }
    return terrain_around(validator->level, point, -INFINITY) != NOT_BURIED ||
           find(validator, validator->supports, below);
}

static bool holds_point(Validator *validator, const PawlEntityDef *def, const PawlKind *kind,
                        PawlVec3 point)
{
    if (!def->brush_count) {
        const PawlConvex box = {def->at, glms_vec3_scale(size_of(def, kind), 0.5f)};
        return pawl_convex_clearance(&box, point) < -skin;
    }
    validator->placement_work += def->brush_count;
    for (const PawlBrush *brush = def->brushes; brush < def->brushes + def->brush_count; brush++) {
        if (!brush->solid ||
            2 * glms_vec3_distance(brush->at, point) > glms_vec3_norm(brush->size)) {
            continue;
        }
        PawlBrushSolid solid;
        validator->placement_work += (size_t)CUTTING_WORK * (PAWL_BOX_SIDES + brush->plane_count);
        if (pawl_brush_solid(brush, &solid) &&
            pawl_convex_clearance(&solid.convex, point) < -skin) {
            return true;
        }
    }
    return false;
}

static bool starts_where_drawn(const PawlEntityDef *mover)
{
    const PawlValue *properties = &mover->properties;
    return !pawl_value_member(properties, "phase") && !pawl_value_member(properties, "path") &&
           pawl_value_bool(properties, "startsOpen", false) ==
               pawl_value_bool(properties, "held", false);
}

/* A door or lift that starts around the point, or NULL. */
static const PawlEntityDef *mover_around(Validator *validator, PawlVec3 point)
{
    uint32_t count = find(validator, validator->supports, cube(point, skin));
    for (uint32_t k = 0; k < count; k++) {
        uint32_t index = validator->support_entities[validator->found[k].index];
        const PawlEntityDef *def = &validator->level->entities[index];
        const PawlKind *kind = validator->facts[index].kind;
        if (kind->spawn == pawl_door_kind.spawn && starts_where_drawn(def) &&
            holds_point(validator, def, kind, point)) {
            return def;
        }
    }
    return NULL;
}

/* Bodies are tested at the waist, since one that is only a little inside a brush is pushed out. */
static PawlVec3 waist_at(const PawlCheck *check, PawlVec3 feet)
{
    float height = size_of(check->def, check->kind).y;
    return pawl_vec3(feet.x, feet.y + (height > 0 ? height / 2 : waist), feet.z);
}

static bool check_floor(Validator *validator, PawlCheck *check, const char *property,
                        const char *subject, PawlVec3 feet)
{
    PawlVec3 middle = waist_at(check, feet);
    int brush = burying_brush(validator, cube(middle, skin));
    if (brush != NOT_BURIED) {
        pawl_check_report(check, property, PAWL_WARNING, "%s is buried in %s", subject,
                          pawl_brush_name(validator->level, (size_t)brush).text);
        return false;
    }
    if (!has_floor(validator, middle)) {
        pawl_check_report(check, property, PAWL_WARNING,
                          "%s is outside the level: there is no floor below it", subject);
        return false;
    }
    return true;
}

static void check_body(Validator *validator, PawlCheck *check)
{
    const PawlEntityDef *def = check->def;
    const PawlEntityDef *mover = check_floor(validator, check, "at", "it", def->at)
                                     ? mover_around(validator, waist_at(check, def->at))
                                     : NULL;
    if (mover && validator->level->map_entity_count) {
        pawl_check_report(check, "at", PAWL_WARNING, "it is buried in the %s at line %u",
                          mover->type, mover->line);
    } else if (mover) {
        pawl_check_report(check, "at", PAWL_WARNING, "it is buried in the %s at entities[%td]",
                          mover->type, mover - validator->level->entities);
    }
    for (const PawlProperty *property = check->kind->properties; property && property->name;
         property++) {
        uint32_t count = property->type == PAWL_PROPERTY_POINTS
                             ? pawl_value_count(&def->properties, property->name)
                             : 0;
        for (uint32_t i = 0; i < count && validator->placement_work <= MOST_WORK; i++) {
            char path[64];
            pawl_format(path, sizeof path, "%s[%u]", property->name, i);
            const PawlValue *point = pawl_value_item(&def->properties, property->name, i);
            check_floor(validator, check, path, path, pawl_value_vec3(point, NULL, def->at));
        }
    }
}

/* The distance from the box to the bounds of the level. */
static float distance_outside(const Validator *validator, PawlBounds box)
{
    PawlVec3 gaps = glms_vec3_maxv(glms_vec3_sub(validator->bounds.min, box.max),
                                   glms_vec3_sub(box.min, validator->bounds.max));
    return glms_vec3_norm(glms_vec3_maxv(gaps, glms_vec3_zero()));
}

static bool is_outside(Validator *validator, const PawlCheck *check, PawlBounds box)
{
    const PawlKind *kind = check->kind;
    PawlBounds near = {
        glms_vec3_sub(box.min, pawl_vec3(leap, headroom, leap)),
        glms_vec3_add(box.max, pawl_vec3(leap, kind->inert ? leap : long_fall, leap))};
    if (pawl_bounds_overlap(near, validator->bounds)) {
        return false;
    }
    /* Movers can take the player beyond the brushes. */
    uint32_t itself = may_be_stood_on(check->def, kind);
    return find(validator, validator->supports, near) <= itself;
}

static void check_box(Validator *validator, PawlCheck *check)
{
    const PawlKind *kind = check->kind;
    PawlVec3 size = size_of(check->def, kind);
    bool only_a_link = check->is_target && !kind->inert && !may_be_stood_on(check->def, kind);
    bool is_drawn_there = check->def->brush_count && validator->level->lenient;
    if (only_a_link || is_drawn_there || (!kind->visible && glms_vec3_max(size) == 0)) {
        return;
    }
    if (check->def->yaw != 0 && !check->def->brush_count) {
        size.x = size.z = pawl_max(size.x, size.z); /* it may be drawn turned */
    }
    PawlBounds box = swept_box(validator, check->def, size);
    int brush = burying_brush(validator, box);
    if (brush != NOT_BURIED) {
        pawl_check_report(check, "at", PAWL_WARNING, "it is buried in %s",
                          pawl_brush_name(validator->level, (size_t)brush).text);
    } else if (is_outside(validator, check, box)) {
        pawl_check_report(check, "at", PAWL_WARNING, "it is %.3g m outside the level",
                          distance_outside(validator, box));
    }
}

/* False once the limit on work is passed. It warns of that once. */
static bool has_work_left(Validator *validator)
{
    if (validator->placement_work > MOST_WORK && validator->placement_work != SIZE_MAX) {
        pawl_issues_add(validator->issues, PAWL_WARNING, "$.brushes",
                        "too many brushes overlap: the search for buried things stopped");
        validator->placement_work = SIZE_MAX;
    }
    return validator->placement_work <= MOST_WORK &&
           (validator->level->brush_count > 0 || has_ground(validator->level));
}

void pawl_check_entity_placement(Validator *validator, PawlCheck *check)
{
    if (!has_work_left(validator)) {
        return;
    }
    PawlVec3 at = check->def->at;
    int brush =
        check->kind->must_be_reachable
            ? brush_around(validator, find(validator, validator->physics, cube(at, skin)), at, skin)
            : NOT_BURIED;
    if (brush != NOT_BURIED) {
        pawl_check_report(check, "at", validator->level->lenient ? PAWL_WARNING : PAWL_ERROR,
                          "it is buried in %s",
                          pawl_brush_name(validator->level, (size_t)brush).text);
    } else if (is_placed_by_feet(check->kind)) {
        check_body(validator, check);
    } else {
        check_box(validator, check);
    }
}

static bool stops_light(const PawlLevel *level, size_t index)
{
    if (index >= level->brush_count) {
        return level->terrains[index - level->brush_count].casts_shadow;
    }
    const PawlBrush *brush = &level->brushes[index];
    PawlLevelMaterialType type = level->materials[brush->material].type;
    return brush->casts_shadow && !brush->unseen && type != PAWL_LEVEL_MATERIAL_FENCE &&
           type != PAWL_LEVEL_MATERIAL_LIQUID;
}

void pawl_check_light_placement(Validator *validator, size_t index)
{
    const PawlLevelLight *light = &validator->level->lights[index];
    if (light->type == PAWL_LEVEL_LIGHT_DIRECTIONAL || !has_work_left(validator)) {
        return;
    }
    PawlBounds box = cube(light->at, skin);
    int brush = burying_brush(validator, box);
    float distance = distance_outside(validator, box);
    if (brush != NOT_BURIED && light->casts_shadow &&
        stops_light(validator->level, (size_t)brush)) {
        set_group(pawl_issues_add(validator->issues, PAWL_WARNING,
                                  pawl_item_path("lights", index, ".at").text,
                                  "the light is buried in %s, which shades all of it",
                                  pawl_brush_name(validator->level, (size_t)brush).text),
                  "buried lights");
    } else if (light->range > 0 && distance > light->range) {
        pawl_issues_add(
            validator->issues, PAWL_WARNING, pawl_item_path("lights", index, ".at").text,
            "the light is %.3g m outside the level, and its range is %g m", distance, light->range);
    }
}
