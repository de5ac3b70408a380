/* pawl-bridge: where a simulation meets the renderer and the devices. */
#ifndef PAWL_BRIDGE_H
#define PAWL_BRIDGE_H

#include <pawl/game.h>
#include <pawl/render.h>

#include <pawl/bridge/debug.h>
#include <pawl/bridge/feed.h>
#include <pawl/bridge/level_view.h>

#endif
