/* Several players. A simulation has a seat for each, and takes one input for each seat.
 *
 * With `open_seats` it is a match: the inputs also say who sits where, so that rollback and replays
 * repeat every coming and going.
 *
 *     PawlSimDesc desc = {.level = level, .kinds = kinds, .players = 4, .open_seats = true};
 *     PawlSim *sim = pawl_sim_create(&desc, &error);
 *     pawl_sim_step(sim, (PawlInput[4]){{.occupant = 1}});    pawl_player(sim, 0) has joined
 *     pawl_sim_step(sim, (PawlInput[4]){{.occupant = 0}});    and has left
 *
 * PawlKindsDesc.player holds what a game does when they do. */
#ifndef PAWL_GAME_SEAT_H
#define PAWL_GAME_SEAT_H

#include <pawl/game/event.h>
#include <pawl/game/input.h>

PAWL_BEGIN_DECLS

#define PAWL_NO_SEAT UINT32_MAX

/* 0 if it is empty. Where seats are not open, 1 + its number. */
uint32_t pawl_seat_occupant(const PawlSim *sim, uint32_t seat);
/* PAWL_NO_SEAT unless the entity is a player. */
uint32_t pawl_seat_of(const PawlSim *sim, PawlEntity player);
/* As pawl_player_input, but also while the player is dead or the level has ended. It is for rules:
 * outside a step it is empty. */
const PawlInput *pawl_seat_input(const PawlSim *sim, uint32_t seat);

/* Writes an input for each seat that does nothing, and keeps its occupant there. */
void pawl_seats_idle(const PawlSim *sim, PawlInput *inputs);

/* Null if none is alive. */
PawlEntity pawl_nearest_player(const PawlSim *sim, PawlVec3 point);

typedef struct PawlStart {
    PawlVec3 feet;
    float yaw;
} PawlStart;

/* Puts a player, dead or alive, at `start` with full health, or on the nearest free floor if
 * someone stands there. With NULL, at one of the level's starts. It stays the same entity. */
void pawl_player_respawn(PawlSim *sim, PawlEntity player, const PawlStart *start);

/* Has the game's `carry` give each player what the same occupant of that seat had in `before`. Call
 * it before the first step. */
void pawl_sim_carry_players(PawlSim *sim, const PawlSim *before);

typedef struct PawlSeatEvent {
    PawlEntity player; /* gone, if it has left */
    uint32_t seat, occupant;
    PawlVec3 position;
} PawlSeatEvent;

PAWL_DECLARE_EVENT(pawl_joined_event, PawlSeatEvent);
PAWL_DECLARE_EVENT(pawl_left_event, PawlSeatEvent);
PAWL_DECLARE_EVENT(pawl_respawned_event, PawlSeatEvent);

/* Bots that play any seats of one simulation. They are a source of input, not state: they only read
 * the simulation, and carry on when it is rolled back. */
typedef struct PawlBots {
    /* `sim` must outlive them. NULL on failure. */
    void *(*create)(PawlSim *sim, PawlError *error);
    /* Writes a seat's input for the next step. Its `occupant` is the seat's or, if that is empty,
     * 1 + its number. False if the bot knows no way on; the input then stands still. */
    bool (*next)(void *bots, uint32_t seat, PawlInput *input);
    void (*destroy)(void *bots);
} PawlBots;

PAWL_END_DECLS

#endif
