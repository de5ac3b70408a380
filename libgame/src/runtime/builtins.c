/* What every registry starts with, and the standard kinds. */
#include "runtime.h"

#include <pawl/game/actor.h>
#include <pawl/game/liquid.h>
#include <pawl/game/player.h>
#include <pawl/game/standard.h>

PawlKinds *pawl_kinds_create(const PawlKindsDesc *desc)
{
    /* Newer names start with "pawl_", so that they clash with none of a game's own. */
    static const PawlComponent *const components[] = {
        &pawl_walker_component,    &pawl_health_component,         &pawl_facing_component,
        &pawl_player_component,    &pawl_keyring_component,        &pawl_timer_component,
        &pawl_mover_component,     &pawl_relay_component,          &pawl_exit_component,
        &pawl_key_component,       &pawl_crate_component,          &pawl_light_fixture_component,
        &pawl_stopwatch_component, &pawl_unlocked_component,       &pawl_weak_spot_component,
        &pawl_counter_component,   &pawl_teleporter_component,     &pawl_push_component,
        &pawl_hazard_component,    &pawl_liquid_component,         &pawl_swimmer_component,
        &pawl_wall_component,      &pawl_mover_controls_component, &pawl_breakable_component,
        &pawl_hidden_component,    &pawl_flight_component,
    };
    static const PawlEventType *const events[] = {
        &pawl_spawned_event,    &pawl_activated_event, &pawl_refused_event,  &pawl_started_event,
        &pawl_stopped_event,    &pawl_taken_event,     &pawl_reached_event,  &pawl_message_event,
        &pawl_jumped_event,     &pawl_landed_event,    &pawl_hurt_event,     &pawl_died_event,
        &pawl_teleported_event, &pawl_pushed_event,    &pawl_splashed_event, &pawl_surfaced_event,
        &pawl_broke_event,      &pawl_joined_event,    &pawl_left_event,     &pawl_respawned_event,
    };
    static const char *const actions[PAWL_ACTION_GAME] = {"forward", "back", "left", "right",
                                                          "sprint",  "jump", "use",  "crouch"};

    PawlKinds *kinds = pawl_kinds_create_empty(desc);
    for (size_t i = 0; i < PAWL_COUNT(components); i++) {
        pawl_kinds_add_component(kinds, components[i]);
    }
    for (size_t i = 0; i < PAWL_COUNT(events); i++) {
        pawl_kinds_add_event(kinds, events[i]);
    }
    for (size_t i = 0; i < PAWL_COUNT(actions); i++) {
        pawl_kinds_add_action(kinds, actions[i]);
    }
    return kinds;
}

void pawl_kinds_add_standard(PawlKinds *kinds)
{
    static const PawlKind *const standard[] = {
        &pawl_player_spawn_kind, &pawl_door_kind,    &pawl_lift_kind, &pawl_platform_kind,
        &pawl_button_kind,       &pawl_trigger_kind, &pawl_exit_kind, &pawl_key_kind,
    };
    /* A game written for version 1 may have its own kinds of these names. */
    static const PawlKind *const from_version_2[] = {
        &pawl_relay_kind,        &pawl_counter_kind, &pawl_marker_kind,    &pawl_teleporter_kind,
        &pawl_push_kind,         &pawl_hazard_kind,  &pawl_liquid_kind,    &pawl_wall_kind,
        &pawl_light_switch_kind, &pawl_train_kind,   &pawl_turntable_kind, &pawl_breakable_kind,
    };
    for (size_t i = 0; i < PAWL_COUNT(standard); i++) {
        pawl_kinds_add(kinds, standard[i]);
    }
    for (size_t i = 0; i < PAWL_COUNT(from_version_2); i++) {
        PawlKind kind = *from_version_2[i];
        kind.yields = true;
        pawl_kinds_add(kinds, &kind);
    }
}
