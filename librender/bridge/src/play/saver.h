/* When the game is saved, and in which slots. */
#ifndef PAWL_BRIDGE_SAVER_H
#define PAWL_BRIDGE_SAVER_H

#include "faults.h"

#include <pawl/bridge/autosave.h>
#include <pawl/bridge/run.h>

/* Set `faults`, `run` and `slots.data`. */
typedef struct Saver {
    Faults *faults;
    const PawlRun *run;
    PawlAutosave *autosave; /* the run's; NULL for a replay or the title's backdrop */
    PawlSaveSlots slots;    /* the campaign's, or a FILE's own */
    bool automatic;         /* autosaving is on: in a FILE, from the player's first move */
    bool went_back;         /* the autosave on the disk is of a game that was left */
    bool failing;           /* the last autosave could not be written */
} Saver;

/* The slots of the entry's level; with NULL, the campaign's. Autosaving is then off. */
void pawl_saver_choose_slots(Saver *saver, const PawlRunEntry *entry);
/* Pawl 0.1 kept a FILE's quick save among the campaign's. Copies it to that FILE's own slots. */
void pawl_saver_migrate_quick_save(const Saver *saver, const PawlRunDesc *desc);
/* How far the run has come. */
PawlSavePoint pawl_saver_point(const Saver *saver);

/* Call every frame. True if it started an autosave. */
bool pawl_saver_update(Saver *saver, bool playing, float seconds);
/* Starts an autosave of this moment, if autosaving is on. */
void pawl_saver_autosave(Saver *saver);
/* Waits for the last one, after which the data folder is free. False if it could not be written. */
bool pawl_saver_wait(Saver *saver);
/* Call once the run has been put at a point that does not follow from the one before. */
void pawl_saver_went_back(Saver *saver);

void pawl_saver_save_level_start(Saver *saver);
bool pawl_saver_quick_save(Saver *saver);
bool pawl_saver_save_named(Saver *saver, const char *name);

#endif
