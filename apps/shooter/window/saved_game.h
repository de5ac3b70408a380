/* A save that says where it leads and holds its own level, so that it outlives a change to the
 * level's file. It suits any game. */
#ifndef SAVED_GAME_H
#define SAVED_GAME_H

#include <pawl/game.h>

#define SAVED_GAME_VERSION 1

/* How far a game has come. */
typedef struct Place {
    char level_name[96];
    uint64_t level_id; /* a hash of its file's name */
    int64_t steps;     /* -1 if the save does not say */
    bool complete;
    bool in_danger; /* a player who stood still would soon die */
} Place;

/* `level_file` is the game's name for the level's file, in UTF-8. */
Place place_of(const PawlSim *sim, const char *level_file);
/* The seconds of play between two places; INFINITY if they are in different levels. */
float place_distance(const Place *a, const Place *b);
/* "The Foundry, 3:07" */
void place_describe(const Place *place, char *text, size_t size);

/* `extra` is a jansson object of the game's own data, whose "level" names the level's file. NULL
 * is taken for a lack of memory. */
bool saved_game_encode(const PawlSim *sim, const struct json_t *extra, bool in_danger,
                       PawlBuffer *text, PawlError *error);

/* The strings last as long as the save. */
typedef struct SavedGame {
    Place place;
    const char *level_file;
    const char *level_text; /* NULL in some saves of Pawl 0.1, which need the file */
} SavedGame;

bool saved_game_read(SavedGame *game, const PawlSave *save, PawlIssues *issues);

#endif
