/* Where lifts lead. For each class of body, a lift has a landing at each end: a place on the baked
 * floors, just off the deck and level with it, from which the body can walk straight on. */
#include "lifts.h"

#include <pawl/physics/query.h>

#include <math.h>

static const float stand_offs[] = {0.35f, 0.8f}; /* from the edge of the deck to the body */
static const float on_floor = 0.05f;

const PawlCapability pawl_works_for_actors = {"works for actors"};

/* Whether neither the level nor the lift's own rails are between a landing and the deck. */
static bool can_board(const PawlSim *sim, const Lift *lift, int end, const PawlNavClass *body,
                      PawlVec3 landing)
{
    PawlVec3 middle = lift->deck.middles[end];
    float above_steps = pawl_max(body->height - body->step_height - on_floor, on_floor);
    float width = 1.8f * body->radius;
    PawlShape shape = pawl_shape_box(pawl_vec3(width, above_steps, width));
    landing.y = middle.y += body->height - above_steps / 2;
    PawlVec3 way = glms_vec3_sub(middle, landing);
    PawlCollider own = pawl_entity_collider(sim, pawl_entity_of_def(sim, lift->def));
    PawlHit hit;
    return !pawl_physics_sweep(sim->physics, shape, landing, way,
                               &(PawlFilter){.accept = pawl_accept_statics}, &hit) &&
           !pawl_physics_sweep(sim->physics, shape, glms_vec3_add(landing, lift->deck.to_now[end]),
                               way, &(PawlFilter){.accept = pawl_accept_only, .user = &own}, &hit);
}

/* Tries the middles of the four sides first, and then half-way to their corners. */
static bool find_landing(const PawlSim *sim, const Lift *lift, int end, uint32_t body_class,
                         PawlVec3 *landing)
{
    static const float shifts[] = {0, 0.5f, -0.5f};
    const Mesh *mesh = nav_mesh(pawl_sim_nav(sim), body_class);
    const PawlVec3 half = lift->deck.half;
    for (size_t i = 0; i < 4 * PAWL_COUNT(shifts) * PAWL_COUNT(stand_offs); i++) {
        size_t out = i % 2 * 2, along = 2 - out;
        float reach = half.raw[out] + mesh->body.radius + stand_offs[i / 4 / PAWL_COUNT(shifts)];
        PawlVec3 feet = lift->deck.middles[end];
        feet.raw[out] += i % 4 < 2 ? reach : -reach;
        feet.raw[along] += shifts[i / 4 % PAWL_COUNT(shifts)] * half.raw[along];
        PawlNavPlace place = pawl_mesh_locate(mesh, feet);
        if (place.area != PAWL_NAV_NONE && !mesh->areas[place.area].brink &&
            ground_distance(on_ground(place.feet), on_ground(feet)) < on_floor &&
            fabsf(place.feet.y - feet.y) <= mesh->body.step_height &&
            can_board(sim, lift, end, &mesh->body, place.feet)) {
            *landing = place.feet;
            return true;
        }
    }
    return false;
}

static void find_trips(const PawlSim *sim, Lifts *lifts, uint32_t body_class)
{
    float radius = nav_mesh(pawl_sim_nav(sim), body_class)->body.radius;
    for (size_t i = 0; i < lifts->count; i++) {
        const Lift *lift = &lifts->items[i];
        PawlNavLink *trips = lift_trips(lifts, body_class) + 2 * i;
        if (pawl_min(lift->deck.half.x, lift->deck.half.z) >= radius &&
            find_landing(sim, lift, 0, body_class, &trips[0].from) &&
            find_landing(sim, lift, 1, body_class, &trips[0].to)) {
            trips[1] = (PawlNavLink){.from = trips[0].to, .to = trips[0].from};
            lifts->fitting[body_class] |= UINT64_C(3) << 2 * i;
        }
    }
}

bool pawl_lifts_create(PawlSim *sim, Lifts *lifts, PawlError *error)
{
    const PawlNav *nav = pawl_sim_nav(sim);
    if (!nav || !pawl_actors_work_movers(&sim->desc)) {
        return true;
    }
    lifts->items = pawl_arena_alloc(&sim->arena, MOST_LIFTS, sizeof(Lift));
    if (!lifts->items) {
        return pawl_fail_memory(error);
    }
    for (uint32_t def = 0; def < sim->desc.level->entity_count && lifts->count < MOST_LIFTS;
         def++) {
        PawlEntity entity = pawl_entity_of_def(sim, def);
        const WorksForActors *mover = pawl_ask(sim, entity, &pawl_works_for_actors).methods;
        Lift *lift = &lifts->items[lifts->count];
        lift->def = def;
        lifts->count += mover && mover->deck(sim, entity, &lift->deck);
    }
    lifts->trips = pawl_arena_alloc(&sim->arena, (size_t)nav->class_count * 2 * lifts->count,
                                    sizeof(PawlNavLink));
    lifts->fitting = pawl_arena_alloc(&sim->arena, nav->class_count, sizeof(uint64_t));
    for (uint32_t body_class = 0; body_class < nav->class_count && !sim->arena.failed;
         body_class++) {
        find_trips(sim, lifts, body_class);
    }
    return !sim->arena.failed || pawl_fail_memory(error);
}

uint64_t pawl_lifts_open_trips(const PawlSim *sim, const Lifts *lifts, uint32_t body_class)
{
    uint64_t open = 0;
    for (uint32_t i = 0; i < lifts->count; i++) {
        PawlEntity entity = pawl_entity_of_def(sim, lifts->items[i].def);
        const WorksForActors *mover = pawl_ask(sim, entity, &pawl_works_for_actors).methods;
        open |= mover && !mover->is_held(sim, entity) ? UINT64_C(3) << 2 * i : 0;
    }
    return open & lifts->fitting[body_class];
}

Trip pawl_lifts_best_trip(const Lifts *lifts, uint32_t body_class, uint64_t among, PawlVec3 feet,
                          PawlVec3 goal)
{
    const PawlNavLink *trips = lift_trips(lifts, body_class);
    int best = __builtin_ctzll(among);
    float least = INFINITY;
    for (; among; among &= among - 1) {
        int trip = __builtin_ctzll(among);
        float metres =
            glms_vec3_distance(feet, trips[trip].from) + glms_vec3_distance(trips[trip].to, goal);
        best = metres < least ? trip : best;
        least = pawl_min(metres, least);
    }
    const PawlNavLink *from_home = &trips[best & ~1];
    return (Trip){.lift = &lifts->items[best / 2],
                  .landings = {from_home->from, from_home->to},
                  .end = best & 1};
}
