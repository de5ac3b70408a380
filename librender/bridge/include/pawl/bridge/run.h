/* One level being played or watched, with its recording, its rewind and its part of a save. It
 * needs no window.
 *
 *     const PawlRunDesc desc = {.kinds = kinds, .rewind_seconds = 10};
 *     const PawlRunEntry entry = pawl_run_entry(&desc, "room.json");
 *     PawlRun run;
 *     if (pawl_run_open_level(&run, &desc, &entry, &issues) &&
 *         pawl_run_begin(&run, false, &issues)) {
 *         pawl_run_step(&run, inputs);
 *     }
 *     pawl_run_close(&run); */
#ifndef PAWL_BRIDGE_RUN_H
#define PAWL_BRIDGE_RUN_H

#include <pawl/bridge/automap.h>
#include <pawl/bridge/results.h>
#include <pawl/core/data_folder.h>
#include <pawl/core/rollback.h>
#include <pawl/core/save.h>
#include <pawl/game/recording.h>

PAWL_BEGIN_DECLS

#define PAWL_MAX_LOADOUT_SIZE 1024
#define PAWL_LAST_ATTEMPT ((INT64_C(1) << 53) - 1) /* the most that any reader of JSON holds */

/* What the players take from one level to the next. A restart gives it to them again, so saves
 * store it. Zeroed, they take nothing. */
typedef struct PawlLoadoutDesc {
    const PawlRowType *type; /* of the game's struct */
    const void *first;       /* that of a new game; NULL: the type's defaults */
    void (*take)(const PawlSim *sim, void *loadout); /* at the end of a level */
    void (*give)(PawlSim *sim, const void *loadout); /* before the first step */
} PawlLoadoutDesc;

/* What all the levels of a game have in common. What it points to must outlive the run. */
typedef struct PawlRunDesc {
    const PawlKinds *kinds;
    /* Tuning, players and the like. The run sets the level, kinds, seed and allocator. */
    PawlSimDesc sim;
    /* Creates the simulation, for a game that must change `desc` by level. NULL: pawl_sim_create.
     */
    PawlSim *(*start)(const PawlSimDesc *desc, PawlError *error);
    PawlLoadoutDesc loadout;
    /* The game's word for its actors, in lower case, which names `no_actors` in a save. NULL:
     * "actors". */
    const char *actors;
    /* Saves name a level inside this folder relative to it, so that they outlive a move of the
     * game. NULL: they hold its full path. */
    const char *assets;
    uint64_t seed;
    float rewind_seconds;           /* less if they would take more than 128 MiB; 0: none */
    const PawlAllocator *allocator; /* of the simulation and the replay */
    /* How much may be rewound in all, in one attempt at a level on hard; 0: there is no limit. */
    float hard_rewind_seconds;
    bool has_automap;
    PawlTallyDesc tally;
    /* The name of the campaign's first file. A level of it that is there both as JSON and as a .map
     * is taken in this one's spelling. May be NULL. */
    const char *first_level;
    const PawlDataFolder *data; /* as for pawl_saved_game_encode; may be NULL */
} PawlRunDesc;

/* How one level was entered. */
typedef struct PawlRunEntry {
    PawlPath path; /* of the level */
    bool no_actors;
    bool campaign;                               /* it follows from New game, and not from a FILE */
    uint64_t loadout[PAWL_MAX_LOADOUT_SIZE / 8]; /* holds the game's struct */
    PawlDifficulty difficulty;
    PawlResults results; /* of the campaign's levels before it */

    /* With seats it is a match, as PawlSimDesc has it, with no loadout, rewind or save. */
    uint32_t seats;
    uint32_t occupants[PAWL_MAX_PLAYERS];
    PawlMatchOptions match;
} PawlRunEntry;

