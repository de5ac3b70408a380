/* The kinds, components and functions that the files of the rules share. */
#ifndef SHOOTER_PARTS_H
#define SHOOTER_PARTS_H

#include <shooter/rules.h>

extern const PawlKind shooter_monster_kind, shooter_spawner_kind, shooter_pickup_kind,
    shooter_secret_kind, shooter_note_kind;
extern const PawlComponent shooter_spawner_component, shooter_secret_component;

void shooter_step_inventories(PawlSim *sim);
void shooter_step_projectiles(PawlSim *sim);

bool shooter_launch(PawlSim *sim, PawlEntity owner, const ShooterAttack *attack, PawlVec3 origin,
                    PawlVec3 direction);
/* Deals damage, doubled by berserk, and then shoves the target by `shove`. */
void shooter_hit(PawlSim *sim, PawlEntity target, PawlDamage damage, PawlVec3 shove);
/* Whether the world leaves a clear line from a point to the middle of a collider. */
bool shooter_is_exposed(const PawlSim *sim, PawlVec3 from, PawlCollider collider);

PawlShape shooter_species_body(ShooterSpeciesId species);
/* How many monsters the spawners have yet to release. */
uint32_t shooter_monsters_to_come(const PawlSim *sim);
void shooter_count_secrets(const PawlSim *sim, ShooterTally *tally);

#endif
