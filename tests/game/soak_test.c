/* Random play in sealed levels, and what creating and stepping them allocates. */
#include "world.h"

#include <math.h>

static PawlVec3 random_vec3(PawlRandom *random, PawlVec3 low, PawlVec3 high)
{
    /* On a 5 cm grid, as people build, so that faces are often exactly flush. */
    for (int axis = 0; axis < 3; axis++) {
        low.raw[axis] =
            roundf(20 * pawl_random_between(random, low.raw[axis], high.raw[axis])) / 20;
    }
    return low;
}

static void set_vec3(PawlLevel *level, PawlEntityDef *def, const char *key, PawlVec3 value)
{
    char json[64];
    pawl_format(json, sizeof json, "[%g,%g,%g]", value.x, value.y, value.z);
    assert_true(pawl_level_set_property(level, def, key, json, NULL));
}

/* Somewhere in the room, but clear of the spawn in its middle. */
static PawlVec3 random_place(PawlRandom *random, PawlVec3 size, float highest)
{
    PawlVec3 at;
    do {
        at = random_vec3(random, pawl_vec3(-7, 0, -7), pawl_vec3(7, highest, 7));
    } while (fabsf(at.x) < size.x / 2 + 0.5f && fabsf(at.z) < size.z / 2 + 0.5f);
    return at;
}

static void add_movers(PawlLevel *level, PawlRandom *random, PawlVec3 origin)
{
    const char *types[] = {"door", "lift", "platform"};
    for (int i = 0; i < 6; i++) {
        PawlVec3 size = random_vec3(random, pawl_vec3(0.2f, 0.2f, 0.2f), pawl_vec3(4, 2, 4));
        PawlVec3 travel = {0};
        travel.raw[pawl_random_below(random, 3)] = pawl_random_between(random, -5, 5);
        travel.y += i == 5 ? 2 : 0;
        PawlEntityDef *def = pawl_level_add_entity(
            level, types[i % 3], glms_vec3_add(origin, random_place(random, size, 1)));
        set_vec3(level, def, "size", size);
        set_vec3(level, def, "travel", travel);
        pawl_level_set_property(level, def, "speed", i % 2 ? "5" : "1.3", NULL);
        pawl_level_set_property(level, def, "wait", "0.5", NULL);
    }
}

/* A sealed room 16 x 6 x 16 m with thin walls, strewn with steps, ramps, beams, movers and
 * crates. */
static PawlLevel *generate_level(uint64_t seed)
{
    PawlRandom random = pawl_random_seed(seed, 1);
    PawlVec3 origin = seed % 4 == 3 ? pawl_vec3(300, -40, -200) : glms_vec3_zero();
    PawlLevel *level = pawl_level_parse("{}", 2, NULL, NULL);
    for (int side = 0; side < 6; side++) {
        PawlVec3 size = pawl_vec3(16.4f, 6.4f, 16.4f);
        PawlVec3 at = pawl_vec3(0, 3, 0);
        at.raw[side / 2] += (size.raw[side / 2] / 2 - 0.1f) * (side % 2 ? 1.0f : -1.0f);
        size.raw[side / 2] = 0.2f;
        pawl_level_add_brush(level, glms_vec3_add(origin, at), size, NULL);
    }
    for (int i = 0; i < 18; i++) {
        PawlVec3 size =
            random_vec3(&random, pawl_vec3(0.1f, 0.1f, 0.1f), pawl_vec3(4, i % 3 ? 0.9f : 2.5f, 4));
        PawlVec3 at = random_place(&random, size, i % 6 == 1 ? 3 : 0);
        at.y += size.y / 2;
        pawl_level_add_brush(level, glms_vec3_add(origin, at), size, NULL)->ramp =
            i % 3 ? PAWL_RAMP_NONE : 1 + pawl_random_below(&random, 4);
    }
    add_movers(level, &random, origin);
    for (int i = 0; i < 4; i++) {
        PawlVec3 at = pawl_vec3(i % 2 ? 3 : -3, 4.5f, i / 2 ? 3 : -3);
        pawl_level_add_entity(level, "crate", glms_vec3_add(origin, at));
    }
    pawl_level_add_entity(level, "player_spawn", origin);
    return level;
}

static void stir(PawlSim *sim, PawlRandom *random, PawlInput *input)
{
    uint32_t held = input->held;
    if (pawl_random_below(random, 20) == 0) {
        input->move =
            pawl_vec2(pawl_random_between(random, -1, 1), pawl_random_between(random, -0.5f, 1.5f));
        input->look = pawl_vec2(pawl_random_between(random, -0.04f, 0.04f),
                                pawl_random_between(random, -0.02f, 0.02f));
        held = (uint32_t)pawl_random_next(random);
        held &= pawl_random_below(random, 3) ? ~HOLD(CROUCH) : UINT32_MAX;
        pawl_activate(sim, pawl_entity_at(sim, pawl_random_below(random, pawl_entity_slots(sim))),
                      &(PawlActivation){.keys.bits = {UINT32_MAX}});
    }
    pawl_input_hold(input, held);
}

