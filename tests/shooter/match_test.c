/* The rules of co-op and deathmatch. */
#include "arena.h"

#include <string.h>

extern const PawlComponent shooter_contender_component;

enum { SEATS = 3, SECOND = PAWL_STEPS_PER_SECOND };

typedef struct Match {
    World world;
    PawlSim *sim;
    PawlInput inputs[SEATS];
    PawlEntity first, second;
} Match;

/* The first player faces the second, 4 m away. The third seat is empty. */
static Match open_match(PawlSimDesc desc, const char *brushes, const char *entities)
{
    desc.kinds = shooter_kinds_create(NULL);
    desc.players = SEATS;
    desc.open_seats = true;
    desc.occupants[0] = 1;
    desc.occupants[1] = 2;
    Match match = {.world = world_open_2(desc, brushes, entities)};
    match.sim = match.world.sim;
    match.first = pawl_player(match.sim, 0);
    match.second = pawl_player(match.sim, 1);
    pawl_entity_teleport(match.sim, match.second, pawl_vec3(0, 0, -4));
    pawl_seats_idle(match.sim, match.inputs);
    return match;
}

static Match open_coop(const char *brushes, const char *entities)
{
    return open_match((PawlSimDesc){0}, brushes, entities);
}

static Match open_deathmatch(PawlMatchOptions options, const char *entities)
{
    return open_match((PawlSimDesc){.difficulty = PAWL_DIFFICULTY_VERSUS, .match = options}, "",
                      entities);
}

static void hold(Match *match, uint32_t seat, uint32_t held, int steps)
{
    for (int step = 0; step < steps; step++) {
        pawl_input_hold(&match->inputs[seat], held);
        pawl_sim_step(match->sim, match->inputs);
    }
    match->inputs[seat] = (PawlInput){.occupant = match->inputs[seat].occupant};
}

static void visit(Match *match, PawlEntity player, PawlVec3 feet)
{
    pawl_entity_teleport(match->sim, player, feet);
    hold(match, 0, 0, 1);
}

static void slay(Match *match, PawlEntity victim, PawlEntity killer)
{
    pawl_health_take(match->sim, victim, &(PawlDamage){.amount = 1e9f, .source = killer});
}

static ShooterInventory *inventory(const Match *match, PawlEntity player)
{
    return pawl_get(match->sim, player, &shooter_inventory_component);
}

static ShooterScore score_of(const Match *match, uint32_t seat)
{
    ShooterScoreboard board = shooter_scoreboard(match->sim);
    for (uint32_t i = 0; i < board.count; i++) {
        if (board.rows[i].seat == seat) {
            return board.rows[i];
        }
    }
    fail_msg("seat %u has no score", seat);
    return board.rows[0];
}

TEST(shots_and_blasts_pass_a_partner_by_and_hit_the_monster_behind)
{
    for (ShooterWeaponId weapon = SHOOTER_PISTOL; weapon <= SHOOTER_LAUNCHER; weapon++) {
        Match match = open_coop("", "{'type':'monster','name':'m','kind':'tank','at':[0,0,-7]}");
        inventory(&match, match.first)->weapon = weapon;
        hold(&match, 0, FIRE, 15);
        assert_near(damage_to(&match.world, match.second), 0, 0);
        assert_true(damage_to(&match.world, named(&match.world, "m")) > 0);
        world_close(&match.world);
    }
}

TEST(friendly_fire_hurts_and_a_dead_partner_costs_a_frag)
{
    Match match = open_match((PawlSimDesc){.match.friendly_fire = true}, "", "");
    health_of(&match.world, match.second)->points = 1;
    hold(&match, 0, FIRE, 1);
    assert_false(pawl_is_alive(match.sim, match.second));
    assert_int_equal(score_of(&match, 0).frags, -1);
    world_close(&match.world);
}

TEST(partners_walk_through_each_other_even_after_a_respawn)
{
    Match match = open_coop("", "");
    slay(&match, match.first, (PawlEntity){0});
    slay(&match, match.second, (PawlEntity){0});
    hold(&match, 0, 0, SECOND);
    hold(&match, 0, HOLD(USE), 1);
    hold(&match, 1, HOLD(USE), 1);
    visit(&match, match.second, pawl_vec3(0, 0, -2));
    match.inputs[0].move.y = 1;
    hold(&match, 0, 0, SECOND);
    assert_true(pawl_entity_feet(match.sim, match.first).z < -5);
    world_close(&match.world);
}

