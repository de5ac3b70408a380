/* Monsters with moves and phases, and the bot against them. */
#include "arena.h"

#include <shooter/bot.h>

#include <string.h>

#define MONSTER(kind, at) "{'type':'monster','name':'m','kind':'" kind "','at':" at "}"
#define KING MONSTER("king", "[0,0,-14]")
/* Walls round 36 m square. */
#define HALL                                                                                       \
    "{'at':[0,4,-24],'size':[37,8,1]},{'at':[0,4,12],'size':[37,8,1]},"                            \
    "{'at':[18,4,-6],'size':[1,8,37]},{'at':[-18,4,-6],'size':[1,8,37]}"

static World open_with_roster(const char *roster, const char *brushes, const char *entities)
{
    PawlIssues issues = {0};
    PawlKinds *kinds = shooter_kinds_create_with(roster ? quoted(roster) : NULL, &issues);
    assert_string_equal(issues.first_error.message, "");
    pawl_issues_free(&issues);
    return world_open_2((PawlSimDesc){.kinds = kinds, .seed = 1}, brushes, entities);
}

static World open_level(const char *brushes, const char *entities)
{
    return open_with_roster(NULL, brushes, entities);
}

static ShooterMonster *monster_of(const World *world)
{
    return pawl_get(world->sim, named(world, "m"), &shooter_monster_component);
}

static PawlVec3 monster_feet(const World *world)
{
    return pawl_entity_feet(world->sim, named(world, "m"));
}

static int steps_until(World *world, ShooterMonsterState state)
{
    int steps = 0;
    for (; monster_of(world)->state != state; steps++) {
        assert_true(steps < 2000);
        world_wait(world, 1);
    }
    return steps;
}

static void wait_for_move(World *world, const char *name)
{
    for (int step = 0; event_count(world, &shooter_tell_event) == 0 ||
                       strcmp(only_event(world, &shooter_tell_event)->text, name) != 0;
         step++) {
        assert_true(step < 3000);
        world_wait(world, 1);
    }
}

static float hit(World *world, float amount)
{
    return pawl_damage(world->sim, named(world, "m"),
                       &(PawlDamage){.amount = amount, .source = world->player});
}

static void make_invulnerable(World *world)
{
    inventory_of(world)->invulnerability = 3600;
}

static void skip_to_phase(World *world, uint32_t phase)
{
    while (shooter_monster_phase(world->sim, named(world, "m")) < phase) {
        steps_until(world, SHOOTER_CHASE);
        hit(world, 4000);
    }
}

TEST(a_soldier_tells_and_then_hits_one_who_stands_still)
{
    World world = open_level("", MONSTER("soldier", "[0,0,-10]"));
    steps_until(&world, SHOOTER_TELL);
    assert_string_equal(only_event(&world, &shooter_tell_event)->text, "shoot");
    assert_int_equal(steps_until(&world, SHOOTER_STRIKE), 54);
    steps_until(&world, SHOOTER_RECOVER);
    assert_near(damage_to(&world, world.player), 18, 0);
    world_close(&world);
}

TEST(a_sidestep_late_in_the_tell_or_cover_dodges_a_soldier)
{
    for (int hides = 0; hides < 2; hides++) {
        World world = open_level("{'at':[3,2,-2],'size':[3,4,1]}", MONSTER("soldier", "[0,0,-10]"));
        steps_until(&world, SHOOTER_TELL);
        world_run(&world, 38, (float)hides, 0, 0);
        world_run(&world, 16, hides ? 0 : -1, 0, 0);
        steps_until(&world, SHOOTER_RECOVER);
        assert_near(damage_to(&world, world.player), 0, 0);
        world_close(&world);
    }
}

TEST(a_soldier_does_less_than_half_its_harm_from_its_longest_range)
{
    World world = open_level("{'at':[0,2,-28],'size':[4,4,4]}", MONSTER("soldier", "[0,4,-26.5]"));
    health_of(&world, world.player)->max_points = health_of(&world, world.player)->points = 1000;
    for (int volley = 0; volley < 10; volley++) {
        steps_until(&world, SHOOTER_TELL);
        steps_until(&world, SHOOTER_RECOVER);
    }
    assert_in_range((int)damage_to(&world, world.player), 10, 90);
    world_close(&world);
}

