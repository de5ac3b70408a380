/* Rays against brushes. None hits a brush that it starts in. */
#ifndef PAWL_SCENERY_RAYS_H
#define PAWL_SCENERY_RAYS_H

#include "brush.h"

typedef struct BrushHit {
    float fraction;
    PawlVec3 normal;
    const Brush *brush;
} BrushHit;

/* The nearest hit between two points on a brush of that part. */
bool pawl_brushes_trace(const Brushes *brushes, uint32_t part, PawlVec3 from, PawlVec3 to,
                        BrushHit *hit);
/* The fraction of the way at which something first casts a shadow, or 1. */
float pawl_brushes_clear_fraction(const Brushes *brushes, PawlVec3 from, PawlVec3 to);
/* The point at which a ray from `point` has left the scenery's bounds. */
PawlVec3 pawl_brushes_beyond(const Brushes *brushes, PawlVec3 point, PawlVec3 direction);

/* Whether nothing casts a shadow between two points. What stopped one ray will probably stop the
 * next, so `blocker`, which starts as NULL, keeps it and is tried first. */
bool pawl_brushes_miss(const Brushes *brushes, PawlVec3 from, PawlVec3 to, const Brush **blocker);
/* The same from a point to the first sky brush in a direction, or else out of the scenery. */
bool pawl_brushes_see_sky(const Brushes *brushes, PawlVec3 from, PawlVec3 direction,
                          const Brush **blocker);

/* The brushes that could cast a shadow within one region, for many rays there. */
typedef struct Occluders {
    const Brushes *brushes;
    const Brush *items[48];
    int count;
    bool too_many; /* rays search the whole tree instead */
} Occluders;

/* Leaves out what is wholly below `floor`, unless that is NULL. `brushes` may be NULL. */
void pawl_occluders_gather(Occluders *occluders, const Brushes *brushes, PawlBounds region,
                           const Plane *floor);
/* True if the segment hits none of them. */
bool pawl_occluders_miss(Occluders *occluders, PawlVec3 from, PawlVec3 to);

#endif