TEST(each_partner_has_a_pickup_once_and_it_fires_once)
{
    Match match = open_coop("", "{'type':'pickup','name':'p','gives':'shells','at':[9,0.5,0],"
                                "'target':'c'},{'type':'counter','name':'c','count':5}");
    PawlEntity pickup = named(&match.world, "p");
    visit(&match, match.first, pawl_vec3(9, 0, 0));
    hold(&match, 0, 0, 5);
    assert_int_equal(inventory(&match, match.first)->ammo[SHOOTER_SHELLS], 38);
    assert_true(pawl_is_hidden_from(match.sim, pickup, 0));
    assert_false(pawl_is_hidden_from(match.sim, pickup, 1));
    visit(&match, match.second, pawl_vec3(9, 0, 0));
    assert_int_equal(inventory(&match, match.second)->ammo[SHOOTER_SHELLS], 38);
    assert_false(pawl_entity_exists(match.sim, pickup));
    const PawlCounter *counter =
        pawl_get(match.sim, named(&match.world, "c"), &pawl_counter_component);
    assert_int_equal(counter->left, 4);
    world_close(&match.world);
}

TEST(a_monster_goes_for_the_player_it_sees_and_not_the_nearer_one_behind_a_wall)
{
    Match match = open_coop("{'at':[0,2,-6],'size':[4,4,0.5]}",
                            "{'type':'monster','kind':'runner','at':[0,0,-8]}");
    visit(&match, match.first, pawl_vec3(14, 0, -8));
    hold(&match, 0, 0, 5 * SECOND);
    assert_true(damage_to(&match.world, match.first) > 0);
    assert_near(damage_to(&match.world, match.second), 0, 0);
    world_close(&match.world);
}

TEST(when_all_have_died_each_comes_back_armed_where_the_party_last_walked)
{
    Match match = open_coop("", "");
    match.inputs[1].move.y = 1;
    hold(&match, 1, 0, 4 * SECOND);
    *inventory(&match, match.first) = (ShooterInventory){.owned = 1, .ammo = {0, 50, 0}};
    slay(&match, match.first, (PawlEntity){0});
    slay(&match, match.second, (PawlEntity){0});
    hold(&match, 0, FIRE, 10 * SECOND); /* pressed too soon */
    assert_int_equal(pawl_sim_outcome(match.sim), PAWL_PLAYING);
    assert_true(shooter_may_respawn(match.sim, match.first));
    hold(&match, 0, FIRE, 1);
    assert_near(damage_to(&match.world, match.first), 0, 0);
    assert_vec3_near(pawl_entity_feet(match.sim, match.first),
                     pawl_entity_feet(match.sim, match.second), 4);
    const uint32_t ammo[] = {45, 50, 3};
    assert_memory_equal(inventory(&match, match.first)->ammo, ammo, sizeof ammo);
    match.inputs[2].occupant = 3;
    hold(&match, 0, 0, 1);
    assert_vec3_near(pawl_entity_feet(match.sim, pawl_player(match.sim, 2)),
                     pawl_entity_feet(match.sim, match.first), 2);
    world_close(&match.world);
}

TEST(a_partner_comes_back_on_its_own_side_of_the_level)
{
    Match match = open_coop("", "");
    visit(&match, match.first, pawl_vec3(50, 0, 0));
    match.inputs[0].move.y = match.inputs[1].move.y = 1;
    hold(&match, 0, 0, 3 * SECOND);
    slay(&match, match.first, (PawlEntity){0});
    hold(&match, 0, 0, 2 * SECOND);
    hold(&match, 0, FIRE, 1);
    assert_true(pawl_is_alive(match.sim, match.first));
    assert_near(pawl_entity_feet(match.sim, match.first).x, 50, 0.01);
    world_close(&match.world);
}

static float take_over(Match *match)
{
    hold(match, 0, HOLD(CROUCH) | HOLD(USE), 1);
    return pawl_entity_feet(match->sim, match->first).x;
}

TEST(a_partner_can_take_over_from_each_who_left_and_come_back)
{
    Match match = open_coop("", "");
    match.inputs[2].occupant = 3;
    assert_near(take_over(&match), 0, 0.01);
    visit(&match, match.second, pawl_vec3(50, 0, 0));
    visit(&match, pawl_player(match.sim, 2), pawl_vec3(-50, 0, 0));
    match.inputs[0].move.y = match.inputs[1].move.y = match.inputs[2].move.y = 1;
    hold(&match, 0, 0, 3 * SECOND);
    match.inputs[1].occupant = match.inputs[2].occupant = 0;
    hold(&match, 0, HOLD(USE), 1);
    assert_near(pawl_entity_feet(match.sim, match.first).x, 0, 0.01);
    float one = take_over(&match);
    assert_near(fabsf(one), 50, 0.01);
    assert_near(take_over(&match), -one, 0.01);
    assert_near(take_over(&match), 0, 0.01);
    world_close(&match.world);
}

