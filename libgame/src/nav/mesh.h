/* What the bake leaves for one class: rectangles joined by portals, in metres.
 * Axis 0 is x and axis 1 is z. */
#ifndef PAWL_NAV_MESH_H
#define PAWL_NAV_MESH_H

#include "box_tree.h"

#include <pawl/game/nav.h>

/* How far a position that is not on the mesh may be moved sideways to reach it. */
#define SNAP_REACH 3.0f

typedef struct Area {
    float min[2], max[2];
    float height, slope[2]; /* the height is that at `min` */
    uint32_t first_portal;  /* its portals end where the next area's begin */
    uint32_t group;         /* the lowest area that is joined to it by walking */
    bool brink;
    bool near_brink;                   /* it is one, or a body can walk from it onto one */
    bool on_obstacle, beside_obstacle; /* in an overlay */
} Area;

/* An area lists the one-way portals that lead into it too, for sweeping back from a goal. */
typedef enum PortalKind { PORTAL_WALK, PORTAL_DROP, PORTAL_LINK, PORTAL_ARRIVAL } PortalKind;

/* The stretch from `low` to `high` of the line where the coordinate on `axis` is `line`. */
typedef struct Portal {
    float line, low, high;
    float aim_low, aim_high; /* the same, kept clear of corners */
    uint32_t area;           /* on the other side */
    uint32_t link;           /* into the mesh's links, or PAWL_NAV_NONE */
    uint8_t kind, axis;
    int8_t sign; /* the way out of the area, along the axis */
} Portal;

typedef struct MeshLink {
    PawlNavPlace from, to;
    float cost;
    uint32_t index; /* in the description */
} MeshLink;

/* A way down from floors that nothing leads onto, such as the top of a crate. No other route passes
 * over those, so a field leaves them until it is asked about one. */
typedef struct PerchExit {
    uint32_t area, portal;
} PerchExit;

typedef struct Mesh {
    PawlNavClass body;
    Area *areas; /* with one more, for its `first_portal` */
    Portal *portals;
    MeshLink *links;
    PerchExit *perch_exits;
    uint32_t area_count, portal_count, link_count, perch_exit_count;
    BoxTree tree;            /* over the areas */
    struct Sources *sources; /* NULL unless it was baked for overlays */
    uint32_t *origins; /* in an overlay: the baked area that each is part of, or PAWL_NAV_NONE */
} Mesh;

struct PawlNav {
    const PawlAllocator *allocator;
    Mesh *meshes;
    uint32_t *class_mesh;
    uint32_t mesh_count, class_count;
};

static inline const Mesh *nav_mesh(const PawlNav *nav, uint32_t body_class)
{
    return nav && body_class < nav->class_count ? &nav->meshes[nav->class_mesh[body_class]] : NULL;
}

static inline PawlVec2 on_ground(PawlVec3 point)
{
    return pawl_vec2(point.x, point.z);
}

static inline bool is_same_point(PawlVec2 a, PawlVec2 b)
{
    return (a.x == b.x) & (a.y == b.y);
}

static inline float ground_distance(PawlVec2 a, PawlVec2 b)
{
    float x = a.x - b.x;
    float z = a.y - b.y;
    return sqrtf(x * x + z * z);
}

static inline PawlVec2 area_nearest(const Area *area, PawlVec2 point)
{
    return pawl_vec2(pawl_clamp(point.x, area->min[0], area->max[0]),
                     pawl_clamp(point.y, area->min[1], area->max[1]));
}

static inline PawlVec2 area_middle(const Area *area)
{
    return pawl_vec2((area->min[0] + area->max[0]) * 0.5f, (area->min[1] + area->max[1]) * 0.5f);
}

static inline PawlVec3 area_point(const Area *area, PawlVec2 point)
{
    float rise =
        area->slope[0] * (point.x - area->min[0]) + area->slope[1] * (point.y - area->min[1]);
    return pawl_vec3(point.x, area->height + rise, point.y);
}

static inline PawlVec2 portal_point(const Portal *portal, float along)
{
    const float ends[] = {portal->line, along};
    return pawl_vec2(ends[portal->axis], ends[!portal->axis]);
}

PawlNavPlace pawl_mesh_locate(const Mesh *mesh, PawlVec3 feet);
PawlNavPlace pawl_mesh_relocate(const Mesh *mesh, PawlVec3 feet, uint32_t hint);

#endif
