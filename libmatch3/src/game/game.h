#ifndef PAWL_MATCH3_GAME_INTERNAL_H
#define PAWL_MATCH3_GAME_INTERNAL_H

#include "../board/board.h"

#include <pawl/match3/replay.h>

struct PawlMatch3 {
    PawlMatch3Desc desc;
    PawlState *state;
    PawlTable *table;    /* the board, as far as version 1 has it */
    PawlTable *progress; /* the rest of it; NULL in a version 1 stage */
    PawlBoard board;     /* a cache: the two joined */
    Observer observer;
    PawlEventList *events;  /* over the observer's array */
    PawlRecorder *recorder; /* may be NULL */
    PawlStage *own_stage;   /* may be NULL */
};

/* Adds the game's tables to its state. */
bool pawl_match3_add_tables(PawlMatch3 *game, PawlError *error);
/* Joins the rows in `state`, which is the game's or has its layout. */
void pawl_match3_read_tables(const PawlMatch3 *game, const PawlState *state, PawlBoard *board);
void pawl_match3_write_tables(PawlMatch3 *game);
/* The state's `check` hook. */
bool pawl_match3_check_tables(void *game, const PawlState *candidate, PawlError *error);

#endif
