/* Seats that fill and empty. */
#include "world.h"

typedef struct Match {
    World world;
    PawlSim *sim;
    PawlInput inputs[PAWL_MAX_PLAYERS];
} Match;

static Match open_match(PawlSimDesc desc, const char *brushes, const char *entities)
{
    desc.players = desc.players ? desc.players : PAWL_MAX_PLAYERS;
    desc.open_seats = true;
    Match match = {.world = world_open_2(desc, brushes, entities)};
    match.sim = match.world.sim;
    pawl_seats_idle(match.sim, match.inputs);
    return match;
}

static PawlEntity seat_occupant(Match *match, uint32_t seat, uint32_t occupant)
{
    match->inputs[seat].occupant = occupant;
    pawl_sim_step(match->sim, match->inputs);
    return pawl_player(match->sim, seat);
}

static void slay(PawlSim *sim, PawlEntity player)
{
    pawl_damage(sim, player, &(PawlDamage){.amount = 1e9f});
}

TEST(an_occupant_joins_stays_hands_over_and_leaves)
{
    Match match = open_match((PawlSimDesc){0}, "", "");
    assert_false(pawl_entity_exists(match.sim, pawl_player(match.sim, 3)));
    PawlEntity first = seat_occupant(&match, 3, 7);
    assert_int_equal(pawl_seat_of(match.sim, first), 3);
    assert_int_equal(event_count(&match.world, &pawl_joined_event), 1);
    pawl_sim_step(match.sim, NULL);
    assert_true(pawl_entity_equal(seat_occupant(&match, 3, 7), first));

    PawlEntity second = seat_occupant(&match, 3, 8);
    assert_false(pawl_entity_exists(match.sim, first));
    assert_true(pawl_is_alive(match.sim, second));
    assert_int_equal(event_count(&match.world, &pawl_left_event), 1);
    PAWL_EACH_EVENT (left, match.sim, pawl_left_event) {
        assert_int_equal(left->occupant, 7);
    }
    assert_int_equal(seat_occupant(&match, 3, 0).generation, 0);
    assert_false(pawl_entity_exists(match.sim, second));
    assert_int_equal(pawl_sim_outcome(match.sim), PAWL_PLAYING);
    world_close(&match.world);
}

TEST(fixed_seats_take_no_notice_of_occupants)
{
    World world = world_open_with((PawlSimDesc){.players = 2}, "", "");
    pawl_sim_step(world.sim, (PawlInput[]){{.occupant = 5}, {.occupant = 0}});
    uint64_t hash = pawl_state_hash(pawl_sim_state(world.sim));
    pawl_sim_restart(world.sim);
    pawl_sim_step(world.sim, NULL);
    assert_true(pawl_state_hash(pawl_sim_state(world.sim)) == hash);
    world_close(&world);
}

TEST(a_prediction_keeps_what_is_held_and_repeats_no_press)
{
    const PawlInput last = {.move = {{0, 1}},
                            .look = {{0.1f, 0.2f}},
                            .held = 3,
                            .pressed = 1,
                            .released = 4,
                            .slot = 2,
                            .occupant = 9};
    const PawlInput expected = {.move = {{0, 1}}, .held = 3, .occupant = 9};
    PawlInput next = pawl_input_predicted(last);
    assert_memory_equal(&next, &expected, sizeof next);
}

TEST(eight_who_join_one_by_one_in_a_corridor_stand_clear_of_everything)
{
    Match match =
        open_match((PawlSimDesc){0},
                   "{'at':[0.6,1,0],'size':[0.2,2,30]},{'at':[-0.6,1,0],'size':[0.2,2,30]}", "");
    for (uint32_t seat = PAWL_MAX_PLAYERS; seat-- > 0;) {
        PawlEntity player = seat_occupant(&match, seat, 1);
        assert_false(is_stuck_in_solid(match.sim, player));
        assert_near(pawl_entity_feet(match.sim, player).x, 0, 0.16);
        assert_near(pawl_entity_feet(match.sim, player).y, 0, 0.02);
    }
    world_close(&match.world);
}

