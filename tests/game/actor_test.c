#include "world.h"

typedef struct Mind {
    uint32_t thoughts, acts, noises, hurts;
} Mind;

static void think(PawlSim *sim, PawlEntity self, void *row)
{
    assert_true(pawl_is_alive(sim, self));
    ((Mind *)row)->thoughts++;
}

static void act(PawlSim *sim, PawlEntity self, void *row)
{
    assert_ptr_equal(pawl_entity_def(sim, self), NULL);
    ((Mind *)row)->acts++;
}

static void hear(PawlSim *sim, PawlEntity self, void *row, PawlVec3 position, PawlEntity source)
{
    pawl_actor_face(sim, self, position);
    ((Mind *)row)->noises += pawl_entity_exists(sim, source);
}

static void hurt(PawlSim *sim, PawlEntity self, void *row, const PawlDamage *damage)
{
    pawl_actor_face(sim, self, damage->point);
    ((Mind *)row)->hurts++;
}

static const PawlField mind_fields[] = {
    PAWL_FIELD(Mind, thoughts, PAWL_U32),
    PAWL_FIELD(Mind, acts, PAWL_U32),
    PAWL_FIELD(Mind, noises, PAWL_U32),
    PAWL_FIELD(Mind, hurts, PAWL_U32),
};
static const PawlRowType mind_type = PAWL_ROW_TYPE(Mind, mind_fields);
static const PawlBrain counting_brain = {think, act, hear, hurt};
static const PawlComponent mind_component = {"mind", &mind_type, .brain = &counting_brain};

static World open_with_minds(const char *brushes, const char *entities, bool navigation)
{
    PawlKinds *kinds = plain_kinds();
    pawl_kinds_add_component(kinds, &mind_component);
    pawl_kinds_add_body(kinds, pawl_shape_capsule(0.35f, 1.8f));
    return world_open_with((PawlSimDesc){.kinds = kinds, .no_navigation = !navigation}, brushes,
                           entities);
}

static PawlEntity add_actor(World *world, float x, float z)
{
    PawlEntity actor = pawl_entity_create(world->sim);
    assert_true(pawl_actor_add(world->sim, actor,
                               &(PawlActorDesc){pawl_shape_capsule(0.35f, 1.8f),
                                                {{x, 0, z}},
                                                4,
                                                .health = 30,
                                                .faces = true,
                                                .brain = &mind_component}));
    return actor;
}

static const Mind *mind_of(const World *world, PawlEntity actor)
{
    return pawl_get(world->sim, actor, &mind_component);
}

TEST(distant_brains_think_every_fourth_step_staggered_by_index)
{
    World world = open_with_minds("", "", true);
    PawlEntity near = add_actor(&world, 17, 0);
    PawlEntity far[4];
    for (int i = 0; i < 4; i++) {
        far[i] = add_actor(&world, 19, 2 * (float)i);
    }
    for (uint32_t step = 0; step < 8; step++) {
        uint32_t before[4];
        for (int i = 0; i < 4; i++) {
            before[i] = mind_of(&world, far[i])->thoughts;
        }
        world_wait(&world, 1);
        for (int i = 0; i < 4; i++) {
            assert_int_equal(mind_of(&world, far[i])->thoughts - before[i],
                             (step + far[i].index) % 4 == 0);
        }
    }
    assert_true(mind_of(&world, near)->thoughts == 8 && mind_of(&world, far[0])->acts == 8);
    world_close(&world);
}

TEST(doors_block_sight_but_actors_do_not_and_noise_passes_both)
{
    World world = open_with_minds(
        "", "{'type':'door','name':'d','at':[0,1.5,-4],'size':[4,3,0.2],'travel':[0,3,0],'wait':0}",
        true);
    PawlEntity watcher = add_actor(&world, 0, -8);
    PawlEntity far = add_actor(&world, 0, -12);
    PawlVec3 eye = pawl_entity_eye(world.sim, world.player);
    assert_near(pawl_entity_eye(world.sim, watcher).y, 0.9 * 1.32, 0.002);
    assert_false(pawl_actor_sees(world.sim, watcher, eye));
    pawl_make_noise(world.sim, eye, 10, world.player);
    assert_true(mind_of(&world, watcher)->noises == 1 && mind_of(&world, far)->noises == 0);
    activate(&world, "d");
    world_wait(&world, 80);
    assert_true(pawl_actor_sees(world.sim, far, eye));
    world_close(&world);
}

