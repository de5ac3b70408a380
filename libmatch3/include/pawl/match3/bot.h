/* Players that see what a person sees: they never read the board's random state. */
#ifndef PAWL_MATCH3_BOT_H
#define PAWL_MATCH3_BOT_H

#include <pawl/match3/board.h>

PAWL_BEGIN_DECLS

typedef enum PawlStageBot {
    PAWL_STAGE_BOT_RANDOM, /* any legal move */
    PAWL_STAGE_BOT_GREEDY, /* the move that does most at once for objectives, specials, blockers */
    PAWL_STAGE_BOT_SEARCH, /* looks ahead, through refills that it makes up */
    PAWL_STAGE_BOT_COUNT,
} PawlStageBot;

/* A skill is from 1 to 100. Up to GOOD, it is how often the greedy move is played in place of a
 * random one, out of 70; from there on, searched moves take the place of greedy ones. */
enum {
    PAWL_STAGE_SKILL_CARELESS = 15,
    PAWL_STAGE_SKILL_CASUAL = 45,
    PAWL_STAGE_SKILL_GOOD = 70,
    PAWL_STAGE_SKILL_EXPERT = 100,
};

/* Which bot makes the next move for a player of this skill. */
PawlStageBot pawl_stage_bot_of_skill(uint32_t skill, PawlRandom *random);

/* "random", "greedy" or "search". */
const char *pawl_stage_bot_name(PawlStageBot bot);

/* `random` is the bot's own. Returns false if the game is over. */
bool pawl_stage_bot_choose(PawlStageBot bot, const PawlBoard *board, const PawlStage *stage,
                           PawlRandom *random, PawlSwap *swap);

/* A good move to show a player, always the same for the same position. False if the game is
 * over. */
bool pawl_board_hint(const PawlBoard *board, const PawlStage *stage, PawlSwap *swap);

PAWL_END_DECLS

#endif
