/* Making a block's patches. In each square, every side of a solid that faces up is clipped to the
 * square, and what stands on it is cut out. Points just outside each edge of what is left then say
 * whether a wall, a step or more floor lies there. Narrow sides that hang high over the floor,
 * such as those of beams and cornices, are left out. */
#include "automap_internal.h"

#include <pawl/physics/query.h>

#define LEAST_FLOOR_NORMAL_Y 0.6f
#define LIFT 0.05f          /* a solid that is there at this height stands on the floor */
#define PROBE_REACH 0.06f   /* beyond an edge */
#define PROBE_SPACING 0.25f /* along it */
#define STEP_HEIGHT 0.12f
#define WALL_HEIGHT 0.7f
#define NARROW 0.45f
#define WIDEST_GAP 0.25f /* between the planks of one floor */
/* These bound the work in a square that is crowded past all use. */
#define MOST_SOLIDS 512
#define MOST_PIECES 96
#define MOST_GROUNDS 4

typedef struct Piece {
    Outline outline;
    const Mark *liquid;
} Piece;

typedef struct Planner {
    const PawlAutomap *map;
    Block *block;
    PawlArena arena;
    Solids of_block, of_square, of_floor; /* each is a part of the one before */
    PAWL_ARRAY(Piece) pieces;
} Planner;

Spot pawl_automap_spot(const Block *block, PawlVec3 point)
{
    Spot x = (Spot)pawl_clamp(4 * (point.x - (float)block->x * BLOCK_SIDE), 0, 31);
    Spot z = (Spot)pawl_clamp(4 * (point.z - (float)block->z * BLOCK_SIDE), 0, 31);
    Spot y = (Spot)pawl_clamp(2 * point.y + 8192.3f, 0, 16383); /* floors favour round heights */
    return y << 10 | z << 5 | x;
}

static PawlBounds column(float x, float z, float side, float margin)
{
    return (PawlBounds){pawl_vec3(x - margin, -2 * PAWL_MAX_COORDINATE, z - margin),
                        pawl_vec3(x + side + margin, 2 * PAWL_MAX_COORDINATE, z + side + margin)};
}

static void select_solids(const Planner *planner, Solids *to, const Solid *from, size_t count,
                          PawlBounds bounds)
{
    for (size_t i = 0; i < count; i++) {
        if (pawl_bounds_overlap(bounds, pawl_convex_bounds(&from[i].convex))) {
            (void)pawl_array_push(planner->map->allocator, to, from[i]);
        }
    }
}

static void gather_solids(Planner *planner, PawlBounds bounds)
{
    const PawlAutomap *map = planner->map;
    const PawlLevel *level = pawl_sim_level(map->sim);
    for (size_t i = 0; i < level->brush_count; i++) {
        const PawlBrush *brush = &level->brushes[i];
        Solid solid;
        if (pawl_bounds_overlap(bounds, pawl_brush_bounds(brush)) &&
            pawl_automap_is_drawn(level, brush) &&
            pawl_automap_solid(brush, &planner->arena, &solid)) {
            (void)pawl_array_push(map->allocator, &planner->of_block, solid);
        }
    }
    for (const Mark *mark = map->marks; mark < map->marks + map->mark_count; mark++) {
        if (mark->kind <= MARK_LIQUID && pawl_bounds_overlap(bounds, mark->bounds)) {
            select_solids(planner, &planner->of_block, mark->solids, mark->solid_count, bounds);
        }
    }
}

static bool is_liquid(const Solid *solid)
{
    return solid->owner && solid->owner->kind == MARK_LIQUID;
}

/* The level's own brushes come first. NULL if there is none. */
static const Solid *solid_at(const Planner *planner, PawlVec3 point, float above)
{
    point.y += above;
    for (size_t i = 0; i < planner->of_floor.count; i++) {
        const Solid *solid = &planner->of_floor.items[i];
        if (pawl_bounds_overlap(
                (PawlBounds){glms_vec3_subs(point, 0.01f), glms_vec3_adds(point, 0.01f)},
                pawl_convex_bounds(&solid->convex)) &&
            !is_liquid(solid) && pawl_convex_clearance(&solid->convex, point) < 0.002f) {
            return solid;
        }
    }
    return NULL;
}

