/* A trace casts the sweeper's centre against its Minkowski sum with each obstacle, and stops a
 * gap short of the first. A slide repeats that, clipping what is left of the motion to the
 * planes met. */
#include "sweeper.h"
#include "geometry/hull_sum.h"

enum { MAX_SLIDES = 6 };

void pawl_sweeper_begin(Sweeper *sweeper, const PawlPhysics *physics, const ColliderRow *self)
{
    *sweeper = (Sweeper){
        .physics = physics,
        .self = self,
        .origin = vec_from(self->centre),
        .half = vec_from(self->half_extents),
        .rounded = collider_rounded_box(self),
        .known = {vec_all(FAR), vec_all(-FAR)},
        .obstacles = physics->obstacles,
        .pusher = ID_NONE,
        .trial_id = ID_NONE,
    };
}

/* The first obstacle moves to the end, to make room before the list. */
static void add_surface(Sweeper *sweeper, uint32_t id)
{
    if (sweeper->count > 0) {
        sweeper->obstacles[sweeper->count] = sweeper->obstacles[0];
    }
    sweeper->obstacles++->id = id;
    sweeper->surface_count++;
}

/* Adds the parts of a convex or a compound, at `centre`, that reach into the known box. */
OUT_OF_LINE void add_hulls(Sweeper *sweeper, uint32_t id, const ColliderRow *row, Vec centre,
                           float yaw)
{
    if (has_triangles(row->kind)) {
        add_surface(sweeper, id);
        return;
    }
    const Target target = target_after(sweeper->physics, row, yaw);
    /* One that moves may have passed through the box. */
    bool takes_all = target.part_count == 1 || id == sweeper->trial_id ||
                     !is_still(collider_move(sweeper->physics, row));
    Box known =
        box_padded((Box){sweeper->known.low + sweeper->half, sweeper->known.high - sweeper->half});
    for (uint32_t i = 0; i < target.part_count; i++) {
        Part part = target_part(&target, i, sweeper->rounded);
        part.centre += centre;
        if (takes_all || box_touches(known, part_box(&part))) {
            Obstacle *obstacle = &sweeper->obstacles[sweeper->count++];
            obstacle->sum = part.sum;
            obstacle->centre = part.centre;
            obstacle->id = id;
            obstacle->part = (uint16_t)i;
            obstacle->yields = false;
        }
    }
    sweeper->has_movers |= (id & ID_MOVING) != 0;
}

HOT void add_obstacle(Sweeper *sweeper, uint32_t id, Move move)
{
    const ColliderRow *row = collider_with(sweeper->physics, id);
    if (row == sweeper->self || row->role != PAWL_ROLE_SOLID ||
        !layers_interact(row, sweeper->self)) {
        return;
    }
    Vec centre = vec_from(row->centre) - sweeper->origin + move.shift;
    if (has_hulls(row->kind)) {
        add_hulls(sweeper, id, row, centre, move.yaw);
        return;
    }
    Obstacle *obstacle = &sweeper->obstacles[sweeper->count++];
    set_minkowski_sum(&obstacle->sum, sweeper->rounded, row->kind, vec_from(row->half_extents));
    obstacle->centre = centre;
    obstacle->part = 0;
    obstacle->id = id;
    obstacle->yields = row->driver != DRIVER_CODE;
    sweeper->has_movers |= (id & ID_MOVING) && !obstacle->yields;
    sweeper->has_characters |= row->driver == DRIVER_CHARACTER;
}

/* A character that has not stepped yet is placed where its ground will carry it, as far as walls
 * let it. */
OUT_OF_LINE void carry_characters(Sweeper *sweeper)
{
    const PawlPhysics *physics = sweeper->physics;
    for (Obstacle *obstacle = sweeper->obstacles; obstacle < sweeper->obstacles + sweeper->count;
         obstacle++) {
        const ColliderRow *row = collider_with(physics, obstacle->id);
        Vec carry = pending_carry(physics, row);
        if (!vec_is_zero(carry)) {
            uint32_t ground = id_of(physics, character_in(physics, row->driver_slot)->ground);
            obstacle->centre += pawl_free_motion_beside(sweeper, row, carry, ground);
        }
    }
}

