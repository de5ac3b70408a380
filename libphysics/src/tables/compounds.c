#include "compounds.h"
#include "rows.h"

#include <pawl/core/hash.h>

enum { MAX_PARTS = 1 << 22 };

static const char *build_part(Hull *hull, const PawlCompoundPart *part, PawlVec3 pivot,
                              PawlArena *arena)
{
    PawlConvex convex = part->convex;
    convex.centre = glms_vec3_sub(convex.centre, pivot);
    const char *fault = pawl_shape_fault((PawlShape){PAWL_SHAPE_BOX, convex.half_extents});
    Vec reach = vec_abs(vec_from(convex.centre)) + vec_from(convex.half_extents);
    if (!fault && !vec_is_within(reach, 0.5f * MAX_DISTANCE)) {
        fault = "it must be within 500,000 m of the pivot";
    }
    return fault ? fault : pawl_hull_build(hull, &convex, part->is_clip, arena);
}

static void measure(Compound *compound)
{
    Vec half = VEC_ZERO;
    float radius = 0;
    for (const Hull *hull = compound->hulls; hull < compound->hulls + compound->hull_count;
         hull++) {
        Vec reach = vec_abs(hull->centre) + hull->half;
        half = vec_max(half, reach);
        radius = pawl_max(radius, vec_length(vec_flat(reach)));
    }
    compound->half_extents = vec_to(half);
    compound->turning_half_extents = pawl_vec3(radius, half[Y], radius);
}

static bool add_compound(PawlCompounds *compounds, const PawlCompoundDesc *desc, PawlError *error)
{
    uint32_t index = compounds->count++;
    if (desc->part_count == 0 || desc->part_count > PAWL_MAX_COMPOUND_PARTS || !desc->parts) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "compound %u: it must have from 1 to %d parts", index,
                         PAWL_MAX_COMPOUND_PARTS);
    }
    compounds->max_placed_parts += desc->part_count;
    if (compounds->max_placed_parts > MAX_PARTS) {
        return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL,
                         "compound %u: the parts of all compounds are past the limit of %d", index,
                         MAX_PARTS - PAWL_MAX_COMPOUND_PARTS);
    }
    Hull *hulls = pawl_arena_alloc(&compounds->arena, desc->part_count, sizeof *hulls);
    if (!hulls) {
        return pawl_fail_memory(error);
    }
    compounds->hash = pawl_hash(&desc->part_count, sizeof desc->part_count, compounds->hash);
    for (uint32_t i = 0; i < desc->part_count; i++) {
        const char *fault = build_part(&hulls[i], &desc->parts[i], desc->pivot, &compounds->arena);
        if (fault) {
            return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "compound %u, part %u: %s", index, i,
                             fault);
        }
        if (compounds->arena.failed) {
            return pawl_fail_memory(error);
        }
        compounds->hash = pawl_hull_hash(&hulls[i], compounds->hash);
    }
    compounds->items[index] = (Compound){.hulls = hulls, .hull_count = desc->part_count};
    measure(&compounds->items[index]);
    return true;
}

PawlCompounds *pawl_compounds_create(const PawlCompoundDesc *descs, uint32_t count,
                                     const PawlAllocator *allocator, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    PawlCompounds *compounds = pawl_alloc(allocator, 1, sizeof *compounds);
    if (!compounds) {
        pawl_fail_memory(error);
        return NULL;
    }
    compounds->arena.allocator = allocator;
    compounds->max_placed_parts = PAWL_MAX_COMPOUND_PARTS;
    compounds->items = pawl_arena_alloc(&compounds->arena, count, sizeof(Compound));
    bool built = compounds->items || pawl_fail_memory(error);
    for (uint32_t i = 0; built && i < count; i++) {
        built = add_compound(compounds, &descs[i], error);
    }
    if (!built) {
        pawl_compounds_destroy(compounds);
        return NULL;
    }
    return compounds;
}

void pawl_compounds_destroy(PawlCompounds *compounds)
{
    if (compounds) {
        const PawlAllocator *allocator = compounds->arena.allocator;
        pawl_arena_free(&compounds->arena);
        pawl_free(allocator, compounds);
    }
}
