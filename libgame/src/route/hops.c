/* Proposing jumps, drops and steps between sites that no walk joins. */
#include "terrain.h"

#include <pawl/physics/query.h>

#define EDGE_MARGIN 0.2f
#define LONGEST_HOP 20.0f
enum { HOPS_PER_GROUP = 3, HOPELESS_FAILURES = 8 };

static float range_for_rise(const Terrain *terrain, float rise)
{
    const PawlCharacterTuning *movement = &terrain->tuning->movement;
    float fall = sqrtf(2 * pawl_max(terrain->reach.jump_height - rise, 0) / movement->gravity);
    float speed = pawl_max(movement->sprint_speed, movement->walk_speed);
    return pawl_min(speed * (terrain->reach.hang_time + fall) + 2 * (terrain->radius + EDGE_MARGIN),
                    LONGEST_HOP);
}

bool pawl_terrain_can_leap(const Terrain *terrain, PawlVec3 start, PawlVec3 end)
{
    float rise = end.y - start.y;
    return rise <= pawl_max(terrain->reach.jump_height, terrain->tuning->movement.step_height) &&
           ground_distance(on_ground(start), on_ground(end)) <= range_for_rise(terrain, rise);
}

static uint32_t group_of(const Terrain *terrain, uint32_t site)
{
    return site_deck(terrain, site) || site == NONE ? site : site_area(terrain, site)->group;
}

bool pawl_terrain_is_hopeless(const Terrain *terrain, const Hop *hop)
{
    PawlVec3 way = glms_vec3_sub(hop->end, hop->start);
    int count = 0;
    job_spend(terrain->job, terrain->failures.count / 8);
    for (size_t i = 0; i < terrain->failures.count; i++) {
        const Hop *failed = &terrain->failures.items[i];
        PawlVec3 tried = glms_vec3_sub(failed->end, failed->start);
        count += group_of(terrain, failed->from) == group_of(terrain, hop->from) &&
                 group_of(terrain, failed->to) == group_of(terrain, hop->to) &&
                 tried.y < way.y + 0.01f &&
                 glms_vec2_norm(on_ground(tried)) < glms_vec2_norm(on_ground(way)) + 0.3f;
    }
    return count >= HOPELESS_FAILURES;
}

static bool can_pass(const Terrain *terrain, PawlVec3 from, PawlVec3 to)
{
    float height = terrain->tuning->crouch_height - 0.02f;
    float width = terrain->radius * (terrain->tuning->player_is_capsule ? 1.4f : 2) - 0.01f;
    PawlFilter filter = pawl_terrain_filter(terrain);
    PawlHit hit;
    job_spend(terrain->job, 10);
    return !pawl_physics_sweep(
        pawl_sim_physics(terrain->sim), pawl_shape_box(pawl_vec3(width, height, width)),
        raised(from, height / 2 + 0.01f), glms_vec3_sub(to, from), &filter, &hit);
}

bool pawl_terrain_is_clear(const Terrain *terrain, PawlVec3 start, PawlVec3 end)
{
    float low = pawl_max(start.y, end.y);
    float high = pawl_max(start.y + terrain->reach.jump_height, low);
    for (int i = 0; i < 3; i++) {
        float y = pawl_lerp(low, high, 0.5f * (float)i);
        PawlVec3 over_start = pawl_vec3(start.x, y, start.z);
        PawlVec3 over_end = pawl_vec3(end.x, y, end.z);
        /* Down to the end and then up from it, since a sweep ignores what it starts inside. */
        if (can_pass(terrain, over_start, over_end) && can_pass(terrain, over_end, end) &&
            can_pass(terrain, start, over_start) && can_pass(terrain, over_end, over_start)) {
            return true;
        }
    }
    return false;
}

/* Brinks are no places to start or land, unless there is nothing else, as on a thin ledge. */
static bool is_foothold(const Terrain *terrain, uint32_t site)
{
    const Area *area = site_area(terrain, site);
    for (uint32_t i = 0; area->brink && i < area->portal_count; i++) {
        const Portal *portal = &area->portals[i];
        if (portal->kind == PORTAL_WALK && !terrain->mesh->areas[portal->area].brink) {
            return false;
        }
    }
    return true;
}

static float hop_length(const Hop *hop)
{
    return glms_vec3_distance2(hop->start, hop->end);
}

/* Whether a body that waited on a floor for a mover would be in its way, and hold it up. */
static bool blocks_landing(const Terrain *terrain, const Hop *hop)
{
    const Deck *landing = site_deck(terrain, hop->to);
    const Thing *thing = landing ? &terrain->things->items[landing->thing] : NULL;
    if (!thing || !thing_moves(thing) || site_deck(terrain, hop->from)) {
        return false;
    }
    float side = terrain->radius + 0.05f;
    PawlBounds body = {
        glms_vec3_add(hop->start, pawl_vec3(-side, 0.02f, -side)),
        glms_vec3_add(hop->start, pawl_vec3(side, terrain->tuning->player_size.y, side))};
    for (int i = 0; i <= MAX_DECK_GAPS; i++) {
        PawlVec3 travelled = glms_vec3_scale(thing->travel, (float)i / MAX_DECK_GAPS);
        if (pawl_bounds_overlap(body, bounds_moved(thing->bounds, travelled))) {
            return true;
        }
    }
    return false;
}

