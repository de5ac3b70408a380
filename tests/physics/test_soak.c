/* Random play in sealed rooms full of everything. In SCENE_TURNED the clutter is turned hulls, and
 * the movers are compounds that turn. */
#include "scene.h"
#include "systems.h"

#include <stdlib.h>

enum { MOVERS = 5, CHARACTERS = 4, BODIES = 8, FIXTURES = 24, WALKER_LAYER = 2 };

typedef struct Room {
    PawlVec3 origin;
    uint64_t seed;
    PawlStatics *statics;
    PawlCompounds *compounds;
} Room;

/* All of a run that is not in the world; copying both is a snapshot. */
typedef struct Script {
    PawlRandom random;
    PawlCollider movers[MOVERS];
    PawlVec3 strides[MOVERS];
    int steps_to_turn[MOVERS];
    PawlCharacter characters[CHARACTERS];
    PawlCharacterInput inputs[CHARACTERS];
    PawlBody bodies[BODIES];
} Script;

/* On a 5 cm grid, so that faces are often exactly flush. */
static PawlVec3 grid_vec3(PawlRandom *random, PawlVec3 low, PawlVec3 high)
{
    for (int axis = 0; axis < 3; axis++) {
        low.raw[axis] =
            roundf(20 * pawl_random_between(random, low.raw[axis], high.raw[axis])) / 20;
    }
    return low;
}

static PawlColliderDesc clutter(PawlRandom *random, const Room *room, PawlShapeKind kind,
                                float lift)
{
    PawlVec3 size =
        grid_vec3(random, V(0.1f, 0.1f, 0.1f), V(3, pawl_random_below(random, 2) ? 0.7f : 2.4f, 3));
    PawlVec3 at = grid_vec3(random, V(-6, 0, -6), V(6, lift, 6));
    at.y += size.y / 2;
    return (PawlColliderDesc){pawl_shape(kind, size), glms_vec3_add(room->origin, at)};
}

/* The same box or wedge as a convex solid, at any yaw. */
static PawlConvex turned_clutter(PawlRandom *random, Scene *store, PawlColliderDesc desc)
{
    PawlVec3 half = desc.shape.half_extents;
    PawlConvex convex = scene_turned(store, desc.shape.kind, glms_vec3_negate(half), half,
                                     15 * (float)pawl_random_below(random, 24));
    convex.centre = glms_vec3_add(convex.centre, desc.centre);
    return convex;
}

static void turn_room(Room *room, PawlRandom *random, Scene *store, PawlColliderDesc *fixtures)
{
    for (int i = 0; i < FIXTURES; i++) {
        if (!pawl_shape_is_round(fixtures[i].shape.kind)) {
            PawlConvex convex = turned_clutter(random, store, fixtures[i]);
            fixtures[i] = pawl_collider_convex(&convex);
        }
    }
    PawlCompoundPart parts[MOVERS][2];
    PawlCompoundDesc compounds[MOVERS];
    for (int i = 0; i < 2 * MOVERS; i++) {
        PawlColliderDesc desc =
            clutter(random, room, i ? PAWL_SHAPE_BOX : PAWL_SHAPE_WEDGE_NEG_Z, 0);
        desc.centre = V(i % 2 ? 0.8f : 0, 0, 0);
        parts[i / 2][i % 2] = (PawlCompoundPart){turned_clutter(random, store, desc)};
        compounds[i / 2] = (PawlCompoundDesc){parts[i / 2], 2};
    }
    room->compounds = pawl_compounds_create(compounds, MOVERS, NULL, NULL);
}

static void room_close(const Room *room)
{
    pawl_statics_destroy(room->statics);
    pawl_compounds_destroy(room->compounds);
}

static Room room_open(uint64_t seed)
{
    Room room = {seed % 4 == 3 ? V(4000, -4000, 3000) : V(0, 0, 0), seed};
    PawlRandom random = pawl_random_seed(seed, 0);
    PawlColliderDesc descs[6 + FIXTURES];
    for (int side = 0; side < 6; side++) {
        PawlVec3 size = V(14.1f, 9.1f, 14.1f);
        PawlVec3 at = V(0, 4.5f, 0);
        at.raw[side / 2] += (size.raw[side / 2] / 2 - 0.025f) * (side % 2 ? 1.0f : -1.0f);
        size.raw[side / 2] = 0.05f;
        descs[side] = (PawlColliderDesc){pawl_shape_box(size), glms_vec3_add(room.origin, at)};
    }
    for (int i = 0; i < FIXTURES; i++) {
        descs[6 + i] =
            clutter(&random, &room,
                    i % 2 ? any_shape(pawl_random_below(&random, ALL_SHAPES)) : PAWL_SHAPE_BOX,
                    i % 6 ? 0 : 2.5f);
    }
    static Scene store;
    if (scene_mode == SCENE_TURNED) {
        scene_init(&store);
        turn_room(&room, &random, &store, descs + 6);
    }
    room.statics = pawl_statics_create(descs, PAWL_COUNT(descs), NULL, NULL);
    return room;
}

