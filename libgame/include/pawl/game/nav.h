/* Navigation: where a body can stand among the solid brushes, and which way leads to a goal.
 *
 * A PawlNav is baked once and never changes, so worlds and threads may share it. A PawlNavigator
 * belongs to one world and caches flow fields. It is not state: every answer follows from the bake
 * and the arguments alone, so a rollback has nothing to restore.
 *
 * Positions are feet. A PawlVec2 is a horizontal direction: .x is x and .y is z. */
#ifndef PAWL_GAME_NAV_H
#define PAWL_GAME_NAV_H

#include <pawl/core/allocator.h>
#include <pawl/core/error.h>
#include <pawl/game/brush.h>

PAWL_BEGIN_DECLS

#define PAWL_NAV_NONE UINT32_MAX

typedef struct PawlNav PawlNav;
typedef struct PawlNavigator PawlNavigator;

/* What fits where. The figures must match the body's controller. */
typedef struct PawlNavClass {
    float radius; /* half the width */
    float height;
    float step_height;
    float max_drop;
    float min_ground_normal_y; /* a ramp is walkable if its normal's y is above this */
    bool round;                /* a capsule: it also fits diagonally between corners */
} PawlNavClass;

/* A box that steps up 0.4 m, drops 2 m and walks slopes under 60 degrees. */
PawlNavClass pawl_nav_class(float radius, float height);

/* A way that is not walked, such as a lift. Each end moves to the nearest floor within 3 m; a class
 * with no floor there does without the link. */
typedef struct PawlNavLink {
    PawlVec3 from, to;
    float extra_cost; /* metres, on top of its length */
    bool both_ways;
} PawlNavLink;

typedef struct PawlNavDesc {
    const PawlBrush *brushes;
    size_t brush_count;
    uint32_t layers;             /* solid brushes on these layers count; 0: all */
    const PawlNavClass *classes; /* queries name one by its index; equal ones share their data */
    uint32_t class_count;
    const PawlNavLink *links;
    uint32_t link_count;
    const PawlBounds *region; /* only floors that touch it are kept; NULL: all */
    const PawlAllocator *allocator;
    const struct PawlTerrain *terrains; /* as in a level */
    const struct PawlLevelMesh *meshes;
    size_t terrain_count, mesh_count;
    const PawlBrush *shunned; /* solid or not, nothing is routed through or over these */
    size_t shunned_count;
} PawlNavDesc;

/* Keeps no pointer into `desc` but the allocator. Returns NULL on failure. */
PawlNav *pawl_nav_bake(const PawlNavDesc *desc, PawlError *error);
void pawl_nav_destroy(PawlNav *nav);

uint32_t pawl_nav_class_count(const PawlNav *nav);
/* The tightest baked class whose routes suit `body`, or PAWL_NAV_NONE. */
uint32_t pawl_nav_find_class(const PawlNav *nav, const PawlNavClass *body);
/* Bytes held. */
size_t pawl_nav_size(const PawlNav *nav);

/* A flat, convex piece of floor on which the middle of a body's feet can be. A triangle has one
 * corner twice. */
typedef struct PawlNavArea {
    PawlVec3 corners[4]; /* anticlockwise from above */
    bool brink;          /* the body overhangs a drop here, so routes avoid it */
} PawlNavArea;

/* A stretch of an area's edge through which a body can leave it. */
typedef struct PawlNavPortal {
    PawlVec3 ends[2]; /* for a link, where it starts and ends */
    uint32_t to;      /* the area beyond */
    bool one_way;     /* a drop or a link */
} PawlNavPortal;

uint32_t pawl_nav_area_count(const PawlNav *nav, uint32_t body_class);
PawlNavArea pawl_nav_area(const PawlNav *nav, uint32_t body_class, uint32_t index);
/* Returns how many portals lead out of an area, and writes the first `capacity`. */
uint32_t pawl_nav_portals(const PawlNav *nav, uint32_t body_class, uint32_t area,
                          PawlNavPortal *portals, uint32_t capacity);

typedef struct PawlNavPlace {
    uint32_t area; /* PAWL_NAV_NONE: no floor is near */
    PawlVec3 feet; /* on the area */
} PawlNavPlace;

/* The floor that `feet` is on or above. Where the class does not fit, the nearest within 3 m. */
PawlNavPlace pawl_nav_locate(const PawlNav *nav, uint32_t body_class, PawlVec3 feet);
/* The same answer, sooner if `hint` is the area where the body was a moment ago. Any hint is
 * safe. */
PawlNavPlace pawl_nav_relocate(const PawlNav *nav, uint32_t body_class, PawlVec3 feet,
                               uint32_t hint);
/* Moves a place by `move` metres, sliding along walls and ledges, for bodies that need no physics.
 * It leaves firm floor only where `wish`, the route's direction, leads off it. */
PawlNavPlace pawl_nav_slide(const PawlNav *nav, uint32_t body_class, PawlNavPlace place,
                            PawlVec2 move, PawlVec2 wish);

/* `steered` less any part that would take the body over a ledge where `wish` does not. For
 * directions that came from pawl_crowd_steer. */
PawlVec2 pawl_nav_mind_ledges(const PawlNav *nav, uint32_t body_class, PawlNavPlace place,
                              PawlVec2 wish, PawlVec2 steered);

/* Room for `fields` pairs of class and goal at a time; 0: four for each class, and four more. More
 * pairs give the same answers, more slowly. No later call allocates. `nav` must outlive it. */
PawlNavigator *pawl_navigator_create(const PawlNav *nav, uint32_t fields,
                                     const PawlAllocator *allocator, PawlError *error);
void pawl_navigator_destroy(PawlNavigator *navigator);

typedef struct PawlNavHeading {
    PawlVec2 direction; /* length 1, or zero at the goal and at the start of a link */
    float remaining;    /* a quick estimate of the metres left; see pawl_nav_route */
    uint32_t link;      /* the link that the body is walking up to, or PAWL_NAV_NONE */
    bool routed;        /* false: there is no route, and `direction` points straight at the goal */
} PawlNavHeading;

/* Which way to walk now. A NULL navigator or a class of PAWL_NAV_NONE has no routes. */
PawlNavHeading pawl_nav_heading(PawlNavigator *navigator, uint32_t body_class, PawlVec3 feet,
                                PawlVec3 goal);

/* The same for a body that has been located in `area`. */
PawlNavHeading pawl_nav_heading_from(PawlNavigator *navigator, uint32_t body_class, uint32_t area,
                                     PawlVec3 feet, PawlVec3 goal);

typedef struct PawlNavRoute {
    bool found;
    float length;   /* metres, seen from above */
    uint32_t count; /* corners, both ends included, even those that did not fit */
} PawlNavRoute;

/* The whole way. Writes its first `capacity` corners; `corners` may be NULL if that is 0. */
PawlNavRoute pawl_nav_route(PawlNavigator *navigator, uint32_t body_class, PawlVec3 feet,
                            PawlVec3 goal, PawlVec3 *corners, uint32_t capacity);

typedef struct PawlNavigatorStats {
    uint64_t sweeps;      /* fields begun: one each time a goal enters another cell */
    uint64_t areas_swept; /* a field is swept only as far as it is asked about */
} PawlNavigatorStats;

PawlNavigatorStats pawl_navigator_stats(const PawlNavigator *navigator);

PAWL_END_DECLS

#endif
