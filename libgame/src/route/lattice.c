/* The lattice's nodes, and the sweeps that find them. */
#include "lattice.h"

#include "util/millimetres.h"

#include <pawl/game/actor.h>
#include <pawl/game/liquid.h>
#include <pawl/physics/query.h>

#include <string.h>

#define SLIM 0.02f         /* off each side of the body */
#define OFFSET (PITCH / 4) /* keeps nodes off the walls of a level that is drawn on a grid */
#define BACK_OFF 0.005f
#define PLUNGE_SECONDS 0.1f /* at its full speed, a dive goes at least this long */
#define LONGEST_FALL 200.0f

enum { BUCKET_BITS = 16, MAX_NODES = 1000000, MOST_OVERLAPS = 32, MOST_SLIDES = 12 };

bool pawl_lattice_create(Lattice *lattice, const PawlSim *sim, Job *job, PawlError *error)
{
    PawlSimDesc desc = *pawl_sim_desc(sim);
    desc.share = sim;
    desc.on_spawn = NULL;
    desc.log = (PawlLog){0};
    *lattice = (Lattice){job, pawl_sim_create(&desc, error), desc.tuning};
    if (!lattice->model) {
        return false;
    }
    lattice->reach = pawl_reach(desc.tuning);
    pawl_lattice_crouch(lattice, false);
    lattice->props = pawl_props_find(lattice->model, false, job);
    lattice->buckets = job_alloc(job, 1 << BUCKET_BITS, sizeof(uint32_t));
    if (lattice->buckets) {
        memset(lattice->buckets, 0xFF, sizeof(uint32_t) << BUCKET_BITS);
    }
    return !job->out_of_memory || pawl_fail_memory(error);
}

void pawl_lattice_free(Lattice *lattice)
{
    const PawlAllocator *allocator = lattice->job->allocator;
    pawl_sim_destroy(lattice->model);
    pawl_props_free(&lattice->props, allocator);
    pawl_free(allocator, lattice->nodes.items);
    pawl_free(allocator, lattice->edges.items);
    pawl_free(allocator, lattice->passed.items);
    pawl_free(allocator, lattice->buckets);
}

void pawl_lattice_refine(Lattice *lattice)
{
    Props props = pawl_props_find(lattice->model, true, lattice->job);
    if (lattice->job->failed) {
        pawl_props_free(&props, lattice->job->allocator);
        return;
    }
    for (uint32_t i = 0; i < props.count; i++) {
        props.items[i].bounds = lattice->props.items[i].bounds;
    }
    pawl_props_free(&lattice->props, lattice->job->allocator);
    lattice->props = props;
    lattice->fine = true;
    lattice->nodes.count = lattice->edges.count = lattice->passed.count = 0;
    memset(lattice->buckets, 0xFF, sizeof(uint32_t) << BUCKET_BITS);
}

void pawl_lattice_crouch(Lattice *lattice, bool crouched)
{
    const PawlSimTuning *tuning = lattice->tuning;
    lattice->crouched = crouched;
    lattice->half = glms_vec3_subs(glms_vec3_scale(tuning->player_size, 0.5f), SLIM);
    lattice->half.y = (crouched ? tuning->crouch_height : tuning->player_size.y) / 2;
}

PawlVec3 pawl_lattice_point(PawlVec3 near)
{
    return pawl_vec3(roundf((near.x - OFFSET) / PITCH) * PITCH + OFFSET, near.y,
                     roundf((near.z - OFFSET) / PITCH) * PITCH + OFFSET);
}

static uint32_t cell_of(float coordinate)
{
    return (uint32_t)(int32_t)floorf(coordinate / PITCH + 0.3f);
}

uint32_t pawl_lattice_node(Lattice *lattice, Place place)
{
    if (lattice->job->failed) {
        return NONE;
    }
    uint32_t hash = cell_of(place.feet.x) * 73856093U + cell_of(place.feet.z) * 2654435761U +
                    cell_of(place.feet.y) * 2246822519U;
    uint32_t *bucket = &lattice->buckets[hash >> (32 - BUCKET_BITS)];
    for (uint32_t i = *bucket; i != NONE; i = lattice->nodes.items[i].next_in_bucket) {
        const Place *known = &lattice->nodes.items[i].place;
        if (known->feet.x == place.feet.x && known->feet.z == place.feet.z &&
            cell_of(known->feet.y) == cell_of(place.feet.y) && known->station == place.station &&
            known->afloat == place.afloat) {
            return i;
        }
    }
    job_push(lattice->job, &lattice->nodes, (LatticeNode){place, *bucket});
    lattice->job->failed |= lattice->nodes.count > MAX_NODES;
    return lattice->job->failed ? NONE : (*bucket = (uint32_t)lattice->nodes.count - 1);
}