TEST(the_places_of_those_who_left_never_fill_a_table)
{
    Match match = open_coop("", "");
    for (uint32_t occupant = 3; occupant < 30; occupant++) {
        match.inputs[2] = (PawlInput){.occupant = occupant, .move.y = 1};
        hold(&match, 0, 0, SECOND);
    }
    assert_true(pawl_sim_check_refusals(match.sim, NULL));
    world_close(&match.world);
}

TEST(each_occupant_takes_its_own_loadout_on_and_the_dead_arrive_well)
{
    Match before = open_coop("", "");
    before.inputs[2].occupant = 3;
    hold(&before, 0, 0, 1);
    inventory(&before, before.first)->ammo[SHOOTER_ROCKETS] = 29;
    inventory(&before, pawl_player(before.sim, 2))->ammo[SHOOTER_ROCKETS] = 1;
    slay(&before, before.second, (PawlEntity){0});
    Match after = open_match((PawlSimDesc){.occupants[2] = 4}, "", "");
    pawl_sim_carry_players(after.sim, before.sim);
    assert_int_equal(inventory(&after, after.first)->ammo[SHOOTER_ROCKETS], 29);
    assert_near(damage_to(&after.world, after.second), 0, 0);
    assert_int_equal(inventory(&after, pawl_player(after.sim, 2))->ammo[SHOOTER_ROCKETS], 12);
    world_close(&after.world);
    world_close(&before.world);
}

TEST(only_a_player_is_a_kill_s_victim_whatever_a_state_calls_a_contender)
{
    Match match = open_coop("", "");
    PawlEntity impostor = pawl_entity_create(match.sim);
    ((PawlHealth *)pawl_add(match.sim, impostor, &pawl_health_component))->points = 1;
    pawl_add(match.sim, impostor, &shooter_contender_component);
    slay(&match, impostor, match.first);
    slay(&match, match.second, match.first);
    int kills = 0;
    PAWL_EACH_EVENT (kill, match.sim, shooter_kill_event) {
        kills++;
    }
    assert_int_equal(kills, 1);
    world_close(&match.world);
}

TEST(a_deathmatch_has_no_monsters_exits_or_locks)
{
    Match match = open_deathmatch(
        (PawlMatchOptions){0},
        "{'type':'monster','kind':'tank','at':[9,0,0]},{'type':'exit','at':[0,1,0]},"
        "{'type':'key','color':'red','at':[20,1,0]},"
        "{'type':'spawner','name':'s','at':[0,0,9],'waves':[{'kind':'runner'}]}");
    hold(&match, 0, 0, 2);
    assert_int_equal(shooter_tally(match.sim).monsters, 0);
    assert_int_equal(pawl_sim_outcome(match.sim), PAWL_PLAYING);
    assert_true(pawl_has_key(match.sim, match.first, "red"));
    world_close(&match.world);
}

TEST(a_kill_is_a_frag_and_an_event_and_the_limit_ends_the_match)
{
    Match match = open_deathmatch((PawlMatchOptions){.score_limit = 1}, "");
    assert_int_equal(shooter_scoreboard(match.sim).leader, PAWL_NO_SEAT);
    health_of(&match.world, match.second)->points = 1;
    hold(&match, 0, FIRE, 1);
    assert_int_equal(event_count(&match.world, &shooter_kill_event), 1);
    PAWL_EACH_EVENT (kill, match.sim, shooter_kill_event) {
        assert_int_equal(kill->victim_seat, 1);
        assert_int_equal(kill->killer_seat, 0);
        assert_ptr_equal(kill->weapon, &shooter_roster(match.sim)->weapons[SHOOTER_PISTOL]);
    }
    assert_int_equal(score_of(&match, 1).deaths, 1);
    assert_int_equal(score_of(&match, 1).place, 2);
    assert_int_equal(shooter_scoreboard(match.sim).leader, 0);
    assert_int_equal(pawl_sim_outcome(match.sim), PAWL_COMPLETE);
    world_close(&match.world);
}

TEST(a_suicide_or_a_fall_costs_a_frag_unless_an_opponent_drove_the_player_to_it)
{
    Match match = open_deathmatch((PawlMatchOptions){0}, "");
    hold(&match, 0, FIRE, 1);
    slay(&match, match.second, (PawlEntity){0});
    assert_int_equal(score_of(&match, 0).frags, 1);
    slay(&match, match.first, match.first);
    assert_int_equal(score_of(&match, 0).frags, 0);
    hold(&match, 0, 0, 5 * SECOND + 1); /* they come back unasked */
    visit(&match, match.second, pawl_vec3(0, -50, 0));
    hold(&match, 0, 0, 15);
    assert_int_equal(score_of(&match, 1).frags, -1);
    world_close(&match.world);
}

