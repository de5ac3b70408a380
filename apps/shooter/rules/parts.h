/* The kinds, components and functions that the files of the rules share. */
#ifndef SHOOTER_PARTS_H
#define SHOOTER_PARTS_H

#include <shooter/rules.h>

extern const PawlKind shooter_monster_kind, shooter_spawner_kind, shooter_pickup_kind,
    shooter_secret_kind, shooter_note_kind, shooter_barrel_kind, shooter_trap_kind;
extern const PawlComponent shooter_spawner_component, shooter_secret_component,
    shooter_barrel_component, shooter_trap_component;

void shooter_add_quake_classes(PawlKinds *kinds);

void shooter_step_inventories(PawlSim *sim);
void shooter_step_projectiles(PawlSim *sim);

bool shooter_launch(PawlSim *sim, PawlEntity owner, const ShooterAttack *attack, PawlVec3 origin,
                    PawlVec3 direction);
uint32_t shooter_projectiles_flying(const PawlSim *sim);
/* A blast with the projectile's figures, where it has hit. */
void shooter_explode(PawlSim *sim, const ShooterProjectile *projectile, const PawlHit *hit);
/* Whether damage sets it off, as it does a barrel. */
bool shooter_is_weak_spot(const PawlSim *sim, PawlEntity entity);
/* Deals damage, doubled by berserk, and then shoves the target by `shove`. */
void shooter_hit(PawlSim *sim, PawlEntity target, PawlDamage damage, PawlVec3 shove);

/* Reports the pickup as taken, fires it and destroys it. */
void shooter_take_pickup(PawlSim *sim, PawlEntity pickup, PawlEntity player, const char *what,
                         float amount);
/* Whether it is taken even by one who has no use for it, since the level needs it to fire. */
bool shooter_pickup_fires(const PawlSim *sim, PawlEntity pickup);

PawlShape shooter_species_body(ShooterSpeciesId species);
/* How many monsters the spawners have yet to release. */
uint32_t shooter_monsters_to_come(const PawlSim *sim);
void shooter_count_secrets(const PawlSim *sim, ShooterTally *tally);

#endif
