#include "plan.h"

#include "nav/heap.h"

#include <pawl/physics/query.h>

/* Surcharges, in metres of walking. */
#define HOP_COST 30.0f
#define HOP_SPAN_COST 4.0f /* for the square of its length */
#define JUMP_COST 15.0f
#define MIDWAY_COST 60.0f /* for getting on or off a mover between its ends */
#define SUMMON_COST 40.0f
#define USE_COST 20.0f
#define SPOT_MARGIN 0.1f

enum { MAX_BAD_SPOTS = 24 };

static void reach(Planner *planner, uint32_t site, float cost, PawlVec3 point, uint32_t first_hop)
{
    Arrival *arrival = &planner->arrivals.items[site];
    if (arrival->done || cost >= arrival->cost) {
        return;
    }
    size_t count = planner->queue.count;
    job_push(planner->terrain->job, &planner->queue, 0);
    if (planner->queue.count > count) {
        *arrival = (Arrival){cost, point, first_hop};
        heap_push(planner->queue.items, count, (uint32_t)pawl_min(cost * 100, 4e9f), site);
    }
}

static void walk_on(Planner *planner, uint32_t site, const Arrival *here)
{
    const Mesh *mesh = planner->terrain->mesh;
    for (uint32_t i = 0; i < mesh->areas[site].portal_count; i++) {
        const Portal *portal = &mesh->areas[site].portals[i];
        float along =
            pawl_clamp(on_ground(here->point).raw[!portal->axis], portal->low, portal->high);
        PawlVec2 crossing = portal_point(portal, along);
        if (portal->kind <= PORTAL_DROP) {
            reach(planner, portal->area,
                  here->cost + ground_distance(on_ground(here->point), crossing),
                  area_point(&mesh->areas[portal->area], crossing), here->first_hop);
        }
    }
}

static void ride_on(Planner *planner, uint32_t site, const Arrival *here)
{
    const Terrain *terrain = planner->terrain;
    const Deck *deck = site_deck(terrain, site);
    const PawlMover *mover = deck_mover(terrain, deck);
    for (int way = -1; way <= 1 && mover && mover->speed > 0; way += 2) {
        uint32_t next = site + (uint32_t)way;
        const Deck *onward = next < terrain->site_count ? site_deck(terrain, next) : NULL;
        if (!onward || onward->thing != deck->thing ||
            (way < 0 && mover->style == PAWL_MOVER_DOOR && mover->wait_steps == 0)) {
            continue;
        }
        PawlVec3 from = area_point(&deck->area, area_middle(&deck->area));
        PawlVec3 to = area_point(&onward->area, area_middle(&onward->area));
        if (pawl_terrain_is_clear(terrain, from, to)) {
            reach(planner, next, here->cost + glms_vec3_distance(from, to), to, here->first_hop);
        }
    }
}

bool pawl_mover_will_pass(const PawlMover *mover, const Deck *deck)
{
    bool returns = mover->wait_steps > 0;
    float ahead = deck->along - mover->distance;
    switch (mover->style == PAWL_MOVER_PLATFORM ? -1 : mover->state) {
    case PAWL_MOVER_CLOSED:
        return fabsf(ahead) < 0.01f;
    case PAWL_MOVER_OPENING:
    case PAWL_MOVER_OPEN:
        return ahead > -0.01f || returns;
    case PAWL_MOVER_CLOSING:
        return ahead < 0.01f;
    default:
        return true;
    }
}

bool pawl_plan_aim(const Terrain *terrain, const PawlSim *sim, const Thing *thing, PawlVec3 eye,
                   PawlVec3 *point)
{
    const PawlPhysics *physics = pawl_sim_physics(sim);
    PawlBounds box = pawl_collider_bounds(physics, pawl_entity_collider(sim, thing->entity));
    PawlVec3 centre = pawl_bounds_centre(box);
    PawlVec3 inset = glms_vec3_minv(glms_vec3_sub(box.max, centre), pawl_vec3(0.05f, 0.05f, 0.05f));
    PawlBounds inner = {glms_vec3_add(box.min, inset), glms_vec3_sub(box.max, inset)};
    PawlVec3 nearest = pawl_bounds_nearest(inner, eye);
    /* Part of it may be sunk in a wall, or behind a ledge. */
    const PawlVec3 choices[] = {nearest,
                                pawl_bounds_nearest(inner, pawl_vec3(eye.x, centre.y, eye.z)),
                                pawl_bounds_nearest(inner, raised(eye, 1.5f)), centre};
    PawlFilter filter = pawl_terrain_filter(terrain);
    for (size_t i = 0; i < PAWL_COUNT(choices); i++) {
        PawlVec3 ray = glms_vec3_sub(choices[i], eye);
        float enters = 0;
        for (int axis = 0; axis < 3; axis++) {
            float outside = pawl_bounds_nearest(box, eye).raw[axis] - eye.raw[axis];
            enters = outside != 0 ? pawl_max(enters, outside / ray.raw[axis]) : enters;
        }
        ray = glms_vec3_scale(ray, enters);
        if (enters > 0 && glms_vec3_norm(ray) < terrain->tuning->use_range - 0.02f &&
            !pawl_physics_ray_any(physics, eye, glms_vec3_scale(ray, 0.999f), &filter)) {
            *point = choices[i];
            return true;
        }
    }
    return false;
}

