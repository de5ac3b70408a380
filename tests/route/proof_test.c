/* What a proof says, case by case. */
#include "groups.h"
#include "trial.h"

TEST(the_only_key_behind_or_inside_its_door_is_named_with_the_door)
{
    Trial trial = {0};
    assert_int_equal(
        try_level(&trial, HALL, "{'type':'key','color':'yellow','at':[0,1,-15]}," GATE "," EXIT),
        PAWL_IMPOSSIBLE);
    assert_issue(&trial.issues, PAWL_ERROR, "$.entities[1]",
                 "the key \"yellow\" lies behind its own door \"gate\"");
    finish(&trial);
    assert_int_equal(
        try_level(&trial, HALL, "{'type':'key','color':'yellow','at':[0,1,-10]}," GATE "," EXIT),
        PAWL_IMPOSSIBLE);
    assert_issue(&trial.issues, PAWL_ERROR, "$.entities[1]",
                 "the key \"yellow\" lies inside its own door \"gate\"");
    finish(&trial);
}

TEST(a_second_key_in_reach_saves_the_level_and_the_route_tells_the_way)
{
    Trial trial = {0};
    assert_int_equal(try_level(&trial, HALL,
                               "{'type':'key','color':'yellow','at':[0,1,-15]},"
                               "{'type':'key','color':'yellow','at':[2,1,8]}," GATE "," EXIT),
                     PAWL_COMPLETABLE);
    assert_int_equal(trial.issues.count, 0);
    assert_int_equal(trial.proof->route_count, 3);
    assert_string_equal(trial.proof->route[0].text, "take key \"yellow\"");
    assert_int_equal(trial.proof->route[0].entity, 2);
    assert_string_equal(trial.proof->route[1].text, "open door \"gate\"");
    assert_string_equal(pawl_deed_name(trial.proof->route[2].deed), "reach_exit");
    assert_int_equal(trial.proof->route[2].step, trial.proof->step_count);
    finish(&trial);
}

TEST(a_locked_button_or_exit_is_blamed_like_a_door)
{
    Trial trial = {0};
    assert_int_equal(
        try_level(
            &trial, CLIFF,
            "{'type':'key','color':'red','at':[0,3,-25]},"
            "{'type':'lift','name':'hoist','at':[0,9,-9],'size':[2,0.4,2],'travel':[0,-8,0]},"
            "{'type':'button','name':'call','key':'red','target':'hoist','at':[2,1,8]}," EXIT),
        PAWL_IMPOSSIBLE);
    assert_issue(&trial.issues, PAWL_ERROR, "$.entities[1]", "behind its own button \"call\"");
    finish(&trial);
    assert_int_equal(
        try_level(
            &trial, CLIFF,
            "{'type':'key','color':'red','at':[0,3,-25]},{'type':'exit','key':'red','at':[0,1,8]}"),
        PAWL_IMPOSSIBLE);
    assert_issue(&trial.issues, PAWL_ERROR, "$.entities[1]",
                 "needs the key \"red\", which cannot be reached: the ledge");
    finish(&trial);
}

TEST(a_gap_is_blamed_when_there_is_no_floor_to_climb_from)
{
    Trial trial = {0};
    assert_int_equal(
        try_level(&trial, "{'at':[0,-0.5,0],'size':[4,1,4]},{'at':[0,-0.5,-35],'size':[12,1,20]}",
                  "{'type':'exit','at':[0,1,-33]}"),
        PAWL_IMPOSSIBLE);
    assert_issue(&trial.issues, PAWL_ERROR, "$.entities[1]", "to (0, 0, -24.7) is too wide");
    finish(&trial);
}

TEST(without_a_declared_reach_the_answer_is_never_impossible)
{
    Trial trial = {0};
    assert_int_equal(try_level(&trial, CLIFF, EXIT), PAWL_IMPOSSIBLE);
    assert_issue(&trial.issues, PAWL_ERROR, "$.entities[1]", "2.2 m up, and a jump rises 1.4 m");
    finish(&trial);
    trial.undeclared = true;
    assert_int_equal(try_level(&trial, CLIFF, EXIT), PAWL_UNDECIDED);
    assert_int_equal(trial.issues.errors, 0);
    assert_issue(&trial.issues, PAWL_WARNING, "$.entities[1]", "the game declares no reach");
    finish(&trial);
}