TEST(a_flinch_spoils_a_tell_but_cannot_keep_a_monster_from_its_move)
{
    World world = open_with_roster("{'monsters':[{'name':'soldier','painChance':1}]}", "",
                                   MONSTER("soldier", "[0,0,-10]"));
    steps_until(&world, SHOOTER_TELL);
    hit(&world, 1);
    assert_int_equal(monster_of(&world)->state, SHOOTER_HURT);
    for (int step = 0; step < 120; step++) {
        hit(&world, 0.01f);
        world_wait(&world, 1);
    }
    assert_true(damage_to(&world, world.player) > 0);
    world_close(&world);
}

TEST(a_soldier_sidesteps_between_shots_but_not_off_its_perch_or_into_lava)
{
    static const char *const levels[][2] = {
        {"{'at':[0,1.5,-10],'size':[5,3,3]}", MONSTER("soldier", "[0,3,-9.5]")},
        {"", MONSTER("soldier", "[0,0,-10]") ",{'type':'liquid','at':[4,0,-10],'size':[3,0.2,30],"
                                             "'damage':9},{'type':'liquid','at':[-4,0,-10],"
                                             "'size':[3,0.2,30],'damage':9}"}};
    for (size_t i = 0; i < PAWL_COUNT(levels); i++) {
        World world = open_level(levels[i][0], levels[i][1]);
        make_invulnerable(&world);
        float widest = 0;
        for (int step = 0; step < 1200; step++) {
            world_wait(&world, 1);
            widest = pawl_max(fabsf(monster_feet(&world).x), widest);
        }
        assert_near(widest, 1.7, 0.7);
        assert_near(monster_feet(&world).y, i ? 0 : 3, 0.01);
        world_close(&world);
    }
}

TEST(a_leaper_crouches_springs_and_mauls_once)
{
    World world = open_level("", MONSTER("leaper", "[0,0,-14]"));
    steps_until(&world, SHOOTER_TELL);
    assert_near(monster_feet(&world).z, -8.7, 0.4);
    assert_int_equal(steps_until(&world, SHOOTER_STRIKE), 36);
    world_wait(&world, 15);
    assert_true(monster_feet(&world).y > 0.7f);
    steps_until(&world, SHOOTER_RECOVER);
    assert_near(damage_to(&world, world.player), 24, 0);
    world_close(&world);
}

TEST(a_leaper_that_is_sidestepped_lands_where_its_target_was_and_can_be_punished)
{
    World world = open_level("", MONSTER("leaper", "[0,0,-8]"));
    steps_until(&world, SHOOTER_STRIKE);
    world_run(&world, 20, 1, 0, 0);
    steps_until(&world, SHOOTER_RECOVER);
    assert_near(hit(&world, 10), 15, 0.001);
    assert_int_equal(steps_until(&world, SHOOTER_CHASE), 54);
    assert_vec3_near(monster_feet(&world), glms_vec3_zero(), 0.4);
    assert_near(damage_to(&world, world.player), 0, 0);
    assert_near(hit(&world, 10), 10, 0.001);
    world_close(&world);
}

TEST(a_leaper_crosses_lava_to_firm_ground_but_never_lands_in_it)
{
    static const float ends[] = {-3, -0.6f, 2};
    for (size_t i = 0; i < PAWL_COUNT(ends); i++) {
        char entities[256];
        pawl_format(entities, sizeof entities,
                    MONSTER("leaper", "[0,0,-8]") ",{'type':'liquid','at':[0,0,%g],"
                                                  "'size':[200,0.2,%g],'damage':9}",
                    (ends[i] - 6) / 2, ends[i] + 6);
        World world = open_level("", entities);
        make_invulnerable(&world);
        world_wait(&world, 300);
        assert_int_equal(monster_feet(&world).z > -3, i == 0);
        assert_near(damage_to(&world, named(&world, "m")), 0, 0);
        world_close(&world);
    }
}

