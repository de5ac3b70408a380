/* Playing, by keyboard and mouse or by gamepad. */
#include "shooter_driver.h"

#include <string.h>

static void turn_to(PawlVec3 point)
{
    PawlVec3 way = glms_vec3_sub(point, pawl_entity_eye(sim(), game->api.seats[0].entity));
    float right = pawl_wrap_angle(player()->yaw - pawl_yaw_of(way));
    float down = player()->pitch - pawl_asin(pawl_vec3_direction(way).y);
    /* The pointer is held in the window, so a long move takes several. */
    for (int left = (int)(right / game->api.seats[0].controls.look_sensitivity),
             lower = (int)(down / game->api.seats[0].controls.look_sensitivity);
         left || lower;) {
        int x = (int)pawl_clamp((float)left, -400, 400);
        int y = (int)pawl_clamp((float)lower, -60, 60);
        send_input("mousemove_relative -- %d %d", x, y);
        blind_frames(1);
        left -= x;
        lower -= y;
    }
}

static PawlEntity monster_in_sight(void)
{
    for (PawlQuery q = pawl_query(sim(), &shooter_monster_component, NULL); pawl_query_next(&q);) {
        PawlVec3 place = pawl_entity_position(sim(), q.entity);
        if (pawl_is_alive(sim(), q.entity) && glms_vec3_distance(place, feet()) < 12 &&
            pawl_actor_sees(sim(), game->api.seats[0].entity, place)) {
            return q.entity;
        }
    }
    return (PawlEntity){0};
}

/* Shoots what it meets on the way. */
static void walk_to(float x, float z)
{
    for (int tries = 0; game->api.screen == PAWL_SCREEN_PLAYING; tries++) {
        assert_true(tries < 200);
        PawlEntity monster = monster_in_sight();
        PawlVec3 goal = pawl_vec3(x, feet().y, z);
        float distance = glms_vec3_distance(goal, feet());
        if (monster.generation) {
            turn_to(pawl_entity_position(sim(), monster));
            send_input("click --delay 0 1");
            frames(1);
            blind_frames(15);
        } else if (distance > 0.6f) {
            turn_to(pawl_vec3(x, goal.y + 1.6f, z));
            send_input("keydown --delay 0 w");
            blind_frames((int)pawl_min(distance * 10, 30));
            send_input("keyup --delay 0 w");
            blind_frames(5);
            frames(1);
        } else {
            return;
        }
    }
}

TEST(the_lower_crypt_is_played_from_spawn_to_key_door_stairs_and_exit)
{
    launch(reference_path("levels/samples/lower_crypt.json").text, NULL);
    tap("3");
    walk_to(0, 4);
    walk_to(14, 4);
    assert_true(pawl_has_key(sim(), game->api.seats[0].entity, "iron"));
    walk_to(0, 4);
    walk_to(0, -16);
    walk_to(0, -24);
    assert_near(feet().y, 1.4, 0.01);
    walk_to(0, -32);
    assert_int_equal(game->api.screen, PAWL_SCREEN_COMPLETE);
    assert_int_equal(shooter_tally(sim()).kills, 3);
    frames(1);
    quit();
}

TEST(the_next_level_keeps_the_inventory_and_so_does_its_restart)
{
    write_level("second.json",
                "{'name': 'Second', 'brushes': [{'at': [0, -0.5, 0], 'size': [9, 1, 9]}],"
                " 'entities': [{'type': 'player_spawn'}]}");
    launch(write_level("arena.json", arena).text, NULL);
    tap("3");
    walk_to(0, -33);
    assert_int_equal(game->api.screen, PAWL_SCREEN_COMPLETE);
    ShooterLoadout carried = shooter_loadout_of(sim(), game->api.seats[0].entity);
    assert_true(carried.armour > 0 && carried.ammo[SHOOTER_SHELLS] < 38);
    blind_frames(30);
    frames(1);
    choose("Next level");
    assert_string_equal(level_name(), "Second");
    for (int restarts = 0; restarts < 2; restarts++) {
        ShooterLoadout now = shooter_loadout_of(sim(), game->api.seats[0].entity);
        assert_memory_equal(&now, &carried, sizeof now);
        send_input("click 1");
        frames(2);
        assert_int_equal(inventory()->ammo[SHOOTER_SHELLS], carried.ammo[SHOOTER_SHELLS] - 1);
        tap("Escape");
        choose("Restart level");
        choose("Restart");
    }
    quit();
}

