/* Sprites on a canvas that fly, spin, shrink and fade by themselves. */
#ifndef PAWL_RENDER_PARTICLES_H
#define PAWL_RENDER_PARTICLES_H

#include <pawl/render/canvas.h>

PAWL_BEGIN_DECLS

typedef struct PawlParticles PawlParticles;

/* Lengths are in whatever space the particles are drawn in. Each particle takes from half to all of
 * `speed`, and from two thirds to all of `size` and `life`. */
typedef struct PawlBurst {
    PawlTexture texture;
    PawlColor color; /* all zero: white */
    bool additive;
    uint32_t count;
    PawlVec2 position;
    PawlVec2 scatter;  /* how far from it each may start, along each axis */
    PawlVec2 velocity; /* shared by all */
    float speed;       /* in a random direction, on top of that */
    float gravity;     /* downwards */
    float drag;        /* the rate at which speed is lost, per second */
    float size;
    float growth; /* size at the end, as a multiple */
    float spin;   /* the most, in radians a second */
    float life;   /* seconds */
} PawlBurst;

/* When full, new particles are dropped. */
PawlParticles *pawl_particles_create(uint32_t capacity, const PawlAllocator *allocator,
                                     PawlError *error);
void pawl_particles_destroy(PawlParticles *particles);

void pawl_particles_burst(PawlParticles *particles, const PawlBurst *burst);
void pawl_particles_update(PawlParticles *particles, float seconds);
/* Those that share a texture are drawn together. */
void pawl_particles_draw(const PawlParticles *particles, PawlCanvas *canvas);
void pawl_particles_clear(PawlParticles *particles);
uint32_t pawl_particles_count(const PawlParticles *particles);

PAWL_END_DECLS

#endif
