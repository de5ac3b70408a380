/* Like Detour's, these chasers slide over the mesh and have no collider. */
#include "workloads.h"

#include <pawl/game/crowd.h>
#include <pawl/game/nav.h>

#include <stdlib.h>

typedef struct Self {
    const NavScene *scene;
    PawlBrush *brushes;
    PawlNav *nav;
    PawlNavPlace *places;
    PawlCrowdAgent *agents;
    PawlVec2 *steered;
} Self;

static void *checked(void *memory)
{
    if (!memory) {
        bench_fail("out of memory");
    }
    return memory;
}

static PawlNav *bake_nav(const Self *self)
{
    PawlNavClass body = pawl_nav_class(CHASER_RADIUS, CHASER_HEIGHT);
    body.round = true;
    PawlBounds below = {{{-INFINITY, -INFINITY, -INFINITY}},
                        {{INFINITY, self->scene->ceiling, INFINITY}}};
    PawlError error;
    PawlNav *nav =
        pawl_nav_bake(&(PawlNavDesc){self->brushes, self->scene->solids.count, .classes = &body,
                                     .class_count = 1, .region = &below},
                      &error);
    if (!nav) {
        bench_fail("%s", error.message);
    }
    return nav;
}

static void *create(const NavScene *scene)
{
    size_t chasers = scene->chasers.rows + 1; /* so that none is no failure */
    Self *self = checked(malloc(sizeof *self));
    *self = (Self){scene,
                   checked(calloc(scene->solids.count, sizeof(PawlBrush))),
                   NULL,
                   checked(calloc(chasers, sizeof(PawlNavPlace))),
                   checked(calloc(chasers, sizeof(PawlCrowdAgent))),
                   checked(calloc(chasers, sizeof(PawlVec2)))};
    for (size_t i = 0; i < scene->solids.count; i++) {
        const PawlConvex *solid = &scene->solids.items[i];
        self->brushes[i] = (PawlBrush){.at = solid->centre,
                                       .size = glms_vec3_scale(solid->half_extents, 2),
                                       .layer = 1,
                                       .solid = true,
                                       .plane_count = solid->plane_count,
                                       .planes = solid->planes};
    }
    self->nav = bake_nav(self);
    return self;
}

static void destroy(void *user)
{
    Self *self = user;
    pawl_nav_destroy(self->nav);
    free(self->brushes);
    free(self->places);
    free(self->agents);
    free(self->steered);
    free(self);
}

static BenchResult bake(void *self)
{
    double start = bench_seconds();
    PawlNav *nav = bake_nav(self);
    BenchResult result = {bench_seconds() - start, pawl_nav_area_count(nav, 0)};
    pawl_nav_destroy(nav);
    return result;
}

static void route_all(const Self *self, PawlNavigator *navigator, size_t goal_row,
                      BenchResult *result)
{
    const NavScene *scene = self->scene;
    PawlVec3 goal = bench_vec3(&scene->goals, goal_row, 0);
    PawlVec3 corners[MAX_CORNERS];
    for (size_t i = 0; i < scene->chasers.rows; i++) {
        PawlNavRoute route =
            pawl_nav_route(navigator, 0, self->places[i].feet, goal, corners, MAX_CORNERS);
        result->count += route.found;
        result->sum += route.length;
    }
}

/* A new navigator knows no field. */
static PawlNavigator *start_over(Self *self)
{
    for (size_t i = 0; i < self->scene->chasers.rows; i++) {
        self->places[i] = pawl_nav_locate(self->nav, 0, bench_vec3(&self->scene->chasers, i, 0));
    }
    return checked(pawl_navigator_create(self->nav, 0, NULL, NULL));
}

static BenchResult repath(void *user)
{
    Self *self = user;
    PawlNavigator *navigator = start_over(self);
    size_t last = self->scene->goals.rows - 1;
    /* Routes to other goals touch its memory, as earlier rounds do Detour's. */
    for (size_t row = 0; row < last / 2; row++) {
        route_all(self, navigator, row, &(BenchResult){0});
    }
    BenchResult result = {-bench_seconds()};
    route_all(self, navigator, last, &result);
    result.seconds += bench_seconds();
    pawl_navigator_destroy(navigator);
    return result;
}

static void step_chasers(Self *self, PawlNavigator *navigator, PawlCrowd *crowd, PawlVec3 goal)
{
    uint32_t count = (uint32_t)self->scene->chasers.rows;
    for (uint32_t i = 0; i < count; i++) {
        PawlNavHeading heading =
            pawl_nav_heading_from(navigator, 0, self->places[i].area, self->places[i].feet, goal);
        self->agents[i] = (PawlCrowdAgent){self->places[i].feet, CHASER_RADIUS,     CHASER_HEIGHT,
                                           heading.direction,    heading.remaining, .round = true};
    }
    pawl_crowd_steer(crowd, self->agents, count, self->steered);
    for (uint32_t i = 0; i < count; i++) {
        self->places[i] = pawl_nav_slide(
            self->nav, 0, self->places[i],
            glms_vec2_scale(self->steered[i], CHASER_SPEED * STEP_SECONDS), self->agents[i].wish);
    }
}

static BenchResult chase(void *user)
{
    Self *self = user;
    const BenchTable *goals = &self->scene->goals;
    PawlNavigator *navigator = start_over(self);
    PawlCrowd *crowd = checked(pawl_crowd_create((uint32_t)self->scene->chasers.rows, NULL, NULL));
    BenchResult result = {-bench_seconds()};
    for (size_t step = 0; step < goals->rows * STEPS_PER_GOAL; step++) {
        step_chasers(self, navigator, crowd, bench_vec3(goals, step / STEPS_PER_GOAL, 0));
    }
    result.seconds += bench_seconds();
    route_all(self, navigator, goals->rows - 1, &result);
    pawl_crowd_destroy(crowd);
    pawl_navigator_destroy(navigator);
    return result;
}

const NavContender pawl_contender = {"pawl", create, destroy, bake, NULL, repath, chase};