static bool is_same(void *user, PawlCollider collider, PawlVec3 normal)
{
    (void)normal;
    return memcmp(user, &collider, sizeof collider) == 0;
}

static bool sweep(const Lattice *lattice, PawlVec3 feet, PawlVec3 move, const PawlFilter *filter,
                  PawlHit *hit)
{
    job_spend(lattice->job, 8);
    return pawl_physics_sweep(pawl_sim_physics(lattice->model),
                              pawl_shape_box(glms_vec3_scale(lattice->half, 2)),
                              raised(feet, lattice->half.y), move, filter, hit);
}

bool pawl_lattice_slide(const Lattice *lattice, PawlVec3 *feet, PawlVec3 move)
{
    PawlHit hit;
    if (!sweep(lattice, *feet, move, &(PawlFilter){.accept = pawl_accept_statics}, &hit)) {
        *feet = glms_vec3_add(*feet, move);
        return true;
    }
    *feet =
        pawl_vec3_along(*feet, move, pawl_max(hit.fraction - BACK_OFF / glms_vec3_norm(move), 0));
    return false;
}

TreeWalk pawl_lattice_near(const Lattice *lattice, PawlVec3 from, PawlVec3 to)
{
    PawlBounds way = {raised(glms_vec3_minv(from, to), lattice->half.y),
                      raised(glms_vec3_maxv(from, to), lattice->half.y)};
    return tree_walk(&lattice->props.tree, box_from_bounds(pawl_bounds_grow(way, lattice->half)));
}

/* The share of the way at which the body enters a station's box; above 1 if it never does. */
static float enters_box(const Lattice *lattice, const Station *station, PawlVec3 from, PawlVec3 to)
{
    PawlBounds box = pawl_bounds_move(pawl_bounds_grow(station->bounds, lattice->half),
                                      pawl_vec3(0, -lattice->half.y, 0));
    float enters = 0;
    float leaves = 1;
    for (int axis = 0; axis < 3; axis++) {
        float move = to.raw[axis] - from.raw[axis];
        float low = box.min.raw[axis] - from.raw[axis];
        float high = box.max.raw[axis] - from.raw[axis];
        if (fabsf(move) > 1e-6f) {
            enters = pawl_max(enters, pawl_min(low / move, high / move));
            leaves = pawl_min(leaves, pawl_max(low / move, high / move));
        } else if (low >= 0 || high <= 0) {
            return 2;
        }
    }
    return enters < leaves ? enters : 2;
}

/* The point that is to the model's solid as `point` is to a station of one that turns. */
static PawlVec3 unturned(const Lattice *lattice, const Station *station, PawlVec3 point)
{
    PawlEntity entity = lattice->props.items[station->prop].entity;
    const Station model = {.position = pawl_entity_position(lattice->model, entity),
                           .yaw = pawl_entity_yaw(lattice->model, entity)};
    return pawl_station_carry(station, &model, point);
}

/* The same for its exact shape. The model's solid stays where it is, and the body is moved. */
static float enters(const Lattice *lattice, const Station *station, PawlVec3 from, PawlVec3 to)
{
    const Prop *prop = &lattice->props.items[station->prop];
    float share = enters_box(lattice, station, from, to);
    if (share > 1 || !station->solid || prop->is_box) {
        return share;
    }
    PawlCollider collider = pawl_entity_collider(lattice->model, prop->entity);
    PawlVec3 start = glms_vec3_add(from, glms_vec3_sub(prop->bounds.min, station->bounds.min));
    PawlVec3 move = glms_vec3_sub(to, from);
    if (prop->logic.turns) {
        start = unturned(lattice, station, from);
        move = glms_vec3_sub(unturned(lattice, station, to), start);
    }
    PawlCollider found[MOST_OVERLAPS];
    uint32_t count = pawl_physics_overlap(
        pawl_sim_physics(lattice->model), pawl_shape_box(glms_vec3_scale(lattice->half, 2)),
        raised(start, lattice->half.y), NULL, found, MOST_OVERLAPS);
    for (uint32_t i = 0; i < count && i < MOST_OVERLAPS; i++) {
        if (is_same(&collider, found[i], start)) {
            return 0;
        }
    }
    PawlHit hit = {.fraction = 2};
    sweep(lattice, start, move, &(PawlFilter){.accept = is_same, .user = &collider}, &hit);
    return hit.fraction;
}

