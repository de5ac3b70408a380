/* What run.c takes from run_saves.c. */
#ifndef PAWL_BRIDGE_RUN_INTERNAL_H
#define PAWL_BRIDGE_RUN_INTERNAL_H

#include <pawl/bridge/run.h>

/* Points a campaign's entry at its level as that is spelt today: JSON or a .map. */
void pawl_run_respell(const PawlRunDesc *desc, PawlRunEntry *entry);
/* Neither fails: the game can go on without what they read. */
void pawl_run_read_source_hash(PawlRun *run, const PawlSave *save);
/* The automap and the ration. A save of a level's start leaves the run's own, new attempt. */
void pawl_run_read_attempt(PawlRun *run, const PawlSave *save);

#endif
