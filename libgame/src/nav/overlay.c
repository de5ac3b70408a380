/* Keeping each class's mesh up to date with a list of obstacles.
 *
 * A new list is compared with the last, so a restored state costs only what differs in it. The
 * areas that the differences affect are replaced (rebake.c) and connected again (reconnect.c), and
 * the fields are repaired from there (field.c).
 *
 * An added area takes whichever number is vacant, so numbers depend on history. No answer does,
 * because any tie between areas is broken by pawl_area_precedes. Running out of room does not
 * depend on history either: a rebake that fails is repeated from the bare bake, which needs only
 * the room that its result takes. */
#include "overlay.h"

#include "solids.h"
#include "waiting.h"

#include <string.h>

enum {
    /* A crate adds about 3 areas in a stack, 8 on its own, and 30 with rounded corners. */
    AREAS_PER_OBSTACLE = 8,
    AREAS_PER_SPARE = 24,
    AREAS_PER_PART = 24, /* of a compound */
    MOST_GROWTH = 8,     /* of that room, for a level whose obstacles take more */
    MOST_ADDED_AREAS = 500000,
    PORTALS_PER_AREA = 5,
    /* For cutting one cell, or the top of one obstacle. */
    MOST_PIECES = 2048,
    MOST_CUTTERS = 4 * MOST_PIECES,
    MOST_CORNERS = 16 * MOST_PIECES,
};

struct Overlay {
    const PawlNav *baked;
    PawlArena arena;
    PawlNav nav;
    DynamicMesh *dynamic; /* one for each mesh */
    Rebake rebake;
    PawlNavigator *navigator;
    WaitCache waits;
    uint64_t areas_changed;

    NavObstacle *obstacles; /* the last list */
    uint32_t count;
    Solids solids;
};

static void *refuse_memory(void *user, size_t size)
{
    (void)user;
    (void)size;
    return NULL;
}

/* Makes a full array fail its job instead of growing. */
static const PawlAllocator no_growth = {.allocate = refuse_memory};

#define FIXED_ARRAY(arena, Item, most)                                                             \
    {                                                                                              \
        .items = pawl_arena_alloc(arena, most, sizeof(Item)), .capacity = (most)                   \
    }

static IndexSet index_set_create(PawlArena *arena, uint32_t capacity)
{
    return (IndexSet){.has = pawl_arena_alloc(arena, capacity, sizeof(bool)),
                      .members = pawl_arena_alloc(arena, capacity, sizeof(uint32_t))};
}

/* A copy of `count` items, with room for `extra` more. */
static void *extended_copy(PawlArena *arena, const void *items, size_t count, size_t extra,
                           size_t size)
{
    void *copy = pawl_arena_alloc(arena, count + extra, size);
    return copy ? memcpy(copy, items, count * size) : NULL;
}

static void create_rebake(Overlay *overlay, uint32_t areas, uint32_t added)
{
    const PawlNav *baked = overlay->baked;
    PawlArena *arena = &overlay->arena;
    uint32_t obstacles = overlay->solids.capacity;
    uint32_t portals = added * PORTALS_PER_AREA;
    overlay->rebake = (Rebake){
        .bake = {.job = {.allocator = &no_growth},
                 .area_limit = MOST_PIECES,
                 .region = EVERYWHERE,
                 .brushes = extended_copy(arena, baked->brushes, baked->brush_count, obstacles,
                                          sizeof(BakeBrush)),
                 .level_brush_count = baked->brush_count,
                 .brush_tree = baked->brush_tree,
                 .obstacles = &overlay->solids.grid,
                 .obstacle_heap = pawl_arena_alloc(arena, obstacles, sizeof(uint64_t)),
                 .areas = FIXED_ARRAY(arena, BakeArea, MOST_PIECES),
                 .connections = FIXED_ARRAY(arena, Connection, portals / 2),
                 .cutters = FIXED_ARRAY(arena, Polygon, MOST_CUTTERS),
                 .pieces = FIXED_ARRAY(arena, Polygon, MOST_PIECES),
                 .supports = FIXED_ARRAY(arena, Polygon, MOST_PIECES),
                 .brinks = FIXED_ARRAY(arena, Polygon, MOST_PIECES),
                 .firm = FIXED_ARRAY(arena, Polygon, MOST_PIECES),
                 .pool.corners = FIXED_ARRAY(arena, Point, MOST_CORNERS),
                 .beneath = FIXED_ARRAY(arena, uint32_t, MOST_PIECES),
                 .spans = FIXED_ARRAY(arena, Span, MOST_PIECES)},
        .changes = pawl_arena_alloc(arena, obstacles, sizeof(ObstacleChange)),
        .changed = index_set_create(arena, obstacles),
        .nearby = index_set_create(arena, obstacles),
        .fresh = index_set_create(arena, areas),
        .dirty = index_set_create(arena, areas),
        .first_end = pawl_arena_alloc(arena, areas, sizeof(uint32_t)),
        .next_end = pawl_arena_alloc(arena, portals + 1, sizeof(uint32_t)),
    };
}

