/* Co-op and deathmatch: joining, coming back from the dead, and the end of a match. */
#include "parts.h"

#include <pawl/game/liquid.h>

enum {
    SECOND = PAWL_STEPS_PER_SECOND,
    LEAST_DEAD_STEPS = SECOND,    /* so that a last shot does not respawn */
    MOST_DEAD_STEPS = 5 * SECOND, /* in deathmatch */
    RALLY_INTERVAL = SECOND / 2,
    CALM_STEPS = 2 * SECOND, /* unhurt, for a place to count as safe */
};

/* Where partners come in, since the level's start may be behind a door that has shut for good. Each
 * has the last safe place that it walked over, and the match has the latest of those. That of one
 * who leaves stays, as an entity called a vacancy: it may be the only way past such a door. */
static const PawlField rally_fields[] = {
    PAWL_FIELD_RANGE(PawlStart, feet, PAWL_VEC3, -1e7, 1e7),
    PAWL_FIELD_RANGE(PawlStart, yaw, PAWL_F32, -PAWL_PI, PAWL_PI),
};
static const PawlRowType rally_type = PAWL_ROW_TYPE(PawlStart, rally_fields);

const PawlComponent shooter_rally_component = {
    .name = "shooter_rally", .type = &rally_type, .capacity = PAWL_MAX_PLAYERS + 1};

static bool is_the_match(const PawlSim *sim, PawlEntity holder)
{
    return pawl_get(sim, holder, &shooter_stopwatch_component) != NULL;
}

static bool is_vacancy(const PawlSim *sim, PawlEntity holder)
{
    return pawl_seat_of(sim, holder) == PAWL_NO_SEAT && !is_the_match(sim, holder);
}

/* Its own, or else the match's. NULL if nobody has walked yet. */
static const PawlStart *rally_point(const PawlSim *sim, PawlEntity player)
{
    const PawlStart *point = pawl_get(sim, player, &shooter_rally_component);
    for (PawlQuery query = pawl_query(sim, &shooter_rally_component, NULL);
         !point && pawl_query_next(&query);) {
        point = is_the_match(sim, query.entity) ? query.row : NULL;
    }
    return point;
}

static void enter_play(PawlSim *sim, PawlEntity player, ShooterLoadout loadout)
{
    bool coop = shooter_mode(sim) == SHOOTER_COOP;
    shooter_equip(sim, player, &loadout);
    ShooterInventory *inventory = pawl_get(sim, player, &shooter_inventory_component);
    if (inventory && pawl_sim_steps(sim) > 0) {
        inventory->invulnerability = coop ? 2 * SECOND : SECOND;
    }
    if (coop) { /* so that nobody blocks a doorway or crowds another off a lift */
        pawl_collider_set_layers(pawl_sim_physics(sim), pawl_entity_collider(sim, player),
                                 PAWL_LAYER_PLAYER, ~(uint32_t)PAWL_LAYER_PLAYER);
    }
}

static void set_rally_point(PawlSim *sim, PawlEntity holder, PawlStart place)
{
    PawlStart *point = pawl_add(sim, holder, &shooter_rally_component);
    if (point) {
        *point = place;
    }
}

static PawlStart place_of(const PawlSim *sim, PawlEntity player)
{
    return (PawlStart){.feet = pawl_entity_feet(sim, player), .yaw = pawl_entity_yaw(sim, player)};
}

/* Closes a vacancy if there would be no room for every player's point. */
static void make_room_for_a_point(PawlSim *sim)
{
    uint32_t points = 0;
    PawlEntity vacancy = {0};
    for (uint32_t seat = 0; seat < PAWL_MAX_PLAYERS; seat++) {
        points += pawl_seat_occupant(sim, seat) != 0;
    }
    for (PawlQuery query = pawl_query(sim, &shooter_rally_component, NULL);
         pawl_query_next(&query);) {
        if (is_vacancy(sim, query.entity)) {
            vacancy = query.entity;
            points++;
        }
    }
    if (points > PAWL_MAX_PLAYERS) {
        pawl_remove(sim, vacancy, &shooter_rally_component);
        pawl_entity_destroy(sim, vacancy);
    }
}

/* Its own place becomes a vacancy, so that none is lost and each comes round again. */
static void take_over(PawlSim *sim, PawlEntity player)
{
    const PawlStart *own = rally_point(sim, player);
    PawlStart place = own ? *own : place_of(sim, player);
    bool found = false;
    for (PawlQuery query = pawl_query(sim, &shooter_rally_component, NULL);
         pawl_query_next(&query);) {
        if (is_vacancy(sim, query.entity)) {
            PawlStart vacant = *(PawlStart *)query.row;
            *(PawlStart *)query.row = place;
            place = vacant;
            found = true;
        }
    }
    if (found) {
        pawl_entity_teleport(sim, player, place.feet);
        set_rally_point(sim, player, place);
    }
}

static bool wants_to_take_over(const PawlSim *sim, PawlEntity player)
{
    const PawlInput *input = pawl_player_input(sim, pawl_seat_of(sim, player));
    return pawl_input_held(input, PAWL_ACTION_CROUCH) && pawl_input_pressed(input, PAWL_ACTION_USE);
}

void shooter_join_match(PawlSim *sim, PawlEntity player)
{
    pawl_add(sim, player, &shooter_contender_component);
    if (shooter_mode(sim) == SHOOTER_DEATHMATCH) {
        for (uint32_t i = 0; i < pawl_key_color_count(sim); i++) {
            pawl_give_key(sim, player, pawl_key_color(sim, i));
        }
        enter_play(sim, player, (ShooterLoadout){0});
        return;
    }
    make_room_for_a_point(sim);
    if (rally_point(sim, player)) {
        pawl_player_respawn(sim, player, rally_point(sim, player));
    }
    enter_play(sim, player, (ShooterLoadout){0});
}

