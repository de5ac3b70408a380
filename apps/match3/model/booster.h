/* The player's boosters: the five specials, by their tile numbers, and then the hammer. */
#ifndef BOOSTER_H
#define BOOSTER_H

#include <pawl/match3.h>

enum {
    FIRST_BOOSTER = PAWL_TILE_FIRST_SPECIAL,
    BOOSTER_HAMMER = PAWL_TILE_LAST_SPECIAL + 1,
    BOOSTER_KINDS = BOOSTER_HAMMER - FIRST_BOOSTER + 1,
};

#endif
