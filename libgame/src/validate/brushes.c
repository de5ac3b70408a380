/* Checks of each brush, the level's and its entities', and of pairs that overlap. */
#include "level/ground.h"
#include "validator.h"

#include <pawl/core/text.h>
#include <pawl/physics/query.h>

#include <math.h>
#include <string.h>

enum { MOST_OVERLAPS = 1000, MOST_PAIRS_TRIED = 4000000, MOST_MATERIAL_HINTS = 100 };

bool pawl_prepare_brushes(Validator *validator, PawlArena *arena, PawlError *error)
{
    const PawlLevel *level = validator->level;
    validator->solids = pawl_arena_alloc(arena, level->brush_count, sizeof(PawlConvex));
    validator->solid_brushes = pawl_arena_alloc(arena, level->brush_count, sizeof(uint32_t));
    PawlColliderDesc *boxes = pawl_arena_alloc(arena, level->brush_count, sizeof *boxes);
    uint32_t count = 0;
    for (uint32_t i = 0; i < level->brush_count && !arena->failed; i++) {
        PawlConvex *solid = &validator->solids[i];
        if (pawl_brush_keep_convex(&level->brushes[i], arena, solid) && level->brushes[i].solid) {
            validator->solid_brushes[count] = i;
            boxes[count++] = (PawlColliderDesc){.shape = {PAWL_SHAPE_BOX, solid->half_extents},
                                                .centre = solid->centre};
        }
    }
    if (arena->failed) {
        return pawl_fail_memory(error);
    }
    validator->brush_statics = pawl_statics_create(boxes, count, arena->allocator, error);
    if (validator->brush_statics) {
        validator->physics =
            pawl_physics_create(&(PawlPhysicsDesc){.statics = validator->brush_statics,
                                                   .max_colliders = 1,
                                                   .allocator = arena->allocator},
                                error);
    }
    return validator->physics != NULL;
}

IssuePath pawl_brush_name(const PawlLevel *level, size_t index)
{
    IssuePath name;
    if (index >= level->brush_count) {
        pawl_format(name.text, sizeof name.text, "terrains[%zu]", index - level->brush_count);
    } else if (level->storage->is_map && level->brushes[index].line) {
        pawl_format(name.text, sizeof name.text, "the brush at line %u",
                    level->brushes[index].line);
    } else {
        pawl_format(name.text, sizeof name.text, "brushes[%zu]", index);
    }
    return name;
}

void pawl_warn_of_material(const Validator *validator, const char *path, const char *name)
{
    const PawlLevel *level = validator->level;
    if (level->lenient || strcmp(name, "default") == 0) {
        return;
    }
    PawlNearMiss miss = {.typed = name};
    for (size_t i = 0;
         validator->issues->warnings < MOST_MATERIAL_HINTS && i < level->material_count; i++) {
        if (level->materials[i].defined) {
            pawl_near_miss_offer(&miss, level->materials[i].name);
        }
    }
    pawl_issues_add(validator->issues, PAWL_WARNING, path, "no material is named \"%s\"%s", name,
                    miss.hint);
}

/* Where a brush is in the document. */
typedef struct BrushPlace {
    const char *list;
    size_t index;
} BrushPlace;

static IssuePath path_of(BrushPlace place, const char *rest)
{
    return pawl_item_path(place.list, place.index, rest);
}

static void check_materials(const Validator *validator, const PawlBrush *brush, BrushPlace place)
{
    const PawlLevelMaterial *materials = validator->level->materials;
    if (!materials[brush->material].defined) {
        pawl_warn_of_material(validator, path_of(place, ".material").text,
                              materials[brush->material].name);
    }
    for (uint32_t side = 0; brush->faces && side < PAWL_BOX_SIDES + brush->plane_count; side++) {
        uint32_t index = brush->faces[side].material;
        if (index == brush->material || materials[index].defined) {
            continue;
        }
        char key[40];
        if (side < PAWL_BOX_SIDES) {
            pawl_format(key, sizeof key, ".sides.%s.material", pawl_box_side_names[side]);
        } else {
            pawl_format(key, sizeof key, ".planes[%u].material", side - PAWL_BOX_SIDES);
        }
        pawl_warn_of_material(validator, path_of(place, key).text, materials[index].name);
    }
}