TEST(a_leaper_does_not_spring_at_one_who_has_gone_over_a_pit_during_its_tell)
{
    World world = open_level("{'at':[0,5,-4],'size':[4,10,12]}", MONSTER("leaper", "[0,10,-7]"));
    pawl_entity_teleport(world.sim, world.player, pawl_vec3(0, 10, 0));
    steps_until(&world, SHOOTER_TELL);
    for (int step = 0; step < 90; step++) {
        pawl_entity_teleport(world.sim, world.player, pawl_vec3(4, 10, -1));
        world_wait(&world, 1);
        assert_int_not_equal(monster_of(&world)->state, SHOOTER_STRIKE);
    }
    world_close(&world);
}

TEST(a_monster_that_is_thrown_into_lava_burns)
{
    World world = open_level(
        "", MONSTER("tank",
                    "[0,0,-9]") ",{'type':'liquid','at':[30,0,0],'size':[20,1,20],'damage':200}");
    steps_until(&world, SHOOTER_CHASE);
    pawl_entity_teleport(world.sim, named(&world, "m"), pawl_vec3(30, 0, 0));
    steps_until(&world, SHOOTER_DEAD);
    assert_int_equal(monster_of(&world)->blow, SHOOTER_BLOW_WORLD);
    world_close(&world);
}

TEST(a_flyer_comes_over_lava_circles_aloft_spits_and_falls_when_killed)
{
    World world = open_level("", MONSTER("flyer", "[0,0,-28]") ",{'type':'liquid','at':[0,0,-16],"
                                                               "'size':[200,0.2,8],'damage':9}");
    world_wait(&world, 60);
    for (int step = 0; step < 700; step++) {
        world_wait(&world, 1);
        assert_true(monster_feet(&world).y > 1.8f);
    }
    PawlVec3 feet = monster_feet(&world);
    assert_near(sqrtf(feet.x * feet.x + feet.z * feet.z), 8, 2);
    assert_true(damage_to(&world, world.player) > 30);
    hit(&world, 100);
    world_wait(&world, 60);
    assert_near(monster_feet(&world).y, 0, 0.01);
    world_close(&world);
}

TEST(a_roster_combines_behaviours_such_as_flight_with_a_leap_or_a_lobbed_shot)
{
    static const char *const rosters[] = {
        "{'monsters':[{'name':'x','like':'leaper','flies':2,'circles':8}]}",
        "{'monsters':[{'name':'x','like':'soldier','moves':[{'name':'lob','attack':{'delivery':"
        "'projectile','damage':24,'rate':1,'range':12,'speed':18,'gravity':1,'loft':0.2,"
        "'blastEdge':1}}]}]}"};
    for (size_t i = 0; i < PAWL_COUNT(rosters); i++) {
        World world = open_with_roster(rosters[i], "", MONSTER("x", "[0,0,-11]"));
        steps_until(&world, SHOOTER_RECOVER);
        world_wait(&world, 45);
        assert_near(damage_to(&world, world.player), 24, 0);
        world_close(&world);
    }
}

TEST(a_roster_with_a_move_that_makes_no_sense_is_refused_with_its_place)
{
#define LEAP "'attack':{'delivery':'leap','damage':1,'rate':1,'range':5}"
    static const char *const faults[][3] = {
        {"{'weapons':[{'name':'fists'," LEAP "}]}", "$.weapons[0].attack", "only one of"},
        {"{'monsters':[{'name':'tank'," LEAP "}]}", "$.monsters[0].attack", "only one of"},
        {"{'monsters':[{'name':'flyer','attack':{'range':2}}]}", "$.monsters[0].attack", "a rate"},
        {"{'monsters':[{'name':'flyer','moves':[]}]}", "$.monsters[0]", "an attack or moves"},
        {"{'monsters':[{'name':'tank','moves':[{'name':'a','from':5," LEAP "}]}]}",
         "$.monsters[0].moves[0].from", "less than the range"},
        {"{'monsters':[{'name':'tank','moves':[{'name':'a','summons':'tank'," LEAP "}]}]}",
         "$.monsters[0].moves[0].summons", "if, and only if"},
        {"{'monsters':[{'name':'tank','phases':[{'below':0.3,'moves':[]},{'below':0.6,'moves':[]}]}"
         "]}",
         "$.monsters[0].phases[1].below", "less health"},
    };
    for (size_t i = 0; i < PAWL_COUNT(faults); i++) {
        PawlIssues issues = {0};
        assert_null(shooter_kinds_create_with(quoted(faults[i][0]), &issues));
        assert_issue(&issues, PAWL_ERROR, faults[i][1], faults[i][2]);
        pawl_issues_free(&issues);
    }
}

