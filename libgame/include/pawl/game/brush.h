/* A level's geometry. A brush is a box, cut by a ramp's slope and by planes, and turned by a yaw.
 * Whatever its fields, one call gives it as a convex solid:
 *
 *     PawlBrushSolid solid;
 *     if (pawl_brush_solid(brush, &solid)) { ...solid.convex, solid.faces[side]... } */
#ifndef PAWL_GAME_BRUSH_H
#define PAWL_GAME_BRUSH_H

#include <pawl/core/convex.h>

PAWL_BEGIN_DECLS

/* The direction in which a wedge rises: from the box's bottom at the low end to its top. */
typedef enum PawlRamp {
    PAWL_RAMP_NONE,
    PAWL_RAMP_POS_X,
    PAWL_RAMP_NEG_X,
    PAWL_RAMP_POS_Z,
    PAWL_RAMP_NEG_Z
} PawlRamp;

/* Lays an image on a face. The texel at a point p of the level is dot(u, p) + u_offset across, and
 * likewise with v down from the top. All zero: the material's own `repeats_per_metre` does it. */
typedef struct PawlProjection {
    PawlVec3 u, v;
    float u_offset, v_offset;
} PawlProjection;

typedef struct PawlBrushFace {
    uint32_t material; /* index into the level's materials */
    PawlProjection projection;
} PawlBrushFace;

typedef struct PawlBrush {
    PawlVec3 at;   /* centre */
    PawlVec3 size; /* full extents */
    PawlRamp ramp;
    uint32_t material;   /* index into the level's materials */
    uint32_t layer;      /* bit value */
    const char *surface; /* a label for the game: grip, sound */
    uint32_t source;     /* 1 + its index in the file it was read from; 0 if new */
    bool solid;
    bool casts_shadow;
    bool unseen;       /* it is not drawn, and casts no shadow */
    bool passes_shots; /* if solid, it stops bodies but not shots or sight */
    float yaw;         /* turns it left about `at`, with its planes and its images */
    uint32_t line;     /* where it starts in the level's text, from 1; 0 if new */
    uint32_t plane_count;
    const PawlPlane *planes; /* measured from `at`, before the yaw */
    /* One for each side as convex.h numbers them, PAWL_BOX_SIDES + plane_count in all, before the
     * yaw. NULL: every side has `material`, as a ramp's slope always does. */
    const PawlBrushFace *faces;
} PawlBrush;

/* It takes about 13 kB, and `convex` points into it, so do not copy it. */
typedef struct PawlBrushSolid {
    PawlConvex convex;
    PawlBrushFace faces[PAWL_MAX_CONVEX_SIDES]; /* by side of `convex` */
    PawlPlane planes[PAWL_MAX_CONVEX_PLANES];
} PawlBrushSolid;

/* False if it has no volume, or too many planes. A box takes nanoseconds and a brush with planes
 * microseconds, so keep what is needed often. */
bool pawl_brush_solid(const PawlBrush *brush, PawlBrushSolid *solid);

static inline bool pawl_brush_is_box(const PawlBrush *brush)
{
    return brush->ramp == PAWL_RAMP_NONE && brush->plane_count == 0 && brush->yaw == 0;
}

/* A box that holds it: that of `at` and `size`, or with a yaw the least. */
PawlBounds pawl_brush_bounds(const PawlBrush *brush);

PAWL_END_DECLS

#endif