static void create_mesh(Overlay *overlay, uint32_t index, uint32_t added)
{
    PawlArena *arena = &overlay->arena;
    const Mesh *baked = &overlay->baked->meshes[index];
    Mesh *mesh = &overlay->nav.meshes[index];
    uint32_t portals = added * PORTALS_PER_AREA;
    overlay->dynamic[index] = (DynamicMesh){
        .mesh = mesh,
        .baked = baked,
        .rounded = extended_copy(arena, baked->rounded, overlay->baked->brush_count,
                                 overlay->solids.capacity, sizeof(bool)),
        .added = pawl_arena_alloc(arena, added, sizeof(BakeArea)),
        .outlines = pawl_arena_alloc(arena, added, sizeof(Outline)),
        .added_grid = pawl_box_grid_create(arena, added),
        .vacant = pawl_arena_alloc(arena, added, sizeof(uint32_t)),
        .added_capacity = added,
        .portals = pawl_arena_alloc(arena, portals, sizeof(Portal)),
        .portal_owners = pawl_arena_alloc(arena, portals, sizeof(uint32_t)),
        .portal_capacity = portals,
    };
    *mesh = *baked;
    mesh->areas = pawl_arena_alloc(arena, (size_t)baked->area_count + added, sizeof(Area));
    mesh->grouped = pawl_arena_alloc(arena, (size_t)baked->area_count + added, sizeof(uint32_t));
    mesh->origins = pawl_arena_alloc(arena, added, sizeof(AreaOrigin));
    mesh->added = &overlay->dynamic[index].added_grid;
}

/* With room for `added` more areas in each mesh. The meshes are not ready until a list is set. */
static Overlay *create_empty(const OverlayDesc *desc, uint32_t added)
{
    const PawlNav *baked = desc->baked;
    Overlay *overlay = pawl_alloc(desc->allocator, 1, sizeof *overlay);
    if (!overlay) {
        return NULL;
    }
    PawlArena *arena = &overlay->arena;
    uint32_t areas = pawl_nav_most_areas(baked) + added;
    arena->allocator = desc->allocator;
    overlay->baked = baked;
    overlay->nav = *baked;
    overlay->nav.meshes = pawl_arena_alloc(arena, baked->mesh_count, sizeof(Mesh));
    overlay->dynamic = pawl_arena_alloc(arena, baked->mesh_count, sizeof(DynamicMesh));
    overlay->obstacles = pawl_arena_alloc(arena, desc->capacity, sizeof(NavObstacle));
    overlay->solids = pawl_solids_create(arena, desc);
    overlay->waits.queue = pawl_arena_alloc(arena, areas, sizeof(uint32_t));
    overlay->waits.queued = pawl_arena_alloc(arena, areas, sizeof(bool));
    create_rebake(overlay, areas, added);
    for (uint32_t i = 0; i < baked->mesh_count && !arena->failed; i++) {
        create_mesh(overlay, i, added);
    }
    uint32_t fields = desc->more_goals ? (4 + desc->more_goals) * (baked->mesh_count + 1) : 0;
    overlay->navigator =
        pawl_navigator_create_for_headings(&overlay->nav, areas, fields, desc->allocator);
    overlay->waits.navigator = pawl_navigator_create_for_headings(
        baked, pawl_nav_most_areas(baked), 2 * baked->mesh_count, desc->allocator);
    if (arena->failed || !overlay->navigator || !overlay->waits.navigator) {
        pawl_overlay_destroy(overlay);
        return NULL;
    }
    return overlay;
}

