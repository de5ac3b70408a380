/* Proposing jumps, drops and steps between nodes that no walk joins. */
#include "graph.h"

#include <pawl/physics/query.h>

#define EDGE_MARGIN 0.2f
#define LONGEST_LINK 20.0f
enum { LINKS_PER_GROUP = 3, HOPELESS_FAILURES = 8 };

static float range_for_rise(const MovementGraph *graph, float rise)
{
    const PawlCharacterTuning *movement = &graph->tuning->movement;
    float fall = sqrtf(2 * pawl_max(graph->reach.jump_height - rise, 0) / movement->gravity);
    float speed = pawl_max(movement->sprint_speed, movement->walk_speed);
    return pawl_min(speed * (graph->reach.hang_time + fall) + 2 * (graph->radius + EDGE_MARGIN),
                    LONGEST_LINK);
}

bool pawl_graph_can_leap(const MovementGraph *graph, PawlVec3 start, PawlVec3 end)
{
    float rise = end.y - start.y;
    return rise <= pawl_max(graph->reach.jump_height, graph->tuning->movement.step_height) &&
           ground_distance(on_ground(start), on_ground(end)) <= range_for_rise(graph, rise);
}

static uint32_t group_of(const MovementGraph *graph, uint32_t node)
{
    return node_deck(graph, node) || node == NONE ? node : node_info(graph, node).group;
}

bool pawl_graph_is_hopeless(const MovementGraph *graph, const JumpLink *link)
{
    PawlVec3 way = glms_vec3_sub(link->end, link->start);
    int count = 0;
    job_spend(graph->job, graph->failures.count / 8);
    for (size_t i = 0; i < graph->failures.count; i++) {
        const JumpLink *failed = &graph->failures.items[i];
        PawlVec3 tried = glms_vec3_sub(failed->end, failed->start);
        count += group_of(graph, failed->from) == group_of(graph, link->from) &&
                 group_of(graph, failed->to) == group_of(graph, link->to) &&
                 tried.y < way.y + 0.01f &&
                 glms_vec2_norm(on_ground(tried)) < glms_vec2_norm(on_ground(way)) + 0.3f;
    }
    return count >= HOPELESS_FAILURES;
}

static bool can_pass(const MovementGraph *graph, PawlVec3 from, PawlVec3 to)
{
    float height = graph->tuning->crouch_height - 0.02f;
    float width = graph->radius * (graph->tuning->player_is_capsule ? 1.4f : 2) - 0.01f;
    PawlFilter filter = pawl_graph_filter(graph);
    PawlHit hit;
    job_spend(graph->job, 10);
    return !pawl_physics_sweep(
        pawl_sim_physics(graph->sim), pawl_shape_box(pawl_vec3(width, height, width)),
        raised(from, height / 2 + 0.01f), glms_vec3_sub(to, from), &filter, &hit);
}

bool pawl_graph_is_clear(const MovementGraph *graph, PawlVec3 start, PawlVec3 end)
{
    float low = pawl_max(start.y, end.y);
    float high = pawl_max(start.y + graph->reach.jump_height, low);
    for (int i = 0; i < 3; i++) {
        float y = pawl_lerp(low, high, 0.5f * (float)i);
        PawlVec3 over_start = pawl_vec3(start.x, y, start.z);
        PawlVec3 over_end = pawl_vec3(end.x, y, end.z);
        /* Down to the end and then up from it, since a sweep ignores what it starts inside. */
        if (can_pass(graph, over_start, over_end) && can_pass(graph, over_end, end) &&
            can_pass(graph, start, over_start) && can_pass(graph, over_end, over_start)) {
            return true;
        }
    }
    return false;
}

/* Whether links may start or end here. A brink qualifies only if it adjoins no firm floor, as on a
 * thin ledge. */
static bool is_foothold(const MovementGraph *graph, uint32_t node)
{
    if (!node_info(graph, node).brink) {
        return true;
    }
    for (Neighbours next = pawl_nav_neighbours(graph->nav, CROUCHED, node);
         pawl_neighbours_next(&next);) {
        if (next.two_way && !node_info(graph, next.area).brink) {
            return false;
        }
    }
    return true;
}

static float link_length(const JumpLink *link)
{
    return glms_vec3_distance2(link->start, link->end);
}

/* Whether a body that waited on a floor for a mover would be in its way, and hold it up. */
static bool blocks_landing(const MovementGraph *graph, const JumpLink *link)
{
    const Deck *landing = node_deck(graph, link->to);
    const LevelObject *object = landing ? &graph->objects->items[landing->object] : NULL;
    if (!object || !object_moves(object) || node_deck(graph, link->from)) {
        return false;
    }
    float side = graph->radius + 0.05f;
    PawlBounds body = {
        glms_vec3_add(link->start, pawl_vec3(-side, 0.02f, -side)),
        glms_vec3_add(link->start, pawl_vec3(side, graph->tuning->player_size.y, side))};
    for (int i = 0; i <= MAX_DECK_GAPS; i++) {
        PawlVec3 travelled = glms_vec3_scale(object->travel, (float)i / MAX_DECK_GAPS);
        if (pawl_bounds_overlap(body, pawl_bounds_move(object->bounds, travelled))) {
            return true;
        }
    }
    return false;
}