TEST(an_actor_turns_the_short_way_at_six_radians_a_second)
{
    World world = open_with_minds("", "", true);
    PawlEntity actor = add_actor(&world, 9, 0);
    PawlFacing *facing = pawl_get(world.sim, actor, &pawl_facing_component);
    facing->yaw = 2.8f;
    facing->wanted_yaw = -2.8f;
    world_wait(&world, 2);
    assert_near(pawl_entity_yaw(world.sim, actor), 3, 1e-5);
    world_wait(&world, 5);
    assert_near(pawl_entity_yaw(world.sim, actor), -2.8f, 0);
    world_close(&world);
}

TEST(a_death_is_counted_once_and_the_corpse_falls_but_does_not_block)
{
    World world = open_with_minds("", "", true);
    PawlEntity actor = add_actor(&world, 0, -3);
    PawlState *living = pawl_state_clone(pawl_sim_state(world.sim), NULL);
    pawl_entity_teleport(world.sim, actor, pawl_vec3(0, 1, -3));
    assert_near(pawl_damage(world.sim, actor, &(PawlDamage){20, world.player}), 20, 0);
    assert_near(pawl_damage(world.sim, actor, &(PawlDamage){20, world.player}), 10, 0);
    assert_near(pawl_damage(world.sim, actor, &(PawlDamage){20, world.player}), 0, 0);
    assert_true(event_count(&world, &pawl_died_event) == 1 &&
                event_count(&world, &pawl_hurt_event) == 2);
    assert_true(pawl_sim_deaths(world.sim) == 1 && mind_of(&world, actor)->hurts == 2);
    assert_near(pawl_heal(world.sim, actor, 5), 0, 0);
    world_run(&world, 60, 0, 1, 0);
    assert_vec3_near(pawl_entity_feet(world.sim, actor), pawl_vec3(0, 0, -3), 0.002);
    assert_true(player_feet(&world).z < -5 && mind_of(&world, actor)->acts == 0);

    pawl_revive(world.sim, actor);
    world_run(&world, 60, 0, -1, 0);
    assert_true(player_feet(&world).z < -3.6f);
    pawl_damage(world.sim, actor, &(PawlDamage){99});
    pawl_state_copy(pawl_sim_state(world.sim), living);
    world_run(&world, 60, 0, 1, 0);
    assert_true(player_feet(&world).z > -2.4f && pawl_sim_deaths(world.sim) == 0);
    pawl_state_destroy(living);
    world_close(&world);
}

TEST(armour_takes_a_third_while_it_lasts_and_healing_stops_at_the_maximum)
{
    World world = world_open("", "");
    PawlHealth *health = pawl_get(world.sim, world.player, &pawl_health_component);
    health->armour = 15;
    pawl_damage(world.sim, world.player, &(PawlDamage){30});
    assert_true(health->points == 80 && health->armour == 5);
    pawl_damage(world.sim, world.player, &(PawlDamage){30});
    assert_true(health->points == 55 && health->armour == 0);
    assert_near(pawl_heal(world.sim, world.player, 99), 45, 0);
    world_close(&world);
}

