/* The `stage` commands and the replays of a match-3 game, for its own content tool:
 *
 *     PawlSubject subjects[] = {pawl_stage_subject("orchard"), {0}};
 *     PawlReplayGame games[] = {pawl_stage_replay_game(), {0}};
 *     return pawl_tool_main(&(PawlToolDesc){.subjects = subjects, .replay_games = games},
 *                           argc, argv);
 */
#ifndef PAWL_STAGETOOL_COMMANDS_H
#define PAWL_STAGETOOL_COMMANDS_H

#include <pawl/cli/commands.h>
#include <pawl/core/replay.h>

PAWL_BEGIN_DECLS

/* check, play, rate, tune and turns. A sprite that is not beside its stage is sought in what
 * pawl_find_assets finds for `game`, which must outlive the subject. */
PawlSubject pawl_stage_subject(const char *game);
PawlReplayGame pawl_stage_replay_game(void);

PAWL_END_DECLS

#endif
