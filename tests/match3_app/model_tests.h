/* Tests of the game that need no window. */
#ifndef TEST_MODEL_TESTS_H
#define TEST_MODEL_TESTS_H

#include "language.h"
#include "session.h"
#include "stages.h"

/* A player with a data directory and a session. */
typedef struct Player {
    TestPath folder;
    const char *campaign; /* its id, or NULL */
    PawlLog log;
    char warnings[1024];
    PawlDataFolder data;
    Profile profile;
    Session session;
} Player;

/* With no profile yet. */
Player *player_create(void);
/* With a copy of this profile of the source tree. */
Player *player_from(const char *stored);
/* As the game's start and end would. */
void player_start(Player *player);
void player_quit(Player *player);
PawlPath player_file(const Player *player);
/* Opens the profile again, as the next run of the game would. */
void player_restart(Player *player);
void player_destroy(Player *player);
/* Leaves the board at rest. */
void player_open(Player *player, TestPath stage, int number);
void player_move(Player *player);

/* Every piece is at rest in the cell where the board has its id, and every counter agrees. */
void assert_show_is_board(const PawlShow *show, const PawlBoard *board);

int run_show_tests(void);
int run_campaign_tests(void);
int run_progress_tests(void);
int run_controls_tests(void);
int run_profile_tests(void);
int run_saved_games_tests(void);
int run_session_tests(void);

#endif
