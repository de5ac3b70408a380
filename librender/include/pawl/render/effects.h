/* Particles, beams, decals and flashes of light: each is started once, then moves and fades.
 * They are only drawn, so they are no part of a game's state. */
#ifndef PAWL_RENDER_EFFECTS_H
#define PAWL_RENDER_EFFECTS_H

#include <pawl/render/scene.h>

PAWL_BEGIN_DECLS

typedef struct PawlEffects PawlEffects;

/* When one kind is full, a new one replaces the oldest. */
typedef struct PawlEffectsDesc {
    uint32_t max_particles; /* 0: 2048 */
    uint32_t max_decals;    /* 0: 128 */
    const PawlAllocator *allocator;
} PawlEffectsDesc;

/* Each particle's speed, size and life vary by up to a third. It fades as it ages, and
 * within 1.2 m of the camera. */
typedef struct PawlSpray {
    PawlVec3 position;
    PawlVec3 direction; /* zero: every way */
    float spread;       /* radians about `direction` */
    float radius;       /* they start up to this far from `position` */
    uint32_t count;     /* 0: 1 */
    float speed;
    float gravity;        /* metres a second squared, downward; negative rises */
    float drag;           /* the rate at which speed is lost, per second */
    float seconds;        /* 0: 0.5 */
    float size, end_size; /* metres across; 0: 0.1, and 0: as `size` */
    PawlVec3 color;
    PawlVec3 end_color; /* zero: as `color` */
    float opacity;      /* 0: 1 */
    PawlMark mark;
    bool glowing; /* as in PawlBillboard */
    float streak; /* seconds of its path that each particle is drawn along: sparks */
} PawlSpray;

PawlEffects *pawl_effects_create(const PawlEffectsDesc *desc, PawlError *error);
void pawl_effects_destroy(PawlEffects *effects);
void pawl_effects_clear(PawlEffects *effects);

void pawl_effects_spray(PawlEffects *effects, const PawlSpray *spray);
/* A streak from the billboard to `end`, which thins and fades over `seconds`: a ray, a tracer. */
void pawl_effects_beam(PawlEffects *effects, const PawlBillboard *billboard, PawlVec3 end,
                       float seconds);
/* Turns it at random, and fades it at the end of `seconds`. */
void pawl_effects_decal(PawlEffects *effects, const PawlDecal *decal, float seconds);
/* A light that dies away. */
void pawl_effects_flash(PawlEffects *effects, const PawlSceneLight *light, float seconds);

void pawl_effects_advance(PawlEffects *effects, float seconds);
void pawl_scene_draw_effects(PawlScene *scene, const PawlEffects *effects);
uint32_t pawl_effects_particle_count(const PawlEffects *effects);

PAWL_END_DECLS

#endif
