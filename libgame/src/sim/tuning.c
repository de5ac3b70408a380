#include <pawl/game/sim.h>

#define MOVEMENT(member, most) PAWL_FIELD_RANGE(PawlCharacterTuning, member, PAWL_F32, 0, most)

static const PawlField movement_fields[] = {
    MOVEMENT(walk_speed, 1000),         MOVEMENT(sprint_speed, 1000),
    MOVEMENT(ground_acceleration, 1e6), MOVEMENT(air_acceleration, 1e6),
    MOVEMENT(ground_friction, 1e6),     MOVEMENT(overspeed_friction, 1e6),
    MOVEMENT(sideways_friction, 1e6),   MOVEMENT(gravity, 1000),
    MOVEMENT(max_fall_speed, 1000),     MOVEMENT(jump_speed, 1000),
    MOVEMENT(coyote_time, 10),          MOVEMENT(jump_buffer, 10),
    MOVEMENT(step_height, 10),          MOVEMENT(min_ground_normal_y, 1),
    MOVEMENT(ground_probe, 10),         MOVEMENT(floor_snap, 10),
    MOVEMENT(kept_motion, 1),           MOVEMENT(air_strafe_gain, 1),
};
static const PawlRowType movement_type = PAWL_ROW_TYPE(PawlCharacterTuning, movement_fields);

static const PawlField tuning_fields[] = {
    PAWL_FIELD_STRUCT(PawlSimTuning, movement, &movement_type),
    PAWL_FIELD_RANGE(PawlSimTuning, player_size, PAWL_VEC3, 0.01, 100),
    PAWL_FIELD_RANGE(PawlSimTuning, eye_height, PAWL_F32, 0, 100),
    PAWL_FIELD_RANGE(PawlSimTuning, crouch_height, PAWL_F32, 0.01, 100),
    PAWL_FIELD_RANGE(PawlSimTuning, crouch_speed, PAWL_F32, 0, 1000),
    PAWL_FIELD_RANGE(PawlSimTuning, player_health, PAWL_F32, 0, 1e9),
    PAWL_FIELD_RANGE(PawlSimTuning, use_range, PAWL_F32, 0, 1000),
    PAWL_FIELD_RANGE(PawlSimTuning, think_radius, PAWL_F32, 0, 1e5),
    PAWL_FIELD_RANGE(PawlSimTuning, turn_rate, PAWL_F32, 0, 1000),
    PAWL_FIELD(PawlSimTuning, player_is_capsule, PAWL_BOOL),
    PAWL_FIELD(PawlSimTuning, single_focus, PAWL_BOOL),
    PAWL_FIELD(PawlSimTuning, first_rules, PAWL_BOOL),
    PAWL_FIELD(PawlSimTuning, padding, PAWL_PADDING),
};
const PawlRowType pawl_sim_tuning_type = PAWL_ROW_TYPE(PawlSimTuning, tuning_fields);

PawlSimTuning pawl_sim_tuning(void)
{
    PawlCharacterTuning movement = pawl_character_tuning();
    movement.sideways_friction = movement.ground_friction;
    return (PawlSimTuning){
        .movement = movement,
        .player_size = {{0.7f, 1.8f, 0.7f}},
        .eye_height = 1.6f,
        .crouch_height = 1.1f,
        .crouch_speed = 1.9f,
        .player_health = 100,
        .use_range = 2.5f,
        .think_radius = 18,
        .turn_rate = 6,
    };
}

static void replace_if_given(float *value, float given)
{
    *value = given != 0 ? given : *value;
}

PawlSimTuning pawl_level_tuning(const PawlLevel *level, const PawlSimTuning *game)
{
    PAWL_STANDARD_FLOATS;
    PawlSimTuning tuning = game ? *game : pawl_sim_tuning();
    const PawlLevelPlayer *player = &level->player;
    if (player->size.y != 0) {
        float scale = player->size.y / tuning.player_size.y;
        tuning.eye_height *= scale;
        tuning.crouch_height *= scale;
        tuning.player_size = player->size;
    }
    replace_if_given(&tuning.eye_height, player->eye_height);
    replace_if_given(&tuning.movement.step_height, player->step_height);
    replace_if_given(&tuning.movement.jump_speed, player->jump_speed);
    replace_if_given(&tuning.movement.walk_speed, player->walk_speed);
    replace_if_given(&tuning.movement.sprint_speed, player->sprint_speed);
    replace_if_given(&tuning.movement.gravity, level->gravity);
    return tuning;
}