/* The surcharge for finding a mover at a deck, or infinity if it cannot be had there. */
static float boarding_cost(const Terrain *terrain, const Hop *hop)
{
    const Deck *deck = site_deck(terrain, hop->to);
    const PawlMover *mover = deck_mover(terrain, deck);
    if (!mover) {
        return 0;
    }
    float cost = deck->midway ? MIDWAY_COST : 0;
    if (pawl_mover_will_pass(mover, deck)) {
        return cost;
    }
    PawlVec3 aim;
    bool answers = mover->style == PAWL_MOVER_LIFT || mover->state != PAWL_MOVER_OPEN;
    return answers && pawl_plan_aim(terrain, terrain->sim, &terrain->things->items[deck->thing],
                                    raised(hop->start, terrain->tuning->eye_height), &aim)
               ? cost + SUMMON_COST
               : INFINITY;
}

static float hop_cost(const Terrain *terrain, const Hop *hop)
{
    float span = ground_distance(on_ground(hop->start), on_ground(hop->end));
    bool climbs = hop->end.y - hop->start.y > terrain->tuning->movement.step_height;
    const Deck *deck = site_deck(terrain, hop->from);
    return HOP_COST + HOP_SPAN_COST * span * span + (climbs ? JUMP_COST : 0) +
           (deck && deck->midway ? MIDWAY_COST : 0);
}

static void hop_on(Planner *planner, uint32_t site, const Arrival *here)
{
    Terrain *terrain = planner->terrain;
    HopRange range = pawl_terrain_hops(terrain, site);
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        Hop *hop = &terrain->hops.items[i];
        float cost =
            here->cost + glms_vec3_distance(here->point, hop->start) + hop_cost(terrain, hop);
        if (hop->state == HOP_USELESS || cost >= planner->arrivals.items[hop->to].cost) {
            continue;
        }
        if (hop->state == HOP_UNCHECKED) {
            hop->state =
                pawl_terrain_is_clear(terrain, hop->start, hop->end) ? HOP_CLEAR : HOP_USELESS;
        }
        if (hop->state == HOP_CLEAR && !pawl_terrain_is_hopeless(terrain, hop)) {
            reach(planner, hop->to, cost + boarding_cost(terrain, hop), hop->end,
                  here->first_hop == NONE ? i : here->first_hop);
        }
    }
}

void pawl_plan_spread(Planner *planner, uint32_t site, PawlVec3 feet, bool hops)
{
    Terrain *terrain = planner->terrain;
    planner->arrivals.count = planner->queue.count = 0;
    for (uint32_t i = 0; i < terrain->site_count; i++) {
        job_push(terrain->job, &planner->arrivals, (Arrival){.cost = INFINITY});
    }
    if (site == NONE || !job_spend(terrain->job, terrain->site_count / 4)) {
        return;
    }
    reach(planner, site, 0, feet, NONE);
    while (planner->queue.count > 0 && job_spend(terrain->job, 4)) {
        site = heap_pop(planner->queue.items, --planner->queue.count);
        Arrival *here = &planner->arrivals.items[site];
        if (here->done) {
            continue;
        }
        here->done = true;
        (site_deck(terrain, site) ? ride_on : walk_on)(planner, site, here);
        if (hops) {
            hop_on(planner, site, here);
        }
    }
}

static void consider(const Planner *planner, Leg *best, LegKind kind, Hop hop, float surcharge)
{
    const Arrival *arrival = &planner->arrivals.items[hop.from];
    float cost = arrival->cost + glms_vec3_distance(arrival->point, hop.start) + surcharge +
                 (site_area(planner->terrain, hop.from)->brink ? 5.0f : 0);
    for (size_t i = 0; i < planner->bad_spots.count; i++) {
        cost = glms_vec3_distance(planner->bad_spots.items[i], hop.start) < 0.2f ? INFINITY : cost;
    }
    cost = planner->bad_spots.count < MAX_BAD_SPOTS ? cost : INFINITY;
    if (cost < best->cost &&
        (kind != LEG_HOP || pawl_terrain_is_clear(planner->terrain, hop.start, hop.end))) {
        *best = (Leg){kind, hop, NONE, cost};
    }
}

