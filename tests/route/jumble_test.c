/* Random jumbles of brushes and movers, where no answer is planted. Here the two halves of the
 * proof and a player who presses keys at random check each other. PAWL_JUMBLES raises their number.
 */
#include "groups.h"
#include "maker.h"

enum { MARKERS = 240, FETCHED = 30, PLACES = 48, BURSTS = 400, BURST_STEPS = 45 };

static PawlBounds random_box(Maker *maker, float widest, float highest)
{
    float x = between(maker, 3, 14);
    float z = between(maker, -8, 6);
    float top = between(maker, 0.2f, highest);
    float bottom = by_chance(maker) ? 0 : pawl_max(top - 0.3f, 0);
    float width = between(maker, 0.5f, widest);
    return span(x, x + width, bottom, top, z, z + between(maker, 0.5f, widest));
}

/* What only version 2 has: turned brushes, and a push, a liquid or a teleporter. */
static void add_novelties(Maker *maker, uint64_t seed, size_t first_brush)
{
    maker->level->version = 2;
    for (size_t i = first_brush; i < maker->level->brush_count; i++) {
        maker->level->brushes[i].yaw = between(maker, -PAWL_PI, PAWL_PI);
    }
    PawlBounds box = random_box(maker, 4, 3);
    box.min.y = 0;
    if (seed % 4 == 0) {
        PawlVec3 velocity = {{between(maker, -8, 8), between(maker, 0, 14), between(maker, -8, 8)}};
        set_vector(maker, add_entity(maker, "push", box, NULL), "velocity", velocity);
    } else if (seed % 4 == 1) {
        add_entity(maker, "liquid", box, NULL);
    } else if (seed % 4 == 2) {
        set_text(maker, add_entity(maker, "teleporter", box, NULL), "destination", "there");
        add_entity(maker, "marker", span(2, 2, 5, 5, 5, 5), "there");
    }
}

/* The keys are markers: each has a colour of its own, and opens nothing. */
static PawlLevel *make_jumble(uint64_t seed)
{
    static const char *const movers[] = {"door", "lift", "platform"};
    Maker maker = {pawl_level_parse("{}", 2, NULL, NULL), pawl_random_seed(seed, 0)};
    add_entity(&maker, "player_spawn", span(1, 1, 0, 0, 0, 0), NULL);
    add_block(&maker, span(0, 16, -1, 0, -8, 8), 0);
    add_block(&maker, span(-1, 0, 0, 30, -8, 8), 0);
    add_block(&maker, span(16, 17, 0, 30, -8, 8), 0);
    add_block(&maker, span(0, 16, 0, 30, -9, -8), 0);
    add_block(&maker, span(0, 16, 0, 30, 8, 9), 0);
    size_t walls = maker.level->brush_count;
    for (uint64_t i = 0; i < 6 + seed % 20; i++) {
        add_block(&maker, random_box(&maker, 5, i % 2 ? 3 : 7),
                  i % 5 || seed % 5 < 2 ? 0 : 1 - (int)(i % 2) * 2);
    }
    if (seed % 3 == 1) {
        add_novelties(&maker, seed / 3, walls);
    }
    for (uint64_t i = 0; i < seed % 9 / 3; i++) {
        PawlVec3 travel = glms_vec3_zero();
        travel.raw[pawl_random_below(&maker.random, 3)] = between(&maker, -4, 4);
        add_mover(&maker, movers[pawl_random_below(&maker.random, 3)], random_box(&maker, 3, 3),
                  travel, NULL);
    }
    if (seed % 7 == 6) {
        add_entity(&maker, "crate", span(2, 2, 0, 0, 3, 3), NULL);
    }
    for (int i = 0; i <= MARKERS; i++) {
        PawlVec3 at = random_box(&maker, 2, 9).max;
        PawlEntityDef *thing = add_entity(&maker, i ? "key" : "exit", (PawlBounds){at, at}, NULL);
        if (i) {
            set_text(&maker, thing, "color", new_name(&maker).text);
        }
    }
    return maker.level;
}

/* Mostly at a sprint, with a jump at any moment. */
static void play_at_random(PawlSim *sim, PawlRandom *random, int steps)
{
    PawlInput input = {.move = {{0, 1}}};
    uint32_t gait = pawl_random_below(random, 8) ? HOLD(SPRINT) : HOLD(CROUCH);
    uint32_t jumpiness = 2 + pawl_random_below(random, 20);
    float turning = pawl_random_between(random, -0.06f, 0.06f);
    for (int i = 0; i < steps; i++) {
        bool veers = i == 0 && pawl_random_below(random, 2);
        input.look = pawl_vec2(veers ? pawl_random_between(random, -PAWL_PI, PAWL_PI) : turning,
                               pawl_random_between(random, -0.05f, 0.05f));
        pawl_input_hold(&input,
                        gait | (pawl_random_below(random, jumpiness) ? 0 : HOLD(JUMP) | HOLD(USE)));
        pawl_sim_step(sim, &input);
    }
}