static double either(PawlRandom *random, double low, double usual, double high)
{
    const double values[] = {low, usual, usual, high};
    return values[pawl_random_below(random, PAWL_COUNT(values))];
}

TEST(moves_with_figures_at_the_ends_of_their_ranges_leave_a_state_that_can_be_saved)
{
    static const char *const deliveries[] = {"melee", "hitscan", "projectile",
                                             "leap",  "shock",   "summon"};
    for (uint32_t seed = 0; seed < 36; seed++) {
        PawlRandom random = pawl_random_seed(seed, 0);
        double figures[12];
        static const double ranges[][3] = {{0, 0.2, 50},   {0, 0, 1000},   {0, 0.1, 0.5},
                                           {1, 2, 16},     {0, 0.1, 10},   {0, 1, 6.3},
                                           {0, 0.2, 60},   {0.01, 60, 60}, {20, 30, 1000},
                                           {0.1, 15, 500}, {0, 0, 10},     {0, 5, 100}};
        for (size_t i = 0; i < PAWL_COUNT(figures); i++) {
            figures[i] = either(&random, ranges[i][0], ranges[i][1], ranges[i][2]);
        }
        char roster[640];
        pawl_format(roster, sizeof roster,
                    "{'monsters':[{'name':'x','like':'soldier','flies':%g,'circles':%g,'moves':[{"
                    "'name':'a','lead':1,'tell':%g,'shots':%g,'interval':%g,'fan':%g,'recovery':%g,"
                    "'attack':{'damage':0.01,'rate':%g,'range':%g,'speed':%g,'gravity':%g,"
                    "'knockback':%g,'loft':1,'delivery':'%s'}%s}]}]}",
                    figures[0] * (seed / 6 % 2), figures[1], figures[2], figures[3], figures[4],
                    figures[5], figures[6], figures[7], figures[8], figures[9], figures[10],
                    figures[11], deliveries[seed % 6], seed % 6 == 5 ? ",'summons':'x'" : "");
        World world = open_with_roster(roster, "", MONSTER("x", "[0,0,-9]"));
        world_run(&world, 150, 1, 0, 0);
        assert_resumes(&world, 5);
        assert_true(shooter_tally(world.sim).monsters <= 9);
        world_close(&world);
    }
}

TEST(no_hit_takes_the_king_past_a_phase_and_he_rages_unhurt_between_them)
{
    World world = open_level(HALL, KING);
    ShooterBoss boss;
    assert_false(shooter_find_boss(world.sim, &boss));
    make_invulnerable(&world);
    for (uint32_t phase = 1; phase <= 2; phase++) {
        steps_until(&world, SHOOTER_CHASE);
        hit(&world, 1e5f);
        assert_near(only_event(&world, &shooter_phase_event)->amount, phase, 0);
        assert_true(shooter_find_boss(world.sim, &boss));
        assert_true(boss.raging);
        assert_int_equal(boss.phase, phase);
        assert_near(boss.health, boss.phase_ends[phase - 1], 1e-4);
        assert_near(hit(&world, 100), 0, 0);
        world_wait(&world, 149);
        assert_int_equal(monster_of(&world)->state, SHOOTER_RAGE);
    }
    steps_until(&world, SHOOTER_CHASE);
    hit(&world, 1e5f);
    assert_int_equal(monster_of(&world)->state, SHOOTER_DEAD);
    assert_false(shooter_find_boss(world.sim, &boss));
    world_close(&world);
}