/* For a thing below a floor: off each of its sides, and down the middle of the thing. */
static void consider_falls(const Planner *planner, Leg *best, uint32_t site, PawlBounds touching)
{
    const Terrain *terrain = planner->terrain;
    const Area *whole = site_area(terrain, site);
    Area area = area_inset(whole, SPOT_MARGIN);
    PawlVec3 centre = pawl_bounds_centre(touching);
    float step_off = (whole->brink ? 0 : terrain->radius) + SPOT_MARGIN;
    for (int side = 0; side < 5; side++) {
        PawlVec2 aim = side < 4 ? area_nearest(&area, on_ground(centre)) : on_ground(centre);
        if (side < 4) {
            aim.raw[side / 2] =
                side % 2 ? whole->max[side / 2] + step_off : whole->min[side / 2] - step_off;
        }
        Hop hop = {site, NONE, area_point(&area, area_nearest(&area, aim)),
                   pawl_bounds_nearest(touching, pawl_vec3(aim.x, touching.max.y, aim.y))};
        if (pawl_terrain_can_leap(terrain, hop.start, hop.end)) {
            consider(planner, best, LEG_HOP, hop, hop_cost(terrain, &hop));
        }
    }
}

/* `touching` holds the feet of a standing body that overlaps the thing. */
static void consider_touch(const Planner *planner, Leg *best, uint32_t site, PawlBounds touching)
{
    const Terrain *terrain = planner->terrain;
    Area area = area_inset(site_area(terrain, site), SPOT_MARGIN);
    PawlVec3 centre = pawl_bounds_centre(touching);
    PawlVec3 start = area_point(&area, area_nearest(&area, on_ground(centre)));
    PawlVec3 end = pawl_bounds_nearest(touching, start);
    if (glms_vec3_distance2(start, end) == 0) {
        float off_centre = ground_distance(on_ground(start), on_ground(centre));
        consider(planner, best, LEG_TOUCH, (Hop){site, NONE, start, start}, 2 * off_centre);
    } else if (pawl_terrain_can_leap(terrain, start, end)) {
        Hop hop = {site, NONE, start, end};
        consider(planner, best, LEG_HOP, hop, hop_cost(terrain, &hop));
    }
    if (end.y < start.y) {
        consider_falls(planner, best, site, touching);
    }
}

static void consider_use(const Planner *planner, Leg *best, uint32_t site, const Thing *thing)
{
    const Terrain *terrain = planner->terrain;
    Area area = area_inset(site_area(terrain, site), 2 * SPOT_MARGIN);
    /* Near it, and a pace back on each side, which also gets the eye out of a large one. */
    for (int side = 0; side < 5; side++) {
        PawlVec2 spot = on_ground(pawl_bounds_centre(thing->bounds));
        if (side < 4) {
            spot.raw[side / 2] = side % 2 ? on_ground(thing->bounds.max).raw[side / 2] + 1.2f
                                          : on_ground(thing->bounds.min).raw[side / 2] - 1.2f;
        }
        Hop hop = {site, NONE, area_point(&area, area_nearest(&area, spot))};
        if (pawl_plan_aim(terrain, terrain->sim, thing,
                          raised(hop.start, terrain->tuning->eye_height), &hop.end)) {
            consider(planner, best, LEG_USE, hop, USE_COST);
        }
    }
}

Leg pawl_plan_leg(Planner *planner, PawlErrand errand)
{
    Terrain *terrain = planner->terrain;
    const Thing *thing = &terrain->things->items[errand.entity];
    Leg best = {.index = NONE, .cost = INFINITY};
    if (terrain->job->failed) {
        return best;
    }
    float side = terrain->radius * (terrain->tuning->player_is_capsule ? 0.7f : 1) - 0.03f;
    PawlBounds touching = {
        glms_vec3_sub(thing->bounds.min,
                      pawl_vec3(side, terrain->tuning->player_size.y - 0.1f, side)),
        glms_vec3_add(thing->bounds.max, pawl_vec3(side, -0.02f, side))};
    float far = pawl_max(terrain->tuning->use_range, 8);
    pawl_terrain_find_sites(terrain, (PawlBounds){glms_vec3_subs(touching.min, far),
                                                  raised(glms_vec3_adds(touching.max, far),
                                                         errand.use ? 0 : DEEPEST_DROP)});
    for (size_t i = 0; i < terrain->near.count; i++) {
        uint32_t site = terrain->near.items[i];
        if (planner->arrivals.items[site].cost >= best.cost) {
            continue;
        }
        if (errand.use) {
            consider_use(planner, &best, site, thing);
        } else {
            consider_touch(planner, &best, site, touching);
        }
    }
    uint32_t first_hop = best.kind ? planner->arrivals.items[best.hop.from].first_hop : NONE;
    return first_hop == NONE ? best
                             : (Leg){LEG_HOP, terrain->hops.items[first_hop], first_hop, best.cost};
}
