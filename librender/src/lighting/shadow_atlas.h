/* The shadow maps of one view, in one depth texture. Views see different lamps and need the sun's
 * map in different places, so each has an atlas of its own, whose maps stay valid between frames.
 */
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
    uint64_t key;      /* of its light */
    bool taken;        /* in this frame */
    uint64_t drawn[6]; /* for each side of the cube, a hash of what it holds */
} ShadowSlot;

/* Recognises a view from one frame to the next by where it is drawn. */
typedef struct ViewKey {
    GLuint texture; /* 0: the window */
    PawlRect area;  /* in fractions of that */
} ViewKey;

typedef struct ShadowAtlas {
    GLuint texture, framebuffer; /* 0: not allocated */
    ShadowSlot slots[SHADOW_SLOTS];
    Frustum sun;
    uint64_t sun_drawn;
    ViewKey view;
    uint64_t last_used; /* as `views` was then; 0: never */
} ShadowAtlas;

enum { MAX_SHADOW_ATLASES = 6 };

typedef struct ShadowAtlases {
    ShadowAtlas items[MAX_SHADOW_ATLASES];
    size_t current;
    uint64_t views; /* drawn so far */
} ShadowAtlases;

/* Allocates the first. False if the device cannot draw into it. Free them after a failure too. */
bool pawl_shadow_atlases_init(ShadowAtlases *atlases, PawlError *error);
void pawl_shadow_atlases_free(ShadowAtlases *atlases);
/* Makes the view's atlas current. Views past the limit share one, and so redraw it each time. */
ShadowAtlas *pawl_shadow_atlases_choose(ShadowAtlases *atlases, ViewKey view);
/* Gives the nearest lamps a `shadow_map`. */
void pawl_shadows_assign_slots(ShadowAtlas *shadows, Lights *lights);

/* Whether a shader can light all of `bounds` with this light, shadows and all. */
bool pawl_shadows_cover(const ShadowAtlas *shadows, const Light *light, PawlBounds bounds);
/* In texels. */
PawlVec2 pawl_shadow_corner(int slot);

#endif
