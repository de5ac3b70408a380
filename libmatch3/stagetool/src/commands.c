#include <pawl/stagetool.h>

#include "shared.h"

PawlSubject pawl_stage_subject(const char *game)
{
    static const PawlSubcommand commands[] = {
        {"check", "validate match-3 stages", pawl_stagetool_check},
        {"play", "watch a bot play a stage", pawl_stagetool_play},
        {"rate", "measure how hard stages are", pawl_stagetool_rate},
        {"tune", "find the move budget and stars for a win rate", pawl_stagetool_tune},
        {"turns", "play worked turns and compare the results", pawl_stagetool_turns},
        {0},
    };
    return (PawlSubject){.name = "stage", .commands = commands, .user = game};
}

static void *create_game(const PawlReplay *replay, PawlStepper *stepper, PawlError *error)
{
    PawlMatch3 *game = pawl_match3_from_replay(replay, NULL, error);
    if (game) {
        *stepper = pawl_match3_stepper(game);
    }
    return game;
}

static void destroy_game(void *game)
{
    pawl_match3_destroy(game);
}

PawlReplayGame pawl_stage_replay_game(void)
{
    return (PawlReplayGame){
        .name = PAWL_MATCH3_GAME, .create = create_game, .destroy = destroy_game};
}
