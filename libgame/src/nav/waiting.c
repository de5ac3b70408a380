/* Choosing where to wait, among all the areas that a body can get to.
 *
 * If there would be a route but for obstacles, it is the place from which that route is shortest:
 * in front of the door. Otherwise it is the firm floor nearest to the goal that the body can walk
 * back from. A body that can take links, such as lifts, asks which of those would help. */
#include "waiting.h"

#include "util/millimetres.h"

#define STAND_BACK 0.3f /* from the edge of the area, where there is room */
/* Added to distances, so that such places are taken only if there is no other. */
#define BRINK_PENALTY 2e5f
#define OBSTACLE_PENALTY 5e4f

typedef struct Choice {
    PawlVec3 feet;
    float cost;
} Choice;

static PawlVec3 well_inside(const Area *area, PawlVec2 point)
{
    Floor inner = pawl_floor_inset(&area->floor, STAND_BACK);
    return floor_nearest_point(&inner, point);
}

static Choice cheaper(Choice best, Choice next)
{
    return next.cost < best.cost ? next : best;
}

static Choice by_distance(const Mesh *mesh, uint32_t index, PawlVec3 goal)
{
    const Area *area = &mesh->areas[index];
    bool on_obstacle = baked_origin(mesh, index) == PAWL_NAV_NONE;
    PawlVec3 feet = well_inside(area, on_ground(goal));
    return (Choice){feet, glms_vec3_distance(feet, goal) + BRINK_PENALTY * (float)area->brink +
                              OBSTACLE_PENALTY * (float)on_obstacle};
}

/* `area` is part of the baked area `origin`. */
static Choice by_route(WaitCache *waits, const Mesh *baked, uint32_t origin, const Area *area,
                       PawlVec3 goal)
{
    Target target = pawl_navigator_target(waits->navigator, baked, origin, goal, false);
    if (!target.field) {
        return (Choice){.cost = INFINITY};
    }
    Crossing way =
        pawl_field_crossing(target.field, origin, floor_middle(&area->floor), target.point);
    PawlVec2 nearest = floor_nearest(&area->floor, way.point);
    way = pawl_field_crossing(target.field, origin, nearest, target.point);
    return (Choice){well_inside(area, nearest), way.cost + target.onward};
}

/* The portals to pass, as bits by their kinds. */
typedef enum Ways {
    BOTH_WAYS = 1 << PORTAL_WALK,
    ONWARD = BOTH_WAYS | 1 << PORTAL_DROP | 1 << PORTAL_LINK,
    BACKWARD = BOTH_WAYS | 1 << PORTAL_ARRIVAL,
} Ways;

/* Adds the areas that can be reached from `start`, breadth first, to the `count` that are queued.
 * Returns the new count. */
static uint32_t spread(WaitCache *waits, const Mesh *mesh, uint32_t start, Ways ways,
                       uint32_t count)
{
    uint32_t next = count;
    if (!waits->queued[start]) {
        waits->queue[count++] = start;
        waits->queued[start] = true;
    }
    for (; next < count; next++) {
        const Area *area = &mesh->areas[waits->queue[next]];
        for (uint32_t i = 0; i < area->portal_count; i++) {
            const Portal *portal = &area->portals[i];
            if (ways >> portal->kind & 1 && !waits->queued[portal->area]) {
                waits->queued[portal->area] = true;
                waits->queue[count++] = portal->area;
            }
        }
    }
    return count;
}

static void unmark(WaitCache *waits, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        waits->queued[waits->queue[i]] = false;
    }
}

/* Lists the areas that can be reached from `start`, and returns their number. */
static uint32_t flood(WaitCache *waits, const Mesh *mesh, uint32_t start, Ways ways)
{
    uint32_t count = spread(waits, mesh, start, ways, 0);
    unmark(waits, count);
    return count;
}

static uint32_t group_of(WaitCache *waits, Mesh *mesh, uint32_t area)
{
    if (mesh->areas[area].group == PAWL_NAV_NONE) {
        uint32_t count = flood(waits, mesh, area, BOTH_WAYS);
        uint32_t first = area;
        for (uint32_t i = 0; i < count; i++) {
            first = pawl_area_precedes(mesh, waits->queue[i], first) ? waits->queue[i] : first;
        }
        for (uint32_t i = 0; i < count; i++) {
            mesh->areas[waits->queue[i]].group = first;
            mesh->grouped[mesh->grouped_count++] = waits->queue[i];
        }
    }
    return mesh->areas[area].group;
}

static void choose(WaitCache *waits, const Mesh *baked, WaitSpot *wait)
{
    const Mesh *mesh = wait->mesh;
    bool may_be_blocked = wait->goal_area != PAWL_NAV_NONE;
    PawlVec3 baked_goal = may_be_blocked
                              ? well_inside(&baked->areas[wait->goal_area], on_ground(wait->cell))
                              : wait->cell;
    /* The tops of obstacles come last, so this holds only if the whole group is on obstacles. */
    bool may_drop = baked_origin(mesh, wait->group) == PAWL_NAV_NONE;
    Choice blocked = {.cost = INFINITY};
    Choice nearest = {well_inside(&mesh->areas[wait->group], on_ground(wait->cell)), INFINITY};
    for (uint32_t i = 0, count = flood(waits, mesh, wait->group, ONWARD); i < count; i++) {
        uint32_t index = waits->queue[i];
        const Area *area = &mesh->areas[index];
        if (may_be_blocked && !area->brink &&
            (area->beside_obstacle || baked_origin(mesh, index) == wait->goal_area)) {
            blocked = cheaper(blocked,
                              by_route(waits, baked, baked_origin(mesh, index), area, baked_goal));
        }
        if (may_drop || area->group == wait->group) {
            nearest = cheaper(nearest, by_distance(mesh, index, wait->cell));
        }
    }
    wait->at_obstacle = blocked.cost < INFINITY;
    wait->feet = wait->at_obstacle ? blocked.feet : nearest.feet;
    wait->on_brink = !wait->at_obstacle && nearest.cost >= BRINK_PENALTY;
}

