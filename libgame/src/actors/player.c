#include "actors.h"

#include <pawl/game/actor.h>
#include <pawl/game/player.h>
#include <pawl/game/standard.h>

static const PawlField player_fields[] = {
    PAWL_FIELD_INTO(PawlPlayer, number, PAWL_U32, "seat"),
    PAWL_FIELD_RANGE(PawlPlayer, yaw, PAWL_F32, -PAWL_PI, PAWL_PI),
    PAWL_FIELD_RANGE(PawlPlayer, pitch, PAWL_F32, -PAWL_MAX_PITCH, PAWL_MAX_PITCH),
    PAWL_FIELD(PawlPlayer, kick, PAWL_F32),
    PAWL_FIELD(PawlPlayer, crouched, PAWL_BOOL),
    PAWL_FIELD(PawlPlayer, padding, PAWL_PADDING),
};
static const PawlRowType player_type = PAWL_ROW_TYPE(PawlPlayer, player_fields);

const PawlComponent pawl_player_component = {.name = "player",
                                             .type = &player_type,
                                             .offers = {{&pawl_collects}},
                                             .capacity = PAWL_MAX_PLAYERS};
const PawlKind pawl_player_spawn_kind = {.name = "player_spawn", .inert = true};

static PawlShape body_of_height(const PawlSimTuning *tuning, float height)
{
    PawlVec3 size = tuning->player_size;
    return tuning->player_is_capsule ? pawl_shape_capsule(size.x / 2, height)
                                     : pawl_shape_box(pawl_vec3(size.x, height, size.z));
}

static PawlShape standing_body(const PawlSim *sim)
{
    return body_of_height(&sim->tuning, sim->tuning.player_size.y);
}

static bool add_walker(PawlSim *sim, PawlEntity player, PawlVec3 feet)
{
    if (!pawl_walker_add(sim, player, standing_body(sim), feet, PAWL_LAYER_PLAYER)) {
        return false;
    }
    ((PawlWalker *)pawl_get(sim, player, &pawl_walker_component))->pushes = true;
    if (sim->content->has_liquids) {
        pawl_add(sim, player, &pawl_swimmer_component);
    }
    return true;
}

PawlEntity pawl_player_create(PawlSim *sim, uint32_t seat)
{
    const PawlPlayerRules *rules = &sim->kinds->desc.player;
    PawlEntity entity = pawl_entity_create(sim);
    PawlPlayer *player = pawl_add(sim, entity, &pawl_player_component);
    if (player) {
        PawlStart start = pawl_player_start(sim, standing_body(sim), seat, NULL);
        *player = (PawlPlayer){.number = seat, .yaw = pawl_wrap_angle(start.yaw)};
        if (rules->add_body ? rules->add_body(sim, entity, start.feet, start.yaw)
                            : add_walker(sim, entity, start.feet)) {
            pawl_actor_add(sim, entity, &(PawlActorDesc){.health = sim->tuning.player_health});
            pawl_add(sim, entity, &pawl_keyring_component);
            return entity;
        }
    }
    pawl_entity_destroy(sim, entity);
    return (PawlEntity){0};
}

void pawl_player_respawn(PawlSim *sim, PawlEntity player, const PawlStart *start)
{
    PAWL_STANDARD_FLOATS;
    PawlPlayer *row = pawl_get(sim, player, &pawl_player_component);
    if (!row) {
        return;
    }
    PawlCollider body = pawl_entity_collider(sim, player);
    pawl_collider_set_role(sim->physics, body, PAWL_ROLE_GHOST); /* it is not in its own way */
    PawlStart place = pawl_player_start(sim, standing_body(sim), row->number, start);
    pawl_collider_set_role(sim->physics, body, PAWL_ROLE_SOLID);
    pawl_revive(sim, player);
    pawl_entity_teleport(sim, player, place.feet);
    row->yaw = pawl_wrap_angle(place.yaw);
    row->pitch = row->kick = 0;
    PawlSwimmer *swimmer = pawl_get(sim, player, &pawl_swimmer_component);
    if (swimmer) {
        *swimmer = (PawlSwimmer){0};
    }
    PAWL_EMIT(sim, pawl_respawned_event, pawl_seat_event(sim, row->number));
}