void pawl_sweeper_gather(Sweeper *sweeper, Box box)
{
    const PawlPhysics *physics = sweeper->physics;
    sweeper->known = box_grown(box, 2 * LOOKAHEAD);
    sweeper->obstacles -= sweeper->surface_count;
    sweeper->count = sweeper->surface_count = 0;
    sweeper->has_movers = sweeper->has_characters = false;
    box = box_padded(
        (Box){sweeper->known.low + sweeper->origin, sweeper->known.high + sweeper->origin});
    const uint32_t *end = gather_solids(physics, box, sweeper->self->mask);
    for (const uint32_t *id = physics->ids; id < end; id++) {
        /* Fat boxes depend on history, so the true box decides. */
        if (*id != sweeper->trial_id &&
            (!(*id & ID_MOVING) ||
             box_touches(box, collider_broadphase_box(collider_with(physics, *id))))) {
            add_obstacle(sweeper, *id, (Move){0});
        }
    }
    if (sweeper->trial_id != ID_NONE) {
        add_obstacle(sweeper, sweeper->trial_id, sweeper->trial_move);
    }
    if (sweeper->has_characters && !sweeper->is_pushed) {
        carry_characters(sweeper);
    }
}

/* The distance from where the trace meets an obstacle's face to that face's nearest edge;
 * negative on a rounded edge. */
static float squareness(const Sweeper *sweeper, const Obstacle *obstacle, Vec motion)
{
    Vec point = sweeper->at + motion * obstacle->fraction - obstacle->centre;
    if (obstacle->sum.hull) {
        return pawl_hull_edge_distance(&obstacle->sum, point, obstacle->normal);
    }
    Vec leaning = vec_abs(obstacle->normal);
    return vec_smallest(vec_select(leaning == vec_largest(leaning), vec_lanes(FAR),
                                   obstacle->sum.core - vec_abs(point)));
}

/* Of the obstacles that the trace stops at, the one hit furthest from its edges. So the hidden
 * side of a flush neighbour is never chosen, and of two floors the one under the middle is. */
static const Obstacle *squarest(const Sweeper *sweeper, Vec motion, float stop)
{
    const Obstacle *best = NULL;
    float most = 0;
    for (uint32_t i = 0; i < sweeper->count; i++) {
        const Obstacle *obstacle = &sweeper->obstacles[i];
        if (obstacle->fraction == FAR ||
            (obstacle->stop - stop) * -vec_dot(motion, obstacle->normal) > 2 * GAP) {
            continue;
        }
        float square = squareness(sweeper, obstacle, motion);
        if (!best || square > most || (square == most && obstacle_precedes(obstacle, best))) {
            best = obstacle;
            most = square;
        }
    }
    return best;
}

HOT bool gives_way(const Sweeper *sweeper, const Obstacle *obstacle)
{
    return sweeper->pusher != ID_NONE && (obstacle->yields || obstacle->id == sweeper->pusher);
}

