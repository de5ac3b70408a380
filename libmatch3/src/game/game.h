#ifndef PAWL_MATCH3_GAME_INTERNAL_H
#define PAWL_MATCH3_GAME_INTERNAL_H

#include "../board/board.h"

#include <pawl/match3/replay.h>

struct PawlMatch3 {
    PawlMatch3Desc desc;
    PawlState *state;
    PawlTable *table;
    Observer observer;
    PawlEventList *events;  /* over the observer's array */
    PawlRecorder *recorder; /* may be NULL */
    PawlStage *own_stage;   /* may be NULL */
};

#endif