bool pawl_lattice_meets(const Lattice *lattice, const Station *station, PawlVec3 from, PawlVec3 to)
{
    return enters(lattice, station, from, to) <= 1;
}

bool pawl_lattice_probe(Lattice *lattice, PawlVec3 feet, float height, PawlVec3 move)
{
    PawlVec3 half = lattice->half;
    lattice->half = pawl_vec3(SLIM, SLIM, SLIM);
    feet = raised(feet, height);
    bool clear = pawl_lattice_slide(lattice, &feet, glms_vec3_scale(move, 1 + half.x / PITCH));
    lattice->half = half;
    return clear;
}

bool pawl_lattice_is_over(Lattice *lattice, const Station *station, PawlVec3 feet)
{
    PawlVec3 half = lattice->half;
    lattice->half = pawl_vec3(SLIM, SLIM, SLIM);
    bool over = pawl_lattice_meets(lattice, station, raised(feet, 0.1f), raised(feet, -PITCH));
    lattice->half = half;
    return over;
}

const Prop *pawl_lattice_liquid(const Lattice *lattice, PawlVec3 feet, float height)
{
    PawlVec3 point = raised(feet, height);
    TreeWalk walk = tree_walk(&lattice->props.tree, box_from_bounds((PawlBounds){point, point}));
    for (uint32_t i = 0; tree_next(&walk, &i);) {
        if (lattice->props.items[lattice->props.stations.items[i].prop].logic.is_liquid) {
            job_spend(lattice->job, 4);
            uint32_t liquid =
                pawl_object_of_entity(lattice->model, pawl_liquid_at(lattice->model, point));
            return liquid == NONE ? NULL : &lattice->props.items[liquid];
        }
    }
    return NULL;
}

/* Cuts a fall short where the body starts to swim, unless it would plunge out underneath. */
static bool splash(const Lattice *lattice, PawlVec3 from, PawlVec3 *to)
{
    float waist = lattice->half.y;
    float surface = -INFINITY;
    TreeWalk walk = pawl_lattice_near(lattice, from, *to);
    for (uint32_t i = 0; tree_next(&walk, &i);) {
        const Station *station = &lattice->props.stations.items[i];
        if (lattice->props.items[station->prop].logic.is_liquid) {
            surface = pawl_max(surface, station->bounds.max.y);
        }
    }
    for (PawlVec3 at = {{from.x, pawl_min(from.y, surface - waist - 0.1f), from.z}};
         at.y > to->y - PITCH; at.y -= PITCH) {
        at.y = pawl_max(at.y, to->y);
        float speed = sqrtf(2 * pawl_max(lattice->tuning->movement.gravity * (from.y - at.y), 0));
        float depth = PLUNGE_SECONDS * speed;
        if (pawl_lattice_liquid(lattice, at, waist) &&
            (at.y - depth <= to->y || pawl_lattice_liquid(lattice, at, waist - depth))) {
            *to = at;
            return true;
        }
    }
    return false;
}

/* A mover is boarded in passing only where it goes sideways. */
static bool can_be_boarded(const Station *station)
{
    return station->solid &&
           (!station->midway || fabsf(station->position.y - station[-1].position.y) < PITCH);
}