/* Fills in all but the edge's ends. False if the floor goes on there. */
static bool probe(const Planner *planner, PawlVec3 point, bool is_ground, Edge *edge)
{
    const Solid *wall = solid_at(planner, point, WALL_HEIGHT);
    *edge = (Edge){.is_wall = wall != NULL, .owner = wall ? wall->owner : NULL};
    return wall || solid_at(planner, point, STEP_HEIGHT) ||
           !(is_ground || solid_at(planner, point, -0.02f) ||
             solid_at(planner, point, -STEP_HEIGHT));
}

static PawlVec2 from_above(PawlVec3 point)
{
    return pawl_vec2(point.x, point.z);
}

/* Beyond the middle of an edge. */
static PawlVec3 outside_of(PawlVec3 from, PawlVec3 to, float reach)
{
    PawlVec3 out = pawl_vec3_direction(pawl_vec3(to.z - from.z, 0, from.x - to.x));
    return pawl_vec3_along(glms_vec3_lerp(from, to, 0.5f), out, reach);
}

static void add_edges(Planner *planner, PawlVec3 from, PawlVec3 to, bool is_ground)
{
    Block *block = planner->block;
    float length = glms_vec2_distance(from_above(from), from_above(to));
    int count = length < 0.02f ? 0 : (int)ceilf(length / PROBE_SPACING);
    Edge *last = NULL;
    for (int i = 0; i < count; i++) {
        PawlVec3 start = glms_vec3_lerp(from, to, (float)i / (float)count);
        PawlVec3 end = glms_vec3_lerp(from, to, (float)(i + 1) / (float)count);
        Edge edge;
        if (!probe(planner, outside_of(start, end, PROBE_REACH), is_ground, &edge)) {
            last = NULL;
        } else if (last && last->is_wall == edge.is_wall && last->owner == edge.owner) {
            last->to = from_above(end);
        } else {
            edge.from = from_above(start);
            edge.to = from_above(end);
            last = pawl_array_push(planner->map->allocator, &block->edges, edge)
                       ? &block->edges.items[block->edges.count - 1]
                       : NULL;
        }
    }
}

static void add_patch(Planner *planner, const Piece *piece, PawlVec3 normal, bool is_ground)
{
    const PawlAllocator *allocator = planner->map->allocator;
    const Outline *outline = &piece->outline;
    Block *block = planner->block;
    if (!pawl_array_reserve(allocator, &block->corners, outline->count)) {
        return;
    }
    Patch patch = {.normal = normal,
                   .first_corner = (uint32_t)block->corners.count,
                   .corner_count = outline->count,
                   .first_edge = (uint32_t)block->edges.count,
                   .liquid = piece->liquid,
                   .is_ground = is_ground};
    for (uint32_t i = 0; i < outline->count; i++) {
        block->corners.items[block->corners.count++] = from_above(outline->corners[i]);
        patch.middle =
            pawl_vec3_along(patch.middle, outline->corners[i], 1 / (float)outline->count);
        add_edges(planner, outline->corners[i], outline->corners[(i + 1) % outline->count],
                  is_ground);
    }
    patch.edge_count = (uint32_t)block->edges.count - patch.first_edge;
    (void)pawl_array_push(allocator, &block->patches, patch);
}

/* The parts outside the solid become new pieces. The part inside stays only if the solid is an
 * entity, which may go away. */