void pawl_overlay_destroy(Overlay *overlay)
{
    if (overlay) {
        const PawlAllocator *allocator = overlay->arena.allocator;
        pawl_navigator_destroy(overlay->navigator);
        pawl_navigator_destroy(overlay->waits.navigator);
        pawl_arena_free(&overlay->arena);
        pawl_free(allocator, overlay);
    }
}

/* Makes this the last list, and finds what has changed. */
static void take_list(Overlay *overlay, const NavObstacle *obstacles, uint32_t count)
{
    Bake *bake = &overlay->rebake.bake;
    pawl_solids_set(&overlay->solids, bake->brushes + bake->level_brush_count, obstacles, count);
    for (uint32_t i = 0; i < count; i++) {
        overlay->obstacles[i] = obstacles[i];
    }
    overlay->count = count;
}

static bool rebake_mesh(Overlay *overlay, DynamicMesh *dynamic)
{
    overlay->rebake.target = dynamic;
    bool fits = pawl_rebake(&overlay->rebake);
    overlay->areas_changed += overlay->rebake.dirty.count;
    return fits;
}

/* From the bare bake, with the obstacles whose ids are below `limit`. */
static bool rebuild_with(Overlay *overlay, DynamicMesh *dynamic, uint32_t limit, bool with_tops)
{
    Rebake *rebake = &overlay->rebake;
    pawl_dynamic_mesh_reset(dynamic);
    dynamic->obstacle_limit = limit;
    dynamic->with_tops = with_tops;
    rebake->change_count = 0;
    for (uint32_t id = 0; id < limit; id++) {
        if (overlay->solids.grid.items[id].present) {
            rebake->changes[rebake->change_count++] = (ObstacleChange){.obstacle = id};
        }
    }
    return rebake_mesh(overlay, dynamic);
}

/* Where there is no room, the obstacles first lose their tops, and then the later half goes. */
static void rebuild(Overlay *overlay, DynamicMesh *dynamic)
{
    pawl_navigator_forget(overlay->navigator, dynamic->mesh);
    bool with_tops = true;
    for (uint32_t limit = overlay->solids.capacity;
         !rebuild_with(overlay, dynamic, limit, with_tops);) {
        const Rebake *failed = &overlay->rebake;
        limit = with_tops ? limit : failed->changes[failed->change_count / 2].obstacle;
        with_tops = false;
    }
}

static void update(Overlay *overlay, DynamicMesh *dynamic)
{
    Rebake *rebake = &overlay->rebake;
    rebake->change_count = overlay->solids.change_count;
    memcpy(rebake->changes, overlay->solids.changes,
           overlay->solids.change_count * sizeof *overlay->solids.changes);
    pawl_wait_cache_forget(&overlay->waits, dynamic->mesh);
    if (dynamic->with_tops && rebake_mesh(overlay, dynamic)) {
        pawl_navigator_repair(overlay->navigator, dynamic->mesh, rebake->dirty.members,
                              rebake->dirty.count);
    } else {
        rebuild(overlay, dynamic);
    }
}

bool pawl_overlay_set(Overlay *overlay, const NavObstacle *obstacles, uint32_t count)
{
    pawl_navigator_begin_step(overlay->navigator);
    if (count == overlay->count &&
        memcmp(obstacles, overlay->obstacles, count * sizeof *obstacles) == 0) {
        return true;
    }
    take_list(overlay, obstacles, count);
    bool complete = true;
    for (uint32_t i = 0; i < overlay->nav.mesh_count; i++) {
        update(overlay, &overlay->dynamic[i]);
        complete &= overlay->dynamic[i].with_tops;
    }
    return complete;
}