static PawlPhysics *world_in(const Room *room, const PawlAllocator *allocator)
{
    return pawl_physics_create(&(PawlPhysicsDesc){room->statics, .max_colliders = 32,
                                                  .allocator = allocator,
                                                  .compounds = room->compounds},
                               NULL);
}

static PawlVec3 aloft(const Room *room, int place)
{
    div_t cell = div(place, 4);
    return glms_vec3_add(room->origin,
                         V(3.0f * (float)cell.rem - 4.5f, 7, 3.0f * (float)cell.quot - 3));
}

static PawlBody drop_body(PawlPhysics *physics, const Room *room, Script *script, int index)
{
    PawlVec3 size = grid_vec3(&script->random, V(0.3f, 0.3f, 0.3f), V(1.3f, 1.3f, 1.3f));
    PawlBodyDesc desc = pawl_body_desc(pawl_shape(body_shape(index % 4), size), aloft(room, index));
    desc.mass = index % 3 ? 30 : 0.5f;
    desc.restitution = index == 5 ? 0.6f : 0;
    return pawl_body_add(physics, &desc, NULL);
}

static Script populate(PawlPhysics *physics, const Room *room)
{
    Script script = {pawl_random_seed(room->seed, 1)};
    for (int i = 0; i < MOVERS; i++) {
        PawlColliderDesc desc =
            clutter(&script.random, room, i ? PAWL_SHAPE_BOX : PAWL_SHAPE_WEDGE_NEG_Z, 0);
        if (room->compounds) {
            desc.shape.kind = PAWL_SHAPE_COMPOUND;
            desc.compound = (uint32_t)i;
        }
        script.movers[i] = pawl_collider_add(physics, &desc, NULL);
        script.strides[i].raw[i % 3] = i % 2 ? 0.08f : 0.02f;
        script.strides[i].x += i == 4 ? 0.03f : 0;
        desc.role = PAWL_ROLE_TRIGGER;
        pawl_collider_add(physics, &desc, NULL);
    }
    for (int i = 0; i < CHARACTERS; i++) {
        const PawlCharacterDesc desc = {pawl_shape(character_shape(i), V(0.7f, 1.8f, 0.7f)),
                                        aloft(room, BODIES + i), WALKER_LAYER};
        script.characters[i] = pawl_character_add(physics, &desc, NULL);
    }
    for (int i = 0; i < BODIES; i++) {
        script.bodies[i] = drop_body(physics, room, &script, i);
    }
    return script;
}

static void run_movers(PawlPhysics *physics, Script *script)
{
    for (int i = 0; i < MOVERS; i++) {
        if (++script->steps_to_turn[i] > 40) {
            script->steps_to_turn[i] = 0;
            script->strides[i] = glms_vec3_negate(script->strides[i]);
        }
        PawlPlacement next = pawl_collider_placement(physics, script->movers[i]);
        next.centre = glms_vec3_add(next.centre, script->strides[i]);
        next.yaw += scene_mode == SCENE_TURNED ? 0.01f * (float)(i - 1) : 0;
        if (pawl_collider_is_null(
                pawl_mover_find_obstacle(physics, script->movers[i], next, WALKER_LAYER))) {
            pawl_mover_move(physics, script->movers[i], next);
        } else {
            script->steps_to_turn[i]--;
        }
    }
}

static void run_character(PawlPhysics *physics, Script *script, int i)
{
    PawlRandom *random = &script->random;
    PawlCharacterInput *input = &script->inputs[i];
    input->jump = pawl_random_below(random, 40) == 0;
    if (pawl_random_below(random, 25) == 0) {
        input->wish = grid_vec3(random, V(-1.2f, 0, -1.2f), V(1.2f, 0, 1.2f));
        input->sprint = pawl_random_below(random, 2);
        float height = pawl_random_below(random, 3) ? 1.8f : 1.1f;
        pawl_character_resize(physics, script->characters[i],
                              pawl_shape(character_shape(i), V(0.7f, height, 0.7f)));
    }
    if (pawl_random_below(random, 400) == 0) {
        pawl_character_set_velocity(physics, script->characters[i], random_vec3(random, -60, 60));
    }
    pawl_character_step(physics, script->characters[i], input, NULL, 1.0f / 60);
    pawl_character_push(physics, script->characters[i], glms_vec3_scale(input->wish, 5));
}

