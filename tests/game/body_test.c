/* Entities that own bodies, in an arena with a ball, a bumper and a goal. */
#include "world.h"

#define V pawl_vec3

enum { BALL_LAYER = PAWL_LAYER_GAME, PLAYERS = 4 };

typedef struct Tally {
    uint32_t begins, ends;
    PawlEntity last; /* the last entity that it met */
} Tally;

static const PawlField tally_fields[] = {
    PAWL_FIELD(Tally, begins, PAWL_U32),
    PAWL_FIELD(Tally, ends, PAWL_U32),
    PAWL_FIELD_ENTITY(Tally, last),
};
static const PawlRowType tally_type = PAWL_ROW_TYPE(Tally, tally_fields);

static void count_contact(PawlSim *sim, PawlEntity self, void *row, const PawlContact *contact)
{
    (void)sim, (void)self;
    Tally *tally = row;
    tally->begins += contact->phase == PAWL_CONTACT_BEGIN;
    tally->ends += contact->phase == PAWL_CONTACT_END;
    tally->last = contact->other.generation ? contact->other : tally->last;
}

static void bump(PawlSim *sim, PawlEntity self, void *row, const PawlContact *contact)
{
    count_contact(sim, self, row, contact);
    if (contact->phase == PAWL_CONTACT_BEGIN) {
        pawl_shove(sim, contact->other, glms_vec3_scale(contact->normal, -12));
    }
}

static void score(PawlSim *sim, PawlEntity self, void *row, PawlEntity visitor,
                  PawlOverlapPhase phase)
{
    (void)self;
    if (phase == PAWL_OVERLAP_BEGIN) {
        ((Tally *)row)->begins++;
        pawl_entity_teleport(sim, visitor, V(0, 2, -4));
    }
}

static const PawlMechanism ball_mechanism = {.contact = count_contact};
static const PawlMechanism bumper_mechanism = {.contact = bump};
static const PawlMechanism goal_mechanism = {.touch = score};
static const PawlComponent ball_component = {
    .name = "ball", .type = &tally_type, .mechanism = &ball_mechanism};
static const PawlComponent bumper_component = {
    .name = "bumper", .type = &tally_type, .mechanism = &bumper_mechanism};
static const PawlComponent goal_component = {
    .name = "goal", .type = &tally_type, .mechanism = &goal_mechanism};

static PawlBodyDesc ball_at(PawlVec3 centre)
{
    PawlBodyDesc desc = pawl_body_desc(pawl_shape_sphere(0.5f), centre);
    desc.collider.layer = BALL_LAYER;
    desc.restitution = 0.5f;
    desc.friction = 0.05f;
    return desc;
}

static void spawn_ball(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    const PawlBodyDesc desc = ball_at(def->at);
    pawl_entity_add_body(sim, entity, &desc);
    pawl_add(sim, entity, &ball_component);
}

static void spawn_bumper(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    pawl_entity_add_collider(
        sim, entity, &(PawlColliderDesc){.shape = pawl_shape_capsule(0.5f, 4), .centre = def->at});
    pawl_add(sim, entity, &bumper_component);
}

static void spawn_goal(PawlSim *sim, PawlEntity entity, const PawlEntityDef *def)
{
    pawl_entity_add_sensor(sim, entity, def->at, V(4, 2, 0.1f), PAWL_LAYER_TRIGGER, BALL_LAYER);
    pawl_add(sim, entity, &goal_component);
}

static World open_arena(uint32_t players, bool with_event, const char *entities)
{
    PawlKinds *kinds = plain_kinds();
    pawl_kinds_add_component(kinds, &ball_component);
    pawl_kinds_add_component(kinds, &bumper_component);
    pawl_kinds_add_component(kinds, &goal_component);
    pawl_kinds_add(kinds, &(PawlKind){.name = "ball", .spawn = spawn_ball});
    pawl_kinds_add(kinds, &(PawlKind){.name = "bumper", .spawn = spawn_bumper});
    pawl_kinds_add(kinds, &(PawlKind){.name = "goal", .spawn = spawn_goal});
    if (with_event) {
        pawl_kinds_add_event(kinds, &pawl_contact_event);
    }
    return world_open_with((PawlSimDesc){.kinds = kinds, .players = players},
                           "{'at':[7,5,0],'size':[1,10,15]},{'at':[-7,5,0],'size':[1,10,15]},"
                           "{'at':[0,5,7],'size':[15,10,1]},{'at':[0,5,-7],'size':[15,10,1]}",
                           entities);
}