TEST(holding_rewind_goes_back_through_the_same_states_and_undoes_a_death)
{
    launch(write_level("arena.json", arena).text, NULL);
    static uint64_t hashes[3000];
    health()->points = 20;
    send_input("keydown w");
    for (int i = 0; game->api.screen == PAWL_SCREEN_PLAYING; i++) {
        assert_true(i < 2900);
        if (i == 100) {
            send_input("keyup w");
        }
        blind_frames(1);
        hashes[pawl_sim_steps(sim())] = state_hash();
    }
    assert_int_equal(game->api.screen, PAWL_SCREEN_DEAD);
    frames(1);
    uint32_t died = pawl_sim_steps(sim());
    send_input("keydown r");
    for (uint32_t i = 1; i <= 100; i++) {
        (i % 25 ? blind_frames : frames)(1);
        assert_int_equal(pawl_sim_steps(sim()), died - 2 * i);
        assert_int_equal(state_hash(), hashes[died - 2 * i]);
    }
    send_input("keyup r");
    frames(1);
    assert_int_equal(pawl_sim_steps(sim()), died - 199);
    assert_int_equal(pawl_sim_outcome(sim()), PAWL_PLAYING);
    assert_true(pawl_window_mouse_captured(game->api.host->window));
    quit();
}

TEST(pausing_stops_time_and_resuming_neither_fires_nor_jumps_nor_turns)
{
    launch(write_level("arena.json", arena).text, NULL);
    tap("Escape");
    uint64_t paused = state_hash();
    assert_false(pawl_window_mouse_captured(game->api.host->window));
    fake_display_scale = 2; /* the pointer must find Resume on a doubled display too */
    frames(1);
    PawlVec2 resume = pawl_rect_centre(pawl_ui_bounds(game->api.host->ui, "Resume"));
    send_input("mousemove %.0f %.0f", resume.x, resume.y);
    frames(5);
    assert_int_equal(state_hash(), paused);
    send_input("click 1");
    frames(5);
    assert_int_equal(game->api.screen, PAWL_SCREEN_PLAYING);
    tap("Escape Down Up space");
    frames(3);
    assert_int_equal(game->api.screen, PAWL_SCREEN_PLAYING);
    assert_int_equal(inventory()->ammo[SHOOTER_BULLETS], 90);
    assert_near(feet().y, 0, 0.01);
    assert_near(player()->yaw, 0, 0);
    quit();
}

TEST(losing_the_focus_pauses_and_lets_go_of_the_keys)
{
    launch(write_level("arena.json", arena).text, NULL);
    send_input("keydown w");
    frames(2);
    send_input("search --onlyvisible --name Barrow windowunmap --sync");
    frames(2);
    assert_int_equal(game->api.screen, PAWL_SCREEN_PAUSED);
    send_input("keyup w search --name Barrow windowmap --sync windowfocus --sync");
    tap("Escape");
    blind_frames(20);
    PawlVec3 stopped = feet();
    blind_frames(20);
    assert_int_equal(game->api.screen, PAWL_SCREEN_PLAYING);
    assert_vec3_near(feet(), stopped, 1e-4);
    quit();
}

