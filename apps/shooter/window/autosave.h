/* Saving a game as it is played, on another thread. It suits any game.
 *
 * Before a state is written, a second simulation plays on from it with no input. If the players die
 * there, it is not written. Only when that has gone on for seconds is a state written in which they
 * have time to act, and the last safe one is then kept. */
#ifndef AUTOSAVE_H
#define AUTOSAVE_H

#include "slots.h"

typedef struct Autosave Autosave;

/* `sim` must outlive it. Returns NULL on failure. */
Autosave *autosave_create(const PawlSim *sim, PawlError *error);
/* Waits for a save that is under way. */
void autosave_destroy(Autosave *autosave);

/* Call in every frame of play. True if it is time to start a save. */
bool autosave_due(Autosave *autosave, float seconds);
/* Copies the state and returns. Takes over `extra`, which is as for saved_game_encode. Leave the
 * slots alone, and start no other, until autosave_finish has returned true.
 * `went_back`: this game does not follow from the autosave there, which must then be kept. */
void autosave_start(Autosave *autosave, const Slots *slots, struct json_t *extra, bool went_back);

typedef struct AutosaveResult {
    enum { AUTOSAVE_WRITTEN, AUTOSAVE_UNSAFE, AUTOSAVE_FAILED } outcome;
    PawlIssues issues; /* the caller's to free */
} AutosaveResult;

/* True once for each save that was started, when it is over. */
bool autosave_finish(Autosave *autosave, bool wait, AutosaveResult *result);

#endif
