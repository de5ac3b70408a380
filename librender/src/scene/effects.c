#include <pawl/core/random.h>
#include <pawl/render/effects.h>

#include "scene_internal.h"
#include "vector.h"

enum { MAX_FLASHES = 16 };

/* Zeroed, it is over. */
typedef struct Life {
    float age, seconds;
} Life;

typedef struct Particle {
    Life life;
    PawlSpray spray; /* with its own position and sizes */
    PawlVec3 velocity;
    float angle;
} Particle;

typedef struct Stain {
    Life life;
    PawlDecal decal;
} Stain;

typedef struct Flash {
    Life life;
    PawlSceneLight light;
} Flash;

/* Each kind is a ring, so the next place is always the oldest. */
struct PawlEffects {
    const PawlAllocator *allocator;
    PawlRandom random;
    Particle *particles;
    Stain *stains;
    Flash flashes[MAX_FLASHES];
    uint32_t particle_count, stain_count;
    uint64_t particles_made, stains_made, flashes_made;
};

PawlEffects *pawl_effects_create(const PawlEffectsDesc *desc, PawlError *error)
{
    PawlEffects *effects = pawl_alloc(desc->allocator, 1, sizeof *effects);
    if (effects) {
        effects->allocator = desc->allocator;
        effects->particle_count = desc->max_particles ? desc->max_particles : 2048;
        effects->stain_count = desc->max_decals ? desc->max_decals : 128;
        effects->particles = pawl_alloc(desc->allocator, effects->particle_count, sizeof(Particle));
        effects->stains = pawl_alloc(desc->allocator, effects->stain_count, sizeof(Stain));
    }
    if (!effects || !effects->particles || !effects->stains) {
        pawl_effects_destroy(effects);
        pawl_fail_memory(error);
        return NULL;
    }
    return effects;
}

void pawl_effects_destroy(PawlEffects *effects)
{
    if (effects) {
        pawl_free(effects->allocator, effects->particles);
        pawl_free(effects->allocator, effects->stains);
        pawl_free(effects->allocator, effects);
    }
}

static bool alive(Life life)
{
    return life.age < life.seconds;
}

static void age_all(PawlEffects *effects, float seconds)
{
    for (uint32_t i = 0; i < effects->particle_count; i++) {
        effects->particles[i].life.age += seconds;
    }
    for (uint32_t i = 0; i < effects->stain_count; i++) {
        effects->stains[i].life.age += seconds;
    }
    for (uint32_t i = 0; i < MAX_FLASHES; i++) {
        effects->flashes[i].life.age += seconds;
    }
}

void pawl_effects_clear(PawlEffects *effects)
{
    age_all(effects, INFINITY);
}

static float varied(PawlEffects *effects, float value)
{
    return value * pawl_random_between(&effects->random, 2 / 3.0f, 4 / 3.0f);
}

static float any_angle(PawlEffects *effects)
{
    return pawl_random_between(&effects->random, -PAWL_PI, PAWL_PI);
}

/* Evenly within `spread` of `direction`, or of every way if that is zero. */
static PawlVec3 any_way(PawlEffects *effects, PawlVec3 direction, float spread)
{
    float along = pawl_random_between(&effects->random, vzero(direction) ? -1 : cosf(spread), 1);
    PawlTransform frame =
        pawl_transform_roll(pawl_transform_facing(vall(0), direction), any_angle(effects));
    return pawl_transform_vector(frame, pawl_vec3(sqrtf(saturate(1 - along * along)), 0, -along));
}

