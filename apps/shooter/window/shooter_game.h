/* The shooter, as pawl_play wants it described. */
#ifndef SHOOTER_GAME_H
#define SHOOTER_GAME_H

#include "presenter.h"

/* Both must outlive the game, and `presenter` starts zeroed. */
PawlGameDesc shooter_game(const PawlKinds *kinds, Presenter *presenter);

#endif