static void soak(const PawlLevel *level, bool sealed, uint64_t seed, int steps)
{
    CountingAllocator counter;
    counting_allocator_init(&counter);
    PawlKinds *kinds = plain_kinds();
    pawl_kinds_add(kinds, &(PawlKind){"exit"}); /* reaching one would end the input */
    PawlSimTuning tuning = pawl_sim_tuning();
    tuning.player_is_capsule = seed % 2;
    PawlSim *sim = pawl_sim_create(
        &(PawlSimDesc){level, kinds, seed, .tuning = &tuning, .allocator = &counter.allocator},
        NULL);
    assert_non_null(sim);
    size_t requests = counter.requests;
    PawlRandom random = pawl_random_seed(seed, 2);
    PawlEntity player = pawl_player(sim, 0);
    PawlBounds shell = pawl_sim_bounds(sim);
    PawlInput input = {0};
    for (int step = 0; step < steps; step++) {
        stir(sim, &random, &input);
        pawl_sim_step(sim, &input);
        PawlVec3 at = pawl_entity_position(sim, player);
        PawlError error = {0};
        bool inside = pawl_bounds_overlap(shell, (PawlBounds){at, at});
        bool valid =
            step % 500 || pawl_state_check(pawl_sim_state(sim), pawl_sim_state(sim), &error);
        if ((sealed && !inside) || !valid || is_stuck_in_solid(sim, player)) {
            fail_msg("%s, seed %d, step %d: at %g %g %g, %s %s%s", level->name, (int)seed, step,
                     at.x, at.y, at.z, inside ? "in a solid" : "outside", error.path,
                     error.message);
        }
        if (!inside) {
            pawl_sim_restart(sim);
        }
    }
    assert_int_equal(counter.requests, requests);
    assert_int_equal(pawl_sim_refusals(sim), 0);
    pawl_sim_destroy(sim);
    assert_int_equal(counter.live, 0);
    pawl_kinds_destroy(kinds);
}

/* Sanitizers make a step many times slower, and the other build runs them all. */
#ifdef __SANITIZE_ADDRESS__
enum { LEVELS = 24, SAMPLE_STEPS = 20000 };
#else
enum { LEVELS = 250, SAMPLE_STEPS = 100000 };
#endif

TEST(random_play_never_ends_in_a_solid_or_outside_a_generated_level_and_never_allocates)
{
    for (uint64_t seed = 0; seed < LEVELS; seed++) {
        PawlLevel *level = generate_level(seed);
        soak(level, true, seed, 4000);
        pawl_level_destroy(level);
    }
}

TEST(nor_does_it_in_the_real_levels)
{
    const char *names[] = {"levels/samples/lower_crypt.json", "levels/samples/vaults.json",
                           "levels/samples/first_steps.json"};
    for (size_t i = 0; i < PAWL_COUNT(names); i++) {
        PawlLevel *level = pawl_level_load(reference_path(names[i]).text, NULL, NULL);
        assert_non_null(level);
        bool sealed = i < 2; /* the last has pits that are open at the sides */
        soak(level, sealed, 0, SAMPLE_STEPS);
        soak(level, sealed, 1, SAMPLE_STEPS);
        pawl_level_destroy(level);
    }
}

TEST(each_failed_allocation_of_a_load_is_an_error_with_no_leak)
{
    PawlLevel *generated = generate_level(1);
    PawlBuffer text = {0};
    assert_true(pawl_level_write(generated, &text, NULL));
    size_t fail_at = 0;
    for (bool failed = true; failed;) {
        CountingAllocator counter;
        counting_allocator_init(&counter);
        counter.fail_at = ++fail_at;
        PawlKinds *kinds = pawl_kinds_create(&(PawlKindsDesc){.allocator = &counter.allocator});
        pawl_kinds_add_standard(kinds);
        pawl_kinds_add(kinds, &pawl_crate_kind);
        pawl_kinds_add_body(kinds, pawl_shape_capsule(0.3f, 1.7f));
        PawlIssues issues = {.allocator = &counter.allocator};
        PawlError error = {0};
        PawlLevel *level = pawl_kinds_ready(kinds, &error)
                               ? pawl_level_parse(text.data, text.size, kinds, &issues)
                               : NULL;
        error = issues.errors ? issues.first_error : error;
        PawlSim *sim =
            level ? pawl_sim_create(&(PawlSimDesc){level, kinds, .allocator = &counter.allocator},
                                    &error)
                  : NULL;
        failed = counter.requests >= fail_at;
        /* Only a warning that could not be stored may pass unremarked. */
        assert_true(sim ? !failed || issues.count < issues.warnings
                        : error.cause == PAWL_CAUSE_MEMORY);
        pawl_sim_destroy(sim);
        pawl_level_destroy(level);
        pawl_issues_free(&issues);
        pawl_kinds_destroy(kinds);
        assert_int_equal(counter.live, 0);
    }
    assert_true(fail_at > 50);
    pawl_buffer_free(&text);
    pawl_level_destroy(generated);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            random_play_never_ends_in_a_solid_or_outside_a_generated_level_and_never_allocates),
        cmocka_unit_test(nor_does_it_in_the_real_levels),
        cmocka_unit_test(each_failed_allocation_of_a_load_is_an_error_with_no_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
