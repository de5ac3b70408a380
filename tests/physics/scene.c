#include "scene.h"

#include <pawl/core/model_data.h>

SceneMode scene_mode;

static float scene_degrees(void)
{
    return scene_mode == SCENE_TURNED ? 27 : 0;
}

void scene_init(Scene *scene)
{
    *scene = (Scene){.tuning = pawl_character_tuning(), .seconds = 1.0f / 60};
    scene->desc.max_colliders = 128;
    scene->tuning.walk_speed = 5;
    scene->tuning.min_ground_normal_y = pawl_cos(45 * DEGREES);
}

static PawlColliderDesc between(const Scene *scene, PawlShapeKind kind, PawlVec3 low, PawlVec3 high)
{
    return (PawlColliderDesc){pawl_shape(kind, glms_vec3_sub(high, low)),
                              glms_vec3_add(glms_vec3_center(low, high), scene->origin)};
}

static PawlPlane *room_for_planes(Scene *scene, uint32_t count)
{
    assert_true(scene->plane_count + count <= SCENE_MAX_PLANES);
    return scene->planes + scene->plane_count;
}

PawlConvex scene_turned(Scene *scene, PawlShapeKind kind, PawlVec3 low, PawlVec3 high,
                        float degrees)
{
    PawlColliderDesc desc = between(scene, kind, low, high);
    PawlVec3 uphill = pawl_shape_uphill(kind);
    PawlPlane slope = pawl_wedge_plane(desc.shape.half_extents, uphill.x != 0 ? 0 : 2,
                                       (int)(uphill.x + uphill.z));
    const PawlConvex source = {desc.centre, desc.shape.half_extents, &slope,
                               pawl_shape_is_wedge(kind)};
    PawlConvex convex;
    assert_true(pawl_convex_turn(&convex, &source, scene->origin, degrees * DEGREES,
                                 room_for_planes(scene, PAWL_BOX_SIDES + 1), NULL, NULL));
    scene->plane_count += convex.plane_count;
    return convex;
}

static PawlHalfSpace half_space(const Scene *scene, PawlVec3 normal, PawlVec3 point)
{
    PawlHalfSpace space;
    for (int axis = 0; axis < 3; axis++) {
        space.normal[axis] = normal.raw[axis];
        space.point[axis] = (double)point.raw[axis] + scene->origin.raw[axis];
    }
    return space;
}

PawlConvex scene_prism(Scene *scene, const PawlVec3 *corners, int count, float bottom)
{
    PawlVec3 top = glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                   glms_vec3_sub(corners[2], corners[0]));
    float sign = top.y > 0 ? 1 : -1;
    PawlHalfSpace spaces[16] = {half_space(scene, glms_vec3_scale(top, sign), corners[0]),
                                half_space(scene, V(0, -1, 0), V(0, bottom, 0))};
    for (int i = 0; i < count; i++) {
        PawlVec3 edge = glms_vec3_sub(corners[(i + 1) % count], corners[i]);
        spaces[2 + i] = half_space(scene, glms_vec3_cross(edge, V(0, sign, 0)), corners[i]);
    }
    PawlConvex convex;
    assert_true(pawl_convex_from_half_spaces(&convex, spaces, 2 + count,
                                             room_for_planes(scene, 2 + count), NULL, NULL));
    scene->plane_count += convex.plane_count;
    return convex;
}

uint32_t scene_convex(Scene *scene, PawlConvex convex)
{
    assert_true(scene->count < SCENE_MAX_STATICS && !scene->physics);
    scene->descs[scene->count] = pawl_collider_convex(&convex);
    return scene->count++;
}

uint32_t scene_compound(Scene *scene, const PawlCompoundPart *parts, uint32_t count, PawlVec3 pivot)
{
    assert_true(scene->compound_count < SCENE_MAX_COMPOUNDS && !scene->physics);
    scene->compound_descs[scene->compound_count] =
        (PawlCompoundDesc){parts, count, glms_vec3_add(pivot, scene->origin)};
    return scene->compound_count++;
}

