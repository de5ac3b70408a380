/* Proving a level on another thread while it is played, and showing the designer the verdict. */
#ifndef PAWL_BRIDGE_VERDICT_H
#define PAWL_BRIDGE_VERDICT_H

#include <pawl/bridge/play.h>

typedef struct Verdict Verdict;

/* Starts on the game's present level, which must outlive it. `warnings` are those of its file. NULL
 * if there is no thread to be had, and with --frames, whose pictures must not depend on timing. */
Verdict *pawl_verdict_start(const PawlGame *game, const PawlGameDesc *desc, size_t warnings);
/* Cancels a proof that is still running. This and the next two accept NULL. */
void pawl_verdict_destroy(Verdict *verdict);
/* Once a frame. When the proof ends, it prints what was found. */
void pawl_verdict_update(Verdict *verdict, const PawlGame *game);
void pawl_verdict_draw(const Verdict *verdict, const PawlGame *game);

bool pawl_verdict_is_pending(const Verdict *verdict);
const char *pawl_verdict_text(const Verdict *verdict);

#endif
