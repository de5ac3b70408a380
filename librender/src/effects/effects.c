#include <pawl/core/random.h>
#include <pawl/render/effects.h>

#include "geometry/vector.h"
#include "scene/scene_internal.h"

enum { MAX_FLASHES = 16, MAX_BEAMS = 64 };

/* Zeroed, it has expired. */
typedef struct Life {
    float age, seconds;
} Life;

typedef struct Particle {
    Life life;
    PawlSpray spray; /* with its own position and sizes */
    PawlVec3 velocity;
    float angle;
} Particle;

typedef struct TimedDecal {
    Life life;
    PawlDecal decal;
} TimedDecal;

typedef struct Beam {
    Life life;
    PawlBillboard billboard;
    PawlVec3 end;
} Beam;

typedef struct Flash {
    Life life;
    PawlSceneLight light;
} Flash;

/* Each array is a ring buffer, so a new item replaces the oldest. */
struct PawlEffects {
    const PawlAllocator *allocator;
    PawlRandom random;
    Particle *particles;
    TimedDecal *decals;
    Beam beams[MAX_BEAMS];
    Flash flashes[MAX_FLASHES];
    uint32_t particle_count, decal_count;
    uint64_t particles_made, decals_made, beams_made, flashes_made;
};

PawlEffects *pawl_effects_create(const PawlEffectsDesc *desc, PawlError *error)
{
    PawlEffects *effects = pawl_alloc(desc->allocator, 1, sizeof *effects);
    if (effects) {
        effects->allocator = desc->allocator;
        effects->particle_count = desc->max_particles ? desc->max_particles : 2048;
        effects->decal_count = desc->max_decals ? desc->max_decals : 128;
        effects->particles = pawl_alloc(desc->allocator, effects->particle_count, sizeof(Particle));
        effects->decals = pawl_alloc(desc->allocator, effects->decal_count, sizeof(TimedDecal));
    }
    if (!effects || !effects->particles || !effects->decals) {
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
        pawl_free(effects->allocator, effects->decals);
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
    for (uint32_t i = 0; i < effects->decal_count; i++) {
        effects->decals[i].life.age += seconds;
    }
    for (uint32_t i = 0; i < MAX_BEAMS; i++) {
        effects->beams[i].life.age += seconds;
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

static float random_angle(PawlEffects *effects)
{
    return pawl_random_between(&effects->random, -PAWL_PI, PAWL_PI);
}

/* Evenly within `spread` of `direction`, or of every way if that is zero. */
static PawlVec3 random_direction(PawlEffects *effects, PawlVec3 direction, float spread)
{
    float along = pawl_random_between(&effects->random, vzero(direction) ? -1 : cosf(spread), 1);
    PawlTransform frame =
        pawl_transform_roll(pawl_transform_facing(vall(0), direction), random_angle(effects));
    return pawl_transform_vector(frame, pawl_vec3(sqrtf(saturate(1 - along * along)), 0, -along));
}

void pawl_effects_spray(PawlEffects *effects, const PawlSpray *spray)
{
    uint32_t count = spray->count ? spray->count : 1;
    for (uint32_t i = 0; i < count && i < effects->particle_count; i++) {
        Particle particle = {{0, varied(effects, or_default(spray->seconds, 0.5f))}, *spray};
        PawlVec3 way = random_direction(effects, spray->direction, spray->spread);
        particle.velocity = vscale(way, varied(effects, spray->speed));
        particle.angle = spray->mark == PAWL_MARK_FLAME ? 0 : random_angle(effects);
        float scale = varied(effects, 1);
        float size = or_default(spray->size, 0.1f);
        particle.spray.size = scale * size;
        particle.spray.end_size = scale * or_default(spray->end_size, size);
        particle.spray.end_color = vzero(spray->end_color) ? spray->color : spray->end_color;
        way = random_direction(effects, vall(0), 0);
        particle.spray.position =
            valong(spray->position, way, spray->radius * pawl_random_unit(&effects->random));
        effects->particles[effects->particles_made++ % effects->particle_count] = particle;
    }
}

void pawl_effects_beam(PawlEffects *effects, const PawlBillboard *billboard, PawlVec3 end,
                       float seconds)
{
    effects->beams[effects->beams_made++ % MAX_BEAMS] =
        (Beam){.life.seconds = seconds, .billboard = *billboard, .end = end};
}

void pawl_effects_decal(PawlEffects *effects, const PawlDecal *decal, float seconds)
{
    TimedDecal *timed = &effects->decals[effects->decals_made++ % effects->decal_count];
    *timed = (TimedDecal){{0, seconds}, *decal};
    timed->decal.angle = random_angle(effects);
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

static void draw_beam(PawlScene *scene, const Beam *beam)
{
    float progress = beam->life.age / beam->life.seconds;
    PawlBillboard billboard = beam->billboard;
    billboard.size *= 1 - progress / 2;
    billboard.fade = pawl_lerp(billboard.fade, 1, progress);
    pawl_scene_draw_streak(scene, &billboard, beam->end);
}

void pawl_scene_draw_effects(PawlScene *scene, const PawlEffects *effects)
{
    for (uint32_t i = 0; i < effects->particle_count; i++) {
        if (alive(effects->particles[i].life)) {
            draw_particle(scene, &effects->particles[i]);
        }
    }
    for (uint32_t i = 0; i < MAX_BEAMS; i++) {
        if (alive(effects->beams[i].life)) {
            draw_beam(scene, &effects->beams[i]);
        }
    }
    for (uint32_t i = 0; i < effects->decal_count; i++) {
        TimedDecal timed = effects->decals[i];
        if (alive(timed.life)) {
            float ending = smooth_step(0.8f, 1, timed.life.age / timed.life.seconds);
            timed.decal.fade = pawl_lerp(timed.decal.fade, 1, ending);
            pawl_scene_draw_decal(scene, &timed.decal);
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
