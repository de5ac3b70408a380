#include "game_key.h"

#include <pawl/core/text.h>

#include <stdlib.h>
#include <string.h>

GameKey game_key_of_stage(int number)
{
    GameKey key;
    pawl_format(key.text, sizeof key.text, "%d", number);
    return key;
}

int game_key_stage(const char *key)
{
    long number = strtol(key, NULL, 10);
    bool known = number >= 1 && number <= MOST_STAGES;
    return known && strcmp(key, game_key_of_stage((int)number).text) == 0 ? (int)number : 0;
}

bool game_key_is_valid(const char *key)
{
    return game_key_stage(key) || strcmp(key, UNKNOWN_FILE_KEY) == 0 ||
           (pawl_starts_with(key, FILE_KEY_PREFIX) && strlen(key) < sizeof(GameKey));
}
