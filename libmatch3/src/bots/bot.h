/* Choosing a move from a list, for the public bots and for ratings. */
#ifndef PAWL_MATCH3_BOTS_BOT_H
#define PAWL_MATCH3_BOTS_BOT_H

#include "../rules/turn.h"

#include <pawl/match3/bot.h>

#define WIN_SCORE 10.0f /* above any unfinished board */

float pawl_stage_bot_score(const PawlBoard *board, const Stage *stage);
Move pawl_stage_bot_evaluate(PawlStageBot bot, const PawlBoard *board, const Stage *stage,
                             const MoveList *moves, PawlRandom *random);

/* `moves` are the board's legal ones, of which there must be some. */
static inline Move bot_move(PawlStageBot bot, const PawlBoard *board, const Stage *stage,
                            const MoveList *moves, PawlRandom *random)
{
    return bot == PAWL_STAGE_BOT_RANDOM
               ? moves->items[pawl_random_below(random, (uint32_t)moves->count)]
               : pawl_stage_bot_evaluate(bot, board, stage, moves, random);
}

#endif