const WaitSpot *pawl_wait_cache_find(WaitCache *waits, const Mesh *baked, Mesh *mesh, uint32_t area,
                                     PawlVec3 goal)
{
    WaitSpot wanted = {.mesh = mesh,
                       .group = group_of(waits, mesh, area),
                       .goal_area = pawl_navigator_goal_area(waits->navigator, baked, goal)};
    uint32_t hash = wanted.group;
    for (int axis = 0; axis < 3; axis++) {
        int32_t cell = nearest_whole(goal.raw[axis]);
        wanted.cell.raw[axis] = (float)cell;
        hash = (hash + (uint32_t)cell) * 0x9E3779B1U;
    }
    WaitSpot *wait = &waits->remembered[((hash >> 16) + mesh->baked_count) % REMEMBERED_WAITS];
    if (wait->mesh != mesh || wait->group != wanted.group || wait->goal_area != wanted.goal_area ||
        glms_vec3_distance2(wait->cell, wanted.cell) != 0) {
        *wait = wanted;
        choose(waits, baked, wait);
    }
    return wait;
}

/* The bits of those `among` whose area is queued. */
static uint64_t queued_ends(const WaitCache *waits, const uint32_t *areas, uint64_t among)
{
    uint64_t found = 0;
    for (uint64_t left = among; left; left &= left - 1) {
        int link = __builtin_ctzll(left);
        found |= (uint64_t)(areas[link] != PAWL_NAV_NONE && waits->queued[areas[link]]) << link;
    }
    return found;
}

/* Spreads backward from the goal, one link further in each round, until that takes in a link whose
 * start the body can walk to. */
static uint64_t choose_links(WaitCache *waits, const LinkChoice *choice, const PawlNavLink *links)
{
    const Mesh *mesh = choice->mesh;
    uint32_t starts[MOST_OPEN_LINKS] = {0}, ends[MOST_OPEN_LINKS] = {0};
    for (uint64_t left = choice->open; left; left &= left - 1) {
        int link = __builtin_ctzll(left);
        starts[link] = pawl_mesh_locate(mesh, links[link].from).area;
        ends[link] = pawl_mesh_locate(mesh, links[link].to).area;
    }
    uint32_t count = spread(waits, mesh, choice->group, ONWARD, 0);
    uint64_t at_hand = queued_ends(waits, starts, choice->open);
    unmark(waits, count);
    if (!at_hand) {
        return 0;
    }
    count = spread(waits, mesh, choice->goal_group, BACKWARD, 0);
    uint64_t untried = choice->open;
    uint64_t round = queued_ends(waits, ends, untried);
    for (; round && !(round & at_hand); round = queued_ends(waits, ends, untried)) {
        untried &= ~round;
        for (; round; round &= round - 1) {
            uint32_t start = starts[__builtin_ctzll(round)];
            count = start == PAWL_NAV_NONE ? count : spread(waits, mesh, start, BACKWARD, count);
        }
    }
    unmark(waits, count);
    return round & at_hand;
}

uint64_t pawl_wait_cache_links(WaitCache *waits, Mesh *mesh, uint32_t area, uint32_t goal_area,
                               const PawlNavLink *links, uint64_t open)
{
    LinkChoice wanted = {.mesh = mesh, .group = group_of(waits, mesh, area), .open = open};
    wanted.goal_group = group_of(waits, mesh, goal_area);
    uint32_t hash = (wanted.group * 0x9E3779B1U + wanted.goal_group) * 0x9E3779B1U;
    LinkChoice *choice =
        &waits->link_choices[((hash >> 16) + mesh->baked_count) % REMEMBERED_WAITS];
    if (choice->mesh != mesh || choice->group != wanted.group ||
        choice->goal_group != wanted.goal_group || choice->open != open) {
        *choice = wanted;
        choice->chosen = choose_links(waits, choice, links);
    }
    return choice->chosen;
}

void pawl_wait_cache_forget(WaitCache *waits, Mesh *mesh)
{
    while (mesh->grouped_count > 0) {
        mesh->areas[mesh->grouped[--mesh->grouped_count]].group = PAWL_NAV_NONE;
    }
    for (uint32_t i = 0; i < REMEMBERED_WAITS; i++) {
        WaitSpot *wait = &waits->remembered[i];
        LinkChoice *choice = &waits->link_choices[i];
        wait->mesh = wait->mesh == mesh ? NULL : wait->mesh;
        choice->mesh = choice->mesh == mesh ? NULL : choice->mesh;
    }
}
