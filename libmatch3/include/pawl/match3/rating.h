/* How hard a stage is, measured by letting a bot play it many times. */
#ifndef PAWL_MATCH3_RATING_H
#define PAWL_MATCH3_RATING_H

#include <pawl/core/buffer.h>
#include <pawl/match3/bot.h>

PAWL_BEGIN_DECLS

#define PAWL_RATING_MAX_HORIZON 1000 /* the largest budget that is charted or tuned to */
#define PAWL_RATING_MAX_TURNS 100000 /* a longer game fails the rating */
#define PAWL_RATING_MAX_THREADS 256
#define PAWL_RATING_SCORE_BANDS 820 /* one for each number of two significant digits */

typedef struct PawlRatingDesc {
    const PawlStage *stage;
    PawlStageBot bot;
    uint32_t games; /* 0: 1000; in tuning, 10000, or 4000 for the search bot */
    uint64_t seed;
    uint32_t threads; /* 0: one a core. It never changes the result */
    /* A game not won within the budget goes on to this many moves, only to fill `won_in`. No bot
     * looks at the moves left, so that gives the win rate of every budget up to it. */
    uint32_t horizon;
    /* Called now and then, on the calling thread. May be NULL. */
    void (*progress)(void *user, uint32_t games_done, uint32_t games);
    void *user;
    const PawlAllocator *allocator;
    uint32_t skill; /* from 1 to 100, to play in place of `bot` */
    uint32_t moves; /* the budget; 0: the stage's */
} PawlRatingDesc;

/* All but `won_in` describes games that end at the budget. */
typedef struct PawlRating {
    PawlStageBot bot;
    uint32_t games, wins;
    double win_rate, low, high;          /* from 0 to 1, with Wilson's 95% interval */
    uint64_t turns, collected, shuffles; /* summed over the games */
    /* Lost games, by what went wrong. One game can count under several causes. */
    uint32_t short_of[PAWL_TILE_LAST_REGULAR + 1]; /* by the type of an objective */
    uint32_t blocked, stuck, not_started;
    uint32_t horizon;                             /* the last meaningful index of `won_in` */
    uint32_t won_in[PAWL_RATING_MAX_HORIZON + 1]; /* games won on exactly that move */

    uint32_t skill;
    uint32_t short_of_element[PAWL_STAGE_MAX_ELEMENTS], short_of_score; /* as `short_of` */
    /* By row and column: the lost games that ended with something still needed in the cell. */
    uint32_t lost_at[PAWL_BOARD_MAX_SIDE][PAWL_BOARD_MAX_SIDE];
    uint32_t stars[PAWL_STAGE_STARS];         /* wins with one, two and three */
    uint32_t scores[PAWL_RATING_SCORE_BANDS]; /* of wins; see pawl_rating_score_at */
} PawlRating;

/* Fails if no game can start, or one does not end. */
bool pawl_stage_rate(const PawlRatingDesc *desc, PawlRating *rating, PawlError *error);

/* The share of games won within `moves`, which counts as the horizon if it is past it. */
double pawl_rating_win_rate(const PawlRating *rating, uint32_t moves);
/* The fewest moves within which `share` of all games are won, or 0 if the horizon is too near. */
uint32_t pawl_rating_moves_for(const PawlRating *rating, double share);

/* The score that `share` of the wins fall short of, cut to two significant digits. 0 with no win.
 */
uint32_t pawl_rating_score_at(const PawlRating *rating, double share);
/* Lost games that fell short of a regular type, of an element or, with 0, of the score. */
uint32_t pawl_rating_short_of(const PawlRating *rating, int tile);

typedef struct PawlBotName {
    char text[24];
} PawlBotName;

/* Who played: "greedy", or "skill 45". */
PawlBotName pawl_rating_bot_name(PawlStageBot bot, uint32_t skill);

typedef struct PawlBudget {
    uint32_t moves;
    double win_rate;
    uint32_t games; /* how many that was measured on */
    /* For a version 2 stage, the scores that nearly all wins, half of them and a fifth reach. */
    uint32_t stars[PAWL_STAGE_STARS];
} PawlBudget;

/* Finds the smallest budget whose win rate is nearest `wanted`, from 0 to 1. Chooses its own
 * horizon. Fails if even the largest budget falls clearly short. */
bool pawl_stage_tune(const PawlRatingDesc *desc, double wanted, PawlBudget *budget,
                     PawlError *error);
/* Appends the stage's own text, byte for byte but for the value of `moves`. Sets `text->failed` if
 * that is a stage which could not be read. */
void pawl_stage_write_with_moves(const PawlStage *stage, uint32_t moves, PawlBuffer *text);
/* The same, with `stars` too if the budget has them. */
void pawl_stage_write_with_budget(const PawlStage *stage, const PawlBudget *budget,
                                  PawlBuffer *text);

typedef struct PawlRatedStage {
    const char *file; /* for people */
    const PawlStage *stage;
    PawlRating rating;
} PawlRatedStage;

/* Appends a web page that needs no other file: the stages' difficulty curve, in the order given,
 * and for each its board, where it is lost, and its win rate against the budget. */
void pawl_rating_write_html(const PawlRatedStage *stages, size_t count, PawlBuffer *html);

PAWL_END_DECLS

#endif