TEST(the_kings_shock_harms_once_unless_it_is_jumped_or_a_wall_is_between)
{
    enum { STANDS, JUMPS, HIDES };
    for (int way = STANDS; way <= HIDES; way++) {
        World world = open_level(HALL ",{'at':[-12,4,0],'size':[8,8,1]}", KING);
        make_invulnerable(&world);
        wait_for_move(&world, "slam");
        pawl_entity_teleport(world.sim, world.player, pawl_vec3(-12, 0, way == HIDES ? 2 : -2));
        steps_until(&world, SHOOTER_RECOVER);
        inventory_of(&world)->invulnerability = 0;
        float distance = glms_vec3_distance(monster_feet(&world), player_feet(&world));
        world_wait(&world, (int)pawl_steps_in(distance / 11 - 0.3f));
        world_tap(&world, way == JUMPS ? HOLD(JUMP) : 0);
        world_wait(&world, 50);
        assert_near(damage_to(&world, world.player), way == STANDS ? 22 : 0, 0);
        world_close(&world);
    }
}

TEST(the_king_calls_up_no_more_than_his_retinue_who_count_and_die_with_him)
{
    World world = open_level(HALL, KING);
    skip_to_phase(&world, 1);
    size_t called = 0;
    for (int step = 0; step < 5000; step++) {
        make_invulnerable(&world);
        world_wait(&world, 1);
        if (event_count(&world, &shooter_summoned_event) && ++called < 11) {
            pawl_damage(world.sim, only_event(&world, &shooter_summoned_event)->entity,
                        &(PawlDamage){.amount = 1000});
        }
    }
    assert_int_equal(called, 12);
    assert_int_equal(shooter_tally(world.sim).monsters, 13);
    hit(&world, SHOOTER_MOST_HEALTH);
    assert_int_equal(shooter_tally(world.sim).kills, 13);
    pawl_entity_destroy(world.sim, named(&world, "m"));
    assert_int_equal(shooter_tally(world.sim).monsters, 13);
    assert_int_equal(pawl_sim_refusals(world.sim), 0);
    world_close(&world);
}

TEST(summoners_leave_room_in_the_level_for_shots)
{
    World world = open_with_roster(
        "{'monsters':[{'name':'witch','like':'soldier','retinue':100,'circles':99,'moves':["
        "{'name':'call','summons':'runner','shots':8,'tell':0,'recovery':0,"
        "'attack':{'delivery':'summon','damage':0,'rate':60,'range':99}}]}]}",
        HALL,
        "{'type':'monster','kind':'witch','at':[-8,0,-14]},"
        "{'type':'monster','kind':'witch','at':[0,0,-14]},"
        "{'type':'monster','kind':'witch','at':[8,0,-14]}");
    for (int step = 0; step < 200; step++) {
        world_wait(&world, 1);
        PAWL_EACH_EVENT (called, world.sim, shooter_summoned_event) {
            pawl_health_take(world.sim, called->entity, &(PawlDamage){.amount = 1000});
        }
    }
    assert_int_equal(shooter_tally(world.sim).monsters, 3 + 128);
    assert_int_equal(pawl_sim_refusals(world.sim), 0);
    world_close(&world);
}

/* A roster whose pistol and whose monster's only move have these figures. */
static World open_extreme(const char *delivery, const char *attack, const char *move,
                          const char *body)
{
    PawlBuffer roster = {0};
    pawl_buffer_print(&roster,
                      "{'weapons':[{'name':'pistol','ammo':false,'recoil':0.2,'recovery':0.1,"
                      "'attack':{'delivery':'projectile',%s}}],"
                      "'monsters':[{'name':'it','health':1e6,'sight':1000,'painChance':0,%s,"
                      "'moves':[{'name':'a','tell':0,'recovery':0,'lead':1,'shots':16,%s,"
                      "'attack':{'delivery':'%s',%s}}]}]}",
                      attack, body, move, delivery, attack);
    World world = open_with_roster(roster.data, HALL, MONSTER("it", "[0,0,-9]"));
    pawl_buffer_free(&roster);
    return world;
}