TEST(a_key_outlasts_its_finder_and_is_held_by_one_who_joins_later)
{
    Match match = open_match((PawlSimDesc){0}, "", "{'type':'key','color':'red','at':[0,1,0]}");
    assert_true(pawl_has_key(match.sim, seat_occupant(&match, 0, 1), "red"));
    seat_occupant(&match, 0, 0);
    assert_true(pawl_has_key(match.sim, seat_occupant(&match, 5, 2), "red"));
    world_close(&match.world);
}

static void respawn_on_jump(PawlSim *sim)
{
    if (pawl_input_pressed(pawl_seat_input(sim, 0), PAWL_ACTION_JUMP)) {
        pawl_player_respawn(sim, pawl_player(sim, 0), &(PawlStart){.feet = {{9, 0, 9}}, .yaw = 1});
    }
}

TEST(a_dead_player_is_heard_by_rules_and_comes_back_beside_whoever_is_in_its_place)
{
    PawlKinds *kinds = plain_kinds();
    pawl_kinds_add_hook(kinds, &(PawlHook){.phase = PAWL_PHASE_RULES, .run = respawn_on_jump});
    Match match = open_match((PawlSimDesc){.kinds = kinds, .occupants = {1, 2}}, "", "");
    PawlEntity player = pawl_player(match.sim, 0);
    pawl_entity_teleport(match.sim, pawl_player(match.sim, 1), pawl_vec3(9, 0, 9));
    slay(match.sim, player);
    pawl_input_hold(&match.inputs[0], HOLD(JUMP));
    pawl_sim_step(match.sim, match.inputs);
    assert_int_equal(pawl_player_input(match.sim, 0)->pressed, 0);
    assert_true(pawl_is_alive(match.sim, player));
    assert_false(is_stuck_in_solid(match.sim, player));
    assert_vec3_near(pawl_entity_feet(match.sim, player), pawl_vec3(9, 0, 9), 1.5);
    assert_near(pawl_entity_yaw(match.sim, player), 1, 0);
    assert_int_equal(event_count(&match.world, &pawl_respawned_event), 1);
    world_close(&match.world);
}

static const char versus_spawns[] =
    "{'type':'player_spawn','at':[10,0,9],'difficulties':['versus']},"
    "{'type':'player_spawn','at':[20,0,9],'difficulties':['versus']},"
    "{'type':'player_spawn','at':[30,0,9],'difficulties':['versus']},"
    "{'type':'player_spawn','at':[40,0,9],'difficulties':['versus']}";

TEST(opponents_come_back_at_their_own_spawns_far_from_the_living)
{
    Match match =
        open_match((PawlSimDesc){.occupants = {1, 2}, .difficulty = PAWL_DIFFICULTY_VERSUS}, "",
                   versus_spawns);
    pawl_entity_teleport(match.sim, pawl_player(match.sim, 1), pawl_vec3(60, 0, 0));
    uint32_t used = 0;
    for (int life = 0; life < 20; life++) {
        slay(match.sim, pawl_player(match.sim, 0));
        pawl_player_respawn(match.sim, pawl_player(match.sim, 0), NULL);
        used |= 1U << (int)(pawl_entity_feet(match.sim, pawl_player(match.sim, 0)).x / 10);
    }
    assert_int_equal(used, 1 << 1 | 1 << 2);
    world_close(&match.world);
}

TEST(partners_do_not_start_at_the_spawns_of_opponents)
{
    Match match = open_match((PawlSimDesc){.occupants = {1, 2}}, "", versus_spawns);
    assert_vec3_near(pawl_entity_feet(match.sim, pawl_player(match.sim, 0)), pawl_vec3(0, 0, 0), 0);
    assert_vec3_near(pawl_entity_feet(match.sim, pawl_player(match.sim, 1)), pawl_vec3(0, 0, 0), 2);
    world_close(&match.world);
}