static Tally tally_of(const World *world, const char *name, const PawlComponent *component)
{
    return *(Tally *)pawl_get(world->sim, named(world, name), component);
}

static PawlHandle handle_of(PawlEntity entity)
{
    return (PawlHandle){.index = entity.index, .generation = entity.generation};
}

static bool body_exists(const World *world, PawlBody body)
{
    return !pawl_collider_is_null(pawl_body_collider(pawl_sim_physics(world->sim), body));
}

TEST(an_entity_follows_its_body_however_that_was_added)
{
    enum { BY_THE_ENTITY, WITH_AN_OWNER, OWNED_LATER, WAYS };
    for (int way = 0; way < WAYS; way++) {
        World world = world_open("", "");
        PawlPhysics *physics = pawl_sim_physics(world.sim);
        PawlEntity entity = pawl_entity_create(world.sim);
        PawlBodyDesc desc = pawl_body_desc(pawl_shape_capsule(0.25f, 1), V(5, 3, 0));
        desc.collider.owner = way == WITH_AN_OWNER ? handle_of(entity) : (PawlHandle){0};
        PawlBody body = way == BY_THE_ENTITY ? pawl_entity_add_body(world.sim, entity, &desc)
                                             : pawl_body_add(physics, &desc, NULL);
        if (way == OWNED_LATER) {
            pawl_collider_set_owner(physics, pawl_body_collider(physics, body), handle_of(entity));
        }
        world_wait(&world, 90);
        assert_vec3_near(pawl_entity_feet(world.sim, entity), V(5, 0, 0), 1e-3);

        PawlView view;
        assert_true(pawl_entity_view(world.sim, entity, &view));
        assert_int_equal(view.shape, PAWL_SHAPE_CAPSULE);
        assert_vec3_near(view.size, V(0.5f, 1, 0.5f), 0);

        pawl_entity_teleport(world.sim, entity, V(9, 2, 9));
        assert_vec3_near(pawl_body_state(physics, body).centre, V(9, 2.5f, 9), 0);
        pawl_shove(world.sim, entity, V(3, 0, 0));
        assert_vec3_near(pawl_body_state(physics, body).velocity, V(3, 0, 0), 0);
        pawl_entity_destroy(world.sim, entity);
        assert_false(body_exists(&world, body));
        world_close(&world);
    }
}

TEST(an_entity_follows_a_character_that_names_it_as_owner)
{
    World world = world_open("", "");
    PawlPhysics *physics = pawl_sim_physics(world.sim);
    PawlEntity entity = pawl_entity_create(world.sim);
    PawlCharacter character = pawl_character_add(
        physics, &(PawlCharacterDesc){.feet = V(4, 1, 0), .owner = handle_of(entity)}, NULL);
    assert_vec3_near(pawl_entity_feet(world.sim, entity), V(4, 1, 0), 1e-6);
    pawl_shove(world.sim, entity, V(2, 0, 0));
    assert_vec3_near(pawl_character_state(physics, character).velocity, V(2, 0, 0), 0);
    pawl_entity_destroy(world.sim, entity);
    assert_true(pawl_collider_is_null(pawl_character_collider(physics, character)));
    world_close(&world);
}

TEST(a_new_body_replaces_the_old_but_a_wrong_one_does_not)
{
    World world = world_open("", "{'type':'crate','name':'box','at':[4,0,0]}");
    PawlEntity box = named(&world, "box");
    PawlBody old = pawl_entity_body(world.sim, box);
    PawlBodyDesc desc = ball_at(V(8, 1, 0));
    desc.restitution = 2;
    assert_int_equal(pawl_entity_add_body(world.sim, box, &desc).generation, 0);
    assert_true(body_exists(&world, old));
    desc.restitution = 1;
    pawl_entity_add_body(world.sim, box, &desc);
    assert_false(body_exists(&world, old));
    assert_vec3_near(pawl_entity_position(world.sim, box), V(8, 1, 0), 0);
    world_close(&world);
}

TEST(a_body_given_to_another_entity_outlives_its_first_owner)
{
    World world = world_open("", "{'type':'crate','name':'box','at':[4,0,0]}");
    PawlEntity box = named(&world, "box");
    PawlEntity heir = pawl_entity_create(world.sim);
    pawl_collider_set_owner(pawl_sim_physics(world.sim), pawl_entity_collider(world.sim, box),
                            handle_of(heir));
    pawl_entity_destroy(world.sim, box);
    assert_vec3_near(pawl_entity_feet(world.sim, heir), V(4, 0, 0), 1e-6);
    world_close(&world);
}

