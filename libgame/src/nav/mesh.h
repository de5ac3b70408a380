/* The navigation mesh of one class: convex areas joined by portals, in metres.
 * Axis 0 is x and axis 1 is z. */
#ifndef PAWL_NAV_MESH_H
#define PAWL_NAV_MESH_H

#include "util/box_grid.h"
#include "util/floor.h"

#include <pawl/game/nav.h>

/* How far a position that is not on the mesh may be moved sideways to reach it. */
#define SNAP_REACH 3.0f

/* PORTAL_ARRIVAL is the far end of a drop or a link, which a sweep follows backward. */
typedef enum PortalKind { PORTAL_WALK, PORTAL_DROP, PORTAL_LINK, PORTAL_ARRIVAL } PortalKind;

/* A segment of an area's edge: the points p at which dot(normal, p) is `line`, and `portal_along`
 * is from `low` to `high`. A link's is the point at which it starts. */
typedef struct Portal {
    PawlVec2 normal; /* the way out of the area */
    float line, low, high;
    union {
        struct {
            float aim_low, aim_high; /* `low` and `high`, kept clear of corners */
        };
        uint32_t link; /* into the mesh's links */
    };
    uint32_t area; /* on the other side */
    uint8_t kind;
    bool is_link;
} Portal;

typedef struct Area {
    Floor floor;
    Portal *portals;
    uint32_t portal_count;
    /* The first of the areas that are joined to it by walking. In an overlay it is PAWL_NAV_NONE
     * until waiting.c needs it. */
    uint32_t group;
    bool brink;
    bool near_brink; /* it is one, or a body can walk from it onto one */
    /* No way leads to it but from other perches, as on a table top. So no other route passes over
     * it, and a field saves time by leaving perches out until it is asked about one. */
    bool perch;
    bool beside_obstacle : 1, removed : 1; /* in an overlay */
} Area;

/* Where an area that an overlay added came from. */
typedef struct AreaOrigin {
    uint32_t source; /* the baked area that it is part of, or `baked_count` plus an obstacle's id */
    uint32_t serial; /* among the areas that were cut together */
} AreaOrigin;

typedef struct MeshLink {
    PawlNavPlace from, to;
    float cost;
    uint32_t index; /* in the description */
} MeshLink;

typedef struct Mesh {
    PawlNavClass body;
    Area *areas;
    Portal *portals;   /* the room for the baked areas' lists */
    Outline *outlines; /* the baked areas' */
    MeshLink *links;
    uint32_t area_count, outline_count, portal_count, link_count;
    uint32_t baked_count; /* the areas after these were added by an overlay */
    BoxTree tree;         /* over the baked areas */

    /* NULL unless it was baked for overlays. */
    struct BakeArea *bake_areas;
    bool *rounded; /* as in Bake */

    /* NULL unless it is an overlay's. The first two number the added areas from 0. */
    const BoxGrid *added;
    AreaOrigin *origins;
    uint32_t *grouped; /* the areas that have been given their `group` */
    uint32_t grouped_count;
} Mesh;

struct PawlNav {
    const PawlAllocator *allocator;
    Mesh *meshes;
    uint32_t *class_mesh;
    uint32_t mesh_count, class_count;

    /* Empty unless it was baked for overlays. */
    struct BakeBrush *brushes;
    struct BrushPlane *planes;
    uint32_t brush_count, plane_count;
    BoxTree brush_tree;
};

static inline const Mesh *nav_mesh(const PawlNav *nav, uint32_t body_class)
{
    return nav && body_class < nav->class_count ? &nav->meshes[nav->class_mesh[body_class]] : NULL;
}

/* How far a point is past a portal's line; negative before it. */
static inline float portal_past(const Portal *portal, PawlVec2 point)
{
    return portal->normal.x * point.x + portal->normal.y * point.y - portal->line;
}

static inline float portal_along(const Portal *portal, PawlVec2 point)
{
    return portal->normal.x * point.y - portal->normal.y * point.x;
}

static inline PawlVec2 portal_point(const Portal *portal, float along)
{
    return pawl_vec2(portal->normal.x * portal->line - portal->normal.y * along,
                     portal->normal.y * portal->line + portal->normal.x * along);
}

/* The baked area that an area is or is part of; PAWL_NAV_NONE on top of an obstacle. */
static inline uint32_t baked_origin(const Mesh *mesh, uint32_t area)
{
    uint32_t source =
        area < mesh->baked_count ? area : mesh->origins[area - mesh->baked_count].source;
    return source < mesh->baked_count ? source : PAWL_NAV_NONE;
}

/* The order that breaks ties between areas: the baked ones, their pieces, and then the tops of
 * obstacles. Unlike the numbers of added areas, it does not depend on an overlay's history. */
bool pawl_area_precedes(const Mesh *mesh, uint32_t a, uint32_t b);

PawlNavPlace pawl_mesh_locate(const Mesh *mesh, PawlVec3 feet);
PawlNavPlace pawl_mesh_relocate(const Mesh *mesh, PawlVec3 feet, uint32_t hint);

#endif
