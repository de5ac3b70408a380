/* The tool of a second match-3 game. */
#include <pawl/stagetool.h>
#include <pawl/tool.h>

int main(int argc, char **argv)
{
    const PawlSubject subjects[] = {pawl_stage_subject("orchard"), {0}};
    const PawlReplayGame games[] = {pawl_stage_replay_game(), {0}};
    return pawl_tool_main(&(PawlToolDesc){.subjects = subjects, .replay_games = games}, argc, argv);
}