/* Of a node's links, from `first` on, keeps the shortest few to each group and each deck. */
static void propose(MovementGraph *graph, size_t first, JumpLink link)
{
    if (!pawl_graph_can_leap(graph, link.start, link.end) || blocks_landing(graph, &link)) {
        return;
    }
    uint32_t group = node_info(graph, link.to).group;
    JumpLink *longest = NULL;
    int rivals = 0;
    job_spend(graph->job, (graph->links.count - first) / 8);
    for (size_t i = first; i < graph->links.count; i++) {
        JumpLink *rival = &graph->links.items[i];
        if (node_deck(graph, link.to) ? rival->to == link.to
                                      : node_info(graph, rival->to).group == group) {
            longest = !longest || link_length(rival) > link_length(longest) ? rival : longest;
            rivals++;
        }
    }
    if (rivals < LINKS_PER_GROUP) {
        job_push(graph->job, &graph->links, link);
    } else if (longest && link_length(&link) < link_length(longest)) {
        *longest = link;
    }
}

/* For floors of which one is over the other: proposes a link past each edge of the upper one. */
static void propose_round_edges(MovementGraph *graph, size_t first, JumpLink link,
                                const Floor *from, const Floor *to)
{
    bool climbs = link.end.y > link.start.y;
    const Floor *upper = climbs ? to : from;
    const Floor *lower = climbs ? from : to;
    for (uint32_t side = 0; side < pawl_floor_edge_count(upper); side++) {
        PawlVec2 edge = pawl_floor_beyond_edge(upper, side, pawl_floor_nearest_to(upper, lower), 0);
        PawlVec2 beside = floor_nearest(
            lower, pawl_floor_beyond_edge(upper, side, edge, graph->radius + EDGE_MARGIN + 0.3f));
        if (glms_vec2_dot(glms_vec2_sub(beside, edge), pawl_floor_edge_normal(upper, side)) >
            graph->radius) {
            link.start = floor_point(from, climbs ? beside : edge);
            link.end = floor_point(to, climbs ? edge : beside);
            propose(graph, first, link);
        }
    }
}

static void propose_between(MovementGraph *graph, size_t first, uint32_t node, uint32_t other)
{
    Floor from = pawl_floor_inset(node_info(graph, node).floor, EDGE_MARGIN);
    Floor to = pawl_floor_inset(node_info(graph, other).floor, EDGE_MARGIN);
    JumpLink link = {node, other};
    for (int pass = 0; pass < 2; pass++) {
        link.start = floor_point(&from, pawl_floor_nearest_to(&from, &to));
        link.end = floor_point(&to, pawl_floor_nearest_to(&to, &from));
        if (link.end.y - link.start.y <= graph->reach.jump_height) {
            break;
        }
        from = pawl_floor_extreme(&from, true);
        to = pawl_floor_extreme(&to, false);
    }
    float apart = pawl_max(fabsf(link.end.x - link.start.x), fabsf(link.end.z - link.start.z));
    if (apart > graph->radius + EDGE_MARGIN + 0.06f) {
        propose(graph, first, link);
        return;
    }
    propose_round_edges(graph, first, link, &from, &to);
    /* A door that is stood on opens like a hatch; a deck that is level with a floor is walked on.
     */
    const Deck *deck = node_deck(graph, node);
    bool hatch = deck && deck->along == 0 && graph->objects->items[deck->object].role == ROLE_DOOR;
    if ((hatch && link.end.y < link.start.y) ||
        (apart > 0 && fabsf(link.end.y - link.start.y) < 0.05f)) {
        propose(graph, first, link);
    }
}

LinkRange pawl_graph_links(MovementGraph *graph, uint32_t node)
{
    LinkRange *range = &graph->link_ranges[node];
    if (range->found || !is_foothold(graph, node)) {
        return *range;
    }
    AreaInfo area = node_info(graph, node);
    PawlBounds around = pawl_floor_bounds(area.floor);
    float far = range_for_rise(graph, -4);
    pawl_graph_find_nodes(
        graph,
        (PawlBounds){pawl_vec3(around.min.x - far, around.max.y - DEEPEST_DROP, around.min.z - far),
                     pawl_vec3(around.max.x + far, around.max.y + graph->reach.jump_height + 0.01f,
                               around.max.z + far)});
    size_t first = graph->links.count;
    for (size_t i = 0; i < graph->near.count; i++) {
        uint32_t other = graph->near.items[i];
        if (node_info(graph, other).group != area.group && is_foothold(graph, other)) {
            propose_between(graph, first, node, other);
        }
    }
    *range = (LinkRange){(uint32_t)first, (uint32_t)(graph->links.count - first), true};
    return *range;
}