static void cut_piece(Planner *planner, size_t index, const Solid *solid)
{
    Piece rest = planner->pieces.items[index];
    Outline covered = pawl_outline_within(&rest.outline, &solid->convex, LIFT);
    if (pawl_outline_is_empty(&covered)) {
        return;
    }
    for (uint32_t side = 0; side < PAWL_BOX_SIDES + solid->convex.plane_count; side++) {
        Outline inside = pawl_outline_clip(&rest.outline, &solid->convex, side, LIFT, true);
        Piece outside = {.outline =
                             pawl_outline_clip(&rest.outline, &solid->convex, side, LIFT, false),
                         .liquid = rest.liquid};
        if (!pawl_outline_is_empty(&outside.outline) && planner->pieces.count < MOST_PIECES) {
            (void)pawl_array_push(planner->map->allocator, &planner->pieces, outside);
        }
        rest.outline = inside;
    }
    planner->pieces.items[index] =
        (Piece){.outline = solid->owner ? covered : (Outline){.count = 0},
                .liquid = is_liquid(solid) ? solid->owner : rest.liquid};
}

static bool has_other(const Planner *planner, PawlVec3 point, float above, const PawlConvex *own)
{
    const Solid *solid = solid_at(planner, point, above);
    return solid && !glms_vec3_eqv(solid->convex.centre, own->centre);
}

static bool steps_down(const Planner *planner, PawlVec3 outside, const PawlConvex *own)
{
    for (int depth = 1; depth <= 3; depth++) {
        if (has_other(planner, outside, -0.25f * (float)depth, own)) {
            return !solid_at(planner, outside, -0.02f);
        }
    }
    return false;
}

/* Whether a good part of its rim has a deep drop, and none of it a step down. */
static bool hangs(const Planner *planner, const Outline *outline, const PawlConvex *own)
{
    float rim = 0;
    float drop = 0;
    for (uint32_t i = 0; i < outline->count; i++) {
        PawlVec3 from = outline->corners[i];
        PawlVec3 to = outline->corners[(i + 1) % outline->count];
        PawlVec3 outside = outside_of(from, to, PROBE_REACH);
        float length = glms_vec3_distance(from, to);
        rim += length;
        if (solid_at(planner, outside, STEP_HEIGHT)) {
            continue;
        }
        if (steps_down(planner, outside, own)) {
            return false;
        }
        bool goes_on = solid_at(planner, outside, -0.01f) ||
                       has_other(planner, outside_of(from, to, WIDEST_GAP), -0.05f, own);
        drop += goes_on || solid_at(planner, outside, -0.75f) ? 0 : length;
    }
    return drop > 0.2f * rim;
}

/* `narrow` is the solid that it is a narrow side of, or NULL. */
static void add_floor(Planner *planner, const Outline *floor, PawlVec3 normal, bool is_ground,
                      const PawlConvex *narrow)
{
    planner->pieces.count = planner->of_floor.count = 0;
    if (pawl_outline_is_empty(floor) ||
        !pawl_array_push(planner->map->allocator, &planner->pieces, (Piece){.outline = *floor})) {
        return;
    }
    PawlBounds near = {floor->corners[0], floor->corners[0]};
    for (uint32_t i = 0; i < floor->count; i++) {
        near = pawl_bounds_join(
            near, pawl_bounds_around(floor->corners[i], pawl_vec3(WIDEST_GAP, 0.8f, WIDEST_GAP)));
    }
    select_solids(planner, &planner->of_floor, planner->of_square.items, planner->of_square.count,
                  near);
    for (size_t i = 0; i < planner->of_floor.count; i++) {
        for (size_t piece = planner->pieces.count; piece-- > 0;) {
            cut_piece(planner, piece, &planner->of_floor.items[i]);
        }
    }
    for (size_t i = 0; i < planner->pieces.count; i++) {
        const Outline *outline = &planner->pieces.items[i].outline;
        if (outline->count > 0 && !(narrow && hangs(planner, outline, narrow))) {
            add_patch(planner, &planner->pieces.items[i], normal, is_ground);
        }
    }
}

static Outline side_within(const PawlConvex *solid, PawlPlane side, PawlBounds box)
{
    Outline plane = pawl_outline_on_plane(
        box, pawl_vec3_along(solid->centre, side.normal, side.distance), side.normal);
    return pawl_outline_within(&plane, solid, 0);
}