TEST(figures_at_the_ends_of_their_ranges_leave_a_state_that_can_be_loaded)
{
    static const char *const deliveries[] = {"melee", "hitscan", "projectile", "leap", "shock"};
    static const char *const attacks[] = {
        "'damage':1,'rate':60,'range':1000,'knockback':100,'arc':6.3,'rays':32,'pierces':8,"
        "'speed':500,'blastRadius':100,'blastEdge':1,'gravity':10,'loft':1,'bounce':1,'fuse':0.1",
        "'damage':1e6,'rate':0.01,'range':1000,'arc':0,'speed':0.1,'blastRadius':0.01,"
        "'fuse':0.001"};
    static const char *const bodies[] = {"'speed':50,'radius':0.1,'height':0.2,'weight':0.25",
                                         "'speed':0.1,'radius':4,'height':12,'flies':50"};
    for (size_t i = 0; i < 4 * PAWL_COUNT(deliveries); i++) {
        World world = open_extreme(deliveries[i / 4], attacks[i % 2],
                                   i % 2 ? "'fan':0" : "'fan':6.3", bodies[i / 2 % 2]);
        for (int step = 0; step < 90; step += 3) {
            make_invulnerable(&world);
            world_run(&world, 3, 0, 0, FIRE);
            PawlError error = {0};
            pawl_state_check(pawl_sim_state(world.sim), pawl_sim_state(world.sim), &error);
            assert_string_equal(error.cause ? pawl_error_text(&error).text : "", "");
        }
        world_close(&world);
    }
}

TEST(the_king_wins_back_only_what_he_loses_to_one_whom_he_cannot_see)
{
    World world = open_level(HALL, KING);
    make_invulnerable(&world);
    steps_until(&world, SHOOTER_TELL);
    hit(&world, 500);
    pawl_entity_teleport(world.sim, world.player, pawl_vec3(0, 0, 20));
    world_wait(&world, 200);
    hit(&world, 500);
    world_wait(&world, 300);
    assert_near(damage_to(&world, named(&world, "m")), 500, 0.1);
    world_close(&world);
}

TEST(the_king_answers_one_who_shoots_from_a_doorway_that_he_cannot_enter)
{
    World world = open_level("{'at':[-50.8,4,-2],'size':[100,8,1]},{'at':[50.8,4,-2],'size':[100,8,"
                             "1]},{'at':[0,5.5,-2],'size':[1.6,5,1]}",
                             KING);
    for (int step = 0; step < 900; step++) {
        hit(&world, 1);
        world_wait(&world, 1);
    }
    assert_false(pawl_is_alive(world.sim, world.player));
    world_close(&world);
}

TEST(a_fight_goes_the_same_way_after_a_rollback_or_a_save_in_any_state)
{
    World world = open_level(HALL, KING ",{'type':'monster','kind':'leaper','at':[8,0,0]},"
                                        "{'type':'monster','kind':'flyer','at':[-9,0,-9]},"
                                        "{'type':'monster','kind':'soldier','at':[9,0,-9]}");
    make_invulnerable(&world);
    uint32_t states = 0;
    for (int round = 0; round < 36; round++) {
        hit(&world, round % 8 == 7 && round < 16 ? 4000 : 0);
        for (PawlQuery query = pawl_query(world.sim, &shooter_monster_component, NULL);
             pawl_query_next(&query);) {
            states |= 1U << ((const ShooterMonster *)query.row)->state;
        }
        assert_resumes(&world, 25);
    }
    assert_int_equal(states >> SHOOTER_TELL, 0xF);
    assert_true(shooter_tally(world.sim).monsters > 4);
    world_close(&world);
}

