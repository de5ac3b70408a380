#include "tour.h"

#define SPEED 5.0f
#define ARRIVAL 0.6f

Tour tour_open(PawlLevel *level, PawlShape body)
{
    Tour tour = {.kinds = pawl_kinds_create(&(PawlKindsDesc){.game = "tour"}), .body = body};
    pawl_kinds_add_standard(tour.kinds);
    pawl_kinds_add_body(tour.kinds, body);
    level->entity_count = 0;
    pawl_level_add_entity(level, "player_spawn", pawl_vec3(400, 0, 400));
    pawl_level_add_brush(level, pawl_vec3(400, -1, 400), pawl_vec3(2, 2, 2), "default");
    PawlError error = {0};
    tour.sim = pawl_sim_create(
        &(PawlSimDesc){.level = level, .kinds = tour.kinds, .spare_entities = 4}, &error);
    if (!tour.sim) {
        fail_msg("%s: %s", error.path, error.message);
    }
    tour.nav = pawl_sim_nav(tour.sim);
    tour.navigator = pawl_navigator_create(tour.nav, 1, NULL, NULL);
    return tour;
}

void tour_close(Tour *tour)
{
    pawl_navigator_destroy(tour->navigator);
    pawl_sim_destroy(tour->sim);
    pawl_kinds_destroy(tour->kinds);
}

/* Moves `feet` to the middle of the area there. False if that is no firm floor. */
static bool settle(const Tour *tour, PawlVec3 *feet)
{
    uint32_t index = pawl_nav_locate(tour->nav, 0, *feet).area;
    PawlNavArea area = pawl_nav_area(tour->nav, 0, index);
    *feet = glms_vec3_lerp(glms_vec3_lerp(area.corners[0], area.corners[1], 0.5f),
                           glms_vec3_lerp(area.corners[2], area.corners[3], 0.5f), 0.5f);
    return index != PAWL_NAV_NONE && !area.brink;
}

static bool arrives(Tour *tour, PawlVec3 from, PawlVec3 to, float seconds)
{
    PawlEntity actor = pawl_entity_create(tour->sim);
    from.y += 0.01f;
    assert_true(pawl_actor_add(tour->sim, actor,
                               &(PawlActorDesc){.body = tour->body, .feet = from, .speed = SPEED}));
    bool arrived = false;
    for (uint32_t steps = pawl_steps_in(seconds); steps > 0 && !arrived; steps--) {
        pawl_actor_go_to(tour->sim, actor, to, 1);
        pawl_sim_step(tour->sim, NULL);
        PawlVec3 left = glms_vec3_sub(pawl_entity_feet(tour->sim, actor), to);
        left.y *= 0.5f; /* a capsule stands lower on a slope than its area is */
        arrived = glms_vec3_norm(left) < ARRIVAL;
    }
    pawl_entity_destroy(tour->sim, actor);
    pawl_sim_step(tour->sim, NULL);
    return arrived;
}

void tour_walk(Tour *tour, PawlVec3 from, PawlVec3 to)
{
    if (!settle(tour, &from) || !settle(tour, &to)) {
        return;
    }
    PawlNavRoute route = pawl_nav_route(tour->navigator, 0, from, to, NULL, 0);
    if (route.found) {
        tour->routed++;
        tour->missed += !arrives(tour, from, to, 5 + 2.5f * route.length / SPEED);
    }
}
