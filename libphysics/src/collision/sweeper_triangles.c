/* A sweeper among triangles. There may be any number near it, so they are not listed with its
 * obstacles. Each trace searches for them, and lists for its own duration those that it meets
 * first. From there on they are hulls like any other. */
#include "sweeper.h"

typedef struct SweeperSearch {
    TriangleSearch search; /* first, so that a callback can cast its pointer */
    Sweeper *sweeper;
    const Surface *surface;
    uint32_t id;
    uint32_t first; /* of the obstacles that are triangles */
} SweeperSearch;

static void search_surfaces(SweeperSearch *own)
{
    Sweeper *sweeper = own->sweeper;
    const PawlStatics *statics = sweeper->physics->statics;
    own->search.origin = sweeper->origin;
    own->search.start = sweeper->at;
    own->search.asker = sweeper->rounded;
    own->first = sweeper->count;
    for (uint32_t i = 0; i < sweeper->surface_count; i++) {
        own->id = sweeper->obstacles[-1 - (ptrdiff_t)i].id;
        own->surface = surface_of(statics, &statics->colliders[own->id]);
        if (own->id != sweeper->pusher) {
            pawl_surface_search(own->surface, &own->search);
        }
    }
}

/* Makes the triangle the obstacle after the last, without counting it. */
static Obstacle *stage(const SweeperSearch *own, const Triangle *triangle, uint32_t place)
{
    Sweeper *sweeper = own->sweeper;
    MetTriangle *met = &sweeper->physics->met_triangles[place];
    pawl_triangle_part(&met->part, triangle, sweeper->rounded);
    met->face = triangle->normal;
    met->index = triangle->index;
    Obstacle *obstacle = &sweeper->obstacles[own->first + place];
    obstacle->sum = met->part.sum;
    obstacle->centre = met->part.hull.centre;
    obstacle->id = own->id;
    obstacle->part = (uint16_t)place;
    obstacle->yields = false;
    return obstacle;
}

/* Counts the staged obstacle or, if there is no room, lets it replace the one that is `worst` by
 * its fraction. */
static void keep(const SweeperSearch *own, const Triangle *triangle, const Obstacle *staged)
{
    Sweeper *sweeper = own->sweeper;
    if (sweeper->count - own->first < MAX_MET_TRIANGLES) {
        sweeper->count++;
        return;
    }
    const Obstacle *worst = staged;
    for (const Obstacle *other = sweeper->obstacles + own->first; other < staged; other++) {
        worst = other->fraction > worst->fraction ? other : worst;
    }
    if (worst != staged) {
        Obstacle *kept = stage(own, triangle, worst->part);
        kept->normal = staged->normal;
        kept->fraction = staged->fraction;
        kept->stop = staged->stop;
    }
}

static void visit_in_trace(TriangleSearch *search, const Triangle *triangle)
{
    const SweeperSearch *own = (SweeperSearch *)search;
    Sweeper *sweeper = own->sweeper;
    Obstacle *obstacle = stage(own, triangle, sweeper->count - own->first);
    if (!sweeper_meets(sweeper, obstacle, search->motion, search->limit)) {
        return;
    }
    /* What is met more than a few gaps later cannot matter, unless this is a side that it hides. */
    float beyond = is_heightfield(own->surface)
                       ? 3 * GAP / pawl_max(-vec_dot(search->motion, obstacle->normal), 1e-20f)
                       : LOOKAHEAD / vec_largest(vec_abs(search->motion));
    search->limit = pawl_min(search->limit, obstacle->fraction + beyond);
    keep(own, triangle, obstacle);
}

void pawl_sweeper_meet_triangles(Sweeper *sweeper, Vec motion, float limit)
{
    search_surfaces(&(SweeperSearch){
        .search = {.motion = motion, .margin = 0.1f * GAP, .limit = limit, .visit = visit_in_trace},
        .sweeper = sweeper});
}

static void visit_near(TriangleSearch *search, const Triangle *triangle)
{
    const SweeperSearch *own = (SweeperSearch *)search;
    Obstacle *obstacle = stage(own, triangle, own->sweeper->count - own->first);
    obstacle->fraction = sweeper_separation(own->sweeper, obstacle).distance;
    if (obstacle->fraction < search->margin) {
        keep(own, triangle, obstacle);
    }
}

void pawl_sweeper_list_near_triangles(Sweeper *sweeper, float distance)
{
    search_surfaces(
        &(SweeperSearch){.search = {.margin = distance, .visit = visit_near}, .sweeper = sweeper});
}

void pawl_sweeper_describe_triangle(const Sweeper *sweeper, const Obstacle *met, Vec motion,
                                    Trace *trace)
{
    const MetTriangle *triangles = sweeper->physics->met_triangles;
    float closing = -vec_dot(motion, met->normal);
    trace->triangle = triangles[met->part].index;
    trace->top_face = met->normal;
    for (const Obstacle *other = met - met->part; other < sweeper->obstacles + sweeper->count;
         other++) {
        Vec face = triangles[other->part].face;
        face = vec_dot(face, met->normal) < 0 ? -face : face;
        bool touches =
            other->fraction != FAR && fabsf(other->fraction - met->fraction) * closing < 0.1f * GAP;
        if (touches && face[Y] > trace->top_face[Y] + 1e-4f) {
            trace->top_face = face;
        }
    }
}

const MinkowskiSum *pawl_trace_sum(const Sweeper *sweeper, const Trace *trace, TrianglePart *room)
{
    if (trace->triangle == NO_TRIANGLE) {
        return &trace->obstacle.sum;
    }
    const PawlStatics *statics = sweeper->physics->statics;
    const Triangle triangle =
        pawl_surface_triangle(surface_of(statics, &statics->colliders[trace->obstacle.id]),
                              trace->triangle, sweeper->origin);
    pawl_triangle_part(room, &triangle, sweeper->rounded);
    return &room->sum;
}
