/* pawl-bridge: where a simulation meets the renderer and the devices. */
#ifndef PAWL_BRIDGE_H
#define PAWL_BRIDGE_H

#include <pawl/game.h>
#include <pawl/render.h>

#include <pawl/bridge/automap.h>
#include <pawl/bridge/autosave.h>
#include <pawl/bridge/bindings.h>
#include <pawl/bridge/debug.h>
#include <pawl/bridge/event_sounds.h>
#include <pawl/bridge/feed.h>
#include <pawl/bridge/follow_camera.h>
#include <pawl/bridge/level_view.h>
#include <pawl/bridge/messages.h>
#include <pawl/bridge/play.h>
#include <pawl/bridge/results.h>
#include <pawl/bridge/run.h>
#include <pawl/bridge/save_slots.h>
#include <pawl/bridge/saved_game.h>
#include <pawl/bridge/seating.h>
#include <pawl/bridge/touch.h>

#endif