static void play_step(PawlPhysics *physics, Script *script)
{
    run_movers(physics, script);
    uint32_t kicked = pawl_random_below(&script->random, 100 * BODIES);
    if (kicked < BODIES) {
        pawl_body_set_velocity(physics, script->bodies[kicked],
                               random_vec3(&script->random, -30, 30));
    }
    pawl_physics_step_bodies(physics, 1.0f / 60);
    for (int i = 0; i < CHARACTERS; i++) {
        run_character(physics, script, i);
    }
    pawl_physics_update_overlaps(physics);
    pawl_physics_clear_displacements(physics);
}

/* Fails unless the collider is in the room and clear of statics and, for a character, of movers
 * (one may pass into a body that has nowhere to go). Returns whether it is inside anything else. */
static bool check_place(const PawlPhysics *physics, const Room *room, PawlCollider collider,
                        float depth, int step)
{
    PawlColliderDesc desc;
    assert_true(pawl_collider_get(physics, collider, &desc));
    PawlVec3 at = glms_vec3_sub(desc.centre, room->origin);
    PawlCollider first = {0};
    desc.shape.half_extents = glms_vec3_subs(desc.shape.half_extents, depth);
    uint32_t count = pawl_physics_overlap(physics, desc.shape, desc.centre,
                                          &(PawlFilter){.ignore = collider}, &first, 1);
    bool in_mover = count > 0 && first.index < 2 * MOVERS && desc.layer == WALKER_LAYER;
    if (in_mover || pawl_collider_is_static(first) ||
        !(fabsf(at.x) < 7 && fabsf(at.y - 4.5f) < 4.5f && fabsf(at.z) < 7)) {
        fail_msg("seed %d, step %d: collider %u at %g %g %g is outside the room or inside %s %u",
                 (int)room->seed, step, collider.index, at.x, at.y, at.z,
                 in_mover ? "mover" : "static", first.index);
    }
    return count > 0;
}

/* Returns how often a character ended a step inside a body or another character. */
static int soak(uint64_t seed, int steps)
{
    CountingAllocator counter;
    counting_allocator_init(&counter);
    Room room = room_open(seed);
    PawlPhysics *physics = world_in(&room, &counter.allocator);
    Script script = populate(physics, &room);
    size_t requests = counter.requests;
    int jostles = 0;
    for (int step = 0; step < steps; step++) {
        play_step(physics, &script);
        for (int i = 0; i < CHARACTERS; i++) {
            jostles +=
                check_place(physics, &room, pawl_character_collider(physics, script.characters[i]),
                            0.001f, step);
        }
        for (int i = 0; i < BODIES; i++) {
            check_place(physics, &room, pawl_body_collider(physics, script.bodies[i]), 0.002f,
                        step);
        }
    }
    assert_int_equal(counter.requests, requests);
    assert_int_equal(pawl_physics_refusals(physics), 0);
    assert_true(pawl_state_check(pawl_physics_state(physics), pawl_physics_state(physics), NULL));
    pawl_physics_destroy(physics);
    room_close(&room);
    return jostles;
}

#ifdef __SANITIZE_ADDRESS__
enum { SOAK_ROOMS = 12 };
#else
enum { SOAK_ROOMS = 130 };
#endif

TEST(nothing_ends_inside_a_solid_or_outside_the_room_and_no_step_allocates)
{
    int jostles = 0;
    for (uint64_t seed = 0; seed < SOAK_ROOMS; seed++) {
        jostles += soak(seed, 2000);
    }
    assert_int_equal(jostles, 0);
}

typedef struct Stroll {
    PawlPhysics *physics;
    PawlCharacter character;
    PawlShape shape;
    uint64_t seed;
    int step, hovering;
} Stroll;

static void expect(const Stroll *stroll, bool holds, const char *fault)
{
    if (!holds) {
        fail_msg("seed %d, step %d: %s", (int)stroll->seed, stroll->step, fault);
    }
}

/* Holds one wish for a second, from rest. */
static void stroll_on(Stroll *stroll, PawlVec3 wish, bool jump)
{
    PawlPhysics *physics = stroll->physics;
    pawl_character_set_velocity(physics, stroll->character, V(0, 0, 0));
    for (int i = 0; i < 60; i++, stroll->step++) {
        PawlCharacterState before = pawl_character_state(physics, stroll->character);
        bool has_way = !pawl_physics_sweep(
            physics, stroll->shape, pawl_collider_centre(physics, before.collider),
            glms_vec3_scale(wish, 0.2f), &(PawlFilter){.ignore = before.collider}, NULL);
        pawl_character_step(physics, stroll->character,
                            &(PawlCharacterInput){wish, .jump = jump && i == 0}, NULL, 1.0f / 60);
        PawlCharacterState after = pawl_character_state(physics, stroll->character);
        PawlVec3 moved = glms_vec3_sub(after.feet, before.feet);
        float across = glms_vec3_norm(V(moved.x, 0, moved.z));
        bool is_idle = glms_vec3_norm(wish) == 0;
        stroll->hovering = !after.grounded && fabsf(moved.y) < 0.001f ? stroll->hovering + 1 : 0;
        expect(stroll, stroll->hovering < 20, "hangs in the air");
        if (before.grounded && !after.jumped) {
            expect(stroll,
                   !is_idle || glms_vec3_norm(before.velocity) > 0 || glms_vec3_norm(moved) < GAP,
                   "moves by itself");
            expect(stroll, !is_idle || across > 0 || after.grounded,
                   "loses the ground while still");
            expect(stroll, is_idle || !has_way || across > 1e-4f, "sticks with nothing in its way");
            expect(stroll, across < 0.13f, "is thrown");
            expect(stroll, moved.y < 0.81f + 1.74f * across, "climbs more than two steps");
        }
    }
}

