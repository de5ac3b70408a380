/* Dijkstra's algorithm over the movement graph, from the player. Links are found and checked only
 * as the search reaches them, and carry surcharges so that a safe way wins over a short one. An
 * errand's plan is the cheapest of the places from which its object can be touched or used. */
#include "plan.h"

#include "util/heap.h"

#include <pawl/physics/query.h>

/* Surcharges, in metres of walking. */
#define LINK_COST 30.0f
#define LINK_SPAN_COST 4.0f /* for the square of its length */
#define JUMP_COST 15.0f
#define MIDWAY_COST 60.0f /* for getting on or off a mover between its ends */
#define SUMMON_COST 40.0f
#define USE_COST 20.0f
#define SPOT_MARGIN 0.1f

enum { MAX_BAD_SPOTS = 24 };

static void relax(Planner *planner, uint32_t node, float cost, PawlVec3 point, uint32_t first_link)
{
    Arrival *arrival = &planner->arrivals.items[node];
    if (arrival->done || cost >= arrival->cost) {
        return;
    }
    size_t count = planner->queue.count;
    job_push(planner->graph->job, &planner->queue, 0);
    if (planner->queue.count > count) {
        *arrival = (Arrival){cost, point, first_link};
        heap_push(planner->queue.items, count, (uint32_t)pawl_min(cost * 100, 4e9f), node);
    }
}

static void walk_on(Planner *planner, uint32_t node, const Arrival *here)
{
    const MovementGraph *graph = planner->graph;
    for (Neighbours next = pawl_nav_neighbours(graph->nav, CROUCHED, node);
         pawl_neighbours_next(&next);) {
        PawlVec2 crossing = pawl_neighbours_crossing(&next, on_ground(here->point));
        relax(planner, next.area, here->cost + ground_distance(on_ground(here->point), crossing),
              floor_point(node_info(graph, next.area).floor, crossing), here->first_link);
    }
}

