#include "world.h"

PawlKinds *plain_kinds(void)
{
    PawlKinds *kinds = pawl_kinds_create(&(PawlKindsDesc){.game = "test"});
    PawlKind flame = pawl_light_fixture_kind("flame", pawl_vec3(0.2f, 0.5f, 0.2f), PAWL_GLOW_FLAME);
    PawlKind bulb = pawl_light_fixture_kind("bulb", pawl_vec3(0.3f, 0.3f, 0.3f), PAWL_GLOW_STEADY);
    pawl_kinds_add_standard(kinds);
    pawl_kinds_add(kinds, &pawl_crate_kind);
    pawl_kinds_add(kinds, &flame);
    pawl_kinds_add(kinds, &bulb);
    return kinds;
}

static World open_version(int version, PawlSimDesc desc, const char *keys, const char *brushes,
                          const char *entities)
{
    World world = {.kinds = desc.kinds ? (PawlKinds *)desc.kinds : plain_kinds()};
    PawlBuffer text = {0};
    pawl_buffer_print(&text,
                      "{'version':%d,%s%s'brushes':[{'at':[0,-0.5,0],'size':[200,1,200]}%s%s],"
                      "'lights':[{'name':'main','range':9},{'name':'other','range':9}],"
                      "'entities':[%s%s{'type':'player_spawn'}]}",
                      version, keys, keys[0] ? "," : "", brushes[0] ? "," : "", brushes, entities,
                      entities[0] ? "," : "");
    PawlIssues issues = {0};
    world.level = pawl_level_parse(quoted(text.data), text.size, world.kinds, &issues);
    PawlError error = issues.first_error;
    desc.level = world.level;
    desc.kinds = world.kinds;
    world.sim = world.level ? pawl_sim_create(&desc, &error) : NULL;
    pawl_issues_free(&issues);
    pawl_buffer_free(&text);
    if (!world.sim) {
        fail_msg("%s: %s", error.path, error.message);
    }
    world.player = pawl_player(world.sim, 0);
    return world;
}

World world_open_with(PawlSimDesc desc, const char *brushes, const char *entities)
{
    return open_version(1, desc, "", brushes, entities);
}

World world_open_2(PawlSimDesc desc, const char *brushes, const char *entities)
{
    return open_version(2, desc, "", brushes, entities);
}

World world_open_keyed(PawlSimDesc desc, const char *keys, const char *brushes,
                       const char *entities)
{
    return open_version(2, desc, keys, brushes, entities);
}

World world_open(const char *brushes, const char *entities)
{
    return world_open_with((PawlSimDesc){0}, brushes, entities);
}

void world_close(World *world)
{
    pawl_sim_destroy(world->sim);
    pawl_level_destroy(world->level);
    pawl_kinds_destroy(world->kinds);
}

void world_run(World *world, int steps, float right, float forward, uint32_t held)
{
    world->input.move = pawl_vec2(right, forward);
    for (int i = 0; i < steps; i++) {
        pawl_input_hold(&world->input, held);
        pawl_sim_step(world->sim, &world->input);
    }
}

void world_wait(World *world, int steps)
{
    world_run(world, steps, 0, 0, 0);
}

void world_idle(const World *world, int steps)
{
    for (int i = 0; i < steps; i++) {
        pawl_sim_step(world->sim, NULL);
    }
}

void assert_resumes(World *world, int steps)
{
    PawlState *state = pawl_sim_state(world->sim);
    PawlState *before = pawl_state_clone(state, NULL);
    PawlBuffer text = {0};
    assert_true(pawl_save_encode(state, NULL, &text, NULL));
    world_idle(world, steps);
    uint64_t expected = pawl_state_hash(state);

    assert_true(pawl_state_copy(state, before));
    world_idle(world, steps);
    assert_int_equal(pawl_state_hash(state), expected);

    World loaded = {.sim = pawl_sim_create(pawl_sim_desc(world->sim), NULL)};
    PawlError error = {0};
    PawlSave *save = pawl_save_parse(text.data, text.size, NULL, &error);
    if (!save || !pawl_save_restore(save, pawl_sim_state(loaded.sim), &error)) {
        fail_msg("%s: %s", error.path, error.message);
    }
    world_idle(&loaded, steps);
    assert_int_equal(pawl_state_hash(pawl_sim_state(loaded.sim)), expected);
    pawl_sim_destroy(loaded.sim);
    pawl_save_destroy(save);
    pawl_buffer_free(&text);
    pawl_state_destroy(before);
}

void world_tap(World *world, uint32_t action)
{
    world->input.held = 0;
    world_run(world, 1, 0, 0, action);
}

void world_look_at(World *world, PawlVec3 point)
{
    PawlVec3 way =
        pawl_vec3_direction(glms_vec3_sub(point, pawl_entity_eye(world->sim, world->player)));
    PawlPlayer *player = pawl_get(world->sim, world->player, &pawl_player_component);
    player->yaw = pawl_yaw_of(way);
    player->pitch = pawl_clamp(pawl_asin(way.y), -PAWL_MAX_PITCH, PAWL_MAX_PITCH);
}

PawlEntity named(const World *world, const char *name)
{
    return pawl_entity_named(world->sim, name);
}

PawlResult activate(World *world, const char *name)
{
    PawlActivation activation = pawl_activation_by(world->sim, world->player);
    return pawl_activate_named(world->sim, name, &activation);
}

PawlVec3 player_feet(const World *world)
{
    return pawl_entity_feet(world->sim, world->player);
}

size_t event_count(const World *world, const PawlEventType *type)
{
    return pawl_events(world->sim, type).count;
}

const PawlEvent *only_event(const World *world, const PawlEventType *type)
{
    assert_int_equal(event_count(world, type), 1);
    return pawl_events(world->sim, type).first;
}

bool is_stuck_in_solid(const PawlSim *sim, PawlEntity entity)
{
    PawlCollider collider = pawl_entity_collider(sim, entity);
    PawlColliderDesc desc;
    assert_true(pawl_collider_get(pawl_sim_physics(sim), collider, &desc));
    desc.shape.half_extents = glms_vec3_subs(desc.shape.half_extents, 0.002f);
    PawlCollider found;
    return pawl_physics_overlap(pawl_sim_physics(sim), desc.shape, desc.centre,
                                &(PawlFilter){.ignore = collider}, &found, 1) > 0;
}