void pawl_players_set_focus(PawlSim *sim)
{
    for (uint32_t seat = 0; seat < sim->desc.players; seat++) {
        if (sim->seats[seat].player.generation) {
            sim->world->focus = pawl_entity_eye(sim, sim->seats[seat].player);
            return;
        }
    }
}

float pawl_player_pitch(const PawlSim *sim, PawlEntity player)
{
    PAWL_STANDARD_FLOATS;
    const PawlPlayer *row = pawl_get(sim, player, &pawl_player_component);
    return row ? pawl_clamp(row->pitch + row->kick, -PAWL_MAX_PITCH, PAWL_MAX_PITCH) : 0;
}

PawlVec3 pawl_player_aim(const PawlSim *sim, PawlEntity player)
{
    PAWL_STANDARD_FLOATS;
    return pawl_direction(pawl_entity_yaw(sim, player), pawl_player_pitch(sim, player));
}

float pawl_player_eye_height(const PawlSim *sim, PawlEntity player)
{
    PAWL_STANDARD_FLOATS;
    PawlColliderDesc collider = {0};
    pawl_collider_get(sim->physics, pawl_entity_collider(sim, player), &collider);
    return sim->tuning.eye_height * (2 * collider.shape.half_extents.y / sim->tuning.player_size.y);
}

/* Forward is where it looks; jump swims up, and crouch down. */
static PawlVec3 stroke_of(const PawlPlayer *player, const PawlInput *input)
{
    PawlVec3 stroke = pawl_vec3_along(pawl_move_to_world(pawl_vec2(input->move.x, 0), player->yaw),
                                      pawl_direction(player->yaw, player->pitch), input->move.y);
    stroke.y += (float)pawl_input_held(input, PAWL_ACTION_JUMP) -
                (float)pawl_input_held(input, PAWL_ACTION_CROUCH);
    return glms_vec3_norm2(stroke) > 1 ? pawl_vec3_direction(stroke) : stroke;
}

void pawl_players_read_input(PawlSim *sim)
{
    const PawlSimTuning *tuning = &sim->tuning;
    for (PawlQuery query = pawl_query(sim, &pawl_player_component, &pawl_walker_component);
         pawl_query_next(&query);) {
        PawlPlayer *player = query.row;
        PawlWalker *walker = query.other;
        const PawlInput *input = pawl_player_input(sim, player->number);
        player->yaw = pawl_wrap_angle(player->yaw + input->look.x);
        player->pitch = pawl_clamp(player->pitch + input->look.y, -PAWL_MAX_PITCH, PAWL_MAX_PITCH);
        PawlSwimmer *swimmer = pawl_get(sim, query.entity, &pawl_swimmer_component);
        bool swims = swimmer && swimmer->depth >= PAWL_DEPTH_WAIST;
        if (swimmer) {
            swimmer->stroke = swims ? stroke_of(player, input) : glms_vec3_zero();
        }
        /* Crouching lowers the waist, so one who crouched in the shallows stays crouched. */
        bool crouch = pawl_input_held(input, PAWL_ACTION_CROUCH) && (!swims || player->crouched);
        if (crouch != player->crouched &&
            pawl_character_resize(
                sim->physics, walker->character,
                body_of_height(tuning, crouch ? tuning->crouch_height : tuning->player_size.y))) {
            player->crouched = crouch;
        }
        walker->wish = pawl_move_to_world(input->move, player->yaw);
        walker->speed = player->crouched ? pawl_max(tuning->crouch_speed, 1e-6f) : 0;
        walker->sprint = pawl_input_held(input, PAWL_ACTION_SPRINT) && !player->crouched;
        walker->jump = pawl_input_pressed(input, PAWL_ACTION_JUMP);
    }
    pawl_players_set_focus(sim);
}

void pawl_players_move(PawlSim *sim)
{
    for (PawlQuery query = pawl_query(sim, &pawl_player_component, &pawl_walker_component);
         pawl_query_next(&query);) {
        pawl_walker_move(sim, query.entity, ((const PawlWalker *)query.other)->wish);
    }
}

void pawl_players_use(PawlSim *sim)
{
    for (uint32_t number = 0; number < sim->desc.players; number++) {
        const SeatRow *seat = &sim->seats[number];
        if (pawl_input_pressed(pawl_player_input(sim, number), PAWL_ACTION_USE)) {
            PawlActivation activation = pawl_activation_by(sim, seat->player);
            pawl_activate(sim, pawl_use_target(sim, seat->player), &activation);
        }
    }
}