TEST(a_saved_file_is_reloaded_in_place_and_a_bad_edit_keeps_the_last_good_one)
{
    launch(write_level("edited.json", arena).text, NULL);
    walk_to(2, -1);
    PawlVec3 place = feet();
    write_level("edited.json", "{'brushes': [{'at': [0, 0, 0], 'size': 'big'}]}");
    blind_frames(900);
    assert_string_equal(level_name(), "Arena");
    assert_issue(&game->faults.issues, PAWL_ERROR, "$.brushes[0].size", "");
    assert_true(game->faults.seconds_left > 0);

    frames(1);
    write_level("edited.json",
                "{'name': 'Mended', 'brushes': [{'at': [0, -0.5, 0], 'size': [9, 1, 9]}],"
                " 'entities': [{'type': 'player_spawn'}]}");
    blind_frames(60);
    assert_string_equal(level_name(), "Mended");
    assert_true(game->faults.seconds_left <= 0);
    assert_vec3_near(feet(), place, 0.3);

    write_level("edited.json",
                "{'name': 'Walled', 'brushes': [{'at': [0, -0.5, 0], 'size': [9, 1, 9]},"
                " {'at': [2, 2, -1], 'size': [2, 4, 2]}], 'entities': [{'type': 'player_spawn'}]}");
    blind_frames(60);
    assert_vec3_near(feet(), pawl_vec3(0, 0, 0), 0.01);
    frames(1);
    quit();
}

TEST(a_level_elsewhere_gets_the_textures_that_the_game_has)
{
    launch(source_path("tests/stored/shooter-levels-1/02.json").text, NULL);
    assert_string_equal(level_name(), "The Foundry");
    frames(1);
    quit(); /* which fails on the warning of a stand-in */
}

TEST(a_level_with_several_spawns_starts_at_the_first)
{
    launch(write_level("spawns.json",
                       "{'brushes': [{'at': [0, -0.5, 0], 'size': [9, 1, 9]}], 'entities':"
                       " [{'type': 'player_spawn', 'at': [2, 0, 0]}, {'type': 'player_spawn'}]}")
               .text,
           NULL);
    assert_vec3_near(feet(), pawl_vec3(2, 0, 0), 0.01);
    quit();
}

static float toe_reach(const MonsterArt *art, float metres)
{
    PawlPuppetPose pose = {0};
    assert_true(pawl_puppet_play(art->puppet, &pose, "walk", metres * art->walk_per_metre, 1));
    PawlTransform origin = pawl_transform_scale(pawl_transform_identity(), art->scale);
    return pawl_puppet_joint(art->puppet, origin, &pose, "Foot.L").origin.z;
}

TEST(a_rosters_model_takes_two_steps_in_its_own_height)
{
    launch(NULL, NULL);
    TestPath hero = source_path("docs/examples/platformer/assets/models/hero.glb");
    Art owner = {.host = game->api.host, .scene = game->api.scene};
    MonsterArt art = art_load_monster(&owner, &(ShooterSpecies){.height = 2, .model = hero.text},
                                      shooter_game_roster(shooter_kinds()));
    assert_non_null(art.puppet);
    assert_true(fabsf(toe_reach(&art, 0.5f) - toe_reach(&art, 1.5f)) > 0.2f);
    assert_near(toe_reach(&art, 0.1f), toe_reach(&art, 2.1f), 0.01f);
    art_free(&owner);
}

int run_play_tests(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_lower_crypt_is_played_from_spawn_to_key_door_stairs_and_exit),
        GAME_TEST(the_next_level_keeps_the_inventory_and_so_does_its_restart),
        GAME_TEST(a_level_elsewhere_gets_the_textures_that_the_game_has),
        GAME_TEST(holding_rewind_goes_back_through_the_same_states_and_undoes_a_death),
        GAME_TEST(pausing_stops_time_and_resuming_neither_fires_nor_jumps_nor_turns),
        GAME_TEST(losing_the_focus_pauses_and_lets_go_of_the_keys),
        GAME_TEST(a_saved_file_is_reloaded_in_place_and_a_bad_edit_keeps_the_last_good_one),
        GAME_TEST(a_level_with_several_spawns_starts_at_the_first),
        GAME_TEST(a_rosters_model_takes_two_steps_in_its_own_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