static void check_keys(const PawlBrush *brush, BrushPlace place, PawlIssues *issues)
{
    if (brush->solid ? brush->layer == 0 : brush->layer > 1) {
        pawl_issues_add(issues, PAWL_WARNING, path_of(place, ".layer").text, "%s",
                        brush->solid ? "a layer is a bit value, so nothing collides with layer 0"
                                     : "layer has no effect on a brush that is not solid");
    }
    if (brush->passes_shots && !brush->solid) {
        pawl_issues_add(issues, PAWL_WARNING, path_of(place, ".passesShots").text,
                        "passesShots has no effect on a brush that is not solid");
    }
    if (fabsf(brush->yaw) > 2 * PAWL_PI + 0.02f) {
        pawl_issues_add(issues, PAWL_WARNING, path_of(place, ".yaw").text, YAW_LOOKS_LIKE_DEGREES,
                        brush->yaw, brush->yaw * PAWL_PI / 180);
    }
}

static void check_slope(const PawlBrush *brush, BrushPlace place, PawlIssues *issues)
{
    PawlBrushSolid wedge;
    if (!pawl_brush_solid(&(PawlBrush){.size = brush->size, .ramp = brush->ramp}, &wedge) ||
        !wedge.convex.plane_count) {
        return;
    }
    PawlVec3 normal = wedge.planes[0].normal;
    float slope = fabsf(normal.x + normal.z) / normal.y;
    if (slope > 1.732f || slope < 0.02f - 1e-8f) {
        pawl_issues_add(issues, PAWL_WARNING, path_of(place, ".ramp").text,
                        "the ramp's slope of %.3g is %s", slope,
                        slope > 1 ? "over 60 degrees, too steep to walk up"
                                  : "so slight that it is nearly flat");
    }
}

static void check_brush(const Validator *validator, const PawlBrush *brush, BrushPlace place,
                        bool has_volume)
{
    PawlIssues *issues = validator->issues;
    PawlSeverity severity = validator->level->lenient ? PAWL_WARNING : PAWL_ERROR;
    if (!(glms_vec3_min(brush->size) > 0)) {
        pawl_issues_add(issues, severity, path_of(place, ".size").text,
                        "every side must be above 0, but the size is %g x %g x %g", brush->size.x,
                        brush->size.y, brush->size.z);
    } else if (!has_volume) {
        pawl_issues_add(issues, severity, path_of(place, ".planes").text, "%s",
                        brush->plane_count >= PAWL_MAX_CONVEX_PLANES - PAWL_BOX_SIDES
                            ? "it has too many planes to be turned or fitted to its box"
                            : "nothing is left of the brush: it keeps what is behind each plane, "
                              "measured from its centre");
    } else {
        check_materials(validator, brush, place);
        check_keys(brush, place, issues);
        check_slope(brush, place, issues);
    }
}

double pawl_shared_volume(const PawlConvex *a, const PawlConvex *b)
{
    PawlPlane planes[PAWL_MAX_CONVEX_PLANES];
    PawlConvex shared = {.planes = planes};
    double volume = 1;
    for (int axis = 0; axis < 3; axis++) {
        double offset = (double)b->centre.raw[axis] - a->centre.raw[axis];
        double half = a->half_extents.raw[axis];
        double low = offset - b->half_extents.raw[axis];
        double high = offset + b->half_extents.raw[axis];
        low = low > -half ? low : -half;
        high = high < half ? high : half;
        volume *= high > low ? high - low : 0;
        shared.centre.raw[axis] = (float)(a->centre.raw[axis] + (low + high) / 2);
        shared.half_extents.raw[axis] = (float)((high - low) / 2);
    }
    for (uint32_t i = 0; volume > 0 && i < a->plane_count + b->plane_count &&
                         shared.plane_count < PAWL_COUNT(planes);
         i++) {
        const PawlConvex *owner = i < a->plane_count ? a : b;
        PawlPlane plane = owner->planes[i < a->plane_count ? i : i - a->plane_count];
        plane.distance -= glms_vec3_dot(plane.normal, glms_vec3_sub(shared.centre, owner->centre));
        float reach = glms_vec3_dot(glms_vec3_abs(plane.normal), shared.half_extents);
        volume = plane.distance <= -reach ? 0 : volume;
        if (plane.distance < reach) {
            planes[shared.plane_count++] = plane;
        }
    }
    if (volume == 0 || shared.plane_count == 0) {
        return volume;
    }
    PawlPolyhedron shape;
    return pawl_polyhedron_build(&shape, &shared) ? pawl_polyhedron_volume(&shape) : 0;
}

