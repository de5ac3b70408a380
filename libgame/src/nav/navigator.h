/* One world's cache of flow fields. What it holds never changes an answer. */
#ifndef PAWL_NAV_NAVIGATOR_H
#define PAWL_NAV_NAVIGATOR_H

#include "field.h"

/* The most that any of its meshes has. */
uint32_t pawl_nav_most_areas(const PawlNav *nav);
/* For meshes that may change, but never outgrow `areas`. It cannot serve pawl_nav_route. NULL if
 * memory runs out. */
PawlNavigator *pawl_navigator_create_for_headings(const PawlNav *nav, uint32_t areas,
                                                  uint32_t fields, const PawlAllocator *allocator);
/* Optional. Fields that were used in this step or the last are then the last to be evicted. */
void pawl_navigator_begin_step(PawlNavigator *navigator);
/* Drops all its fields over a mesh. */
void pawl_navigator_forget(PawlNavigator *navigator, const Mesh *mesh);
/* As pawl_field_repair, for all its fields over a mesh. */
void pawl_navigator_repair(PawlNavigator *navigator, const Mesh *mesh, const uint32_t *changed,
                           uint32_t count);

/* What a body heads for. */
typedef struct Target {
    Field *field; /* swept as far as the body; NULL: there is no route */
    PawlVec2 point;
    float onward; /* metres from there to the goal */
} Target;

/* For a body in `area`: the goal, placed on the mesh, or if that is far off and not `exact`, its
 * hub. Valid until the next call. */
Target pawl_navigator_target(PawlNavigator *navigator, const Mesh *mesh, uint32_t area,
                             PawlVec3 goal, bool exact);

/* PAWL_NAV_NONE if no floor is near it. */
uint32_t pawl_navigator_goal_area(PawlNavigator *navigator, const Mesh *mesh, PawlVec3 goal);

/* A heading, and the hazards along it. */
typedef struct Course {
    PawlNavHeading heading;
    bool ends_on_brink;
    bool at_brink; /* it overhangs a drop, or is about to */
    bool drops;    /* the way out of its area is over a ledge */
    bool cut_off;  /* it has been pushed out onto a brink from which no route leads back */
    bool stranded; /* no route leads to the goal, so the heading is at best to a place to wait */
} Course;

Course pawl_navigator_course(PawlNavigator *navigator, const Mesh *mesh, uint32_t area,
                             PawlVec3 feet, PawlVec3 goal);

/* Routes to one goal join at corners and then run together, so each area remembers the last way
 * that was traced across it. */
typedef struct RouteSegment {
    const Portal *portal;
    uint32_t stamp;
    PawlVec2 start;
    PawlVec3 end;
} RouteSegment;

typedef struct RouteCache {
    RouteSegment *segments; /* for each area; those with another stamp are stale */
    uint32_t stamp;
    const Mesh *mesh;
    uint32_t goal_area;
    PawlVec2 goal;
} RouteCache;

RouteCache *pawl_navigator_route_cache(PawlNavigator *navigator, Target target);
const Mesh *pawl_navigator_mesh(const PawlNavigator *navigator, uint32_t body_class);

#endif
