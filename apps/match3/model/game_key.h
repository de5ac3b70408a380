/* The keys of a profile's games: a campaign stage's number, or a name for a stage file. */
#ifndef GAME_KEY_H
#define GAME_KEY_H

#include <stdbool.h>

enum { MOST_STAGES = 500 }; /* in a campaign */

/* Version 1 kept one game for all FILEs, without its path. */
#define UNKNOWN_FILE_KEY "file"
#define FILE_KEY_PREFIX "file-"

typedef struct GameKey {
    char text[40];
} GameKey;

GameKey game_key_of_stage(int number);
/* 0 unless the key is a campaign stage's. */
int game_key_stage(const char *key);
bool game_key_is_valid(const char *key);

#endif
