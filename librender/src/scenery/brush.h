/* Brushes: a scenery's convex solids, with their sides as polygons in the world. */
#ifndef PAWL_SCENERY_BRUSH_H
#define PAWL_SCENERY_BRUSH_H

#include <pawl/render/scenery.h>

#include "geometry/bvh.h"
#include "geometry/polygon.h"

typedef enum SideType {
    SIDE_OPAQUE,
    SIDE_SKY,
    SIDE_FENCE,
    SIDE_GLASS,
    SIDE_LIQUID,
    SIDE_UNSEEN
} SideType;

typedef struct Side {
    Plane plane; /* facing out */
    SideType type;
    uint32_t first, count; /* of its corners, anticlockwise from outside */
    PawlSceneryFace face;
} Side;

typedef struct Brush {
    PawlBounds bounds;
    const Side *sides;
    uint32_t side_count;
    uint32_t first_cut; /* the sides before this one lie in those of its bounds */
    uint32_t part;
    uint32_t source; /* its index in what the scenery was built from */
    bool opaque;     /* it hides whatever is inside it */
    bool casts_shadow, is_sky, is_liquid;
} Brush;

typedef struct Brushes {
    Brush *items;
    size_t count;
    PAWL_ARRAY(Side) sides;
    PAWL_ARRAY(PawlVec3) corners;
    Bvh bvh;
    Bvh casters, sky; /* of part 0 alone */
    PawlBounds bounds;
} Brushes;

static inline bool side_is_solid(SideType type)
{
    return type == SIDE_OPAQUE || type == SIDE_SKY;
}

static inline const PawlVec3 *side_corners(const Brushes *brushes, const Side *side)
{
    return brushes->corners.items + side->first;
}

/* The brush points to `slope`. */
PawlSceneryBrush pawl_scenery_brush_from_block(const PawlBlock *block, PawlPlane *slope);
/* Skips those with no volume. With a NULL `type_of`, every side is opaque. Free them after a
 * failure too. */
bool pawl_brushes_build(Brushes *brushes, const PawlSceneryBrush *sources, size_t count,
                        SideType (*type_of)(const PawlSceneMaterial *material),
                        const PawlAllocator *allocator);
void pawl_brushes_free(Brushes *brushes, const PawlAllocator *allocator);

bool pawl_scenery_brush_holds(const Brush *brush, PawlVec3 point);
/* How far its furthest corner is in front of the plane. */
float pawl_scenery_brush_height(const Brushes *brushes, const Brush *brush, Plane plane);

#endif
