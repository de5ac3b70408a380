/* Depth pictures from the nearest lights, in one texture. Each is drawn again only when something
 * in it has moved. */
#ifndef PAWL_LIGHTING_SHADOW_ATLAS_H
#define PAWL_LIGHTING_SHADOW_ATLAS_H

#include "gpu/gpu.h"
#include "light.h"

/* The lower half holds two rows of six squares for lamps, eight high; the sun's is above them. */
enum {
    SHADOW_SLOTS = 16,
    LAMP_SHADOW_SIDE = 256,
    SUN_SHADOW_SIDE = 2048,
    SHADOW_WIDTH = 12 * LAMP_SHADOW_SIDE,
    SHADOW_HEIGHT = 2 * SUN_SHADOW_SIDE
};
#define LAMP_SHADOW_SPREAD 1.04f /* a little over a right angle, so that filtering stays inside */

typedef struct ShadowSlot {
    uint64_t key; /* of its light */
    bool taken;   /* in this frame */
    uint64_t drawn[6];
} ShadowSlot;

typedef struct Shadows {
    GLuint texture, framebuffer;
    ShadowSlot slots[SHADOW_SLOTS];
    Frustum sun;
    uint64_t sun_drawn;
    PawlMesh *box, *wedge;
} Shadows;

bool pawl_shadows_init(Shadows *shadows, PawlScene *scene, PawlError *error);
void pawl_shadows_free(Shadows *shadows);
/* Gives the frame's lights their `shadow_map`, and draws those that are out of date. */
void pawl_shadows_update(PawlScene *scene);

/* Whether a shader can light all of `bounds` with this light, shadows and all. */
bool pawl_shadows_cover(const Shadows *shadows, const Light *light, PawlBounds bounds);
/* In texels. */
PawlVec2 pawl_shadow_corner(int slot);

#endif
