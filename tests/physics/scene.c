#include "scene.h"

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

uint32_t scene_shape(Scene *scene, PawlShapeKind kind, PawlVec3 low, PawlVec3 high)
{
    assert_true(scene->count < SCENE_MAX_STATICS && !scene->physics);
    scene->descs[scene->count] = between(scene, kind, low, high);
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

void scene_open(Scene *scene)
{
    if (!scene->physics) {
        scene->statics = pawl_statics_create(scene->descs, scene->count, NULL, NULL);
        assert_non_null(scene->statics);
        scene->desc.statics = scene->statics;
        scene->physics = pawl_physics_create(&scene->desc, NULL);
        assert_non_null(scene->physics);
    }
}

void scene_close(Scene *scene)
{
    pawl_physics_destroy(scene->physics);
    pawl_statics_destroy(scene->statics);
}

void scene_spawn(Scene *scene, PawlShapeKind kind, PawlVec3 feet)
{
    scene_open(scene);
    const PawlCharacterDesc desc = {pawl_shape(kind, V(0.7f, 1.8f, 0.7f)),
                                    glms_vec3_add(feet, scene->origin)};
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

void scene_shift(Scene *scene, PawlCollider mover, PawlVec3 by)
{
    PawlVec3 centre = glms_vec3_add(pawl_collider_centre(scene->physics, mover), by);
    assert_true(pawl_collider_move(scene->physics, mover, centre));
}

PawlCharacterState scene_step(Scene *scene, PawlCharacterInput input)
{
    PawlPhysics *physics = scene->physics;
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
    state.feet = glms_vec3_sub(state.feet, scene->origin);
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