static void ride_on(Planner *planner, uint32_t node, const Arrival *here)
{
    const MovementGraph *graph = planner->graph;
    const Deck *deck = node_deck(graph, node);
    const PawlMover *mover = deck_mover(graph, deck);
    for (int way = -1; way <= 1 && mover && mover->speed > 0; way += 2) {
        uint32_t next = node + (uint32_t)way;
        const Deck *onward = next < graph->node_count ? node_deck(graph, next) : NULL;
        if (!onward || onward->object != deck->object ||
            (way < 0 && mover->style == PAWL_MOVER_DOOR && mover->wait_steps == 0)) {
            continue;
        }
        PawlVec3 from = floor_point(&deck->floor, floor_middle(&deck->floor));
        PawlVec3 to = floor_point(&onward->floor, floor_middle(&onward->floor));
        if (pawl_graph_is_clear(graph, from, to)) {
            relax(planner, next, here->cost + glms_vec3_distance(from, to), to, here->first_link);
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

bool pawl_plan_aim(const MovementGraph *graph, const PawlSim *sim, const LevelObject *object,
                   PawlVec3 eye, PawlVec3 *point)
{
    const PawlPhysics *physics = pawl_sim_physics(sim);
    PawlBounds box = pawl_collider_bounds(physics, pawl_entity_collider(sim, object->entity));
    PawlVec3 centre = pawl_bounds_centre(box);
    PawlVec3 inset = glms_vec3_minv(glms_vec3_sub(box.max, centre), pawl_vec3(0.05f, 0.05f, 0.05f));
    PawlBounds inner = {glms_vec3_add(box.min, inset), glms_vec3_sub(box.max, inset)};
    PawlVec3 nearest = pawl_bounds_nearest(inner, eye);
    /* Several points are tried, since part of it may be sunk in a wall or behind a ledge. */
    const PawlVec3 choices[] = {nearest,
                                pawl_bounds_nearest(inner, pawl_vec3(eye.x, centre.y, eye.z)),
                                pawl_bounds_nearest(inner, raised(eye, 1.5f)), centre};
    PawlFilter filter = pawl_graph_filter(graph);
    for (size_t i = 0; i < PAWL_COUNT(choices); i++) {
        PawlVec3 ray = glms_vec3_sub(choices[i], eye);
        float enters = 0;
        for (int axis = 0; axis < 3; axis++) {
            float outside = pawl_bounds_nearest(box, eye).raw[axis] - eye.raw[axis];
            enters = outside != 0 ? pawl_max(enters, outside / ray.raw[axis]) : enters;
        }
        ray = glms_vec3_scale(ray, enters);
        if (enters > 0 && glms_vec3_norm(ray) < graph->tuning->use_range - 0.02f &&
            !pawl_physics_ray_any(physics, eye, glms_vec3_scale(ray, 0.999f), &filter)) {
            *point = choices[i];
            return true;
        }
    }
    return false;
}

/* The surcharge for finding a mover at a deck, or infinity if it cannot be called there. */
static float boarding_cost(const MovementGraph *graph, const JumpLink *link)
{
    const Deck *deck = node_deck(graph, link->to);
    const PawlMover *mover = deck_mover(graph, deck);
    if (!mover) {
        return 0;
    }
    float cost = deck->midway ? MIDWAY_COST : 0;
    if (pawl_mover_will_pass(mover, deck)) {
        return cost;
    }
    PawlVec3 aim;
    bool answers = mover->style == PAWL_MOVER_LIFT || mover->state != PAWL_MOVER_OPEN;
    return answers && pawl_plan_aim(graph, graph->sim, &graph->objects->items[deck->object],
                                    raised(link->start, graph->tuning->eye_height), &aim)
               ? cost + SUMMON_COST
               : INFINITY;
}

static float link_cost(const MovementGraph *graph, const JumpLink *link)
{
    float span = ground_distance(on_ground(link->start), on_ground(link->end));
    bool climbs = link->end.y - link->start.y > graph->tuning->movement.step_height;
    const Deck *deck = node_deck(graph, link->from);
    return LINK_COST + LINK_SPAN_COST * span * span + (climbs ? JUMP_COST : 0) +
           (deck && deck->midway ? MIDWAY_COST : 0);
}

static void link_on(Planner *planner, uint32_t node, const Arrival *here)
{
    MovementGraph *graph = planner->graph;
    LinkRange range = pawl_graph_links(graph, node);
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        JumpLink *link = &graph->links.items[i];
        float cost =
            here->cost + glms_vec3_distance(here->point, link->start) + link_cost(graph, link);
        if (link->state == LINK_USELESS || cost >= planner->arrivals.items[link->to].cost) {
            continue;
        }
        if (link->state == LINK_UNCHECKED) {
            link->state =
                pawl_graph_is_clear(graph, link->start, link->end) ? LINK_CLEAR : LINK_USELESS;
        }
        if (link->state == LINK_CLEAR && !pawl_graph_is_hopeless(graph, link)) {
            relax(planner, link->to, cost + boarding_cost(graph, link), link->end,
                  here->first_link == NONE ? i : here->first_link);
        }
    }
}

void pawl_plan_costs(Planner *planner, uint32_t node, PawlVec3 feet, bool links)
{
    MovementGraph *graph = planner->graph;
    planner->arrivals.count = planner->queue.count = 0;
    for (uint32_t i = 0; i < graph->node_count; i++) {
        job_push(graph->job, &planner->arrivals, (Arrival){.cost = INFINITY});
    }
    if (node == NONE || !job_spend(graph->job, graph->node_count / 4)) {
        return;
    }
    relax(planner, node, 0, feet, NONE);
    while (planner->queue.count > 0 && job_spend(graph->job, 4)) {
        node = heap_pop(planner->queue.items, --planner->queue.count);
        Arrival *here = &planner->arrivals.items[node];
        if (here->done) {
            continue;
        }
        here->done = true;
        (node_deck(graph, node) ? ride_on : walk_on)(planner, node, here);
        if (links) {
            link_on(planner, node, here);
        }
    }
}

static void consider(const Planner *planner, PlanSegment *best, SegmentKind kind, JumpLink link,
                     float surcharge)
{
    const Arrival *arrival = &planner->arrivals.items[link.from];
    float cost = arrival->cost + glms_vec3_distance(arrival->point, link.start) + surcharge +
                 (node_info(planner->graph, link.from).brink ? 5.0f : 0);
    for (size_t i = 0; i < planner->bad_spots.count; i++) {
        cost = glms_vec3_distance(planner->bad_spots.items[i], link.start) < 0.2f ? INFINITY : cost;
    }
    cost = planner->bad_spots.count < MAX_BAD_SPOTS ? cost : INFINITY;
    if (cost < best->cost &&
        (kind != SEGMENT_LINK || pawl_graph_is_clear(planner->graph, link.start, link.end))) {
        *best = (PlanSegment){kind, link, NONE, cost};
    }
}

/* For an object below a floor: considers a fall off each edge, and one toward its middle. */
static void consider_falls(const Planner *planner, PlanSegment *best, uint32_t node,
                           PawlBounds touching)
{
    const MovementGraph *graph = planner->graph;
    AreaInfo whole = node_info(graph, node);
    Floor area = pawl_floor_inset(whole.floor, SPOT_MARGIN);
    PawlVec2 centre = on_ground(pawl_bounds_centre(touching));
    float step_off = (whole.brink ? 0 : graph->radius) + SPOT_MARGIN;
    for (uint32_t side = 0, sides = pawl_floor_edge_count(whole.floor); side <= sides; side++) {
        PawlVec2 aim = side < sides ? pawl_floor_beyond_edge(whole.floor, side,
                                                             floor_nearest(&area, centre), step_off)
                                    : centre;
        JumpLink link = {node, NONE, floor_nearest_point(&area, aim),
                         pawl_bounds_nearest(touching, pawl_vec3(aim.x, touching.max.y, aim.y))};
        if (pawl_graph_can_leap(graph, link.start, link.end)) {
            consider(planner, best, SEGMENT_LINK, link, link_cost(graph, &link));
        }
    }
}

/* `touching` holds the feet of a standing body that overlaps the object. */
static void consider_touch(const Planner *planner, PlanSegment *best, uint32_t node,
                           PawlBounds touching)
{
    const MovementGraph *graph = planner->graph;
    Floor area = pawl_floor_inset(node_info(graph, node).floor, SPOT_MARGIN);
    PawlVec3 centre = pawl_bounds_centre(touching);
    PawlVec3 start = floor_nearest_point(&area, on_ground(centre));
    PawlVec3 end = pawl_bounds_nearest(touching, start);
    if (glms_vec3_distance2(start, end) == 0) {
        float off_centre = ground_distance(on_ground(start), on_ground(centre));
        consider(planner, best, SEGMENT_TOUCH, (JumpLink){node, NONE, start, start},
                 2 * off_centre);
    } else if (pawl_graph_can_leap(graph, start, end)) {
        JumpLink link = {node, NONE, start, end};
        consider(planner, best, SEGMENT_LINK, link, link_cost(graph, &link));
    }
    if (end.y < start.y) {
        consider_falls(planner, best, node, touching);
    }
}

static void consider_use(const Planner *planner, PlanSegment *best, uint32_t node,
                         const LevelObject *object)
{
    const MovementGraph *graph = planner->graph;
    Floor area = pawl_floor_inset(node_info(graph, node).floor, 2 * SPOT_MARGIN);
    /* Tries a pace back from each side, and the nearest point. Inside a large object, only the
     * former can see it. */
    for (int side = 0; side < 5; side++) {
        PawlVec2 spot = on_ground(pawl_bounds_centre(object->bounds));
        if (side < 4) {
            spot.raw[side / 2] = side % 2 ? on_ground(object->bounds.max).raw[side / 2] + 1.2f
                                          : on_ground(object->bounds.min).raw[side / 2] - 1.2f;
        }
        JumpLink link = {node, NONE, floor_nearest_point(&area, spot)};
        if (pawl_plan_aim(graph, graph->sim, object, raised(link.start, graph->tuning->eye_height),
                          &link.end)) {
            consider(planner, best, SEGMENT_USE, link, USE_COST);
        }
    }
}

PlanSegment pawl_plan_segment(Planner *planner, PawlErrand errand)
{
    MovementGraph *graph = planner->graph;
    const LevelObject *object = &graph->objects->items[errand.entity];
    PlanSegment best = {.index = NONE, .cost = INFINITY};
    if (graph->job->failed) {
        return best;
    }
    float side = graph->radius * (graph->tuning->player_is_capsule ? 0.7f : 1) - 0.03f;
    PawlBounds touching = {
        glms_vec3_sub(object->bounds.min,
                      pawl_vec3(side, graph->tuning->player_size.y - 0.1f, side)),
        glms_vec3_add(object->bounds.max, pawl_vec3(side, -0.02f, side))};
    float far = pawl_max(graph->tuning->use_range, 8);
    pawl_graph_find_nodes(graph, (PawlBounds){glms_vec3_subs(touching.min, far),
                                              raised(glms_vec3_adds(touching.max, far),
                                                     errand.use ? 0 : DEEPEST_DROP)});
    for (size_t i = 0; i < graph->near.count; i++) {
        uint32_t node = graph->near.items[i];
        if (planner->arrivals.items[node].cost >= best.cost) {
            continue;
        }
        if (errand.use) {
            consider_use(planner, &best, node, object);
        } else {
            consider_touch(planner, &best, node, touching);
        }
    }
    uint32_t first_link = best.kind ? planner->arrivals.items[best.link.from].first_link : NONE;
    return first_link == NONE
               ? best
               : (PlanSegment){SEGMENT_LINK, graph->links.items[first_link], first_link, best.cost};
}
