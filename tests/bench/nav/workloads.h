/* The navigation workloads, as each contender runs them. */
#ifndef BENCH_NAV_WORKLOADS_H
#define BENCH_NAV_WORKLOADS_H

#include "bench.h"

PAWL_BEGIN_DECLS

#define CHASER_RADIUS 0.35f
#define CHASER_HEIGHT 1.8f
#define CHASER_SPEED 3.5f
#define CHASER_STEP 0.4f
#define STEP_SECONDS (1.0f / 60)

enum { STEPS_PER_GOAL = 30, MAX_CORNERS = 1024 };

typedef struct NavScene {
    BenchSolids solids;
    float ceiling; /* no floor above it is baked */
    BenchTable chasers, goals;
} NavScene;

typedef struct NavContender {
    const char *name;
    void *(*create)(const NavScene *scene);
    void (*destroy)(void *self);
    BenchResult (*bake)(void *self);       /* areas or polygons: 0 */
    BenchResult (*bake_other)(void *self); /* another way of baking; may be NULL */
    BenchResult (*repath)(void *self);     /* chasers routed: their summed length */
    BenchResult (*chase)(void *self);      /* the same, at the end */
} NavContender;

extern const NavContender pawl_contender;
/* Its name is NULL if Recast is not installed. */
extern const NavContender detour_contender;

PAWL_END_DECLS

#endif