/* Zeroed, it is closed. It may be moved. */
typedef struct PawlRun {
    PawlRunDesc desc;
    PawlRunEntry entry; /* of a replay, only its own path */
    PawlLevel *level;   /* NULL if the simulation owns it, as for a replay */
    PawlSim *sim;
    PawlRecorder *recorder; /* or NULL */
    PawlRollback *history;  /* or NULL */
    PawlReplay *replay;     /* this and the playback: only when watching */
    PawlPlayback *playback;
    PawlAutomap *automap; /* or NULL; it is the caller's to look about with */

    int64_t attempt;        /* tells this try at the level, with its saves, from any other */
    uint32_t rewound_steps; /* of its ration */
    uint64_t source_hash;   /* of the file that the level was read from */
    char later_next[256];   /* the `next` that its file has gained since it was saved */
} PawlRun;

/* With the first loadout, and the difficulty of `desc->sim`. */
PawlRunEntry pawl_run_entry(const PawlRunDesc *desc, const char *level_path);
/* Of this level again. In a match, for those who are seated now. */
PawlRunEntry pawl_run_same_entry(const PawlRun *run);
/* The name of the level that follows, or NULL. */
const char *pawl_run_next_level(const PawlRun *run);
/* Of the level that follows, with what the players have now. False if there is none. */
bool pawl_run_next_entry(const PawlRun *run, PawlRunEntry *entry);

/* Each leaves the run closed if it fails. */
bool pawl_run_open_level(PawlRun *run, const PawlRunDesc *desc, const PawlRunEntry *entry,
                         PawlIssues *issues);
/* In the level that the save holds, whatever has become of its file. */
bool pawl_run_open_save(PawlRun *run, const PawlRunDesc *desc, const PawlRunEntry *entry,
                        const PawlSave *save, PawlIssues *issues);
/* Loads a save of the level that is open, which is quicker. If it is of another level, or of other
 * settings, returns false and changes nothing. */
bool pawl_run_restore(PawlRun *run, const PawlRunEntry *entry, const PawlSave *save);
bool pawl_run_open_replay(PawlRun *run, const PawlRunDesc *desc, const char *path,
                          PawlIssues *issues);
/* Starts to keep the past for rewinding and, with `record`, to record. Not for a replay. */
bool pawl_run_begin(PawlRun *run, bool record, PawlIssues *issues);
void pawl_run_close(PawlRun *run);

/* `inputs` has one for each player. A replay ignores them, and returns false at its end. */
bool pawl_run_step(PawlRun *run, const PawlInput *inputs);
/* Returns false if it can go no further back. */
bool pawl_run_rewind(PawlRun *run, uint32_t steps);
/* How far back it could go now, and how much of its ration is left, which may be INFINITY. */
float pawl_run_rewind_seconds(const PawlRun *run);
float pawl_run_rewind_ration(const PawlRun *run);
/* Begins a new attempt, with a blank automap and a full ration. */
void pawl_run_restart(PawlRun *run);
/* After an edit: puts each player where it was in `before`, if it can stand there. */
void pawl_run_keep_places(PawlRun *run, const PawlSim *before);

/* Whether the last level of the campaign is complete. */
bool pawl_run_is_won(const PawlRun *run);
/* Those of the levels before, and of this one if it is complete. */
PawlResults pawl_run_results(const PawlRun *run);
/* How far through a replay it is, or how much of the rewind is left: from 0 to 1. */
float pawl_run_progress(const PawlRun *run);
/* Says in a sentence whether a replay has played as recorded, and returns whether it has. */
bool pawl_run_describe_playback(const PawlRun *run, char *text, size_t size);
/* Whether the level's file exists and differs from what is being played. */
bool pawl_run_is_outdated(const PawlRun *run);

/* What saves call the level's file. */
PawlPath pawl_run_level_file(const PawlRunDesc *desc, const PawlRunEntry *entry);
/* All but the simulation, as a jansson object, for pawl_saved_game_encode. NULL if out of memory.
 */
struct json_t *pawl_run_save_extra(const PawlRun *run);
/* `name` is what the player calls the save, in UTF-8, or NULL. */
bool pawl_run_encode(const PawlRun *run, const char *name, PawlBuffer *text, PawlError *error);
bool pawl_run_entry_from_save(PawlRunEntry *entry, const PawlRunDesc *desc, const PawlSave *save,
                              PawlIssues *issues);

PAWL_END_DECLS

#endif