TEST(a_second_body_leaves_the_collider_alone_and_goes_with_its_owner_even_after_a_restore)
{
    World world = world_open("", "{'type':'crate','name':'box','at':[4,0,0]}");
    PawlEntity box = named(&world, "box");
    PawlBodyDesc desc = ball_at(V(8, 1, 0));
    desc.collider.owner = handle_of(box);
    PawlBody second = pawl_body_add(pawl_sim_physics(world.sim), &desc, NULL);
    assert_vec3_near(pawl_entity_feet(world.sim, box), V(4, 0, 0), 1e-6);
    PawlState *snapshot = pawl_state_clone(pawl_sim_state(world.sim), NULL);
    for (int time = 0; time < 2; time++) {
        pawl_state_copy(pawl_sim_state(world.sim), snapshot);
        pawl_entity_destroy(world.sim, pawl_entity_create(world.sim));
        assert_true(body_exists(&world, second));
        pawl_entity_destroy(world.sim, box);
        assert_false(body_exists(&world, second));
    }
    pawl_state_destroy(snapshot);
    world_close(&world);
}

TEST(a_player_dribbles_the_ball_into_the_goal)
{
    World world = open_arena(1, false,
                             "{'type':'ball','name':'ball','at':[0,0.5,-2]},"
                             "{'type':'goal','name':'goal','at':[0,1,-6]}");
    world_run(&world, 60, 0, 1, 0);
    assert_true(pawl_entity_equal(tally_of(&world, "ball", &ball_component).last, world.player));
    assert_int_equal(tally_of(&world, "goal", &goal_component).begins, 1);
    assert_int_equal(pawl_sim_refusals(world.sim), 0);
    world_close(&world);
}

TEST(a_bumper_throws_the_ball_back_in_the_step_that_it_is_hit)
{
    World world = open_arena(1, true,
                             "{'type':'ball','name':'ball','at':[0,0.5,-4]},"
                             "{'type':'bumper','name':'bumper','at':[3,2,-4]}");
    PawlEntity ball = named(&world, "ball");
    world_wait(&world, 5);
    pawl_shove(world.sim, ball, V(8, 0, 0));
    for (int step = 0; step < 60 && !tally_of(&world, "bumper", &bumper_component).begins; step++) {
        world_wait(&world, 1);
    }
    assert_int_equal(event_count(&world, &pawl_contact_event), 1);
    const PawlContact *contact = pawl_events(world.sim, &pawl_contact_event).first;
    assert_true(pawl_entity_equal(contact->entity, ball));
    assert_true(pawl_entity_equal(contact->other, named(&world, "bumper")));
    assert_near(contact->speed, 7.7, 0.1);
    PawlBodyState state =
        pawl_body_state(pawl_sim_physics(world.sim), pawl_entity_body(world.sim, ball));
    assert_near(state.velocity.x, -12 - 0.5 * contact->speed, 0.01);
    world_close(&world);
}

TEST(a_crate_reports_the_brush_that_it_lands_on_and_leaves_it_when_destroyed)
{
    World world = open_arena(1, true, "{'type':'crate','name':'box','at':[4,0,0]}");
    PawlEntity box = named(&world, "box");
    world_wait(&world, 1);
    assert_int_equal(event_count(&world, &pawl_contact_event), 1);
    const PawlContact *contact = pawl_events(world.sim, &pawl_contact_event).first;
    assert_ptr_equal(contact->brush, &world.level->brushes[0]);
    pawl_entity_destroy(world.sim, box);
    world_wait(&world, 1);
    assert_int_equal(event_count(&world, &pawl_contact_event), 1);
    contact = pawl_events(world.sim, &pawl_contact_event).first;
    assert_int_equal(contact->phase, PAWL_CONTACT_END);
    assert_true(pawl_entity_equal(contact->entity, box));
    world_close(&world);
}

static World open_match(void)
{
    return open_arena(PLAYERS, true,
                      "{'type':'ball','name':'ball','at':[0,3,-3]},{'type':'ball','at':[3,2,3]},"
                      "{'type':'ball','at':[-3,1,2]},{'type':'crate','at':[-4,0,-4]},"
                      "{'type':'bumper','at':[3,2,-3]},{'type':'goal','at':[0,1,-6]}");
}