TEST(a_death_records_the_blow_and_the_side_that_it_came_from)
{
    static const struct {
        ShooterWeaponId weapon;
        float height, distance;
        ShooterBlow blow;
    } shots[] = {{SHOOTER_PISTOL, 1, 9, SHOOTER_BLOW_SHOT},
                 {SHOOTER_PISTOL, 1.5f, 9, SHOOTER_BLOW_HEAD},
                 {SHOOTER_FISTS, 1, 1.5f, SHOOTER_BLOW_MELEE},
                 {SHOOTER_SHOTGUN, 1, 2, SHOOTER_BLOW_HEAVY},
                 {SHOOTER_LAUNCHER, 1, 9, SHOOTER_BLOW_BURST}};
    for (size_t i = 0; i < PAWL_COUNT(shots); i++) {
        World world = open_with_roster(
            "{'monsters':[{'name':'shooter','sight':0}],'weapons':[{'name':'launcher',"
            "'noiseRadius':0}]}",
            "", "{'type':'monster','name':'m','kind':'shooter','at':[20,0,0],'ambush':true}");
        health_of(&world, named(&world, "m"))->points = 1;
        pawl_entity_teleport(world.sim, world.player, pawl_vec3(20 - shots[i].distance, 0, 0));
        world_look_at(&world, pawl_vec3(20, shots[i].height, 0));
        world.input.slot = 1 + shots[i].weapon;
        world_tap(&world, FIRE);
        steps_until(&world, SHOOTER_DEAD);
        assert_int_equal(monster_of(&world)->blow, shots[i].blow);
        assert_in_range(monster_of(&world)->blow_from, 63, 65);
        world_close(&world);
    }
}

/* The bot. */

typedef struct Played {
    float seconds, damage_taken;
    uint32_t shots[SHOOTER_MAX_WEAPONS];
    size_t jumps;
} Played;

static Played play_to_the_exit(World *world)
{
    Played played = {0};
    ShooterBot *bot = shooter_bot_create(world->sim, NULL);
    assert_non_null(bot);
    for (PawlInput input; shooter_bot_next(bot, &input);) {
        pawl_sim_step(world->sim, &input);
        PAWL_EACH_EVENT (shot, world->sim, shooter_shot_event) {
            played.shots[inventory_of(world)->weapon] +=
                pawl_entity_equal(shot->attacker, world->player);
        }
        PAWL_EACH_EVENT (hurt, world->sim, pawl_hurt_event) {
            played.damage_taken +=
                pawl_entity_equal(hurt->entity, world->player) ? hurt->damage.amount : 0;
        }
        played.jumps += event_count(world, &pawl_jumped_event);
    }
    shooter_bot_destroy(bot);
    assert_int_equal(pawl_sim_outcome(world->sim), PAWL_COMPLETE);
    played.seconds = shooter_tally(world->sim).seconds;
    return played;
}

#define EXIT "{'type':'exit','at':[0,1,-22]}"

TEST(the_bot_kills_each_new_monster_with_each_weapon_alone_and_is_hardly_hurt)
{
    static const char *const weapons[][2] = {{"riveter", "bullets"},
                                             {"mortar", "grenades"},
                                             {"lance", "cells"},
                                             {"launcher", "rockets"}};
    static const char *const kinds[] = {"soldier", "flyer", "leaper"};
    for (size_t i = 0; i < PAWL_COUNT(weapons) * PAWL_COUNT(kinds); i++) {
        const char *const *weapon = weapons[i / PAWL_COUNT(kinds)];
        char roster[128], entities[128];
        pawl_format(roster, sizeof roster, "{'loadout':{'weapons':['%s'],'ammo':{'%s':20}}}",
                    weapon[0], weapon[1]);
        pawl_format(entities, sizeof entities, MONSTER("%s", "[5,0,-19]") "," EXIT,
                    kinds[i % PAWL_COUNT(kinds)]);
        World world = open_with_roster(roster, HALL, entities);
        Played played = play_to_the_exit(&world);
        if (shooter_tally(world.sim).kills != 1 || played.damage_taken > 15) {
            fail_msg("the %s against a %s: %g damage", weapon[0], kinds[i % PAWL_COUNT(kinds)],
                     played.damage_taken);
        }
        world_close(&world);
    }
}

