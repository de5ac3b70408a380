/* Saving a game as it is played, on another thread.
 *
 *     if (pawl_autosave_finish(autosave, false, &result)) { ...report and free result.issues... }
 *     if (pawl_autosave_due(autosave, seconds)) {
 *         pawl_autosave_start(autosave, &slots, pawl_run_save_extra(run), false);
 *     }
 *
 * Before a state is written, a second simulation plays on from it with no input. If the players die
 * there, it is not written. Only when that has gone on for seconds is a state written in which they
 * have time to act, and the last safe one is then kept. */
#ifndef PAWL_BRIDGE_AUTOSAVE_H
#define PAWL_BRIDGE_AUTOSAVE_H

#include <pawl/bridge/save_slots.h>

PAWL_BEGIN_DECLS

typedef struct PawlAutosave PawlAutosave;

typedef enum PawlAutosaveOutcome {
    PAWL_AUTOSAVE_WRITTEN,
    PAWL_AUTOSAVE_UNSAFE,
    PAWL_AUTOSAVE_FAILED
} PawlAutosaveOutcome;

typedef struct PawlAutosaveResult {
    PawlAutosaveOutcome outcome;
    PawlIssues issues; /* the caller frees them */
} PawlAutosaveResult;

/* `sim` must outlive it. Returns NULL on failure. */
PawlAutosave *pawl_autosave_create(const PawlSim *sim, PawlError *error);
/* Waits for a save that is under way. */
void pawl_autosave_destroy(PawlAutosave *autosave);

/* Call in every frame of play. True if it is time to start a save. */
bool pawl_autosave_due(PawlAutosave *autosave, float seconds);
/* Copies the state and returns. Takes over `extra`, which is as for pawl_saved_game_encode. Leave
 * the data folder alone, and start no other, until pawl_autosave_finish has returned true.
 * `went_back`: this game does not follow from the autosave there, which must then be kept. */
void pawl_autosave_start(PawlAutosave *autosave, PawlSaveSlots *slots, struct json_t *extra,
                         bool went_back);
/* True once for each save that was started, when it is over. */
bool pawl_autosave_finish(PawlAutosave *autosave, bool wait, PawlAutosaveResult *result);

PAWL_END_DECLS

#endif