static void count_thought(PawlSim *sim, PawlEntity self, void *row)
{
    (void)row;
    ((PawlHealth *)pawl_get(sim, self, &pawl_health_component))->armour++;
}

static float thoughts_beside_the_second_player(bool single_focus)
{
    static const PawlBrain brain = {.think = count_thought};
    static const PawlComponent thinker = {.name = "thinker", .brain = &brain};
    PawlKinds *kinds = plain_kinds();
    pawl_kinds_add_component(kinds, &thinker);
    PawlSimTuning tuning = pawl_sim_tuning();
    tuning.single_focus = single_focus;
    Match match = open_match(
        (PawlSimDesc){.kinds = kinds, .tuning = &tuning, .occupants = {0, 1, 2}}, "", "");
    pawl_entity_teleport(match.sim, pawl_player(match.sim, 1), pawl_vec3(60, 0, 0));
    PawlEntity actor = pawl_entity_create(match.sim);
    pawl_actor_add(match.sim, actor, &(PawlActorDesc){.health = 1, .brain = &thinker});
    world_idle(&match.world, 8);
    float thoughts = ((PawlHealth *)pawl_get(match.sim, actor, &pawl_health_component))->armour;
    world_close(&match.world);
    return thoughts;
}

TEST(every_player_is_a_focus)
{
    assert_near(thoughts_beside_the_second_player(false), 8, 0);
    assert_near(thoughts_beside_the_second_player(true), 2, 0);
}

static bool add_ball(PawlSim *sim, PawlEntity player, PawlVec3 feet, float yaw)
{
    (void)yaw;
    PawlBodyDesc ball =
        pawl_body_desc(pawl_shape_sphere(0.3f), pawl_vec3(feet.x, feet.y + 0.3f, feet.z));
    ball.collider.layer = PAWL_LAYER_PLAYER;
    return pawl_entity_add_body(sim, player, &ball).generation != 0;
}

static void roll_balls(PawlSim *sim)
{
    for (uint32_t seat = 0; seat < PAWL_MAX_PLAYERS; seat++) {
        pawl_shove(sim, pawl_player(sim, seat),
                   pawl_vec3(0, 0, -0.5f * pawl_player_input(sim, seat)->move.y));
    }
}

TEST(a_player_with_a_body_of_the_games_own_joins_respawns_and_reaches_the_exit)
{
    PawlKinds *kinds = pawl_kinds_create(&(PawlKindsDesc){.player.add_body = add_ball});
    pawl_kinds_add_standard(kinds);
    pawl_kinds_add_hook(kinds, &(PawlHook){.phase = PAWL_PHASE_INPUT, .run = roll_balls});
    Match match = open_match((PawlSimDesc){.kinds = kinds, .occupants = {1}}, "",
                             "{'type':'exit','at':[0,1,-9],'size':[9,2,1]}");
    PawlEntity ball = seat_occupant(&match, 1, 2);
    assert_null(pawl_get(match.sim, ball, &pawl_walker_component));
    assert_false(is_stuck_in_solid(match.sim, ball));
    slay(match.sim, ball);
    pawl_player_respawn(match.sim, ball, &(PawlStart){.feet = {{3, 0, 0}}});
    assert_vec3_near(pawl_entity_feet(match.sim, ball), pawl_vec3(3, 0, 0), 0.001);
    match.inputs[1].move.y = 1;
    for (int step = 0; step < 200; step++) {
        pawl_sim_step(match.sim, match.inputs);
    }
    assert_int_equal(pawl_sim_outcome(match.sim), PAWL_COMPLETE);
    world_close(&match.world);
}

TEST(a_join_that_finds_no_room_waits_for_some)
{
    Match match = open_match((PawlSimDesc){.spare_entities = 1}, "", "");
    PawlEntity last = {0};
    for (PawlEntity entity; (entity = pawl_entity_create(match.sim)).generation;) {
        last = entity;
    }
    assert_int_equal(seat_occupant(&match, 0, 1).generation, 0);
    pawl_entity_destroy(match.sim, last);
    assert_true(pawl_is_alive(match.sim, seat_occupant(&match, 0, 1)));
    world_close(&match.world);
}