/* Whether the obstacles take at most half the room in every mesh. */
static bool starts_with_room_to_spare(Overlay *overlay)
{
    for (uint32_t i = 0; i < overlay->nav.mesh_count; i++) {
        DynamicMesh *dynamic = &overlay->dynamic[i];
        if (!rebuild_with(overlay, dynamic, overlay->solids.capacity, true) ||
            dynamic->added_grid.end > dynamic->added_capacity / 2 ||
            dynamic->portals_used > dynamic->portal_capacity / 2) {
            return false;
        }
    }
    return true;
}

Overlay *pawl_overlay_create(const OverlayDesc *desc, PawlError *error)
{
    uint32_t usual = desc->count * AREAS_PER_OBSTACLE + (desc->spare + 1) * AREAS_PER_SPARE;
    for (uint32_t i = 0; i < desc->compound_count; i++) {
        usual += desc->compounds[i].part_count * AREAS_PER_PART;
    }
    for (uint32_t added = usual;; added *= 2) {
        bool last_try = added >= MOST_ADDED_AREAS || added >= usual * MOST_GROWTH;
        Overlay *overlay = create_empty(desc, added < MOST_ADDED_AREAS ? added : MOST_ADDED_AREAS);
        if (!overlay) {
            pawl_fail_memory(error);
            return NULL;
        }
        take_list(overlay, desc->obstacles, desc->count);
        if (starts_with_room_to_spare(overlay)) {
            return overlay;
        }
        if (last_try) {
            /* Start with none, so that the first pawl_overlay_set reports any lack of room. */
            take_list(overlay, desc->obstacles, 0);
            for (uint32_t i = 0; i < overlay->nav.mesh_count; i++) {
                rebuild(overlay, &overlay->dynamic[i]);
            }
            return overlay;
        }
        pawl_overlay_destroy(overlay);
    }
}

const PawlNav *pawl_overlay_nav(const Overlay *overlay)
{
    return overlay ? &overlay->nav : NULL;
}

OverlayStats pawl_overlay_stats(const Overlay *overlay)
{
    return (OverlayStats){.areas_changed = overlay->areas_changed,
                          .areas_swept = pawl_navigator_stats(overlay->navigator).areas_swept};
}

static Mesh *own_mesh(Overlay *overlay, uint32_t body_class)
{
    return &overlay->nav.meshes[overlay->nav.class_mesh[body_class]];
}

/* `straight` is the course with no route. */
static Course course_to_wait(Overlay *overlay, uint32_t body_class, uint32_t area, PawlVec3 feet,
                             PawlVec3 goal, bool pushes, Course straight)
{
    Mesh *mesh = own_mesh(overlay, body_class);
    const Mesh *baked = nav_mesh(overlay->baked, body_class);
    const WaitSpot *spot = pawl_wait_cache_find(&overlay->waits, baked, mesh, area, goal);
    if (spot->on_brink) {
        straight.cut_off = straight.at_brink = true;
        return straight;
    }
    if (spot->at_obstacle && pushes) {
        return pawl_navigator_course(overlay->waits.navigator, baked,
                                     pawl_mesh_locate(baked, feet).area, feet, goal);
    }
    return pawl_navigator_course(overlay->navigator, mesh, area, feet, spot->feet);
}

Course pawl_overlay_approach(Overlay *overlay, uint32_t body_class, uint32_t area, PawlVec3 feet,
                             PawlVec3 goal, bool pushes)
{
    const Mesh *mesh = nav_mesh(pawl_overlay_nav(overlay), body_class);
    Course course = pawl_navigator_course(mesh ? overlay->navigator : NULL, mesh, area, feet, goal);
    if (course.heading.routed) {
        return course;
    }
    if (mesh && area < mesh->area_count) {
        course = course_to_wait(overlay, body_class, area, feet, goal, pushes, course);
    }
    course.stranded = true;
    return course;
}

uint64_t pawl_overlay_links_toward(Overlay *overlay, uint32_t body_class, uint32_t area,
                                   PawlVec3 goal, const PawlNavLink *links, uint64_t open)
{
    Mesh *mesh = own_mesh(overlay, body_class);
    uint32_t goal_area = pawl_navigator_goal_area(overlay->navigator, mesh, goal);
    return area < mesh->area_count && goal_area != PAWL_NAV_NONE
               ? pawl_wait_cache_links(&overlay->waits, mesh, area, goal_area, links, open)
               : 0;
}