/* Adds the tops of the solids between two heights. Returns whether `riding` is one of them. */
static bool land_on_solids(const Lattice *lattice, PawlVec3 from, PawlVec3 to, uint32_t riding,
                           Landings *landings)
{
    const Station *stations = lattice->props.stations.items;
    to.y -= 2 * BACK_OFF;
    float ridden = riding == NONE ? 2 : enters(lattice, &stations[riding], from, to);
    TreeWalk walk = pawl_lattice_near(lattice, from, to);
    for (uint32_t i = 0; tree_next(&walk, &i) && landings->count + 1 < MAX_LANDINGS;) {
        bool other_stop =
            riding != NONE && i != riding && stations[i].prop == stations[riding].prop;
        float share = i == riding ? ridden
                      : can_be_boarded(&stations[i]) && !other_stop
                          ? enters(lattice, &stations[i], from, to)
                          : 2;
        if (share > 0 && share <= pawl_min(ridden, 1)) {
            landings->places[landings->count++] =
                (Place){raised(from, (to.y - from.y) * share + BACK_OFF), i};
        }
    }
    return ridden <= 1;
}

Landings pawl_lattice_drop(const Lattice *lattice, PawlVec3 feet, uint32_t riding)
{
    Landings landings = {0};
    for (int slides = 0; slides < MOST_SLIDES; slides++) {
        PawlHit hit = {.fraction = 1};
        sweep(lattice, feet, pawl_vec3(0, -LONGEST_FALL, 0),
              &(PawlFilter){.accept = pawl_accept_statics}, &hit);
        PawlVec3 end = raised(feet, pawl_min(BACK_OFF - LONGEST_FALL * hit.fraction, 0));
        bool afloat = splash(lattice, feet, &end);
        if (land_on_solids(lattice, feet, end, riding, &landings)) {
            break;
        }
        if (afloat || hit.normal.y > lattice->tuning->movement.min_ground_normal_y) {
            landings.places[landings.count++] = (Place){end, NONE, afloat};
            break;
        }
        PawlVec3 downhill =
            pawl_vec3(PITCH * roundf(hit.normal.x), 0, PITCH * roundf(hit.normal.z));
        feet = end;
        if (hit.fraction == 1 || !pawl_lattice_slide(lattice, &feet, downhill)) {
            break;
        }
    }
    return landings;
}

static bool is_occupied(const Lattice *lattice, const PawlSim *sim, Place place)
{
    PawlVec3 feet = glms_vec3_add(
        place.feet, pawl_station_drift(&lattice->props, sim, place.station, place.feet));
    PawlCollider found;
    return pawl_physics_overlap(pawl_sim_physics(sim),
                                pawl_shape_box(glms_vec3_scale(lattice->half, 2)),
                                raised(feet, lattice->half.y + SLIM),
                                &(PawlFilter){.mask = PAWL_LAYER_WORLD}, &found, 1) > 0;
}

/* Tries the nine points nearest to a place on a grid, level with it and from a step up. */
static uint32_t snap_to_grid(Lattice *lattice, Place place, const PawlSim *sim, float pitch)
{
    float step = lattice->tuning->movement.step_height;
    Place best = {0};
    float least = INFINITY;
    for (int i = 0; i < 18; i++) {
        PawlVec3 feet = raised(place.feet, SLIM);
        if (i >= 9) {
            pawl_lattice_slide(lattice, &feet, pawl_vec3(0, step, 0));
        }
        int column = i % 3 - 1;
        int row = i / 3 % 3 - 1;
        PawlVec3 to = pawl_vec3((roundf(feet.x / pitch) + (float)column) * pitch + OFFSET, feet.y,
                                (roundf(feet.z / pitch) + (float)row) * pitch + OFFSET);
        Landings landings = pawl_lattice_slide(lattice, &feet, glms_vec3_sub(to, feet))
                                ? pawl_lattice_drop(lattice, to, place.station)
                                : (Landings){0};
        for (uint32_t k = 0; k < landings.count; k++) {
            float distance = glms_vec3_distance(landings.places[k].feet, place.feet) +
                             (landings.places[k].station == place.station ? 0.0f : 1.0f) +
                             (sim && is_occupied(lattice, sim, landings.places[k]) ? 3.0f : 0.0f);
            best = distance < least ? landings.places[k] : best;
            least = pawl_min(distance, least);
        }
    }
    return least < INFINITY ? pawl_lattice_node(lattice, best) : NONE;
}

uint32_t pawl_lattice_snap(Lattice *lattice, Place place, const PawlSim *sim)
{
    uint32_t node = snap_to_grid(lattice, place, sim, PITCH);
    return node == NONE && lattice->fine ? snap_to_grid(lattice, place, sim, SHIFT) : node;
}
