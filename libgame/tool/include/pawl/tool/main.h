/* A game's own content tool: the `level`, `replay` and `net` commands.
 * docs/tools.md describes the commands. This is a whole one:
 *
 *     int main(int argc, char **argv)
 *     {
 *         return pawl_tool_main(&(PawlToolDesc){.create_kinds = my_kinds}, argc, argv);
 *     }
 */
#ifndef PAWL_TOOL_MAIN_H
#define PAWL_TOOL_MAIN_H

#include <pawl/cli.h>
#include <pawl/core/replay.h>
#include <pawl/game/kinds.h>
#include <pawl/game/proof.h>
#include <pawl/game/seat.h>

PAWL_BEGIN_DECLS

/* Every member is optional. */
typedef struct PawlToolDesc {
    const char *program; /* NULL: the name that it was run by */
    const char *version; /* for --version */

    /* A game of levels. Without this there are no `level` or `net` commands. The tool destroys the
     * kinds. */
    PawlKinds *(*create_kinds)(void);
    /* How it starts a level: tuning, players and so on. The tool sets the level, kinds, seed and
     * log. */
    PawlSimDesc sim;
    const PawlReach *reach; /* as in PawlProofDesc */
    /* Copies `desc`, adds what only the game knows, and calls pawl_prove. NULL: pawl_prove itself.
     */
    PawlProof *(*prove)(const PawlProofDesc *desc, PawlIssues *issues);
    const PawlBots *bots; /* NULL: in each seat, a pilot follows the proof's route */
    const char *actors;   /* its word for them, as in --no-actors; NULL: "actors" */
    /* Adds to the result of `level play`: a phrase such as "3 of 5 gems", and keys for --json. */
    void (*describe)(const PawlSim *sim, PawlBuffer *phrase, json_t *keys);

    /* Its files; NULL: what pawl_find_assets finds for the kinds' game. An image or a model that is
     * not beside a level is sought in "levels" there. */
    const char *assets;
    /* Adds to `level check` what is wrong with other files that a level names. It is not called if
     * there are no assets. */
    void (*check_files)(const PawlLevel *level, const char *assets, PawlIssues *issues);

    /* Lists that end with a zeroed item. */
    const PawlReplayGame *replay_games; /* games with a stepper of their own */
    const PawlSubject *subjects;        /* further commands */
} PawlToolDesc;

/* Runs the command that `argv` names, and returns the exit status. */
int pawl_tool_main(const PawlToolDesc *desc, int argc, char **argv);

PAWL_END_DECLS

#endif