TEST(the_bot_goes_out_of_its_way_for_a_weapon_that_it_lacks)
{
    World world = open_with_roster("{'loadout':{'weapons':['fists']}}", HALL,
                                   "{'type':'pickup','gives':'lance','at':[16,0.5,10]}," EXIT);
    play_to_the_exit(&world);
    assert_true(inventory_of(&world)->owned >> SHOOTER_LANCE & 1);
    world_close(&world);
}

TEST(the_bot_kills_a_king_whose_death_ends_the_level_in_a_minute_or_two)
{
    World world =
        open_with_roster("{'loadout':{'weapons':['fists','shotgun','launcher','lance'],"
                         "'ammo':{'shells':20,'rockets':20,'cells':8}}}",
                         HALL,
                         "{'type':'monster','kind':'king','at':[0,0,-14],'target':'end','delay':3},"
                         "{'type':'exit','name':'end','at':[0,1,40]},"
                         "{'type':'pickup','gives':'cells','amount':12,'at':[14,0.5,8]},"
                         "{'type':'pickup','gives':'rockets','amount':20,'at':[-14,0.5,8]}");
    Played played = play_to_the_exit(&world);
    assert_in_range((int)played.seconds, 40, 120);
    assert_true(played.jumps > 0);
    assert_true(played.shots[SHOOTER_LANCE] > 8);
    world_close(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_soldier_tells_and_then_hits_one_who_stands_still),
        cmocka_unit_test(a_sidestep_late_in_the_tell_or_cover_dodges_a_soldier),
        cmocka_unit_test(a_soldier_does_less_than_half_its_harm_from_its_longest_range),
        cmocka_unit_test(a_flinch_spoils_a_tell_but_cannot_keep_a_monster_from_its_move),
        cmocka_unit_test(a_soldier_sidesteps_between_shots_but_not_off_its_perch_or_into_lava),
        cmocka_unit_test(a_leaper_crouches_springs_and_mauls_once),
        cmocka_unit_test(
            a_leaper_that_is_sidestepped_lands_where_its_target_was_and_can_be_punished),
        cmocka_unit_test(a_leaper_crosses_lava_to_firm_ground_but_never_lands_in_it),
        cmocka_unit_test(a_leaper_does_not_spring_at_one_who_has_gone_over_a_pit_during_its_tell),
        cmocka_unit_test(a_monster_that_is_thrown_into_lava_burns),
        cmocka_unit_test(a_flyer_comes_over_lava_circles_aloft_spits_and_falls_when_killed),
        cmocka_unit_test(a_roster_combines_behaviours_such_as_flight_with_a_leap_or_a_lobbed_shot),
        cmocka_unit_test(a_roster_with_a_move_that_makes_no_sense_is_refused_with_its_place),
        cmocka_unit_test(
            moves_with_figures_at_the_ends_of_their_ranges_leave_a_state_that_can_be_saved),
        cmocka_unit_test(no_hit_takes_the_king_past_a_phase_and_he_rages_unhurt_between_them),
        cmocka_unit_test(the_kings_shock_harms_once_unless_it_is_jumped_or_a_wall_is_between),
        cmocka_unit_test(the_king_calls_up_no_more_than_his_retinue_who_count_and_die_with_him),
        cmocka_unit_test(summoners_leave_room_in_the_level_for_shots),
        cmocka_unit_test(figures_at_the_ends_of_their_ranges_leave_a_state_that_can_be_loaded),
        cmocka_unit_test(the_king_wins_back_only_what_he_loses_to_one_whom_he_cannot_see),
        cmocka_unit_test(the_king_answers_one_who_shoots_from_a_doorway_that_he_cannot_enter),
        cmocka_unit_test(a_fight_goes_the_same_way_after_a_rollback_or_a_save_in_any_state),
        cmocka_unit_test(a_death_records_the_blow_and_the_side_that_it_came_from),
        cmocka_unit_test(the_bot_kills_each_new_monster_with_each_weapon_alone_and_is_hardly_hurt),
        cmocka_unit_test(the_bot_goes_out_of_its_way_for_a_weapon_that_it_lacks),
        cmocka_unit_test(the_bot_kills_a_king_whose_death_ends_the_level_in_a_minute_or_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