uint32_t scene_shape(Scene *scene, PawlShapeKind kind, PawlVec3 low, PawlVec3 high)
{
    if (scene_mode != SCENE_PLAIN && !pawl_shape_is_round(kind)) {
        uint32_t index = scene_convex(scene, scene_turned(scene, kind, low, high, scene_degrees()));
        scene->descs[index].is_clip = true; /* which keeps even a box a hull */
        return index;
    }
    assert_true(scene->count < SCENE_MAX_STATICS && !scene->physics);
    PawlVec3 middle = glms_vec3_center(low, high);
    scene->descs[scene->count] = between(scene, kind, low, high);
    scene->descs[scene->count].centre =
        glms_vec3_add(turned_left(middle, scene_degrees()), scene->origin);
    return scene->count++;
}

uint32_t scene_box(Scene *scene, PawlVec3 low, PawlVec3 high)
{
    return scene_shape(scene, PAWL_SHAPE_BOX, low, high);
}

uint32_t scene_floor(Scene *scene)
{
    return scene_box(scene, V(-100, -1, -100), V(100, 0, 100));
}

uint32_t scene_ramp(Scene *scene, float x, float y, float run, float degrees)
{
    return scene_shape(scene, PAWL_SHAPE_WEDGE_POS_X, V(x, y, -10),
                       V(x + run, y + run * pawl_tan(degrees * DEGREES), 10));
}

static const PawlTriangles *triangles_of(const PawlColliderDesc *desc, PawlArena *arena)
{
    static PawlPolyhedron shape;
    const PawlConvex convex = {desc->centre, desc->shape.half_extents, desc->planes,
                               desc->plane_count};
    assert_true(pawl_polyhedron_build(&shape, &convex));
    PawlTriangles *mesh = pawl_arena_alloc(arena, 1, sizeof *mesh);
    PawlVec3 *corners = pawl_arena_alloc(arena, shape.corner_count, sizeof *corners);
    uint32_t *indices = pawl_arena_alloc(arena, shape.corner_count, 6 * sizeof *indices);
    *mesh = (PawlTriangles){corners, indices, shape.corner_count};
    for (uint32_t i = 0; i < shape.corner_count; i++) {
        corners[i] = glms_vec3_add(convex.centre, shape.corners[i]);
    }
    for (uint32_t i = 0; i < shape.face_count; i++) {
        const uint16_t *loop = shape.loops + shape.faces[i].first;
        for (uint32_t k = 2; k < shape.faces[i].count; k++) {
            indices[mesh->index_count++] = loop[0];
            indices[mesh->index_count++] = loop[k - 1];
            indices[mesh->index_count++] = loop[k];
        }
    }
    return mesh;
}

static PawlStatics *create_statics(Scene *scene)
{
    PawlArena arena = {0};
    for (uint32_t i = 0; scene_mode == SCENE_MESH && i < scene->count; i++) {
        PawlColliderDesc *desc = &scene->descs[i];
        if (desc->shape.kind == PAWL_SHAPE_CONVEX) {
            desc->mesh = triangles_of(desc, &arena);
            desc->shape.kind = PAWL_SHAPE_MESH;
            desc->plane_count = 0;
            desc->is_clip = false;
        }
    }
    PawlStatics *statics = pawl_statics_create(scene->descs, scene->count, NULL, NULL);
    pawl_arena_free(&arena);
    return statics;
}

void scene_open(Scene *scene)
{
    if (!scene->physics) {
        scene->statics = create_statics(scene);
        assert_non_null(scene->statics);
        scene->desc.statics = scene->statics;
        scene->compounds =
            pawl_compounds_create(scene->compound_descs, scene->compound_count, NULL, NULL);
        assert_non_null(scene->compounds);
        scene->desc.compounds = scene->compounds;
        scene->physics = pawl_physics_create(&scene->desc, NULL);
        assert_non_null(scene->physics);
    }
}

void scene_close(Scene *scene)
{
    pawl_physics_destroy(scene->physics);
    pawl_compounds_destroy(scene->compounds);
    pawl_statics_destroy(scene->statics);
}

void scene_spawn(Scene *scene, PawlShapeKind kind, PawlVec3 feet)
{
    scene_open(scene);
    const PawlCharacterDesc desc = {
        pawl_shape(kind, V(0.7f, 1.8f, 0.7f)),
        glms_vec3_add(turned_left(feet, scene_degrees()), scene->origin)};
    scene->walker = pawl_character_add(scene->physics, &desc, NULL);
    assert_true(scene->walker.generation);
    scene_idle(scene, 2);
}