static void check_overlaps(const Validator *validator)
{
    const double least = 0.05 - 1e-6; /* the files' decimals are held as floats */
    size_t overlaps = 0;
    size_t tried = 0;
    for (uint32_t i = 0; i < pawl_statics_count(validator->brush_statics); i++) {
        uint32_t first = validator->solid_brushes[i];
        const PawlConvex *solid = &validator->solids[first];
        uint32_t count = pawl_shared_volume(solid, solid) < least
                             ? 0
                             : pawl_physics_overlap(
                                   validator->physics,
                                   (PawlShape){PAWL_SHAPE_BOX, solid->half_extents}, solid->centre,
                                   NULL, validator->found, (uint32_t)validator->level->brush_count);
        for (uint32_t k = 0; k < count; k++) {
            uint32_t second = validator->solid_brushes[validator->found[k].index];
            const PawlConvex *other = &validator->solids[second];
            double volume = second > first ? pawl_shared_volume(solid, other) : 0;
            tried += 1 + CUTTING_WORK * (size_t)(solid->plane_count + other->plane_count);
            if ((volume >= least && ++overlaps > MOST_OVERLAPS) || tried > MOST_PAIRS_TRIED) {
                pawl_issues_add(
                    validator->issues, PAWL_WARNING, "$.brushes",
                    "too many brushes overlap: the search stopped, and lists at most %d pairs",
                    MOST_OVERLAPS);
                return;
            }
            if (volume >= least) {
                set_group(pawl_issues_add(validator->issues, PAWL_WARNING,
                                          pawl_item_path("brushes", first, "").text,
                                          "overlaps brushes[%u] by %.3g cubic metres", second,
                                          volume),
                          "brush overlaps");
            }
        }
    }
}

static void check_named_material(const Validator *validator, BrushPlace place, const char *key,
                                 const char *name)
{
    if (!pawl_names_find(&validator->materials, name)) {
        pawl_warn_of_material(validator, path_of(place, key).text, name);
    }
}

static void check_ground(const Validator *validator)
{
    const PawlLevel *level = validator->level;
    for (size_t i = 0; i < level->terrain_count; i++) {
        const PawlTerrain *terrain = &level->terrains[i];
        const BrushPlace place = {"terrains", i};
        check_named_material(validator, place, ".material", terrain->material);
        for (uint32_t k = 0; k < terrain->cover_count; k++) {
            char key[40];
            pawl_format(key, sizeof key, ".covers[%u].material", k);
            check_named_material(validator, place, key, terrain->covers[k].material);
        }
        check_keys(&(PawlBrush){.solid = true, .layer = terrain->layer}, place, validator->issues);
    }
    for (size_t i = 0; i < level->mesh_count; i++) {
        const PawlLevelMesh *mesh = &level->meshes[i];
        const BrushPlace place = {"meshes", i};
        check_named_material(validator, place, ".material", mesh->material);
        check_keys(&(PawlBrush){.solid = true, .layer = mesh->layer, .yaw = mesh->yaw}, place,
                   validator->issues);
    }
}

void pawl_check_brushes(const Validator *validator)
{
    const PawlLevel *level = validator->level;
    check_ground(validator);
    if (level->brush_count == 0 && !has_ground(level) &&
        pawl_kinds_players_walk(validator->kinds)) {
        pawl_issues_add(validator->issues, PAWL_ERROR, "$.brushes",
                        "there are no brushes to stand on");
    }
    for (size_t i = 0; i < level->brush_count; i++) {
        check_brush(validator, &level->brushes[i], (BrushPlace){"brushes", i},
                    validator->solids[i].half_extents.x > 0);
    }
    for (size_t i = 0; i < level->entity_count; i++) {
        const PawlEntityDef *def = &level->entities[i];
        for (uint32_t k = 0; k < def->brush_count; k++) {
            char list[48];
            pawl_format(list, sizeof list, "entities[%zu].brushes", i);
            PawlBrushSolid solid;
            check_brush(validator, &def->brushes[k], (BrushPlace){list, k},
                        pawl_brush_solid(&def->brushes[k], &solid));
        }
    }
    /* In an editor, brushes are pushed into each other on purpose. */
    if (!level->lenient) {
        check_overlaps(validator);
    }
}
