/* The genre-free kinds, and the components that they spawn. */
#ifndef PAWL_GAME_STANDARD_H
#define PAWL_GAME_STANDARD_H

#include <pawl/game/logic.h>
#include <pawl/game/mover.h>

PAWL_BEGIN_DECLS

extern const PawlKind pawl_player_spawn_kind, pawl_trigger_kind, pawl_exit_kind, pawl_key_kind,
    pawl_breakable_kind;
extern const PawlKind pawl_relay_kind, pawl_counter_kind, pawl_marker_kind, pawl_teleporter_kind,
    pawl_push_kind, pawl_hazard_kind, pawl_liquid_kind, pawl_wall_kind, pawl_light_switch_kind;
/* Not added by pawl_kinds_add_standard: a box that walkers push, with `at` at its feet. */
extern const PawlKind pawl_crate_kind;

/* A fixed button, a trigger or a relay: it fires when it is activated. */
typedef struct PawlRelay {
    bool once, spent;
    bool on_touch; /* it is no button, so the use action does not reach it */
} PawlRelay;

typedef struct PawlCounter {
    uint32_t left; /* activations until it fires; 0 once it is spent */
} PawlCounter;

typedef struct PawlWall {
    bool switched;
} PawlWall;

/* In both, `entity` is the walker and `by` the teleporter or push. */
PAWL_DECLARE_EVENT(pawl_teleported_event, PawlEvent); /* position: where it arrived */
PAWL_DECLARE_EVENT(pawl_pushed_event, PawlEvent);

/* A breakable has gone; it filled a box of this size about this position. */
typedef struct PawlBreak {
    PawlEntity entity, by;
    PawlVec3 position, size;
} PawlBreak;

PAWL_DECLARE_EVENT(pawl_broke_event, PawlBreak);

extern const PawlComponent pawl_relay_component, pawl_counter_component, pawl_wall_component;
/* Tags. */
extern const PawlComponent pawl_teleporter_component, pawl_push_component, pawl_hazard_component,
    pawl_liquid_component, pawl_breakable_component;
extern const PawlComponent pawl_exit_component;  /* a tag */
extern const PawlComponent pawl_key_component;   /* a tag; its colour is its `color` property */
extern const PawlComponent pawl_crate_component; /* a tag; its collider is a dynamic body's */

/* For the property list of an item whose mechanism has pawl_item_hover as its `step`. */
/* clang-format off */
#define PAWL_HOVER_PROPERTY {.name = "hover", .type = PAWL_PROPERTY_NUMBER, .high = 8, .version = 2}
/* clang-format on */
/* Keeps the entity's centre its `hover`, if it has one, above what is under it: it rises and sinks
 * with a mover, and falls when that is gone. */
void pawl_item_hover(PawlSim *sim, PawlEntity self, void *row);

/* Makes the entity a pushable box on the world layer. */
bool pawl_crate_add(PawlSim *sim, PawlEntity entity, PawlVec3 feet, PawlVec3 size, float mass);

typedef enum PawlGlow { PAWL_GLOW_STEADY, PAWL_GLOW_FLAME, PAWL_GLOW_PULSE } PawlGlow;

typedef struct PawlLightFixture {
    float depth; /* how far it dims, from 0 to 1 */
    float rate;  /* a flame's rate, or pulses a second */
    float phase;
    uint8_t glow; /* PawlGlow */
    bool on;
    uint8_t padding[2];
} PawlLightFixture;

extern const PawlComponent pawl_light_fixture_component;

/* A kind of light fixture, to register under a name of the game's choosing. */
PawlKind pawl_light_fixture_kind(const char *name, PawlVec3 size, PawlGlow glow);
/* From 0 to 1; 1 if the entity is not a fixture. */
float pawl_fixture_brightness(const PawlSim *sim, PawlEntity fixture);
/* The first light that its `light` property names, or NULL. */
const PawlLevelLight *pawl_fixture_light(const PawlSim *sim, PawlEntity fixture);
/* Writes one for each of the level's lights: that of its brightest fixture, or 1 if it has none. */
void pawl_light_brightnesses(const PawlSim *sim, float *brightnesses);

PAWL_END_DECLS

#endif