/* Each player chases one of the level's first five entities, and another every 40 steps. */
static void chase(const World *world, PawlInput *inputs)
{
    for (uint32_t i = 0; i < PLAYERS; i++) {
        PawlEntity target =
            pawl_entity_of_def(world->sim, (i + pawl_sim_steps(world->sim) / 40) % 5);
        PawlVec3 place = pawl_entity_position(world->sim, target);
        PawlVec3 way = pawl_vec3_direction(
            glms_vec3_sub(place, pawl_entity_position(world->sim, pawl_player(world->sim, i))));
        inputs[i] = (PawlInput){.move = pawl_vec2(way.x, -way.z)};
    }
}

/* Those delivered, less those taken back. */
static int net_contacts(const World *world)
{
    return (int)event_count(world, &pawl_contact_event) -
           (int)pawl_cancelled_events(world->sim, &pawl_contact_event).count;
}

TEST(four_players_hear_each_contact_once_under_rollback)
{
    enum { STEPS = 600, LAG = 5 };
    World truth = open_match();
    World peer = open_match();
    PawlStepper stepper = pawl_sim_stepper(peer.sim);
    PawlRollback *rollback = pawl_rollback_create(&stepper, 2 * LAG, NULL);
    PawlInput inputs[STEPS][PLAYERS];
    int happened = 0;
    int heard = 0;
    for (int step = 0; step < STEPS + LAG + PAWL_EVENT_MAX_SHIFT; step++) {
        PawlInput guessed[PLAYERS] = {0};
        if (step < STEPS) {
            chase(&truth, inputs[step]);
            guessed[0] = inputs[step][0];
        }
        pawl_sim_step(truth.sim, step < STEPS ? inputs[step] : guessed);
        happened += net_contacts(&truth);
        int late = step - LAG;
        for (uint32_t player = 1; player < PLAYERS && late >= 0 && late < STEPS; player++) {
            assert_true(
                pawl_rollback_set_input(rollback, late, player, &inputs[late][player], NULL));
        }
        pawl_rollback_step(rollback, guessed);
        heard += net_contacts(&peer);
    }
    assert_int_equal(pawl_state_hash(stepper.state), pawl_state_hash(pawl_sim_state(truth.sim)));
    assert_in_range(happened, 50, 100000);
    assert_int_equal(heard, happened);
    pawl_rollback_destroy(rollback);
    world_close(&peer);
    world_close(&truth);
}

TEST(a_loaded_match_goes_on_with_the_same_contacts)
{
    World first = open_match();
    World loaded = open_match();
    for (int step = 0; step < 400; step++) {
        if (step % 37 == 0) {
            pawl_sim_restart(loaded.sim);
            assert_true(pawl_save_write(pawl_sim_state(first.sim), NULL,
                                        scratch_path("match.json").text, NULL));
            assert_true(
                pawl_save_load(pawl_sim_state(loaded.sim), scratch_path("match.json").text, NULL));
        }
        PawlInput inputs[PLAYERS];
        chase(&first, inputs);
        pawl_sim_step(first.sim, inputs);
        pawl_sim_step(loaded.sim, inputs);
        assert_int_equal(net_contacts(&loaded), net_contacts(&first));
        assert_int_equal(pawl_state_hash(pawl_sim_state(loaded.sim)),
                         pawl_state_hash(pawl_sim_state(first.sim)));
    }
    world_close(&loaded);
    world_close(&first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_entity_follows_its_body_however_that_was_added),
        cmocka_unit_test(an_entity_follows_a_character_that_names_it_as_owner),
        cmocka_unit_test(a_new_body_replaces_the_old_but_a_wrong_one_does_not),
        cmocka_unit_test(a_body_given_to_another_entity_outlives_its_first_owner),
        cmocka_unit_test(
            a_second_body_leaves_the_collider_alone_and_goes_with_its_owner_even_after_a_restore),
        cmocka_unit_test(a_player_dribbles_the_ball_into_the_goal),
        cmocka_unit_test(a_bumper_throws_the_ball_back_in_the_step_that_it_is_hit),
        cmocka_unit_test(a_crate_reports_the_brush_that_it_lands_on_and_leaves_it_when_destroyed),
        cmocka_unit_test(four_players_hear_each_contact_once_under_rollback),
        cmocka_unit_test(a_loaded_match_goes_on_with_the_same_contacts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
