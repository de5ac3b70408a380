/* What players and actors offer to the rest of the library. */
#ifndef PAWL_ACTORS_ACTORS_H
#define PAWL_ACTORS_ACTORS_H

#include "sim/sim.h"

#include <pawl/game/actor.h>
#include <pawl/game/liquid.h>

/* walker.c */
bool pawl_walker_add(PawlSim *sim, PawlEntity entity, PawlShape body, PawlVec3 feet,
                     uint32_t layer);
void pawl_walker_move(PawlSim *sim, PawlEntity entity, PawlVec3 wish);
/* Moves it at this velocity, with no gravity or friction. */
void pawl_walker_glide(PawlSim *sim, PawlEntity entity, PawlVec3 velocity);
/* At a full wish. */
float pawl_walker_speed(const PawlSim *sim, const PawlWalker *walker);

/* swimming.c. Sets the velocity of one that swims, and changes the controller's input and tuning
 * so that they leave it alone. */
void pawl_swimmer_steer(PawlSim *sim, const PawlWalker *walker, const PawlSwimmer *swimmer,
                        PawlCharacterInput *input, PawlCharacterTuning *tuning);
/* After its move: finds its depth, and applies drowning and harm. */
void pawl_swimmer_update(PawlSim *sim, PawlEntity entity, PawlSwimmer *swimmer);
/* Returns how many brushes the level's harmful liquids have, and writes them unless `brushes` is
 * NULL. */
size_t pawl_list_harmful_liquids(const PawlSim *sim, PawlBrush *brushes);

/* actor.c */
void pawl_actor_turn_along(PawlSim *sim, PawlEntity actor, PawlVec3 direction);

/* player.c. Null if there is no room. */
PawlEntity pawl_player_create(PawlSim *sim, uint32_t seat);
void pawl_players_set_focus(PawlSim *sim);

/* player_start.c: where the player of a seat starts, which is at or near `wanted` unless that is
 * NULL. Its own body must not be solid. */
PawlStart pawl_player_start(PawlSim *sim, PawlShape body, uint32_t seat, const PawlStart *wanted);

/* seats.c */
/* Adds the players that a simulation starts with. */
void pawl_seats_fill(PawlSim *sim);
/* Begins a step. `inputs` may be NULL. */
void pawl_seats_take_inputs(PawlSim *sim, const PawlInput *inputs);
PawlSeatEvent pawl_seat_event(const PawlSim *sim, uint32_t seat);

/* steering.c */
bool pawl_steering_create(PawlSim *sim, PawlError *error);
void pawl_steering_destroy(Steering *steering);

/* The built-in work of the phases. */
void pawl_players_read_input(PawlSim *sim);
void pawl_players_move(PawlSim *sim);
void pawl_actors_think(PawlSim *sim);
void pawl_actors_move(PawlSim *sim);
void pawl_walkers_push(PawlSim *sim);
void pawl_players_use(PawlSim *sim);

#endif
