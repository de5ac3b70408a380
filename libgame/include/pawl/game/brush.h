/* A level's static geometry. */
#ifndef PAWL_GAME_BRUSH_H
#define PAWL_GAME_BRUSH_H

#include <pawl/core/math.h>

PAWL_BEGIN_DECLS

/* The direction in which a wedge rises: from the box's bottom at the low end to its top. */
typedef enum PawlRamp {
    PAWL_RAMP_NONE,
    PAWL_RAMP_POS_X,
    PAWL_RAMP_NEG_X,
    PAWL_RAMP_POS_Z,
    PAWL_RAMP_NEG_Z
} PawlRamp;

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
} PawlBrush;

static inline PawlBounds pawl_brush_bounds(const PawlBrush *brush)
{
    return pawl_bounds_around(brush->at, glms_vec3_scale(brush->size, 0.5f));
}

PAWL_END_DECLS

#endif
