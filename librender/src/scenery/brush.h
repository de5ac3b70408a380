/* Brushes: a scenery's blocks as convex volumes, and rays against them (slab tests, and for a wedge
 * one more plane). */
#ifndef PAWL_SCENERY_BRUSH_H
#define PAWL_SCENERY_BRUSH_H

#include <pawl/render/scenery.h>

#include "geometry/bvh.h"
#include "geometry/polygon.h"

enum { MAX_BRUSH_PLANES = 7 };

typedef struct Brush {
    PawlBounds bounds;
    Plane slope;   /* a wedge lies below this; a box has a zero normal */
    PawlVec3 rise; /* the way a wedge rises */
    const PawlSceneMaterial *material;
    bool opaque, casts_shadow;
} Brush;

typedef struct Brushes {
    Brush *items;
    size_t count;
    Bvh bvh;
    PawlBounds bounds;
} Brushes;

static inline bool brush_is_wedge(const Brush *brush)
{
    return brush->slope.normal.y > 0;
}

/* Returns false for a block that has no volume. */
bool pawl_scenery_brush_from_block(Brush *brush, const PawlBlock *block);
/* Skips such blocks. Free them after a failure too. */
bool pawl_brushes_build(Brushes *brushes, const PawlBlock *blocks, size_t count,
                        const PawlAllocator *allocator);
void pawl_brushes_free(Brushes *brushes, const PawlAllocator *allocator);

/* Returns how many. They face out. */
int pawl_scenery_brush_planes(const Brush *brush, Plane planes[MAX_BRUSH_PLANES]);
/* The face on one of those planes; empty for the two at which a wedge has only an edge. */
Polygon pawl_scenery_brush_face(const Brush *brush, int plane);

typedef struct BrushHit {
    float fraction;
    PawlVec3 normal;
} BrushHit;

/* The nearest hit between two points, or with a NULL `hit` only whether there is one. Rays never
 * hit a brush that they start in. */
bool pawl_brushes_trace(const Brushes *brushes, PawlVec3 from, PawlVec3 to, bool shadows_only,
                        BrushHit *hit);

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
