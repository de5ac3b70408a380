/* A bot that plays the shooter: it follows a proof's route, fights and picks things up. */
#ifndef SHOOTER_BOT_H
#define SHOOTER_BOT_H

#include <pawl/game/proof.h>

typedef struct ShooterBot ShooterBot;

/* As pawl_prove, for the shooter's player, who may bring a rocket launcher into any level. */
PawlProof *shooter_prove(const PawlProofDesc *desc, PawlIssues *issues);

/* Plays the first player of a simulation that has not been stepped yet. It must outlive the bot. */
ShooterBot *shooter_bot_create(PawlSim *sim, PawlError *error);
void shooter_bot_destroy(ShooterBot *bot);

/* Writes the input for the next step. False once the level has ended, or the bot knows no way
 * on. */
bool shooter_bot_next(ShooterBot *bot, PawlInput *input);

#endif