bool pawl_sweeper_sweep(Sweeper *sweeper, Vec motion, Trace *trace)
{
    float length = vec_largest(vec_abs(motion));
    if (!(length > 1e-9f)) {
        return false;
    }
    float limit = 1 + LOOKAHEAD / length;
    sweeper_cover(sweeper, box_swept(sweeper_box(sweeper), motion * limit));
    Box path = box_swept((Box){sweeper->at, sweeper->at}, motion * limit);
    const Obstacle *met = NULL;
    uint32_t meetings = 0;
    bool met_hull = false;
    float stop = 1;
    for (uint32_t i = 0; i < sweeper->count; i++) {
        Obstacle *obstacle = &sweeper->obstacles[i];
        obstacle->fraction = FAR;
        if (box_touches(path, obstacle_box(obstacle)) && !gives_way(sweeper, obstacle) &&
            sweeper_meets(sweeper, obstacle, motion, limit)) {
            stop = pawl_min(stop, obstacle->stop);
            met = obstacle;
            met_hull |= obstacle->sum.hull != NULL;
            meetings++;
        }
    }
    const uint32_t listed = sweeper->count;
    if (sweeper->surface_count) {
        pawl_sweeper_meet_triangles(sweeper, motion, limit);
        for (uint32_t i = listed; i < sweeper->count; i++, meetings++) {
            met = &sweeper->obstacles[i];
            met_hull = true;
            stop = pawl_min(stop, met->stop);
        }
    }
    if (meetings > 1) {
        stop = met_hull ? pawl_drop_hidden_hits(sweeper, motion) : stop;
        met = squarest(sweeper, motion, stop);
    }
    if (met) {
        trace->obstacle = *met;
        trace->normal = met->normal;
        trace->touch = sweeper->at + motion * met->fraction - met->centre;
        trace->fraction = stop;
        trace->height = sweeper_feet(sweeper) + motion[Y] * met->fraction +
                        sweeper->rounded.radius * (1 - met->normal[Y]);
        trace->triangle = NO_TRIANGLE;
        if (met >= sweeper->obstacles + listed) {
            pawl_sweeper_describe_triangle(sweeper, met, motion, trace);
        }
    }
    sweeper->count = listed;
    sweeper->at += motion * stop;
    return met != NULL;
}

static bool goes_into(Vec motion, Vec normal)
{
    return vec_dot(motion, normal) < -1e-5f * vec_largest(vec_abs(motion));
}

Vec pawl_clip_motion(ClipPlanes *planes, Vec normal, Vec moved, Vec wanted)
{
    if (!vec_is_within(moved, GAP)) {
        planes->count = 0;
    }
    if (planes->count == (int)PAWL_COUNT(planes->normals)) {
        return VEC_ZERO;
    }
    Vec left = wanted - normal * pawl_min(vec_dot(wanted, normal), 0);
    bool in_crease = false;
    for (int i = 0; i < planes->count; i++) {
        if (!goes_into(left, planes->normals[i]) || vec_dot(normal, planes->normals[i]) > 0.999f) {
            continue;
        }
        if (in_crease) {
            left = VEC_ZERO;
            break;
        }
        Vec crease = vec_direction(vec_cross(normal, planes->normals[i]));
        left = crease * vec_dot(wanted, crease);
        in_crease = true;
        i = -1; /* start again: the new direction must clear every plane */
    }
    planes->normals[planes->count++] = normal;
    return left;
}

void pawl_sweeper_slide(Sweeper *sweeper, Vec motion, uint32_t pusher)
{
    ClipPlanes planes = {.count = 0};
    Vec wanted = motion;
    Trace trace;
    sweeper->pusher = pusher;
    for (int i = 0; i < MAX_SLIDES && pawl_sweeper_sweep(sweeper, motion, &trace); i++) {
        wanted *= 1 - trace.fraction;
        motion = pawl_clip_motion(&planes, trace.normal, motion * trace.fraction, wanted);
    }
    sweeper->pusher = ID_NONE;
}

static Vec free_motion(const PawlPhysics *physics, Obstacle *scratch, const ColliderRow *self,
                       Vec motion, uint32_t pusher)
{
    if (vec_is_zero(motion)) {
        return motion;
    }
    Sweeper sweeper;
    pawl_sweeper_begin(&sweeper, physics, self);
    sweeper.obstacles = scratch;
    sweeper.is_pushed = true;
    pawl_sweeper_slide(&sweeper, motion, pusher == ID_NONE ? moving_id(physics, self) : pusher);
    return sweeper.at;
}

Vec pawl_free_motion(const PawlPhysics *physics, const ColliderRow *self, Vec motion,
                     uint32_t pusher)
{
    return free_motion(physics, physics->obstacles, self, motion, pusher);
}

Vec pawl_free_motion_beside(const Sweeper *sweeper, const ColliderRow *self, Vec motion,
                            uint32_t pusher)
{
    return free_motion(sweeper->physics, sweeper->obstacles + sweeper->count, self, motion, pusher);
}