/* A jump pressed on the way down works once more. */
static void jump_in_the_air(PawlSim *sim)
{
    PawlEntity player = pawl_player(sim, 0);
    PawlCharacterState body = pawl_walker_state(sim, player);
    PawlHealth *spent = pawl_get(sim, player, &pawl_health_component);
    if (body.grounded) {
        spent->armour = 0;
    } else if (pawl_input_pressed(pawl_player_input(sim, 0), PAWL_ACTION_JUMP) &&
               spent->armour == 0) {
        const PawlWalker *walker = pawl_get(sim, player, &pawl_walker_component);
        pawl_character_set_velocity(pawl_sim_physics(sim), walker->character,
                                    pawl_vec3(body.velocity.x, 8, body.velocity.z));
        spent->armour = 1;
    }
}

TEST(a_declared_double_jump_is_used)
{
    static const PawlHook hook = {PAWL_PHASE_PLAYERS, -1, jump_in_the_air};
    PawlReach reach = pawl_reach(NULL);
    reach.jump_height *= 2;
    reach.hang_time *= 3;
    for (int general = 0; general < 2; general++) {
        Trial trial = {.kinds = plain_kinds(), .desc.reach = &reach, .general = general};
        pawl_kinds_add_hook(trial.kinds, &hook);
        assert_int_equal(try_level(&trial, CLIFF, EXIT), PAWL_COMPLETABLE);
        finish(&trial);
    }
}

TEST(the_body_of_the_game_s_own_tuning_is_the_one_that_must_fit)
{
    const char *slit =
        HALL ",{'at':[-1.75,6,-10],'size':[2.5,12,1]},{'at':[1.75,6,-10],'size':[2.5,12,1]}";
    for (int i = 0; i < 8; i++) {
        PawlSimTuning tuning = pawl_sim_tuning();
        tuning.player_is_capsule = i & 1;
        tuning.player_size = i & 2 ? pawl_vec3(2.2f, 2.5f, 2.2f) : pawl_vec3(0.9f, 1.5f, 0.9f);
        tuning.crouch_height = i & 2 ? 2.2f : 1;
        tuning.eye_height = 1.4f;
        Trial trial = {.desc.tuning = &tuning, .general = i & 4};
        assert_int_equal(try_level(&trial, slit, EXIT), i & 2 ? PAWL_IMPOSSIBLE : PAWL_COMPLETABLE);
        finish(&trial);
    }
}

static void teleport(PawlSim *sim, PawlEntity self, void *row, PawlEntity visitor,
                     PawlOverlapPhase phase)
{
    (void)row;
    (void)phase;
    pawl_entity_teleport(
        sim, visitor, pawl_value_vec3(pawl_entity_properties(sim, self), "to", glms_vec3_zero()));
}

static const PawlMechanism pad_mechanism = {.touch = teleport};
static const PawlComponent pad_component = {"pad", .mechanism = &pad_mechanism};

static void spawn_pad(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    pawl_add(sim, entity, &pad_component);
    pawl_entity_add_sensor(sim, entity, def->at, pawl_vec3(1, 1, 1), PAWL_LAYER_TRIGGER,
                           PAWL_LAYER_PLAYER);
}

TEST(a_kind_of_the_game_s_own_is_tried_and_rules_out_impossible)
{
    for (int i = 0; i < 4; i++) {
        bool works = i & 1;
        Trial trial = {.kinds = plain_kinds(), .general = i & 2};
        pawl_kinds_add_component(trial.kinds, &pad_component);
        pawl_kinds_add(trial.kinds, &(PawlKind){"pad", .spawn = spawn_pad});
        assert_int_equal(try_level(&trial, CLIFF,
                                   works ? "{'type':'pad','at':[2,0.5,8],'to':[0,3,-15]}," EXIT
                                         : "{'type':'pad','at':[2,0.5,8],'to':[0,0,0]}," EXIT),
                         works ? PAWL_COMPLETABLE : PAWL_UNDECIDED);
        assert_int_equal(trial.issues.count, !works);
        finish(&trial);
    }
}

