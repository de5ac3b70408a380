/* Who sits in each seat. A step starts by comparing each input's occupant with the seat's: if they
 * differ, the one leaves and the other joins. */
#include "actors.h"

#include <pawl/game/player.h>

#include <math.h>
#include <string.h>

/* Between two steps, a game may respawn everyone more than once. */
enum { MOST_EVENTS = 4 * PAWL_MAX_PLAYERS };

PAWL_DEFINE_EVENT_FULL(pawl_joined_event, PawlSeatEvent, "joined", MOST_EVENTS, NULL);
PAWL_DEFINE_EVENT_FULL(pawl_left_event, PawlSeatEvent, "left", MOST_EVENTS, NULL);
PAWL_DEFINE_EVENT_FULL(pawl_respawned_event, PawlSeatEvent, "respawned", MOST_EVENTS, NULL);

static const PawlInput no_input;

PawlEntity pawl_player(const PawlSim *sim, uint32_t number)
{
    return number < sim->desc.players ? sim->seats[number].player : (PawlEntity){0};
}

const PawlInput *pawl_player_input(const PawlSim *sim, uint32_t number)
{
    return number < sim->desc.players ? &sim->applied_inputs[number] : &no_input;
}

const PawlInput *pawl_seat_input(const PawlSim *sim, uint32_t seat)
{
    return seat < sim->desc.players && sim->stepping ? &sim->given_inputs[seat] : &no_input;
}

uint32_t pawl_seat_occupant(const PawlSim *sim, uint32_t seat)
{
    if (seat >= sim->desc.players) {
        return 0;
    }
    return sim->match ? sim->match->occupants[seat] : seat + 1;
}

void pawl_seats_idle(const PawlSim *sim, PawlInput *inputs)
{
    for (uint32_t seat = 0; seat < sim->desc.players; seat++) {
        inputs[seat] = (PawlInput){.occupant = pawl_seat_occupant(sim, seat)};
    }
}

PawlEntity pawl_nearest_player(const PawlSim *sim, PawlVec3 point)
{
    PAWL_STANDARD_FLOATS;
    PawlEntity nearest = {0};
    float least = INFINITY;
    for (uint32_t seat = 0; seat < sim->desc.players; seat++) {
        PawlEntity player = sim->seats[seat].player;
        float distance = glms_vec3_distance2(pawl_entity_position(sim, player), point);
        if (distance < least && pawl_is_alive(sim, player)) {
            least = distance;
            nearest = player;
        }
    }
    return nearest;
}

PawlSeatEvent pawl_seat_event(const PawlSim *sim, uint32_t seat)
{
    PawlEntity player = sim->seats[seat].player;
    return (PawlSeatEvent){.player = player,
                           .seat = seat,
                           .occupant = pawl_seat_occupant(sim, seat),
                           .position = pawl_entity_position(sim, player)};
}

/* Without room for the player the seat stays empty, and so the next step tries again. */
static void join(PawlSim *sim, uint32_t seat, uint32_t occupant)
{
    PawlEntity player = pawl_player_create(sim, seat);
    if (!player.generation) {
        return;
    }
    sim->seats[seat].player = player;
    if (sim->match) {
        sim->match->occupants[seat] = occupant;
    }
    if (sim->kinds->desc.player.join) {
        sim->kinds->desc.player.join(sim, player);
    }
    PAWL_EMIT(sim, pawl_joined_event, pawl_seat_event(sim, seat));
}

static void leave(PawlSim *sim, uint32_t seat)
{
    PawlEntity player = sim->seats[seat].player;
    if (pawl_entity_exists(sim, player)) {
        PAWL_EMIT(sim, pawl_left_event, pawl_seat_event(sim, seat));
        if (sim->kinds->desc.player.leave) {
            sim->kinds->desc.player.leave(sim, player);
        }
        pawl_entity_destroy(sim, player);
        pawl_entities_flush_destroyed(sim);
    }
    sim->seats[seat].player = (PawlEntity){0};
    sim->match->occupants[seat] = 0;
}

void pawl_seats_fill(PawlSim *sim)
{
    for (uint32_t seat = 0; seat < sim->desc.players && sim_fault(sim); seat++) {
        if (!sim->match || sim->desc.occupants[seat]) {
            join(sim, seat, sim->desc.occupants[seat]);
        }
    }
    pawl_players_set_focus(sim);
}

static void change_occupants(PawlSim *sim, const PawlInput *inputs)
{
    for (uint32_t seat = 0; seat < sim->desc.players; seat++) {
        if (inputs[seat].occupant != sim->match->occupants[seat]) {
            leave(sim, seat);
        }
    }
    for (uint32_t seat = 0; seat < sim->desc.players; seat++) {
        if (inputs[seat].occupant != sim->match->occupants[seat]) {
            join(sim, seat, inputs[seat].occupant);
        }
    }
}

void pawl_seats_take_inputs(PawlSim *sim, const PawlInput *inputs)
{
    for (uint32_t seat = 0; seat < sim->desc.players; seat++) {
        bool given = inputs && (!sim->match || inputs[seat].occupant);
        sim->given_inputs[seat] = given ? pawl_input_limited(inputs[seat]) : no_input;
        sim->given_inputs[seat].occupant = 0;
    }
    if (sim->match && inputs) {
        change_occupants(sim, inputs);
    }
    for (uint32_t seat = 0; seat < sim->desc.players; seat++) {
        SeatRow *row = &sim->seats[seat];
        bool applies = sim->world->outcome == PAWL_PLAYING && pawl_is_alive(sim, row->player);
        sim->applied_inputs[seat] = applies ? sim->given_inputs[seat] : no_input;
        memcpy(row->input, &sim->applied_inputs[seat], sizeof row->input);
    }
}

void pawl_sim_carry_players(PawlSim *sim, const PawlSim *before)
{
    PAWL_STANDARD_FLOATS;
    for (uint32_t seat = 0; seat < sim->desc.players && sim->kinds->desc.player.carry; seat++) {
        PawlEntity player = pawl_player(sim, seat);
        PawlEntity was = pawl_player(before, seat);
        if (pawl_entity_exists(sim, player) && pawl_entity_exists(before, was) &&
            pawl_seat_occupant(sim, seat) == pawl_seat_occupant(before, seat)) {
            sim->kinds->desc.player.carry(sim, player, before, was);
            pawl_state_declare_write(sim->state);
        }
    }
}
