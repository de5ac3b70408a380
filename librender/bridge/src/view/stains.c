/* Marks that last. They are kept in the order of their steps, so the oldest is at one end of a ring
 * and what a rewind undoes is at the other. The scene cuts each to the surfaces under it. */
#include "view_internal.h"

#include <pawl/core/random.h>
#include <pawl/physics/query.h>

enum { MOST_LAYERS = 3 }; /* on one spot: more would add nothing but cost */

static const float spot_radius = 0.25f;       /* of a stain's size */
static const float least_angle_seen = 0.004f; /* radians: about two pixels */

static Stain *stain_at(const Stains *stains, uint32_t age_rank)
{
    return &stains->ring[(stains->oldest + age_rank) % PAWL_MAX_STAINS];
}

static bool is_spot_full(const Stains *stains, const PawlDecal *decal)
{
    uint32_t layers = 0;
    for (uint32_t i = 0; i < stains->count; i++) {
        const PawlDecal *other = &stain_at(stains, i)->decal;
        layers += other->mark == decal->mark && other->size > decal->size / 2 &&
                  glms_vec3_distance(other->position, decal->position) < spot_radius * decal->size;
    }
    return layers >= MOST_LAYERS;
}

static bool find_surface(const PawlSim *sim, const PawlStain *stain, PawlHit *hit)
{
    const PawlFilter filter = {.mask = PAWL_LAYER_WORLD, .is_shot = true};
    return pawl_physics_ray(pawl_sim_physics(sim), stain->from, stain->way, &filter, hit) &&
           pawl_entity_of(sim, hit->collider).generation == 0;
}

bool pawl_level_view_stain(PawlLevelView *view, const PawlStain *stain)
{
    Stains *stains = &view->stains;
    PawlHit hit;
    if (!(stain->size > 0) || !find_surface(view->desc.sim, stain, &hit)) {
        return false;
    }
    const PawlDecal decal = {.position = hit.position,
                             .normal = hit.normal,
                             .size = stain->size,
                             .angle = pawl_random_between(&stains->random, -PAWL_PI, PAWL_PI),
                             .color = stain->color,
                             .fade = stain->fade,
                             .mark = stain->mark};
    if (!stains->ring) {
        stains->ring = pawl_alloc(view->allocator, PAWL_MAX_STAINS, sizeof *stains->ring);
    }
    if (!stains->ring || is_spot_full(stains, &decal)) {
        return false;
    }
    if (stains->count == PAWL_MAX_STAINS) {
        stains->oldest = (stains->oldest + 1) % PAWL_MAX_STAINS;
        stains->count--;
    }
    *stain_at(stains, stains->count++) =
        (Stain){.decal = decal, .step = pawl_sim_steps(view->desc.sim), .seconds = stain->seconds};
    return true;
}

uint32_t pawl_level_view_stain_count(const PawlLevelView *view)
{
    return view->stains.count;
}

void pawl_stains_undo_after(Stains *stains, uint32_t step)
{
    while (stains->count > 0 && stain_at(stains, stains->count - 1)->step > step) {
        stains->count--;
    }
}

void pawl_level_view_draw_stains(const PawlLevelView *view, PawlVec3 eye, float fraction)
{
    const uint32_t now = pawl_sim_steps(view->desc.sim);
    for (uint32_t i = 0; i < view->stains.count; i++) {
        const Stain *stain = stain_at(&view->stains, i);
        PawlDecal decal = stain->decal;
        float age = ((float)(now - stain->step) + fraction) * PAWL_STEP_SECONDS;
        if (age < stain->seconds) {
            decal.size *= sqrtf(age / stain->seconds);
        }
        if (decal.size > least_angle_seen * glms_vec3_distance(decal.position, eye)) {
            pawl_scene_draw_decal(view->desc.scene, &decal);
        }
    }
}