TEST(a_crate_that_could_be_pushed_into_place_rules_out_impossible)
{
    Trial trial = {0};
    assert_int_not_equal(try_level(&trial, HALL ",{'at':[0,1.2,-22],'size':[6,2.4,16]}",
                                   "{'type':'crate','at':[0,0,5]}," EXIT),
                         PAWL_IMPOSSIBLE);
    finish(&trial);
}

TEST(a_key_out_of_reach_is_a_warning_even_if_the_level_can_be_finished)
{
    Trial trial = {0};
    assert_int_equal(
        try_level(
            &trial, HALL,
            "{'type':'key','color':'a','at':[0,3.3,5]},{'type':'key','color':'b','at':[0,4,5]},"
            "{'type':'key','color':'c','at':[0,1,11.3]}," EXIT),
        PAWL_COMPLETABLE);
    assert_int_equal(trial.issues.count, 2);
    assert_issue(&trial.issues, PAWL_WARNING, "$.entities[2]", "key \"b\" cannot be reached");
    assert_issue(&trial.issues, PAWL_WARNING, "$.entities[3]", "key \"c\" cannot be reached");
    assert_true(!trial.proof->out_of_reach[1] && trial.proof->out_of_reach[2]);
    finish(&trial);
}

TEST(a_hole_or_a_low_wall_is_a_place_to_fall_out_and_a_crack_is_not)
{
    const struct {
        float hole, wall;
        const char *place;
    } cases[] = {{0.6f, 1.5f, NULL}, {0.8f, 1.5f, "near (0, 0, -10.3)"}, {0, 1.3f, ", 1.3, "}};
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        char brushes[512];
        float y = cases[i].wall - 2;
        pawl_format(brushes, sizeof brushes,
                    "{'at':[0,-0.5,0],'size':[6,1,20]},{'at':[0,-0.5,%g],'size':[6,1,20]},"
                    "{'at':[-3.5,%g,-10],'size':[1,4,42]},{'at':[3.5,%g,-10],'size':[1,4,42]},"
                    "{'at':[0,%g,10.5],'size':[6,4,1]},{'at':[0,%g,-30.5],'size':[6,4,1]}",
                    -20 - cases[i].hole, y, y, y, y);
        Trial trial = {0};
        assert_int_equal(try_level(&trial, brushes, EXIT), PAWL_COMPLETABLE);
        if (cases[i].place) {
            assert_issue(&trial.issues, PAWL_WARNING, "$.brushes", cases[i].place);
        } else {
            assert_int_equal(trial.issues.count, 0);
        }
        finish(&trial);
    }
}

TEST(the_search_stops_when_its_steps_run_out)
{
    Trial trial = {.desc.max_steps = 100};
    assert_int_equal(try_level(&trial, HALL, EXIT), PAWL_UNDECIDED);
    assert_issue(&trial.issues, PAWL_WARNING, "$.entities[1]", "reached its limit");
    assert_issue(&trial.issues, PAWL_WARNING, "$.entities[1]", "got as near as (0, 0, -27)");
    finish(&trial);
}

TEST(odd_levels_get_an_answer)
{
    const struct {
        const char *brushes, *entities;
        PawlVerdict verdict;
    } cases[] = {
        {HALL, "{'type':'exit'}", PAWL_COMPLETABLE},
        {"{'at':[0,0,0],'size':[1,1,1],'solid':false}", EXIT, PAWL_IMPOSSIBLE},
        {HALL, "{'type':'key','color':'a'}", PAWL_UNDECIDED},
        {"{'at':[50,0,0],'size':[1,1,1]}", "{'type':'exit','at':[0,-30,0]}", PAWL_COMPLETABLE},
        {"{'at':[50,0,0],'size':[1,1,1]}", "{'type':'exit','at':[50,30,0]}", PAWL_IMPOSSIBLE},
        {"{'at':[0,-1,0],'size':[8190,2,8190]}", "{'type':'exit','at':[900,1,-900]}",
         PAWL_COMPLETABLE},
        {HALL ",{'at':[0,0.1,0],'size':[2,0.2,2]}", EXIT, PAWL_COMPLETABLE},
        {CLIFF,
         "{'type':'button','name':'a','target':'b','at':[2,1,2]},"
         "{'type':'button','name':'b','target':'a','at':[2,1,4]},"
         "{'type':'lift','at':[0,0,-8],'size':[2,0.5,2],'travel':[0,0,0],'speed':0}," EXIT,
         PAWL_IMPOSSIBLE},
    };
    for (size_t i = 0; i < PAWL_COUNT(cases); i++) {
        Trial trial = {0};
        assert_int_equal(try_level(&trial, cases[i].brushes, cases[i].entities), cases[i].verdict);
        PawlBuffer svg = {0};
        assert_true(pawl_proof_map(trial.proof, &svg, NULL));
        assert_contains(svg.data, "</svg>");
        pawl_buffer_free(&svg);
        finish(&trial);
    }
}