/* Those said to be out of reach last, from wherever the others have led. */
static void fetch_markers(PawlSim *sim, const PawlProof *proof)
{
    PawlPilot *pilot = pawl_pilot_create(sim, NULL, NULL);
    uint32_t count = (uint32_t)pawl_sim_level(sim)->entity_count;
    for (uint32_t i = 0; i < 2 * FETCHED; i++) {
        PawlErrand errand = {count - 1 - i % FETCHED};
        if (proof->out_of_reach[errand.entity] == (i >= FETCHED)) {
            PawlInput input;
            pawl_pilot_follow(pilot, &errand, 1);
            for (int step = 0; step < 600 && pawl_pilot_step(pilot, &input) == PAWL_PILOT_UNDER_WAY;
                 step++) {
                pawl_sim_step(sim, &input);
            }
        }
    }
    pawl_pilot_destroy(pilot);
}

static void check_nothing_out_of_reach_is_got(const PawlProof *proof, const PawlSim *sim)
{
    assert_true(proof->verdict != PAWL_IMPOSSIBLE || pawl_sim_outcome(sim) == PAWL_PLAYING);
    for (size_t i = 0; i < pawl_sim_level(sim)->entity_count; i++) {
        assert_true(!proof->out_of_reach[i] || pawl_entity_exists(sim, pawl_entity_of_def(sim, i)));
    }
}

/* Keeps the highest state found over each part of the floor, and plays on from any of them. */
static void explore_at_random(PawlSim *sim, const PawlProof *proof, uint64_t seed)
{
    PawlRandom random = pawl_random_seed(seed, 1);
    PawlState *places[PLACES];
    float heights[PLACES];
    for (int i = 0; i < PLACES; i++) {
        places[i] = pawl_state_clone(pawl_sim_state(sim), NULL);
        heights[i] = -INFINITY;
    }
    for (int burst = 0; burst < BURSTS; burst++) {
        if (burst % 3 == 0) {
            pawl_state_copy(pawl_sim_state(sim), places[pawl_random_below(&random, PLACES)]);
        }
        play_at_random(sim, &random, 1 + (int)pawl_random_below(&random, BURST_STEPS));
        check_nothing_out_of_reach_is_got(proof, sim);
        PawlCharacterState body = pawl_walker_state(sim, pawl_player(sim, 0));
        uint32_t place =
            (uint32_t)((int)(body.feet.x / 2.4f) * 7 + (int)((body.feet.z + 8) / 2.4f)) % PLACES;
        if (body.grounded && body.feet.y >= heights[place]) {
            heights[place] = body.feet.y;
            pawl_state_copy(places[place], pawl_sim_state(sim));
        }
    }
    for (int i = 0; i < PLACES; i++) {
        pawl_state_destroy(places[i]);
    }
}

TEST(no_play_gets_further_than_the_over_estimate)
{
    uint64_t jumbles = how_many("PAWL_JUMBLES", 3, 11);
    PawlKinds *kinds = plain_kinds();
    uint64_t completable = 0;
    uint64_t out_of_reach = 0;
    for (uint64_t seed = 0; seed < jumbles; seed++) {
        PawlLevel *level = make_jumble(seed);
        PawlSimTuning tuning = pawl_sim_tuning();
        tuning.player_is_capsule = seed % 4 == 3;
        tuning.movement.air_strafe_gain = seed % 11 == 10;
        PawlReach reach = pawl_reach(&tuning);
        PawlIssues issues = {0};
        PawlProof *proof = pawl_prove(
            &(PawlProofDesc){level, kinds, &tuning, &reach, .max_steps = 40000}, &issues);
        assert_non_null(proof);
        assert_int_equal(issues.errors, proof->verdict == PAWL_IMPOSSIBLE);
        completable += proof->verdict == PAWL_COMPLETABLE;
        for (size_t i = 0; i < level->entity_count; i++) {
            out_of_reach += proof->out_of_reach[i];
        }
        PawlSim *sim = pawl_sim_create(
            &(PawlSimDesc){level, kinds, .tuning = &tuning, .no_actors = true}, NULL);
        fetch_markers(sim, proof);
        check_nothing_out_of_reach_is_got(proof, sim);
        pawl_sim_restart(sim);
        explore_at_random(sim, proof, seed);
        pawl_sim_destroy(sim);
        pawl_proof_destroy(proof);
        pawl_issues_free(&issues);
        pawl_level_destroy(level);
    }
    print_message("%d things were out of reach\n", (int)out_of_reach);
    assert_true(completable > jumbles / 4);
    assert_true(out_of_reach > 12 * jumbles);
    pawl_kinds_destroy(kinds);
}

int run_jumble_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_play_gets_further_than_the_over_estimate),
    };
    return cmocka_run_group_tests_name("jumble", tests, NULL, NULL);
}
