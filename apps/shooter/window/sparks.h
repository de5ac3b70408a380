/* The shooter's particles, decals and flashes. A zero normal means in mid-air. */
#ifndef SHOOTER_SPARKS_H
#define SHOOTER_SPARKS_H

#include <pawl/render.h>

void spark_muzzle_light(PawlEffects *effects, PawlVec3 at);
/* `scar` leaves a mark, which only suits a surface that never moves. */
void spark_ricochet(PawlEffects *effects, PawlVec3 at, PawlVec3 normal, bool scar);
void spark_blood(PawlEffects *effects, PawlVec3 at, PawlVec3 normal, uint32_t drops);
void spark_pool_of_blood(PawlEffects *effects, PawlVec3 feet, float size);
void spark_trail(PawlEffects *effects, PawlVec3 at, bool spit);
void spark_blast(PawlEffects *effects, PawlVec3 at, PawlVec3 normal, float radius, bool spit);
void spark_rubble(PawlEffects *effects, PawlVec3 at, PawlVec3 size);
/* Where something has appeared or been taken. */
void spark_glitter(PawlEffects *effects, PawlVec3 at, PawlVec3 color, float radius);

#endif