TEST(a_backdrop_that_is_not_solid_is_outside_the_map)
{
    Trial trial = {0};
    try_level(&trial,
              "{'at':[0,0,-900],'size':[500,9,9],'solid':false},{'at':[0,-1,0],'size':[20,2,30]}",
              "{'type':'exit','at':[0,1,-5]}");
    PawlBuffer svg = {0};
    assert_true(pawl_proof_map(trial.proof, &svg, NULL));
    assert_contains(svg.data, "20 x 30 m");
    pawl_buffer_free(&svg);
    finish(&trial);
}

TEST(each_failed_allocation_of_a_proof_and_its_map_is_reported)
{
    for (int sound = 0; sound < 2; sound++) {
        Trial trial = {0};
        PawlVerdict truth =
            try_level(&trial, HALL ",{'at':[0,0.5,-20],'size':[6,1,8]}",
                      sound ? "{'type':'key','color':'yellow','at':[0,1,5]}," GATE "," EXIT
                            : "{'type':'key','color':'yellow','at':[0,9,5]}," GATE "," EXIT);
        PawlReach reach = pawl_reach(NULL);
        for (size_t fail_at = 1;; fail_at++) {
            CountingAllocator counter;
            counting_allocator_init(&counter);
            counter.fail_at = fail_at;
            PawlIssues issues = {0};
            PawlBuffer svg = {0};
            PawlError error = {0};
            PawlProof *proof = pawl_prove(&(PawlProofDesc){trial.level, trial.kinds, NULL, &reach,
                                                           .allocator = &counter.allocator},
                                          &issues);
            bool done = proof && pawl_proof_map(proof, &svg, &error);
            assert_true(!proof || proof->verdict == truth);
            assert_true(done || (proof ? error : issues.items[issues.count - 1].detail).cause ==
                                    PAWL_CAUSE_MEMORY);
            pawl_proof_destroy(proof);
            pawl_issues_free(&issues);
            pawl_buffer_free(&svg);
            assert_int_equal(counter.live, 0);
            assert_int_equal(done, counter.requests < fail_at);
            if (done) {
                break;
            }
        }
        finish(&trial);
    }
}

int run_proof_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_only_key_behind_or_inside_its_door_is_named_with_the_door),
        cmocka_unit_test(a_second_key_in_reach_saves_the_level_and_the_route_tells_the_way),
        cmocka_unit_test(a_locked_button_or_exit_is_blamed_like_a_door),
        cmocka_unit_test(a_gap_is_blamed_when_there_is_no_floor_to_climb_from),
        cmocka_unit_test(without_a_declared_reach_the_answer_is_never_impossible),
        cmocka_unit_test(a_declared_double_jump_is_used),
        cmocka_unit_test(the_body_of_the_game_s_own_tuning_is_the_one_that_must_fit),
        cmocka_unit_test(a_kind_of_the_game_s_own_is_tried_and_rules_out_impossible),
        cmocka_unit_test(a_crate_that_could_be_pushed_into_place_rules_out_impossible),
        cmocka_unit_test(a_key_out_of_reach_is_a_warning_even_if_the_level_can_be_finished),
        cmocka_unit_test(a_hole_or_a_low_wall_is_a_place_to_fall_out_and_a_crack_is_not),
        cmocka_unit_test(the_search_stops_when_its_steps_run_out),
        cmocka_unit_test(odd_levels_get_an_answer),
        cmocka_unit_test(a_backdrop_that_is_not_solid_is_outside_the_map),
        cmocka_unit_test(each_failed_allocation_of_a_proof_and_its_map_is_reported),
    };
    return cmocka_run_group_tests_name("proof", tests, NULL, NULL);
}
