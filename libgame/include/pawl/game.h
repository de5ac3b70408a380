/* pawl-game: levels, input, entities, mechanisms, actors and navigation, with no genre. */
#ifndef PAWL_GAME_H
#define PAWL_GAME_H

#include <pawl/core.h>
#include <pawl/physics.h>

#include <pawl/game/actor.h>
#include <pawl/game/alias.h>
#include <pawl/game/body.h>
#include <pawl/game/brush.h>
#include <pawl/game/clock.h>
#include <pawl/game/controls.h>
#include <pawl/game/crowd.h>
#include <pawl/game/editor.h>
#include <pawl/game/entity.h>
#include <pawl/game/event.h>
#include <pawl/game/input.h>
#include <pawl/game/kinds.h>
#include <pawl/game/level.h>
#include <pawl/game/liquid.h>
#include <pawl/game/logic.h>
#include <pawl/game/mechanism.h>
#include <pawl/game/mover.h>
#include <pawl/game/nav.h>
#include <pawl/game/online.h>
#include <pawl/game/pilot.h>
#include <pawl/game/player.h>
#include <pawl/game/proof.h>
#include <pawl/game/property.h>
#include <pawl/game/recording.h>
#include <pawl/game/script.h>
#include <pawl/game/seat.h>
#include <pawl/game/sim.h>
#include <pawl/game/spawn.h>
#include <pawl/game/standard.h>
#include <pawl/game/terrain.h>
#include <pawl/game/value.h>
#include <pawl/game/view.h>

#endif
