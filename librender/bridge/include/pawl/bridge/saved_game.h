/* A save that keeps its own level and says how far it has come, so that it outlives a change to the
 * level's file and can be listed without being loaded. */
#ifndef PAWL_BRIDGE_SAVED_GAME_H
#define PAWL_BRIDGE_SAVED_GAME_H

#include <pawl/core/data_folder.h>
#include <pawl/core/save.h>
#include <pawl/game/sim.h>

PAWL_BEGIN_DECLS

#define PAWL_SAVED_GAME_VERSION 2
#define PAWL_MAX_LEVEL_IN_SAVE ((size_t)128 << 10)
#define PAWL_SAVE_NAME_SIZE 48

/* How far a game has come. */
typedef struct PawlSavePoint {
    char level_name[96];
    uint64_t level_id;   /* a hash of pawl_level_stem of its file */
    char level_stem[96]; /* the same, without its folders */
    PawlDifficulty difficulty;
    char name[PAWL_SAVE_NAME_SIZE]; /* that the player gave the save, or empty */
    int64_t steps;                  /* -1 if the save does not say */
    bool complete;
    bool in_danger; /* a player who stood still would soon die */
} PawlSavePoint;

/* Without ".json" or ".map": a level is the same one in either spelling. */
PawlPath pawl_level_stem(const char *level_file);
/* `level_file` is the game's name for the level's file, in UTF-8. */
PawlSavePoint pawl_save_point(const PawlSim *sim, const char *level_file);
/* The seconds of play between two points; INFINITY if they are in different levels. */
float pawl_save_point_distance(const PawlSavePoint *a, const PawlSavePoint *b);
/* "The Foundry, 3:07" */
void pawl_save_point_describe(const PawlSavePoint *point, char *text, size_t size);

/* `extra` is a jansson object of the game's own data, whose "level" names the level's file. NULL
 * is reported as a lack of memory. A level whose text is over PAWL_MAX_LEVEL_IN_SAVE is written to
 * `data`, once for all its saves. With no `data`, the save holds it whatever its size. */
bool pawl_saved_game_encode(const PawlSim *sim, const struct json_t *extra, bool in_danger,
                            const PawlDataFolder *data, PawlBuffer *text, PawlError *error);

/* The strings last as long as the save. */
typedef struct PawlSavedGame {
    PawlSavePoint point;
    const char *level_file;
    /* The level, or what it is kept under in the data folder. Some saves of Pawl 0.1 have neither,
     * and need the file. */
    const char *level_text, *level_text_id;
} PawlSavedGame;

bool pawl_saved_game_read(PawlSavedGame *game, const PawlSave *save, PawlIssues *issues);

PAWL_END_DECLS

#endif