static void add_floors_of(Planner *planner, const PawlConvex *solid, PawlBounds square)
{
    for (uint32_t side = 0; side < PAWL_BOX_SIDES + solid->plane_count; side++) {
        PawlPlane plane = pawl_convex_side(solid, side);
        if (plane.normal.y > LEAST_FLOOR_NORMAL_Y) {
            Outline floor = side_within(solid, plane, square);
            Outline whole = side_within(solid, plane, pawl_convex_bounds(solid));
            add_floor(planner, &floor, plane.normal, false,
                      pawl_outline_width(&whole) < NARROW ? solid : NULL);
        }
    }
}

static bool is_ground(void *user, PawlCollider collider, PawlVec3 normal)
{
    const PawlSim *sim = user;
    return normal.y > 0.1f && !pawl_brush_of(sim, collider) &&
           !pawl_entity_of(sim, collider).generation;
}

/* Terrains and meshes count as flat across a square. */
static void add_grounds(Planner *planner, PawlBounds square)
{
    const PawlSim *sim = planner->map->sim;
    const PawlFilter filter = {.accept = is_ground, .user = (void *)sim};
    PawlBounds level = pawl_sim_bounds(sim);
    PawlVec3 from = pawl_bounds_centre(square);
    PawlHit hit;
    from.y = level.max.y + 1;
    for (int i = 0; i < MOST_GROUNDS && from.y > level.min.y - 1 &&
                    pawl_physics_ray(pawl_sim_physics(sim), from,
                                     pawl_vec3(0, level.min.y - 1 - from.y, 0), &filter, &hit);
         i++) {
        Outline floor = pawl_outline_on_plane(square, hit.position, hit.normal);
        add_floor(planner, &floor, hit.normal, true, NULL);
        from.y = hit.position.y - 1;
    }
}

static void plan_square(Planner *planner, float x, float z)
{
    const PawlLevel *level = pawl_sim_level(planner->map->sim);
    Solids *solids = &planner->of_square;
    solids->count = 0;
    select_solids(planner, solids, planner->of_block.items, planner->of_block.count,
                  column(x, z, SQUARE_SIDE, WIDEST_GAP));
    solids->count = solids->count < MOST_SOLIDS ? solids->count : MOST_SOLIDS;
    for (size_t i = 0; i < solids->count; i++) {
        if (!is_liquid(&solids->items[i])) {
            add_floors_of(planner, &solids->items[i].convex, column(x, z, SQUARE_SIDE, 0));
        }
    }
    if (level->terrain_count + level->mesh_count > 0) {
        add_grounds(planner, column(x, z, SQUARE_SIDE, 0));
    }
}

static int compare_spots(const void *a, const void *b)
{
    return (*(const Spot *)a > *(const Spot *)b) - (*(const Spot *)a < *(const Spot *)b);
}

static void recall_seen(Block *block)
{
    pawl_array_sort(&block->seen, compare_spots);
    for (size_t i = 0; block->seen.count > 0 && i < block->patches.count; i++) {
        Spot spot = pawl_automap_spot(block, block->patches.items[i].middle);
        block->patches.items[i].seen =
            bsearch(&spot, block->seen.items, block->seen.count, sizeof spot, compare_spots);
    }
}

void pawl_automap_plan(const PawlAutomap *map, Block *block)
{
    if (block->planned) {
        return;
    }
    Planner planner = {.map = map, .block = block, .arena.allocator = map->allocator};
    float x = (float)block->x * BLOCK_SIDE;
    float z = (float)block->z * BLOCK_SIDE;
    gather_solids(&planner, column(x, z, BLOCK_SIDE, WIDEST_GAP));
    for (int row = 0; row < SQUARES_ACROSS_BLOCK; row++) {
        for (int square = 0; square < SQUARES_ACROSS_BLOCK; square++) {
            plan_square(&planner, x + SQUARE_SIDE * (float)square, z + SQUARE_SIDE * (float)row);
        }
    }
    recall_seen(block);
    block->planned = true;
    pawl_array_free(map->allocator, &planner.of_block);
    pawl_array_free(map->allocator, &planner.of_square);
    pawl_array_free(map->allocator, &planner.of_floor);
    pawl_array_free(map->allocator, &planner.pieces);
    pawl_arena_free(&planner.arena);
}