TEST(among_clutter_it_never_sticks_hangs_drifts_or_is_thrown)
{
    for (uint64_t seed = 0; seed < SOAK_ROOMS; seed++) {
        Room room = room_open(seed);
        PawlRandom random = pawl_random_seed(seed, 2);
        Stroll stroll = {world_in(&room, NULL),
                         .shape = pawl_shape(seed % 3 ? PAWL_SHAPE_CAPSULE : PAWL_SHAPE_BOX,
                                             V(0.7f, 1.8f, 0.7f)),
                         seed};
        stroll.character = pawl_character_add(
            stroll.physics, &(PawlCharacterDesc){stroll.shape, aloft(&room, 5)}, NULL);
        for (int leg = 0; leg < 60; leg++) {
            float strength = leg % 3 ? pawl_random_between(&random, 0.1f, 1) : 0;
            PawlVec3 wish =
                glms_vec3_scale(heading(5 * (float)pawl_random_below(&random, 72)), strength);
            stroll_on(&stroll, wish, strength > 0 && pawl_random_below(&random, 4) == 0);
        }
        pawl_physics_destroy(stroll.physics);
        room_close(&room);
    }
}

static uint64_t hash_of(const PawlPhysics *physics)
{
    return pawl_state_hash(pawl_physics_state(physics));
}

/* The caches of the second world have a different history from the first's, or none. */
TEST(a_restore_into_a_fresh_or_a_used_world_gives_every_later_hash)
{
    for (uint64_t seed = 0; seed < 8; seed++) {
        Room room = room_open(seed);
        PawlPhysics *original = world_in(&room, NULL);
        PawlPhysics *copy = world_in(&room, NULL);
        Script script = populate(original, &room);
        for (int leg = 0; leg < 12; leg++) {
            int index = leg % BODIES;
            assert_true(pawl_body_remove(original, script.bodies[index]));
            script.bodies[index] = drop_body(original, &room, &script, index);
            Script copied_script = script;
            assert_true(
                pawl_state_load(pawl_physics_state(copy), pawl_physics_state(original), NULL));
            for (int step = 0; step < 90; step++) {
                play_step(original, &script);
                play_step(copy, &copied_script);
                assert_true(hash_of(original) == hash_of(copy));
            }
            populate(copy, &room);
            for (int step = 0; step < 20; step++) {
                play_step(copy, &copied_script);
            }
        }
        pawl_physics_destroy(original);
        pawl_physics_destroy(copy);
        room_close(&room);
    }
}

typedef struct Worker {
    PawlThread thread;
    const Room *room;
    uint64_t hashes;
} Worker;

static void run_worlds(void *user)
{
    Worker *worker = user;
    for (int world = 0; world < 20; world++) {
        PawlPhysics *physics = world_in(worker->room, NULL);
        Script script = populate(physics, worker->room);
        for (int step = 0; step < 4 * world; step++) {
            play_step(physics, &script);
        }
        worker->hashes += hash_of(physics);
        pawl_physics_destroy(physics);
    }
}

TEST(worlds_on_eight_threads_share_statics_and_agree_with_one_alone)
{
    Room room = room_open(1);
    Worker alone = {.room = &room};
    run_worlds(&alone);
    Worker workers[8];
    for (int i = 0; i < 8; i++) {
        workers[i] = (Worker){.room = &room};
        start_thread(&workers[i].thread, run_worlds, &workers[i]);
    }
    for (int i = 0; i < 8; i++) {
        pawl_thread_join(&workers[i].thread);
    }
    for (int i = 0; i < 8; i++) {
        assert_true(workers[i].hashes == alone.hashes);
    }
    room_close(&room);
}

int run_soak_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_ends_inside_a_solid_or_outside_the_room_and_no_step_allocates),
        cmocka_unit_test(among_clutter_it_never_sticks_hangs_drifts_or_is_thrown),
        cmocka_unit_test(a_restore_into_a_fresh_or_a_used_world_gives_every_later_hash),
        cmocka_unit_test(worlds_on_eight_threads_share_statics_and_agree_with_one_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