PawlCollider scene_collider(Scene *scene, PawlRole role, PawlVec3 low, PawlVec3 high)
{
    scene_open(scene);
    PawlColliderDesc desc = between(scene, PAWL_SHAPE_BOX, low, high);
    desc.role = role;
    PawlCollider collider = pawl_collider_add(scene->physics, &desc, NULL);
    assert_true(collider.generation);
    return collider;
}

PawlBody scene_crate(Scene *scene, PawlVec3 feet, float size, float mass)
{
    scene_open(scene);
    feet.y += size / 2;
    PawlBodyDesc desc =
        pawl_body_desc(pawl_shape_box(V(size, size, size)), glms_vec3_add(feet, scene->origin));
    desc.mass = mass;
    PawlBody body = pawl_body_add(scene->physics, &desc, NULL);
    assert_true(body.generation);
    return body;
}

PawlCollider scene_place(Scene *scene, PawlRole role, uint32_t compound)
{
    scene_open(scene);
    const PawlColliderDesc desc = {
        .shape.kind = PAWL_SHAPE_COMPOUND,
        .centre = scene->compound_descs[compound].pivot,
        .role = role,
        .compound = compound,
    };
    PawlCollider collider = pawl_collider_add(scene->physics, &desc, NULL);
    assert_true(collider.generation);
    return collider;
}

PawlPlacement scene_placement(const Scene *scene, PawlCollider mover, float degrees, PawlVec3 by)
{
    PawlPlacement now = pawl_collider_placement(scene->physics, mover);
    return (PawlPlacement){glms_vec3_add(now.centre, by), now.yaw + degrees * DEGREES};
}

void scene_shift(Scene *scene, PawlCollider mover, PawlVec3 by)
{
    PawlVec3 centre = glms_vec3_add(pawl_collider_centre(scene->physics, mover), by);
    assert_true(pawl_collider_move(scene->physics, mover, centre));
}

PawlCharacterState scene_step(Scene *scene, PawlCharacterInput input)
{
    PawlPhysics *physics = scene->physics;
    input.wish = turned_left(input.wish, scene_degrees());
    pawl_physics_reindex(physics);
    pawl_physics_step_bodies(physics, scene->seconds);
    pawl_character_step(physics, scene->walker, &input, &scene->tuning, scene->seconds);
    if (scene->pushes) {
        pawl_character_push(physics, scene->walker,
                            glms_vec3_scale(input.wish, scene->tuning.walk_speed));
    }
    scene->contacts = pawl_physics_update_contacts(physics);
    scene->overlaps = pawl_physics_update_overlaps(physics);
    pawl_physics_clear_displacements(physics);
    return scene_walker(scene);
}

PawlCharacterState scene_walk(Scene *scene, PawlVec3 wish, int steps)
{
    for (int step = 0; step < steps; step++) {
        scene_step(scene, (PawlCharacterInput){wish});
    }
    return scene_walker(scene);
}

PawlCharacterState scene_idle(Scene *scene, int steps)
{
    return scene_walk(scene, V(0, 0, 0), steps);
}

PawlCharacterState scene_walker(const Scene *scene)
{
    PawlCharacterState state = pawl_character_state(scene->physics, scene->walker);
    state.feet = turned_left(glms_vec3_sub(state.feet, scene->origin), -scene_degrees());
    state.velocity = turned_left(state.velocity, -scene_degrees());
    return state;
}

PawlBodyState scene_body(const Scene *scene, PawlBody body)
{
    PawlBodyState state = pawl_body_state(scene->physics, body);
    state.centre = glms_vec3_sub(state.centre, scene->origin);
    return state;
}

bool is_inside_solid(const PawlPhysics *physics, PawlCollider collider, float depth)
{
    PawlColliderDesc desc;
    assert_true(pawl_collider_get(physics, collider, &desc));
    desc.shape.half_extents = glms_vec3_subs(desc.shape.half_extents, depth);
    const PawlFilter filter = {desc.mask, desc.layer, collider};
    return pawl_physics_overlap(physics, desc.shape, desc.centre, &filter, NULL, 0) > 0;
}