TEST(a_replay_holds_the_match_and_all_who_came_and_went)
{
    Match match = open_match(
        (PawlSimDesc){.occupants = {0, 4}, .match = {.score_limit = 3, .friendly_fire = true}}, "",
        "");
    PawlRecorder *recorder = pawl_sim_record(match.sim, NULL);
    PawlStepper stepper = pawl_recorder_stepper(recorder);
    PawlRandom random = pawl_random_seed(5, 0);
    for (uint32_t step = 0; step < 200; step++) {
        PawlInput *input = &match.inputs[pawl_random_below(&random, PAWL_MAX_PLAYERS)];
        input->occupant = pawl_random_below(&random, 3);
        input->move.y = pawl_random_unit(&random);
        pawl_stepper_step(&stepper, match.inputs);
    }
    assert_true(pawl_recorder_write(recorder, scratch_path("match.replay").text, NULL));
    PawlReplay *replay = pawl_replay_read(scratch_path("match.replay").text, NULL, NULL);
    PawlSim *sim = pawl_sim_from_replay(replay, &(PawlSimDesc){.kinds = match.world.kinds}, NULL);
    assert_non_null(sim);
    assert_int_equal(pawl_seat_occupant(sim, 1), 4);
    assert_int_equal(pawl_sim_desc(sim)->match.score_limit, 3);
    stepper = pawl_sim_stepper(sim);
    PawlPlayback *playback = pawl_playback_create(replay, &stepper, NULL);
    while (pawl_playback_step(playback)) {
    }
    assert_false(pawl_playback_status(playback)->divergence.found);
    assert_true(pawl_state_hash(stepper.state) == pawl_state_hash(pawl_sim_state(match.sim)));
    assert_int_equal(pawl_sim_refusals(sim), 0);
    pawl_playback_destroy(playback);
    pawl_sim_destroy(sim);
    pawl_replay_destroy(replay);
    pawl_recorder_destroy(recorder);
    world_close(&match.world);
}

TEST(a_save_of_a_match_is_refused_where_seats_are_fixed)
{
    Match match = open_match((PawlSimDesc){.players = 2}, "", "");
    World fixed = world_open_2((PawlSimDesc){.players = 2}, "", "");
    PawlError error;
    assert_true(pawl_save_write(pawl_sim_state(match.sim), NULL, scratch_path("save").text, NULL));
    assert_false(pawl_save_load(pawl_sim_state(fixed.sim), scratch_path("save").text, &error));
    assert_contains(error.message, "open_seats");
    world_close(&fixed);
    world_close(&match.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_occupant_joins_stays_hands_over_and_leaves),
        cmocka_unit_test(fixed_seats_take_no_notice_of_occupants),
        cmocka_unit_test(a_prediction_keeps_what_is_held_and_repeats_no_press),
        cmocka_unit_test(eight_who_join_one_by_one_in_a_corridor_stand_clear_of_everything),
        cmocka_unit_test(a_key_outlasts_its_finder_and_is_held_by_one_who_joins_later),
        cmocka_unit_test(
            a_dead_player_is_heard_by_rules_and_comes_back_beside_whoever_is_in_its_place),
        cmocka_unit_test(opponents_come_back_at_their_own_spawns_far_from_the_living),
        cmocka_unit_test(partners_do_not_start_at_the_spawns_of_opponents),
        cmocka_unit_test(every_player_is_a_focus),
        cmocka_unit_test(a_player_with_a_body_of_the_games_own_joins_respawns_and_reaches_the_exit),
        cmocka_unit_test(a_join_that_finds_no_room_waits_for_some),
        cmocka_unit_test(a_replay_holds_the_match_and_all_who_came_and_went),
        cmocka_unit_test(a_save_of_a_match_is_refused_where_seats_are_fixed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
