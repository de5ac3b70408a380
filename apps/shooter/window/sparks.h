/* The shooter's particles, beams and flashes. A zero normal means in mid-air. */
#ifndef SHOOTER_SPARKS_H
#define SHOOTER_SPARKS_H

#include <pawl/render.h>

/* Rays */
void spark_muzzle_light(PawlEffects *effects, PawlVec3 at);
/* With the light. */
void spark_muzzle_flash(PawlEffects *effects, PawlVec3 at);
void spark_tracer(PawlEffects *effects, PawlVec3 from, PawlVec3 to);
void spark_beam(PawlEffects *effects, PawlVec3 from, PawlVec3 to, PawlVec3 color);
void spark_ricochet(PawlEffects *effects, PawlVec3 at, PawlVec3 normal);

/* Projectiles. The first three are for each step of a flight. */
void spark_smoke_trail(PawlEffects *effects, PawlVec3 at);
void spark_glowing_trail(PawlEffects *effects, PawlVec3 at, PawlVec3 color, float size);
void spark_fuse(PawlEffects *effects, PawlVec3 at, float seconds_left);
void spark_explosion(PawlEffects *effects, PawlVec3 at, PawlVec3 normal, float radius);
/* Of something that splashes or shatters. */
void spark_burst(PawlEffects *effects, PawlVec3 at, PawlVec3 normal, float radius, PawlVec3 color);

/* Bodies */
void spark_blood(PawlEffects *effects, PawlVec3 at, PawlVec3 normal, uint32_t drops);
void spark_gore(PawlEffects *effects, PawlVec3 at, float height);
void spark_burning(PawlEffects *effects, PawlVec3 at, float radius);
void spark_dust(PawlEffects *effects, PawlVec3 feet, float radius);
void spark_slam(PawlEffects *effects, PawlVec3 feet);
/* For each step in which a boss rages or dies, at `angle` round it. */
void spark_spirit(PawlEffects *effects, PawlVec3 feet, float radius, float height, float angle);
void spark_spirit_burst(PawlEffects *effects, PawlVec3 at, float size);

/* The world. A body's splash has a `size` of about 1. */
void spark_splash(PawlEffects *effects, PawlVec3 surface, float size);
void spark_molten_splash(PawlEffects *effects, PawlVec3 surface, float size);
void spark_rubble(PawlEffects *effects, PawlVec3 at, PawlVec3 size, float speed);
/* Where something has been taken. */
void spark_glitter(PawlEffects *effects, PawlVec3 at, float radius);
/* Where a body has appeared. */
void spark_arrival(PawlEffects *effects, PawlVec3 at);
/* From a monster to one that it calls up. */
void spark_tether(PawlEffects *effects, PawlVec3 from, PawlVec3 to);

/* Tells are drawn afresh in each frame, as `progress` runs from 0 to 1. */
void draw_glint(PawlScene *scene, PawlVec3 at, PawlVec3 color, float size, float progress);
void draw_gathering_light(PawlScene *scene, PawlVec3 at, PawlVec3 color, float size,
                          float progress);
void draw_gathering_shock(PawlScene *scene, PawlVec3 feet, float radius, float progress);
void draw_summoning(PawlScene *scene, PawlVec3 feet, float radius, float progress);

#endif