void pawl_effects_spray(PawlEffects *effects, const PawlSpray *spray)
{
    uint32_t count = spray->count ? spray->count : 1;
    for (uint32_t i = 0; i < count && i < effects->particle_count; i++) {
        Particle particle = {{0, varied(effects, or_default(spray->seconds, 0.5f))}, *spray};
        PawlVec3 way = any_way(effects, spray->direction, spray->spread);
        particle.velocity = vscale(way, varied(effects, spray->speed));
        particle.angle = spray->mark == PAWL_MARK_FLAME ? 0 : any_angle(effects);
        float scale = varied(effects, 1);
        float size = or_default(spray->size, 0.1f);
        particle.spray.size = scale * size;
        particle.spray.end_size = scale * or_default(spray->end_size, size);
        particle.spray.end_color = vzero(spray->end_color) ? spray->color : spray->end_color;
        way = any_way(effects, vall(0), 0);
        particle.spray.position =
            valong(spray->position, way, spray->radius * pawl_random_unit(&effects->random));
        effects->particles[effects->particles_made++ % effects->particle_count] = particle;
    }
}

void pawl_effects_decal(PawlEffects *effects, const PawlDecal *decal, float seconds)
{
    Stain *stain = &effects->stains[effects->stains_made++ % effects->stain_count];
    *stain = (Stain){{0, seconds}, *decal};
    stain->decal.angle = any_angle(effects);
}

void pawl_effects_flash(PawlEffects *effects, const PawlSceneLight *light, float seconds)
{
    effects->flashes[effects->flashes_made++ % MAX_FLASHES] = (Flash){{0, seconds}, *light};
}

void pawl_effects_advance(PawlEffects *effects, float seconds)
{
    if (!(seconds > 0)) {
        return;
    }
    age_all(effects, seconds);
    for (uint32_t i = 0; i < effects->particle_count; i++) {
        Particle *particle = &effects->particles[i];
        if (alive(particle->life)) {
            PawlVec3 before = particle->velocity;
            particle->velocity = vscale(before, expf(-particle->spray.drag * seconds));
            particle->velocity.y -= particle->spray.gravity * seconds;
            particle->spray.position =
                valong(particle->spray.position, vadd(before, particle->velocity), seconds / 2);
        }
    }
}

static void draw_particle(PawlScene *scene, const Particle *particle)
{
    const PawlSpray *spray = &particle->spray;
    float progress = particle->life.age / particle->life.seconds;
    float distance = glms_vec3_distance(spray->position, scene->camera.position);
    float opacity = or_default(spray->opacity, 1) * (1 - progress * progress) *
                    smooth_step(0.4f, 1.2f, distance);
    PawlBillboard billboard = {spray->position, pawl_lerp(spray->size, spray->end_size, progress),
                               particle->angle, vmix(spray->color, spray->end_color, progress),
                               1 - opacity,     spray->mark,
                               spray->glowing};
    float trail = pawl_min(spray->streak, particle->life.age);
    pawl_scene_draw_streak(scene, &billboard, valong(spray->position, particle->velocity, -trail));
}

void pawl_scene_draw_effects(PawlScene *scene, const PawlEffects *effects)
{
    for (uint32_t i = 0; i < effects->particle_count; i++) {
        if (alive(effects->particles[i].life)) {
            draw_particle(scene, &effects->particles[i]);
        }
    }
    for (uint32_t i = 0; i < effects->stain_count; i++) {
        Stain stain = effects->stains[i];
        if (alive(stain.life)) {
            float ending = smooth_step(0.8f, 1, stain.life.age / stain.life.seconds);
            stain.decal.fade = pawl_lerp(stain.decal.fade, 1, ending);
            pawl_scene_draw_decal(scene, &stain.decal);
        }
    }
    for (uint32_t i = 0; i < MAX_FLASHES; i++) {
        Flash flash = effects->flashes[i];
        if (alive(flash.life)) {
            float left = 1 - flash.life.age / flash.life.seconds;
            flash.light.intensity *= left * left;
            pawl_scene_add_light(scene, &flash.light);
        }
    }
}

uint32_t pawl_effects_particle_count(const PawlEffects *effects)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < effects->particle_count; i++) {
        count += alive(effects->particles[i].life);
    }
    return count;
}