/* Keeps the shortest few to each other floor, and to each deck. */
static void propose(Terrain *terrain, size_t first, Hop hop)
{
    if (!pawl_terrain_can_leap(terrain, hop.start, hop.end) || blocks_landing(terrain, &hop)) {
        return;
    }
    uint32_t group = site_area(terrain, hop.to)->group;
    Hop *longest = NULL;
    int rivals = 0;
    job_spend(terrain->job, (terrain->hops.count - first) / 8);
    for (size_t i = first; i < terrain->hops.count; i++) {
        Hop *rival = &terrain->hops.items[i];
        if (site_deck(terrain, hop.to) ? rival->to == hop.to
                                       : site_area(terrain, rival->to)->group == group) {
            longest = !longest || hop_length(rival) > hop_length(longest) ? rival : longest;
            rivals++;
        }
    }
    if (rivals < HOPS_PER_GROUP) {
        job_push(terrain->job, &terrain->hops, hop);
    } else if (longest && hop_length(&hop) < hop_length(longest)) {
        *longest = hop;
    }
}

/* A ramp's top end, or its foot. */
static Area ramp_end(Area area, bool top)
{
    for (int axis = 0; axis < 2; axis++) {
        if (area.slope[axis] != 0 && (area.slope[axis] > 0) == top) {
            area.height += area.slope[axis] * (area.max[axis] - area.min[axis]);
            area.min[axis] = area.max[axis];
        } else if (area.slope[axis] != 0) {
            area.max[axis] = area.min[axis];
        }
    }
    return area;
}

/* The point of `a` nearest to `b`; where they face each other, the middle of that stretch. */
static PawlVec2 nearest_between(const Area *a, const Area *b)
{
    return area_nearest(
        a, pawl_vec2((pawl_max(a->min[0], b->min[0]) + pawl_min(a->max[0], b->max[0])) * 0.5f,
                     (pawl_max(a->min[1], b->min[1]) + pawl_min(a->max[1], b->max[1])) * 0.5f));
}

/* Where one is over the other, the way between them is round an edge of the upper one. */
static void propose_round_edges(Terrain *terrain, size_t first, Hop hop, const Area *from,
                                const Area *to)
{
    bool climbs = hop.end.y > hop.start.y;
    const Area *upper = climbs ? to : from;
    const Area *lower = climbs ? from : to;
    for (int side = 0; side < 4; side++) {
        int axis = side / 2;
        float sign = side % 2 ? 1.0f : -1.0f;
        PawlVec2 edge = nearest_between(upper, lower);
        edge.raw[axis] = side % 2 ? upper->max[axis] : upper->min[axis];
        PawlVec2 beside = edge;
        beside.raw[axis] += sign * (terrain->radius + EDGE_MARGIN + 0.3f);
        beside = area_nearest(lower, beside);
        if ((beside.raw[axis] - edge.raw[axis]) * sign > terrain->radius) {
            hop.start = area_point(from, climbs ? beside : edge);
            hop.end = area_point(to, climbs ? edge : beside);
            propose(terrain, first, hop);
        }
    }
}

static void propose_between(Terrain *terrain, size_t first, uint32_t site, uint32_t other)
{
    Area from = area_inset(site_area(terrain, site), EDGE_MARGIN);
    Area to = area_inset(site_area(terrain, other), EDGE_MARGIN);
    Hop hop = {site, other};
    for (int pass = 0; pass < 2; pass++) {
        hop.start = area_point(&from, nearest_between(&from, &to));
        hop.end = area_point(&to, nearest_between(&to, &from));
        if (hop.end.y - hop.start.y <= terrain->reach.jump_height) {
            break;
        }
        from = ramp_end(from, true);
        to = ramp_end(to, false);
    }
    float apart = pawl_max(fabsf(hop.end.x - hop.start.x), fabsf(hop.end.z - hop.start.z));
    if (apart > terrain->radius + EDGE_MARGIN + 0.06f) {
        propose(terrain, first, hop);
        return;
    }
    propose_round_edges(terrain, first, hop, &from, &to);
    /* A door that is stood on opens like a hatch; a deck that is level with a floor is walked on.
     */
    const Deck *deck = site_deck(terrain, site);
    bool hatch = deck && deck->along == 0 && terrain->things->items[deck->thing].role == ROLE_DOOR;
    if ((hatch && hop.end.y < hop.start.y) ||
        (apart > 0 && fabsf(hop.end.y - hop.start.y) < 0.05f)) {
        propose(terrain, first, hop);
    }
}

HopRange pawl_terrain_hops(Terrain *terrain, uint32_t site)
{
    HopRange *range = &terrain->hop_ranges[site];
    if (range->found || !is_foothold(terrain, site)) {
        return *range;
    }
    const Area *area = site_area(terrain, site);
    float top = ramp_end(*area, true).height;
    float far = range_for_rise(terrain, -4);
    pawl_terrain_find_sites(
        terrain,
        (PawlBounds){pawl_vec3(area->min[0] - far, top - DEEPEST_DROP, area->min[1] - far),
                     pawl_vec3(area->max[0] + far, top + terrain->reach.jump_height + 0.01f,
                               area->max[1] + far)});
    size_t first = terrain->hops.count;
    for (size_t i = 0; i < terrain->near.count; i++) {
        uint32_t other = terrain->near.items[i];
        if (site_area(terrain, other)->group != area->group && is_foothold(terrain, other)) {
            propose_between(terrain, first, site, other);
        }
    }
    *range = (HopRange){(uint32_t)first, (uint32_t)(terrain->hops.count - first), true};
    return *range;
}
