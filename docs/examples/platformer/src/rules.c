/* The game's vocabulary, and dying and coming back. */
#include "platformer.h"

static const float lowest_y = -20;
static const float fallen_time = 0.5f;

static const PawlField life_fields[] = {
    PAWL_FIELD(Life, respawn, PAWL_VEC3),
    PAWL_FIELD(Life, checkpoint, PAWL_I32),
    PAWL_FIELD(Life, falls, PAWL_U32),
    PAWL_FIELD(Life, fallen_steps, PAWL_U32),
};
static const PawlRowType life_type = PAWL_ROW_TYPE(Life, life_fields);

const PawlComponent life_component = {
    .name = "life", .type = &life_type, .capacity = PAWL_MAX_PLAYERS};

static void join(PawlSim *sim, PawlEntity player)
{
    /* These levels run toward +Z. */
    ((PawlPlayer *)pawl_get(sim, player, &pawl_player_component))->yaw = PAWL_PI;
    pawl_add(sim, player, &runner_component);
    *(Life *)pawl_add(sim, player, &life_component) =
        (Life){.respawn = pawl_entity_feet(sim, player), .checkpoint = INT32_MIN};
}

/* A level's `lives` key limits each player's falls, and it is lost when all have run out. */
static void fall_and_return(PawlSim *sim)
{
    int32_t given = pawl_value_int(&pawl_sim_level(sim)->extras, "lives", 0);
    uint32_t lives = given > 0 ? (uint32_t)given : UINT32_MAX;
    uint32_t players = 0, out = 0;
    for (PawlQuery query = pawl_query(sim, &life_component, NULL); pawl_query_next(&query);) {
        Life *life = query.row;
        if (pawl_entity_feet(sim, query.entity).y < lowest_y) {
            pawl_damage(sim, query.entity, &(PawlDamage){.amount = 1e9f});
        }
        if (!pawl_is_alive(sim, query.entity) && pawl_sim_outcome(sim) == PAWL_PLAYING &&
            life->falls < lives && ++life->fallen_steps >= pawl_steps_in(fallen_time)) {
            life->fallen_steps = 0;
            if (++life->falls < lives) {
                float yaw = pawl_entity_yaw(sim, query.entity);
                pawl_player_respawn(sim, query.entity, &(PawlStart){life->respawn, yaw});
                pawl_remove(sim, query.entity, &runner_component);
                pawl_add(sim, query.entity, &runner_component);
            }
        }
        players++;
        out += life->falls >= lives;
    }
    if (players > 0 && out == players && pawl_sim_outcome(sim) == PAWL_PLAYING) {
        pawl_sim_set_outcome(sim, PAWL_DEAD);
    }
}

PawlKinds *platformer_kinds(void)
{
    static const PawlComponent *const components[] = {&runner_component,     &life_component,
                                                      &enemy_component,      &collectible_component,
                                                      &checkpoint_component, &touched_tag};
    static const PawlHook hooks[] = {
        {.phase = PAWL_PHASE_INPUT, .run = runner_before_moving},
        {.phase = PAWL_PHASE_PLAYERS, .run = runner_after_moving},
        {.phase = PAWL_PHASE_RULES, .run = enemies_meet_runners},
        {.phase = PAWL_PHASE_RULES, .run = fall_and_return},
    };
    PawlKind key = pawl_key_kind;
    key.size = pawl_vec3(0.5f, 0.5f, 0.5f);
    key.must_be_reachable = true;
    const PawlKind own[] = {
        key,
        enemy_kind,
        collectible_kind,
        checkpoint_kind,
        pawl_crate_kind,
        pawl_light_fixture_kind("lamp", pawl_vec3(0.4f, 1.6f, 0.4f), PAWL_GLOW_FLAME)};

    static const PawlProperty level_properties[] = {
        {.name = "lives", .type = PAWL_PROPERTY_INTEGER}, {0}};
    PawlKinds *kinds = pawl_kinds_create(&(PawlKindsDesc){
        .game = "platformer", .player.join = join, .level_properties = level_properties});
    pawl_kinds_add_standard(kinds);
    pawl_kinds_add_editor_classes(kinds); /* for .map files */
    for (size_t i = 0; i < PAWL_COUNT(own); i++) {
        pawl_kinds_add(kinds, &own[i]);
    }
    for (size_t i = 0; i < PAWL_COUNT(components); i++) {
        pawl_kinds_add_component(kinds, components[i]);
    }
    for (size_t i = 0; i < PAWL_COUNT(hooks); i++) {
        pawl_kinds_add_hook(kinds, &hooks[i]);
    }
    pawl_kinds_add_action(kinds, "dash");
    pawl_kinds_add_rule(
        kinds, &(PawlRule){.type = "player_spawn", .least = 1, .most = 1, .severity = PAWL_ERROR});
    pawl_kinds_add_rule(kinds, &(PawlRule){.type = "exit", .least = 1, .severity = PAWL_WARNING});
    return kinds;
}

PawlSimTuning platformer_tuning(void)
{
    PawlSimTuning tuning = pawl_sim_tuning();
    tuning.movement.jump_speed = 9.5f;
    tuning.movement.coyote_time = tuning.movement.jump_buffer = 0.12f;
    tuning.movement.overspeed_friction = 40;
    tuning.crouch_height = 0.9f;
    tuning.crouch_speed = 2.4f;
    return tuning;
}