/* Whoever takes the seat next comes without them. */
static void put_back_weapons(PawlSim *sim, uint32_t seat)
{
    for (PawlQuery query = pawl_query(sim, &pawl_hidden_component, &shooter_pickup_component);
         pawl_query_next(&query);) {
        if (((const ShooterPickup *)query.other)->gift == SHOOTER_GIFT_WEAPON) {
            ((PawlHidden *)query.row)->seats &= ~(1U << seat);
        }
    }
}

/* Its rockets would be nobody's, and so would hurt its partners. */
void shooter_leave_match(PawlSim *sim, PawlEntity player)
{
    for (PawlQuery query = pawl_query(sim, &shooter_projectile_component, NULL);
         pawl_query_next(&query);) {
        if (pawl_entity_equal(((const ShooterProjectile *)query.row)->owner, player)) {
            pawl_entity_destroy(sim, query.entity);
        }
    }
    if (shooter_mode(sim) == SHOOTER_COOP && pawl_seat_of(sim, player) != PAWL_NO_SEAT) {
        put_back_weapons(sim, pawl_seat_of(sim, player));
    }
    const PawlStart *own = pawl_get(sim, player, &shooter_rally_component);
    if (own) {
        PawlStart place = *own;
        pawl_remove(sim, player, &shooter_rally_component);
        set_rally_point(sim, pawl_entity_create(sim), place);
    }
}

void shooter_clear_arena(PawlSim *sim)
{
    static const PawlComponent *const unwanted[] = {
        &shooter_monster_component, &shooter_spawner_component, &pawl_exit_component};
    for (uint32_t slot = 0; slot < pawl_entity_slots(sim); slot++) {
        PawlEntity entity = pawl_entity_at(sim, slot);
        const PawlEntityDef *def = pawl_entity_def(sim, entity);
        bool goes = def && pawl_key_given(pawl_sim_kinds(sim), def);
        for (size_t i = 0; i < PAWL_COUNT(unwanted); i++) {
            goes |= pawl_get(sim, entity, unwanted[i]) != NULL;
        }
        if (goes) {
            pawl_entity_destroy(sim, entity);
        }
    }
}

bool shooter_may_respawn(const PawlSim *sim, PawlEntity player)
{
    const ShooterContender *contender = pawl_get(sim, player, &shooter_contender_component);
    return contender && !pawl_is_alive(sim, player) && pawl_sim_outcome(sim) == PAWL_PLAYING &&
           pawl_sim_steps(sim) - contender->hurt_at >= LEAST_DEAD_STEPS;
}

static bool wants_to_respawn(const PawlSim *sim, PawlEntity player,
                             const ShooterContender *contender)
{
    const uint32_t actions = PAWL_ACTION_BIT(SHOOTER_ACTION_FIRE) |
                             PAWL_ACTION_BIT(PAWL_ACTION_JUMP) | PAWL_ACTION_BIT(PAWL_ACTION_USE);
    return pawl_seat_input(sim, pawl_seat_of(sim, player))->pressed & actions ||
           (shooter_mode(sim) == SHOOTER_DEATHMATCH &&
            pawl_sim_steps(sim) - contender->hurt_at >= MOST_DEAD_STEPS);
}

static bool walks_in_safety(const PawlSim *sim, PawlEntity player,
                            const ShooterContender *contender)
{
    PawlCharacterState body = pawl_walker_state(sim, player);
    const PawlPlayer *row = pawl_get(sim, player, &pawl_player_component);
    return row && !row->crouched && pawl_is_alive(sim, player) &&
           pawl_collider_is_static(body.ground) && glms_vec3_norm2(body.velocity) > 1 &&
           pawl_sim_steps(sim) - contender->hurt_at >= CALM_STEPS &&
           !pawl_liquid_at(sim, pawl_vec3_along(body.feet, pawl_vec3(0, 1, 0), 0.05f)).generation;
}

static void move_rally_points(PawlSim *sim, PawlEntity match)
{
    for (PawlQuery query = pawl_query(sim, &shooter_contender_component, NULL);
         pawl_query_next(&query);) {
        if (walks_in_safety(sim, query.entity, query.row)) {
            set_rally_point(sim, query.entity, place_of(sim, query.entity));
            set_rally_point(sim, match, place_of(sim, query.entity));
        }
    }
}

void shooter_step_match(PawlSim *sim, PawlEntity match)
{
    for (PawlQuery query = pawl_query(sim, &shooter_contender_component, NULL);
         pawl_query_next(&query);) {
        if (shooter_may_respawn(sim, query.entity) &&
            wants_to_respawn(sim, query.entity, query.row)) {
            ShooterLoadout loadout = shooter_loadout_of(sim, query.entity);
            pawl_player_respawn(sim, query.entity, rally_point(sim, query.entity));
            enter_play(sim, query.entity, loadout);
        } else if (wants_to_take_over(sim, query.entity)) {
            take_over(sim, query.entity);
        }
    }
    if (shooter_mode(sim) == SHOOTER_COOP) {
        if (pawl_sim_steps(sim) % RALLY_INTERVAL == 0) {
            move_rally_points(sim, match);
        }
        return;
    }
    ShooterScoreboard board = shooter_scoreboard(sim);
    if (board.seconds_left <= 0 ||
        (board.count && board.rows[0].frags >= (int64_t)board.frag_limit)) {
        pawl_sim_set_outcome(sim, PAWL_COMPLETE);
    }
}
