#include "overlay.h"

#include "approach.h"
#include "bake.h"

#include <stdalign.h>
#include <string.h>

enum {
    /* A crate on its own makes about 12 areas, and one with rounded corners three times that. */
    AREAS_PER_OBSTACLE = 24,
    JOINTS_PER_AREA = 3,
    MOST_ADDED_AREAS = 500000,
    WORKING_ROOM_PER_OBSTACLE = 2048,
    SLACK = 1 << 16,
};

/* Fixed room that is handed out in order and taken back all at once. */
typedef struct Buffer {
    char *bytes;
    size_t size, used;
} Buffer;

typedef struct Layer {
    Buffer buffer; /* holds the mesh */
    bool stale;
} Layer;

struct Overlay {
    const PawlNav *baked;
    PawlArena arena;
    PawlNav nav;
    Layer *layers; /* one for each mesh */
    MeshSize limit;
    Buffer working;
    PawlNavigator *navigator;
    Waits waits;

    NavObstacle *obstacles;
    PawlBrush *brushes; /* the same, as the bake takes them */
    bool *unsteady;
    uint32_t count;
    bool overflowed;
};

static void *buffer_allocate(void *user, size_t size)
{
    Buffer *buffer = user;
    size_t start = (buffer->used + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (start > buffer->size || size > buffer->size - start) {
        return NULL;
    }
    buffer->used = start + size;
    return buffer->bytes + start;
}

static void buffer_release(void *user, void *memory)
{
    (void)user;
    (void)memory;
}

static PawlAllocator emptied(Buffer *buffer)
{
    buffer->used = 0;
    return (PawlAllocator){buffer_allocate, buffer_release, buffer};
}

/* Not from the arena, so that pages that are never used are never touched. */
static bool make_buffer(Overlay *overlay, Buffer *buffer, size_t size)
{
    *buffer = (Buffer){pawl_alloc(overlay->arena.allocator, size + SLACK, 1), size + SLACK};
    return buffer->bytes != NULL;
}

static size_t tree_bytes(size_t items)
{
    return items * sizeof(TreeNode) / (TREE_FAN - 1);
}

static bool make_buffers(Overlay *overlay, uint32_t expected)
{
    size_t areas = overlay->limit.areas;
    size_t joints = overlay->limit.joints;
    size_t blocks = 0;
    size_t solids = 0;
    bool made = true;
    for (uint32_t i = 0; i < overlay->nav.mesh_count; i++) {
        const Sources *sources = overlay->baked->meshes[i].sources;
        size_t own_solids = sources->blocks[sources->block_count].first_solid;
        blocks = sources->block_count;
        solids = own_solids > solids ? own_solids : solids;
        made = made && make_buffer(overlay, &overlay->layers[i].buffer,
                                   areas * (sizeof(Area) + sizeof(uint32_t)) + tree_bytes(areas) +
                                       joints * 2 * sizeof(Portal));
    }
    /* An array that doubles as it grows takes up to four times its size. */
    return made &&
           make_buffer(overlay, &overlay->working,
                       blocks * (sizeof(Block) + sizeof(Box)) + tree_bytes(blocks) +
                           4 * solids * sizeof(Solid) +
                           areas * (sizeof(Patch) + sizeof(Box) + 2 * sizeof(uint32_t) + 1) +
                           joints * (sizeof(Joint) + 2 * sizeof(uint32_t)) +
                           (size_t)expected * WORKING_ROOM_PER_OBSTACLE);
}

static bool furnish(Overlay *overlay, uint32_t capacity, uint32_t expected)
{
    const PawlNav *baked = overlay->baked;
    PawlArena *arena = &overlay->arena;
    uint64_t wanted = (uint64_t)expected * AREAS_PER_OBSTACLE;
    uint32_t added = wanted < MOST_ADDED_AREAS ? (uint32_t)wanted : MOST_ADDED_AREAS;
    overlay->limit = pawl_nav_largest(baked);
    overlay->limit.areas += added;
    overlay->limit.joints += added * JOINTS_PER_AREA;
    overlay->nav = *baked;
    overlay->nav.meshes = pawl_arena_alloc(arena, baked->mesh_count, sizeof(Mesh));
    overlay->layers = pawl_arena_alloc(arena, baked->mesh_count, sizeof(Layer));
    overlay->obstacles = pawl_arena_alloc(arena, capacity, sizeof(NavObstacle));
    overlay->brushes = pawl_arena_alloc(arena, capacity, sizeof(PawlBrush));
    overlay->unsteady = pawl_arena_alloc(arena, capacity, sizeof(bool));
    overlay->waits.queue = pawl_arena_alloc(arena, overlay->limit.areas, sizeof(uint32_t));
    overlay->waits.queued = pawl_arena_alloc(arena, overlay->limit.areas, sizeof(bool));
    if (arena->failed) {
        return false;
    }
    memcpy(overlay->nav.meshes, baked->meshes, baked->mesh_count * sizeof(Mesh));
    overlay->navigator =
        pawl_navigator_create_for(&overlay->nav, overlay->limit, 0, arena->allocator, NULL);
    overlay->waits.navigator =
        pawl_navigator_create(baked, 2 * baked->mesh_count, arena->allocator, NULL);
    return overlay->navigator && overlay->waits.navigator && make_buffers(overlay, expected);
}

Overlay *pawl_overlay_create(const PawlNav *baked, uint32_t capacity, uint32_t expected,
                             const PawlAllocator *allocator, PawlError *error)
{
    Overlay *overlay = pawl_alloc(allocator, 1, sizeof *overlay);
    if (overlay) {
        overlay->baked = baked;
        overlay->arena.allocator = allocator;
    }
    if (!overlay || !furnish(overlay, capacity, expected)) {
        pawl_overlay_destroy(overlay);
        pawl_fail_memory(error);
        return NULL;
    }
    return overlay;
}

void pawl_overlay_destroy(Overlay *overlay)
{
    if (!overlay) {
        return;
    }
    const PawlAllocator *allocator = overlay->arena.allocator;
    for (uint32_t i = 0; overlay->layers && i < overlay->nav.mesh_count; i++) {
        pawl_free(allocator, overlay->layers[i].buffer.bytes);
    }
    pawl_free(allocator, overlay->working.bytes);
    pawl_navigator_destroy(overlay->navigator);
    pawl_navigator_destroy(overlay->waits.navigator);
    pawl_arena_free(&overlay->arena);
    pawl_free(allocator, overlay);
}

void pawl_overlay_set(Overlay *overlay, const NavObstacle *obstacles, uint32_t count)
{
    size_t bytes = count * sizeof *obstacles;
    if (count == overlay->count && memcmp(obstacles, overlay->obstacles, bytes) == 0) {
        return;
    }
    memcpy(overlay->obstacles, obstacles, bytes);
    overlay->count = count;
    for (uint32_t i = 0; i < overlay->nav.mesh_count; i++) {
        overlay->layers[i].stale = true;
    }
}

/* With the first `count` obstacles. False if there is no room for the result. */
static bool try_rebake(Overlay *overlay, uint32_t index, uint32_t count, bool with_tops)
{
    for (uint32_t i = 0; i < count; i++) {
        const NavObstacle *obstacle = &overlay->obstacles[i];
        overlay->brushes[i] = (PawlBrush){
            .at = obstacle->at, .size = obstacle->size, .ramp = obstacle->ramp, .solid = true};
        overlay->unsteady[i] = obstacle->unsteady || !with_tops;
    }
    const PawlAllocator working = emptied(&overlay->working);
    const PawlAllocator kept = emptied(&overlay->layers[index].buffer);
    MeshSize limit = overlay->limit;
    Bake bake = {
        .job = {&working},
        .mesh_allocator = &kept,
        .patch_limit = limit.areas,
        .region = EVERYWHERE,
        .patches = {buffer_allocate(working.user, limit.areas * sizeof(Patch)), 0, limit.areas},
        .joints = {buffer_allocate(working.user, limit.joints * sizeof(Joint)), 0, limit.joints},
    };
    pawl_rebake(&bake, &overlay->baked->meshes[index],
                &(PawlNavDesc){.brushes = overlay->brushes, .brush_count = count},
                overlay->unsteady, &overlay->nav.meshes[index]);
    return !bake.job.failed && bake.patches.count <= limit.areas &&
           bake.joints.count <= limit.joints;
}

/* Where there is no room, the obstacles first lose their tops, and then the later half goes. */
static void refresh(Overlay *overlay, uint32_t index)
{
    Mesh *mesh = &overlay->nav.meshes[index];
    pawl_navigator_forget(overlay->navigator, mesh);
    pawl_waits_forget(&overlay->waits, mesh);
    overlay->layers[index].stale = false;
    if (overlay->count > 0 && try_rebake(overlay, index, overlay->count, true)) {
        return;
    }
    overlay->overflowed |= overlay->count > 0;
    for (uint32_t count = overlay->count; count > 0; count /= 2) {
        if (try_rebake(overlay, index, count, false)) {
            return;
        }
    }
    *mesh = overlay->baked->meshes[index];
}

const PawlNav *pawl_overlay_nav(Overlay *overlay, uint32_t body_class)
{
    if (!overlay || body_class >= overlay->nav.class_count) {
        return NULL;
    }
    if (overlay->layers[overlay->nav.class_mesh[body_class]].stale) {
        refresh(overlay, overlay->nav.class_mesh[body_class]);
    }
    return &overlay->nav;
}

bool pawl_overlay_overflowed(Overlay *overlay)
{
    bool overflowed = overlay->overflowed;
    overlay->overflowed = false;
    return overflowed;
}

Course pawl_overlay_approach(Overlay *overlay, uint32_t body_class, uint32_t area, PawlVec3 feet,
                             PawlVec3 goal, bool pushes)
{
    const Mesh *mesh = nav_mesh(pawl_overlay_nav(overlay, body_class), body_class);
    Course course = pawl_navigator_course(mesh ? overlay->navigator : NULL, mesh, area, feet, goal);
    if (course.heading.routed || !mesh || area >= mesh->area_count) {
        return course;
    }
    const Mesh *baked = nav_mesh(overlay->baked, body_class);
    const Wait *wait = pawl_waits_find(&overlay->waits, baked, mesh, area, goal);
    if (wait->on_brink) {
        course.cut_off = course.at_brink = true;
        return course;
    }
    if (wait->at_obstacle && pushes) {
        return pawl_navigator_course(overlay->waits.navigator, baked,
                                     pawl_mesh_locate(baked, feet).area, feet, goal);
    }
    return pawl_navigator_course(overlay->navigator, mesh, area, feet, wait->feet);
}
