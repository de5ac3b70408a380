/* The kinds, components and functions that the files of the rules share. */
#ifndef SHOOTER_PARTS_H
#define SHOOTER_PARTS_H

#include <shooter/rules.h>

extern const PawlKind shooter_monster_kind, shooter_spawner_kind, shooter_pickup_kind,
    shooter_secret_kind, shooter_note_kind, shooter_barrel_kind, shooter_trap_kind;
extern const PawlComponent shooter_spawner_component, shooter_secret_component,
    shooter_barrel_component, shooter_trap_component, shooter_rally_component,
    shooter_absence_component, shooter_stopwatch_component, shooter_servant_component;

/* A player of a match. */
typedef struct ShooterContender {
    PawlEntity attacker;           /* the last other player to hurt it */
    uint32_t attacked_at, hurt_at; /* steps; the last hurt of the dead is their death */
    int32_t frags;
    uint32_t deaths;
} ShooterContender;

extern const PawlComponent shooter_contender_component;

void shooter_join_match(PawlSim *sim, PawlEntity player);
void shooter_leave_match(PawlSim *sim, PawlEntity player);
/* Removes what a deathmatch has no use for: monsters, exits and keys. */
void shooter_clear_arena(PawlSim *sim);
/* `match` is the entity that holds what belongs to no player. */
void shooter_step_match(PawlSim *sim, PawlEntity match);
/* Whether its attacks pass its partners by. */
bool shooter_spares_players(const PawlSim *sim, PawlEntity attacker);
/* Does nothing unless the entity is a player of a match that is still on. */
void shooter_award_frags(PawlSim *sim, PawlEntity player, int32_t frags);

/* Counts a step, unless nobody is seated. Returns the entity that has the stopwatch. */
PawlEntity shooter_run_stopwatch(PawlSim *sim);
float shooter_seconds_played(const PawlSim *sim);

void shooter_add_quake_classes(PawlKinds *kinds);

/* Reads Deep Barrow's roster, and `changes` unless that is NULL, into the registry. */
bool shooter_set_game_roster(PawlKinds *kinds, const char *changes, PawlIssues *issues);
/* The kind, with the names of the game's roster as the choices that editors offer. */
PawlKind shooter_offer_roster(PawlKinds *kinds, PawlKind kind);
/* Reports a name that the level's roster lacks. */
void shooter_check_species(PawlCheck *check, const char *path, const char *name);
/* Reports a `gives` that is neither the roster's nor among the kind's `user`. */
void shooter_check_gift(PawlCheck *check, const char *path, const char *name);

/* Puts an owned weapon in the player's hand. */
void shooter_switch_weapon(PawlSim *sim, PawlEntity player, ShooterInventory *inventory,
                           ShooterWeaponId weapon);

void shooter_step_inventories(PawlSim *sim);
void shooter_step_projectiles(PawlSim *sim);
void shooter_step_shocks(PawlSim *sim);
/* Those that bounce. It runs while movers' displacements are known. */
void shooter_step_grenades(PawlSim *sim);

bool shooter_launch(PawlSim *sim, PawlEntity owner, const ShooterAttack *attack, PawlVec3 origin,
                    PawlVec3 direction);
#define SHOOTER_PROJECTILE_RADIUS 0.12f
/* Lets it fall for one step. */
void shooter_pull_down(ShooterProjectile *projectile);
/* A blast with the projectile's figures, where it has hit. */
void shooter_explode(PawlSim *sim, const ShooterProjectile *projectile, const PawlHit *hit);
/* A PawlDamage's tag: 1 + the weapon in the attacker's hand, or 0. */
uint32_t shooter_weapon_tag(const PawlSim *sim, PawlEntity attacker);
/* Whether damage sets it off, as it does a barrel. */
bool shooter_is_weak_spot(const PawlSim *sim, PawlEntity entity);
/* Whether it takes damage, and is no weak spot. */
bool shooter_is_flesh(const PawlSim *sim, PawlEntity entity);
/* What the attacker's shots can meet. */
PawlFilter shooter_shot_filter(const PawlSim *sim, PawlEntity attacker);
/* Deals damage, as berserk and the difficulty change it, and then shoves the target by `shove`. */
void shooter_hit(PawlSim *sim, PawlEntity target, ShooterBlow blow, PawlDamage damage,
                 PawlVec3 shove);

/* Whether the visitor collects, and the pickup is there for it. */
bool shooter_may_take(const PawlSim *sim, PawlEntity pickup, PawlEntity player);
/* Reports the pickup as taken, fires it and puts it away. A game's own gift is SHOOTER_GIFT_COUNT.
 */
void shooter_take_pickup(PawlSim *sim, PawlEntity pickup, PawlEntity player, const char *what,
                         ShooterPickup gift);
/* Whether it is taken even by one who has no use for it, since the level needs it to fire. */
bool shooter_pickup_fires(const PawlSim *sim, PawlEntity pickup);

PawlShape shooter_species_body(const ShooterSpecies *species);
/* Records what killed a monster, for the way that it is drawn falling. */
void shooter_note_killing_blow(PawlSim *sim, PawlEntity entity, ShooterBlow blow, float damage);

typedef struct ShooterRing {
    PawlVec3 middle;
    float radius, yaw;
    bool needs_floor; /* a place is no good without a safe one */
} ShooterRing;

/* Adds a chasing monster at the first free place on the ring, from its yaw on and short of any
 * wall. Null if every place is taken. */
PawlEntity shooter_release_monster(PawlSim *sim, const ShooterRing *ring, ShooterSpeciesId species);
/* How many monsters the spawners have yet to release. */
uint32_t shooter_monsters_to_come(const PawlSim *sim);
void shooter_count_secrets(const PawlSim *sim, ShooterTally *tally);

#endif
