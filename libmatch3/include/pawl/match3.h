/* Match-3 rules, stages and bots, with no window. docs/match3-rules.md has the rules in full. */
#ifndef PAWL_MATCH3_H
#define PAWL_MATCH3_H

#include <pawl/core.h>

#include <pawl/match3/board.h>
#include <pawl/match3/bot.h>
#include <pawl/match3/events.h>
#include <pawl/match3/game.h>
#include <pawl/match3/rating.h>
#include <pawl/match3/replay.h>
#include <pawl/match3/show.h>
#include <pawl/match3/stage.h>
#include <pawl/match3/worked_turn.h>

#endif
