#include <pawl/render/particles.h>

#include <pawl/core/random.h>

#include <math.h>
#include <string.h>

typedef struct Particle {
    PawlSprite sprite;
    PawlVec2 velocity;
    float gravity, drag, size, growth, spin;
    float age, life;
} Particle;

struct PawlParticles {
    const PawlAllocator *allocator;
    PawlRandom random;
    uint32_t count, capacity;
    Particle items[]; /* those of one texture are neighbours */
};

PawlParticles *pawl_particles_create(uint32_t capacity, const PawlAllocator *allocator,
                                     PawlError *error)
{
    PawlParticles *particles =
        pawl_alloc(allocator, 1, sizeof *particles + (size_t)capacity * sizeof(Particle));
    if (!particles) {
        pawl_fail_memory(error);
        return NULL;
    }
    particles->allocator = allocator;
    particles->capacity = capacity;
    return particles;
}

void pawl_particles_destroy(PawlParticles *particles)
{
    if (particles) {
        pawl_free(particles->allocator, particles);
    }
}

static Particle launch(const PawlBurst *burst, PawlRandom *random)
{
    Particle particle = {
        .sprite = {.texture = burst->texture, .tint = burst->color, .additive = burst->additive},
        .gravity = burst->gravity,
        .drag = burst->drag,
        .growth = burst->growth,
    };
    float heading = pawl_random_between(random, 0, 2 * PAWL_PI);
    float speed = burst->speed * pawl_random_between(random, 0.5f, 1);
    particle.velocity =
        glms_vec2_add(burst->velocity, pawl_vec2(cosf(heading) * speed, sinf(heading) * speed));
    for (int axis = 0; axis < 2; axis++) {
        particle.sprite.centre.raw[axis] =
            burst->position.raw[axis] +
            burst->scatter.raw[axis] * pawl_random_between(random, -1, 1);
    }
    particle.sprite.angle = burst->spin != 0 ? heading : 0;
    particle.spin = burst->spin * pawl_random_between(random, -1, 1);
    particle.size = burst->size * pawl_random_between(random, 2.0f / 3, 1);
    particle.life = burst->life * pawl_random_between(random, 2.0f / 3, 1);
    return particle;
}

void pawl_particles_burst(PawlParticles *particles, const PawlBurst *burst)
{
    uint32_t room = particles->capacity - particles->count;
    uint32_t count = burst->count < room ? burst->count : room;
    uint32_t place = particles->count;
    while (place > 0 && particles->items[place - 1].sprite.texture.id != burst->texture.id) {
        place--;
    }
    place = place ? place : particles->count;
    memmove(&particles->items[place + count], &particles->items[place],
            (particles->count - place) * sizeof(Particle));
    for (uint32_t i = 0; i < count; i++) {
        particles->items[place + i] = launch(burst, &particles->random);
    }
    particles->count += count;
}

void pawl_particles_update(PawlParticles *particles, float seconds)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < particles->count; i++) {
        Particle particle = particles->items[i];
        particle.age += seconds;
        if (particle.age >= particle.life) {
            continue;
        }
        particle.velocity.y += particle.gravity * seconds;
        particle.velocity = glms_vec2_scale(particle.velocity, expf(-particle.drag * seconds));
        particle.sprite.centre =
            glms_vec2_add(particle.sprite.centre, glms_vec2_scale(particle.velocity, seconds));
        particle.sprite.angle += particle.spin * seconds;
        particles->items[kept++] = particle;
    }
    particles->count = kept;
}

void pawl_particles_draw(const PawlParticles *particles, PawlCanvas *canvas)
{
    for (uint32_t i = 0; i < particles->count; i++) {
        const Particle *particle = &particles->items[i];
        float spent = particle->life > 0 ? particle->age / particle->life : 1;
        float size = particle->size * pawl_lerp(1, particle->growth, spent);
        PawlSprite sprite = particle->sprite;
        sprite.size = pawl_vec2(size, size);
        sprite.fade = spent * spent * spent;
        pawl_draw_sprite(canvas, &sprite);
    }
}

void pawl_particles_clear(PawlParticles *particles)
{
    particles->count = 0;
}

uint32_t pawl_particles_count(const PawlParticles *particles)
{
    return particles->count;
}