TEST(every_part_of_an_actor_is_optional)
{
    World world = open_with_minds("", "", true);
    for (int parts = 0; parts < 16; parts++) {
        const PawlActorDesc desc = {
            .body = parts & 1 ? pawl_shape_box(pawl_vec3(1, 1, 1)) : (PawlShape){0},
            .feet = {{5, 0, 2 * (float)parts}},
            .health = parts & 2 ? 1 : 0,
            .faces = parts & 4,
            .brain = parts & 8 ? &mind_component : NULL,
        };
        PawlEntity actor = pawl_entity_create(world.sim);
        assert_true(pawl_actor_add(world.sim, actor, &desc));
        pawl_actor_go_to(world.sim, actor, pawl_vec3(50, 0, desc.feet.z), 1);
        world_wait(&world, 4);
        assert_int_equal(pawl_actor_sees(world.sim, actor, pawl_vec3(0, 9, 0)), parts & 1);
        pawl_damage(world.sim, actor, &(PawlDamage){5});
        assert_int_equal(pawl_is_alive(world.sim, actor), !(parts & 2));
    }
    world_close(&world);
}

TEST(an_actor_walks_round_a_wall_with_navigation_and_straight_into_it_without)
{
    for (int navigation = 0; navigation < 2; navigation++) {
        World world = open_with_minds("{'at':[10,2,0],'size':[1,4,12]}", "", navigation);
        PawlEntity actor = add_actor(&world, 15, 0);
        pawl_actor_go_to(world.sim, actor, pawl_vec3(5, 0, 0), 1);
        world_wait(&world, 400);
        assert_vec3_near(pawl_entity_feet(world.sim, actor),
                         pawl_vec3(navigation ? 5 : 10.85f, 0, 0), 0.3);
        assert_int_equal(pawl_sim_nav(world.sim) != NULL, navigation);
        world_close(&world);
    }
}

TEST(thirty_actors_get_through_a_narrow_door_past_one_who_stands_by)
{
    World world = open_with_minds(
        "{'at':[10,2,50.3],'size':[0.5,4,99.4]},{'at':[10,2,-50.3],'size':[0.5,4,99.4]}", "", true);
    PawlEntity walkers[30];
    for (int i = 0; i < 30; i++) {
        int row = i / 6;
        walkers[i] = add_actor(&world, 14 + (float)row, (float)(i % 6) - 2.5f);
        pawl_actor_go_to(world.sim, walkers[i], pawl_vec3(-20, 0, 9), 1);
    }
    add_actor(&world, 10.7f, 0.8f);
    world_wait(&world, 1800);
    for (int i = 0; i < 30; i++) {
        assert_true(pawl_entity_feet(world.sim, walkers[i]).x < 9);
    }
    world_close(&world);
}

static void focus_far_away(PawlSim *sim)
{
    pawl_sim_set_focus(sim, pawl_vec3(60, 0, 0));
}

TEST(a_hook_can_move_the_focus_away_from_the_player)
{
    PawlKinds *kinds = plain_kinds();
    pawl_kinds_add_component(kinds, &mind_component);
    pawl_kinds_add_hook(kinds, &(PawlHook){PAWL_PHASE_INPUT, 0, focus_far_away});
    World world = world_open_with((PawlSimDesc){.kinds = kinds}, "", "");
    PawlEntity by_player = add_actor(&world, 3, 0);
    PawlEntity by_focus = add_actor(&world, 57, 0);
    world_wait(&world, 8);
    assert_near(pawl_sim_focus(world.sim).x, 60, 0);
    assert_int_equal(mind_of(&world, by_player)->thoughts, 2);
    assert_int_equal(mind_of(&world, by_focus)->thoughts, 8);
    world_close(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distant_brains_think_every_fourth_step_staggered_by_index),
        cmocka_unit_test(doors_block_sight_but_actors_do_not_and_noise_passes_both),
        cmocka_unit_test(an_actor_turns_the_short_way_at_six_radians_a_second),
        cmocka_unit_test(a_death_is_counted_once_and_the_corpse_falls_but_does_not_block),
        cmocka_unit_test(armour_takes_a_third_while_it_lasts_and_healing_stops_at_the_maximum),
        cmocka_unit_test(every_part_of_an_actor_is_optional),
        cmocka_unit_test(an_actor_walks_round_a_wall_with_navigation_and_straight_into_it_without),
        cmocka_unit_test(thirty_actors_get_through_a_narrow_door_past_one_who_stands_by),
        cmocka_unit_test(a_hook_can_move_the_focus_away_from_the_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
