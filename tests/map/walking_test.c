/* Random input to the character controller on real maps, over a million steps in all. */
#include "support.h"

#include <pawl/game.h>
#include <pawl/physics.h>

#include <math.h>

enum { LEGS = 1000, STEPS_PER_LEG = 40, LEGS_PER_START = 10 };

typedef struct Walk {
    const char *map;
    PawlPhysics *physics;
    PawlCharacter walker;
    PawlShape shape;
    PawlCharacterTuning tuning;
    PawlRandom random;
    int hovering;
} Walk;

static PawlStatics *statics_of(const PawlLevel *level)
{
    PawlArena arena = {0};
    PawlColliderDesc *descs = pawl_arena_alloc(&arena, level->brush_count, sizeof *descs);
    uint32_t count = 0;
    for (size_t i = 0; i < level->brush_count; i++) {
        PawlBrushSolid solid;
        if (level->brushes[i].solid && pawl_brush_solid(&level->brushes[i], &solid)) {
            PawlPlane *planes = pawl_arena_alloc(&arena, solid.convex.plane_count, sizeof *planes);
            for (uint32_t k = 0; k < solid.convex.plane_count; k++) {
                planes[k] = solid.planes[k];
            }
            solid.convex.planes = planes;
            descs[count++] = pawl_collider_convex(&solid.convex);
        }
    }
    PawlStatics *statics = pawl_statics_create(descs, count, NULL, NULL);
    assert_non_null(statics);
    pawl_arena_free(&arena);
    return statics;
}

static void expect(const Walk *walk, bool holds, const char *fault)
{
    if (!holds) {
        PawlVec3 feet = pawl_character_state(walk->physics, walk->walker).feet;
        fail_msg("%s: shape %d at %.5f %.5f %.5f %s", walk->map, walk->shape.kind, feet.x, feet.y,
                 feet.z, fault);
    }
}

/* Puts a new walker by some entity that has room for it. */
static void restart(Walk *walk, const PawlLevel *level, bool is_box)
{
    pawl_character_remove(walk->physics, walk->walker);
    walk->shape =
        is_box ? pawl_shape_box(pawl_vec3(1, 1.75f, 1)) : pawl_shape_capsule(0.35f, 1.75f);
    PawlVec3 feet;
    do {
        feet = level->entities[pawl_random_below(&walk->random, (uint32_t)level->entity_count)].at;
        feet.y += 0.1f;
    } while (pawl_physics_overlap(walk->physics, walk->shape,
                                  pawl_vec3(feet.x, feet.y + 0.875f, feet.z), NULL, NULL, 0) > 0);
    walk->walker = pawl_character_add(
        walk->physics, &(PawlCharacterDesc){.shape = walk->shape, .feet = feet}, NULL);
}

static void step(Walk *walk, PawlCharacterInput input)
{
    PawlPhysics *physics = walk->physics;
    PawlCharacterState before = pawl_character_state(physics, walk->walker);
    const PawlFilter others = {.ignore = before.collider};
    bool has_way =
        !pawl_physics_sweep(physics, walk->shape, pawl_collider_centre(physics, before.collider),
                            glms_vec3_scale(input.wish, 0.2f), &others, NULL);
    pawl_character_step(physics, walk->walker, &input, &walk->tuning, 1.0f / 60);
    pawl_physics_clear_displacements(physics);
    PawlCharacterState after = pawl_character_state(physics, walk->walker);
    PawlVec3 moved = glms_vec3_sub(after.feet, before.feet);
    float across = hypotf(moved.x, moved.z);
    PawlShape inner = {walk->shape.kind, glms_vec3_subs(walk->shape.half_extents, 1e-4f)};
    expect(walk,
           pawl_physics_overlap(physics, inner, pawl_collider_centre(physics, after.collider),
                                &others, NULL, 0) == 0,
           "is inside a solid");
    expect(walk, !after.crushed, "is crushed");
    walk->hovering = !after.grounded && fabsf(moved.y) < 0.001f ? walk->hovering + 1 : 0;
    expect(walk, walk->hovering < 20, "hangs in the air");
    if (before.grounded && after.grounded) {
        expect(walk, !has_way || glms_vec3_norm(before.velocity) > 0 || across > 1e-4f,
               "sticks with nothing in its way");
        expect(walk, across < glms_vec3_norm(before.velocity) / 60 + 0.1f, "is thrown");
    }
}

static void walk_map(const char *name)
{
    PawlIssues issues = {0};
    PawlLevel *level = pawl_level_load_unvalidated(
        reference_path(pawl_path("maps/%s", name).text).text, NULL, &issues);
    assert_non_null(level);
    PawlStatics *statics = statics_of(level);
    Walk walk = {
        .map = name,
        .physics =
            pawl_physics_create(&(PawlPhysicsDesc){.statics = statics, .max_colliders = 1}, NULL),
        .tuning = pawl_character_tuning(),
        .random = pawl_random_seed(1, 0),
    };
    walk.tuning.step_height = walk.tuning.floor_snap = 0.56f;
    walk.tuning.min_ground_normal_y = 0.7f;
    for (int leg = 0; leg < LEGS; leg++) {
        if (leg % LEGS_PER_START == 0) {
            restart(&walk, level, leg / LEGS_PER_START % 2);
        }
        float angle = pawl_random_between(&walk.random, 0, 2 * PAWL_PI);
        PawlCharacterInput input = {.wish = pawl_vec3(pawl_cos(angle), 0, pawl_sin(angle)),
                                    .sprint = leg % 3};
        for (int i = 0; i < STEPS_PER_LEG; i++) {
            input.jump = pawl_random_below(&walk.random, 90) == 0;
            step(&walk, input);
        }
    }
    pawl_physics_destroy(walk.physics);
    pawl_statics_destroy(statics);
    pawl_level_destroy(level);
    pawl_issues_free(&issues);
}

TEST(on_real_maps_it_never_ends_inside_a_solid_hangs_sticks_or_is_thrown)
{
    PawlJson root;
    PawlIssues issues = {0};
    assert_true(pawl_json_load(&root, reference_path("maps/counts.json").text, &issues));
    assert_true(pawl_json_count(&root) * LEGS * STEPS_PER_LEG >= 1000000);
    for (PawlJson counts = {0}; pawl_json_next_member(&root, &counts);) {
        walk_map(counts.key);
    }
    pawl_json_free(&root);
    pawl_issues_free(&issues);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_real_maps_it_never_ends_inside_a_solid_hangs_sticks_or_is_thrown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
