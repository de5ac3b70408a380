/* Lights as the renderer keeps them. shading.glsl has a copy of light_falloff. */
#ifndef PAWL_LIGHTING_LIGHT_H
#define PAWL_LIGHTING_LIGHT_H

#include <pawl/render/scene.h>

#include "scenery/occlusion.h"
#include "scenery/rays.h"

enum { MAX_DRAW_LIGHTS = 8, LOW_QUALITY_MESH_LIGHTS = 3, BOUNCE_POINTS = 6 };
enum { NO_SHADOW_MAP = -1, SUN_SHADOW_MAP = -2 };

typedef struct Light {
    PawlVec3 position, direction;
    PawlVec3 color;                /* times intensity */
    float range, inverse_range2;   /* both 0 if unlimited */
    float cone_scale, cone_offset; /* turn the cosine of the angle off its axis into 0 to 1 */
    bool directional, casts_shadow;
    uint64_t key; /* a hash of all but the colour, so that flickering needs no new bake */
    PawlBounds bounds;
    float distance; /* from the camera */
    int shadow_map; /* a slot, or one of the values above */

    /* The virtual point lights that stand for bounced light. */
    bool bounce_placed;
    PawlVec3 bounce_points[BOUNCE_POINTS];
} Light;

/* The lights of one view. */
typedef struct Lights {
    PAWL_ARRAY(Light) list;
    Bvh bvh;
    PAWL_ARRAY(uint64_t) culled; /* the keys of those that reach nothing in sight, sorted */
} Lights;

/* Those that one draw call lights with, in rising order. Compared as bytes. */
typedef struct LightSet {
    uint32_t count;
    uint32_t indices[MAX_DRAW_LIGHTS];
} LightSet;

#define LIGHT_SOFTNESS 0.2f /* 1 / the squared distance at which a point light has halved */

/* Returns false for a light that gives none. */
bool pawl_light_prepare(Light *light, const PawlSceneLight *source);
/* Drops those that reach nothing in sight, and puts the nearest first. */
bool pawl_lights_cull(Lights *lights, const Occlusion *occlusion, const PawlAllocator *allocator);
bool pawl_lights_was_culled(const Lights *lights, uint64_t key);

static inline float light_window(const Light *light, float distance2)
{
    float reach = distance2 * light->inverse_range2;
    float window = saturate(1 - reach * reach);
    return window * window;
}

/* The share of its colour that arrives at `point` if nothing is in the way, and from where. */
static inline float light_falloff(const Light *light, PawlVec3 point, PawlVec3 *towards)
{
    if (light->directional) {
        *towards = vscale(light->direction, -1);
        return 1;
    }
    PawlVec3 offset = vsub(light->position, point);
    float distance2 = vdot(offset, offset) + 1e-6f;
    *towards = vscale(offset, 1 / sqrtf(distance2));
    float cone =
        saturate(light->cone_offset - vdot(*towards, light->direction) * light->cone_scale);
    return light_window(light, distance2) * cone * cone / (1 + distance2 * LIGHT_SOFTNESS);
}

static inline bool light_reaches(const Light *light, PawlBounds bounds)
{
    return light->range == 0 || bounds_distance(bounds, light->position) < light->range;
}

/* Whether it is so far off and weak that it is not worth tracing: see pawl_light_approximate. */
static inline bool light_is_faint(const Light *light, PawlBounds bounds)
{
    float distance = light->directional ? 0 : bounds_distance(bounds, light->position);
    return distance > 25 && luminance(light->color) < 0.02f * distance * distance * LIGHT_SOFTNESS;
}

/* One colour for the whole box, in place of baking the light. A faint light that casts shadows
 * gives none, as something is nearly always in its way. A zero `normal` faces every way. */
PawlVec3 pawl_light_approximate(const Light *light, PawlBounds bounds, PawlVec3 normal);

/* Readies `occluders` for the next two calls, for points within `region`. */
void pawl_light_gather_occluders(Light *light, const Brushes *brushes, PawlBounds region,
                                 const Plane *floor, Occluders *occluders);
bool pawl_light_unoccluded(const Light *light, Occluders *occluders, PawlVec3 point);
/* The share of its colour that arrives as bounced light. A zero `normal` faces every way. */
float pawl_light_bounce(const Light *light, Occluders *occluders, PawlVec3 point, PawlVec3 normal);

/* Keeps the set in order. There must be room. */
void pawl_light_set_add(LightSet *set, uint32_t index);

#endif