TEST(the_clock_ends_a_deathmatch_and_stands_while_nobody_plays)
{
    Match match = open_deathmatch((PawlMatchOptions){.time_limit = 2}, "");
    hold(&match, 0, 0, SECOND);
    match.inputs[0].occupant = match.inputs[1].occupant = 0;
    hold(&match, 0, 0, 5 * SECOND);
    assert_near(shooter_scoreboard(match.sim).seconds_left, 1, 0);
    match.inputs[2].occupant = 3;
    hold(&match, 0, 0, SECOND - 1);
    assert_int_equal(pawl_sim_outcome(match.sim), PAWL_PLAYING);
    hold(&match, 0, 0, 1);
    assert_int_equal(pawl_sim_outcome(match.sim), PAWL_COMPLETE);
    world_close(&match.world);
}

TEST(a_taken_item_is_unseen_and_comes_back_after_20_seconds)
{
    Match match = open_deathmatch((PawlMatchOptions){0},
                                  "{'type':'pickup','name':'p','gives':'rockets','at':[9,0.5,0]}");
    PawlView view;
    visit(&match, match.first, pawl_vec3(9, 0, 0));
    hold(&match, 0, 0, 20 * SECOND - 1);
    assert_false(pawl_entity_view(match.sim, named(&match.world, "p"), &view));
    assert_int_equal(inventory(&match, match.first)->ammo[SHOOTER_ROCKETS], 4);
    visit(&match, match.first, pawl_vec3(0, 0, 0));
    assert_true(pawl_entity_view(match.sim, named(&match.world, "p"), &view));
    visit(&match, match.second, pawl_vec3(9, 0, 0));
    assert_int_equal(inventory(&match, match.second)->ammo[SHOOTER_ROCKETS], 4);
    world_close(&match.world);
}

/* For a floor with a start, `entity` and no exit. */
static size_t count_warnings(const char *entity)
{
    char level[512];
    pawl_format(level, sizeof level,
                "{'brushes':[{'at':[0,-1,0],'size':[9,2,9]}],'lights':[{'at':[0,3,0],'range':9}],"
                "'entities':[{'type':'player_spawn'},%s]}",
                entity);
    const char *text = quoted(level);
    PawlKinds *kinds = shooter_kinds_create(NULL);
    PawlIssues issues = {0};
    pawl_level_destroy(pawl_level_parse(text, strlen(text), kinds, &issues));
    assert_int_equal(issues.errors, 0);
    size_t warnings = issues.warnings;
    pawl_issues_free(&issues);
    pawl_kinds_destroy(kinds);
    return warnings;
}

TEST(only_an_arena_needs_no_exit)
{
    assert_int_equal(count_warnings("{'type':'player_spawn'}"), 0);
    assert_int_equal(count_warnings("{'type':'pickup','gives':'health'}"), 1);
    assert_int_equal(count_warnings("{'type':'player_spawn'},{'type':'monster','kind':'tank'}"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shots_and_blasts_pass_a_partner_by_and_hit_the_monster_behind),
        cmocka_unit_test(friendly_fire_hurts_and_a_dead_partner_costs_a_frag),
        cmocka_unit_test(partners_walk_through_each_other_even_after_a_respawn),
        cmocka_unit_test(each_partner_has_a_pickup_once_and_it_fires_once),
        cmocka_unit_test(
            a_monster_goes_for_the_player_it_sees_and_not_the_nearer_one_behind_a_wall),
        cmocka_unit_test(when_all_have_died_each_comes_back_armed_where_the_party_last_walked),
        cmocka_unit_test(a_partner_comes_back_on_its_own_side_of_the_level),
        cmocka_unit_test(a_partner_can_take_over_from_each_who_left_and_come_back),
        cmocka_unit_test(the_places_of_those_who_left_never_fill_a_table),
        cmocka_unit_test(each_occupant_takes_its_own_loadout_on_and_the_dead_arrive_well),
        cmocka_unit_test(only_a_player_is_a_kill_s_victim_whatever_a_state_calls_a_contender),
        cmocka_unit_test(a_deathmatch_has_no_monsters_exits_or_locks),
        cmocka_unit_test(a_kill_is_a_frag_and_an_event_and_the_limit_ends_the_match),
        cmocka_unit_test(
            a_suicide_or_a_fall_costs_a_frag_unless_an_opponent_drove_the_player_to_it),
        cmocka_unit_test(the_clock_ends_a_deathmatch_and_stands_while_nobody_plays),
        cmocka_unit_test(a_taken_item_is_unseen_and_comes_back_after_20_seconds),
        cmocka_unit_test(only_an_arena_needs_no_exit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
