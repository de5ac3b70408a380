/* Making and destroying a set of statics. */
#include "statics.h"

#include <pawl/core/hash.h>

enum { MAX_STATICS = 1 << 22 };

static bool needs_hull(const PawlColliderDesc *desc)
{
    return desc->shape.kind == PAWL_SHAPE_CONVEX && (desc->plane_count > 0 || desc->is_clip);
}

/* Returns what is wrong, or NULL. */
static const char *copy_collider(PawlStatics *statics, ColliderRow *row,
                                 const PawlColliderDesc *desc, uint32_t *hull_count)
{
    if (is_compound(desc->shape.kind)) {
        return "it cannot be a compound; give its parts as statics";
    }
    row->generation = PAWL_STATIC_GENERATION;
    const char *fault = pawl_collider_row_fill(row, desc, NULL);
    if (fault || row->role != PAWL_ROLE_SOLID) {
        return fault ? fault : "it must be solid; add a trigger with pawl_collider_add";
    }
    if (has_triangles(row->kind)) {
        row->content = statics->surface_count - 1;
    }
    if (!needs_hull(desc)) {
        row->kind = row->kind == PAWL_SHAPE_CONVEX ? PAWL_SHAPE_BOX : row->kind;
        return NULL;
    }
    row->content = (*hull_count)++;
    const PawlConvex convex = {
        .half_extents = row->half_extents,
        .planes = desc->planes,
        .plane_count = desc->plane_count,
    };
    return pawl_hull_build(&statics->hulls[row->content], &convex, desc->is_clip,
                           &statics->hull_memory);
}

/* Fills in the place and size of a description from its triangles. */
static bool copy_surface(PawlStatics *statics, PawlColliderDesc *desc, PawlError *fault)
{
    Surface *surface = &statics->surfaces[statics->surface_count++];
    if (!pawl_surface_build(surface, desc, &statics->hull_memory, fault)) {
        return false;
    }
    desc->centre = vec_to(0.5f * (surface->bounds.low + surface->bounds.high));
    desc->shape.half_extents = vec_to(0.5f * (surface->bounds.high - surface->bounds.low));
    return true;
}

static bool copy_colliders(PawlStatics *statics, const PawlColliderDesc *descs, PawlError *error)
{
    uint32_t hull_count = 0;
    uint32_t surface_count = 0;
    for (uint32_t i = 0; i < statics->count; i++) {
        hull_count += needs_hull(&descs[i]);
        surface_count += has_triangles(descs[i].shape.kind);
    }
    if (surface_count) {
        statics->surfaces = pawl_arena_alloc(&statics->hull_memory, surface_count, sizeof(Surface));
    }
    statics->colliders = pawl_alloc(statics->allocator, statics->count, sizeof(ColliderRow));
    statics->hulls =
        hull_count ? pawl_arena_alloc(&statics->hull_memory, hull_count, sizeof(Hull)) : NULL;
    if (!statics->colliders || statics->hull_memory.failed) {
        return pawl_fail_memory(error);
    }
    statics->common_mask = PAWL_ALL_LAYERS;
    hull_count = 0;
    for (uint32_t i = 0; i < statics->count; i++) {
        PawlColliderDesc desc = descs[i];
        PawlError cause;
        const char *fault =
            has_triangles(desc.shape.kind) && !copy_surface(statics, &desc, &cause)
                ? cause.message
                : copy_collider(statics, &statics->colliders[i], &desc, &hull_count);
        if (statics->hull_memory.failed) {
            return pawl_fail_memory(error);
        }
        if (fault) {
            return pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "static collider %u: %s", i, fault);
        }
        statics->all_layers |= statics->colliders[i].layer;
        statics->common_mask &= statics->colliders[i].mask;
    }
    statics->hash = pawl_hash(statics->colliders, statics->count * sizeof(ColliderRow), 0);
    for (uint32_t i = 0; i < hull_count; i++) {
        statics->hash = pawl_hull_hash(&statics->hulls[i], statics->hash);
    }
    for (uint32_t i = 0; i < surface_count; i++) {
        statics->hash = pawl_surface_hash(&statics->surfaces[i], statics->hash);
    }
    return true;
}

/* False if memory runs out. */
static bool index_surfaces(PawlStatics *statics)
{
    if (statics->surface_count == 0) {
        return true;
    }
    PawlArena *arena = &statics->hull_memory;
    TreeItem *items = pawl_arena_alloc(arena, statics->surface_count, sizeof *items);
    statics->surface_nodes =
        pawl_arena_alloc(arena, tree_nodes_for(statics->surface_count), sizeof(Node));
    if (arena->failed) {
        return false;
    }
    for (uint32_t i = 0; i < statics->count; i++) {
        const ColliderRow *row = &statics->colliders[i];
        if (has_triangles(row->kind)) {
            items[row->content] =
                (TreeItem){box_padded(surface_of(statics, row)->bounds), i, row->layer};
        }
    }
    uint32_t node_count = 0;
    pawl_tree_build(statics->surface_nodes, &node_count, items, statics->surface_count);
    return true;
}

/* False if memory runs out. */
static bool list_faces(PawlStatics *statics)
{
    for (uint32_t i = 0; i < statics->count; i++) {
        const ColliderRow *row = &statics->colliders[i];
        if (has_triangles(row->kind)) {
            continue;
        }
        if (!is_box(row->kind) && !statics->faces) {
            statics->faces = pawl_arena_alloc(&statics->hull_memory, statics->count, sizeof(Faces));
            if (!statics->faces) {
                return false;
            }
        }
        if (statics->hulls && has_hulls(row->kind) && !statics->hulls[row->content].is_clip) {
            const Hull *hull = &statics->hulls[row->content];
            statics->faces[i] = (Faces){hull->planes, row->centre, hull->face_groups};
        }
    }
    return true;
}

PawlStatics *pawl_statics_create(const PawlColliderDesc *descs, uint32_t count,
                                 const PawlAllocator *allocator, PawlError *error)
{
    PAWL_STANDARD_FLOATS;
    if (count > MAX_STATICS) {
        pawl_fail(error, PAWL_CAUSE_CONTENT, NULL, "%u static colliders are past the limit of %d",
                  count, MAX_STATICS);
        return NULL;
    }
    PawlStatics *statics = pawl_alloc(allocator, 1, sizeof *statics);
    if (!statics) {
        pawl_fail_memory(error);
        return NULL;
    }
    statics->allocator = statics->hull_memory.allocator = allocator;
    statics->count = count;

    bool built =
        copy_colliders(statics, descs, error) &&
        ((list_faces(statics) && index_surfaces(statics) && pawl_statics_build_grid(statics)) ||
         pawl_fail_memory(error));
    if (!built) {
        pawl_statics_destroy(statics);
        return NULL;
    }
    return statics;
}

void pawl_statics_destroy(PawlStatics *statics)
{
    if (statics) {
        pawl_arena_free(&statics->hull_memory);
        pawl_free(statics->allocator, statics->node_memory);
        pawl_free(statics->allocator, statics->cells);
        pawl_free(statics->allocator, statics->colliders);
        pawl_free(statics->allocator, statics);
    }
}

uint32_t pawl_statics_count(const PawlStatics *statics)
{
    return statics->count;
}
