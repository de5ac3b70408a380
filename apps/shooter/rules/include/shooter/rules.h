/* The shooter's rules, with no window:
 *
 *     PawlKinds *kinds = shooter_kinds_create(NULL);
 *     PawlLevel *level = pawl_level_load(path, kinds, &issues);
 *     PawlSim *sim = pawl_sim_create(&(PawlSimDesc){.level = level, .kinds = kinds}, &error); */
#ifndef SHOOTER_RULES_H
#define SHOOTER_RULES_H

#include <shooter/combat.h>
#include <shooter/inventory.h>
#include <shooter/match.h>
#include <shooter/monster.h>
#include <shooter/roster.h>

#include <pawl/game.h>

#define SHOOTER_GAME "shooter"

/* A weapon can also be selected with PawlInput.slot. */
enum {
    SHOOTER_ACTION_FIRE = PAWL_ACTION_GAME,
    SHOOTER_ACTION_NEXT_WEAPON,
    SHOOTER_ACTION_PREVIOUS_WEAPON
};

/* NULL if out of memory, which pawl_kinds_ready reports. */
PawlKinds *shooter_kinds_create(const PawlAllocator *allocator);
/* The same for a game with a roster of its own: the JSON text of changes to Deep Barrow's, or of
 * one that stands alone. NULL if it reports an error. Memory comes from the allocator of `issues`.
 */
PawlKinds *shooter_kinds_create_with(const char *roster, PawlIssues *issues);

typedef struct ShooterTally {
    uint32_t kills, monsters; /* `monsters` includes those that spawners have yet to release */
    uint32_t secrets_found, secrets;
    float seconds; /* until the level ended */
} ShooterTally;

ShooterTally shooter_tally(const PawlSim *sim);

/* A secret was entered for the first time. */
PAWL_DECLARE_EVENT(shooter_secret_event, PawlEvent);

/* The text of the note that the player is near and looking at, or NULL. */
const char *shooter_note_in_view(const PawlSim *sim, PawlEntity player);

#endif
